//! Typing a move on a screen whose letters are keys too.
//!
//! A key that a move can start with waits a moment for the move's second character. If none comes,
//! it is the key that it always was; one that comes later still makes it a move's beginning.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;

use super::board::points;
use super::{scene, text_field};
use crate::games::View;
use crate::games::gomoku::OpeningStep;

const WAIT: Duration = Duration::from_millis(400);
/// While digits decide, a key that has acted starts a move for only so long: `h` for a hint and
/// then `1` is no point.
const WAIT_WHILE_DECIDING: Duration = Duration::from_secs(2);
const FIELD_WIDTH: u16 = 24;

#[derive(Default)]
pub enum Typing {
    #[default]
    Idle,
    /// The last key can start a move. Until `due`, it has not acted as a key.
    Begun {
        first: char,
        pressed: Instant,
        due: Option<Instant>,
    },
    Move(Input),
}

/// What a key comes to.
pub enum Typed {
    Nothing,
    Key,
    Move(String),
}

/// The character, unless the key is a shortcut.
fn character(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| key.modifiers.difference(KeyModifiers::SHIFT).is_empty())
}

impl Typing {
    pub fn due(&self) -> Option<Instant> {
        match self {
            Self::Begun { due, .. } => *due,
            _ => None,
        }
    }

    /// Gives up the key that waits, for it to act as one.
    pub fn release(&mut self) -> Option<KeyEvent> {
        let Self::Begun { first, due, .. } = self else { return None };
        due.take().map(|_| KeyCode::Char(*first).into())
    }

    /// Whether the key makes the last one the beginning of a move.
    pub fn goes_on(&self, key: KeyEvent, board: Option<&View>) -> bool {
        let (&Self::Begun { first, pressed, due }, Some(board), Some(next)) =
            (self, board, character(key))
        else {
            return false;
        };
        match first {
            // One decision can follow another, so a digit that has acted takes no second one.
            '0'..='9' => matches!(next, ' ' | ',') || next.is_ascii_digit() && due.is_some(),
            // WXF tells two pieces on one file apart as `+R.5` or `R+.5`.
            '+' | '-' => next.is_ascii_uppercase(),
            'A'..='Z' if matches!(next, '+' | '-') => matches!(board, View::Xiangqi(_)),
            // Undo and redo lead straight to the next decision.
            'u' | 'r' if due.is_none() && is_deciding(board) => false,
            _ if due.is_none() && is_deciding(board) => {
                next.is_ascii_digit() && pressed.elapsed() < WAIT_WHILE_DECIDING
            }
            _ => next.is_ascii_digit(),
        }
    }

    /// `board` is the one that a move would be made on, if any is in sight.
    pub fn press(&mut self, key: KeyEvent, board: Option<&View>) -> Typed {
        let goes_on = self.goes_on(key, board);
        let before = std::mem::take(self);
        let Some(board) = board else { return Typed::Key };
        let pressed = Instant::now();
        match (before, character(key)) {
            (Self::Move(field), _) => return self.edit(field, key),
            (Self::Begun { first, .. }, Some(next)) if goes_on => {
                *self = Self::Move(format!("{first}{next}").into())
            }
            // The digit has made its decision, and this Enter only ends it.
            (Self::Begun { first: '0'..='9', .. }, _) if is_enter(key) => {}
            (_, Some(':' | '：')) => *self = Self::Move(Input::default()),
            // The cursor's keys do no harm, and must not lag.
            (_, Some(first)) if scene::arrow(key.code).is_some() => {
                *self = Self::Begun { first, pressed, due: None };
                return Typed::Key;
            }
            (_, Some(first)) if is_also_key(first, board) => {
                *self = Self::Begun { first, pressed, due: Some(pressed + WAIT) };
            }
            (_, Some(first)) if first.is_alphanumeric() => {
                *self = Self::Move(first.to_string().into())
            }
            _ => return Typed::Key,
        }
        Typed::Nothing
    }

    fn edit(&mut self, mut field: Input, key: KeyEvent) -> Typed {
        let is_empty = field.value().is_empty();
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => {
                return Typed::Key;
            }
            KeyCode::Esc => {}
            KeyCode::Enter | KeyCode::Backspace if is_empty => {}
            _ if is_enter(key) => return Typed::Move(field.value().trim().into()),
            _ => {
                text_field::press(&mut field, key);
                *self = Self::Move(field);
            }
        }
        Typed::Nothing
    }

    /// Says whether a move is being typed, and so has taken the text. An input method may paste.
    pub fn paste(&mut self, text: &str) -> bool {
        let Self::Move(field) = self else { return false };
        text_field::paste(field, text.trim());
        true
    }

    pub fn shown(&self) -> Option<String> {
        let Self::Move(field) = self else { return None };
        Some(text_field::line(field, FIELD_WIDTH))
    }
}

/// Some terminals send Enter as Ctrl-J.
fn is_enter(key: KeyEvent) -> bool {
    key.code == KeyCode::Enter
        || key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL
}

/// Whether the number keys make an opening rule's decision.
fn is_deciding(board: &View) -> bool {
    matches!(
        points::opening_step(board),
        Some(OpeningStep::Choose { .. } | OpeningStep::Declare { .. })
    )
}

/// Whether a character that can start a move may be meant as a key on this board.
fn is_also_key(first: char, board: &View) -> bool {
    let step = points::opening_step(board);
    match (first, board) {
        ('0'..='9', _) if is_deciding(board) => true,
        // Renju's pass.
        ('0', View::Gomoku(view)) => step.is_none() && view.forbidden.is_some(),
        ('+' | '-', View::Xiangqi(_)) => true,
        _ => first.is_ascii_alphabetic(),
    }
}
