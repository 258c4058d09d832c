//! `boardline play`: the full-screen client. It sends commands, draws what `state` says, and
//! holds no rules.

mod app;
mod canvas;
mod dialog;
mod field;
mod gomoku;
mod lattice;
mod link;
mod menu;
mod panel;
mod scene;
mod screen;
mod snake;
mod stage;
mod state;
mod table;
mod xiangqi;

use std::io::{self, IsTerminal};
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use crate::game::Error;
use app::App;
use screen::{Input, Screen};

/// The longest wait, after which the client makes sure that it still has a terminal.
const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Args {
    /// snake, gomoku or xiangqi; with none, a menu opens
    game: Option<String>,
    /// Settings, as newgame takes them: level=3, opponent=none, size=20x12
    #[arg(value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Start Snake with the pilot steering
    #[arg(long)]
    auto: bool,
    /// Turn the board round
    #[arg(long)]
    flip: bool,
    /// Open a saved game or another program's record
    #[arg(long, value_name = "FILE")]
    open: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error("play needs a terminal; a program can pipe commands to plain \"boardline\"")]
    NoTerminal,
    #[error("--auto is for Snake: in the other games, opponent= gives the engine a side")]
    NoPilot,
    #[error(transparent)]
    Engine(#[from] Error),
    #[error("the terminal failed: {0}")]
    Io(#[from] io::Error),
    #[error("cannot listen for signals: {0}")]
    Signals(#[from] ctrlc::Error),
    #[error("ended by a signal or a hang-up")]
    Ended,
}

pub fn run(args: &Args) -> Result<(), PlayError> {
    let mut app = App::new(args)?;
    if !has_terminal() {
        return Err(PlayError::NoTerminal);
    }
    let played = play(&mut app, &mut Screen::enter()?);
    app.shelve();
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
