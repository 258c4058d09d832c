//! The menu: the games, and the settings that a person is likely to change.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::app::{Order, USUAL_LEVEL};
use super::canvas::{self, ACCENT, BOLD, CHOSEN, Canvas, FAINT, Key, PLAIN};
use super::scene;
use crate::client::prompt::phrases::{self, capital, list, text};
use crate::engine::Engine;

/// Stands for a setting that is left to the engine.
const USUAL: &str = "usual";
const LEVELS: &[&str] = &["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];

/// A key, and the values on offer if the engine lists none.
type Offer = (&'static str, &'static [&'static str]);

const GAMES: [(&str, &str, &[Offer]); 3] = [
    (
        "snake",
        "Eat, grow, and keep clear of yourself",
        &[
            ("size", &["8x8", "12x9", "16x12", "20x12", "26x18"]),
            ("difficulty", &[]),
            ("wrap", &[]),
            ("obstacles", &["0", "3", "6", "12", "24"]),
            ("pilot", &[]),
        ],
    ),
    (
        "gomoku",
        "Five in a row, with Renju too",
        &[
            ("opponent", &[]),
            ("level", LEVELS),
            ("rule", &[]),
            ("size", &[USUAL, "9x9", "13x13", "15x15", "16x16", "19x19"]),
        ],
    ),
    (
        "xiangqi",
        "Chinese chess",
        &[("opponent", &[]), ("level", LEVELS), ("rule", &[]), ("first", &[])],
    ),
];

const LOGO: [&str; 3] = [
    "╷                ╷ ╷ •        ",
    "├─╮ ╭─╮ ╭─┐ ╭─ ╭─┤ │ ╷ ┌─╮ ╭─╮",
    "╰─╯ ╰─╯ ╰─┴ ╵  ╰─╯ ╰ ╵ ╵ ╵ ╰─╴",
];
const WIDTH: u16 = 56;
const HEIGHT: u16 = 22;
const GAMES_ROW: u16 = 6;
const SETTINGS_ROW: u16 = 11;
const VALUE_COLUMN: u16 = 15;

struct Row {
    key: &'static str,
    values: Vec<String>,
    chosen: usize,
}

pub enum Choice {
    Start(Order),
    /// The last game of this name.
    Continue(&'static str),
    Back,
}

pub struct Menu {
    /// Each game's settings.
    rows: Vec<Vec<Row>>,
    game: usize,
    /// The setting in focus; `None` while a game is being chosen.
    setting: Option<usize>,
    area: Rect,
}

/// Asks an engine of its own, so that the game under way is left alone.
fn rows_of(name: &str, offers: &[Offer]) -> Vec<Row> {
    let mut engine = Engine::new();
    let settings = engine.run(&format!("settings {name}")).unwrap_or_default();
    let defaults = phrases::ask(&mut engine, &format!("newgame {name}"));
    let row = |&(key, offered): &Offer| {
        let setting = settings.iter().find(|setting| text(setting, "name") == key)?;
        let mut values = list(setting, "choices");
        values.extend(offered.iter().map(|&value| value.to_owned()));
        let usual = match key {
            _ if offered.contains(&USUAL) => USUAL.into(),
            "level" => USUAL_LEVEL.into(),
            "opponent" => values.get(1)?.clone(),
            _ => defaults.as_ref()?.get(key)?,
        };
        let chosen = values.iter().position(|value| *value == usual).unwrap_or(0);
        Some(Row { key, values, chosen })
    };
    offers.iter().filter_map(row).collect()
}

fn about(game: &str, key: &str, value: &str) -> &'static str {
    match key {
        "size" => "The board's width and height",
        "difficulty" => "How fast the snake starts",
        "wrap" => "Leave by one edge, and enter by the other",
        "obstacles" => "How many blocks are strewn on the field",
        "pilot" => "Who steers when you press Tab",
        "opponent" => "The side that the engine plays; none for two people",
        "level" => "From 1, which a beginner can beat, to 10",
        "first" => "The side that moves first",
        "rule" => match value {
            "freestyle" => "Five or more in a row win",
            "renju" => "Black may make no double-three, double-four or six",
            "capture" => "Check may be ignored; taking the general wins",
            _ if game == "gomoku" => "Exactly five in a row win",
            _ => "Leave the other side with no legal move",
        },
        _ => "",
    }
}

impl Menu {
    pub fn new() -> Self {
        let rows = GAMES.iter().map(|(name, _, offers)| rows_of(name, offers)).collect();
        Self { rows, game: 0, setting: None, area: Rect::ZERO }
    }

    pub fn game(&self) -> &'static str {
        GAMES[self.game].0
    }

    pub fn show(&mut self, name: &str) {
        self.game = GAMES.iter().position(|game| game.0 == name).unwrap_or(self.game);
        self.setting = None;
    }

    fn start(&self) -> Choice {
        let pair = |row: &Row| (row.key.to_owned(), row.values[row.chosen].clone());
        let settings = self.rows[self.game].iter().map(pair).filter(|pair| pair.1 != USUAL);
        Choice::Start(Order {
            game: self.game().into(),
            settings: settings.collect(),
            is_piloted: false,
        })
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Choice> {
        let turn = |at: usize, by: i16, count: usize| {
            (at + count).saturating_add_signed(by.into()) % count
        };
        let way = match key {
            KeyCode::Char('k') => Some((-1, 0)),
            KeyCode::Char('j') => Some((1, 0)),
            _ => scene::arrow(key),
        };
        match (key, way, self.setting) {
            (KeyCode::Enter | KeyCode::Char(' '), ..) => return Some(self.start()),
            (KeyCode::Char('c'), ..) => return Some(Choice::Continue(self.game())),
            (KeyCode::Esc, _, None) => return Some(Choice::Back),
            (KeyCode::Tab | KeyCode::BackTab | KeyCode::Esc, _, Some(_))
            | (_, Some((-1, _)), Some(0)) => {
                self.setting = None;
            }
            (KeyCode::Tab, _, None) | (_, Some((0, 1)), None) => self.setting = Some(0),
            (_, Some((down, _)), None) => self.game = turn(self.game, down, GAMES.len()),
            (_, Some((0, right)), Some(at)) => {
                let row = &mut self.rows[self.game][at];
                row.chosen = turn(row.chosen, right, row.values.len());
            }
            (_, Some((down, _)), Some(at)) => {
                self.setting = Some(turn(at, down, self.rows[self.game].len()));
            }
            _ => {}
        }
        None
    }

    /// A click chooses a game, starts the chosen one, or changes a setting.
    pub fn point(&mut self, mouse: MouseEvent) -> Option<Choice> {
        let is_inside = self.area.contains(Position::new(mouse.column, mouse.row));
        if mouse.kind != MouseEventKind::Down(MouseButton::Left) || !is_inside {
            return None;
        }
        let place = |top| (mouse.row - self.area.y).checked_sub(top).map(usize::from);
        if let Some(at) = place(SETTINGS_ROW).filter(|&at| at < self.rows[self.game].len()) {
            self.setting = Some(at);
            let is_back = mouse.column == self.area.x + VALUE_COLUMN;
            return self.press(if is_back { KeyCode::Left } else { KeyCode::Right });
        }
        let game = place(GAMES_ROW).filter(|&game| game < GAMES.len())?;
        self.setting = None;
        (std::mem::replace(&mut self.game, game) == game).then(|| self.start())
    }

    /// Returns the row that is left for notices.
    pub fn draw(&mut self, canvas: &mut Canvas, can_continue: bool) -> u16 {
        let area = canvas::middle(canvas.buffer.area, WIDTH, HEIGHT);
        self.area = area;
        (1..).zip(LOGO).for_each(|(row, line)| canvas.centre(area, row, line, ACCENT));
        for (index, (name, about, _)) in GAMES.iter().enumerate() {
            let y = area.y + GAMES_ROW + index as u16;
            let style = match (index == self.game, self.setting) {
                (true, None) => CHOSEN,
                (true, Some(_)) => ACCENT,
                (false, _) => BOLD,
            };
            let pointer = if index == self.game { '›' } else { ' ' };
            canvas.put(area.x, y, &format!(" {pointer} {:<9}", capital(name)), style);
            canvas.put(area.x + VALUE_COLUMN + 2, y, about, FAINT);
        }
        canvas.heading(area, SETTINGS_ROW - 1, "Settings");
        self.draw_settings(canvas, area);

        let mut keys: Vec<Key> = match self.setting {
            None => vec![("↑↓", "game"), ("Tab", "settings")],
            Some(_) => vec![("←→", "change"), ("Tab", "games")],
        };
        keys.push(("Enter", "play"));
        keys.extend(can_continue.then_some(("c", "last game")));
        keys.extend([("o", "open"), ("q", "quit")]);
        canvas.keys(canvas.buffer.area, area.bottom() - 1, &keys);
        area.bottom() - 3
    }

    fn draw_settings(&self, canvas: &mut Canvas, area: Rect) {
        for (index, row) in self.rows[self.game].iter().enumerate() {
            let (x, y) = (area.x + VALUE_COLUMN, area.y + SETTINGS_ROW + index as u16);
            let value = &row.values[row.chosen];
            canvas.put(area.x + 3, y, &capital(row.key), PLAIN);
            if self.setting == Some(index) {
                canvas.put(x, y, &format!("‹ {value:<9} ›"), CHOSEN);
                canvas.put(
                    area.x + 3,
                    area.y + SETTINGS_ROW + 6,
                    about(self.game(), row.key, value),
                    FAINT,
                );
            } else {
                canvas.put(x + 2, y, value, BOLD);
            }
        }
    }
}
