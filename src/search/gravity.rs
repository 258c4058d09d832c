//! The update that all tables of history share.

/// Adds `bonus`, less and less as the entry nears `LIMIT` or its negative. `bonus` is within them.
#[inline(always)]
pub fn apply_gravity<const LIMIT: i32>(entry: &mut i16, bonus: i32) {
    let old = i32::from(*entry);
    *entry = (old + bonus - old * bonus.abs() / LIMIT) as i16;
}
