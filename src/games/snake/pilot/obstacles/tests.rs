//! Whole games among obstacles.

use rand::RngExt;
use rand_pcg::Pcg32;

use crate::games::snake::tests::{ask, ending, finish, set_up, start};
use crate::games::snake::{Autopilot, Snake};
use crate::model::{Game, GameText};
use crate::search::Signals;

const RULES: [&str; 4] = ["", "tail=solid", "wrap=on", "wrap=on tail=solid"];

/// The score and the steps of a game that must end.
fn play_to_end(mut game: Snake) -> (u32, u64) {
    let fen = game.fen();
    let steps = finish(&mut game, &mut Autopilot::default());
    assert_ne!(ending(&game), "playing", "from {fen}");
    (game.score(), steps)
}

#[test]
fn every_game_ends_under_all_rules() {
    let mut rng = Pcg32::new(1, 1);
    for (seed, rules) in (0..240).zip(RULES.iter().cycle()) {
        let width = rng.random_range(3..8);
        let height = rng.random_range(2..8);
        let obstacles = rng.random_range(1..=width * height / 3);
        let length = rng.random_range(1..=2);
        let board = format!("size={width}x{height} obstacles={obstacles} length={length}");
        play_to_end(start(&format!("{board} {rules}"), seed));
    }
}

#[test]
fn every_game_ends_after_other_moves_and_undo() {
    let signals = Signals::default();
    let mut rng = Pcg32::new(2, 2);
    for (seed, rules) in (0..60).zip(RULES.iter().cycle()) {
        let mut game = start(&format!("size=6 obstacles=3 {rules}"), seed);
        let mut pilot = Autopilot::default();
        for _ in 0..rng.random_range(20..250) {
            let planned = ask(&mut pilot, &game, &signals);
            let other = game.position().safe_steps().last().filter(|_| rng.random_ratio(1, 20));
            game.play(other.map_or(planned, |(way, _)| way));
            if ending(&game) != "playing" || rng.random_ratio(1, 20) {
                game.undo();
            }
        }
        finish(&mut game, &mut pilot);
        assert_ne!(ending(&game), "playing", "{rules} seed={seed}");
    }
}

#[test]
fn every_game_ends_though_every_search_is_stopped() {
    let signals = Signals::default();
    signals.raise_stop();
    for (seed, rules) in (0..12).zip(RULES.iter().cycle()) {
        let mut game = start(&format!("size=8 obstacles=3 {rules}"), seed);
        Autopilot::default().play_out(&mut game, &signals, || {});
        assert_ne!(ending(&game), "playing", "{rules} seed={seed}");
    }
}

#[test]
fn an_apple_in_a_dead_end_is_the_last_meal() {
    assert_eq!(play_to_end(set_up("size=5", "5x5 4,4 lll r 0,0 1,0 0 0 1")), (1, 9));
}

#[test]
fn an_apple_in_a_room_too_small_to_turn_in_is_the_last_meal() {
    let game = set_up("size=6", "6x6 5,5 lllll r 0,0 0,2;1,2;2,1;2,2 0 0 1");
    let (score, steps) = play_to_end(game);
    assert!((1..=5).contains(&score) && steps < 100, "{score} in {steps} steps");
}

#[test]
fn an_apple_that_is_sealed_off_ends_the_game_at_once() {
    for rules in RULES {
        for body in ["-", "l", "lll"] {
            let fen = format!("7x7 5,5 {body} r 1,1 0,1;1,0;1,2;2,1 0 0 1");
            let (score, steps) = play_to_end(set_up(&format!("size=7 {rules}"), &fen));
            assert!(score == 0 && steps <= 7, "{rules} {fen}: {steps}");
        }
    }
}

#[test]
fn the_snake_crosses_a_bridge_to_a_room_that_holds_it() {
    // The tail is out of reach when the apple on the bridge is eaten.
    let mut game = set_up("size=7x3", "7x3 0,2 lldd r 1,3 0,3;2,3 0 0 1");
    let mut pilot = Autopilot::default();
    finish(&mut game, &mut pilot);
    assert!(game.score() > 1, "{}", game.fen());
}

#[test]
fn the_tour_leaves_out_little_more_than_parity_demands() {
    // Three obstacles on one colour leave 58 cells for the longest tour.
    for rules in ["", "tail=solid"] {
        let score = |seed| {
            let fen = format!("8x8 0,0 - r 7,7 2,2;2,4;5,5 0 0 {seed}");
            play_to_end(set_up(&format!("size=8 {rules}"), &fen)).0
        };
        let scores: Vec<u32> = (0..8).map(score).collect();
        assert!(scores.iter().sum::<u32>() >= 8 * 55, "{rules}: {scores:?}");
    }
}

#[test]
fn taking_moves_back_does_not_wear_out_the_pilot() {
    let signals = Signals::default();
    let mut game = set_up("size=5", "5x5 4,4 lll r 0,0 2,2 0 0 1");
    let elsewhere = set_up("size=5", "5x5 4,0 rrr l 0,0 2,2 0 0 1");
    let mut pilot = Autopilot::default();
    for _ in 0..game.patience() {
        ask(&mut pilot, &game, &signals);
        ask(&mut pilot, &elsewhere, &signals);
    }
    finish(&mut game, &mut pilot);
    assert!(game.score() > 18, "{}", game.fen());
}
