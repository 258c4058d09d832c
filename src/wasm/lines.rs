//! The worker for any page: lines in and lines out, in every dialect.

use wasm_bindgen::prelude::wasm_bindgen;

use super::host::{self, Message};
use crate::dialect::{self, Mailbox, OutputMode};
use crate::model::words::MAX_LINE_BYTES;
use crate::protocol::{Encoding, Engine, Line};
use crate::session::LineError;

const MAX_HASH_MIB: usize = 1024;

struct Messages;

impl Mailbox for Messages {
    fn receive(&self) -> Line<'static> {
        line_of(host::receive())
    }

    fn poll(&self) -> Option<Line<'static>> {
        host::poll().map(line_of)
    }

    fn send(&self, lines: &str) {
        for line in lines.lines() {
            host::post(line);
        }
    }
}

fn line_of(Message { text, bytes }: Message) -> Line<'static> {
    let text = match text {
        Some(text) if text.len() > MAX_LINE_BYTES => Err(LineError::TooLong),
        Some(text) => Ok(text.into()),
        None => Err(LineError::Message),
    };
    // Only a strict run tells a line's number.
    Line { number: 0, text, file: bytes.map(Into::into) }
}

/// Returns after `quit`, or its like in another dialect.
#[wasm_bindgen]
pub fn serve_lines(is_json: bool) {
    let mut engine = Engine::new();
    engine.confine(MAX_HASH_MIB, 1);
    let encoding = if is_json { Encoding::Json } else { Encoding::Text };
    dialect::serve_mailbox(&mut engine, OutputMode { encoding, strict: false }, &Messages)
        .expect("a mailbox cannot fail, and the run is not strict");
}
