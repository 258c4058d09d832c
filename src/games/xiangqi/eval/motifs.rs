//! The network's inputs beyond where the pieces stand: mobility, lines, cover, the state of the
//! palace and the balance of material. No motif changes when the board is mirrored.

use strum::VariantArray;

use super::block::{Block, YES_OR_NO};
use super::lines::Occupant;
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::placement::can_reach;
use crate::games::xiangqi::rules::square::{FILES, Square};

/// Something that holds for one side. Each value is one input of the network.
#[derive(Clone, Copy, Debug)]
pub enum Motif {
    /// The side is to move.
    Turn,
    /// How many safe moves one piece has.
    Mobility {
        piece: Mover,
        moves: usize,
    },
    /// A cannon on the other general's file or rank.
    CannonLine {
        screens: Screens,
        on_file: bool,
    },
    /// A chariot on the other general's file or rank.
    ChariotLine {
        blockers: Blockers,
        on_file: bool,
    },
    /// The one piece between the generals.
    GeneralLine(Blocker),
    /// The general looks down an open file into the other palace.
    OpenGeneralFile,
    /// How many points of the other palace are attacked, and how many of those lack a guard.
    Pressure {
        attacked: usize,
        unguarded: usize,
    },
    /// How many steps the other general has, and whether he has left his back rank.
    Flights {
        steps: usize,
        is_raised: bool,
    },
    /// Which kinds of piece can check safely.
    Checks {
        chariot: bool,
        cannon: bool,
        horse: bool,
        has_turn: bool,
    },
    /// A major piece, or any other but the general while it is attacked.
    Standing {
        post: Post,
        defender: Cover,
        attacker: Cover,
        has_turn: bool,
    },
    /// The first two pieces that a cannon or a chariot meets in one direction.
    Ray {
        slider: Slider,
        direction: Direction,
        first: Occupant,
        second: Occupant,
    },
    /// How many major pieces are unprotected.
    Loose(usize),
    /// The force across the river, against the guards that face it.
    Invasion {
        force: usize,
        guards: Guards,
    },
    Material {
        chariots: usize,
        cannons: usize,
        horses: usize,
    },
    /// The last two pieces that can attack, the lesser first, against the other side's guards.
    EndgameMaterial {
        attackers: [Option<Kind>; 2],
        guards: Guards,
    },
}

/// The pieces whose mobility counts.
#[derive(Clone, Copy, Debug)]
pub enum Mover {
    Chariot,
    Cannon,
    Horse,
    /// A horse across the river.
    AdvancedHorse,
}

impl Mover {
    pub const fn max_moves(self) -> usize {
        match self {
            Self::Chariot | Self::Cannon => 17,
            Self::Horse | Self::AdvancedHorse => 8,
        }
    }
}

/// A piece that stands in a line to the other general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blocker {
    /// One of the side's own, or none at all.
    Own,
    Guard,
    Minor,
    Other,
}

/// What stands between a cannon and the other general.
#[derive(Clone, Copy, Debug)]
pub enum Screens {
    /// One piece at most. `has_room` if two points or more lie between.
    Few {
        has_room: bool,
    },
    /// The lesser first.
    Two(Blocker, Blocker),
    Three,
    More,
}

/// What stands between a chariot and the other general.
#[derive(Clone, Copy, Debug)]
pub enum Blockers {
    One(Blocker),
    Two,
    More,
}

/// The least valuable of one side's pieces that bear on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Cover {
    Nothing,
    /// A chariot or the general.
    Greater,
    /// A horse or a cannon.
    Minor,
    /// A soldier, an advisor or an elephant.
    Lesser,
}

impl Cover {
    #[inline(always)]
    pub fn of(map: &AttackMap, square: Square) -> Self {
        // The two bits of a cover's number, which take no branch.
        let high = map.by_lesser | map.by_minor;
        let low = map.by_lesser | map.all & !high;
        Self::VARIANTS[2 * usize::from(high.has(square)) + usize::from(low.has(square))]
    }
}

/// A kind of piece on a point as its owner sees it, or on that point's mirror image.
#[derive(Clone, Copy, Debug)]
pub struct Post(u8);

/// By kind and point.
static POSTS: [[Post; Square::COUNT]; Kind::COUNT] = {
    let mut posts = [[Post(0); Square::COUNT]; Kind::COUNT];
    let mut count = 0;
    let mut index = 0;
    while index < Kind::COUNT * Square::COUNT {
        let kind = Kind::ALL[index / Square::COUNT];
        let square = Square::from_index(index % Square::COUNT);
        if square.file() <= FILES / 2 && can_reach(Piece { side: RED, kind }, square) {
            posts[kind.index()][square.index()] = Post(count as u8);
            posts[kind.index()][square.mirrored().index()] = Post(count as u8);
            count += 1;
        }
        index += 1;
    }
    assert!(count == Post::COUNT);
    posts
};

impl Post {
    pub const COUNT: usize = 194;
    /// The general's come last.
    const BEFORE_GENERAL: usize = Self::COUNT - 6;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub fn of(piece: Piece, square: Square) -> Self {
        POSTS[piece.kind.index()][square.seen_by(piece.side).index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Slider {
    Cannon,
    Chariot,
}

/// From the middle file, both ways along a rank are inward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Direction {
    Forward,
    Backward,
    Inward,
    Outward,
}

#[derive(Clone, Copy, Debug)]
pub struct Guards {
    pub advisors: usize,
    pub elephants: usize,
}

/// None, one or both of a kind of piece.
const UP_TO_TWO: usize = 3;
const BLOCKERS: usize = Blocker::Other as usize + 1;
const COVERS: usize = Cover::VARIANTS.len();
/// No attacker, whoever is to move; or each of the others, with either side to move.
const DANGERS: usize = 1 + (COVERS - 1) * YES_OR_NO;
/// None, or one of the four kinds that cross the river.
const ATTACKERS: usize = 5;
const PALACE_POINTS: usize = 9;
const MAX_UNGUARDED: usize = 3;
const MAX_FLIGHTS: usize = 4;
const MAX_MAJORS: usize = 6;
const MAX_INVASION: usize = 8;

// In the order of the rows of the weights file.
const TURN: Block<0> = Block::first([]);
const CHARIOT_MOBILITY: Block<1> = TURN.then([Mover::Chariot.max_moves() + 1]);
const CANNON_MOBILITY: Block<1> = CHARIOT_MOBILITY.then([Mover::Cannon.max_moves() + 1]);
const HORSE_MOBILITY: Block<1> = CANNON_MOBILITY.then([Mover::Horse.max_moves() + 1]);
const ADVANCED_HORSE_MOBILITY: Block<1> = HORSE_MOBILITY.then([Mover::Horse.max_moves() + 1]);
const CANNON_FEW_SCREENS: Block<2> = ADVANCED_HORSE_MOBILITY.then([YES_OR_NO; 2]);
const CANNON_THREE_SCREENS: Block<1> = CANNON_FEW_SCREENS.then([YES_OR_NO]);
const CANNON_MORE_SCREENS: Block<1> = CANNON_THREE_SCREENS.then([YES_OR_NO]);
const CANNON_TWO_SCREENS: Block<3> = CANNON_MORE_SCREENS.then([BLOCKERS, BLOCKERS, YES_OR_NO]);
const CHARIOT_TWO_BLOCKERS: Block<1> = CANNON_TWO_SCREENS.then([YES_OR_NO]);
const CHARIOT_MORE_BLOCKERS: Block<1> = CHARIOT_TWO_BLOCKERS.then([YES_OR_NO]);
const CHARIOT_ONE_BLOCKER: Block<2> = CHARIOT_MORE_BLOCKERS.then([BLOCKERS, YES_OR_NO]);
const GENERAL_LINE: Block<1> = CHARIOT_ONE_BLOCKER.then([BLOCKERS]);
const OPEN_GENERAL_FILE: Block<0> = GENERAL_LINE.then([]);
const PRESSURE: Block<2> = OPEN_GENERAL_FILE.then([PALACE_POINTS + 1, MAX_UNGUARDED + 1]);
const FLIGHTS: Block<2> = PRESSURE.then([MAX_FLIGHTS + 1, YES_OR_NO]);
const CHECKS: Block<4> = FLIGHTS.then([YES_OR_NO; 4]);
const LOOSE: Block<1> = CHECKS.then([MAX_MAJORS + 1]);
const INVASION: Block<3> = LOOSE.then([MAX_INVASION + 1, UP_TO_TWO, UP_TO_TWO]);
const MATERIAL: Block<3> = INVASION.then([UP_TO_TWO; 3]);
const ENDGAME_MATERIAL: Block<4> = MATERIAL.then([ATTACKERS, ATTACKERS, UP_TO_TWO, UP_TO_TWO]);
const STANDING: Block<3> = ENDGAME_MATERIAL.then([DANGERS, COVERS, Post::BEFORE_GENERAL]);
const RAY: Block<4> = STANDING.then([
    Slider::VARIANTS.len(),
    Direction::VARIANTS.len(),
    Occupant::COUNT,
    Occupant::COUNT,
]);

impl Motif {
    pub const INPUTS: usize = RAY.end();

    #[inline(always)]
    pub fn input(self) -> usize {
        match self {
            Self::Turn => TURN.at([]),
            Self::Mobility { piece, moves } => match piece {
                Mover::Chariot => CHARIOT_MOBILITY.at([moves]),
                Mover::Cannon => CANNON_MOBILITY.at([moves]),
                Mover::Horse => HORSE_MOBILITY.at([moves]),
                Mover::AdvancedHorse => ADVANCED_HORSE_MOBILITY.at([moves]),
            },
            Self::CannonLine { screens, on_file } => {
                let on_file = on_file.into();
                match screens {
                    Screens::Few { has_room } => CANNON_FEW_SCREENS.at([has_room.into(), on_file]),
                    Screens::Two(a, b) => CANNON_TWO_SCREENS.at([a as usize, b as usize, on_file]),
                    Screens::Three => CANNON_THREE_SCREENS.at([on_file]),
                    Screens::More => CANNON_MORE_SCREENS.at([on_file]),
                }
            }
            Self::ChariotLine { blockers, on_file } => {
                let on_file = on_file.into();
                match blockers {
                    Blockers::One(blocker) => CHARIOT_ONE_BLOCKER.at([blocker as usize, on_file]),
                    Blockers::Two => CHARIOT_TWO_BLOCKERS.at([on_file]),
                    Blockers::More => CHARIOT_MORE_BLOCKERS.at([on_file]),
                }
            }
            Self::GeneralLine(blocker) => GENERAL_LINE.at([blocker as usize]),
            Self::OpenGeneralFile => OPEN_GENERAL_FILE.at([]),
            Self::Pressure { attacked, unguarded } => {
                PRESSURE.at([attacked, unguarded.min(MAX_UNGUARDED)])
            }
            Self::Flights { steps, is_raised } => FLIGHTS.at([steps, is_raised.into()]),
            Self::Checks { chariot, cannon, horse, has_turn } => {
                CHECKS.at([horse.into(), cannon.into(), chariot.into(), has_turn.into()])
            }
            Self::Standing { post, defender, attacker, has_turn } => {
                let danger = (attacker as usize * YES_OR_NO).saturating_sub(has_turn.into());
                STANDING.at([danger, defender as usize, post.index()])
            }
            Self::Ray { slider, direction, first, second } => {
                RAY.at([slider as usize, direction as usize, first.index(), second.index()])
            }
            Self::Loose(pieces) => LOOSE.at([pieces]),
            Self::Invasion { force, guards } => {
                INVASION.at([force.min(MAX_INVASION), guards.advisors, guards.elephants])
            }
            Self::Material { chariots, cannons, horses } => {
                MATERIAL.at([chariots, cannons, horses])
            }
            Self::EndgameMaterial { attackers, guards } => {
                let [lesser, greater] = attackers.map(attacker_index);
                ENDGAME_MATERIAL.at([lesser, greater, guards.advisors, guards.elephants])
            }
        }
    }
}

#[inline(always)]
fn attacker_index(attacker: Option<Kind>) -> usize {
    match attacker {
        Some(Kind::Soldier) => 1,
        Some(Kind::Horse) => 2,
        Some(Kind::Cannon) => 3,
        Some(Kind::Chariot) => 4,
        _ => 0,
    }
}
