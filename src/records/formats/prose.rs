//! Comments in the formats of Windows programs, which end lines with CR LF and pad with spaces.

use crate::records::encoding::with_plain_line_ends;
use crate::records::escape::{escape, unescape};
use crate::records::text::is_space;

pub fn read(written: &str) -> String {
    let written = with_plain_line_ends(written);
    unescape(written.trim_end_matches(|c| c == '\0' || is_space(c))).into_owned()
}

pub fn trimmed(comment: &str) -> &str {
    comment.trim_end_matches(is_space)
}

/// What [`read`] gives back, in any encoding. `is_unsafe` adds the format's own needs.
pub fn escaped(comment: &str, is_unsafe: impl Fn(&str, char, &str) -> bool) -> String {
    escape(trimmed(comment), |before, c, after| {
        // The legacy encodings read some of these back as other characters.
        let is_private = ('\u{e000}'..='\u{f8ff}').contains(&c);
        is_private || is_unsafe(before, c, after)
    })
}

pub fn write(comment: &str) -> String {
    escaped(comment, |_, _, _| false).replace('\n', "\r\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_s_padding_goes_and_a_comment_s_own_last_character_stays() {
        assert_eq!(read("note \r\n\0\0"), "note");
        assert_eq!(read(&write("note\0")), "note\0");
    }
}
