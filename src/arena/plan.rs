//! A match whose arguments have been checked.

use std::ops::Range;

use super::args::Args;
use super::engine::Spec;
use super::error::MatchError;
use super::games::MatchGame;
use super::openings::Openings;
use super::referee::Referee;
use crate::model::{Quoted, Settings};
use crate::record::Record;

/// The pairs of random openings to play when nothing else ends the match.
const USUAL_PAIRS: u64 = 50;
/// The end of a range that only a test's verdict ends. JavaScript can still hold it.
pub const ENDLESS: u64 = 1 << 52;

pub struct Plan<'a, G: MatchGame> {
    pub args: &'a Args,
    /// The game's name and settings.
    pub title: String,
    pub specs: [Spec; 2],
    pub openings: Openings<G>,
    /// The openings to play, each with both colours.
    pub range: Range<u64>,
}

impl<'a, G: MatchGame> Plan<'a, G> {
    /// `settings` are the words after the game's name.
    pub fn new(args: &'a Args, settings: &[String]) -> Result<Self, MatchError> {
        let start = Referee::new(Record::<G>::new(&read_settings::<G>(settings)?)?);
        let title = title(start.game());
        let specs = Spec::read_both(&args.engines.0, &args.each, args.limits, G::KIND)?;
        let openings = Openings::load(&args.openings, start)?;
        let usual = openings.count().unwrap_or(args.sprt.map_or(USUAL_PAIRS, |_| ENDLESS));
        let pairs = args.games.map_or(usual, |games| games.get().div_ceil(2));
        let range = args.range.map_or(0..pairs, |range| range.range());
        openings.check(range.clone())?;
        Ok(Self { args, title, specs, openings, range })
    }

    pub fn pairs(&self) -> u64 {
        self.range.end - self.range.start
    }
}

fn read_settings<G: MatchGame>(words: &[String]) -> Result<Settings, MatchError> {
    let mut pairs = Vec::new();
    for word in words.iter().flat_map(|word| word.split_whitespace()) {
        let key = word.split('=').next().unwrap_or_default();
        if !G::TOLD_SETTINGS.iter().any(|told| told.eq_ignore_ascii_case(key)) {
            return Err(MatchError::UntoldSetting(Quoted::new(word)));
        }
        pairs.push(word.split_once('=').ok_or_else(|| MatchError::BareSetting(Quoted::new(word)))?);
    }
    let mut settings: Settings = pairs.into_iter().collect();
    for (key, value) in G::DEFAULTS {
        if settings.text(key).is_none() {
            settings.set(key, value);
        }
    }
    settings.set("seed", 0);
    Ok(settings)
}

fn title<G: MatchGame>(game: &G) -> String {
    let told = game.settings().into_iter().filter(|(key, _)| G::TOLD_SETTINGS.contains(key));
    let settings: String = told.map(|(key, value)| format!(" {key}={value}")).collect();
    format!("{}{settings}", G::KIND.name())
}
