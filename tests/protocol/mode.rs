//! Playing, looking back and studying, for a client that gives its game a mode.

use crate::process::{check, pipe, starting};

const TIMED: &str = "newgame gomoku size=9 opponent=white level=1 clock=100:00 seed=1\nmode play";

#[test]
fn the_opponents_move_is_due_and_its_clock_runs_only_in_play() {
    check(&format!(
        "{TIMED}
        expect state mode=play running=none
        move 4,4
        expect state moves=1 mode=play running=white
        goto start
        expect state mode=look running=none
        goto end
        expect state mode=play running=white
        mode study
        expect state mode=study running=none
        mode look
        expect state mode=look running=none
        playon
        expect state mode=play running=white
        move 0,0
        goto 1
        expect state mode=look running=black
        mode play
        set opponent black
        expect state moves=2 mode=look running=none
        mode none
        auto
        move 8,8
        expect state moves=5"
    ));
}

#[test]
fn study_lengthens_a_record_but_not_a_game() {
    check(&format!(
        "{TIMED}
        move 4,4 0,0 4,5 0,2 4,3 8,8
        mode study
        solve annotate
        move 1,1 2,2
        expect movelist plies=6 from movelist
        expect state moves=8 running=black
        promote
        expect state running=black
        newgame gomoku
        mode study
        move 1,1 2,2
        expect movelist plies=2 from movelist
        mode play
        mode study
        move 3,3
        expect movelist plies=2 from movelist
        newgame xiangqi
        mode study
        move b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9
        expect state status=over
        move h2e2
        expect movelist plies=8 outcome=draw from movelist"
    ));
}

#[test]
fn the_line_that_is_played_is_the_game_unless_that_has_ended() {
    check(&format!(
        "{TIMED}
        move 4,4 0,0 4,5 0,2
        goto 2
        move 5,5
        expect movelist plies=3 main=yes from movelist
        undo
        expect movelist plies=2 from movelist
        expect state mode=play running=black
        resign
        undo
        expect state redo=0 running=black
        resign
        goto start
        expect error off-board from move 9,9
        expect state mode=look
        move 1,1
        expect state mode=study
        expect movelist plies=2 reason=resignation from movelist"
    ));
}

#[test]
fn a_record_opens_in_study_unless_an_opponent_waits() {
    check(
        r#"import "1. h2e2 h9g7"
        mode open
        expect state mode=study moves=2
        import "1. h2e2 {Central} h9g7"
        mode open
        expect state mode=study moves=0
        import "newgame xiangqi clock=10:00\nvariation h2e2 h9g7\nset opponent black"
        mode open
        expect state mode=play moves=2 running=none
        newgame snake
        expect error unsupported from mode open"#,
    );
}

#[test]
fn time_that_is_spent_comes_off_the_clock_that_runs() {
    check(&format!(
        "{TIMED}
        move 4,4 0,0
        clocks stop
        clocks spend 9000000
        expect state status=playing running=none
        clocks start
        clocks spend 9000000
        expect result white-wins reason=time"
    ));
}

#[test]
fn a_copy_resumes_with_the_same_mode_cursor_and_clock() {
    let steps = ["move 1,1", "goto 1", "mode study", "move 2,2", "clocks stop", "playon", "resign"];
    for count in 0..=steps.len() {
        let script = format!("{TIMED}\nmove 4,4 0,0\n{}", steps[..count].join("\n"));
        let mut engine = boardline::Engine::new();
        for line in script.lines() {
            engine.run(line).unwrap();
        }
        let mut ask = |line: &str| -> serde_json::Value {
            serde_json::from_str(&engine.run(line).unwrap()[0].to_json()).unwrap()
        };
        let lines = |list: &serde_json::Value| -> Vec<String> {
            serde_json::from_value(list.clone()).unwrap()
        };
        let record = serde_json::json!(lines(&ask("export native")["lines"]).join("\n"));
        let resume = lines(&ask("movelist")["resume"]).join("\n");
        let essence = |output: &[String]| {
            assert_eq!(starting(output, "error"), [""; 0], "{script}");
            let words = starting(output, "state")[0].split(' ');
            let keys = ["cells=", "mode=", "running=", "status="];
            let kept = words.filter(|word| keys.iter().any(|key| word.starts_with(key)));
            kept.map(String::from).collect::<Vec<_>>()
        };
        let copy = pipe(format!("import {record}\n{resume}\nstate"));
        assert_eq!(essence(&copy), essence(&pipe(format!("{script}\nstate"))), "{script}");
    }
}

#[test]
fn redo_in_play_leaves_tried_moves_alone() {
    check(&format!(
        "{TIMED}
        move 4,4 0,0
        mode study
        move 5,5
        mode play
        expect error no-history from redo
        expect movelist plies=2 from movelist"
    ));
}
