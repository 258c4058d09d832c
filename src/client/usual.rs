//! What a person gets without asking for it.

use crate::protocol::Command;
use crate::search::Limits;
use crate::session::Go;

/// The opponent's level: the engine's own default is its full strength.
pub const LEVEL: u8 = 5;

/// The search for a hint, which is at full strength whatever the opponent's level.
pub fn hint() -> Command {
    let limits = Limits { level: Some(Limits::TOP_LEVEL), ..Limits::default() };
    Command::Go(Go::within(limits).into())
}
