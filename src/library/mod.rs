//! All that touches files: safe saving, collections, and the book.

mod archive;
mod book;
#[cfg(feature = "clients")]
mod convert;
pub mod files;
mod listing;
mod loss;
mod parallel;
mod read;
mod save;
mod sources;
mod stamp;
#[cfg(test)]
mod tests;
#[cfg(feature = "clients")]
mod uploads;

pub use archive::{Archive, read_book};
pub use book::{Book, BookMove, Tally};
#[cfg(feature = "clients")]
pub use convert::{Batch, Conversion, Notice};
pub use listing::{Entry, GameFacts, Selection};
pub use save::{Origin, SaveOptions};
#[cfg(feature = "clients")]
pub use sources::Place;
#[cfg(feature = "clients")]
pub use uploads::Uploads;
