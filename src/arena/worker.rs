//! Two engines that play one game after another under a referee.

use super::decision::{Decision, Termination};
use super::error::MatchError;
use super::games::MatchGame;
use super::openings::Openings;
use super::plan::Plan;
use super::played::{Effort, Played, match_tags};
use super::player::Player;
use super::referee::Referee;
use super::schedule::Worker;
use crate::external::{Answer, Fault, Halt, Supervision, Turn};
use crate::model::{Outcome, Reason, Seat, Side, TimeControl};
use crate::records::{self, RecordError};

pub struct MatchWorker<'a, G: MatchGame> {
    plan: &'a Plan<'a>,
    openings: &'a Openings<G>,
    players: [Player<'a, G>; 2],
}

/// A game under way.
struct MatchState<G: MatchGame> {
    referee: Referee<G>,
    /// The engine in each seat.
    engines: [usize; 2],
    /// What is left on each clock, by seat.
    clocks: [Option<TimeControl>; 2],
    /// By engine.
    efforts: [Effort; 2],
}

impl<G: MatchGame> Worker for MatchWorker<'_, G> {
    fn play_pair(&mut self, pair: u64, report: &dyn Fn(Played)) -> Result<(), MatchError> {
        let opening = self.openings.get(pair)?;
        for (round, engines) in [(1, [0, 1]), (2, [1, 0])] {
            let mut state = MatchState {
                referee: opening.clone(),
                engines,
                clocks: engines.map(|engine| self.plan.specs[engine].limits.clock),
                efforts: Default::default(),
            };
            let Some(decision) = self.decide(&mut state)? else { break };
            let game = state.referee.game();
            let mut played = Played {
                pair,
                number: u128::from(pair) * 2 + round,
                engines: Side::BOTH.map(|side| engines[game.seat(side).index()]),
                decision,
                efforts: state.efforts,
                runs: None,
                record: String::new(),
            };
            if self.plan.args.record.is_some() {
                played.record = self.export(state.referee, &played)?;
            }
            report(played);
        }
        Ok(())
    }
}

impl<'a, G: MatchGame> MatchWorker<'a, G> {
    pub fn new(plan: &'a Plan, openings: &'a Openings<G>, supervision: &'a Supervision) -> Self {
        let players = plan.specs.each_ref().map(|spec| Player::new(spec, supervision));
        Self { plan, openings, players }
    }

    /// Plays a game; `None` if the match is stopped first.
    fn decide(&mut self, state: &mut MatchState<G>) -> Result<Option<Decision>, MatchError> {
        let (seat, halt) = match self.play_out(state) {
            Ok(decision) => return Ok(Some(decision)),
            Err(failure) => failure,
        };
        let side = state.referee.game().side(seat);
        match halt {
            Halt::Resignation => Ok(Some(Outcome::loss(side, Reason::Resignation).into())),
            Halt::Forfeit(fault) => {
                self.players[state.engines[seat.index()]].kill();
                Ok(Some(Decision::win(!side, Termination::Forfeit(fault))))
            }
            Halt::Stopped => Ok(None),
            Halt::Fatal(error) => Err(error.into()),
        }
    }

    fn play_out(&mut self, state: &mut MatchState<G>) -> Result<Decision, (Seat, Halt)> {
        for seat in [Seat::First, Seat::Second] {
            let engine = self.players[state.engines[seat.index()]].engine();
            let ready = engine.and_then(|engine| engine.new_game(state.referee.game()));
            ready.map_err(|halt| (seat, halt))?;
        }
        let mut scores = Vec::new();
        loop {
            if let Some(outcome) = state.referee.outcome() {
                return Ok(outcome.into());
            }
            if let Some(decision) = self.plan.args.adjudication.judge(&scores) {
                return Ok(decision);
            }
            let seat = state.referee.game().to_act();
            let sign = if state.referee.game().turn() == Side::First { 1 } else { -1 };
            let score = self.play_move(seat, state).map_err(|halt| (seat, halt))?;
            scores.push(score.map(|score| score.saturating_mul(sign)));
        }
    }

    /// Returns the score that the engine gave its move.
    fn play_move(&mut self, seat: Seat, state: &mut MatchState<G>) -> Result<Option<i32>, Halt> {
        let engine = state.engines[seat.index()];
        let player = &mut self.players[engine];
        let clock = state.clocks[seat.index()];
        let allowed = player.spec.limits.allowed(clock, self.plan.args.margin);
        let turn = Turn { game: state.referee.game(), clocks: state.clocks, allowed };
        let Answer { choice, spent, info } = player.engine()?.think(&turn)?;
        for mv in &choice {
            state.referee.try_play(mv).map_err(Fault::Illegal)?;
        }
        state.clocks[seat.index()] = clock.map(|clock| clock.after_move(spent));
        state.efforts[engine] += Effort::of(spent, &info);
        Ok(info.score)
    }

    /// The game's record, with a blank line after it.
    fn export(&self, referee: Referee<G>, played: &Played) -> Result<String, RecordError> {
        let mut tags = match_tags(played.number);
        for side in Side::BOTH {
            tags.add(G::PLAYER_TAGS[side.index()], &self.plan.specs[played.engine(side)].name);
        }
        tags.add("Result", played.decision.result());
        tags.add("Termination", &played.decision.termination.tag());
        let mut game = referee.into_record();
        game.set_tags(tags);
        let exported = records::export(G::borrowed(&game).into(), G::FORMAT)?;
        Ok(format!("{}\n\n", exported.text.trim_end()))
    }
}
