//! The lines of another engine's search, as far as our rules allow them.

use super::driver::{Driver, Report};
use crate::games::Hosted;
use crate::model::Quoted;
use crate::search::{Chance, Failure, Progress, Rating, score};

/// The moves of a line, up to the game's end. A later move that is not legal only cuts the line
/// short, since engines take their lines from hash tables, where positions collide.
pub fn check<G: Hosted, D: Driver<G>>(game: &G, words: &[String]) -> Result<Vec<G::Move>, Failure> {
    let mut game = game.clone();
    let mut moves = Vec::new();
    for word in words {
        let mv = match D::read_move(word).map(|written| game.resolve(&written)) {
            Some(Ok(mv)) => mv,
            _ if moves.is_empty() => return Err(Failure::Illegal(Quoted::new(word))),
            _ => break,
        };
        moves.push(mv);
        game.play(mv);
        if game.judge().is_some() {
            break;
        }
    }
    Ok(moves)
}

/// With the engine's own expected points, or else those that our scores come to.
pub fn rating<G: Hosted>(report: &Report) -> Option<Rating> {
    let score = report.score?;
    Some(match report.chance {
        _ if score::is_decisive(score) => {
            Rating { score, chance: Chance::new(score.signum().into()) }
        }
        Some(chance) => Rating { score, chance },
        None => Rating::by::<G, G::Analyst>(score),
    })
}

/// A line, and how far the search had come when it was found.
#[derive(Clone, PartialEq)]
pub struct Found<M> {
    pub moves: Vec<M>,
    pub rating: Rating,
    pub progress: Progress,
}

/// The latest line for each first move, best first.
pub struct Ranking<M> {
    lines: Vec<Found<M>>,
    /// The last line that had only a bound for its score. A search may end on such a one.
    bounded: Option<Found<M>>,
}

impl<M: Copy + Eq> Ranking<M> {
    pub fn new() -> Self {
        Self { lines: Vec::new(), bounded: None }
    }

    /// Returns the place that the line has taken, which leaves no gap above it.
    pub fn insert(&mut self, place: usize, line: Found<M>) -> usize {
        self.lines.retain(|known| known.moves[0] != line.moves[0]);
        let place = place.min(self.lines.len());
        self.lines.insert(place, line);
        place
    }

    pub fn note_bound(&mut self, line: Found<M>) {
        self.bounded = Some(line);
    }

    /// At most `count` lines, from that of the engine's move on. `None` if that move has none.
    pub fn led_by(&self, best: M, count: usize) -> Option<Vec<Found<M>>> {
        let current = &self.lines[..count.min(self.lines.len())];
        let mut known = current.iter().chain(&self.bounded).chain(&self.lines);
        let mut lines = vec![known.find(|line| line.moves[0] == best)?.clone()];
        lines.extend(current.iter().filter(|line| line.moves[0] != best).take(count - 1).cloned());
        lines[1..].sort_by_key(|line| -line.rating.score);
        Some(lines)
    }
}
