//! Writing SGF.

use std::fmt::Write;

use encoding_rs::Encoding;

use super::properties::{DECISION, ENDINGS, MARKS, OPENING, OTHER_TAGS, PLAYED, PROPERTIES, WIN};
use super::syntax::escape;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Move, Opening, Point};
use crate::model::{Annotation, NodeId, Side};
use crate::record::formats::result::escaped_tags;
use crate::record::game_record::Record;
use crate::record::tags::{RESULT, TERMINATION, Tags, Verdict};

const MOVES_A_LINE: usize = 12;
const CHARSET: &str = "CA[UTF-8]";
/// By side.
const COLOURS: [char; 2] = ['B', 'W'];

pub fn write(record: &Record<Gomoku>) -> String {
    let rules = record.start.board.rules();
    let mut out = format!("(;FF[4]GM[4]{CHARSET}SZ[{}", rules.width);
    if rules.height != rules.width {
        let _ = write!(out, ":{}", rules.height);
    }
    let _ = write!(out, "]RU[{}]", rules.rule.name());
    if rules.win != FIVE {
        let _ = write!(out, "{WIN}[{}]", rules.win);
    }
    if record.start.opening != Opening::None {
        let _ = write!(out, "{OPENING}[{}]", record.start.opening.name());
    }
    write_tags(&mut out, escaped_tags(record));
    if record.is_set_up {
        write_setup(&mut out, &record.start);
    }
    write_notes(&mut out, record.tree.annotation(NodeId::ROOT));
    write_moves(&mut out, record);
    out + ")\n"
}

/// What [`write`] gave, for a file in another encoding.
pub fn declaring(text: &str, encoding: &'static Encoding) -> String {
    text.replacen(CHARSET, &format!("CA[{}]", encoding.name()), 1)
}

fn write_moves(out: &mut String, record: &Record<Gomoku>) {
    let (tree, end) = (&record.tree, record.end());
    // The ply of the first move of each variation that is open.
    let mut open: Vec<usize> = Vec::new();
    let mut on_line = 0;
    // The colour of the next stone after each ply of the current line.
    let mut turns = vec![record.start.turn];
    for id in tree.preorder(NodeId::ROOT) {
        let Some((mv, parent)) = tree.mv(id).zip(tree.parent(id)) else { continue };
        let ply = tree.ply(id);
        while open.pop_if(|first| *first >= ply).is_some() {
            out.push(')');
        }
        if tree.children(parent).nth(1).is_some() {
            open.push(ply);
            out.push_str("\n(");
            on_line = 0;
        } else if on_line % MOVES_A_LINE == 0 {
            out.push('\n');
        }
        on_line += 1;
        turns.truncate(ply);
        let turn = turns[ply - 1];
        if mv.ends_turn() {
            let colour = COLOURS[turn.index()];
            let _ = write!(out, ";{colour}[{}]", mv.point().map(letters).unwrap_or_default());
            turns.push(!turn);
        } else {
            let _ = write!(out, ";{DECISION}[{mv}]");
            turns.push(turn);
        }
        if id == end && *mv == Move::Pass {
            let _ = write!(out, "{PLAYED}[]");
        }
        write_notes(out, tree.annotation(id));
    }
    out.extend(open.iter().map(|_| ')'));
}

fn write_notes(out: &mut String, note: &Annotation) {
    if let Some((property, value, _)) = MARKS.iter().find(|known| Some(known.2) == note.mark) {
        let _ = write!(out, "{property}[{value}]");
    }
    if !note.comment.is_empty() {
        // A reader takes a blank comment for none.
        let is_blank = note.comment.trim().is_empty();
        let text = crate::record::escape::escape(&note.comment, |_, _, _| is_blank);
        let _ = write!(out, "C[{}]", escape(&text));
    }
}

fn letters(point: Point) -> String {
    [point.col(), point.row()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

fn write_tags(out: &mut String, mut tags: Tags) {
    if let Some(result) = take_result(&mut tags) {
        let _ = write!(out, "\nRE[{result}]");
    }
    for &(property, name) in PROPERTIES {
        // SGF's time is a number of seconds, with no room for an increment.
        let fits = property != "TM" || tags.get(name).is_some_and(|t| t.parse::<f64>().is_ok());
        let Some(mut value) = fits.then(|| tags.take(name)).flatten() else { continue };
        let is_pgn_date = value.split('.').map(str::len).eq([4, 2, 2]);
        if property == "DT" && is_pgn_date {
            value = value.replace('.', "-");
        }
        let _ = write!(out, "\n{property}[{}]", escape(&value));
    }
    for (index, (name, value)) in tags.iter().enumerate() {
        let property = if index == 0 { OTHER_TAGS } else { "" };
        let _ = write!(out, "\n{property}[{name}:{}]", escape(value));
    }
}

fn take_result(tags: &mut Tags) -> Option<String> {
    let verdict = tags.verdict()?;
    tags.take(RESULT);
    let Verdict::Win(winner) = verdict else { return Some("0".to_owned()) };
    let ending = ENDINGS.iter().find(|ending| tags.get(TERMINATION) == Some(ending.1));
    if ending.is_some() {
        tags.take(TERMINATION);
    }
    Some(format!("{}+{}", COLOURS[winner.index()], ending.map_or("", |ending| ending.0)))
}

fn write_setup(out: &mut String, start: &Gomoku) {
    for side in Side::BOTH {
        let points = start.board.rules().points();
        let stones = points.filter(|&point| start.board.at(point).owner() == Some(side));
        let stones: Vec<String> = stones.map(letters).collect();
        if !stones.is_empty() {
            let _ = write!(out, "\nA{}[{}]", COLOURS[side.index()], stones.join("]["));
        }
    }
    let _ = write!(out, "\nPL[{}]", COLOURS[start.turn.index()]);
}
