//! Files of self-play games: one game a seed, appended as it ends, so a killed run resumes.
//!
//! A file is a line of text that says how its games were made, then for each game the seed
//! (8 bytes), the length (4 bytes), both little-endian, and that many bytes in the game's own form.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use super::error::TrainError;
use super::progress::progress_bar;
use crate::seeds::Seeds;

const MAGIC: &str = "boardline self-play 1: ";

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
}

/// Plays the seeds of `batch` that its file lacks. Each thread gets one `player`, which turns a
/// seed into a game's bytes. `recipe` starts with the game's name and lists the settings that
/// shape the data: a file made by another recipe is refused.
pub fn generate<P>(
    batch: &Batch,
    recipe: &str,
    player: impl Fn() -> P + Sync,
) -> Result<(), TrainError>
where
    P: FnMut(u64) -> Result<Vec<u8>, TrainError>,
{
    let path = &batch.out;
    let seeds = batch.seeds.range();
    let (file, done) = resume(path, recipe)?;
    let bar = progress_bar(seeds.end - seeds.start);
    bar.set_position(done.iter().filter(|seed| seeds.contains(seed)).count() as u64);
    let work = Mutex::new((file, seeds.filter(|seed| !done.contains(seed))));
    let lock = || work.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
    let play_all = || {
        let mut play = player();
        let next_seed = || lock().1.next();
        while let Some(seed) = next_seed() {
            let game = play(seed)?;
            let frame =
                [&seed.to_le_bytes()[..], &(game.len() as u32).to_le_bytes(), &game].concat();
            lock().0.write_all(&frame).map_err(TrainError::file(path))?;
            bar.inc(1);
        }
        Ok(())
    };
    let result = thread::scope(|scope| {
        let threads: Vec<_> = (0..batch.threads).map(|_| scope.spawn(play_all)).collect();
        threads.into_iter().try_for_each(|thread| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    });
    bar.finish_and_clear();
    result
}

/// Hands `visit` the seed and bytes of each game of `name` in the files, in order of seed within
/// each, so that a fit does not depend on which thread finished first.
pub fn read_games(
    paths: &[PathBuf],
    name: &str,
    mut visit: impl FnMut(u64, &[u8]) -> Result<(), String>,
) -> Result<(), TrainError> {
    for path in paths {
        let refuse = |problem| TrainError::Data { path: path.clone(), problem };
        let bytes = fs::read(path).map_err(TrainError::file(path))?;
        let body = bytes
            .strip_prefix(format!("{MAGIC}{name}").as_bytes())
            .and_then(|rest| rest.splitn(2, |&byte| byte == b'\n').nth(1))
            .ok_or_else(|| refuse(format!("not a file of {name} self-play")))?;
        let mut games = split(body).0;
        games.sort_by_key(|&(seed, _)| seed);
        for (seed, game) in games {
            visit(seed, game).map_err(|problem| refuse(format!("seed {seed}: {problem}")))?;
        }
    }
    Ok(())
}

/// Opens the file for appending, cuts off a game that a kill left half written, and lists its seeds.
fn resume(path: &Path, recipe: &str) -> Result<(fs::File, HashSet<u64>), TrainError> {
    let header = format!("{MAGIC}{recipe}\n");
    let mut bytes = Vec::new();
    let open = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
    let mut file = open.map_err(TrainError::file(path))?;
    file.read_to_end(&mut bytes).map_err(TrainError::file(path))?;
    if bytes.is_empty() {
        file.write_all(header.as_bytes()).map_err(TrainError::file(path))?;
        return Ok((file, HashSet::new()));
    }
    let body = bytes.strip_prefix(header.as_bytes()).ok_or_else(|| TrainError::Data {
        path: path.into(),
        problem: format!("holds something other than \"{recipe}\": name a new file"),
    })?;
    let (games, torn) = split(body);
    let reopened = file
        .set_len((bytes.len() - torn.len()) as u64)
        .and_then(|()| OpenOptions::new().append(true).open(path));
    Ok((reopened.map_err(TrainError::file(path))?, games.iter().map(|&(seed, _)| seed).collect()))
}

/// The whole games, and what is left after them.
fn split(mut body: &[u8]) -> (Vec<(u64, &[u8])>, &[u8]) {
    let mut games = Vec::new();
    while let Some((seed, rest)) = body.split_first_chunk()
        && let Some((length, rest)) = rest.split_first_chunk()
        && let Some((game, rest)) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)
    {
        games.push((u64::from_le_bytes(*seed), game));
        body = rest;
    }
    (games, body)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(out: &Path, seeds: &str, recipe: &str, mark: u8) -> Result<(), TrainError> {
        let batch = Batch { seeds: seeds.parse().unwrap(), out: out.into(), threads: 2 };
        generate(&batch, recipe, || |seed| Ok(vec![mark, seed as u8]))
    }

    #[test]
    fn a_torn_file_resumes_with_the_missing_seeds() {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().join("games.bin");
        play(&out, "0..2", "toy nodes=1", 1).unwrap();
        let mut file = OpenOptions::new().append(true).open(&out).unwrap();
        file.write_all(&[2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 1]).unwrap();
        play(&out, "0..4", "toy nodes=1", 2).unwrap();
        assert!(matches!(play(&out, "0..9", "toy nodes=2", 3), Err(TrainError::Data { .. })));

        let mut games = Vec::new();
        let keep = |_, game: &[u8]| {
            games.push(game.to_vec());
            Ok(())
        };
        read_games(&[out], "toy", keep).unwrap();
        assert_eq!(games, [[1, 0], [1, 1], [2, 2], [2, 3]]);
    }
}
