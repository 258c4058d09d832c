//! The engine as a Web Worker. `worker.js` starts it, and is all that it sees of the browser.

mod host;
mod lines;
mod scores;
mod tab;

use wasm_bindgen::prelude::wasm_bindgen;

/// Room for the locals of the deepest search. What is not touched costs nothing.
const SAVED_STACK_BYTES: usize = 8 << 20;

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::note_panic(&panic.to_string())));
}

/// The address of the two words with which Asyncify finds where to save the stack: the start and
/// the end of that memory.
#[wasm_bindgen]
pub fn reserve_saved_stack() -> usize {
    let room = Vec::<u8>::with_capacity(SAVED_STACK_BYTES).leak();
    let start = room.as_ptr().expose_provenance();
    let bounds = Box::leak(Box::new([start, start + SAVED_STACK_BYTES]));
    bounds.as_ptr().expose_provenance()
}
