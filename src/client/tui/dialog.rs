//! Asking for a file to save to or to open.

use std::path::{Path, is_separator};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_width::UnicodeWidthStr;

use super::canvas::{self, ALARM, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use crate::client::prompt::{paths, phrases};
use crate::protocol::words;

const WIDTH: u16 = 66;
const LISTED: usize = 7;
const NOTE_ROWS: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Open,
}

pub enum Answer {
    /// A `save` or `load` command.
    Run(String),
    Cancel,
}

pub struct Dialog {
    pub purpose: Purpose,
    /// Why the last answer failed.
    pub trouble: Option<String>,
    typed: String,
    /// Whether `typed` is a suggestion, which the first character replaces.
    is_suggested: bool,
    /// Whether the next Enter may replace a file.
    is_warned: bool,
    files: Vec<String>,
    chosen: Option<usize>,
}

/// The `load` line for a path that settings such as `game=2` may follow.
fn load_line(typed: &str) -> String {
    let (mut path, mut settings) = (typed, Vec::new());
    while !Path::new(path).exists()
        && let Some((rest, setting)) = path.rsplit_once(' ').filter(|split| split.1.contains('='))
    {
        path = rest.trim_end();
        settings.push(setting);
    }
    format!("load {} {}", words::quote(path), settings.join(" "))
}

/// The end of `text` that fits in `columns`.
fn tail(text: &str, columns: u16) -> String {
    phrases::cut(&text.chars().rev().collect::<String>(), columns.into()).chars().rev().collect()
}

impl Dialog {
    pub fn new(purpose: Purpose, suggestion: String) -> Self {
        Self {
            purpose,
            trouble: None,
            is_suggested: !suggestion.is_empty(),
            typed: suggestion,
            is_warned: false,
            files: paths::starting_with(""),
            chosen: None,
        }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Answer> {
        let is_suggested = std::mem::take(&mut self.is_suggested);
        let is_warned = std::mem::take(&mut self.is_warned);
        self.trouble = None;
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Esc, _) => return Some(Answer::Cancel),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return self.accept(is_warned),
            (KeyCode::Up | KeyCode::Down, _) => {
                self.choose(key.code == KeyCode::Down);
                return None;
            }
            (KeyCode::Tab, _) => {
                let shared = rustyline::completion::longest_common_prefix(&self.files);
                if let Some(shared) = shared.filter(|_| self.chosen.is_none() && !is_suggested) {
                    self.typed = shared.into();
                }
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.typed.pop()),
            (KeyCode::Char('u'), true) => self.typed.clear(),
            (KeyCode::Char(letter), false) if is_suggested => self.typed = letter.into(),
            (KeyCode::Char(letter), false) => self.typed.push(letter),
            _ => {}
        }
        self.list();
        None
    }

    fn list(&mut self) {
        (self.files, self.chosen) = (paths::starting_with(&self.typed), None);
    }

    fn choose(&mut self, is_down: bool) {
        let Some(last) = self.files.len().checked_sub(1) else { return };
        let next = match self.chosen {
            None => 0,
            Some(at) if is_down => (at + 1).min(last),
            Some(at) => at.saturating_sub(1),
        };
        (self.chosen, self.typed) = (Some(next), self.files[next].clone());
    }

    fn accept(&mut self, is_warned: bool) -> Option<Answer> {
        let path = paths::expand(self.typed.trim());
        if path.is_empty() || Path::new(&path).is_dir() {
            if !path.is_empty() && !path.ends_with(is_separator) {
                self.typed = format!("{path}{}", std::path::MAIN_SEPARATOR);
            }
            self.list();
            return None;
        }
        match self.purpose {
            Purpose::Open => Some(Answer::Run(load_line(&path))),
            Purpose::Save if Path::new(&path).exists() && !is_warned => {
                self.is_warned = true;
                self.trouble = Some("That file exists. Enter again replaces it.".into());
                None
            }
            Purpose::Save => Some(Answer::Run(format!("save {}", words::quote(&path)))),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (title, verb, advice) = match self.purpose {
            Purpose::Save => (
                "Save the game",
                "save",
                "The extension chooses the format: .txt for any game, .pgn or .wxf for Xiangqi, .sgf or .psq for Gomoku.",
            ),
            Purpose::Open => (
                "Open a game",
                "open",
                "A saved game, or a PGN, WXF, SGF or PSQ record. Add game=2 after the name for a file's second game.",
            ),
        };
        let notes_row = LISTED as u16 + 3;
        let area = canvas.window(title, WIDTH, notes_row + NOTE_ROWS + 1);
        let x = canvas.put(area.x, area.y, "File  ", FAINT);
        let style = if self.is_suggested { BOLD.reversed() } else { BOLD };
        let x = canvas.put(x, area.y, &tail(&self.typed, area.right() - x - 1), style);
        canvas.put(x, area.y, "▏", canvas::ACCENT);

        let skipped = self.chosen.map_or(0, |chosen| (chosen + 1).saturating_sub(LISTED));
        let files = self.files.iter().enumerate().skip(skipped).take(LISTED);
        for ((index, file), y) in files.zip(area.y + 2..) {
            let style = if self.chosen == Some(index) { CHOSEN } else { PLAIN };
            canvas.put(area.x + 6, y, &tail(file, WIDTH - 6), style);
        }
        if let more @ 1.. = self.files.len().saturating_sub(skipped + LISTED) {
            let more = format!("{more} more");
            canvas.put(area.right() - more.width() as u16, area.y + notes_row - 1, &more, FAINT);
        }
        let (note, style) =
            self.trouble.as_deref().map_or((advice, FAINT), |trouble| (trouble, ALARM));
        for (line, row) in canvas::wrap(note, WIDTH).iter().zip(0..NOTE_ROWS) {
            canvas.put(area.x, area.y + notes_row + row, line, style);
        }
        let keys = [("Enter", verb), ("Tab", "complete"), ("↑↓", "choose"), ("Esc", "cancel")];
        canvas.keys(area, area.height - 1, &keys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_after_a_path_stay_outside_its_quotes() {
        assert_eq!(load_line("my games.pgn game=2"), "load \"my games.pgn\" game=2");
    }
}
