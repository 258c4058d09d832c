//! The characters that every reader treats alike.

/// Any white space, and the invisible marks that editors, web pages and DOS leave in files.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
