//! The move limit: how long a game may go on without a capture.

use crate::model::Side;

/// This many counted plies draw the game.
pub const QUIET_PLY_LIMIT: u64 = 120;
/// A side's later checks, and the replies to them, are not counted.
const COUNTED_CHECKS: u8 = 10;

/// What counts toward the limit since the last capture, which sets it back to the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct QuietCount {
    plies: u64,
    /// By side, up to `COUNTED_CHECKS`.
    checks: [u8; 2],
    /// Whether the last move was a check that did not count.
    is_reply_free: bool,
}

impl QuietCount {
    /// The count that a FEN gives. It does not say how many of the plies were checks.
    pub fn new(plies: u64) -> Self {
        Self { plies, ..Self::default() }
    }

    #[inline(always)]
    pub fn plies(self) -> u64 {
        self.plies
    }

    /// The count after a move that captures nothing.
    #[inline(always)]
    pub fn after(mut self, mover: Side, gives_check: bool) -> Self {
        let checks = &mut self.checks[mover.index()];
        let is_free_check = gives_check && *checks == COUNTED_CHECKS;
        *checks += u8::from(gives_check && !is_free_check);
        self.plies += u64::from(!is_free_check && !self.is_reply_free);
        self.is_reply_free = is_free_check;
        self
    }

    #[inline(always)]
    pub fn is_at_limit(self) -> bool {
        self.plies >= QUIET_PLY_LIMIT
    }

    /// Whether a mate after `plies` more plies is sure to come in time.
    #[inline(always)]
    pub fn has_room_for(self, plies: u64) -> bool {
        self.plies + plies <= QUIET_PLY_LIMIT
    }

    /// The count to think with. A GUI that plays on past the limit has a rule of its own, and
    /// still wants good moves.
    pub fn wrapped(self) -> Self {
        Self { plies: self.plies % QUIET_PLY_LIMIT, ..self }
    }

    /// A number that differs for every count.
    pub fn code(self) -> u64 {
        let [red, black] = self.checks.map(u64::from);
        self.plies << 9 | red << 5 | black << 1 | u64::from(self.is_reply_free)
    }
}
