//! Drawing text on the screen, and the colours.
//!
//! Boards bring their own ground, and text outside them uses only the terminal's own colour and
//! middle tones, so that dark and light themes both work. Nothing is told by colour alone.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::UnicodeWidthStr;

use crate::client::text;
use crate::locale::{KeyList, Phrases};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const FAINT: Style = PLAIN.fg(Color::Indexed(244));
pub const ACCENT: Style = BOLD.fg(Color::Indexed(172));
pub const ALARM: Style = BOLD.fg(Color::Indexed(167));
pub const CHEER: Style = BOLD.fg(Color::Indexed(35));
pub const CHOSEN: Style = ACCENT.add_modifier(Modifier::REVERSED);

/// Colours of the 256 that every terminal shows alike.
pub mod tone {
    pub const WOOD: u8 = 180;
    pub const GRAIN: u8 = 137;
    pub const LABEL: u8 = 94;
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
    pub const IVORY: u8 = 230;
    pub const RED: u8 = 160;
    pub const GOLD: u8 = 220;
    pub const CURSOR: u8 = 26;
    pub const TARGET: u8 = 28;
    pub const MINT: u8 = 157;
    pub const SKY: u8 = 153;
    pub const LILAC: u8 = 219;
    pub const HINT: u8 = 127;
}

pub const fn ink(fore: u8, ground: u8) -> Style {
    PLAIN.fg(Color::Indexed(fore)).bg(Color::Indexed(ground))
}

pub const fn bold_ink(fore: u8, ground: u8) -> Style {
    ink(fore, ground).add_modifier(Modifier::BOLD)
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub has_colour: bool,
    pub words: Phrases,
    /// The keys that are pressed twice on the board that is shown.
    pub doubled: Vec<char>,
}

impl Canvas<'_> {
    /// Writes `text` over whatever is there, and returns the column after it.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        if !self.buffer.area.contains(Position { x, y }) {
            return x;
        }
        let style = if self.has_colour { style } else { Style { fg: None, bg: None, ..style } };
        // Half of a wide character would hide what is written on its other half.
        if let Some(left) = x.checked_sub(1).and_then(|left| self.buffer.cell_mut((left, y)))
            && left.symbol().width() > 1
        {
            left.set_symbol(" ");
        }
        self.buffer.set_stringn(x, y, text, usize::MAX, Style::reset().patch(style)).0
    }

    /// Writes texts one after another, in `area`'s top row. One that is cut short ends in `…`.
    pub fn spans(&mut self, area: Rect, spans: &[(String, Style)]) {
        let mut x = area.x;
        for (text, style) in spans {
            let room = usize::from(area.right() - x);
            let shown = if room == 0 || text.trim_end().width() <= room {
                text::cut(text, room)
            } else {
                text::abridge(text, "", room)
            };
            x = self.put(x, area.y, &shown, *style);
        }
    }

    /// Writes at the right end of `area`'s top row.
    pub fn put_right(&mut self, area: Rect, text: &str, style: Style) {
        let x = area.right().saturating_sub(text.width() as u16).max(area.x);
        self.spans(Rect { x, width: area.right() - x, ..area }, &[(text.into(), style)]);
    }

    /// Writes in the middle of `area`'s row `row`, as much as fits.
    pub fn centre(&mut self, area: Rect, row: u16, text: &str, style: Style) {
        let text = text::cut(text, area.width.into());
        self.put(area.x + (area.width - text.width() as u16) / 2, area.y + row, &text, style);
    }

    /// The style of a board's lines.
    pub fn grain(&self) -> Style {
        if self.has_colour { ink(tone::GRAIN, tone::WOOD) } else { PLAIN.dim() }
    }

    /// Tints the wood at the cursor, between its brackets.
    pub fn tint_wood(&mut self, x: u16, y: u16) {
        if let Some(cell) = self.buffer.cell_mut((x, y))
            && cell.bg == Color::Indexed(tone::WOOD)
        {
            cell.set_bg(Color::Indexed(tone::SKY));
        }
    }

    pub fn fill(&mut self, area: Rect, text: &str, style: Style) {
        for at in area.positions() {
            self.put(at.x, at.y, text, style);
        }
    }

    /// A title with a line after it, across `area`'s row `row`.
    pub fn heading(&mut self, area: Rect, row: u16, title: &str) {
        let y = area.y + row;
        self.fill(Rect { y, height: 1, ..area }, "─", FAINT);
        self.spans(Rect { y, ..area }, &[(format!("{title} "), FAINT)]);
    }

    /// Each key as it is to be pressed, and what it does.
    pub fn named_keys(&self, lists: &[KeyList]) -> Vec<(String, String)> {
        let pressed = |name: &str| match name.parse() {
            Ok(key) if self.doubled.contains(&key) => name.repeat(2),
            _ => name.to_owned(),
        };
        let mut keys = Vec::new();
        for (names, does) in lists.iter().flat_map(|list| list.keys(self.words.0)) {
            keys.push((names.split(' ').map(pressed).collect::<Vec<_>>().join(" "), does));
        }
        keys
    }

    /// A centred row of keys.
    pub fn keys(&mut self, area: Rect, row: u16, lists: &[KeyList]) {
        let keys = self.named_keys(lists);
        let width: usize = keys.iter().map(|(key, does)| key.width() + does.width() + 3).sum();
        let mut x = area.x + (area.width + 2).saturating_sub(width as u16) / 2;
        for (key, does) in &keys {
            x = self.put(x, area.y + row, key, ACCENT) + 1;
            x = self.put(x, area.y + row, does, FAINT) + 2;
        }
    }

    /// Clears the screen and frames a box in its middle. Returns the room in it for text.
    pub fn window(&mut self, title: &str, width: u16, height: u16) -> Rect {
        let area = middle(self.buffer.area, width + 6, height + 4);
        self.buffer.reset();
        let style = if self.has_colour { FAINT } else { PLAIN };
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(style)
            .render(area, self.buffer);
        self.centre(area, 0, &format!(" {title} "), ACCENT);
        middle(area, width, height)
    }
}

/// An area of this size, or as much as fits, in the middle of `area`.
pub fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
