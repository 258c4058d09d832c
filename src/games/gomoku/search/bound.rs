//! What both searches store in the hash table.

use crate::search::{Bound, Score};

/// What a fail-soft search's result says of the true score.
pub fn bound(best: Score, alpha: Score, beta: Score) -> Bound {
    if best >= beta {
        Bound::Lower
    } else if best > alpha {
        Bound::Exact
    } else {
        Bound::Upper
    }
}
