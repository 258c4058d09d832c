//! Ending a game early, when both engines agree on how it stands.

use std::num::NonZeroUsize;

use super::decision::{Decision, Termination};
use crate::model::Side;

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Adjudication {
    /// A side loses once both engines score it at least this far behind
    #[arg(long, value_name = "CP", value_parser = clap::value_parser!(i32).range(1..))]
    resign_score: Option<i32>,
    /// The moves in a row for which each must say so
    #[arg(long, value_name = "N", default_value = "3", requires = "resign_score")]
    resign_moves: NonZeroUsize,
    /// A game is drawn once both engines score it within this of zero
    #[arg(long, value_name = "CP")]
    draw_score: Option<u32>,
    /// The moves in a row for which each must say so
    #[arg(long, value_name = "N", default_value = "8", requires = "draw_score")]
    draw_moves: NonZeroUsize,
    /// The plies after the opening before a game can be drawn by score
    #[arg(long, value_name = "PLIES", default_value_t = 60, requires = "draw_score")]
    draw_after: usize,
    /// A game is drawn this many plies after the opening; a Snake run ends after so many steps
    #[arg(long, value_name = "PLIES")]
    max_plies: Option<NonZeroUsize>,
}

impl Adjudication {
    /// `scores` has an entry for each ply since the opening, from the first side's view.
    pub fn judge(&self, scores: &[Option<i32>]) -> Option<Decision> {
        let agreed = |moves: NonZeroUsize, holds: &dyn Fn(i32) -> bool| {
            let streak = scores.iter().rev().take_while(|score| score.is_some_and(holds));
            streak.count() / 2 >= moves.get()
        };
        if let Some(lead) = self.resign_score {
            for (winner, sign) in [(Side::First, 1), (Side::Second, -1)] {
                if agreed(self.resign_moves, &|score| score.saturating_mul(sign) >= lead) {
                    return Some(Decision::win(winner, Termination::Adjudication));
                }
            }
        }
        if let Some(most) = self.draw_score
            && scores.len() >= self.draw_after
            && agreed(self.draw_moves, &|score| score.unsigned_abs() <= most)
        {
            return Some(Decision::draw(Termination::Adjudication));
        }
        if self.is_too_long(scores.len()) {
            Some(Decision::draw(Termination::MaxPlies))
        } else {
            None
        }
    }

    pub fn is_too_long(&self, plies: usize) -> bool {
        self.max_plies.is_some_and(|most| plies >= most.get())
    }

    /// A flag that was given, and needs the engines' scores.
    pub fn score_flag_given(&self) -> Option<&'static str> {
        self.resign_score.map(|_| "--resign-score").or(self.draw_score.map(|_| "--draw-score"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO: NonZeroUsize = NonZeroUsize::new(2).unwrap();
    const RULES: Adjudication = Adjudication {
        resign_score: Some(500),
        resign_moves: TWO,
        draw_score: Some(10),
        draw_moves: TWO,
        draw_after: 6,
        max_plies: NonZeroUsize::new(8),
    };

    fn verdict(scores: &[i32]) -> Option<String> {
        let decision = RULES.judge(&scores.iter().copied().map(Some).collect::<Vec<_>>())?;
        Some(format!("{} {}", decision.result(), decision.termination.name()))
    }

    #[test]
    fn a_loss_needs_both_engines_word_for_long_enough() {
        assert_eq!(verdict(&[0, -500, -600, -700, -800]).unwrap(), "0-1 adjudication");
        assert_eq!(verdict(&[500; 4]).unwrap(), "1-0 adjudication");
        assert_eq!(verdict(&[500; 3]), None);
        assert_eq!(verdict(&[900, -900, 900, -900]), None);
        assert_eq!(RULES.judge(&[Some(900), None, Some(900), None, Some(900)]), None);
    }

    #[test]
    fn a_draw_waits_for_its_ply() {
        assert_eq!(verdict(&[0; 5]), None);
        assert_eq!(verdict(&[90, 90, 10, -10, 0, 0]).unwrap(), "1/2-1/2 adjudication");
        assert_eq!(verdict(&[90; 8]).unwrap(), "1/2-1/2 max-plies");
    }
}
