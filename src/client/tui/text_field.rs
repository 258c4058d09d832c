//! Drawing text that is being typed, and pasting into it. `tui_input` does the editing.

use ratatui::crossterm::event::{Event, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use crate::client::text;
use crate::model::printable;

const CARET: &str = "▏";

pub fn press(field: &mut Input, key: KeyEvent) {
    field.handle_event(&Event::Key(key));
}

/// In one piece, since to insert it letter by letter would take quadratic time.
pub fn paste(field: &mut Input, text: &str) {
    let (before, after) = around_caret(field);
    let caret = field.cursor() + text.chars().count();
    *field = Input::new([before, text, after].concat()).with_cursor(caret);
}

fn around_caret(field: &Input) -> (&str, &str) {
    let text = field.value();
    match text.char_indices().nth(field.cursor()) {
        Some((at, _)) => text.split_at(at),
        None => (text, ""),
    }
}

/// As much of one line as fits around the caret.
pub fn line(field: &Input, columns: u16) -> String {
    let (before, after) = around_caret(field);
    let before = text::tail(&printable(before), usize::from(columns) - 1);
    text::cut(&format!("{before}{CARET}{}", printable(after)), columns.into())
}

/// As many wrapped rows as fit around the caret.
pub fn rows(field: &Input, columns: u16, max_rows: usize) -> Vec<String> {
    let (before, after) = around_caret(field);
    let caret_row = wrap(&format!("{before}{CARET}"), columns).len() - 1;
    let rows = wrap(&format!("{before}{CARET}{after}"), columns);
    let top = caret_row.saturating_sub(max_rows / 2).min(rows.len().saturating_sub(max_rows));
    rows.into_iter().skip(top).take(max_rows).collect()
}

fn wrap(text: &str, columns: u16) -> Vec<String> {
    text.split('\n').flat_map(|line| text::wrap(&printable(line), columns.into())).collect()
}

#[cfg(test)]
mod tests {
    use ratatui::crossterm::event::KeyCode;

    use super::*;

    #[test]
    fn a_paste_goes_in_at_the_caret() {
        let mut field = Input::from("好!");
        press(&mut field, KeyCode::Left.into());
        paste(&mut field, "棋子");
        press(&mut field, KeyCode::Backspace.into());
        assert_eq!(line(&field, 20), "好棋▏!");
    }
}
