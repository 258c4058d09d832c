//! What the commands of a native save do to a record. A session runs them here too, so a script
//! gives the same game whether it is run or loaded.

use std::time::Duration;

use web_time::Instant;

use super::error::RecordWarning;
use super::game_record::Record;
use super::play::Play;
use super::review_mark;
use super::tags::Tags;
use crate::games::{AnyMove, GameError, Hosted};
use crate::model::words::Word;
use crate::model::{
    Clocks, Ending, ErrorCode, GameKind, Mark, NodeId, Notation, Outcome, Quoted, SettingError,
    Side, is_unprintable, read_choice,
};

/// The moves of a command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moves {
    /// As they were typed. Only a game can read them.
    Words(Vec<Word>),
    /// From a client that has them from the engine. Those of another game are no moves.
    Known(Vec<AnyMove>),
}

impl Default for Moves {
    fn default() -> Self {
        Self::Known(Vec::new())
    }
}

impl Moves {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Words(words) => words.is_empty(),
            Self::Known(moves) => moves.is_empty(),
        }
    }

    pub fn parse<G: Hosted>(&self) -> Result<Vec<G::Written>, EditError> {
        let mut written = Vec::new();
        match self {
            Self::Words(words) => match G::parse_moves(words, &mut written) {
                Ok(()) => {}
                // Two words may be the row and the column of one point.
                Err(error)
                    if written.is_empty()
                        && words.len() <= 1 + usize::from(G::KIND == GameKind::Gomoku) =>
                {
                    return Err(EditError::game(error));
                }
                Err(error) => {
                    return Err(EditError::InList {
                        number: written.len() + 1,
                        cause: error.into(),
                    });
                }
            },
            Self::Known(moves) => {
                written.extend(moves.iter().filter_map(|&mv| G::own_move(mv)).map(Into::into));
            }
        }
        Ok(written)
    }
}

/// Where `goto` goes. All but `Node` are on the current line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Start,
    End,
    Ply(usize),
    Forward(usize),
    Back(usize),
    Node(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error(transparent)]
    Game(#[from] GameError),
    /// What is wrong with one move of a list, counting from 1.
    #[error("{}", self.in_notation(Notation::default()))]
    InList { number: usize, cause: GameError },
    #[error("the game is over ({}): \"undo\" goes back, and \"newgame\" starts another", .1.sentence(*.0))]
    Over(GameKind, Outcome),
    #[error("the game is over before move {number} of the list ({}): leave out the moves from there on", .outcome.sentence(*.game))]
    LateMove { number: usize, game: GameKind, outcome: Outcome },
    #[error("the current line has no such ply: it runs from 0 to {last}")]
    NoSuchPly { last: usize },
    #[error("no node has that id: \"tree\" lists them")]
    NoSuchNode,
    /// The command of this name needs a move, and the cursor is at the start.
    #[error("there is no move to {0} at the start: go to one first")]
    AtStart(&'static str),
    #[error("{} has only one player", .0.name())]
    OnePlayer(GameKind),
    /// A side was named in a game of one player.
    #[error("unexpected {0}: say just \"resign\"")]
    SideGiven(Quoted),
    #[error(transparent)]
    Side(SettingError),
    #[error("{0} cannot name a tag: use letters, digits and _, as in Event")]
    TagName(Quoted),
    #[error("{0}: a tag is one line, with no control characters")]
    TagValue(Quoted),
    #[error("{} has no points to label", .0.name())]
    NoLabels(GameKind),
    #[error("{0}: a label is one line, with no control characters")]
    LabelText(Quoted),
    #[error("this game has no clocks: start one with clock=10:00+5 or the like")]
    NoClocks,
    #[error("the game already has its result")]
    Finished,
}

impl EditError {
    pub fn game(error: impl Into<GameError>) -> Self {
        Self::Game(error.into())
    }

    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::Game(cause) => cause.in_notation(notation),
            Self::InList { number, cause } => {
                format!("{} (move {number} of the list)", cause.in_notation(notation))
            }
            _ => self.to_string(),
        }
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Game(cause) | Self::InList { cause, .. } => cause.code(),
            Self::Over(..) | Self::LateMove { .. } | Self::Finished => ErrorCode::GameOver,
            Self::NoSuchPly { .. } | Self::NoSuchNode | Self::AtStart(_) => ErrorCode::NoHistory,
            Self::OnePlayer(_) | Self::NoClocks | Self::NoLabels(_) => ErrorCode::Unsupported,
            Self::SideGiven(_)
            | Self::Side(_)
            | Self::TagName(_)
            | Self::TagValue(_)
            | Self::LabelText(_) => ErrorCode::Syntax,
        }
    }

    /// The refusal of a move or a position, if that is what it comes down to.
    pub fn game_error(&self) -> Option<&GameError> {
        match self {
            Self::Game(cause) | Self::InList { cause, .. } => Some(cause),
            _ => None,
        }
    }
}

/// What stops a list of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Referee {
    /// Whatever ends a game that is being played.
    Game,
    /// Only an end on the board.
    Position,
    /// Only an end on the board, and a move may be one that only a record can hold.
    Record,
}

/// The legal moves that a list comes to.
pub struct Resolved<M> {
    pub moves: Vec<M>,
    /// How many came after the end of a game of one player, who cannot always see it coming.
    pub dropped: usize,
}

/// A record, and the position at its cursor. A method that fails has changed nothing.
pub struct Editor<'a, G: Hosted> {
    pub record: &'a mut Record<G>,
    pub play: &'a mut Play,
    pub game: &'a mut G,
}

type Edited<T = ()> = Result<T, EditError>;

impl<G: Hosted> Editor<'_, G> {
    /// Tries a list of moves from the cursor.
    pub fn resolve(
        &mut self,
        written: &[G::Written],
        referee: Referee,
    ) -> Edited<Resolved<G::Move>> {
        let mut moves = Vec::with_capacity(written.len());
        let dropped = self.play_through(written, referee, &mut moves);
        for _ in 0..moves.len() {
            self.game.undo();
        }
        Ok(Resolved { moves, dropped: dropped? })
    }

    /// Plays `written` and appends each move to `moves`, also those before a failure. Returns how
    /// many were dropped.
    fn play_through(
        &mut self,
        written: &[G::Written],
        referee: Referee,
        moves: &mut Vec<G::Move>,
    ) -> Edited<usize> {
        // `None` once the moves have left the tree.
        let mut node = Some(self.record.cursor);
        for (index, next) in written.iter().enumerate() {
            let end = match (referee, node) {
                (Referee::Game, Some(node)) => self.record.bar_to_moves(node, self.game),
                (Referee::Game, None) => self.game.judge(),
                (Referee::Position | Referee::Record, _) => self.game.outcome(),
            };
            let number = index + 1;
            match end {
                Some(_) if !G::KIND.has_two_sides() => return Ok(written.len() - index),
                Some(outcome) if written.len() == 1 => {
                    return Err(EditError::Over(G::KIND, outcome));
                }
                Some(outcome) => {
                    return Err(EditError::LateMove { number, game: G::KIND, outcome });
                }
                None => {}
            }
            let resolved = match referee {
                Referee::Record => self
                    .game
                    .resolve_recorded(next)
                    .or_else(|error| self.game.resolve_foul(next).ok_or(error)),
                Referee::Game | Referee::Position => self.game.resolve(next),
            };
            let mv = resolved.map_err(|cause| match written.len() {
                1 => EditError::game(cause),
                _ => EditError::InList { number, cause: cause.into() },
            })?;
            self.game.play(mv);
            moves.push(mv);
            node = node.and_then(|node| self.record.tree.child_with(node, &mv));
        }
        Ok(0)
    }

    /// Moves the cursor to the child with this legal move, which is added if it is new.
    pub fn descend(&mut self, mv: G::Move) {
        self.record.cursor = self.record.tree.add(self.record.cursor, mv);
        self.game.play(mv);
    }

    /// Starts over from `fen`, or the start, and plays the moves through any ruling. Returns how
    /// many were dropped.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &Moves) -> Edited<usize> {
        let position = fen.map(|fen| self.game.set_up(fen)).transpose().map_err(EditError::game)?;
        let written = if moves.is_empty() { Vec::new() } else { moves.parse::<G>()? };
        let mut record = self.record.restarted(position);
        let mut game = record.start.clone();
        let clocks = self.play.clocks.as_ref().map(|clocks| Clocks::new(clocks.control));
        let mut play = Play { clocks, ..*self.play };
        let mut editor = Editor { record: &mut record, play: &mut play, game: &mut game };
        let dropped = editor.add_line(&written, Referee::Position)?;
        (*self.record, *self.play, *self.game) = (record, play, game);
        Ok(dropped)
    }

    /// Adds a line at the cursor, and goes to its end. Returns how many moves were dropped.
    pub fn add_line(&mut self, written: &[G::Written], referee: Referee) -> Edited<usize> {
        let line = self.resolve(written, referee)?;
        let from = self.record.cursor;
        let is_timed = self.play.is_timed(self.record, from) && !self.record.is_last_played(from);
        for mv in line.moves {
            self.descend(mv);
        }
        if is_timed {
            self.play.carry_clocks_to(self.record, self.record.cursor);
        }
        Ok(line.dropped)
    }

    /// As `add_line`, but from the game's last node the moves are analysis, and leave its clocks.
    pub fn try_line(&mut self, written: &[G::Written]) -> Edited<usize> {
        let line = self.resolve(written, Referee::Record)?;
        let from = self.record.cursor;
        let end = self.record.end();
        for mv in line.moves {
            let is_leaving =
                self.record.cursor == end && (from == end || !self.record.ends_line(end));
            self.descend(mv);
            if is_leaving {
                self.record.set_last_played(end, true);
            }
        }
        Ok(line.dropped)
    }

    pub fn go_to(&mut self, target: Target) -> Edited {
        self.walk_to(self.find(target)?);
        Ok(())
    }

    fn walk_to(&mut self, id: NodeId) {
        self.record.walk(self.game, self.record.cursor, id);
        self.record.cursor = id;
    }

    /// Makes an ending. One who is only looking back ends the game where it stands.
    pub fn conclude(&mut self, ending: impl FnOnce(&mut Self) -> Edited) -> Edited {
        let cursor = self.record.cursor;
        if self.record.is_before_end(cursor) {
            let end = self.record.end();
            if self.record.stated_result_at(end).is_some() {
                return Err(EditError::Finished);
            }
            self.walk_to(end);
        }
        ending(self).inspect_err(|_| self.walk_to(cursor))
    }

    fn find(&self, target: Target) -> Edited<NodeId> {
        let record = &*self.record;
        let (tree, cursor) = (&record.tree, record.cursor);
        let here = tree.ply(cursor);
        let ahead = || [cursor].into_iter().chain(record.continuation(cursor));
        let found = match target {
            Target::Start => Some(NodeId::ROOT),
            Target::End => Some(record.line_end(cursor)),
            Target::Ply(ply) if ply < here => tree.ancestors(cursor).nth(here - ply),
            Target::Ply(ply) => ahead().nth(ply - here),
            Target::Forward(plies) => ahead().nth(plies),
            Target::Back(plies) => tree.ancestors(cursor).nth(plies),
            Target::Node(number) => {
                let node = u32::try_from(number).ok().and_then(|number| tree.find(number));
                return node.ok_or(EditError::NoSuchNode);
            }
        };
        found.ok_or_else(|| EditError::NoSuchPly { last: here + ahead().count() - 1 })
    }

    /// Makes the line through the cursor the main line.
    pub fn promote(&mut self) {
        self.record.promote(self.record.cursor);
        if let Some(timed) = self.play.timed_node().filter(|&timed| timed != self.record.end()) {
            self.move_clocks_to_main_line(timed);
        }
    }

    /// Makes the cursor the game's last node. What follows it is then analysis.
    pub fn end_game_here(&mut self) {
        let cursor = self.record.cursor;
        let end = self.record.end();
        if end != cursor {
            self.record.set_last_played(end, false);
            for id in self.record.tree.ancestors(cursor).collect::<Vec<_>>() {
                self.record.set_last_played(id, id == cursor);
            }
            self.record.promote(cursor);
        }
        if let Some(timed) = self.play.timed_node().filter(|&timed| timed != cursor) {
            self.move_clocks_to_main_line(timed);
        }
    }

    /// Removes the cursor's move and all that follows it.
    pub fn delete(&mut self) -> Edited {
        let (tree, gone) = (&self.record.tree, self.record.cursor);
        let parent = tree.parent(gone).ok_or(EditError::AtStart("delete"))?;
        let is_timed =
            self.play.timed_node().is_some_and(|timed| tree.common_ancestor(timed, gone) == gone);
        self.go_to(Target::Back(1))?;
        self.record.remove(gone);
        if is_timed {
            self.move_clocks_to_main_line(parent);
        }
        Ok(())
    }

    /// They get the times that they had where the line to `from` leaves the main line.
    fn move_clocks_to_main_line(&mut self, from: NodeId) {
        let end = self.record.end();
        self.play.restore_clocks(self.record, self.record.tree.common_ancestor(from, end));
        self.play.carry_clocks_to(self.record, end);
    }

    /// An empty text clears it.
    pub fn set_comment(&mut self, text: &str) {
        let cursor = self.record.cursor;
        if self.record.tree.annotation(cursor).comment != text {
            self.record.tree.annotate(cursor, |note| {
                text.clone_into(&mut note.comment);
                review_mark::take_code(note);
            });
        }
    }

    pub fn set_mark(&mut self, mark: Option<Mark>) -> Edited {
        if self.record.cursor == NodeId::ROOT {
            return Err(EditError::AtStart("mark"));
        }
        self.record.tree.annotate(self.record.cursor, |note| {
            note.mark = mark;
            note.is_marked_by_review = false;
        });
        Ok(())
    }

    /// An empty text clears the point.
    pub fn set_label(&mut self, point: &str, text: &str) -> Edited {
        let cell = self.game.read_cell(point).ok_or(EditError::NoLabels(G::KIND))?;
        let cell = cell.map_err(EditError::game)?;
        if text.contains(is_unprintable) {
            return Err(EditError::LabelText(Quoted::new(text)));
        }
        self.record.set_label(self.record.cursor, cell, text);
        Ok(())
    }

    /// An empty value clears the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Edited<Option<RecordWarning>> {
        if !Tags::is_name(name) {
            return Err(EditError::TagName(Quoted::new(name)));
        }
        if value.contains(is_unprintable) {
            return Err(EditError::TagValue(Quoted::new(value)));
        }
        let overruled = self.record.set_tag(name, value);
        if let Some(node) = self.play.timed_node()
            && self.record.is_result_at(node)
        {
            self.play.stop_clocks_at(node);
        }
        let Some(stated) = overruled else { return Ok(None) };
        let end = self.record.end();
        let outcome = self.record.outcome_at(end, &self.record.game_at(end));
        Ok(outcome.map(|outcome| RecordWarning::Overruled {
            stated: stated.text(),
            game: G::KIND,
            outcome,
        }))
    }

    /// By default the opponent's opponent resigns, or else the player to act.
    pub fn resign(&mut self, side: Option<&str>) -> Edited {
        let side = match (side, self.play.engine_seat(self.record)) {
            (Some(word), _) => read_side::<G>(word)?,
            (None, Some(engine)) => self.game.side(!engine),
            (None, None) => self.game.side(self.game.to_act()),
        };
        self.end(Ending::Resignation(side))
    }

    pub fn forfeit(&mut self, side: &str) -> Edited {
        check_two_sides::<G>()?;
        self.end(Ending::Forfeit(read_side::<G>(side)?))
    }

    pub fn agree_draw(&mut self) -> Edited {
        check_two_sides::<G>()?;
        self.end(Ending::Agreement)
    }

    /// Ends the game at the cursor, unless it is over.
    pub fn end(&mut self, ending: Ending) -> Edited {
        let cursor = self.record.cursor;
        if let Some(outcome) = self.record.outcome_at(cursor, self.game) {
            return Err(EditError::Over(G::KIND, outcome));
        }
        self.end_at(cursor, ending);
        Ok(())
    }

    /// Ends the game at a node.
    pub fn end_at(&mut self, id: NodeId, ending: Ending) {
        self.record.tree.annotate(id, |note| note.ending = Some(ending));
        self.play.stop_clocks_at(id);
    }

    /// Sets each player's time, by seat.
    pub fn set_clocks(&mut self, left: [Duration; 2]) -> Edited {
        check_two_sides::<G>()?;
        let clocks = self.play.clocks.as_mut().ok_or(EditError::NoClocks)?;
        clocks.set(left, Instant::now());
        if self.record.tree.annotation(clocks.node()).ending.is_none() {
            clocks.begin_turn();
        }
        Ok(())
    }
}

pub fn check_two_sides<G: Hosted>() -> Edited {
    if G::KIND.has_two_sides() { Ok(()) } else { Err(EditError::OnePlayer(G::KIND)) }
}

/// The side that has this colour.
fn read_side<G: Hosted>(word: &str) -> Edited<Side> {
    let [first, second] =
        G::KIND.colours().ok_or_else(|| EditError::SideGiven(Quoted::new(word)))?;
    let sides = [(first.name(), Side::First), (second.name(), Side::Second)];
    read_choice("side", word, &sides).map_err(EditError::Side)
}
