//! UCI and UCCI.

use crate::process::{Talk, pipe, starting};

/// Red mates with a0a9 or a0d0.
const MATE: &str = "3k5/8R/9/9/9/9/9/9/9/R3K4";

fn best(lines: &[String]) -> Vec<&str> {
    starting(lines, "bestmove ").iter().filter_map(|line| line.split(' ').nth(1)).collect()
}

#[test]
fn positions_are_read_as_guis_send_them() {
    let start = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR";
    for position in [
        format!("position fen {start} r"),
        format!("position fen {start} w 0 1 moves"),
        format!("fen {start} w - - 0 1"),
        "startpos moves".to_owned(),
    ] {
        let output = pipe(format!("uci\r\n{position}\r\ngo perft 2\r\n"));
        assert_eq!(starting(&output, "Nodes"), ["Nodes searched: 1920"], "{position}");
    }
}

#[test]
fn a_refused_position_gets_no_move_until_the_next() {
    for (opening, none) in [("uci", "bestmove (none)"), ("ucci", "nobestmove")] {
        let output = pipe(format!(
            "{opening}\nposition startpos moves h2h8\ngo depth 1\nposition fen {MATE} w\ngo depth 2"
        ));
        assert!(starting(&output, "info string")[0].contains("h2h8"));
        assert_eq!(starting(&output, none).len(), 1);
        assert!(output.last().unwrap().starts_with("bestmove "));
    }
}

#[test]
fn mates_are_scored_in_each_dialects_way() {
    let score = |opening| pipe(format!("{opening}\nposition fen {MATE} w\ngo depth 3")).join("\n");
    assert!(score("uci").contains(" score mate 1 "));
    assert!(score("ucci").contains(" score 9999 "));
}

#[test]
fn banned_moves_are_avoided_until_the_next_position() {
    let position = "position fen 4k4/9/9/9/9/9/9/9/r8/R2K5 w";
    let output =
        pipe(format!("ucci\n{position}\nbanmoves a0a1\ngo depth 4\n{position}\ngo depth 4\n"));
    assert!(matches!(best(&output)[..], [first, "a0a1"] if first != "a0a1"), "{output:?}");
    assert_eq!(best(&pipe("uci\ngo depth 3 searchmoves a3a4")), ["a3a4"]);
}

#[test]
fn the_gui_is_the_judge_of_repetitions() {
    let output = pipe(format!(
        "uci\nposition startpos moves{}\ngo depth 2",
        " b0c2 b9c7 c2b0 c7b9".repeat(3)
    ));
    assert!(matches!(best(&output)[..], [mv] if mv != "(none)"));
}

#[test]
fn isready_is_answered_in_mid_search_and_quit_ends_it() {
    let mut talk = Talk::start();
    talk.send("uci\ngo infinite");
    talk.until("info depth 2");
    talk.send("isready");
    assert!(best(&talk.until("readyok")).is_empty());
    talk.send("quit");
    assert_eq!(best(&talk.wait()).len(), 1);
}

#[test]
fn pondering_holds_its_move_until_the_hit() {
    let mut talk = Talk::start();
    talk.send("ucci\nsetoption usemillisec true\ngo ponder time 100 depth 2");
    talk.until("info depth 2");
    assert_eq!(talk.ask("isready"), "readyok");
    assert!(talk.ask("ponderhit").starts_with("bestmove "));
    assert_eq!(talk.ask("stop"), "nobestmove");
    assert_eq!(talk.ask("quit"), "bye");
}

#[test]
fn the_end_of_input_stops_only_what_has_no_bound() {
    let output = pipe("uci\ngo wtime 900000000 btime 900000000\ngo ponder depth 99\ngo depth 6\n");
    assert_eq!(best(&output).len(), 3);
    assert!(starting(&output, "info").last().unwrap().starts_with("info depth 6 "));
}

#[test]
fn options_are_taken_in_either_spelling_or_refused_aloud() {
    let output = pipe(
        "ucci\nsetoption Threads 2\nsetoption name MultiPV value 2\nsetoption hashsize 99999999\ngo depth 2",
    );
    assert_eq!(starting(&output, "info depth 2 multipv").len(), 2);
    assert!(matches!(starting(&output, "info string")[..], [line] if line.contains("1 to 65536")));
}

#[test]
fn newgame_returns_to_the_native_protocol() {
    let output = pipe("uci\nnewgame snake\nmove u\n");
    assert!(output[output.len() - 2].starts_with("played u "));
}
