//! What can go wrong with a record, and what a reader or a writer has to leave out.

use strum::{EnumIter, IntoStaticStr};

use super::edit::EditError;
use super::formats::name::FormatName;
use super::tags::Verdict;
use crate::games::GameError;
use crate::model::{ErrorCode, Game, GameKind, Outcome, Quoted, SettingError, SettingValue, Side};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    TooManyGames,
    NoGame,
    /// A file that is not text, and in no format that we know.
    NotARecord,
    /// A picture that `save` drew.
    Diagram,
    /// A CBL of the compressed kind.
    OldLibrary,
    NoSuchGame {
        wanted: usize,
        games: usize,
    },
    Damaged {
        damage: Damage,
        games: Option<usize>,
        can_salvage: bool,
        /// A wrong guess may be all that is wrong.
        guessed_encoding: Option<&'static str>,
    },
    /// One that was given with the command.
    Setting(#[from] SettingError),
    UnknownFormat(SettingError),
    /// The extension of a format that cannot be written.
    ReservedExtension(&'static str),
    Unfit {
        format: FormatName,
        what: Unfit,
    },
    /// The game would take a longer line than the protocol has.
    TooLong,
    /// The format is not text, so it can only be saved.
    Binary(FormatName),
}

impl RecordError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NoSuchGame { .. } | Self::Setting(_) => ErrorCode::BadOption,
            Self::TooManyGames
            | Self::NoGame
            | Self::NotARecord
            | Self::Diagram
            | Self::Damaged { .. } => ErrorCode::BadRecord,
            Self::UnknownFormat(_)
            | Self::OldLibrary
            | Self::ReservedExtension(_)
            | Self::Unfit { .. }
            | Self::TooLong
            | Self::Binary(_) => ErrorCode::Unsupported,
        }
    }

    pub fn is_newer_version(&self) -> bool {
        let Self::Damaged { damage, .. } = self else { return false };
        matches!(*damage.defect, Defect::NewerVersion { .. })
    }

    /// The line of the record that is at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        if let Self::Damaged { damage, .. } = self { damage.line } else { None }
    }

    /// How many games the file has, if that is known.
    pub fn games(&self) -> Option<usize> {
        match *self {
            Self::NoSuchGame { games, .. } => Some(games),
            Self::Damaged { games, .. } => games,
            _ => None,
        }
    }

    /// Why the game refused a move or a position of the record.
    pub fn game_error(&self) -> Option<&GameError> {
        let Self::Damaged { damage, .. } = self else { return None };
        match &*damage.defect {
            Defect::StartPosition(error) | Defect::IllegalMove { error, .. } => Some(error),
            Defect::Refused(error) => error.game_error(),
            _ => None,
        }
    }

    /// Damage to a main line, whose earlier moves `salvage=on` would load.
    pub(super) fn salvageable(damage: Damage) -> Self {
        Self::Damaged { damage, games: None, can_salvage: true, guessed_encoding: None }
    }
}

impl From<Damage> for RecordError {
    fn from(damage: Damage) -> Self {
        Self::Damaged { damage, games: None, can_salvage: false, guessed_encoding: None }
    }
}

/// A defect, and the line that it is on. A binary file has no lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    pub line: Option<usize>,
    pub defect: Box<Defect>,
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Defect {
    Unclosed(Bracket),
    TooManyTags,
    TooManyMoves(GameKind),
    Unexpected(Quoted, Wanted),
    OtherGame(Quoted, Wanted),
    Setting(SettingError),
    StartPosition(GameError),
    /// `spelled` is the move as the game was given it.
    IllegalMove {
        written: Quoted,
        spelled: Quoted,
        ply: usize,
        error: GameError,
    },
    MoveAfterEnd {
        written: Quoted,
        ply: usize,
        game: GameKind,
        outcome: Outcome,
    },

    // These are found only in binary files.
    CutShort,
    OffBoard,
    /// A library's index points at something else.
    LostRecord,

    // The rest are found only in native saves.
    NewerVersion {
        found: u64,
        newest: u64,
    },
    /// A line that is no command of a save.
    Foreign(Quoted),
    LongLine,
    Refused(EditError),
    MovesAfterEnd {
        played: usize,
        more: usize,
    },
}

/// What a bracket opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Tag,
    Comment,
    Variation,
    Game,
    Value,
}

/// What a reader looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    MoveNotBracket,
    XiangqiVariant,
    PieceList,
    FourDigits,
    KnownLine,
    ListedPoint,
    PsqMove,
    SgfGomoku,
    SgfProperty,
    SgfPoint,
    SgfSize,
    SetupBeforeMoves,
    MoveOf(Side),
}

/// What makes a game one that a format cannot hold at all.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unfit {
    Game { found: GameKind, only: GameKind },
    Setting(&'static str, SettingValue),
    SetUp,
    Resignation,
    NoMoves,
    Pass,
    TooManyTags,
    TooManyMoves(GameKind),
}

/// A kind of thing that a record has and the loaded game has not. It converts to the word in
/// `skipped=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Skipped {
    ForbiddenMove,
    /// Signs that judge a position, such as `+-` and `$14`.
    Glyphs,
    /// Letters on the board, and bookmarks.
    Labels,
    /// What someone has written after `#` in a native save.
    Notes,
    /// The last move, which lost by being onto a stone.
    OccupiedMove,
    Passes,
    Rule,
}

/// What a file does not state, and had to be guessed. It converts to the word in `assumed=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Assumed {
    Rule,
    Encoding,
}

/// A part of someone's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Those of the main line.
    Moves,
    Variations,
    Comments,
    Marks,
    /// SGF properties that we do not know, such as labels.
    Properties,
    /// Resignations, agreed draws and fallen flags, other than at the main line's end.
    Endings,
    Tags,
    Clocks,
    Rule,
    /// How the main line ended, if not on the board.
    Result,
    /// Passes that end the main line.
    FinalPasses,
    /// The start's move number, and its plies since a capture.
    MoveCounts,
    /// An opening rule, and the decisions made under it.
    Opening,
}

impl RecordWarning {
    pub(super) fn of_overruled<G: Game>(stated: Option<Verdict>, game: &G) -> Option<Self> {
        Some(Self::Overruled { stated: stated?.text(), game: G::KIND, outcome: game.outcome()? })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordWarning {
    /// An SGF file says this of its game, whose moves are Gomoku's all the same.
    TakenAsGomoku(Quoted),
    /// The `Result` tag said this, of a game that the board has decided otherwise.
    Overruled { stated: &'static str, game: GameKind, outcome: Outcome },
    /// A variation ends before its damage.
    VariationCut(Damage),
    /// So do this many more.
    MoreVariationsCut(usize),
    /// A binary file promises more moves than it has.
    CutShort,
    /// A binary file goes on after its last move.
    Leftovers,
    /// The first line of the game with bytes that are no text in this encoding.
    Undecodable { line: usize, encoding: &'static str },
    /// The main line ends before its damage.
    Salvaged(Damage),
    /// The format has no place for these.
    LeftOut { format: FormatName, what: Vec<Content> },
}
