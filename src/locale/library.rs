//! What went wrong with a file, and what is to be said of one.

use std::io::ErrorKind;

use super::words::{Language, Locale, Words, one_of, say};
use crate::library::{BackupReason, FileError, FileWarning, IoError};
use crate::records::MAX_FILE_BYTES;

impl Words for FileError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Record(error) => error.words(locale),
            _ if locale.language == Language::English => self.to_string(),
            Self::Read(path, cause) => format!("无法读取 {path}：{}", in_chinese(cause)),
            Self::Write(path, cause) => format!("无法写入 {path}：{}", in_chinese(cause)),
            Self::BackUp(path, cause) => {
                format!("无法备份 {path}，所以没有改动它：{}", in_chinese(cause))
            }
            Self::Endless(path) => format!("{path} 是设备或管道，可能永远读不完：应为文件"),
            Self::TooLarge(path) => {
                format!("{path} 超过了棋谱文件的上限 {} GiB", MAX_FILE_BYTES >> 30)
            }
            Self::Exists { path, games } => format!(
                "{path} 里有 {games} 局棋：加上 append=on 可追加这一局，加上 replace=on 则用它替换全部"
            ),
            Self::Changed { path, games } => format!(
                "读入之后，{path} 里的这局棋已被改动或删除：加上 append=on 可把它追加到现有的 {games} 局之后，加上 replace=on 则用它替换全部"
            ),
            Self::OneGameOnly(format) => {
                format!("{format} 只能存一局：pgn、wxf、ubb、sgf 和自有格式可以存多局")
            }
            Self::CannotAppend { path, format } => {
                format!("无法追加到 {path}：它不是能加入 {format} 棋局的棋谱集")
            }
        }
    }
}

fn in_chinese(error: &IoError) -> &str {
    match error.kind {
        ErrorKind::NotFound => "没有这个文件或文件夹",
        ErrorKind::PermissionDenied => "没有权限，或文件是只读的",
        ErrorKind::IsADirectory => "这是文件夹",
        ErrorKind::StorageFull => "磁盘已满",
        _ => &error.message,
    }
}

impl Words for FileWarning {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Record(warning) => warning.words(locale),
            Self::GamesLeftOut { count, file, game, error } => {
                let why = error.words(locale);
                say!(
                    locale,
                    "games that cannot be read were left out of the book: {count}; the first is game {game} of {file}: {why}",
                    "有 {count} 局无法读入，未收入开局库；第一处是 {file} 的第 {game} 局：{why}",
                )
            }
            Self::BackedUp { backup, reason } => {
                let why = reason.words(locale);
                say!(locale, "{why}, so it was kept as {backup}", "{why}，已另存为 {backup}")
            }
            Self::Skipped(kinds) => {
                let what = one_of(kinds.iter().map(|kind| kind.words(locale)), locale);
                say!(locale, "written without {what}", "写入时略去了{what}")
            }
            Self::TextOutsideGames(file) => say!(
                locale,
                "{file} has titles or other text outside its games, which was left out",
                "{file} 里有棋局之外的标题或文字，已略去",
            ),
        }
    }
}

impl Words for BackupReason {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::OtherGame => say!(locale, "the old file had another game", "原文件里有别的棋局"),
            Self::Had(content) => {
                let what = content.words(locale);
                say!(
                    locale,
                    "this save lacks the {what} that the old file had",
                    "原文件里有这次没存的内容（{what}）",
                )
            }
            Self::Foreign => say!(
                locale,
                "the old file was not as boardline writes it",
                "原文件不是 boardline 写出的原样",
            ),
            Self::Guessed(encoding) => say!(
                locale,
                "the old file's encoding was only guessed to be {encoding}",
                "原文件的编码（{encoding}）只是推测的",
            ),
            Self::Reencoded(encoding) => say!(
                locale,
                "the file is now UTF-8: the old one, in {encoding}, could not hold this game",
                "文件已改为 UTF-8：原文件的 {encoding} 编码存不了这局棋",
            ),
            Self::Converted => {
                say!(locale, "a file of that name had other content", "同名的原文件内容不同")
            }
        }
    }
}
