//! A tree of moves as books set it: the main line in bold, with its comments between, and each
//! variation in brackets after the move that it replaces. Nothing here recurses or nests, since
//! variations may lie a million deep.

use std::collections::BTreeSet;

use super::comment::{Comment, Evaluation};
use super::edition::{Edition, Phrase};
use super::markup::Markup;
use super::printable::Printable;
use crate::model::NodeId;
use crate::records::game_record::Record;

/// The main line's, and those of variations by their depth. Deeper ones run on in the last.
const PARAGRAPHS: [&str; 4] =
    [r#"<p class="main">"#, r#"<p class="v1">"#, r#"<p class="v2">"#, r#"<p class="v3">"#];

/// A move that has been written, whose line goes on once its alternatives have been.
struct Fork {
    main: NodeId,
    next_alternative: Option<NodeId>,
}

struct Writer<'a, G: Printable> {
    record: &'a Record<G>,
    edition: &'a Edition,
    diagrams: &'a BTreeSet<NodeId>,
    out: &'a mut Markup,
    game: G,
    diagram_count: usize,
    /// That of the open paragraph, if there is one.
    indent: Option<usize>,
    /// Whether something other than a move has been written since the last.
    is_resumed: bool,
}

/// The nodes whose positions a page shows.
pub fn diagrams<G: Printable>(record: &Record<G>) -> BTreeSet<NodeId> {
    let tree = &record.tree;
    let mut nodes = BTreeSet::new();
    if record.is_problem() || tree.move_count() == 0 {
        nodes.insert(NodeId::ROOT);
    }
    for (id, note) in tree.annotations() {
        if note.mark.is_some() {
            nodes.extend(tree.parent(id));
        }
        // A comment may speak of the labels. A library has far too many others to show.
        if !Comment::read(&note.comment).text.is_empty() && !record.labels(id).is_empty() {
            nodes.insert(id);
        }
    }
    if G::ENDS_WITH_DIAGRAM {
        nodes.insert(record.end());
    }
    nodes
}

/// The record's analysis is apart from its main line.
pub fn write<G: Printable>(
    record: &Record<G>,
    diagrams: &BTreeSet<NodeId>,
    edition: &Edition,
    out: &mut Markup,
) {
    let game = record.start.clone();
    let mut writer = Writer {
        record,
        edition,
        diagrams,
        out,
        game,
        diagram_count: 0,
        indent: None,
        is_resumed: true,
    };
    writer.notes(NodeId::ROOT, 0, false);
    writer.moves();
    writer.end_paragraph();
}

impl<G: Printable> Writer<'_, G> {
    fn moves(&mut self) {
        let tree = &self.record.tree;
        let mut forks: Vec<Fork> = Vec::new();
        let mut at = NodeId::ROOT;
        loop {
            let depth = forks.len();
            if self.diagrams.contains(&at) {
                self.diagram(at);
            }
            if let Some(main) = tree.first_child(at) {
                self.go_on(depth);
                self.write_move(main, depth, false);
                forks.push(Fork { main, next_alternative: tree.next_sibling(main) });
            } else if let Some(fork) = forks.last() {
                self.close_variation(depth);
                for _ in tree.ply(fork.main)..=tree.ply(at) {
                    self.game.undo();
                }
            } else {
                return self.result(at);
            }

            let depth = forks.len();
            let fork = &mut forks[depth - 1];
            if let Some(alternative) = fork.next_alternative {
                fork.next_alternative = tree.next_sibling(alternative);
                self.open_variation(depth);
                self.write_move(alternative, depth, true);
                at = alternative;
            } else {
                at = fork.main;
                forks.pop();
            }
            if let Some(&mv) = tree.mv(at) {
                self.game.play(mv);
            }
        }
    }

    fn write_move(&mut self, id: NodeId, depth: usize, is_alternative: bool) {
        let Some(&mv) = self.record.tree.mv(id) else { return };
        if let Some(number) = self.game.number(mv, self.is_resumed) {
            self.out.text(&number).tags("\u{a0}");
        }
        let text = self.game.write_move(mv, self.edition.look.notation);
        let text = text.unwrap_or_else(|| mv.to_string());
        let text = self.edition.say(Phrase::Move(G::any_move(mv), &text));
        // A line could otherwise end at the hyphen of WXF's `C1-2`.
        if text.contains('-') {
            self.out.tags(r#"<span class="unbroken">"#).text(&text).tags("</span>");
        } else {
            self.out.text(&text);
        }
        let mark = self.record.tree.annotation(id).mark;
        if let Some(mark) = mark {
            self.out.text(mark.symbol());
        }
        self.is_resumed = false;
        // A review scores every move, and a reader wants to know only where it matters.
        self.notes(id, depth, mark.is_some() || is_alternative);
    }

    fn notes(&mut self, id: NodeId, depth: usize, shows_score: bool) {
        let note = self.record.tree.annotation(id);
        let comment = Comment::read(&note.comment);
        if let Some(score) = comment.evaluation.filter(|_| shows_score) {
            let score = self.score(score);
            self.out.tags(r#" <span class="score">"#).text(&score).tags("</span>");
            self.is_resumed = true;
        }
        self.remark(&comment.text, depth);
        if let Some(ending) = note.ending.filter(|_| depth > 0) {
            let outcome = Phrase::Outcome(G::KIND, G::outcome_of(ending));
            self.remark(&self.edition.say(outcome), depth);
        }
    }

    fn score(&self, score: Evaluation) -> String {
        match score {
            Evaluation::Pawns(pawns) => format!("{pawns:+.2}").replace('-', "−"),
            Evaluation::WinsIn(side, moves) => match G::KIND.colour(side) {
                Some(colour) => self.edition.say(Phrase::WinsIn(colour, moves)),
                None => String::new(),
            },
        }
    }

    fn remark(&mut self, text: &str, depth: usize) {
        if text.is_empty() {
            return;
        }
        if depth == 0 {
            self.end_paragraph();
            self.out.tags(r#"<p class="note">"#).lines(text).tags("</p>\n");
        } else {
            self.out.tags(r#" <span class="note">"#).lines(text).tags("</span>");
        }
        self.is_resumed = true;
    }

    fn diagram(&mut self, id: NodeId) {
        self.end_paragraph();
        self.diagram_count += 1;
        let mut caption = self.edition.say(Phrase::Diagram(self.diagram_count));
        let tree = &self.record.tree;
        if id == NodeId::ROOT || tree.first_child(id).is_some() {
            caption = format!("{caption} · {}", to_move(&self.game, self.edition));
        }
        let svg = self.game.diagram(&self.edition.look, &self.record.labels(id));
        self.out.tags("<figure>").diagram(&svg);
        self.out.tags("<figcaption>").text(&caption).tags("</figcaption></figure>\n");
    }

    /// The game is at the main line's last node.
    fn result(&mut self, end: NodeId) {
        let phrase = match self.record.outcome_at(end, &self.game) {
            Some(outcome) => Phrase::Outcome(G::KIND, outcome),
            None => match self.record.stated_result_at(end) {
                Some(result) => Phrase::Result(G::KIND, result),
                None => return,
            },
        };
        self.end_paragraph();
        self.out.tags(r#"<p class="result">"#).text(&self.edition.say(phrase)).tags("</p>\n");
    }

    fn open_variation(&mut self, depth: usize) {
        if depth < PARAGRAPHS.len() {
            self.end_paragraph();
        }
        self.go_on(depth);
        self.out.tags("(");
        self.is_resumed = true;
    }

    fn close_variation(&mut self, depth: usize) {
        if self.indent.is_none() {
            self.go_on(depth);
        }
        self.out.tags(")");
        self.is_resumed = true;
    }

    /// Makes room for the next word of a line at this depth.
    fn go_on(&mut self, depth: usize) {
        if self.indent == Some(indent(depth)) {
            self.out.tags(" ");
            return;
        }
        self.end_paragraph();
        self.out.tags(PARAGRAPHS[indent(depth)]);
        self.indent = Some(indent(depth));
    }

    fn end_paragraph(&mut self) {
        if self.indent.take().is_some() {
            self.out.tags("</p>\n");
        }
        self.is_resumed = true;
    }
}

fn indent(depth: usize) -> usize {
    depth.min(PARAGRAPHS.len() - 1)
}

pub fn to_move<G: Printable>(game: &G, edition: &Edition) -> String {
    G::KIND
        .colour(game.turn())
        .map(|colour| edition.say(Phrase::ToMove(colour)))
        .unwrap_or_default()
}
