//! Searching and proving, without a session.

use std::fmt;

use super::game::{Game, check_playing, error};
use crate::games::Hosted;
use crate::model::{Game as _, zobrist};
use crate::protocol::Error;
use crate::search::{
    self, Analyst, DEFAULT_HASH_MIB, Info, Limits, MAX_HASH_MIB, MAX_THREADS, Method, Progress,
    Request, Signals, Solution, TranspositionTable, affordable_threads, score,
};
use crate::session::{Feature, Problem};

type AnalystOf<G> =
    <<G as super::game::Sealed<<G as Game>::Move, <G as Game>::Config>>::Rules as Hosted>::Analyst;

/// What a position is worth to the player who moves.
///
/// ```
/// use boardline::{Limits, Score, Searcher, xiangqi::Xiangqi};
///
/// let game = Xiangqi::from_fen("4k4/R8/9/9/9/9/9/9/9/1R1K5 w")?;
/// assert_eq!(Searcher::new().analyse(&game, Limits::depth(3)).score(), Some(Score::Mate(1)));
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// A forced win in this many of the winner's moves; negative if the other player wins.
    Mate(i32),
}

impl Score {
    fn new(score: search::Score) -> Self {
        match score::mate_moves(score) {
            Some(moves) => Self::Mate(moves),
            None => Self::Centipawns(score),
        }
    }
}

/// A move, and the play that is expected after it. See [`Analysis`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation<M> {
    /// Never empty.
    pub moves: Vec<M>,
    /// `None` for a move that was chosen without one, as a Snake pilot's is.
    pub score: Option<Score>,
}

/// What a search has found.
///
/// ```
/// use boardline::{Limits, Searcher, xiangqi::Xiangqi};
///
/// let analysis = Searcher::new().multipv(3).analyse(&Xiangqi::default(), Limits::depth(4));
/// assert_eq!((analysis.variations.len(), analysis.progress.depth), (3, 4));
/// for variation in &analysis.variations {
///     println!("{} {:?}", variation.moves[0], variation.score);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// Best first, and at most [`Searcher::multipv`]. There is none if the game is over, or
    /// is under Xiangqi's free rule.
    pub variations: Vec<Variation<M>>,
    /// How far the search had come when it last reported a variation.
    pub progress: Progress,
}

impl<M: Copy> Analysis<M> {
    /// The move to play; `None` if there is no variation.
    pub fn best(&self) -> Option<M> {
        self.variations.first()?.moves.first().copied()
    }

    /// The score of the best move.
    pub fn score(&self) -> Option<Score> {
        self.variations.first()?.score
    }
}

/// Ends one search from another thread, or from the search's own reports.
///
/// ```
/// use std::{thread, time::Duration};
///
/// use boardline::{Limits, Searcher, xiangqi::Xiangqi};
///
/// let mut searcher = Searcher::new();
/// let handle = searcher.stop_handle();
/// thread::spawn(move || {
///     thread::sleep(Duration::from_millis(50));
///     handle.stop();
/// });
/// assert!(searcher.analyse(&Xiangqi::default(), Limits::infinite()).best().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct StopHandle(Signals);

impl StopHandle {
    /// Makes the search return what it has. That holds if it has not begun yet; once it has ended,
    /// this does nothing.
    pub fn stop(&self) {
        self.0.raise_stop();
    }
}

/// Finds and proves moves: the engine behind `go` and `solve`. In Snake it asks the config's pilot.
///
/// It keeps its hash table and a pilot's plan from one search to the next, so use one for a whole
/// game. It takes its memory at the first search, and searches on the caller's thread.
///
/// ```
/// use boardline::{Game, GameResult, Limits, Searcher, snake::Config};
///
/// let mut game = Config { size: 6.into(), ..Config::default() }.start()?;
/// let mut searcher = Searcher::new();
/// while let Some(step) = searcher.analyse(&game, Limits::default()).best() {
///     game.play(step)?;
/// }
/// assert_eq!(game.outcome().unwrap().result, GameResult::Won);
/// # Ok::<(), boardline::Error>(())
/// ```
pub struct Searcher<G: Game> {
    analyst: AnalystOf<G>,
    table: TranspositionTable,
    /// Those of the next search alone, so that a late stop cannot end a later one.
    signals: Signals,
    threads: usize,
    multipv: usize,
    seed: u64,
}

impl<G: Game> Default for Searcher<G> {
    fn default() -> Self {
        Self {
            analyst: Default::default(),
            table: TranspositionTable::new(DEFAULT_HASH_MIB),
            signals: Signals::default(),
            threads: 1,
            multipv: 1,
            seed: 0,
        }
    }
}

impl<G: Game> Searcher<G> {
    /// A searcher with one thread, one variation and 32 MiB of hash.
    pub fn new() -> Self {
        Self::default()
    }

    /// Searches on this many threads, from 1 to 256, or on as many as there is memory for.
    ///
    /// ```
    /// # use boardline::{Limits, Searcher, gomoku::Gomoku};
    /// let mut searcher = Searcher::new().threads(2).hash_mib(64);
    /// assert!(searcher.analyse(&Gomoku::default(), Limits::nodes(1_000)).best().is_some());
    /// ```
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Has a hash table of this size, from 1 to 65,536 MiB, or of what the system grants.
    #[must_use]
    pub fn hash_mib(self, mib: usize) -> Self {
        Self { table: TranspositionTable::new(mib.clamp(1, MAX_HASH_MIB)), ..self }
    }

    /// Ranks this many moves, at least one, each with its own variation.
    #[must_use]
    pub fn multipv(self, variations: usize) -> Self {
        Self { multipv: variations.max(1), ..self }
    }

    /// Draws a level's mistakes, and the choice among equal openings, from this seed in place of 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A handle that stops the next call of `analyse`, `analyse_with` or `solve`, and no other.
    pub fn stop_handle(&self) -> StopHandle {
        StopHandle(self.signals.clone())
    }

    /// Forgets all that earlier searches have learnt.
    pub fn clear(&mut self) {
        self.analyst = Default::default();
        self.table.clear();
    }

    /// Searches for the best moves.
    ///
    /// ```
    /// # use boardline::{Game, Limits, Searcher, xiangqi::Xiangqi};
    /// let game = Xiangqi::default();
    /// let best = Searcher::new().analyse(&game, Limits::nodes(2_000)).best();
    /// assert!(game.legal_moves().contains(&best.unwrap()));
    /// ```
    pub fn analyse(&mut self, game: &G, limits: Limits) -> Analysis<G::Move> {
        self.analyse_with(game, limits, |_| {})
    }

    /// As [`analyse`](Self::analyse), and calls `report` with the analysis so far whenever a
    /// variation is settled.
    ///
    /// ```
    /// # use boardline::{Limits, Searcher, xiangqi::Xiangqi};
    /// let mut depths = Vec::new();
    /// Searcher::new().analyse_with(&Xiangqi::default(), Limits::depth(3), |analysis| {
    ///     depths.push(analysis.progress.depth);
    /// });
    /// assert_eq!(depths, [1, 2, 3]);
    /// ```
    pub fn analyse_with(
        &mut self,
        game: &G,
        limits: Limits,
        mut report: impl FnMut(&Analysis<G::Move>),
    ) -> Analysis<G::Move> {
        let limits = if limits.is_open() { Limits::level(Limits::TOP_LEVEL) } else { limits };
        let mut analysis = Analysis { variations: Vec::new(), progress: Progress::default() };
        let mut note = |Info { progress, rank, score, line }: Info<'_, G::Move>| {
            analysis.variations.truncate(rank - 1);
            let score = Some(Score::new(score));
            analysis.variations.push(Variation { moves: line.to_vec(), score });
            analysis.progress = progress;
            report(&analysis);
        };
        let found = self.consult(game, limits, &mut note, |analyst, request| {
            analyst.analyse(game.rules(), request).lines
        });
        analysis.variations.clear();
        for line in found.unwrap_or_default() {
            let score = line.score.map(Score::new);
            analysis.variations.push(Variation { moves: line.moves, score });
        }
        analysis
    }

    /// Proves what the position is worth. It refuses a game that is over or under Xiangqi's free rule,
    /// and a method that the game lacks. Snake has none.
    ///
    /// ```
    /// # use boardline::{Game, Limits, Method, Searcher, Verdict, gomoku::Gomoku};
    /// let mut game = Gomoku::default();
    /// for word in ["7,7", "0,0", "7,8", "0,2", "7,9", "0,4"] {
    ///     game.play(game.parse_move(word)?)?;
    /// }
    /// let solution = Searcher::new().solve(&game, Method::Vcf, Limits::default())?;
    /// assert_eq!((solution.verdict, solution.winning_moves()), (Verdict::Win, Some(2)));
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn solve(
        &mut self,
        game: &G,
        method: Method,
        limits: Limits,
    ) -> Result<Solution<G::Move>, Error> {
        let solution = self.consult(game, limits, &mut |_| {}, |analyst, request| {
            analyst.solve(game.rules(), method, request)
        })?;
        let lack = if method == Method::Any { Feature::Solver } else { Feature::Method(method) };
        solution.ok_or_else(|| error(Problem::Lacks(G::Rules::KIND, lack)))
    }

    fn consult<T>(
        &mut self,
        game: &G,
        limits: Limits,
        report: &mut dyn FnMut(Info<'_, G::Move>),
        work: impl FnOnce(&mut AnalystOf<G>, &mut Request<'_, G::Move>) -> T,
    ) -> Result<T, Error> {
        let signals = std::mem::take(&mut self.signals);
        if !game.rules().is_judged() {
            return Err(error(Problem::Lacks(G::Rules::KIND, Feature::Engine)));
        }
        check_playing::<G::Rules>(game.outcome())?;
        if self.threads > 1 {
            self.table.claim_memory();
        }
        let moves = game.legal_moves();
        let mut request = Request {
            multipv: self.multipv.min(moves.len()),
            moves,
            limits,
            threads: affordable_threads(self.threads),
            // A level must not err alike in every position.
            seed: zobrist::key(self.seed ^ game.rules().position_key().unwrap_or(0)),
            table: &mut self.table,
            signals: &signals,
            report,
        };
        Ok(work(&mut self.analyst, &mut request))
    }
}

impl<G: Game> fmt::Debug for Searcher<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("threads", &self.threads)
            .field("hash_mib", &self.table.mib())
            .field("multipv", &self.multipv)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
