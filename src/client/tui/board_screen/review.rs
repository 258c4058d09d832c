//! A review of one line, which runs while the person goes on looking at the game.

use super::facts::Facts;
use super::section::{Link, PanelRow, Section};
use crate::client::text;
use crate::client::tui::canvas::{ACCENT, ALARM, BOLD, CHOSEN, FAINT, PLAIN};
use crate::client::tui::link::EngineLink;
use crate::games::AnyMove;
use crate::locale::{Locale, Phrases};
use crate::model::{GameKind, NodeId, Notation, Side};
use crate::protocol::{Command, Reply};
use crate::screen::graph::Graph;
use crate::session::{Accuracy, Event, Problem, Reviewed};

pub struct Review {
    /// The nodes of the line, from the first move.
    pub line: Vec<(NodeId, AnyMove)>,
    /// Whether its marks have been written into the game.
    pub is_written: bool,
    /// `None` once it has ended.
    link: Option<EngineLink>,
    /// With the nodes of the game's own tree.
    moves: Vec<Reviewed>,
    accuracies: Vec<Accuracy>,
}

impl Review {
    pub fn start(mut link: EngineLink, facts: &Facts, notation: Notation) -> Result<Self, Problem> {
        link.take_line(&facts.head, facts.line.iter().map(|&(_, mv)| mv).collect(), notation)?;
        link.think(Command::Review { annotate: false, limits: Box::default() });
        Ok(Self {
            line: facts.line.clone(),
            is_written: false,
            link: Some(link),
            moves: Vec::new(),
            accuracies: Vec::new(),
        })
    }

    pub fn end(&self) -> NodeId {
        self.line.last().map_or(NodeId::ROOT, |&(id, _)| id)
    }

    pub fn is_running(&self) -> bool {
        self.link.is_some()
    }

    /// Says whether the review has just ended.
    pub fn listen(&mut self) -> Result<bool, Problem> {
        let Some(link) = &mut self.link else { return Ok(false) };
        for event in link.news()? {
            match event {
                Event::Reviewed(reviewed) => {
                    self.moves.push(Reviewed { node: self.line[reviewed.ply - 1].0, ..*reviewed });
                }
                Event::Accuracy(accuracy) => self.accuracies.push(accuracy),
                _ => {}
            }
        }
        Ok(self.link.take_if(|link| !link.is_thinking()).is_some())
    }

    /// Its `reviewed` replies.
    pub fn json(&self) -> String {
        let reply = |reviewed: &Reviewed| {
            Reply::new(Event::Reviewed(reviewed.clone().into()), Locale::default()).to_json()
        };
        format!("[{}]", self.moves.iter().map(reply).collect::<Vec<_>>().join(","))
    }

    pub fn of_move(&self, node: NodeId) -> Option<&Reviewed> {
        self.moves.iter().find(|reviewed| reviewed.node == node)
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Reviewed> {
        self.moves.iter().filter(|reviewed| reviewed.grade.is_bad())
    }

    pub fn section(
        &self,
        game: GameKind,
        cursor: NodeId,
        words: Phrases,
        width: u16,
        graph_rows: usize,
    ) -> Section {
        if let Some(link) = &self.link {
            let progress = PanelRow::plain(words.reviewing(link.percent_done()), FAINT);
            return Section::new(words.review_heading(), vec![vec![progress]], 1);
        }
        let graph = Graph::new(game, &self.moves, width.into());
        let mut links = Vec::new();
        let mut bar_styles = Vec::new();
        let mut signs = Vec::new();
        for (column, moves) in graph.columns.iter().enumerate() {
            let has_cursor = moves.iter().any(|reviewed| reviewed.node == cursor);
            links.push((1, Link::Node(graph.worst(column).node)));
            bar_styles.push(if has_cursor { ACCENT } else { FAINT });
            signs.push(match graph.sign(column) {
                ' ' if has_cursor => ("▲".into(), ACCENT),
                sign => (sign.into(), if has_cursor { CHOSEN } else { ALARM }),
            });
        }
        let mut lines = Vec::new();
        for row in graph.rows(graph_rows) {
            let spans = row.chars().map(String::from).zip(bar_styles.iter().copied()).collect();
            lines.push(PanelRow { spans, links: links.clone() });
        }
        lines.push(PanelRow { spans: signs, links });

        // Two rows in any case, so that the graph stays where it is.
        let judgement = self.of_move(cursor).map(|reviewed| words.judgement(reviewed));
        let mut rows = text::wrap(&judgement.unwrap_or_default(), width.into());
        rows.resize(2, String::new());
        lines.extend(rows.into_iter().map(|row| PanelRow::plain(row, BOLD)));
        let sides: Vec<_> = self.accuracies.iter().map(|side| words.short_accuracy(side)).collect();
        lines.extend(
            text::fill(&sides, "    ", width.into())
                .into_iter()
                .map(|row| PanelRow::plain(row, PLAIN)),
        );
        Section::new(words.graph_title(words.side(game, Side::First)), vec![lines], usize::MAX)
    }
}
