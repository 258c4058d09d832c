//! The terminal's width.

const USUAL_COLUMNS: usize = 80;

pub fn columns() -> usize {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., _)) => columns.into(),
        _ => USUAL_COLUMNS,
    }
}
