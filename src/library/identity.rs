//! Which games are copies of one another.

use std::hash::{Hash, Hasher};

use xxhash_rust::xxh3::xxh3_128;

use super::facts::Profile;
use crate::games::Hosted;
use crate::model::ConfigText;
use crate::records::Gist;

/// Many people have played the same few moves, so a shorter game is known by its players too.
const MIN_PLIES_OF_A_KIND: usize = 20;

/// Games with the same start, main line and result share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity(u128);

impl Identity {
    pub fn of<G: Hosted>(game: &Gist<G>, profile: &Profile) -> Self {
        let Gist { start, main_line, result, .. } = game;
        let mut bytes = Bytes(Vec::with_capacity(64 + 2 * main_line.len()));
        (G::KIND, result, main_line).hash(&mut bytes);
        match start.position_key() {
            Some(key) => key.hash(&mut bytes),
            None => {
                let config = start.config();
                (start.fen(), config.list(), G::any_config(config).seed()).hash(&mut bytes);
            }
        }
        if main_line.len() < MIN_PLIES_OF_A_KIND {
            profile.players().hash(&mut bytes);
        }
        Self(xxh3_128(&bytes.0))
    }
}

/// Gathers what is hashed, since XXH3 is slow on a byte or two at a time.
struct Bytes(Vec<u8>);

impl Hasher for Bytes {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        xxh3_128(&self.0) as u64
    }
}
