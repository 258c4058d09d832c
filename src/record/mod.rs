//! Other programs' game files. A reader finds a game's settings, tags and moves in a text, and
//! leaves it to the game to play them; a writer takes a [`Sheet`].

pub mod encoding;
pub mod list;
pub mod pgn;
pub mod psq;
mod reading;
pub mod sgf;
mod sheet;
pub mod tags;
pub mod text;

pub use reading::{Flaw, Problem, Record, Shelf};
pub use sheet::{Sheet, Unfit};
pub use tags::{Tags, Verdict};

type Reader = for<'a> fn(&'a str, &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>>;

/// Puts each game of `text` on the shelf, in whichever format the text is. An error is one that
/// spoils the whole text.
pub fn read<'a>(text: &'a str, shelf: &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>> {
    let first = |sign: fn(&str) -> Option<Reader>| text::line_starts(text).find_map(sign);
    first(by_header).or_else(|| first(by_moves)).map_or(Ok(()), |reader| reader(text, shelf))
}

fn by_header(from_line: &str) -> Option<Reader> {
    if psq::opens(from_line) {
        Some(psq::read)
    } else if sgf::opens(from_line) {
        Some(sgf::read)
    } else {
        pgn::opens(from_line).then_some(pgn::read)
    }
}

fn by_moves(from_line: &str) -> Option<Reader> {
    let (line, _) = text::split_line(from_line);
    if list::holds_moves(line) && !pgn::is_surely_xiangqi(line) {
        Some(list::read)
    } else {
        pgn::holds_moves(line).then_some(pgn::read)
    }
}
