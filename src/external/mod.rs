//! Other engines as child processes, and the protocols that drive them.

mod dialogue;
mod fault;
mod gomocup;
mod info;
mod limits;
mod process;
mod spec;
mod supervision;
mod swap2;
mod uci;

pub use dialogue::{Answer, Dialogue, Turn, read_move};
pub use fault::{EngineError, Fault, Halt};
pub use gomocup::Brain;
pub use info::EngineInfo;
pub use limits::Limits;
pub use process::Process;
pub use spec::{Protocol, Spec};
pub use supervision::{Speaker, Stream, Supervision, Transcript};
pub use swap2::FIRST_STONES;
pub use uci::XiangqiEngine;
