//! Other engines as child processes, and the protocols that drive them.

mod dialogue;
mod fault;
mod gomocup;
mod gomocup_reply;
mod info;
mod limits;
mod process;
mod spec;
mod supervision;
mod uci;

pub use dialogue::{Answer, Dialogue, Turn};
pub use fault::{EngineError, Fault, Halt};
pub use gomocup::Brain;
pub use gomocup_reply::FIRST_STONES;
pub use info::EngineInfo;
pub use limits::Limits;
pub use process::Process;
pub use spec::{Protocol, Spec};
pub use supervision::{Speaker, Stream, Supervision, Transcript};
pub use uci::XiangqiEngine;
