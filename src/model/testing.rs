//! Games for tests, from the words of `newgame`.

use super::{ConfigText, Game, Pairs, SettingError};

pub fn started<G: Game>(words: &str, seed: u64) -> Result<G, SettingError> {
    G::from_config(G::Config::read(&pairs(words), None)?.seeded(seed))
}

pub fn pairs(words: &str) -> Pairs {
    words.split_whitespace().filter_map(|pair| pair.split_once('=')).collect()
}
