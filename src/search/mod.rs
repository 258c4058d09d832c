//! What searches share: limits, the clock, the hash table, threads, deepening and scores.

mod analyst;
mod chance;
mod clock;
mod counter;
mod deepen;
mod external;
mod gravity;
mod limits;
mod memory;
mod proof;
pub mod score;
mod signals;
mod table;
mod threads;
mod tunable;

pub use analyst::{Analysis, Analyst, Info, Progress, Request, ScoredLine};
pub use chance::Chance;
pub use counter::{Control, NodeCounter};
pub use deepen::{RootSearch, deepen};
pub use external::{Decline, ExternalAnalyst, Failure, NoAnswer, Query, RatedLine, Rating};
pub use gravity::apply_gravity;
pub use limits::{Limits, TimeLeft};
pub use proof::{Method, Solution, Verdict};
pub use score::Score;
pub use signals::{Signals, Wait};
pub use table::{Bound, DEFAULT_HASH_MIB, Entry, MAX_HASH_MIB, TranspositionTable};
pub use threads::{MAX_THREADS, STACK_BYTES, affordable_bytes, affordable_threads};
#[cfg(feature = "train")]
pub use tunable::Tunable;
pub(crate) use tunable::tunables;
pub use tunable::when;

#[cfg(feature = "train")]
pub use crate::model::simd;
pub use crate::model::zobrist;
