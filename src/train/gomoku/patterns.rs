//! What line patterns have in common. A pattern's features are fitted as a sum of shared parts,
//! so that a rare pattern learns from its common relatives.

use std::collections::HashMap;

use crate::games::gomoku::eval::codes::{self, CODES, Content, HALVES, Half, PATTERNS, REACH};

pub const PARTS_PER_PATTERN: usize = 7;

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Common,
    /// One side's stones and room, up to whatever blocks it.
    Stones(Content, [Half; 2]),
    Strength(Content, Strength),
    Strengths([Strength; 2]),
    Whole(usize),
}

/// The most stones that a side has in a window through the point, and in how many windows.
type Strength = (usize, usize);

pub struct Patterns {
    /// The parts of each pattern.
    pub parts: Vec<[usize; PARTS_PER_PATTERN]>,
    pub part_count: usize,
}

impl Patterns {
    pub fn new() -> Self {
        let mut numbers = HashMap::new();
        let mut all = vec![[0; PARTS_PER_PATTERN]; PATTERNS];
        for code in (0..CODES).filter(|code| code / HALVES >= code % HALVES) {
            all[codes::pattern(code)] = parts(code).map(|part| {
                let next = numbers.len();
                *numbers.entry(part).or_insert(next)
            });
        }
        Self { parts: all, part_count: numbers.len() }
    }
}

fn parts(code: usize) -> [Part; PARTS_PER_PATTERN] {
    let halves = [codes::half(code / HALVES), codes::half(code % HALVES)];
    let own = seen_by(Content::Own, halves);
    let other = seen_by(Content::Other, halves);
    let strengths = [strength(Content::Own, own), strength(Content::Other, other)];
    [
        Part::Common,
        Part::Stones(Content::Own, own),
        Part::Stones(Content::Other, other),
        Part::Strength(Content::Own, strengths[0]),
        Part::Strength(Content::Other, strengths[1]),
        Part::Strengths(strengths),
        Part::Whole(code),
    ]
}

fn seen_by(stone: Content, mut halves: [Half; 2]) -> [Half; 2] {
    for half in &mut halves {
        let room = half.iter().take_while(|&&cell| cell == Content::Empty || cell == stone).count();
        half[room..].fill(Content::Edge);
    }
    halves.sort_unstable();
    halves
}

fn strength(stone: Content, [before, after]: [Half; 2]) -> Strength {
    let window = |back: usize| before[..back].iter().chain(&after[..REACH - back]);
    let open = (0..=REACH).filter(|&back| window(back).all(|&cell| cell != Content::Edge));
    let counts: Vec<_> =
        open.map(|back| window(back).filter(|&&cell| cell == stone).count()).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    (most, counts.iter().filter(|&&count| count == most).count())
}
