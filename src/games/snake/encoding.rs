//! Snake as numbers: an action is a direction, and an observation is each cell's content.

use super::rules::game::Snake;
use super::rules::grid::Direction;
use super::rules::position::Content;
use crate::games::encoded::Encoded;
use crate::model::Side;

const MAX_KEPT_STEPS: usize = 1 << 16;

const fn code(content: Content) -> u8 {
    match content {
        Content::Free => 0,
        Content::Head => 1,
        Content::Body => 2,
        Content::Apple => 3,
        Content::Obstacle => 4,
    }
}

impl Encoded for Snake {
    fn action_count(&self) -> usize {
        Direction::ALL.len()
    }

    fn encode(&self, way: Direction) -> Option<usize> {
        Some(way as usize)
    }

    #[inline]
    fn decode(&self, action: usize) -> Option<Direction> {
        Direction::ALL.get(action).copied()
    }

    /// Every step is legal, so the mask has those that survive.
    #[inline]
    fn write_mask(&self, mask: &mut [bool]) {
        mask.copy_from_slice(&Direction::ALL.map(
            #[inline(always)]
            |way| self.position().is_safe(way),
        ));
    }

    fn observation_shape(&self) -> Vec<usize> {
        vec![self.position().grid.height, self.position().grid.width]
    }

    #[inline]
    fn write_observation(&self, _viewer: Side, cells: &mut [u8]) {
        self.position().visit_taken(|cell, content| cells[usize::from(cell)] = code(content));
    }

    fn start_again(&mut self, _start: &Self, seed: u64) {
        self.reseed(seed);
    }

    #[inline]
    fn trim_history(&mut self) {
        if self.plies() >= MAX_KEPT_STEPS {
            *self = self.with_state(self.state().clone());
        }
    }
}
