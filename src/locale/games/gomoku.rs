//! Gomoku's refusals.

use super::gomoku_opening::{self, colour};
use crate::games::gomoku::rules::board::PassError;
use crate::games::gomoku::text::fen::FenError;
use crate::games::gomoku::text::notation::{NotationError, column_letter};
use crate::games::gomoku::{Foul, TextError};
use crate::locale::words::Locale;
use crate::model::Cell;

const HOW_TO_WRITE: &str = "请写行和列，如 7,8 或 7 8，也可以写 i8";

pub fn refusal(error: &TextError, locale: Locale) -> String {
    match error {
        TextError::Notation(error) => bad_notation(error),
        TextError::Occupied { text, owner, .. } => {
            format!("{text} 已有{}子：请选一个空点", colour(*owner, locale))
        }
        TextError::Forbidden { text, foul, .. } => {
            let foul = match foul {
                Foul::DoubleThree => "三三禁手",
                Foul::DoubleFour => "四四禁手",
                Foul::Overline => "长连禁手",
            };
            format!("黑方不能下在 {text}：{foul}")
        }
        TextError::Pass(PassError::NotRenju) => "只有连珠规则允许停一手".into(),
        TextError::Pass(PassError::TooEarly) => "前三手不能停着".into(),
        TextError::Opening { opening, violation, rules } => {
            gomoku_opening::refusal(*opening, violation, rules, locale)
        }
        TextError::Fen(error) => bad_fen(error),
    }
}

fn bad_notation(error: &NotationError) -> String {
    use NotationError as E;
    match error {
        E::Missing => format!("没有给出落点：{HOW_TO_WRITE}"),
        E::Malformed(text) => format!("{text} 不是落点：{HOW_TO_WRITE}"),
        E::MalformedDecision(text) => {
            format!("{text} 不是开局的选择：请写成 declare:3、offer:7,8 或 pick:i8 这样")
        }
        E::OffBoard(text, size) => {
            let Cell { row, col } = size.last_cell();
            format!("{text} 在棋盘之外：行是 0 到 {row}，列是 0 到 {col}")
        }
        E::OffLetteredBoard(text, size) => {
            let col = column_letter(size.width - 1);
            format!("{text} 在棋盘之外：列是 a 到 {col}，行是 1 到 {}", size.height)
        }
    }
}

fn bad_fen(error: &FenError) -> String {
    use FenError as E;
    match error {
        E::Fields(fen) => format!("{fen}：应为用 / 隔开的各行，空一格，再写轮到 x 还是 o"),
        E::Turn(turn) => format!("行棋方 {turn}：应为 x 或 o"),
        E::Row(row) => format!("{row} 这一行：只能有 x、o 和空点的个数"),
        E::Height { found, height } => {
            format!("给了 {found} 行，而棋盘有 {height} 行；大小用 newgame 设定")
        }
        E::Width { row, found, width } => {
            format!("{row} 这一行有 {found} 个点，而棋盘每行 {width} 个；大小用 newgame 设定")
        }
        E::TwoWinners => "双方都已连成获胜：至多只能有一方".into(),
        E::WinnerToMove(side) => format!("{side} 已连成获胜，却又轮到它走：应轮到另一方"),
    }
}
