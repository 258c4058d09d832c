//! Playing moves, setting up a position, and ending a game off the board.

use super::context::{Context, Sink};
use super::event::{Aid, Event, Over, Played};
use super::game::{Session, notate};
use super::problem::{Feature, Problem, SyntaxError};
use crate::games::Hosted;
use crate::model::{GameKind, Notation};
use crate::records::{EditError, Editor, Moves, Record, Referee, check_two_sides};

impl<G: Hosted> Session<G> {
    /// Whether the words have the form of moves.
    pub fn reads(&self, moves: &Moves) -> bool {
        moves.parse::<G>().is_ok()
    }

    /// Plays the whole list or none of it, and then the opponent's answer.
    pub fn play(&mut self, moves: &Moves, context: &mut Context) -> Result<(), Problem> {
        self.play_and_answer(&moves.parse::<G>()?, context)
    }

    pub fn play_unanswered(&mut self, moves: &Moves, context: &mut Context) -> Result<(), Problem> {
        self.play_written(&moves.parse::<G>()?, context)
    }

    /// As `play`, for one stone.
    pub fn place(&mut self, point: &str, context: &mut Context) -> Result<(), Problem> {
        if G::KIND != GameKind::Gomoku {
            return Err(Problem::Lacks(G::KIND, Feature::Stones));
        }
        let mut written = Vec::with_capacity(1);
        if !point.is_empty() {
            G::parse_moves(&[point], &mut written).map_err(Problem::game)?;
        }
        if written.len() != 1 {
            return Err(SyntaxError::NotOnePoint.into());
        }
        self.play_and_answer(&written, context)
    }

    fn play_and_answer(
        &mut self,
        written: &[G::Written],
        context: &mut Context,
    ) -> Result<(), Problem> {
        if self.play.opponent.is_none() || self.chosen_mode.is_some() {
            return self.play_written(written, context);
        }
        self.all_or_nothing(context, |session, context| {
            session.play_written(written, context)?;
            if session.outcome().is_none() { session.answer(context) } else { Ok(()) }
        })
    }

    fn play_written(
        &mut self,
        written: &[G::Written],
        context: &mut Context,
    ) -> Result<(), Problem> {
        if self.is_move_studied() {
            return self.study_moves(written, context.sink);
        }
        self.check_playing()?;
        let mut dropped = 0;
        if let [only] = written {
            self.advance(self.game.resolve(only).map_err(Problem::game)?, context);
        } else {
            let line = self.editor().resolve(written, Referee::Game)?;
            for mv in line.moves {
                self.advance(mv, context);
            }
            dropped = line.dropped;
        }
        self.announce_end(dropped, context.sink);
        self.follow_play()
    }

    /// Plays a legal move for good, and tells of it.
    pub(super) fn advance(&mut self, mv: G::Move, context: &mut Context) {
        let mover = self.game.to_act();
        let from = self.record.cursor;
        let is_timed = self.play.is_timed(&self.record, from);
        let played = self.descend(mv, context.notation);
        if self.record.is_last_played(from) && !self.record.is_result_at(from) {
            self.record.play_on_to(self.record.cursor);
        }
        self.taken_back.plies.clear();
        if is_timed {
            self.press_clock(mover);
        }
        context.sink.send(Event::Played(played));
    }

    /// Moves the cursor on by a legal move, and says what the move did.
    #[inline]
    pub(super) fn descend(&mut self, mv: G::Move, notation: Notation) -> Played {
        let notated = notate(&self.game, mv, notation);
        let turn = self.game.turn();
        let movers_side = self.game.side(self.game.to_act());
        self.editor().descend(mv);
        // An opening rule may have a player place the other's stone, or decide out of turn.
        let by = G::KIND.colour(if self.game.turn() == turn { movers_side } else { turn });
        Played { mv: notated, by, effect: self.game.effect() }
    }

    /// Tells the result if the game is over, and says whether it is.
    pub(super) fn announce_end(&mut self, dropped: usize, sink: &mut dyn Sink) -> bool {
        let Some(over) = self.over() else { return false };
        self.play.stop_clocks_at(self.record.cursor);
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
        let dropped = self.editor().set_position(fen, moves)?;
        self.begin_anew();
        self.aid = Some(Aid::SetUp);
        self.announce_end(dropped, sink);
        Ok(())
    }

    /// As `set_position`, for a restart of this game that has been checked already.
    pub fn set_record(&mut self, record: Record<G>) {
        self.game = record.game_at(record.cursor);
        self.record = record;
        self.begin_anew();
        self.aid = Some(Aid::SetUp);
    }

    /// Adds a line at the cursor as a record would, and goes to its end. Nobody answers.
    pub fn add_variation(&mut self, moves: &Moves, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.add_written(&moves.parse::<G>()?, sink)
    }

    pub(super) fn add_written(
        &mut self,
        written: &[G::Written],
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        let dropped = self.editor().add_line(written, Referee::Record)?;
        self.announce_line(dropped, sink);
        Ok(())
    }

    /// As `add_variation`, but the game goes no further.
    pub fn try_variation(&mut self, moves: &Moves, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.try_written(&moves.parse::<G>()?, sink)
    }

    pub(super) fn try_written(
        &mut self,
        written: &[G::Written],
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        let dropped = self.editor().try_line(written)?;
        self.announce_line(dropped, sink);
        Ok(())
    }

    fn announce_line(&mut self, dropped: usize, sink: &mut dyn Sink) {
        self.aid.get_or_insert(Aid::SetUp);
        sink.send(Event::At(self.at()));
        self.announce_end(dropped, sink);
    }

    pub fn resign(&mut self, side: Option<&str>, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.conclude(sink, |editor| editor.resign(side))
    }

    pub fn forfeit(&mut self, side: &str, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.conclude(sink, |editor| editor.forfeit(side))
    }

    /// Agrees a draw, unless the opponent stands better.
    pub fn offer_draw(&mut self, context: &mut Context) -> Result<(), Problem> {
        check_two_sides::<G>()?;
        if self.outcome().is_none() && self.engine_stands_better(context) {
            context.sink.send(Event::Declined);
            return Ok(());
        }
        self.conclude(context.sink, |editor| editor.agree_draw())
    }

    fn conclude(
        &mut self,
        sink: &mut dyn Sink,
        end: impl FnOnce(&mut Editor<G>) -> Result<(), EditError>,
    ) -> Result<(), Problem> {
        self.editor().conclude(end)?;
        self.taken_back.plies.clear();
        self.announce_end(0, sink);
        Ok(())
    }
}
