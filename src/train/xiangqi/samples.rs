//! Turns games into positions to learn from, each with its inputs and the score to aim for.

use super::play::UNSCORED;
use crate::games::xiangqi::eval::extract::each_motif;
use crate::games::xiangqi::eval::network::{self, FULL_PHASE, LOGIT};
use crate::games::xiangqi::{Move, Position, Xiangqi};
use crate::model::{Game, Side};

/// How a position's target is made of what came after it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Blend {
    /// The weight of each later position against the one before: TD(lambda)
    #[arg(long, default_value_t = 0.7, value_parser = share)]
    pub lambda: f32,
    /// The share of the weights being fitted in a later position's worth; the rest is its search's
    #[arg(long, default_value_t = 0.7, value_parser = share)]
    pub fresh: f32,
    /// The share of the game's result in each target
    #[arg(long, default_value_t = 0.04, value_parser = share)]
    pub result: f32,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// A position, seen by the side to move. Worths are points to expect, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Where its inputs start in `Samples::inputs`.
    start: usize,
    placements: u8,
    motifs: u8,
    mover: Side,
    /// Whether it is the last of its game.
    is_last: bool,
    /// 1 in the opening, 0 with no major piece left.
    pub phase: f32,
    searched: f32,
    result: f32,
    pub target: f32,
}

impl Sample {
    /// Turns the mover's points into Red's, or back.
    fn switch(&self, points: f32) -> f32 {
        if self.mover == Side::First { points } else { 1.0 - points }
    }
}

#[derive(Default)]
pub struct Samples {
    /// In the order of play.
    pub list: Vec<Sample>,
    /// In the mover's plain view; the other views follow from it.
    inputs: Vec<u16>,
}

impl Samples {
    /// The sample's placements and motifs.
    #[inline(always)]
    pub fn inputs(&self, sample: &Sample) -> (&[u16], &[u16]) {
        let (placements, rest) = self.inputs[sample.start..].split_at(sample.placements.into());
        (placements, &rest[..sample.motifs.into()])
    }

    /// Adds the quiet positions of a game: the search, not the evaluation, deals with the rest.
    pub fn add_game(&mut self, bytes: &[u8]) -> Result<(), String> {
        let Some((&result @ 0..=2, (plies, []))) =
            bytes.split_first().map(|(result, plies)| (result, plies.as_chunks::<4>()))
        else {
            return Err("not a game".into());
        };
        let mut game = Xiangqi::default();
        for ply in plies {
            let position = game.position();
            let score = i16::from_le_bytes([ply[2], ply[3]]);
            let mv = Move::from_code(u16::from_le_bytes([ply[0], ply[1]])).ok_or("not a move")?;
            position.check_move(mv).map_err(|illegal| illegal.to_string())?;
            let is_quiet_position = !position.is_in_check() && position.piece_at(mv.to()).is_none();
            if is_quiet_position && score != UNSCORED {
                self.add(position, score, f32::from(result) / 2.0);
            }
            game.play(mv);
        }
        if let Some(last) = self.list.last_mut() {
            last.is_last = true;
        }
        Ok(())
    }

    pub fn add(&mut self, position: &Position, score: i16, red_result: f32) {
        let start = self.inputs.len();
        let mover = position.turn();
        let seen = |(square, piece)| network::placement_inputs(piece, square)[2 * mover.index()];
        self.inputs.extend(position.placed().map(|placed| seen(placed) as u16));
        let placements = self.inputs.len() - start;
        each_motif(position, |owner, input| {
            self.inputs.push(network::motif_inputs(owner, input)[mover.index()] as u16);
        });
        let searched = sigmoid(f32::from(score) / LOGIT as f32);
        self.list.push(Sample {
            start,
            placements: placements as u8,
            motifs: (self.inputs.len() - start - placements) as u8,
            mover,
            is_last: false,
            phase: network::phase(position) as f32 / FULL_PHASE as f32,
            searched,
            result: if mover == Side::First { red_result } else { 1.0 - red_result },
            target: searched,
        });
    }

    /// Sets the targets. The positions that follow one see further than its own search, and are
    /// far less noisy than the result. Judging them partly by the weights being fitted, which
    /// `prediction` gives, carries what is learnt late in a game back to its start without more games.
    pub fn set_targets(&mut self, blend: Blend, prediction: impl Fn(&Self, &Sample) -> f32) {
        let mix = |base: f32, other: f32, share: f32| base + share * (other - base);
        let mut ahead = 0.0;
        for index in (0..self.list.len()).rev() {
            let sample = self.list[index];
            let later = if sample.is_last { sample.result } else { sample.switch(ahead) };
            let target = mix(sample.searched, later, blend.lambda);
            self.list[index].target = mix(target, sample.result, blend.result);
            let worth = match blend.fresh {
                0.0 => sample.searched,
                fresh => mix(sample.searched, prediction(self, &sample), fresh),
            };
            ahead = sample.switch(mix(worth, later, blend.lambda));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_reaches_back_through_the_game_to_both_sides() {
        let mut game = Xiangqi::default();
        let mut bytes = vec![2];
        for _ in 0..2 {
            let mv = game.legal_moves()[0];
            bytes.extend([mv.code().to_le_bytes(), [0, 0]].as_flattened());
            game.play(mv);
        }
        let mut samples = Samples::default();
        samples.add_game(&bytes).unwrap();
        let mut targets = |lambda, fresh, result| {
            samples.set_targets(Blend { lambda, fresh, result }, |_, _| 0.0);
            [samples.list[0].target, samples.list[1].target]
        };
        assert_eq!(targets(0.5, 0.0, 0.0), [0.625, 0.25]);
        assert_eq!(targets(0.5, 1.0, 0.0), [0.75, 0.25]);
        assert_eq!(targets(0.0, 0.0, 0.5), [0.75, 0.25]);
    }

    #[test]
    fn damaged_games_are_refused() {
        for bytes in [&[][..], &[3], &[1, 0], &[1, 0, 0, 0, 0], &[1, 40, 128, 0, 0]] {
            assert!(Samples::default().add_game(bytes).is_err());
        }
    }
}
