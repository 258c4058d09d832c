//! Clocks, and games that end off the board.

use crate::process::{pipe, starting};

/// The `clocks=` of each `state` line.
fn clocks(script: &str) -> Vec<[u64; 2]> {
    let read = |line: &&str| {
        let (first, second) = line.rsplit_once("clocks=").unwrap().1.split_once(';').unwrap();
        let second = second.split(' ').next().unwrap();
        [first, second].map(|millis| millis.parse().unwrap())
    };
    starting(&pipe(script), "state").iter().map(read).collect()
}

#[test]
fn clocks_run_from_the_first_move_and_gain_the_increment() {
    let times = clocks(
        "newgame xiangqi clock=10:00+300\nstate\nh2e2\nh9g7\nclocks stop\nstate\ngo depth 5\nstate",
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

/// The `running=` of each `state` line.
fn running(script: &str) -> Vec<String> {
    let read =
        |line: &&str| line.split_once("running=").unwrap().1.split(' ').next().map(Into::into);
    starting(&pipe(script), "state").iter().filter_map(read).collect()
}

#[test]
fn looking_back_and_trying_moves_leave_the_clocks_to_the_game() {
    let away =
        "newgame xiangqi clock=600+60\nh2e2\ngoto 0\nstate\nb2e2 b9c7\nstate\nundo\ndelete\nstate";
    assert_eq!(running(away), ["black"; 3]);
    assert!(clocks(away).iter().all(|times| times[0] == 600_000 && times[1] <= 600_000));
    let output = pipe(format!("{away}\nclocks 600000 0\ngoto 0\ngoto end"));
    assert_eq!(output[output.len() - 5..][..2], ["at node=0 ply=0 last=none", "ok"]);
    assert_eq!(starting(&output, "result"), ["result red-wins reason=time"]);
}

#[test]
fn clocks_pause_and_stand_after_a_load_until_they_are_started() {
    let pause = "newgame gomoku clock=600\n7,7\nclocks stop\nstate\ngoto 0\nclocks start\nstate";
    assert_eq!(running(pause), ["none", "white"]);
    let load = "import \"newgame gomoku clock=600\\nvariation 7,7\"\nstate";
    assert_eq!(running(&format!("{load}\nclocks start\nstate")), ["none", "white"]);
    assert_eq!(running(&format!("{load}\n7,8\nstate")), ["none", "black"]);
    assert_eq!(
        starting(&pipe(format!("{load}\nresign\nclocks start")), "error game-over").len(),
        1
    );
}

#[test]
fn undo_gives_back_the_time_before_the_move_even_after_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = format!("\"{}\"", folder.path().join("game.txt").display());
    let game = "newgame gomoku clock=600\nclocks 500000 400000\n7,7\nclocks 300000 200000\n7,8\n\
                clocks 100000 90000\nforfeit black\nclocks 0 90000";
    for reload in [String::new(), format!("save {path}\nload {path}")] {
        let times = clocks(&format!("{game}\n{reload}\nstate\n{}", "undo\nstate\n".repeat(3)));
        assert_eq!(times, [[0, 90_000], [100_000, 90_000], [300_000, 200_000], [500_000, 400_000]]);
    }
}

#[test]
fn a_move_can_be_played_after_a_fallen_flag_is_taken_back() {
    let script =
        "newgame gomoku clock=600\n7,7\nclocks 600000 20\ngo movetime 200\nstate\nundo\nstate";
    assert_eq!(clocks(script), [[600_000, 0], [600_000, 20]]);
    assert_eq!(starting(&pipe(format!("{script}\n7,8")), "played").len(), 2);
}

#[test]
fn a_promoted_line_takes_the_clocks_as_they_were_at_the_fork() {
    let script = "newgame gomoku clock=600\n7,7\nclocks 50000 40000\n7,8\nclocks 0 0\n\
                  goto 1\n8,8\npromote\nstate\n9,9\nstate";
    assert_eq!(clocks(script)[0], [50_000, 40_000]);
    assert_eq!(running(script), ["none", "white"]);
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
