//! People's games, as positions for self-play to start from. Nothing else of them is learnt.

use std::collections::HashSet;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::games::PositionKeys;
use crate::games::xiangqi::{Move, Rule, Xiangqi};
use crate::library::{Library, Slot};
use crate::model::Game;
use crate::records::{AnyRecord, ReadOptions};
use crate::train::error::TrainError;
use crate::train::selfplay::digest;

#[derive(Debug, Default, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Start most games within these records: a file in any format, or a folder
    #[arg(long, value_name = "PATH")]
    starts: Option<PathBuf>,
    /// Leave out the records that pass through one of these positions, such as a test's openings
    #[arg(long, value_name = "PATH", requires = "starts")]
    without: Option<PathBuf>,
}

/// A record's first position and main line.
struct Line {
    start: Xiangqi,
    moves: Vec<Move>,
}

#[derive(Default)]
pub struct Masters {
    lines: Vec<Line>,
}

impl Masters {
    /// Says how many records it keeps, and which it cannot read.
    pub fn read(options: &Options, out: &mut dyn Write) -> Result<Self, TrainError> {
        let Some(path) = &options.starts else { return Ok(Self::default()) };
        let mut barred = HashSet::new();
        if let Some(path) = &options.without {
            for line in read_lines(path)? {
                barred.insert(shared_key(&line?.game_after(usize::MAX)));
            }
        }
        let (mut lines, mut barred_lines) = (Vec::new(), 0);
        for line in read_lines(path)? {
            match line {
                Ok(line) if line.reaches(&barred) => barred_lines += 1,
                Ok(line) => lines.push(line),
                Err(error) => writeln!(out, "passes over {}", error.to_string().escape_debug())?,
            }
        }
        if lines.is_empty() {
            return Err(TrainError::NoStarts { path: path.clone() });
        }
        writeln!(out, "records: {} to start in, {barred_lines} barred", lines.len())?;
        Ok(Self { lines })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn digest(&self) -> u32 {
        digest(self.lines.iter().flat_map(|line| {
            let moves = line.moves.iter().map(|mv| i32::from(mv.code()));
            moves.chain([line.start.position().key() as i32])
        }))
    }

    /// A record after a number of `plies`, or at its end if that comes first.
    pub fn draw(&self, plies: RangeInclusive<usize>, rng: &mut Pcg64) -> Option<Xiangqi> {
        let line = self.lines.choose(rng)?;
        Some(line.game_after(rng.random_range(plies)))
    }
}

impl Line {
    fn game_after(&self, plies: usize) -> Xiangqi {
        let mut game = self.start.clone();
        for &mv in self.moves.iter().take(plies) {
            game.play(mv);
        }
        game
    }

    fn reaches(&self, keys: &HashSet<u64>) -> bool {
        let mut game = self.start.clone();
        keys.contains(&shared_key(&game))
            || self.moves.iter().any(|&mv| {
                game.play(mv);
                keys.contains(&shared_key(&game))
            })
    }
}

fn read_lines(path: &Path) -> Result<Vec<Result<Line, TrainError>>, TrainError> {
    let library = Library::at(path)
        .map_err(|source| TrainError::Records { path: path.into(), source: Box::new(source) })?;
    let read = |slot: Slot| {
        let (path, game) = (slot.place.file.to_path_buf(), slot.place.game);
        match slot.read(&ReadOptions::default()).map(|reading| reading.record) {
            Ok(AnyRecord::Xiangqi(record)) if record.start.position().rule() == Rule::Standard => {
                Ok(Line { moves: record.main_line().collect(), start: record.start })
            }
            Ok(_) => Err(TrainError::NotStart { path, game }),
            Err(source) => Err(TrainError::Record { path, game, source: Box::new(source) }),
        }
    };
    Ok(library.slots().map(read).collect())
}

/// A position and its mirror image have the same one.
fn shared_key(game: &Xiangqi) -> u64 {
    PositionKeys::of(game).canonical().0
}
