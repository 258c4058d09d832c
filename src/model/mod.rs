//! What every game is made of: sides, outcomes, settings, clocks and the tree of moves.

mod clock;
mod english;
mod error_code;
mod game;
mod geometry;
mod kind;
mod label;
mod look;
mod outcome;
mod quoted;
mod settings;
mod side;
pub mod simd;
pub mod svg;
mod symmetry;
pub mod syntax;
#[cfg(test)]
pub mod testing;
mod text;
pub mod token;
mod tree;
pub mod words;
pub mod zobrist;

pub use clock::{Clocks, MAX_TIME, TimeControl};
pub use english::alternatives;
pub use error_code::ErrorCode;
pub use game::{ConfigText, Game};
pub use geometry::{Cell, Cells, Size};
pub use kind::GameKind;
pub use label::{Label, legend};
pub use look::{DisplayOptions, Notation, Style};
pub use outcome::{Ending, GameResult, Outcome, Reason};
pub use quoted::{Quoted, escaped, is_unprintable, printable, suggest};
pub use settings::{
    Domain, Expected, NameKind, Pairs, Setting, SettingError, SettingValue, check_number,
    check_size, read_choice, read_name, read_number, read_switch,
};
pub use side::{Colour, Seat, Side};
pub use symmetry::Symmetry;
pub use text::GameText;
pub use tree::{Annotation, GameTree, Mark, NodeId};
