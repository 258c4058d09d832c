//! Sets up the threads of a search, and keeps what they learn for the next one.

use std::sync::Arc;

use super::history::{Context, History};
use super::level::{Noise, Skill};
use super::mate::MateSearch;
use super::root::Root;
use super::worker::Worker;
use super::{exchange, picker};
use crate::games::xiangqi::endings::Endings;
use crate::games::xiangqi::eval::network::Network;
use crate::games::xiangqi::eval::policy::Policy;
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::model::Game;
use crate::search::{Analysis, Control, Request, TranspositionTable, deepen};

#[derive(Default)]
pub struct AlphaBeta {
    /// The built-in one unless another is given.
    pub(super) network: Option<Arc<Network>>,
    /// One for each thread.
    histories: Vec<History>,
    pub(super) endings: Endings,
}

impl AlphaBeta {
    #[cfg(feature = "train")]
    pub fn with_network(network: Arc<Network>) -> Self {
        Self { network: Some(network), ..Self::default() }
    }

    /// Searches within the request's limits, whatever their level, and without the endings' tables.
    #[cfg(feature = "train")]
    pub fn search(
        &mut self,
        game: &Xiangqi,
        request: &mut Request<'_, Move>,
        skill: Skill,
    ) -> Analysis<Move> {
        let control = Control::new(request.limits, request.signals, super::tuning::MOVES_AHEAD);
        self.search_under(&control, game, request, skill)
    }

    pub(super) fn search_under(
        &mut self,
        control: &Control,
        game: &Xiangqi,
        request: &mut Request<'_, Move>,
        skill: Skill,
    ) -> Analysis<Move> {
        request.table.prepare((Xiangqi::KIND, game.position().rule()));
        let table = &*request.table;
        self.histories.resize_with(request.threads.max(1), History::default);
        let network = self.network.get_or_insert_with(Network::built_in);
        let mut moves = request.moves.clone();
        order_root_moves(&mut moves, game.position(), table, &self.histories[0], &network.policy);
        let noise = Noise::new(skill, request.seed);
        let root = |history| {
            Root::new(Worker::new(game, network, table, history, control.counter()), noise)
        };
        let mut roots: Vec<_> = self.histories.iter_mut().map(root).collect();
        let main = &mut roots[0];
        // A ruling scores above being mated, but any mate comes later, if it comes.
        if main.worker.has_repeated() && !moves.iter().all(|&mv| main.worker.forfeits(mv)) {
            moves.retain(|&mv| !main.worker.forfeits(mv));
        }
        main.mate_search = MateSearch::new(&request.limits, game.position(), &moves);
        let ranking = deepen(&mut roots, control, &moves, request.multipv, request.report);
        Analysis::of_ranking(ranking, request.multipv)
    }
}

/// The move that the last search expected here, sound captures, and the rest by the policy and
/// their history.
fn order_root_moves(
    moves: &mut [Move],
    position: &Position,
    table: &TranspositionTable,
    history: &History,
    policy: &Policy,
) {
    let expected = table.probe(position.key()).map(|entry| entry.mv);
    let logits = policy.logits(position);
    moves.sort_by_cached_key(|&mv| {
        let is_sound = exchange::see_at_least(position, mv, 0);
        let history = history.quiet(position, &Context::default(), mv);
        let doubt = picker::as_history(logits.gap(mv).unwrap_or(0)) - history;
        (expected != Some(mv.code()), !is_sound, -exchange::victim_value(position, mv), doubt)
    });
}
