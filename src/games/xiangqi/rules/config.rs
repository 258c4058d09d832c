//! What a game of Xiangqi is started with.

use super::piece::RED;
use super::placement::Handicap;
use super::position::Rule;
use crate::model::Side;

/// The rules and the start of a game. The default is the standard game, with Red to move.
///
/// ```
/// use boardline::xiangqi::{Config, Handicap};
///
/// let game = Config { handicap: Handicap::TwoHorses, ..Config::default() }.start()?;
/// assert_eq!(game.pieces().count(), 30);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Whether check must be answered.
    pub rule: Rule,
    /// Who makes the first move.
    pub first: Side,
    /// The pieces that Red plays without.
    pub handicap: Handicap,
}

impl Default for Config {
    fn default() -> Self {
        Self { rule: Rule::Standard, first: RED, handicap: Handicap::None }
    }
}
