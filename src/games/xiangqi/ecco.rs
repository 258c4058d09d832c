//! The families of ECCO, the Encyclopedia of Chinese Chess Openings.
//!
//! A family is told by which defining moves each side has made, and how early, in whatever order.
//! Left and right are each player's own, and Red's first move is taken to be on the usual wing.

use std::fmt;
use std::sync::LazyLock;

use arrayvec::ArrayVec;
use strum::{EnumString, IntoStaticStr};

use super::rules::placement::{self, Handicap};
use super::rules::position::{Position, Rule};
use super::rules::square::{FILES, Move, Square};
use crate::model::Side;

/// ECCO looks no further.
pub const MAX_PLIES: usize = 20;

/// ECCO's letter and first digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, strum::EnumIter)]
#[strum(ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Family {
    A0, A1, A2, A3, A4, A5, A6,
    B0, B1, B2, B3, B4, B5,
    C0, C1, C2, C3, C4, C5, C6, C7, C8, C9,
    D0, D1, D2, D3, D4, D5,
    E0, E1, E2, E3, E4,
}

/// It displays in full: `C9`, or `C95`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ecco {
    pub family: Family,
    /// The second digit, which only a record's tag gives.
    pub variation: Option<u8>,
}

impl Ecco {
    /// Reads a code at the start of a tag's value. Some programs put the name after it.
    pub fn of_tag(text: &str) -> Option<Self> {
        let (family, rest) = text.split_at_checked(2)?;
        let variation = rest.chars().next().and_then(|digit| digit.to_digit(10));
        Some(Self { family: family.parse().ok()?, variation: variation.map(|digit| digit as u8) })
    }

    /// `None` if there is no move, or the start is not the usual array.
    pub fn of_line(start: &Position, moves: impl Iterator<Item = Move>) -> Option<Self> {
        static USUAL_KEYS: LazyLock<[u64; 2]> = LazyLock::new(|| {
            Side::BOTH.map(|first| placement::start(first, Rule::Standard, Handicap::None).key())
        });
        if !USUAL_KEYS.contains(&start.key()) {
            return None;
        }
        Some(Self { family: Line::new(start.turn(), moves)?.family(), variation: None })
    }
}

impl fmt::Display for Ecco {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family.into())?;
        match self.variation {
            Some(digit) => digit.fmt(f),
            None => Ok(()),
        }
    }
}

/// A move that helps to define an opening. A point's first owner is the only piece that can leave
/// it so early.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step(Square, Square);

const fn step(iccs: &[u8; 4]) -> Step {
    const fn square(file: u8, rank: u8) -> Square {
        Square::new((file - b'a') as usize, (rank - b'0') as usize)
    }
    Step(square(iccs[0], iccs[1]), square(iccs[2], iccs[3]))
}

mod red {
    use super::{Step, step};

    pub const CENTRAL_CANNON: Step = step(b"h2e2");
    pub const PALACE_CORNER_CANNON: Step = step(b"h2f2");
    pub const CROSS_PALACE_CANNON: Step = step(b"h2d2");
    pub const CANNON_TAKES_CENTRAL_SOLDIER: Step = step(b"e2e6");
    /// Beside the central cannon, on file five, the other gives the system its name.
    pub const FIVE_SIX_CANNONS: Step = step(b"b2d2");
    pub const FIVE_SEVEN_CANNONS: Step = step(b"b2c2");
    pub const FIVE_EIGHT_CANNONS: Step = step(b"b2b6");
    pub const FIVE_NINE_CANNONS: Step = step(b"b2a2");
    pub const RIVERBANK_CANNON: Step = step(b"b2b4");
    pub const ELEPHANT: Step = step(b"g0e2");
    pub const RIGHT_HORSE: Step = step(b"h0g2");
    pub const LEFT_HORSE: Step = step(b"b0c2");
    pub const LEFT_EDGE_HORSE: Step = step(b"b0a2");
    pub const RIVERBANK_HORSE: Step = step(b"c2d4");
    pub const FILED_CHARIOT: Step = step(b"i0h0");
    pub const RANKED_CHARIOT: Step = step(b"i0i1");
    pub const LEFT_RANKED_CHARIOT: Step = step(b"a0a1");
    pub const RIVERBANK_CHARIOT: Step = step(b"h0h4");
    pub const CHARIOT_ACROSS_RIVER: Step = step(b"h0h6");
    pub const SEVENTH_SOLDIER: Step = step(b"c3c4");
    pub const THIRD_SOLDIER: Step = step(b"g3g4");
    pub const CENTRAL_SOLDIER: Step = step(b"e3e4");
}

mod black {
    use super::{Step, step};

    pub const LEFT_CENTRAL_CANNON: Step = step(b"h7e7");
    pub const RIGHT_CENTRAL_CANNON: Step = step(b"b7e7");
    pub const LEFT_PALACE_CORNER_CANNON: Step = step(b"h7f7");
    pub const RIGHT_PALACE_CORNER_CANNON: Step = step(b"b7d7");
    pub const LEFT_CROSS_PALACE_CANNON: Step = step(b"h7d7");
    pub const RIGHT_CROSS_PALACE_CANNON: Step = step(b"b7f7");
    pub const CANNON_BEHIND_SOLDIER: Step = step(b"b7c7");
    pub const EDGE_CANNON: Step = step(b"h7i7");
    pub const BLOCKADING_CANNON: Step = step(b"h7h3");
    pub const RIGHT_ELEPHANT: Step = step(b"c9e7");
    pub const LEFT_HORSE: Step = step(b"h9g7");
    pub const RIGHT_HORSE: Step = step(b"b9c7");
    pub const EDGE_HORSE: Step = step(b"h9i7");
    pub const FILED_CHARIOT: Step = step(b"i9h9");
    pub const RANKED_CHARIOT: Step = step(b"i9i8");
    pub const SEVENTH_SOLDIER: Step = step(b"g6g5");
    pub const THIRD_SOLDIER: Step = step(b"c6c5");
}

/// A game's first moves, turned so that Red opens, and on the usual wing.
struct Line {
    red: Moves,
    black: Moves,
}

/// One side's.
#[derive(Default)]
struct Moves(ArrayVec<Step, { MAX_PLIES / 2 }>);

impl Moves {
    /// Whether the step is among the first `moves`.
    fn has(&self, step: Step, moves: usize) -> bool {
        self.first_of(&[step], moves).is_some()
    }

    /// Which of `steps` comes soonest, among the first `moves`.
    fn first_of(&self, steps: &[Step], moves: usize) -> Option<Step> {
        self.0.iter().take(moves).copied().find(|step| steps.contains(step))
    }

    /// Whether so many moves have been made, and the step is not among them.
    fn has_left_out(&self, step: Step, moves: usize) -> bool {
        self.0.len() >= moves && !self.has(step, moves)
    }
}

impl Line {
    fn new(opener: Side, moves: impl Iterator<Item = Move>) -> Option<Self> {
        let seen = |mv: Move| Step(mv.from().seen_by(opener), mv.to().seen_by(opener));
        let mut steps = moves.take(MAX_PLIES).map(seen).peekable();
        // The soldier opening is written on the left, and all others on the right.
        let is_mirrored = match *steps.peek()? {
            red::SEVENTH_SOLDIER => false,
            red::THIRD_SOLDIER => true,
            Step(from, _) => from.file() < FILES / 2,
        };
        let mut line = Self { red: Moves::default(), black: Moves::default() };
        for (ply, mut step) in steps.enumerate() {
            if is_mirrored {
                step = Step(step.0.mirrored(), step.1.mirrored());
            }
            let mover = if ply % 2 == 0 { &mut line.red } else { &mut line.black };
            mover.0.push(step);
        }
        Some(line)
    }

    fn family(&self) -> Family {
        match self.red.0[0] {
            red::CENTRAL_CANNON => self.central_cannon(),
            red::SEVENTH_SOLDIER => self.soldier(),
            red::ELEPHANT => self.elephant(),
            red::RIGHT_HORSE => Family::A4,
            red::PALACE_CORNER_CANNON => Family::A5,
            red::CROSS_PALACE_CANNON => Family::A6,
            _ => Family::A0,
        }
    }

    fn elephant(&self) -> Family {
        use black::*;
        match self.black.0.first().copied() {
            Some(LEFT_PALACE_CORNER_CANNON | RIGHT_PALACE_CORNER_CANNON) => Family::A2,
            Some(LEFT_CENTRAL_CANNON | RIGHT_CENTRAL_CANNON) => Family::A2,
            Some(LEFT_CROSS_PALACE_CANNON | RIGHT_CROSS_PALACE_CANNON) => Family::A3,
            Some(SEVENTH_SOLDIER | THIRD_SOLDIER) => Family::A3,
            _ => Family::A1,
        }
    }

    fn soldier(&self) -> Family {
        let Self { red, black } = self;
        if black.has(black::CANNON_BEHIND_SOLDIER, 1) {
            if !red.has(red::CENTRAL_CANNON, 2) || !black.has(black::RIGHT_ELEPHANT, 2) {
                return Family::E1;
            }
            let is_later_line = red.has(red::LEFT_EDGE_HORSE, 3)
                || red.has(red::CANNON_TAKES_CENTRAL_SOLDIER, 3)
                || red.has(red::RIGHT_HORSE, 3) && black.has(black::THIRD_SOLDIER, 3);
            return if is_later_line { Family::E3 } else { Family::E2 };
        }
        let are_horses_first = black.has(black::LEFT_HORSE, 1) && red.has(red::LEFT_HORSE, 2);
        if black.has(black::SEVENTH_SOLDIER, if are_horses_first { 2 } else { 1 }) {
            return Family::E4;
        }
        Family::E0
    }

    /// By Black's formation.
    fn central_cannon(&self) -> Family {
        let Self { red, black } = self;
        if black.has(black::LEFT_CENTRAL_CANNON, 1) {
            return self.same_direction_cannons();
        }
        if black.has(black::RIGHT_CENTRAL_CANNON, 3) {
            return Family::D5;
        }
        if self.is_single_horse() {
            return Family::B1;
        }
        if black.has(black::RIGHT_HORSE, 3) && black.has(black::LEFT_PALACE_CORNER_CANNON, 3) {
            return self.sandwiched_horse();
        }
        if !black.has(black::LEFT_HORSE, 3) {
            return Family::B0;
        }
        let turns_to_opposite_cannons = black.has(black::RIGHT_CENTRAL_CANNON, 6);
        let before_other_horse = black.first_of(&[black::EDGE_CANNON, black::RIGHT_HORSE], 4);
        if black.has(black::FILED_CHARIOT, 3) && before_other_horse == Some(black::EDGE_CANNON) {
            // The three-step tiger: horse, chariot and cannon.
            return if turns_to_opposite_cannons { Family::D4 } else { Family::B2 };
        }
        // Against a filed chariot, screen horses need their own to guard the cannon.
        let is_unguarded =
            red.has(red::FILED_CHARIOT, 3) && black.has_left_out(black::FILED_CHARIOT, 5);
        if black.has(black::RIGHT_HORSE, 4) && !is_unguarded {
            return self.screen_horses();
        }
        if black.has(black::BLOCKADING_CANNON, 4) && turns_to_opposite_cannons {
            return Family::D3;
        }
        if black.has(black::RIGHT_CENTRAL_CANNON, 4) { Family::D5 } else { Family::B0 }
    }

    fn same_direction_cannons(&self) -> Family {
        if !self.red.has(red::FILED_CHARIOT, 3) {
            Family::D0
        } else if self.black.has(black::RANKED_CHARIOT, 3) {
            Family::D2
        } else {
            Family::D1
        }
    }

    /// Only the right horse guards the central soldier: the left goes to the edge, or waits for
    /// the chariot to pass.
    fn is_single_horse(&self) -> bool {
        let black = &self.black;
        let moves = if black.has(black::LEFT_PALACE_CORNER_CANNON, 2) { 3 } else { 2 };
        black.has(black::RIGHT_HORSE, 2)
            && black.first_of(&[black::EDGE_HORSE, black::RANKED_CHARIOT], moves).is_some()
            && !black.has(black::LEFT_HORSE, 3)
    }

    /// By the plan that Red shows first.
    fn sandwiched_horse(&self) -> Family {
        use red::*;
        const PLANS: [Step; 7] = [
            FIVE_SIX_CANNONS,
            FIVE_SEVEN_CANNONS,
            FIVE_EIGHT_CANNONS,
            RIVERBANK_CANNON,
            RIVERBANK_HORSE,
            CHARIOT_ACROSS_RIVER,
            RANKED_CHARIOT,
        ];
        if self.black.has_left_out(black::LEFT_HORSE, 4) {
            return Family::B3;
        }
        match self.red.first_of(&PLANS, 6) {
            Some(FIVE_SIX_CANNONS) => Family::B4,
            Some(FIVE_SEVEN_CANNONS) => Family::B5,
            _ => Family::B3,
        }
    }

    fn screen_horses(&self) -> Family {
        use red::*;
        const PLANS: [Step; 10] = [
            FIVE_SIX_CANNONS,
            FIVE_SEVEN_CANNONS,
            FIVE_EIGHT_CANNONS,
            FIVE_NINE_CANNONS,
            RIVERBANK_CANNON,
            RIVERBANK_CHARIOT,
            RANKED_CHARIOT,
            LEFT_RANKED_CHARIOT,
            RIVERBANK_HORSE,
            CENTRAL_SOLDIER,
        ];
        let Self { red, black } = self;
        if red.has(CHARIOT_ACROSS_RIVER, 5) {
            if red.has(SEVENTH_SOLDIER, 5) {
                return if black.has(black::EDGE_CANNON, 5) { Family::C4 } else { Family::C3 };
            }
            let is_two_headed_snake =
                black.has(black::THIRD_SOLDIER, 5) && black.has(black::SEVENTH_SOLDIER, 5);
            if is_two_headed_snake && red.has(LEFT_HORSE, 5) && !red.has(FIVE_SIX_CANNONS, 6) {
                return Family::C2;
            }
        }
        // The plan that Red shows first. Two of the cannon's may come a move later than others.
        let late_plan = red.first_of(&[FIVE_NINE_CANNONS, RIVERBANK_CANNON], 7);
        match red.first_of(&PLANS, 6).or(late_plan) {
            Some(FIVE_SIX_CANNONS) => Family::C5,
            Some(FIVE_SEVEN_CANNONS) if black.has(black::THIRD_SOLDIER, 4) => Family::C7,
            Some(FIVE_SEVEN_CANNONS) => Family::C6,
            Some(RIVERBANK_CANNON) => Family::C8,
            Some(FIVE_EIGHT_CANNONS | FIVE_NINE_CANNONS) => Family::C9,
            Some(RIVERBANK_CHARIOT | RANKED_CHARIOT) => Family::C1,
            Some(_) if !red.has(CHARIOT_ACROSS_RIVER, 6) => Family::C0,
            _ if red.has(CHARIOT_ACROSS_RIVER, 7) => Family::C1,
            _ => Family::C0,
        }
    }
}
