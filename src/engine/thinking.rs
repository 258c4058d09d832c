//! The commands that take time: `go`, `auto`, an opponent's answer, and `perft`.

use std::time::Instant;

use super::session::Context;
use super::sitting::{Sitting, SittingError, with_text};
use crate::game::{Error, Form, Game, Value};
use crate::protocol::{Go, Reply};
use crate::search::{Choice, Info, Limits, Player, Request, score};

impl<G: Game, P: Player<G> + 'static> Sitting<G, P> {
    pub(super) fn find_best_move(&mut self, go: &Go, context: &mut Context) -> Result<(), Error> {
        let mut moves = self.game.legal();
        match (&go.gui_bans, self.game.ended()) {
            (None, _) => self.check_playing()?,
            (Some(_), Some(outcome)) => return Err(SittingError::Over(outcome.sentence()).into()),
            (Some(bans), None) => {
                let is_allowed = |mv: &G::Move| {
                    !bans.iter().any(|ban| ban.eq_ignore_ascii_case(&mv.to_string()))
                };
                if moves.iter().any(is_allowed) {
                    moves.retain(is_allowed);
                }
            }
        }
        context.signals.set_infinite(go.infinite);
        context.sink.thinking();
        let choice = self.choose(moves, go, true, context);
        context.signals.wait_for_release();
        context.signals.set_infinite(false);

        let mut reply = Reply::new("bestmove").word("move", Value::text(choice.best));
        if let Some(ponder) = choice.ponder.filter(|_| go.gui_bans.is_some()) {
            reply = reply.with("ponder", Value::text(ponder));
        }
        context.sink.reply(with_text(reply, self.text(choice.best, context.options.look.notation)));
        Ok(())
    }

    /// Plays `count` moves, or to the end, in a game that is not over.
    pub(super) fn play_engine_moves(&mut self, count: Option<u64>, go: &Go, context: &mut Context) {
        let (mut progress, mut idle) = (self.game.progress(), 0);
        for played in 0..count.unwrap_or(u64::MAX) {
            // A pilot's steps take microseconds, too little to show each before the next.
            if played == 0 || G::SIDES.is_some() {
                context.sink.thinking();
            }
            let choice = self.choose(self.game.legal(), go, false, context);
            context.sink.reply(self.advance(choice.best, context.options.look.notation));
            if let Some(result) = self.result_line(0) {
                return context.sink.reply(result);
            }
            let before = std::mem::replace(&mut progress, self.game.progress());
            idle = if before.map(|(mark, _)| mark) == progress.map(|(mark, _)| mark) {
                idle + 1
            } else {
                0
            };
            if count.is_none() && progress.is_some_and(|(_, patience)| idle >= patience) {
                return context.sink.reply(Reply::new("stalled").with("steps", idle));
            }
            if context.signals.is_stopped() {
                return;
            }
        }
    }

    fn choose(
        &mut self,
        moves: Vec<G::Move>,
        go: &Go,
        aloud: bool,
        context: &mut Context,
    ) -> Choice<G::Move> {
        self.is_unaided = false;
        let options = context.options;
        let multipv = if aloud { options.multipv } else { 1 };
        let mut request = Request {
            moves,
            limits: self.limits(go),
            threads: options.threads,
            hash_mib: options.hash_mib,
            multipv,
            seed: self.seed.wrapping_add(
                crate::search::zobrist::GOLDEN_GAMMA.wrapping_mul(self.moves.len() as u64),
            ),
            signals: context.signals,
            report: &mut |info| {
                if aloud && info.rank <= multipv {
                    context.sink.reply(info_line(&info, multipv > 1));
                }
            },
        };
        self.player.choose(&self.game, &mut request)
    }

    fn limits(&self, go: &Go) -> Limits {
        let is_black = G::SIDES.is_some_and(|sides| sides[self.game.turn().index()] == "black");
        let mut limits = Limits { clock: if is_black { go.black } else { go.white }, ..go.limits };
        if limits == Limits::default() && !go.infinite {
            limits.level = Some(self.level);
        }
        limits
    }

    pub(super) fn count_lines(&self, depth: u32, divide: bool, context: &mut Context) -> Reply {
        context.sink.thinking();
        let (started, mut game) = (Instant::now(), self.game.clone());
        let is_cut = std::cell::Cell::new(false);
        let stopped = || {
            is_cut.set(is_cut.get() || context.signals.is_stopped());
            is_cut.get()
        };
        let mut nodes = 0;
        if divide && depth > 0 {
            for mv in game.legal() {
                game.play(mv);
                let below = game.perft(depth - 1, &stopped);
                game.undo();
                nodes += below;
                if is_cut.get() {
                    break;
                }
                context
                    .sink
                    .reply(Reply::new("divide").word("move", Value::text(mv)).with("nodes", below));
            }
        } else {
            nodes = game.perft(depth, &stopped);
        }
        let time = started.elapsed().as_millis() as u64;
        let reply =
            Reply::new("perft").with("depth", depth).with("nodes", nodes).with("time", time);
        if is_cut.get() { reply.with("stopped", true) } else { reply }
    }
}

fn info_line<M: std::fmt::Display>(info: &Info<'_, M>, is_ranked: bool) -> Reply {
    let score = match score::mate_moves(info.score) {
        Some(moves) => Value::Measure("mate", moves),
        None => Value::Measure("cp", info.score),
    };
    let rate = u128::from(info.nodes) * 1_000_000 / info.time.as_micros().max(1);
    let mut reply = Reply::new("info");
    let mut add = |key, value: Value| {
        reply.facts.add_as(Form::Spaced, key, value);
    };
    add("depth", info.depth.into());
    if is_ranked {
        add("multipv", info.rank.into());
    }
    add("score", score);
    add("nodes", info.nodes.into());
    add("nps", (rate as u64).into());
    add("time", (info.time.as_millis() as u64).into());
    add("pv", info.line.iter().map(Value::text).collect());
    reply
}
