//! A position as its windows: the stretches of the win length in which a side can still win.

use std::cmp::Reverse;

use crate::games::gomoku::rules::board::{Board, Cell};
use crate::games::gomoku::rules::point::{DIRECTIONS, Grid, Point, stone_key, turn_key};
use crate::model::Side;
use crate::search::Score;

/// What an open window is worth, by how many stones it lacks, beside a point for each that it has.
const WINDOW_VALUES: [Score; 5] = [4_000, 260, 50, 10, 2];
/// The side to move turns its windows into threats first: this many quarters of their worth.
const TEMPO_QUARTERS: Score = 6;
const LARGEST_EVALUATION: Score = 6_000;

/// What one window adds to one side's sums; nothing once the other side has a stone in it.
#[derive(Clone, Copy, Default)]
struct Contribution {
    open: i32,
    nearly_full: i32,
    worth: Score,
    gain: Score,
}

#[derive(Clone)]
pub struct Windows {
    board: Board,
    turn: Side,
    key: u64,
    /// By a window's first point and its direction: each side's stones in it.
    stones: Box<Grid<[[u8; 2]; 4]>>,
    /// For each side, what its open windows through a point would be worth with one stone more.
    gain: Box<Grid<[Score; 2]>>,
    worth: [Score; 2],
    /// For each side, its open windows that lack one stone.
    nearly_full: [i32; 2],
    open: i32,
}

impl Windows {
    pub fn new(board: &Board, turn: Side) -> Self {
        let rules = *board.rules();
        let mut position = Self {
            board: board.clone(),
            turn,
            key: 0,
            stones: Box::new(Grid::filled([[0; 2]; 4])),
            gain: Box::new(Grid::filled([0; 2])),
            worth: [0; 2],
            nearly_full: [0; 2],
            open: 0,
        };
        for (point, side) in board.stones() {
            position.note_stone(point, side, 1);
            position.for_each_window_through(point, |position, first, direction| {
                position.stones[first][direction][side.index()] += 1;
            });
        }
        for first in rules.points() {
            for (direction, [_, after]) in rules.room_around(first).into_iter().enumerate() {
                if after + 1 >= rules.win {
                    for side in 0..2 {
                        let new = position.contribution(position.stones[first][direction], side);
                        position.tally(first, direction, side, Contribution::default(), new);
                    }
                }
            }
        }
        position
    }

    /// Shows `visit` each window's first point and direction.
    #[inline]
    fn for_each_window_through(&mut self, point: Point, visit: impl Fn(&mut Self, Point, usize)) {
        let rules = *self.board.rules();
        for (direction, [before, after]) in rules.room_around(point).into_iter().enumerate() {
            for back in (rules.win - 1).saturating_sub(after)..rules.win.min(before + 1) {
                visit(self, point.offset(-(back as i32) * DIRECTIONS[direction]), direction);
            }
        }
    }

    pub fn turn(&self) -> Side {
        self.turn
    }

    pub fn key(&self) -> u64 {
        self.key ^ turn_key(self.turn)
    }

    pub fn play(&mut self, point: Point) {
        self.board.put(point, self.turn);
        self.count_stone(point, self.turn, 1);
        self.turn = !self.turn;
    }

    pub fn undo(&mut self, point: Point) {
        self.turn = !self.turn;
        self.board.lift(point);
        self.count_stone(point, self.turn, -1);
    }

    /// What a stone counts for apart from its windows.
    fn note_stone(&mut self, point: Point, side: Side, change: i8) {
        self.key ^= stone_key(point, side);
        // On a large board every point far from the edge has the same windows: prefer the middle.
        let centre_distance = point.distance(self.board.rules().centre()) as Score;
        self.worth[side.index()] -= Score::from(change) * centre_distance;
    }

    fn count_stone(&mut self, point: Point, side: Side, change: i8) {
        self.note_stone(point, side, change);
        self.for_each_window_through(point, |this, first, direction| {
            let before = this.stones[first][direction];
            let mut after = before;
            after[side.index()] = before[side.index()].wrapping_add_signed(change);
            this.stones[first][direction] = after;
            for owner in 0..2 {
                let [old, new] = [before, after].map(|stones| this.contribution(stones, owner));
                this.tally(first, direction, owner, old, new);
            }
        });
    }

    fn contribution(&self, stones: [u8; 2], side: usize) -> Contribution {
        if stones[1 - side] > 0 {
            return Contribution::default();
        }
        let win = self.board.rules().win;
        let count = usize::from(stones[side]);
        let worth = |count: usize| match win.checked_sub(count) {
            Some(lacking) if count > 0 => count as Score + WINDOW_VALUES.get(lacking).unwrap_or(&0),
            _ => 0,
        };
        Contribution {
            open: 1,
            nearly_full: i32::from(count + 1 == win),
            worth: worth(count),
            gain: worth(count + 1),
        }
    }

    /// Replaces a window's contribution in one side's sums.
    fn tally(
        &mut self,
        first: Point,
        direction: usize,
        side: usize,
        old: Contribution,
        new: Contribution,
    ) {
        self.open += new.open - old.open;
        self.nearly_full[side] += new.nearly_full - old.nearly_full;
        self.worth[side] += new.worth - old.worth;
        if new.gain != old.gain {
            let step = DIRECTIONS[direction];
            for place in 0..self.board.rules().win as i32 {
                self.gain[first.offset(place * step)][side] += new.gain - old.gain;
            }
        }
    }

    /// Whether neither side can win any more, as on a full board.
    pub fn is_dead(&self) -> bool {
        self.open == 0 || self.board.is_full()
    }

    pub fn wins_at(&self, point: Point, side: Side) -> bool {
        self.gain[point][side.index()] >= WINDOW_VALUES[0]
            && self.board.winning_line(point, side).is_some()
    }

    pub fn winning_points(&self, side: Side) -> impl Iterator<Item = Point> {
        let may_win = self.nearly_full[side.index()] > 0;
        self.board
            .empty_points()
            .take_while(move |_| may_win)
            .filter(move |&point| self.wins_at(point, side))
    }

    pub fn is_caro(&self) -> bool {
        self.board.rules().rule.is_caro()
    }

    /// The moves that may stop the other side from winning on `five`: that point, and the far end
    /// of the line if its other end is blocked.
    pub fn caro_blocks(&self, five: Point) -> impl Iterator<Item = Point> + use<> {
        let ends = self.board.winning_line(five, !self.turn).map(|line| line.ends());
        let far_end = ends.and_then(|[before, after]| {
            let is_blocked = |end| self.board.at(end) == Cell::stone(self.turn);
            let far_end = if is_blocked(before) { after } else { before };
            let is_half_blocked = is_blocked(before) || is_blocked(after);
            if is_half_blocked && self.board.is_empty(far_end) { Some(far_end) } else { None }
        });
        [five].into_iter().chain(far_end)
    }

    pub fn evaluate(&self) -> Score {
        let own = self.worth[self.turn.index()];
        let other = self.worth[(!self.turn).index()];
        (own * TEMPO_QUARTERS / 4 - other).clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION)
    }

    /// What a stone on `point` builds and what it spoils.
    pub fn move_score(&self, point: Point) -> Score {
        self.own_gain(point) * TEMPO_QUARTERS / 4 + self.gain[point][(!self.turn).index()]
    }

    /// Sorts points by their move_score, and then by how central they are.
    pub fn order(&self, points: &mut [Point]) {
        let centre = self.board.rules().centre();
        points.sort_by_key(|&point| (Reverse(self.move_score(point)), point.distance(centre)));
    }

    /// The legal moves, of which only the `leading` most promising are in order.
    pub fn moves(&self, leading: usize) -> Vec<Point> {
        let mut ranked = Vec::with_capacity(self.board.rules().area());
        // A `for` over these nested ranges makes the whole search a tenth slower.
        self.legal_points().for_each(|point| ranked.push((Reverse(self.move_score(point)), point)));
        let leading = leading.min(ranked.len());
        if leading < ranked.len() {
            ranked.select_nth_unstable(leading);
        }
        ranked[..leading].sort_unstable();
        ranked.into_iter().map(|(_, point)| point).collect()
    }

    /// What a stone on `point` builds for the side to move, whatever it spoils.
    pub fn own_gain(&self, point: Point) -> Score {
        self.gain[point][self.turn.index()]
    }

    pub fn is_legal(&self, point: Point) -> bool {
        self.board.is_empty(point) && self.board.foul(point, self.turn).is_none()
    }

    pub fn legal_points(&self) -> impl Iterator<Item = Point> {
        self.board.legal_points(self.turn)
    }
}
