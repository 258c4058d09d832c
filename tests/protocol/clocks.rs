//! Clocks, and games that end off the board.

use crate::process::{pipe, starting};

/// The `clocks=` of each `state` line.
fn clocks(script: &str) -> Vec<[u64; 2]> {
    let read = |line: &&str| {
        let (first, second) = line.rsplit_once("clocks=").unwrap().1.split_once(';').unwrap();
        [first, second].map(|millis| millis.parse().unwrap())
    };
    starting(&pipe(script), "state").iter().map(read).collect()
}

#[test]
fn clocks_run_from_the_first_move_and_gain_the_increment() {
    let times = clocks(
        "newgame xiangqi clock=10:00+300\nstate\nh2e2\nh9g7\ngoto end\nstate\ngo depth 5\nstate",
    );
    assert_eq!(times[0], [600_000; 2]);
    assert!(times[1][0] <= 600_000 && times[1][1] > 600_000, "{times:?}");
    assert_eq!(times[2], times[1]);
}

#[test]
fn a_fallen_flag_ends_the_game_when_it_is_next_looked_at() {
    let output = pipe("newgame gomoku clock=60\n7,7\nclocks 60000 0\n7,8\nstate");
    assert!(starting(&output, "error")[0].starts_with("error game-over"));
    assert_eq!(starting(&output, "result"), ["result black-wins reason=time"]);
}

#[test]
fn a_game_keeps_running_while_another_is_in_use() {
    let times = clocks(
        "newgame gomoku clock=600\n7,7\nuse b\nnewgame xiangqi\ngo movetime 20\nuse main\nstate",
    );
    assert!(times[0][1] < 599_990, "{times:?}");
}

#[test]
fn an_arbiter_can_rule_a_forfeit_and_only_a_timed_game_has_clocks() {
    let output = pipe("newgame xiangqi\nclocks 1 1\nforfeit red\nnewgame snake\ndraw\nforfeit red");
    assert_eq!(starting(&output, "result"), ["result black-wins reason=time"]);
    assert_eq!(starting(&output, "error unsupported").len(), 3);
}

#[test]
fn an_opponent_declines_a_draw_only_if_it_stands_better() {
    let offer = |opponent| {
        pipe(format!("newgame xiangqi handicap=two-horses\nset opponent {opponent}\ndraw"))
    };
    assert_eq!(offer("black")[3], "declined");
    for opponent in ["red", "none"] {
        assert_eq!(offer(opponent)[3], "result draw reason=agreement");
    }
}
