//! Typing a move on a screen whose letters are keys too.
//!
//! A letter that names one of the board's files waits a moment for a rank. If none comes, it is
//! the key that it always was; a rank that comes later still makes it a move's beginning.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;

use super::board::points;
use super::{scene, text_field};
use crate::games::View;
use crate::games::gomoku::OpeningStep;
use crate::games::gomoku::text::notation::column_letter;

const WAIT_FOR_RANK: Duration = Duration::from_millis(400);
const FIELD_WIDTH: u16 = 24;

#[derive(Default)]
pub enum Typing {
    #[default]
    Idle,
    /// The last key was a file's letter. Until `due`, it has not acted as a key.
    File {
        letter: char,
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
            Self::File { due, .. } => *due,
            _ => None,
        }
    }

    /// Gives up the letter that waits, for it to act as a key.
    pub fn release(&mut self) -> Option<KeyEvent> {
        let Self::File { letter, due } = self else { return None };
        due.take().map(|_| KeyCode::Char(*letter).into())
    }

    /// Whether the key makes the last letter a point. Gomoku has no rank 0.
    pub fn is_rank(&self, key: KeyEvent, board: Option<&View>) -> bool {
        let lowest = if let Some(View::Xiangqi(_)) = board { '0' } else { '1' };
        matches!(self, Self::File { .. })
            && board.is_some()
            && character(key).is_some_and(|digit| (lowest..='9').contains(&digit))
    }

    /// `board` is the one that a move would be made on, if any is in sight.
    pub fn press(&mut self, key: KeyEvent, board: Option<&View>) -> Typed {
        let is_rank = self.is_rank(key, board);
        let before = std::mem::take(self);
        let Some(board) = board else { return Typed::Key };
        // The number keys then make the decision.
        let is_deciding = matches!(
            points::opening_step(board),
            Some(OpeningStep::Choose { .. } | OpeningStep::Declare { .. })
        );
        match (before, character(key)) {
            (Self::Move(field), _) => return self.edit(field, key),
            (Self::File { letter, .. }, Some(rank)) if is_rank => {
                *self = Self::Move(format!("{letter}{rank}").into())
            }
            (_, Some(':' | '：')) => *self = Self::Move(Input::default()),
            (_, Some(first)) if !first.is_ascii() && first.is_alphabetic() => {
                *self = Self::Move(first.to_string().into())
            }
            (_, Some(letter)) if !is_deciding && is_file(letter, board) => {
                // The cursor's keys do no harm, and must not lag.
                if scene::arrow(key.code).is_some() {
                    *self = Self::File { letter, due: None };
                    return Typed::Key;
                }
                *self = Self::File { letter, due: Some(Instant::now() + WAIT_FOR_RANK) };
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
            KeyCode::Enter => return Typed::Move(field.value().split_whitespace().collect()),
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

fn is_file(letter: char, board: &View) -> bool {
    (0..board.size().width).map(column_letter).any(|file| file.eq_ignore_ascii_case(&letter))
}
