//! All that touches files: safe saving, collections, and the book.

mod archive;
mod backups;
mod book;
mod contents;
mod convert;
mod date;
mod error;
mod facts;
pub mod files;
mod filter;
mod fold;
mod grove;
mod identity;
mod index;
mod listing;
mod lock;
mod loss;
mod merge;
mod open_file;
mod origin;
pub mod parallel;
mod save;
mod sieve;
mod sources;
mod splice;
mod stamp;
#[cfg(test)]
mod tests;
mod uploads;

pub use archive::{Archive, open_library, read_book};
pub use book::{Book, BookMove, Query, Tally};
pub use contents::read_file;
pub use convert::{Batch, Conversion, Extract, Notice, Out};
pub use error::{BackupReason, FileError, FileWarning, IoError};
pub use facts::GameFacts;
pub use filter::Filter;
pub use listing::{Entry, Reached, Selection};
pub use merge::{MergeCounts, merge};
pub use origin::Origin;
pub use save::SaveOptions;
pub use sieve::Sieve;
pub use sources::{Library, Place, Slot};
pub use uploads::Uploads;
