//! The playing search as the prover's guide.

use super::alpha_beta::AlphaBeta;
use super::level::Skill;
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::games::xiangqi::solver::Guide;
use crate::model::Game;
use crate::search::{Bound, Limits, NodeCounter, Request, Score, TranspositionTable, score};

/// Clearing a large table would take longer than a small search. Each size serves several rounds.
const TABLE_MIB_BY_NODES: [(u64, usize); 2] = [(30_000, 1), (250_000, 4)];

/// It starts with nothing learnt, so that earlier searches change no verdict.
pub struct SearchGuide<'a> {
    game: &'a Xiangqi,
    search: AlphaBeta,
    table: TranspositionTable,
    full_mib: usize,
    /// At the root, for which the table has no entry. `None` until the table is prepared.
    best: Option<(Move, Score)>,
}

impl<'a> SearchGuide<'a> {
    pub fn new(game: &'a Xiangqi, full_mib: usize) -> Self {
        let table = TranspositionTable::new(full_mib);
        Self { game, search: AlphaBeta::default(), table, full_mib, best: None }
    }
}

impl Guide for SearchGuide<'_> {
    fn think(&mut self, nodes: u64, counter: &mut NodeCounter) -> Option<Score> {
        let small = TABLE_MIB_BY_NODES.iter().find(|&&(most, _)| nodes <= most);
        self.table.resize(small.map_or(self.full_mib, |&(_, mib)| mib));
        let control = counter.sublet(nodes);
        let mut request = Request {
            moves: self.game.legal_moves(),
            limits: Limits::default(),
            threads: 1,
            multipv: 1,
            seed: 0,
            table: &mut self.table,
            signals: control.signals(),
            report: &mut |_| {},
        };
        let analysis =
            self.search.search_under(&control, self.game, &mut request, Skill::default());
        counter.charge(&control);
        self.best = analysis.score().map(|score| (analysis.best(), score));
        analysis.score()
    }

    fn mating_move(&self, position: &Position) -> Option<(Move, Score)> {
        let mut best = self.best?;
        if position.key() != self.game.position().key() {
            let entry = self.table.probe(position.key()).filter(|it| it.bound != Bound::Upper)?;
            best = (Move::from_code(entry.mv)?, entry.score);
        }
        if best.1 >= score::DECISIVE { Some(best) } else { None }
    }
}
