//! Telling lines of moves from titles and other prose.

use nom::Parser;

use super::header::{self, Style};
use super::movetext::{self, Token};
use super::spelling;
use crate::records::text::{ascii, digits, is_space, line_starts, sign, split_line};

/// The characters of a line that are enough to tell moves from a title.
const SAMPLE_CHARS: usize = 120;

pub fn opens(from_line: &str) -> bool {
    header::is_pgn_tag(from_line) || header::is_wxf_mark(from_line)
}

fn sample(from_line: &str) -> String {
    from_line.chars().take_while(|&c| c != '\n').take(SAMPLE_CHARS).collect()
}

/// Of the first words of a line, how many are moves and how many are not.
fn census(from_line: &str) -> (usize, usize) {
    let sample = sample(from_line);
    let is_cut = sample.chars().count() == SAMPLE_CHARS;
    let mut are_moves = Vec::new();
    for token in movetext::tokens(&sample).take_while(|token| !matches!(token, Token::End(_))) {
        if let Token::Word(word) = token {
            are_moves.push(movetext::is_move(word) || spelling::has_rank_ten(word));
        }
    }
    are_moves.pop_if(|is_move| is_cut && !*is_move);
    let moves = are_moves.iter().filter(|&&is_move| is_move).count();
    (moves, are_moves.len() - moves)
}

/// Whether a game with no tags could start on this line.
pub fn holds_moves(line: &str) -> bool {
    let (moves, others) = census(line);
    moves > 0 && moves >= others || header::fen_line(line).is_ok()
}

/// Whether a line that might be Gomoku's is not: `h2e2` is also two points, but no opening that
/// anyone plays.
pub fn is_surely_xiangqi(from_line: &str) -> bool {
    let (line, _) = split_line(from_line);
    match header::fen_line(line) {
        Ok((moves, "")) => movetext::starts_with_opening_move(moves),
        Ok(_) => true,
        Err(_) => {
            movetext::starts_with_opening_move(line)
                || movetext::starts_with_steps_and_piece(from_line)
        }
    }
}

/// Whether the line is a tag that only a game has. It is a part of `text`.
pub fn is_header(text: &str, from_line: &str, style: Style) -> bool {
    opens(from_line) || style.line(text, from_line).is_some_and(|(_, header)| header.is_known)
}

pub fn starts_game(text: &str, from_line: &str, style: Style, is_first: bool) -> bool {
    if is_header(text, from_line, style)
        || is_first && style == Style::Pgn && header::fen_line(from_line).is_ok()
    {
        return true;
    }
    let (moves, others) = census(from_line);
    // A game whose first move is mistyped must not pass for a title.
    let is_numbered = from_line.starts_with("1.");
    match style {
        Style::Text => {
            moves > 0 && moves >= others
                || is_numbered && (moves > 0 || others == 1)
                || is_mistyped_first_move(from_line)
        }
        _ => moves > 0 && others == 0 && (is_numbered || !is_first),
    }
}

/// Whether the line is one word that is nearly a move, and moves with no numbers follow it.
fn is_mistyped_first_move(from_line: &str) -> bool {
    let (line, rest) = split_line(from_line);
    let line = line.trim_end_matches(is_space);
    (movetext::is_mistyped_move(line) || matches!(movetext::move_without_piece(line), Ok(("", _))))
        && line_starts(rest).next().is_some_and(|next| !is_numbered(next) && census(next).1 == 0)
}

/// Whether the line has move number 1, and a move.
pub fn is_first_round(from_line: &str) -> bool {
    (sign("1"), sign(".、")).parse(from_line).is_ok() && holds_moves(from_line)
}

pub fn is_numbered(from_line: &str) -> bool {
    digits(from_line).is_ok_and(|(rest, _)| rest.starts_with(|c| ".、".contains(ascii(c))))
}

/// Whether the line is words for people. A mistyped move must not pass for that. A line that
/// `may_name_moves` is prose so long as they are few.
pub fn is_prose(from_line: &str, may_name_moves: bool) -> bool {
    let Ok((_, first)) = movetext::token(from_line) else { return false };
    let is_wordy = match first {
        Token::Word(word) => !movetext::resembles_move(word),
        Token::Number => !is_numbered(from_line),
        _ => false,
    };
    if !is_wordy {
        return false;
    }
    let sample = sample(from_line);
    let first_word = movetext::tokens(&sample).find_map(Token::word);
    let (moves, others) = census(from_line);
    first_word.is_some_and(|word| !movetext::resembles_move(word))
        && (moves == 0 || may_name_moves && moves < others)
}
