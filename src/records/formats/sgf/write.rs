//! Writing SGF.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use encoding_rs::Encoding;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::char;
use nom::multi::{many_m_n, many0_count};

use super::properties::{DECISION, ENDINGS, MARKS, OPENING, OTHER_TAGS, PLAYED, PROPERTIES, WIN};
use super::syntax::escape;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Move, Opening, Point};
use crate::model::{GameTree, NodeId, Side, token};
use crate::records::formats::result::escaped_tags;
use crate::records::game_record::Record;
use crate::records::markup::{self, write_point};
use crate::records::review_mark::written_comment;
use crate::records::tags::{RESULT, TERMINATION, Tags, Verdict};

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
    write_notes(&mut out, &record.tree, NodeId::ROOT);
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
        if id == end && matches!(mv, Move::Pass | Move::Foul(_)) {
            let _ = write!(out, "{PLAYED}[]");
        }
        write_notes(out, tree, id);
    }
    out.extend(open.iter().map(|_| ')'));
}

fn write_notes(out: &mut String, tree: &GameTree<Move>, id: NodeId) {
    let note = tree.annotation(id);
    if let Some((property, value, _)) = MARKS.iter().find(|known| Some(known.2) == note.mark) {
        let _ = write!(out, "{property}[{value}]");
    }
    let comment = written_comment(note);
    if !comment.trim().is_empty() {
        let _ = write!(out, "C[{}]", text(&comment));
    }
    let labels = tree.labels(id);
    let unplaced = note.properties.iter().filter(|(name, _)| name == markup::LABELS);
    if !labels.is_empty() || unplaced.clone().next().is_some() {
        out.push_str(markup::LABELS);
    }
    for label in labels {
        let label_text = text(&label.text).replace(':', "\\:");
        let _ = write!(out, "[{}:{label_text}]", write_point(label.cell));
    }
    for value in unplaced.flat_map(|(_, values)| values) {
        let _ = write!(out, "[{}]", text(value));
    }
    // A node has each property once, and each value of a list once.
    let mut merged: Vec<(&str, Vec<&str>)> = Vec::new();
    let mut places = HashMap::new();
    let mut seen = HashSet::new();
    for (name, values) in note.properties.iter().filter(|(name, _)| name != markup::LABELS) {
        let place = *places.entry(name).or_insert_with(|| {
            merged.push((name, Vec::new()));
            merged.len() - 1
        });
        merged[place]
            .1
            .extend(values.iter().map(String::as_str).filter(|&it| seen.insert((name, it))));
    }
    for (name, values) in merged {
        out.push_str(name);
        for value in values {
            let _ = write!(out, "[{}]", text(value));
        }
    }
}

fn text(text: &str) -> String {
    escape(&crate::records::escape::escape(text, |_, _, _| false))
}

fn letters(point: Point) -> String {
    write_point(point.cell())
}

fn write_tags(out: &mut String, mut tags: Tags) {
    if let Some(result) = take_result(&mut tags) {
        let _ = write!(out, "\nRE[{result}]");
    }
    for &(property, name) in PROPERTIES {
        let Some(value) = tags.get(name) else { continue };
        let value = match property {
            // SGF's time is a number of seconds, with no room for an increment.
            "TM" if value.parse::<f64>().is_err() => continue,
            "DT" if !is_iso_date(&value.replace('.', "-")) => continue,
            "DT" => value.replace('.', "-"),
            _ => value.to_owned(),
        };
        tags.take(name);
        let _ = write!(out, "\n{property}[{}]", escape(&value));
    }
    for (index, (name, value)) in tags.iter().enumerate() {
        let property = if index == 0 { OTHER_TAGS } else { "" };
        let _ = write!(out, "\n{property}[{name}:{}]", escape(value));
    }
}

/// `2024`, `2024-05` or `2024-05-17`, and any further days after commas.
fn is_iso_date(text: &str) -> bool {
    let digits = |count| take_while_m_n(count, count, |c: char| c.is_ascii_digit());
    let smaller = || many_m_n(0, 2, (char('-'), digits(2)));
    let further = many0_count((char(','), alt((digits(4), digits(2))), smaller()));
    token::whole((digits(4), smaller(), further), text).is_some()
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
