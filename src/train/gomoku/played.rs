//! A self-play game as bytes: the side of the board, the rule, then six bytes a move.

use strum::VariantNames;

use crate::games::gomoku::rules::point::{LONGEST_SIDE, Point};
use crate::games::gomoku::rules::variant::{FIVE, Rule, Rules};
use crate::search::Score;
use crate::search::score::DECISIVE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    /// The search's choice, or `Point::NONE` in the opening.
    pub best: Point,
    pub score: Score,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedGame {
    pub rules: Rules,
    pub turns: Vec<Turn>,
}

impl PlayedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = |turn: &Turn| [turn.played.code(), turn.best.code(), turn.score as u16];
        let turns = self.turns.iter().flat_map(words).flat_map(u16::to_le_bytes);
        [self.rules.width as u8, self.rules.rule as u8].into_iter().chain(turns).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[side, rule], turns) = bytes.split_first_chunk()?;
        let side = usize::from(side);
        if !(FIVE..=LONGEST_SIDE).contains(&side) {
            return None;
        }
        let rule = Rule::VARIANTS.get(usize::from(rule))?.parse().ok()?;
        let (turns, []) = turns.as_chunks::<6>() else { return None };
        let turn = |bytes: &[u8; 6]| {
            let word = |index: usize| u16::from_le_bytes([bytes[index], bytes[index + 1]]);
            let played = Point::from_code(word(0));
            let best = Point::from_code(word(2));
            Turn { played, best, score: Score::from(word(4) as i16) }
        };
        let rules = Rules { width: side, height: side, win: FIVE, rule };
        let turns: Vec<Turn> = turns.iter().map(turn).collect();
        let is_on_board = |point| rules.points().any(|at| at == point);
        for turn in &turns {
            let is_best_sound = turn.best == Point::NONE || is_on_board(turn.best);
            if !is_best_sound || !is_on_board(turn.played) {
                return None;
            }
        }
        Some(Self { rules, turns })
    }

    /// From 0 to 2, for the side that moved last. A game that no search saw decided is drawn.
    pub fn last_half_points(&self) -> Option<u8> {
        Some(match self.turns.last()?.score {
            DECISIVE.. => 2,
            score if score <= -DECISIVE => 0,
            _ => 1,
        })
    }
}
