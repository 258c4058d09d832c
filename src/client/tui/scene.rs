//! What the client asks of a game's screen, and what it lends to one.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{ALARM, Canvas, Key, PLAIN};
use super::link::Link;
use super::state::State;
use crate::client::prompt::phrases::capital;
use crate::game::Error;

/// What outlasts a game.
pub struct Desk {
    pub link: Link,
    /// Stands in place of the scene's status until the next key.
    pub notice: Option<(String, Style)>,
    pub is_flipped: bool,
    /// Gomoku's stones without their numbers.
    pub hides_numbers: bool,
    /// Xiangqi's pieces as letters.
    pub shows_letters: bool,
    /// How often the notation has been changed.
    pub notation: usize,
}

impl Desk {
    pub fn new(link: Link, is_flipped: bool) -> Self {
        Self {
            link,
            notice: None,
            is_flipped,
            hides_numbers: false,
            shows_letters: false,
            notation: 0,
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), PLAIN));
    }

    pub fn warn(&mut self, text: &str) {
        self.notice = Some((capital(text), ALARM));
    }
}

pub trait Scene {
    fn state(&self) -> &State;

    /// The largest size of the board that fits in `room`, or else its smallest.
    fn board_size(&self, room: Size) -> Size;
    /// `board` has a size that [`Self::board_size`] gave.
    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, desk: &Desk);
    fn status(&self, desk: &Desk) -> (String, Style);
    /// The main keys, for the bottom row.
    fn keys(&self) -> &'static [Key];
    fn all_keys(&self) -> Vec<Key>;

    fn press(&mut self, key: KeyCode, desk: &mut Desk) -> Result<(), Error>;
    fn point(&mut self, _mouse: MouseEvent, _desk: &mut Desk) -> Result<(), Error> {
        Ok(())
    }

    /// Does what is due. It is not called while the game is out of sight.
    fn tick(&mut self, desk: &mut Desk) -> Result<(), Error>;
    /// When something is next due.
    fn alarm(&self, desk: &Desk) -> Option<Instant>;
    /// The game is out of sight.
    fn pause(&mut self) {}
}

/// The first of `sizes` that fits in `room`, or else the last.
pub fn best_fit(sizes: impl Iterator<Item = Size>, room: Size) -> Size {
    let sizes: Vec<Size> = sizes.collect();
    let fitting = sizes.iter().find(|size| size.width <= room.width && size.height <= room.height);
    fitting.or(sizes.last()).copied().unwrap_or_default()
}

/// The rows and columns that an arrow or one of WASD moves by.
pub fn arrow(key: KeyCode) -> Option<(i16, i16)> {
    match key {
        KeyCode::Up | KeyCode::Char('w') => Some((-1, 0)),
        KeyCode::Down | KeyCode::Char('s') => Some((1, 0)),
        KeyCode::Left | KeyCode::Char('a') => Some((0, -1)),
        KeyCode::Right | KeyCode::Char('d') => Some((0, 1)),
        _ => None,
    }
}
