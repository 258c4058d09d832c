//! `boardline play`: the full-screen client. It sends commands, draws the engine's view of the
//! game, and holds no rules.

mod app;
mod args;
mod board;
mod canvas;
mod dialog;
mod error;
mod field;
mod link;
mod menu;
mod order;
mod panel;
mod scene;
mod screen;
mod snake;
mod snapshot;
mod stage;
mod table;

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use app::App;
pub use args::Args;
use error::PlayError;
use screen::{Input, Screen};

/// The longest wait, after which the client makes sure that it still has a terminal.
const HEARTBEAT: Duration = Duration::from_secs(1);

pub fn run(args: &Args) -> Result<(), PlayError> {
    let mut app = App::new(args)?;
    if !has_terminal() {
        return Err(PlayError::NoTerminal);
    }
    let played = play(&mut app, &mut Screen::enter()?);
    app.keep_game();
    played
}

fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn play(app: &mut App, screen: &mut Screen) -> Result<(), PlayError> {
    while !app.has_quit {
        app.tick();
        screen.draw(|buffer| app.draw(buffer))?;
        let wait = app.alarm().map(|alarm| alarm.saturating_duration_since(Instant::now()));
        match screen.inputs.recv_timeout(wait.unwrap_or(HEARTBEAT)) {
            Ok(Input::Event(event)) => app.handle(&event),
            Err(RecvTimeoutError::Timeout) if has_terminal() => {}
            Ok(Input::End) | Err(_) => return Err(PlayError::Ended),
        }
    }
    Ok(())
}
