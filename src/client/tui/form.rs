//! Writing a comment, or the players and the event.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest};

use super::canvas::{ACCENT, BOLD, Canvas, FAINT, PLAIN};
use super::text_field;
use crate::client::text::{self, capital};
use crate::locale::KeyList;
use crate::model::{GameKind, printable};
use crate::protocol::Command;
use crate::records::Tags;
use crate::session::Comment;

const WIDTH: u16 = 66;
const COMMENT_ROWS: u16 = 14;
const VALUE_COLUMN: u16 = 10;
const OCCASION: [&str; 4] = ["Event", "Site", "Date", "Result"];

pub struct TagField {
    name: String,
    old: String,
    field: Input,
}

pub enum Form {
    /// Only the prose is edited: the codes that programs wrote stay as they are.
    Comment {
        field: Input,
        old: String,
    },
    Label {
        point: String,
        field: Input,
    },
    Tags {
        fields: Vec<TagField>,
        focus: usize,
    },
}

impl Form {
    pub fn comment(old: &str) -> Self {
        let text = &Comment::of(old).prose;
        let mut field = Input::from(text.as_str());
        // A long comment is opened to be read, from its start.
        if text::wrap(text, WIDTH.into()).len() > COMMENT_ROWS.into() {
            field.handle(InputRequest::GoToStart);
        }
        Self::Comment { field, old: old.into() }
    }

    pub fn tags(game: GameKind, tags: &Tags) -> Self {
        let players = game.colours().into_iter().flatten().map(|colour| capital(colour.name()));
        let mut fields = Vec::new();
        for name in players.chain(OCCASION.map(String::from)) {
            let old = tags.get(&name).unwrap_or_default().to_owned();
            fields.push(TagField { field: Input::new(old.clone()), name, old });
        }
        Self::Tags { fields, focus: 0 }
    }

    pub fn paste(&mut self, text: &str) {
        match self {
            Self::Comment { field, .. } => text_field::paste(field, text),
            Self::Label { field, .. } => text_field::paste(field, &printable(text)),
            Self::Tags { fields, focus } => {
                text_field::paste(&mut fields[*focus].field, &printable(text))
            }
        }
    }

    /// Once the form is closed, gives the commands that leave the game as the person wants it.
    pub fn press(&mut self, key: KeyEvent) -> Option<Vec<Command>> {
        use KeyCode::{BackTab, Char, Down, Enter, Esc, Tab, Up};
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, &mut *self) {
            (Esc, Self::Comment { old, .. }) => return Some(vec![Command::Comment(old.clone())]),
            (Esc, _) => return Some(Vec::new()),
            (Enter, _) => return Some(self.commands()),
            (Char('n' | 'j'), Self::Comment { field, .. }) if is_control => {
                text_field::paste(field, "\n")
            }
            (Up, Self::Comment { field, .. }) => {
                field.handle(InputRequest::SetCursor(field.cursor().saturating_sub(WIDTH.into())));
            }
            (Down, Self::Comment { field, .. }) => {
                field.handle(InputRequest::SetCursor(field.cursor() + usize::from(WIDTH)));
            }
            (_, Self::Comment { field, .. } | Self::Label { field, .. }) => {
                text_field::press(field, key)
            }
            (Tab | Down, Self::Tags { fields, focus }) => *focus = (*focus + 1) % fields.len(),
            (BackTab | Up, Self::Tags { fields, focus }) => {
                *focus = (*focus + fields.len() - 1) % fields.len()
            }
            (_, Self::Tags { fields, focus }) => text_field::press(&mut fields[*focus].field, key),
        }
        None
    }

    /// The commands that write what has been typed.
    pub fn commands(&self) -> Vec<Command> {
        match self {
            Self::Comment { field, old } => {
                let Comment { prose, codes } = Comment::of(old);
                vec![Command::Comment(match field.value() {
                    typed if typed == prose => old.clone(),
                    typed if typed.is_empty() || codes.is_empty() => typed.to_owned() + &codes,
                    typed => format!("{typed} {codes}"),
                })]
            }
            Self::Label { point, field } => {
                vec![Command::Label { point: point.into(), text: field.value().trim().into() }]
            }
            Self::Tags { fields, .. } => {
                let mut commands = Vec::new();
                for TagField { name, old, field } in fields {
                    if field.value() != old {
                        commands.push(Command::Tag {
                            name: name.as_str().into(),
                            value: field.value().into(),
                        });
                    }
                }
                commands
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let words = canvas.words;
        match self {
            Self::Comment { field, .. } => {
                let area = canvas.window(&words.comment_heading(), WIDTH, COMMENT_ROWS + 2);
                for (row, y) in
                    text_field::rows(field, WIDTH, COMMENT_ROWS.into()).iter().zip(area.y..)
                {
                    canvas.put(area.x, y, row, PLAIN);
                }
                canvas.keys(area, area.height - 1, &[KeyList::Comment, KeyList::Form]);
            }
            Self::Label { point, field } => {
                let area = canvas.window(&words.label_title(point), WIDTH, 4);
                canvas.put(area.x, area.y, &text_field::line(field, WIDTH), BOLD);
                canvas.put(area.x, area.y + 1, &words.label_advice(), FAINT);
                canvas.keys(area, area.height - 1, &[KeyList::Form]);
            }
            Self::Tags { fields, focus } => {
                let area = canvas.window(&words.tags_title(), WIDTH, fields.len() as u16 + 2);
                let room = WIDTH - VALUE_COLUMN;
                for (index, tag) in fields.iter().enumerate() {
                    let y = area.y + index as u16;
                    let (label, value, style) = if index == *focus {
                        (ACCENT, text_field::line(&tag.field, room), BOLD)
                    } else {
                        (FAINT, text::cut(tag.field.value(), room.into()), PLAIN)
                    };
                    canvas.put(area.x, y, &words.tag_name(&tag.name), label);
                    canvas.put(area.x + VALUE_COLUMN, y, &value, style);
                }
                canvas.keys(area, area.height - 1, &[KeyList::Tags, KeyList::Form]);
            }
        }
    }
}
