//! Where each key, click and paste goes.

use ratatui::crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyModifiers, MouseEvent};

use super::{App, Overlay};
use crate::client::tui::dialog::Purpose;
use crate::client::tui::editor;
use crate::client::tui::typing::{Typed, Typing};
use crate::games::View;
use crate::model::GameKind;
use crate::session::Problem;

/// What a key stands for, outside text that is being typed.
fn plain_key(key: KeyEvent) -> KeyCode {
    use KeyCode::{Char, Enter, Null};
    match (key.code, key.modifiers == KeyModifiers::CONTROL) {
        (Char('s'), true) => Char('v'),
        (Char('j'), true) => Enter,
        (Char(letter), true) if letter != 'o' => Null,
        (Char(letter), _) => Char(letter.to_ascii_lowercase()),
        (code, _) => code,
    }
}

impl App {
    fn press_in_overlay(&mut self, overlay: Overlay, key: KeyEvent) -> Result<(), Problem> {
        match overlay {
            Overlay::Keys => self.has_quit = plain_key(key) == KeyCode::Char('q'),
            Overlay::File(dialog) => self.press_in_dialog(dialog, key),
            Overlay::List(_) | Overlay::Collection => {
                self.overlay = Some(overlay);
                self.use_picker(|picker| picker.press(key));
            }
            Overlay::Puzzles(puzzles) => self.press_in_puzzles(puzzles, plain_key(key))?,
            Overlay::Form(mut form) => match form.press(key) {
                None => self.go_on_with(form)?,
                Some(commands) => self.write(commands)?,
            },
            Overlay::Editor(mut editor) => {
                match editor.press(plain_key(key), &mut self.host.context) {
                    None => self.overlay = Some(Overlay::Editor(editor)),
                    Some(editor::Answer::Cancel) => {}
                    Some(editor::Answer::Done(command)) => self.host.set_up(vec![command])?,
                }
            }
        }
        Ok(())
    }

    /// The board that a typed move would be made on.
    pub(super) fn board_in_sight(&self) -> Option<&View> {
        let view = match &self.overlay {
            Some(Overlay::Puzzles(puzzles)) => puzzles.view(),
            None if !self.is_in_menu => &self.host.current.as_ref()?.scene.snapshot().state.view,
            _ => return None,
        };
        Some(view).filter(|view| view.kind().has_two_sides())
    }

    /// Takes a key as part of a move, or else as itself.
    fn take_key(&mut self, key: KeyEvent) -> Result<(), Problem> {
        self.host.context.notice = None;
        let mut typing = std::mem::take(&mut self.typing);
        let typed = typing.press(key, self.board_in_sight().filter(|_| self.has_room));
        self.typing = typing;
        match (typed, &mut self.overlay) {
            (Typed::Nothing, _) => Ok(()),
            (Typed::Key(key), _) => self.press(key),
            (Typed::Move(text), Some(Overlay::Puzzles(puzzles))) => {
                puzzles.play_typed(&text, &mut self.host.context)
            }
            (Typed::Move(text), _) => {
                self.with_scene(|scene, context| scene.play_typed(&text, context))
            }
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<(), Problem> {
        use KeyCode::{Char, Enter, F};
        if key.modifiers == KeyModifiers::CONTROL && matches!(key.code, Char('c' | 'd')) {
            self.has_quit = true;
            return Ok(());
        }
        if let Some(overlay) = self.overlay.take_if(|_| self.has_room) {
            return self.press_in_overlay(overlay, key);
        }
        // Enter after a crash is the quickest way to the next try.
        let is_retry = self.host.kind() == Some(GameKind::Snake)
            && self.host.current.as_ref().is_some_and(|current| current.scene.snapshot().is_over());
        match plain_key(key) {
            Char('q') => self.has_quit = true,
            Char('m') if !self.shows_menu() && self.overlay.is_none() => {
                self.menu.show(self.host.kind());
                self.is_in_menu = true;
            }
            _ if !self.has_room => {}
            Char('o') => self.ask_for_file(Purpose::Open),
            Char('/') => self.show_collection(),
            Char('z') => self.list_earlier_games(),
            Char('%') => self.ask_for_file(Purpose::Puzzles),
            code if self.shows_menu() => {
                let choice = self.menu.press(code);
                self.choose(choice)?;
            }
            Char('@') => self.list_readings(),
            Char('v') => self.ask_for_file(Purpose::Save),
            Char('?') | F(1) => self.overlay = Some(Overlay::Keys),
            Char('n') => self.host.start_again()?,
            Enter if is_retry => self.host.start_again()?,
            code => self.with_scene(|scene, context| scene.press(code, context))?,
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent) -> Result<(), Problem> {
        let shows_menu = self.shows_menu();
        match &mut self.overlay {
            Some(Overlay::Editor(editor)) => editor.point(mouse),
            Some(Overlay::Puzzles(puzzles)) => puzzles.point(mouse, &mut self.host.context),
            Some(_) => self.use_picker(|picker| picker.point(mouse)),
            None if shows_menu => {
                let choice = self.menu.point(mouse);
                self.choose(choice)?;
            }
            None => self.with_scene(|scene, context| scene.point(mouse, context))?,
        }
        Ok(())
    }

    fn take_paste(&mut self, text: &str) -> Result<(), Problem> {
        // Terminals send a line's end as the Enter key does.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.host.context.notice = None;
        if self.typing.paste(&text) {
            return Ok(());
        }
        if let Some(picker) = self.picker() {
            picker.paste(&text);
            return Ok(());
        }
        if let Some(Overlay::Form(mut form)) =
            self.overlay.take_if(|overlay| matches!(overlay, Overlay::Form(_)))
        {
            form.paste(&text);
            return self.go_on_with(form);
        }
        match &mut self.overlay {
            Some(Overlay::File(dialog)) if !text.trim().contains('\n') => dialog.paste(text.trim()),
            Some(Overlay::File(dialog)) if dialog.purpose != Purpose::Open => {}
            Some(Overlay::Editor(editor)) => editor.paste(&text, self.host.context.words),
            Some(Overlay::Puzzles(puzzles)) => {
                puzzles.play_typed(text.trim(), &mut self.host.context)?
            }
            _ => {
                self.overlay = None;
                self.paste(&text)?;
            }
        }
        Ok(())
    }

    pub fn handle(&mut self, input: &Input) {
        if matches!(input, Input::Mouse(mouse) if mouse.kind.is_down()) {
            self.typing = Typing::Idle;
            self.host.context.notice = None;
        }
        let is_deliberate = match input {
            Input::Key(key) => !key.is_release(),
            Input::Mouse(mouse) => mouse.kind.is_down(),
            _ => input.is_paste(),
        };
        let handled = match input {
            Input::Key(key) if !key.is_release() => self.take_key(*key),
            Input::Mouse(mouse) if self.has_room => self.point(*mouse),
            Input::Paste(text) if self.has_room => self.take_paste(text),
            _ => Ok(()),
        };
        let mut handled = handled.and_then(|()| self.grant());
        if self.has_quit {
            handled = self.reconsider_quitting();
        } else if is_deliberate && !matches!(self.typing, Typing::Move(_)) {
            self.is_asked_to_stay = false;
        }
        if let Err(problem) = handled {
            self.host.context.refuse(&problem);
        }
    }
}
