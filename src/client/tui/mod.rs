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
mod scene;
mod screen;
mod setup;
mod snake;
mod snapshot;
mod stage;
mod text_field;

use crate::locale::{Language, Locale, Words};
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
    let mut app = App::new(args, external, language, crate::session::data_folder())?;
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
        if let Some(text) = app.copied.take() {
            screen.copy(&text)?;
        }
        if let Some(event) = screen.wait(app.alarm())? {
            app.handle(&event);
        }
    }
    Ok(())
}
