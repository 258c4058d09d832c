//! Writing a library.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use super::layout::{
    BOOKMARK, COMMENT, EXTENDED, HEADER_BYTES, LABEL, MAGIC, NO_CHILD, NO_MOVE, NO_POINT, RULES,
    SIBLING, TITLE_END, VERSION, byte_of,
};
use super::read::foreign_text;
use crate::games::Gomoku;
use crate::games::gomoku::{Move, Point, Rule, Rules};
use crate::model::{GameTree, Label, NodeId};
use crate::records::encoding::{Charset, encode};
use crate::records::error::{Content, Unfit};
use crate::records::formats::prose;
use crate::records::game_record::Record;
use crate::records::markup::{self, shown_labels};
use crate::records::merge::stones_only;

/// A node that is still to be written.
struct Pending {
    /// `None` for a label on a point that is no move.
    id: Option<NodeId>,
    point: u8,
    label: Option<Label>,
    has_sibling: bool,
}

pub fn write(record: &Record<Gomoku>, left_out: &mut Vec<Content>) -> Result<Vec<u8>, Unfit> {
    let rules = record.start.board.rules();
    // Any game of these rules can be replayed without knowing which it was.
    let is_replayable = [Rule::Freestyle, Rule::Standard].contains(&rules.rule);
    let own = if is_replayable { Rules { rule: RULES.rule, ..*rules } } else { *rules };
    if let Some((key, value)) = own.values().into_iter().find(|it| !RULES.values().contains(it)) {
        return Err(Unfit::Setting(key, value));
    }
    if record.is_set_up {
        return Err(Unfit::SetUp);
    }
    let tree = stones_only(record);
    let mut properties = tree.annotations().flat_map(|(_, note)| &note.properties);
    if properties.any(|(name, _)| name != markup::BOOKMARK && !markup::is_shape(name)) {
        left_out.push(Content::Properties);
    }
    if is_replayable {
        left_out.push(Content::Rule);
    }
    if record.ending().is_some() {
        left_out.push(Content::Result);
    }
    let end = tree.line_end(NodeId::ROOT);
    if tree.mv(end) == Some(&Move::Pass) && tree.next_sibling(end).is_none() {
        left_out.push(Content::FinalPasses);
    }

    // The code page is chosen by the very text that a reader will guess it from.
    let in_utf8 = write_nodes(&tree, UTF_8);
    let text = String::from_utf8_lossy(&foreign_text(&in_utf8)).into_owned();
    Ok(match code_page(&text, record.code_page) {
        Some(encoding) if !text.is_empty() => write_nodes(&tree, encoding),
        _ => in_utf8,
    })
}

fn write_nodes(tree: &GameTree<Move>, encoding: &'static Encoding) -> Vec<u8> {
    let mut out = [MAGIC, &VERSION].concat();
    out.resize(HEADER_BYTES, 0xff);
    let root = Pending { id: Some(NodeId::ROOT), point: NO_POINT, label: None, has_sibling: false };
    // The next one last.
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        let first_child = pending.len();
        if let Some(id) = node.id {
            list_children(tree, id, &mut pending);
        }
        let children = &mut pending[first_child..];
        children.reverse();
        if let Some(last) = children.first_mut() {
            last.has_sibling = false;
        }
        write_node(tree, &node, !children.is_empty(), encoding, &mut out);
    }
    out
}

/// The moves come first, each with the label of its point, so that the main line stays.
fn list_children(tree: &GameTree<Move>, parent: NodeId, pending: &mut Vec<Pending>) {
    let mut labels = shown_labels(tree, parent, RULES.size());
    for id in tree.children(parent) {
        let cell = tree.mv(id).and_then(|mv| mv.point()).map(Point::cell);
        let place = labels.iter().position(|label| Some(label.cell) == cell);
        let label = place.map(|place| labels.remove(place));
        let point = cell.map_or(NO_POINT, byte_of);
        pending.push(Pending { id: Some(id), point, label, has_sibling: true });
    }
    for label in labels {
        let point = byte_of(label.cell);
        pending.push(Pending { id: None, point, label: Some(label), has_sibling: true });
    }
}

fn write_node(
    tree: &GameTree<Move>,
    node: &Pending,
    has_child: bool,
    encoding: &'static Encoding,
    out: &mut Vec<u8>,
) {
    let note = node.id.map(|id| tree.annotation(id));
    let comment = note.filter(|note| !note.comment.is_empty()).map(|note| titled(&note.comment));
    let comment = comment.filter(|comment| !comment.is_empty());
    let is_bookmarked =
        note.is_some_and(|note| note.properties.iter().any(|it| it.0 == markup::BOOKMARK));
    let flags = [
        (node.has_sibling, SIBLING),
        (!has_child, NO_CHILD),
        (is_bookmarked, BOOKMARK),
        (comment.is_some(), COMMENT),
        (node.id.is_none(), NO_MOVE),
        (node.label.is_some(), EXTENDED),
    ];
    out.push(node.point);
    out.push(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum());
    if node.label.is_some() {
        out.extend([0, LABEL]);
    }
    if let Some(comment) = comment {
        write_string(&comment, encoding, out);
    }
    match &node.label {
        // Nearly every label is so, and needs no escapes.
        Some(Label { text, .. }) if text.is_ascii() && !text.contains('&') => {
            write_string(text, encoding, out);
        }
        Some(label) => write_string(&prose::write(&label.text), encoding, out),
        None => {}
    }
}

/// One or two zeros end it, so that its length is even.
fn write_string(text: &str, encoding: &'static Encoding, out: &mut Vec<u8>) {
    let bytes = encoding.encode(text).0;
    out.extend(&*bytes);
    out.extend(&[0, 0][bytes.len() % 2..]);
}

/// RenLib shows the first line by itself.
fn titled(comment: &str) -> String {
    let text = prose::write(comment);
    if text.starts_with("\r\n") { text } else { text.replacen("\r\n", &TITLE_END.to_string(), 1) }
}

/// The code page that the texts came in, if it holds them. Else the first of RenLib's users' that a
/// reader would guess.
fn code_page(text: &str, own: Option<&'static Encoding>) -> Option<&'static Encoding> {
    let reads_back = |&encoding: &&'static Encoding| {
        let bytes = encode(text, encoding);
        let read_as =
            if own == Some(encoding) { encoding } else { Charset::of(&bytes, None).encoding };
        read_as.decode_without_bom_handling(&bytes).0 == text
    };
    let mut candidates = own.into_iter().chain([WINDOWS_1252, WINDOWS_1251, GBK, SHIFT_JIS]);
    candidates.find(reads_back)
}
