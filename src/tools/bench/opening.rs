//! `boardline bench opening`: how well the engine decides under one of Gomoku's opening rules.

use std::io::Write;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::error::BenchError;
use super::series::{Series, write_mean};
use crate::games::gomoku::{AlphaBeta, Gomoku};
use crate::model::{Game, GameResult, Seat};
use crate::search::{Analyst, Limits, Request, Signals, TranspositionTable};

const TABLE_MIB: usize = 4;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    series: Series,
    /// The nodes for each move and each decision
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Play a copy that makes the opening's moves at random, and opens every other game
    #[arg(long)]
    random: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), BenchError> {
    let config = args.series.announce::<Gomoku>(out)?;
    let mut points = Vec::new();
    for seed in args.series.seeds() {
        let scored = if args.random && points.len() % 2 == 1 { Seat::Second } else { Seat::First };
        let mut game = Gomoku::from_config(config)?;
        points.push(match play(&mut game, args.random.then_some(!scored), args.nodes, seed) {
            GameResult::Win(winner) => f64::from(game.seat(winner) == scored),
            _ => 0.5,
        });
    }
    let count = |result: f64| points.iter().filter(|&&point| point == result).count();
    let player = if args.random { "engine" } else { "opener" };
    let [won, drawn, lost] = [1.0, 0.5, 0.0].map(count);
    writeln!(
        out,
        "games played={} player={player} won={won} drawn={drawn} lost={lost}",
        points.len()
    )?;
    let percents: Vec<f64> = points.iter().map(|point| 100.0 * point).collect();
    Ok(write_mean(out, "percent", &percents)?)
}

fn play(game: &mut Gomoku, random: Option<Seat>, nodes: u64, seed: u64) -> GameResult {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut players = [(); 2].map(|()| (AlphaBeta::default(), TranspositionTable::new(TABLE_MIB)));
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome.result;
        }
        let moves = game.legal_moves();
        let is_random = random == Some(game.to_act()) && game.opening_step().is_some();
        let by_chance = moves.choose(&mut rng).copied().filter(|_| is_random);
        let (analyst, table) = &mut players[game.to_act().index()];
        let mut request = Request {
            moves,
            limits: Limits { nodes: Some(nodes), ..Limits::default() },
            threads: 1,
            multipv: 1,
            seed: rng.random(),
            table,
            signals: &Signals::default(),
            report: &mut |_| {},
        };
        game.play(by_chance.unwrap_or_else(|| analyst.analyse(game, &mut request).best()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engine_beats_a_copy_that_opens_at_random() {
        let series = Series::of(&["opening=soosorv8", "size=11"], 10);
        let mut out = Vec::new();
        run(&Args { series, nodes: 500, random: true }, &mut out).unwrap();
        let report = String::from_utf8(out).unwrap();
        let (_, rest) = report.split_once("percent mean=").unwrap();
        let percent: f64 = rest.split(' ').next().unwrap().parse().unwrap();
        assert!(report.contains("played=10 player=engine") && percent > 50.0, "{report}");
    }
}
