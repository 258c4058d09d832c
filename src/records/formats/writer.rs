//! The formats that a game can be written in, and what each can hold.

use std::path::Path;

use super::name::FormatName;
use super::{array, dhtmlxq, jsonl, list, native, pgn, psq, renlib, sgf, svg, xqf};
use crate::games::{AnyConfig, gomoku};
use crate::model::{DisplayOptions, Game, GameKind, GameText, NodeId, Notation, read_choice};
use crate::records::diagram::sealed;
use crate::records::error::{Content, RecordError, RecordWarning, Unfit};
use crate::records::game_record::{Record, RecordRef, with_record};
use crate::records::limits::max_nodes;
use crate::records::play::SavedGame;
use crate::records::print::{Booklet, Edition, Layout};
use crate::records::tags::{NO_RESULT, RESULT};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Native,
    Pgn(Notation),
    Wxf,
    Xqf,
    DhtmlXq,
    Sgf,
    Psq,
    RenLib,
    Moves,
    /// The position at the cursor.
    Fen,
    /// A diagram. `None` is the default look.
    Svg(Option<DisplayOptions>),
    /// HTML to print. `None` is the default edition.
    Page(Layout, Option<Edition>),
    Jsonl,
}

/// Those whose names are also their files' extensions.
const OF_FILES: &[(&str, Format)] = &[
    ("txt", Format::Native),
    ("pgn", Format::Pgn(Notation::Plain)),
    ("wxf", Format::Wxf),
    ("xqf", Format::Xqf),
    ("ubb", Format::DhtmlXq),
    ("sgf", Format::Sgf),
    ("psq", Format::Psq),
    ("lib", Format::RenLib),
    ("fen", Format::Fen),
    ("svg", Format::Svg(None)),
    ("html", Format::Page(Layout::Games, None)),
    ("htm", Format::Page(Layout::Games, None)),
    ("jsonl", Format::Jsonl),
];
const OF_EXPORT: &[(&str, Format)] = &[
    ("native", Format::Native),
    ("pgn-chinese", Format::Pgn(Notation::Chinese)),
    ("pgn-wxf", Format::Pgn(Notation::Wxf)),
    ("dhtmlxq", Format::DhtmlXq),
    ("renlib", Format::RenLib),
    ("moves", Format::Moves),
    ("sheet", Format::Page(Layout::Sheet, None)),
];
/// Extensions that promise what we cannot write.
const RESERVED: &[&str] = &["cbr", "cbl", "png", "jpg", "jpeg", "gif", "pdf", "json", "md", "docx"];

/// A file's content.
pub struct Output {
    pub bytes: Vec<u8>,
    pub warnings: Vec<RecordWarning>,
}

impl Format {
    /// Every name that [`Self::named`] takes.
    pub const NAMES: &[&str] = &{
        let mut names = [""; OF_FILES.len() + OF_EXPORT.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = match index.checked_sub(OF_FILES.len()) {
                None => OF_FILES[index].0,
                Some(later) => OF_EXPORT[later].0,
            };
            index += 1;
        }
        names
    };

    pub fn named(name: &str) -> Result<Self, RecordError> {
        read_choice("format", name.trim_start_matches('.'), &[OF_FILES, OF_EXPORT].concat())
            .map_err(RecordError::UnknownFormat)
    }

    /// The format of a file's extension: the native one for any that is not known.
    pub fn of_file(path: &Path) -> Result<Self, RecordError> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        match RESERVED.iter().find(|reserved| reserved.eq_ignore_ascii_case(&extension)) {
            Some(reserved) => Err(RecordError::ReservedExtension(reserved)),
            None => Ok(read_choice("format", &extension, OF_FILES).unwrap_or(Self::Native)),
        }
    }

    /// The same format, which follows `edition` if it is a diagram or a page.
    pub fn in_edition(self, edition: Edition) -> Self {
        match self {
            Self::Svg(_) => Self::Svg(Some(edition.look)),
            Self::Page(layout, _) => Self::Page(layout, Some(edition)),
            other => other,
        }
    }

    /// As the `record` line has it, whatever the notation.
    pub fn name(self) -> FormatName {
        match self {
            Self::Native => FormatName::Native,
            Self::Pgn(_) => FormatName::Pgn,
            Self::Wxf => FormatName::Wxf,
            Self::Xqf => FormatName::Xqf,
            Self::DhtmlXq => FormatName::DhtmlXq,
            Self::RenLib => FormatName::RenLib,
            Self::Sgf => FormatName::Sgf,
            Self::Psq => FormatName::Psq,
            Self::Moves => FormatName::Moves,
            Self::Fen => FormatName::Fen,
            Self::Svg(_) => FormatName::Svg,
            Self::Page(Layout::Games, _) => FormatName::Html,
            Self::Page(Layout::Sheet, _) => FormatName::Sheet,
            Self::Jsonl => FormatName::Jsonl,
        }
    }

    pub fn extension(self) -> &'static str {
        if self.is_page() {
            return "html";
        }
        let of_file = OF_FILES.iter().find(|(_, format)| format.name() == self.name());
        of_file.map_or("txt", |&(extension, _)| extension)
    }

    pub fn is_page(self) -> bool {
        matches!(self, Self::Page(..))
    }

    pub fn holds_many_games(self) -> bool {
        !self.is_binary() && !self.is_of_position() && !matches!(self, Self::Psq | Self::Moves)
    }

    /// Whether it shows only the position at the cursor, and so is no copy of the game.
    fn is_of_position(self) -> bool {
        matches!(self, Self::Fen | Self::Svg(_))
    }

    /// Whether a file of it can stand for the game: it has the moves, and can be loaded.
    pub fn is_copy_of_game(self) -> bool {
        !self.is_of_position() && !self.is_page() && self != Self::Jsonl
    }

    /// Whether it writes a game as one line, so that games need nothing between them.
    pub fn is_one_line(self) -> bool {
        matches!(self, Self::Jsonl | Self::Fen)
    }

    /// Each way in which this format is written.
    pub fn in_each_notation(self) -> Vec<Self> {
        match self {
            Self::Pgn(_) => {
                [Notation::Plain, Notation::Chinese, Notation::Wxf].map(Self::Pgn).into()
            }
            other => vec![other],
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Xqf | Self::RenLib)
    }

    /// What a game may have, and still be written without.
    fn lacks(self) -> &'static [Content] {
        use Content::{
            Clocks, Comments, Endings, Labels, Marks, Opening, Properties, Tags, Variations,
        };
        match self {
            // Nobody takes a diagram or a page for a record of the game.
            Self::Native | Self::Svg(_) | Self::Page(..) => &[],
            Self::Fen => &[Content::Moves, Comments, Labels, Tags],
            Self::Sgf => &[Endings, Clocks],
            Self::Pgn(_) => &[Labels, Endings, Clocks],
            Self::Xqf | Self::DhtmlXq => &[Marks, Labels, Endings, Clocks],
            Self::RenLib => &[Marks, Endings, Tags, Clocks, Opening],
            Self::Wxf | Self::Psq => {
                &[Variations, Comments, Marks, Labels, Endings, Clocks, Opening, Properties]
            }
            Self::Jsonl => &[Variations, Comments, Marks, Labels, Endings, Clocks, Properties],
            Self::Moves => {
                &[Variations, Comments, Marks, Labels, Endings, Tags, Clocks, Opening, Properties]
            }
        }
    }

    pub fn write(self, game: SavedGame<'_>) -> Result<Output, RecordError> {
        let as_it_is =
            |record: RecordRef| self.write_as_it_is(SavedGame { record, play: game.play });
        let mut output = match (self, game.record) {
            // These say where the game ends in their own way, or have no result to keep.
            (Self::Native | Self::Fen | Self::Svg(_) | Self::RenLib | Self::Jsonl, _)
            | (Self::Page(..), _)
            | (_, RecordRef::Snake(_)) => as_it_is(game.record),
            (_, RecordRef::Gomoku(record)) => {
                as_it_is(RecordRef::Gomoku(&record.with_analysis_apart()))
            }
            (_, RecordRef::Xiangqi(record)) => {
                as_it_is(RecordRef::Xiangqi(&record.with_analysis_apart()))
            }
        }?;
        if with_record!(game.record, record => self.makes_analysis_main_line(record)) {
            output.warnings.insert(0, RecordWarning::AnalysisAsMainLine(self.name()));
        }
        Ok(output)
    }

    /// Whether moves that were only tried would pass for the game's own.
    fn makes_analysis_main_line<G: Game>(self, record: &Record<G>) -> bool {
        match self {
            Self::Native | Self::Fen | Self::Svg(_) | Self::Jsonl => false,
            Self::RenLib => record.tree.first_child(record.end()).is_some(),
            _ => record.is_last_played(NodeId::ROOT),
        }
    }

    fn write_as_it_is(self, game: SavedGame<'_>) -> Result<Output, RecordError> {
        let record = game.record;
        let format = self.name();
        let unfit = |what| RecordError::Unfit { format, what };
        let other_game = |only| unfit(Unfit::Game { found: record.kind(), only });
        with_record!(record, record => check_limits(record)).map_err(unfit)?;
        let mut left_out: Vec<Content> = self.lacks().to_vec();
        left_out.retain(|&content| with_record!(record, record => has(record, content, game)));
        let bytes = match (self, record) {
            (Self::Native, _) => {
                with_record!(record, record => native::write(record, game.play))?.into()
            }
            (Self::Svg(look), _) => {
                let look = look.unwrap_or_default();
                sealed(&with_record!(record, record => svg::write(record, &look))).into()
            }
            (Self::Page(layout, edition), _) => {
                Booklet::new(record, layout, edition.unwrap_or_default())?.html().into()
            }
            (Self::Jsonl, _) => with_record!(record, record => jsonl::write(record))?.into(),
            (Self::Fen, _) => {
                (with_record!(record, record => record.game_at(record.cursor).fen()) + "\n").into()
            }
            (Self::Pgn(_) | Self::Wxf, RecordRef::Xiangqi(record)) => {
                left_out.extend(pgn::drops_tags(&record.tags()).then_some(Content::Tags));
                match self {
                    Self::Pgn(notation) => pgn::write(record, notation).into(),
                    _ => pgn::write_wxf(record).into(),
                }
            }
            (Self::Xqf | Self::DhtmlXq, RecordRef::Xiangqi(record)) => {
                left_out.extend(array::has_counts(&record.start).then_some(Content::MoveCounts));
                match self {
                    Self::Xqf => xqf::write(record, &mut left_out).map_err(unfit)?,
                    _ => dhtmlxq::write(record, &mut left_out).map_err(unfit)?.into(),
                }
            }
            (Self::Sgf, RecordRef::Gomoku(record)) => sgf::write(record).into(),
            (Self::Psq, RecordRef::Gomoku(record)) => psq::write(record).map_err(unfit)?.into(),
            (Self::RenLib, RecordRef::Gomoku(record)) => {
                renlib::write(record, &mut left_out).map_err(unfit)?
            }
            (Self::Moves, RecordRef::Gomoku(record)) => list::write(record).map_err(unfit)?.into(),
            (Self::Pgn(_) | Self::Wxf | Self::Xqf | Self::DhtmlXq, _) => {
                return Err(other_game(GameKind::Xiangqi));
            }
            (Self::Sgf | Self::Psq | Self::RenLib | Self::Moves, _) => {
                return Err(other_game(GameKind::Gomoku));
            }
        };
        let warning =
            (!left_out.is_empty()).then_some(RecordWarning::LeftOut { format, what: left_out });
        Ok(Output { bytes, warnings: warning.into_iter().collect() })
    }
}

fn check_limits<G: Game>(record: &Record<G>) -> Result<(), Unfit> {
    if record.tags().is_overfull() {
        return Err(Unfit::TooManyTags);
    }
    if record.tree.move_count() > max_nodes(G::KIND) {
        return Err(Unfit::TooManyMoves(G::KIND));
    }
    Ok(())
}

fn has<G: Game>(record: &Record<G>, content: Content, game: SavedGame) -> bool {
    let mut notes = record.tree.annotations();
    match content {
        Content::Moves => record.tree.move_count() > 0,
        Content::Variations => record.tree.has_variations(),
        Content::Comments => notes.any(|(_, note)| !note.comment.is_empty()),
        Content::Marks => notes.any(|(_, note)| note.mark.is_some()),
        Content::Labels => record.tree.has_labels(),
        Content::Properties => notes.any(|(_, note)| !note.properties.is_empty()),
        Content::Endings => {
            let end = record.end();
            notes.any(|(id, note)| note.ending.is_some() && id != end)
        }
        Content::Tags => record.tags().iter().any(|tag| tag != (RESULT, NO_RESULT)),
        Content::Clocks => game.play.clocks.is_some(),
        Content::Opening => {
            matches!(game.record.config(), AnyConfig::Gomoku(config) if config.opening != gomoku::Opening::None)
        }
        Content::Rule | Content::Result | Content::FinalPasses | Content::MoveCounts => false,
    }
}
