//! What can go wrong with a record, and what a reader or a writer has to leave out.

use strum::{EnumIter, IntoStaticStr};

use super::edit::EditError;
use super::formats::foreign::ForeignFormat;
use super::formats::name::FormatName;
use super::limits::{MAX_DIAGRAMS, MAX_GAMES, MAX_TAGS, max_nodes};
use super::tags::Verdict;
use crate::games::GameError;
use crate::model::words::MAX_LINE_BYTES;
use crate::model::{
    Colour, ErrorCode, Game, GameKind, Notation, Outcome, Quoted, SettingError, SettingValue, Side,
    alternatives,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("this file has over {MAX_GAMES} games, the most that one may have: split it")]
    TooManyGames,
    #[error(
        "no game found: expected a boardline save, PGN, WXF, XQF, CBR, CBL, DhtmlXQ, SGF, PSQ, RenLib, RIF, C5, PlayOK's Gomoku or a list of moves such as \"h8 i9\""
    )]
    NoGame,
    #[error(
        "this is not a game record: it is neither text nor in a format that boardline reads (UTF-16 with no byte order mark needs encoding=utf-16le)"
    )]
    NotARecord,
    /// A picture or a page that `save` drew.
    #[error(
        "this is not a game record but a diagram or a page to print: load the record that it came from"
    )]
    Diagram,
    #[error(
        "these are JSON lines, which boardline only writes: load the record that they came from"
    )]
    JsonLines,
    #[error(transparent)]
    Foreign(#[from] ForeignFormat),
    #[error("this record is under rule=free, where the engine cannot play: leave out opponent=")]
    NoOpponent,
    #[error("game {wanted}: expected a number from 1 to {games}, the games in this record")]
    NoSuchGame { wanted: usize, games: usize },
    #[error("{}", self.in_notation(Notation::default()))]
    Damaged {
        damage: Damage,
        games: Option<usize>,
        can_salvage: bool,
        /// A wrong guess may be all that is wrong.
        guessed_encoding: Option<&'static str>,
    },
    /// One that was given with the command.
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    UnknownFormat(SettingError),
    #[error("boardline cannot write .{0} files: the native format (.txt) holds every game")]
    ReservedExtension(&'static str),
    #[error("{}", unfit(*.format, .what))]
    Unfit { format: FormatName, what: Unfit },
    #[error("this game is too long to be read back: a line holds at most {} MiB", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("{0} is not text: \"save\" writes it to a file")]
    Binary(FormatName),
}

fn format_name(format: FormatName) -> &'static str {
    if format == FormatName::Moves { "a move list" } else { format.into() }
}

fn unfit(format: FormatName, what: &Unfit) -> String {
    if matches!(what, Unfit::TooManyTags | Unfit::TooManyMoves(_)) {
        return format!("this game has {what}, too many to be read back");
    }
    format!("{} cannot hold {what}: the native format (.txt) holds every game", format_name(format))
}

impl RecordError {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        let Self::Damaged { damage, can_salvage, guessed_encoding, .. } = self else {
            return self.to_string();
        };
        let mut why = damage.in_notation(notation);
        if let Some(encoding) = guessed_encoding {
            why +=
                &format!("; the text was taken for {encoding}, and encoding=NAME chooses another");
        }
        if *can_salvage {
            why += "; salvage=on loads the game up to there";
        }
        why
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NoSuchGame { .. } | Self::Setting(_) => ErrorCode::BadOption,
            Self::TooManyGames
            | Self::NoGame
            | Self::NotARecord
            | Self::Diagram
            | Self::JsonLines
            | Self::Damaged { .. } => ErrorCode::BadRecord,
            Self::UnknownFormat(_)
            | Self::Foreign(_)
            | Self::NoOpponent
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

impl Damage {
    fn in_notation(&self, notation: Notation) -> String {
        let why = self.defect.in_notation(notation);
        match self.line {
            Some(line) => format!("line {line}: {why}"),
            None => why,
        }
    }
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Defect {
    #[error("a {0} opens here and never closes")]
    Unclosed(Bracket),
    #[error("this game has {}, the most that one may have", Unfit::TooManyTags)]
    TooManyTags,
    #[error("this game has {}, the most that one may have", Unfit::TooManyMoves(*.0))]
    TooManyMoves(GameKind),
    #[error("{0}: expected {1}")]
    Unexpected(Quoted, Wanted),
    #[error("{0} is another game: expected {1}")]
    OtherGame(Quoted, Wanted),
    #[error(transparent)]
    Setting(SettingError),
    #[error("{}", self.in_notation(Notation::default()))]
    StartPosition(GameError),
    /// `spelled` is the move as the game was given it.
    #[error("{}", self.in_notation(Notation::default()))]
    IllegalMove { written: Quoted, spelled: Quoted, ply: usize, error: GameError },
    #[error("move {written} (ply {ply}): the game is over ({})", .outcome.sentence(*.game))]
    MoveAfterEnd { written: Quoted, ply: usize, game: GameKind, outcome: Outcome },

    // These are found only in binary files.
    #[error("the file is cut short")]
    CutShort,
    #[error("a move is off the board")]
    OffBoard,
    #[error("the library's index points at no record")]
    LostRecord,

    // The rest are found only in native saves.
    #[error("this save is version {found}, and this release reads up to {newest}")]
    NewerVersion { found: u64, newest: u64 },
    #[error(
        "{0} has no place in a save, which holds only the commands that \"save\" writes; \"boardline FILE\" runs any script"
    )]
    Foreign(Quoted),
    #[error("{}", RecordError::TooLong)]
    LongLine,
    #[error(transparent)]
    Refused(EditError),
    #[error("the game is over after move {played}, and {more} more follow")]
    MovesAfterEnd { played: usize, more: usize },
}

impl Defect {
    fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::StartPosition(error) => {
                format!("the start position: {}", error.in_notation(notation))
            }
            Self::IllegalMove { written, spelled, ply, error } => {
                let why = error.in_notation(notation);
                let why = why.strip_prefix(&format!("{spelled}: ")).unwrap_or(&why);
                format!("move {written} (ply {ply}): {why}")
            }
            Self::Refused(error) => error.in_notation(notation),
            _ => self.to_string(),
        }
    }
}

/// What a bracket opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Bracket {
    Tag,
    Comment,
    Variation,
    Game,
    Value,
}

/// What a reader looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Wanted {
    #[error("a move, as no variation is open")]
    MoveNotBracket,
    #[error("a move, where only a part of one is left")]
    WholeMove,
    #[error("a move of each side's under this number")]
    WholeRound,
    #[error("move 1 first, or else a FEN")]
    FirstRound,
    #[error("the variant xiangqi")]
    XiangqiVariant,
    #[error("64 digits, two for each piece")]
    PieceList,
    #[error("a move, as four digits")]
    FourDigits,
    #[error("a line and a ply that the record has")]
    KnownLine,
    #[error("a point, such as h8")]
    ListedPoint,
    #[error("a move, such as B(H,8)")]
    ContestStone,
    #[error("one of the two fifth moves that were offered")]
    OfferedPoint,
    #[error("a move, as column,row,milliseconds")]
    PsqMove,
    #[error("GM[4], Gomoku")]
    SgfGomoku,
    #[error("a property, such as B[hh]")]
    SgfProperty,
    #[error("a point, such as hh")]
    SgfPoint,
    #[error("a size up to 26, as in SZ[15] or SZ[20:15]")]
    SgfSize,
    #[error("stones to be set up before the moves")]
    SetupBeforeMoves,
    #[error("a move of {}'s", GameKind::Gomoku.colour(*.0).map_or("", Colour::title))]
    MoveOf(Side),
}

/// What makes a game one that a format cannot hold at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("{}, only {}", .found.name(), .only.name())]
    Game { found: GameKind, only: GameKind },
    #[error("{0}={1}")]
    Setting(&'static str, SettingValue),
    #[error("a position that was set up")]
    SetUp,
    #[error("more pieces of a kind than a game starts with")]
    ExtraPieces,
    #[error("a resignation")]
    Resignation,
    #[error("a game with no moves")]
    NoMoves,
    #[error("a pass")]
    Pass,
    #[error("over {MAX_TAGS} tags")]
    TooManyTags,
    #[error("over {} moves", max_nodes(*.0))]
    TooManyMoves(GameKind),
    #[error("over {MAX_DIAGRAMS} diagrams")]
    TooManyDiagrams,
    #[error("snake, only gomoku and xiangqi")]
    Snake,
}

/// A kind of thing that a record has and the loaded game has not. It converts to the word in
/// `skipped=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[derive(EnumIter, IntoStaticStr, thiserror::Error)]
#[strum(serialize_all = "kebab-case")]
pub enum Skipped {
    #[error("the forbidden move that lost")]
    ForbiddenMove,
    /// Signs that judge a position, such as `+-` and `$14`.
    #[error("signs that judge a position")]
    Glyphs,
    #[error("labels that lie on no point")]
    Labels,
    #[error("the script's # notes")]
    Notes,
    #[error("the move onto a stone that lost")]
    OccupiedMove,
    #[error("passes at the end")]
    Passes,
    #[error("a rule that boardline lacks")]
    Rule,
}

/// What a file does not state, and had to be guessed. It converts to the word in `assumed=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Assumed {
    Rule,
    Encoding,
}

/// A part of someone's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Content {
    /// Those of the main line.
    #[error("moves")]
    Moves,
    #[error("variations")]
    Variations,
    #[error("comments")]
    Comments,
    #[error("marks")]
    Marks,
    #[error("labels")]
    Labels,
    #[error("shapes, bookmarks and other SGF properties")]
    Properties,
    /// Resignations, agreed draws and fallen flags, other than at the main line's end.
    #[error("results of other lines")]
    Endings,
    #[error("tags")]
    Tags,
    #[error("clocks")]
    Clocks,
    #[error("rule")]
    Rule,
    /// How the main line ended, if not on the board.
    #[error("result")]
    Result,
    #[error("passes at the end")]
    FinalPasses,
    /// The start's move number, and its plies since a capture.
    #[error("starting move counts")]
    MoveCounts,
    #[error("opening rule and its decisions")]
    Opening,
}

impl RecordWarning {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::VariationCut(damage) => {
                format!("a variation was cut short: {}", damage.in_notation(notation))
            }
            Self::Salvaged(damage) => {
                format!("loaded as far as the damage: {}", damage.in_notation(notation))
            }
            _ => self.to_string(),
        }
    }

    pub(super) fn of_overruled<G: Game>(stated: Option<Verdict>, game: &G) -> Option<Self> {
        Some(Self::Overruled { stated: stated?.text(), game: G::KIND, outcome: game.outcome()? })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordWarning {
    #[error("{0} names another game, but the record was read as Gomoku, which is GM[4]")]
    TakenAsGomoku(Quoted),
    #[error("the record says {stated}, but the board's result holds ({})", .outcome.sentence(*.game))]
    Overruled { stated: &'static str, game: GameKind, outcome: Outcome },
    /// A variation ends before its damage.
    #[error("{}", self.in_notation(Notation::default()))]
    VariationCut(Damage),
    #[error("more variations were cut short: {0}")]
    MoreVariationsCut(usize),
    #[error("the file ends where it promises another move: some may be missing")]
    CutShort,
    #[error("the file goes on after its last move, and the rest was not read")]
    Leftovers,
    /// The first line of the game with bytes that are no text in this encoding.
    #[error(
        "line {line} has characters that are damaged, or not {encoding}: encoding=NAME chooses another"
    )]
    Undecodable { line: usize, encoding: &'static str },
    /// The main line ends before its damage.
    #[error("{}", self.in_notation(Notation::default()))]
    Salvaged(Damage),
    #[error("{} cannot hold this game's {}, which were left out: the native format (.txt) holds everything", format_name(*.format), alternatives(.what))]
    LeftOut { format: FormatName, what: Vec<Content> },
    #[error("{} cannot show where this game ends, so moves that were only tried are written as its main line, with no result: the native format (.txt) keeps them apart", format_name(*.0))]
    AnalysisAsMainLine(FormatName),
}
