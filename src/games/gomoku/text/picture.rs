//! The board as text.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::notation::{column_letter, point_name};
use crate::games::gomoku::rules::game::Gomoku;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::games::gomoku::rules::variant::Rules;
use crate::model::{DisplayOptions, Label, Notation, Side, Style, legend};

/// ANSI renditions. The wooden ground keeps both colours of stone true on any terminal theme.
const GRID: &str = "38;5;94;48;5;179";
const STONES: [&str; 2] = ["1;38;5;16;48;5;179", "1;38;5;231;48;5;179"];
const WINNERS: [&str; 2] = ["1;38;5;16;48;5;71", "1;38;5;231;48;5;71"];
const MARK: &str = "1;38;5;160;48;5;179";
const LABEL: &str = "2";
const ON_POINT: &str = "1;38;5;19;48;5;179";
/// A board is widened for labels of up to so many columns.
const MAX_LABEL_WIDTH: usize = 3;
/// Holds the second column of a wide character.
const COVERED: char = '\0';

struct Glyphs {
    stones: [char; 2],
    winners: [char; 2],
    forbidden: char,
    /// A candidate for the fifth stone.
    offer: char,
    /// Empty points, by whether the row and the column are first, inner or last.
    crossings: [[char; 3]; 3],
    link: char,
}

impl Glyphs {
    const LETTERS: Self = Self {
        stones: ['x', 'o'],
        winners: ['X', 'O'],
        forbidden: '!',
        offer: '?',
        crossings: [['.'; 3]; 3],
        link: ' ',
    };
    const ASCII: Self = Self {
        stones: ['X', 'O'],
        winners: ['#', '@'],
        forbidden: '!',
        offer: '?',
        crossings: [['+'; 3]; 3],
        link: '-',
    };
    const UNICODE: Self = Self {
        stones: ['●', '○'],
        winners: ['◆', '◇'],
        forbidden: '×',
        offer: '◎',
        crossings: [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']],
        link: '─',
    };

    /// Those that mean something on a point.
    fn signs(&self) -> Vec<char> {
        [self.stones, self.winners, [self.forbidden, self.offer], [self.crossings[1][1]; 2]]
            .concat()
    }

    fn of(look: &DisplayOptions) -> Self {
        match look.style {
            Style::Letters => Self::LETTERS,
            Style::Ascii => Self::ASCII,
            Style::Unicode if look.color => {
                Self { stones: ['●'; 2], winners: ['●'; 2], ..Self::UNICODE }
            }
            Style::Unicode => Self::UNICODE,
        }
    }
}

/// A character and its rendition.
type Ink = (char, &'static str);

struct Painter<'a> {
    game: &'a Gomoku,
    look: &'a DisplayOptions,
    rules: Rules,
    glyphs: Glyphs,
    /// The move number of each stone that shows one.
    numbers: Grid<Option<u16>>,
    /// What stands for each label that is on a bare point.
    insets: Vec<(Point, &'a str)>,
    /// The characters from one column to the next.
    pitch: usize,
}

pub fn draw(game: &Gomoku, look: &DisplayOptions, labels: &[Label]) -> Vec<String> {
    let painter = Painter::new(game, look, labels);
    let columns = painter.column_labels();
    let rows = (0..painter.rules.height).map(|row| painter.row(row));
    let unseen = labels.iter().filter(|label| painter.inset(point_of(label)) != Some(&label.text));
    let named = unseen.map(|it| (point_name(point_of(it), &painter.rules, look.notation), it));
    [columns.clone()].into_iter().chain(rows).chain([columns]).chain(legend(named)).collect()
}

fn point_of(label: &Label) -> Point {
    Point::new(label.cell.row.into(), label.cell.col.into())
}

/// The move number of each stone that shows one, from 1. Those of a FEN have none.
pub fn move_numbers(game: &Gomoku, look: &DisplayOptions) -> Grid<Option<u16>> {
    let mut numbers = Grid::filled(None);
    if look.numbers {
        for (point, number) in game.moves.iter().filter_map(|mv| mv.point()).zip(1..) {
            numbers[point] = Some(number);
        }
    }
    numbers
}

pub fn column_label(col: usize, look: &DisplayOptions) -> String {
    match look.notation {
        Notation::Algebraic => column_letter(col).to_string(),
        _ => col.to_string(),
    }
}

pub fn row_label(row: usize, height: usize, look: &DisplayOptions) -> String {
    match look.notation {
        Notation::Algebraic => (height - row).to_string(),
        _ => row.to_string(),
    }
}

impl<'a> Painter<'a> {
    fn new(game: &'a Gomoku, look: &'a DisplayOptions, labels: &'a [Label]) -> Self {
        let numbers = move_numbers(game, look);
        let digits = game.board.stone_count().to_string().len();
        let mut pitch = if look.numbers { digits.max(2) + 2 } else { 3 };
        let glyphs = Glyphs::of(look);
        let mut insets = Vec::new();
        for label in labels {
            let point = point_of(label);
            let is_marked = game.is_forbidden(point) || game.stage.offers.contains(&point);
            if game.board.is_empty(point) && !is_marked {
                let inset = label.inset(MAX_LABEL_WIDTH, &glyphs.signs());
                pitch = pitch.max(inset.width() + 1);
                insets.push((point, inset));
            }
        }
        Self { game, look, rules: *game.board.rules(), glyphs, numbers, insets, pitch }
    }

    fn inset(&self, point: Point) -> Option<&'a str> {
        self.insets.iter().find(|inset| inset.0 == point).map(|inset| inset.1)
    }

    /// The row or column that is drawn in place `place` of `count`.
    fn shown(&self, place: usize, count: usize) -> usize {
        if self.look.flip { count - 1 - place } else { place }
    }

    fn column_labels(&self) -> String {
        let mut line = "  ".to_owned();
        for place in 0..self.rules.width {
            let col = self.shown(place, self.rules.width);
            let label = column_label(col, self.look);
            line += &format!("{label:>width$}", width = if place == 0 { 3 } else { self.pitch });
        }
        self.look.paint(LABEL, &line)
    }

    fn row(&self, place: usize) -> String {
        let Rules { width, height, .. } = self.rules;
        let row = self.shown(place, height);
        let mut inks = vec![(' ', GRID); width * self.pitch];
        inks[1..(width - 1) * self.pitch + 1].fill((self.glyphs.link, GRID));
        inks.resize(inks.len() + usize::from(self.look.numbers), (' ', GRID));
        for across in 0..width {
            let point = Point::new(row, self.shown(across, width));
            let crossing = self.glyphs.crossings[edge(place, height)][edge(across, width)];
            let body = self.body(point, crossing);
            let start = across * self.pitch + 1;
            inks[start..][..body.len()].copy_from_slice(&body);
            if self.game.recent_moves()[0] == point {
                (inks[start - 1], inks[start + body.len()]) = (('(', MARK), (')', MARK));
            }
        }
        let label = row_label(row, height, self.look);
        let mut line = self.look.paint(LABEL, &format!("{label:>2} "));
        for run in inks.chunk_by(|left, right| left.1 == right.1) {
            let text: String = run.iter().map(|ink| ink.0).filter(|&c| c != COVERED).collect();
            line += &self.look.paint(run[0].1, &text);
        }
        line + &self.look.paint(LABEL, &format!(" {label}"))
    }

    fn body(&self, point: Point, crossing: char) -> Vec<Ink> {
        if let Some(inset) = self.inset(point) {
            let columns =
                inset.chars().flat_map(|c| [c, COVERED].into_iter().take(c.width().unwrap_or(1)));
            return columns.map(|c| (c, ON_POINT)).collect();
        }
        let Some(side) = self.game.board.at(point).owner() else {
            return vec![if self.game.is_forbidden(point) {
                (self.glyphs.forbidden, MARK)
            } else if self.game.stage.offers.contains(&point) {
                (self.glyphs.offer, STONES[Side::First.index()])
            } else {
                (crossing, GRID)
            }];
        };
        let (glyph, rendition) = self.stone(point, side);
        let number = self.numbers[point].map(|number| number.to_string()).unwrap_or_default();
        [glyph].into_iter().chain(number.chars()).map(|c| (c, rendition)).collect()
    }

    fn stone(&self, point: Point, side: Side) -> Ink {
        if self.game.line.is_some_and(|line| line.points().any(|winner| winner == point)) {
            (self.glyphs.winners[side.index()], WINNERS[side.index()])
        } else {
            (self.glyphs.stones[side.index()], STONES[side.index()])
        }
    }
}

/// 0 for the first of `count` places, 2 for the last and 1 between.
fn edge(place: usize, count: usize) -> usize {
    usize::from(place > 0) + usize::from(place + 1 == count)
}
