//! The state machine that follows an opening rule's steps.

use super::board::Board;
use super::moves::Move;
use super::opening::{Opening, RuleStep, Task, Zone};
use super::point::Point;
use super::symmetry::Symmetries;
use super::variant::Rules;
use crate::model::{Seat, Side};

/// The stones on the board when the fifth move is offered.
const STONES_BEFORE_OFFERS: usize = 4;
/// Those stones make at most this many points alike.
const MAX_TWINS: usize = 4;

/// The most fifth moves that may be called for: the rule's `most`, or else all that surely differ.
pub fn max_declared(most: Option<u8>, rules: &Rules) -> u8 {
    most.unwrap_or(((rules.area() - STONES_BEFORE_OFFERS) / MAX_TWINS) as u8)
}

/// What the player to act must do. It converts to the word after `phase=`.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum OpeningStep {
    Stone { number: usize, side: Side, zone: Zone },
    Choose { extension: Option<Extension>, declared: Option<u8> },
    Declare { most: u8 },
    Offer { count: u8, offers: Vec<Point> },
    Pick { offers: Vec<Point> },
}

/// What `extend` leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    TwoStones,
    Offers(u8),
}

/// How a move breaks an opening rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpeningViolation {
    /// Something else is due.
    Undue(OpeningStep),
    /// A decision, when none is left to make.
    NoDecision,
    Offered(Point),
    /// The offer mirrors this earlier one.
    Symmetric(Point),
}

/// How far an opening has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    /// The steps to come; none once the opening is over.
    pub steps: &'static [RuleStep],
    /// The player who has Black.
    pub black: Seat,
    pub declared: Option<u8>,
    /// The fifth moves that are on offer.
    pub offers: Vec<Point>,
}

impl Stage {
    pub fn new(steps: &'static [RuleStep]) -> Self {
        Self { steps, black: Seat::First, declared: None, offers: Vec::new() }
    }

    /// A position that was set up is inside the opening if its stones are just those that come
    /// before the first decision, or some of them. Any other is past it.
    pub fn resume(opening: Opening, board: &Board, turn: Side) -> Self {
        let count = board.stone_count();
        let whites = board.stones().filter(|&(_, side)| side == Side::Second).count();
        let is_in_turn = whites == count / 2 && turn.index() == count % 2;
        let is_stone = |step: &RuleStep| matches!(step.task, Task::Stone(_));
        match opening.steps().split_at_checked(count) {
            Some((done, to_come)) if is_in_turn && done.iter().all(is_stone) => Self::new(to_come),
            _ => Self::new(&[]),
        }
    }

    pub fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn seat(&self, side: Side) -> Seat {
        if side == Side::First { self.black } else { !self.black }
    }

    /// `None` once the opening is over.
    pub fn opening_step(&self, board: &Board, turn: Side) -> Option<OpeningStep> {
        Some(match self.steps.first()?.task {
            Task::Stone(zone) => {
                OpeningStep::Stone { number: board.stone_count() + 1, side: turn, zone }
            }
            Task::Choose { extension } => {
                let extension = extension.first().map(|step| match step.task {
                    Task::Offer(count) => Extension::Offers(self.offer_count(count)),
                    _ => Extension::TwoStones,
                });
                OpeningStep::Choose { extension, declared: self.declared }
            }
            Task::Declare(most) => OpeningStep::Declare { most: max_declared(most, board.rules()) },
            Task::Offer(count) => {
                OpeningStep::Offer { count: self.offer_count(count), offers: self.offers.clone() }
            }
            Task::Pick => OpeningStep::Pick { offers: self.offers.clone() },
        })
    }

    fn offer_count(&self, fixed: Option<u8>) -> u8 {
        fixed.or(self.declared).unwrap_or(1)
    }

    /// Takes a move that the step allows.
    pub fn advance(&mut self, mv: Move) {
        let Some((step, later)) = self.steps.split_first() else { return };
        match (mv, step.task) {
            (Move::Swap, _) => self.black = !self.black,
            (Move::Declare(count), _) => self.declared = Some(count),
            (Move::Pick(_), _) => self.offers.clear(),
            (Move::Extend, Task::Choose { extension }) => {
                self.steps = extension;
                return;
            }
            (Move::Offer(point), Task::Offer(count)) => {
                self.offers.push(point);
                if self.offers.len() < self.offer_count(count).into() {
                    return;
                }
            }
            _ => {}
        }
        self.steps = later;
    }
}

impl OpeningStep {
    /// The moves that meet it.
    pub fn moves(&self, board: &Board) -> Vec<Move> {
        match self {
            &Self::Stone { side, zone, .. } => {
                let is_inside = |&point: &Point| zone.contains(point, board.rules().centre());
                board.legal_points(side).filter(is_inside).map(Move::Stone).collect()
            }
            Self::Choose { extension, .. } => [Move::Swap, Move::Stay]
                .into_iter()
                .chain(extension.map(|_| Move::Extend))
                .collect(),
            &Self::Declare { most } => (1..=most).map(Move::Declare).collect(),
            Self::Offer { offers, .. } => {
                let symmetries = Symmetries::of(board);
                let is_new = |&point: &Point| symmetries.twin(point, offers).is_none();
                board.legal_points(Side::First).filter(is_new).map(Move::Offer).collect()
            }
            Self::Pick { offers } => offers.iter().copied().map(Move::Pick).collect(),
        }
    }

    /// Why a move does not meet it.
    pub fn violation(self, mv: Move, board: &Board) -> OpeningViolation {
        if let (Self::Offer { offers, .. }, Move::Offer(point)) = (&self, mv)
            && let Some(twin) = Symmetries::of(board).twin(point, offers)
        {
            return if twin == point {
                OpeningViolation::Offered(point)
            } else {
                OpeningViolation::Symmetric(twin)
            };
        }
        OpeningViolation::Undue(self)
    }
}
