//! `boardline play`: the full-screen client. It sends commands, draws the engine's view of the
//! game, and holds no rules.

mod app;
mod args;
mod board;
mod board_screen;
mod canvas;
mod collection;
mod dialog;
mod editor;
mod error;
mod field;
mod form;
mod host;
mod link;
mod menu;
mod opened_file;
mod picker;
mod puzzles;
mod scene;
mod screen;
mod setup;
mod snake;
mod snapshot;
mod stage;
mod text_field;
mod typing;

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::locale::{Language, Locale, Phrases, Words};
use crate::session::ExternalEngines;
use app::App;
pub use args::Args;
use error::PlayError;
use screen::{Screen, has_terminal};

/// A failure comes back as its sentence, in this language.
pub fn run(args: &Args, external: &ExternalEngines, language: Language) -> Result<(), String> {
    let locale = Locale { language, ..Locale::default() };
    take_screen(args, external, language).map_err(|error| error.words(locale))
}

fn take_screen(
    args: &Args,
    external: &ExternalEngines,
    language: Language,
) -> Result<(), PlayError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let mut app = patiently(
        || App::new(args, external, language, crate::session::data_folder()),
        |seconds| {
            if seconds == 1 && has_terminal() {
                let _ = writeln!(io::stdout(), "{}", words.opening_file());
            }
        },
    )?;
    if !has_terminal() {
        return Err(PlayError::NoTerminal);
    }
    let played = play(&mut app, &mut Screen::enter()?);
    app.close().and(played)
}

fn play(app: &mut App, screen: &mut Screen) -> Result<(), PlayError> {
    while !app.has_quit {
        app.tick();
        screen.draw(|buffer| app.draw(buffer))?;
        if let Some(text) = app.take_copied() {
            screen.copy(&text)?;
        }
        if let Some(event) = screen.wait(app.alarm())? {
            let words = app.words();
            // The next frame will tell of a terminal that has failed.
            let show = |seconds| drop(screen.draw_footer(&words.working_for(seconds)));
            patiently(|| app.handle(&event), show);
        }
    }
    Ok(())
}

/// Does work that may be long, such as reading a library, and calls `show` at each second of it.
fn patiently<T>(work: impl FnOnce() -> T, mut show: impl FnMut(u64) + Send) -> T {
    let (working, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // With no thread to be had, the work is only done in silence.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            let mut seconds = 0;
            while ended.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                seconds += 1;
                show(seconds);
            }
        });
        let _working = working;
        work()
    })
}
