//! Writing XQF, in version 10, which is not encrypted and which every reader takes.

use encoding_rs::GBK;

use super::layout::{self, HEADER_BYTES, MAGIC, point};
use crate::games::Xiangqi;
use crate::model::{Game, NodeId, Side};
use crate::records::encoding::encode;
use crate::records::error::{Content, Unfit};
use crate::records::formats::preorder::Links;
use crate::records::formats::{array, prose, result};
use crate::records::game_record::Record;

const MIDDLE_GAME: u8 = 2;

pub fn write(record: &Record<Xiangqi>, left_out: &mut Vec<Content>) -> Result<Vec<u8>, Unfit> {
    let mut out = vec![0; HEADER_BYTES];
    out[..MAGIC.len()].copy_from_slice(MAGIC);
    out[layout::VERSION] = layout::LAST_PLAIN_VERSION;
    for (index, square) in array::piece_list(&record.start)?.into_iter().enumerate() {
        out[layout::ROSTER + index] = square.map_or(layout::ABSENT, point);
    }
    out[layout::FIRST_MOVER] = (record.start.turn() == Side::Second).into();
    // ElephantEye takes a whole game to start from the usual array, whatever the pieces say.
    out[layout::PHASE] = if array::is_unusual(&record.start) { MIDDLE_GAME } else { 0 };
    if !record.start.is_judged() {
        out[layout::RULE..][..layout::FREE_RULE.len()].copy_from_slice(layout::FREE_RULE);
    }

    let mut tags = result::escaped_tags(record);
    out[layout::RESULT] = result::take_numbered(&mut tags);
    let mut is_whole = true;
    for &(name, offset, size) in layout::TAGS {
        let value = tags.take(name).unwrap_or_default();
        is_whole &= write_field(&mut out[offset..][..size], &value);
    }
    if !is_whole || tags.iter().next().is_some() {
        left_out.push(Content::Tags);
    }

    let tree = &record.tree;
    for id in tree.preorder(NodeId::ROOT) {
        let [from, to] = tree.mv(id).map_or([0, 0], |mv| [mv.from(), mv.to()].map(point));
        let Links { has_child, has_sibling } = Links::of(tree, id);
        let child = if has_child { layout::PLAIN_CHILD } else { 0 };
        let sibling = if has_sibling { layout::PLAIN_SIBLING } else { 0 };
        out.extend([from + layout::FROM_BIAS, to + layout::TO_BIAS, child | sibling, 0]);
        let comment = encode(&prose::write(&tree.annotation(id).comment), GBK);
        out.extend((comment.len() as u32).to_le_bytes());
        out.extend(comment);
    }
    Ok(out)
}

/// Writes as many whole characters as fit, and says whether all did.
fn write_field(field: &mut [u8], value: &str) -> bool {
    let mut length = 0;
    for c in value.chars() {
        let bytes = encode(c.encode_utf8(&mut [0; 4]), GBK);
        let Some(room) = field[1..].get_mut(length..length + bytes.len()) else { return false };
        room.copy_from_slice(&bytes);
        length += bytes.len();
        field[0] = length as u8;
    }
    true
}
