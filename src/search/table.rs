//! The hash table that a search's threads share without locks.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::memory;
use super::score::Score;
use super::threads;

pub const DEFAULT_HASH_MIB: usize = 32;
pub const MAX_HASH_MIB: usize = 65_536;

/// An entry is two words: its data, and its key xor the data, so a torn write reads as a miss.
const WORDS: usize = 8;
const LINE_BYTES: usize = WORDS * 8;
const BUCKETS_PER_MIB: usize = (1 << 20) / LINE_BYTES;
const AGES: u8 = 32;
/// The first few hundred nodes touch, and so clear, every huge page. Beyond this size that would
/// hold up a `stop`.
const MAX_HUGE_MIB: usize = 64;
/// Up to this many entries are wiped one by one, which is quicker than taking fresh memory.
const MAX_JOURNAL: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The score is at most this.
    Upper = 1,
    /// The score is at least this.
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The game's own code for a move; 0 for none.
    pub mv: u16,
    /// With mates counted from this node: see [`super::score::to_node`].
    pub score: Score,
    pub eval: Score,
    /// From -128 to 127.
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the entry's bound decides a search with this window. `score` counts from the root.
    #[inline]
    pub fn settles(&self, score: Score, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => score >= beta,
            Bound::Upper => score <= alpha,
        }
    }

    fn pack(self, age: u8) -> u64 {
        u64::from(self.mv)
            | u64::from(self.score as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(self.depth as u8) << 48
            | (self.bound as u64) << 56
            | u64::from(self.was_pv) << 58
            | u64::from(age) << 59
    }

    #[inline]
    fn unpack(data: u64) -> Option<Self> {
        let bound = match data >> 56 & 3 {
            0 => return None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        Some(Self {
            mv: data as u16,
            score: Score::from((data >> 16) as i16),
            eval: Score::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as i8),
            bound,
            was_pv: data >> 58 & 1 != 0,
        })
    }
}

/// Of the search that stored a packed entry.
#[inline]
fn age_of(data: u64) -> u8 {
    (data >> 59) as u8
}

/// It takes its memory at the first search.
pub struct TranspositionTable {
    /// Plain words, aligned by `first`: the system then hands out zeroed pages only as they are
    /// touched, where an aligned type would be cleared all at once.
    words: Box<[AtomicU64]>,
    first: usize,
    buckets: usize,
    mib: usize,
    /// The hash of what the entries are for; `None` before the first search.
    purpose: Option<u64>,
    age: u8,
    shortfall: Option<usize>,
    /// The keys of the first entries that were stored, and how many there have been.
    journal: Box<[AtomicU64]>,
    filled: AtomicUsize,
    lineage: u64,
}

fn new_lineage() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl TranspositionTable {
    pub fn new(mib: usize) -> Self {
        Self {
            words: Box::default(),
            first: 0,
            buckets: 0,
            mib,
            purpose: None,
            age: 0,
            shortfall: None,
            journal: Box::default(),
            filled: AtomicUsize::new(0),
            lineage: new_lineage(),
        }
    }

    /// The size that was asked for.
    pub fn mib(&self) -> usize {
        self.mib
    }

    pub fn resize(&mut self, mib: usize) {
        if mib != self.mib {
            *self = Self::new(mib);
        }
    }

    /// A number that no other table has, and that changes when this one is cleared. Another engine
    /// keeps its own table for as long as the number holds.
    pub fn lineage(&self) -> u64 {
        self.lineage
    }

    pub fn clear(&mut self) {
        self.drop_entries();
        self.lineage = new_lineage();
    }

    fn drop_entries(&mut self) {
        let filled = std::mem::take(self.filled.get_mut());
        if filled >= MAX_JOURNAL {
            *self = Self { lineage: self.lineage, ..Self::new(self.mib) };
            return;
        }
        for key in &self.journal[..filled] {
            for word in self.bucket(key.load(Relaxed)).as_flattened() {
                word.store(0, Relaxed);
            }
        }
        self.purpose = None;
        self.age = 0;
    }

    /// Readies the table for a search. It keeps its entries if they were made for the same
    /// `purpose`: the same game, rules and kind of search.
    pub fn prepare(&mut self, purpose: impl Hash) {
        let mut hasher = DefaultHasher::new();
        purpose.hash(&mut hasher);
        let purpose = Some(hasher.finish());
        if self.purpose == purpose {
            self.age = (self.age + 1) % AGES;
        } else {
            self.drop_entries();
            self.claim_memory();
            self.purpose = purpose;
        }
    }

    /// The MiB that the table has, if the system granted less than its size. It is told once.
    pub fn take_shortfall(&mut self) -> Option<usize> {
        self.shortfall.take()
    }

    /// How many of its first thousand entries the latest search has written.
    pub fn hashfull(&self) -> usize {
        let entries = self.words[self.first..].as_chunks().0.iter().take(1000);
        let is_fresh = |data: u64| Entry::unpack(data).is_some() && age_of(data) == self.age;
        entries.filter(|[_, data]| is_fresh(data.load(Relaxed))).count()
    }

    /// Takes the memory now, so that a search can see how much is left for its threads.
    pub fn claim_memory(&mut self) {
        if self.words.is_empty() {
            self.allocate();
        }
    }

    /// Takes the largest half, quarter and so on of the size that the system grants, and that
    /// leaves room for a search.
    fn allocate(&mut self) {
        let _room = threads::reserve(threads::TABLES_BYTES);
        self.journal = bytemuck::zeroed_slice_box(MAX_JOURNAL);
        self.buckets = self.mib.saturating_mul(BUCKETS_PER_MIB).max(1);
        self.words = loop {
            let words = self.buckets.saturating_add(1).saturating_mul(WORDS);
            if let Ok(words) = bytemuck::try_zeroed_slice_box(words) {
                break words;
            }
            self.buckets = (self.buckets / 2).max(1);
            self.shortfall = Some(self.buckets / BUCKETS_PER_MIB);
        };
        if self.mib <= MAX_HUGE_MIB {
            memory::prefer_huge_pages(&self.words);
        }
        self.first = self.words.as_ptr().addr().wrapping_neg() % LINE_BYTES / 8;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]] {
        let index = ((u128::from(key) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + index * WORDS..][..WORDS].as_chunks().0
    }

    /// Starts fetching the key's bucket from memory.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        self.bucket(key).iter().find_map(|[check, data]| {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key { Entry::unpack(data) } else { None }
        })
    }

    #[inline]
    fn note_filled(&self, key: u64) {
        // Once it is full the count is only read, so threads do not contend for it.
        if self.filled.load(Relaxed) < MAX_JOURNAL
            && let Some(noted) = self.journal.get(self.filled.fetch_add(1, Relaxed))
        {
            noted.store(key, Relaxed);
        }
    }

    /// Replaces the position's own entry, or else the shallowest and oldest of its bucket.
    #[inline]
    pub fn store(&self, key: u64, mut entry: Entry) {
        let bucket = self.bucket(key);
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let data = slot[1].load(Relaxed);
            let Some(old) = Entry::unpack(data) else {
                self.note_filled(key);
                victim = slot;
                break;
            };
            let age = i32::from(self.age.wrapping_sub(age_of(data)) % AGES);
            if slot[0].load(Relaxed) ^ data == key {
                if entry.bound != Bound::Exact && age == 0 && old.depth > entry.depth + 3 {
                    return;
                }
                if entry.mv == 0 {
                    entry.mv = old.mv;
                }
                victim = slot;
                break;
            }
            if old.depth - 4 * age < least {
                (victim, least) = (slot, old.depth - 4 * age);
            }
        }
        let data = entry.pack(self.age);
        victim[0].store(key ^ data, Relaxed);
        victim[1].store(data, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: Entry =
        Entry { mv: 77, score: -29_990, eval: -5, depth: -1, bound: Bound::Lower, was_pv: true };

    #[test]
    fn entries_come_back_whole_until_the_size_or_the_purpose_changes() {
        let mut table = TranspositionTable::new(1);
        table.prepare("five");
        table.store(42, ENTRY);
        table.prepare("five");
        assert_eq!((table.probe(42), table.probe(43), table.probe(0)), (Some(ENTRY), None, None));
        table.resize(2);
        table.prepare("five");
        assert_eq!(table.probe(42), None);
        table.store(42, ENTRY);
        table.prepare("six");
        assert_eq!(table.probe(42), None);
    }

    #[test]
    fn clearing_leaves_no_entry_however_many_there_were() {
        let mut table = TranspositionTable::new(2);
        for count in [0, 1, 1_000, MAX_JOURNAL - 1, MAX_JOURNAL, 4 * MAX_JOURNAL, 10] {
            table.prepare(());
            for number in 0..count {
                table.store(crate::model::zobrist::key(number as u64), ENTRY);
            }
            table.clear();
            table.prepare(());
            assert!(table.words.iter().all(|word| word.load(Relaxed) == 0), "{count}");
        }
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let mut table = TranspositionTable::new(1);
        table.prepare(());
        for (key, depth) in [(1, 9), (2, 3), (3, 8), (4, 7), (5, 1)] {
            table.store(key, Entry { depth, ..ENTRY });
        }
        let kept: Vec<u64> = (1..=5).filter(|&key| table.probe(key).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
