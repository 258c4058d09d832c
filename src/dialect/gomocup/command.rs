//! What a manager asks for. A command is one line, or a line with a list or a file name after it.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::multi::separated_list1;
use nom::sequence::delimited;

use super::error::GomocupError;
use super::info_line::InfoLine;
use super::point::Point;
use super::stones::Owner;
use crate::dialect::words::keyword;
use crate::games::gomoku::Balance;
use crate::model::words::{self, Word};
use crate::model::{Quoted, token};
use crate::search::{Score, score::DECISIVE};

/// More than the largest board holds.
const MAX_LIST_LINES: usize = 10_000;
const TAKE_A_PATH: [&str; 11] = [
    "yxsetdatabase",
    "yxhashdump",
    "yxhashload",
    "yxdbtopos",
    "yxdbtotxt",
    "yxdbtotxtall",
    "yxtxttodb",
    "yxlibtodb",
    "yxdbtolib",
    "yxdbmerge",
    "yxdbsplit",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GomocupCommand {
    About,
    End,
    /// `None` for a key that means nothing here, which the protocol has ignored.
    Info(Result<Option<InfoLine>, GomocupError>),
    Start {
        width: i128,
        height: i128,
    },
    /// `RECTSTART`, which no GUI sends before each move.
    RectStart {
        width: i128,
        height: i128,
    },
    Restart,
    TakeBack(Point),
    Play(Point),
    /// Move, after the opponent's stone if there is one.
    Move(Option<Point>),
    Board {
        stones: Vec<(Point, Owner)>,
        wants_move: bool,
    },
    Swap2Board(Vec<Point>),

    BestMoves(i128),
    Defences,
    Balance(Balance),
    ShowInfo,
    ShowForbidden,
    ShowHashUsage,
    ClearHash,
    Block(Block, Vec<Point>),
    /// Propose three stones.
    Swap2Open,
    /// Choose a colour on the board that was sent.
    Swap2Choose,
    Soosorv(Soosorv, Vec<Point>),

    /// Needs no answer and changes nothing.
    Idle,
    /// Works on a database or a file, which this engine does not keep.
    Unsupported(Word),
    Unknown(Word),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    AddPoints,
    RemovePoints,
    ClearPoints,
    AddPath,
    RemovePath,
    ClearPaths,
}

/// Yixin-Board's steps 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soosorv {
    Open,
    FirstChoice,
    FourthStone,
    SecondChoice { offers: u8 },
    Offer { offers: u8 },
    Pick,
}

/// The next line; `None` if the conversation ends there.
pub type Following<'a> = &'a mut dyn FnMut() -> Option<Result<String, GomocupError>>;

/// Reads the command that starts with `line`. Its list is read to the end before any complaint,
/// since the manager listens only then.
pub fn read(line: &str, following: Following) -> Result<GomocupCommand, GomocupError> {
    use GomocupCommand as C;
    let (rest, word) = words::word(line).unwrap_or(("", line.into()));
    let name = word.to_ascii_lowercase();
    Ok(match name.as_str() {
        "about" => C::About,
        "end" => C::End,
        "info" => C::Info(InfoLine::read(rest)),
        "start" => {
            if let Ok([side]) = numbers(rest, "the board's size") {
                C::Start { width: side, height: side }
            } else {
                let [width, height] = numbers(rest, "the board's size")?;
                C::Start { width, height }
            }
        }
        "rectstart" => {
            let [width, height] = numbers(rest, "width,height")?;
            C::RectStart { width, height }
        }
        "restart" => C::Restart,
        "takeback" => C::TakeBack(point(rest)?),
        "play" => C::Play(point(rest)?),
        "begin" => C::Move(None),
        "turn" => C::Move(Some(point(rest)?)),
        "board" | "yxboard" => C::Board { stones: stones(following)?, wants_move: name == "board" },
        "swap2board" => C::Swap2Board(points(following)?),

        "yxnbest" => C::BestMoves(numbers::<1>(rest, "a number of moves")?[0]),
        "yxsearchdefend" => C::Defences,
        "yxbalanceone" | "yxbalancetwo" => {
            C::Balance(Balance { is_pair: name == "yxbalancetwo", target: target(rest)? })
        }
        "yxshowinfo" => C::ShowInfo,
        "yxshowforbid" => C::ShowForbidden,
        "yxshowhashusage" => C::ShowHashUsage,
        "yxhashclear" => C::ClearHash,
        "yxblock" => C::Block(Block::AddPoints, points(following)?),
        "yxblockundo" => C::Block(Block::RemovePoints, points(following)?),
        "yxblockreset" => C::Block(Block::ClearPoints, Vec::new()),
        "yxblockpath" => C::Block(Block::AddPath, points(following)?),
        "yxblockpathundo" => C::Block(Block::RemovePath, points(following)?),
        "yxblockpathreset" => C::Block(Block::ClearPaths, Vec::new()),
        "yxswap2step1" => C::Swap2Open,
        "yxswap2step2" | "yxswap2step3" => C::Swap2Choose,
        "yxsoosorvstep1" => C::Soosorv(Soosorv::Open, Vec::new()),
        "yxsoosorvstep2" => C::Soosorv(Soosorv::FirstChoice, points(following)?),
        "yxsoosorvstep3" => C::Soosorv(Soosorv::FourthStone, points(following)?),
        "yxsoosorvstep4" => {
            let points = points(following)?;
            C::Soosorv(Soosorv::SecondChoice { offers: offers(rest)? }, points)
        }
        "yxsoosorvstep5" => {
            let points = points(following)?;
            C::Soosorv(Soosorv::Offer { offers: offers(rest)? }, points)
        }
        "yxsoosorvstep6" => C::Soosorv(Soosorv::Pick, points(following)?),

        // The inbox has stopped the search already. An offer of a draw is declined by playing on.
        "yxstop" | "stop" | "yxdraw" | "yxresign" => C::Idle,
        query if query.starts_with("yxquerydatabase") => {
            list(following, |_| Ok(()))?;
            C::Idle
        }
        path if TAKE_A_PATH.contains(&path) => {
            // Yixin-Board gives the path a line of its own.
            if rest.trim().is_empty() {
                following();
            }
            C::Unsupported(word)
        }
        "yxsavedatabase" | "yxdbcheck" | "yxdbfix" | "yxprintfeature" => C::Unsupported(word),
        edit if is_database_edit(edit) => {
            list(following, |_| Ok(()))?;
            C::Unsupported(word)
        }
        _ => C::Unknown(word),
    })
}

fn is_database_edit(name: &str) -> bool {
    let verbs = ["yxedit", "yxdelete", "yxsetbestmove", "yxclearbestmove"];
    name.contains("database") && verbs.iter().any(|verb| name.starts_with(verb))
}

/// The lines up to `DONE`.
fn list<T>(
    following: Following,
    read_item: fn(&str) -> Result<T, GomocupError>,
) -> Result<Vec<T>, GomocupError> {
    let mut items = Ok(Vec::new());
    loop {
        let line = following().ok_or(GomocupError::Ended)?;
        if line.as_deref().is_ok_and(|line| keyword("done")(line).is_ok()) {
            return items;
        }
        items = items.and_then(|mut items| {
            if items.len() == MAX_LIST_LINES {
                return Err(GomocupError::LongList);
            }
            items.push(read_item(&line?)?);
            Ok(items)
        });
    }
}

fn points(following: Following) -> Result<Vec<Point>, GomocupError> {
    list(following, |line| numbers(line, "x,y or DONE").map(|[x, y]| Point { x, y }))
}

fn point(text: &str) -> Result<Point, GomocupError> {
    numbers(text, "x,y").map(|[x, y]| Point { x, y })
}

/// A pass may lack its owner, who then follows from the lines around it.
fn stones(following: Following) -> Result<Vec<(Point, Owner)>, GomocupError> {
    let listed = list(following, stone)?;
    let mut next = match listed.iter().enumerate().find_map(|(at, &(_, owner))| Some((at, owner?)))
    {
        Some((index, owner)) if index % 2 == 0 => owner,
        Some((_, owner)) => !owner,
        None if listed.len() % 2 == 0 => Owner::Engine,
        None => Owner::Opponent,
    };
    let mut stones = Vec::new();
    for (point, owner) in listed {
        let owner = owner.unwrap_or(next);
        stones.push((point, owner));
        next = !owner;
    }
    Ok(stones)
}

fn stone(line: &str) -> Result<(Point, Option<Owner>), GomocupError> {
    let expected = "x,y,1 or x,y,2, or DONE";
    match numbers(line, expected) {
        Ok([x, y, 1]) => Ok((Point { x, y }, Some(Owner::Engine))),
        Ok([x, y, 2]) => Ok((Point { x, y }, Some(Owner::Opponent))),
        _ if point(line) == Ok(Point::PASS) => Ok((Point::PASS, None)),
        _ => Err(malformed(line, expected)),
    }
}

fn offers(text: &str) -> Result<u8, GomocupError> {
    let expected = "a number of fifth moves";
    let [count] = numbers(text, expected)?;
    count.try_into().map_err(|_| malformed(text, expected))
}

/// An even game, unless a score is given.
fn target(text: &str) -> Result<Score, GomocupError> {
    if words::is_blank(text) {
        return Ok(0);
    }
    let [score] = numbers(text, "a score")?;
    Ok(score.clamp((-DECISIVE).into(), DECISIVE.into()) as Score)
}

/// `N` whole numbers, set apart by commas or spaces.
fn numbers<const N: usize>(text: &str, expected: &'static str) -> Result<[i128; N], GomocupError> {
    let list = separated_list1(take_while1(|c| c == ',' || words::is_space(c)), token::integer);
    let found = delimited(words::spaces, list, words::end).parse(text).ok();
    found.and_then(|(_, numbers)| numbers.try_into().ok()).ok_or_else(|| malformed(text, expected))
}

fn malformed(text: &str, expected: &'static str) -> GomocupError {
    GomocupError::Malformed { found: Quoted::new(text.trim()), expected }
}
