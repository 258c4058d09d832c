//! The lines of a list of positions, as they come.

use std::fs::File;
use std::io;
use std::iter::from_fn;
use std::path::Path;

use encoding_rs::Encoding;

use super::epd;
use crate::library::FileError;
use crate::protocol::{Line, Lines};
use crate::tools::arguments::is_standard_stream;

/// The lines that are neither blank nor comments. A failure to read is the last item.
pub fn positions(
    path: &Path,
    encoding: Option<&'static Encoding>,
) -> impl Iterator<Item = Result<Line<'static>, FileError>> {
    let opened = if is_standard_stream(path) {
        Ok(Lines::new(io::stdin()))
    } else {
        File::open(path).map(Lines::new)
    };
    let mut source = Some(opened.map(|lines| lines.in_encoding(encoding)));
    let lines = from_fn(move || {
        let next = source.take()?.and_then(|mut lines| {
            let line = lines.next(|| true)?.map(Line::into_owned);
            source = Some(Ok(lines));
            Ok(line)
        });
        next.map_err(FileError::reading(path)).transpose()
    });
    lines.filter(|line| !matches!(line, Ok(Line { text: Ok(text), .. }) if epd::is_blank(text)))
}
