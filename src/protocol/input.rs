//! Turns a stream of bytes into lines of text, whatever wrote it.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};

use crate::model::words::MAX_LINE_BYTES;
use crate::records::encoding;
use crate::session::LineError;

const CHUNK_BYTES: usize = 64 << 10;

#[derive(Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// From 1.
    pub number: u64,
    pub text: Result<Cow<'a, str>, LineError>,
    /// The bytes that the line's `import` reads, where lines come as messages.
    pub file: Option<Box<[u8]>>,
}

impl Line<'_> {
    pub fn into_owned(self) -> Line<'static> {
        let text = self.text.map(|text| text.into_owned().into());
        Line { number: self.number, text, file: self.file }
    }
}

enum Coding {
    /// Too few bytes have come to tell.
    Undecided,
    Bytes,
    Known(Box<Decoder>),
}

/// Lines end at LF, CR LF, CR, or the end of the stream.
pub struct Lines {
    source: Box<dyn Read + Send>,
    coding: Coding,
    chunk: Box<[u8]>,
    /// Bytes not yet handed out start at `start`; those up to `scanned` hold no line end.
    buffer: Vec<u8>,
    start: usize,
    scanned: usize,
    number: u64,
    after_cr: bool,
    overflowed: bool,
    ended: bool,
}

impl Lines {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self {
            source: Box::new(source),
            coding: Coding::Undecided,
            chunk: vec![0; CHUNK_BYTES].into(),
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            number: 0,
            after_cr: false,
            overflowed: false,
            ended: false,
        }
    }

    /// Reads all in this encoding, if one is given, unless a byte order mark names another.
    pub fn in_encoding(mut self, encoding: Option<&'static Encoding>) -> Self {
        if let Some(encoding) = encoding {
            self.coding = Coding::Known(encoding.new_decoder().into());
        }
        self
    }

    /// The next line. `may_wait` is asked before each read, which can block; `false` ends the input.
    pub fn next(&mut self, mut may_wait: impl FnMut() -> bool) -> io::Result<Option<Line<'_>>> {
        let end = loop {
            if let Some(end) = self.find_end() {
                break end;
            }
            if self.ended {
                if self.start == self.buffer.len() && !self.overflowed {
                    return Ok(None);
                }
                self.buffer.push(b'\n');
                continue;
            }
            if !may_wait() {
                return Ok(None);
            }
            self.fill()?;
        };
        let bytes = &self.buffer[self.start..end];
        self.after_cr = self.buffer[end] == b'\r';
        (self.start, self.scanned) = (end + 1, end + 1);
        self.number += 1;
        let text = if std::mem::take(&mut self.overflowed) || bytes.len() > MAX_LINE_BYTES {
            Err(LineError::TooLong)
        } else {
            decode(bytes)
        };
        Ok(Some(Line { number: self.number, text, file: None }))
    }

    fn find_end(&mut self) -> Option<usize> {
        if self.after_cr
            && let Some(&next) = self.buffer.get(self.start)
        {
            self.after_cr = false;
            self.start += usize::from(next == b'\n');
            self.scanned = self.start;
        }
        let found = memchr::memchr2(b'\n', b'\r', &self.buffer[self.scanned..]);
        let end = found.map(|offset| self.scanned + offset);
        self.scanned = end.unwrap_or(self.buffer.len());
        end
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.buffer.len() - self.start > MAX_LINE_BYTES {
            self.overflowed = true;
        }
        let spent = if self.overflowed { self.buffer.len() } else { self.start };
        self.buffer.drain(..spent);
        (self.start, self.scanned) = (0, self.scanned - spent);
        let mut count = self.read(0)?;
        if matches!(self.coding, Coding::Undecided) {
            if count == 1 && self.chunk[0] >= 0xfe {
                count += self.read(1)?;
            }
            self.coding = match self.chunk[..count] {
                [0xff, 0xfe, ..] => Coding::Known(UTF_16LE.new_decoder_with_bom_removal().into()),
                [0xfe, 0xff, ..] => Coding::Known(UTF_16BE.new_decoder_with_bom_removal().into()),
                _ => Coding::Bytes,
            };
        }
        let bytes = &self.chunk[..count];
        if let Coding::Known(decoder) = &mut self.coding {
            let mut text = String::with_capacity(3 * count + 16);
            let _ = decoder.decode_to_string(bytes, &mut text, self.ended);
            self.buffer.extend_from_slice(text.as_bytes());
        } else {
            self.buffer.extend_from_slice(bytes);
        }
        Ok(())
    }

    fn read(&mut self, offset: usize) -> io::Result<usize> {
        loop {
            match self.source.read(&mut self.chunk[offset..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&count| self.ended = count == 0),
            }
        }
    }
}

/// A line is too short to tell its encoding by, and those that are not UTF-8 are mostly Chinese.
#[inline]
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, LineError> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(text.into());
    }
    let encoding = encoding::guess(bytes, Some(b"cn"));
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or(LineError::Encoding)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use strum::IntoEnumIterator;

    use super::*;
    use crate::session::CommandName;

    /// Gives a byte at a time, as a slow pipe may.
    struct Trickle(std::vec::IntoIter<u8>);

    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(self.0.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1))
        }
    }

    fn all(mut lines: Lines) -> Vec<Result<String, LineError>> {
        let mut all = Vec::new();
        while let Some(line) = lines.next(|| true).unwrap() {
            assert_eq!(line.number, all.len() as u64 + 1);
            all.push(line.text.map(Cow::into_owned));
        }
        all
    }

    fn read(bytes: Vec<u8>) -> Vec<Result<String, LineError>> {
        let whole = all(Lines::new(io::Cursor::new(bytes.clone())));
        assert_eq!(all(Lines::new(Trickle(bytes.into_iter()))), whole);
        whole
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let text = "a\r\n\r\n炮二平五\rb\nc";
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        let expected = ["a", "", "炮二平五", "b", "c"].map(|line| Ok(line.to_owned()));
        for bytes in [
            text.into(),
            encoding_rs::GBK.encode(text).0.into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ] {
            assert_eq!(read(bytes), expected);
        }
    }

    #[test]
    fn each_line_has_its_own_encoding() {
        let lines = read([b"comment \xba\xc3\nb # caf\xe9\n", "好".as_bytes()].concat());
        assert_eq!(lines, ["comment 好", "b # café", "好"].map(|line| Ok(line.to_owned())));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn no_bytes_panic_the_reader_or_the_grammar(
            name in select(CommandName::iter().filter(|name| !name.reaches_files()).collect::<Vec<_>>()),
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(&b" \"=#\\19a\r"[..])], 0..40),
        ) {
            for input in [bytes.clone(), [name.name().as_bytes(), b" ", &bytes].concat()] {
                for line in all(Lines::new(io::Cursor::new(input))).into_iter().flatten() {
                    if let Err(problem) = crate::protocol::parse(&line) {
                        prop_assert!(!problem.to_string().contains(char::is_control));
                    }
                }
            }
        }
    }

    #[test]
    fn an_endless_line_is_skipped_in_bounded_memory() {
        let long = || io::repeat(b'x').take(5 * MAX_LINE_BYTES as u64);
        let mut lines = Lines::new(long().chain(&b"\nnext\n"[..]).chain(long()));
        let first = lines.next(|| true).unwrap().unwrap().text;
        assert_eq!(first.unwrap_err(), LineError::TooLong);
        assert!(lines.buffer.capacity() <= 3 * MAX_LINE_BYTES);
        lines.number = 0;
        assert_eq!(all(lines), [Ok("next".into()), Err(LineError::TooLong)]);
    }
}
