//! The loop's folder: its files, its state and its log.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::{Deserialize, Serialize};

use super::Learner;
use super::options::{MAX_GAMES, Options};
use crate::library::files;
use crate::records::NewGame;
use crate::train::error::{TrainError, read_weights};
use crate::train::fit::Trainable;

const BEST: &str = "best.bin";
const LOG: &str = "log.txt";
const STATE: &str = "state.json";
const LOCK: &str = "lock";
const ROUNDS: &str = "rounds";
/// Lesser seeds are left to `train … play`.
pub const MIN_SEED: u64 = 1 << 63;
const SEEDS_PER_ROUND: u64 = 2 * MAX_GAMES as u64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Play,
    Gather,
    Fit,
    Match,
}

/// The files of a round, each named `rounds/NUMBER.PART`.
#[derive(Clone, Copy, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    /// Its self-play.
    Play,
    /// Its share of the window: all the games that are new since the last fit.
    Games,
    /// Its fit so far.
    Checkpoint,
    /// The weights that it puts up against the best.
    Candidate,
    /// The games of that match.
    Match,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    game: String,
    /// Drawn when the folder is new, so that no two folders play the same games.
    first_seed: u64,
    pub round: u32,
    pub phase: Phase,
    /// Whether this round's fit goes on from the last candidate, and not from the best network.
    pub keeps_candidate: bool,
    /// How many games have been taken from each file that was put in the folder. A file is known by
    /// its first game, so it may grow, or be renamed or copied.
    pub taken: BTreeMap<String, usize>,
}

impl State {
    pub fn first_play_seed(&self) -> u64 {
        self.first_seed + u64::from(self.round) * SEEDS_PER_ROUND
    }

    pub fn first_match_seed(&self) -> u64 {
        self.first_play_seed() + u64::from(MAX_GAMES)
    }
}

pub struct Folder<'a> {
    pub state: State,
    root: &'a Path,
    window: u32,
    out: &'a mut dyn Write,
    /// Held until the process ends.
    _lock: File,
}

impl<'a> Folder<'a> {
    pub fn open<L: Learner>(
        options: &'a Options,
        out: &'a mut dyn Write,
    ) -> Result<Self, TrainError> {
        let root = &*options.folder;
        fs::create_dir_all(root.join(ROUNDS)).map_err(TrainError::file(root))?;
        let lock = File::options().create(true).append(true).read(true).open(root.join(LOCK));
        let lock = lock.map_err(TrainError::file(root.join(LOCK)))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(TrainError::Busy { path: root.into() }),
            Err(TryLockError::Error(error)) => {
                return Err(TrainError::file(root.join(LOCK))(error));
            }
        }
        let path = root.join(STATE);
        let (state, news) = match fs::read(&path) {
            Ok(bytes) => match serde_json::from_slice::<State>(&bytes) {
                Ok(state) if state.game == L::GAME.name() => {
                    let news =
                        format!("goes on from the folder's weights, in the phase {}", state.phase);
                    (state, news)
                }
                _ => return Err(TrainError::NotState { path, game: L::GAME }),
            },
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                (start_afresh::<L>(options)?, "starts afresh".into())
            }
            Err(error) => return Err(TrainError::file(path)(error)),
        };
        let mut folder = Self { state, root, window: options.window, out, _lock: lock };
        folder.enter(folder.state.phase)?;
        folder.log(news)?;
        Ok(folder)
    }

    pub fn best(&self) -> PathBuf {
        self.root.join(BEST)
    }

    /// Of this round.
    pub fn path(&self, part: Part) -> PathBuf {
        self.path_in(self.state.round, part)
    }

    /// Of the round before.
    pub fn last_path(&self, part: Part) -> PathBuf {
        self.path_in(self.state.round.saturating_sub(1), part)
    }

    fn path_in(&self, round: u32, part: Part) -> PathBuf {
        self.root.join(ROUNDS).join(format!("{round}.{part}"))
    }

    /// The files of games to fit to, the oldest first.
    pub fn window(&self) -> Vec<PathBuf> {
        let rounds = self.state.round.saturating_sub(self.window - 1)..=self.state.round;
        rounds.map(|round| self.path_in(round, Part::Games)).filter(|path| path.exists()).collect()
    }

    /// The files that somebody else has put in the folder. Hidden ones are copies under way.
    pub fn dropped(&self) -> Result<Vec<PathBuf>, TrainError> {
        let mut paths = list(self.root)?;
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            path.is_file() && !name.starts_with('.') && ![BEST, LOG, STATE, LOCK].contains(&&*name)
        });
        Ok(paths)
    }

    /// Saves the state, and then deletes the files that it has no more need of.
    pub fn enter(&mut self, phase: Phase) -> Result<(), TrainError> {
        self.state.phase = phase;
        let json = serde_json::to_vec_pretty(&self.state).map_err(io::Error::from)?;
        write(&self.root.join(STATE), &json)?;
        for (round, part) in round_files(self.root)? {
            let rounds_kept = match part {
                Part::Play | Part::Checkpoint => 1,
                Part::Candidate | Part::Match => 2,
                Part::Games => self.window,
            };
            if self.state.round.saturating_sub(round) >= rounds_kept {
                let path = self.path_in(round, part);
                fs::remove_file(&path).map_err(TrainError::file(path))?;
            }
        }
        Ok(())
    }

    /// Writes a line to the log and to the output.
    pub fn log(&mut self, news: impl Display) -> Result<(), TrainError> {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        let line = format!("{time} round {}: {news}\n", self.state.round);
        let path = self.root.join(LOG);
        let log = File::options().create(true).append(true).open(&path);
        log.and_then(|mut log| log.write_all(line.as_bytes())).map_err(TrainError::file(path))?;
        self.out.write_all(line.as_bytes())?;
        Ok(self.out.flush()?)
    }
}

/// Puts the first weights in place. A folder that has lost only its state keeps its best network
/// and its window.
fn start_afresh<L: Learner>(options: &Options) -> Result<State, TrainError> {
    let root = &options.folder;
    let best = root.join(BEST);
    let weights = match &options.weights {
        Some(path) => weights_in::<L>(path)?,
        None if best.exists() => weights_in::<L>(&best)?,
        None => L::BUILT_IN.to_vec(),
    };
    if !best.exists() {
        write(&best, &weights)?;
    } else if weights_in::<L>(&best)? != weights {
        return Err(TrainError::OtherWeights { path: best });
    }
    let mut rng = Pcg64::seed_from_u64(options.seed.unwrap_or_else(NewGame::random_seed));
    let last_round = round_files(root)?.iter().map(|&(round, _)| round).max().unwrap_or(0);
    Ok(State {
        game: L::GAME.name().into(),
        // Even, so that a match's pairs are too, and low enough to leave room for every round.
        first_seed: MIN_SEED + 2 * rng.random_range(0..MIN_SEED / 4),
        round: last_round + 1,
        phase: Phase::Play,
        keeps_candidate: false,
        taken: BTreeMap::new(),
    })
}

/// The bytes of a file of the game's weights.
pub fn weights_in<L: Learner>(path: &Path) -> Result<Vec<u8>, TrainError> {
    read_weights(path, L::GAME, |bytes| L::Model::read(bytes).map(|_| bytes.to_vec()))
}

/// A kill leaves the old file or the new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    files::replace(path, bytes).map_err(TrainError::file(path))
}

fn round_files(root: &Path) -> Result<Vec<(u32, Part)>, TrainError> {
    let parse = |path: &PathBuf| {
        let (round, part) = path.file_name()?.to_str()?.split_once('.')?;
        Some((round.parse().ok()?, part.parse().ok()?))
    };
    Ok(list(&root.join(ROUNDS))?.iter().filter_map(parse).collect())
}

/// In the order of their names.
fn list(folder: &Path) -> Result<Vec<PathBuf>, TrainError> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(TrainError::file(folder))? {
        paths.push(entry.map_err(TrainError::file(folder))?.path());
    }
    paths.sort();
    Ok(paths)
}
