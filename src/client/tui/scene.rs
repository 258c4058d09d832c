//! What the client asks of a game's screen, and what it lends to one.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::board::Appearance;
use super::canvas::{ALARM, Canvas, PLAIN};
use super::link::Link;
use super::snapshot::Snapshot;
use crate::client::text::capital;
use crate::games::snake::Direction;
use crate::locale::{KeyList, Phrases, Words};
use crate::session::Problem;

/// What outlasts a game.
pub struct SceneContext {
    pub link: Link,
    pub words: Phrases,
    pub appearance: Appearance,
    /// Stands in place of the scene's status until the next key.
    pub notice: Option<(String, Style)>,
}

impl SceneContext {
    pub fn tell(&mut self, text: String) {
        self.notice = Some((text, PLAIN));
    }

    pub fn warn(&mut self, text: String) {
        self.notice = Some((text, ALARM));
    }

    /// Tells of a problem or a warning of the engine's.
    pub fn report(&mut self, trouble: &impl Words) {
        self.warn(capital(&self.words.of(trouble)));
    }
}

pub trait Scene {
    fn snapshot(&self) -> &Snapshot;

    /// The largest size of the board that fits in `room`, or else its smallest.
    fn board_size(&self, room: Size) -> Size;
    /// `board` has a size that [`Self::board_size`] gave.
    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, context: &SceneContext);
    fn status(&self, context: &SceneContext) -> (String, Style);
    /// The main keys, for the bottom row.
    fn keys(&self) -> KeyList;
    fn all_keys(&self) -> Vec<KeyList>;

    fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem>;
    fn point(&mut self, _mouse: MouseEvent, _context: &mut SceneContext) -> Result<(), Problem> {
        Ok(())
    }

    /// Does what is due. It is not called while the game is out of sight.
    fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem>;
    /// When something is next due.
    fn alarm(&self, context: &SceneContext) -> Option<Instant>;
    /// The game is out of sight.
    fn pause(&mut self) {}
}

/// The first of `sizes` that fits in `room`, or else the last.
pub fn best_fit(sizes: impl Iterator<Item = Size>, room: Size) -> Size {
    let sizes: Vec<Size> = sizes.collect();
    let fitting = sizes.iter().find(|size| size.width <= room.width && size.height <= room.height);
    fitting.or(sizes.last()).copied().unwrap_or_default()
}

/// Where an arrow or one of WASD points.
pub fn arrow(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::Up),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::Left),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::Right),
        _ => None,
    }
}
