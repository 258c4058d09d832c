//! Games as they are kept: in memory, in files of every format, and in collections.

mod ambiguity;
mod archive;
mod book;
mod collection;
#[cfg(feature = "clients")]
mod convert;
mod encoding;
mod error;
mod escape;
pub mod files;
mod formats;
mod game_record;
mod library;
mod limits;
mod listing;
mod loss;
mod parallel;
mod replay;
mod save;
mod stamp;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod transcript;
#[cfg(feature = "clients")]
mod uploads;

#[cfg(feature = "clients")]
pub use archive::written;
pub use archive::{Archive, Loaded, Summary, export, import, import_file, read_book};
pub use book::{Book, BookMove, Tally};
#[cfg(feature = "clients")]
pub use convert::{Batch, Conversion, Notice};
pub use error::{
    Access, Bracket, Content, Damage, Defect, IoError, RecordError, RecordWarning, Skipped, Unfit,
    Wanted,
};
pub use formats::Format;
#[cfg(test)]
use game_record::with_record;
pub use game_record::{AnyRecord, Record, RecordRef};
#[cfg(feature = "clients")]
pub use library::Place;
pub use limits::{MOST_FILE_BYTES, MOST_GAMES, MOST_TAGS, most_nodes};
pub use listing::{Entry, GameFacts, Selection};
pub use save::{Origin, SaveOptions};
pub use tags::Tags;
#[cfg(feature = "clients")]
pub use uploads::Uploads;
#[cfg(feature = "arena")]
pub use {encoding::decode, game_record::LATER_SETTINGS};
