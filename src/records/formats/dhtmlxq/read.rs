//! Reading DhtmlXQ.

use std::collections::{BTreeMap, BTreeSet};

use super::fields::{Branch, Field, Key, MAIN_LINE, fields, plain};
use crate::games::Xiangqi;
use crate::games::xiangqi::{Config, Rule, Square};
use crate::model::{Game, GameText, NodeId, Quoted, Side};
use crate::records::error::{Bracket, Defect, Wanted};
use crate::records::formats::array::{self, Array, PieceList, from_top};
use crate::records::formats::name::FormatName;
use crate::records::formats::preorder::Step;
use crate::records::formats::prose;
use crate::records::tags::{RESULT, Verdict};
use crate::records::text::is_space;
use crate::records::transcript::{ParseError, RecordedMove, Transcript};

/// A point is two digits: its column, and its row from Black's side.
const POINT_DIGITS: usize = 2;
const MOVE_DIGITS: usize = 2 * POINT_DIGITS;

/// A line as it is written.
struct MoveList<'a> {
    at: &'a str,
    branch: Branch,
    moves: &'a str,
}

/// A line in the tree.
struct Grown {
    /// The ply of the first of `nodes`, which is the node that the line grows from.
    base_ply: usize,
    nodes: Vec<NodeId>,
}

pub fn read(text: &str) -> Result<Transcript<'_, Xiangqi>, ParseError<'_>> {
    let mut game = Transcript::<Xiangqi>::new(text, FormatName::DhtmlXq, Default::default());
    let mut array = None;
    let mut fen = None;
    let mut lines = BTreeMap::new();
    let mut comments = Vec::new();
    for Field { at, key, value } in fields(text) {
        match (key, value) {
            (Key::Other, _) => {}
            (_, None) => game.fail(ParseError::unclosed(at, Bracket::Value)),
            (_, Some(value)) if value.chars().all(is_space) => {}
            (Key::Tag(RESULT), Some(value)) => add_result(&mut game, plain(value).trim()),
            (Key::Tag(name), Some(value)) => {
                game.tags.set(name, plain(value).replace('\n', " ").trim())
            }
            (Key::Start, Some(value)) => array = Some((at, Array::of_roster(piece_list(value)?))),
            (Key::Fen, Some(value)) => fen = Some((at, plain(value))),
            (Key::Rule, Some(value)) if value.parse() == Ok(Rule::Free) => {
                game.config.rule = Rule::Free
            }
            (Key::Rule, _) => {}
            (Key::Line(branch), Some(moves)) => {
                let branch = if branch.number == 0 { MAIN_LINE } else { branch };
                lines.entry(branch.number).or_insert(MoveList { at, branch, moves });
            }
            (Key::Comment { line, ply }, Some(value)) => comments.push((at, line, ply, value)),
        }
    }
    let grown = grow(&mut game, lines);
    for (at, line, ply, value) in comments {
        let Some(line) = grown.get(&line) else {
            game.add_break(NodeId::ROOT, ParseError::unexpected(opening(at), Wanted::KnownLine));
            continue;
        };
        let last = line.nodes[line.nodes.len() - 1];
        let node = node_at(&game, line, ply as usize).unwrap_or(last);
        game.comment(node, &prose::read(&plain(value)));
    }
    let any_pieces = Xiangqi::from_checked(Config { rule: Rule::Free, ..Config::default() });
    let set_up = fen.and_then(|(at, fen)| Some((at, any_pieces.set_up(fen.trim()).ok()?)));
    let stated = set_up.as_ref().map_or(Side::First, |(_, start)| start.turn());
    let (at, array) = match (array, set_up) {
        (Some(array), _) => array,
        (None, Some((at, start))) => (at, Array::of_pieces(start.position().placed())),
        (None, None) => (text, Array::usual()),
    };
    array.start(&mut game, at, stated);
    Ok(game)
}

/// A result is free text, and some is from Red's side.
fn add_result(game: &mut Transcript<Xiangqi>, text: &str) {
    let verdict = match text {
        "未知" | "未知结果" => return,
        "W" | "先胜" | "黑负" => Some(Verdict::Win(Side::First)),
        "L" | "先负" | "红负" => Some(Verdict::Win(Side::Second)),
        "D" | "先和" | "和" => Some(Verdict::Draw),
        _ => Verdict::read(text),
    };
    game.tags.set(RESULT, verdict.map_or(text, |verdict| verdict.text()));
}

fn opening(field: &str) -> &str {
    field.split_inclusive(']').next().unwrap_or(field)
}

/// The characters of a value, without the spaces and line breaks that an editor has put in.
fn packed(value: &str) -> Vec<u8> {
    plain(value).replace(is_space, "").into_bytes()
}

fn square(point: &[u8]) -> Option<Square> {
    from_top(point[0].checked_sub(b'0')?, point[1].checked_sub(b'0')?)
}

fn piece_list(value: &str) -> Result<PieceList, ParseError<'_>> {
    let digits = packed(value);
    let points: Vec<_> = digits.chunks_exact(POINT_DIGITS).map(square).collect();
    let is_sound =
        digits.iter().all(u8::is_ascii_digit) && digits.len().is_multiple_of(POINT_DIGITS);
    let piece_list = points.try_into().ok().filter(|_| is_sound);
    piece_list.ok_or_else(|| ParseError::unexpected(value, Wanted::PieceList))
}

/// Adds each line once its parent is there, in the order of their numbers.
fn grow<'a>(
    game: &mut Transcript<'a, Xiangqi>,
    mut lines: BTreeMap<u32, MoveList<'a>>,
) -> BTreeMap<u32, Grown> {
    let mut children: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for line in lines.values().filter(|line| line.branch != MAIN_LINE) {
        children.entry(line.branch.parent).or_default().push(line.branch.number);
    }
    let root = Grown { base_ply: 0, nodes: vec![NodeId::ROOT] };
    let mut grown = BTreeMap::from([(0, root)]);
    let mut ready = BTreeSet::from([0]);
    let mut strays = Vec::new();
    while let Some(number) = ready.pop_first() {
        if let Some(MoveList { at, branch, moves }) = lines.remove(&number) {
            let base_ply = (branch.ply as usize).wrapping_sub(1);
            let Some(base) = node_at(game, &grown[&branch.parent], base_ply) else {
                strays.push(at);
                continue;
            };
            grown.insert(number, Grown { base_ply, nodes: add_moves(game, base, moves) });
        }
        ready.extend(children.remove(&number).unwrap_or_default());
    }
    for at in strays.into_iter().chain(lines.into_values().map(|line| line.at)) {
        game.add_break(NodeId::ROOT, ParseError::unexpected(opening(at), Wanted::KnownLine));
    }
    grown
}

/// Gives `base` and the nodes after it.
fn add_moves<'a>(game: &mut Transcript<'a, Xiangqi>, base: NodeId, moves: &'a str) -> Vec<NodeId> {
    let mut nodes = vec![base];
    for digits in packed(moves).chunks(MOVE_DIGITS) {
        let last = nodes[nodes.len() - 1];
        let points =
            digits.split_at_checked(POINT_DIGITS).filter(|(_, to)| to.len() == POINT_DIGITS);
        match points.map(|(from, to)| array::step(square(from), square(to))) {
            Some(Step::Move(mv)) if !game.is_overfull() => {
                nodes.push(game.add(last, RecordedMove::known(mv, "")))
            }
            _ => {
                let found = Quoted::new(&String::from_utf8_lossy(digits));
                let defect = Defect::Unexpected(found, Wanted::FourDigits);
                nodes.push(game.add_break(last, ParseError::new(moves, defect)));
                break;
            }
        }
    }
    nodes
}

/// The node after a ply of a line, or of the moves that lead to it.
fn node_at(game: &Transcript<Xiangqi>, line: &Grown, ply: usize) -> Option<NodeId> {
    match ply.checked_sub(line.base_ply) {
        Some(index) => line.nodes.get(index).copied(),
        None => game.tree.ancestors(line.nodes[0]).find(|&id| game.tree.ply(id) == ply),
    }
}
