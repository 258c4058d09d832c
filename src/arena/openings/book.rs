//! A book of random openings, each of them even, and no two alike.

use std::collections::{HashSet, VecDeque};
use std::num::NonZeroUsize;
use std::thread;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::error::OpeningError;
use super::random::Generator;
use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;
use crate::model::{Cell, Cells, Size};

/// The openings that each thread draws before the threads meet again.
const BATCH: u64 = 4;
/// After this many numbers in a row gave no new opening, none is taken to be left.
const MAX_BARREN: u32 = 100;

pub struct Book<'a, G: MatchGame> {
    generator: Generator,
    start: &'a Referee<G>,
    threads: usize,
    /// How many of the generator's numbers have been drawn.
    drawn: u64,
    /// In the order of their numbers, so that the book is the same with any number of threads.
    waiting: VecDeque<Option<Referee<G>>>,
    positions: HashSet<String>,
}

impl<'a, G: MatchGame> Book<'a, G> {
    pub fn new(generator: Generator, start: &'a Referee<G>, threads: NonZeroUsize) -> Self {
        let threads = thread::available_parallelism().map_or(1, |cores| cores.min(threads).get());
        Self {
            generator,
            start,
            threads,
            drawn: 0,
            waiting: VecDeque::new(),
            positions: HashSet::new(),
        }
    }

    pub fn len(&self) -> u64 {
        self.positions.len() as u64
    }

    pub fn next_opening(&mut self) -> Result<Vec<G::Move>, OpeningError> {
        for _ in 0..MAX_BARREN {
            if self.waiting.is_empty() {
                self.draw_batch()?;
            }
            if let Some(opening) = self.waiting.pop_front().flatten()
                && self.positions.insert(canonical(opening.game()))
            {
                return Ok(opening.into_record().tree.main_line().copied().collect());
            }
        }
        Err(OpeningError::Exhausted { found: self.len(), plies: self.generator.plies })
    }

    fn draw_batch(&mut self) -> Result<(), OpeningError> {
        let Self { generator, start, drawn, threads, .. } = *self;
        self.drawn += threads as u64 * BATCH;
        let draw = |number| Some(generator.draw(number, start).filter(|it| it.is_even)?.opening);
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        self.waiting = pool.install(|| (drawn..self.drawn).into_par_iter().map(draw).collect());
        Ok(())
    }
}

/// The same for all positions that are reflections or rotations of each other.
fn canonical<G: MatchGame>(game: &G) -> String {
    let cells = game.letters();
    let mut images = vec![mirrored(&cells), cells];
    if game.board_of_points().is_some() {
        images.extend(images.iter().map(flipped).collect::<Vec<_>>());
        if images[0].size.width == images[0].size.height {
            images.extend(images.iter().map(transposed).collect::<Vec<_>>());
        }
    }
    let letters = images.iter().map(|image| image.letters(|letter| letter));
    letters.min().unwrap_or_default()
}

fn mirrored(cells: &Cells<char>) -> Cells<char> {
    let Size { width, .. } = cells.size;
    Cells::from_fn(cells.size, |row, col| cells.at(Cell::new(row, width - 1 - col)))
}

fn flipped(cells: &Cells<char>) -> Cells<char> {
    let Size { height, .. } = cells.size;
    Cells::from_fn(cells.size, |row, col| cells.at(Cell::new(height - 1 - row, col)))
}

/// Of a square board.
fn transposed(cells: &Cells<char>) -> Cells<char> {
    Cells::from_fn(cells.size, |row, col| cells.at(Cell::new(col, row)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Gomoku, Xiangqi};

    fn after<G: MatchGame>(size: Option<&str>, moves: &str) -> String {
        let mut game = crate::model::testing::started::<G>(
            &size.map_or(String::new(), |size| format!("size={size}")),
            0,
        )
        .unwrap();
        for word in moves.split(' ') {
            game.play(game.read_move(word).ok().unwrap());
        }
        canonical(&game)
    }

    #[test]
    fn transpositions_and_symmetric_positions_are_alike() {
        let xiangqi = |moves| after::<Xiangqi>(None, moves);
        assert_eq!(xiangqi("h2e2 h9g7 a3a4"), xiangqi("i3i4 b9c7 b2e2"));
        assert_ne!(xiangqi("h2e2 h9g7"), xiangqi("h2e2 b9c7"));
        let square = |moves| after::<Gomoku>(Some("9"), moves);
        for image in ["1,0 4,4", "8,7 4,4", "7,0 4,4"] {
            assert_eq!(square("0,1 4,4"), square(image));
        }
        assert_ne!(square("0,1 4,4"), square("4,4 0,1"));
        let oblong = |moves| after::<Gomoku>(Some("9x7"), moves);
        assert_eq!(oblong("0,1"), oblong("6,7"));
        assert_ne!(oblong("0,1"), oblong("1,0"));
    }
}
