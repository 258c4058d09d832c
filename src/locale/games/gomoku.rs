//! Gomoku's refusals.

use super::gomoku_opening::refusal;
use crate::games::gomoku::rules::board::PassError;
use crate::games::gomoku::text::fen::FenError;
use crate::games::gomoku::text::notation::{NotationError, column_letter};
use crate::games::gomoku::{Foul, TextError};
use crate::locale::words::{Locale, Words, display_in_english, say};
use crate::model::{Cell, Side};

display_in_english!(TextError, NotationError, PassError, FenError);

impl Words for TextError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Notation(error) => error.words(locale),
            Self::Occupied { text, owner, .. } => {
                let stone = match owner {
                    Side::First => say!(locale, "a black stone", "黑子"),
                    Side::Second => say!(locale, "a white stone", "白子"),
                };
                say!(
                    locale,
                    "{text} already has {stone}: pick an empty point",
                    "{text} 已有{stone}：请选一个空点",
                )
            }
            Self::Forbidden { text, foul, .. } => {
                let foul = foul.words(locale);
                say!(locale, "{text} is forbidden for Black: {foul}", "黑方不能下在 {text}：{foul}")
            }
            Self::Pass(error) => error.words(locale),
            Self::Opening { opening, breach, rules } => refusal(*opening, breach, rules, locale),
            Self::Fen(error) => error.words(locale),
        }
    }
}

impl Words for Foul {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::DoubleThree => say!(locale, "double-three", "三三禁手"),
            Self::DoubleFour => say!(locale, "double-four", "四四禁手"),
            Self::Overline => say!(locale, "overline", "长连禁手"),
        }
    }
}

impl Words for PassError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::NotRenju => say!(locale, "only Renju allows a pass", "只有连珠规则允许停一手"),
            Self::TooEarly => {
                say!(locale, "a pass is allowed only after the third stone", "前三手不能停着")
            }
        }
    }
}

impl Words for NotationError {
    fn words(&self, locale: Locale) -> String {
        let how = say!(
            locale,
            "write a row and a column, as in 7,8 or 7 8, or i8",
            "请写行和列，如 7,8 或 7 8，也可以写 i8",
        );
        match self {
            Self::Missing => say!(locale, "no point given: {how}", "没有给出落点：{how}"),
            Self::Malformed(text) => {
                say!(locale, "{text} is not a point: {how}", "{text} 不是落点：{how}")
            }
            Self::MalformedDecision(text) => say!(
                locale,
                "{text} is not a decision: write it as in declare:3, offer:7,8 or pick:i8",
                "{text} 不是开局的选择：请写成 declare:3、offer:7,8 或 pick:i8 这样",
            ),
            Self::OffBoard(text, size) => {
                let Cell { row, col } = size.last_cell();
                say!(
                    locale,
                    "{text} is off the board: rows are 0 to {row} and columns 0 to {col}",
                    "{text} 在棋盘之外：行是 0 到 {row}，列是 0 到 {col}",
                )
            }
            Self::OffLetteredBoard(text, size) => {
                let col = column_letter(size.width - 1);
                let row = size.height;
                say!(
                    locale,
                    "{text} is off the board: columns are a to {col} and rows 1 to {row}",
                    "{text} 在棋盘之外：列是 a 到 {col}，行是 1 到 {row}",
                )
            }
        }
    }
}

impl Words for FenError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Fields(fen) => say!(
                locale,
                "{fen}: expected the rows joined by /, a space, then x or o to move",
                "{fen}：应为用 / 隔开的各行，空一格，再写轮到 x 还是 o",
            ),
            Self::Turn(turn) => {
                say!(locale, "side to move {turn}: expected x or o", "行棋方 {turn}：应为 x 或 o")
            }
            Self::Row(row) => say!(
                locale,
                "row {row}: expected x, o and counts of empty points",
                "{row} 这一行：只能有 x、o 和空点的个数",
            ),
            Self::Height { found, height } => say!(
                locale,
                "{found} rows: this board has {height}; newgame sets the size",
                "给了 {found} 行，而棋盘有 {height} 行；大小用 newgame 设定",
            ),
            Self::Width { row, found, width } => say!(
                locale,
                "row {row} has {found} points: this board's have {width}; newgame sets the size",
                "{row} 这一行有 {found} 个点，而棋盘每行 {width} 个；大小用 newgame 设定",
            ),
            Self::TwoWinners => say!(
                locale,
                "both sides have a winning line: at most one can",
                "双方都已连成获胜：至多只能有一方",
            ),
            Self::WinnerToMove(side) => say!(
                locale,
                "{side} has a winning line and is to move: the other side must be",
                "{side} 已连成获胜，却又轮到它走：应轮到另一方",
            ),
        }
    }
}
