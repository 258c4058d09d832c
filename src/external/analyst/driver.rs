//! What analysis asks of an engine, whatever its protocol.

use std::time::Duration;

use crate::external::dialogue::Dialogue;
use crate::external::fault::Halt;
use crate::external::process::Process;
use crate::external::spec::{Protocol, Spec};
use crate::external::supervision::Supervision;
use crate::games::Hosted;
use crate::search::{Chance, Control, Decline, Query, Score, score};

/// A search at the top level takes this long, which is about as long as our own engine's.
pub const USUAL_TIME: Duration = Duration::from_secs(1);
/// How many more moves a clock should last.
const MOVES_AHEAD: u32 = 16;

/// A dialogue that tells of its search as it goes, and can be stopped.
pub trait Driver<G: Hosted>: Dialogue<G> + Send + Sized {
    const USUAL_PROTOCOL: Protocol;

    /// Starts the program and learns what it can do. `spec` is left with the protocol to use.
    fn start(spec: &mut Spec, supervision: &Supervision) -> Result<Self, Halt>;

    fn name(&self) -> Option<String>;

    fn process(&mut self) -> &mut Process;

    /// Declines what no engine of the protocol is to be given.
    fn check_game(game: &G) -> Result<(), Decline>;

    /// Declines what this engine cannot do.
    fn check_order(&self, _game: &G, _order: &Order<G::Move>) -> Result<(), Decline> {
        Ok(())
    }

    fn can_stop(&self) -> bool {
        true
    }

    /// Sets the engine thinking.
    fn begin(&mut self, game: &G, order: &Order<G::Move>) -> Result<(), Halt>;

    /// Takes in a line that it writes while it thinks.
    fn hear(&mut self, game: &G, line: &str) -> Result<Option<Heard>, Halt>;

    fn stop(&mut self);

    /// One of its words for a move. The referee has yet to see whether it is legal.
    fn read_move(word: &str) -> Option<G::Written>;
}

/// One search, as an engine is told it. With no limit it lasts until it is stopped.
pub struct Order<M> {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<i32>,
    /// Whether `time` only begins to run when the pondering ends.
    pub is_pondering: bool,
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    pub needs_score: bool,
    /// The legal moves that it is not to choose.
    pub banned: Vec<M>,
    /// Whether it is to forget its earlier searches.
    pub is_fresh: bool,
}

impl<M: Copy + Eq> Order<M> {
    pub fn new<G: Hosted<Move = M>>(game: &G, query: &Query<'_, M>, is_fresh: bool) -> Self {
        let limits = query.limits;
        let allowed = Control::new(limits, query.signals, MOVES_AHEAD).time_to_spend();
        let usual = limits.level.and(Some(USUAL_TIME));
        let mut banned = game.legal_moves();
        banned.retain(|mv| !query.moves.contains(mv));
        Self {
            time: allowed.into_iter().chain(usual).min(),
            nodes: limits.nodes,
            depth: limits.depth,
            is_pondering: query.signals.is_pondering(),
            threads: query.threads,
            hash_mib: query.hash_mib,
            multipv: query.multipv.min(query.moves.len()),
            needs_score: query.needs_score,
            banned,
            is_fresh,
        }
    }

    /// The time to tell an engine that can be stopped. To some, 0 would mean no limit.
    pub fn told_time(&self) -> Option<Duration> {
        if self.is_pondering { None } else { Some(self.time?.max(Duration::from_millis(1))) }
    }
}

pub enum Heard {
    Report(Report),
    /// The search has ended with this word for its move, and perhaps a last report.
    Move(String, Option<Report>),
    /// It has ended, and the engine sees no move to make.
    NoMove,
}

/// What an engine says of its search at one time.
#[derive(Debug, Default, PartialEq)]
pub struct Report {
    /// From 0.
    pub place: usize,
    pub depth: Option<i32>,
    pub seldepth: usize,
    pub nodes: Option<u64>,
    pub hashfull: usize,
    pub score: Option<Score>,
    /// Whether the true score is only known to lie beyond that one.
    pub is_bound: bool,
    pub chance: Option<Chance>,
    /// Its words for the moves; none in a mere report of progress.
    pub line: Vec<String>,
}

impl Report {
    /// Far above any real evaluation, and below all that counts as a win.
    const MAX_EVALUATION: i64 = 9_000;
    const MAX_MATE_PLIES: u64 = 999;

    /// An evaluation as our score.
    pub fn evaluation(amount: i64) -> Score {
        amount.clamp(-Self::MAX_EVALUATION, Self::MAX_EVALUATION) as Score
    }

    /// The score of a win in so many plies, or of a loss if they are negative.
    pub fn mate(plies: i64) -> Score {
        let win = score::win_in(plies.unsigned_abs().min(Self::MAX_MATE_PLIES) as usize);
        if plies > 0 { win } else { -win }
    }
}
