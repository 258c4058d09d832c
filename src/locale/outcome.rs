//! Sides and results.

use super::words::{Language, Locale, Words, say};
use crate::model::{Colour, GameKind, GameResult, Outcome, Reason, Side};

impl Words for Colour {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.title().into(),
            Self::Red => "红方".into(),
            Self::Black => "黑方".into(),
            Self::White => "白方".into(),
        }
    }
}

impl Words for GameKind {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Snake => say!(locale, "Snake", "贪吃蛇"),
            Self::Gomoku => say!(locale, "Gomoku", "五子棋"),
            Self::Xiangqi => say!(locale, "Xiangqi", "象棋"),
        }
    }
}

/// What a game calls a side; nothing in a game of one player.
pub fn side_name(game: GameKind, side: Side, locale: Locale) -> String {
    game.colour(side).map(|colour| colour.words(locale)).unwrap_or_default()
}

pub fn to_move(side: &str, locale: Locale) -> String {
    say!(locale, "{side} to move", "{side}走棋")
}

/// Such as `Red wins`.
pub fn result_words(game: GameKind, result: GameResult, locale: Locale) -> String {
    match result {
        _ if locale.language == Language::English => result.title(game),
        GameResult::Win(winner) => format!("{}胜", side_name(game, winner, locale)),
        GameResult::Draw => "和棋".into(),
        GameResult::Won => "通关".into(),
        GameResult::Lost => "失败".into(),
        GameResult::Stopped => "结束".into(),
    }
}

/// Such as `Red wins by checkmate`.
pub fn outcome_sentence(game: GameKind, outcome: Outcome, locale: Locale) -> String {
    result_words(game, outcome.result, locale) + &reason_words(game, outcome, locale)
}

/// What follows the result in a sentence.
pub fn reason_words(game: GameKind, outcome: Outcome, locale: Locale) -> String {
    // The reader may be the loser, so "the opponent" would be wrong.
    let loser = match outcome.result {
        GameResult::Win(winner) => side_name(game, !winner, locale),
        _ => String::new(),
    };
    let clause = match outcome.reason {
        reason if locale.language == Language::English => reason.clause(),
        Reason::Resignation if outcome.result == GameResult::Lost => "：主动放弃",
        Reason::Resignation => return format!("：{loser}认输"),
        Reason::Agreement => "：双方议和",
        Reason::Time => return format!("：{loser}超时"),
        Reason::Full => "：棋盘已满",
        Reason::Wall => "：蛇撞到了墙",
        Reason::Body => "：蛇咬到了自己",
        Reason::Obstacle => "：蛇撞到了障碍物",
        Reason::StepLimit => "：已到步数上限",
        Reason::Line => "：连子成线",
        Reason::NoMoves => "：无处可下",
        Reason::Passes => "：双方连续停一手",
        Reason::Forbidden => "：黑方禁手",
        Reason::Checkmate => "：将死",
        Reason::Stalemate => "：困毙",
        Reason::GeneralCaptured => "：吃掉了将帅",
        Reason::Repetition => "：局面重复",
        Reason::PerpetualCheck => return format!("：{loser}长将"),
        Reason::PerpetualChase => return format!("：{loser}长捉"),
        Reason::MoveLimit => "：自然限着已满",
        Reason::Material => "：双方均无进攻子力",
    };
    clause.into()
}
