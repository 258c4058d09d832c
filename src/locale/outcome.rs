//! Sides and results.

use super::words::{Locale, Words, say};
use crate::model::{Colour, GameKind, GameResult, Outcome, Reason, Side};

impl Words for Colour {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Red => say!(locale, "Red", "红方"),
            Self::Black => say!(locale, "Black", "黑方"),
            Self::White => say!(locale, "White", "白方"),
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

/// The result in words, such as `Red wins by checkmate`.
pub fn outcome_sentence(game: GameKind, outcome: Outcome, locale: Locale) -> String {
    let result = match outcome.result {
        GameResult::Win(winner) => {
            let winner = side_name(game, winner, locale);
            say!(locale, "{winner} wins", "{winner}胜")
        }
        GameResult::Draw => say!(locale, "Draw", "和棋"),
        GameResult::Won => say!(locale, "Won", "通关"),
        GameResult::Lost => say!(locale, "Lost", "失败"),
        GameResult::Stopped => say!(locale, "Stopped", "结束"),
    };
    result + &reason_words(outcome, locale)
}

/// What follows the result in a sentence.
pub fn reason_words(outcome: Outcome, locale: Locale) -> String {
    match outcome.reason {
        Reason::Resignation if outcome.result == GameResult::Lost => {
            say!(locale, " by resignation", "：主动放弃")
        }
        Reason::Resignation => say!(locale, " by resignation", "：对方认输"),
        Reason::Agreement => say!(locale, " by agreement", "：双方议和"),
        Reason::Time => say!(locale, " on time", "：对方超时"),
        Reason::Full => say!(locale, ": the board is full", "：棋盘已满"),
        Reason::Wall => say!(locale, ": the snake hit the wall", "：蛇撞到了墙"),
        Reason::Body => say!(locale, ": the snake bit itself", "：蛇咬到了自己"),
        Reason::Obstacle => say!(locale, ": the snake hit an obstacle", "：蛇撞到了障碍物"),
        Reason::StepLimit => say!(locale, " at the step limit", "：已到步数上限"),
        Reason::Line => say!(locale, " with a full line", "：连子成线"),
        Reason::NoMoves => say!(locale, ": no move is left", "：无处可下"),
        Reason::Passes => say!(locale, ": both players passed", "：双方连续停一手"),
        Reason::Forbidden => say!(locale, ": Black played on a forbidden point", "：黑方禁手"),
        Reason::Checkmate => say!(locale, " by checkmate", "：将死"),
        Reason::Stalemate => say!(locale, " by stalemate", "：困毙"),
        Reason::GeneralCaptured => say!(locale, " by capturing the general", "：吃掉了将帅"),
        Reason::Repetition => say!(locale, " by repetition", "：局面重复"),
        Reason::PerpetualCheck => {
            say!(locale, ": the other side gave perpetual check", "：对方长将")
        }
        Reason::PerpetualChase => {
            say!(locale, ": the other side kept up a perpetual chase", "：对方长捉")
        }
        Reason::MoveLimit => say!(locale, ": too long without a capture", "：自然限着已满"),
        Reason::Material => say!(locale, ": neither side can attack", "：双方均无进攻子力"),
    }
}
