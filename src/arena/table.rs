//! A table at which two engines play one game after another under a referee.

use std::time::SystemTime;

use super::ending::{Ending, Fault, Halt};
use super::limits::Clock;
use super::player::{Answer, Player, Turn};
use super::process::Supervision;
use super::referee::{Opening, Referee};
use super::summary::Effort;
use super::{MatchError, Plan};
use crate::game::Side;

/// A finished game. Engines are numbered 0 and 1, as the command line gave them.
pub struct Played {
    /// The opening's number.
    pub pair: u64,
    /// The engine that had the first side: 0 in a pair's first game.
    pub opener: usize,
    pub ending: Ending,
    pub efforts: [Effort; 2],
    pub record: Option<String>,
}

impl Played {
    pub fn engine(&self, side: Side) -> usize {
        self.opener ^ side.index()
    }

    /// Counts from 1 over all openings, so that ranges do not share numbers.
    pub fn number(&self) -> u128 {
        u128::from(self.pair) * 2 + self.opener as u128 + 1
    }
}

pub struct Table<'a> {
    plan: &'a Plan<'a>,
    referee: Referee,
    players: [Player<'a>; 2],
}

impl<'a> Table<'a> {
    pub fn new(plan: &'a Plan<'a>, supervision: &'a Supervision) -> Result<Self, MatchError> {
        let players = plan.specs.each_ref().map(|spec| Player::new(spec, supervision));
        Ok(Self { plan, referee: Referee::new(&plan.args.game)?, players })
    }

    /// Plays an opening with both colours, unless the match is stopped first.
    pub fn play_pair(
        &mut self,
        pair: u64,
        mut report: impl FnMut(Played),
    ) -> Result<(), MatchError> {
        let opening = self.plan.openings.get(pair, &mut self.referee)?;
        for opener in 0..2 {
            let Some(game) = self.play(&opening, pair, opener)? else { break };
            report(game);
        }
        Ok(())
    }

    fn play(
        &mut self,
        opening: &Opening,
        pair: u64,
        opener: usize,
    ) -> Result<Option<Played>, MatchError> {
        self.referee.set_up(opening)?;
        let mut efforts = [Effort::default(); 2];
        let ending = match self.play_out(opener, &mut efforts) {
            Ok(ending) => ending,
            Err((side, Halt::Resignation)) => Ending::new(Some(!side), "resignation"),
            Err((side, Halt::Forfeit(fault))) => {
                self.players[opener ^ side.index()].kill();
                Ending::forfeit(side, &fault)
            }
            Err((_, Halt::Stopped)) => return Ok(None),
            Err((_, Halt::Fatal(error))) => return Err(error),
        };
        let mut game = Played { pair, opener, ending, efforts, record: None };
        if self.plan.args.record.is_some() {
            game.record = Some(self.referee.record(self.tags(&game))?);
        }
        Ok(Some(game))
    }

    fn play_out(
        &mut self,
        opener: usize,
        efforts: &mut [Effort; 2],
    ) -> Result<Ending, (Side, Halt)> {
        let mut clocks = [None; 2];
        for side in Side::BOTH {
            let player = &mut self.players[opener ^ side.index()];
            clocks[side.index()] = player.spec.limits.clock();
            let ready = player.engine().and_then(|engine| engine.new_game(&self.referee));
            ready.map_err(|halt| (side, halt))?;
        }
        let mut scores = Vec::new();
        loop {
            let ending = self.referee.ending().cloned();
            if let Some(ending) = ending.or_else(|| self.plan.args.adjudication.judge(&scores)) {
                return Ok(ending);
            }
            let side = self.referee.turn();
            let engine = opener ^ side.index();
            let answer = self.play_move(engine, clocks).map_err(|halt| (side, halt))?;
            if let Some(clock) = &mut clocks[side.index()] {
                clock.base = clock.base.saturating_sub(answer.spent) + clock.increment;
            }
            efforts[engine] += Effort::of(&answer);
            let sign = if side == Side::First { 1 } else { -1 };
            scores.push(answer.thought.score.map(|score| score.saturating_mul(sign)));
        }
    }

    fn play_move(&mut self, engine: usize, clocks: [Option<Clock>; 2]) -> Result<Answer, Halt> {
        let player = &mut self.players[engine];
        let left = clocks[self.referee.turn().index()].map(|clock| clock.base);
        let time = left.into_iter().chain(player.spec.limits.movetime).min();
        let allowed = time.map(|time| time + self.plan.args.margin);
        let answer = player.engine()?.think(&Turn { referee: &self.referee, clocks, allowed })?;
        self.referee.play(&answer.mv).map_err(Fault::Illegal)?;
        Ok(answer)
    }

    fn tags(&self, game: &Played) -> Vec<(String, String)> {
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let date = now.split('T').next().unwrap_or_default().replace('-', ".");
        let Ending { reason, forfeit, .. } = &game.ending;
        let termination =
            forfeit.as_ref().map_or(reason.clone(), |what| format!("{reason}: {what}"));
        let sides = self.referee.variant.sides();
        let name = |side| self.plan.specs[game.engine(side)].name.clone();
        let tags = [
            ("Event", "boardline match".into()),
            ("Date", date),
            ("Round", game.number().to_string()),
            (sides[0], name(Side::First)),
            (sides[1], name(Side::Second)),
            ("Result", game.ending.result().into()),
            ("Termination", termination),
        ];
        tags.into_iter().map(|(tag, value)| (tag.into(), value)).collect()
    }
}
