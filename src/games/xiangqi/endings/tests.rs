//! The tables, against the plain rules. A table is right if each value is the best of its moves'.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::formation::Formations;
use super::material::Guards;
use super::{Endings, Material, Tablebase, Value};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::placement;
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::tests::{game, plain_moves};
use crate::model::Side;

const FULL_GUARD: Guards = Guards { advisors: 2, elephants: 2 };

fn material(fen: &str) -> Option<Material> {
    Material::of(game(fen, "").position())
}

/// A legal position of the ending, or of what captures leave of it.
fn random_position(material: Material, rule: Rule, rng: &mut Pcg64) -> Position {
    loop {
        let strong = Side::BOTH[rng.random_range(0..2)];
        let weak = material.weak.remnants().choose(rng).unwrap();
        let mut position = Position::empty(Side::BOTH[rng.random_range(0..2)], rule);
        let mut place = |side, kind, count| {
            let piece = Piece { side, kind };
            for _ in 0..count {
                let free = (Bitboard::ALL & !position.occupied()).into_iter();
                let square = free.filter(|&at| placement::can_reach(piece, at)).choose(rng);
                position.put(square.unwrap(), piece);
            }
        };
        for (side, guards) in [(strong, material.strong), (!strong, weak)] {
            place(side, Kind::General, 1);
            place(side, Kind::Advisor, guards.advisors);
            place(side, Kind::Elephant, guards.elephants);
        }
        place(strong, material.attacker, 1);
        if placement::validate(&position).is_ok() {
            return position;
        }
    }
}

#[test]
fn each_value_is_that_of_the_best_plain_move() {
    let mut rng = Pcg64::seed_from_u64(1);
    for fen in [
        "3k5/4a4/b8/9/P8/9/9/9/9/2B1K4 w",
        "3k5/4a4/b8/9/N8/9/9/9/9/3AKA3 w",
        "3k5/4a4/b8/9/C8/9/9/9/9/2BAK4 w",
        "2bakab2/9/9/9/R8/9/9/9/9/3K5 w",
    ] {
        let material = material(fen).unwrap();
        let table = Tablebase::build(material, &mut || false).unwrap();
        let mut decisive = 0;
        for rule in [Rule::Standard, Rule::Capture].repeat(3_000) {
            let mut position = random_position(material, rule, &mut rng);
            let moves = plain_moves(&position).into_iter();
            let values = moves.map(|mv| table.value_of_move(&mut position, mv));
            let best = values.max_by_key(|value| value.score()).unwrap_or(Value::Loss(0));
            assert_eq!(table.value(&mut position), best, "{:?}", position.cells());
            decisive += usize::from(best.plies() > Some(3));
        }
        assert!(decisive > 300, "{fen}");
    }
}

#[test]
fn a_bare_general_can_stalemate_a_smothered_horse() {
    let mut position = game("3k5/9/9/9/9/9/9/9/4N4/3AKA3 b", "").position().clone();
    let table = Tablebase::build(Material::of(&position).unwrap(), &mut || false).unwrap();
    assert_eq!(table.value(&mut position), Value::Win(1));
}

#[test]
fn formations_are_counted_rightly() {
    for guards in FULL_GUARD.remnants() {
        assert_eq!(Formations::new(RED, [guards]).all.len() as u64, guards.formations());
    }
}

#[test]
fn an_ending_has_one_attacker_and_a_bounded_size() {
    assert!(material("2bakab2/9/9/9/R8/9/9/9/9/2BA1K3 w").is_some());
    assert!(material("2bakab2/9/9/9/R8/9/9/9/4A4/2BK1A3 w").is_none());
    assert!(material("3k5/9/9/p8/1R7/9/9/9/9/4K4 w").is_none());
    for (strong, weak) in
        FULL_GUARD.remnants().flat_map(|a| FULL_GUARD.remnants().map(move |b| (a, b)))
    {
        let material = Material { attacker: Kind::Horse, strong, weak };
        assert!(!material.is_solvable() || material.entries() <= Endings::MAX_ENTRIES);
    }
}

#[test]
fn a_stopped_build_leaves_nothing_and_a_table_serves_what_captures_leave() {
    let whole = material("3k5/4a4/b8/9/N8/9/9/9/9/4K4 w").unwrap();
    let remnant = material("3k5/4a4/9/9/N8/9/9/9/9/4K4 w").unwrap();
    let mut endings = Endings::default();
    let mut looks = 0..30;
    assert!(endings.table(whole, &mut || looks.next().is_none()).is_none());
    assert!(!endings.has(whole));
    assert!(endings.table(whole, &mut || false).is_some());
    assert!(endings.table(remnant, &mut || true).is_some());
}
