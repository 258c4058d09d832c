//! XQF, the format of XQStudio (象棋演播室). Versions after 10 are encrypted.

mod keys;
mod layout;
mod read;
mod write;

pub use read::{opens, read};
pub use write::write;
