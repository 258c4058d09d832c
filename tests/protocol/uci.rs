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

const VARIANT: &str = "uci\nsetoption name UCI_Variant value xiangqi";
const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

/// The lines that hold moves, without their timings.
fn moves_said(input: &str) -> Vec<String> {
    let output = pipe(format!("uci\nsetoption name Seed value 1\n{input}"));
    assert_eq!(starting(&output, "info string"), [""; 0], "{input}");
    let said = output.iter().filter_map(|line| match line.split_once(" pv ") {
        Some((_, line)) => Some(line),
        None if line.starts_with("bestmove") || line.contains(": ") => Some(line.as_str()),
        None => None,
    });
    said.map(String::from).collect()
}

/// Raises the ranks of each word that is a move.
fn from_one(text: &str) -> String {
    let raise = |word: &str| match *word.as_bytes() {
        [from @ b'a'..=b'i', low @ b'0'..=b'9', to, high, ref rest @ ..] => {
            let rest = str::from_utf8(rest).unwrap();
            format!("{}{}{}{}{rest}", from as char, low - b'0' + 1, to as char, high - b'0' + 1)
        }
        _ => word.to_owned(),
    };
    text.split(' ').map(raise).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_gui_that_sets_the_variant_is_answered_in_the_ranks_that_it_counts() {
    assert!(pipe("uci").join("\n").contains("UCI_Variant type combo default xiangqi var xiangqi"));
    for script in [
        "position startpos moves b2e2 b9c7\ngo depth 3",
        "position startpos moves h2e2\ngo perft 1",
        "position startpos moves h2e2\nbanmoves h9g7 b9c7\ngo depth 2",
        "position startpos\ngo depth 2 searchmoves b0c2 h2h9",
        // What moves have shown holds for a later game, whatever its FEN.
        &format!("position startpos moves a3a4\nucinewgame\nposition fen {MATE} w\ngo depth 2"),
    ] {
        let plain = moves_said(script);
        assert!(!plain.is_empty());
        assert_eq!(moves_said(&format!("{VARIANT}\n{script}")), plain, "{script}");
        let raised: Vec<_> = plain.iter().map(|line| from_one(line)).collect();
        assert_eq!(moves_said(&format!("{VARIANT}\n{}", from_one(script))), raised, "{script}");
    }
}

#[test]
fn before_any_move_the_form_of_the_position_tells_the_counting() {
    let has_rank_ten = |lines: String| {
        let output = pipe(format!("{lines}\ngo perft 1"));
        assert_eq!(starting(&output, "Nodes"), ["Nodes searched: 44"], "{lines}");
        !starting(&output, "b3b10:").is_empty()
    };
    assert!(has_rank_ten(format!("{VARIANT}\nposition startpos")));
    assert!(has_rank_ten(format!("{VARIANT}\nposition fen {START}[] w - - 0 1")));
    // As uci2wb sends them.
    assert!(!has_rank_ten(format!("{VARIANT}\nposition fen {START} w moves")));
    assert!(!has_rank_ten(format!("{VARIANT}\nposition fen {START} w 0 1 moves")));
    assert!(!has_rank_ten(format!("uci\nposition fen {START}[] w - - 0 1")));
    assert!(!has_rank_ten("ucci\nsetoption UCI_Variant xiangqi\nposition startpos".into()));
}

#[test]
fn a_move_that_is_legal_in_neither_counting_is_refused_in_the_guis_words() {
    let output = pipe(format!("{VARIANT}\nposition startpos moves b3e3 b10b9\ngo depth 1"));
    assert!(starting(&output, "info string error illegal-move")[0].contains("move 2: b10b9 "));
    assert_eq!(best(&output), ["(none)"]);
    assert_eq!(best(&pipe("uci\nposition startpos moves b3e3 b10c8\ngo depth 1")), ["(none)"]);
    let in_hand = pipe(format!("uci\nposition fen {START}[R] w"));
    assert_eq!(starting(&in_hand, "info string error bad-position").len(), 1);
}

#[test]
fn each_illegal_move_of_searchmoves_is_told() {
    let output = pipe("uci\ngo depth 1 searchmoves a0a9 a3a4 a0a8\ngo depth 1 searchmoves a0a9");
    assert_eq!(starting(&output, "info string error illegal-move searchmoves").len(), 3);
    assert_eq!(best(&output)[0], "a3a4");
    assert_ne!(best(&output)[1], "(none)");
}

#[test]
fn a_counting_that_moves_have_shown_is_kept() {
    for (shown, foreign, own) in [("h3e3 h10g8", "h0g2", "h1g3"), ("h2e2 h9g7", "h1g3", "h0g2")] {
        let output = pipe(format!(
            "{VARIANT}\nposition startpos moves {shown}\ngo depth 1 searchmoves {foreign}\n\
             position startpos moves {foreign}\nposition startpos\ngo depth 1 searchmoves {own}"
        ));
        assert_eq!(starting(&output, "info string error illegal-move").len(), 2, "{output:?}");
        assert_eq!(best(&output)[1], own);
    }
}
