//! `boardline analyse`, JSON lines, `--out -`, and `stop` among collections.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{Talk, boardline, feed, lines, pipe, starting};

const MATE: &str = "4k4/R8/9/9/9/9/9/9/9/1R1K5 w";
const FOUR: &str = "9/9/9/9/oxxxx4/9/ooo6/9/9 x";
const SNAKE: &str = "6x5 0,5 ll r 4,0 2,2;2,3 0 0 42";
const GAMES: &str = "[Red \"Ann\"] 1. h2e2 h9g7 1-0\n\n[Red \"许银川\"] 1. c3c4 *\n";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), GAMES).unwrap();
    folder
}

fn run(folder: &TempDir, arguments: &str, input: &str) -> Output {
    let arguments: Vec<_> = arguments.split(' ').collect();
    feed(boardline(&arguments).current_dir(folder), input)
}

fn analyse(more: &[&str], input: impl AsRef<[u8]>) -> Output {
    feed(&mut boardline(&[&["analyse", "-", "--nodes", "600"], more].concat()), input)
}

fn objects(bytes: &[u8]) -> Vec<Value> {
    lines(bytes).iter().map(|line| line.parse().unwrap()).collect()
}

/// A few moves of each game, as saves.
fn seeded_games(folder: &TempDir) {
    let mut script = String::new();
    for game in ["xiangqi", "gomoku size=11x9", "snake size=7x6 obstacles=3"] {
        let level = if game.starts_with("snake") { "" } else { "level=1" };
        script += &format!("newgame {game} {level} seed=5\nauto 6\nsave games.txt append=on\n");
    }
    assert!(run(folder, "--strict", &script).status.success());
}

#[test]
fn no_answer_depends_on_the_order_or_on_how_the_work_is_split() {
    let folder = folder();
    seeded_games(&folder);
    let games = objects(&run(&folder, "convert games.txt --out - --format jsonl", "").stdout);
    let fens = games.iter().flat_map(|game| game["fens"].as_array().unwrap());
    let mut fens: Vec<_> = fens.map(|fen| fen.as_str().unwrap()).collect();
    let answers = |fens: &[&str], more: &[&str]| {
        let output = analyse(&[more, &["--multipv", "2"]].concat(), fens.join("\n"));
        assert!(output.status.success(), "{output:?}");
        objects(&output.stdout)
    };
    let mut whole = answers(&fens, &["-j", "1"]);
    assert_eq!(whole.len(), 21);
    for (answer, fen) in whole.iter().zip(&fens) {
        assert_eq!(answer["fen"], *fen);
        assert_eq!(answer["bestmove"], answer["lines"][0]["pv"][0]);
    }
    assert_eq!(whole[0]["lines"].as_array().unwrap().len(), 2);
    assert_eq!(answers(&fens, &["--range", "5..9"]), whole[5..9]);
    fens.reverse();
    whole.reverse();
    assert_eq!(answers(&fens, &["-j", "3"]), whole);
}

#[test]
fn a_solution_is_read_in_any_notation() {
    let cases = [
        (MATE, "bm b0b9;", true),
        (MATE, "bm R8+9;", true),
        (MATE, "- - bm 车八进九;", true),
        (MATE, "- - 0 1 bm a8a7 b0b9;", true),
        (MATE, "bm a8a7;", false),
        (MATE, "am b0b9;", false),
        (FOUR, "bm f5;", true),
        (FOUR, "bm 4,5;", true),
        (FOUR, "bm 0,0 0,1;", false),
        (SNAKE, "bm d;", true),
    ];
    let input = cases.map(|(fen, operations, _)| format!("{fen} {operations}\n")).concat();
    let answers = objects(&analyse(&[], input).stdout);
    assert_eq!(answers.len(), cases.len());
    for (answer, (_, operations, is_solved)) in answers.iter().zip(cases) {
        assert_eq!(answer["solved"], is_solved, "{operations} {answer}");
    }
    let named = objects(&analyse(&["--set", "notation=chinese"], MATE).stdout);
    assert_eq!((&named[0]["text"], named[0].get("solved")), (&json!("车八进九"), None));
}

#[test]
fn a_list_gives_the_same_answers_however_it_was_saved() {
    let clean = format!("{MATE} bm 车八进九; id \"双车错\";\n{FOUR} id \"冲四\";\n");
    let expected = analyse(&[], &clean).stdout;
    assert_eq!(objects(&expected)[0]["id"], "双车错");
    let untidy = format!("# 杀法\n\n  {}\u{1a}", clean.replace('\n', " # a note\n \n"));
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for bytes in [
        untidy.into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        encoding_rs::GBK.encode(&clean).0.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into_bytes(),
    ] {
        assert_eq!(lines(&analyse(&[], bytes).stdout), lines(&expected));
    }
    let big5 = [format!("{MATE} id \"").as_bytes(), b"\xa5\xd2\";"].concat();
    assert_eq!(objects(&analyse(&["--set", "encoding=big5"], big5).stdout)[0]["id"], "甲");
}

#[test]
fn a_bad_line_is_an_error_in_its_place() {
    let input = format!("hello\n{MATE} bm a0a1; id b;\n{MATE} id \"c\n{MATE} moves b0b9\n{FOUR}");
    let output = analyse(&[], input);
    let answers = objects(&output.stdout);
    let codes: Vec<_> = answers.iter().map(|it| it["error"].as_str().unwrap_or("none")).collect();
    assert_eq!(codes, ["bad-position", "illegal-move", "syntax", "game-over", "none"]);
    assert_eq!(answers[1]["id"], "b");
    assert_eq!(output.status.code(), Some(1));
    assert!(lines(&output.stderr)[1].starts_with("-:2: "), "{output:?}");

    let missing = analyse(&["no-such-list.epd"], FOUR);
    assert_eq!((missing.status.code(), lines(&missing.stdout).len()), (Some(1), 1));
    assert_eq!(analyse(&["--range", "1..5"], FOUR).status.code(), Some(1));
    for wrong in ["rule=chess", "level=3", "hash=0", "encoding=morse"] {
        let refused = analyse(&["--set", wrong], FOUR);
        assert!(!refused.status.success() && refused.stdout.is_empty(), "{wrong}");
    }
}

#[test]
fn each_line_is_answered_before_the_next_has_come() {
    let mut child = boardline(&["analyse", "-", "--depth", "2"]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (fen, best) in [(MATE, "b0b9"), (FOUR, "4,5")] {
        writeln!(stdin, "{fen}").unwrap();
        let answer: Value = answers.next().unwrap().unwrap().parse().unwrap();
        assert_eq!(answer["bestmove"], best);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_move_of_a_json_line_leads_from_its_fen_to_the_next() {
    let folder = folder();
    seeded_games(&folder);
    assert!(run(&folder, "convert a.pgn games.txt --out all.jsonl", "").status.success());
    let games = objects(&fs::read(folder.path().join("all.jsonl")).unwrap());
    assert_eq!(games.len(), 5);
    assert_eq!((&games[0]["result"], &games[1]["result"]), (&json!("red-wins"), &Value::Null));
    assert_eq!(games[1]["tags"]["Red"], "许银川");
    for game in &games {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let texts = |key| game[key].as_array().unwrap().iter().map(text).collect::<Vec<_>>();
        let (kind, settings, fens) = (text(&game["game"]), text(&game["settings"]), texts("fens"));
        let mut script = format!("newgame {kind} {settings}\nposition fen {}\nfen\n", fens[0]);
        script.extend(texts("moves").iter().map(|mv| format!("move {mv}\nfen\n")));
        let expected: Vec<_> = fens.iter().map(|fen| format!("fen {fen}")).collect();
        assert_eq!(starting(&pipe(script), "fen"), expected);
    }
}

#[test]
fn json_lines_are_saved_and_appended_and_destroy_nothing() {
    let folder = folder();
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    let script = "load a.pgn\nsave a.jsonl\nload a.pgn game=2\nsave a.jsonl append=on\n\
                  save a.jsonl\ncomment kept\nsave a.pgn\n\
                  save a.pgn format=jsonl append=on\nload a.jsonl";
    let said = lines(&run(&folder, "--lang en", script).stdout);
    let errors = starting(&said, "error");
    assert!(
        matches!(errors[..], [append, load]
        if append.starts_with("error unsupported") && load.starts_with("error bad-record")),
        "{said:?}"
    );
    let both = objects(&read("a.jsonl.bak"));
    assert_eq!((both.len(), &objects(&read("a.jsonl"))[..]), (2, &both[1..]));
    assert!(String::from_utf8(read("a.pgn")).unwrap().contains("kept"));
}

#[test]
fn standard_output_gets_what_a_file_would_and_nothing_else() {
    let folder = folder();
    for (tool, format) in [("convert", "pgn"), ("convert", "jsonl"), ("review --depth 1", "pgn")] {
        let to = |out| run(&folder, &format!("{tool} a.pgn --format {format} --out {out}"), "");
        let (filed, piped) = (to("out.x"), to("-"));
        assert!(filed.status.success() && piped.status.success(), "{piped:?}");
        assert_eq!(piped.stdout, fs::read(folder.path().join("out.x")).unwrap());
        assert!(!piped.stderr.is_empty());
    }
    assert_eq!(lines(&run(&folder, "convert a.pgn --out - --format fen", "").stdout).len(), 2);

    let binary = run(&folder, "convert a.pgn --out - --format xqf", "");
    assert!(!binary.status.success() && binary.stdout.is_empty());
    assert!(lines(&binary.stderr)[0].contains("not text"));
    fs::write(folder.path().join("b.txt"), "h8 i9").unwrap();
    let mixed = run(&folder, "convert a.pgn b.txt --out -", "");
    assert_eq!(mixed.stdout, run(&folder, "convert a.pgn --out -", "").stdout);
    assert!(!mixed.status.success() && !folder.path().join("-").exists());
}

#[test]
fn a_stop_ends_list_and_set_book_and_the_old_book_stays() {
    let folder = folder();
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("b.pgn"), "1. a3a4 1-0").unwrap();
    let mut talk = Talk::start();
    assert_eq!(talk.ask(&format!("set book \"{}\"", path("b.pgn"))), "ok");
    // The search holds them back until the stop has come.
    let games = path("a.pgn");
    talk.send("newgame xiangqi\nperft 30");
    talk.send(&format!("set book \"{games}\"\nlist \"{games}\"\nstop\nbook\nisready"));
    let said = talk.until("readyok");
    assert_eq!(starting(&said, "error stopped").len(), 2, "{said:?}");
    assert_eq!(starting(&said, "book"), ["book a3a4 games=1 wins=1 draws=0 losses=0"]);
    assert!(starting(&said, "entry").is_empty());
    talk.send(&format!("list \"{games}\"\nisready"));
    assert_eq!(starting(&talk.until("readyok"), "entry").len(), 2);
}

#[test]
fn no_move_or_solution_of_a_line_is_dropped() {
    let answer = |line: String| objects(&analyse(&[], line).stdout).remove(0);
    let solved = answer(format!("{MATE} bm b0b9;"));
    assert_eq!(solved["solved"], true);
    for rest in
        ["bm=b0b9", "bm:b0b9", "BM = b0b9", "acd 5 bm b0b9;", "; Red to move and win; bm b0b9"]
    {
        assert_eq!(answer(format!("{MATE} {rest}")), solved, "{rest}");
    }
    for label in ["FEN: ", "fen:", "position fen "] {
        assert_eq!(answer(format!("{label}{MATE} bm b0b9")), solved, "{label}");
    }
    assert_eq!(answer(format!("{MATE} id mate in 1 move bm b0b9"))["id"], "mate in 1 move");
    assert_eq!(answer(format!("{MATE} move a8a7")), answer(format!("{MATE} moves a8a7")));
    for rest in ["a8a7 e9e8", "- - 0 1 a8a7", "id \"a\" a8a7", "; 车九退一"] {
        assert_eq!(answer(format!("{MATE} {rest}"))["error"], "syntax", "{rest}");
    }
    for line in [format!("{FOUR} c3 d4"), format!("{FOUR} f5"), format!("{SNAKE} dd")] {
        assert_eq!(answer(line.clone())["error"], "syntax", "{line}");
    }
    assert_eq!(answer(format!("{FOUR} c1 \"a four\"; D1 73")), answer(FOUR.into()));
    let opened = answer("position startpos moves h2e2".into());
    assert!(opened["fen"].as_str().unwrap().ends_with("/1C2C4/9/RNBAKABNR b - - 1 1"), "{opened}");
    assert_eq!(answer(format!("{MATE} hmvc 9; fmvn 80;"))["fen"], format!("{MATE} - - 9 80"));

    let empty = analyse(&[], "# nothing\n");
    assert!(!empty.status.success() && lines(&empty.stderr)[0].contains("no position"));
}

#[test]
fn a_json_line_s_settings_and_moves_reach_its_last_fen() {
    let folder = folder();
    seeded_games(&folder);
    for game in objects(&run(&folder, "convert games.txt --out - --format jsonl", "").stdout) {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let texts = |key| game[key].as_array().unwrap().iter().map(text).collect::<Vec<_>>();
        let (kind, settings) = (text(&game["game"]), text(&game["settings"]));
        let output =
            pipe(format!("newgame {kind} {settings}\nmove {}\nfen", texts("moves").join(" ")));
        assert_eq!(starting(&output, "fen"), [format!("fen {}", texts("fens").pop().unwrap())]);
    }
}
