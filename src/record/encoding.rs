//! From a file's bytes to its text. Few records say how they are encoded.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use memchr::memmem;

/// How much of a file, from its first byte beyond ASCII, is enough to tell its encoding by.
const SAMPLE_BYTES: usize = 64 << 10;

pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).decode(bytes).0
}

/// The text with `\n` for each line end.
pub fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if let Some(encoding) = marked.or_else(|| unmarked_utf16(bytes)) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let sample = sample(&bytes[Encoding::ascii_valid_up_to(bytes)..]);
    let moves = |encoding: &'static Encoding| count_moves(&encoding.decode(sample).0);
    let by_moves = most([UTF_8, GBK, BIG5].map(|encoding| (encoding, moves(encoding))));
    by_moves.or_else(|| declared(bytes)).or_else(|| by_names(sample)).unwrap_or(WINDOWS_1252)
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE_BYTES)]
}

/// The encoding with the highest count above zero; the first of equals.
fn most<const N: usize>(counts: [(&'static Encoding, usize); N]) -> Option<&'static Encoding> {
    let best = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    best.filter(|&(_, count)| count > 0).map(|(encoding, _)| encoding)
}

/// Every record has much ASCII, of which each second byte is zero in UTF-16.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = sample(bytes).chunks_exact(2);
    let count = |zero: usize| {
        let count = units.clone().filter(|unit| unit[zero] == 0 && unit[1 - zero] != 0).count();
        if count * 8 > units.len() { count } else { 0 }
    };
    most([(UTF_16LE, count(1)), (UTF_16BE, count(0))])
}

/// Counts the ends of Chinese moves: an action and a number.
fn count_moves(text: &str) -> usize {
    let is_number = |c: char| c.is_numeric() || "一二三四五六七八九".contains(c);
    text.split(['进', '進', '退', '平']).skip(1).filter(|next| next.starts_with(is_number)).count()
}

/// SGF's `CA` property. One that says UTF-8, of a file that is not, has been saved again.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[memmem::find(sample(bytes), b"CA[")? + 3..];
    let label = &value[..memchr::memchr(b']', value)?];
    Encoding::for_label(label).filter(|&named| named != UTF_8 && named.is_ascii_compatible())
}

/// With only names to go by: the encoding in which more of them are everyday characters.
fn by_names(mut sample: &[u8]) -> Option<&'static Encoding> {
    let (mut gbk, mut big5, mut may_be_big5) = (0, 0, true);
    while let [lead, trail, ..] = *sample {
        gbk += usize::from(matches!((lead, trail), (0xb0..=0xf7, 0xa1..=0xfe)));
        big5 += usize::from(matches!((lead, trail), (0xa4..=0xc6, 0x40..=0x7e | 0xa1..=0xfe)));
        may_be_big5 &= !matches!((lead, trail), (0x80..=0xa0, _) | (0xa1.., 0x80..=0xa0));
        sample = &sample[if lead.is_ascii() { 1 } else { 2 }..];
    }
    most([(GBK, gbk), (BIG5, if may_be_big5 { big5 } else { 0 })])
}

#[cfg(test)]
mod tests {
    use encoding_rs::SHIFT_JIS;

    use super::*;

    #[test]
    fn each_encoding_is_told_from_the_others() {
        for (encoding, text) in [
            (GBK, "1. 炮二平五 马８进７"),
            (GBK, "1. 炮二平五 馬８進７"),
            (BIG5, "1. 炮二平五 馬８進７"),
            (GBK, "[Red \"许银川\"] h2e2"),
            (BIG5, "[Red \"許銀川\"] h2e2"),
            (WINDOWS_1252, "[Red \"José Müller\"] h2e2"),
            (SHIFT_JIS, "(;CA[Shift_JIS]PB[なかむら])"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text, "{}", encoding.name());
        }
    }

    #[test]
    fn utf16_needs_no_mark() {
        let text = "1. 炮二平五 马８进７\n";
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            for mark in ["", "\u{feff}"] {
                let bytes: Vec<u8> = [mark, text].concat().encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes), text);
            }
        }
    }
}
