//! All that the seed decides: apples and obstacles.
//!
//! Saved games depend on every detail here, so none may change. `docs/snake.md` is the format.

use std::collections::BinaryHeap;

use rand::Rng;
use rand_pcg::Pcg64;

use super::cell_set::CellSet;
use super::grid::{Cell, Direction, Grid};

const APPLE_STREAM: u128 = 0;
const OBSTACLE_STREAM: u128 = 1;

/// A number below `bound`, from exactly one output. The bias is under 2^-48.
fn below(generator: &mut Pcg64, bound: usize) -> usize {
    ((u128::from(generator.next_u64()) * bound as u128) >> u64::BITS) as usize
}

/// Where the apple goes when `score` have been eaten.
pub fn apple(seed: u64, score: u32, free: &CellSet) -> Option<Cell> {
    let mut generator = Pcg64::new(seed.into(), APPLE_STREAM);
    generator.advance(score.into());
    free.nth(below(&mut generator, free.len()))
}

/// The cells beside the head that obstacles leave open: the first step, straight on if it can be.
/// A body that cuts the board in two keeps a way into both halves.
pub fn doorways(grid: Grid, body: &[Cell]) -> Vec<Cell> {
    let cuts_board = body.len() == grid.width && !grid.wrap;
    [Direction::Right, Direction::Up, Direction::Down]
        .into_iter()
        .filter_map(|way| grid.step(body[0], way))
        .filter(|cell| !body.contains(cell))
        .take(if cuts_board { 2 } else { 1 })
        .collect()
}

/// Grows a random tree over the free cells from the doorways, then turns `count` random leaves into
/// obstacles, one by one. What is left of the tree keeps the free cells connected.
pub fn obstacles(seed: u64, grid: Grid, body: &[Cell], count: usize) -> CellSet {
    let mut placed = CellSet::new(grid.area());
    if count == 0 {
        return placed;
    }
    let mut generator = Pcg64::new(seed.into(), OBSTACLE_STREAM);
    let parents = random_tree(&mut generator, grid, body);
    let mut children = vec![0_u8; grid.area()];
    for &parent in parents.iter().flatten() {
        children[usize::from(parent)] += 1;
    }
    let is_leaf = |cell: Cell, children: &[u8]| {
        children[usize::from(cell)] == 0 && parents[usize::from(cell)].is_some()
    };
    let mut leaves: Vec<Cell> = grid.cells().filter(|&cell| is_leaf(cell, &children)).collect();
    while placed.len() < count && !leaves.is_empty() {
        let leaf = leaves.swap_remove(below(&mut generator, leaves.len()));
        placed.insert(leaf);
        if let Some(parent) = parents[usize::from(leaf)] {
            children[usize::from(parent)] -= 1;
            if is_leaf(parent, &children) {
                leaves.push(parent);
            }
        }
    }
    placed
}

/// Each cell's parent; the body and the doorways have none. Prim's algorithm on random weights
/// spreads the leaves evenly, where growing at a random cell would push them to the edges.
fn random_tree(generator: &mut Pcg64, grid: Grid, body: &[Cell]) -> Vec<Option<Cell>> {
    let mut parents = vec![None; grid.area()];
    let mut reached = CellSet::new(grid.area());
    for &cell in body {
        reached.insert(cell);
    }
    let roots = doorways(grid, body).into_iter().map(|cell| (u64::MAX, cell, None));
    let mut frontier: BinaryHeap<_> = roots.collect();
    while let Some((_, cell, parent)) = frontier.pop() {
        if reached.insert(cell) {
            parents[usize::from(cell)] = parent;
            let beyond = grid.neighbours(cell).filter(|&next| !reached.contains(next));
            frontier.extend(beyond.map(|next| (generator.next_u64(), next, Some(cell))));
        }
    }
    parents
}
