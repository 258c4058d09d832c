//! Laying the screen out: the title, the board and its panel, the status and the keys.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{self, ACCENT, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use super::menu::Menu;
use super::scene::{Scene, SceneContext};
use crate::client::text;
use crate::locale::KeyList;
use crate::session::GameInfo;

const LEAST: Size = Size::new(80, 24);
const PANEL_WIDTH: u16 = 24;
/// Room for the ten best scores.
const PANEL_HEIGHT: u16 = 17;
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
    let styled = |(part, style): (String, Style)| {
        text::wrap(&part, area.width.into()).into_iter().map(move |line| (line, style))
    };
    let lines: Vec<(String, Style)> = parts.into_iter().flat_map(styled).collect();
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
pub fn draw_game(canvas: &mut Canvas, scene: &mut dyn Scene, context: &SceneContext) -> bool {
    let screen = canvas.buffer.area;
    let room = Size::new(
        screen.width.saturating_sub(GAP + PANEL_WIDTH),
        screen.height.saturating_sub(OTHER_ROWS),
    );
    let board = scene.board_size(room);
    let width = board.width + GAP + PANEL_WIDTH;
    let height = board.height.max(PANEL_HEIGHT);
    let ways_out = canvas.words.enlarge_or_leave();
    if !has_room(canvas, Size::new(width, height + OTHER_ROWS), ways_out) {
        return false;
    }
    // Rows and columns to spare go between the parts.
    let stage = canvas::middle(screen, screen.width, (height + OTHER_ROWS + 2).max(LEAST.height));
    let between = Rect { y: stage.y + 1, height: stage.height - OTHER_ROWS, ..stage };
    let body =
        canvas::middle(between, width + if width + 4 <= screen.width { 2 } else { 0 }, height);
    let panel = Rect { x: body.right() - PANEL_WIDTH, width: PANEL_WIDTH, ..body };
    let inset = u16::from(height > PANEL_HEIGHT);
    let panel = Rect { y: panel.y + inset, height: height - inset, ..panel };
    let board = canvas::middle(Rect { width: board.width, ..body }, board.width, board.height);

    draw_title(canvas, body.x, stage.y, &scene.snapshot().game);
    scene.draw(canvas, board, panel, context);
    draw_status(
        canvas,
        stage.bottom() - 2,
        &context.notice.clone().unwrap_or_else(|| scene.status(context)),
    );
    canvas.keys(stage, stage.height - 1, &[scene.keys(), KeyList::GameRow]);
    true
}

fn draw_title(canvas: &mut Canvas, x: u16, y: u16, game: &GameInfo) {
    let words = canvas.words;
    let x = canvas.put(x, y, &words.of(&game.kind), BOLD);
    canvas.put(x + 2, y, &words.main_settings(game).join(" · "), FAINT);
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

pub fn draw_keys(canvas: &mut Canvas, scene: &dyn Scene) {
    let lists = scene.all_keys().into_iter().chain([KeyList::Game]);
    let keys: Vec<_> = lists.flat_map(|list| list.keys(canvas.words.0)).collect();
    let area = canvas.window(&canvas.words.keys_heading(), 48, keys.len() as u16);
    for ((key, does), y) in keys.iter().zip(area.y..) {
        canvas.put(area.x, y, key, ACCENT);
        canvas.put(area.x + 15, y, does, PLAIN);
    }
}
