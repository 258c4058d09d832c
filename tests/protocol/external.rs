//! `--engine`, with boardline itself as the other engine.

use serde_json::Value;

use crate::process::{boardline, feed, lines, starting};

const OWN_PATH: &str = env!("CARGO_BIN_EXE_boardline");
const OWN_NAME: &str = concat!("boardline ", env!("CARGO_PKG_VERSION"));

/// The output of a run in which boardline is the other engine in both games.
fn with_itself(arguments: &[&str], input: &str) -> Vec<String> {
    let mut command = boardline(arguments);
    for game in ["xiangqi", "gomoku"] {
        command.arg("--engine").arg(format!("{game}={OWN_PATH}"));
    }
    let output = feed(&mut command, input);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    lines(&output.stdout)
}

fn replies(lines: &[String], keyword: &str) -> Vec<Value> {
    let all = lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    all.filter(|reply| reply["type"] == keyword).collect()
}

#[test]
fn hello_names_the_engines_and_the_option_switches() {
    let script = format!(
        "expect engine xiangqi name=\"{OWN_NAME}\" from hello
        expect engine gomoku name=\"{OWN_NAME}\" from hello
        expect option analyst choices=builtin;external value=external from hello
        newgame xiangqi
        set analyst builtin
        go depth 1
        set analyst external
        go depth 1"
    );
    let said = with_itself(&["--strict"], &script);
    assert_eq!(starting(&said, "analyst"), [format!("analyst external name=\"{OWN_NAME}\"")]);
    crate::process::check(
        "expect option analyst choices=builtin value=builtin from hello
        expect error bad-option from set analyst external
        expect error bad-option from set analyst /bin/sh",
    );
}

#[test]
fn its_lines_are_those_of_the_same_search_here() {
    for game in [
        "xiangqi\nmove h2e2 h9g7",
        "gomoku size=9 rule=renju\nposition fen 9/9/9/5o3/4x1x2/9/9/9/9 o",
    ] {
        let last_lines = |analyst: &str| {
            let script =
                format!("set analyst {analyst}\nset multipv 3\nnewgame {game}\ngo depth 4");
            let said = with_itself(&["--strict", "--json"], &script);
            assert_eq!(replies(&said, "analyst").len(), usize::from(analyst == "external"));
            let infos = replies(&said, "info");
            let line = |info: &Value| ["multipv", "score", "pv"].map(|key| info[key].clone());
            infos[infos.len() - 3..].iter().map(line).collect::<Vec<_>>()
        };
        assert_eq!(last_lines("external"), last_lines("builtin"), "{game}");
    }
}

#[test]
fn what_it_cannot_take_is_left_to_our_own_engine() {
    let late = "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 119 90";
    let doubled = "4k4/9/9/9/9/P8/P8/9/9/3K5 w";
    let cases = [
        ("newgame gomoku rule=caro", "rule"),
        ("newgame gomoku size=15x12", "rule"),
        ("newgame gomoku win=4", "rule"),
        ("newgame xiangqi rule=capture", "rule"),
        ("newgame gomoku opening=swap2\nmove h8 h9 j10", "position"),
        (&format!("newgame xiangqi\nposition fen {doubled}"), "position"),
    ];
    for (set_up, why) in cases {
        with_itself(
            &["--strict"],
            &format!("{set_up}\nexpect analyst builtin why={why} from go depth 1"),
        );
    }
    with_itself(
        &["--strict"],
        &format!(
            "newgame xiangqi level=9 opponent=black
            expect analyst builtin why=level from move h2e2
            expect analyst builtin why=request from go mate 1
            expect analyst external from go level 10 nodes 100
            set level 10
            expect analyst external from move b0c2
            position fen {late}
            expect analyst external from go depth 1"
        ),
    );
    // A GUI may play on past the limit.
    let script = format!("uci\nposition fen {late} moves a1a2\ngo depth 1");
    let said = with_itself(&[], &script);
    assert_eq!(starting(&said, "info string"), ["info string analyst builtin why=position"]);
}

#[test]
fn solve_stays_our_own() {
    let script = "newgame xiangqi\nposition fen 4k4/R8/9/9/9/9/9/9/9/1R1K5 w\nexpect solution win from solve";
    assert!(starting(&with_itself(&["--strict"], script), "analyst").is_empty());
}

#[test]
fn a_review_finds_the_blunder_and_says_who_thought() {
    let script = "newgame xiangqi\nmove h2e2 h9g7 b0c2 b7b3 c2b0 b3e3\nreview nodes 3000";
    let said = with_itself(&["--strict", "--json"], script);
    assert_eq!(replies(&said, "analyst").len(), 1);
    assert_eq!(replies(&said, "reviewed").len(), 6);

    let script = "newgame gomoku size=15\nmove h8 a1 i8 a3 j8 a5 k8 a7 l8\nreview nodes 3000";
    let said = with_itself(&["--strict", "--json"], script);
    let kinds: Vec<Value> = replies(&said, "analyst").iter().map(|it| it["kind"].clone()).collect();
    assert_eq!(kinds, ["builtin", "external", "builtin"]);
    let moves = replies(&said, "reviewed");
    assert_eq!((&moves[6]["mate"], &moves[6]["grade"]), (&2.into(), &"best".into()));
    assert_ne!(moves[1]["grade"], "best");
}

#[test]
fn the_other_dialects_use_it() {
    let said = with_itself(&[], "uci\nposition startpos\ngo depth 2 searchmoves a0a1");
    assert_eq!(starting(&said, "info string analyst external").len(), 1);
    assert_eq!(starting(&said, "bestmove a0a1").len(), 1);
    let said = with_itself(&[], "START 15\nINFO max_node 500\nTURN 7,7");
    assert!(said[1].starts_with("MESSAGE analyst external"), "{said:?}");
}

#[cfg(feature = "clients")]
#[test]
fn the_answers_of_analyse_do_not_depend_on_the_order() {
    let mut positions = [
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b",
        "9/9/9/3xo4/4x4/9/9/9/9 o",
        "9/9/9/3xo4/4x4/5o3/9/9/9 x",
    ];
    let analyse = |positions: &[&str], jobs| {
        with_itself(&["analyse", "-", "--depth", "4", "-j", jobs], &positions.join("\n"))
    };
    let mut answers = analyse(&positions, "1");
    for answer in &answers {
        assert_eq!(serde_json::from_str::<Value>(answer).unwrap()["analyst"]["name"], OWN_NAME);
    }
    positions.reverse();
    answers.reverse();
    assert_eq!(analyse(&positions, "3"), answers);
}

#[test]
fn a_wrong_argument_fails_at_the_start() {
    let cases = [
        ("xiangqi=no/such/engine", "the engine \"no/such/engine\" cannot be started"),
        ("snake=bot", "expected xiangqi=PATH or gomoku=PATH"),
        ("pikafish", "expected xiangqi=PATH or gomoku=PATH"),
    ];
    for (argument, message) in cases {
        let output = feed(&mut boardline(&["--engine", argument]), "isready");
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}
