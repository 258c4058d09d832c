//! `guess`, through the public engine, and `boardline puzzles`.

use boardline::{Engine, ErrorCode, Reply};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

#[path = "../src/reference.rs"]
mod reference;

/// Red mates in 2, in several ways.
const CHARIOTS: &str = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w";
/// Red mates in 2 by g3g9 alone, and is mated after nearly anything else.
const RACE: &str = "3k5/2P1a4/1c7/1r3N3/9/9/6R2/C8/4p4/5K3 w";

fn run(engine: &mut Engine, line: &str) -> Vec<Reply> {
    engine.run(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

fn after(lines: &str) -> Engine {
    let mut engine = Engine::new();
    for line in lines.lines() {
        run(&mut engine, line);
    }
    engine
}

fn text(engine: &mut Engine, line: &str) -> String {
    run(engine, line).iter().map(|reply| format!("{reply}\n")).collect()
}

fn list(reply: &Reply, key: &str) -> Vec<String> {
    let list = reply.get(key).filter(|list| list != "none");
    list.iter().flat_map(|list| list.split(';')).map(str::to_owned).collect()
}

fn legal(engine: &mut Engine) -> Vec<String> {
    list(&run(engine, "legal")[0], "moves")
}

fn solution(engine: &mut Engine, limits: &str) -> Reply {
    run(engine, &format!("solve {limits}")).pop().unwrap()
}

fn verdict(reply: &Reply) -> String {
    reply.get("verdict").unwrap()
}

fn import(record: &str) -> String {
    format!("import {}", serde_json::Value::from(record))
}

/// How many moves the mover needs with this one, if `solve` proves that it wins.
fn winning_moves(engine: &mut Engine, mv: &str) -> Option<usize> {
    let moves = match run(engine, &format!("try {mv}")).get(1) {
        Some(result) => result.get("outcome").unwrap().ends_with("wins").then_some(1),
        None => {
            let solution = solution(engine, "");
            (verdict(&solution) == "loss").then(|| 1 + list(&solution, "pv").len() / 2)
        }
    };
    run(engine, "undo 1");
    moves
}

/// Guesses the solver's moves to the end, and counts them.
fn play_out(engine: &mut Engine) -> usize {
    for count in 1.. {
        let mv = list(&solution(engine, ""), "pv").remove(0);
        let replies = run(engine, &format!("guess {mv}"));
        if verdict(&replies[0]) != "right" {
            assert_eq!(verdict(&replies[0]), "solved", "{mv}");
            assert!(replies.last().unwrap().to_string().contains("-wins"));
            return count;
        }
    }
    unreachable!()
}

#[test]
fn where_a_win_is_proved_just_the_moves_that_keep_one_are_right() {
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let mut dice = Pcg64::seed_from_u64(seed);
        let mut engine = after("set hash 1\nnewgame gomoku size=4x3 win=3");
        for _ in 0..3 + seed % 2 {
            let mv = legal(&mut engine).choose(&mut dice).unwrap().clone();
            run(&mut engine, &mv);
        }
        let moves = legal(&mut engine);
        let lengths: Vec<_> = moves.iter().map(|mv| winning_moves(&mut engine, mv)).collect();
        let Some(&quickest) = lengths.iter().flatten().min() else { continue };
        let game = text(&mut engine, "export native");
        for (mv, length) in moves.iter().zip(lengths) {
            let replies = run(&mut engine, &format!("guess {mv}"));
            let expected = match length {
                None => "wrong",
                Some(1) => "solved",
                Some(_) => "right",
            };
            let is_longer = length.is_some_and(|length| length > quickest);
            assert_eq!(verdict(&replies[0]), expected, "{mv} in {game}");
            assert_eq!(replies[0].get("longer").is_some(), is_longer, "{mv} in {game}");
            assert_eq!(replies[0].get("pv").is_some(), length.is_none());
            seen.insert((expected, is_longer));
            let played = replies.iter().filter(|it| it.to_string().starts_with("played")).count();
            assert_eq!(played, length.map_or(0, |length| length.min(2)));
            if played > 0 {
                run(&mut engine, &format!("undo {played}"));
            }
            assert_eq!(text(&mut engine, "export native"), game);
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn a_wrong_move_is_refuted_by_a_line_that_can_be_played() {
    let mut engine = after(&format!("newgame xiangqi\nposition fen {RACE}\nset notation wxf"));
    let replies = run(&mut engine, "guess g3g4");
    let refutation = list(&replies[0], "pv");
    assert_eq!((replies.len(), verdict(&replies[0])), (1, "wrong".into()));
    assert_eq!(list(&replies[0], "pvtext").len(), refutation.len());
    run(&mut engine, &format!("move g3g4 {}", refutation.join(" ")));
}

#[test]
fn a_second_solution_leaves_the_records_main_line_and_result() {
    let record = format!("[FEN \"{CHARIOTS}\"]\n1. a1e1 e9f9 2. b0b8 1-0");
    let mut engine = after(&import(&record));
    let game = text(&mut engine, "export jsonl");
    for first in ["a1a8", "a1a2"] {
        run(&mut engine, "goto start");
        assert_eq!(verdict(&run(&mut engine, &format!("guess {first}"))[0]), "right");
        play_out(&mut engine);
        assert!(text(&mut engine, "export jsonl").starts_with(&game));
    }
}

#[test]
fn the_records_defence_is_played_only_if_none_lasts_longer() {
    let defence = |fen: &str, line: &str| {
        let mut engine = after(&format!("newgame gomoku size=9\nposition fen {fen} moves {line}"));
        run(&mut engine, "goto start");
        run(&mut engine, "guess 4,5")[2].get("move").unwrap()
    };
    let open_three = "9/9/9/9/2xxx4/9/9/9/o1o1o3o x";
    for reply in ["4,1", "4,6", "0,0"] {
        assert_eq!(defence(open_three, &format!("4,5 {reply}")), reply);
    }
    // 4,5 makes a four and a three. Only its block holds out.
    assert_eq!(defence("9/9/5x3/5x3/1oxxx4/9/9/9/o1o1o3o x", "4,5 0,0"), "4,6");
}

#[test]
fn a_win_is_played_out_past_the_point_where_the_loser_resigned() {
    let game = format!("newgame xiangqi\nposition fen {CHARIOTS} moves a1a8 e9f9\nresign black");
    let mut engine = after(&game);
    assert_eq!(engine.run("guess b0b9").unwrap_err().code(), ErrorCode::GameOver);
    run(&mut engine, "goto start");
    assert_eq!(run(&mut engine, "guess a1a8").len(), 3);
    run(&mut engine, "expect result red-wins reason=checkmate from guess b0b9");
    run(&mut engine, "expect node ply=2 reason=resignation from tree");
}

#[test]
fn a_guess_touches_no_clock_and_no_opponent_answers_it() {
    let mut engine = after("newgame gomoku size=9 clock=9:00+30 level=1");
    run(&mut engine, "move 4,2 0,0 4,3 0,8 4,4 8,0");
    run(&mut engine, "set opponent white");
    run(&mut engine, "clocks stop");
    let clocks = run(&mut engine, "state")[0].get("clocks");
    assert_eq!(play_out(&mut engine), 2);
    assert_eq!(run(&mut engine, "state")[0].get("clocks"), clocks);
    run(&mut engine, "goto 6");
    run(&mut engine, "expect node ply=6 end=yes from tree");
    run(&mut engine, "expect played by=white from move 8,8");
}

#[test]
fn without_a_proof_the_record_and_the_expected_points_decide() {
    let mut engine = after(&import("1. a0a1 h9g7 2. h2e2 i9h9 *"));
    for line in [
        "goto start",
        "expect guessed h2h9 verdict=wrong from guess h2h9",
        "expect guessed h2e2 verdict=right from guess h2e2",
        "goto start",
        "expect played h9g7 from guess a0a1",
        "expect guessed h2e2 verdict=solved from guess h2e2",
    ] {
        run(&mut engine, line);
    }
}

#[test]
fn without_a_proof_the_records_line_is_revealed_or_else_the_engines() {
    let mut engine = after(&import("1. a0a1 h9g7 *"));
    assert!(!list(&run(&mut engine, "reveal")[0], "pv").is_empty());
    run(&mut engine, "goto start");
    assert_eq!(text(&mut engine, "reveal"), "solution unknown pv=a0a1;h9g7\n");
}

#[test]
fn no_step_of_an_opening_rule_is_wrong() {
    for stone in ["h8", "a1"] {
        let mut engine = after("newgame gomoku size=15 opening=swap2");
        assert_eq!(verdict(&run(&mut engine, &format!("guess {stone}"))[0]), "right");
    }
}

#[test]
fn a_refused_or_stopped_guess_changes_nothing() {
    let mut engine = after(&format!("newgame xiangqi\nposition fen {RACE}"));
    let state = text(&mut engine, "state");
    engine.stopper().stop();
    for (line, code) in [
        ("guess", ErrorCode::Syntax),
        ("guess g3g9 e8f9", ErrorCode::Syntax),
        ("guess g3h4", ErrorCode::IllegalMove),
        ("guess g3g9", ErrorCode::Stopped),
    ] {
        assert_eq!(engine.run(line).unwrap_err().code(), code, "{line}");
    }
    run(&mut engine, "stop");
    assert_eq!(text(&mut engine, "state"), state);
    assert_eq!(play_out(&mut engine), 2);
    for game in ["snake", "xiangqi rule=free"] {
        let refusal = after(&format!("newgame {game}")).run("guess u").unwrap_err();
        assert_eq!(refusal.code(), ErrorCode::Unsupported);
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn every_reference_problem_is_solved_in_no_more_than_its_moves() {
    for row in reference::rows("xiangqi/problems.tsv") {
        let mut engine = after(&format!("newgame xiangqi\nposition fen {}", row[0]));
        let first = run(&mut engine, &format!("guess {}", row[2]));
        assert_eq!((verdict(&first[0]), first[0].get("longer")), ("right".into(), None), "{row:?}");
        assert!(play_out(&mut engine) < row[1].parse().unwrap(), "{row:?}");
    }
    let from_zero = |point: &str| {
        let numbers =
            point.split(',').map(|number| (number.parse::<u8>().unwrap() - 1).to_string());
        numbers.collect::<Vec<_>>().join(",")
    };
    for row in reference::rows("gomoku/problems.tsv") {
        let moves: Vec<_> = row[2].split(' ').map(from_zero).collect();
        let mut engine = after(&format!("newgame gomoku size={} rule={}", row[0], row[1]));
        run(&mut engine, &format!("position startpos moves {}", moves.join(" ")));
        let first = run(&mut engine, &format!("guess {}", from_zero(&row[4])));
        assert_eq!(verdict(&first[0]), "right", "{row:?}");
        play_out(&mut engine);
    }
}

#[cfg(feature = "clients")]
mod tools {
    use std::fs;
    use std::process::{Command, Output};

    use tempfile::TempDir;

    use super::*;

    /// A mate in 2 where all else loses, and its mirror image; a game with many ways to win; a mate
    /// in 3 that was missed, and the same from its second move.
    fn games() -> TempDir {
        let games = [
            ("3k5/2P1a4/1c7/1r3N3/9/9/6R2/C7n/4p4/5K3 w", "1. g3g9 e8f9 2. g9f9"),
            ("5k3/4a1P2/7c1/3N3r1/9/9/2R6/n7C/4p4/3K5 w", "1. c3c9"),
            (CHARIOTS, "1. a1a8"),
            ("1rbak3r/1N1Ra4/cR2b1N2/9/9/9/9/9/5p3/4K4 w", "1. b7b0"),
            ("1rbak3r/1N7/cR2b1N2/9/9/9/9/9/5p3/4K4 w", ""),
        ];
        let games =
            games.map(|(fen, moves)| format!("[Red \"Ann\"]\n[FEN \"{fen}\"]\n{moves} *\n"));
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("club.pgn"), games.join("\n")).unwrap();
        folder
    }

    fn tool(folder: &TempDir, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardline"));
        command.args(arguments.split(' ')).current_dir(folder).output().unwrap()
    }

    fn read(folder: &TempDir, name: &str) -> String {
        fs::read_to_string(folder.path().join(name)).unwrap()
    }

    #[test]
    fn each_combination_gives_one_puzzle_that_names_its_game() {
        let folder = games();
        assert!(tool(&folder, "puzzles club.pgn --out all.pgn -j 1").status.success());
        let puzzles = read(&folder, "all.pgn");
        assert_eq!(tool(&folder, "puzzles club.pgn --out - -j 3").stdout, puzzles.as_bytes());
        for (number, source, played, moves) in [(1, 1, "g3g9", 2), (2, 4, "b7b0", 3)] {
            let mut engine = after(&format!("{} game={number}", import(&puzzles)));
            for (name, value) in [
                ("Red", "Ann"),
                ("Source", "club.pgn"),
                ("SourceGame", &source.to_string()),
                ("SourcePly", "0"),
                ("SourceMove", played),
            ] {
                run(&mut engine, &format!("expect tag {name} value={value} from tags"));
            }
            run(&mut engine, "expect result red-wins reason=checkmate");
            run(&mut engine, "goto start");
            assert_eq!(play_out(&mut engine), moves);
        }
        assert_eq!(puzzles.matches("[FEN").count(), 2, "{puzzles}");
    }

    #[test]
    fn puzzles_that_cannot_be_written_are_counted_and_a_format_is_named() {
        let output = tool(&games(), "puzzles club.pgn --out all.sgf");
        assert!(str::from_utf8(&output.stdout).unwrap().contains("Puzzles found: 2."));
        let complaint = str::from_utf8(&output.stderr).unwrap();
        assert!(complaint.contains("not written: 2.") && complaint.contains(".txt"), "{complaint}");
    }

    #[test]
    fn puzzles_never_take_the_place_of_their_games() {
        let folder = games();
        let before = read(&folder, "club.pgn");
        assert!(!tool(&folder, "puzzles club.pgn --out ./club.pgn").status.success());
        assert!(tool(&folder, "puzzles club.pgn --out .").status.success());
        assert_eq!(read(&folder, "club.pgn"), before);
        assert!(read(&folder, "club-2.pgn").contains("1. G3-G9"));
    }

    #[test]
    fn a_converted_problem_is_drawn_at_its_start_and_a_game_at_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let problem = format!("[FEN \"{RACE}\"]\n1. g3g9 e8f9 2. g9f9");
        for (record, place) in [(problem.as_str(), "start"), ("1. h2e2 h9g7", "end")] {
            fs::write(folder.path().join("a.pgn"), record).unwrap();
            let drawn = tool(&folder, "convert a.pgn --out - --format svg").stdout;
            let mut engine = after(&format!("{}\ngoto {place}", import(record)));
            assert!(
                text(&mut engine, "export svg").contains(str::from_utf8(&drawn).unwrap().trim())
            );
        }
    }
}
