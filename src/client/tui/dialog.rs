//! Asking for a file to save to or to open.

use std::path::{Path, PathBuf, is_separator};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use super::canvas::{ALARM, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use super::text_field;
use crate::client::{paths, text};
use crate::library::SaveOptions;
use crate::locale::{KeyList, Phrases};
use crate::model::Pairs;

const WIDTH: u16 = 66;
const LISTED: usize = 7;
const NOTE_ROWS: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Save,
    Open,
    Book,
    /// A book, to find the position in at once.
    Find,
    Puzzles,
}

pub enum Answer {
    Save(PathBuf, SaveOptions),
    /// For any other purpose, with the settings that follow the path.
    Read(PathBuf, Pairs),
    Cancel,
}

pub struct Dialog {
    pub purpose: Purpose,
    /// Why the last answer failed.
    pub trouble: Option<String>,
    /// The file that the game is tied to.
    pub own_file: Option<PathBuf>,
    /// Whether the next key chooses between adding to a collection and replacing it.
    pub offers_choice: bool,
    typed: Input,
    /// Whether `typed` is a suggestion, which the first character replaces.
    is_suggested: bool,
    /// Whether the next Enter may replace a file.
    is_warned: bool,
    files: Vec<String>,
    chosen: Option<usize>,
}

/// A path, and the settings such as `game=2` that follow it.
fn split_settings(typed: &str) -> (&str, Pairs) {
    let mut path = typed;
    let mut pairs = Vec::new();
    while !Path::new(path).exists()
        && let Some((rest, last_word)) = path.rsplit_once(' ')
        && let Some(pair) = last_word.split_once('=')
    {
        path = rest.trim_end();
        pairs.push(pair);
    }
    (path, pairs.into_iter().collect())
}

impl Dialog {
    pub fn new(purpose: Purpose, suggestion: String) -> Self {
        Self {
            purpose,
            trouble: None,
            own_file: None,
            offers_choice: false,
            is_suggested: !suggestion.is_empty(),
            typed: suggestion.into(),
            is_warned: false,
            files: paths::starting_with(""),
            chosen: None,
        }
    }

    pub fn press(&mut self, key: KeyEvent, words: Phrases) -> Option<Answer> {
        let is_suggested = std::mem::take(&mut self.is_suggested);
        let is_warned = std::mem::take(&mut self.is_warned);
        self.trouble = None;
        if std::mem::take(&mut self.offers_choice) {
            let options = match key.code {
                KeyCode::Char('a' | 'A') => SaveOptions { append: true, ..SaveOptions::default() },
                KeyCode::Char('r' | 'R') => SaveOptions { replace: true, ..SaveOptions::default() },
                _ => return None,
            };
            return Some(Answer::Save(self.path().into(), options));
        }
        match (key.code, key.modifiers == KeyModifiers::CONTROL) {
            (KeyCode::Esc, _) => return Some(Answer::Cancel),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                return self.accept(is_warned, words);
            }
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
            (KeyCode::Char(_), false) if is_suggested => {
                self.typed.reset();
                text_field::press(&mut self.typed, key);
            }
            _ => text_field::press(&mut self.typed, key),
        }
        self.list();
        None
    }

    pub fn typed(&self) -> &str {
        self.typed.value()
    }

    fn path(&self) -> String {
        paths::expand(self.typed().trim())
    }

    pub fn paste(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggested) {
            self.typed.reset();
        }
        text_field::paste(&mut self.typed, text);
        self.is_warned = false;
        self.offers_choice = false;
        self.list();
    }

    fn list(&mut self) {
        self.files = paths::starting_with(self.typed());
        self.chosen = None;
    }

    fn choose(&mut self, is_down: bool) {
        let Some(last) = self.files.len().checked_sub(1) else { return };
        let next = match self.chosen {
            None => 0,
            Some(at) if is_down => (at + 1).min(last),
            Some(at) => at.saturating_sub(1),
        };
        self.chosen = Some(next);
        self.typed = self.files[next].as_str().into();
    }

    fn accept(&mut self, is_warned: bool, words: Phrases) -> Option<Answer> {
        let path = self.path();
        // A folder is entered first, and taken whole by a second Enter.
        let is_entered = path.ends_with(is_separator) && self.chosen.is_none();
        let takes_folder = is_entered && self.purpose != Purpose::Save;
        if path.is_empty() || Path::new(&path).is_dir() && !takes_folder {
            if !path.is_empty() && !path.ends_with(is_separator) {
                self.typed = format!("{path}{}", std::path::MAIN_SEPARATOR).into();
            }
            self.list();
            return None;
        }
        match self.purpose {
            Purpose::Open | Purpose::Puzzles => {
                let (path, settings) = split_settings(&path);
                Some(Answer::Read(path.into(), settings))
            }
            Purpose::Book | Purpose::Find => Some(Answer::Read(path.into(), Pairs::default())),
            Purpose::Save if Path::new(&path).exists() && !is_warned => {
                self.is_warned = true;
                let is_own = std::fs::canonicalize(&path).ok() == self.own_file;
                self.trouble =
                    Some(if is_own { words.own_file_exists() } else { words.file_exists() });
                None
            }
            Purpose::Save => Some(Answer::Save(path.into(), SaveOptions::default())),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        let (title, verb, advice) = match self.purpose {
            Purpose::Save => (words.save_title(), KeyList::Save, words.save_advice()),
            Purpose::Open => (words.open_title(), KeyList::Open, words.open_advice()),
            Purpose::Book => (words.book_title(), KeyList::Open, words.book_advice()),
            Purpose::Find => (words.find_title(), KeyList::Open, words.book_advice()),
            Purpose::Puzzles => (words.puzzles_title(), KeyList::Open, words.puzzles_advice()),
        };
        let notes_row = LISTED as u16 + 3;
        let area = canvas.window(&title, WIDTH, notes_row + NOTE_ROWS + 1);
        let x = canvas.put(area.x, area.y, &words.file_label(), FAINT) + 2;
        let style = if self.is_suggested { BOLD.reversed() } else { BOLD };
        canvas.put(x, area.y, &text_field::line(&self.typed, area.right() - x), style);

        let skipped = (self.chosen.unwrap_or(0) + 1).saturating_sub(LISTED);
        let files = self.files.iter().enumerate().skip(skipped).take(LISTED);
        for ((index, file), y) in files.zip(area.y + 2..) {
            let style = if self.chosen == Some(index) { CHOSEN } else { PLAIN };
            canvas.put(area.x + 6, y, &text::tail(file, (WIDTH - 6).into()), style);
        }
        if let more @ 1.. = self.files.len().saturating_sub(skipped + LISTED) {
            let more = words.more_files(more);
            canvas.put(area.right() - more.width() as u16, area.y + notes_row - 1, &more, FAINT);
        }
        let (note, style) = match &self.trouble {
            Some(trouble) => (trouble, ALARM),
            None => (&advice, FAINT),
        };
        for (line, row) in text::wrap(note, WIDTH.into()).iter().zip(0..NOTE_ROWS) {
            canvas.put(area.x, area.y + notes_row + row, line, style);
        }
        let keys =
            if self.offers_choice { vec![KeyList::Collection] } else { vec![verb, KeyList::Files] };
        canvas.keys(area, area.height - 1, &keys);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_after_a_path_are_no_part_of_it() {
        let settings = Pairs::from_iter([("game", 2)]);
        assert_eq!(split_settings("my games.pgn game=2"), ("my games.pgn", settings));
    }
}
