//! Putting one game into a collection, so that each of the others keeps its bytes and its meaning.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::contents::Contents;
use super::loss;
use crate::records::{Collection, ReadOptions, Reading, Texts, encoding};

/// A guess of an encoding rests on no more than this, from the first byte beyond ASCII on.
const GUESSED_FROM_BYTES: usize = 64 << 10;
/// One that has seen so many bytes beyond ASCII is not swayed by a game.
const FIRM_GUESS_BYTES: usize = 256;

/// A change to a collection that has been checked, and not yet made.
pub struct Splice {
    /// The game's place, from 0.
    pub index: usize,
    /// Of the file's bytes.
    pub range: Range<usize>,
    /// What goes there: for a game that is appended, a gap too.
    pub bytes: Vec<u8>,
    /// The game as the file's text has it.
    pub text: String,
    /// The game as it is read there.
    pub record: Reading,
    /// The whole new file, if the check needed that.
    checked: Option<Contents>,
}

impl Contents {
    /// Puts a game, as its format writes it, in the place of the one at `index` or after the last.
    /// `None` if that would change how any of the games is read.
    pub fn splice(&self, index: usize, game: &str) -> Option<Splice> {
        let old = self.collection.texts()?;
        let encoding = old.charset.encoding;
        let (text_range, gap) = place(old, index);
        let range = self.byte_range(&text_range, encoding);
        let bytes = self.encoded(game, gap)?;
        let text = encoding::decode(&bytes, encoding);

        let mut checked = None;
        let is_firm = self.has_firm_encoding(range.clone());
        let near = if is_firm { self.check_neighbours(index, &text) } else { None };
        let record = match near {
            Some(record) => record,
            None => {
                let whole = self.bytes_with(&range, &bytes);
                self.check_all(checked.insert(Self::new(whole, self.encoding).ok()?), index)?
            }
        };
        let text = text.trim_ascii().to_owned();
        has_all_of(&record, game).then_some(Splice { index, range, bytes, text, record, checked })
    }

    /// As [`Self::splice`], for a game that the file's encoding cannot hold: all of it in UTF-8.
    pub fn spliced_in_utf8(&self, index: usize, game: &str) -> Option<Self> {
        let old = self.collection.texts().filter(|old| old.charset.encoding != UTF_8)?;
        let (range, gap) = place(old, index);
        let fitted = old.reader?.fitted(game, UTF_8);
        let (before, after) = (&old.text()[..range.start], &old.text()[range.end..]);
        let new = Self::new([before, &with_gap(&fitted, gap), after].concat().into(), None).ok()?;
        has_all_of(&self.check_all(&new, index)?, game).then_some(new)
    }

    /// The file with a game in the place of another.
    pub fn apply(&self, splice: Splice) -> Self {
        let Splice { index, range, bytes, text, checked, .. } = splice;
        match (checked, self.collection.texts()) {
            (Some(new), _) => new,
            (None, Some(texts)) => Self {
                bytes: self.bytes_with(&range, &bytes),
                encoding: self.encoding,
                collection: Collection::Texts(texts.with_game(index, &text)).into(),
                landmark: (texts.range(index).start, range.start),
            },
            (None, None) => unreachable!("only a text is spliced"),
        }
    }

    fn bytes_with(&self, range: &Range<usize>, bytes: &[u8]) -> Vec<u8> {
        [&self.bytes[..range.start], bytes, &self.bytes[range.end..]].concat()
    }

    /// A game as it stands in this file: with its kind of headers, its line ends and its encoding.
    pub fn encoded(&self, game: &str, gap: &str) -> Option<Vec<u8>> {
        let texts = self.collection.texts()?;
        let encoding = texts.charset.encoding;
        let mut text = with_gap(&texts.reader?.fitted(game, encoding), gap);
        let first_line_end = texts.text().find('\n').unwrap_or(0);
        let first_line_end = encoding::byte_offset(&self.bytes, encoding, first_line_end);
        let is_used =
            |end: &&str| self.bytes[first_line_end..].starts_with(&encoding::encode(end, encoding));
        if let Some(line_end) = ["\r\n", "\r"].into_iter().find(is_used) {
            text = text.replace('\n', line_end);
        }
        Some(encoding::encode(&text, encoding))
    }

    /// Whether the file will be read in the same encoding, whatever takes the place of some bytes.
    pub fn has_firm_encoding(&self, replaced: Range<usize>) -> bool {
        if !self.collection.charset().is_guessed {
            return true;
        }
        let start = Encoding::ascii_valid_up_to(&self.bytes);
        let others = self.bytes[start.min(replaced.start)..replaced.start].iter();
        let others = others.chain(&self.bytes[start.max(replaced.end)..]);
        let mut evidence = others.take(GUESSED_FROM_BYTES).filter(|byte| !byte.is_ascii());
        replaced.start > start + GUESSED_FROM_BYTES || evidence.nth(FIRM_GUESS_BYTES).is_some()
    }

    fn byte_range(&self, text: &Range<usize>, encoding: &'static Encoding) -> Range<usize> {
        // The empty place after the last game.
        if text.is_empty() {
            return self.bytes.len()..self.bytes.len();
        }
        let (in_text, in_bytes) =
            if self.landmark.0 <= text.start { self.landmark } else { (0, 0) };
        let after = |from: usize, length| {
            from + encoding::byte_offset(&self.bytes[from..], encoding, length)
        };
        let start = after(in_bytes, text.start - in_text);
        start..after(start, text.len())
    }

    /// The game as it reads between its neighbours, which spares reading the whole file again.
    /// `None` if that is not enough to tell.
    fn check_neighbours(&self, index: usize, text: &str) -> Option<Reading> {
        let old = self.collection.texts()?;
        let games = self.collection.len();
        let (range, _) = place(old, index);
        let near = index.saturating_sub(1)..games.min(index + 2);
        let start = if near.start == 0 { 0 } else { old.range(near.start).start };
        let end = if near.end == games { old.text().len() } else { old.range(near.end - 1).end };
        let window = [&old.text()[start..range.start], text, &old.text()[range.end..end]].concat();
        let window = Collection::of_text(&window).ok()?;
        let new = window.texts()?;
        let first = near.start;
        let fits = new.reader == old.reader
            && keeps_others(old, near, &window, index)
            && new.game_text(index - first) == text.trim_ascii();
        if !fits {
            return None;
        }
        window.read(index - first, &ReadOptions::default()).ok()
    }

    fn check_all(&self, new: &Self, index: usize) -> Option<Reading> {
        let old = self.collection.texts()?;
        if !keeps_others(old, 0..self.collection.len(), &new.collection, index) {
            return None;
        }
        new.game(index)
    }
}

/// Where in the text a game goes, and what must come before it there.
fn place(texts: &Texts, index: usize) -> (Range<usize>, &'static str) {
    let text = texts.text();
    if index < texts.len() {
        return (texts.range(index), "");
    }
    (text.len()..text.len(), if text.ends_with('\n') { "\n" } else { "\n\n" })
}

/// A game that takes another's place leaves the line end that followed that one.
fn with_gap(game: &str, gap: &str) -> String {
    if gap.is_empty() { game.trim_end().to_owned() } else { format!("{gap}{game}") }
}

/// Whether `new` has the given games of `old` as they were, but for the one at `index`.
fn keeps_others(old: &Texts, games: Range<usize>, new: &Collection, index: usize) -> bool {
    let Some(new) = new.texts() else { return false };
    let first = games.start;
    let is_kept = |other: usize| {
        let (was, is) = (old.game_text(other), new.game_text(other - first));
        // Prose that ended the file may now be a title of the game that follows it.
        other == index
            || was == is
            || other + 1 == old.len() && index > other && was.starts_with(is)
    };
    new.len() == games.end.max(index + 1) - first && games.into_iter().all(is_kept)
}

/// Whether a record has all that `game` gives when it is read alone.
fn has_all_of(record: &Reading, game: &str) -> bool {
    let alone = Collection::of_text(game).and_then(|it| it.read(0, &ReadOptions::default()));
    alone.is_ok_and(|alone| loss::lost(alone.saved(), record.saved(), false).is_none())
}
