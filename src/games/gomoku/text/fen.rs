//! A position on one line: the rows from the top, then the side to move.

use nom::branch::alt;
use nom::character::complete::{char, none_of, one_of, usize as count};
use nom::combinator::{value, verify};
use nom::multi::{fold_many0, many1};
use nom::{IResult, Parser};

use crate::games::gomoku::rules::board::{Board, Cell, WinningLine};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rules;
use crate::model::{Cells, Quoted, Side, Size, token};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("{0}: expected the rows joined by /, a space, then x or o to move")]
    Fields(Quoted),
    #[error("side to move {0}: expected x or o")]
    Turn(Quoted),
    #[error("row {0}: expected x, o and counts of empty points")]
    Row(Quoted),
    #[error("{found} rows: this board has {height}; newgame sets the size")]
    Height { found: usize, height: usize },
    #[error("row {row} has {found} points: this board's have {width}; newgame sets the size")]
    Width { row: Quoted, found: usize, width: usize },
    #[error("both sides have a winning line: at most one can")]
    TwoWinners,
    /// With the side's letter.
    #[error("{0} has a winning line and is to move: the other side must be")]
    WinnerToMove(char),
}

/// The board, the side to move, and the line that has already won.
pub fn read(fen: &str, rules: Rules) -> Result<(Board, Side, Option<WinningLine>), FenError> {
    let (board, turn) = read_unchecked(fen, rules)?;
    let line = winning_line(&board, turn)?;
    Ok((board, turn, line))
}

/// The board and the side to move, which need not be a position that a game can reach.
pub fn read_unchecked(fen: &str, rules: Rules) -> Result<(Board, Side), FenError> {
    let mut fields = fen.split_whitespace();
    let (Some(rows), Some(turn), None) = (fields.next(), fields.next(), fields.next()) else {
        return Err(FenError::Fields(Quoted::new(fen)));
    };
    let turn = token::whole(stone, turn).ok_or_else(|| FenError::Turn(Quoted::new(turn)))?;
    let found = rows.split('/').count();
    if found != rules.height {
        return Err(FenError::Height { found, height: rules.height });
    }
    let mut board = Board::new(rules);
    for (row, text) in rows.split('/').enumerate() {
        read_row(text, row, &mut board)?;
    }
    Ok((board, turn))
}

/// The board that a FEN's rows are of, going by the first.
pub fn size(rows: &str) -> Size {
    let run = alt((count::<_, ()>, value(1, none_of("/"))));
    let width = fold_many0(run, || 0, usize::saturating_add).parse(rows);
    Size { width: width.map_or(0, |(_, width)| width), height: rows.split('/').count() }
}

/// The line that has already won. No game leaves one to the side to move.
pub fn winning_line(board: &Board, turn: Side) -> Result<Option<WinningLine>, FenError> {
    let line_of = |side| {
        let mut own = board.stones().filter(|&(_, owner)| owner == side);
        own.find_map(|(point, _)| board.winning_line(point, side))
    };
    match (line_of(turn), line_of(!turn)) {
        (Some(_), Some(_)) => Err(FenError::TwoWinners),
        (Some(_), None) => Err(FenError::WinnerToMove(Cell::stone(turn).letter())),
        (None, line) => Ok(line),
    }
}

fn read_row(text: &str, row: usize, board: &mut Board) -> Result<(), FenError> {
    let runs = token::whole(many1(run), text).ok_or_else(|| FenError::Row(Quoted::new(text)))?;
    let found = runs.iter().fold(0, |sum: usize, &(_, length)| sum.saturating_add(length));
    let width = board.rules().width;
    if found != width {
        return Err(FenError::Width { row: Quoted::new(text), found, width });
    }
    let mut col = 0;
    for (owner, length) in runs {
        if let Some(side) = owner {
            board.put(Point::new(row, col), side);
        }
        col += length;
    }
    Ok(())
}

/// A stone, or empty points. A dot is one, so that the `cells` of `state` can be read back.
fn run(input: &str) -> IResult<&str, (Option<Side>, usize)> {
    let empty = alt((verify(count, |&length| length > 0), value(1, char('.'))));
    alt((stone.map(|side| (Some(side), 1)), empty.map(|length| (None, length)))).parse(input)
}

fn stone(input: &str) -> IResult<&str, Side> {
    alt((value(Side::First, one_of("xX")), value(Side::Second, one_of("oO")))).parse(input)
}

pub fn write(cells: &Cells<Cell>, turn: Side) -> String {
    format!("{} {}", cells.run_lengths(Cell::letter), Cell::stone(turn).letter())
}
