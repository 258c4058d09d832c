//! What a game of Gomoku is started with.

use super::opening::Opening;
use super::variant::{FIVE, Rule, Rules};
use crate::model::Size;

/// The board and the rules of a game. The default is freestyle five in a row on 16x16.
///
/// ```
/// use boardline::gomoku::{Config, Opening, Rule};
///
/// let swap2 = Config { opening: Opening::Swap2, ..Config::of_rule(Rule::Standard) }.start()?;
/// let noughts_and_crosses = Config { size: 3.into(), win: 3, ..Config::default() }.start()?;
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Sides of 3 to 26 points.
    pub size: Size,
    /// How many stones in a row win: from 3 up to the longer side, and 5 in Renju.
    pub win: usize,
    /// Which lines win, and whether Black has forbidden points.
    pub rule: Rule,
    /// How the first stones are placed and the colours chosen.
    pub opening: Opening,
}

impl Default for Config {
    fn default() -> Self {
        Self::of_rule(Rule::Freestyle)
    }
}

impl Config {
    /// Five in a row on the rule's usual board: 16x16 for freestyle, and 15x15 for the others.
    pub fn of_rule(rule: Rule) -> Self {
        let side = if rule == Rule::Freestyle { 16 } else { 15 };
        Self { size: Size::square(side), win: FIVE, rule, opening: Opening::None }
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules { width: self.size.width, height: self.size.height, win: self.win, rule: self.rule }
    }
}
