//! Running `boardline train` in tests.

use std::convert::identity;
use std::fs;
use std::path::Path;

use clap::Parser;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::Job;
use super::fit::Trainable;
use super::game_file::GameFile;
use super::learn::{self, Learner};

#[derive(Parser)]
struct Command {
    #[command(subcommand)]
    job: Job,
}

/// What the command prints, or its error.
pub fn train(words: &[&str]) -> Result<String, String> {
    let command = Command::parse_from([&["train"], words].concat());
    let mut out = Vec::new();
    super::run(&command.job, &mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[derive(Parser)]
struct Loop {
    #[command(flatten)]
    options: learn::Options,
}

pub fn loop_options(folder: &Path, words: &str) -> learn::Options {
    let first = ["loop", folder.to_str().unwrap()];
    Loop::parse_from(first.into_iter().chain(words.split_whitespace())).options
}

/// A tiny round, with a game from another host, makes new weights and plays a match with them.
pub fn check_a_round<L: Learner>() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let host = path("host.bin");
    let play = ["play", "--seeds", "0..1", "--nodes", "20", "--out", host.to_str().unwrap()];
    train(&[&[L::GAME.name()], &play[..]].concat()).unwrap();
    let words =
        "--rounds 1 --seed 1 --games 1 --nodes 20 --deep-share 0 --epochs 1 --rate 0.01 --pairs 1";
    let mut options = loop_options(folder.path(), words);
    options.match_nodes = 20;
    let mut log = Vec::new();
    learn::run::<L>(&options, &identity, &mut log).unwrap();
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("fitted 2 games") && log.contains("20 nodes: 2 games"), "{log}");
    assert!(fs::read(path("best.bin")).unwrap() == L::BUILT_IN);
    assert!(fs::read(path("rounds/1.candidate")).unwrap() != L::BUILT_IN);
    let games = GameFile::open(&path("rounds/1.match"), L::GAME).unwrap();
    assert!(games.entries.iter().all(|&entry| L::is_sound(&games.read(entry).unwrap())));
}

/// The built-in weights beat blank ones with either side.
pub fn check_match_results<L: Learner>() {
    let strong = L::new(L::BUILT_IN, 50).unwrap();
    let weak = L::new(&vec![0; L::BUILT_IN.len()], 50).unwrap();
    for opening in 0..2 {
        let result = |players| L::first_half_points(&strong.play_match_game(opening, players));
        assert_eq!([result([&strong, &weak]), result([&weak, &strong])], [Some(2), Some(0)]);
    }
}

/// Whatever a disk does to a game, the loop either leaves it out or can learn it.
pub fn check_damaged_games<L: Learner>() {
    let game = L::new(L::BUILT_IN, 20).unwrap().play(0, None);
    let model = L::Model::starting_at(L::Model::read(L::BUILT_IN).unwrap());
    let mut rng = Pcg32::seed_from_u64(1);
    let mut refused = 0;
    for _ in 0..200 {
        let mut damaged = game.clone();
        damaged[rng.random_range(0..game.len())] = rng.random();
        let is_learnt = model.add_game(&damaged, false, &mut Vec::new()).is_some();
        assert_eq!(L::is_sound(&damaged), is_learnt);
        refused += usize::from(!is_learnt);
    }
    assert!(refused > 20);
}

/// Each epoch's value loss, from what a fit prints.
pub fn losses(report: &str) -> Vec<f64> {
    let loss =
        |line: &str| line.split("value loss ").nth(1)?.split([',', ';']).next()?.parse().ok();
    report.lines().filter_map(loss).collect()
}
