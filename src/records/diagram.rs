//! Telling a diagram that is as we drew it from one that someone has worked on. A diagram cannot be
//! read back and drawn again, so it carries a checksum of itself.

use xxhash_rust::xxh3::xxh3_64;

use crate::model::svg::OPENING;

fn seal(rest: &[u8]) -> String {
    format!(" data-checksum=\"{:016x}\"", xxh3_64(rest.trim_ascii_end()))
}

pub fn sealed(diagram: &str) -> String {
    let rest = diagram.strip_prefix(OPENING).unwrap_or(diagram);
    [OPENING, &seal(rest.as_bytes()), rest].concat()
}

pub fn is_untouched_diagram(bytes: &[u8]) -> bool {
    let parts = bytes.strip_prefix(OPENING.as_bytes());
    let parts = parts.and_then(|sealed| sealed.split_at_checked(seal(&[]).len()));
    parts.is_some_and(|(found, rest)| found == seal(rest).as_bytes())
}
