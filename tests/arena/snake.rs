//! Matches of Snake.

use boardline::Engine;
use serde_json::json;

use crate::folder::Folder;

const PILOTS: &str = "--engine option.pilot=path --engine option.pilot=greedy";

/// The score and the steps of a pilot's own game.
fn fly(pilot: &str, seed: u64) -> (u64, u64) {
    let mut engine = Engine::new();
    engine.run(&format!("newgame snake size=6 pilot={pilot} seed={seed}")).unwrap();
    engine.run("auto all").unwrap();
    let state = engine.run("state").unwrap().remove(0);
    let number = |key| state.get(key).unwrap().parse().unwrap();
    (number("score"), number("moves"))
}

#[test]
fn both_pilots_play_the_same_seeds() {
    let summary = Folder::new().summary(&format!("snake size=6 --seed 7 --games 3 {PILOTS}"));
    let runs = ["path", "greedy"].map(|pilot| [7, 8, 9].map(|seed| fly(pilot, seed)));
    for (engine, runs) in summary["engines"].as_array().unwrap().iter().zip(runs) {
        let mean = |part: fn(&(u64, u64)) -> u64| runs.iter().map(part).sum::<u64>() as f64 / 3.0;
        assert!((engine["mean_score"].as_f64().unwrap() - mean(|run| run.0)).abs() < 1e-9);
        assert!((engine["mean_steps"].as_f64().unwrap() - mean(|run| run.1)).abs() < 1e-9);
    }
    let wins = runs[0].iter().zip(runs[1]).filter(|(path, greedy)| path.0 > greedy.0).count();
    assert_eq!((&summary["games"], &summary["wins"]), (&json!(3), &json!(wins)));
}

#[test]
fn ranges_of_seeds_add_up_and_each_run_is_recorded() {
    let folder = Folder::new();
    let play = |more: &str| folder.summary(&format!("snake size=6 -j 2 {more} {PILOTS}"));
    folder.write("parts", &format!("{}\n{}", play("--range 0..1"), play("--range 1..4")));
    let (whole, sum) = (play("--games 4 --record runs"), folder.summary("--sum parts"));
    for key in ["/games", "/pairs", "/engines/0/mean_score", "/engines/1/mean_steps"] {
        assert_eq!(sum.pointer(key).unwrap(), whole.pointer(key).unwrap(), "{key}");
    }
    let import = format!("import {} game=8", json!(folder.read("runs")));
    assert_eq!(Engine::new().run(&import).unwrap()[1].get("games").unwrap(), "8");
}

#[test]
fn mistakes_are_named_before_any_game() {
    for (arguments, message) in [
        ("size=1 --engine a --engine b", "size \"1\""),
        ("--openings book --engine a --engine b", "--openings is for games of two sides"),
        ("--engine option.pilot=best --engine name=b", "greedy, path or perfect"),
        ("--engine ./absent --engine name=b", "cannot start"),
    ] {
        Folder::new().assert_refused(&format!("snake {arguments}"), message);
    }
}

#[cfg(unix)]
mod bots {
    use serde_json::Value;

    use super::*;

    /// Two games between shell scripts, on a board where the first steps seldom find an apple.
    fn play(flags: &str, first: &str, second: &str) -> (Folder, Value) {
        let folder = Folder::new();
        folder.write("first", first);
        folder.write("second", second);
        let summary = folder.summary(&format!(
            "snake size=20 head=1,1 --games 2 {flags} --engine sh first --engine sh second"
        ));
        (folder, summary)
    }

    const UP: &str = "read game; while read state; do echo up; done";

    #[test]
    fn a_bot_reads_the_game_and_each_state_and_fewer_steps_break_a_tie() {
        let listener = "read game; echo \"$game\" >>heard
            while read state; do echo \"$state\" >>heard; echo info hm; echo u; done";
        let detour = "read game; read state; echo l; while read state; do echo u; done";
        let (folder, summary) = play("", listener, detour);
        assert_eq!(summary["engines"][1]["losses_by"], json!({ "steps": 2 }), "{summary}");

        let mut engine = Engine::new();
        let mut expected = String::new();
        for seed in 0..2 {
            let game = engine.run(&format!("newgame snake size=20 head=1,1 seed={seed}")).unwrap();
            expected += &format!("{}\n", game[0]);
            for _ in 0..2 {
                expected += &format!("{}\n", engine.run("state").unwrap()[0]);
                engine.run("move u").unwrap();
            }
        }
        // Each process counts its own revisions.
        let words = |text: &str| -> Vec<String> {
            let words = text.split([' ', '\n']);
            words.filter(|word| !word.starts_with("revision=")).map(String::from).collect()
        };
        assert_eq!(words(&folder.read("heard")), words(&expected));
    }

    #[test]
    fn a_faulty_bot_forfeits() {
        for (flags, bot, reason) in [
            ("", "exit 3", "crash"),
            ("", "echo north; cat >/dev/null", "illegal-move"),
            ("", "yes info", "flood"),
            ("--movetime 1 --each startup=0", "cat >/dev/null", "time"),
            ("--tc inf --timeout 1", "cat >/dev/null", "hang"),
        ] {
            let (_, summary) = play(flags, bot, UP);
            assert_eq!(summary["engines"][0]["losses_by"], json!({ reason: 2 }), "{summary}");
        }
        assert_eq!(play("", "exit", "exit").1["draws_by"], json!({ "double-forfeit": 2 }));
    }

    #[test]
    fn a_bot_that_circles_is_stopped() {
        let circle = "read game; while :; do
            for way in r d l u; do read state || exit; echo $way; done
        done";
        let (_, summary) = play("--tc inf", circle, circle);
        assert_eq!(summary["draws_by"], json!({ "tie": 2 }));
        assert_eq!(summary["engines"][0]["mean_steps"], 4000.0);
        assert_eq!(play("--max-plies 9", circle, UP).1["engines"][0]["mean_steps"], 9.0);
    }
}
