//! JSON lines: a game's main line as one object, for programs. It is only written.

use serde::Serialize;
use serde_json::{Map, Value};

use super::result::tags_with_result;
use crate::model::{ConfigText, GameText};
use crate::records::error::RecordError;
use crate::records::game_record::Record;
use crate::records::limits::MAX_FILE_BYTES;

#[derive(Serialize)]
struct Object {
    game: &'static str,
    /// As `newgame` takes them. A FEN does not tell the rules.
    settings: String,
    tags: Map<String, Value>,
    result: Option<&'static str>,
    moves: Vec<String>,
    /// The position before each move, and after the last.
    fens: Vec<String>,
}

/// Whether the bytes start as this format writes them.
pub fn opens(bytes: &[u8]) -> bool {
    bytes.starts_with(b"{\"game\":\"")
}

pub fn write<G: GameText>(record: &Record<G>) -> Result<String, RecordError> {
    let mut game = record.start.clone();
    let mut moves = Vec::new();
    let mut fens = vec![game.fen()];
    let mut length = 0;
    for mv in record.main_line() {
        game.play(mv);
        let fen = game.fen();
        // Each position of Snake spells out the whole body.
        length += fen.len();
        if length > MAX_FILE_BYTES {
            return Err(RecordError::TooLong);
        }
        moves.push(mv.to_string());
        fens.push(fen);
    }
    let mut tags = Map::new();
    for (name, value) in tags_with_result(record).iter() {
        match tags.get_mut(name) {
            Some(Value::String(earlier)) => earlier.extend(["\n", value]),
            _ => _ = tags.insert(name.into(), value.into()),
        }
    }
    let config = record.start.config();
    let settings = config.list().into_iter();
    let mut settings: Vec<_> = settings.map(|(key, value)| format!("{key}={value}")).collect();
    settings.extend(config.seed().map(|seed| format!("seed={seed}")));
    let object = Object {
        game: G::KIND.name(),
        settings: settings.join(" "),
        tags,
        result: record.result().map(|result| result.name(G::KIND)),
        moves,
        fens,
    };
    Ok(serde_json::to_string(&object).expect("texts are JSON") + "\n")
}
