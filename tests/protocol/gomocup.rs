//! Gomocup and Yixin-Board.

use crate::process::{Talk, pipe};

/// The opponent has four in row 2 from column 1, and the engine holds its left end.
const FOUR: &str = "1,2,2\n2,2,2\n3,2,2\n4,2,2\n0,2,1\n9,6,1\n9,4,1";

#[test]
fn cells_are_column_first_on_a_board_that_is_not_square() {
    let output = pipe(format!(
        "INFO timeout_turn 0\r\nrectstart 12,7\r\nBOARD\r\n{FOUR}\r\nDONE\r\nTAKEBACK 5,2\nBEGIN"
    ));
    assert_eq!(output, ["OK", "5,2", "OK", "5,2"]);
}

#[test]
fn bad_commands_are_answered_and_change_nothing() {
    let input = "ABOUT\nTURN 1,1\nSTART 99\nSTART 15\nINFO max_node 500\nJUMP\nTURN 15,0\nTURN x\nTAKEBACK 1,1\n\
                 BOARD\n1,1,1\n1,1,2\n2,2,2\nDONE\nINFO rule 16\nTURN 1,1\nINFO rule 0\nTURN 1,1\nTURN 1,1";
    let output = pipe(input);
    let kinds: Vec<&str> = output[1..].iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(output[0].starts_with("name=\"boardline\", version=\""));
    let [before @ .., answer, "ERROR"] = &kinds[..] else { panic!("{output:?}") };
    assert_eq!(
        before,
        ["ERROR", "ERROR", "OK", "UNKNOWN", "ERROR", "ERROR", "ERROR", "ERROR", "ERROR"]
    );
    assert!(answer.contains(','));
}

#[test]
fn the_rule_decides_whether_six_wins() {
    let board = "BOARD\n1,1,1\n2,1,1\n3,1,1\n5,1,1\n6,1,1\n1,9,2\n2,9,2\n3,9,2\n4,9,2\n0,9,1\n9,12,2\n12,12,2\nDONE";
    let answer =
        |rule| pipe(format!("START 15\nINFO max_depth 3\nINFO rule {rule}\n{board}")).remove(1);
    assert_eq!([0, 1, 4].map(answer), ["4,1", "5,9", "5,9"]);
}

#[test]
fn yixin_gets_the_forbidden_points() {
    let board = "YXBOARD\n7,12,1\n0,0,2\n8,12,1\n0,2,2\n9,11,1\n0,4,2\n9,10,1\n0,6,2\nDONE";
    assert_eq!(
        pipe(format!("START 15\nINFO rule 2\n{board}\nYXSHOWFORBID")),
        ["OK", "FORBID 0912."]
    );
}

#[test]
fn yxstop_gets_the_move_now_and_end_leaves() {
    let mut talk = Talk::start();
    talk.send(
        "START 15\nINFO timeout_turn 900000000\nYXSHOWINFO\nYXBOARD\n7,7,2\n8,8,1\nDONE\nTURN 4,9",
    );
    talk.until("MESSAGE depth 2");
    talk.send("YXSTOP\nRESTART");
    let lines = talk.until("OK");
    assert!(lines[lines.len() - 2].starts_with(|c: char| c.is_ascii_digit()));
    talk.send("TURN 7,7\nEND");
    talk.wait();
}

/// Starts a search that no limit ends.
fn thinking() -> Talk {
    let mut talk = Talk::start();
    talk.send(
        "START 15\nINFO timeout_turn 900000000\nYXSHOWINFO\nBOARD\n7,7,2\n8,8,1\n4,9,2\nDONE",
    );
    talk.until("MESSAGE depth 3");
    talk
}

fn is_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
}

#[test]
fn piskvorks_move_now_gets_the_move() {
    let mut talk = thinking();
    talk.send("INFO timeout_turn 0\nABOUT");
    let lines = talk.until("name=");
    assert!(is_move(&lines[lines.len() - 2]), "{lines:?}");
}

#[test]
fn a_search_that_end_cuts_short_gives_no_move() {
    let mut talk = thinking();
    talk.send("END");
    assert!(!talk.wait().iter().any(|line| is_move(line)));

    let mut talk = thinking();
    talk.send("YXSTOP\nEND");
    assert!(is_move(talk.wait().last().unwrap()));
    assert_eq!(pipe("START 15\nBEGIN\nEND"), ["OK", "7,7"]);
}

#[test]
fn the_one_move_that_does_not_lose_is_played_without_waiting() {
    let mut talk = Talk::start();
    talk.ask("START 15\nINFO timeout_turn 900000000\nINFO max_depth 99");
    assert_eq!(talk.ask(&format!("BOARD\n{FOUR}\nDONE")), "5,2");
}

#[test]
fn rule_2_is_renju_from_the_first_line() {
    // Black's only five is an overline, so it must block White's four.
    let board = "BOARD\n1,1,1\n1,9,2\n2,1,1\n2,9,2\n3,1,1\n3,9,2\n5,1,1\n4,9,2\n6,1,1\n9,12,2\n0,9,1\n12,12,2\nDONE";
    assert_eq!(pipe(format!("INFO rule 2\nSTART 15\n{board}")), ["OK", "5,9"]);
}

#[test]
fn swap2board_is_answered_at_each_stage() {
    let answer = |stones: &str| {
        let output = pipe(format!("START 15\nINFO max_node 3000\nSWAP2BOARD\n{stones}\nDONE"));
        assert_eq!(output.len(), 2, "{output:?}");
        output[1].clone()
    };
    let points = |line: String| line.split(' ').filter(|word| is_move(word)).count();
    assert_eq!(points(answer("")), 3);
    // Black's stones are together in the middle, and White's in the corners; then the reverse.
    assert_eq!(answer("7,7\n0,0\n7,8"), "SWAP");
    assert_eq!(points(answer("0,0\n7,7\n14,14")), 1);
    assert_eq!(answer("7,7\n0,0\n7,8\n14,0\n8,7"), "SWAP");
    assert_eq!(points(answer("0,0\n7,7\n14,14\n7,8\n0,14")), 1);
    for refused in ["7,7", "7,7\n7,7\n8,8", "7,7\n8,8\n1,1\n2,2\n-1,40", "7,7\nx\n8,8"] {
        assert!(answer(refused).starts_with("ERROR "), "{refused}");
    }
}
