//! How good a move was: by the expected points that it gave away.

use strum::{EnumIter, IntoStaticStr};

use crate::model::Mark;
use crate::search::Score;
use crate::search::score::DECISIVE;

/// The least that each bad grade loses, in hundredths of a point.
pub const INACCURACY: u8 = 5;
const MISTAKE: u8 = 10;
const BLUNDER: u8 = 20;
/// A move that loses this much is worth 1/e of a best move to the player's accuracy.
const ACCURACY_SCALE: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// The scores are those of the move that was played and of the best one.
    pub fn of(played: Score, best: Score, loss: u8) -> Self {
        match loss {
            0 if played >= best => Self::Best,
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            INACCURACY.. => Self::Inaccuracy,
            _ if misses_win(played, best) || allows_win(played, best) => Self::Inaccuracy,
            _ => Self::Good,
        }
    }

    pub fn is_bad(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub fn mark(self) -> Option<Mark> {
        match self {
            Self::Best | Self::Good => None,
            Self::Inaccuracy => Some(Mark::Dubious),
            Self::Mistake => Some(Mark::Mistake),
            Self::Blunder => Some(Mark::Blunder),
        }
    }
}

pub fn misses_win(played: Score, best: Score) -> bool {
    best >= DECISIVE && played < DECISIVE
}

pub fn allows_win(played: Score, best: Score) -> bool {
    played <= -DECISIVE && best > -DECISIVE
}

/// From 0 to 100, for a player whose moves lost so much. `None` for no moves.
pub fn accuracy(losses: &[u8]) -> Option<u8> {
    let worth = |&loss: &u8| (-f64::from(loss) / ACCURACY_SCALE).exp();
    let mean = losses.iter().map(worth).sum::<f64>() / losses.len() as f64;
    if losses.is_empty() { None } else { Some((100.0 * mean).round() as u8) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::{loss_in, win_in};

    #[test]
    fn a_forced_win_always_shows_however_little_the_odds_change() {
        assert_eq!(Grade::of(1_500, win_in(7), 0), Grade::Inaccuracy);
        assert_eq!(Grade::of(loss_in(6), -1_500, 0), Grade::Inaccuracy);
        assert_eq!(Grade::of(win_in(9), win_in(7), 0), Grade::Good);
        assert_eq!(Grade::of(1_400, 1_500, 0), Grade::Good);
    }
}
