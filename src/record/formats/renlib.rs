//! RenLib's libraries: one tree on a board of 15x15, with no rule and no tags.

use encoding_rs::{Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use nom::bytes::complete::{take, take_till};
use nom::combinator::{cond, iterator};
use nom::number::complete::u8;
use nom::{IResult, Parser};

use super::preorder::{self, Links, Step};
use super::prose;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Move, Rule, Rules};
use crate::model::{GameKind, GameTree, NodeId};
use crate::record::encoding::{self, encode};
use crate::record::error::{Content, Defect, Skipped, Unfit};
use crate::record::game_record::Record;
use crate::record::transcript::{PASS, ParseError, Transcript, add_line};

const RULES: Rules = Rules { width: 15, height: 15, win: FIVE, rule: Rule::Freestyle };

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
    comment: &'b [u8],
    has_label: bool,
}

impl Stored<'_> {
    fn links(&self) -> Links {
        Links { has_child: self.flags & NO_CHILD == 0, has_sibling: self.flags & SIBLING != 0 }
    }

    fn step(&self, is_first: bool) -> Step {
        match self.point.checked_sub(1) {
            _ if self.flags & NO_MOVE != 0 => Step::None,
            None if is_first => Step::None,
            None => Step::Move(PASS.into()),
            Some(index) => Step::Move(format!("{},{}", index / 16, index % 16)),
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

pub fn read(bytes: &[u8]) -> Result<Transcript<'static>, ParseError<'static>> {
    let header_bytes = if bytes.starts_with(MAGIC) { HEADER_BYTES } else { 0 };
    let body = bytes.get(header_bytes..).ok_or_else(|| ParseError::new("", Defect::CutShort))?;
    let encoding = guess_encoding(iterator(body, stored).map(|node| node.comment));
    let mut game = Transcript::new("", "renlib", GameKind::Gomoku);
    game.settings.set("size", RULES.size());
    let mut has_labels = false;
    if !body.is_empty() {
        let rest = preorder::read(&mut game, body, |input, is_first| {
            let (rest, node) = stored(input)?;
            has_labels |= node.has_label || node.flags & BOOKMARK != 0;
            let text = encoding.decode_without_bom_handling(node.comment).0;
            let text = text.strip_prefix(TITLE_END).unwrap_or(&text).replacen(TITLE_END, "\n", 1);
            let comment = prose::read(&text);
            Ok((rest, preorder::Node { step: node.step(is_first), comment, links: node.links() }))
        });
        game.has_markup = rest.iter().any(|&byte| byte != 0);
    }
    game.skipped.extend(has_labels.then_some(Skipped::Labels));
    game.drop_final_passes();
    Ok(game)
}

/// The text is in the code page of whoever wrote it.
fn guess_encoding<'b>(comments: impl Iterator<Item = &'b [u8]>) -> &'static Encoding {
    let comments: Vec<_> = comments.filter(|comment| !comment.is_ascii()).collect();
    encoding::guess(&comments.join(&b'\n'))
}

fn stored(input: &[u8]) -> IResult<&[u8], Stored<'_>> {
    let (rest, (point, flags)) = (u8, u8).parse(input)?;
    let (rest, extension) = cond(flags & EXTENDED != 0, (u8, u8)).parse(rest)?;
    let (rest, comment) = cond(flags & (COMMENT | OLD_COMMENT) != 0, string).parse(rest)?;
    let has_label = extension.is_some_and(|(_, second)| second & LABEL != 0);
    let (rest, _) = cond(has_label, string).parse(rest)?;
    Ok((rest, Stored { point, flags, comment: comment.unwrap_or_default(), has_label }))
}

/// One or two zeros end it, so that its length is even.
fn string(input: &[u8]) -> IResult<&[u8], &[u8]> {
    let (rest, text) = take_till(|byte| byte == 0).parse(input)?;
    let (rest, _) = take(2 - text.len() % 2).parse(rest)?;
    Ok((rest, text))
}

pub fn write(record: &Record<Gomoku>, left_out: &mut Vec<Content>) -> Result<Vec<u8>, Unfit> {
    let rules = record.start.board.rules();
    // Any game of these rules can be replayed without knowing which it was.
    let is_replayable = [Rule::Standard, Rule::Renju].contains(&rules.rule);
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
    for (id, comment) in nodes.into_iter().zip(encode_all(&comments)) {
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

/// In the first of RenLib's users' code pages that reads back as it was written.
fn encode_all(comments: &[String]) -> Vec<Vec<u8>> {
    let in_encoding = |encoding| comments.iter().map(|text| encode(text, encoding)).collect();
    let reads_back = |encoded: &Vec<Vec<u8>>| {
        let guess = guess_encoding(encoded.iter().map(Vec::as_slice));
        let is_same = |(bytes, text): (&Vec<u8>, &String)| {
            guess.decode_without_bom_handling(bytes).0 == *text
        };
        encoded.iter().zip(comments).all(is_same)
    };
    let mut candidates = [WINDOWS_1252, WINDOWS_1251, GBK, SHIFT_JIS].into_iter().map(in_encoding);
    candidates.find(reads_back).unwrap_or_else(|| in_encoding(UTF_8))
}
