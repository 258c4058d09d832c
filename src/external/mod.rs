//! Other engines as child processes, and the protocols that drive them.

mod analyst;
mod dialogue;
mod fault;
mod gomocup;
mod info;
mod limits;
mod process;
mod spec;
mod supervision;
mod uci;
#[cfg(unix)]
mod watchdog;

pub use analyst::Pool;
pub use dialogue::{Answer, Dialogue, Turn};
pub use fault::{EngineError, Fault, Halt};
pub use gomocup::{Brain, FIRST_STONES};
pub use info::EngineInfo;
pub use limits::Limits;
pub use process::Process;
pub use spec::{Protocol, Spec, locate};
pub use supervision::{Speaker, Stream, Supervision, Transcript};
pub use uci::XiangqiEngine;
