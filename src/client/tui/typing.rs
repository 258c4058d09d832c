//! Typing a move on a screen whose letters are keys too.
//!
//! A character that a move can start with on this board does nothing but start one. Pressed again,
//! or followed by Enter, it is the key that it always was. So no pace of typing matters.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;

use super::board::points;
use super::{scene, text_field};
use crate::games::View;
use crate::games::gomoku::OpeningStep;
use crate::games::gomoku::text::notation::column_letter;
use crate::locale::Phrases;

const FIELD_WIDTH: u16 = 24;
/// The files of ICCS, the other pieces of WXF, and its signs for two pieces on one file.
const XIANGQI_INITIALS: &str = "abcdefghiknpr+-";

#[derive(Default)]
pub enum Typing {
    #[default]
    Idle,
    /// This key has moved the cursor or made a decision, and what follows may belong with it.
    After(char),
    Move(Input),
}

/// What a key comes to.
pub enum Typed {
    Nothing,
    Key(KeyEvent),
    Move(String),
}

impl Typing {
    /// `board` is the one that a move would be made on, if any is in sight.
    pub fn press(&mut self, key: KeyEvent, board: Option<&View>) -> Typed {
        let before = std::mem::take(self);
        let Some(board) = board else { return Typed::Key(key) };
        match (before, character(key)) {
            (Self::Move(field), _) => return self.edit(field, key),
            (Self::After(first), Some(next)) if goes_on(first, next, board) => {
                *self = Self::Move(format!("{first}{next}").into())
            }
            // The digit has made its decision, and this Enter only ends it.
            (Self::After('0'..='9'), _) if is_enter(key) => {}
            (_, Some(':' | '：')) => *self = Self::Move(Input::default()),
            (_, Some(first)) if waits(first, board) => *self = Self::Move(first.to_string().into()),
            (_, Some(first)) if first.is_ascii_digit() || scene::arrow(key.code).is_some() => {
                *self = Self::After(first);
                return Typed::Key(key);
            }
            _ => return Typed::Key(key),
        }
        Typed::Nothing
    }

    fn edit(&mut self, mut field: Input, key: KeyEvent) -> Typed {
        if let Some(first) = lone_key(&field)
            && (is_enter(key) || character(key) == Some(first) && !first.is_ascii_digit())
        {
            return Typed::Key(KeyCode::Char(first).into());
        }
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => {
                return Typed::Key(key);
            }
            KeyCode::Esc => {}
            _ if is_enter(key) && field.value().trim().is_empty() => {}
            _ if is_enter(key) => return Typed::Move(field.value().trim().into()),
            _ => {
                text_field::press(&mut field, key);
                if !(key.code == KeyCode::Backspace && field.value().is_empty()) {
                    *self = Self::Move(field);
                }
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

    /// The move so far, and how to go on.
    pub fn status(&self, words: Phrases) -> Option<String> {
        let Self::Move(field) = self else { return None };
        let typed = text_field::line(field, FIELD_WIDTH);
        Some(match lone_key(field) {
            Some(key) if !key.is_ascii_digit() => words.move_or_key(typed, key),
            _ => words.typing_move(typed),
        })
    }
}

/// The keys that act only when they are pressed twice.
pub fn doubled_keys(board: &View) -> Vec<char> {
    ('a'..='z').chain(['+', '-']).filter(|&key| waits(key, board)).collect()
}

/// A key as a message names it: doubled, if it is pressed twice on this board.
pub fn pressed(key: char, board: &View) -> String {
    let presses = if board.kind().has_two_sides() && waits(key, board) { 2 } else { 1 };
    key.to_string().repeat(presses)
}

/// The character, unless the key is a shortcut.
fn character(key: KeyEvent) -> Option<char> {
    key.code.as_char().filter(|_| key.modifiers.difference(KeyModifiers::SHIFT).is_empty())
}

/// Some terminals send Enter as Ctrl-J.
fn is_enter(key: KeyEvent) -> bool {
    key.code == KeyCode::Enter
        || key.code == KeyCode::Char('j') && key.modifiers == KeyModifiers::CONTROL
}

/// All that has been typed, if that is one key. `0` passes.
fn lone_key(field: &Input) -> Option<char> {
    field.value().parse().ok().filter(|key| matches!(key, 'a'..='z' | 'A'..='Z' | '+' | '-' | '0'))
}

/// Whether `next` makes a move's beginning of a key that has acted.
fn goes_on(first: char, next: char, board: &View) -> bool {
    let is_sign = matches!((next, board), ('+' | '-', View::Xiangqi(_)));
    starts_move(first, board) && (next.is_ascii_digit() || is_sign)
}

/// Whether a character is taken as the beginning of a move. The cursor's keys do no harm and must
/// not lag, so they wait only while the cursor is of no use.
fn waits(first: char, board: &View) -> bool {
    let step = points::opening_step(board);
    let is_deciding =
        matches!(step, Some(OpeningStep::Choose { .. } | OpeningStep::Declare { .. }));
    match (first, step) {
        _ if !first.is_ascii() => first.is_alphanumeric(),
        ('0'..='9', Some(OpeningStep::Choose { .. })) => false,
        ('0'..='9', Some(OpeningStep::Declare { most })) => *most > 9,
        ('0'..='9', _) => true,
        _ if scene::arrow(KeyCode::Char(first)).is_some() && !is_deciding => false,
        _ => starts_move(first.to_ascii_lowercase(), board),
    }
}

fn starts_move(letter: char, board: &View) -> bool {
    let View::Gomoku(view) = board else {
        return matches!(board, View::Xiangqi(_)) && XIANGQI_INITIALS.contains(letter);
    };
    let words: &[&str] = match points::opening_step(board) {
        Some(OpeningStep::Choose { .. }) => &["swap", "stay", "no swap", "extend"],
        Some(OpeningStep::Declare { .. }) => &["declare"],
        Some(OpeningStep::Offer { .. }) => &["offer"],
        Some(OpeningStep::Pick { .. }) => &["pick"],
        None if view.forbidden.is_some() => &["pass"],
        _ => &[],
    };
    (0..board.size().width).any(|column| column_letter(column) == letter)
        || words.iter().any(|word| word.starts_with(letter))
}
