//! What the board needs to know of a game: its size, its win length and its rule.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::point::Point;
use crate::model::{Side, Size};

pub const FIVE: usize = 5;

/// Which lines win, and whether Black has forbidden points.
///
/// ```
/// use boardline::gomoku::Rule;
///
/// assert_eq!(Rule::from_gomocup(4), Some(Rule::Renju));
/// assert_eq!("renju".parse(), Ok(Rule::Renju));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Rule {
    /// A line of the win length or longer wins.
    Freestyle,
    /// Only a line of just the win length wins.
    Standard,
    /// Black wins by exactly five, and may not make a double three, a double four or an overline.
    Renju,
    /// A line of just the win length is dead if the other side has both its ends.
    Caro,
    /// As Caro, and a longer line counts for nothing.
    CaroStandard,
}

impl Rule {
    /// The word that the protocol has after `rule=`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The number that Gomocup's `INFO rule` has for it.
    pub fn gomocup_number(self) -> u8 {
        match self {
            Self::Freestyle => 0,
            Self::Standard => 1,
            Self::Renju => 4,
            Self::Caro => 8,
            Self::CaroStandard => 9,
        }
    }

    /// The rule that Gomocup's `INFO rule` means by a number.
    pub fn from_gomocup(number: u8) -> Option<Self> {
        match number {
            // Yixin-Board means Renju by 2. Gomocup's continuous game, also 2, is not played here.
            2 | 5 => Some(Self::Renju),
            _ => Self::iter().find(|rule| rule.gomocup_number() == number),
        }
    }

    /// Whether a line that is longer than the win length wins for `side`.
    pub(crate) fn overline_wins(self, side: Side) -> bool {
        match self {
            Self::Freestyle | Self::Caro => true,
            Self::Standard | Self::CaroStandard => false,
            Self::Renju => side == Side::Second,
        }
    }

    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroStandard)
    }

    /// Whether `side` has forbidden points.
    pub(crate) fn restricts(self, side: Side) -> bool {
        self == Self::Renju && side == Side::First
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    pub win: usize,
    pub rule: Rule,
}

impl Rules {
    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    pub fn centre(&self) -> Point {
        Point::new(self.height / 2, self.width / 2)
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Point::new(row, col)))
    }

    /// How many points lie before a point and after it, along each of the four directions.
    #[inline]
    pub fn room_around(&self, point: Point) -> [[usize; 2]; 4] {
        let (above, left) = (point.row(), point.col());
        let (below, right) = (self.height - 1 - above, self.width - 1 - left);
        [
            [left, right],
            [above, below],
            [above.min(left), below.min(right)],
            [above.min(right), below.min(left)],
        ]
    }
}
