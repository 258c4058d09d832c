//! A record as the bytes of a file.

use crate::model::Notation;
use crate::records;

/// A format that a record can be written in. `docs/records.md` says what each holds.
///
/// ```
/// # use boardline::{Game, Notation, record::{Format, Record}, xiangqi::Xiangqi};
/// let mut game = Xiangqi::default();
/// game.play(game.parse_move("h2e2")?)?;
/// let written = Record::new(&game).write(Format::Pgn(Notation::Chinese))?;
/// assert!(String::from_utf8_lossy(&written.bytes).contains("炮二平五"));
/// assert!(Record::new(&game).write(Format::Sgf).is_err());
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Any game, whole, as a script of the protocol's commands.
    Native,
    /// Xiangqi, with its moves in this notation.
    Pgn(Notation),
    /// Xiangqi, in the text of the World Xiangqi Federation.
    Wxf,
    /// Xiangqi, in XQStudio's binary file.
    Xqf,
    /// Xiangqi, as forums embed it.
    DhtmlXq,
    /// Gomoku.
    Sgf,
    /// Gomoku, as Piskvork writes it.
    Psq,
    /// Gomoku, in RenLib's binary file.
    RenLib,
    /// The main line, as a bare list.
    Moves,
    /// The position at the cursor.
    Fen,
    /// A diagram of the position at the cursor.
    Svg,
}

impl Format {
    pub(super) fn writer(self) -> records::Format {
        use records::Format as F;
        match self {
            Self::Native => F::Native,
            Self::Pgn(notation @ (Notation::Chinese | Notation::Wxf)) => F::Pgn(notation),
            Self::Pgn(_) => F::Pgn(Notation::Plain),
            Self::Wxf => F::Wxf,
            Self::Xqf => F::Xqf,
            Self::DhtmlXq => F::DhtmlXq,
            Self::Sgf => F::Sgf,
            Self::Psq => F::Psq,
            Self::RenLib => F::RenLib,
            Self::Moves => F::Moves,
            Self::Fen => F::Fen,
            Self::Svg => F::Svg(None),
        }
    }
}

/// The content of a file.
///
/// ```
/// # use boardline::{record::{Format, Record}, xiangqi::Xiangqi};
/// let mut record = Record::new(&Xiangqi::default());
/// record.set_comment("To be played");
/// assert_eq!(record.write(Format::Wxf)?.warnings.len(), 1);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// All of the file.
    pub bytes: Vec<u8>,
    /// What the format has no place for, in sentences.
    pub warnings: Vec<String>,
}
