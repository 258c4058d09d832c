//! `list`, the book, `boardline convert`, and a record on the command line.

use std::collections::BTreeMap;
use std::fs;
use std::process::Output;

use tempfile::TempDir;

use crate::process::{boardline, feed, lines, starting};

const GAMES: &str = "\
[Red \"Ann Lee\"] [Black \"Bob\"] [Event \"Open\"] [Date \"2024.05.01\"] 1. h2e2 h9g7 1-0
[Red \"Cy\"] 1. a1a5 *
[Red \"Bob\"] 1. h2e2 h7e7 1-0
[Red \"Bob\"] 1. c3c4 g6g5 1/2-1/2
[Red \"Bob\"] 1. a3a4 h7e7 0-1
";

pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

pub fn run(folder: &TempDir, arguments: &[&str], input: &str) -> Output {
    feed(boardline(arguments).current_dir(folder), input)
}

pub fn replies(folder: &TempDir, input: &str) -> Vec<String> {
    lines(&run(folder, &[], input).stdout)
}

#[test]
fn a_list_has_a_line_for_each_game() {
    let folder = folder_of(&[("in/a.pgn", GAMES)]);
    let listed = replies(&folder, "list in/a.pgn count=2\nlist in from=3 player=BOB count=1");
    assert_eq!(
        listed[0],
        "entry game=1 plies=2 result=red-wins red=\"Ann Lee\" black=Bob event=Open date=2024.05.01 code=B0"
    );
    assert!(listed[1].starts_with("entry game=2 error=bad-record message=\"line 2: "));
    assert!(listed[3].starts_with("entry game=3 plies=2 result=red-wins red=Bob code=D0 file=in"));
    assert_eq!(listed.len(), 5);
}

#[test]
fn the_book_gives_results_for_the_mover() {
    let folder = folder_of(&[("a.pgn", GAMES)]);
    let said = replies(&folder, "set book a.pgn\nnewgame xiangqi\nh2e2\nset book nope\nbook");
    assert!(said[0].starts_with("warning ") && said[0].contains("game 2 of \"a.pgn\""));
    let mut moves = starting(&said, "book");
    moves.sort_unstable();
    let expected = ["h7e7", "h9g7"].map(|mv| format!("book {mv} games=1 wins=0 draws=0 losses=1"));
    assert_eq!(moves, expected);
    let without = replies(&folder, "set book a.pgn\nset book none\nnewgame xiangqi\nbook");
    assert!(starting(&without, "book").is_empty());
}

#[test]
fn the_engine_draws_book_moves_by_their_results_and_the_seed() {
    let folder = folder_of(&[("a.pgn", GAMES)]);
    let game = |seed| {
        format!("newgame xiangqi seed={seed}\ngo\nauto\nnewgame xiangqi seed={seed} opponent=red\n")
    };
    let said =
        replies(&folder, &format!("set book a.pgn\n{}", (0..100).map(game).collect::<String>()));
    assert!(starting(&said, "info").is_empty());
    let is_move = |line: &&String| line.starts_with("bestmove") || line.starts_with("played");
    let moves: Vec<&str> =
        said.iter().filter(is_move).filter_map(|line| line.split(' ').nth(1)).collect();
    let mut counts = BTreeMap::new();
    for same_seed in moves.chunks(3) {
        assert_eq!(same_seed, [same_seed[0]; 3]);
        *counts.entry(same_seed[0]).or_insert(0) += 1;
    }
    assert_eq!(counts.keys().copied().collect::<Vec<_>>(), ["c3c4", "h2e2"]);
    assert!(counts["h2e2"] > 3 * counts["c3c4"], "{counts:?}");

    let search = "set book a.pgn\nnewgame xiangqi\ngo depth 1 searchmoves a3a4 i3i4";
    assert_eq!(starting(&replies(&folder, search), "info").len(), 1);
}

#[test]
fn converting_names_each_game_that_fails_and_goes_on() {
    let folder = folder_of(&[("a.pgn", GAMES), ("b.txt", "h8 i9"), ("all.wxf", "notes")]);
    let output = run(&folder, &["convert", "a.pgn", "nope", "b.txt", "--out", "all.wxf"], "");
    assert_eq!(output.status.code(), Some(1));
    let complaints = lines(&output.stderr);
    for named in ["a.pgn: game 2: ", "nope: ", "b.txt: game 1: "] {
        assert_eq!(starting(&complaints, named).len(), 1, "{complaints:?}");
    }
    assert_eq!(starting(&replies(&folder, "list all.wxf"), "entry").len(), 4);
    assert_eq!(fs::read(folder.path().join("all.wxf.bak")).unwrap(), b"notes");
}

#[test]
fn converting_to_a_folder_keeps_names_apart_and_can_be_run_again() {
    let folder = folder_of(&[
        ("in/x/a.txt", "h8 i9"),
        ("in/x/a.sgf", "(;GM[4];B[aa])"),
        ("in/b.sgf", "(;GM[4];B[bb])(;GM[4];B[cc])"),
        ("in/README", "Some games"),
    ]);
    for _ in 0..2 {
        let output = run(&folder, &["convert", "in", "--out", "in/psq", "--format", "psq"], "");
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    for (name, history) in [("x/a", "0,0"), ("x/a-2", "7,7 6,8"), ("b-1", "1,1"), ("b-2", "2,2")] {
        let said = replies(&folder, &format!("load in/psq/{name}.psq\nhistory"));
        assert_eq!(starting(&said, "history"), [format!("history {history}")]);
    }
    assert_eq!(fs::read_dir(folder.path().join("in/psq")).unwrap().count(), 3);
}

#[test]
fn a_record_on_the_command_line_is_opened_and_a_script_is_run() {
    let folder = folder_of(&[
        ("a.pgn", GAMES),
        ("moves", "h0g2\nhistory"),
        ("typo", "newgam xiangqi\nh2e2"),
        ("convert", "isready"),
    ]);
    let history = |arguments, input| {
        let output = run(&folder, arguments, input);
        assert!(output.status.success(), "{output:?}");
        starting(&lines(&output.stdout), "history").concat()
    };
    assert_eq!(history(&["a.pgn"], "history"), "history h2e2 h9g7");
    assert_eq!(history(&["a.pgn", "moves"], ""), "history h2e2 h9g7 h0g2");
    assert!(lines(&run(&folder, &["typo"], "").stdout)[0].starts_with("error unknown-command"));
    assert_eq!(lines(&run(&folder, &["./convert"], "").stdout), ["readyok", "ok"]);
}

#[test]
fn converting_says_what_it_leaves_out() {
    let folder = folder_of(&[
        ("a.pgn", "Club games\n\n[Red \"A\"] 1. h2e2 $14 {good} *\n"),
        ("b.txt", "newgame xiangqi\n# my note\nposition startpos moves h2e2\n"),
    ]);
    let output = run(&folder, &["convert", "a.pgn", "b.txt", "--out", "all.wxf"], "");
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stderr).unwrap();
    for left_out in ["signs that judge", "comments", "outside its games", "# notes"] {
        assert!(said.contains(left_out), "{said}");
    }
}

#[test]
fn a_tool_reads_its_games_with_the_settings_that_it_is_given() {
    let folder = folder_of(&[]);
    fs::write(folder.path().join("a.sgf"), b"(;GM[4]PB[\xa5\xd2];B[hh])").unwrap();
    let convert =
        |set: &[&str]| run(&folder, &[&["convert", "a.sgf", "--out", "b.sgf"], set].concat(), "");
    assert!(convert(&["--set", "encoding=big5", "--set", "rule=renju"]).status.success());
    let written = fs::read_to_string(folder.path().join("b.sgf")).unwrap();
    assert!(written.contains("PB[甲]") && written.contains("RU[renju]"), "{written}");
    assert!(replies(&folder, "list a.sgf encoding=big5")[0].contains("black=甲"));
    for wrong in ["game=2", "encoding=morse", "rule=chess", "renju"] {
        assert!(!convert(&["--set", wrong]).status.success(), "{wrong}");
    }
}
