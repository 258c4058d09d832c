//! What line patterns have in common. A pattern's features are fitted as a sum of shared parts,
//! so that a rare pattern learns from its common relatives.

use std::collections::HashMap;

use crate::games::gomoku::eval::codes::{self, CODES, FIRST_HALVES, HALVES, PATTERNS, REACH};

const EMPTY: u8 = 0;
const EDGE: u8 = 3;
pub const PARTS_PER_PATTERN: usize = 7;

type Half = [u8; REACH];

#[derive(PartialEq, Eq, Hash)]
enum Part {
    Common,
    /// A line with no stones.
    Blank([Half; 2]),
    /// One side's stones and room, up to whatever blocks it.
    Stones(u8, [Half; 2]),
    Strength(u8, Strength),
    Strengths([Strength; 2]),
    Whole(usize),
}

/// The most stones that a side has in a window through the point, and in how many windows.
type Strength = (usize, usize);

pub struct Patterns {
    /// The parts of each pattern.
    pub parts: Vec<[usize; PARTS_PER_PATTERN]>,
    /// For each part, whether a line with no stones has it. Those may not rise above zero: a
    /// point that sees no stone must have no features, whatever the size of the board.
    pub is_blank: Vec<bool>,
}

impl Patterns {
    pub fn new() -> Self {
        let mut numbers = HashMap::new();
        let mut this = Self { parts: vec![[0; PARTS_PER_PATTERN]; PATTERNS], is_blank: Vec::new() };
        for code in (0..CODES).filter(|code| code / HALVES >= code % HALVES) {
            this.parts[codes::pattern(code)] = parts(code).map(|part| {
                let is_blank = matches!(part, Part::Common | Part::Blank(_));
                *numbers.entry(part).or_insert_with(|| {
                    this.is_blank.push(is_blank);
                    this.is_blank.len() - 1
                })
            });
        }
        this
    }
}

fn parts(code: usize) -> [Part; PARTS_PER_PATTERN] {
    let halves = [half(code / HALVES), half(code % HALVES)];
    if halves.as_flattened().iter().all(|&cell| cell == EMPTY || cell == EDGE) {
        return std::array::from_fn(
            |index| if index == 0 { Part::Common } else { Part::Blank(halves) },
        );
    }
    let [own, other] = [1, 2].map(|stone| seen_by(stone, halves));
    let strengths = [strength(1, own), strength(2, other)];
    [
        Part::Common,
        Part::Stones(1, own),
        Part::Stones(2, other),
        Part::Strength(1, strengths[0]),
        Part::Strength(2, strengths[1]),
        Part::Strengths(strengths),
        Part::Whole(code),
    ]
}

fn half(number: usize) -> Half {
    let length = FIRST_HALVES.iter().rposition(|&first| first <= number).unwrap_or(0);
    let digit = |place: usize| (number - FIRST_HALVES[length]) / 3_usize.pow(place as u32) % 3;
    std::array::from_fn(|place| if place < length { digit(place) as u8 } else { EDGE })
}

fn seen_by(stone: u8, mut halves: [Half; 2]) -> [Half; 2] {
    for half in &mut halves {
        let room = half.iter().take_while(|&&cell| cell == EMPTY || cell == stone).count();
        half[room..].fill(EDGE);
    }
    halves.sort_unstable();
    halves
}

fn strength(stone: u8, [before, after]: [Half; 2]) -> Strength {
    let window = |back: usize| before[..back].iter().chain(&after[..REACH - back]);
    let open = (0..=REACH).filter(|&back| window(back).all(|&cell| cell != EDGE));
    let counts: Vec<_> =
        open.map(|back| window(back).filter(|&&cell| cell == stone).count()).collect();
    let most = counts.iter().copied().max().unwrap_or(0);
    (most, counts.iter().filter(|&&count| count == most).count())
}
