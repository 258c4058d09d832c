//! The worker's `host` object.
//!
//! A worker hears no message until its code returns, and without special headers it can share no
//! memory with the page. So a function named `await…` suspends the whole engine, with Binaryen's
//! Asyncify, until the event loop has brought what it waits for.

use std::cell::Cell;
use std::time::Duration;

use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

/// How long a message can go unseen by a busy engine.
const TURN: Duration = Duration::from_millis(5);

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    #[wasm_bindgen(js_name = awaitMessage)]
    fn await_message();
    #[wasm_bindgen(js_name = awaitTurn)]
    fn await_turn();
    /// What the page has stored.
    #[wasm_bindgen(js_name = awaitScores)]
    pub fn await_scores() -> Option<String>;
    /// Whether the page has stored them.
    #[wasm_bindgen(js_name = awaitStoredScores)]
    pub fn await_stored_scores(json: &str) -> bool;
    /// Has the page move what it has stored to another key, and returns that.
    #[wasm_bindgen(js_name = awaitScoresSetAside)]
    pub fn await_scores_set_aside() -> Option<String>;
    #[wasm_bindgen(js_name = hasMessage)]
    fn has_message() -> bool;
    /// Of the first message that is waiting.
    #[wasm_bindgen(js_name = peekText)]
    fn peek_text() -> Option<String>;
    /// Drops that message.
    #[wasm_bindgen(js_name = takeBytes)]
    fn take_bytes() -> Option<Vec<u8>>;
    pub fn post(line: &str);
    #[wasm_bindgen(js_name = notePanic)]
    pub fn note_panic(message: &str);
}

thread_local! {
    /// When the engine last let messages in.
    static LISTENED: Cell<Instant> = Cell::new(Instant::now());
}

pub struct Message {
    /// `None` if it is of no form that the worker takes.
    pub text: Option<String>,
    pub bytes: Option<Vec<u8>>,
}

fn take() -> Option<Message> {
    if has_message() { Some(Message { text: peek_text(), bytes: take_bytes() }) } else { None }
}

/// Waits for a message.
pub fn receive() -> Message {
    loop {
        if let Some(message) = take() {
            return message;
        }
        await_message();
        LISTENED.set(Instant::now());
    }
}

/// A message, if one has come.
pub fn poll() -> Option<Message> {
    if LISTENED.get().elapsed() >= TURN {
        await_turn();
        LISTENED.set(Instant::now());
    }
    take()
}
