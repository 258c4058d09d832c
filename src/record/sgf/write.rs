//! Writing SGF.

use std::fmt::Write;

use super::{ENDINGS, OTHER_TAGS, PROPERTIES, WIN};
use crate::game::Side;
use crate::record::tags::{RESULT, TERMINATION};
use crate::record::{Sheet, Tags, Verdict};

const MOVES_A_LINE: usize = 12;

pub fn write(sheet: &Sheet) -> String {
    let size = match sheet.setting("size").split_once('x') {
        Some((width, height)) if width != height => format!("{width}:{height}"),
        sides => sides.unwrap_or_default().0.to_owned(),
    };
    let mut out = format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{}]", sheet.setting("rule"));
    if sheet.setting("win") != "5" {
        let _ = write!(out, "{WIN}[{}]", sheet.setting("win"));
    }
    write_tags(&mut out, sheet.tags.clone());
    let opener = sheet.start.as_deref().map_or(Side::First, |fen| write_setup(&mut out, fen));
    for (index, (row, col)) in sheet.points().enumerate() {
        if index % MOVES_A_LINE == 0 {
            out.push('\n');
        }
        let colour = ["B", "W"][(opener.index() + index) % 2];
        let _ = write!(out, ";{colour}{}", point(row, col));
    }
    out + ")\n"
}

fn point(row: u8, col: u8) -> String {
    format!("[{}{}]", char::from(b'a' + col), char::from(b'a' + row))
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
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
    Some(format!("{}+{}", ["B", "W"][winner.index()], ending.map_or("", |ending| ending.0)))
}

/// Appends the stones of a position that was set up, and returns the side to move.
fn write_setup(out: &mut String, fen: &str) -> Side {
    let (rows, turn) = fen.split_once(' ').unwrap_or_default();
    let mut stones = [String::new(), String::new()];
    for (row, text) in (0..).zip(rows.split('/')) {
        let mut col = 0;
        for piece in text.split_inclusive(['x', 'o']) {
            let Some(gap) = piece.strip_suffix(['x', 'o']) else { break };
            col += gap.parse().unwrap_or(0);
            stones[usize::from(piece.ends_with('o'))] += &point(row, col);
            col += 1;
        }
    }
    for (property, points) in ["AB", "AW"].into_iter().zip(stones) {
        if !points.is_empty() {
            let _ = write!(out, "\n{property}{points}");
        }
    }
    let (side, colour) = if turn == "o" { (Side::Second, 'W') } else { (Side::First, 'B') };
    let _ = write!(out, "\nPL[{colour}]");
    side
}
