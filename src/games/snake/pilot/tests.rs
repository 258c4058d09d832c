//! The pilots, through `Analyst` and `Game`.

use rand::Rng;
use rand_pcg::Pcg32;

use super::Autopilot;
use crate::games::snake::tests::{ask, ending, finish, set_up, start};
use crate::games::snake::{Pilot, Snake};
use crate::model::{Game, GameText};
use crate::search::Signals;

const WON: &str = "won full";

/// The settings of each board up to `side` on which `perfect` must win.
fn winnable_boards(side: usize) -> impl Iterator<Item = (usize, usize, String)> {
    let sizes = (2..=side).flat_map(move |width| (2..=side).map(move |height| (width, height)));
    sizes.flat_map(|(width, height)| {
        ["", "wrap=on", "wrap=on tail=solid", "tail=solid"]
            .into_iter()
            .take(if width * height % 2 == 1 { 3 } else { 4 })
            .map(move |rules| (width, height, format!("size={width}x{height} {rules}")))
    })
}

/// Plays for as long as `auto all` might, with `step` taking each step.
fn play_by(game: &mut Snake, mut step: impl FnMut(&mut Snake)) {
    let (mut hungry, mut score) = (0, 0);
    while game.outcome().is_none() && hungry < game.patience() {
        step(game);
        hungry = if game.score() == score { hungry + 1 } else { 0 };
        score = game.score();
    }
}

fn mean(settings: &str, games: u32, measure: impl Fn(&Snake, u64) -> u64) -> f64 {
    let play = |seed: u32| {
        let mut game = start(settings, seed.into());
        let steps = finish(&mut game, &mut Autopilot::default());
        measure(&game, steps)
    };
    (0..games).map(play).sum::<u64>() as f64 / f64::from(games)
}

#[test]
fn perfect_wins_on_every_shape_of_board() {
    let long = [
        "size=2x31",
        "size=30x2 tail=solid",
        "size=13x3",
        "size=11x10",
        "size=11",
        "size=11 wrap=on",
    ];
    let boards = winnable_boards(7).map(|(.., settings)| settings).chain(long.map(String::from));
    for (settings, seed) in boards.zip(0..) {
        let mut game = start(&settings, seed);
        finish(&mut game, &mut Autopilot::default());
        assert_eq!(ending(&game), WON, "{settings} seed={seed}");
    }
}

#[test]
fn perfect_wins_from_every_start() {
    for (width, height, board) in winnable_boards(4) {
        for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            for length in 1..=if board.contains("wrap") { width } else { col + 1 } {
                let settings = format!("{board} head={row},{col} length={length}");
                let mut game = start(&settings, (row + col + length) as u64);
                finish(&mut game, &mut Autopilot::default());
                assert_eq!(ending(&game), WON, "{settings}");
            }
        }
    }
}

#[test]
fn perfect_wins_with_no_memory_of_its_plans() {
    let signals = Signals::default();
    for (settings, seed) in
        ["size=6", "size=5", "size=6x4 tail=solid", "size=4 wrap=on"].into_iter().zip(1..)
    {
        let mut game = start(settings, seed);
        play_by(&mut game, |game| {
            let copy = set_up(settings, &game.fen());
            game.play(ask(&mut Autopilot::default(), &copy, &signals));
        });
        assert_eq!(ending(&game), WON, "{settings}");
    }
}

#[test]
fn perfect_wins_through_undo() {
    let (signals, mut chance) = (Signals::default(), Pcg32::new(1, 1));
    for seed in 0..6 {
        let (mut game, mut pilot) = (start("tail=solid", seed), Autopilot::default());
        let mut played = 0;
        play_by(&mut game, |game| {
            if chance.next_u32().is_multiple_of(40) {
                let steps = (chance.next_u32() % 30).min(played);
                for _ in 0..steps {
                    game.undo();
                }
                played -= steps;
            }
            game.play(ask(&mut pilot, game, &signals));
            played += 1;
        });
        assert_eq!(ending(&game), WON, "seed={seed}");
    }
}

#[test]
fn perfect_takes_over_from_a_careless_player() {
    let signals = Signals::default();
    for seed in 0..10 {
        let (mut game, mut pilot) = (start("pilot=path", seed), Autopilot::default());
        while game.score() < 30 {
            game.play(ask(&mut pilot, &game, &signals));
        }
        game.set_pilot(Pilot::Perfect);
        finish(&mut game, &mut pilot);
        assert_eq!(ending(&game), WON, "seed={seed}");
    }
}

#[test]
fn perfect_finds_a_tour_round_obstacles() {
    let mut pilot = Autopilot::default();
    for obstacles in ["2,2;2,3", "1,1;4,1;2,3;3,3", "0,0;5,0"] {
        let mut game = set_up("size=6 tail=solid", &format!("6x6 5,4 - r 0,4 {obstacles} 0 0 3"));
        finish(&mut game, &mut pilot);
        assert_eq!(ending(&game), WON, "{obstacles}");
    }
}

#[test]
fn path_waits_rather_than_die_for_an_apple_in_a_dead_end() {
    let mut game = set_up("size=5 pilot=path", "5x5 4,4 lll r 0,0 1,0 0 0 1");
    assert_eq!(finish(&mut game, &mut Autopilot::default()), 250);
    assert_eq!((ending(&game).as_str(), game.score()), ("playing", 0));
}

#[test]
fn perfect_wins_though_every_search_is_stopped() {
    let signals = Signals::default();
    signals.raise_stop();
    for settings in ["size=12", "size=9 length=3"] {
        let mut game = start(settings, 1);
        Autopilot::default().play_out(&mut game, &signals, || {});
        assert_eq!(ending(&game), WON, "{settings}");
    }
}

#[test]
fn the_seed_does_not_sway_a_pilot() {
    let signals = Signals::default();
    for settings in ["pilot=path", "pilot=perfect"] {
        let routes = [1, 2].map(|seed| {
            let mut game = set_up(settings, &format!("8x8 4,4 llluuu r 0,7 - 0 0 {seed}"));
            let mut pilot = Autopilot::default();
            while game.score() == 0 {
                game.play(ask(&mut pilot, &game, &signals));
            }
            game.position().body().clone()
        });
        assert_eq!(routes[0], routes[1]);
    }
}

#[test]
fn asking_twice_changes_nothing() {
    let signals = Signals::default();
    let (mut once, mut twice, mut pilot) = (start("", 4), start("", 4), Autopilot::default());
    finish(&mut once, &mut Autopilot::default());
    play_by(&mut twice, |game| {
        let step = ask(&mut pilot, game, &signals);
        assert_eq!(ask(&mut pilot, game, &signals), step);
        game.play(step);
    });
    assert_eq!(once, twice);
}

#[test]
fn perfect_takes_short_routes() {
    let steps = mean("size=8", 30, |_, steps| steps);
    assert!(steps < 465.0, "{steps}");
}

#[test]
fn path_eats_most_of_the_board() {
    let score = mean("size=20x12 pilot=path", 3, |game, _| game.score().into());
    assert!(score > 200.0, "{score}");
}
