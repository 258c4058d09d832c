//! Writing DhtmlXQ.

use std::collections::VecDeque;
use std::fmt::Write;

use super::fields::{Branch, MAIN_LINE, TAGS, marked_up};
use crate::games::Xiangqi;
use crate::games::xiangqi::{Rule, Square};
use crate::model::{Game, GameText, NodeId, Side};
use crate::records::error::{Content, Unfit};
use crate::records::formats::{array, prose, result};
use crate::records::game_record::Record;
use crate::records::tags::{RESULT, Verdict};

const ABSENT: &str = "99";

pub fn write(record: &Record<Xiangqi>, left_out: &mut Vec<Content>) -> Result<String, Unfit> {
    let tree = &record.tree;
    let piece_list = match array::piece_list(&record.start) {
        // The FEN alone has them all.
        Err(Unfit::ExtraPieces) => None,
        listed => Some(listed?),
    };
    let first = tree.first_child(NodeId::ROOT);
    let mut out = "[DhtmlXQ]\n".to_owned();
    let mut tags = result::tags_with_result(record);
    match tags.verdict() {
        Some(Verdict::Win(Side::First)) => tags.set(RESULT, "红胜"),
        Some(Verdict::Win(Side::Second)) => tags.set(RESULT, "黑胜"),
        Some(Verdict::Draw) => tags.set(RESULT, "和棋"),
        None => {}
    }
    for (field, name) in TAGS {
        if let Some(value) = tags.take(name) {
            write_field(&mut out, field, &marked_up(&value));
        }
    }
    left_out.extend(tags.iter().next().map(|_| Content::Tags));
    if let Some(squares) = piece_list {
        let points = squares.map(|square| square.map_or(ABSENT.into(), point)).concat();
        write_field(&mut out, "binit", &points);
    }
    if !record.start.is_judged() {
        write_field(&mut out, "rule", Rule::Free.into());
    }
    // Without it, only the first move would tell who starts.
    if array::is_unusual(&record.start) {
        write_field(&mut out, "fen", &record.start.fen());
    }

    let mut comments = String::new();
    let mut write_comment = |line: u32, id: NodeId| {
        let comment = prose::trimmed(&tree.annotation(id).comment);
        if !comment.is_empty() {
            let line = if line == 0 { String::new() } else { format!("{line}_") };
            write_field(
                &mut comments,
                &format!("comment{line}{}", tree.ply(id)),
                &marked_up(comment),
            );
        }
    };
    write_comment(0, NodeId::ROOT);
    let mut waiting: VecDeque<_> = first.map(|first| (MAIN_LINE, first)).into_iter().collect();
    let mut last_number = 0;
    while let Some((branch, first)) = waiting.pop_front() {
        let mut moves = String::new();
        for id in std::iter::successors(Some(first), |&id| tree.first_child(id)) {
            moves.extend(tree.mv(id).into_iter().flat_map(|mv| [point(mv.from()), point(mv.to())]));
            write_comment(branch.number, id);
            // The rivals of a variation's first move belong to its parent.
            let has_rivals = id != first || branch == MAIN_LINE;
            let next = |&id: &NodeId| tree.next_sibling(id).filter(|_| has_rivals);
            for rival in std::iter::successors(next(&id), next) {
                last_number += 1;
                let ply = tree.ply(id) as u32;
                waiting
                    .push_back((Branch { parent: branch.number, ply, number: last_number }, rival));
            }
        }
        let Branch { parent, ply, number } = branch;
        let name =
            if number == 0 { "movelist".into() } else { format!("move_{parent}_{ply}_{number}") };
        write_field(&mut out, &name, &moves);
    }
    Ok(out + &comments + "[/DhtmlXQ]\n")
}

fn write_field(out: &mut String, name: &str, value: &str) {
    let _ = writeln!(out, "[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]");
}

fn point(square: Square) -> String {
    let cell = square.cell();
    format!("{}{}", cell.col, cell.row)
}
