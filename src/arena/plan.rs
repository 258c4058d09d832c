//! A match whose arguments have been checked.

use std::ops::Range;

use super::args::Args;
use super::spec::{self, SpecError};
use crate::external::Spec;
use crate::model::GameKind;

/// The games to play when nothing else ends the match.
const USUAL_GAMES: u64 = 100;
/// The end of a range that only a test's verdict ends. JavaScript can still hold it.
const ENDLESS: u64 = 1 << 52;

pub struct Plan<'a> {
    pub args: &'a Args,
    pub specs: [Spec; 2],
    /// The openings to play, each with both colours; or the seeds that both engines play.
    pub range: Range<u64>,
    /// In Snake, the two runs of a seed make one game.
    games_a_pair: u64,
}

impl<'a> Plan<'a> {
    /// `openings` is how many there are, if not endless.
    pub fn new(args: &'a Args, game: GameKind, openings: Option<u64>) -> Result<Self, SpecError> {
        let specs = spec::read_both(&args.engines.0, &args.each, args.limits, game)?;
        let games_a_pair = if game.has_two_sides() { 2 } else { 1 };
        let pairs = match (args.games, openings, args.sprt) {
            (Some(games), ..) => games.get().div_ceil(games_a_pair),
            (None, Some(count), _) => count,
            (None, None, Some(_)) => ENDLESS,
            (None, None, None) => USUAL_GAMES / games_a_pair,
        };
        let range = args.range.map_or(0..pairs, |range| range.range());
        Ok(Self { args, specs, range, games_a_pair })
    }

    pub fn pairs(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// `None` if only a test's verdict ends the match.
    pub fn games(&self) -> Option<u64> {
        if self.pairs() < ENDLESS { Some(self.games_a_pair * self.pairs()) } else { None }
    }
}
