//! The rules of a game, as the session and the records see them. Searches use each game's own types.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::kind::GameKind;
use super::outcome::{Ending, GameResult, Outcome, Reason};
use super::settings::{Pairs, Setting, SettingError, SettingValue};
use super::side::{Seat, Side};

/// A game's config as the `key=value` words of `newgame`.
pub trait ConfigText: Copy + Debug + Default + PartialEq + Send {
    const KEYS: &'static [Setting];

    /// A checked config. Keys that `settings` lacks keep the values of `base`; with no base they
    /// take their defaults, which may depend on the keys that it has. Other keys are ignored.
    fn read(settings: &Pairs, base: Option<&Self>) -> Result<Self, SettingError>;

    /// Every value, such that `read` would make the same game of them. The seed is not among them.
    fn list(&self) -> Vec<(&'static str, SettingValue)>;

    /// Refuses a config that no game can have, and names the key at fault.
    fn check(&self) -> Result<(), SettingError>;

    /// Whether its rules say who wins. Where they do not, there is nothing to think about.
    fn is_judged(&self) -> bool {
        true
    }

    /// With this seed for the game's chance, if it has any.
    fn seeded(self, _seed: u64) -> Self {
        self
    }

    /// `None` in a game whose rules leave nothing to chance.
    fn seed(&self) -> Option<u64> {
        None
    }
}

/// A game under way, with all that `undo` needs.
pub trait Game: Clone + Send + 'static {
    /// A legal move. It displays in the one form that replies use.
    type Move: Copy + Eq + Hash + Debug + Display + Send + Sync;
    type Config: ConfigText;

    const KIND: GameKind;

    /// The game at its start, for a config that has passed its `check`.
    fn from_checked(config: Self::Config) -> Self;

    fn config(&self) -> Self::Config;

    fn from_config(config: Self::Config) -> Result<Self, SettingError> {
        config.check()?;
        Ok(Self::from_checked(config))
    }

    /// A game with the same config, at its start.
    fn restart(&self) -> Self {
        Self::from_checked(self.config())
    }

    /// See [`ConfigText::is_judged`].
    fn is_judged(&self) -> bool {
        self.config().is_judged()
    }

    /// The side of the next piece to move or be placed.
    fn turn(&self) -> Side;

    /// The player who has `side` now.
    fn seat(&self, side: Side) -> Seat {
        match side {
            Side::First => Seat::First,
            Side::Second => Seat::Second,
        }
    }

    /// The side that the player in `seat` has now.
    fn side(&self, seat: Seat) -> Side {
        if self.seat(Side::First) == seat { Side::First } else { Side::Second }
    }

    /// The player who makes the next move. An opening rule may have one place the other's stones.
    fn to_act(&self) -> Seat {
        self.seat(self.turn())
    }

    /// Every legal move, whatever the `ruling`; none once there is an `outcome`.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// Takes back the last move, without replaying the game. There is one.
    fn undo(&mut self);

    /// The end on the board, after which no move exists.
    fn outcome(&self) -> Option<Outcome>;

    /// A referee's reason to stop a game that has no `outcome`. Records may play on through it.
    fn ruling(&self) -> Option<Outcome> {
        None
    }

    /// The `outcome`, or else the `ruling`.
    fn judge(&self) -> Option<Outcome> {
        self.outcome().or_else(|| self.ruling())
    }

    /// What comes of an ending off the board.
    fn outcome_of(ending: Ending) -> Outcome {
        match ending {
            Ending::Resignation(_) if !Self::KIND.has_two_sides() => {
                Outcome { result: GameResult::Lost, reason: Reason::Resignation }
            }
            Ending::Resignation(side) => Outcome::loss(side, Reason::Resignation),
            Ending::Forfeit(side) => Outcome::loss(side, Reason::Time),
            Ending::Agreement => Outcome::draw(Reason::Agreement),
        }
    }

    /// Counts the lines of `depth` moves. Gives up soon after `stopped` says so.
    fn perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        let mut nodes = 0;
        for mv in moves.into_iter().take_while(|_| !stopped()) {
            self.play(mv);
            nodes += self.perft(depth - 1, stopped);
            self.undo();
        }
        nodes
    }
}
