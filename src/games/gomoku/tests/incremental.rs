//! What the search keeps up move by move, against the plain rules.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::search::five::Position;

const SETTINGS: [&str; 7] = [
    "size=9",
    "size=9 rule=standard",
    "size=9 rule=renju",
    "size=26x5",
    "size=6x26 rule=renju",
    "size=9 rule=caro",
    "size=9 rule=caro-standard",
];

/// Crowded games under each rule.
fn games() -> impl Iterator<Item = Gomoku> {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    (0..40).map(move |index| scattered(SETTINGS[index % SETTINGS.len()], 15 + index, &mut rng))
}

#[test]
fn marks_agree_with_the_rules() {
    for game in games() {
        let position = Position::new(&game, Network::built_in());
        let mut board = game.board.clone();
        for (point, side) in game.board.empty_points().flat_map(|at| Side::BOTH.map(|s| (at, s))) {
            let is_foul = board.foul(point, side).is_some();
            assert_eq!(position.lines().is_forbidden(point, side), is_foul, "{}", game.fen());
            let fives = |board: &Board| {
                let points = board.empty_points().filter(|&at| at != point);
                points.filter(|&at| board.winning_line(at, side).is_some()).count()
            };
            if fives(&board) == 0 && board.winning_line(point, side).is_none() {
                board.put(point, side);
                let shape = position.lines().shape(point, side);
                assert_eq!(shape.is_four(), fives(&board) > 0, "{point} in {}", game.fen());
                assert!(shape.is_double_four() || fives(&board) < 2, "{point} in {}", game.fen());
                board.lift(point);
            }
        }
    }
}

#[test]
fn blocks_are_just_the_points_that_stop_every_five() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    let mut counts = [0; 3];
    for index in 0..1_800 {
        let rule = ["caro", "caro-standard", "standard"][index % 3];
        let game = scattered(
            &format!("size=8 rule={rule} win={}", 3 + index % 4),
            8 + index % 37,
            &mut rng,
        );
        let has_five = |board: &Board| {
            board.empty_points().any(|at| board.winning_line(at, game.turn).is_some())
        };
        let position = Position::new(&game, Network::built_in());
        assert_eq!(position.lines().fives(game.turn).first().is_some(), has_five(&game.board));
        if has_five(&game.board) {
            let stops = |&point: &Point| {
                let mut board = game.board.clone();
                board.put(point, !game.turn);
                !has_five(&board)
            };
            let mut blocks = position.lines().blocks(game.turn).to_vec();
            blocks.sort();
            assert_eq!(
                blocks,
                game.board.empty_points().filter(stops).collect::<Vec<_>>(),
                "{}",
                game.fen()
            );
            counts[blocks.len()] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn moves_and_take_backs_leave_what_a_fresh_start_gives() {
    for mut game in games() {
        let mut position = Position::new(&game, Network::built_in());
        for (index, point) in
            game.board.empty_points().step_by(3).collect::<Vec<_>>().iter().enumerate()
        {
            game.place(*point);
            position.play(*point);
            if index % 3 > 0 {
                position.evaluate();
            }
            if index % 2 > 0 {
                game.undo();
                position.undo();
                let mut fresh = Position::new(&game, Network::built_in());
                assert_eq!((position.key(), position.evaluate()), (fresh.key(), fresh.evaluate()));
                assert_eq!(position.lines().fives(game.turn), fresh.lines().fives(game.turn));
            }
        }
    }
}

/// The value, and the policy's logit for each empty point.
fn outputs(position: &mut Position) -> (i32, Vec<(Point, i32)>) {
    let mut policy = Vec::new();
    let points = position.lines().empty_points();
    position.policy(&points, |point, logit| policy.push((point, logit)));
    (position.evaluate(), policy)
}

/// The network catches up only when it is asked, which may be many moves and take-backs later.
#[test]
fn lazy_updates_over_many_plies_match_a_fresh_evaluation() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    for mut game in games() {
        let mut position = Position::new(&game, Network::built_in());
        for _ in 0..12 {
            for _ in 0..rng.random_range(1..=3) {
                for _ in 0..rng.random_range(0..=position.ply()) {
                    game.undo();
                    position.undo();
                }
                let empty: Vec<Point> = game.board.empty_points().collect();
                let count = rng.random_range(0..=12);
                for &point in empty.sample(&mut rng, count) {
                    game.place(point);
                    position.play(point);
                }
            }
            let mut fresh = Position::new(&game, Network::built_in());
            assert_eq!(outputs(&mut position), outputs(&mut fresh), "{}", game.fen());
        }
    }
}

#[test]
fn the_evaluation_ignores_reflection_and_distant_room() {
    let value = |settings, moves| {
        Position::new(&game_after(settings, moves), Network::built_in()).evaluate()
    };
    let plain = value("size=15", "a1 c2 d2 d4 e3");
    assert_eq!(value("size=15", "a1 b3 b4 d4 c5"), plain);
    assert_eq!(value("size=26x20", "z1 x2 w2 w4 v3"), plain);
}
