//! Ranks stones: picks the search that suits the game and the level, and runs it.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::any_length::{self, Windows};
use super::five::{self, History, Position};
use super::levels::Level;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::rules::game::Gomoku;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::FIVE;
use crate::search::{Analysis, Control, Limits, Request, deepen};

/// How many more moves a clock should last.
const MOVES_AHEAD: u32 = 18;

/// Which search a hash table's entries belong to.
#[derive(Hash)]
enum Kind {
    Five,
    AnyLength,
}

/// Searches for five in a row with these weights, whatever the request's level.
pub fn search_for_five(
    network: &Network,
    game: &Gomoku,
    histories: &mut Vec<History>,
    request: &mut Request<'_, Point>,
) -> Analysis<Point> {
    let control = Control::new(request.limits, request.signals, MOVES_AHEAD);
    request.table.prepare((game.board.rules(), Kind::Five));
    five::analyse(&Position::new(game, network), histories, &control, request)
}

fn search_by_windows(
    game: &Gomoku,
    ignores_threats: bool,
    request: &mut Request<'_, Point>,
) -> Analysis<Point> {
    let control = Control::new(request.limits, request.signals, MOVES_AHEAD);
    request.table.prepare((game.board.rules(), Kind::AnyLength));
    let position = Windows::new(&game.board, game.turn);
    position.order(&mut request.moves);
    if ignores_threats && position.winning_points(!game.turn).next().is_none() {
        let attack_value =
            |&point: &Point| (position.wins_at(point, game.turn), position.own_gain(point));
        if let Some(point) = request.moves.iter().rev().copied().max_by_key(attack_value) {
            request.moves = vec![point];
        }
    }
    let search = |_| any_length::Search::new(position.clone(), request.table, control.counter());
    let mut searches: Vec<_> = (0..request.threads).map(search).collect();
    let ranking = deepen(&mut searches, &control, &request.moves, request.multipv, request.report);
    Analysis::of_ranking(ranking, request.multipv)
}

/// Ranks points for the side to move, at the request's level.
pub fn rank_points(
    game: &Gomoku,
    histories: &mut Vec<History>,
    request: &mut Request<'_, Point>,
) -> Analysis<Point> {
    let mut is_for_five = game.board.rules().win == FIVE;
    let mut ignores_threats = false;
    if let Some(level) = request.limits.level.map(Level::new) {
        let mut rng = Pcg64Mcg::seed_from_u64(request.seed);
        // The seed picks among equal moves, so that games differ.
        request.moves.shuffle(&mut rng);
        ignores_threats = rng.random_bool(level.blunder_rate);
        let nodes = level.nodes.filter(|_| is_for_five && !rng.random_bool(level.counting_rate));
        is_for_five = nodes.is_some();
        let (depth, nodes) = match nodes {
            Some(nodes) => (Limits::MAX_DEPTH, nodes),
            None => level.counting,
        };
        request.limits = request.limits.within(depth, nodes);
    }
    if is_for_five {
        search_for_five(Network::built_in(), game, histories, request)
    } else {
        search_by_windows(game, ignores_threats, request)
    }
}
