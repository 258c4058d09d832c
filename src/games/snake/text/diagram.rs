//! The board as a drawing.

use crate::games::snake::rules::grid::{Cell, Direction, Grid};
use crate::games::snake::rules::position::Position;
use crate::model::svg::{ACCENT, INK, LABEL, Paint, Svg, Xy, xy};

const PITCH: i32 = 28;
const HALF: i32 = PITCH / 2;
/// From the field: to the labels, and to the edge of the page.
const TO_LABEL: i32 = 22;
const MARGIN: i32 = 38;
/// Longer sides have a label on every fifth cell.
const FULLY_LABELLED: usize = 32;

const GRASS: Paint = Paint::fill("#f3f8ea");
const LINE: Paint = Paint::line("#d5e2c2", 1.0);
const WALL: Paint = Paint::line(INK, 3.0);
const OBSTACLE: Paint = Paint::fill("#6b6258");
const BODY: Paint = Paint::line("#58ab5c", 19.0);
/// It shows the body's course where coils lie side by side.
const SPINE: Paint = Paint::line("#cdebc5", 2.0);
const HEAD: Paint = Paint::fill("#1b5e20");

pub fn draw(position: &Position, has_crashed: bool) -> Svg {
    let grid = position.grid;
    let near = xy(MARGIN, MARGIN);
    let far = xy(edge(grid.width), edge(grid.height));
    let mut svg = Svg::new(far + xy(MARGIN, MARGIN));
    svg.rect(near, far, GRASS);
    let is_labelled = |line: usize, count| count <= FULLY_LABELLED || line.is_multiple_of(5);
    for col in 0..grid.width {
        svg.polyline(&[xy(edge(col), near.y), xy(edge(col), far.y)], LINE);
        if is_labelled(col, grid.width) {
            svg.text(xy(edge(col) + HALF, near.y - TO_LABEL), &col.to_string(), LABEL);
        }
    }
    for row in 0..grid.height {
        svg.polyline(&[xy(near.x, edge(row)), xy(far.x, edge(row))], LINE);
        if is_labelled(row, grid.height) {
            svg.text(xy(near.x - TO_LABEL, edge(row) + HALF), &row.to_string(), LABEL);
        }
    }
    for cell in grid.cells().filter(|&cell| position.obstacles().contains(cell)) {
        let centre = centre(grid, cell);
        svg.rect(centre + xy(1 - HALF, 1 - HALF), centre + xy(HALF - 1, HALF - 1), OBSTACLE);
    }
    // Edges that the snake can pass through are dashed.
    svg.rect(near, far, if grid.wrap { Paint::line(INK, 1.5).dashed() } else { WALL });
    if let Some(food) = position.food {
        apple(&mut svg, centre(grid, food));
    }
    for stretch in stretches(position) {
        svg.polyline(&stretch, BODY);
        svg.polyline(&stretch, SPINE);
    }
    head(&mut svg, centre(grid, position.head()), position.heading, has_crashed);
    svg
}

/// Where a row or a column begins.
fn edge(line: usize) -> i32 {
    MARGIN + PITCH * line as i32
}

fn centre(grid: Grid, cell: Cell) -> Xy {
    let (row, col) = grid.row_col(cell);
    xy(edge(col) + HALF, edge(row) + HALF)
}

/// So far that way, and so far to the right of it.
fn towards(way: Direction, ahead: i32, right: i32) -> Xy {
    match way {
        Direction::Up => xy(right, -ahead),
        Direction::Down => xy(-right, ahead),
        Direction::Left => xy(-ahead, -right),
        Direction::Right => xy(ahead, right),
    }
}

/// The body from the head to the tail, broken where it crosses an edge.
fn stretches(position: &Position) -> Vec<Vec<Xy>> {
    let grid = position.grid;
    let body = position.body();
    let mut stretches = Vec::new();
    let mut stretch = vec![centre(grid, position.head())];
    for (&from, &to) in body.iter().zip(body.iter().skip(1)) {
        if let Some(way) = grid.direction(from, to)
            && centre(grid, from) + towards(way, PITCH, 0) != centre(grid, to)
        {
            stretch.push(centre(grid, from) + towards(way, HALF, 0));
            stretches.push(stretch);
            stretch = vec![centre(grid, to) + towards(way, -HALF, 0)];
        }
        stretch.push(centre(grid, to));
    }
    stretches.push(stretch);
    stretches
}

fn apple(svg: &mut Svg, centre: Xy) {
    svg.circle(centre + xy(0, 1), 9, Paint::fill(ACCENT));
    svg.polyline(&[centre + xy(0, -6), centre + xy(3, -11)], Paint::line("#33691e", 2.5));
}

/// It looks the way of the last step. A cross marks where that was fatal.
fn head(svg: &mut Svg, centre: Xy, heading: Direction, has_crashed: bool) {
    svg.circle(centre, 12, HEAD);
    for side in [-5, 5] {
        svg.circle(centre + towards(heading, 3, side), 4, Paint::fill("#fff"));
        svg.circle(centre + towards(heading, 4, side), 2, Paint::fill(INK));
    }
    if has_crashed {
        let impact = centre + towards(heading, HALF + 4, 0);
        svg.cross(impact, 6, Paint::line("#fff", 7.0));
        svg.cross(impact, 6, Paint::line(ACCENT, 4.0));
    }
}
