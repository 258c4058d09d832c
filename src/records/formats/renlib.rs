//! RenLib's libraries: one tree on a board of 15x15, with no rule and no tags.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use nom::bytes::complete::{take, take_till};
use nom::combinator::{cond, iterator};
use nom::number::complete::u8;
use nom::{IResult, Parser};

use super::preorder::{self, Links, Step};
use super::prose;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Config, Move, Point, Rule, Rules};
use crate::model::{GameTree, NodeId};
use crate::records::encoding::{Charset, encode};
use crate::records::error::{Content, Defect, Skipped, Unfit};
use crate::records::formats::name::FormatName;
use crate::records::game_record::Record;
use crate::records::transcript::{ParseError, Transcript, add_line};

const RULES: Rules = Rules { width: 15, height: 15, win: FIVE, rule: Rule::Renju };

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// 3.4, the first with a node for the empty board.
const VERSION: [u8; 2] = [3, 4];
const CENTRE: u8 = 0x78;

const SIBLING: u8 = 0x80;
const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const BOOKMARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const NO_MOVE: u8 = 0x02;
const EXTENDED: u8 = 0x01;
/// In the second byte of the extension.
const LABEL: u8 = 0x01;
/// Parts a comment's first line from the rest.
const TITLE_END: char = '\u{8}';

/// A node as it is stored.
struct Stored<'b> {
    point: u8,
    flags: u8,
    comment: Cow<'b, [u8]>,
    has_label: bool,
}

impl Stored<'_> {
    fn links(&self) -> Links {
        Links { has_child: self.flags & NO_CHILD == 0, has_sibling: self.flags & SIBLING != 0 }
    }

    fn step(&self, is_first: bool) -> Step<Move> {
        match self.point.checked_sub(1) {
            _ if self.flags & NO_MOVE != 0 => Step::None,
            None if is_first => Step::None,
            None => Step::Move(Move::Pass),
            Some(index) => {
                Step::Move(Move::Stone(Point::new((index / 16).into(), (index % 16).into())))
            }
        }
    }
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
        let Links { has_child, has_sibling } = node.links();
        promised = promised - 1 + usize::from(has_child) + usize::from(has_sibling);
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
    let nodes = iterator(body(bytes).unwrap_or_default(), stored);
    let comments: Vec<_> = nodes.map(|node| node.comment).filter(|it| !it.is_ascii()).collect();
    Charset::of(&comments.join(&b'\n'), None)
}

pub fn read(
    bytes: &[u8],
    encoding: &'static Encoding,
) -> Result<Transcript<'static, Gomoku>, ParseError<'static>> {
    let body = body(bytes).ok_or_else(|| ParseError::new("", Defect::CutShort))?;
    let mut game =
        Transcript::new("", FormatName::RenLib, Config { size: RULES.size(), ..Config::default() });
    game.is_likely_renju = true;
    game.code_page = Some(encoding).filter(|&encoding| encoding != UTF_8);
    let mut has_labels = false;
    if !body.is_empty() {
        let rest = preorder::read(&mut game, body, |input, is_first| {
            let (rest, node) = stored(input)?;
            has_labels |= node.has_label || node.flags & BOOKMARK != 0;
            let text = encoding.decode_without_bom_handling(&node.comment).0;
            let text = text.strip_prefix(TITLE_END).unwrap_or(&text).replacen(TITLE_END, "\n", 1);
            let comment = prose::read(&text);
            Ok((rest, preorder::Node { step: node.step(is_first), comment, links: node.links() }))
        });
        game.has_leftovers = rest.iter().any(|&byte| byte != 0);
    }
    game.skipped.extend(has_labels.then_some(Skipped::Labels));
    game.drop_final_passes();
    Ok(game)
}

fn stored(input: &[u8]) -> IResult<&[u8], Stored<'_>> {
    let (rest, (point, flags)) = (u8, u8).parse(input)?;
    let (rest, extension) = cond(flags & EXTENDED != 0, (u8, u8)).parse(rest)?;
    let (rest, comment) = if flags & OLD_COMMENT != 0 {
        old_string.map(Cow::from).parse(rest)?
    } else {
        cond(flags & COMMENT != 0, string)
            .map(|text| text.unwrap_or_default().into())
            .parse(rest)?
    };
    let has_label = extension.is_some_and(|(_, second)| second & LABEL != 0);
    let (rest, _) = cond(has_label, string).parse(rest)?;
    Ok((rest, Stored { point, flags, comment, has_label }))
}

/// One or two zeros end it, so that its length is even.
fn string(input: &[u8]) -> IResult<&[u8], &[u8]> {
    let (rest, text) = take_till(|byte| byte == 0).parse(input)?;
    let (rest, _) = take(2 - text.len() % 2).parse(rest)?;
    Ok((rest, text))
}

/// ASCII, of which the last character has its top bit set, padded to an even length.
fn old_string(input: &[u8]) -> IResult<&[u8], Vec<u8>> {
    let (rest, (text, last)) = (take_till(|byte: u8| !byte.is_ascii()), u8).parse(input)?;
    let (rest, _) = take(1 - text.len() % 2).parse(rest)?;
    Ok((rest, [text, &[last & 0x7f]].concat()))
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
    left_out.extend(is_replayable.then_some(Content::Rule));
    left_out.extend(record.ending().map(|_| Content::Result));

    let tree = stones_only(&record.tree);
    let end = tree.line_end(NodeId::ROOT);
    let ends_in_lone_pass = tree.mv(end) == Some(&Move::Pass) && tree.next_sibling(end).is_none();
    left_out.extend(ends_in_lone_pass.then_some(Content::FinalPasses));
    let nodes: Vec<NodeId> = tree.preorder(NodeId::ROOT).collect();
    let comments: Vec<String> =
        nodes.iter().map(|&id| titled(&tree.annotation(id).comment)).collect();
    let mut out = [MAGIC, &VERSION].concat();
    out.resize(HEADER_BYTES, 0xff);
    for (id, comment) in nodes.into_iter().zip(encode_all(&comments, record.code_page)) {
        let point = tree.mv(id).and_then(|mv| mv.point());
        let Links { has_child, has_sibling } = Links::of(&tree, id);
        let flags =
            [(has_sibling, SIBLING), (!has_child, NO_CHILD), (!comment.is_empty(), COMMENT)];
        out.push(point.map_or(0, |point| (16 * point.row() + point.col() + 1) as u8));
        out.push(flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum());
        if !comment.is_empty() {
            out.extend(&comment);
            out.extend(&[0, 0][comment.len() % 2..]);
        }
    }
    Ok(out)
}

/// The tree without an opening rule's decisions, whose comments go to the stone before them.
fn stones_only(tree: &GameTree<Move>) -> GameTree<Move> {
    let mut stones = GameTree::default();
    // The new node for each ply of the current line.
    let mut path: Vec<NodeId> = Vec::new();
    for id in tree.preorder(NodeId::ROOT) {
        path.truncate(tree.ply(id));
        let parent = path.last().copied().unwrap_or(NodeId::ROOT);
        let turn = tree.mv(id).filter(|mv| mv.ends_turn());
        let node = turn
            .map_or(parent, |mv| stones.add(parent, mv.point().map_or(Move::Pass, Move::Stone)));
        let comment = &tree.annotation(id).comment;
        if !comment.is_empty() {
            stones.annotate(node, |note| add_line(&mut note.comment, comment));
        }
        path.push(node);
    }
    stones
}

/// RenLib shows the first line by itself.
fn titled(comment: &str) -> String {
    let text = prose::write(comment);
    if text.starts_with("\r\n") { text } else { text.replacen("\r\n", &TITLE_END.to_string(), 1) }
}

/// In the code page that they came in, if it holds them. Else in the first of RenLib's users' that
/// a reader would guess.
fn encode_all(comments: &[String], own: Option<&'static Encoding>) -> Vec<Vec<u8>> {
    let text = comments.iter().filter(|it| !it.is_ascii()).cloned().collect::<Vec<_>>().join("\n");
    let reads_back = |&encoding: &&'static Encoding| {
        let bytes = encode(&text, encoding);
        let read_as =
            if own == Some(encoding) { encoding } else { Charset::of(&bytes, None).encoding };
        read_as.decode_without_bom_handling(&bytes).0 == text
    };
    let mut candidates = own.into_iter().chain([WINDOWS_1252, WINDOWS_1251, GBK, SHIFT_JIS]);
    let encoding = candidates.find(reads_back).unwrap_or(UTF_8);
    comments.iter().map(|comment| encode(comment, encoding)).collect()
}
