//! The words that the prompt takes besides the protocol's own.

use crate::games::gomoku::Move;
use crate::games::snake::Direction;
use crate::locale::words::Language;
use crate::model::GameKind;
use crate::session::{CommandName, OptionName};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Another name for a command.
    Command(CommandName),
    /// `set`, for one option.
    Option(OptionName),
    Language(Language),
    /// A game against the engine.
    Game(GameKind),
    Renju,
    Hint,
    Resume,
    /// The list of games that can be resumed.
    Earlier,
    Puzzle,
}

const ENGLISH: &[(&str, Shortcut)] = &[
    ("hint", Shortcut::Hint),
    ("resume", Shortcut::Resume),
    ("earlier", Shortcut::Earlier),
    ("puzzle", Shortcut::Puzzle),
    ("exit", Shortcut::Command(CommandName::Quit)),
    ("?", Shortcut::Command(CommandName::Help)),
    ("new", Shortcut::Command(CommandName::NewGame)),
    ("restart", Shortcut::Command(CommandName::NewGame)),
    ("back", Shortcut::Command(CommandName::Undo)),
    ("open", Shortcut::Command(CommandName::Load)),
    ("renju", Shortcut::Renju),
    ("gobang", Shortcut::Game(GameKind::Gomoku)),
    ("wuziqi", Shortcut::Game(GameKind::Gomoku)),
    ("five-in-a-row", Shortcut::Game(GameKind::Gomoku)),
    ("chinese-chess", Shortcut::Game(GameKind::Xiangqi)),
    ("chinesechess", Shortcut::Game(GameKind::Xiangqi)),
    ("cchess", Shortcut::Game(GameKind::Xiangqi)),
    ("english", Shortcut::Language(Language::English)),
];

const CHINESE: &[(&str, Shortcut)] = &[
    ("象棋", Shortcut::Game(GameKind::Xiangqi)),
    ("中国象棋", Shortcut::Game(GameKind::Xiangqi)),
    ("五子棋", Shortcut::Game(GameKind::Gomoku)),
    ("连珠", Shortcut::Renju),
    ("贪吃蛇", Shortcut::Game(GameKind::Snake)),
    ("中國象棋", Shortcut::Game(GameKind::Xiangqi)),
    ("五子连珠", Shortcut::Game(GameKind::Gomoku)),
    ("五子連珠", Shortcut::Game(GameKind::Gomoku)),
    ("連珠", Shortcut::Renju),
    ("貪吃蛇", Shortcut::Game(GameKind::Snake)),
    ("贪食蛇", Shortcut::Game(GameKind::Snake)),
    ("貪食蛇", Shortcut::Game(GameKind::Snake)),
    ("帮助", Shortcut::Command(CommandName::Help)),
    ("退出", Shortcut::Command(CommandName::Quit)),
    ("新局", Shortcut::Command(CommandName::NewGame)),
    ("开局", Shortcut::Command(CommandName::NewGame)),
    ("重来", Shortcut::Command(CommandName::NewGame)),
    ("继续", Shortcut::Resume),
    ("以前", Shortcut::Earlier),
    ("做题", Shortcut::Puzzle),
    ("提示", Shortcut::Hint),
    ("悔棋", Shortcut::Command(CommandName::Undo)),
    ("恢复", Shortcut::Command(CommandName::Redo)),
    ("认输", Shortcut::Command(CommandName::Resign)),
    ("求和", Shortcut::Command(CommandName::Draw)),
    ("提和", Shortcut::Command(CommandName::Draw)),
    ("和棋", Shortcut::Command(CommandName::Draw)),
    ("代走", Shortcut::Command(CommandName::Auto)),
    ("分析", Shortcut::Command(CommandName::Go)),
    ("停止", Shortcut::Command(CommandName::Stop)),
    ("复盘", Shortcut::Command(CommandName::Review)),
    ("解题", Shortcut::Command(CommandName::Solve)),
    ("棋盘", Shortcut::Command(CommandName::Board)),
    ("棋谱", Shortcut::Command(CommandName::Tree)),
    ("着法", Shortcut::Command(CommandName::Legal)),
    ("局面", Shortcut::Command(CommandName::Fen)),
    ("转到", Shortcut::Command(CommandName::Goto)),
    ("注释", Shortcut::Command(CommandName::Comment)),
    ("标记", Shortcut::Command(CommandName::Label)),
    ("后续", Shortcut::Command(CommandName::Next)),
    ("保存", Shortcut::Command(CommandName::Save)),
    ("打开", Shortcut::Command(CommandName::Load)),
    ("目录", Shortcut::Command(CommandName::List)),
    ("开局库", Shortcut::Command(CommandName::Book)),
    ("查找", Shortcut::Command(CommandName::Find)),
    ("排行榜", Shortcut::Command(CommandName::Scores)),
    ("等级", Shortcut::Option(OptionName::Level)),
    ("翻转", Shortcut::Option(OptionName::Flip)),
    ("手数", Shortcut::Option(OptionName::Numbers)),
    ("中文", Shortcut::Language(Language::Chinese)),
    ("英文", Shortcut::Language(Language::English)),
];

impl Shortcut {
    /// In either language, whichever is chosen. A game's name and an option's are shortcuts too.
    pub fn named(word: &str) -> Option<Self> {
        for &(name, shortcut) in ENGLISH.iter().chain(CHINESE) {
            if word.eq_ignore_ascii_case(name) {
                return Some(shortcut);
            }
        }
        match word.parse() {
            Ok(game) => Some(Self::Game(game)),
            Err(_) => word.parse().ok().map(Self::Option),
        }
    }

    /// The game of any of its names, and the settings that the name stands for.
    pub fn game(name: &str) -> Option<(GameKind, &'static str)> {
        match Self::named(name)? {
            Self::Game(game) => Some((game, "")),
            Self::Renju => Some((GameKind::Gomoku, "rule=renju")),
            _ => None,
        }
    }

    /// The words that Tab completes: those that are more than another name for a command, and
    /// the Chinese ones.
    pub fn completions() -> impl Iterator<Item = &'static str> {
        let own = ENGLISH.iter().filter(|(_, shortcut)| {
            matches!(shortcut, Self::Hint | Self::Resume | Self::Earlier | Self::Puzzle)
        });
        own.chain(CHINESE).map(|&(name, _)| name)
    }

    /// A move of Gomoku's that is no stone, by a name of its own, without spaces.
    pub fn decision(name: &str) -> Option<Move> {
        match name {
            "交换" => Some(Move::Swap),
            "不换" | "不交换" | "noswap" => Some(Move::Stay),
            "加摆" => Some(Move::Extend),
            "停一手" => Some(Move::Pass),
            _ => None,
        }
    }

    /// Snake's step by its Chinese name.
    pub fn direction(name: char) -> Option<Direction> {
        match name {
            '上' => Some(Direction::Up),
            '下' => Some(Direction::Down),
            '左' => Some(Direction::Left),
            '右' => Some(Direction::Right),
            _ => None,
        }
    }
}
