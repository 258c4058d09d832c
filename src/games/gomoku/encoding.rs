//! Gomoku as numbers: an action is a point or a decision, and an observation is planes of stones.

use super::rules::cell::Cell;
use super::rules::game::{Gomoku, Move};
use super::rules::opening::{Opening, Task};
use super::rules::point::{LONGEST_SIDE, Point, STRIDE};
use super::rules::stage::{OpeningStep, max_declared};
use super::rules::variant::Rule;
use crate::games::encoded::Encoded;
use crate::model::{Game, GameText, Side};

/// Their actions follow those of the points. After them come the counts to declare, from 1.
const DECISIONS: [Move; 3] = [Move::Swap, Move::Stay, Move::Extend];
/// The viewer's stones, the other side's, and whether the viewer has Black.
const STONE_PLANES: usize = 3;
/// The points on offer, and the count that was declared.
const OPENING_PLANES: usize = 2;

impl Gomoku {
    fn point_index(&self, point: Point) -> usize {
        point.row() * self.board.rules().width + point.col()
    }

    /// The cells in reading order, and then some of no meaning. Whole rows of the grid are copied,
    /// each over the margin of the last, as that takes one instruction for each.
    #[inline]
    fn packed_cells(&self) -> [Cell; LONGEST_SIDE * LONGEST_SIDE + STRIDE] {
        let rules = self.board.rules();
        let mut cells = [Cell::Black; _];
        for row in 0..rules.height {
            cells[row * rules.width..][..STRIDE].copy_from_slice(self.board.row(row));
        }
        cells
    }

    /// Whether the legal moves are just the empty points.
    fn is_unrestricted(&self) -> bool {
        self.stage.is_over() && !self.board.rules().rule.restricts(self.turn)
    }
}

impl Encoded for Gomoku {
    fn action_count(&self) -> usize {
        let rules = self.board.rules();
        if self.opening == Opening::None {
            return rules.area();
        }
        let mut counts = 0;
        for step in self.opening.steps() {
            if let Task::Declare(most) = step.task {
                counts = max_declared(most, rules);
            }
        }
        rules.area() + DECISIONS.len() + usize::from(counts)
    }

    fn encode(&self, mv: Move) -> Option<usize> {
        if let Some(point) = mv.target() {
            return Some(self.point_index(point));
        }
        let place = match mv {
            Move::Declare(count) => DECISIONS.len() + usize::from(count) - 1,
            _ => DECISIONS.iter().position(|&decision| decision == mv)?,
        };
        Some(self.board.rules().area() + place)
    }

    #[inline]
    fn decode(&self, action: usize) -> Option<Move> {
        let rules = self.board.rules();
        if action < rules.area() {
            let point = Point::new(action / rules.width, action % rules.width);
            if self.stage.is_over() {
                return Some(Move::Stone(point));
            }
            return Some(match self.opening_step() {
                Some(OpeningStep::Offer { .. }) => Move::Offer(point),
                Some(OpeningStep::Pick { .. }) => Move::Pick(point),
                _ => Move::Stone(point),
            });
        }
        if action >= self.action_count() {
            return None;
        }
        let place = action - rules.area();
        Some(match place.checked_sub(DECISIONS.len()) {
            Some(earlier) => Move::Declare(earlier as u8 + 1),
            None => DECISIONS[place],
        })
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        match mv {
            Move::Stone(point) if self.is_unrestricted() => self.board.is_empty(point),
            _ => self.resolve(&mv.into()).is_ok(),
        }
    }

    fn visit_actions(&self, mut visit: impl FnMut(usize)) {
        if !self.stage.is_over() {
            return self.legal_moves().into_iter().filter_map(|mv| self.encode(mv)).for_each(visit);
        }
        if self.outcome().is_none() {
            self.board.legal_points(self.turn).for_each(|point| visit(self.point_index(point)));
        }
    }

    fn spends_actions(&self) -> bool {
        self.stage.is_over() && self.board.rules().rule != Rule::Renju
    }

    #[inline]
    fn write_mask(&self, mask: &mut [bool]) {
        if !self.is_unrestricted() {
            return self.visit_actions(|action| mask[action] = true);
        }
        let points = &mut mask[..self.board.rules().area()];
        for (is_legal, &cell) in points.iter_mut().zip(&self.packed_cells()) {
            *is_legal = cell == Cell::Empty;
        }
    }

    fn observation_shape(&self) -> Vec<usize> {
        let rules = self.board.rules();
        let opening_planes = if self.opening == Opening::None { 0 } else { OPENING_PLANES };
        vec![STONE_PLANES + opening_planes, rules.height, rules.width]
    }

    #[inline]
    fn write_observation(&self, viewer: Side, planes: &mut [u8]) {
        let area = self.board.rules().area();
        let cells = self.packed_cells();
        for (plane, side) in [viewer, !viewer].into_iter().enumerate() {
            let stone = Cell::stone(side);
            for (has_stone, &cell) in planes[plane * area..][..area].iter_mut().zip(&cells) {
                *has_stone = u8::from(cell == stone);
            }
        }
        let (colour, opening) = planes[2 * area..].split_at_mut(area);
        colour.fill(u8::from(viewer == Side::First));
        if !self.stage.is_over() && self.outcome().is_none() {
            for &point in &self.stage.offers {
                opening[self.point_index(point)] = 1;
            }
            opening[area..][..self.stage.declared.unwrap_or(0).into()].fill(1);
        }
    }
}
