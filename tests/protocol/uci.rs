//! UCI and UCCI.

use crate::process::{Talk, boardline, feed, lines, pipe, starting};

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

#[test]
fn a_handshake_switches_until_a_game_has_begun() {
    assert_eq!(pipe("isready\nset threads 2\nuci").last().unwrap(), "uciok");
    assert_eq!(pipe("nonsense\nuse other\nUCCI").last().unwrap(), "ucciok");
    for begun in ["newgame snake", "newgame snake\nuse other"] {
        assert!(pipe(format!("{begun}\nuci")).last().unwrap().starts_with("error unknown-command"));
    }
}

#[test]
fn the_uci_flag_needs_no_handshake() {
    let output =
        feed(&mut boardline(&["--uci"]), format!("isready\nposition fen {MATE} w\ngo depth 2"));
    let output = lines(&output.stdout);
    assert_eq!(output[0], "readyok");
    assert!(output[1].contains(" score mate 1 ") && best(&output).len() == 1, "{output:?}");
}

#[test]
fn vinxiangqi_gets_a_bestmove_for_each_go() {
    let output = pipe(
        "uci\nucci\nsetoption Threads 1\nposition fen 9/9 w\ngo movetime 100 depth 3\n\
         position startpos\ngo movetime 9000 depth 3",
    );
    assert!(matches!(best(&output)[..], ["(none)", mv] if mv.len() == 4), "{output:?}");
}

#[test]
fn tchess_finds_its_fields_in_pikafishs_order() {
    let keys = |options: &str| {
        let output = pipe(format!(
            "uci\nsetoption name Threads value 1\nsetoption name Hash value 1\n{options}\nstop\n\
             position startpos moves h2e2\ngo depth 9"
        ));
        let words: Vec<&str> = starting(&output, "info depth 9")[0].split(' ').collect();
        let number = |key| words[words.iter().position(|&word| word == key).unwrap() + 1];
        assert!(number("seldepth").parse::<u32>().unwrap() > 9);
        assert!((1..=1000).contains(&number("hashfull").parse::<u32>().unwrap()));
        let is_key = |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase());
        words.into_iter().filter(is_key).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(keys(""), "info depth seldepth multipv score cp nodes nps hashfull time pv");
    assert!(keys("setoption name UCI_ShowWDL value true").contains(" cp wdl nodes "));
}

#[test]
fn d_ends_with_the_fen_the_key_and_the_checkers() {
    let ending = |position: &str| {
        let output = pipe(format!("uci\nposition {position}\nd"));
        output[output.len() - 3..].to_vec()
    };
    let checked = ending("fen 3k5/9/4N4/9/9/9/9/9/9/3RK4 b");
    assert_eq!(checked[0], "Fen: 3k5/9/4N4/9/9/9/9/9/9/3RK4 b - - 0 1");
    assert_eq!(checked[2], "Checkers: d0 e7");
    let start = ending("startpos");
    assert_eq!(start[2], "Checkers: ");
    assert_ne!(start[1], checked[1]);
    assert_eq!(start[1], ending("startpos moves b0c2 b9c7 c2b0 c7b9")[1]);
}

#[test]
fn probe_tells_what_is_known_of_a_position_and_leaves_the_current_one() {
    let mate = format!("fen {MATE} w");
    let output = pipe(format!(
        "ucci\nposition {mate}\nprobe {mate}\ngo depth 3\nprobe {mate}\nprobe startpos\nprobe fen x\ngo depth 3"
    ));
    let found = best(&output);
    let known =
        format!("pophash bestmove {} lowerbound 9999 depth 3 upperbound 9999 depth 3", found[0]);
    assert_eq!(starting(&output, "pophash"), ["pophash", &known, "pophash", "pophash"]);
    assert_eq!(found[1], found[0]);
}
