//! Reading a library, which may have tens of millions of nodes.

use encoding_rs::{Encoding, UTF_8};
use nom::bytes::complete::{take, take_till};
use nom::combinator::{cond, iterator, recognize};
use nom::number::complete::u8;
use nom::{IResult, Parser};

use super::layout::{
    BOOKMARK, CENTRE, COMMENT, EXTENDED, HEADER_BYTES, LABEL, MAGIC, NO_CHILD, NO_MOVE, NO_POINT,
    OLD_COMMENT, RULES, SIBLING, TITLE_END, point_of,
};
use crate::games::Gomoku;
use crate::games::gomoku::{Config, Move, Point};
use crate::model::{GameKind, GameTree, NodeId};
use crate::records::encoding::Charset;
use crate::records::error::{Defect, Skipped};
use crate::records::escape::unescape;
use crate::records::formats::name::FormatName;
use crate::records::formats::prose;
use crate::records::limits::max_nodes;
use crate::records::markup;
use crate::records::transcript::{ParseError, Transcript, add_line, drop_final_passes};

const MAX_NODES: usize = max_nodes(GameKind::Gomoku);
const BYTES_OF_BARE_NODE: usize = 2;

/// A node as it is stored.
#[derive(Clone, Copy)]
struct Stored<'b> {
    point: u8,
    flags: u8,
    /// An old comment's last byte has its top bit set.
    comment: &'b [u8],
    label: &'b [u8],
}

impl Stored<'_> {
    fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn comment(self, encoding: &'static Encoding) -> String {
        let text = if self.has(OLD_COMMENT) {
            self.comment.iter().map(|byte| char::from(byte & 0x7f)).collect()
        } else {
            encoding.decode_without_bom_handling(self.comment).0
        };
        prose::read(&text.strip_prefix(TITLE_END).unwrap_or(&text).replacen(TITLE_END, "\n", 1))
    }
}

#[inline]
fn stored(input: &[u8]) -> IResult<&[u8], Stored<'_>> {
    let (rest, (point, flags)) = (u8, u8).parse(input)?;
    let bare = Stored { point, flags, comment: &[], label: &[] };
    if !bare.has(EXTENDED | COMMENT | OLD_COMMENT) {
        return Ok((rest, bare));
    }
    let (rest, extension) = cond(bare.has(EXTENDED), (u8, u8)).parse(rest)?;
    let (rest, comment) = if bare.has(OLD_COMMENT) {
        old_string(rest)?
    } else {
        cond(bare.has(COMMENT), string).map(Option::unwrap_or_default).parse(rest)?
    };
    let has_label = extension.is_some_and(|(_, second)| second & LABEL != 0);
    let (rest, label) = cond(has_label, string).map(Option::unwrap_or_default).parse(rest)?;
    Ok((rest, Stored { comment, label, ..bare }))
}

/// One or two zeros end it, so that its length is even.
fn string(input: &[u8]) -> IResult<&[u8], &[u8]> {
    let (rest, text) = take_till(|byte| byte == 0).parse(input)?;
    let (rest, _) = take(2 - text.len() % 2).parse(rest)?;
    Ok((rest, text))
}

/// ASCII, of which the last character has its top bit set, padded to an even length.
fn old_string(input: &[u8]) -> IResult<&[u8], &[u8]> {
    let (rest, text) = recognize((take_till(|byte: u8| !byte.is_ascii()), u8)).parse(input)?;
    let (rest, _) = take(text.len() % 2).parse(rest)?;
    Ok((rest, text))
}

/// The oldest files have no header. They start in the centre, and are just one whole tree.
pub fn opens(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.first() == Some(&CENTRE) && is_one_tree(bytes)
}

fn is_one_tree(mut bytes: &[u8]) -> bool {
    let has_zero = bytes.contains(&0);
    let mut promised = 1;
    while promised > 0 {
        let Ok((rest, node)) = stored(bytes) else { return false };
        promised = promised - 1 + usize::from(!node.has(NO_CHILD)) + usize::from(node.has(SIBLING));
        bytes = rest;
    }
    has_zero && bytes.is_empty()
}

/// What follows the header.
fn body(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(if bytes.starts_with(MAGIC) { HEADER_BYTES } else { 0 }..)
}

/// The text is in the code page of whoever wrote it.
pub fn charset(bytes: &[u8]) -> Charset {
    Charset::of(&foreign_text(bytes), None)
}

/// The comments and labels that are not ASCII, each on a line.
pub fn foreign_text(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    for node in iterator(body(bytes).unwrap_or_default(), stored).take(MAX_NODES) {
        let comment = if node.has(OLD_COMMENT) { &[] } else { node.comment };
        for text in [comment, node.label] {
            if !text.is_ascii() {
                sample.extend(text);
                sample.push(b'\n');
            }
        }
    }
    sample
}

/// Counts the moves without building their tree, so that a refusal costs little.
fn has_too_many_moves(mut body: &[u8]) -> bool {
    if body.len() / BYTES_OF_BARE_NODE <= MAX_NODES {
        return false;
    }
    let has_root = body[0] == NO_POINT && body[1] & NO_MOVE == 0;
    let mut room = MAX_NODES + usize::from(has_root);
    let mut promised = 1;
    while let Ok((rest, node)) = stored(body) {
        if !node.has(NO_MOVE) {
            let Some(left) = room.checked_sub(1) else { return true };
            room = left;
        }
        promised = promised - 1 + usize::from(!node.has(NO_CHILD)) + usize::from(node.has(SIBLING));
        if promised == 0 {
            break;
        }
        body = rest;
    }
    false
}

pub fn read(
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<Transcript<'static, Gomoku>, ParseError<'static>> {
    let body = body(bytes).ok_or_else(|| ParseError::new("", Defect::CutShort))?;
    if has_too_many_moves(body) {
        return Err(ParseError::new("", Defect::TooManyMoves(GameKind::Gomoku)));
    }
    let mut game =
        Transcript::new("", FormatName::RenLib, Config { size: RULES.size(), ..Config::default() });
    game.is_likely_renju = true;
    game.code_page = Some(encoding).filter(|&encoding| encoding != UTF_8);
    let mut library = Library { game, tree: GameTree::default(), encoding };
    if !body.is_empty() {
        let rest = library.read_nodes(body);
        library.game.has_leftovers = rest.iter().any(|&byte| byte != 0);
    }
    let Library { mut game, mut tree, .. } = library;
    if drop_final_passes(&mut tree, |&mv| mv == Move::Pass) {
        game.skipped.insert(Skipped::Passes);
    }
    game.known = Some(tree);
    Ok(game)
}

struct Library {
    game: Transcript<'static, Gomoku>,
    tree: GameTree<Move>,
    encoding: &'static Encoding,
}

/// The children of one node, as far as they have been read. A node may have two hundred, which it
/// would take too long to look through for each new one.
struct Siblings {
    parent: NodeId,
    last: Option<NodeId>,
    /// A bit for each point that has come.
    points: [u64; 4],
    /// Whether the parent has only the children and the labels that these two fields tell of, each
    /// on a point of its own.
    is_plain: bool,
}

impl Library {
    /// Reads nodes until the tree is whole, and returns the bytes after it.
    fn read_nodes<'b>(&mut self, mut bytes: &'b [u8]) -> &'b [u8] {
        let mut promised = vec![self.below(NodeId::ROOT)];
        let mut is_first = true;
        while let Some(siblings) = promised.last_mut() {
            if bytes.is_empty() {
                // Some programs promise a node that they never write.
                self.game.is_cut_short = true;
                break;
            }
            let Ok((rest, node)) = stored(bytes) else {
                // Any move would do to hold the place, but for a pass, which may be dropped.
                let id = self.tree.push(siblings.parent, Move::Stay);
                self.game.breaks.insert(id, ParseError::new("", Defect::CutShort));
                return &[];
            };
            let is_root = is_first && node.point == NO_POINT;
            let is_move = !is_root && !node.has(NO_MOVE);
            let id = self.add(node, is_move, siblings);
            if !node.has(SIBLING) {
                promised.pop();
            }
            if !node.has(NO_CHILD) {
                promised.push(self.below(id));
            }
            bytes = rest;
            is_first = false;
        }
        bytes
    }

    fn below(&self, parent: NodeId) -> Siblings {
        let is_plain = self.tree.first_child(parent).is_none()
            && self.tree.labels_unsorted(parent).next().is_none();
        Siblings { parent, last: None, points: [0; 4], is_plain }
    }

    /// Returns the node that its children hang on, which is its parent if it is no move.
    fn add(&mut self, node: Stored, is_move: bool, siblings: &mut Siblings) -> NodeId {
        let parent = siblings.parent;
        let (word, bit) = (usize::from(node.point / 64), 1 << (node.point % 64));
        siblings.is_plain &= siblings.points[word] & bit == 0 && (is_move || node.has(NO_CHILD));
        siblings.points[word] |= bit;

        let point = point_of(node.point);
        let mv = point.map_or(Move::Pass, Move::Stone);
        let id = match siblings.last {
            _ if !is_move => parent,
            Some(last) if siblings.is_plain => self.tree.push_after(last, mv),
            _ => self.tree.add(parent, mv),
        };
        if is_move {
            siblings.last = Some(id);
        }

        if !node.label.is_empty() {
            let text = self.encoding.decode_without_bom_handling(node.label).0;
            match point.map(Point::cell).filter(|&cell| RULES.size().contains(cell)) {
                Some(cell) if siblings.is_plain => {
                    self.tree.add_label(parent, cell, &unescape(&text));
                }
                Some(cell) => self.tree.set_label(parent, cell, &unescape(&text)),
                None => _ = self.game.skipped.insert(Skipped::Labels),
            }
        }
        if !node.comment.is_empty() {
            let comment = node.comment(self.encoding);
            if self.tree.annotation(id).comment != comment {
                self.tree.annotate(id, |note| add_line(&mut note.comment, &comment));
            }
        }
        if node.has(BOOKMARK) && self.tree.annotation(id).properties.is_empty() {
            let bookmark = (markup::BOOKMARK.to_owned(), vec!["1".to_owned()]);
            self.tree.annotate(id, |note| note.properties.push(bookmark));
        }
        id
    }
}
