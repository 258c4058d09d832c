//! Self-play.

use std::fs;
use std::path::PathBuf;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::record::{Record, Turn};
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::{LOGIT, Network};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::{FIVE, Rule, Rules};
use crate::games::gomoku::search::five::Position;
use crate::games::gomoku::search::ranking::search_for_five;
use crate::model::Game;
use crate::search::score::win_in;
use crate::search::{Limits, Request, Score, Signals, Table};
use crate::train::error::TrainError;
use crate::train::selfplay::{self, Batch};

/// Each seed plays one of these rules and sides of the board, in turn.
const VARIANTS: [(Rule, usize); 8] = [
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 15),
    (Rule::Renju, 15),
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 15),
    (Rule::Renju, 15),
    (Rule::Freestyle, 15),
];
const OPENING_STONES: std::ops::RangeInclusive<usize> = 2..=7;
/// An opening is drawn again, so many times at most, until its evaluation is this near to even.
const OPENING_DRAWS: usize = 40;
const EVEN: Score = 120;
/// The share of moves that are drawn from the policy instead: a search meets poor moves
/// all the time, so the network has to know what they lead to.
const NOISE_RATE: f64 = 0.06;
/// What follows is mostly the filling of a drawn board.
const LONGEST_GAME: usize = 110;
const HASH_MIB: usize = 1;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    batch: Batch,
    /// Nodes to search for each move
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    /// The weights to play with, instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<(), TrainError> {
    let loaded = args.weights.as_ref().map(read_network).transpose()?;
    let network = loaded.as_ref().unwrap_or_else(|| Network::built_in());
    let recipe = format!("{} nodes={}", Gomoku::KIND.name(), args.nodes);
    selfplay::generate(&args.batch, &recipe, || {
        |seed| Ok(play(network, args.nodes, seed).to_bytes())
    })
}

fn read_network(path: &PathBuf) -> Result<Network, TrainError> {
    let bytes = fs::read(path).map_err(TrainError::file(path))?;
    let problem = "not a file of Gomoku weights".to_owned();
    Network::read(&bytes).ok_or_else(|| TrainError::Data { path: path.clone(), problem })
}

pub fn play(network: &Network, nodes: u64, seed: u64) -> Record {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let (rule, side) = VARIANTS[seed as usize % VARIANTS.len()];
    let rules = Rules { width: side, height: side, win: FIVE, rule };
    let (mut game, opening) = even_opening(rules, network, &mut rng);
    let unsearched = |played| Turn { played, best: Point::NONE, score: 0 };
    let mut turns: Vec<Turn> = opening.into_iter().map(unsearched).collect();
    let mut table = Table::new(HASH_MIB);
    while game.outcome().is_none() && turns.len() < LONGEST_GAME {
        let (best, score) = search(&mut table, network, &game, nodes);
        let is_noise = rng.random_bool(NOISE_RATE);
        let noise = if is_noise { sample_policy(&game, network, &mut rng) } else { None };
        let played = noise.unwrap_or(best);
        turns.push(Turn { played, best, score });
        game.place(played);
        // The search sees the rest without the network.
        if score >= win_in(5) {
            break;
        }
    }
    Record { rules, turns }
}

fn search(table: &mut Table, network: &Network, game: &Gomoku, nodes: u64) -> (Point, Score) {
    let mut score = 0;
    let mut request = Request {
        moves: game.legal_points(),
        limits: Limits { nodes: Some(nodes), ..Limits::default() },
        threads: 1,
        table,
        multipv: 1,
        seed: 0,
        signals: &Signals::default(),
        report: &mut |info| score = info.score,
    };
    let best = search_for_five(network, game, &mut request).best();
    (best, score)
}

/// A few stones scattered round a random point.
fn even_opening(rules: Rules, network: &Network, rng: &mut Pcg64Mcg) -> (Gomoku, Vec<Point>) {
    let mut draws = 0;
    loop {
        let mut coordinate = || rng.random_range(1..rules.width - 1);
        let middle = Point::new(coordinate(), coordinate());
        let spread = rng.random_range(2..=4);
        let near: Vec<Point> = rules.points().filter(|at| at.distance(middle) <= spread).collect();
        let count = rng.random_range(OPENING_STONES);
        // Black has too few stones yet for any point to be forbidden.
        let stones: Vec<Point> = near.sample(rng, count).copied().collect();
        let mut game = Gomoku::new(rules);
        stones.iter().for_each(|&point| game.place(point));
        draws += 1;
        if draws == OPENING_DRAWS || Position::new(&game, network).evaluate().abs() <= EVEN {
            return (game, stones);
        }
    }
}

/// A move drawn from the policy, at a temperature above 1.
fn sample_policy(game: &Gomoku, network: &Network, rng: &mut Pcg64Mcg) -> Option<Point> {
    let mut position = Position::new(game, network);
    let mut rated = Vec::new();
    let candidates = position.quiet_candidates()?;
    position.policy(&candidates, |point, logit| rated.push((point, logit)));
    rated.retain(|&(point, _)| !position.is_forbidden(point));
    let odds = |&(_, logit): &(Point, i32)| (0.7 * f64::from(logit) / f64::from(LOGIT)).exp2();
    rated.choose_weighted(rng, odds).ok().map(|&(point, _)| point)
}
