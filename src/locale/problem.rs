//! Why a command failed, and what it warns of.

use strum::VariantNames;

use super::help::{example, usage};
use super::outcome::outcome_sentence;
use super::settings::did_you_mean;
use super::words::{Locale, Words, display_in_english, one_of, say};
use crate::model::syntax::Argument;
use crate::model::words::MAX_LINE_BYTES;
use crate::model::{GameKind, Quoted};
use crate::records::EditError;
use crate::search::Method;
use crate::session::{
    CommandName, Feature, LineError, Problem, ScoreError, SyntaxError, UndoOrRedo, UnknownCommand,
    Warning,
};

display_in_english!(Problem, EditError, LineError, SyntaxError, ScoreError, Warning);

impl Words for Problem {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Line(error) => error.words(locale),
            Self::Syntax(error) => error.words(locale),
            Self::UnknownCommand(word, guess) => unknown_command(word, *guess, locale),
            Self::Setting(error) => error.words(locale),
            Self::Edit(error) => error.words(locale),
            Self::Record(error) => error.words(locale),
            Self::File(error) => error.words(locale),
            Self::Scores(error) => error.words(locale),
            Self::NoGame => {
                let games = one_of(GameKind::VARIANTS, locale);
                say!(
                    locale,
                    "no game is under way: start one with \"newgame\" and {games}",
                    "还没有开局：请输入 \"newgame\" 加上 {games}",
                )
            }
            Self::Confined => say!(
                locale,
                "this client cannot reach files: use \"export\" and \"import\"",
                "此客户端不能访问文件：请改用 \"export\" 和 \"import\"",
            ),
            Self::TooManyGames { most } => say!(
                locale,
                "one process holds at most {most} games: use the name of an earlier one",
                "一个进程最多容纳 {most} 局：请沿用已有的名字",
            ),
            Self::Lacks(game, feature) => lack(*game, *feature, locale),
            Self::NoSuchOption(game, option) => {
                let game = game_name(*game, locale);
                let option = option.name();
                say!(
                    locale,
                    "{game} has no option \"{option}\"",
                    "{game}没有 \"{option}\" 这个选项"
                )
            }
            Self::NoHistory(UndoOrRedo::Undo) => say!(locale, "nothing to undo", "无棋可悔"),
            Self::NoHistory(UndoOrRedo::Redo) => {
                say!(locale, "nothing to redo", "没有可恢复的着法")
            }
            Self::ShortHistory { step: UndoOrRedo::Undo, asked, most } => say!(
                locale,
                "cannot undo {asked} plies: at most {most}",
                "不能悔 {asked} 步：最多 {most} 步",
            ),
            Self::ShortHistory { step: UndoOrRedo::Redo, asked, most } => say!(
                locale,
                "cannot redo {asked} plies: at most {most}",
                "不能恢复 {asked} 步：最多 {most} 步",
            ),
            Self::NothingToReview => {
                say!(locale, "this game has no moves to review", "这局棋没有着法，无法复盘",)
            }
        }
    }
}

impl Words for EditError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Game(error) => error.words(locale),
            Self::Side(error) => error.words(locale),
            Self::OnePlayer(game) => {
                let game = game_name(*game, locale);
                say!(locale, "{game} has only one player", "{game}是单人游戏")
            }
            Self::Finished => say!(
                locale,
                "the game has its result, so its clocks cannot run",
                "本局已有结果，不能再计时",
            ),
            Self::NoClocks => say!(
                locale,
                "this game has no clocks: start one with clock=10:00+5 or the like",
                "本局不计时：开局时请加上 clock=10:00+5 之类的设置",
            ),
            Self::Over(game, outcome) => {
                let result = outcome_sentence(*game, *outcome, locale);
                say!(
                    locale,
                    "the game is over ({result}): \"undo\" goes back, and \"newgame\" starts another",
                    "本局已结束（{result}）：\"undo\" 可以悔棋，\"newgame\" 另开一局",
                )
            }
            Self::LateMove { number, game, outcome } => {
                let result = outcome_sentence(*game, *outcome, locale);
                say!(
                    locale,
                    "the game is over before move {number} of the list ({result}): leave out the \
                     moves from there on",
                    "走到第 {number} 着之前本局已结束（{result}）：请去掉这一着及其后的着法",
                )
            }
            Self::InList { number, cause } => {
                let cause = cause.words(locale);
                say!(locale, "{cause} (move {number} of the list)", "{cause}（第 {number} 着）")
            }
            Self::NoSuchPly { last } => say!(
                locale,
                "the current line has no such ply: it runs from 0 to {last}",
                "当前这一路没有这一步：步数从 0 到 {last}",
            ),
            Self::NoSuchNode => say!(
                locale,
                "no node has that id: \"tree\" lists them",
                "没有这个编号的节点：\"tree\" 会列出全部节点",
            ),
            Self::AtStart(command) => {
                say!(
                    locale,
                    "there is no move to {command} at the start: go to one first",
                    "开局位置没有着法可供 {command}：请先转到某一着",
                )
            }
            Self::SideGiven(found) => say!(
                locale,
                "unexpected {found}: say just \"resign\"",
                "这里不应有 {found}：只输入 \"resign\" 即可",
            ),
            Self::TagName(name) => say!(
                locale,
                "{name} cannot name a tag: use letters, digits and _, as in Event",
                "{name} 不能作标签名：请用字母、数字和 _，如 Event",
            ),
            Self::TagValue(value) => say!(
                locale,
                "{value}: a tag is one line, with no control characters",
                "{value}：标签只能有一行，且不能含控制字符",
            ),
        }
    }
}

/// As commands spell it in English, where that is a word too.
fn game_name(game: GameKind, locale: Locale) -> String {
    let name = game.name();
    let word = game.words(locale);
    say!(locale, "{name}", "{word}")
}

fn unknown_command(word: &Quoted, guess: UnknownCommand, locale: Locale) -> String {
    match guess {
        UnknownCommand::Misspelt(name) => {
            let hint = did_you_mean(name, locale);
            say!(locale, "{word}: {hint}", "{word}：{hint}")
        }
        UnknownCommand::Game(game) => {
            let game = game.name();
            say!(
                locale,
                "{word} is a game: start it with \"newgame {game}\"",
                "{word} 是游戏的名字：开局请输入 \"newgame {game}\"",
            )
        }
        UnknownCommand::Handshake => say!(
            locale,
            "{word} opens another protocol only on standard input, before any game has begun: start boardline again for it",
            "{word} 只能在开局之前从标准输入切换协议：请重新启动 boardline",
        ),
        UnknownCommand::Other => say!(
            locale,
            "{word} is neither a command nor a move: \"help\" lists the commands",
            "{word} 既不是命令也不是着法：\"help\" 会列出全部命令",
        ),
    }
}

fn lack(game: GameKind, feature: Feature, locale: Locale) -> String {
    let game = game_name(game, locale);
    match feature {
        Feature::Stones => say!(
            locale,
            "{game} has no stones to place: use \"move\"",
            "{game}不是落子的游戏：请用 \"move\"",
        ),
        Feature::Squares => say!(
            locale,
            "{game} has no squares to pick: say just \"legal\"",
            "{game}不能指定格子：只输入 \"legal\" 即可",
        ),
        Feature::Evaluation => say!(locale, "{game} has no evaluation", "{game}没有局面评分"),
        Feature::Book => say!(locale, "{game} has no opening book", "{game}没有开局库"),
        Feature::Solver | Feature::Method(Method::Any) => {
            say!(locale, "{game} has no solver", "{game}不能解题")
        }
        Feature::Method(method) => {
            let method: &str = method.into();
            say!(
                locale,
                "{game} has no \"{method}\" search: Xiangqi has checks, and Gomoku vcf and vct",
                "{game}没有 \"{method}\" 解法：象棋用 checks（连将杀），五子棋用 vcf 或 vct",
            )
        }
    }
}

impl Words for LineError {
    fn words(&self, locale: Locale) -> String {
        let mib = MAX_LINE_BYTES >> 20;
        match self {
            Self::TooLong => {
                say!(
                    locale,
                    "the line is over {mib} MiB, and was skipped",
                    "这一行超过 {mib} MiB，已跳过"
                )
            }
            Self::Encoding => say!(
                locale,
                "the line is in no known encoding: send UTF-8",
                "无法识别这一行的编码：请改用 UTF-8",
            ),
        }
    }
}

impl Words for SyntaxError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Missing(command, argument) => {
                let what = argument.words(locale);
                let form = form(*command, locale);
                say!(locale, "{what} is missing: {form}", "缺少{what}：{form}")
            }
            Self::Unexpected(None, found) => say!(locale, "unexpected {found}", "多余的 {found}"),
            Self::Unexpected(Some(command), found) => {
                let form = form(*command, locale);
                say!(locale, "unexpected {found}: {form}", "这里不应有 {found}：{form}")
            }
            Self::Quote(text) => say!(
                locale,
                "{text}: a quote must close at the end of the word; write \"\" for a quote inside",
                "{text}：引号须在词尾闭合；词中的引号请写成 \"\"",
            ),
            Self::Json(text) => say!(
                locale,
                "{text} is not a JSON string: put the text in double quotes, with \\n between lines",
                "{text} 不是 JSON 字符串：请用英文双引号括起，换行写作 \\n",
            ),
            Self::Choice(error) => error.words(locale),
            Self::NotOnePoint => say!(
                locale,
                "place takes one point, as in place 7 8; \"move\" takes several",
                "place 只接受一个落点，如 place 7 8；连下几手请用 \"move\"",
            ),
            Self::SeveralLines => {
                say!(locale, "send one command a message", "每条消息只能有一条命令")
            }
            Self::LargeUpload { most_mib, most_files } => say!(
                locale,
                "the page can hold {most_mib} MiB in {most_files} files at most",
                "网页最多只能容纳 {most_files} 个文件，共 {most_mib} MiB",
            ),
            Self::StrayPiece => say!(
                locale,
                "this piece of the upload is not the next one: start again from file 1",
                "上传的这一段与前面接不上：请从第 1 个文件重新上传",
            ),
            Self::Upload => {
                say!(
                    locale,
                    "an upload starts with a line of settings",
                    "上传的内容须以一行设置开头"
                )
            }
        }
    }
}

fn form(command: CommandName, locale: Locale) -> String {
    let usage = usage(command);
    let example = example(command);
    if usage == command.name() {
        say!(locale, "{usage} takes no arguments", "{usage} 不带参数")
    } else {
        say!(locale, "the form is {usage}, as in {example}", "格式是 {usage}，如 {example}")
    }
}

impl Words for Argument {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Game => say!(locale, "the game", "游戏名"),
            Self::Depth => say!(locale, "the depth", "深度"),
            Self::Name => say!(locale, "the name", "名称"),
            Self::File => say!(locale, "the file", "文件名"),
            Self::Format => say!(locale, "the format", "格式"),
            Self::Fen => say!(locale, "the FEN", " FEN"),
            Self::Record => say!(locale, "the record", "棋谱"),
            Self::Target => say!(locale, "the place to go to", "要转到的位置"),
            Self::Mark => say!(locale, "the mark", "评注符号"),
            Self::Side => say!(locale, "the side", "哪一方"),
            Self::Time => say!(locale, "a time", "时间"),
            Self::Move => say!(locale, "the move", "着法"),
            Self::Keyword(word) => say!(locale, "\"{word}\"", " \"{word}\""),
            Self::ValueOf(key) => say!(locale, "the value of {key}", " {key} 的值"),
        }
    }
}

impl Words for ScoreError {
    fn words(&self, locale: Locale) -> String {
        let why = match self {
            Self::Io { path, message } => say!(locale, "{path}: {message}", "{path}：{message}"),
            Self::Locked(path) => say!(
                locale,
                "another program holds the lock {path}, so this score is not kept",
                "{path} 被另一个程序锁住，本局成绩未能记下",
            ),
            Self::Newer(path) => say!(
                locale,
                "{path} was written by a later boardline, and is left as it is",
                "{path} 由更新版本的 boardline 写入，保持原样",
            ),
            Self::NoFolder => say!(
                locale,
                "there is no data folder; set BOARDLINE_HOME to one",
                "没有数据文件夹；请用 BOARDLINE_HOME 指定一个",
            ),
        };
        say!(locale, "high scores: {why}", "排行榜：{why}")
    }
}

impl Words for Warning {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Record(warning) => warning.words(locale),
            Self::File(warning) => warning.words(locale),
            Self::Scores(error) => error.words(locale),
            Self::DamagedScores(path) => say!(
                locale,
                "the high scores were damaged, and are set aside as {path}",
                "排行榜文件已损坏，现另存为 {path}",
            ),
            Self::FewerThreads { asked, granted } => say!(
                locale,
                "the system has no memory for {asked} threads: the search runs on {granted}",
                "系统内存不足以运行 {asked} 个线程，现用 {granted} 个搜索",
            ),
            Self::SmallerHash { asked_mib, granted_mib } => say!(
                locale,
                "the system refused {asked_mib} MiB for the hash table, which has {granted_mib} MiB",
                "系统未能给置换表分配 {asked_mib} MiB，现用 {granted_mib} MiB",
            ),
            Self::NoRescue => say!(
                locale,
                "no step could have saved this game: it was lost from the start",
                "这一局从一开始就无法挽救",
            ),
            Self::LaterRescue => say!(
                locale,
                "the search was cut short: a later step may still have saved the game",
                "搜索提前结束：更晚的某一步也许仍能挽救这一局",
            ),
        }
    }
}
