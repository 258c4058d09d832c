//! Laying the screen out: the title, the board and its panel, the status and the keys.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{self, ACCENT, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use super::menu::Menu;
use super::scene::{Pane, Room, SceneContext};
use crate::client::text;
use crate::locale::KeyList;

const LEAST: Size = Size::new(80, 24);
/// The least panel has room for the ten best scores.
const PANEL: Size = Size::new(24, 17);
const WIDE_PANEL: Size = Size::new(32, PANEL.height);
const AMPLE_PANEL: Size = Size::new(56, 34);
const GAP: u16 = 2;
/// The title, the status and the keys.
const OTHER_ROWS: u16 = 3;

/// Whether the screen has `needed`; if not, it says so.
fn has_room(canvas: &mut Canvas, needed: Size, ways_out: String) -> bool {
    let area = canvas.buffer.area;
    let needed = Size::new(needed.width.max(LEAST.width), needed.height.max(LEAST.height));
    if needed.width <= area.width && needed.height <= area.height {
        return true;
    }
    let sizes = canvas.words.size_needed(area.as_size(), needed);
    let parts = [(canvas.words.too_small(), ACCENT), (sizes, PLAIN), (ways_out, FAINT)];
    let mut lines = Vec::new();
    for (part, style) in parts {
        for line in text::wrap(&part, area.width.into()) {
            lines.push((line, style));
        }
    }
    let area = canvas::middle(area, area.width, lines.len() as u16);
    for (row, (line, style)) in (0..).zip(lines) {
        canvas.centre(area, row, &line, style);
    }
    false
}

/// Returns whether there was room.
pub fn draw_menu(
    canvas: &mut Canvas,
    menu: &mut Menu,
    can_continue: bool,
    context: &SceneContext,
) -> bool {
    if !has_room(canvas, LEAST, canvas.words.enlarge_or_quit()) {
        return false;
    }
    let row = menu.draw(canvas, can_continue);
    if let Some(notice) = &context.notice {
        draw_status(canvas, row, notice);
    }
    true
}

/// Returns whether there was room.
pub fn draw_game(canvas: &mut Canvas, pane: &mut dyn Pane, context: &SceneContext) -> bool {
    let screen = canvas.buffer.area;
    let room = Size::new(
        screen.width.saturating_sub(GAP + PANEL.width),
        screen.height.saturating_sub(OTHER_ROWS),
    );
    let board = pane.board_size(room);
    let least = Size::new(board.width + GAP + PANEL.width, board.height.max(PANEL.height));
    let ways_out = canvas.words.enlarge_or_leave();
    if !has_room(canvas, Size::new(least.width, least.height + OTHER_ROWS), ways_out) {
        return false;
    }
    let wanted = match pane.room() {
        Room::Least => PANEL,
        Room::Wide => WIDE_PANEL,
        Room::Ample => AMPLE_PANEL,
    };
    // A column stays free at each edge, if the least panel leaves them.
    let spare_columns = (screen.width - least.width).saturating_sub(2);
    let panel_width = wanted.width.min(PANEL.width + spare_columns);
    let width = board.width + GAP + panel_width;
    let height = least.height.max(wanted.height.min(room.height));

    // Rows and columns to spare go between the parts.
    let stage = canvas::middle(screen, screen.width, (height + OTHER_ROWS + 2).max(LEAST.height));
    let between = Rect { y: stage.y + 1, height: stage.height - OTHER_ROWS, ..stage };
    let body =
        canvas::middle(between, width + if width + 4 <= screen.width { 2 } else { 0 }, height);
    let inset = u16::from(height > wanted.height);
    let panel = Rect::new(body.right() - panel_width, body.y + inset, panel_width, height - inset);
    let board = canvas::middle(Rect { width: board.width, ..body }, board.width, board.height);

    let (game, mut about) = pane.title(canvas.words);
    if let Some(file) = context.file.as_ref().filter(|_| pane.is_of_file()) {
        about.extend(canvas.words.short_guesses(&file.summary));
    }
    let x = canvas.put(body.x, stage.y, &canvas.words.of(&game), BOLD);
    canvas.put(x + 2, stage.y, &about.join(" · "), FAINT);
    pane.draw(canvas, board, panel, context);
    let status = context.notice.clone().unwrap_or_else(|| pane.status(context));
    draw_status(canvas, stage.bottom() - 2, &status);
    canvas.keys(stage, stage.height - 1, &pane.keys());
    true
}

/// A text too long for its row takes those above it.
fn draw_status(canvas: &mut Canvas, row: u16, (status, style): &(String, Style)) {
    let screen = canvas.buffer.area;
    let lines = text::wrap(status, screen.width.into());
    for (line, row) in lines.iter().rev().zip((0..=row).rev()) {
        canvas.fill(Rect { y: row, height: 1, ..screen }, " ", PLAIN);
        let margin = if *style == CHOSEN { "  " } else { "" };
        canvas.centre(screen, row, &format!("{margin}{line}{margin}"), *style);
    }
}

pub fn draw_keys(canvas: &mut Canvas, lists: &[KeyList]) {
    let keys = canvas.named_keys(&[lists, &[KeyList::Game]].concat());
    let area = canvas.window(&canvas.words.keys_heading(), 64, keys.len() as u16);
    for ((key, does), y) in keys.iter().zip(area.y..) {
        canvas.put(area.x, y, key, ACCENT);
        canvas.put(area.x + 15, y, does, PLAIN);
    }
}
