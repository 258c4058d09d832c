//! Lines in, lines out.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::process::{boardline, feed, lines, pipe, starting};

const SCRIPT: &str = "newgame gomoku size=9 seed=1\nplace 3 4\nmove 4,4\nstate\n";

#[test]
fn input_is_forgiving() {
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wide = "NEWGAME\u{3000}Gomoku Size = ９\tseed 1\n\n# 开局\n3 4 # bare\nmove ４，４\nstate";
    let spellings: [Vec<u8>; 6] = [
        SCRIPT.replace('\n', "\r\n").into(),
        SCRIPT.replace('\n', "\r").into(),
        format!("\u{feff}{}", SCRIPT.replace(' ', "\u{a0}")).into(),
        utf16(&SCRIPT.replace('\n', "\r\n")),
        wide.into(),
        encoding_rs::GBK.encode(wide).0.into(),
    ];
    let expected = pipe(SCRIPT);
    assert_eq!(starting(&expected, "ok").len(), 4);
    for spelling in spellings {
        assert_eq!(pipe(spelling), expected);
    }
}

#[test]
fn every_command_gets_exactly_one_closing_line() {
    let starts = [
        "move ",
        "place ",
        "newgame gomoku ",
        "position fen ",
        "set ",
        "legal ",
        "help ",
        "import ",
        "?",
    ];
    let mut chance = Pcg64::seed_from_u64(1);
    let mut input = b"newgame xiangqi\n".to_vec();
    for _ in 0..3_000 {
        input.extend(starts[chance.random_range(0..starts.len())].bytes());
        let noise = (0..chance.random_range(0..12)).map(|_| chance.random::<u8>());
        input.extend(noise.filter(|byte| !b"\r\n".contains(byte)));
        input.push(b'\n');
    }
    let output = pipe(&input);
    assert_eq!(
        output.iter().filter(|line| *line == "ok" || line.starts_with("error ")).count(),
        3_001
    );

    let json = lines(&feed(&mut boardline(&["--json"]), &input).stdout);
    let kinds = json
        .iter()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["type"].clone());
    assert_eq!(kinds.filter(|kind| kind == "ok" || kind == "error").count(), 3_001);
}

#[test]
fn each_error_has_its_code_and_the_engine_goes_on() {
    let long = "x".repeat(9 << 20);
    let cases: &[(&[u8], &str)] = &[
        (b"mvoe", "unknown-command"),
        (b"board", "no-game"),
        (b"newgame gomoku\nplace 7 8x", "syntax"),
        (b"set hash 99999999999", "bad-option"),
        (b"newgame gomoku size=9 size=9", "bad-option"),
        (b"newgame xiangqi\nmove h2h8", "illegal-move"),
        (b"newgame gomoku\nmove 1,1 1,1", "occupied"),
        (b"newgame gomoku\nplace 16 0", "off-board"),
        (b"newgame gomoku rule=renju\nmove h8 a1 i8 a3 j9 a5 j10 a7 j8", "forbidden"),
        (b"newgame gomoku size=3 win=3\nmove a1 b1 a2 b2 a3 b3", "game-over"),
        (b"newgame xiangqi\nposition fen 9/9/9/9/9/9/9/9/9/4K4 w", "bad-position"),
        (b"newgame snake\nundo", "no-history"),
        (b"newgame xiangqi\nplace 1 1", "unsupported"),
        (b"import \"not a game\"", "bad-record"),
        (b"load no/such/file.pgn", "io"),
        (long.as_bytes(), "too-long"),
        (b"move \xff\xff", "encoding"),
    ];
    for (input, code) in cases {
        let output = pipe([input, &b"\nisready"[..]].concat());
        let [.., error, ready, ok] = &output[..] else { panic!("{output:?}") };
        assert!(error.starts_with(&format!("error {code} ")), "{code}: {error}");
        assert_eq!([ready, ok], ["readyok", "ok"]);
    }
}

#[test]
fn an_echoed_token_is_short_and_printable() {
    let output = pipe(format!("\x1b[31m{}", "z".repeat(500)));
    let echo = format!("\"\\u{{1b}}[31m{}...\"", "z".repeat(30));
    assert!(output[0].starts_with(&format!("error unknown-command {echo}")), "{output:?}");
}
