//! From a file's bytes to its text. Few records say how they are encoded.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem;

/// How much of a line before its first byte beyond ASCII helps to tell the encoding.
const LEAD_BYTES: usize = 64;
/// How much of a file is enough to tell its encoding by.
const SAMPLE_BYTES: usize = 64 << 10;
const CHUNK_BYTES: usize = 64 << 10;

/// Makes the detector expect Chinese, simplified or traditional.
const CHINESE_DOMAIN: &[u8] = b"sg";

/// The text, with `\n` for each line end, and its encoding.
pub fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let encoding = guess(bytes);
    let mut decoder = PlainDecoder::new(encoding);
    let mut text = String::with_capacity(bytes.len());
    // All at once, the decoder would take memory for three times the bytes.
    for chunk in bytes.chunks(CHUNK_BYTES) {
        decoder.feed(chunk, false, &mut text);
    }
    decoder.feed(&[], true, &mut text);
    (text, encoding)
}

/// The text with `\n` for each line end.
pub fn with_plain_line_ends(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    push_plain(&mut plain, text);
    plain
}

fn push_plain(out: &mut String, mut text: &str) {
    while let Some(index) = memchr::memchr(b'\r', text.as_bytes()) {
        out.push_str(&text[..index]);
        out.push('\n');
        text = &text[index + 1..];
        text = text.strip_prefix('\n').unwrap_or(text);
    }
    out.push_str(text);
}

/// Decodes a file piece by piece, and makes its line ends plain.
struct PlainDecoder {
    decoder: Decoder,
    piece: String,
    is_after_return: bool,
}

impl PlainDecoder {
    fn new(encoding: &'static Encoding) -> Self {
        Self { decoder: encoding.new_decoder(), piece: String::new(), is_after_return: false }
    }

    fn feed(&mut self, bytes: &[u8], is_last: bool, out: &mut String) {
        self.piece.clear();
        self.piece.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let _ = self.decoder.decode_to_string(bytes, &mut self.piece, is_last);
        if !self.piece.is_empty() {
            let after_line_end = self.piece.strip_prefix('\n').filter(|_| self.is_after_return);
            push_plain(out, after_line_end.unwrap_or(&self.piece));
            self.is_after_return = self.piece.ends_with('\r');
        }
    }
}

pub fn guess(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    if let Some(encoding) = marked.or_else(|| unmarked_utf16(bytes)) {
        return encoding;
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let sample = beyond_ascii(bytes);
    let moves = |encoding: &'static Encoding| count_moves(&encoding.decode(&sample).0);
    let by_moves = most([UTF_8, GBK, BIG5].map(|encoding| (encoding, moves(encoding))));
    by_moves.or_else(|| declared(bytes)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, false);
        detector.guess(may_be_short_chinese(&sample).then_some(CHINESE_DOMAIN), Utf8Detection::Deny)
    })
}

/// Whether all that is beyond ASCII could be one or two Chinese characters, or a few common ones
/// of GBK: too little to tell an encoding by, and most of our records are Chinese.
fn may_be_short_chinese(bytes: &[u8]) -> bool {
    let runs = || bytes.split(u8::is_ascii);
    let length: usize = runs().map(<[u8]>::len).sum();
    let is_common = |pair: &[u8]| matches!(pair, [0xa1..=0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]);
    let are_common = || runs().flat_map(|run| run.chunks(2)).all(is_common);
    runs().all(|run| run.len() % 2 == 0) && (length <= 4 || length <= 40 && are_common())
}

/// The first lines that are not all ASCII.
fn beyond_ascii(bytes: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let mut sample = Vec::new();
    for line in lines {
        let line = &line[Encoding::ascii_valid_up_to(line).saturating_sub(LEAD_BYTES)..];
        sample.extend_from_slice(&line[..line.len().min(SAMPLE_BYTES - sample.len())]);
        if sample.len() == SAMPLE_BYTES {
            break;
        }
    }
    sample
}

pub fn sample(bytes: &[u8]) -> &[u8] {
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

/// The bytes of `text`. A character that the encoding lacks becomes a reference such as `&#39532;`.
pub fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// The offset in a file's bytes of what lies at `offset` in its text with plain line ends.
pub fn byte_offset(bytes: &[u8], encoding: &'static Encoding, offset: usize) -> usize {
    // No byte adds more than a replacement character and a character that was held back.
    const MOST_TEXT_A_BYTE: usize = 8;
    let mut decoder = PlainDecoder::new(encoding);
    let mut piece = String::new();
    let mut read = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    decoder.feed(&bytes[..read], false, &mut piece);
    let mut length = 0;
    while length < offset && read < bytes.len() {
        let step = ((offset - length) / MOST_TEXT_A_BYTE).clamp(1, CHUNK_BYTES);
        let end = bytes.len().min(read + step);
        piece.clear();
        decoder.feed(&bytes[read..end], false, &mut piece);
        length += piece.len();
        read = end;
    }
    let line_feed = encode("\n", encoding);
    if decoder.is_after_return && bytes[read..].starts_with(&line_feed) {
        read += line_feed.len();
    }
    read
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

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
            (WINDOWS_1252, "[Red \"Väänänen\"]\n[Black \"Åsa Öberg\"]"),
            (WINDOWS_1251, "(;PB[Владимир Сушков]PW[Иван Петров])"),
            (SHIFT_JIS, "(;PB[中村茂]C[黒の勝ちです])"),
            (SHIFT_JIS, "(;CA[Shift_JIS]PB[なかむら])"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).0, text, "{}", encoding.name());
        }
    }

    #[test]
    fn utf16_needs_no_mark() {
        let text = "1. 炮二平五 马８进７\n";
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            for mark in ["", "\u{feff}"] {
                let bytes: Vec<u8> = [mark, text].concat().encode_utf16().flat_map(order).collect();
                assert_eq!(decode(&bytes).0, text);
            }
        }
    }
}
