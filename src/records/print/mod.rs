//! Pages to print: one HTML file, with no script and no link to anything outside it. They are only
//! ever written.

mod booklet;
mod comment;
mod edition;
mod heading;
mod markup;
mod movetext;
mod printable;

pub use booklet::{Booklet, Layout, OPENING};
pub use edition::{Edition, Phrase, Wording};
