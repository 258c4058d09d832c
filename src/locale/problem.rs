//! Why a command failed, and what it warns of, in Chinese.

use strum::VariantNames;

use super::outcome::outcome_sentence;
use super::settings::did_you_mean;
use super::words::{Language, Locale, Words, one_of};
use crate::model::syntax::Argument;
use crate::model::words::MAX_LINE_BYTES;
use crate::model::{GameKind, Quoted};
use crate::records::EditError;
use crate::search::Method;
use crate::session::{
    CommandName, Feature, LineError, Problem, ScoreError, SyntaxError, UndoOrRedo, UnknownCommand,
    Warning,
};

impl Words for Problem {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Line(error) => error.words(locale),
            Self::Syntax(error) => error.words(locale),
            Self::Setting(error) => error.words(locale),
            Self::Edit(error) => error.words(locale),
            Self::Record(error) => error.words(locale),
            Self::File(error) => error.words(locale),
            Self::Scores(error) => error.words(locale),
            Self::External(error) => error.words(locale),
            _ if locale.language == Language::English => self.to_string(),
            Self::UnknownCommand(word, guess) => unknown_command(word, *guess),
            Self::NoGame => {
                let games = one_of(GameKind::VARIANTS, locale);
                format!("还没有开局：请输入 \"newgame\" 加上 {games}")
            }
            Self::Confined => "此客户端不能访问文件：请改用 \"export\" 和 \"import\"".into(),
            Self::TooManyGames { most } => format!("一个进程最多容纳 {most} 局：请沿用已有的名字"),
            Self::Lacks(game, feature) => lack(*game, *feature, locale),
            Self::NoSuchOption(game, option) => {
                format!("{}没有 \"{}\" 这个选项", game.words(locale), option.name())
            }
            Self::NoHistory(UndoOrRedo::Undo) => "无棋可悔".into(),
            Self::NoHistory(UndoOrRedo::Redo) => "没有可恢复的着法".into(),
            Self::ShortHistory { step: UndoOrRedo::Undo, asked, most } => {
                format!("不能悔 {asked} 步：最多 {most} 步")
            }
            Self::ShortHistory { step: UndoOrRedo::Redo, asked, most } => {
                format!("不能恢复 {asked} 步：最多 {most} 步")
            }
            Self::Unexpected { expected, nearest } => {
                format!("预期 {expected}，而最接近的一行是 {nearest}")
            }
            Self::Stopped => "还没有结论就被中止了".into(),
            Self::NoExternalEngine => {
                "没有指定外部引擎：请在启动 boardline 时加上 --engine 游戏=路径".into()
            }
            Self::OffCentre => {
                "这种开局规则以天元为准，而边长为偶数的棋盘一经翻转，天元就变了位置".into()
            }
            Self::NothingToReview => "这局棋没有着法，无法复盘".into(),
        }
    }
}

impl Words for EditError {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.in_notation(locale.notation),
            Self::Game(error) => error.words(locale),
            Self::Side(error) => error.words(locale),
            Self::OnePlayer(game) => format!("{}是单人游戏", game.words(locale)),
            Self::NoLabels(game) => format!("{}没有可加标记的交叉点", game.words(locale)),
            Self::LabelText(text) => format!("{text}：盘面标记只能有一行，且不能含控制字符"),
            Self::Finished => "本局已有结果".into(),
            Self::NoClocks => "本局不计时：开局时请加上 clock=10:00+5 之类的设置".into(),
            Self::Over(game, outcome) => {
                let result = outcome_sentence(*game, *outcome, locale);
                format!("本局已结束（{result}）：\"undo\" 可以悔棋，\"newgame\" 另开一局")
            }
            Self::LateMove { number, game, outcome } => {
                let result = outcome_sentence(*game, *outcome, locale);
                format!("走到第 {number} 着之前本局已结束（{result}）：请去掉这一着及其后的着法")
            }
            Self::InList { number, cause } => format!("{}（第 {number} 着）", cause.words(locale)),
            Self::NoSuchPly { last } => format!("当前这一路没有这一步：步数从 0 到 {last}"),
            Self::NoSuchNode => "没有这个编号的节点：\"tree\" 会列出全部节点".into(),
            Self::AtStart(command) => format!("开局位置没有着法可供 {command}：请先转到某一着"),
            Self::SideGiven(found) => format!("这里不应有 {found}：只输入 \"resign\" 即可"),
            Self::TagName(name) => format!("{name} 不能作标签名：请用字母、数字和 _，如 Event"),
            Self::TagValue(value) => format!("{value}：标签只能有一行，且不能含控制字符"),
        }
    }
}

fn unknown_command(word: &Quoted, guess: UnknownCommand) -> String {
    match guess {
        UnknownCommand::Misspelt(name) => format!("{word}：{}", did_you_mean(name)),
        UnknownCommand::Game(game) => {
            let game = game.name();
            format!("{word} 是游戏的名字：开局请输入 \"newgame {game}\"")
        }
        UnknownCommand::Handshake => {
            format!("{word} 只能在开局之前从标准输入切换协议：请重新启动 boardline")
        }
        UnknownCommand::Other => format!("{word} 既不是命令也不是着法：\"help\" 会列出全部命令"),
    }
}

fn lack(game: GameKind, feature: Feature, locale: Locale) -> String {
    let game = game.words(locale);
    match feature {
        Feature::Stones => format!("{game}不是落子的游戏：请用 \"move\""),
        Feature::Squares => format!("{game}不能指定格子：只输入 \"legal\" 即可"),
        Feature::Evaluation => format!("{game}没有局面评分"),
        Feature::Engine => format!("{game}在 rule=free（自由摆棋）下不判胜负，引擎无法思考或走棋"),
        Feature::Theory => format!("{game}没有可供翻转、合并或查找的定式"),
        Feature::Rotation => format!("{game}不能旋转：只能用 \"transform mirror\" 左右翻转"),
        Feature::Book => format!("{game}没有开局库"),
        Feature::Solver | Feature::Method(Method::Any) => format!("{game}不能解题"),
        Feature::Method(method) => {
            let method: &str = method.into();
            format!("{game}没有 \"{method}\" 解法：象棋用 checks（连将杀），五子棋用 vcf 或 vct")
        }
    }
}

impl Words for LineError {
    fn words(&self, locale: Locale) -> String {
        let mib = MAX_LINE_BYTES >> 20;
        match self {
            _ if locale.language == Language::English => self.to_string(),
            Self::TooLong => format!("这一行超过 {mib} MiB，已跳过"),
            Self::Encoding => "无法识别这一行的编码：请改用 UTF-8".into(),
            Self::Message => {
                "请发送字符串、文件的字节，或 { bytes, settings }（settings 须为字符串）".into()
            }
        }
    }
}

impl Words for SyntaxError {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.to_string(),
            Self::Missing(command, argument) => {
                format!("缺少{}：{}", argument_name(argument), form(*command))
            }
            Self::Unexpected(None, found) => format!("多余的 {found}"),
            Self::Unexpected(Some(command), found) => {
                format!("这里不应有 {found}：{}", form(*command))
            }
            Self::Quote(text) => format!("{text}：引号须在词尾闭合；词中的引号请写成 \"\""),
            Self::NeverReplied(part) => format!("任何回复都不会有 {part}，这项检查证明不了什么"),
            Self::StrayMove(word) => {
                format!("着法 {word} 不属于任何操作：请在它前面写上 \"moves\" 或 \"bm\"")
            }
            Self::Json(text) => {
                format!("{text} 不是 JSON 字符串：请用英文双引号括起，换行写作 \\n")
            }
            Self::Choice(error) => error.words(locale),
            Self::NotOneMove => "一次只能答一着".into(),
            Self::NotOnePoint => "place 只接受一个落点，如 place 7 8；连下几手请用 \"move\"".into(),
            Self::SeveralLines => "每条消息只能有一条命令".into(),
            Self::LargeUpload { most_mib, most_files } => {
                format!("网页最多只能容纳 {most_files} 个文件，共 {most_mib} MiB")
            }
            Self::StrayPiece => "上传的这一段与前面接不上：请从第 1 个文件重新上传".into(),
            Self::Upload => "上传的内容须以一行设置开头".into(),
        }
    }
}

fn form(command: CommandName) -> String {
    let usage = command.usage();
    let example = command.example();
    if usage == command.name() {
        format!("{usage} 不带参数")
    } else {
        format!("格式是 {usage}，如 {example}")
    }
}

fn argument_name(argument: &Argument) -> String {
    match argument {
        Argument::Game => "游戏名".into(),
        Argument::Depth => "深度".into(),
        Argument::Reply => "预期的回复".into(),
        Argument::Command => "命令".into(),
        Argument::Name => "名称".into(),
        Argument::File => "文件名".into(),
        Argument::Format => "格式".into(),
        Argument::Fen => " FEN".into(),
        Argument::Record => "棋谱".into(),
        Argument::Target => "要转到的位置".into(),
        Argument::Mark => "评注符号".into(),
        Argument::Point => "交叉点".into(),
        Argument::Transformation => " mirror 或 rotate".into(),
        Argument::Mode => "模式".into(),
        Argument::Side => "哪一方".into(),
        Argument::Time => "时间".into(),
        Argument::Move => "着法".into(),
        Argument::Keyword(word) => format!(" \"{word}\""),
        Argument::ValueOf(key) => format!(" {key} 的值"),
    }
}

impl Words for ScoreError {
    fn words(&self, locale: Locale) -> String {
        let why = match self {
            _ if locale.language == Language::English => return self.to_string(),
            Self::Io { path, message } => format!("{path}：{message}"),
            Self::Locked(path) => format!("{path} 被另一个程序锁住，本局成绩未能记下"),
            Self::Newer(path) => format!("{path} 由更新版本的 boardline 写入，保持原样"),
            Self::NoFolder => "没有数据文件夹；请用 BOARDLINE_HOME 指定一个".into(),
            Self::Storage => "浏览器的存储空间已满或已被禁用，本局成绩未能记下".into(),
        };
        format!("排行榜：{why}")
    }
}

impl Words for Warning {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Record(warning) => warning.words(locale),
            Self::File(warning) => warning.words(locale),
            Self::Scores(error) => error.words(locale),
            _ if locale.language == Language::English => self.to_string(),
            Self::DamagedScores(path) => format!("排行榜文件已损坏，现另存为 {path}"),
            Self::FewerThreads { asked, granted } => {
                format!("系统内存不足以运行 {asked} 个线程，现用 {granted} 个搜索")
            }
            Self::SmallerHash { asked_mib, granted_mib } => {
                format!("系统未能给置换表分配 {asked_mib} MiB，现用 {granted_mib} MiB")
            }
            Self::NoRescue => "这一局从一开始就无法挽救".into(),
            Self::LaterRescue => "搜索提前结束：更晚的某一步也许仍能挽救这一局".into(),
        }
    }
}
