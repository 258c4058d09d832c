//! The moves at the root.

use super::history::History;
use super::node::Search;
use super::order::MoveList;
use super::policies::Policies;
use super::position::{MAX_PLY, Position};
use super::pruning::{Node, NodeType};
use super::tuning;
use crate::games::gomoku::eval::LOGIT;
use crate::games::gomoku::rules::point::{Grid, Point};
use crate::games::gomoku::rules::point_set::PointSet;
use crate::search::score::{self, DECISIVE, INFINITY};
use crate::search::{
    Analysis, Control, Info, NodeCounter, Progress, Request, RootSearch, Score, ScoredLine,
    TranspositionTable, deepen,
};

/// The surprisal of a move that is far from every stone, or that does not meet a threat.
const MAX_SURPRISAL: i32 = 24 * LOGIT;

/// `histories` keeps what each thread learns, for the searches of later moves.
pub fn analyse(
    position: &Position,
    histories: &mut Vec<History>,
    control: &Control,
    request: &mut Request<'_, Point>,
) -> Analysis<Point> {
    let table = &*request.table;
    for history in histories.iter_mut() {
        history.fade();
    }
    histories.resize_with(request.threads, History::default);
    let search = |history| Search::new(position.clone(), table, history, control.counter());
    let mut searches: Vec<_> = histories.iter_mut().map(search).collect();
    let centre = position.lines().board().rules().centre();
    request.moves.sort_by_key(|&point| (searches[0].surprisals[point], point.distance(centre)));

    let mut last_depth = 1;
    let mut last_score = 0;
    let mut report = |info: Info<'_, Point>| {
        if info.rank == 1 {
            last_depth = info.progress.depth;
            last_score = info.score;
        }
        (request.report)(info);
    };
    let ranked = deepen(&mut searches, control, &request.moves, request.multipv, &mut report);
    let main = &mut searches[0];
    // An iteration that is cut short may have refuted its best move and not yet tried the rest.
    // Any move that is not refuted is better.
    match ranked.iter().position(|root| !main.refuted.contains(root.line[0])) {
        None | Some(0) => Analysis::of_ranking(ranked, request.multipv),
        Some(index) => {
            let line = &ranked[index].line[..1];
            let nodes = main.counter.total();
            let progress = Progress::new(last_depth, nodes, control.elapsed());
            let score = last_score.clamp(1 - DECISIVE, DECISIVE - 1);
            (request.report)(Info { progress, rank: 1, score, line });
            Analysis { lines: vec![ScoredLine { moves: line.to_vec(), score: Some(score) }] }
        }
    }
}

impl<'a> Search<'a> {
    fn new(
        position: Position<'a>,
        table: &'a TranspositionTable,
        history: &'a mut History,
        counter: NodeCounter<'a>,
    ) -> Self {
        let mut search = Self {
            position,
            table,
            counter,
            history,
            policies: Policies::default(),
            evals: [None; MAX_PLY],
            pv: vec![Vec::new(); MAX_PLY + 1],
            surprisals: Box::new(Grid::filled(MAX_SURPRISAL)),
            refuted: PointSet::default(),
        };
        let mut list = MoveList::default();
        let points = search.root_candidates();
        let policy = search.policies.of(&mut search.position, &points);
        list.fill(policy, &search.position, search.history);
        while let Some((point, surprisal)) = list.next() {
            search.surprisals[point] = surprisal.min(MAX_SURPRISAL - 1);
        }
        search
    }

    /// A five, the blocks of one, the start of a VCF, or else the usual candidates.
    fn root_candidates(&mut self) -> PointSet {
        let turn = self.position.turn();
        let lines = self.position.lines();
        let mut obvious = PointSet::default();
        if let Some(five) = lines.fives(turn).first() {
            obvious.insert(five);
        } else if let Some(five) = lines.fives(!turn).first() {
            for block in lines.blocks(!turn).into_iter().chain([five]) {
                obvious.insert(block);
            }
        } else if let Some(win) = self.position.vcf(usize::MAX, &mut self.counter) {
            for four in win.moves().take(1) {
                obvious.insert(four);
            }
        } else {
            return self.position.candidates(&mut self.counter);
        }
        obvious
    }

    /// `-INFINITY` if the move is skipped.
    fn try_root_move(&mut self, point: Point, depth: i32, alpha: Score, beta: Score) -> Score {
        self.pv[1].clear();
        if self.position.lines().board().winning_line(point, self.position.turn()).is_some() {
            return score::win_in(1);
        }
        let depth = depth * tuning::PLY;
        if beta > alpha + 1 {
            let score = self.search_child(point, NodeType::Pv, depth - tuning::PLY, alpha, beta);
            // A move that has been best stays a serious rival.
            if score > alpha {
                self.surprisals[point] = self.surprisals[point].min(LOGIT);
            }
            return score;
        }
        // Reductions are made here, where they can be fractions of a ply and can skip a move.
        let node = Node { kind: NodeType::Pv, depth, alpha, beta, eval: alpha };
        let reduction =
            node.late_move_reduction(self.surprisals[point], 0) * tuning::lmr_root() / 64;
        if alpha.abs() < DECISIVE && depth - tuning::PLY - reduction < -tuning::lmp_depth() {
            return -INFINITY;
        }
        self.zero_window(point, &node, depth - tuning::PLY, reduction)
    }
}

impl<'a> RootSearch<'a> for Search<'a> {
    type Move = Point;

    const WINDOW: Score = 40;

    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn search_move(&mut self, point: Point, depth: i32, alpha: Score, beta: Score) -> Score {
        let score = self.try_root_move(point, depth, alpha, beta);
        let is_loss = score != -INFINITY && score <= -DECISIVE;
        if is_loss && score < beta && !self.counter.is_halted() {
            self.refuted.insert(point);
        }
        score
    }

    fn line(&self) -> &[Point] {
        &self.pv[1]
    }

    /// A move that is no candidate leaves a threat unmet, if the candidates lose.
    fn loses(&self, point: Point) -> bool {
        self.refuted.contains(point) || self.surprisals[point] == MAX_SURPRISAL
    }
}
