//! A result belongs to its node.

use crate::process::{check, pipe, starting};

const MOVES: &str = "1. h2e2 h9i7 2. e2e6 b9a7 3. b2b4 a9b9";

fn import(text: &str) -> String {
    format!("import {}", serde_json::Value::from(text))
}

fn finished(result: &str, termination: &str) -> String {
    import(&format!("[Result \"{result}\"]\n[Termination \"{termination}\"]\n\n{MOVES} {result}"))
}

/// What `list` says of the game after `script`, once it is saved in each of these formats; and how
/// many moves the file holds in all.
fn saved(script: &str, extensions: &[&str]) -> Vec<(String, usize)> {
    let folder = tempfile::tempdir().unwrap();
    let facts = |extension| {
        let path = folder.path().join(format!("game.{extension}"));
        let path = format!("\"{}\"", path.display());
        let output = pipe(format!("{script}\nsave {path}\nlist {path}\nload {path}\ntree"));
        assert_eq!(starting(&output, "error"), [""; 0], "{script}");
        let entry: Vec<&str> = starting(&output, "entry")[0].split(' ').skip(2).take(2).collect();
        (entry.join(" "), starting(&output, "node").len() - 1)
    };
    extensions.iter().map(facts).collect()
}

#[test]
fn moves_after_a_result_are_analysis_by_any_command_and_in_every_format() {
    for (result, termination, outcome) in [
        ("0-1", "time forfeit", "black-wins"),
        ("0-1", "resignation", "black-wins"),
        ("1/2-1/2", "agreement", "draw"),
        ("1-0", "adjudication", "red-wins"),
    ] {
        for command in ["solve annotate mate 1", "move b4e4", "variation a0a1", "auto depth 1"] {
            let script = format!("{}\n{command}", finished(result, termination));
            for facts in saved(&script, &["txt", "pgn", "xqf", "ubb"]) {
                assert_eq!(facts, (format!("plies=6 result={outcome}"), 7), "{script}");
            }
        }
    }
    let script = import("(;GM[4]RE[W+T];B[hh];W[ii])") + "\nmove a1 a2";
    for facts in saved(&script, &["txt", "sgf"]) {
        assert_eq!(facts, ("plies=2 result=white-wins".to_owned(), 4));
    }
    assert_eq!(saved(&script, &["psq"]), [("plies=2 result=white-wins".to_owned(), 2)]);
}

#[test]
fn the_current_line_ends_at_the_result() {
    let start = finished("0-1", "time forfeit");
    let output = pipe(format!("{start}\nmove a0a1\ngoto 0\ngoto end\ngoto end\ngoto +1\ntree"));
    let plies: Vec<_> = starting(&output, "at").iter().map(|at| at.split(' ').nth(2)).collect();
    assert_eq!(plies, ["ply=0", "ply=6", "ply=6", "ply=7"].map(Some));
    assert!(starting(&output, "node")[6].ends_with("move=a9b9 outcome=black-wins"));
}

#[test]
fn a_game_goes_on_once_its_result_is_removed_or_its_analysis_promoted() {
    for termination in ["time forfeit", "resignation"] {
        for commands in ["tag Result\nmove a0a1", "move a0a1\ntag Result", "move a0a1\npromote"] {
            let script = format!("{}\n{commands}", finished("0-1", termination));
            assert_eq!(saved(&script, &["pgn"]), [("plies=7 result=none".to_owned(), 7)]);
            assert_eq!(starting(&pipe(script + "\ntags"), "tag"), [""; 0]);
        }
    }
}

#[test]
fn the_board_outranks_the_tag() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mate.pgn");
    std::fs::write(&path, format!("[Result \"0-1\"]\n\n{MOVES} 4. b4e4 0-1")).unwrap();
    let path = format!("\"{}\"", path.display());
    let output = pipe(format!("load {path}\ntags\nlist {path}\nset book {path}\ngoto 0\nbook"));
    assert!(starting(&output, "warning")[0].contains("says 0-1"));
    assert_eq!(starting(&output, "result"), ["result red-wins reason=checkmate"]);
    assert_eq!(starting(&output, "tag"), ["tag Result value=1-0"]);
    assert!(starting(&output, "entry")[0].contains(" result=red-wins"));
    assert_eq!(starting(&output, "book"), ["book h2e2 games=1 wins=1 draws=0 losses=0"]);
}

#[test]
fn a_record_s_own_referee_outranks_ours() {
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(2);
    assert_eq!(starting(&pipe(import(&format!("{shuffle} 1-0"))), "result"), [""; 0]);
    let output = pipe(import(&format!("{shuffle} 1/2-1/2")));
    assert_eq!(starting(&output, "result"), ["result draw reason=repetition"]);
}

#[test]
fn a_salvaged_game_has_no_result_but_in_its_last_comment() {
    for (text, claim) in [
        ("[Result \"1-0\"]\n[Termination \"resignation\"]\n1. h2e2 h9g7 2. h0h5 1-0", "1-0"),
        ("newgame xiangqi\nvariation h2e2 h9g7 h0h5\nresign black\ntag Result 1-0", "1-0"),
        ("newgame xiangqi\nposition startpos moves h2e2 h9g7 h0h5\nresign black", "resign black"),
    ] {
        let script = import(text) + " salvage=on";
        for facts in saved(&script, &["txt", "pgn"]) {
            assert_eq!(facts, ("plies=2 result=none".to_owned(), 2), "{text}");
        }
        assert!(starting(&pipe(script + "\ntree"), "node")[2].contains(claim), "{text}");
    }
}

#[test]
fn a_bare_resignation_is_the_same_player_s_whether_run_or_loaded() {
    for opponent in ["none", "black", "white"] {
        let script = format!(
            "newgame gomoku size=15 opening=swap2\nvariation h8 h9 j10 swap\n\
             set opponent {opponent}\nresign"
        );
        let (run, loaded) = (pipe(&script), pipe(import(&script)));
        assert_eq!(starting(&run, "result").len(), 1);
        assert_eq!(starting(&run, "result"), starting(&loaded, "result"));
    }
}

#[test]
fn state_names_the_players_by_their_present_colours() {
    check(
        "newgame gomoku size=15 opening=swap2 clock=600
        variation h8 h9 j10
        set opponent black
        expect state actor=white engine=black running=none
        variation swap
        clocks start
        expect state actor=white engine=white running=white",
    );
}

#[test]
fn the_line_played_after_undo_is_the_game_though_a_note_keeps_the_old_one() {
    for clock in ["none", "600"] {
        let start = format!("newgame xiangqi clock={clock}\nmove h2e2 h9g7\ncomment nice\nundo 2");
        for (rest, facts) in [
            ("move b2e2 b9c7 b0c2\nresign", ("plies=3 result=red-wins", 5)),
            ("redo\nmove b9c7 b0c2", ("plies=3 result=none", 4)),
            ("redo\nresign", ("plies=1 result=red-wins", 2)),
        ] {
            let saved = saved(&format!("{start}\n{rest}"), &["txt"]).remove(0);
            assert_eq!((saved.0.as_str(), saved.1), facts, "{clock} {rest}");
        }
    }
}

#[test]
fn an_ending_while_looking_back_cuts_no_game_short() {
    for ending in ["resign red", "draw", "forfeit red"] {
        let script =
            format!("newgame xiangqi clock=600\nvariation h2e2 h9g7 h0g2\ngoto 1\n{ending}");
        let loaded = import(&script);
        for script in [script, loaded] {
            assert!(saved(&script, &["txt"])[0].0.starts_with("plies=3 result="), "{script}");
            let output = pipe(format!("{script}\nstate"));
            let state = starting(&output, "state")[0];
            assert!(state.contains("status=over") && state.contains("running=none"), "{state}");
        }
        let mated = import(&format!("{MOVES} 4. b4e4"));
        for game in [mated, finished("0-1", "resignation"), finished("1-0", "adjudication")] {
            let output = pipe(format!("{game}\ngoto 2\n{ending}\nhistory"));
            assert_eq!(starting(&output, "error game-over").len(), 1, "{output:?}");
            assert_eq!(starting(&output, "history"), ["history h2e2 h9i7"]);
        }
    }
}

#[test]
fn a_result_tag_that_cannot_hold_is_told_of() {
    let output = pipe("newgame xiangqi\nresign\ntag Result 1-0\ntag Result 0-1");
    assert_eq!(starting(&output, "warning").len(), 1, "{output:?}");
}

#[test]
fn a_final_foul_survives_every_format_with_variations() {
    let script = "newgame gomoku rule=renju\nvariation h8 a1 i8 a3 j9 a5 j10 a7 j8";
    for (facts, moves) in saved(script, &["txt", "sgf", "lib"]) {
        assert_eq!((facts.as_str(), moves), ("plies=9 result=white-wins", 9));
    }
}

#[test]
fn tried_moves_are_no_part_of_the_game_and_leave_its_clocks_running() {
    let tried = "newgame xiangqi clock=600\nmove h2e2 h9g7\ntry h0g2\ntry i9h9\ngoto 2\ntry b0c2";
    assert!(starting(&pipe(format!("{tried}\nstate")), "state")[0].contains("running=red"));
    for (rest, expected) in [
        ("", "plies=2 result=none"),
        ("goto 2\nmove h0g2", "plies=3 result=none"),
        ("goto 2\nmove a3a4 a6a5\nresign", "plies=4 result=black-wins"),
        ("goto 2\nresign\nundo", "plies=2 result=none"),
        ("goto 2\nundo", "plies=1 result=none"),
        ("goto 2\nundo 2\nredo 2", "plies=2 result=none"),
        ("promote", "plies=3 result=none"),
        ("delete\ngoto +1\ndelete\nvariation a3a4", "plies=3 result=none"),
    ] {
        for (facts, _) in saved(&format!("{tried}\n{rest}"), &["txt", "pgn", "xqf", "wxf"]) {
            assert_eq!(facts, expected, "{rest}");
        }
    }
}

#[test]
fn moves_tried_before_the_first_are_written_with_a_warning_and_no_result() {
    let mate = ("xiangqi", "h2e2 h9i7 e2e6 b9a7 b2b4 a9b9 b4e4");
    let five = ("gomoku size=15", "h8 a1 i8 a3 j8 a5 k8 a7 l8");
    let folder = tempfile::tempdir().unwrap();
    for ((game, line), extensions) in [(mate, "pgn wxf xqf ubb html"), (five, "sgf psq lib")] {
        for extension in extensions.split(' ') {
            let path = folder.path().join("a").with_extension(extension);
            let warns = |script: &str| {
                let output = pipe(format!("newgame {game}\n{script}\nsave \"{}\"", path.display()));
                assert_eq!(starting(&output, "error"), [""; 0], "{script}");
                starting(&output, "warning").iter().any(|it| it.contains("only tried"))
            };
            assert!(!warns(&format!("move {line}")), "{extension}");
            for before in ["", "tag Result 0-1", "resign"] {
                assert!(warns(&format!("{before}\ntry {line}")), "{extension}: {before}");
                let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
                let results = ["1-0", "0-1", "RE["];
                assert!(
                    extension == "html" || !results.iter().any(|it| text.contains(it)),
                    "{text}"
                );
            }
        }
    }
}
