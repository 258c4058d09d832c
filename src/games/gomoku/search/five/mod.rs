//! The search for five in a row, under all three rules.

mod lines;
mod node;
mod order;
mod point_set;
mod position;
mod root;
mod tuning;
mod vcf;

pub use point_set::PointSet;
pub use position::Position;
pub use root::choose;

use self::order::History;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::search::{Meter, Table};

const MAX_PLY: usize = 120;

/// One thread's search.
struct Search<'a> {
    position: Position<'a>,
    table: &'a Table,
    meter: Meter<'a>,
    history: History,
    /// The best line from each ply of the principal variation.
    pv: Vec<Vec<Point>>,
    /// The surprisal of each move at the root.
    surprisals: Box<Grid<i32>>,
    /// The root's moves that are proved to lose.
    refuted: PointSet,
}
