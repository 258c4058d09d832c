//! Beside the board of a game for two: the players, the turn, the engine's view and the moves.

use ratatui::layout::Rect;

use super::canvas::{ACCENT, ALARM, BOLD, Canvas, FAINT, PLAIN};
use super::scene::Desk;
use super::table::Table;
use crate::client::prompt::phrases::{self, capital, text};

const LIST_TOP: u16 = 7;
/// Where each of a row's two moves starts.
const COLUMNS: [u16; 2] = [5, 15];

pub fn draw(canvas: &mut Canvas, area: Rect, table: &mut Table, desk: &Desk) {
    for side in 0..2 {
        player(canvas, Rect { y: area.y + side as u16, ..area }, table, side, desk);
    }
    let side_name = |side: usize| capital(table.kind.sides[side]);
    let (turn, style) = match &table.state.result {
        Some(result) => (capital(&text(result, "outcome").replace('-', " ")), ACCENT),
        None if text(&table.state.facts, "check") == "yes" => {
            (format!("{} to move, in check", side_name(table.turn())), ALARM)
        }
        None => (format!("{} to move", side_name(table.turn())), BOLD),
    };
    canvas.put(area.x, area.y + 3, &turn, style);
    if let Some((info, side)) = table.verdict.as_ref().filter(|_| !table.state.is_over()) {
        let score = phrases::score(info);
        let depth = if score.contains('.') {
            format!(", depth {}", text(info, "depth"))
        } else {
            String::new()
        };
        canvas.put(area.x, area.y + 4, &format!("{} {score}{depth}", side_name(*side)), FAINT);
    }
    canvas.heading(area, LIST_TOP - 1, "Moves");
    moves(canvas, Rect { y: area.y + LIST_TOP, height: area.height - LIST_TOP, ..area }, table);
}

fn player(canvas: &mut Canvas, area: Rect, table: &Table, side: usize, desk: &Desk) {
    let (token, style) = (table.kind.token)(side, desk, canvas.has_colour);
    let x = canvas.put(area.x, area.y, &token, style);
    canvas.put(x + 1, area.y, &capital(table.kind.sides[side]), BOLD);
    let who = match table.opponent() {
        Some(engine) if engine == side => "the engine".into(),
        Some(_) => "you".into(),
        None => format!("player {}", side + 1),
    };
    canvas.put(x + 8, area.y, &who, PLAIN);
}

fn moves(canvas: &mut Canvas, area: Rect, table: &mut Table) {
    let mut moves = phrases::written_moves(&table.history);
    let played = moves.len();
    // Each side keeps its column, also when the second side has opened.
    let skipped = if played > 0 { (table.turn() + played) % 2 } else { 0 };
    moves.splice(..0, vec!["…".into(); skipped]);
    let hidden = moves.len().div_ceil(2).saturating_sub(area.height.into());
    table.scroll = table.scroll.min(hidden);
    let rows = moves.chunks(2).enumerate().skip(hidden - table.scroll);
    for ((row, pair), y) in rows.zip(area.top()..area.bottom()) {
        // Stones are numbered one by one, and the moves of pieces in pairs.
        let number = if table.kind.owner.is_some() { row + 1 } else { 2 * row + 1 - skipped };
        canvas.put(area.x, y, &format!("{number:>3}."), FAINT);
        for (column, mv) in pair.iter().enumerate() {
            let is_last = 2 * row + column + 1 == moves.len();
            canvas.put(area.x + COLUMNS[column], y, mv, if is_last { ACCENT } else { PLAIN });
        }
    }
}
