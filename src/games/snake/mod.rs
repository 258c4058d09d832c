//! Snake: the rules, the pictures and the pilots.

mod encoding;
mod pilot;
pub mod rules;
#[cfg(test)]
mod tests;
pub mod text;
mod view;

pub use pilot::{Autopilot, PostMortem, Rescue, post_mortem};
pub use rules::config::{Config, Difficulty, Pilot};
pub use rules::game::Snake;
pub use rules::grid::Direction;
pub use rules::position::{Content, Tail};
pub use text::TextError;
pub use view::View;
