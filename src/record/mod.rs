//! Games as they are kept: in memory, in files of every format, and in collections.

mod archive;
mod collection;
mod encoding;
mod error;
mod escape;
pub mod files;
mod formats;
mod game_record;
mod loss;
mod replay;
mod save;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod transcript;

pub use archive::{Archive, Loaded, Summary, export, import, import_file};
pub use error::{
    Access, Bracket, Content, Damage, Defect, IoError, MOST_FILE_BYTES, RecordError, RecordWarning,
    Skipped, Unfit, Wanted,
};
pub use formats::Format;
#[cfg(test)]
use game_record::with_record;
pub use game_record::{AnyRecord, Record, RecordRef};
pub use save::{Origin, SaveOptions};
pub use tags::Tags;
#[cfg(feature = "arena")]
pub use {
    encoding::{decode, with_plain_line_ends},
    game_record::LATER_SETTINGS,
};
