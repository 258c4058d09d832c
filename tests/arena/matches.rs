//! Matches of Xiangqi and Gomoku.

use serde_json::json;

use crate::folder::{Folder, SHORT_XIANGQI};

/// The mock loses both games for `reason`, which it can only do if it is restarted.
fn assert_forfeits(game: &str, fault: &str, reason: &str) {
    let engines = format!("--engine nodes=50 --engine MOCK fault:{fault}");
    let summary = Folder::new().summary(&format!("{game} --games 2 --random-plies 0 {engines}"));
    assert_eq!(summary["engines"][1]["losses_by"], json!({ reason: 2 }), "{fault}: {summary}");
    assert_eq!(summary["pairs"], json!([0, 0, 0, 0, 1]));
}

#[test]
fn crashes_and_floods_forfeit() {
    for game in ["xiangqi --nodes 1", "gomoku --nodes 1"] {
        assert_forfeits(game, "crash", "crash");
        assert_forfeits(game, "flood", "flood");
        assert_forfeits(game, "endless-line", "flood");
    }
}

#[test]
fn silence_forfeits() {
    assert_forfeits("xiangqi --tc 0.05", "hang", "time");
    assert_forfeits("gomoku --movetime 10ms --margin 0", "hang", "time");
    assert_forfeits("xiangqi --depth 1 --timeout 1", "hang", "hang");
}

#[test]
fn a_missing_handshake_forfeits() {
    assert_forfeits("gomoku --timeout 1", "deaf", "hang");
}

#[test]
fn bad_moves_forfeit() {
    assert_forfeits("xiangqi", "bestmove_a0a9", "illegal-move");
    assert_forfeits("xiangqi", "nobestmove", "illegal-move");
    assert_forfeits("gomoku", "7,7", "illegal-move");
    assert_forfeits("gomoku", "15,-1", "illegal-move");
    assert_forfeits("gomoku", "ERROR_no_memory", "error");
}

#[test]
fn a_brain_that_drops_commands_after_its_move_is_waited_for() {
    let folder = Folder::new();
    folder.write("book", "h4 h5 i4 i5");
    let engines = "--engine name=us --engine MOCK fault:drowsy";
    let summary =
        folder.summary(&format!("gomoku --nodes 50 --openings book --max-plies 4 {engines}"));
    assert_eq!(summary["draws_by"], json!({ "max-plies": 2 }), "{summary}");
}

#[test]
fn a_record_keeps_a_forfeit_and_its_cause() {
    let folder = Folder::new();
    folder.write("book", "h2e2 h9g7");
    folder.summary(
        "xiangqi --nodes 50 --openings book --record games \
         --engine MOCK fault:crash --engine name=us",
    );
    let games = folder.read("games");
    for tag in ["Red \"mock\"", "Black \"mock\"", "Result \"0-1\"", "Result \"1-0\"", "Round \"2\""]
    {
        assert_eq!(games.matches(tag).count(), 1, "{tag} in {games}");
    }
    assert_eq!(games.matches("Termination \"crash: the process ended").count(), 2);
}

#[test]
fn a_forbidden_point_loses_at_renju() {
    let folder = Folder::new();
    folder.write("book", "7,5 0,0 7,6 0,4 5,7 0,8 6,7 0,12");
    let summary = folder.summary(
        "gomoku rule=renju --openings book --each MOCK fault:7,7 --engine name=a --engine name=b",
    );
    assert_eq!(summary["engines"][0]["losses_by"], json!({ "forbidden": 1 }));
    assert_eq!(summary["pairs"], json!([0, 0, 1, 0, 0]));
}

#[test]
fn caro_is_told_to_brains_and_a_blocked_five_does_not_win() {
    let folder = Folder::new();
    folder.write("book", "7,3 7,2 7,4 7,8 7,5 0,0 7,6 0,4");
    for (rule, code, lines) in [("freestyle", 0, 2), ("caro", 8, 0), ("caro-standard", 9, 0)] {
        let summary = folder.summary(&format!(
            "gomoku rule={rule} --openings book --max-plies 1 --log log --each MOCK fault:7,7 \
             --engine name=a --engine name=b"
        ));
        assert_eq!(summary["draws"], 2 - lines, "{summary}");
        assert!(folder.read("log").contains(&format!("< INFO rule {code}\n")));
    }
}

#[test]
fn both_colours_get_a_won_opening_and_records_are_appended() {
    let folder = Folder::new();
    folder.write("book", "-2,1, -4,-4, -1,1, -2,-4, 0,1, 0,-4, 1,1, 2,-4\n");
    let play =
        "gomoku size=12x9 --nodes 200 --openings book --sgf games --engine name=a --engine name=b";
    for _ in 0..2 {
        let summary = folder.summary(play);
        assert_eq!(summary["engines"][1]["losses_by"], json!({ "line": 1 }));
        assert_eq!((&summary["score"], &summary["elo"]), (&json!(0.5), &json!(0.0)));
    }
    let games = folder.read("games");
    assert_eq!((games.matches("RE[B+").count(), games.matches("PB[a]").count()), (4, 2), "{games}");
}

#[test]
fn each_protocol_is_told_its_clock_and_options() {
    let folder = Folder::new();
    let summary = folder.summary(&format!(
        "{SHORT_XIANGQI} --tc 90+0.04 --games 2 --log log \
         --engine option.hash=2 --engine protocol=ucci tc=80+2 depth=2"
    ));
    assert_eq!(summary["draws_by"], json!({ "max-plies": 2 }));
    assert!(summary["engines"][0]["nps"].as_u64() > Some(0));
    folder.summary(
        "gomoku rule=renju --tc 90+1 --nodes 50 --max-plies 2 --random-plies 0 --games 2 --log log \
         --engine option.thread_num=2 --engine name=b",
    );
    let log = folder.read("log");
    for line in [
        "setoption name Hash value 2",
        "go wtime 90000 winc 40 btime 80000 binc 2000 nodes 50",
        "setoption usemillisec true",
        "go time 80000 increment 2000 opptime 90000 oppincrement 40 depth 2",
        "INFO rule 4",
        "INFO time_left 90000",
        "INFO max_node 50",
        "INFO thread_num 2",
    ] {
        assert!(log.contains(&format!("< {line}\n")), "{line} in {log}");
    }
}

#[test]
fn scores_end_a_lost_game() {
    let folder = Folder::new();
    folder.write("book", "1nbakabn1/9/9/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b");
    let summary = folder.summary(
        "xiangqi --depth 2 --openings book --resign-score 300 --resign-moves 1 \
         --engine name=a --engine name=b",
    );
    for engine in summary["engines"].as_array().unwrap() {
        assert_eq!(engine["losses_by"], json!({ "adjudication": 1 }));
    }
}

#[test]
fn a_verdict_ends_the_match() {
    let summary = Folder::new().summary(
        "xiangqi --nodes 1 --random-plies 0 --sprt -100,100 \
         --engine name=us --engine MOCK fault:nobestmove",
    );
    assert_eq!(summary["sprt"]["accepted"], "H1");
    // Each pair that is won adds ln(0.64 / 0.36) to the ratio, which must reach ln(19).
    assert_eq!(summary["pairs"], json!([0, 0, 0, 0, 6]));
}

#[test]
fn ranges_add_up_to_the_whole_match() {
    let folder = Folder::new();
    folder.write("book", "e5 d4\na1 e5\ne5 a1\nc3 g7 c4");
    let play = |range: &str| {
        folder.summary(&format!(
            "gomoku size=9 --openings book --range {range} -j 2 --engine nodes=300 --engine depth=1"
        ))
    };
    folder.write("early", &play("0..1").to_string());
    folder.write("late", &format!("{}\n{}\n", play("2..4"), play("1..2")));
    let (whole, sum) = (play("0..4"), folder.summary("--sum early late"));
    for key in ["games", "wins", "draws", "losses", "pairs", "elo", "elo_error"] {
        assert_eq!(sum[key], whole[key], "{key}");
    }
    assert_eq!(sum["engines"][0]["moves"], whole["engines"][0]["moves"]);
    folder.assert_refused("--sum early late early", "opening 0 again");
    folder.write("other", &folder.read("early").replace("nodes=300", "nodes=400"));
    folder.assert_refused("--sum late other", "another match");
}

#[test]
fn mistakes_are_named_before_any_game() {
    let folder = Folder::new();
    folder.write("book", "h2e2\n\nh2e2 h2e2\n");
    folder.write("over", "0,0 1,0 0,1 1,1 0,2 1,2 0,3 1,3 0,4");
    folder.write("empty", "");
    for (arguments, message) in [
        ("chess --engine a --engine b", "snake, gomoku or xiangqi"),
        ("gomoku win=4 --engine a --engine b", "win=4"),
        ("xiangqi --engine a", "two engines"),
        ("xiangqi --engine ./absent --engine name=b", "cannot start"),
        ("xiangqi --engine option.Treads=2 --engine name=b", "no option \"Treads\""),
        ("xiangqi --engine option.Level=99 --engine name=b", "refused its options"),
        ("xiangqi --openings book --engine a --engine b", "book:3: "),
        ("gomoku --openings over --engine a --engine b", "already over"),
        ("gomoku --openings empty --engine a --engine b", "no openings"),
        ("xiangqi --record absent/games --engine a --engine b", "cannot write"),
        ("--sum book", "not a summary"),
        ("--sum empty", "is empty"),
    ] {
        folder.assert_refused(arguments, message);
    }
}

#[test]
fn no_game_inherits_a_hash_table_or_ranks_from_one() {
    let folder = Folder::new();
    let summary =
        folder.summary(&format!("{SHORT_XIANGQI} --games 2 --engine name=a --engine name=b"));
    assert_eq!(summary["draws"], 2);

    folder.write("book", "h8 i9 j8");
    folder.summary(
        "gomoku --depth 5 --openings book --games 4 --max-plies 1 --log log \
         --engine name=a option.show_detail=0 --engine name=b",
    );
    let log = folder.read("log");
    let deepest = log.lines().filter(|line| line.contains("MESSAGE depth 5 "));
    let nodes: Vec<_> =
        deepest.map(|line| line.split(" nodes ").nth(1)?.split(' ').next()).collect();
    assert_eq!(nodes, [nodes[0]; 4]);
}
