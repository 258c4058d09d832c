//! Playing one game a seed into a file. Each is appended as it ends, so a killed run resumes.

use std::collections::HashSet;
use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::error::TrainError;
use super::fit::share;
use super::game_file::GameFile;
use super::progress::progress_bar;
use super::spsa::Spsa;
use super::values::Values;
use crate::model::GameKind;
use crate::search::{Score, Tunable};
use crate::seeds::Seeds;

/// The arguments that every generator takes.
#[derive(Debug, clap::Args)]
pub struct Batch {
    /// The seeds to play, one game each; give each host its own range
    #[arg(long, value_name = "FIRST..END")]
    pub seeds: Seeds,
    /// The file to append to; seeds that it already holds are skipped
    #[arg(long, value_name = "FILE", value_parser = super::out::binary_file())]
    pub out: PathBuf,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: u16,
    /// Tune the search's numbers as it plays, and print them at the end
    #[arg(long)]
    pub tune: bool,
    /// How far a game moves the numbers; the more games, the lower it may be
    #[arg(long, default_value_t = 0.01, value_parser = share, requires = "tune")]
    pub rate: f32,
    /// Search with the numbers that --tune printed; with several files, with their mean
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub values: Vec<PathBuf>,
}

/// A game's way of playing against itself.
pub trait SelfPlay: Sync {
    const GAME: GameKind;
    const TUNABLES: &'static [Tunable];

    /// The settings that shape its games.
    fn recipe(&self) -> String;

    /// The search's numbers that suit its games. They are the caller's to apply.
    fn values(&self) -> Values {
        Values::built_in(Self::TUNABLES)
    }

    /// A game's bytes. With `sides`, each searches with its own values and its own memory.
    fn play(&self, seed: u64, sides: Option<&[Values; 2]>) -> Vec<u8>;

    /// The points that the first side made by its own play, beyond those that its opening was
    /// worth. `None` if the game is damaged.
    fn gain(game: &[u8]) -> Option<f32>;

    /// Searches' scores, each with the points that the side to move went on to make.
    fn scored_results(game: &[u8]) -> Option<Vec<(Score, f32)>>;
}

/// Plays the seeds of `batch` that its file lacks. A file made by another recipe is refused.
pub fn generate<P: SelfPlay>(
    player: &P,
    batch: &Batch,
    out: &mut dyn Write,
) -> Result<(), TrainError> {
    let values = player.values().or_read(&batch.values)?;
    let tuning = if batch.tune { format!(" rate={}", batch.rate) } else { String::new() };
    let digest = digest(values.rounded());
    let recipe = format!("{} {} values={digest:08x}{tuning}", P::GAME.name(), player.recipe());
    let file = GameFile::resume(&batch.out, &recipe)?;
    if !batch.tune {
        return play_missing(file, batch.seeds.range(), batch.threads, &|| false, |seed| {
            values.apply();
            player.play(seed, None)
        });
    }
    let mut spsa = Spsa::new(values, batch.rate.into());
    for &entry in &file.entries {
        spsa.learn(entry.seed, P::gain(&file.read(entry)?).ok_or_else(|| file.damaged(entry))?);
    }
    let spsa = Mutex::new(spsa);
    play_missing(file, batch.seeds.range(), batch.threads, &|| false, |seed| {
        let sides = lock(&spsa).sides(seed);
        sides[0].apply();
        let game = player.play(seed, Some(&sides));
        lock(&spsa).learn(seed, P::gain(&game).unwrap_or_default());
        game
    })?;
    Ok(write!(out, "{}", lock(&spsa).result())?)
}

/// Asked before each piece of work: whether to leave it undone.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// Starts the games of the seeds that the file lacks in their order, and appends each as it ends.
pub fn play_missing(
    file: GameFile,
    seeds: Range<u64>,
    threads: u16,
    stop: Stop<'_>,
    play: impl Fn(u64) -> Vec<u8> + Sync,
) -> Result<(), TrainError> {
    let done: HashSet<u64> = file.entries.iter().map(|entry| entry.seed).collect();
    let bar = progress_bar(seeds.end - seeds.start);
    bar.set_position(done.iter().filter(|seed| seeds.contains(seed)).count() as u64);
    let missing = seeds.filter(|seed| !done.contains(seed)).take_while(|_| !stop()).fuse();
    let file = Mutex::new(file);
    let result = ThreadPoolBuilder::new().num_threads(threads.into()).build()?.install(|| {
        missing.par_bridge().try_for_each(|seed| {
            let game = play(seed);
            bar.inc(1);
            lock(&file).append(seed, &game)
        })
    });
    bar.finish_and_clear();
    result
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Tells one list of numbers from another, in a recipe.
pub fn digest(numbers: impl IntoIterator<Item = impl Into<i32>>) -> u32 {
    let add = |sum: u32, number: i32| sum.wrapping_mul(31).wrapping_add(number as u32);
    numbers.into_iter().map(Into::into).fold(0, add)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::io;
    use std::path::Path;

    use super::*;

    crate::search::tunables! {
        boldness = 10 in 0..=100;
    }

    /// A game is its mark and its seed, and then whether the first side was the bolder.
    struct Toy {
        nodes: u64,
        mark: u8,
    }

    impl SelfPlay for Toy {
        const GAME: GameKind = GameKind::Snake;
        const TUNABLES: &'static [Tunable] = TUNABLES;

        fn recipe(&self) -> String {
            format!("nodes={}", self.nodes)
        }

        fn play(&self, seed: u64, sides: Option<&[Values; 2]>) -> Vec<u8> {
            let boldness_of = |values: &Values| {
                values.apply();
                boldness()
            };
            let wins = sides.map(|[first, second]| boldness_of(first) > boldness_of(second));
            [self.mark, seed as u8].into_iter().chain(wins.map(u8::from)).collect()
        }

        fn gain(game: &[u8]) -> Option<f32> {
            Some(f32::from(*game.get(2)?) - 0.5)
        }

        fn scored_results(_: &[u8]) -> Option<Vec<(Score, f32)>> {
            None
        }
    }

    fn batch(out: &Path, seeds: &str) -> Batch {
        let seeds = seeds.parse().unwrap();
        Batch { seeds, out: out.into(), threads: 2, tune: false, rate: 0.1, values: Vec::new() }
    }

    #[test]
    fn a_torn_file_resumes_with_the_missing_seeds() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("games.bin");
        let play = |seeds, toy| generate(&toy, &batch(&out, seeds), &mut io::sink());
        play("0..2", Toy { nodes: 1, mark: 1 }).unwrap();
        let mut file = File::options().append(true).open(&out).unwrap();
        file.write_all(&[2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1]).unwrap();
        play("0..4", Toy { nodes: 1, mark: 2 }).unwrap();
        let refusal = play("0..9", Toy { nodes: 2, mark: 3 });
        assert!(matches!(refusal, Err(TrainError::OtherRecipe { .. })));

        let mut file = GameFile::open(&out, Toy::GAME).unwrap();
        file.entries.sort_by_key(|entry| entry.seed);
        let games: Vec<_> = file.entries.iter().map(|&entry| file.read(entry).unwrap()).collect();
        assert_eq!(games, [[1, 0], [1, 1], [2, 2], [2, 3]]);
    }

    #[test]
    fn tuning_resumes_and_goes_on_from_the_mean_of_several_runs() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let tune = |out, seeds, values: &[&str]| {
            let values = values.iter().map(|name| path(name)).collect();
            let batch = Batch { tune: true, values, ..batch(&path(out), seeds) };
            let mut printed = Vec::new();
            generate(&Toy { nodes: 1, mark: 0 }, &batch, &mut printed)
                .map(|()| String::from_utf8(printed).unwrap())
                .map_err(|error| error.to_string())
        };
        assert_eq!(tune("a", "0..20", &[]).unwrap(), "boldness = 20\n");
        assert_eq!(tune("a", "0..40", &[]).unwrap(), "boldness = 30\n");

        fs::write(path("low"), "boldness = 30\r\n\r\n").unwrap();
        fs::write(path("high"), "boldness=50").unwrap();
        assert_eq!(tune("b", "0..20", &["low", "high"]).unwrap(), "boldness = 50\n");
        for line in ["boldness = 101", "shyness = 1", "boldness"] {
            fs::write(path("bad"), format!("\n{line}")).unwrap();
            assert!(tune("c", "0..1", &["bad"]).unwrap_err().contains("line 2"));
        }
    }
}
