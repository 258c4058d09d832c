//! Writing a comment, or the players and the event.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::canvas::{ACCENT, BOLD, Canvas, FAINT, PLAIN};
use super::text_field::TextField;
use crate::client::text::{self, capital};
use crate::locale::KeyList;
use crate::model::{GameKind, printable};
use crate::protocol::Command;
use crate::record::Tags;

const WIDTH: u16 = 66;
const COMMENT_ROWS: u16 = 14;
const VALUE_COLUMN: u16 = 10;
const OCCASION: [&str; 4] = ["Event", "Site", "Date", "Result"];

pub enum Answer {
    /// The commands that write what was changed.
    Done(Vec<Command>),
    Cancel,
}

pub struct TagField {
    name: String,
    old: String,
    field: TextField,
}

pub enum Form {
    Comment(TextField),
    Tags { fields: Vec<TagField>, focus: usize },
}

impl Form {
    pub fn comment(text: &str) -> Self {
        let mut field = TextField::new(text);
        // A long comment is opened to be read, from its start.
        if text::wrap(text, WIDTH.into()).len() > COMMENT_ROWS.into() {
            field.step_back(usize::MAX);
        }
        Self::Comment(field)
    }

    pub fn tags(game: GameKind, tags: &Tags) -> Self {
        let players = game.colours().into_iter().flatten().map(|colour| capital(colour.name()));
        let field = |name: String| {
            let old = tags.get(&name).unwrap_or_default().to_owned();
            TagField { field: TextField::new(&old), name, old }
        };
        Self::Tags {
            fields: players.chain(OCCASION.map(String::from)).map(field).collect(),
            focus: 0,
        }
    }

    pub fn paste(&mut self, text: &str) {
        match self {
            Self::Comment(field) => field.insert(text),
            Self::Tags { fields, focus } => fields[*focus].field.insert(&printable(text)),
        }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Answer> {
        use KeyCode::{BackTab, Char, Down, Enter, Esc, Tab, Up};
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, &mut *self) {
            (Esc, _) => return Some(Answer::Cancel),
            (Enter, _) => return Some(Answer::Done(self.commands())),
            (Char('n' | 'j'), Self::Comment(field)) if is_control => field.insert("\n"),
            (Up, Self::Comment(field)) => field.step_back(WIDTH.into()),
            (Down, Self::Comment(field)) => field.step_on(WIDTH.into()),
            (_, Self::Comment(field)) => field.press(key),
            (Tab | Down, Self::Tags { fields, focus }) => *focus = (*focus + 1) % fields.len(),
            (BackTab | Up, Self::Tags { fields, focus }) => {
                *focus = (*focus + fields.len() - 1) % fields.len()
            }
            (_, Self::Tags { fields, focus }) => fields[*focus].field.press(key),
        }
        None
    }

    fn commands(&self) -> Vec<Command> {
        match self {
            Self::Comment(field) => vec![Command::Comment(field.text())],
            Self::Tags { fields, .. } => {
                let changed = fields.iter().filter(|tag| tag.field.text() != tag.old);
                let set = |tag: &TagField| Command::Tag {
                    name: tag.name.as_str().into(),
                    value: tag.field.text(),
                };
                changed.map(set).collect()
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        match self {
            Self::Comment(field) => {
                let area = canvas.window(&words.comment_heading(), WIDTH, COMMENT_ROWS + 2);
                for (row, y) in field.rows(WIDTH, COMMENT_ROWS.into()).iter().zip(area.y..) {
                    canvas.put(area.x, y, row, PLAIN);
                }
                canvas.keys(area, area.height - 1, &[KeyList::Comment, KeyList::Form]);
            }
            Self::Tags { fields, focus } => {
                let area = canvas.window(&words.tags_title(), WIDTH, fields.len() as u16 + 2);
                let room = WIDTH - VALUE_COLUMN;
                for (index, tag) in fields.iter().enumerate() {
                    let y = area.y + index as u16;
                    let (label, value, style) = if index == *focus {
                        (ACCENT, tag.field.line(room), BOLD)
                    } else {
                        (FAINT, text::cut(&tag.field.text(), room.into()), PLAIN)
                    };
                    canvas.put(area.x, y, &words.tag_name(&tag.name), label);
                    canvas.put(area.x + VALUE_COLUMN, y, &value, style);
                }
                canvas.keys(area, area.height - 1, &[KeyList::Tags, KeyList::Form]);
            }
        }
    }
}
