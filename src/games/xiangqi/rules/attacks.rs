//! Where each kind of piece attacks. The tables are built at compile time, and indexed by the
//! occupancy of single ranks and files, which needs no special instructions.

use super::bitboard::Bitboard;
use super::piece::{BLACK, Kind, Piece, RED};
use super::square::{FILES, RANKS, Square};
use crate::model::Side;

/// An array of `$len` items, in a constant.
macro_rules! table {
    ($len:expr, $blank:expr, |$index:ident| $item:expr) => {{
        let mut items = [$blank; $len];
        let mut $index = 0;
        while $index < $len {
            items[$index] = $item;
            $index += 1;
        }
        items
    }};
}

/// Files and ranks.
type Offset = (i32, i32);

/// In the order of the bits of `Occupancy::beside` and `Occupancy::corners`.
const STRAIGHT: [Offset; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
const DIAGONAL: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const LINE_STATES: usize = 1 << RANKS;
const RANK_0: u128 = (1 << FILES) - 1;
const FILE_A: u128 = ((1 << Square::COUNT) - 1) / RANK_0;

/// How far a piece sees along one rank or file. Each is a stretch: `lowest * RANKS + highest`.
#[derive(Clone, Copy)]
struct Reach {
    /// To the first piece each way, or the edge.
    near: u8,
    /// To the second.
    far: u8,
}

const fn stretch(place: usize, occupied: usize, pieces: usize) -> u8 {
    let mut lowest = place;
    let mut met = 0;
    while lowest > 0 && met < pieces {
        lowest -= 1;
        met += occupied >> lowest & 1;
    }
    let mut highest = place;
    let mut met = 0;
    while highest < RANKS - 1 && met < pieces {
        highest += 1;
        met += occupied >> highest & 1;
    }
    (lowest * RANKS + highest) as u8
}

const NO_REACH: Reach = Reach { near: 0, far: 0 };
static REACH: [[Reach; LINE_STATES]; RANKS] = table!(RANKS, [NO_REACH; LINE_STATES], |place| {
    table!(LINE_STATES, NO_REACH, |occupied| Reach {
        near: stretch(place, occupied, 1),
        far: stretch(place, occupied, 2),
    })
});

/// The points of a stretch of the board's `lines`, which are `first` moved on by `step` bits each.
const fn band(stretch: usize, first: u128, step: usize, lines: usize) -> Bitboard {
    let mut points = 0;
    let mut line = stretch / RANKS;
    while line <= stretch % RANKS && line < lines {
        points |= first << (line * step);
        line += 1;
    }
    Bitboard::new(points)
}

/// By stretch. Any byte is an index, which spares a check.
static FILE_BANDS: [Bitboard; 256] = table!(256, Bitboard::EMPTY, |at| band(at, FILE_A, 1, FILES));
static RANK_BANDS: [Bitboard; 256] =
    table!(256, Bitboard::EMPTY, |at| band(at, RANK_0, FILES, RANKS));

/// The point `step` away, if there is one.
const fn point(from: Square, step: Offset) -> u128 {
    match from.offset(step.0, step.1) {
        Some(to) => 1 << to.index(),
        None => 0,
    }
}

#[derive(Clone, Copy)]
enum Leap {
    HorseFrom,
    HorseTo,
    Elephant,
}

/// The ends of the leaps whose first step is not among the four bits of `blocked`.
const fn leaps(leap: Leap, from: Square, blocked: usize) -> Bitboard {
    let mut ends = 0;
    let mut way = 0;
    while way < 4 {
        let ((file, rank), (x, y)) = (STRAIGHT[way], DIAGONAL[way]);
        if blocked >> way & 1 == 0 {
            ends |= match leap {
                Leap::HorseFrom => {
                    point(from, (2 * file + rank, 2 * rank + file))
                        | point(from, (2 * file - rank, 2 * rank - file))
                }
                Leap::HorseTo => point(from, (2 * x, y)) | point(from, (x, 2 * y)),
                Leap::Elephant => point(from, (2 * x, 2 * y)),
            };
        }
        way += 1;
    }
    Bitboard::new(ends)
}

const fn leap_table(leap: Leap) -> [[Bitboard; 16]; Square::COUNT] {
    table!(Square::COUNT, [Bitboard::EMPTY; 16], |from| {
        table!(16, Bitboard::EMPTY, |blocked| leaps(leap, Square::from_index(from), blocked))
    })
}

static HORSE_FROM: [[Bitboard; 16]; Square::COUNT] = leap_table(Leap::HorseFrom);
static HORSE_TO: [[Bitboard; 16]; Square::COUNT] = leap_table(Leap::HorseTo);
static ELEPHANT: [[Bitboard; 16]; Square::COUNT] = leap_table(Leap::Elephant);

const fn neighbours(from: Square, steps: [Offset; 4]) -> u128 {
    point(from, steps[0]) | point(from, steps[1]) | point(from, steps[2]) | point(from, steps[3])
}

/// A soldier's steps, or with `way` -1 the steps that bring one to `square`.
const fn soldier_steps(square: Square, side: Side, way: i32) -> Bitboard {
    let ahead = point(square, (0, if side.index() == 0 { way } else { -way }));
    let aside = point(square, (-1, 0)) | point(square, (1, 0));
    Bitboard::new(if square.is_across_river(side) { ahead | aside } else { ahead })
}

/// What is known of a point whatever stands on the board.
#[derive(Clone, Copy)]
struct Surroundings {
    straight: Bitboard,
    diagonal: Bitboard,
    /// The rest of its file.
    file: Bitboard,
    /// The rest of its rank and file.
    cross: Bitboard,
    /// The points that come before it.
    below: Bitboard,
    soldier_from: [Bitboard; 2],
    soldier_to: [Bitboard; 2],
}

const fn surroundings(square: Square) -> Surroundings {
    let rank = RANK_0 << (square.rank() * FILES);
    let file = FILE_A << square.file();
    Surroundings {
        straight: Bitboard::new(neighbours(square, STRAIGHT)),
        diagonal: Bitboard::new(neighbours(square, DIAGONAL)),
        file: Bitboard::new(file & !rank),
        cross: Bitboard::new(rank ^ file),
        below: Bitboard::new((1 << square.index()) - 1),
        soldier_from: [soldier_steps(square, RED, 1), soldier_steps(square, BLACK, 1)],
        soldier_to: [soldier_steps(square, RED, -1), soldier_steps(square, BLACK, -1)],
    }
}

static AROUND: [Surroundings; Square::COUNT] =
    table!(Square::COUNT, surroundings(Square::new(0, 0)), |index| {
        surroundings(Square::from_index(index))
    });

const RED_PALACE: u128 = 0b111_000 | 0b111_000 << FILES | 0b111_000 << (2 * FILES);
const RED_HALF: u128 = (1 << (Square::COUNT / 2)) - 1;
static PALACES: [Bitboard; 2] =
    [Bitboard::new(RED_PALACE), Bitboard::new(RED_PALACE << (7 * FILES))];
const RED_ELEPHANTS: u128 =
    0b001_000_100 | 0b100_010_001 << (2 * FILES) | 0b001_000_100 << (4 * FILES);
static ELEPHANT_POINTS: [Bitboard; 2] =
    [Bitboard::new(RED_ELEPHANTS), Bitboard::new(RED_ELEPHANTS << (5 * FILES))];
static HALVES: [Bitboard; 2] =
    [Bitboard::new(RED_HALF), Bitboard::new(RED_HALF << (Square::COUNT / 2))];

#[inline(always)]
pub fn palace(side: Side) -> Bitboard {
    PALACES[side.index()]
}

/// The seven points that `side`'s elephants can reach.
#[inline(always)]
pub fn elephant_points(side: Side) -> Bitboard {
    ELEPHANT_POINTS[side.index()]
}

/// The points on `side`'s own bank of the river.
#[inline(always)]
pub fn half(side: Side) -> Bitboard {
    HALVES[side.index()]
}

/// The rest of the point's rank and file.
#[inline(always)]
pub fn cross(square: Square) -> Bitboard {
    AROUND[square.index()].cross
}

#[inline(always)]
pub fn straight_neighbours(square: Square) -> Bitboard {
    AROUND[square.index()].straight
}

#[inline(always)]
pub fn diagonal_neighbours(square: Square) -> Bitboard {
    AROUND[square.index()].diagonal
}

/// A horse's moves on an empty board.
#[inline(always)]
pub fn horse_leaps(square: Square) -> Bitboard {
    HORSE_FROM[square.index()][0]
}

/// The point that blocks a horse's move.
#[inline(always)]
pub fn horse_leg(from: Square, to: Square) -> Bitboard {
    straight_neighbours(from) & diagonal_neighbours(to)
}

/// The points strictly between two on one rank or file.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    cross(a) & cross(b) & (AROUND[a.index()].below ^ AROUND[b.index()].below)
}

/// The points from which a soldier of `side` attacks `square`.
#[inline(always)]
pub fn soldiers_to(square: Square, side: Side) -> Bitboard {
    AROUND[square.index()].soldier_to[side.index()]
}

/// All the points that `side`'s `soldiers` attack.
#[inline(always)]
pub fn of_soldiers(soldiers: Bitboard, side: Side) -> Bitboard {
    let all = soldiers.bits();
    let across = (soldiers & half(!side)).bits();
    let aside = (across & !FILE_A) >> 1 | across << 1 & !FILE_A;
    let ahead = if side == RED { all << FILES } else { all >> FILES };
    Bitboard::new(aside | ahead) & Bitboard::ALL
}

/// Which points hold a piece, rank by rank and file by file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occupancy {
    /// With an empty rank at each end, so that every point has neighbours.
    ranks: [u16; RANKS + 2],
    files: [u16; FILES],
}

impl Occupancy {
    #[inline(always)]
    pub fn fill(&mut self, square: Square) {
        self.ranks[square.rank() + 1] |= 1 << square.file();
        self.files[square.file()] |= 1 << square.rank();
    }

    #[inline(always)]
    pub fn clear(&mut self, square: Square) {
        self.ranks[square.rank() + 1] &= !(1 << square.file());
        self.files[square.file()] &= !(1 << square.rank());
    }

    /// The points that either holds.
    #[inline(always)]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            ranks: std::array::from_fn(|rank| self.ranks[rank] | other.ranks[rank]),
            files: std::array::from_fn(|file| self.files[file] | other.files[file]),
        }
    }

    /// A bit for each occupied neighbour along the lines.
    #[inline(always)]
    fn beside(&self, square: Square) -> usize {
        let file = square.file();
        let rank = square.rank();
        flanks(self.ranks[rank + 1], file) | flanks(self.files[file], rank) << 1
    }

    /// A bit for each occupied diagonal neighbour.
    #[inline(always)]
    fn corners(&self, square: Square) -> usize {
        let file = square.file();
        let rank = square.rank();
        flanks(self.ranks[rank], file) | flanks(self.ranks[rank + 2], file) << 1
    }

    /// The rectangle that `part` of the point's reach spans along its rank and along its file.
    #[inline(always)]
    fn frame(&self, square: Square, part: impl Fn(&Reach) -> u8) -> Bitboard {
        let file = square.file();
        let rank = square.rank();
        let files = part(&REACH[file][usize::from(self.ranks[rank + 1]) % LINE_STATES]);
        let ranks = part(&REACH[rank][usize::from(self.files[file]) % LINE_STATES]);
        FILE_BANDS[usize::from(files)] & RANK_BANDS[usize::from(ranks)]
    }

    /// A chariot's attacks.
    #[inline(always)]
    pub fn chariot_attacks(&self, square: Square) -> Bitboard {
        self.frame(square, |reach| reach.near) & cross(square)
    }

    /// The points of the file that a general on `square` sees.
    #[inline(always)]
    pub fn general_sight(&self, square: Square) -> Bitboard {
        let reach = REACH[square.rank()][usize::from(self.files[square.file()]) % LINE_STATES];
        RANK_BANDS[usize::from(reach.near)] & AROUND[square.index()].file
    }

    /// A cannon's attacks.
    #[inline(always)]
    pub fn cannon_attacks(&self, square: Square) -> Bitboard {
        self.frame(square, |reach| reach.far) & cross(square) ^ self.chariot_attacks(square)
    }

    /// The points from which a horse attacks `square`.
    #[inline(always)]
    pub fn horses_to(&self, square: Square) -> Bitboard {
        HORSE_TO[square.index()][self.corners(square)]
    }

    /// An elephant's attacks, on either side of the river.
    #[inline(always)]
    pub fn elephant_leaps(&self, square: Square) -> Bitboard {
        ELEPHANT[square.index()][self.corners(square)]
    }

    /// Where `piece` could capture from `square`. All but the cannon also move so.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, square: Square) -> Bitboard {
        match piece.kind {
            Kind::Soldier => AROUND[square.index()].soldier_from[piece.side.index()],
            Kind::Advisor => diagonal_neighbours(square) & palace(piece.side),
            Kind::Elephant => self.elephant_leaps(square) & half(piece.side),
            Kind::Horse => HORSE_FROM[square.index()][self.beside(square)],
            Kind::Cannon => self.cannon_attacks(square),
            Kind::Chariot => self.chariot_attacks(square),
            Kind::General => straight_neighbours(square) & palace(piece.side),
        }
    }
}

/// The bits of `line` on each side of `place`, as bits 0 and 2.
#[inline(always)]
fn flanks(line: u16, place: usize) -> usize {
    usize::from(line) << 1 >> place & 0b101
}
