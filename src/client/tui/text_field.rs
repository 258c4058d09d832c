//! Text that is being typed.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::client::text;
use crate::model::printable;

const CARET: &str = "▏";

#[derive(Default)]
pub struct TextField {
    /// What stands before the caret, and after it.
    before: String,
    after: String,
}

impl TextField {
    pub fn new(text: &str) -> Self {
        Self { before: text.into(), after: String::new() }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn insert(&mut self, text: &str) {
        self.before.push_str(text);
    }

    pub fn press(&mut self, key: KeyEvent) {
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Left, _) => self.step_back(1),
            (KeyCode::Right, _) => self.step_on(1),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.step_back(usize::MAX),
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.step_on(usize::MAX),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                self.before.pop();
            }
            (KeyCode::Delete, _) if !self.after.is_empty() => {
                self.after.remove(0);
            }
            (KeyCode::Char('u'), true) => *self = Self::default(),
            (KeyCode::Char(letter), false) => self.before.push(letter),
            _ => {}
        }
    }

    pub fn step_back(&mut self, letters: usize) {
        let from = self.before.char_indices().rev().take(letters).last();
        let passed = self.before.split_off(from.map_or(self.before.len(), |(at, _)| at));
        self.after.insert_str(0, &passed);
    }

    pub fn step_on(&mut self, letters: usize) {
        let to = self.after.char_indices().nth(letters).map_or(self.after.len(), |(at, _)| at);
        self.before.extend(self.after.drain(..to));
    }

    /// As much of one line as fits around the caret.
    pub fn line(&self, columns: u16) -> String {
        let before = text::tail(&printable(&self.before), usize::from(columns) - 1);
        text::cut(&format!("{before}{CARET}{}", printable(&self.after)), columns.into())
    }

    /// As many wrapped rows as fit around the caret.
    pub fn rows(&self, columns: u16, most: usize) -> Vec<String> {
        let wrap = |text: &str| -> Vec<String> {
            text.split('\n').flat_map(|line| text::wrap(&printable(line), columns.into())).collect()
        };
        let caret_row = wrap(&format!("{}{CARET}", self.before)).len() - 1;
        let rows = wrap(&format!("{}{CARET}{}", self.before, self.after));
        let top = caret_row.saturating_sub(most / 2).min(rows.len().saturating_sub(most));
        rows.into_iter().skip(top).take(most).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_edited_at_the_caret_by_whole_letters() {
        let mut field = TextField::new("好棋!");
        for code in [
            KeyCode::Left,
            KeyCode::Backspace,
            KeyCode::Char('手'),
            KeyCode::Home,
            KeyCode::Delete,
            KeyCode::Right,
        ] {
            field.press(code.into());
        }
        assert_eq!(field.line(20), "手▏!");
        assert_eq!(field.text(), "手!");
    }
}
