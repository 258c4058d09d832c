//! The formats that a game can be written in.

use std::path::Path;

use super::{native, summary};
use crate::engine::session::Session;
use crate::game::{Error, ErrorCode, Notation, read_choice};
use crate::record::{Unfit, list, pgn, psq, sgf};

#[derive(Clone, Copy)]
pub enum Format {
    Native,
    Pgn(Notation),
    Wxf,
    Sgf,
    Psq,
    Moves,
}

/// Those whose names are also their files' extensions.
const OF_FILES: &[(&str, Format)] = &[
    ("txt", Format::Native),
    ("pgn", Format::Pgn(Notation::Plain)),
    ("wxf", Format::Wxf),
    ("sgf", Format::Sgf),
    ("psq", Format::Psq),
];
const OF_EXPORT: &[(&str, Format)] = &[
    ("native", Format::Native),
    ("pgn-chinese", Format::Pgn(Notation::Chinese)),
    ("pgn-wxf", Format::Pgn(Notation::Wxf)),
    ("moves", Format::Moves),
];

impl Format {
    pub fn named(name: &str) -> Result<Self, Error> {
        let format =
            read_choice("format", name.trim_start_matches('.'), &[OF_FILES, OF_EXPORT].concat());
        format.map_err(|error| Error::new(ErrorCode::Unsupported, error.to_string()))
    }

    pub fn of_file(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        read_choice("format", &extension, OF_FILES).unwrap_or(Self::Native)
    }

    pub fn write(self, game: &dyn Session) -> Result<String, Error> {
        let name = summary::name(game);
        let sheet = |format, only_game, notation| match name == only_game {
            true => Ok(summary::sheet(game, notation)),
            false => Err(Unfit { format, what: format!("{name}, only {only_game}") }),
        };
        Ok(match self {
            Self::Native => native::write(game)?,
            Self::Pgn(notation) => pgn::write(&sheet("pgn", "xiangqi", notation)?, notation),
            Self::Wxf => pgn::write_wxf(&sheet("wxf", "xiangqi", Notation::Wxf)?),
            Self::Sgf => sgf::write(&sheet("sgf", "gomoku", Notation::Plain)?),
            Self::Psq => psq::write(&sheet("psq", "gomoku", Notation::Plain)?)?,
            Self::Moves => list::write(&sheet("a move list", "gomoku", Notation::Plain)?)?,
        })
    }
}
