//! The openings of a match: the lines of a file, or random ones that a short search finds even.

use std::ops::Range;
use std::path::{Path, PathBuf};

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag};
use nom::character::complete::{char, digit1, satisfy, space0, space1};
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};
use rand::Rng;
use rand_pcg::Pcg32;

use super::args::OpeningArgs;
use super::referee::{Opening, Referee, Variant};
use crate::game::{Error, token};

/// A random opening is even if a search of so many nodes scores it within so much of zero.
const ASSESSING_NODES: u64 = 10_000;
const EVEN_SCORE: i32 = 100;
/// After this many uneven ones, the most even is taken.
const MOST_TRIES: usize = 40;
/// Random stones lie within this many points of the centre.
const STONE_SPREAD: i128 = 4;

#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, std::io::Error),
    #[error("{0} has no openings")]
    Empty(PathBuf),
    #[error("{0}:{1}: {2}")]
    Line(PathBuf, usize, String),
    #[error("every random opening of {0} plies was already decided: lower --random-plies")]
    Decided(u8),
    #[error(transparent)]
    Referee(#[from] Error),
}

pub enum Openings {
    Listed { path: PathBuf, lines: Vec<(usize, Opening)> },
    Random { seed: u64, plies: u8 },
}

impl Openings {
    pub fn load(args: &OpeningArgs, referee: &Referee) -> Result<Self, OpeningError> {
        let Some(path) = &args.file else {
            return Ok(Self::Random { seed: args.seed, plies: args.random_plies });
        };
        let bytes = std::fs::read(path).map_err(|error| OpeningError::Read(path.clone(), error))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::Listed { path: path.clone(), lines: read_lines(&text, path, referee)? })
    }

    /// How many there are, if not endless.
    pub fn count(&self) -> Option<u64> {
        match self {
            Self::Listed { lines, .. } => Some(lines.len() as u64),
            Self::Random { .. } => None,
        }
    }

    /// Names the source alike on every host.
    pub fn title(&self) -> String {
        match self {
            Self::Listed { path, .. } => path.file_name().unwrap_or_default().display().to_string(),
            Self::Random { seed, plies } => format!("random seed={seed} plies={plies}"),
        }
    }

    /// Tries the lines that `range` will use, so that a bad one cannot end a match halfway.
    pub fn check(&self, range: Range<u64>, referee: &mut Referee) -> Result<(), OpeningError> {
        let Self::Listed { path, lines } = self else { return Ok(()) };
        for index in range.take(lines.len()) {
            let (number, opening) = &lines[(index % lines.len() as u64) as usize];
            let refuse = |why: String| OpeningError::Line(path.clone(), *number, why);
            referee.set_up(opening).map_err(|error| refuse(error.to_string()))?;
            if let Some(ending) = referee.ending() {
                return Err(refuse(format!("the game is already over ({})", ending.reason)));
            }
        }
        Ok(())
    }

    /// The opening of a pair of games. It does not depend on which others are played.
    pub fn get(&self, index: u64, referee: &mut Referee) -> Result<Opening, OpeningError> {
        match *self {
            Self::Listed { ref lines, .. } => {
                Ok(lines[(index % lines.len() as u64) as usize].1.clone())
            }
            Self::Random { plies: 0, .. } => Ok(Opening::default()),
            Self::Random { seed, plies } => draw_even(&mut Pcg32::new(seed, index), plies, referee),
        }
    }
}

fn draw_even(rng: &mut Pcg32, plies: u8, referee: &mut Referee) -> Result<Opening, OpeningError> {
    let mut best: Option<(i32, Opening)> = None;
    for _ in 0..MOST_TRIES {
        let Some(opening) = draw(rng, plies, referee)? else { continue };
        let Some(lead) = referee.assess(ASSESSING_NODES)?.map(i32::abs) else { continue };
        if lead <= EVEN_SCORE {
            return Ok(opening);
        }
        best = best.filter(|(least, _)| *least <= lead).or(Some((lead, opening)));
    }
    best.map(|(_, opening)| opening).ok_or(OpeningError::Decided(plies))
}

/// Plays random moves on the referee's board; `None` if they end the game.
fn draw(rng: &mut Pcg32, plies: u8, referee: &mut Referee) -> Result<Option<Opening>, Error> {
    let mut opening = Opening::default();
    referee.set_up(&opening)?;
    let (width, height) = referee.size();
    let is_outlying = |(row, col): (i128, i128)| {
        (row - height / 2).abs().max((col - width / 2).abs()) > STONE_SPREAD
    };
    for _ in 0..plies {
        let mut moves = referee.legal()?;
        moves.retain(|mv| !token::whole(token::cell, mv).is_some_and(is_outlying));
        // Sorted, so that the order of move generation does not decide the opening.
        moves.sort();
        let pick = (u64::from(rng.next_u32()) * moves.len() as u64) >> 32;
        let Some(mv) = moves.into_iter().nth(pick as usize) else { return Ok(None) };
        referee.play(&mv)?;
        opening.moves.push(mv);
    }
    Ok(referee.ending().is_none().then_some(opening))
}

fn read_lines(
    text: &str,
    path: &Path,
    referee: &Referee,
) -> Result<Vec<(usize, Opening)>, OpeningError> {
    let lines = text.lines().map(|line| line.split(['#', ';']).next().unwrap_or_default().trim());
    let lines: Vec<(usize, &str)> = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
    if lines.is_empty() {
        return Err(OpeningError::Empty(path.into()));
    }
    // `3,4` alone could be a point or an offset, so the file decides as a whole.
    let is_telling = |list: Vec<(i128, i128)>| list.len() > 1 || list[0].0.min(list[0].1) < 0;
    let has_offsets = referee.variant == Variant::Gomoku
        && lines.iter().any(|(_, line)| token::whole(offsets, line).is_some_and(is_telling));
    let (width, height) = referee.size();
    let point = |(x, y): (i128, i128)| {
        format!("{},{}", y.saturating_add(height / 2), x.saturating_add(width / 2))
    };
    let read = |&(number, line): &(usize, &str)| {
        let (opening, expected) = if has_offsets {
            let moves =
                token::whole(offsets, line).map(|list| list.into_iter().map(point).collect());
            (moves.map(|moves| Opening { fen: None, moves }), "offsets, such as 0,0, -1,2")
        } else {
            (token::whole(|line| opening(line, referee.variant), line), "a FEN, moves, or both")
        };
        let refuse = || OpeningError::Line(path.into(), number, format!("expected {expected}"));
        opening.map(|opening| (number, opening)).ok_or_else(refuse)
    };
    lines.iter().map(read).collect()
}

/// c-gomoku-cli's `x,y, x,y`, from the centre.
fn offsets(input: &str) -> IResult<&str, Vec<(i128, i128)>> {
    let comma = || (space0, char(','), space0);
    let offset = separated_pair(token::integer, comma(), token::integer);
    terminated(separated_list1(comma(), offset), opt(comma())).parse(input)
}

/// `[position] [fen] FEN [operations] [moves …]`, or `[position] [startpos] [moves] …`.
fn opening(input: &str, variant: Variant) -> IResult<&str, Opening> {
    let keyword = |name| opt(verify(word, move |found: &str| found == name));
    let board = verify(word, |board: &str| board.contains('/'));
    let counter = terminated(alt((tag("-"), digit1)), (peek(alt((space1, eof))), space0));
    let fen = recognize((board, opt(word), many0(counter)));
    let operations = many0(verify(word, |found: &str| found != "moves"));
    let start = alt((
        preceded(keyword("fen"), terminated(fen, operations))
            .map(|fen: &str| Some(fen.trim().into())),
        keyword("startpos").map(|_| None),
    ));
    (keyword("position"), start, keyword("moves"), many0(word))
        .map(|(_, fen, _, words)| {
            let moves = words.into_iter().flat_map(|word| moves_in(word, variant)).collect();
            Opening { fen, moves }
        })
        .parse(input)
}

fn word(input: &str) -> IResult<&str, &str> {
    terminated(is_not(" \t"), space0).parse(input)
}

/// None in a move number such as `1.`, several in a run of points such as `h8i9j10`, or else one.
fn moves_in(word: &str, variant: Variant) -> Vec<String> {
    if token::whole((digit1, is_a(".")), word).is_some() {
        return Vec::new();
    }
    let points =
        token::whole(many1(recognize((satisfy(|c| c.is_ascii_lowercase()), digit1))), word);
    let points = points.filter(|_| variant == Variant::Gomoku);
    points.unwrap_or(vec![word]).into_iter().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn referee(game: &str) -> Referee {
        Referee::new(&[game.into()]).unwrap()
    }

    fn read(game: &str, text: &str) -> Vec<String> {
        let lines = read_lines(text, Path::new("book"), &referee(game)).unwrap();
        let show =
            |Opening { fen, moves }| format!("{}|{}", fen.unwrap_or_default(), moves.join(" "));
        lines.into_iter().map(|(_, opening)| show(opening)).collect()
    }

    #[test]
    fn xiangqi_lines_are_positions_or_moves() {
        let text = "# book\n\n3k5/9 w - - 0 5\n3k5/9 b - - bm h2e2; id \"x\";\n\
                    position fen 3k5/9 w moves e0e1\nstartpos moves h2e2\n1. C2.5 h9g7\r\n";
        let expected = ["3k5/9 w - - 0 5|", "3k5/9 b - -|", "3k5/9 w|e0e1", "|h2e2", "|C2.5 h9g7"];
        assert_eq!(read("xiangqi", text), expected);
    }

    #[test]
    fn offsets_count_from_the_centre_with_the_column_first() {
        assert_eq!(read("gomoku", "-5,1, 0,0\n1,0"), ["|8,2 7,7", "|7,8"]);
        assert_eq!(read("gomoku", "7,7 7,8\n1,0\nh8i9j10"), ["|7,7 7,8", "|1,0", "|h8 i9 j10"]);
    }

    #[test]
    fn a_random_opening_depends_on_its_seed_and_number_alone() {
        for game in ["xiangqi", "gomoku"] {
            let get = |seed, index, referee: &mut Referee| {
                Openings::Random { seed, plies: 4 }.get(index, referee).unwrap()
            };
            let used = &mut referee(game);
            let (other_seed, other_number) = (get(2, 7, used), get(1, 8, used));
            let opening = get(1, 7, used);
            assert_eq!(opening, get(1, 7, &mut referee(game)));
            assert!(opening.moves.len() == 4 && opening != other_seed && opening != other_number);
        }
    }
}
