//! Labels, `next`, `merge` and `transform`.

use std::fs;
use std::path::Path;

use boardline::{Engine, ErrorCode};

use crate::process::{boardline, feed, lines};

const HEADER: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// The replies to the script's last line.
fn run(engine: &mut Engine, script: &str) -> Vec<String> {
    let mut replies = Vec::new();
    for line in script.lines() {
        replies = engine.run(line).unwrap_or_else(|error| panic!("{line}: {error}"));
    }
    replies.iter().map(ToString::to_string).collect()
}

fn after(script: &str) -> Engine {
    let mut engine = Engine::new();
    run(&mut engine, script);
    engine
}

fn labels(engine: &mut Engine) -> String {
    engine.run("state").unwrap()[0].get("labels").unwrap()
}

fn file(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> String {
    fs::write(folder.join(name), bytes).unwrap();
    format!("\"{}\"", folder.join(name).display())
}

#[test]
fn a_library_has_labels_on_moves_and_on_other_points() {
    let folder = tempfile::tempdir().unwrap();
    // After h8: h9 is `a`, g9 is no move but `?`, and i9 is `c` and has a bookmark.
    let nodes = b"\x78\x00\x68\xc1\0\x01a\0\x67\xc3\0\x01?\0\x69\x51\0\x01c\0";
    let path = file(folder.path(), "theory.lib", [HEADER, nodes].concat());
    let engine = &mut after(&format!("load {path}\ngoto 1"));
    assert_eq!(labels(engine), "6,6:?;6,7:a;6,8:c");
    let next = ["next 6,7 node=2 lines=1 label=a", "next 6,8 node=3 lines=1 label=c"];
    assert_eq!(run(engine, "next"), next);

    let copy = file(folder.path(), "copy.lib", "");
    assert_eq!(run(engine, &format!("save {copy}")), [""; 0]);
    let written = b"\0\0\x78\x00\x68\xc1\0\x01a\0\x69\xd1\0\x01c\0\x67\x43\0\x01?\0";
    assert_eq!(fs::read(folder.path().join("copy.lib")).unwrap()[HEADER.len()..], *written);
}

#[test]
fn a_library_is_checked_by_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = |nodes: &[u8]| file(folder.path(), "theory.lib", [HEADER, nodes].concat());
    let moves = |engine: &mut Engine| -> Vec<String> {
        engine.run("tree").unwrap().iter().filter_map(|node| node.get("move")).skip(1).collect()
    };
    // h9 comes twice, and then a second stone on h8.
    let repeated = path(b"\x78\x00\x68\x80\x69\x40\x68\x80\x67\x40\x78\x00\x01\x40");
    let engine = &mut Engine::new();
    let replies = run(engine, &format!("load {repeated}"));
    assert!(replies[2].starts_with("warning a variation was cut short"), "{replies:?}");
    assert_eq!(moves(engine), ["7,7", "6,7", "6,8", "6,6"]);

    // Black's fifth stone makes two threes.
    let trap = b"\x78\0\x01\0\x79\0\x03\0\x6a\0\x05\0\x5a\0\x07\0\x7a";
    let foul = run(engine, &format!("load {}", path(&[trap, &b"\x40"[..]].concat())));
    assert!(foul[0].contains("rule=renju") && foul[2].ends_with("reason=forbidden"), "{foul:?}");
    let on = run(engine, &format!("load {}", path(&[trap, &b"\0\x09\x40"[..]].concat())));
    assert!(on[0].contains("rule=freestyle") && moves(engine).len() == 10, "{on:?}");
}

#[test]
fn shapes_show_as_labels_and_are_written_as_they_came() {
    let sgf = "(;GM[4]SZ[15];B[hh]LB[hi:A][hh:1]TR[hh]SQ[aa:bb]AR[aa:cb])";
    let engine = &mut after(&format!("import \"{sgf}\""));
    assert_eq!(labels(engine), "0,0:□;0,1:□;1,0:□;1,1:□;7,7:1;8,7:A");
    let has = |engine: &mut Engine, text| run(engine, "export sgf")[0].contains(text);
    assert!(has(engine, "LB[hh:1][hi:A]TR[hh]SQ[aa:bb]AR[aa:cb]"));
    run(engine, "transform mirror");
    assert!(has(engine, "LB[hh:1][hi:A]TR[hh]SQ[na:ob]AR[oa:mb]"));
    run(engine, "transform mirror\nlabel 0,0\nlabel 0 1 x\nlabel h8");
    assert!(has(engine, "LB[ba:x][hi:A]SQ[ab][bb]AR[aa:cb]"));
}

#[test]
fn an_earlier_saves_sgf_labels_are_labels() {
    let save = "# boardline save, version 2\nnewgame gomoku size=15\nvariation 7,7\n\
                # sgf LB [\"hi:A\",\"zz:B\"]\n# sgf TR [\"hh\"]\n";
    let engine = &mut after(&format!("import {}", serde_json::Value::from(save)));
    assert_eq!(labels(engine), "7,7:△;8,7:A");
    assert!(run(engine, "export sgf")[0].contains("LB[hi:A][zz:B]TR[hh]"));
}

#[test]
fn a_save_that_loses_labels_says_so_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let engine = &mut after("newgame xiangqi\nmove h2e2\nlabel e6 ?");
    assert!(run(engine, "export pgn")[1].contains("labels"));
    let path = file(folder.path(), "game.txt", "");
    let replies = run(engine, &format!("save {path}\nlabel e6\nsave {path}"));
    assert!(replies[0].contains("lacks the labels"), "{replies:?}");
    assert!(fs::read_to_string(folder.path().join("game.txt.bak")).unwrap().contains("label e6 ?"));
}

#[test]
fn a_board_shows_each_label_and_none_passes_for_a_piece() {
    let engine = &mut after(
        "newgame gomoku size=5\nmove 2,2\nlabel 0,0 a\nlabel 0,1 胜\nlabel 0,2 x\nlabel 0,3 longer\nlabel 2,2 1",
    );
    let board = run(engine, "board").remove(0);
    assert!(board.contains(" 0  a  胜 *  *  .  0\n"), "{board}");
    assert!(board.contains("\n   0,2: x   0,3: longer   2,2: 1\n"), "{board}");

    let engine = &mut after("newgame xiangqi\nlabel e5 1\nlabel 5,4 c\nlabel h2 <&>");
    let board = run(engine, "board").remove(0);
    assert!(board.contains("5 . . . . 1 . . . .\n4 . . . . * . . . .\n"), "{board}");
    assert!(board.contains("\n   e4: c   h2: <&>\n"), "{board}");
    assert!(run(engine, "export svg")[0].contains(">&lt;&amp;&gt;</text>"));
}

#[test]
fn a_bad_label_is_refused() {
    for (game, line, code) in [
        ("gomoku", "label", ErrorCode::Syntax),
        ("gomoku", "label z1 a", ErrorCode::OffBoard),
        ("gomoku", "label a1 \"a\u{1b}\"", ErrorCode::Syntax),
        ("xiangqi", "label h2e2 a", ErrorCode::Syntax),
        ("snake", "label 1,1 a", ErrorCode::Unsupported),
        ("snake", "next", ErrorCode::Unsupported),
        ("xiangqi", "transform rotate", ErrorCode::Unsupported),
        ("gomoku size=16 opening=pro", "transform mirror", ErrorCode::Unsupported),
    ] {
        let error = after(&format!("newgame {game}")).run(line).unwrap_err();
        assert_eq!(error.code(), code, "{line}");
    }
}

#[test]
fn next_follows_another_order_of_moves_and_the_mirror() {
    let engine = &mut after(
        "newgame xiangqi\nvariation g3g4 h9g7 h0g2 i9h9\nmark !\ngoto start\nvariation b0c2 b9c7 c3c4",
    );
    assert_eq!(run(engine, "next"), ["next a9b9 node=4 lines=1 mark=!"]);
}

#[test]
fn merge_turns_each_game_and_leaves_out_what_does_not_fit() {
    let folder = tempfile::tempdir().unwrap();
    let games = "(;GM[4]SZ[15]PB[Ann];B[hh];W[ih]C[direct]LB[jg:a];B[jg])\n\
                 (;GM[4]SZ[15]PB[Bob];B[hh];W[hi];B[aa])\n(;GM[4]SZ[9];B[ee])";
    let path = file(folder.path(), "games.sgf", games);
    let engine = &mut after("newgame gomoku rule=renju\nmove h8 h9\ncomment mine");
    assert_eq!(run(engine, &format!("merge {path} player=ann")), ["merged games=1 moves=1"]);
    assert!(run(engine, "tree node=2")[0].contains("comment=\"mine direct\""));
    assert!(run(engine, "next")[0].ends_with("node=3 lines=1 label=a"));

    let replies = run(engine, &format!("merge {path}"));
    assert_eq!(replies[0], "merged games=2 moves=1");
    assert!(replies[1].contains("game 3") && replies[1].contains("9x9"), "{replies:?}");
    let error = after("newgame xiangqi").run(&format!("merge {path}")).unwrap_err();
    assert_eq!(error.code(), ErrorCode::Unsupported);
}

#[test]
fn merge_keeps_the_game_and_hangs_a_problem_where_its_position_is() {
    let folder = tempfile::tempdir().unwrap();
    let problem = file(folder.path(), "problem.txt", "");
    let mirrored = &mut after("newgame xiangqi\nmove b2e2");
    let fen = run(mirrored, "fen").remove(0);
    run(mirrored, &format!("position {fen} moves b9c7 b0c2\nresign\nsave {problem}"));

    let engine = &mut after("newgame xiangqi\nmove h2e2 h9g7\ntag Result 1-0");
    assert_eq!(run(engine, &format!("merge {problem}")), ["merged games=1 moves=1"]);
    assert!(run(engine, "export pgn")[0].contains("[Result \"1-0\"]"));
    assert_eq!(run(engine, "next"), ["next h0g2 node=3 lines=1"]);
}

#[test]
fn transform_keeps_the_result_the_clocks_and_what_was_taken_back() {
    let engine = &mut after(
        "newgame xiangqi handicap=horse clock=60\nmove h2e2 h9g7\nclocks stop\nclocks 5000 7000\n\
         tag Result 0-1\ntransform mirror",
    );
    run(engine, "expect state clocks=5000;7000 last=b9c7\nexpect tag Result value=0-1 from tags");
    run(engine, "undo\ntransform mirror\nredo\nexpect tag Result value=0-1 from tags");
    assert_eq!(run(engine, "history"), ["history h2e2 h9g7"]);
    assert!(!run(engine, "export native")[0].contains("position"));

    let engine = &mut after("newgame gomoku size=7x5\nmove 0,1\nlabel 4,6 a");
    assert!(run(engine, "transform rotate")[0].contains("size=5x7"));
    assert_eq!(
        (run(engine, "history"), labels(engine)),
        (vec!["history 1,4".into()], "6,0:a".into())
    );
}

#[test]
fn convert_merges_games_into_one_tree() {
    let folder = tempfile::tempdir().unwrap();
    let games = "[Red \"Ann\"]\n1. h2e2 h9g7 1-0\n\n[Red \"Ann\"]\n1. b2e2 b7e7 0-1\n\n\
                 [Red \"Bob\"]\n1. c3c4 *\n";
    file(folder.path(), "games.pgn", games);
    let arguments = ["convert", "games.pgn", "--merge", "--where", "red=ann", "--out", "-"];
    let output = feed(boardline(&arguments).current_dir(folder.path()), "");
    assert!(output.status.success(), "{:?}", lines(&output.stderr));
    let pgn = serde_json::Value::from(String::from_utf8(output.stdout).unwrap());
    let engine = &mut after(&format!("import {pgn}\ngoto 1"));
    assert_eq!(run(engine, "next"), ["next h9g7 node=2 lines=1", "next h7e7 node=3 lines=1"]);
    assert!(!pgn.to_string().contains("Ann"));
}

#[test]
fn redo_puts_a_variation_back_in_its_place() {
    let engine = &mut after(
        "newgame gomoku\nmove 0,0\ngoto 0\nmove 1,1\ngoto 0\nmove 2,2\ngoto node=2\nundo\nredo\ngoto 0",
    );
    run(engine, "expect state next=0,0;1,1;2,2");
}

#[test]
fn tree_gives_the_outcome_of_a_line_that_is_won_on_the_board() {
    let engine = &mut after("newgame gomoku size=3 win=3\nmove a1 b1 a2 b2 a3\ngoto 2");
    assert!(run(engine, "tree")[5].ends_with("outcome=black-wins reason=line"));
    assert_eq!(run(engine, "history"), ["history 2,0 2,1"]);
}
