//! Chinese notation: `炮二平五`, `马８进７`, `前车退二`. Red counts in Chinese numerals and Black in
//! Arabic ones, though many records do not keep to that.

use nom::branch::alt;
use nom::character::complete::anychar;
use nom::combinator::opt;
use nom::{IResult, Parser};

use super::letters::Letters;
use super::mismatch::Place;
use super::relative::{self, Action, FilePlace, Relative};
use crate::games::xiangqi::rules::piece::{BLACK, Kind, Piece, RED};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::model::Side;

/// What is written, for each side, in the order of [`Kind`].
const NAMES: [[char; Kind::COUNT]; 2] =
    [['兵', '仕', '相', '马', '炮', '车', '帅'], ['卒', '士', '象', '马', '炮', '车', '将']];
const NUMERALS: [[char; 9]; 2] = [
    ['一', '二', '三', '四', '五', '六', '七', '八', '九'],
    ['１', '２', '３', '４', '５', '６', '７', '８', '９'],
];

/// The numeral that `side` writes for its file `number`, from 1 to 9.
pub fn file_label(number: usize, side: Side) -> char {
    NUMERALS[side.index()][number - 1]
}

/// Each name that records use, its piece, and the side that alone goes by it.
static READ_NAMES: Letters<(Kind, Option<Side>)> = Letters::new(&[
    (&['兵'], (Kind::Soldier, Some(RED))),
    (&['卒'], (Kind::Soldier, Some(BLACK))),
    (&['仕', '士'], (Kind::Advisor, None)),
    (&['相', '象'], (Kind::Elephant, None)),
    (&['马', '馬', '傌', '㐷'], (Kind::Horse, None)),
    (&['炮', '砲', '包', '礮'], (Kind::Cannon, None)),
    (&['车', '車', '俥', '伡'], (Kind::Chariot, None)),
    (&['帅', '帥'], (Kind::General, Some(RED))),
    (&['将', '將'], (Kind::General, Some(BLACK))),
]);
/// Each numeral, its number, and the side that writes it so.
static READ_NUMERALS: Letters<(u8, Side)> = Letters::new(&[
    (&['一'], (1, RED)),
    (&['二'], (2, RED)),
    (&['三'], (3, RED)),
    (&['四'], (4, RED)),
    (&['五'], (5, RED)),
    (&['六'], (6, RED)),
    (&['七'], (7, RED)),
    (&['八'], (8, RED)),
    (&['九'], (9, RED)),
    (&['１', '1'], (1, BLACK)),
    (&['２', '2'], (2, BLACK)),
    (&['３', '3'], (3, BLACK)),
    (&['４', '4'], (4, BLACK)),
    (&['５', '5'], (5, BLACK)),
    (&['６', '6'], (6, BLACK)),
    (&['７', '7'], (7, BLACK)),
    (&['８', '8'], (8, BLACK)),
    (&['９', '9'], (9, BLACK)),
]);
static READ_ACTIONS: Letters<Action> = Letters::new(&[
    (&['进', '進'], Action::Advance),
    (&['退'], Action::Retreat),
    (&['平'], Action::Traverse),
]);

fn name(input: &str) -> IResult<&str, (Kind, Option<Side>)> {
    anychar.map_opt(|letter| READ_NAMES.get(letter)).parse(input)
}

fn numeral(input: &str) -> IResult<&str, (usize, Side)> {
    let read = |letter| READ_NUMERALS.get(letter).map(|(number, side)| (number.into(), side));
    anychar.map_opt(read).parse(input)
}

fn number(input: &str) -> IResult<&str, usize> {
    numeral.map(|(number, _)| number).parse(input)
}

fn place(input: &str) -> IResult<&str, Place> {
    let read = |word| match word {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => None,
    };
    alt((anychar.map_opt(read), number.map(Place::Nth))).parse(input)
}

fn action(input: &str) -> IResult<&str, Action> {
    anychar.map_opt(|letter| READ_ACTIONS.get(letter)).parse(input)
}

pub fn read(input: &str) -> IResult<&str, Relative> {
    let subject = alt((
        (name, opt(number)).map(|(name, file)| (None, name, file)),
        (place.map(Some), name, opt(number)),
        (place, number).map(|(place, file)| (Some(place), (Kind::Soldier, None), Some(file))),
    ));
    // Some programs write 车前进一 for 前车进一.
    let swapped = (name, place).map(|(name, place)| (Some(place), name, None));
    alt(((subject, action, numeral), (swapped, action, numeral)))
        .map(|((place, (kind, named_side), file), action, (number, counting_side))| {
            let side = named_side.filter(|&side| side == counting_side);
            Relative { kind, side, file, place, action, number }
        })
        .parse(input)
}

/// As [`read`], of the one form that most moves have: a name, a file, an action and a number.
#[inline(always)]
pub fn read_usual([name, file, action, number]: [char; 4]) -> Option<Relative> {
    let (kind, named_side) = READ_NAMES.get(name)?;
    let (file, _) = READ_NUMERALS.get(file)?;
    let action = READ_ACTIONS.get(action)?;
    let (number, counting_side) = READ_NUMERALS.get(number)?;
    let side = named_side.filter(|&side| side == counting_side);
    Some(Relative {
        kind,
        side,
        file: Some(file.into()),
        place: None,
        action,
        number: number.into(),
    })
}

/// Whose move the word looks like: by a name that only one side's piece has, or else by its last
/// numeral.
pub fn apparent_mover(word: &str) -> Option<Side> {
    let (_, counting_side) = READ_NUMERALS.get(word.chars().next_back()?)?;
    let named_side = word.chars().find_map(|letter| READ_NAMES.get(letter)?.1);
    Some(named_side.unwrap_or(counting_side))
}

/// `None` for a piece that comes after the ninth of its kind, as only a free set-up has.
pub fn write(position: &Position, mv: Move) -> Option<String> {
    let piece @ Piece { side, kind } = position.mover(mv);
    let file_place = FilePlace::of(position, mv.from(), piece);
    let name = NAMES[side.index()][kind.index()];
    let numeral = |number: usize| file_label(number, side);
    let subject = match file_place {
        _ if relative::is_named_by_file(kind, &file_place) => [name, numeral(file_place.file)],
        FilePlace { stack: 4.., .. } | FilePlace { has_other_stack: true, .. } => {
            [*NUMERALS[RED.index()].get(file_place.nth_of_stacked - 1)?, name]
        }
        FilePlace { nth: 1, .. } => ['前', name],
        FilePlace { nth: 2, stack: 3, .. } => ['中', name],
        _ => ['后', name],
    };
    let (action, number) = relative::motion(mv, side);
    Some(
        subject.into_iter().chain([['进', '退', '平'][action as usize], numeral(number)]).collect(),
    )
}
