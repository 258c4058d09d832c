//! Playing one game a seed into a file. Each is appended as it ends, so a killed run resumes.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPoolBuilder;

use super::error::TrainError;
use super::fit::share;
use super::game_file::{self, Entry, Index};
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
    #[arg(long, value_name = "FILE")]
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

    /// A game's bytes. With `sides`, each searches with its own values and its own memory.
    fn play(&self, seed: u64, sides: Option<&[Values; 2]>) -> Vec<u8>;

    /// The points that the first side made by its own play, beyond those that its opening was
    /// worth. `None` if the game is damaged.
    fn gain(game: &[u8]) -> Option<f32>;

    /// Searches' scores, each with the points that the side to move went on to make.
    fn scored_results(game: &[u8]) -> Option<Vec<(Score, f32)>>;
}

/// What the threads share.
struct Run<S> {
    file: File,
    seeds: S,
    spsa: Option<Spsa>,
}

/// Plays the seeds of `batch` that its file lacks. A file made by another recipe is refused.
pub fn generate<P: SelfPlay>(
    player: &P,
    batch: &Batch,
    out: &mut dyn Write,
) -> Result<(), TrainError> {
    let path = &batch.out;
    let values = Values::read(P::TUNABLES, &batch.values)?;
    let tuning = if batch.tune { format!(" rate={}", batch.rate) } else { String::new() };
    let digest = digest(values.rounded());
    let recipe = format!("{} {} values={digest:08x}{tuning}", P::GAME.name(), player.recipe());
    let (file, entries) = resume(path, &recipe)?;
    let mut spsa =
        if batch.tune { Some(Spsa::new(values.clone(), batch.rate.into())) } else { None };
    if let Some(spsa) = &mut spsa {
        for entry in &entries {
            let game = entry.read(&file).map_err(TrainError::file(path))?;
            let damaged = || TrainError::Damaged { path: path.clone(), seed: entry.seed };
            spsa.learn(entry.seed, P::gain(&game).ok_or_else(damaged)?);
        }
    }
    let done: HashSet<u64> = entries.iter().map(|entry| entry.seed).collect();
    let seeds = batch.seeds.range();
    let bar = progress_bar(seeds.end - seeds.start);
    bar.set_position(done.iter().filter(|seed| seeds.contains(seed)).count() as u64);
    let run = Mutex::new(Run { file, seeds: seeds.filter(|seed| !done.contains(seed)), spsa });
    let lock = || run.lock().unwrap_or_else(PoisonError::into_inner);
    let play_all = || {
        values.apply();
        let next_seed = || lock().seeds.next();
        while let Some(seed) = next_seed() {
            let sides = lock().spsa.as_ref().map(|spsa| spsa.sides(seed));
            let game = player.play(seed, sides.as_ref());
            let mut run = lock();
            run.file.write_all(&game_file::frame(seed, &game))?;
            if let Some(spsa) = &mut run.spsa {
                spsa.learn(seed, P::gain(&game).unwrap_or_default());
            }
            bar.inc(1);
        }
        Ok(())
    };
    let pool = ThreadPoolBuilder::new().num_threads(batch.threads.into()).build()?;
    let result: io::Result<()> = pool.broadcast(|_| play_all()).into_iter().collect();
    bar.finish_and_clear();
    result.map_err(TrainError::file(path))?;
    if let Some(spsa) = &lock().spsa {
        write!(out, "{}", spsa.result())?;
    }
    Ok(())
}

/// Opens the file for appending, cuts off a game that a kill left half written, and lists the rest.
fn resume(path: &Path, recipe: &str) -> Result<(File, Vec<Entry>), TrainError> {
    let open = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let mut file = open.map_err(TrainError::file(path))?;
    let index = Index::of(&file).map_err(TrainError::file(path))?;
    let ready = match index.recipe {
        None if index.end == 0 => file.write_all(game_file::header(recipe).as_bytes()),
        Some(found) if found == recipe => file.set_len(index.end),
        _ => return Err(TrainError::OtherRecipe { path: path.into(), recipe: recipe.into() }),
    };
    let file = ready.and_then(|()| File::options().read(true).append(true).open(path));
    Ok((file.map_err(TrainError::file(path))?, index.entries))
}

/// Tells one list of numbers from another, in a recipe.
pub fn digest(numbers: impl IntoIterator<Item = impl Into<i32>>) -> u32 {
    let add = |sum: u32, number: i32| sum.wrapping_mul(31).wrapping_add(number as u32);
    numbers.into_iter().map(Into::into).fold(0, add)
}

#[cfg(test)]
mod tests {
    use std::fs;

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

        let file = File::open(out).unwrap();
        let mut entries = Index::of(&file).unwrap().entries;
        entries.sort_by_key(|entry| entry.seed);
        let games: Vec<_> = entries.iter().map(|entry| entry.read(&file).unwrap()).collect();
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
