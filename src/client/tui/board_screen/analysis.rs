//! Live analysis: the best lines in the position at the cursor.

use std::time::Duration;

use super::facts::Facts;
use super::section::{Link, PanelRow, Section};
use crate::client::ask::Ask;
use crate::client::text;
use crate::client::tui::canvas::{ACCENT, BOLD, FAINT, PLAIN};
use crate::client::tui::link::EngineLink;
use crate::client::tui::snapshot::Snapshot;
use crate::games::AnyMove;
use crate::locale::Phrases;
use crate::model::Notation;
use crate::protocol::{Command, SetOption};
use crate::search::Limits;
use crate::session::{Event, Go, NotatedMove, Problem, SearchInfo, Thinker};

/// The letters of the best lines, beside them and on the board.
pub const LETTERS: [&str; 3] = ["A", "B", "C"];
/// A position that is left on the screen does not keep a processor busy for ever.
const LONGEST: Duration = Duration::from_secs(120);
/// The rows that one line may take, where the panel has them to spare.
const MAX_ROWS: usize = 4;

pub struct Analysis {
    link: EngineLink,
    /// The moves to the position that is being searched, and the notation of its lines.
    subject: Option<(Vec<AnyMove>, Notation)>,
    /// Best first.
    lines: Vec<SearchInfo>,
    /// Whose they are, if there is another engine.
    thinker: Option<Thinker>,
}

impl Analysis {
    pub fn new(mut link: EngineLink) -> Result<Self, Problem> {
        link.engine().ask(Command::Set(SetOption::MultiPv(LETTERS.len())))?;
        Ok(Self { link, subject: None, lines: Vec::new(), thinker: None })
    }

    /// Turns to the position at the cursor, unless that is the one being searched.
    pub fn follow(&mut self, facts: &Facts, notation: Notation) -> Result<(), Problem> {
        let moves = facts.history().to_vec();
        let subject = if facts.has_legal_move { Some((moves.clone(), notation)) } else { None };
        if subject == self.subject {
            return Ok(());
        }
        self.subject = subject;
        self.lines.clear();
        self.link.take_line(&facts.head, moves, notation)?;
        if self.subject.is_some() {
            let limits = Limits { movetime: Some(LONGEST), ..Limits::default() };
            self.link.think(Command::Go(Go::within(limits).into()));
        }
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        self.link.is_thinking()
    }

    pub fn listen(&mut self) -> Result<(), Problem> {
        for event in self.link.news()? {
            let info = match event {
                Event::Info(info) => info,
                Event::Analyst(thinker) => {
                    self.thinker = Some(thinker);
                    self.lines.clear();
                    continue;
                }
                _ => continue,
            };
            let place = info.rank.unwrap_or(1) - 1;
            match self.lines.get_mut(place) {
                Some(line) => *line = info,
                None => self.lines.push(info),
            }
        }
        Ok(())
    }

    /// The first move of each line.
    pub fn moves(&self) -> Vec<AnyMove> {
        self.lines.iter().filter_map(|info| Some(info.line.first()?.mv)).collect()
    }

    /// Scores and expected points are those of the side to move.
    pub fn section(&self, snapshot: &Snapshot, words: Phrases, width: u16) -> Section {
        let game = snapshot.game.kind();
        let Some(best) = self.lines.first() else {
            let why =
                if self.subject.is_none() { words.nothing_to_analyse() } else { "…".into() };
            return Section::new(
                words.analysis_heading(),
                vec![vec![PanelRow::plain(why, FAINT)]],
                1,
            );
        };
        let side = words.side(game, snapshot.acting_side());
        let percent = best.chance.percent();
        let title = words.analysis_summary(side, percent, best.progress.depth);
        let mut paragraphs = Vec::new();
        for (info, letter) in self.lines.iter().zip(LETTERS) {
            paragraphs.push(rows_of(info, letter, words, width));
        }
        if let Some(thinker) = &self.thinker {
            paragraphs.push(vec![PanelRow::plain(thinker.name().to_owned(), FAINT)]);
        }
        Section::new(title, paragraphs, 1)
    }
}

fn rows_of(info: &SearchInfo, letter: &str, words: Phrases, width: u16) -> Vec<PanelRow> {
    let score = words.score(info.score);
    let mut items = vec![score.clone()];
    items.extend(info.line.iter().map(NotatedMove::to_string));
    let links = Vec::from_iter(info.line.first().map(|first| (width, Link::Move(first.mv))));
    let mut rows = Vec::new();
    for text in text::fill(&items, " ", usize::from(width) - 2).into_iter().take(MAX_ROWS) {
        let spans = match text.strip_prefix(&score) {
            Some(moves) if rows.is_empty() => {
                vec![(format!("{letter} "), ACCENT), (score.clone(), BOLD), (moves.into(), PLAIN)]
            }
            _ => vec![(format!("  {text}"), FAINT)],
        };
        rows.push(PanelRow { spans, links: links.clone() });
    }
    rows
}
