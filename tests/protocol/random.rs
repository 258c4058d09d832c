//! The limit `random`.

use std::collections::{BTreeSet, HashMap};

use boardline::Engine;

use crate::process::{Talk, check};

fn value(engine: &mut Engine, command: &str, key: &str) -> String {
    engine.run(command).unwrap()[0].get(key).unwrap()
}

#[test]
fn a_seeded_game_repeats_whether_played_at_once_or_move_by_move() {
    for game in [
        "snake size=4 length=3 limit=300",
        "gomoku size=4 win=4",
        "gomoku size=9 rule=renju",
        "gomoku opening=soosorv8",
        "xiangqi",
        "xiangqi rule=capture",
    ] {
        let mut histories = Vec::new();
        for seed in 1..=3 {
            let (mut whole, mut stepped) = (Engine::new(), Engine::new());
            whole.run(&format!("newgame {game} seed={seed}")).unwrap();
            stepped.run(&format!("newgame {game} seed={seed}")).unwrap();
            whole.run("expect result from auto all random").unwrap();
            while value(&mut stepped, "state", "status") == "playing" {
                let mv = value(&mut stepped, "go random", "move");
                if let Some(safe) = stepped.run("legal").unwrap()[0].get("safe") {
                    assert!(safe == "none" || safe.contains(&mv), "{mv} of {safe}");
                }
                stepped.run(&format!("move {mv}")).unwrap();
            }
            let history = value(&mut whole, "history", "moves");
            assert_eq!(history, value(&mut stepped, "history", "moves"), "{game} {seed}");
            assert!(!histories.contains(&history), "{game} {seed}");
            histories.push(history);
        }
    }
}

#[test]
fn each_move_is_as_likely_as_the_next() {
    const DRAWS_EACH: usize = 100;
    for (game, moves, go, choices) in [
        ("snake length=3", "r", "", 3),
        ("gomoku size=5x3 win=3", "0,0 1,1", "", 13),
        ("gomoku size=3 win=3", "0,0 0,1 0,2 1,1 1,0 2,0 2,1", "", 2),
        ("xiangqi", "h2e2", "", 45),
        ("xiangqi", "h2e2", "searchmoves h9g7 b9c7", 2),
        ("snake length=3", "r", "searchmoves l u d", 2),
    ] {
        let mut engine = Engine::new();
        let mut counts = HashMap::new();
        for seed in 0..choices * DRAWS_EACH {
            engine.run(&format!("newgame {game} seed={seed}")).unwrap();
            engine.run(&format!("move {moves}")).unwrap();
            *counts.entry(value(&mut engine, &format!("go random {go}"), "move")).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), choices, "{game}: {counts:?}");
        // Four standard deviations.
        assert!(counts.values().all(|count| (60..=140).contains(count)), "{game}: {counts:?}");
    }
}

#[test]
fn every_move_of_a_piece_with_all_its_freedom_can_be_drawn() {
    let mut engine = Engine::new();
    for fen in [
        "3k5/9/9/2P6/7R1/1C7/4N4/4B4/4A4/5K3 w",
        "3k5/9/9/9/P8/9/9/9/4K4/9 w",
        "4k4/9/9/9/4r4/R8/9/9/9/3AK4 w",
    ] {
        let mut drawn = BTreeSet::new();
        for seed in 0..700 {
            engine.run(&format!("newgame xiangqi seed={seed}")).unwrap();
            engine.run(&format!("position fen {fen}")).unwrap();
            drawn.insert(value(&mut engine, "go random", "move"));
        }
        let legal = value(&mut engine, "legal", "moves");
        assert_eq!(drawn, legal.split(';').map(String::from).collect(), "{fen}");
    }
}

#[test]
fn it_makes_no_search_and_no_high_score() {
    check(
        "newgame xiangqi
        expect error unexpected from expect info from go depth 99 random
        expect bestmove from go random infinite
        newgame snake
        auto random
        expect state moves=1 aid=engine",
    );
}

#[test]
fn a_long_run_can_be_stopped() {
    let mut talk = Talk::start();
    talk.send("newgame snake size=256 seed=1\nauto 9000000000 random\nstop");
    assert!(talk.close().ends_with(&["ok".into(), "ok".into()]));
}

#[test]
fn it_waits_for_nothing_even_if_infinite() {
    let mut talk = Talk::start();
    talk.send("newgame xiangqi\ngo random infinite");
    talk.until("bestmove");
    assert_eq!(talk.close(), ["ok"]);
}
