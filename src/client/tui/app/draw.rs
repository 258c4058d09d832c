//! What is drawn: the menu or a game, and what lies over it.

use ratatui::buffer::Buffer;

use super::{App, Overlay};
use crate::client::autosave::AtRisk;
use crate::client::tui::canvas::{ALARM, BOLD, Canvas};
use crate::client::tui::host::Host;
use crate::client::tui::{stage, typing};

impl App {
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let game = self.menu.game();
        let can_continue = self.shows_menu()
            && (self.host.is_playing(game) || self.host.context.autosave.has_any(game));
        let board = match (&self.overlay, &self.host.current) {
            (Some(Overlay::Keys), Some(current)) => Some(&current.scene.snapshot().state.view),
            _ => self.board_in_sight(),
        };
        let doubled = board.map(typing::doubled_keys).unwrap_or_default();
        let Host { current, context, .. } = &mut self.host;
        let canvas =
            &mut Canvas { buffer, has_colour: self.has_colour, words: context.words, doubled };
        if let Some(status) = self.typing.status(context.words) {
            context.notice = Some((status, BOLD));
        }
        self.has_room = match (&mut self.overlay, current.as_mut()) {
            (Some(Overlay::Editor(editor)), _) => {
                // News of the game behind it would hide what is wrong with the position.
                context.notice = None;
                stage::draw_game(canvas, editor.as_mut(), context)
            }
            (Some(Overlay::Puzzles(puzzles)), _) => {
                stage::draw_game(canvas, puzzles.as_mut(), context)
            }
            (_, Some(current)) if !self.is_in_menu => {
                stage::draw_game(canvas, current.scene.as_mut(), context)
            }
            _ => stage::draw_menu(canvas, &mut self.menu, can_continue, context),
        };
        if let Some(game) = context.autosave.at_risk() {
            let warning = match game {
                AtRisk::OnBoard => context.words.game_at_risk(),
                AtRisk::Earlier => context.words.earlier_game_at_risk(),
            };
            canvas.put_right(canvas.buffer.area, &format!("  {warning} "), ALARM);
        }
        match (self.overlay.as_mut().filter(|_| self.has_room), current) {
            (Some(Overlay::File(dialog)), _) => dialog.draw(canvas),
            (Some(Overlay::Form(form)), _) => form.draw(canvas),
            (Some(Overlay::List(picker)), _) => picker.draw(canvas),
            (Some(Overlay::Collection), _) => {
                if let Some(collection) = &mut self.collection {
                    collection.picker.draw(canvas);
                }
            }
            (Some(Overlay::Keys), Some(current)) => {
                stage::draw_keys(canvas, &current.scene.all_keys())
            }
            _ => {}
        }
    }
}
