//! Laying the screen out: the title, the board and its panel, the status and the keys.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{self, ACCENT, BOLD, Canvas, FAINT, Key, PLAIN};
use super::menu::Menu;
use super::scene::{Desk, Scene};
use crate::client::prompt::phrases::{capital, text};
use crate::protocol::Reply;

const LEAST: Size = Size::new(80, 24);
const PANEL_WIDTH: u16 = 24;
/// Room for the ten best scores.
const PANEL_HEIGHT: u16 = 17;
const GAP: u16 = 2;
/// The title, the status and the keys.
const OTHER_ROWS: u16 = 3;

const COMMON_KEYS: [Key; 5] =
    [("n", "new"), ("v", "save"), ("m", "menu"), ("?", "keys"), ("q", "quit")];
const MORE_KEYS: [Key; 4] = [
    ("n", "new game"),
    ("v  o", "save, open"),
    ("m", "menu, with the settings"),
    ("q", "quit; the menu keeps this game"),
];

/// Whether the screen has `needed`; if not, it says so.
fn has_room(canvas: &mut Canvas, needed: Size, ways_out: &str) -> bool {
    let area = canvas.buffer.area;
    let (width, height) = (needed.width.max(LEAST.width), needed.height.max(LEAST.height));
    if width <= area.width && height <= area.height {
        return true;
    }
    let sizes = format!("It is {}x{}, and {width}x{height} is needed.", area.width, area.height);
    let parts = [("The window is too small.", ACCENT), (&sizes, PLAIN), (ways_out, FAINT)];
    let styled =
        |(part, style)| canvas::wrap(part, area.width).into_iter().map(move |line| (line, style));
    let lines: Vec<(String, Style)> = parts.into_iter().flat_map(styled).collect();
    let area = canvas::middle(area, area.width, lines.len() as u16);
    (0..).zip(lines).for_each(|(row, (line, style))| canvas.centre(area, row, &line, style));
    false
}

/// Returns whether there was room.
pub fn draw_menu(canvas: &mut Canvas, menu: &mut Menu, can_continue: bool, desk: &Desk) -> bool {
    if !has_room(canvas, LEAST, "Enlarge it, or press q to quit.") {
        return false;
    }
    let row = menu.draw(canvas, can_continue);
    desk.notice.iter().for_each(|notice| draw_status(canvas, row, notice));
    true
}

/// Returns whether there was room.
pub fn draw_game(canvas: &mut Canvas, scene: &mut dyn Scene, desk: &Desk) -> bool {
    let screen = canvas.buffer.area;
    let room = Size::new(
        screen.width.saturating_sub(GAP + PANEL_WIDTH),
        screen.height.saturating_sub(OTHER_ROWS),
    );
    let board = scene.board_size(room);
    let (width, height) = (board.width + GAP + PANEL_WIDTH, board.height.max(PANEL_HEIGHT));
    let ways_out = "Enlarge it, or press m for the menu or q to quit.";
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

    draw_title(canvas, body.x, stage.y, &scene.state().game);
    scene.draw(canvas, board, panel, desk);
    draw_status(
        canvas,
        stage.bottom() - 2,
        &desk.notice.clone().unwrap_or_else(|| scene.status(desk)),
    );
    canvas.keys(stage, stage.height - 1, &[scene.keys(), &COMMON_KEYS].concat());
    true
}

fn draw_title(canvas: &mut Canvas, x: u16, y: u16, game: &Reply) {
    let describe = |key| match (key, game.get(key)?.as_str()) {
        ("wrap", "off") | ("obstacles" | "limit", "0") | ("win", "5") => None,
        ("level", _) if text(game, "opponent") == "none" => Some("two people".to_owned()),
        ("wrap", _) => Some("wrap".to_owned()),
        ("obstacles" | "limit" | "win" | "level", value) => Some(format!("{key} {value}")),
        (_, value) => Some(value.to_owned()),
    };
    let keys = ["rule", "size", "win", "difficulty", "wrap", "obstacles", "limit", "level"];
    let settings: Vec<String> = keys.into_iter().filter_map(describe).collect();
    let x = canvas.put(x, y, &capital(&text(game, "name")), BOLD);
    canvas.put(x + 2, y, &settings.join(" · "), FAINT);
}

/// A text too long for its row takes those above it.
fn draw_status(canvas: &mut Canvas, row: u16, (status, style): &(String, Style)) {
    let screen = canvas.buffer.area;
    let lines = canvas::wrap(status, screen.width);
    for (line, row) in lines.iter().rev().zip((0..=row).rev()) {
        canvas.fill(Rect { y: row, height: 1, ..screen }, " ", PLAIN);
        canvas.centre(screen, row, line, *style);
    }
}

pub fn draw_keys(canvas: &mut Canvas, scene: &dyn Scene) {
    let keys = [&scene.all_keys()[..], &MORE_KEYS].concat();
    let area = canvas.window("Keys", 48, keys.len() as u16);
    for ((key, does), y) in keys.into_iter().zip(area.y..) {
        canvas.put(area.x, y, key, ACCENT);
        canvas.put(area.x + 15, y, does, PLAIN);
    }
}
