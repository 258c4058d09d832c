//! Self-play. A game is its result for Red (0, 1 or 2 half points), then for each ply the move's
//! code and the mover's score, as little-endian 16-bit numbers.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::games::xiangqi::eval::network::Network;
use crate::games::xiangqi::{AlphaBeta, Move, Skill, Xiangqi};
use crate::model::{Game, GameResult, Side};
use crate::search::{Info, Limits, Request, Score, Signals, Table};
use crate::train::error::TrainError;
use crate::train::selfplay::{self, Batch};

/// In place of a score, for a move of the opening.
pub const UNSCORED: i16 = i16::MIN;

/// Openings are short searches with noise: varied, yet more like real ones than random moves.
const OPENING_PLIES: (u64, u64) = (6, 22);
const OPENING_NOISE: (u64, u64) = (60, 360);
const OPENING_DEPTH: i32 = 1;
/// A search may overrun its budget this many times over to finish an iteration.
const OVERRUN: u64 = 6;
/// A game is won once one side has led by this much for so many plies.
const WINNING_LEAD: Score = 1_100;
const WINNING_PLIES: i32 = 6;
/// A game is drawn after this many plies without a capture, or half as many if it is level.
const DRAWING_PLIES: u64 = 60;
const LEVEL_LEAD: Score = 25;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    batch: Batch,
    /// No iteration starts after this many nodes
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// Play with these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<(), TrainError> {
    let network = match &options.weights {
        None => Network::built_in(),
        Some(path) => Network::from_bytes(&fs::read(path).map_err(TrainError::file(path))?)
            .map(Arc::new)
            .ok_or_else(|| TrainError::Data {
                path: path.clone(),
                problem: "not a file of Xiangqi weights".into(),
            })?,
    };
    let weights = network.rows.iter().flat_map(|row| row.0);
    let digest = weights.fold(0u32, |sum, weight| sum.wrapping_mul(31).wrapping_add(weight as u32));
    let recipe = format!("xiangqi nodes={} weights={digest:08x}", options.nodes);
    selfplay::generate(&options.batch, &recipe, || |seed| play(&network, options.nodes, seed))
}

pub fn play(network: &Arc<Network>, nodes: u64, seed: u64) -> Result<Vec<u8>, TrainError> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut draw = |(least, most): (u64, u64)| least + rng.next_u64() % (most - least + 1);
    let opening_plies = draw(OPENING_PLIES);
    let noise = draw(OPENING_NOISE) as Score;
    let mut game = Xiangqi::default();
    let mut table = Table::new(1);
    let mut alpha_beta = AlphaBeta::with_network(Arc::clone(network));
    let mut bytes = vec![0];
    let mut referee = Referee::default();
    for ply in 0.. {
        if let Some(result) = referee.result(&game) {
            bytes[0] = result;
            break;
        }
        let (mv, score) = if ply < opening_plies {
            let limits = Limits { depth: Some(OPENING_DEPTH), ..Limits::default() };
            let skill = Skill { noise, blunder_percent: 0 };
            (search(&mut alpha_beta, &mut table, &game, limits, skill, rng.next_u64()).0, UNSCORED)
        } else {
            let limits = Limits { nodes: Some(nodes * OVERRUN), ..Limits::default() };
            let (mv, score) =
                search(&mut alpha_beta, &mut table, &game, limits, Skill::default(), 0);
            referee.note(game.turn(), score);
            (mv, score as i16)
        };
        bytes.extend([mv.code().to_le_bytes(), score.to_le_bytes()].as_flattened());
        game.play(mv);
    }
    Ok(bytes)
}

fn search(
    alpha_beta: &mut AlphaBeta,
    table: &mut Table,
    game: &Xiangqi,
    limits: Limits,
    skill: Skill,
    seed: u64,
) -> (Move, Score) {
    let signals = Signals::default();
    let mut score = 0;
    let mut report = |info: Info<'_, Move>| {
        score = info.score;
        if limits.nodes.is_some_and(|most| info.progress.nodes >= most / OVERRUN) {
            signals.raise_stop();
        }
    };
    let mut request = Request {
        moves: game.legal_moves(),
        limits,
        threads: 1,
        table,
        multipv: 1,
        seed,
        signals: &signals,
        report: &mut report,
    };
    (alpha_beta.search(game, &mut request, skill).best(), score)
}

/// Ends games whose result is no longer in doubt.
#[derive(Default)]
struct Referee {
    /// Red's lead at the last move.
    lead: Score,
    /// For how many plies Red, or if negative Black, has been winning.
    streak: i32,
}

impl Referee {
    fn note(&mut self, mover: Side, score: Score) {
        self.lead = if mover == Side::First { score } else { -score };
        let sign = (self.lead / WINNING_LEAD).signum();
        self.streak = if sign == self.streak.signum() { self.streak + sign } else { sign };
    }

    /// Red's half points.
    fn result(&self, game: &Xiangqi) -> Option<u8> {
        if let Some(outcome) = game.judge() {
            return Some(match outcome.result {
                GameResult::Win(Side::First) => 2,
                GameResult::Win(Side::Second) => 0,
                _ => 1,
            });
        }
        if self.streak.abs() >= WINNING_PLIES {
            return Some((1 + self.streak.signum()) as u8);
        }
        let patience =
            if self.lead.abs() <= LEVEL_LEAD { DRAWING_PLIES / 2 } else { DRAWING_PLIES };
        (game.quiet_plies() >= patience).then_some(1)
    }
}
