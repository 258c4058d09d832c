//! Saving, loading, exporting and importing, through the public engine.

#[path = "records/dialects.rs"]
mod dialects;
#[path = "records/free.rs"]
mod free;
#[path = "../src/reference.rs"]
mod reference;

use std::fs;
use std::path::{Path, PathBuf};

use boardline::{Engine, Error, ErrorCode, Reply};
use encoding_rs::{BIG5, GBK};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

const OPENING: &str = "history h2e2 h9g7 h0g2 i9h9 b2b6 c6c5 b6c6 b9c7";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// Runs each line, and gives the replies to the last.
fn say(engine: &mut Engine, lines: &str) -> String {
    let replies = lines.lines().map(|line| engine.run(line).expect(line)).last();
    replies.iter().flatten().map(Reply::to_string).collect::<Vec<_>>().join("\n")
}

fn after(lines: &str) -> Engine {
    let mut engine = Engine::new();
    say(&mut engine, lines);
    engine
}

fn export(engine: &mut Engine, format: &str) -> String {
    let block = engine.run(&format!("export {format}")).expect(format)[0].to_string();
    block.split_once('\n').unwrap().1.to_owned()
}

fn import_line(text: &str) -> String {
    format!("import {}", serde_json::to_string(text).unwrap())
}

fn imported(text: &str) -> Engine {
    after(&import_line(text))
}

fn load_line(path: &Path) -> String {
    format!("load \"{}\"", path.display())
}

fn refusal(text: &str) -> Error {
    let error = Engine::new().run(&import_line(text)).expect_err(text);
    assert_eq!(error.code(), ErrorCode::BadRecord, "{text}: {error}");
    error
}

/// All that makes two games the same, whoever the engine plays.
fn portrait(engine: &mut Engine) -> String {
    let settings = say(engine, "settings");
    let rules = settings.split(" opponent=").next().unwrap().to_owned();
    let state = say(engine, "state");
    let is_lasting =
        |word: &&str| !["node=", "redo=", "revision="].iter().any(|key| word.starts_with(key));
    let state = state.split_whitespace().filter(is_lasting).collect::<Vec<_>>().join(" ");
    [rules, state, say(engine, "history"), say(engine, "fen")].join("\n")
}

fn assert_survives(engine: &mut Engine, formats: &str) {
    for format in formats.split(' ') {
        let text = export(engine, format);
        let mut copy = imported(&text);
        assert_eq!(portrait(&mut copy), portrait(engine), "{text}");
        assert_eq!(export(&mut copy, format), text);
    }
    let mut piped = after(&export(engine, "native"));
    assert_eq!(portrait(&mut piped), portrait(engine));
    assert_eq!(say(&mut piped, "settings"), say(engine, "settings"));
}

const XIANGQI: &str = "native pgn pgn-chinese pgn-wxf wxf";
const GAMES: &[(&str, &str)] = &[
    ("newgame xiangqi", XIANGQI),
    ("newgame xiangqi rule=capture first=black", XIANGQI),
    ("newgame xiangqi\nposition fen 3k5/9/4P4/2P1P4/2P1P4/p1p6/p1p6/9/9/4K4 b - - 3 40", XIANGQI),
    ("newgame gomoku size=15", "native sgf psq moves"),
    ("newgame gomoku rule=renju size=7", "native sgf psq"),
    ("newgame gomoku rule=standard size=26x21", "native sgf psq"),
    ("newgame gomoku size=4x3 win=3\nposition fen x2o/4/1x2 o", "native sgf"),
    ("newgame snake size=5 wrap=on obstacles=2 seed=7", "native"),
];

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_games_survive_every_format(
        picks in prop::collection::vec(any::<Index>(), 1..120),
        resigns: bool,
    ) {
        for (start, formats) in GAMES {
            let mut engine = after(start);
            for pick in &picks {
                let legal = engine.run("legal").unwrap()[0].get("moves").unwrap();
                if legal != "none" {
                    say(&mut engine, pick.get::<&str>(&legal.split(';').collect::<Vec<_>>()));
                }
            }
            let has_resigned = resigns && engine.run("resign").is_ok();
            let formats = if has_resigned { formats.trim_end_matches(" moves") } else { formats };
            assert_survives(&mut engine, formats);
        }
    }

    #[test]
    fn any_tag_survives_every_format(value in "[a棋\"\\\\\\[\\]{};:#(), 0-9]{0,10}[a\"\\\\\\];]") {
        let escaped = value.trim().replace('\\', "\\\\").replace('"', "\\\"");
        let names = ["Event", "Black", "White", "Red", "TimeControl", "MyTag"];
        let tags = names.map(|name| format!("# [{name} \"{escaped}\"]"));
        for (game, formats) in [GAMES[0], GAMES[4]] {
            let mut engine = imported(&format!("{game}\n{}", tags.join("\n")));
            for format in formats.split(' ') {
                let kept = imported(&export(&mut engine, format)).run("tags").unwrap();
                let values = kept.iter().filter(|tag| tag.get("value").unwrap() == value.trim());
                prop_assert_eq!(values.count(), names.len(), "{}: {:?}", format, kept);
            }
        }
    }
}

#[test]
fn games_with_no_moves_survive() {
    for (start, formats) in GAMES {
        assert_survives(&mut after(start), formats.trim_end_matches(" moves"));
    }
}

#[test]
fn saves_of_version_1_still_load() {
    for (name, expected) in [
        (
            "snake-v1.txt",
            "fen 6x6 0,4 drruurdrrd u 5,4 2,0;4,3;5,3 10 40 42, result lost reason=resignation score=10",
        ),
        (
            "gomoku-v1.txt",
            "fen x14/14o/15/15/15/15/15/7xxxxx3/15/oooo11/15/15/15/15/15 o, \
             result black-wins reason=line line=7,7;7,8;7,9;7,10;7,11",
        ),
        (
            "xiangqi-v1.txt",
            "fen r1bakabr1/9/1cn3nc1/p1C1p1p1p/2p6/9/P1P1P1P1P/4C1N2/9/RNBAKAB1R w - - 8 5, \
             result red-wins reason=resignation",
        ),
    ] {
        let mut engine = after(&load_line(&fixture(name)));
        let result = say(&mut engine, "state").lines().last().unwrap().to_owned();
        assert_eq!(format!("{}, {result}", say(&mut engine, "fen")), expected);
        let mut piped = after(&fs::read_to_string(fixture(name)).unwrap());
        assert_eq!(portrait(&mut piped), portrait(&mut engine));
    }
}

#[test]
fn an_engine_that_opens_answers_nothing_in_a_save() {
    let mut engine = after("newgame gomoku opponent=black level=1 seed=3\nundo 1");
    let script = export(&mut engine, "native");
    let mut piped = Engine::new();
    assert!(script.lines().all(|line| !say(&mut piped, line).contains("played")), "{script}");
    assert_survives(&mut engine, "native");
}

#[test]
fn the_reply_counts_the_games_and_the_moves() {
    let mut engine = Engine::new();
    let load = load_line(&fixture("xiangqi.pgn"));
    assert_eq!(
        say(&mut engine, &load),
        "game xiangqi rule=standard first=red handicap=none opponent=none level=10 clock=none \
         seed=0\nrecord format=pgn game=1 games=2 moves=8 encoding=UTF-8"
    );
    assert_eq!(say(&mut engine, "history"), OPENING);
    let second = say(&mut engine, &format!("{load} game=2 opponent=red"));
    assert!(second.contains("opponent=red") && second.contains("game=2 games=2 moves=3"));
    assert_eq!(say(&mut engine, "history"), "history a2e2 e0f0 a5f5");
    for wrong in ["game=3", "game=0", "size=9", "rule=renju"] {
        let error = engine.run(&format!("{load} {wrong}")).unwrap_err();
        assert_eq!(error.code(), ErrorCode::BadOption, "{error}");
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("我的 棋譜.DAT");
    for name in ["xiangqi.pgn", "xiangqi.wxf", "gomoku.sgf", "gomoku.psq", "xiangqi-v1.txt"] {
        let clean = fs::read_to_string(fixture(name)).unwrap();
        let expected = export(&mut imported(&clean), "native");
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [
            utf16,
            format!("\u{feff}{}", clean.replace('\n', " \r\n\r\n")).into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            format!("1. A1 league (2026): 炮二平五\n\n{clean}\u{1a}").into_bytes(),
        ] {
            fs::write(&path, bytes).unwrap();
            assert_eq!(export(&mut after(&load_line(&path)), "native"), expected, "{name}");
        }
        for encoding in [GBK, BIG5] {
            fs::write(&path, encoding.encode(&clean).0).unwrap();
            let load = format!("{} encoding={}", load_line(&path), encoding.name());
            assert_eq!(export(&mut after(&load), "native"), expected, "{name}");
        }
    }
}

#[test]
fn xiangqi_moves_are_read_however_they_are_set_out() {
    for text in [
        "h2e2 h9g7 h0g2",
        "1.H2-E2 H9-G7 2.H0-G2 *",
        "１．炮二平五，马８进７；\n２、马二进三",
        "1.炮二平五马8进72.马二进三 红胜",
        "标题：中炮\n红方：甲\n棋谱主人: 乙\n1. 炮二平五 马８进７\n2. 马二进三\n====\n广告",
        "[Event \"a\"] [Site \"b\"]\n% escape\n1. C2=5 ; remark\n1... n8+7 2 N2+3+ +- 1/2-1/2",
        "[Variant \"xiangqi\"]\n1. Che2 {+0.1/6} Hg7 2. Hg2!?",
        "[Variant \"Xiangqi\"]\n1. h3e3 h10g8 2. h1g3",
        "[Event \"He said \"hi\"\"]\n[Site \"C:\\\"]\n[Round 3]\n----\n1. h2e2 h9g7 2. h0g2",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w moves h2e2 h9g7 h0g2",
    ] {
        assert_eq!(say(&mut imported(text), "history"), "history h2e2 h9g7 h0g2", "{text}");
    }
    assert_eq!(say(&mut imported("1. ... 马８进７ 2. 兵三进一"), "history"), "history h9g7 g3g4");
    let by_rank = "[FEN \"3k5/9/9/9/C8/9/9/2R6/C8/4K4 w\"]\n1. C1a2 Kd8 2. C2b2";
    assert_eq!(say(&mut imported(by_rank), "history"), "history a1a2 d9d8 a2b2");
}

#[test]
fn gomoku_moves_are_read_however_they_are_set_out() {
    for text in [
        "h8 i9 h10",
        "h8i9h10",
        "H8_I9_H10\n",
        "A1 league final\n1. h8, i9\n2. h10 1-0",
        "7,7 6,8 5,7",
        "(;SZ[15];B[hh];W[ig];B[hf];W[])",
        "( ;GaMe[4] ;Black [hh] (;W[ig] (;B[hf]) (;B[aa])) (;W[bb]))",
    ] {
        assert_eq!(say(&mut imported(text), "history"), "history 7,7 6,8 5,7", "{text}");
    }
    let sized = format!("{} size=20 rule=renju\nhistory", import_line("h8 t20"));
    assert_eq!(say(&mut Engine::new(), &sized), "history 12,7 0,19");
}

#[test]
fn a_game_that_goes_on_after_an_overline_was_played_for_exactly_five() {
    let mut engine = imported("a1 a3 b1 b3 c1 c3 e1 e3 f1 g3 d1 h8");
    assert!(say(&mut engine, "settings").contains("rule=standard"));
}

#[test]
fn a_renju_game_may_end_in_a_losing_foul() {
    let moves = ";B[hh];W[aa];B[ih];W[ca];B[jf];W[ea];B[jg];W[ga];B[jh])";
    let reply = say(&mut Engine::new(), &import_line(&format!("(;RU[4]RE[W+]{moves}")));
    assert!(reply.contains("moves=8 skipped=forbidden-move"), "{reply}");
    assert!(refusal(&format!("(;RU[4]{moves}")).to_string().contains("double-three"));
}

#[test]
fn a_record_plays_on_through_a_repetition() {
    let text = "h0g2 h9g7 g2h0 g7h9 ".repeat(40) + "h2h9";
    let reply = say(&mut Engine::new(), &import_line(&text));
    assert!(reply.contains("moves=161 "), "{reply}");
}

#[test]
fn a_bad_record_names_the_line_the_move_and_the_reason() {
    for (text, expected) in [
        (
            "[Event \"a\"]\r\n\r\n1. C2.5 H8+7\r\n2. H2+4",
            "line 4: move \"H2+4\" (ply 3): h0f1: the horse's leg",
        ),
        ("1. C2.x H8+7\n2. H2+3", "line 1: move \"C2.x\" (ply 1)"),
        ("h2e2 h9g7 a1a5", "move \"a1a5\" (ply 3): a1a5: there is no piece"),
        ("[FEN \"9/9 w\"]\n1. h2e2", "line 1: the start position"),
        ("[Event \"a\"]\n[FEN \"3k5\n1. h2e2", "line 2: a tag opens here"),
        ("1. h2e2\n{ oh", "line 2: a comment opens here"),
        ("1. h2e2\n( h9g7", "line 2: a variation opens here"),
        ("1. h2e2 ) h9g7", "no variation is open"),
        ("[Variant \"shogi\"]\n*", "another game"),
        ("h8 i9\nh8", "line 2: move \"h8\" (ply 3): \"h8\" already has a black stone"),
        ("h8 i9 zz\nh9", "line 1: \"zz\": expected a point"),
        ("a1 a2 b1 b2 c1 c2 d1 d2 e1 e2", "move \"e2\" (ply 10): the game is over"),
        ("(;GM[1];B[dd])", "another game"),
        ("(;SZ[40])", "a size up to 26"),
        ("(;SZ[2])", "line 1: size"),
        ("(;B[hh]\n;B[ii])", "line 2: \"B[ii]\": expected a move of White's"),
        ("(;B[hh];W[ii]", "a game opens here"),
        ("(;SZ[9]AB[kk])", "line 1: the start position: \"10,10\" is off the board"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n16,1,0", "line 3: move \"16,1,0\" (ply 2)"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\nx,9,0\n9,9,0", "line 3: \"x,9,0\""),
        ("newgame snake\nsave other.txt", "line 2: \"save other.txt\" has no place"),
        ("newgame snake size=4 seed=1\nposition startpos moves uuuuu", "2 more follow"),
        ("# boardline save, version 3\nnewgame snake", "version 3"),
        ("Dear diary", "no game found"),
        ("", "no game found"),
    ] {
        let error = refusal(text);
        assert!(error.to_string().contains(expected), "{text}: {error}");
    }
}

#[test]
fn a_newer_save_is_refused_as_such_whichever_game_is_asked_for() {
    for (version, code) in [(99, ErrorCode::BadRecord), (1, ErrorCode::BadOption)] {
        let line = import_line(&format!("# boardline save, version {version}\nnewgame gomoku"));
        assert_eq!(Engine::new().run(&format!("{line} game=2")).unwrap_err().code(), code);
    }
}

#[test]
fn a_failed_load_or_save_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.SGF");
    fs::write(&path, "h8 h8").unwrap();
    let mut engine = after("newgame xiangqi\nh2e2");
    let before = portrait(&mut engine);
    for (line, code) in [
        (load_line(&path), ErrorCode::BadRecord),
        (load_line(folder.path()), ErrorCode::Io),
        (load_line(&folder.path().join("none")), ErrorCode::Io),
        (format!("save \"{}\"", path.display()), ErrorCode::Unsupported),
        (format!("save \"{}\"", path.join("inside").display()), ErrorCode::Io),
    ] {
        assert_eq!(engine.run(&line).unwrap_err().code(), code, "{line}");
    }
    assert_eq!(portrait(&mut engine), before);
    assert_eq!(fs::read_to_string(path).unwrap(), "h8 h8");
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (game, name, format) in [
        ("xiangqi", "a b.PGN", "pgn"),
        ("xiangqi", "棋.wxf", "wxf"),
        ("gomoku", "a.sgf", "sgf"),
        ("gomoku", "a.psq", "psq"),
        ("snake", "a.sav", "native"),
        ("snake", "a", "native"),
    ] {
        let path = folder.path().join(name);
        let mut engine = after(&format!("newgame {game}\nsave \"{}\"", path.display()));
        assert_eq!(fs::read_to_string(path).unwrap(), export(&mut engine, format) + "\n");
    }
}

#[test]
fn a_format_that_cannot_hold_the_game_says_so() {
    for (start, format) in [
        ("newgame snake", "pgn"),
        ("newgame gomoku", "wxf"),
        ("newgame xiangqi", "psq"),
        ("newgame xiangqi", "xqf"),
        ("newgame gomoku win=4", "psq"),
        ("newgame gomoku size=5\nposition fen x4/5/5/5/5 o", "psq"),
        ("newgame gomoku\n7,7", "moves"),
        ("newgame gomoku rule=renju\n7,7", "moves"),
        ("newgame gomoku size=15\n7,7\nresign", "moves"),
    ] {
        let error = after(start).run(&format!("export {format}")).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Unsupported, "{start}");
    }
}

#[test]
fn a_records_result_lasts_only_as_long_as_its_moves() {
    let mut engine = after(&load_line(&fixture("xiangqi.pgn")));
    // A move with a mark would stay in the record when it is taken back.
    say(&mut engine, "mark none");
    let as_loaded = export(&mut engine, "pgn");
    assert!(as_loaded.contains("[Result \"1-0\"]") && as_loaded.ends_with("\n1-0"));
    say(&mut engine, "undo");
    let changed = export(&mut engine, "pgn");
    assert!(changed.contains("[Result \"*\"]") && changed.contains("[Red \"紅方\"]"), "{changed}");
    assert!(!export(&mut engine, "native").contains("Result"));
    say(&mut engine, "redo");
    assert_eq!(export(&mut engine, "pgn"), as_loaded);
    say(&mut engine, "resign red");
    assert!(export(&mut engine, "pgn").ends_with("\n0-1"));
}

#[test]
fn tags_in_a_save_cannot_change_its_game() {
    let tags = ["FEN \"x\"", "Rule \"capture\"", "Result \"1-0\"", "Termination \"resignation\""];
    let script = format!("newgame xiangqi\n# [{}]", tags.join("]\n# ["));
    assert_survives(&mut imported(&script), XIANGQI);
}

#[test]
fn a_long_snake_game_is_exported_as_runs_or_refused() {
    let mut engine = after("newgame snake size=9 wrap=on head=0,0 seed=1");
    say(&mut engine, &format!("position startpos moves {}", "r".repeat(100_000)));
    assert!(export(&mut engine, "native").len() < 102_000);
    assert_survives(&mut engine, "native");
    say(&mut engine, &format!("position startpos moves {}", "r".repeat(8 << 20)));
    assert_eq!(engine.run("export native").unwrap_err().code(), ErrorCode::Unsupported);
}

#[test]
fn records_appended_to_one_file_are_told_apart() {
    for (game, first, second, formats) in
        [("xiangqi", "h2e2", "b2e2", XIANGQI), ("gomoku", "7,7", "3,4", "native sgf psq")]
    {
        for format in formats.split(' ') {
            let record = |mv| export(&mut after(&format!("newgame {game}\n{mv}")), format) + "\n";
            let text = [record(first), record(""), record(second)].concat();
            let mut engine = Engine::new();
            let reply = say(&mut engine, &format!("{} game=3", import_line(&text)));
            assert!(reply.contains("game=3 games=3 moves=1 "), "{text}{reply}");
            assert_eq!(say(&mut engine, "history"), format!("history {second}"));
        }
    }
}

#[test]
fn a_huge_file_is_refused_and_deep_nesting_is_not() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    let error = Engine::new().run(&load_line(file.path())).unwrap_err();
    assert!(error.to_string().contains("over 1 GiB"), "{error}");
    let pgn = |depth| format!("1. h2e2 {}{}", "(b2e2 ".repeat(depth), ")".repeat(depth));
    let sgf = |depth| format!("(;B[hh]{}{})", "(;C[]".repeat(depth), ")".repeat(depth));
    for nested in [&pgn as &dyn Fn(usize) -> String, &sgf] {
        assert_eq!(say(&mut imported(&nested(100_000)), "history").split(' ').count(), 2);
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn xiangqi_games_as_people_saved_them_load() {
    for row in reference::rows("xiangqi/records.tsv") {
        let path = reference::path("xiangqi/records").join(&row[0]);
        let mut engine = after(&format!("{} game={}", load_line(&path), row[1]));
        assert_eq!(say(&mut engine, "history"), format!("history {}", row[7]), "{}", row[0]);
        assert!(say(&mut engine, "fen").starts_with(&format!("fen {}", row[4])), "{}", row[0]);
        assert_survives(&mut engine, XIANGQI);
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn gomoku_games_as_people_saved_them_load() {
    for row in reference::rows("gomoku/records.tsv") {
        let mut engine = after(&load_line(&reference::path("gomoku/records").join(&row[0])));
        let state = engine.run("state").unwrap();
        let result = state.get(1).and_then(|result| result.get("outcome")).unwrap_or("-".into());
        let found = [state[0].get("size").unwrap(), state[0].get("moves").unwrap(), result];
        assert_eq!(found, row[1..4], "{}", row[0]);
        assert_eq!(say(&mut engine, "settings").contains("renju"), row[0].contains("-renju-"));
        assert_survives(&mut engine, "native sgf psq");
    }
}
