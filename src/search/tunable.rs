//! The numbers of a search that the tuner may move.
//!
//! Each is a function. In the engine it is a constant. With the `train` feature it reads a value of
//! the thread's own, so that the two sides of a game can differ.

#[cfg(feature = "train")]
use std::{cell::Cell, ops::RangeInclusive, thread::LocalKey};

#[cfg(feature = "train")]
pub struct Tunable {
    pub name: &'static str,
    pub built_in: i32,
    pub range: RangeInclusive<i32>,
    pub current: &'static LocalKey<Cell<i32>>,
}

/// Declares each `name = value in least..=most;`, and lists them all as `TUNABLES`.
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                const { assert!($least <= $value && $value <= $most) };
                #[cfg(feature = "train")]
                return $name::CURRENT.get();
                #[cfg(not(feature = "train"))]
                $value
            }

            #[cfg(feature = "train")]
            mod $name {
                use std::cell::Cell;

                thread_local!(pub static CURRENT: Cell<i32> = const { Cell::new($value) });
            }
        )*

        #[cfg(feature = "train")]
        pub const TUNABLES: &[$crate::search::Tunable] = &[$($crate::search::Tunable {
            name: stringify!($name),
            built_in: $value,
            range: $least..=$most,
            current: &$name::CURRENT,
        }),*];
    };
}

pub(crate) use tunables;

/// `amount` if the condition holds, for a sum of terms.
#[inline(always)]
pub fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}
