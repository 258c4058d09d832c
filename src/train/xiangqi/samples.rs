//! Turns games into positions to learn from, each with its inputs and the score to aim for.

use super::play::UNSCORED;
use crate::game::{Game, Settings, Side};
use crate::games::xiangqi::eval::motifs::each_motif;
use crate::games::xiangqi::eval::network::{self, FULL_PHASE, LOGIT};
use crate::games::xiangqi::{Move, Position, Xiangqi};

/// How a position's target is made of what came after it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Blend {
    /// The weight of each ply's search score against the one before: TD(lambda)
    #[arg(long, default_value_t = 0.8, value_parser = share)]
    pub lambda: f32,
    /// The share of the game's result in each target
    #[arg(long, default_value_t = 0.1, value_parser = share)]
    pub result: f32,
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Where its inputs start in `Samples::inputs`.
    start: usize,
    placements: u8,
    motifs: u8,
    /// 1 in the opening, 0 with no major piece left.
    pub phase: f32,
    /// The points to expect, from 0 to 1.
    pub target: f32,
}

#[derive(Default)]
pub struct Samples {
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

    /// Adds the calm positions of a game: the search, not the evaluation, deals with the rest.
    pub fn add_game(&mut self, bytes: &[u8], blend: Blend) -> Result<(), String> {
        let Some((&result @ 0..=2, (plies, []))) =
            bytes.split_first().map(|(result, plies)| (result, plies.as_chunks::<4>()))
        else {
            return Err("not a game".into());
        };
        let scores: Vec<_> = plies.iter().map(|ply| i16::from_le_bytes([ply[2], ply[3]])).collect();
        let targets = targets(&scores, f32::from(result) / 2.0, blend);
        let mut game =
            Xiangqi::start(&Settings::default(), 0).map_err(|error| error.to_string())?;
        for ((ply, score), target) in plies.iter().zip(scores).zip(targets) {
            let position = game.position();
            let mv = Move::from_code(u16::from_le_bytes([ply[0], ply[1]])).ok_or("not a move")?;
            position.check_move(mv).map_err(|illegal| illegal.to_string())?;
            let is_calm = !position.is_in_check() && position.piece_at(mv.to()).is_none();
            if is_calm && score != UNSCORED {
                self.add(position, target);
            }
            game.play(mv);
        }
        Ok(())
    }

    pub fn add(&mut self, position: &Position, target: f32) {
        let (start, mover) = (self.inputs.len(), position.turn().index());
        let seen = |(square, piece)| network::placement_inputs(piece, square)[2 * mover] as u16;
        self.inputs.extend(position.placed().map(seen));
        let placements = self.inputs.len() - start;
        each_motif(position, |owner: Side, input| {
            self.inputs.push(network::motif_inputs(owner, input)[mover] as u16);
        });
        self.list.push(Sample {
            start,
            placements: placements as u8,
            motifs: (self.inputs.len() - start - placements) as u8,
            phase: network::phase(position) as f32 / FULL_PHASE as f32,
            target,
        });
    }
}

/// Each mover's expected points. The scores of the following plies see further than a position's
/// own search, and are far less noisy than the result.
fn targets(scores: &[i16], red_result: f32, blend: Blend) -> Vec<f32> {
    let mut targets = vec![0.0; scores.len()];
    let mut ahead = red_result;
    for (ply, &score) in scores.iter().enumerate().rev() {
        let switch_side = |points: f32| if ply % 2 == 0 { points } else { 1.0 - points };
        let searched = switch_side(sigmoid(f32::from(score) / LOGIT as f32));
        ahead = searched + blend.lambda * (ahead - searched);
        targets[ply] = switch_side(ahead + blend.result * (red_result - ahead));
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_reaches_back_through_the_game_to_both_sides() {
        assert_eq!(targets(&[0, 0], 1.0, Blend { lambda: 0.5, result: 0.0 }), [0.625, 0.25]);
        assert_eq!(targets(&[0, 0], 1.0, Blend { lambda: 0.0, result: 0.5 }), [0.75, 0.25]);
    }

    #[test]
    fn damaged_games_are_refused() {
        let blend = Blend { lambda: 0.5, result: 0.0 };
        for bytes in [&[][..], &[3], &[1, 0], &[1, 0, 0, 0, 0], &[1, 40, 128, 0, 0]] {
            assert!(Samples::default().add_game(bytes, blend).is_err());
        }
    }
}
