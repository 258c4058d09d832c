//! A list of games to search and choose from.

use std::path::PathBuf;

use ratatui::crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tui_input::Input;
use unicode_width::UnicodeWidthStr;

use super::canvas::{ALARM, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use super::text_field;
use crate::client::kept_games::KeptGame;
use crate::client::text;
use crate::library::Reached;
use crate::locale::KeyList;
use crate::model::printable;
use crate::records::ReadOptions;

const WIDEST: u16 = 120;
const TALLEST: u16 = 40;
/// The search, a gap, two lines for the chosen row in full or for trouble, and the keys.
const OTHER_ROWS: u16 = 5;
const GAP: &str = "  ";

/// Where a game is to be had.
#[derive(Clone)]
pub enum Source {
    Kept(KeptGame),
    /// With the settings that name it in the file, and where in it to open.
    File(PathBuf, ReadOptions, Option<Reached>),
    /// The game on the screen, with other settings.
    Reread(PathBuf, ReadOptions),
}

pub struct Row {
    /// Its number or its kind.
    pub lead: String,
    pub players: String,
    pub occasion: String,
    /// Its length and result.
    pub ending: String,
    pub source: Source,
}

pub enum Answer {
    Chosen(Source),
    Cancel,
}

#[derive(Default)]
pub struct Picker {
    /// Whether more rows are to come.
    pub is_growing: bool,
    /// Why the last game that was chosen did not open.
    pub trouble: Option<String>,
    title: String,
    rows: Vec<Row>,
    /// Each row's text in lower case.
    haystacks: Vec<String>,
    search: Input,
    /// The rows that have every word of the search.
    found: Vec<usize>,
    /// These two count in `found`.
    chosen: usize,
    top: usize,
    list: Rect,
}

fn has_all(haystack: &str, words: &str) -> bool {
    words.split_whitespace().all(|word| haystack.contains(word))
}

impl Picker {
    pub fn new(title: String, rows: Vec<Row>) -> Self {
        let mut picker = Self { title, ..Self::default() };
        for row in rows {
            picker.push(row);
        }
        picker
    }

    pub fn push(&mut self, row: Row) {
        let haystack =
            format!("{} {} {} {}", row.lead, row.players, row.occasion, row.ending).to_lowercase();
        if has_all(&haystack, &self.search.value().to_lowercase()) {
            self.found.push(self.rows.len());
        }
        self.haystacks.push(haystack);
        self.rows.push(row);
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    fn filter(&mut self) {
        let search = self.search.value().to_lowercase();
        self.found = (0..self.rows.len())
            .filter(|&index| has_all(&self.haystacks[index], &search))
            .collect();
        self.chosen = 0;
    }

    fn choose(&mut self, by: isize) {
        self.chosen = self.chosen.saturating_add_signed(by).min(self.found.len().saturating_sub(1));
    }

    fn answer(&self) -> Option<Answer> {
        Some(Answer::Chosen(self.rows[*self.found.get(self.chosen)?].source.clone()))
    }

    pub fn paste(&mut self, text: &str) {
        text_field::paste(&mut self.search, &printable(text));
        self.filter();
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Answer> {
        let page = self.list.height as isize;
        self.trouble = None;
        match key.code {
            KeyCode::Esc => return Some(Answer::Cancel),
            KeyCode::Enter => return self.answer(),
            KeyCode::Up => self.choose(-1),
            KeyCode::Down => self.choose(1),
            KeyCode::PageUp => self.choose(-page),
            KeyCode::PageDown => self.choose(page),
            KeyCode::Home => self.choose(isize::MIN),
            KeyCode::End => self.choose(isize::MAX),
            _ => {
                text_field::press(&mut self.search, key);
                self.filter();
            }
        }
        None
    }

    pub fn point(&mut self, mouse: MouseEvent) -> Option<Answer> {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.choose(-1),
            MouseEventKind::ScrollDown => self.choose(1),
            MouseEventKind::Down(MouseButton::Left)
                if self.list.contains(Position::new(mouse.column, mouse.row)) =>
            {
                let place = self.top + usize::from(mouse.row - self.list.y);
                self.chosen = Some(place).filter(|&place| place < self.found.len())?;
                return self.answer();
            }
            _ => {}
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let words = canvas.words;
        let screen = canvas.buffer.area;
        let width = (screen.width - 6).min(WIDEST);
        let area = canvas.window(&self.title, width, (screen.height - 4).min(TALLEST));
        let x = canvas.put(area.x, area.y, &words.search_label(), FAINT) + 2;
        canvas.put(x, area.y, &text_field::line(&self.search, area.width / 2), BOLD);
        let count = if self.is_growing {
            words.reading(self.rows.len())
        } else {
            words.found_of(self.found.len(), self.rows.len())
        };
        canvas.put_right(area, &count, FAINT);

        self.list = Rect { y: area.y + 2, height: area.height - OTHER_ROWS, ..area };
        let height = usize::from(self.list.height);
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(height), self.chosen);
        let end = self.found.len().min(self.top + height);
        let shown: Vec<&Row> =
            self.found[self.top.min(end)..end].iter().map(|&at| &self.rows[at]).collect();
        let widest =
            |text: fn(&Row) -> &str| shown.iter().map(|row| text(row).width()).max().unwrap_or(0);
        let (lead_width, ending_width) = (widest(|row| &row.lead), widest(|row| &row.ending));
        let room = usize::from(width).saturating_sub(lead_width + ending_width + 3 * GAP.len());
        // A column takes what the other leaves, and half in any case.
        let players_width = widest(|row| &row.players)
            .min((room / 2).max(room.saturating_sub(widest(|row| &row.occasion))));
        for ((index, row), area) in shown.iter().enumerate().zip(self.list.rows()) {
            let place = self.top + index;
            let neighbour = shown.get(index.checked_sub(1).unwrap_or(1)).unwrap_or(row);
            let column = |own: &str, other: &str, width| {
                text::pad(&text::abridge(&printable(own), &printable(other), width), width)
            };
            let columns = [
                text::pad(&row.lead, lead_width),
                column(&row.players, &neighbour.players, players_width),
                column(&row.occasion, &neighbour.occasion, room - players_width),
                text::pad(&row.ending, ending_width),
            ];
            canvas.put(
                area.x,
                area.y,
                &columns.join(GAP),
                if place == self.chosen { CHOSEN } else { PLAIN },
            );
        }
        let (note, style) = match (&self.trouble, shown.get(self.chosen - self.top)) {
            (Some(trouble), _) => (trouble.clone(), ALARM),
            (None, Some(row))
                if row.players.width() > players_width
                    || row.occasion.width() > room - players_width =>
            {
                (format!("{}{GAP}{}", row.players, row.occasion), FAINT)
            }
            _ => (String::new(), FAINT),
        };
        for (line, y) in text::wrap(&printable(&note), width.into())
            .iter()
            .zip(self.list.bottom()..area.bottom() - 1)
        {
            canvas.put(area.x, y, line, style);
        }
        canvas.keys(area, area.height - 1, &[KeyList::Picker]);
    }
}
