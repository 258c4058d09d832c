//! Opponents, history and options.

use crate::process::{boardline, feed, lines, pipe, starting};

/// How many moves each `history` lists.
fn history_lengths(input: &str) -> Vec<usize> {
    let output = pipe(input);
    starting(&output, "history").iter().map(|line| line.split(' ').count() - 1).collect()
}

#[test]
fn the_opponent_answers_moves_and_nothing_else() {
    let input = "newgame gomoku opponent=white level=1\nplace 7 7\nhistory\nundo 1\nhistory\nredo\nhistory\n\
                 position startpos moves a1\nhistory\nauto\nhistory\nmove p1 p16 a16\nhistory";
    assert_eq!(history_lengths(input), [2, 1, 2, 1, 2, 6]);
    assert_eq!(history_lengths("newgame xiangqi opponent=red level=1\nhistory"), [1]);
}

#[test]
fn undo_and_redo_go_to_the_persons_turn() {
    let input = "newgame gomoku opponent=black level=1\nplace 0 0\nundo\nhistory\nundo\nhistory\nredo\nhistory\n\
                 resign\nundo\nhistory";
    assert_eq!(history_lengths(input), [1, 1, 3, 3]);
}

#[test]
fn it_is_the_person_who_resigns() {
    let output = pipe(
        "newgame xiangqi opponent=black\nposition startpos moves h2e2\nresign\nundo\nresign black",
    );
    let results = ["result black-wins reason=resignation", "result red-wins reason=resignation"];
    assert_eq!(starting(&output, "result"), results);
}

#[test]
fn a_failed_list_keeps_the_moves_to_redo() {
    assert_eq!(
        history_lengths("newgame gomoku\nmove a1 a2\nundo\nmove b1 b2 a1\nredo\nhistory"),
        [2]
    );
}

#[test]
fn a_ruling_ends_play_but_not_a_position() {
    let twice = "b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9";
    let output = pipe(format!(
        "newgame xiangqi\nmove {twice} h2e2\nmove {twice}\nposition startpos moves {twice} h2e2"
    ));
    assert!(output[2].starts_with("error game-over"));
    assert_eq!(output[output.len() - 3..], ["result draw reason=repetition", "ok", "ok"]);
}

#[test]
fn multipv_reports_distinct_lines() {
    for game in ["xiangqi", "gomoku\nmove h8 i9"] {
        let output = pipe(format!("set multipv 3\nnewgame {game}\ngo depth 3"));
        let lines = starting(&output, "info depth 3 multipv");
        let firsts = lines.iter().filter_map(|line| line.split(" pv ").nth(1)?.split(' ').next());
        assert_eq!(firsts.collect::<std::collections::HashSet<_>>().len(), 3, "{output:?}");
    }
}

#[test]
fn a_piped_game_sets_no_high_score() {
    let home = tempfile::tempdir().unwrap();
    let input = "newgame snake size=2 seed=1\nmove lurdlurdlurdlurd\nscores\n";
    let output = lines(&feed(boardline(&[]).env("BOARDLINE_HOME", home.path()), input).stdout);
    assert!(starting(&output, "result")[0].starts_with("result won"));
    assert!(starting(&output, "score").is_empty());
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn searchmoves_limits_the_choice() {
    let output = pipe("newgame xiangqi\ngo searchmoves a0a1 C2+7 depth 4\ngo searchmoves a0a5");
    assert!(["bestmove a0a1", "bestmove h2h9"].contains(&starting(&output, "bestmove")[0]));
    assert!(output.last().unwrap().starts_with("error illegal-move"));
    assert_eq!(starting(&pipe("newgame snake\ngo searchmoves d"), "bestmove"), ["bestmove d"]);
}

#[test]
fn json_gives_an_errors_facts() {
    let input = "newgame gomoku rule=renju\nmove h8 a1 i8 a3 j9 a5 j10 a7\nj8\nnewgame xiangqi\nb0d1\n\
                 import \"[Game \\\"Chinese Chess\\\"]\\n\\n1. b0d1\"";
    let output = lines(&feed(&mut boardline(&["--json"]), input).stdout);
    let errors = starting(&output, r#"{"type":"error""#);
    assert!(errors[0].ends_with(r#""foul":"double-three","square":[7,9]}"#), "{errors:?}");
    assert!(errors[1].ends_with(r#""square":"c0"}"#), "{errors:?}");
    assert!(errors[2].contains(r#""square":"c0","salvage":true,"lineno":3"#), "{errors:?}");
}

#[test]
fn the_language_changes_messages_and_never_keywords() {
    let output = pipe("set language zh\nnewgame xiangqi\nb0d1\nboard");
    assert_eq!(starting(&output, "error"), ["error illegal-move b0d1：蹩马腿（c0）"]);
    assert_eq!(output[output.len() - 2], "红方走棋");
}

#[test]
fn a_level_errs_afresh_in_each_position_that_is_set_up() {
    // Black has an open three in row 7, and White two stones that differ from one to the next.
    let asks: String = (1..=12)
        .map(|gap| format!("{gap}oo{}/15/15/15/15/15/15/7xxx5/15/15/15/15/15/15/15 o", 13 - gap))
        .map(|fen| format!("position fen {fen}\ngo\n"))
        .collect();
    for seed in 1..=3 {
        let output = pipe(format!("newgame gomoku size=15 level=1 seed={seed}\n{asks}"));
        let answers = starting(&output, "bestmove ");
        let blocks = answers.iter().filter(|answer| answer.starts_with("bestmove 7,")).count();
        assert_eq!(answers.len(), 12);
        assert!((1..12).contains(&blocks), "{answers:?}");
    }
}
