//! A file of openings, one a line.

use std::path::{Path, PathBuf};

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, tag};
use nom::character::complete::{char, digit1, satisfy, space0, space1};
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::error::{OpeningError, OpeningLineError};
use crate::arena::files;
use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;
use crate::games::AnyMove;
use crate::games::gomoku::{Move, Point};
use crate::model::words::Word;
use crate::model::{Size, token};
use crate::records::Moves;

pub struct OpeningFile {
    path: PathBuf,
    /// With their line numbers. Never empty.
    lines: Vec<(usize, WrittenOpening)>,
}

/// A position to start from and moves to play from there, which no referee has seen yet.
struct WrittenOpening {
    fen: Option<String>,
    moves: Moves,
}

impl OpeningFile {
    /// `board` is the board's size, in a game whose moves are points.
    pub fn read(path: &Path, board: Option<Size>) -> Result<Self, OpeningError> {
        let text = files::read_text(path)?;
        Ok(Self { path: path.into(), lines: read_lines(&text, path, board)? })
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    pub fn count(&self) -> u64 {
        self.lines.len() as u64
    }

    /// Plays an opening out. Past the file's end, they repeat.
    pub fn play<G: MatchGame>(
        &self,
        index: u64,
        start: &Referee<G>,
    ) -> Result<Referee<G>, OpeningError> {
        let (number, opening) = &self.lines[(index % self.count()) as usize];
        opening.play(start).map_err(|why| OpeningError::Line(self.path.clone(), *number, why))
    }
}

impl WrittenOpening {
    fn play<G: MatchGame>(&self, start: &Referee<G>) -> Result<Referee<G>, OpeningLineError> {
        let mut referee = match &self.fen {
            Some(fen) => start.set_up(fen)?,
            None => start.clone(),
        };
        let mut moves = Vec::new();
        match &self.moves {
            Moves::Words(words) => {
                for word in words {
                    G::parse_moves(&[word], &mut moves).map_err(Into::into)?;
                }
            }
            Moves::Known(known) => {
                moves.extend(known.iter().filter_map(|&mv| G::own_move(mv)).map(Into::into))
            }
        }
        for mv in &moves {
            check_playing(&referee)?;
            referee.try_play(mv)?;
        }
        check_playing(&referee)?;
        if referee.game().is_between_turns() {
            Ok(referee)
        } else {
            Err(OpeningLineError::WithinTurn)
        }
    }
}

fn check_playing<G: MatchGame>(referee: &Referee<G>) -> Result<(), OpeningLineError> {
    match referee.outcome() {
        Some(outcome) => Err(OpeningLineError::Over(outcome.reason)),
        None => Ok(()),
    }
}

fn read_lines(
    text: &str,
    path: &Path,
    board: Option<Size>,
) -> Result<Vec<(usize, WrittenOpening)>, OpeningError> {
    let lines = text.lines().map(|line| line.split(['#', ';']).next().unwrap_or_default().trim());
    let lines: Vec<(usize, &str)> = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).collect();
    if lines.is_empty() {
        return Err(OpeningError::Empty(path.into()));
    }
    // `3,4` alone could be a point or an offset, so the file decides as a whole.
    let has_offsets = lines.iter().any(|(_, line)| is_surely_offsets(line));
    let read = |&(number, line): &(usize, &str)| {
        let opening = match board {
            Some(size) if has_offsets => read_offsets(line, size),
            _ => token::whole(|line| opening(line, board.is_some()), line)
                .ok_or(OpeningLineError::NotOpening),
        };
        let opening = opening.map_err(|why| OpeningError::Line(path.into(), number, why))?;
        Ok((number, opening))
    };
    lines.iter().map(read).collect()
}

fn is_surely_offsets(line: &str) -> bool {
    token::whole(offsets, line)
        .is_some_and(|list| list.len() > 1 || list.iter().any(|&(x, y)| x < 0 || y < 0))
}

fn read_offsets(line: &str, size: Size) -> Result<WrittenOpening, OpeningLineError> {
    let from_edge = |offset: i128, side: usize| offset.saturating_add(side as i128 / 2).try_into();
    let mut moves = Vec::new();
    for (x, y) in token::whole(offsets, line).ok_or(OpeningLineError::NotOffsets)? {
        let point = match (from_edge(y, size.height), from_edge(x, size.width)) {
            (Ok(row), Ok(col)) if row < size.height && col < size.width => Point::new(row, col),
            _ => return Err(OpeningLineError::OffBoard(x, y)),
        };
        moves.push(AnyMove::Gomoku(Move::Stone(point)));
    }
    Ok(WrittenOpening { fen: None, moves: Moves::Known(moves) })
}

/// c-gomoku-cli's `x,y, x,y`, from the centre.
fn offsets(input: &str) -> IResult<&str, Vec<(i128, i128)>> {
    let comma = || (space0, char(','), space0);
    let offset = separated_pair(token::integer, comma(), token::integer);
    terminated(separated_list1(comma(), offset), opt(comma())).parse(input)
}

/// `[position] [fen] FEN [operations] [moves …]`, or `[position] [startpos] [moves] …`.
fn opening(input: &str, has_points: bool) -> IResult<&str, WrittenOpening> {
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
            let moves = words.into_iter().flat_map(|word| moves_in(word, has_points)).collect();
            WrittenOpening { fen, moves: Moves::Words(moves) }
        })
        .parse(input)
}

fn word(input: &str) -> IResult<&str, &str> {
    terminated(is_not(" \t"), space0).parse(input)
}

/// None in a move number such as `1.`, several in a run of points such as `h8i9j10`, or else one.
fn moves_in(word: &str, has_points: bool) -> Vec<Word> {
    if token::whole((digit1, is_a(".")), word).is_some() {
        return Vec::new();
    }
    let points =
        token::whole(many1(recognize((satisfy(|c| c.is_ascii_lowercase()), digit1))), word);
    let points = points.filter(|_| has_points);
    points.unwrap_or(vec![word]).into_iter().map(Word::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOMOKU: Option<Size> = Some(Size::square(15));

    fn read(board: Option<Size>, text: &str) -> Vec<String> {
        let lines = read_lines(text, Path::new("book"), board).unwrap();
        let show = |WrittenOpening { fen, moves }| {
            let moves: Vec<String> = match moves {
                Moves::Words(words) => words.iter().map(ToString::to_string).collect(),
                Moves::Known(moves) => moves.iter().map(ToString::to_string).collect(),
            };
            format!("{}|{}", fen.unwrap_or_default(), moves.join(" "))
        };
        lines.into_iter().map(|(_, opening)| show(opening)).collect()
    }

    #[test]
    fn xiangqi_lines_are_positions_or_moves() {
        let text = "# book\n\n3k5/9 w - - 0 5\n3k5/9 b - - bm h2e2; id \"x\";\n\
                    position fen 3k5/9 w moves e0e1\nstartpos moves h2e2\n1. C2.5 h9g7\r\n";
        let expected = ["3k5/9 w - - 0 5|", "3k5/9 b - -|", "3k5/9 w|e0e1", "|h2e2", "|C2.5 h9g7"];
        assert_eq!(read(None, text), expected);
    }

    #[test]
    fn offsets_count_from_the_centre_with_the_column_first() {
        assert_eq!(read(GOMOKU, "-5,1, 0,0\n1,0"), ["|8,2 7,7", "|7,8"]);
        assert_eq!(read(GOMOKU, "7,7 7,8\n1,0\nh8i9j10"), ["|7,7 7,8", "|1,0", "|h8 i9 j10"]);
    }
}
