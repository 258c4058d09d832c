//! Playing moves, setting up a position, and ending a game off the board.

use std::time::{Duration, Instant};

use super::context::{Context, Sink};
use super::event::{Aid, Event, Over, Played};
use super::game::{Session, notate};
use super::problem::{Feature, Problem, SyntaxError};
use crate::games::{AnyMove, Hosted};
use crate::model::words::Word;
use crate::model::{Ending, GameKind, GameTree, NodeId, Outcome, Quoted, Side, read_choice};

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

    pub(super) fn parse<G: Hosted>(&self) -> Result<Vec<G::Written>, Problem> {
        let mut written = Vec::new();
        match self {
            Self::Words(words) => G::parse_moves(words, &mut written).map_err(Problem::game)?,
            Self::Known(moves) => {
                written.extend(moves.iter().filter_map(|&mv| G::own_move(mv)).map(Into::into));
            }
        }
        Ok(written)
    }
}

/// What stops a list of moves.
#[derive(Clone, Copy)]
enum Referee<'a, M> {
    /// A ruling does, and so does an ending in the tree below this node.
    Game(&'a GameTree<M>, NodeId),
    /// Only an end on the board.
    Position,
    /// Only an end on the board, and a move may be one that only a record can hold.
    Record,
}

/// The legal moves that a list comes to.
struct Line<M> {
    moves: Vec<M>,
    /// How many came after the end of a game of one player, who cannot always see it coming.
    dropped: usize,
}

impl<G: Hosted> Session<G> {
    /// Whether the words have the form of moves.
    pub fn reads(&self, moves: &Moves) -> bool {
        moves.parse::<G>().is_ok()
    }

    /// Plays the whole list or none of it, and then the opponent's answer.
    pub fn play(&mut self, moves: &Moves, context: &mut Context) -> Result<(), Problem> {
        self.play_unanswered(moves, context)?;
        self.answer_if_playing(context);
        Ok(())
    }

    pub fn play_unanswered(&mut self, moves: &Moves, context: &mut Context) -> Result<(), Problem> {
        self.play_written(&moves.parse::<G>()?, context)
    }

    /// As `play`, for one stone.
    pub fn place(&mut self, point: &Moves, context: &mut Context) -> Result<(), Problem> {
        if G::KIND != GameKind::Gomoku {
            return Err(Problem::Lacks(G::KIND, Feature::Stones));
        }
        let written = if point.is_empty() { Vec::new() } else { point.parse::<G>()? };
        if written.len() != 1 {
            return Err(SyntaxError::NotOnePoint.into());
        }
        self.play_written(&written, context)?;
        self.answer_if_playing(context);
        Ok(())
    }

    fn answer_if_playing(&mut self, context: &mut Context) {
        if self.is_engine_to_act(&self.game) && self.outcome().is_none() {
            self.answer(context);
        }
    }

    fn play_written(
        &mut self,
        written: &[G::Written],
        context: &mut Context,
    ) -> Result<(), Problem> {
        self.check_playing()?;
        let mut dropped = 0;
        if let [only] = written {
            self.advance(self.game.resolve(only).map_err(Problem::game)?, context);
        } else {
            let referee = Referee::Game(&self.record.tree, self.record.cursor);
            let line = resolve_line(&mut self.game, written, referee)?;
            line.moves.into_iter().for_each(|mv| self.advance(mv, context));
            dropped = line.dropped;
        }
        self.announce_end(dropped, context.sink);
        Ok(())
    }

    /// Plays a legal move for good, and tells of it.
    pub(super) fn advance(&mut self, mv: G::Move, context: &mut Context) {
        let notated = notate(&self.game, mv, context.notation);
        let mover = self.game.to_act();
        let turn = self.game.turn();
        let movers_side = self.game.side(mover);
        self.descend(mv);
        // An opening rule may have a player place the other's stone, or decide out of turn.
        let by = G::KIND.colour(if self.game.turn() == turn { movers_side } else { turn });
        self.taken_back.plies.clear();
        if let Some(clocks) = &mut self.record.clocks {
            clocks.press(mover, self.game.to_act(), Instant::now());
        }
        context.sink.send(Event::Played(Played { mv: notated, by, effect: self.game.effect() }));
    }

    /// Tells the result if the game is over, and says whether it is.
    pub(super) fn announce_end(&mut self, dropped: usize, sink: &mut dyn Sink) -> bool {
        let Some(over) = self.over() else { return false };
        self.stop_clocks();
        sink.send(Event::Over(Over { dropped, ..over }));
        true
    }

    /// Starts over from `fen`, or the start, and plays the moves through any ruling.
    pub fn set_position(
        &mut self,
        fen: Option<&str>,
        moves: &Moves,
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        let position = fen.map(|fen| self.game.set_up(fen)).transpose().map_err(Problem::game)?;
        let mut record = self.record.restarted(position);
        let written = if moves.is_empty() { Vec::new() } else { moves.parse::<G>()? };
        let line = resolve_line(&mut record.start, &written, Referee::Position)?;
        record.cursor = record.tree.add_line(NodeId::ROOT, line.moves);
        let analyst = std::mem::take(&mut self.analyst);
        *self = Self { analyst, aid: Some(Aid::SetUp), ..Self::new(record) };
        self.announce_end(line.dropped, sink);
        Ok(())
    }

    /// Adds a line at the cursor as a record would, and goes to its end. Nobody answers.
    pub fn add_variation(&mut self, moves: &Moves, sink: &mut dyn Sink) -> Result<(), Problem> {
        let line = resolve_line(&mut self.game, &moves.parse::<G>()?, Referee::Record)?;
        line.moves.into_iter().for_each(|mv| self.descend(mv));
        self.aid.get_or_insert(Aid::SetUp);
        self.stop_clocks();
        sink.send(Event::At(self.at()));
        self.announce_end(line.dropped, sink);
        Ok(())
    }

    /// By default the opponent's opponent resigns, or else the player to act.
    pub fn resign(&mut self, side: Option<Side>, sink: &mut dyn Sink) -> Result<(), Problem> {
        let seat = self.engine_seat().map_or(self.game.to_act(), |engine| !engine);
        self.conclude(Ending::Resignation(side.unwrap_or(self.game.side(seat))), sink)
    }

    pub fn forfeit(&mut self, side: Side, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.conclude(Ending::Forfeit(side), sink)
    }

    /// Agrees a draw, unless the opponent stands better.
    pub fn offer_draw(&mut self, context: &mut Context) -> Result<(), Problem> {
        Self::check_two_sides()?;
        self.check_playing()?;
        if self.engine_stands_better(context) {
            context.sink.send(Event::Declined);
            return Ok(());
        }
        self.conclude(Ending::Agreement, context.sink)
    }

    fn conclude(&mut self, ending: Ending, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.check_playing()?;
        self.end(ending);
        self.announce_end(0, sink);
        Ok(())
    }

    /// Sets each player's time, by seat.
    pub fn set_clocks(&mut self, left: [Duration; 2]) -> Result<(), Problem> {
        Self::check_two_sides()?;
        self.record.clocks.as_mut().ok_or(Problem::NoClocks)?.set(left, Instant::now());
        Ok(())
    }

    pub fn check_two_sides() -> Result<(), Problem> {
        let lack = Problem::Lacks(G::KIND, Feature::SecondPlayer);
        if G::KIND.has_two_sides() { Ok(()) } else { Err(lack) }
    }

    /// The side that has this colour.
    pub fn read_side(&self, word: &str) -> Result<Side, Problem> {
        let [first, second] =
            G::KIND.colours().ok_or_else(|| SyntaxError::SideGiven(Quoted::new(word)))?;
        let sides = [(first.name(), Side::First), (second.name(), Side::Second)];
        Ok(read_choice("side", word, &sides).map_err(SyntaxError::Choice)?)
    }
}

/// Tries a list of moves, and leaves `game` as it was.
fn resolve_line<G: Hosted>(
    game: &mut G,
    written: &[G::Written],
    referee: Referee<'_, G::Move>,
) -> Result<Line<G::Move>, Problem> {
    let mut moves = Vec::with_capacity(written.len());
    let dropped = play_through(game, written, referee, &mut moves);
    moves.iter().for_each(|_| game.undo());
    Ok(Line { moves, dropped: dropped? })
}

/// Plays `written` and appends each move to `moves`, also those before a failure. Returns how
/// many were dropped.
fn play_through<G: Hosted>(
    game: &mut G,
    written: &[G::Written],
    referee: Referee<'_, G::Move>,
    moves: &mut Vec<G::Move>,
) -> Result<usize, Problem> {
    let mut node = if let Referee::Game(tree, id) = referee { Some((tree, id)) } else { None };
    for (index, next) in written.iter().enumerate() {
        let ending = node.and_then(|(tree, id)| tree.annotation(id).ending);
        let end: Option<Outcome> = match referee {
            Referee::Game(..) => ending.map(G::outcome_of).or_else(|| game.judge()),
            Referee::Position | Referee::Record => game.outcome(),
        };
        let number = index + 1;
        match end {
            Some(_) if !G::KIND.has_two_sides() => return Ok(written.len() - index),
            Some(outcome) if written.len() == 1 => return Err(Problem::Over(G::KIND, outcome)),
            Some(outcome) => return Err(Problem::LateMove { number, game: G::KIND, outcome }),
            None => {}
        }
        let resolved = match referee {
            Referee::Record => game.resolve_recorded(next),
            Referee::Game(..) | Referee::Position => game.resolve(next),
        };
        let mv = resolved.map_err(|cause| match written.len() {
            1 => Problem::game(cause),
            _ => Problem::InList { number, cause: cause.into() },
        })?;
        game.play(mv);
        moves.push(mv);
        node = node.and_then(|(tree, id)| Some((tree, tree.child_with(id, &mv)?)));
    }
    Ok(0)
}
