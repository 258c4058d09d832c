//! The openings of a match: the lines of a file, or random ones that a short search finds even.

mod book;
mod error;
mod file;
mod random;
mod source;

pub use error::OpeningError;
pub use source::Openings;
