//! CCBridge's (象棋桥) records, CBR, and its libraries of them, CBL.

use std::ops::Range;

use encoding_rs::UTF_16LE;
use nom::bytes::complete::take;
use nom::combinator::{cond, iterator};
use nom::multi::length_data;
use nom::number::complete::{le_u32, u8};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::array::{self, Array, from_top};
use super::preorder::{self, Links, Node};
use super::{prose, result};
use crate::games::Xiangqi;
use crate::games::xiangqi::Move;
use crate::games::xiangqi::{Piece, Square};
use crate::model::Side;
use crate::records::error::Defect;
use crate::records::formats::name::FormatName;
use crate::records::transcript::{ParseError, Transcript};

pub const RECORD_MAGIC: &[u8] = b"CCBridge Record\0";
pub const LIBRARY_MAGIC: &[u8] = b"CCBridgeLibrary\0";

const VERSION: usize = 19;
const BLACK_STARTS: u8 = 2;
/// By the low bits of a point, from 1.
const KINDS: &str = "RNBAKCP";
const BLACK_PIECE: u8 = 0x20;

const NO_CHILD: u8 = 1;
const SIBLING: u8 = 2;
const COMMENT: u8 = 4;

/// Where a version of the record has things.
struct Layout {
    /// Each tag's offset and size. Its text ends at a zero, and junk follows.
    tags: &'static [(&'static str, usize, usize)],
    result: Option<usize>,
    first_mover: usize,
    board: usize,
    nodes: usize,
    square: fn(u8) -> Option<Square>,
}

const FIRST: Layout = Layout {
    tags: &[("Title", 52, 64)],
    result: None,
    first_mover: 1856,
    board: 1864,
    nodes: 1958,
    square: |point| from_top(point / 16, point % 16),
};

const SECOND: Layout = Layout {
    tags: &[
        ("Title", 180, 128),
        ("Event", 692, 64),
        ("Round", 756, 64),
        ("Date", 884, 64),
        ("Site", 948, 64),
        ("Red", 1076, 64),
        ("RedTeam", 1140, 64),
        ("Black", 1300, 64),
        ("BlackTeam", 1364, 64),
        ("Annotator", 1652, 64),
        ("Author", 1780, 64),
    ],
    result: Some(2076),
    first_mover: 2112,
    board: 2120,
    nodes: 2214,
    square: by_rows,
};

fn by_rows(point: u8) -> Option<Square> {
    from_top(point % 9, point / 9)
}

/// `format` is the name of the file's: a record's or a library's.
pub fn read(
    bytes: &[u8],
    format: FormatName,
) -> Result<Transcript<'static, Xiangqi>, ParseError<'static>> {
    let layout = if bytes.get(VERSION) == Some(&1) { &FIRST } else { &SECOND };
    let cut_short = || ParseError::new("", Defect::CutShort);
    let (header, body) = bytes.split_at_checked(layout.nodes).ok_or_else(cut_short)?;
    if !header.starts_with(RECORD_MAGIC) {
        return Err(ParseError::new("", Defect::LostRecord));
    }
    let mut game = Transcript::new("", format, Default::default());
    for &(name, offset, size) in layout.tags {
        game.tags.add(name, &text(&header[offset..][..size]));
    }
    result::add_numbered(&mut game.tags, layout.result.map_or(0, |offset| header[offset]));
    preorder::read(&mut game, body, |input, is_root| {
        node(input, layout).map(|(rest, node)| (rest, node.or_root(is_root)))
    });
    let points = (0..).map_while(by_rows).zip(&header[layout.board..]);
    let array = Array::of_pieces(points.filter_map(|(square, &code)| Some((square, piece(code)?))));
    let stated =
        if header[layout.first_mover] == BLACK_STARTS { Side::Second } else { Side::First };
    array.start(&mut game, "", stated);
    Ok(game)
}

fn text(bytes: &[u8]) -> String {
    let text = UTF_16LE.decode_without_bom_handling(bytes).0;
    text.split('\0').next().unwrap_or_default().into()
}

fn piece(code: u8) -> Option<Piece> {
    let letter = KINDS.chars().nth(usize::from(code & 7).checked_sub(1)?)?;
    Piece::from_letter(if code & BLACK_PIECE == 0 { letter } else { letter.to_ascii_lowercase() })
}

fn node<'b>(input: &'b [u8], layout: &Layout) -> IResult<&'b [u8], Node<Move>> {
    let (rest, (flags, _spare, from, to)) = (u8, u8, u8, u8).parse(input)?;
    let (rest, comment) = cond(flags & COMMENT != 0, length_data(le_u32)).parse(rest)?;
    let node = Node {
        step: array::step((layout.square)(from), (layout.square)(to)),
        comment: prose::read(&text(comment.unwrap_or_default())),
        links: Links { has_child: flags & NO_CHILD == 0, has_sibling: flags & SIBLING != 0 },
    };
    Ok((rest, node))
}

const CAPACITY: usize = 60;
const INDEX: usize = 66_624;
const ENTRY_BYTES: usize = 276;
const BLOCK_BYTES: u64 = 4096;
const LIVE: u32 = 7;

/// Where each live record of a library lies, or as much of it as the file has. `None` if the file
/// ends before its index.
pub fn split_library(bytes: &[u8]) -> Option<Vec<Range<usize>>> {
    let capacity: IResult<_, _> = preceded(take(CAPACITY), le_u32).parse(bytes);
    let capacity = capacity.ok()?.1 as usize;
    let blocks = capacity.checked_mul(ENTRY_BYTES)?.checked_add(INDEX)?;
    let index = bytes.get(INDEX..blocks)?;
    let within = |offset: u64| (blocks as u64 + offset).min(bytes.len() as u64) as usize;
    let range = |(_, block, count, size): (u32, u32, u32, u32)| {
        let start = u64::from(block) * BLOCK_BYTES;
        within(start)..within(start + u64::from(size).max(u64::from(count) * BLOCK_BYTES))
    };
    Some(iterator(index, entry).filter(|&(state, ..)| state == LIVE).map(range).collect())
}

/// A record's state, first block, count of blocks and size.
fn entry(input: &[u8]) -> IResult<&[u8], (u32, u32, u32, u32)> {
    terminated((le_u32, le_u32, le_u32, le_u32), take(ENTRY_BYTES - 16)).parse(input)
}
