//! What a person gets without asking for it.

use crate::model::{GameKind, Pairs, SettingError, Side};
use crate::protocol::Command;
use crate::records::NewGame;
use crate::search::Limits;
use crate::session::Go;

/// The opponent's level: the engine's own default is its full strength.
pub const LEVEL: u8 = 5;

/// The game of `newgame`'s words, against the engine unless they say otherwise.
pub fn game(kind: GameKind, pairs: &Pairs) -> Result<NewGame, SettingError> {
    let typed = NewGame::read(kind, pairs)?;
    let opponent = Some(Side::Second).filter(|_| kind.has_two_sides() && typed.config.is_judged());
    NewGame { opponent, level: LEVEL, ..typed }.with_play(pairs)
}

/// The search for a hint, which is at full strength whatever the opponent's level.
pub fn hint() -> Command {
    let limits = Limits { level: Some(Limits::TOP_LEVEL), ..Limits::default() };
    Command::Go(Go::within(limits).into())
}
