//! The opening rules, each as a list of steps.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::point::Point;
use crate::model::Side;

/// How the first stones are placed and the colours chosen. The legal moves follow it.
///
/// ```
/// use boardline::Game;
/// use boardline::gomoku::{Config, Opening, Rule};
///
/// let game = Config { opening: Opening::Rif, ..Config::of_rule(Rule::Renju) }.start()?;
/// assert_eq!(game.legal_moves().len(), 1);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Opening {
    /// Play is free from the start.
    #[default]
    None,
    /// The first stone is on the centre, and the third outside the central 5x5.
    Pro,
    /// As Pro, with the third stone outside the central 7x7.
    LongPro,
    /// The second player may swap after the first stone.
    Swap1,
    /// The first player places three stones, and the second chooses a colour.
    Swap,
    /// As Swap; or the second player adds two stones, and lets the first choose.
    Swap2,
    /// Renju: three stones, a swap, and two offers for the fifth move.
    Rif,
    /// Renju: as RIF, with the number of offers declared before the swap.
    Yamaguchi,
    /// Renju: White declares up to eight offers after the fourth stone, and Black may swap again.
    Soosorv8,
    /// Renju: a swap after each of five stones, or ten offers for the fifth.
    Taraguchi10,
}

/// Where a stone may go. The squares lie around the centre, and are given by their odd side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Anywhere,
    Inside(usize),
    Outside(usize),
}

impl Zone {
    pub fn contains(self, point: Point, centre: Point) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Inside(side) => point.distance(centre) <= side / 2,
            Self::Outside(side) => point.distance(centre) > side / 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Places the next stone, whatever its colour.
    Stone(Zone),
    /// Swaps or stays; or, if there is an extension, goes on by those steps instead.
    Choose {
        extension: &'static [RuleStep],
    },
    /// Says how many offers there will be: up to this many, or as many as the board allows.
    Declare(Option<u8>),
    /// Offers this many fifth moves, or as many as were declared.
    Offer(Option<u8>),
    Pick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleStep {
    /// It falls to whoever has this colour at the time.
    pub by: Side,
    pub task: Task,
}

const fn black(task: Task) -> RuleStep {
    RuleStep { by: Side::First, task }
}

const fn white(task: Task) -> RuleStep {
    RuleStep { by: Side::Second, task }
}

const fn inside(side: usize) -> Task {
    Task::Stone(Zone::Inside(side))
}

const STONE: Task = Task::Stone(Zone::Anywhere);
const CHOOSE: Task = Task::Choose { extension: &[] };

const PRO: &[RuleStep] = &[black(inside(1)), white(STONE), black(Task::Stone(Zone::Outside(5)))];
const LONG_PRO: &[RuleStep] =
    &[black(inside(1)), white(STONE), black(Task::Stone(Zone::Outside(7)))];
const SWAP1: &[RuleStep] = &[black(STONE), white(CHOOSE)];
const SWAP: &[RuleStep] = &[black(STONE), black(STONE), black(STONE), white(CHOOSE)];
const SWAP2: &[RuleStep] = &[
    black(STONE),
    black(STONE),
    black(STONE),
    white(Task::Choose { extension: &[white(STONE), white(STONE), black(CHOOSE)] }),
];
const RIF: &[RuleStep] = &[
    black(inside(1)),
    black(inside(3)),
    black(inside(5)),
    white(CHOOSE),
    white(STONE),
    black(Task::Offer(Some(2))),
    white(Task::Pick),
];
const YAMAGUCHI: &[RuleStep] = &[
    black(inside(1)),
    black(inside(3)),
    black(inside(5)),
    black(Task::Declare(None)),
    white(CHOOSE),
    white(STONE),
    black(Task::Offer(None)),
    white(Task::Pick),
];
const SOOSORV8: &[RuleStep] = &[
    black(inside(1)),
    black(inside(3)),
    black(inside(5)),
    white(CHOOSE),
    white(STONE),
    white(Task::Declare(Some(8))),
    black(CHOOSE),
    black(Task::Offer(None)),
    white(Task::Pick),
];
const TARAGUCHI10: &[RuleStep] = &[
    black(inside(1)),
    white(CHOOSE),
    white(inside(3)),
    black(CHOOSE),
    black(inside(5)),
    white(CHOOSE),
    white(inside(7)),
    black(Task::Choose { extension: &[black(Task::Offer(Some(10))), white(Task::Pick)] }),
    black(inside(9)),
    white(CHOOSE),
];

impl Opening {
    /// The word that the protocol has after `opening=`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn steps(self) -> &'static [RuleStep] {
        match self {
            Self::None => &[],
            Self::Pro => PRO,
            Self::LongPro => LONG_PRO,
            Self::Swap1 => SWAP1,
            Self::Swap => SWAP,
            Self::Swap2 => SWAP2,
            Self::Rif => RIF,
            Self::Yamaguchi => YAMAGUCHI,
            Self::Soosorv8 => SOOSORV8,
            Self::Taraguchi10 => TARAGUCHI10,
        }
    }

    /// Whether it was made for Renju, which is then the default rule.
    pub(crate) fn is_for_renju(self) -> bool {
        matches!(self, Self::Rif | Self::Yamaguchi | Self::Soosorv8 | Self::Taraguchi10)
    }

    /// The shortest side of a board that has room for its squares and its offers.
    pub(crate) fn shortest_side(self) -> usize {
        match self {
            Self::None | Self::Swap1 | Self::Swap | Self::Swap2 => 0,
            Self::Pro | Self::Rif | Self::Yamaguchi | Self::Soosorv8 => 7,
            Self::LongPro | Self::Taraguchi10 => 9,
        }
    }
}
