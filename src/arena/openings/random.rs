//! Random openings that a short search finds even.

use std::fmt;

use rand::Rng;
use rand_pcg::Pcg32;

use super::error::OpeningError;
use crate::arena::args::OpeningArgs;
use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;
use crate::search::{Analyst, Limits, Request, Score, Signals, TranspositionTable, score};

/// After this many uneven ones, the most even is taken.
const MAX_TRIES: usize = 40;
/// A book is made once, and half of the Gomoku openings that a match's own search finds even are
/// not even to a longer one.
const BOOK_NODES: u64 = 160_000;
/// Each search of an opening is this many times longer than the one that it has passed.
const NODES_GROWTH: u64 = 4;
/// A search gets a MiB of hash table for so many nodes, within the most.
const NODES_A_MIB: u64 = 50_000;
const MAX_HASH_MIB: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Generator {
    pub seed: u64,
    pub plies: u8,
    /// An opening is even if searches of up to so many nodes score it within `even_score` of zero.
    pub even_nodes: u64,
    pub even_score: Score,
}

pub struct Drawn<G: MatchGame> {
    pub opening: Referee<G>,
    pub is_even: bool,
}

impl Generator {
    pub const USUAL: Self = Self { seed: 0, plies: 4, even_nodes: 10_000, even_score: 100 };

    /// Under an opening rule the engines place the stones, unless `before_choice` are asked for.
    pub fn new(args: &OpeningArgs, before_choice: Option<u8>) -> Result<Self, OpeningError> {
        let is_book = args.print.is_some();
        let plies = match (args.random_plies, before_choice) {
            (Some(plies), Some(only)) if plies != 0 && plies != only => {
                return Err(OpeningError::Plies(only));
            }
            (Some(plies), _) => plies,
            (None, Some(only)) if is_book => only,
            (None, Some(_)) => 0,
            (None, None) => Self::USUAL.plies,
        };
        let usual_nodes = if is_book { BOOK_NODES } else { Self::USUAL.even_nodes };
        Ok(Self {
            seed: args.seed,
            plies,
            even_nodes: args.even_nodes.map_or(usual_nodes, |nodes| nodes.get()),
            even_score: args.even_score.map_or(Self::USUAL.even_score, Score::from),
        })
    }

    /// The opening of this number; `None` if every one that was tried was already decided.
    pub fn draw<G: MatchGame>(self, number: u64, start: &Referee<G>) -> Option<Drawn<G>> {
        if self.plies == 0 {
            return Some(Drawn { opening: start.clone(), is_even: true });
        }
        let rng = &mut Pcg32::new(self.seed, number);
        let mut best: Option<(Score, Referee<G>)> = None;
        for _ in 0..MAX_TRIES {
            let Some(opening) = play_at_random(rng, self.plies, start) else { continue };
            let Some(lead) = self.lead(opening.game()) else { continue };
            if lead <= self.even_score {
                return Some(Drawn { opening, is_even: true });
            }
            if best.as_ref().is_none_or(|(least, _)| lead < *least) {
                best = Some((lead, opening));
            }
        }
        best.map(|(_, opening)| Drawn { opening, is_even: false })
    }

    /// How far either side is ahead; `None` for a forced win. The search grows only while the
    /// position looks even, which most do not.
    fn lead<G: MatchGame>(self, game: &G) -> Option<Score> {
        let mut nodes = self.even_nodes.min(Self::USUAL.even_nodes);
        loop {
            let lead = assess(game, nodes)?.abs();
            if lead > self.even_score || nodes == self.even_nodes {
                return Some(lead);
            }
            nodes = nodes.saturating_mul(NODES_GROWTH).min(self.even_nodes);
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, plies, even_nodes, even_score } = *self;
        write!(f, "random seed={seed} plies={plies}")?;
        if *self != (Self { seed, plies, ..Self::USUAL }) {
            write!(f, " even-nodes={even_nodes} even-score={even_score}")?;
        }
        Ok(())
    }
}

/// Plays random moves; `None` if they end the game.
fn play_at_random<G: MatchGame>(
    rng: &mut Pcg32,
    plies: u8,
    start: &Referee<G>,
) -> Option<Referee<G>> {
    let mut opening = start.clone();
    for _ in 0..plies {
        let mut moves = opening.game().opening_moves();
        // Sorted, so that the order of move generation does not decide the opening.
        moves.sort_by_cached_key(ToString::to_string);
        opening.play(*moves.get(below(moves.len(), rng))?);
    }
    if opening.outcome().is_none() { Some(opening) } else { None }
}

/// A random number below `end`, by a method that no new release of `rand` can change.
fn below(end: usize, rng: &mut Pcg32) -> usize {
    ((u64::from(rng.next_u32()) * end as u64) >> u32::BITS) as usize
}

/// The score for the side to move; `None` for a forced win or loss.
fn assess<G: MatchGame>(game: &G, nodes: u64) -> Option<Score> {
    let mut request = Request {
        moves: game.legal_moves(),
        limits: Limits { nodes: Some(nodes), ..Limits::default() },
        threads: 1,
        multipv: 1,
        seed: 0,
        table: &mut TranspositionTable::new((nodes / NODES_A_MIB).clamp(1, MAX_HASH_MIB) as usize),
        signals: &Signals::default(),
        report: &mut |_| {},
    };
    let analysis = G::Analyst::default().analyse(game, &mut request);
    analysis.score().filter(|&score| !score::is_decisive(score))
}
