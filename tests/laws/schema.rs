//! Every reply of the random games fits `boardline schema`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::GAMES;

/// Asked after each stretch of a game. Those that the game refuses give errors, which must fit too.
const QUESTIONS: &str = r#"
    state
    legal
    history
    fen
    board
    opening
    eval
    go nodes 50
    solve nodes 50
    perft 1 divide
    comment "a ""note"""
    mark !?
    label 0,1 a
    goto -1
    next
    movelist
    tree
    goto end
    move 0,0 0,0 a0a5
    nonsense
    save game.txt
    export native
    list .
    set book game.txt
    goto start
    book
    find
    merge game.txt
    set book none
    load game.txt
    load none.txt
"#;

/// For the replies that no random game gives.
const RARE: &str = r#"
    hello
    isready
    help
    settings snake
    settings gomoku
    scores
    newgame snake size=5 pilot=greedy seed=1
    auto all
    review
    newgame snake size=6 obstacles=12 seed=2
    auto all
    newgame xiangqi opponent=black level=1 clock=99:00 seed=1
    set multipv 2
    go depth 2
    position fen 4k4/9/9/9/r8/9/9/9/9/3K5 w
    draw
    position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w
    reveal
    guess a1d1
    import "1. h2e2 h9g7 2. a0a9"
    import "1. h2e2 h9g7 2. a0a9" salvage=on
    tag Event Club
    tags
    review nodes 50
    newgame gomoku rule=renju
    move h8 a1 i8 a3 g9 a5 g10 a7 g8
    move h8 h9 h10
    opening
"#;

fn boardline(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardline"));
    command.current_dir(folder).env("BOARDLINE_HOME", folder);
    command
}

fn replies(folder: &Path, arguments: &[&str], script: &str) -> Vec<Value> {
    let path = folder.join("script");
    fs::write(&path, script).unwrap();
    let mut command = boardline(folder);
    let output = command.arg("--json").args(arguments).stdin(File::open(path).unwrap()).output();
    let lines = String::from_utf8(output.unwrap().stdout).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_reply_fits_the_schema() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let printed = boardline(folder).arg("schema").output().unwrap().stdout;
    let schema: Value = serde_json::from_slice(&printed).unwrap();
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:replies", schema.clone()).unwrap();
    let whole = compiler.compile("urn:replies", &mut schemas).unwrap();

    let mut script = String::from("set hash 1\nset observe on\n");
    for (seed, game) in GAMES.iter().enumerate() {
        script += ["set notation plain\n", "set notation chinese\n"][seed % 2];
        script += &format!("newgame {game} seed={seed}\n");
        for stretch in ["2", "3", "60"] {
            script += &format!("auto {stretch} random{QUESTIONS}");
        }
    }
    let mut all = replies(folder, &[], &(script + RARE));
    let engine = format!("xiangqi={}", env!("CARGO_BIN_EXE_boardline"));
    all.extend(replies(folder, &["--engine", &engine], "hello\nnewgame xiangqi\ngo depth 1"));

    let mut unseen: BTreeSet<&str> =
        schema["$defs"].as_object().unwrap().keys().map(String::as_str).collect();
    for reply in &all {
        if let Err(error) = schemas.validate(reply, whole) {
            panic!("{reply}: {error:#}");
        }
        unseen.remove(reply["type"].as_str().unwrap());
    }
    // A high score takes a person, and a stall a pilot that gives up.
    assert!(unseen.is_subset(&["score", "stalled"].into()), "{unseen:?}");

    for wrong in [
        json!({ "type": "eval" }),
        json!({ "type": "eval", "cp": "1" }),
        json!({ "type": "eval", "cp": 1, "mate": 1 }),
        json!({ "type": "result", "outcome": "red-wins", "reason": "boredom" }),
    ] {
        assert!(schemas.validate(&wrong, whole).is_err(), "{wrong}");
    }
}
