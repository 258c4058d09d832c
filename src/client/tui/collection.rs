//! The games of a file or a folder. An engine of its own lists them, while the first can be chosen.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::link::EngineLink;
use super::picker::{Picker, Row, Source};
use crate::client::text::{self, capital};
use crate::library::{Entry, Library, Selection};
use crate::locale::Phrases;
use crate::protocol::Command;
use crate::records::ReadOptions;
use crate::session::Event;

/// The end of a long path says most.
const TITLE_WIDTH: usize = 60;

pub struct Collection {
    pub picker: Picker,
    pub path: PathBuf,
    /// If the person has chosen one.
    encoding: Option<&'static Encoding>,
    /// `None` once all are listed.
    lister: Option<EngineLink>,
}

impl Collection {
    /// Whether there is a choice of games there. Opening the path will tell of any failure.
    pub fn is_at(path: &Path) -> bool {
        if path.is_dir() {
            return true;
        }
        let first = Library::at(path).ok().and_then(|library| library.slots().next());
        first.is_some_and(|slot| slot.place.games > 1)
    }

    pub fn new(path: PathBuf, encoding: Option<&'static Encoding>, mut lister: EngineLink) -> Self {
        let all = Selection { encoding, ..Selection::default() };
        lister.think(Command::List(path.clone(), all.into()));
        let mut picker = Picker::new(text::tail(&path.to_string_lossy(), TITLE_WIDTH), Vec::new());
        picker.is_growing = true;
        Self { picker, path, encoding, lister: Some(lister) }
    }

    /// The games that `find` has given, each to open where it has the position.
    pub fn found(events: Vec<Event>, words: Phrases) -> Option<Self> {
        let mut games = 0;
        let mut rows = Vec::new();
        for event in events {
            match event {
                Event::Found(count) => games = count,
                Event::Entry(entry) => {
                    rows.push(row(*entry, rows.len(), Path::new(""), None, words))
                }
                _ => {}
            }
        }
        if rows.is_empty() {
            return None;
        }
        let picker = Picker::new(words.found_title(rows.len(), games), rows);
        Some(Self { picker, path: PathBuf::new(), encoding: None, lister: None })
    }

    pub fn is_listing(&self) -> bool {
        self.lister.is_some()
    }

    pub fn listen(&mut self, words: Phrases) {
        let Some(lister) = &mut self.lister else { return };
        let events = lister.news().unwrap_or_else(|problem| {
            self.picker.trouble = Some(capital(&words.of(&problem)));
            Vec::new()
        });
        self.lister.take_if(|lister| !lister.is_thinking());
        self.picker.is_growing = self.is_listing();
        for event in events {
            if let Event::Entry(entry) = event {
                self.picker.push(row(
                    *entry,
                    self.picker.count(),
                    &self.path,
                    self.encoding,
                    words,
                ));
            }
        }
    }
}

/// `earlier` rows stand before it.
fn row(
    entry: Entry,
    earlier: usize,
    listed: &Path,
    encoding: Option<&'static Encoding>,
    words: Phrases,
) -> Row {
    let options = ReadOptions { index: entry.game - 1, encoding, ..ReadOptions::default() };
    let file_name = entry.file.as_ref().and_then(|file| file.file_name());
    let file_name = file_name.map(|name| name.to_string_lossy().into_owned());
    let path = entry.file.unwrap_or_else(|| listed.into());
    let mut row = Row {
        lead: (earlier + 1).to_string(),
        players: String::new(),
        occasion: String::new(),
        ending: String::new(),
        source: Source::File(path, options, entry.reached),
    };
    match entry.facts {
        Ok(mut facts) => {
            let name = |colour| facts.players.iter().find(|(own, _)| *own == colour);
            let names = facts
                .kind
                .colours()
                .map(|colours| colours.map(|colour| name(colour).map(|(_, name)| name.as_str())));
            let title = match names {
                Some([first, second]) if !facts.players.is_empty() => {
                    row.players = words.pairing(first, second);
                    facts.title
                }
                _ => {
                    let name = facts.title.or_else(|| facts.event.take());
                    row.players = name.unwrap_or_else(|| words.of(&facts.kind));
                    None
                }
            };
            let occasion = [facts.date, facts.event, title, file_name];
            row.occasion = occasion.into_iter().flatten().collect::<Vec<_>>().join(" ");
            let result = facts.result.map(|result| words.winner(facts.kind, result));
            row.ending = words.length_and(facts.plies, result.unwrap_or_default());
        }
        Err(error) => {
            row.players = words.unreadable();
            row.occasion = file_name.unwrap_or_else(|| words.of(&error));
        }
    }
    row
}
