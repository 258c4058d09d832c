//! Swap2, between brains that are shell scripts.

use serde_json::{Value, json};

use crate::folder::Folder;

/// It answers `SWAP2BOARD` with its first, second or third argument for none, three or five stones.
/// Asked for an ordinary move, it resigns in the only way that the protocol has.
const BRAIN: &str = r#"while read command rest; do case $command in
    START) echo OK;;
    SWAP2BOARD) stones=0
        while read point && [ "$point" != DONE ]; do stones=$((stones + 1)); done
        case $stones in 0) echo "$1";; 3) echo "$2";; *) echo "$3";; esac | tr _ ' ';;
    DONE|TURN|BEGIN) echo ERROR;;
esac; done"#;
const THREE: &str = "7,7_8,7_9,9";

/// A pair of games between `a` and `b`, who answer alike.
fn play(answers: &str, flags: &str) -> (Folder, Value) {
    let folder = Folder::new();
    folder.write("brain", BRAIN);
    let summary = folder.summary(&format!(
        "gomoku opening=swap2 --games 2 --record games --log log {flags} \
         --each sh brain {answers} --engine name=a --engine name=b"
    ));
    (folder, summary)
}

#[test]
fn each_choice_gives_the_colours_that_the_protocol_means() {
    // In the first game `a` opens. Whoever is then asked for a move loses.
    for (choices, black, result) in [
        ("SWAP", "PB[b]", "RE[B+"),
        ("1,1", "PB[a]", "RE[W+"),
        ("1,1_2,1 SWAP", "PB[a]", "RE[B+"),
        ("1,1_2,1 3,1", "PB[b]", "RE[W+"),
    ] {
        let (folder, summary) = play(&format!("{THREE} {choices}"), "");
        assert_eq!(summary["engines"][0]["losses_by"], json!({ "error": 1 }), "{summary}");
        let games = folder.read("games");
        let first = games.split("\n\n").next().unwrap();
        assert!(first.contains(black) && first.contains(result), "{choices}: {games}");
        assert!(first.contains("B[hh]") && first.contains("W[ih]"), "{games}");
        let log = folder.read("log");
        assert!(log.contains("< BOARD\n") && !log.contains("< TURN"), "{log}");
    }
}

#[test]
fn a_reply_that_breaks_the_rule_forfeits() {
    for (answers, reason) in [
        ("SWAP", "illegal-move"),
        ("7,7_8,7", "illegal-move"),
        ("7,7_8,7_7,7", "illegal-move"),
        ("7,7_8,7_9,9 1,1_2,1_3,1", "illegal-move"),
        ("7,7_8,7_9,9 1,1_2,1 3,1_4,1", "illegal-move"),
    ] {
        let (_, summary) = play(answers, "");
        assert_eq!(summary["engines"][0]["losses_by"], json!({ reason: 1 }), "{answers}");
    }
}

#[test]
fn a_brain_without_swap2_ends_the_match() {
    let folder = Folder::new();
    folder.write("brain", BRAIN);
    for answers in ["UNKNOWN_command", &format!("{THREE} ERROR_command")] {
        let output = folder.run(&format!(
            "gomoku opening=swap2 --each sh brain {answers} --engine name=a --engine name=b"
        ));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(" refused opening=swap2: ") && said.contains(" command"), "{said}");
        assert!(!output.status.success() && output.stdout.is_empty());
    }
}

/// It complains of each stone without an owner, and then answers as for an empty board. It adds two
/// stones to three, and takes Black of five.
const WANTS_OWNERS: &str = r#"while read command rest; do case $command in
    START) echo OK;;
    SWAP2BOARD) owners=
        while read point && [ "$point" != DONE ]; do case $point in
            *,*,*) owners=$owners${point##*,};; *) echo ERROR no colour;; esac; done
        case $owners in '') echo 7,7 8,7 9,9;; 212) echo 1,1 2,1;; 21212) echo SWAP;; esac;;
    DONE) echo 0,0;;
esac; done"#;

#[test]
fn a_brain_that_wants_owners_gets_them() {
    let folder = Folder::new();
    folder.write("brain", WANTS_OWNERS);
    let summary = folder.summary(
        "gomoku opening=swap2 --games 2 --max-plies 4 --record games \
         --each sh brain --engine name=a --engine name=b",
    );
    assert_eq!(summary["draws_by"], json!({ "max-plies": 2 }), "{summary}");
    assert_eq!(folder.read("games").matches("B[cb]").count(), 2);
}

#[test]
fn a_match_may_place_the_first_three_stones() {
    let (_, summary) =
        play("UNKNOWN 0,0_14,0 SWAP", "--random-plies 3 --even-nodes 50 --max-plies 2");
    assert_eq!(summary["draws_by"], json!({ "max-plies": 2 }), "{summary}");

    let folder = Folder::new();
    folder.write("book", "h8 h9 h10\nh8 h9");
    for (arguments, message) in [
        ("opening=swap2 --openings book", "book:2: it stops within"),
        ("opening=swap2 --random-plies 4", "0 or 3"),
        ("opening=rif", "only opening=swap2"),
    ] {
        folder.assert_refused(&format!("gomoku {arguments} --engine a --engine b"), message);
    }
}
