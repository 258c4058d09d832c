//! The worker behind our own page. Its messages are those of the server's socket.

use std::cell::RefCell;
use std::collections::VecDeque;

use wasm_bindgen::prelude::wasm_bindgen;

use super::host::{self, Message};
use super::scores::PageScores;
use crate::protocol::Engine;
use crate::search::{Signals, Wait};
use crate::tab::{Outgoing, TabEngine, TabMessage, Task};

thread_local! {
    /// What has come while the engine was busy.
    static QUEUE: RefCell<VecDeque<Task>> = RefCell::default();
}

fn enqueue(Message { text, bytes }: Message, signals: &Signals) {
    let task = match bytes {
        Some(bytes) => Task::Upload(bytes),
        None => Task::of_line(&text.unwrap_or_default()),
    };
    if task.is_stop() {
        signals.raise_stop();
    }
    QUEUE.with_borrow_mut(|queue| queue.push_back(task));
    signals.set_waiting(true);
}

fn look_out(wait: Wait, signals: &Signals) {
    if wait == Wait::Yes {
        enqueue(host::receive(), signals);
    }
    while let Some(message) = host::poll() {
        enqueue(message, signals);
    }
}

#[wasm_bindgen]
pub fn serve_tab() {
    let mut engine = Engine::new();
    engine.store_scores_in(PageScores);
    let signals = engine.signals().clone();
    let heard = signals.clone();
    signals.look_out_with(move |wait| look_out(wait, &heard));
    let mut engine = TabEngine::new(engine, 1);
    let post = |Outgoing(message)| host::post(&message);
    post(TabMessage::Connected { id: &TabMessage::new_id(), is_resumed: false }.into());
    loop {
        match QUEUE.with_borrow_mut(VecDeque::pop_front) {
            Some(task) => {
                signals.set_waiting(QUEUE.with_borrow(|queue| !queue.is_empty()));
                engine.run(task, &post);
            }
            None => look_out(Wait::Yes, &signals),
        }
    }
}
