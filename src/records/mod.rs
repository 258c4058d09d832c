//! Games as they are kept, in memory and in every format: bytes in, bytes out.

mod ambiguity;
mod collection;
mod diagram;
mod edit;
pub mod encoding;
mod error;
mod escape;
mod exchange;
mod formats;
mod game_record;
mod gist;
mod limits;
mod markup;
mod merge;
mod new_game;
mod opening;
mod play;
pub mod print;
mod reading;
mod replay;
mod review_mark;
pub mod script;
mod tags;
#[cfg(test)]
pub mod tests;
mod text;
mod transcript;
mod transform;
mod transpositions;

pub use collection::{Collection, Texts};
pub use diagram::is_untouched_diagram;
pub use edit::{EditError, Editor, Moves, Referee, Target, check_two_sides};
pub use error::{
    Assumed, Bracket, Content, Damage, Defect, RecordError, RecordWarning, Skipped, Unfit, Wanted,
};
pub use exchange::written;
pub use exchange::{Loaded, Summary, export, import, import_file, pick};
pub use formats::foreign::ForeignFormat;
pub use formats::jsonl::opens as opens_json_lines;
pub use formats::{Format, FormatName, MAX_COMMAND_BYTES, Output};
pub(crate) use game_record::with_record;
pub use game_record::{AnyRecord, Record, RecordRef, Recorded};
pub use gist::Gist;
pub use limits::{MAX_DIAGRAMS, MAX_FILE_BYTES, MAX_GAMES, MAX_TAGS, max_nodes};
pub use merge::{MergeError, PositionIndex};
pub use new_game::{NewGame, opponent_side};
pub use play::{Play, SavedGame};
pub use reading::{ReadOptions, Reading};
pub use tags::{TERMINATION, Tags, known as known_value};
