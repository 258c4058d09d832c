//! The board as a graph, with its one-way lanes.

use crate::games::snake::rules::grid::{Cell, Grid};
use crate::games::snake::rules::position::{Position, Tail};

/// A cell's number, or one of the two numbers past them, for walls and for obstacles.
pub type Node = usize;

/// Up, right, down or left: the number of quarter turns clockwise from up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way(u8);

impl Way {
    pub const UP: Self = Self(0);
    const RIGHT: Self = Self(1);
    const DOWN: Self = Self(2);
    const LEFT: Self = Self(3);

    pub fn back(self) -> Self {
        Self(self.0 ^ 2)
    }

    pub fn bit(self) -> u8 {
        1 << self.0
    }
}

/// The mask of all four ways.
pub const ALL_WAYS: u8 = 0b1111;

/// The ways in a mask of [`Way::bit`]s.
pub fn ways(mut mask: u8) -> impl Iterator<Item = Way> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let way = Way(mask.trailing_zeros() as u8);
        mask &= mask - 1;
        Some(way)
    })
}

/// The ways out of each cell, and the ways to the cells that lead into it.
pub struct Arcs {
    pub exits: Vec<u8>,
    pub entries: Vec<u8>,
}

impl Arcs {
    /// Whether a snake that enters `node` by `way` had no other choice, as in a bulge.
    pub fn is_forced_step(&self, graph: &Graph, node: Node, way: Way) -> bool {
        self.entries[node] == way.back().bit()
            && self.exits[graph.next(node, way.back())] == way.bit()
    }
}

/// An odd board has no cycle through every cell. Its last corner and the cell diagonally inside
/// it share two neighbours, so they count as one node, and the snake passes through either.
#[derive(Clone, Copy)]
struct Twins {
    corner: Cell,
    inner: Cell,
}

pub struct Graph {
    pub grid: Grid,
    /// How many nodes a tour visits.
    pub size: usize,
    /// Steps between the tail leaving a cell and the head being allowed in.
    pub tail_gap: u32,
    pub two_way: Arcs,
    pub lanes: Arcs,
    /// Whether all ways between two cells have lengths of the same parity.
    bipartite: bool,
    twins: Option<Twins>,
    /// The eight nodes around each cell, clockwise from the one above.
    rings: Vec<[u32; 8]>,
    by_wall: Vec<bool>,
}

impl Graph {
    pub fn new(position: &Position) -> Self {
        let grid = position.grid;
        let twins = find_twins(position);
        let blocked: Vec<bool> = grid
            .cells()
            .map(|cell| {
                position.obstacles().contains(cell) || twins.is_some_and(|t| t.inner == cell)
            })
            .collect();
        let rings = rings(grid, &blocked);
        let empty = || Arcs { exits: Vec::new(), entries: Vec::new() };
        let mut graph = Self {
            grid,
            size: blocked.iter().filter(|&&blocked| !blocked).count(),
            tail_gap: u32::from(position.tail_rule == Tail::Solid),
            two_way: empty(),
            lanes: empty(),
            bipartite: !grid.wrap || grid.width.is_multiple_of(2) && grid.height.is_multiple_of(2),
            twins,
            by_wall: rings.iter().map(|ring| ring.contains(&(grid.area() as u32))).collect(),
            rings,
        };
        graph.two_way = graph.arcs(&blocked, |_| ALL_WAYS);
        graph.lanes = graph.arcs(&blocked, |node| graph.lanes_from(node));
        graph
    }

    pub fn area(&self) -> usize {
        self.rings.len()
    }

    pub fn is_by_wall(&self, node: Node) -> bool {
        self.by_wall[node]
    }

    pub fn next(&self, node: Node, way: Way) -> Node {
        self.around(node, way, 0)
    }

    /// The node `eighths` of a turn clockwise from `way`.
    pub fn around(&self, node: Node, way: Way, eighths: u8) -> Node {
        let eighths_from_up = (2 * way.0 + eighths) % 8;
        self.rings[node][usize::from(eighths_from_up)] as Node
    }

    pub fn way(&self, from: Node, to: Node) -> Option<Way> {
        ways(ALL_WAYS).find(|&way| self.next(from, way) == to)
    }

    pub fn distance(&self, from: Node, to: Node) -> u32 {
        self.grid.distance(from as Cell, to as Cell) as u32
    }

    /// The first time from `time` on at which a cell can be reached that is also reached at `like`.
    pub fn match_parity(&self, time: u32, like: u32) -> u32 {
        time + u32::from(self.bipartite && time % 2 != like % 2)
    }

    pub fn node(&self, cell: Cell) -> Node {
        self.twins.filter(|twins| twins.inner == cell).map_or(cell, |twins| twins.corner).into()
    }

    /// The way on round a small clockwise loop. On a board without obstacles these loops cover
    /// every node, and neighbouring loops have parallel sides at which they can be joined.
    pub fn way_round(&self, node: Node) -> Option<Way> {
        let (row, col) = self.grid.row_col(node as Cell);
        let round = [[Way::RIGHT, Way::DOWN], [Way::UP, Way::LEFT]][row % 2][col % 2];
        let way = self.way_round_odd_edge(row, col).unwrap_or(round);
        // Unless it has a twin or a looping row, the last corner of an odd board is left out.
        let odd_corner = node + 1 == self.area() && self.area() % 2 == 1;
        let left_out = odd_corner && self.twins.is_none() && !self.grid.wrap;
        if self.two_way.exits[node] & way.bit() != 0 && !left_out { Some(way) } else { None }
    }

    /// The loops are 2x2 blocks, and a last odd row or column is covered by bulges of the blocks
    /// beside it. If both are odd and the board wraps, the last row is a loop of its own.
    fn way_round_odd_edge(&self, row: usize, col: usize) -> Option<Way> {
        let Grid { width, height, wrap } = self.grid;
        let row_loops = wrap && self.area() % 2 == 1;
        let odd_row = row % 2 == 1;
        let odd_col = col % 2 == 1;
        let spare_row = !odd_row && row == height - 1;
        let spare_col = !odd_col && col == width - 1;
        let above_spare_row = odd_row && row == height - 2;
        if spare_row && row_loops {
            Some(Way::RIGHT)
        } else if spare_row {
            Some(if odd_col || spare_col { Way::LEFT } else { Way::UP })
        } else if spare_col {
            let above_twins = above_spare_row && self.twins.is_some();
            Some(if odd_row && !above_twins { Way::LEFT } else { Way::DOWN })
        } else if odd_col && !odd_row && col == width - 2 {
            Some(Way::RIGHT)
        } else if odd_col && above_spare_row && !row_loops {
            Some(Way::DOWN)
        } else {
            None
        }
    }

    /// Rows run right and left in turn, and columns up and down. A snake that keeps to these lanes
    /// outlines a tree of 2x2 blocks, and never leaves a gap too narrow to come back through.
    fn lanes_from(&self, node: Node) -> u8 {
        let (row, col) = self.grid.row_col(node as Cell);
        match self.way_round_odd_edge(row, col).filter(|_| !self.grid.wrap) {
            Some(way) => way.bit(),
            None => [Way::RIGHT, Way::LEFT][row % 2].bit() | [Way::UP, Way::DOWN][col % 2].bit(),
        }
    }

    fn arcs(&self, blocked: &[bool], wanted: impl Fn(Node) -> u8) -> Arcs {
        let mut arcs = Arcs { exits: vec![0; self.area()], entries: vec![0; self.area()] };
        for node in (0..self.area()).filter(|&node| !blocked[node]) {
            for way in ways(wanted(node)).filter(|&way| self.next(node, way) < self.area()) {
                arcs.exits[node] |= way.bit();
                arcs.entries[self.next(node, way)] |= way.back().bit();
            }
        }
        arcs
    }
}

fn find_twins(position: &Position) -> Option<Twins> {
    let grid = position.grid;
    let obstacles = position.obstacles();
    let corner = grid.cell(grid.height - 1, grid.width - 1);
    let inner = grid.cell(grid.height - 2, grid.width - 2);
    let mut block = grid.neighbours(corner).chain([corner, inner]);
    let clear = block.all(|cell| !obstacles.contains(cell));
    let odd = grid.area() % 2 == 1 && obstacles.len().is_multiple_of(2);
    if odd && clear && !grid.wrap { Some(Twins { corner, inner }) } else { None }
}

fn rings(grid: Grid, blocked: &[bool]) -> Vec<[u32; 8]> {
    /// Rows and columns in the 3x3 block that has the cell at its centre.
    const AROUND: [(usize, usize); 8] =
        [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)];
    let wall = grid.area();
    let obstacle = wall + 1;
    let beside = |at: usize, side: usize| {
        // Wrapping a side of 2 joins no new cells.
        let wrap = grid.wrap && side > 2;
        let before = at.checked_sub(1).or(wrap.then_some(side - 1));
        [before, Some(at), if at + 1 < side { Some(at + 1) } else { wrap.then_some(0) }]
    };
    let ring = |cell| {
        let (row, col) = grid.row_col(cell);
        let rows = beside(row, grid.height);
        let cols = beside(col, grid.width);
        AROUND.map(|(row, col)| {
            let node = rows[row].zip(cols[col]).map(|(row, col)| Node::from(grid.cell(row, col)));
            node.map_or(wall, |node| if blocked[node] { obstacle } else { node }) as u32
        })
    };
    grid.cells().map(ring).collect()
}
