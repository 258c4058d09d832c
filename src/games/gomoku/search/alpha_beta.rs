//! Chooses a move: picks the search that suits the game and the level, and runs it.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::any_length::{self, Windows};
use super::five::{self, Position};
use super::levels::Level;
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::{FIVE, Rules};
use crate::search::{Choice, Control, Limits, Player, Request, Score, Table, deepen};

/// How many more moves a clock should last.
const MOVES_AHEAD: u32 = 18;

#[derive(Default)]
pub struct AlphaBeta {
    table: Table,
    /// The rules of the table's entries, and whether the search for five made them.
    table_is_for: Option<(Rules, bool)>,
}

impl AlphaBeta {
    /// As `choose`, with other weights than the built-in ones.
    pub fn choose_with(
        &mut self,
        network: &Network,
        game: &Gomoku,
        request: &mut Request<'_, Point>,
    ) -> Choice<Point> {
        let control = Control::new(request.limits, request.signals, MOVES_AHEAD);
        self.prepare_table(game, true, request.hash_mib);
        five::choose(&Position::new(game, network), &self.table, &control, request)
    }

    fn choose_by_windows(
        &mut self,
        game: &Gomoku,
        ignores_threats: bool,
        request: &mut Request<'_, Point>,
    ) -> Choice<Point> {
        let control = Control::new(request.limits, request.signals, MOVES_AHEAD);
        self.prepare_table(game, false, request.hash_mib);
        let position = Windows::new(&game.board, game.turn);
        position.order(&mut request.moves);
        if ignores_threats && position.winning_points(!game.turn).next().is_none() {
            let attack_value =
                |&point: &Point| (position.wins_at(point, game.turn), position.own_gain(point));
            if let Some(point) = request.moves.iter().rev().copied().max_by_key(attack_value) {
                request.moves = vec![point];
            }
        }
        let search = |_| any_length::Search::new(position.clone(), &self.table, control.meter());
        let mut searches: Vec<_> = (0..request.threads).map(search).collect();
        deepen(&mut searches, &control, &request.moves, request.multipv, request.report)[0].choice()
    }

    fn prepare_table(&mut self, game: &Gomoku, is_for_five: bool, mib: usize) {
        let purpose = Some((*game.board.rules(), is_for_five));
        if self.table_is_for != purpose {
            self.table_is_for = purpose;
            self.table = Table::default();
        }
        self.table.prepare(mib);
    }
}

impl Player<Gomoku> for AlphaBeta {
    fn choose(&mut self, game: &Gomoku, request: &mut Request<'_, Point>) -> Choice<Point> {
        let mut is_for_five = game.board.rules().win == FIVE;
        let mut ignores_threats = false;
        if let Some(level) = request.limits.level.map(Level::new) {
            let mut rng = Pcg64Mcg::seed_from_u64(request.seed);
            // The seed picks among equal moves, so that games differ.
            request.moves.shuffle(&mut rng);
            ignores_threats = rng.random_bool(level.blunder_rate);
            let nodes = level.nodes.filter(|_| is_for_five);
            is_for_five = nodes.is_some();
            let (depth, nodes) = nodes.map_or(level.counting, |nodes| (Limits::MAX_DEPTH, nodes));
            request.limits = request.limits.within(depth, nodes);
        }
        if is_for_five {
            self.choose_with(Network::built_in(), game, request)
        } else {
            self.choose_by_windows(game, ignores_threats, request)
        }
    }

    fn evaluate(&mut self, game: &Gomoku) -> Option<Score> {
        Some(if game.board.rules().win == FIVE {
            Position::new(game, Network::built_in()).evaluate()
        } else {
            Windows::new(&game.board, game.turn).evaluate()
        })
    }
}
