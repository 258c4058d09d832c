//! The menu: the games, and the settings that a person is likely to change.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use strum::IntoEnumIterator;

use super::canvas::{self, ACCENT, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use super::scene;
use super::setup::GameSetup;
use crate::client::text;
use crate::games::snake::Direction;
use crate::games::xiangqi;
use crate::locale::KeyList;
use crate::model::{GameKind, Pairs};
use crate::records::NewGame;

/// Stands for a setting that is left to the engine.
const USUAL: &str = "usual";
const LEVELS: &[&str] = &["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const CLOCKS: &[&str] = &["none", "1:00+1", "3:00+2", "5:00+3", "10:00+5", "20:00+10", "60:00+30"];

/// A key, and the values on offer if the engine lists none.
type Offer = (&'static str, &'static [&'static str]);

fn offers(game: GameKind) -> &'static [Offer] {
    match game {
        GameKind::Snake => &[
            ("size", &["8x8", "12x9", "16x12", "20x12", "26x18"]),
            ("difficulty", &[]),
            ("wrap", &[]),
            ("obstacles", &["0", "3", "6", "12", "24"]),
            ("pilot", &[]),
        ],
        GameKind::Gomoku => &[
            ("opponent", &[]),
            ("level", LEVELS),
            ("rule", &[]),
            ("opening", &[]),
            ("size", &[USUAL, "9x9", "13x13", "15x15", "16x16", "19x19"]),
            ("clock", CLOCKS),
        ],
        GameKind::Xiangqi => &[
            ("opponent", &[]),
            ("level", LEVELS),
            ("rule", &[]),
            ("first", &[]),
            ("handicap", &[]),
            ("clock", CLOCKS),
        ],
    }
}

const LOGO: [&str; 3] = [
    "╷                ╷ ╷ •        ",
    "├─╮ ╭─╮ ╭─┐ ╭─ ╭─┤ │ ╷ ┌─╮ ╭─╮",
    "╰─╯ ╰─╯ ╰─┴ ╵  ╰─╯ ╰ ╵ ╵ ╵ ╰─╴",
];
const WIDTH: u16 = 56;
const HEIGHT: u16 = 22;
const GAMES_ROW: u16 = 6;
const SETTINGS_ROW: u16 = 11;
const ABOUT_ROW: u16 = 18;
const VALUE_COLUMN: u16 = 15;
const NAME_WIDTH: usize = 9;
const VALUE_WIDTH: usize = 13;

struct Row {
    key: &'static str,
    values: Vec<&'static str>,
    chosen: usize,
}

impl Row {
    fn choose(&mut self, value: &str) {
        if let Some(place) = self.values.iter().position(|offered| *offered == value) {
            self.chosen = place;
        }
    }

    fn value(&self) -> &'static str {
        self.values[self.chosen]
    }
}

/// A game, and its settings as they are chosen.
struct Page {
    game: GameKind,
    rows: Vec<Row>,
}

impl Page {
    fn new(game: GameKind) -> Self {
        let usual = GameSetup::read(game, &Pairs::default(), false).ok().map(|it| it.settings);
        let keys = NewGame::keys(game);
        let mut rows = Vec::new();
        for &(key, offered) in offers(game) {
            let Some(setting) = keys.iter().find(|setting| setting.key == key) else { continue };
            let mut row =
                Row { key, values: [setting.domain.choices(), offered].concat(), chosen: 0 };
            // It is for diagrams, and nobody can win by it.
            row.values.retain(|&value| value != <&str>::from(xiangqi::Rule::Free));
            if !offered.contains(&USUAL)
                && let Some(value) = usual.and_then(|usual| usual.value_of(key))
            {
                row.choose(&value.to_string());
            }
            rows.push(row);
        }
        Self { game, rows }
    }

    /// Chooses the rule that an opening is usually played with.
    fn suit_rule(&mut self, opening: &str) {
        if let Ok(usual) = NewGame::read(self.game, &Pairs::from_iter([("opening", opening)]))
            && let Some(rule) = usual.value_of("rule")
            && let Some(row) = self.rows.iter_mut().find(|row| row.key == "rule")
        {
            row.choose(&rule.to_string());
        }
    }
}

pub enum Choice {
    /// With the settings as they are shown.
    Start(GameKind, Pairs),
    /// The last game of this kind.
    Continue(GameKind),
    Language,
    Back,
}

pub struct Menu {
    pages: Vec<Page>,
    page: usize,
    /// The setting in focus; `None` while a game is being chosen.
    setting: Option<usize>,
    area: Rect,
}

/// The next of `count` places that way, round the ends.
fn cycle(at: usize, way: Direction, count: usize) -> usize {
    match way {
        Direction::Down | Direction::Right => (at + 1) % count,
        Direction::Up | Direction::Left => (at + count - 1) % count,
    }
}

impl Menu {
    pub fn new() -> Self {
        let pages = GameKind::iter().map(Page::new).collect();
        Self { pages, page: 0, setting: None, area: Rect::ZERO }
    }

    pub fn game(&self) -> GameKind {
        self.pages[self.page].game
    }

    fn rows(&self) -> &[Row] {
        &self.pages[self.page].rows
    }

    pub fn show(&mut self, game: Option<GameKind>) {
        self.page = self.pages.iter().position(|page| Some(page.game) == game).unwrap_or(self.page);
        self.setting = None;
    }

    fn start(&self) -> Choice {
        let chosen = self.rows().iter().filter(|row| row.value() != USUAL);
        Choice::Start(self.game(), chosen.map(|row| (row.key, row.value())).collect())
    }

    pub fn press(&mut self, key: KeyCode) -> Option<Choice> {
        match (key, self.setting) {
            (KeyCode::Enter | KeyCode::Char(' '), _) => return Some(self.start()),
            (KeyCode::Char('c'), _) => return Some(Choice::Continue(self.game())),
            (KeyCode::Char('l'), _) => return Some(Choice::Language),
            (KeyCode::Esc, None) => return Some(Choice::Back),
            (KeyCode::Tab | KeyCode::BackTab | KeyCode::Esc, Some(_)) => self.setting = None,
            (KeyCode::Tab, None) => self.setting = Some(0),
            (KeyCode::Char('k'), _) => self.step(Direction::Up),
            (KeyCode::Char('j'), _) => self.step(Direction::Down),
            _ => self.step(scene::arrow(key)?),
        }
        None
    }

    fn step(&mut self, way: Direction) {
        use Direction::{Down, Left, Right, Up};
        match (way, self.setting) {
            (Left, None) => {}
            (Right, None) => self.setting = Some(0),
            (Up | Down, None) => self.page = cycle(self.page, way, self.pages.len()),
            (Up, Some(0)) => self.setting = None,
            (Up | Down, Some(at)) => self.setting = Some(cycle(at, way, self.rows().len())),
            (Left | Right, Some(at)) => {
                let row = &mut self.pages[self.page].rows[at];
                row.chosen = cycle(row.chosen, way, row.values.len());
                if row.key == "opening" {
                    let opening = row.value();
                    self.pages[self.page].suit_rule(opening);
                }
            }
        }
    }

    /// A click chooses a game, starts the chosen one, or changes a setting.
    pub fn point(&mut self, mouse: MouseEvent) -> Option<Choice> {
        let is_inside = self.area.contains(Position::new(mouse.column, mouse.row));
        if mouse.kind != MouseEventKind::Down(MouseButton::Left) || !is_inside {
            return None;
        }
        let place = |top| (mouse.row - self.area.y).checked_sub(top).map(usize::from);
        if let Some(at) = place(SETTINGS_ROW).filter(|&at| at < self.rows().len()) {
            self.setting = Some(at);
            let is_back = mouse.column == self.area.x + VALUE_COLUMN;
            self.step(if is_back { Direction::Left } else { Direction::Right });
            return None;
        }
        let page = place(GAMES_ROW).filter(|&page| page < self.pages.len())?;
        let was_chosen = self.page == page;
        self.page = page;
        self.setting = None;
        if was_chosen { Some(self.start()) } else { None }
    }

    /// Returns the row that is left for notices.
    pub fn draw(&mut self, canvas: &mut Canvas, can_continue: bool) -> u16 {
        let words = canvas.words;
        let area = canvas::middle(canvas.buffer.area, WIDTH, HEIGHT);
        self.area = area;
        for (row, line) in (1..).zip(LOGO) {
            canvas.centre(area, row, line, ACCENT);
        }
        for (page, y) in self.pages.iter().zip(area.y + GAMES_ROW..) {
            let (pointer, style) = match (page.game == self.game(), self.setting) {
                (true, None) => ('›', CHOSEN),
                (true, Some(_)) => ('›', ACCENT),
                (false, _) => (' ', BOLD),
            };
            let name = text::pad(&words.of(&page.game), NAME_WIDTH);
            canvas.put(area.x, y, &format!(" {pointer} {name}"), style);
            canvas.put(area.x + VALUE_COLUMN + 2, y, &words.about_game(page.game), FAINT);
        }
        canvas.heading(area, SETTINGS_ROW - 1, &words.settings_heading());
        self.draw_settings(canvas, area);

        let mut keys =
            vec![if self.setting.is_some() { KeyList::MenuSettings } else { KeyList::MenuGames }];
        if can_continue {
            keys.push(KeyList::MenuContinue);
        }
        keys.push(KeyList::MenuEnd);
        canvas.keys(canvas.buffer.area, area.bottom() - 1, &keys);
        area.bottom() - 2
    }

    fn draw_settings(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let x = area.x + VALUE_COLUMN;
        for (index, row) in self.rows().iter().enumerate() {
            let y = area.y + SETTINGS_ROW + index as u16;
            let value = words.setting_value(row.value());
            canvas.put(area.x + 3, y, &words.setting_name(row.key), PLAIN);
            if self.setting == Some(index) {
                canvas.put(x, y, &format!("‹ {} ›", text::pad(&value, VALUE_WIDTH)), CHOSEN);
                let about = words.about_choice(self.game(), row.key, row.value());
                canvas.put(area.x + 3, area.y + ABOUT_ROW, &about, FAINT);
            } else {
                canvas.put(x + 2, y, &value, BOLD);
            }
        }
    }
}
