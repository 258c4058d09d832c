//! A quick way through the moves of a collection, nearly all of which are spelled in one of two
//! ways. It tells no reason for a refusal: [`resolve`] does.

use super::relative::{Action, Relative};
use super::{chinese, read_move, resolve};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Move, RANKS, Square};
use crate::model::Side;

/// In UTF-8, for four characters of three bytes each.
pub const CHINESE_BYTES: usize = 12;

const FIRST_FILE: u128 = {
    let (mut bits, mut rank) = (0, 0);
    while rank < RANKS {
        bits |= 1 << (rank * FILES);
        rank += 1;
    }
    bits
};

/// The four characters of a word, if each has three bytes. `word` starts at a character.
#[inline(always)]
pub fn letters(word: &[u8; CHINESE_BYTES]) -> Option<[char; 4]> {
    let mut letters = ['\0'; 4];
    for (letter, &[first, second, third]) in letters.iter_mut().zip(word.as_chunks().0) {
        if first & 0xf0 != 0xe0 {
            return None;
        }
        let [first, second, third] = [first & 0xf, second & 0x3f, third & 0x3f].map(u32::from);
        *letter = char::from_u32(first << 12 | second << 6 | third)?;
    }
    Some(letters)
}

/// The legal move that a word such as `炮二平五` names, under the standard rule.
#[inline(always)]
pub fn chinese_move(position: &Position, word: &[u8; CHINESE_BYTES]) -> Option<Move> {
    if let Some(relative) = chinese::read_usual(letters(word)?)
        && let Some(mv) = move_of_only_piece(position, relative)
    {
        return Some(mv);
    }
    by_any_spelling(position, word)
}

#[inline(never)]
fn by_any_spelling(position: &Position, word: &[u8]) -> Option<Move> {
    resolve(position, &read_move(str::from_utf8(word).ok()?).ok()?).ok()
}

/// The legal move between two points such as `h2` and `E2`, under the standard rule.
#[inline(always)]
pub fn iccs_move(position: &Position, from: [u8; 2], to: [u8; 2]) -> Option<Move> {
    let square = |[file, rank]: [u8; 2]| {
        Square::at(i32::from(file.to_ascii_lowercase()) - 'a' as i32, i32::from(rank) - '0' as i32)
    };
    let mv = Move::new(square(from)?, square(to)?);
    let piece = position.piece_at(mv.from()).filter(|piece| piece.side == position.turn())?;
    if is_legal(position, piece, mv) { Some(mv) } else { None }
}

/// Where the file has one such piece. A step of the wrong shape is left for the rules to refuse.
#[inline(always)]
fn move_of_only_piece(position: &Position, relative: Relative) -> Option<Move> {
    let Relative { kind, side, file, action, number, .. } = relative;
    let piece = Piece { side: position.turn(), kind };
    let (file, number) = (file? as i32, number as i32);
    let (column, forward) =
        if piece.side == Side::First { (FILES as i32 - file, 1) } else { (file - 1, -1) };
    let on_file = position.pieces(piece.side, kind) & Bitboard::new(FIRST_FILE << column);
    if on_file.len() != 1 || side == Some(!piece.side) {
        return None;
    }
    let across = file - number;
    // Without a branch, since the next move's kind cannot be predicted.
    let leaps = [Kind::Horse, Kind::Elephant, Kind::Advisor].map(|it| i32::from(kind == it));
    let slides = 1 - leaps[0] - leaps[1] - leaps[2];
    let direction = i32::from(action == Action::Advance) - i32::from(action == Action::Retreat);
    let ranks =
        leaps[0] * (3 - across.abs()) + (leaps[1] + leaps[2]) * across.abs() + slides * number;
    let files = across * (1 - slides * direction.abs());
    let from = on_file.first()?;
    let mv = Move::new(from, from.offset(files * forward, ranks * direction * forward)?);
    if is_legal(position, piece, mv) { Some(mv) } else { None }
}

#[inline(always)]
fn is_legal(position: &Position, piece: Piece, mv: Move) -> bool {
    position.targets(piece, mv.from()).has(mv.to())
        && position.checkers_after(mv, piece.side).is_empty()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::games::{Hosted, Xiangqi};
    use crate::model::Game;

    #[test]
    fn every_word_means_what_it_does_the_slow_way() {
        let mut words = Vec::new();
        for numerals in ["一二三四五六七八九", "１２３４５６７８９"] {
            for name in "兵卒仕象马炮車帅将".chars() {
                for file in numerals.chars() {
                    for action in "进退平".chars() {
                        words
                            .extend(numerals.chars().map(|to| format!("{name}{file}{action}{to}")));
                    }
                }
            }
        }
        let mut dice = Pcg32::seed_from_u64(3);
        let mut game = Xiangqi::default();
        for ply in 0..150 {
            if ply % 5 == 0 {
                let position = game.position();
                for word in words.iter().map(String::as_bytes) {
                    let quick = chinese_move(position, word.try_into().unwrap());
                    assert_eq!(quick, by_any_spelling(position, word));
                }
            }
            let Some(mv) = game.random_move(&mut dice) else { break };
            game.play(mv);
        }
    }
}
