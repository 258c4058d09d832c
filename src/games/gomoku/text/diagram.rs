//! The board as a drawing.

use super::picture::{column_label, move_numbers, row_label};
use crate::games::gomoku::rules::game::Gomoku;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rules;
use crate::model::svg::{ACCENT, Font, INK, LABEL, LABEL_INK, Paint, SANS, Svg, Xy, xy};
use crate::model::{DisplayOptions, Game, Label, Side};

const PITCH: i32 = 32;
/// From the outer lines: to the edge of the wood, to the labels, and to the edge of the page.
const RIM: i32 = 19;
const TO_LABEL: i32 = 32;
const MARGIN: i32 = 46;
const STONE_RADIUS: i32 = 15;

const WOOD: Paint = Paint::fill("#f0d9a0");
const LINES: &str = "#5b4423";
const STONES: [Paint; 2] =
    [Paint::fill(INK).outlined(INK, 1.0), Paint::fill("#fff").outlined(INK, 1.0)];
const NUMBER_COLOURS: [&str; 2] = ["#fff", INK];
const WINNING_LINE: Paint = Paint::line("#7cc47f", 38.0);

struct Diagram<'a> {
    game: &'a Gomoku,
    look: &'a DisplayOptions,
    labels: &'a [Label],
    rules: Rules,
    svg: Svg,
}

pub fn draw(game: &Gomoku, look: &DisplayOptions, labels: &[Label]) -> Svg {
    let rules = *game.board.rules();
    let svg = Svg::new(far_corner(rules) + xy(MARGIN, MARGIN));
    let mut diagram = Diagram { game, look, labels, rules, svg };
    diagram.board();
    diagram.stones();
    diagram.labels();
    // A small stone in the corner of the page shows who is to move.
    if game.outcome().is_none() {
        let corner = far_corner(rules) + xy(TO_LABEL, TO_LABEL);
        diagram.svg.circle(corner, 7, STONES[game.turn().index()]);
    }
    diagram.svg
}

/// The bottom right point.
fn far_corner(rules: Rules) -> Xy {
    xy(offset(rules.width - 1), offset(rules.height - 1))
}

fn offset(place: usize) -> i32 {
    MARGIN + PITCH * place as i32
}

impl Diagram<'_> {
    fn at(&self, point: Point) -> Xy {
        let shown = |line, count: usize| if self.look.flip { count - 1 - line } else { line };
        let x = offset(shown(point.col(), self.rules.width));
        let y = offset(shown(point.row(), self.rules.height));
        xy(x, y)
    }

    fn board(&mut self) {
        let Rules { width, height, .. } = self.rules;
        let near = xy(MARGIN, MARGIN);
        let far = far_corner(self.rules);
        self.svg.rect(near + xy(-RIM, -RIM), far + xy(RIM, RIM), WOOD);
        self.svg.end_unprinted_part();
        for col in 0..width {
            let x = self.at(Point::new(0, col)).x;
            self.svg.polyline(&[xy(x, near.y), xy(x, far.y)], Paint::line(LINES, 1.0));
            for y in [near.y - TO_LABEL, far.y + TO_LABEL] {
                self.svg.text(xy(x, y), &column_label(col, self.look), LABEL);
            }
        }
        for row in 0..height {
            let y = self.at(Point::new(row, 0)).y;
            self.svg.polyline(&[xy(near.x, y), xy(far.x, y)], Paint::line(LINES, 1.0));
            for x in [near.x - TO_LABEL, far.x + TO_LABEL] {
                self.svg.text(xy(x, y), &row_label(row, height, self.look), LABEL);
            }
        }
        self.svg.rect(near, far, Paint::line(LINES, 2.0));
        for star in star_points(self.rules) {
            self.svg.circle(self.at(star), 3, Paint::fill(LINES));
        }
        self.svg.end_part();
    }

    fn stones(&mut self) {
        if let Some(line) = self.game.line {
            let points: Vec<Xy> = line.points().map(|point| self.at(point)).collect();
            self.svg.polyline(&points, WINNING_LINE);
            self.svg.end_part();
        }
        let numbers = move_numbers(self.game, self.look);
        for row in 0..self.rules.height {
            for point in (0..self.rules.width).map(|col| Point::new(row, col)) {
                if let Some(side) = self.game.board.at(point).owner() {
                    self.stone(point, side, numbers[point]);
                    self.svg.end_part();
                } else if self.game.is_forbidden(point) {
                    self.svg.cross(self.at(point), 6, Paint::line(ACCENT, 3.0));
                    self.svg.end_unprinted_part();
                }
            }
        }
    }

    /// One on a stone takes the place of its number, and one on a forbidden point that of its cross.
    fn labels(&mut self) {
        for label in self.labels {
            let point = Point::new(label.cell.row.into(), label.cell.col.into());
            let (ground, colour) = match self.game.board.at(point).owner() {
                Some(side) => {
                    (Paint::fill(NUMBER_COLOURS[(!side).index()]), NUMBER_COLOURS[side.index()])
                }
                None if self.game.is_forbidden(point) => (WOOD, ACCENT),
                None => (WOOD, LABEL_INK),
            };
            self.svg.label(self.at(point), &label.text, 2 * STONE_RADIUS - 6, ground, colour);
        }
    }

    fn stone(&mut self, point: Point, side: Side, number: Option<u16>) {
        let centre = self.at(point);
        let is_last = self.game.recent_moves()[0] == point;
        self.svg.circle(centre, STONE_RADIUS, STONES[side.index()]);
        if self.labels.iter().any(|label| label.cell == point.cell()) {
            if is_last {
                self.svg.circle(centre, STONE_RADIUS, Paint::line(ACCENT, 3.0));
            }
        } else if let Some(number) = number {
            let size = if number < 100 { 16 } else { 13 };
            let colour = NUMBER_COLOURS[side.index()];
            let font = Font { family: SANS, size, is_bold: is_last, colour };
            self.svg.text(centre, &number.to_string(), font);
            if is_last {
                self.svg.circle(centre, STONE_RADIUS, Paint::line(ACCENT, 3.0));
            }
        } else if is_last {
            self.svg.circle(centre, 5, Paint::fill(ACCENT).outlined("#fff", 1.0));
        }
    }
}

/// The centre, if there is one, and on a large board the fourth point in from each corner.
fn star_points(rules: Rules) -> Vec<Point> {
    const INSET: usize = 3;
    const LARGE_SIDE: usize = 11;
    let Rules { width, height, .. } = rules;
    let mut stars = Vec::new();
    if width % 2 == 1 && height % 2 == 1 {
        stars.push(Point::new(height / 2, width / 2));
    }
    if width.min(height) >= LARGE_SIDE {
        for row in [INSET, height - 1 - INSET] {
            stars.extend([INSET, width - 1 - INSET].map(|col| Point::new(row, col)));
        }
    }
    stars
}
