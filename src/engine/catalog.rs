//! The games, as the engine sees them before one is started.

use std::sync::LazyLock;

use super::session::Session;
use super::sitting::Sitting;
use crate::game::{Error, Game, Setting, SettingError, Settings, one_of};
use crate::games::{self, Visitor};
use crate::search::Player;

const SEED: Setting =
    Setting { key: "seed", choices: &[], about: "decides all chance; random by default" };
const LEVEL: Setting =
    Setting { key: "level", choices: &[], about: "1 (a beginner can win) to 10; 10 by default" };

pub struct Listing {
    pub name: &'static str,
    pub help: &'static str,
    pub settings: Vec<Setting>,
    start: fn(&Settings) -> Result<Box<dyn Session>, Error>,
}

impl Listing {
    /// Starts a game in which nobody has moved, not even an engine that opens.
    pub fn start(&self, settings: &Settings) -> Result<Box<dyn Session>, Error> {
        let keys: Vec<&str> = self.settings.iter().map(|setting| setting.key).collect();
        settings.check_keys("setting", &keys)?;
        (self.start)(settings)
    }
}

impl Visitor for Vec<Listing> {
    fn game<G: Game, P: Player<G> + 'static>(&mut self) {
        let mut settings = G::SETTINGS.to_vec();
        if let Some([first, second]) = G::SIDES {
            let choices = vec![first, second, "none"].leak();
            let about = "the side that the engine plays; none by default";
            settings.extend([Setting { key: "opponent", choices, about }, LEVEL]);
        }
        settings.push(SEED);
        self.push(Listing {
            name: G::NAME,
            help: G::HELP,
            settings,
            start: Sitting::<G, P>::start,
        });
    }
}

pub static GAMES: LazyLock<Vec<Listing>> = LazyLock::new(|| {
    let mut listings = Vec::new();
    games::visit(&mut listings);
    listings
});

pub fn find(name: &str) -> Result<&'static Listing, SettingError> {
    GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        SettingError::unknown("game", name, &GAMES.iter().map(|game| game.name).collect::<Vec<_>>())
    })
}

/// `snake, gomoku or xiangqi`.
pub fn names() -> String {
    one_of(GAMES.iter().map(|game| game.name))
}
