//! The commands that take time: `go`, `auto`, an opponent's answer, and `perft`.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

use super::context::Context;
use super::event::{Aid, BestMove, Event, Perft, SearchInfo};
use super::external::Purpose;
use super::game::{Session, notate, notate_line};
use super::problem::{Feature, Problem, Warning};
use crate::games::{AnyMove, Hosted};
use crate::model::{Colour, Notation};
use crate::records::{EditError, Moves};
use crate::search::{
    Analyst, Chance, Info, Limits, Request, Score, TimeLeft, affordable_threads,
    zobrist::GOLDEN_GAMMA,
};

/// Kept back from the game's own clock, for the work around a search.
const CLOCK_RESERVE: Duration = Duration::from_millis(20);
/// How long an opponent looks before it answers the offer of a draw.
const DRAW_OFFER_NODES: u64 = 50_000;
/// An opponent that expects more points than this plays on.
const BETTER_CHANCE: f64 = 0.56;

/// Random moves take under a microsecond each, so this many are played before `stop` is listened
/// for, and nearly every game is spared that cost.
const MAX_UNWATCHED_MOVES: u64 = 4096;

/// How long to think, and of which moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go {
    pub limits: Limits,
    /// `wtime` and `winc`: Red's in Xiangqi, White's in Gomoku.
    pub white: Option<TimeLeft>,
    pub black: Option<TimeLeft>,
    pub infinite: bool,
    /// Chance chooses the move, whatever the other limits.
    pub is_random: bool,
    /// `searchmoves`; empty for all.
    pub only: Moves,
    /// Set by the other protocols, where the GUI is the judge: answer whenever a legal move
    /// exists, and choose none of these unless no other is left.
    pub gui_bans: Option<Vec<AnyMove>>,
}

impl Go {
    pub const MAX_PERFT_DEPTH: u32 = 64;

    pub fn within(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// One piece of work for the analyst.
pub(super) struct Task<M> {
    pub moves: Vec<M>,
    pub limits: Limits,
    /// How many lines to tell of as it goes; 0 for silence.
    pub reported_lines: usize,
}

impl<G: Hosted> Session<G> {
    pub fn go(&mut self, go: &Go, context: &mut Context) -> Result<(), Problem> {
        self.check_thinking()?;
        let moves = self.candidates(go)?;
        if go.is_random {
            let is_free = go.only.is_empty() && go.gui_bans.is_none();
            let mv = if is_free { self.random_move() } else { self.random_move_among(moves) };
            let best = notate(&self.game, mv.expect("a game that goes on"), context.notation);
            context.sink.send(Event::BestMove(BestMove { best, ponder: None }));
            return Ok(());
        }
        // Whoever asks for a mate, several lines or an endless search wants analysis, not a move.
        let wants_move = !go.infinite && go.limits.mate.is_none() && context.multipv == 1;
        if let Some(mv) = self.book_move(&moves, context).filter(|_| wants_move) {
            let best = notate(&self.game, mv, context.notation);
            context.sink.send(Event::BestMove(BestMove { best, ponder: None }));
            return Ok(());
        }
        let task = Task { moves, limits: self.limits(go, false), reported_lines: context.multipv };
        context.signals.set_infinite(go.infinite);
        context.sink.thinking();
        let thought = self.think(task, Purpose::Answer, context);
        if thought.is_ok() {
            context.signals.wait_for_release();
        }
        context.signals.set_infinite(false);

        let line = thought?.line.moves;
        let best = notate(&self.game, line[0], context.notation);
        let ponder = line.get(1).copied().map(G::any_move);
        context.sink.send(Event::BestMove(BestMove { best, ponder }));
        Ok(())
    }

    pub(super) fn candidates(&self, go: &Go) -> Result<Vec<G::Move>, Problem> {
        let mut moves = self.game.legal_moves();
        if let Some(bans) = &go.gui_bans {
            if let Some(outcome) = self.game.outcome() {
                return Err(EditError::Over(G::KIND, outcome).into());
            }
            let is_allowed = |&mv: &G::Move| !bans.contains(&G::any_move(mv));
            if moves.iter().any(is_allowed) {
                moves.retain(is_allowed);
            }
            return Ok(moves);
        }
        self.check_playing()?;
        if !go.only.is_empty() {
            moves.clear();
            let listed = go.only.parse::<G>()?;
            for (number, written) in (1..).zip(&listed) {
                let mv = self.game.resolve(written).map_err(|cause| match listed.len() {
                    1 => EditError::game(cause),
                    _ => EditError::InList { number, cause: cause.into() },
                })?;
                if !moves.contains(&mv) {
                    moves.push(mv);
                }
            }
        }
        Ok(moves)
    }

    /// Plays the engine's moves for as long as it is the opponent to act.
    pub fn answer(&mut self, context: &mut Context) -> Result<(), Problem> {
        while self.is_engine_to_act(&self.game) {
            context.sink.thinking();
            if !self.play_engine_move(&Go::default(), context)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays `count` moves, or to the end.
    pub fn auto(
        &mut self,
        count: Option<u64>,
        go: &Go,
        context: &mut Context,
    ) -> Result<(), Problem> {
        self.check_thinking()?;
        self.check_playing()?;
        self.all_or_nothing(context, |session, context| session.play_on(count, go, context))?;
        self.follow_play()
    }

    fn play_on(
        &mut self,
        count: Option<u64>,
        go: &Go,
        context: &mut Context,
    ) -> Result<(), Problem> {
        let patience = self.game.patience().filter(|_| count.is_none());
        let mut idle = 0;
        for played in 0..count.unwrap_or(u64::MAX) {
            let may_take_time = if go.is_random {
                played == MAX_UNWATCHED_MOVES
            } else {
                // A pilot's steps take microseconds, too little to show each before the next.
                played == 0 || G::KIND.has_two_sides()
            };
            if may_take_time {
                context.sink.thinking();
            }
            let score = self.game.score();
            if !self.play_engine_move(go, context)? {
                break;
            }
            idle = if self.game.score() == score { idle + 1 } else { 0 };
            if patience.is_some_and(|patience| idle >= patience) {
                context.sink.send(Event::Stalled(idle));
                break;
            }
            if context.signals.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    /// Says whether the game goes on.
    fn play_engine_move(&mut self, go: &Go, context: &mut Context) -> Result<bool, Problem> {
        let mv = if go.is_random { self.random_move() } else { Some(self.best_move(go, context)?) };
        self.check_flag();
        // Only a clock can have ended the game meanwhile.
        if let Some(mv) = mv
            && (self.play.clocks.is_none() || self.check_playing().is_ok())
        {
            self.advance(mv, context);
        }
        Ok(!self.announce_end(0, context.sink))
    }

    fn best_move(&mut self, go: &Go, context: &mut Context) -> Result<G::Move, Problem> {
        let limits = self.limits(go, true);
        let task = Task { moves: self.game.legal_moves(), limits, reported_lines: 0 };
        match self.book_move(&task.moves, context) {
            Some(mv) => Ok(mv),
            None => Ok(self.think(task, Purpose::Answer, context)?.line.moves[0]),
        }
    }

    /// With no limit given, the game's level and clock decide. A move that `is_played` minds the
    /// game's clock in any case.
    pub(super) fn limits(&self, go: &Go, is_played: bool) -> Limits {
        let is_black = G::KIND.colour(self.game.side(self.game.to_act())) == Some(Colour::Black);
        let mut limits = Limits { clock: if is_black { go.black } else { go.white }, ..go.limits };
        let is_left_to_game = limits.is_open() && !go.infinite;
        if is_played || is_left_to_game {
            limits.clock = limits.clock.or_else(|| self.time_left());
        }
        let uses_its_time = limits.clock.is_some() && self.play.level == Limits::TOP_LEVEL;
        if is_left_to_game && !uses_its_time {
            limits.level = Some(self.play.level);
        }
        limits
    }

    fn time_left(&self) -> Option<TimeLeft> {
        let clocks = self.play.clocks.as_ref()?;
        let left = clocks.left(Instant::now())[self.game.to_act().index()];
        let time = left.saturating_sub(CLOCK_RESERVE);
        Some(TimeLeft { time, increment: clocks.control.increment, moves_to_go: None })
    }

    pub(super) fn engine_stands_better(&mut self, context: &mut Context) -> bool {
        if self.play.opponent.is_none() {
            return false;
        }
        let limits = Limits { nodes: Some(DRAW_OFFER_NODES), ..Limits::default() };
        let task = Task { moves: self.game.legal_moves(), limits, reported_lines: 0 };
        context.sink.thinking();
        let score = self.consult(task, context, G::Analyst::analyse).score().unwrap_or_default();
        let own = if self.is_engine_to_act(&self.game) { score } else { -score };
        G::Analyst::chance(own) > BETTER_CHANCE
    }

    /// The seed of the engine's chance at the cursor.
    pub(super) fn ply_seed(&self) -> u64 {
        self.seed.wrapping_add(GOLDEN_GAMMA.wrapping_mul(self.ply() as u64))
    }

    /// Puts a task to our own analyst, in the position at the cursor.
    pub(super) fn consult<T>(
        &mut self,
        Task { moves, limits, reported_lines }: Task<G::Move>,
        context: &mut Context,
        work: impl FnOnce(&mut G::Analyst, &G, &mut Request<'_, G::Move>) -> T,
    ) -> T {
        let seed = self.ply_seed();
        let threads = self.grant_threads(context);
        let game = &self.game;
        let mut report = |info: Info<'_, G::Move>| {
            let chance = Chance::new(G::Analyst::chance(info.score));
            if let Some(info) = search_info(game, info, chance, reported_lines, context.notation) {
                context.sink.send(Event::Info(info));
            }
        };
        let mut request = Request {
            moves,
            limits,
            threads,
            multipv: reported_lines.max(1),
            seed,
            table: context.table,
            signals: context.signals,
            report: &mut report,
        };
        let answer = work(&mut self.analyst, game, &mut request);
        self.aid.get_or_insert(Aid::Engine);
        if let Some(granted_mib) = context.table.take_shortfall() {
            let asked_mib = context.table.mib();
            context.sink.send(Warning::SmallerHash { asked_mib, granted_mib }.into());
        }
        answer
    }

    /// The threads that a search can have. It warns of too few when their number changes.
    fn grant_threads(&mut self, context: &mut Context) -> usize {
        let asked = context.threads;
        // A pilot has no use for threads.
        if asked == 1 || !G::KIND.has_two_sides() {
            return 1;
        }
        context.table.claim_memory();
        let granted = affordable_threads(asked);
        if self.granted_threads.replace(granted) != Some(granted) && granted < asked {
            context.sink.send(Warning::FewerThreads { asked, granted }.into());
        }
        granted
    }

    pub fn evaluate(&mut self) -> Result<Score, Problem> {
        self.check_thinking()?;
        self.analyst.evaluate(&self.game).ok_or(Problem::Lacks(G::KIND, Feature::Evaluation))
    }

    /// Drops all that the analyst has learnt.
    pub fn forget(&mut self) {
        self.analyst = G::Analyst::default();
    }

    pub fn perft(&self, depth: u32, divide: bool, context: &mut Context) {
        context.sink.thinking();
        let started = Instant::now();
        let mut game = self.game.clone();
        let is_stopped = Cell::new(false);
        let stopped = || {
            is_stopped.set(is_stopped.get() || context.signals.is_stopped());
            is_stopped.get()
        };
        let mut nodes = 0;
        if divide && depth > 0 {
            for mv in game.legal_moves() {
                game.play(mv);
                let below = game.perft(depth - 1, &stopped);
                game.undo();
                nodes += below;
                if is_stopped.get() {
                    break;
                }
                context.sink.send(Event::Divide { mv: G::any_move(mv), nodes: below });
            }
        } else {
            nodes = game.perft(depth, &stopped);
        }
        let perft = Perft { depth, nodes, time: started.elapsed(), is_stopped: is_stopped.get() };
        context.sink.send(Event::Perft(perft));
    }
}

/// `None` for a line that is not among the `reported_lines`.
pub(super) fn search_info<G: Hosted>(
    game: &G,
    Info { progress, rank, score, line }: Info<'_, G::Move>,
    chance: Chance,
    reported_lines: usize,
    notation: Notation,
) -> Option<SearchInfo> {
    if rank > reported_lines {
        return None;
    }
    let rank = (reported_lines > 1).then_some(rank);
    let line = notate_line(game, line.iter().copied(), notation);
    Some(SearchInfo { progress, rank, score, chance, line })
}
