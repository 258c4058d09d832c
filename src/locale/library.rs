//! What went wrong with a file, and what is to be said of one, in Chinese.

use std::io::ErrorKind;

use super::record::content_name;
use super::words::{Language, Locale, Words, one_of};
use crate::library::{BackupReason, FileError, FileWarning, IoError};
use crate::records::{MAX_FILE_BYTES, MergeError, max_nodes};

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
            Self::BinaryStream(format) => {
                format!("{format} 不是文本，不能写到标准输出：请指定文件或文件夹")
            }
            Self::MixedFormats { format, earlier } => format!(
                "{format} 棋局不能接在 {earlier} 棋局之后：--format native 或 jsonl 可以存任何游戏"
            ),
            Self::Merge(error) => format!("这局棋无法并入：{}", why_not_merged(*error, locale)),
            Self::Stopped => "棋局还没读完就停止了".into(),
            Self::CannotAppend { path, format } => {
                format!("无法追加到 {path}：它不是能加入 {format} 棋局的棋谱集")
            }
        }
    }
}

fn why_not_merged(error: MergeError, locale: Locale) -> String {
    match error {
        MergeError::OtherGame { found, wanted } => {
            format!("它是{}，而当前棋谱是{}", found.words(locale), wanted.words(locale))
        }
        MergeError::OtherBoard { found, wanted } => {
            format!("它的棋盘是 {found}，而当前棋谱的是 {wanted}")
        }
        MergeError::OtherStart => "当前棋谱里没有它的起始局面".into(),
        MergeError::TooManyMoves(game) => format!("棋谱将超过 {} 步的上限", max_nodes(game)),
        MergeError::NoOpenings(game) => format!("{}没有可以共用的开局", game.words(locale)),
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
            _ if locale.language == Language::English => self.in_notation(locale.notation),
            Self::Record(warning) => warning.words(locale),
            Self::GamesLeftOut { count, file, game, error } => {
                let why = error.words(locale);
                format!(
                    "有 {count} 局无法读入，未收入开局库；第一处是 {file} 的第 {game} 局：{why}"
                )
            }
            Self::NotMerged { count, file, game, error } => {
                let why = error.words(locale);
                format!("有 {count} 局未能并入；第一处是 {file} 的第 {game} 局：{why}")
            }
            Self::LinesCut(count) => {
                format!("有 {count} 路变化含当前规则不允许的着法，已在该处截断")
            }
            Self::BackedUp { backup, reason } => {
                format!("{}，已另存为 {backup}", why_kept(*reason))
            }
            Self::Skipped(kinds) => {
                let what = one_of(kinds.iter().map(|kind| kind.words(locale)), locale);
                format!("写入时略去了{what}")
            }
            Self::TextOutsideGames(file) => format!("{file} 里有棋局之外的标题或文字，已略去"),
        }
    }
}

fn why_kept(reason: BackupReason) -> String {
    match reason {
        BackupReason::OtherGame => "原文件里有别的棋局".into(),
        BackupReason::Had(content) => {
            format!("原文件里有这次没存的内容（{}）", content_name(content))
        }
        BackupReason::Foreign => "原文件不是 boardline 写出的原样".into(),
        BackupReason::Guessed(encoding) => format!("原文件的编码（{encoding}）只是推测的"),
        BackupReason::Reencoded(encoding) => {
            format!("文件已改为 UTF-8：原文件的 {encoding} 编码存不了这局棋")
        }
        BackupReason::Converted => "同名的原文件内容不同".into(),
    }
}
