//! Why a command failed, as a GUI would tell a player: one sentence, which names no command, key
//! or form of writing.

use super::games::xiangqi::{bad_placement, mismatch, why_illegal, why_unplaced};
use super::outcome::outcome_sentence;
use super::record_reason::{of_file_warning, of_record, of_record_warning};
use super::shared::{capitalised, names};
use super::words::{Language, Locale, Words, say};
use crate::games::gomoku::rules::stage::OpeningViolation;
use crate::games::gomoku::text::fen::FenError as GomokuFenError;
use crate::games::gomoku::{self, Foul};
use crate::games::xiangqi::rules::placement::PlacementError;
use crate::games::xiangqi::text::fen::FenError;
use crate::games::xiangqi::text::notation::{Mismatch, NotationError};
use crate::games::{GameError, xiangqi};
use crate::model::{ErrorCode, Expected, Quoted, SettingError, printable};
use crate::records::EditError;
use crate::session::{Problem, UndoOrRedo, Warning};

pub fn reason(problem: &Problem, locale: Locale) -> String {
    let clause = particular(problem, locale).unwrap_or_else(|| general(problem.code(), locale));
    sentence(&clause, locale)
}

pub fn warning_reason(warning: &Warning, locale: Locale) -> String {
    let clause = match warning {
        Warning::Record(warning) => of_record_warning(warning, locale),
        Warning::File(warning) => of_file_warning(warning, locale),
        _ => warning.words(locale),
    };
    sentence(&clause, locale)
}

fn sentence(clause: &str, locale: Locale) -> String {
    let sentence = capitalised(&printable(clause));
    say!(locale, "{sentence}.", "{sentence}。")
}

/// `None` where the code says all that a player can use.
fn particular(problem: &Problem, locale: Locale) -> Option<String> {
    use UndoOrRedo::{Redo, Undo};
    Some(match problem {
        Problem::Edit(error) => return of_edit(error, locale),
        Problem::Record(error) => return of_record(error, locale),
        Problem::Setting(error) => return of_setting(error, locale),
        Problem::External(error) => {
            let (engine, failure) = (&error.engine, error.failure.words(locale));
            say!(locale, "the engine {engine} {failure}", "引擎 {engine} {failure}")
        }
        Problem::Confined => say!(locale, "files cannot be reached from here", "这里不能访问文件"),
        Problem::TooManyGames { .. } => say!(locale, "too many games are open", "打开的棋局太多"),
        Problem::NoHistory(Undo) => say!(locale, "there is no move to take back", "无棋可悔"),
        Problem::NoHistory(Redo) => say!(locale, "there is no move to restore", "没有可恢复的着法"),
        Problem::ShortHistory { .. } => {
            say!(locale, "there are not so many moves", "没有这么多着法")
        }
        Problem::NothingToReview => say!(locale, "no move has been played yet", "还没有走过棋"),
        _ => return None,
    })
}

fn of_filter(found: &Quoted, expected: &Expected, locale: Locale) -> Option<String> {
    Some(match expected {
        Expected::Date => say!(
            locale,
            "{found} is not a date: write it as 1990, 1990-06 or 1990-06-30",
            "{found} 不是日期，请写成 1990、1990-06 或 1990-06-30"
        ),
        Expected::OpeningCode => {
            say!(locale, "no opening has the code {found}", "没有编号为 {found} 的开局")
        }
        _ => return None,
    })
}

/// Names a setting as a form labels it.
pub(super) fn of_setting(error: &SettingError, locale: Locale) -> Option<String> {
    let SettingError::Value { key, found, expected } = error else { return None };
    if let Some(reason) = of_filter(found, expected, locale) {
        return Some(reason);
    }
    let name = |family: &str, word: &str| {
        let entry = names::ENTRIES.iter().find(|it| it.0.split_once('.') == Some((family, word)));
        let &(_, english, chinese) = entry?;
        Some(say!(locale, "“{english}”", "“{chinese}”"))
    };
    let label = name("setting", key)?;
    Some(match expected {
        Expected::Number { min, max } => say!(
            locale,
            "{label} must be a whole number from {min} to {max}",
            "{label}应为 {min} 到 {max} 的整数"
        ),
        Expected::Size { min, max } => say!(
            locale,
            "{label} must have sides from {min} to {max}, as in 15 or 20x12",
            "{label}的边长应为 {min} 到 {max}，如 15 或 20x12"
        ),
        Expected::CellUpTo(last) => say!(
            locale,
            "{label} must be a row and a column, from 0,0 to {last}",
            "{label}应为“行,列”，从 0,0 到 {last}"
        ),
        Expected::BodyLength { most, .. } => say!(
            locale,
            "{label} must be from 1 to {most}, for the body to fit left of the head",
            "{label}应为 1 到 {most}，蛇身才能排在蛇头的左边"
        ),
        Expected::ValueWith { value, key, other } => {
            let value = name("choice", &value.to_string()).unwrap_or_else(|| value.to_string());
            let other = name("choice", other).or_else(|| name("setting", key))?;
            say!(
                locale,
                "with {other}, {label} must be {value}",
                "选了{other}，{label}只能是{value}"
            )
        }
        Expected::RoomForLine(win) | Expected::RoomOrShorterLine { win, .. } => {
            say!(locale, "the board is too small for {win} in a row", "棋盘太小，连不成 {win} 子")
        }
        Expected::RoomForOpening { side, .. } => say!(
            locale,
            "this opening rule needs a board with sides of at least {side}",
            "这种开局规则要求棋盘的两边都不小于 {side}"
        ),
        _ => say!(locale, "{label} cannot be set so", "{label}不能这样设置"),
    })
}

fn of_edit(error: &EditError, locale: Locale) -> Option<String> {
    Some(match *error {
        EditError::Over(game, outcome) | EditError::LateMove { game, outcome, .. } => {
            let result = outcome_sentence(game, outcome, locale);
            say!(locale, "the game is over ({result})", "本局已结束（{result}）")
        }
        EditError::AtStart(_) => say!(locale, "choose a move first", "请先选择一着"),
        EditError::OnePlayer(_) | EditError::SideGiven(_) => {
            say!(locale, "this game has only one player", "这是单人游戏")
        }
        EditError::NoClocks => say!(locale, "this game has no clocks", "本局不计时"),
        _ => return of_rules(error.game_error()?, locale),
    })
}

pub(super) fn of_rules(error: &GameError, locale: Locale) -> Option<String> {
    match error {
        GameError::Gomoku(error) => of_gomoku(error, locale),
        GameError::Xiangqi(error) => of_xiangqi(error, locale),
        GameError::Snake(_) => None,
    }
}

fn of_gomoku(error: &gomoku::TextError, locale: Locale) -> Option<String> {
    use gomoku::TextError as E;
    Some(match error {
        E::Forbidden { foul, .. } => match foul {
            Foul::DoubleThree => say!(locale, "Black may not make a double three", "黑方三三禁手"),
            Foul::DoubleFour => say!(locale, "Black may not make a double four", "黑方四四禁手"),
            Foul::Overline => say!(locale, "Black may not make an overline", "黑方长连禁手"),
        },
        E::Pass(_) => say!(locale, "the rules do not allow passing now", "现在不能停一手"),
        E::Opening { violation, opening, .. } => match violation {
            OpeningViolation::NoDecision => {
                say!(locale, "a stone must be placed now", "现在应当落子")
            }
            OpeningViolation::Undue(_) => {
                let rule = opening.words(locale);
                say!(
                    locale,
                    "the opening ({rule}) does not allow that now",
                    "按{rule}，现在不能这样下"
                )
            }
            OpeningViolation::Offered(_) => {
                say!(locale, "that point is already on offer", "这一点已经是打点")
            }
            OpeningViolation::Symmetric(_) => {
                say!(locale, "no two offers may be symmetric", "打点不能互相对称")
            }
        },
        E::Fen(GomokuFenError::TwoWinners) => {
            say!(locale, "both sides have a winning line", "双方都已连子成线")
        }
        E::Fen(GomokuFenError::WinnerToMove(_)) => {
            say!(locale, "the side that has won cannot be to move", "已经获胜的一方不能再走")
        }
        E::Notation(_) | E::Occupied { .. } | E::Fen(_) => return None,
    })
}

fn of_xiangqi(error: &xiangqi::TextError, locale: Locale) -> Option<String> {
    use xiangqi::TextError::{Fen, Notation};
    let is_english = locale.language == Language::English;
    // A board that is labelled for another notation has no name for a point.
    let has_ranks = locale.notation == crate::model::Notation::Plain;
    Some(match error {
        Notation(
            NotationError::Illegal(illegal)
            | NotationError::Mismatch(_, Mismatch::Illegal(illegal)),
        ) => match why_unplaced(illegal, locale) {
            Some(why) if !has_ranks => why,
            _ => why_illegal(illegal, locale),
        },
        Fen(FenError::Placement(PlacementError::Unreachable(piece, _))) if !has_ranks => {
            let piece = piece.words(locale);
            say!(locale, "{piece} stands where it can never go", "{piece}摆在了走不到的位置")
        }
        Notation(NotationError::Mismatch(_, why)) if is_english => why.to_string(),
        Notation(NotationError::Mismatch(_, why)) => mismatch(why, locale),
        Fen(FenError::Placement(error)) if is_english => error.to_string(),
        Fen(FenError::Placement(error)) => bad_placement(*error, locale),
        _ => return None,
    })
}

pub(super) fn general(code: ErrorCode, locale: Locale) -> String {
    use ErrorCode as E;
    match code {
        E::UnknownCommand | E::Syntax => {
            say!(locale, "that was not understood", "无法理解这项输入")
        }
        E::BadOption => say!(locale, "that choice is not available", "不能这样设置"),
        E::NoGame => say!(locale, "no game has been started", "还没有开局"),
        E::IllegalMove => say!(locale, "the rules do not allow that move", "规则不允许这样走"),
        E::Occupied => say!(locale, "that point already has a stone", "这一点已经有子"),
        E::OffBoard => say!(locale, "that point is off the board", "这一点在棋盘之外"),
        E::Forbidden => say!(locale, "Black may not play there", "这一点是黑方的禁手"),
        E::GameOver => say!(locale, "the game is over", "本局已结束"),
        E::BadPosition => say!(locale, "that position cannot be set up", "摆不出这个局面"),
        E::NoHistory => say!(locale, "the game has no such move", "棋谱里没有这一着"),
        E::Unsupported => say!(locale, "that cannot be done here", "这里不能这样做"),
        E::BadRecord => say!(locale, "the record cannot be read", "无法读取这份棋谱"),
        E::Io => say!(locale, "the file cannot be read or written", "无法读写这个文件"),
        E::Exists => say!(
            locale,
            "saving would overwrite other work in that file",
            "保存会覆盖文件里已有的内容",
        ),
        E::TooLong => say!(locale, "the text is too long", "文本太长"),
        E::Encoding => say!(locale, "the text is in no known encoding", "无法识别文本的编码"),
        E::Stopped => say!(locale, "it was stopped before it had finished", "尚未完成就被中止了"),
        E::Engine => say!(locale, "the other engine has failed", "外部引擎出了故障"),
        E::Unexpected => say!(locale, "the answer was not as expected", "结果与预期不符"),
    }
}
