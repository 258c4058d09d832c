//! An engine as a child process, and the protocols that drive it.

mod dialogue;
mod fault;
mod gomocup;
mod info;
mod limits;
mod log;
mod process;
mod snake;
mod spec;
mod supervision;
mod swap2;
mod uci;

pub use dialogue::{Answer, Dialogue, Turn};
pub use fault::{EngineError, Fault, Halt};
pub use gomocup::Brain;
pub use info::EngineInfo;
pub use limits::{Limits, read_seconds};
pub use log::Log;
pub use process::Process;
pub use snake::{SnakeBot, Step};
pub use spec::{Spec, SpecError};
pub use supervision::Supervision;
pub use swap2::FIRST_STONES;
pub use uci::XiangqiEngine;
