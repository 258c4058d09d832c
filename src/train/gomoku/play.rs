//! Self-play.

use std::io::Write;
use std::path::PathBuf;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::model::Model;
use super::played::{PlayedGame, Turn};
use super::samples;
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::network::SCORE_SCALE;
use crate::games::gomoku::eval::{LOGIT, Network};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::{FIVE, Rule, Rules};
use crate::games::gomoku::search::five::{History, Position, TUNABLES};
use crate::games::gomoku::search::ranking::search_for_five;
use crate::model::{Game, GameKind};
use crate::search::score::win_in;
use crate::search::{Limits, Request, Score, Signals, TranspositionTable, Tunable};
use crate::train::error::{TrainError, read_weights};
use crate::train::floats::sigmoid;
use crate::train::learn::{Learner, Recipe};
use crate::train::selfplay::{self, Batch, SelfPlay};
use crate::train::values::Values;

/// Each seed plays one of these rules and sides of the board, in turn.
const VARIANTS: [(Rule, usize); 16] = [
    (Rule::Freestyle, 15),
    (Rule::Renju, 15),
    (Rule::Standard, 15),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 15),
    (Rule::Renju, 15),
    (Rule::Standard, 15),
    (Rule::Freestyle, 16),
    (Rule::Freestyle, 15),
    (Rule::Renju, 15),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 13),
    (Rule::Freestyle, 15),
    (Rule::Caro, 15),
    (Rule::Standard, 15),
    (Rule::CaroStandard, 15),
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
/// A game ends once a win of this length is found.
const SEEN_PLIES: usize = 7;
const NODES_PER_MIB: usize = 20_000;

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

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), TrainError> {
    let read = |weights: &[u8]| Games::new(weights, args.nodes);
    let games = match &args.weights {
        Some(path) => read_weights(path, GameKind::Gomoku, read)?,
        None => read(Games::BUILT_IN).expect("the built-in weights fit the network"),
    };
    selfplay::generate(&games, &args.batch, out)
}

pub struct Games {
    network: Network,
    nodes: u64,
}

impl Games {
    /// Draws the seed's opening. Then one player plays both sides, or two play Black and White.
    fn play_out(
        &self,
        seed: u64,
        players: &[&Self],
        sides: Option<&[Values; 2]>,
        noise_rate: f64,
    ) -> Vec<u8> {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let (rule, side) = VARIANTS[(seed % VARIANTS.len() as u64) as usize];
        let rules = Rules { width: side, height: side, win: FIVE, rule };
        let (mut game, opening) = even_opening(rules, &self.network, &mut rng);
        let unsearched = |played| Turn { played, best: Point::NONE, score: 0 };
        let mut turns: Vec<Turn> = opening.into_iter().map(unsearched).collect();
        let mut tables =
            [(); 2].map(|()| TranspositionTable::new(1 + self.nodes as usize / NODES_PER_MIB));
        let mut histories = [Vec::new(), Vec::new()];
        while game.outcome().is_none() && turns.len() < LONGEST_GAME {
            let side = turns.len() % players.len();
            if let Some(sides) = sides {
                sides[side].apply();
            }
            let Self { network, nodes } = players[side];
            let (best, score) =
                search(&mut tables[side], &mut histories[side], network, &game, *nodes);
            let is_noise = rng.random_bool(noise_rate);
            let noise = if is_noise { sample_policy(&game, network, &mut rng) } else { None };
            let played = noise.unwrap_or(best);
            turns.push(Turn { played, best, score });
            game.place(played);
            // The search sees the rest without the network.
            if score >= win_in(SEEN_PLIES) {
                break;
            }
        }
        PlayedGame { rules, turns }.to_bytes()
    }
}

impl SelfPlay for Games {
    const GAME: GameKind = GameKind::Gomoku;
    const TUNABLES: &'static [Tunable] = TUNABLES;

    fn recipe(&self) -> String {
        format!("nodes={}", self.nodes)
    }

    fn play(&self, seed: u64, sides: Option<&[Values; 2]>) -> Vec<u8> {
        let players: &[&Self] = if sides.is_some() { &[self, self] } else { &[self] };
        self.play_out(seed, players, sides, NOISE_RATE)
    }

    /// What the moves drawn from the policy changed is left out.
    fn gain(game: &[u8]) -> Option<f32> {
        let turns = PlayedGame::from_bytes(game)?.turns;
        let black_points = |ply: usize| {
            let lead = if ply.is_multiple_of(2) { turns[ply].score } else { -turns[ply].score };
            sigmoid(lead as f32 / SCORE_SCALE)
        };
        let after_best =
            (1..turns.len()).filter(|ply| turns[ply - 1].played == turns[ply - 1].best);
        Some(after_best.map(|ply| black_points(ply) - black_points(ply - 1)).sum())
    }

    /// Only from the last move that was not the search's own choice.
    fn scored_results(game: &[u8]) -> Option<Vec<(Score, f32)>> {
        let played = PlayedGame::from_bytes(game)?;
        let last_points = f32::from(played.last_half_points()?) / 2.0;
        let own_choices = played.turns.iter().rev().take_while(|turn| turn.played == turn.best);
        let by_turn = [last_points, 1.0 - last_points].into_iter().cycle();
        Some(own_choices.map(|turn| turn.score).zip(by_turn).collect())
    }
}

impl Learner for Games {
    type Model = Model;

    const BUILT_IN: &'static [u8] = include_bytes!("../../games/gomoku/eval/weights.bin");
    const RECIPE: Recipe = Recipe { nodes: 600, epochs: 3, rate: 0.0012 };

    fn new(weights: &[u8], nodes: u64) -> Option<Self> {
        Some(Self { network: Network::read(weights)?, nodes })
    }

    fn play_match_game(&self, opening: u64, players: [&Self; 2]) -> Vec<u8> {
        self.play_out(opening, &players, None, 0.0)
    }

    fn first_half_points(game: &[u8]) -> Option<u8> {
        let played = PlayedGame::from_bytes(game)?;
        let last = played.last_half_points()?;
        Some(if played.turns.len().is_multiple_of(2) { 2 - last } else { last })
    }

    fn is_sound(game: &[u8]) -> bool {
        let Some(played) = PlayedGame::from_bytes(game) else { return false };
        samples::add_game(played, &mut Vec::new()).is_some()
    }
}

fn search(
    table: &mut TranspositionTable,
    histories: &mut Vec<History>,
    network: &Network,
    game: &Gomoku,
    nodes: u64,
) -> (Point, Score) {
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
    let best = search_for_five(network, game, histories, &mut request).best();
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
        for &point in &stones {
            game.place(point);
        }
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
