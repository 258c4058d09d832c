//! DhtmlXQ, the UBB code of dpxq.com (东萍象棋), alone or in a web page.

mod fields;
mod read;
mod write;

pub use fields::{is_in, split, starts};
pub use read::read;
pub use write::write;
