//! The loop's laws, on a toy game that takes no time. Each real game runs a round in its own tests.

use std::collections::HashSet;
use std::convert::identity;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::folder::{Folder, MIN_SEED, State};
use super::*;
use crate::model::GameKind;
use crate::search::{Score, Tunable};
use crate::train::fit::Losses;
use crate::train::floats::Floats;
use crate::train::selfplay::lock;
use crate::train::testing::loop_options;
use crate::train::values::Values;

/// The toy's one weight is its strength, and its games teach this one.
const TAUGHT: u8 = 100;
const QUICK: u8 = 1;
const DEEP: u8 = 2;
const MATCH: u8 = 3;

/// The seeds of every game of self-play, in all tests.
static PLAYED: Mutex<Vec<u64>> = Mutex::new(Vec::new());

/// A game is its kind, and the first side's half points.
struct Toy {
    strength: f32,
    nodes: u64,
}

impl SelfPlay for Toy {
    const GAME: GameKind = GameKind::Snake;
    const TUNABLES: &'static [Tunable] = &[];

    fn recipe(&self) -> String {
        String::new()
    }

    fn play(&self, seed: u64, _: Option<&[Values; 2]>) -> Vec<u8> {
        lock(&PLAYED).push(seed);
        vec![if self.nodes >= 5_000 { DEEP } else { QUICK }, 1]
    }

    fn gain(_: &[u8]) -> Option<f32> {
        None
    }

    fn scored_results(_: &[u8]) -> Option<Vec<(Score, f32)>> {
        None
    }
}

impl Learner for Toy {
    type Model = ToyModel;

    const BUILT_IN: &'static [u8] = &10_f32.to_le_bytes();
    const RECIPE: Recipe = Recipe { nodes: 300, epochs: 2, rate: 0.1 };

    fn new(weights: &[u8], nodes: u64) -> Option<Self> {
        Some(Self { strength: ToyModel::read(weights)?[0], nodes })
    }

    fn play_match_game(&self, _: u64, [first, second]: [&Self; 2]) -> Vec<u8> {
        assert!(first.nodes >= 30_000 && second.nodes == first.nodes);
        // A small lead draws.
        let lead = ((first.strength - second.strength) / 2.0).trunc().clamp(-1.0, 1.0);
        vec![MATCH, (1.0 + lead) as u8]
    }

    fn first_half_points(game: &[u8]) -> Option<u8> {
        game.get(1).copied()
    }

    fn is_sound(game: &[u8]) -> bool {
        game.len() == 2
    }
}

struct ToyModel(f32);

impl Trainable for ToyModel {
    type Sample = ();

    const GAME: GameKind = Toy::GAME;
    const BATCH: usize = 1;

    fn read(bytes: &[u8]) -> Option<Floats> {
        let mut weights = Floats::zero(1);
        weights[0] = f32::from_le_bytes(bytes.try_into().ok()?);
        Some(weights)
    }

    fn starting_at(weights: Floats) -> Self {
        Self(weights[0])
    }

    fn weight_count(&self) -> usize {
        1
    }

    fn add_game(&self, game: &[u8], _: bool, samples: &mut Vec<()>) -> Option<()> {
        assert!(Toy::is_sound(game));
        samples.push(());
        Some(())
    }

    fn learn(&self, samples: &[()], gradient: &mut [f32]) -> Losses {
        let miss = self.0 - f32::from(TAUGHT);
        gradient[0] += miss;
        let positions = samples.len() as f64;
        Losses { positions, value: positions * f64::from(miss * miss), ..Losses::default() }
    }

    fn step(&mut self, gradient: &mut [f32], rate: f32) {
        self.0 -= rate * std::mem::take(&mut gradient[0]);
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into()
    }
}

fn toy_options(folder: &Path, words: &str) -> Options {
    loop_options(folder, &format!("--games 6 --sprt 0,400,0.2,0.2 --pairs 20 {words}"))
}

/// What the loop prints, or its error.
fn toy_loop(folder: &Path, words: &str) -> Result<String, String> {
    let mut out = Vec::new();
    run::<Toy>(&toy_options(folder, words), &identity, &mut out)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

fn strength(path: PathBuf) -> f32 {
    ToyModel::read(&fs::read(path).unwrap()).unwrap()[0]
}

fn games(path: PathBuf) -> Vec<(u64, Vec<u8>)> {
    let file = GameFile::open(&path, Toy::GAME).unwrap();
    file.entries.iter().map(|&entry| (entry.seed, file.read(entry).unwrap())).collect()
}

fn state(folder: &Path) -> State {
    serde_json::from_slice(&fs::read(folder.join("state.json")).unwrap()).unwrap()
}

fn round_files(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder.join("rounds")).unwrap().map(Result::unwrap) {
        files.push((entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()));
    }
    files.sort();
    files
}

fn drop_games(path: PathBuf, seeds: std::ops::Range<u64>, game: &[u8]) {
    let mut file = GameFile::resume(&path, "snake").unwrap();
    for seed in seeds {
        file.append(seed, game).unwrap();
    }
}

#[test]
fn a_loop_killed_at_every_step_ends_as_one_that_never_was() {
    let [whole, killed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [whole, killed] = [whole.path(), killed.path()];
    for folder in [whole, killed] {
        drop_games(folder.join("host.bin"), 0..3, &[QUICK, 1]);
    }
    toy_loop(whole, "--seed 1 --rounds 2").unwrap();

    let mut phases = HashSet::new();
    for kills in 0.. {
        assert!(kills < 200, "it makes no progress");
        // Enough for the next step of any phase, and every other time for a step more.
        let steps = AtomicUsize::new(0);
        let stop = || steps.fetch_add(1, Relaxed) >= 2 + kills % 2;
        let options = toy_options(killed, "--seed 1 --rounds 1");
        run_until::<Toy>(&options, &identity, &stop, &mut io::sink()).unwrap();
        let State { round, phase, .. } = state(killed);
        if round == 3 {
            break;
        }
        phases.insert(phase.to_string());
        // A real kill may also leave half a game.
        let part = if phase == Phase::Gather { "games".into() } else { phase.to_string() };
        if let Ok(mut file) =
            fs::File::options().append(true).open(killed.join(format!("rounds/{round}.{part}")))
        {
            file.write_all(&[7, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1]).unwrap();
        }
    }
    assert_eq!(phases.len(), 4, "{phases:?}");
    assert_eq!(round_files(killed), round_files(whole));
    assert_eq!(strength(killed.join("best.bin")), strength(whole.join("best.bin")));
    // Once in each folder: a kill cost no game.
    for (seed, _) in &games(killed.join("rounds/2.games"))[..6] {
        assert_eq!(lock(&PLAYED).iter().filter(|&played| played == seed).count(), 2);
    }
}

#[test]
fn a_kill_just_after_a_network_is_accepted_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    toy_loop(folder, "--rounds 1").unwrap();
    let accepted = strength(folder.join("best.bin"));
    let unsaved = fs::read_to_string(folder.join("state.json")).unwrap();
    let unsaved = unsaved.replace("\"round\": 2", "\"round\": 1").replace("play", "match");
    fs::write(folder.join("state.json"), unsaved).unwrap();
    assert!(toy_loop(folder, "--rounds 1").unwrap().contains("round 1: the candidate is the best"));
    assert_eq!((state(folder).round, strength(folder.join("best.bin"))), (2, accepted));
}

#[test]
fn only_a_won_match_changes_the_best_network() {
    let from = |first: f32, words| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("best.bin"), first.to_le_bytes()).unwrap();
        let log = toy_loop(folder.path(), words).unwrap();
        assert_eq!(log, fs::read_to_string(folder.path().join("log.txt")).unwrap());
        let verdicts = log.lines().filter(|line| line.contains("match at 30000 nodes"));
        let verdicts: Vec<String> =
            verdicts.map(|line| line.rsplit("; ").next().unwrap().into()).collect();
        (verdicts, strength(folder.path().join("best.bin")), state(folder.path()).keeps_candidate)
    };
    let (verdicts, best, _) = from(10.0, "--rounds 1 --threads 2");
    assert!(verdicts == ["accepted"] && best > 12.0, "{verdicts:?} {best}");
    assert_eq!(from(200.0, "--rounds 1"), (vec!["dropped".into()], 200.0, false));

    // Each fit gains too little to win a match, but they add up.
    let (verdicts, best, _) = from(10.0, "--rounds 4 --rate 0.002 --window 1 --seed 2");
    assert!(
        verdicts[0].starts_with("not accepted") && verdicts.contains(&"accepted".into()),
        "{verdicts:?}"
    );
    assert!(best >= 12.0);
}

#[test]
fn the_window_holds_recent_games_of_every_kind_and_no_seed_twice() {
    let mut seeds = HashSet::new();
    for _fresh_start in 0..2 {
        let folder = tempfile::tempdir().unwrap();
        let mut options = toy_options(folder.path(), "--rounds 4 --window 2 --deep-share 0.5");
        options.games = 60;
        options.rate = Some(0.01);
        run::<Toy>(&options, &identity, &mut io::sink()).unwrap();
        let names: Vec<String> =
            round_files(folder.path()).into_iter().map(|file| file.0).collect();
        assert_eq!(names, ["4.candidate", "4.games", "4.match"]);
        let games = games(folder.path().join("rounds/4.games"));
        let kinds: HashSet<u8> = games.iter().map(|(_, game)| game[0]).collect();
        assert_eq!(kinds, HashSet::from([QUICK, DEEP, MATCH]));
        assert!(games.iter().all(|&(seed, _)| seed >= MIN_SEED && seeds.insert(seed)));
    }
}

#[test]
fn each_sound_game_put_in_the_folder_is_taken_up_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let next_round = || {
        let log = toy_loop(folder.path(), "--rounds 1 --window 2").unwrap();
        let games = games(path(&format!("rounds/{}.games", state(folder.path()).round - 1)));
        let seeds: Vec<u64> =
            games.iter().map(|game| game.0).filter(|&seed| seed < MIN_SEED).collect();
        (seeds, log)
    };
    drop_games(path("a"), 0..3, &[QUICK, 1]);
    drop_games(path("overlap"), 2..4, &[QUICK, 1]);
    drop_games(path("overlap"), 4..5, &[0]);
    drop_games(path(".copying"), 90..91, &[QUICK, 1]);
    fs::write(path("notes"), "no games").unwrap();
    let (seeds, log) = next_round();
    assert_eq!(seeds, [0, 1, 2, 3]);
    assert!(log.contains("from \"overlap\", 1 games; left out 1 repeated and 1 damaged"), "{log}");
    assert!(log.contains("notes: not a file of snake self-play"), "{log}");

    drop_games(path("a"), 5..7, &[QUICK, 1]);
    fs::remove_file(path("overlap")).unwrap();
    drop_games(path("overlap"), 7..8, &[QUICK, 1]);
    assert_eq!(next_round().0, [5, 6, 7]);
    fs::copy(path("a"), path("copy")).unwrap();
    for _past_the_window in 0..2 {
        assert!(next_round().0.is_empty());
    }
    assert_eq!(games(path("a")).len(), 5);
}

#[test]
fn a_folder_is_never_started_over_or_shared() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let from = |weights: &[u8]| {
        fs::write(path("weights"), weights).unwrap();
        let mut options = toy_options(&path("loop"), "--time 0s");
        options.weights = Some(path("weights"));
        run::<Toy>(&options, &identity, &mut io::sink())
    };
    assert!(matches!(from(b"wrong"), Err(TrainError::NotWeights { .. })));
    from(&50_f32.to_le_bytes()).unwrap();
    from(&20_f32.to_le_bytes()).unwrap();
    assert_eq!(strength(path("loop/best.bin")), 50.0);

    let options = toy_options(&path("loop"), "");
    let mut sink = io::sink();
    let running = Folder::open::<Toy>(&options, &mut sink).unwrap();
    assert!(toy_loop(&path("loop"), "--rounds 1").unwrap_err().contains("another loop"));
    drop(running);

    toy_loop(&path("loop"), "--rounds 1").unwrap();
    let other_game =
        fs::read_to_string(path("loop/state.json")).unwrap().replace("snake", "gomoku");
    fs::write(path("loop/state.json"), other_game).unwrap();
    assert!(toy_loop(&path("loop"), "--rounds 1").unwrap_err().contains("not the state"));

    fs::remove_file(path("loop/state.json")).unwrap();
    assert!(matches!(from(&20_f32.to_le_bytes()), Err(TrainError::OtherWeights { .. })));
    let log = toy_loop(&path("loop"), "--rounds 1").unwrap();
    assert!(
        log.contains("round 2: starts afresh") && path("loop/rounds/1.games").exists(),
        "{log}"
    );
}
