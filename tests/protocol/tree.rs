//! Variations, notes, and several games in one process.

use boardline::{Engine, Reply};

use crate::process::{boardline, check, feed, lines, pipe, starting};

/// The moves of the tree after `script`, each with its ply.
fn shape(script: &str) -> String {
    let output = pipe(format!("newgame gomoku size=9\n{script}\ntree"));
    assert_eq!(starting(&output, "error"), [""; 0], "{script}");
    let value = |line: &str, key| {
        line.split(' ').find_map(|word| word.strip_prefix(key)).unwrap().to_owned()
    };
    let node = |line: &&str| format!("{}:{}", value(line, "ply="), value(line, "move="));
    starting(&output, "node").iter().skip(1).map(node).collect::<Vec<_>>().join(" ")
}

fn last_line(script: &str) -> String {
    let mut output = pipe(format!("newgame gomoku size=9\n{script}"));
    output.pop_if(|line| line == "ok");
    output.pop().unwrap()
}

#[test]
fn another_move_starts_a_variation_and_the_same_one_follows_its_line() {
    assert_eq!(
        shape("move 0,0 0,1 0,2\ngoto 1\nmove 1,1\ngoto 1\nmove 0,1 2,2"),
        "1:0,0 2:0,1 3:0,2 3:2,2 2:1,1"
    );
    assert_eq!(shape("move 0,0 0,1\ngoto -1\nmove 1,1 1,2\npromote"), "1:0,0 2:1,1 3:1,2 2:0,1");
    assert_eq!(
        shape("move 0,0 0,1 0,2\ngoto 1\nmove 1,1\ngoto start\ngoto 2\ndelete"),
        "1:0,0 2:1,1"
    );
}

#[test]
fn undo_removes_only_a_move_that_nothing_hangs_on() {
    assert_eq!(shape("move 0,0 0,1\nundo all"), "");
    assert_eq!(shape("move 0,0 0,1 0,2\ngoto 2\nundo 2"), "1:0,0 2:0,1 3:0,2");
    assert_eq!(shape("move 0,0\ncomment why\nmove 0,1\nundo 2"), "1:0,0");
    assert_eq!(shape("move 0,0\nmark !\nundo"), "1:0,0");
    assert_eq!(shape("move 0,0\ngoto 0\nmove 1,1\nundo"), "1:0,0");
    assert_eq!(shape("move 0,0\ngoto 0\nmove 1,1\ngoto 0\ngoto 1\nundo"), "1:0,0 1:1,1");
}

#[test]
fn redo_restores_what_was_taken_back_and_otherwise_steps_forward() {
    let history = |script| last_line(&format!("{script}\nhistory"));
    assert_eq!(history("move 0,0 0,1 0,2\ngoto start\nredo 2"), "history 0,0 0,1");
    assert_eq!(history("move 0,0\ngoto 0\nmove 1,1\nmark !\nundo\nredo"), "history 1,1");
    assert_eq!(history("move 0,0 0,1 0,2\nundo\ngoto start\nredo all"), "history 0,0 0,1 0,2");
    assert_eq!(history("move 0,0 0,1 0,2\nundo\ngoto 1\nundo\nredo 3"), "history 0,0 0,1 0,2");
    assert!(last_line("move 0,0 0,1\nundo\nmove 1,1\nredo").starts_with("error no-history"));
    assert!(last_line("move 0,0 0,1\nundo 2\nstate").contains(" node=0 next=none redo=2 "));
}

#[test]
fn a_target_out_of_range_is_refused() {
    for line in ["goto 3", "goto +1", "goto -3", "goto node=9", "goto 99999999999999999999999"] {
        assert!(
            last_line(&format!("move 0,0 0,1\n{line}")).starts_with("error no-history"),
            "{line}"
        );
    }
    for line in ["delete", "mark !", "undo all", "redo all"] {
        assert!(last_line(line).starts_with("error no-history"), "{line}");
    }
}

#[test]
fn a_resignation_belongs_to_its_node() {
    check(
        "newgame gomoku size=9
        move 0,0 0,1
        resign
        goto 1
        expect error game-over from move 0,1 0,2
        expect played 1,1 by=white number=2 from move 1,1
        goto 1
        expect result white-wins reason=resignation from goto end",
    );
}

#[test]
fn a_part_of_the_tree_has_the_lines_of_the_whole_and_moves_nothing() {
    let mut engine = Engine::new();
    let script = "newgame xiangqi seed=1;set notation wxf;auto 9 random;goto 2;\
        variation a0a1;auto 6 random;goto -3;move a1a0;auto 2 random;goto 0;variation i0i1;goto node=14";
    // A move that chance has made illegal only leaves the tree a branch short.
    for line in script.split(';') {
        let _ = engine.run(line);
    }
    let whole = engine.run("tree").unwrap();
    let state = engine.run("state").unwrap();
    assert!(whole.len() > 16);
    let ply = |node: &Reply| node.get("ply").unwrap().parse::<usize>().unwrap();
    for (index, top) in whole.iter().enumerate() {
        let below = whole[index + 1..].iter().take_while(|node| ply(node) > ply(top));
        let id = top.get("id").unwrap();
        for depth in [0, 1, 3, 99] {
            let near = below.clone().filter(|node| ply(node) <= ply(top) + depth);
            let expected: Vec<_> = [top].into_iter().chain(near).cloned().collect();
            assert_eq!(engine.run(&format!("tree node={id} depth={depth}")).unwrap(), expected);
            assert_eq!(engine.run("state").unwrap(), state);
        }
    }
    engine.run("expect error no-history from tree node=99").unwrap();
    engine.run("expect error bad-option from tree depth=-1").unwrap();
}

#[test]
fn the_opponent_answers_neither_goto_nor_variation() {
    assert_eq!(shape("set opponent white\nvariation 0,0 0,1 0,2\ngoto 1"), "1:0,0 2:0,1 3:0,2");
}

#[test]
fn a_comment_is_exact_in_json_and_one_line_in_text() {
    let script = r#"newgame snake
comment "12\r\n\"ok\"\u001b[2J"
tag Round 3
tree
tags"#;
    assert!(starting(&pipe(script), "node")[0].ends_with(r#"comment="12 ""ok"" [2J""#));
    let json = lines(&feed(&mut boardline(&["--json"]), script).stdout).concat();
    assert!(json.contains(r#""comment":"12\r\n\"ok\"\u001b[2J""#), "{json}");
    assert!(json.contains(r#"{"type":"tag","name":"Round","value":"3"}"#), "{json}");
}

#[test]
fn each_name_keeps_its_own_game() {
    let output = pipe(
        "newgame xiangqi\nh2e2\nuse b\nhistory\nnewgame snake\nu\nuse MAIN\nhistory\nuse b\nhistory",
    );
    assert_eq!(starting(&output, "history"), ["history h2e2", "history u"]);
    assert!(starting(&output, "error")[0].starts_with("error no-game"));

    let many: String = (1..=4096).map(|name| format!("use {name}\n")).collect();
    let output = pipe(many + "use main");
    assert!(output[4095].starts_with("error bad-option") && starting(&output, "error").len() == 1);
}

#[test]
fn a_line_of_100_000_moves_needs_no_stack() {
    let laps = "uldr".repeat(25_000);
    let output = pipe(format!(
        "newgame snake seed=1\nposition fen 8x8 4,4 - r 0,0 - 0 0 1 moves {laps}\ngoto start\n\
         goto end\npromote\ntree\nundo all\nredo all\ngoto 1\ndelete"
    ));
    assert_eq!(starting(&output, "error"), [""; 0]);
    assert_eq!(starting(&output, "node").len(), 100_001);
}

#[test]
fn observe_ends_each_change_with_the_state_and_the_legal_moves() {
    let output = pipe("set observe on\nnewgame snake size=4 seed=1\nmove uuu\nfen\nundo");
    let keywords: Vec<&str> = output.iter().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(
        keywords.join(" "),
        "ok game state legal ok played played played result state legal ok fen ok state legal ok"
    );
}
