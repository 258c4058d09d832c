//! The board as text.

use crate::games::snake::rules::grid::{Cell, Direction};
use crate::games::snake::rules::position::{Content, Position};
use crate::model::{DisplayOptions, Style};

const BORDER_COLOUR: &str = "90";
const CRASH_COLOUR: &str = "1;97;41";

fn colour(content: Content) -> &'static str {
    match content {
        Content::Free => "90",
        Content::Head => "1;92",
        Content::Body => "32",
        Content::Apple => "1;91",
        Content::Obstacle => "33",
    }
}

/// In the style of letters, and in ASCII.
fn plain_glyphs(content: Content) -> (&'static str, &'static str) {
    match content {
        Content::Free => ("O", " "),
        Content::Head => ("H", "@"),
        Content::Body => ("S", "o"),
        Content::Apple => ("A", "*"),
        Content::Obstacle => ("X", "#"),
    }
}

pub fn draw(position: &Position, crashed: bool, look: &DisplayOptions) -> Vec<String> {
    let grid = position.grid;
    let joints = joints(position);
    let frame = Frame::new(look.style, grid.width, grid.wrap);
    let mut lines = vec![look.paint(BORDER_COLOUR, &frame.top)];
    for row in 0..grid.height {
        let mut line = ColourRuns::default();
        line.push(BORDER_COLOUR, frame.left);
        for cell in (0..grid.width).map(|col| grid.cell(row, col)) {
            let content = position.content(cell);
            let colour =
                if crashed && content == Content::Head { CRASH_COLOUR } else { colour(content) };
            match look.style {
                Style::Letters => line.push(colour, plain_glyphs(content).0),
                Style::Ascii => line.push(colour, plain_glyphs(content).1),
                Style::Unicode => {
                    let joints = joints[usize::from(cell)];
                    line.push(colour, glyph(content, joints, position.heading));
                    // A second column makes the cell square, and carries the body to the right.
                    match content {
                        Content::Obstacle => line.push(colour, "▒"),
                        _ if joints & bit(Direction::Right) == 0 => line.push_space(),
                        _ => line.push(self::colour(Content::Body), "━"),
                    }
                }
            }
        }
        line.push(BORDER_COLOUR, frame.right);
        lines.push(line.paint(look));
    }
    lines.push(look.paint(BORDER_COLOUR, &frame.bottom));
    lines
}

fn bit(way: Direction) -> u8 {
    1 << way as u8
}

/// For each cell, a bit for each direction in which the body goes on.
fn joints(position: &Position) -> Vec<u8> {
    let mut joints = vec![0; position.grid.area()];
    let mut join = |cell: Cell, way| joints[usize::from(cell)] |= bit(way);
    for (&from, &to) in position.body().iter().zip(position.body().iter().skip(1)) {
        if let Some(way) = position.grid.direction(from, to) {
            join(from, way);
            join(to, way.opposite());
        }
    }
    joints
}

fn glyph(content: Content, joints: u8, heading: Direction) -> &'static str {
    /// By joints: 1 up, 2 down, 4 left, 8 right.
    const BODY: [&str; 13] = ["", "╹", "╻", "┃", "╸", "┛", "┓", "", "╺", "┗", "┏", "", "━"];
    match content {
        Content::Free => "·",
        Content::Head => ["▲", "▼", "◄", "►"][heading as usize],
        Content::Body => BODY[usize::from(joints)],
        Content::Apple => "●",
        Content::Obstacle => "▒",
    }
}

struct Frame {
    top: String,
    bottom: String,
    left: &'static str,
    right: &'static str,
}

impl Frame {
    fn new(style: Style, width: usize, wrap: bool) -> Self {
        let plain = |wall: &'static str| {
            let edge = wall.repeat(width + 2);
            Self { top: edge.clone(), bottom: edge, left: wall, right: wall }
        };
        match style {
            Style::Letters => plain("X"),
            Style::Ascii => plain("#"),
            Style::Unicode => {
                // Edges that the snake can pass through are dashed.
                let (edge, left, right) =
                    if wrap { ("╌", "╎ ", "╎") } else { ("─", "│ ", "│") };
                let edge = edge.repeat(2 * width + 1);
                Self { top: format!("╭{edge}╮"), bottom: format!("╰{edge}╯"), left, right }
            }
        }
    }
}

/// Runs of one colour, so that a row needs few escape codes.
#[derive(Default)]
struct ColourRuns(Vec<(&'static str, String)>);

impl ColourRuns {
    fn push(&mut self, colour: &'static str, text: &str) {
        match self.0.last_mut() {
            Some((last, run)) if *last == colour => run.push_str(text),
            _ => self.0.push((colour, text.to_owned())),
        }
    }

    fn push_space(&mut self) {
        if let Some((_, run)) = self.0.last_mut() {
            run.push(' ');
        }
    }

    fn paint(&self, look: &DisplayOptions) -> String {
        self.0.iter().map(|(colour, run)| look.paint(colour, run)).collect()
    }
}
