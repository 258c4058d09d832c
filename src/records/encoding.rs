//! From a file's bytes to its text. Few records say how they are encoded.

use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Decoder, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE};
use memchr::memmem::Finder;

use crate::games::xiangqi::text::notation;
use crate::model::{Expected, Pairs, SettingError};

/// How much text beyond ASCII is enough to tell an encoding by.
const SAMPLE_BYTES: usize = 64 << 10;
const CHUNK_BYTES: usize = 64 << 10;

/// How a file's bytes are read as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset {
    pub encoding: &'static Encoding,
    pub is_guessed: bool,
}

impl Charset {
    pub const UTF_8: Self = Self::known(UTF_8);

    pub const fn known(encoding: &'static Encoding) -> Self {
        Self { encoding, is_guessed: false }
    }

    /// By the byte order mark, or as the user or the format has `stated`, or else by a guess.
    pub fn of(bytes: &[u8], stated: Option<&'static Encoding>) -> Self {
        match Encoding::for_bom(bytes).map(|(marked, _)| marked).or(stated) {
            Some(encoding) => Self::known(encoding),
            None if str::from_utf8(bytes).is_ok() => Self::UTF_8,
            None => Self { encoding: guess(bytes, None), is_guessed: true },
        }
    }
}

/// `domain` is a country's top-level domain, whose encodings are then favoured.
pub fn guess(bytes: &[u8], domain: Option<&[u8]>) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    // The detector takes longer than all else that is done with a small file.
    if let Some(encoding) = encoding_of_moves(&bytes[..end]) {
        return encoding;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(domain, Utf8Detection::Allow)
}

/// GBK or Big5, if the bytes have Xiangqi's moves in just one of them. No statistics are as sure.
fn encoding_of_moves(bytes: &[u8]) -> Option<&'static Encoding> {
    static TRAVERSES: LazyLock<[(&Encoding, Finder); 2]> = LazyLock::new(|| {
        [GBK, BIG5].map(|encoding| (encoding, Finder::new(&encode("平", encoding)).into_owned()))
    });
    let mut with_moves = TRAVERSES.iter().filter(|(encoding, traverse)| {
        // Two characters come before the action, and one after it.
        let mut words =
            traverse.find_iter(bytes).filter_map(|at| bytes.get(at.checked_sub(4)?..at + 4));
        words.any(|word| notation::read_move(&encoding.decode_without_bom_handling(word).0).is_ok())
    });
    let &(encoding, _) = with_moves.next()?;
    if with_moves.next().is_none() { Some(encoding) } else { None }
}

/// What `encoding=` names, if it is given.
pub fn given_encoding(given: &Pairs) -> Result<Option<&'static Encoding>, SettingError> {
    given.text("encoding").map(labelled).transpose()
}

pub fn labelled(label: &str) -> Result<&'static Encoding, SettingError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let usual = ["utf-8", "gbk", "big5", "shift_jis", "windows-1252", "windows-1251"];
        SettingError::value("encoding", label, Expected::OneOf(usual.into()))
    })
}

/// The text, with `\n` for each line end.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    let mut decoder = PlainDecoder::new(encoding);
    let mut text = String::with_capacity(bytes.len());
    // All at once, the decoder would take memory for three times the bytes.
    for chunk in bytes.chunks(CHUNK_BYTES) {
        decoder.feed(chunk, false, &mut text);
    }
    decoder.feed(&[], true, &mut text);
    text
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
    const MAX_TEXT_A_BYTE: usize = 8;
    let mut decoder = PlainDecoder::new(encoding);
    let mut piece = String::new();
    let mut read = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    decoder.feed(&bytes[..read], false, &mut piece);
    let mut length = 0;
    while length < offset && read < bytes.len() {
        let step = ((offset - length) / MAX_TEXT_A_BYTE).clamp(1, CHUNK_BYTES);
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
            (GBK, "[Red \"许银川\"]\n1. 炮二平五 马８进７ 2. 马二进三 车９平８"),
            (BIG5, "[Red \"許銀川\"]\n1. 炮二平五 馬８進７ 2. 馬二進三 車９平８"),
            (WINDOWS_1252, "[Red \"José Müller\"] h2e2"),
            (WINDOWS_1252, "[Red \"Väänänen\"]\n[Black \"Åsa Öberg\"]"),
            (WINDOWS_1251, "(;PB[Владимир Сушков]PW[Иван Петров])"),
            (SHIFT_JIS, "(;PB[中村茂]C[黒の勝ちです])"),
        ] {
            let bytes = encode(text, encoding);
            assert_eq!(Charset::of(&bytes, None), Charset { encoding, is_guessed: true });
            assert_eq!(decode(&bytes, encoding), text);
        }
    }

    #[test]
    fn one_move_tells_gbk_from_big5_whatever_stands_beside_it() {
        for encoding in [GBK, BIG5] {
            for text in ["炮二平五", "[Red \"王\"] 1. 前車平４", "[Event \"太平洋\"] 兵七平六"]
            {
                assert_eq!(Charset::of(&encode(text, encoding), None).encoding, encoding, "{text}");
            }
            assert_eq!(encoding_of_moves(&encode("(;PB[王太平]EV[北平和平])", encoding)), None);
        }
        let mixed = [encode("炮二平五 ", GBK), encode("炮二平五", BIG5)].concat();
        assert_eq!(encoding_of_moves(&mixed), None);
    }

    #[test]
    fn a_byte_order_mark_outranks_what_is_stated_and_that_a_guess() {
        let marked = encode("\u{feff}炮二平五", UTF_16BE);
        assert_eq!(Charset::of(&marked, Some(GBK)), Charset::known(UTF_16BE));
        assert_eq!(decode(&marked, UTF_16BE), "炮二平五");
        assert_eq!(Charset::of("炮二平五".as_bytes(), Some(BIG5)), Charset::known(BIG5));
    }
}
