//! `movelist`: the tree as a GUI shows it, so that the GUI need keep none of its own.

use std::collections::HashSet;

use super::context::Sink;
use super::event::{Event, NotatedMove};
use super::game::{Session, notate};
use crate::games::{AnyMove, Hosted};
use crate::model::{Colour, GameKind, GameResult, Mark, NodeId, Notation, Reason, Seat};

/// Where the cursor stands in the game, and what the game comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList {
    pub game: GameKind,
    /// The start position.
    pub fen: String,
    pub is_set_up: bool,
    /// The moves of all lines.
    pub nodes: usize,
    /// Whether there is a note or a variation anywhere.
    pub is_annotated: bool,
    /// The main line's last node, its length and its result.
    pub end: NodeId,
    pub plies: usize,
    pub result: Option<GameResult>,
    pub reason: Option<Reason>,
    /// The current line, from the start to its end. Snake's can be too long to be worth giving.
    pub line: Vec<AnyMove>,
    pub is_on_main_line: bool,
    /// Whether an ending or a tag gives the cursor's node a result.
    pub is_at_result: bool,
    /// Whether `delete` would take a note or a variation with it.
    pub holds_work: bool,
    /// The moves before and after the last one on the way to the cursor that has rivals.
    pub rivals: Option<[NodeId; 2]>,
    /// The present colour of each player, in the order of the clocks.
    pub seats: Vec<Colour>,
    pub mark: Option<Mark>,
    pub comment: Comment,
    /// In a game with a mode, the commands that take a copy of its record to where it stands.
    pub resume: Option<Vec<String>>,
}

/// One move of the list, or the start position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub game: GameKind,
    pub id: NodeId,
    pub parent: Option<NodeId>,
    pub ply: usize,
    pub mv: Option<NotatedMove>,
    /// 0 on the main line, 1 in its variations, and so on.
    pub depth: usize,
    /// Whether it is a variation's first move.
    pub opens: bool,
    /// Whether it is one that has more to it than is listed.
    pub is_folded: bool,
    /// As a score sheet counts it. An opening rule's decision has none.
    pub number: Option<usize>,
    pub is_second_side: bool,
    pub mark: Option<Mark>,
    pub prose: String,
    /// That of an ending or a tag.
    pub result: Option<GameResult>,
}

/// A comment, with what programs wrote for each other set apart from what people read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comment {
    pub prose: String,
    /// Such as `[%eval 0.31]`. The prose, a space and these are the same comment again.
    pub codes: String,
}

impl Comment {
    pub fn of(comment: &str) -> Self {
        let (mut prose, mut codes) = (String::new(), Vec::new());
        let mut rest = comment;
        while let Some(start) = rest.find("[%")
            && let Some(length) = rest[start..].find(']')
        {
            let (before, from) = rest.split_at(start);
            let (code, after) = from.split_at(length + 1);
            codes.push(code);
            prose += before.strip_suffix(' ').unwrap_or(before);
            rest = if prose.is_empty() { after.strip_prefix(' ').unwrap_or(after) } else { after };
        }
        // Comments that were copied from web pages are indented so.
        Self { prose: (prose + rest).replace("&nbsp;", " "), codes: codes.join(" ") }
    }
}

/// A node that is yet to be listed.
struct Place {
    id: NodeId,
    depth: usize,
    opens: bool,
    /// How many turns were taken before it.
    turns: usize,
}

impl<G: Hosted> Session<G> {
    /// In a tree of more than `max_nodes` moves, a variation that the cursor is not in is listed by
    /// its first move alone. With 0, nothing is listed.
    pub fn list_moves(&self, max_nodes: usize, notation: Notation, sink: &mut dyn Sink) {
        sink.send(Event::MoveList(self.move_list().into()));
        if max_nodes > 0 {
            self.list_below(NodeId::ROOT, usize::MAX, max_nodes, notation, sink);
        }
    }

    /// Lists `top` and so many `plies` of what follows it, as if they were the whole tree.
    pub fn list_below(
        &self,
        top: NodeId,
        plies: usize,
        max_nodes: usize,
        notation: Notation,
        sink: &mut dyn Sink,
    ) {
        let (record, tree) = (&self.record, self.tree());
        let entered: HashSet<NodeId> = tree.ancestors(record.cursor).collect();
        let (mut game, mut game_is_at) = (record.start.clone(), NodeId::ROOT);
        let skipped_turns = record.start.turn().index();
        let last_ply = tree.ply(top).saturating_add(plies);
        let before = tree.ancestors(top).skip(1).filter_map(|id| tree.mv(id));
        let turns = before.filter(|&&mv| G::any_move(mv).takes_turn()).count();
        // Snake has no notation, and its games are too long to replay.
        let has_texts = notation != Notation::Plain && G::KIND.has_two_sides();
        let mut places = vec![Place { id: top, depth: 0, opens: false, turns }];
        while let Some(Place { id, depth, opens, turns: earlier }) = places.pop() {
            let parent = tree.parent(id);
            if let Some(parent) = parent.filter(|_| has_texts) {
                record.walk(&mut game, game_is_at, parent);
                game_is_at = parent;
            }
            let mv = tree.mv(id).map(|&mv| notate(&game, mv, notation));
            let takes_turn = mv.as_ref().is_some_and(|notated| notated.mv.takes_turn());
            let turns = earlier + usize::from(takes_turn);
            let number = match G::KIND {
                GameKind::Xiangqi => (turns + skipped_turns).div_ceil(2),
                GameKind::Gomoku | GameKind::Snake => turns,
            };
            let note = tree.annotation(id);
            let is_shut = opens && tree.move_count() > max_nodes && !entered.contains(&id);
            let stated =
                record.stated_result_at(id).filter(|_| record.game_at(id).outcome().is_none());
            sink.send(Event::Listed(Box::new(Listed {
                game: G::KIND,
                id,
                parent,
                ply: tree.ply(id),
                mv,
                depth,
                opens,
                is_folded: is_shut && tree.first_child(id).is_some(),
                number: takes_turn.then_some(number),
                is_second_side: takes_turn && (turns + skipped_turns).is_multiple_of(2),
                mark: note.mark,
                prose: Comment::of(&note.comment).prose.trim().to_owned(),
                result: note.ending.map(|ending| G::outcome_of(ending).result).or(stated),
            })));
            if is_shut {
                continue;
            }

            // A move is followed by its rivals, and then by what comes after it.
            let mut later = Vec::new();
            let variation = |id, turns| Place { id, depth: depth + 1, opens: true, turns };
            if let Some(parent) = parent.filter(|_| !opens && id != top) {
                later.extend(tree.children(parent).skip(1).map(|rival| variation(rival, earlier)));
            }
            match self.line_goes_on(id) {
                _ if tree.ply(id) == last_ply => {}
                Some(next) => later.push(Place { id: next, depth, opens: false, turns }),
                None => later.extend(tree.children(id).map(|tried| variation(tried, turns))),
            }
            places.extend(later.into_iter().rev());
        }
    }

    pub fn move_list(&self) -> MoveList {
        let (record, tree) = (&self.record, self.tree());
        let (cursor, end) = (record.cursor, record.end());
        let outcome = if cursor == end { self.outcome() } else { self.final_outcome() };
        let mut line = Vec::new();
        if G::KIND.has_two_sides() {
            let path = tree.path(NodeId::ROOT, record.line_end(cursor));
            line.extend(path.into_iter().filter_map(|id| tree.mv(id).copied().map(G::any_move)));
        }
        let colour_of = |seat| G::KIND.colour(self.game.side(seat));
        MoveList {
            game: G::KIND,
            fen: record.start.fen(),
            is_set_up: record.is_set_up,
            nodes: tree.move_count(),
            is_annotated: self.holds_work(NodeId::ROOT),
            end,
            plies: tree.ply(end),
            result: outcome.map(|outcome| outcome.result).or(record.stated_result_at(end)),
            reason: outcome.map(|outcome| outcome.reason),
            line,
            is_on_main_line: tree.common_ancestor(cursor, end) == cursor,
            is_at_result: record.is_result_at(cursor),
            holds_work: self.holds_work(cursor),
            rivals: self.rivals(),
            seats: [Seat::First, Seat::Second].into_iter().filter_map(colour_of).collect(),
            mark: tree.annotation(cursor).mark,
            comment: Comment::of(&tree.annotation(cursor).comment),
            resume: self.resumption(),
        }
    }

    /// The node's child that is no variation.
    fn line_goes_on(&self, id: NodeId) -> Option<NodeId> {
        let record = &self.record;
        let ends = record.is_last_played(id) || id != NodeId::ROOT && record.is_result_at(id);
        if ends { None } else { self.tree().first_child(id) }
    }

    /// Whether the node, or any below it, has a note or a variation.
    pub(super) fn holds_work(&self, top: NodeId) -> bool {
        let tree = self.tree();
        [top]
            .into_iter()
            .chain(tree.continuation(top))
            .any(|id| tree.has_notes(id) || tree.children(id).last() != self.line_goes_on(id))
    }

    fn rivals(&self) -> Option<[NodeId; 2]> {
        let tree = self.tree();
        for id in tree.ancestors(self.record.cursor) {
            let parent = tree.parent(id)?;
            if tree.children(parent).nth(1).is_some() {
                let all: Vec<NodeId> = tree.children(parent).collect();
                let place = all.iter().position(|&rival| rival == id)?;
                return Some([all.len() - 1, 1].map(|step| all[(place + step) % all.len()]));
            }
        }
        None
    }
}

impl AnyMove {
    /// An opening rule's decisions are moves too, but they leave the turn where it is.
    pub(crate) fn takes_turn(self) -> bool {
        !matches!(self, AnyMove::Gomoku(mv) if !mv.ends_turn())
    }
}
