//! What the fuzz targets check, all through the public engine.

use boardline::{Engine, ErrorCode};

const FORMATS: [&str; 9] =
    ["native", "pgn", "pgn-chinese", "pgn-wxf", "wxf", "ubb", "sgf", "psq", "moves"];

/// The tree, the history and the position; nothing if there is no game.
pub fn portrait(engine: &mut Engine) -> Vec<Option<String>> {
    const KEYS: [&str; 6] = ["ply", "move", "mark", "comment", "moves", "fen"];
    let replies = ["tree", "history", "fen"].map(|line| engine.run(line).unwrap_or_default());
    let values = replies.iter().flatten().flat_map(|reply| KEYS.map(|key| reply.get(key)));
    // Other programs' formats do not keep the white space around a comment.
    values.map(|value| Some(value?.trim().to_owned()).filter(|text| !text.is_empty())).collect()
}

fn import_line(text: &str) -> String {
    format!("import {}", serde_json::Value::from(text))
}

/// Each format refuses the game, gives it back, or warns of what it cannot hold.
pub fn check_round_trips(engine: &mut Engine) {
    // The notation is the engine's option, and no part of a record.
    engine.run("set notation plain").unwrap();
    // Only the native format keeps the cursor.
    drop(engine.run("goto start").and_then(|_| engine.run("goto end")));
    let expected = portrait(engine);
    for format in FORMATS {
        let Ok(replies) = engine.run(&format!("export {format}")) else { continue };
        let block = replies[0].to_string();
        let (_, text) = block.split_once('\n').expect("a record has lines");
        let mut copy = Engine::new();
        copy.run(&import_line(text)).expect(text);
        if replies.iter().all(|reply| reply.keyword() != "warning") {
            assert_eq!(portrait(&mut copy), expected, "{text}");
        }
    }
}

/// The line opens a game that survives every format, or is refused as a bad record.
pub fn check_opening(line: &str) {
    let mut engine = Engine::new();
    match engine.run(line) {
        Ok(_) => check_round_trips(&mut engine),
        Err(error) if error.to_string().contains("which boardline cannot read") => {}
        Err(error) => assert_eq!(error.code(), ErrorCode::BadRecord, "{error}"),
    }
}

/// `start` leads the text to the reader that is meant.
pub fn check_record(start: &str, text: &str) {
    check_opening(&import_line(&[start, text].concat()));
}

/// As [`check_record`], for a file of any bytes.
pub fn check_file(start: &[u8], bytes: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [start, bytes].concat()).unwrap();
    check_opening(&format!("load \"{}\"", file.path().display()));
}

/// `magic`, then zeros up to `length`.
pub fn padded(magic: &[u8], length: usize) -> Vec<u8> {
    let mut bytes = magic.to_vec();
    bytes.resize(length, 0);
    bytes
}

/// A CBR header with a few pieces on its board.
pub fn cbr_header() -> Vec<u8> {
    let mut header = padded(b"CCBridge Record", 2214);
    for (point, piece) in [(0, 0x21), (3, 0x25), (81, 0x11), (85, 0x15)] {
        header[2120 + point] = piece;
    }
    header
}
