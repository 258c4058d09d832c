//! The gist of a game that is written plainly: tags, numbered moves and a result. It takes a fifth
//! of the time of [`read`](super::read), which is the reference, and reads whatever this declines.

use std::borrow::Cow;
use std::sync::LazyLock;

use super::setup::{FEN, OF_THE_FILE, RULE, usual_fen};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::text::notation::apparent_mover;
use crate::games::xiangqi::text::notation::usual::{CHINESE_BYTES, chinese_move, iccs_move};
use crate::games::xiangqi::{Ecco, Move};
use crate::games::{Hosted, NamedOpening, Xiangqi};
use crate::model::{Game, GameResult, GameText, Side, is_unprintable, simd};
use crate::records::gist::Gist;
use crate::records::tags::{RESULT, Verdict, plain_pair};
use crate::records::text::is_space;

/// Far below the limits on a record's tags and moves, which need then not be counted.
const MAX_BYTES: usize = 32 << 10;
/// Each changes how the rest is read.
const UNUSUAL_TAGS: [&str; 3] = ["Variant", RULE, "White"];
/// Room for most games.
const USUAL_TAGS: usize = 16;
const USUAL_MOVES: usize = 160;

static USUAL_START: LazyLock<Xiangqi> = LazyLock::new(Xiangqi::default);

pub fn skim(text: &str) -> Option<Gist<'_, Xiangqi>> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let mut gist = Gist {
        start: Cow::Borrowed(&*USUAL_START),
        main_line: Vec::with_capacity(USUAL_MOVES),
        tags: Vec::with_capacity(USUAL_TAGS),
        result: None,
        opening: None,
    };
    let movetext = take_tags(text, &mut gist)?;
    if gist.start.turn() == Side::First && may_start_with_black(movetext) {
        return None;
    }
    let mut position = gist.start.position().clone();
    let ending = simd::fastest(
        #[inline(always)]
        || take_moves(movetext.as_bytes(), &mut position, &mut gist.main_line),
    )?;
    // That site counts its ranks from 1.
    if gist.main_line.is_empty() || gist.tag("Site").is_some_and(|site| site.contains("pychess")) {
        return None;
    }
    let closing = match ending {
        b"" | b"*" => None,
        b"1-0" | b"0-1" | b"1/2-1/2" => Verdict::read(str::from_utf8(ending).ok()?),
        _ => return None,
    };
    settle_result(&mut gist, closing, &position)?;
    gist.opening = match gist.tag("ECCO").and_then(Ecco::of_tag) {
        Some(ecco) => Some(NamedOpening::Xiangqi(ecco)),
        None => gist.start.named_opening(gist.main_line.iter().copied()),
    };
    Some(gist)
}

/// Gives what follows them.
fn take_tags<'a>(mut text: &'a str, gist: &mut Gist<'a, Xiangqi>) -> Option<&'a str> {
    let mut fen = usual_fen(Side::First);
    while let Some((after, (name, value))) = plain_pair(text) {
        text = after.strip_prefix('\n')?;
        let value = value.trim_matches(is_space);
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        if name.eq_ignore_ascii_case(FEN) {
            fen = value;
        } else if is_among(&UNUSUAL_TAGS) || value.contains(|c| c == '&' || is_unprintable(c)) {
            return None;
        } else if !value.is_empty() && !is_among(&OF_THE_FILE) {
            gist.tags.push((name, value));
        }
    }
    if fen != usual_fen(Side::First) {
        gist.start = Cow::Owned(USUAL_START.set_up(fen).ok()?);
    }
    Some(text)
}

fn may_start_with_black(movetext: &str) -> bool {
    let moves = movetext.trim_start_matches(|c| matches!(c, '0'..='9' | '.' | ' ' | '\n'));
    moves.get(..CHINESE_BYTES).and_then(apparent_mover) == Some(Side::Second)
}

/// Plays them, and gives what follows them.
#[inline(always)]
fn take_moves<'a>(
    mut text: &'a [u8],
    position: &mut Position,
    moves: &mut Vec<Move>,
) -> Option<&'a [u8]> {
    let mut round_start = 0;
    loop {
        let (mv, after) = match *text {
            [0x80..=0xff, ..] => {
                let (word, after) = text.split_first_chunk()?;
                (chinese_move(position, word)?, after)
            }
            [b' ' | b'\n', ref after @ ..] => {
                text = after;
                continue;
            }
            [b'0'..=b'9', b'.', b' ', ref after @ ..]
            | [b'0'..=b'9', b'0'..=b'9', b'.', b' ', ref after @ ..]
            | [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'.', b' ', ref after @ ..] => {
                // The numbers may show that a move is lost.
                if moves.len() == round_start + 1 || moves.is_empty() && !text.starts_with(b"1.") {
                    return None;
                }
                round_start = moves.len();
                text = after;
                continue;
            }
            [a @ b'A'..=b'i', b, b'-', c, d, ref after @ ..]
            | [a @ b'A'..=b'i', b, c, d, ref after @ ..] => {
                (iccs_move(position, [a, b], [c, d])?, after)
            }
            _ => return Some(text),
        };
        position.make(mv);
        moves.push(mv);
        text = match after {
            [b' ' | b'\n', after @ ..] => after,
            [] => after,
            _ => return None,
        };
    }
}

/// `closing` is the result after the moves. `None` if the board contradicts what is stated.
fn settle_result(gist: &mut Gist<Xiangqi>, closing: Option<Verdict>, end: &Position) -> Option<()> {
    let Some(verdict) = gist.tag(RESULT).and_then(Verdict::read).or(closing) else {
        let mut game = gist.start.clone().into_owned();
        for &mv in &gist.main_line {
            game.play(mv);
        }
        gist.result = game.judge().map(|outcome| outcome.result);
        return Some(());
    };
    let result = GameResult::from(verdict);
    if result != GameResult::Win(!end.turn()) && !end.has_legal_move() {
        return None;
    }
    gist.result = Some(result);
    match gist.tags.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(RESULT)) {
        Some((_, value)) => *value = verdict.text(),
        None => gist.tags.push((RESULT, verdict.text())),
    }
    Some(())
}
