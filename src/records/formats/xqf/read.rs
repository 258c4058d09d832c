//! Reading XQF.

use encoding_rs::Encoding;
use nom::combinator::cond;
use nom::multi::length_data;
use nom::number::complete::{le_u32, u8};
use nom::{IResult, Parser};

use super::keys::Keys;
use super::layout::{self, HEADER_BYTES, LAST_PLAIN_VERSION, MAGIC, VERSION, square};
use crate::games::Xiangqi;
use crate::games::xiangqi::{Move, Rule};
use crate::model::Side;
use crate::records::error::Defect;
use crate::records::formats::array::{self, Array};
use crate::records::formats::name::FormatName;
use crate::records::formats::preorder::{self, Links, Node};
use crate::records::formats::{prose, result};
use crate::records::transcript::{ParseError, Transcript};

/// An encrypted node's flags.
const CHILD: u8 = 0x80;
const SIBLING: u8 = 0x40;
const COMMENT: u8 = 0x20;

/// A text that starts with the same letters has no zeros.
pub fn opens(bytes: &[u8]) -> bool {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    bytes.starts_with(MAGIC) && header.contains(&0)
}

pub fn read(
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<Transcript<'static, Xiangqi>, ParseError<'static>> {
    let cut_short = || ParseError::new("", Defect::CutShort);
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(cut_short)?;
    let keys = Keys::of(header);
    let is_plain = header[VERSION] <= LAST_PLAIN_VERSION;
    let mut game = Transcript::<Xiangqi>::new("", FormatName::Xqf, Default::default());
    for &(name, offset, size) in layout::TAGS {
        game.tags.add(name, &field(&header[offset..][..size], encoding));
    }
    result::add_numbered(&mut game.tags, header[layout::RESULT]);
    preorder::read(&mut game, &keys.reveal(body), |input, is_root| {
        node(input, &keys, is_plain, encoding).map(|(rest, node)| (rest, node.or_root(is_root)))
    });
    if header[layout::RULE..].starts_with(layout::FREE_RULE) {
        game.config.rule = Rule::Free;
    }
    let stated = if header[layout::FIRST_MOVER] == 1 { Side::Second } else { Side::First };
    Array::of_roster(keys.roster(header).map(square)).start(&mut game, "", stated);
    // Some programs flag a first move in every diagram.
    let is_whole_game = game.start.is_none() && header[layout::PHASE] == 0;
    let is_diagram = !is_whole_game && !body.is_empty() && game.tree.move_count() == 0;
    game.is_cut_short &= !is_diagram;
    Ok(game)
}

/// Some programs give a length past the field's end, and cut its last character in half.
fn field(bytes: &[u8], encoding: &'static Encoding) -> String {
    let (length, text) = (usize::from(bytes[0]), &bytes[1..]);
    let text = text[..length.min(text.len())].split(|&byte| byte == 0).next().unwrap_or_default();
    encoding
        .decode_without_bom_handling(text)
        .0
        .trim_end_matches(char::REPLACEMENT_CHARACTER)
        .into()
}

fn node<'b>(
    input: &'b [u8],
    keys: &Keys,
    is_plain: bool,
    encoding: &'static Encoding,
) -> IResult<&'b [u8], Node<Move>> {
    let (rest, (from, to, flags, _spare)) = (u8, u8, u8, u8).parse(input)?;
    let length = le_u32.map(|length| length.wrapping_sub(keys.comment_length));
    let (rest, comment) =
        cond(is_plain || flags & COMMENT != 0, length_data(length)).parse(rest)?;
    let [child, sibling] =
        if is_plain { [layout::PLAIN_CHILD, layout::PLAIN_SIBLING] } else { [CHILD, SIBLING] };
    let node = Node {
        step: array::step(
            square(from.wrapping_sub(layout::FROM_BIAS).wrapping_sub(keys.from)),
            square(to.wrapping_sub(layout::TO_BIAS).wrapping_sub(keys.to)),
        ),
        comment: prose::read(&encoding.decode_without_bom_handling(comment.unwrap_or_default()).0),
        links: Links { has_child: flags & child != 0, has_sibling: flags & sibling != 0 },
    };
    Ok((rest, node))
}
