//! Random openings that a short search finds even.

use rand::Rng;
use rand_pcg::Pcg32;

use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;
use crate::search::{Analyst, Limits, Request, Score, Signals, Table, score};

/// A random opening is even if a search of so many nodes scores it within so much of zero.
const ASSESSING_NODES: u64 = 10_000;
const EVEN_SCORE: Score = 100;
/// After this many uneven ones, the most even is taken.
const MOST_TRIES: usize = 40;
const HASH_MIB: usize = 1;

/// `None` if every one that was tried was already decided.
pub fn draw_even<G: MatchGame>(
    rng: &mut Pcg32,
    plies: u8,
    start: &Referee<G>,
) -> Option<Referee<G>> {
    let mut best: Option<(Score, Referee<G>)> = None;
    for _ in 0..MOST_TRIES {
        let Some(opening) = draw(rng, plies, start) else { continue };
        let Some(lead) = assess(opening.game()).map(Score::abs) else { continue };
        if lead <= EVEN_SCORE {
            return Some(opening);
        }
        if best.as_ref().is_none_or(|(least, _)| lead < *least) {
            best = Some((lead, opening));
        }
    }
    best.map(|(_, opening)| opening)
}

/// Plays random moves; `None` if they end the game.
fn draw<G: MatchGame>(rng: &mut Pcg32, plies: u8, start: &Referee<G>) -> Option<Referee<G>> {
    let mut opening = start.clone();
    for _ in 0..plies {
        let mut moves = opening.game().opening_moves();
        // Sorted, so that the order of move generation does not decide the opening.
        moves.sort_by_cached_key(ToString::to_string);
        opening.play(*moves.get(below(moves.len(), rng))?);
    }
    opening.outcome().is_none().then_some(opening)
}

/// A random number below `end`, by a method that no new release of `rand` can change.
fn below(end: usize, rng: &mut Pcg32) -> usize {
    ((u64::from(rng.next_u32()) * end as u64) >> u32::BITS) as usize
}

/// The score for the side to move; `None` for a forced win or loss.
fn assess<G: MatchGame>(game: &G) -> Option<Score> {
    let mut request = Request {
        moves: game.legal_moves(),
        limits: Limits { nodes: Some(ASSESSING_NODES), ..Limits::default() },
        threads: 1,
        multipv: 1,
        seed: 0,
        table: &mut Table::new(HASH_MIB),
        signals: &Signals::default(),
        report: &mut |_| {},
    };
    let analysis = G::Analyst::default().analyse(game, &mut request);
    analysis.score().filter(|&score| !score::is_decisive(score))
}
