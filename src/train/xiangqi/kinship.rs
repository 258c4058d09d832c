//! Which of the network's rows learn together.
//!
//! A row is learnt as a sum: a part of its own, and a part for each trait that it has in common
//! with others. What is learnt in one place then carries to places that are seldom visited.

use std::collections::HashMap;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use strum::VariantArray;

use crate::games::xiangqi::eval::inputs::{BUCKETS, PLACED, PLACEMENTS, motif_row};
use crate::games::xiangqi::eval::lines::Occupant;
use crate::games::xiangqi::eval::motifs::{Cover, Direction, Motif, Post, Slider};
use crate::games::xiangqi::eval::network::{Output, ROWS, STAGES, VALUE_ROWS};
use crate::games::xiangqi::{Kind, Piece, RED, Square};

/// What rows may have in common. `None` stands for any value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trait {
    Placement { piece: Piece, file: Option<usize>, rank: Option<usize> },
    Standing { kind: Kind, rank: Option<usize>, covers: [Cover; 2], has_turn: bool },
    Ray { slider: Slider, direction: Option<Direction>, pieces: [Option<Occupant>; 2] },
    Scale { role: usize },
}

/// What a row's parts count for. A part that counts for less learns more slowly, and so stays
/// nearer to zero.
#[derive(Clone, Copy)]
pub struct Shares {
    pub own: f32,
    pub of_traits: f32,
}

const ALONE: Shares = Shares { own: 1.0, of_traits: 0.0 };
const PLACEMENT: Shares = Shares { own: 0.4, of_traits: 1.0 };
const MOTIF: Shares = Shares { own: 0.5, of_traits: 0.5 };
const POLICY: Shares = Shares { own: 12.0, of_traits: 0.0 };
const SCALE: Shares = Shares { own: 5.0, of_traits: 5.0 };

/// How one row is learnt.
#[derive(Clone)]
pub struct Kin {
    pub shares: Shares,
    /// Their numbers.
    pub traits: ArrayVec<usize, 4>,
}

pub struct Kinship {
    /// By row.
    pub rows: Vec<Kin>,
    /// Each trait's number.
    numbers: HashMap<Trait, usize>,
}

pub static KINSHIP: LazyLock<Kinship> = LazyLock::new(|| {
    let alone = Kin { shares: ALONE, traits: ArrayVec::new() };
    let mut kinship = Kinship { rows: vec![alone; ROWS], numbers: HashMap::new() };
    kinship.placements();
    kinship.standings();
    kinship.rays();
    kinship.scales();
    for row in VALUE_ROWS..ROWS {
        kinship.set(row, POLICY, &[]);
    }
    kinship
});

impl Kinship {
    pub fn trait_count(&self) -> usize {
        self.numbers.len()
    }

    fn set(&mut self, row: usize, shares: Shares, traits: &[Trait]) {
        let number = |&shared: &Trait| {
            let next = self.numbers.len();
            *self.numbers.entry(shared).or_insert(next)
        };
        self.rows[row] = Kin { shares, traits: traits.iter().map(number).collect() };
    }

    fn placements(&mut self) {
        for (placement, &(piece, square)) in PLACED.iter().enumerate() {
            let (file, rank) = (Some(square.file()), Some(square.rank()));
            let traits = [(file, rank), (file, None), (None, rank), (None, None)]
                .map(|(file, rank)| Trait::Placement { piece, file, rank });
            for bucket in 0..BUCKETS {
                self.set(bucket * PLACEMENTS + placement, PLACEMENT, &traits);
            }
        }
    }

    fn standings(&mut self) {
        let has_post =
            |(piece, _): &&(Piece, Square)| piece.side == RED && piece.kind != Kind::General;
        for &(piece, square) in PLACED.iter().filter(has_post) {
            let post = Post::of(piece, square);
            for (&defender, &attacker) in pairs(Cover::VARIANTS) {
                for has_turn in [false, true] {
                    let covers = [defender, attacker];
                    let traits = [None, Some(square.rank())].map(|rank| Trait::Standing {
                        kind: piece.kind,
                        rank,
                        covers,
                        has_turn,
                    });
                    let motif = Motif::Standing { post, defender, attacker, has_turn };
                    self.set(motif_row(motif), MOTIF, &traits);
                }
            }
        }
    }

    fn rays(&mut self) {
        let pieces = (0..Piece::COUNT).map(|index| Some(Piece::from_index(index)));
        let occupants: Vec<_> =
            pieces.chain([None]).map(|piece| Occupant::of(piece, RED)).collect();
        for &slider in Slider::VARIANTS {
            for &direction in Direction::VARIANTS {
                for (&first, &second) in pairs(&occupants) {
                    let traits = [
                        (Some(direction), [Some(first), None]),
                        (Some(direction), [None, Some(second)]),
                        (None, [Some(first), Some(second)]),
                    ]
                    .map(|(direction, pieces)| Trait::Ray {
                        slider,
                        direction,
                        pieces,
                    });
                    let motif = Motif::Ray { slider, direction, first, second };
                    self.set(motif_row(motif), MOTIF, &traits);
                }
            }
        }
    }

    fn scales(&mut self) {
        for role in 0..2 {
            for stage in 0..STAGES {
                self.set(Output::Scale.row(stage, role), SCALE, &[Trait::Scale { role }]);
            }
        }
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    items.iter().flat_map(move |first| items.iter().map(move |second| (first, second)))
}
