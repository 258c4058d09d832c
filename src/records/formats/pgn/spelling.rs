//! The ways in which records spell a move, each turned into a word that `move` takes. One word may
//! be a move in several of them, so the whole game decides.

use compact_str::{CompactString, format_compact};
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{opt, value};
use nom::{IResult, Parser};

use crate::model::token;
use crate::records::text::{ascii, digits, in_ascii};

pub fn is_ideograph(c: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&c)
}

/// The move in ASCII, without a check sign, and with XBoard's forms told from ICCS.
pub fn usual(word: &str) -> CompactString {
    if word.starts_with(is_ideograph) && !word.ends_with(|c| matches!(ascii(c), '+' | '#')) {
        return word.into();
    }
    let word = in_ascii(word);
    let word = word.trim_end_matches(['+', '#']);
    let file = || one_of("abcdefghi");
    let by_push = (opt(char('x')), file(), digits);
    let by_file = (file(), opt(char('x')), file(), digits);
    let by_rank = (satisfy(|c| c.is_ascii_uppercase()), digits, opt(char('x')), file(), digits);
    if token::whole(by_push, word).is_some() {
        format_compact!("P^{word}")
    } else if token::whole(by_file, word).is_some() {
        format_compact!("P{word}")
    } else if token::whole(by_rank, word).is_some() {
        format_compact!("{}?{}", &word[..1], &word[1..])
    } else {
        word.into()
    }
}

/// Whether a move has a point on rank 10, as only a record that counts from 1 can.
pub fn has_rank_ten(word: &str) -> bool {
    !word.starts_with(is_ideograph)
        && word.split(|c: char| !c.is_ascii_digit()).skip(1).any(|rank| rank == "10")
}

/// As [`usual`], with ranks from 1, as Fairy-Stockfish and its clients count them.
pub fn ranks_from_one(word: &str) -> CompactString {
    let word = usual(word);
    // The numbers of the other notations are no ranks.
    let ends_at_point = word
        .trim_end_matches(|c: char| c.is_ascii_digit())
        .ends_with(|c: char| c.is_ascii_alphabetic());
    if !ends_at_point {
        return word;
    }
    let lower = |c: char| match c {
        '1'..='9' => char::from(c as u8 - 1),
        '0' => '!',
        ':' => '9',
        _ => c,
    };
    word.replace("10", ":").chars().map(lower).collect()
}

/// As [`usual`], for Vietnamese notation: `P2-5`, `M8.7`, `Xt/1`. It is the Chinese one, letter
/// for character.
pub fn vietnamese(word: &str) -> CompactString {
    in_chinese(word).unwrap_or_else(|| usual(word))
}

pub fn is_vietnamese(word: &str) -> bool {
    in_chinese(word).is_some()
}

fn in_chinese(word: &str) -> Option<CompactString> {
    let word = in_ascii(word);
    let number = || one_of("123456789");
    let subject = (piece, opt(place), opt(number()), opt(place));
    let ((piece, before, file, after), action, number) =
        token::whole((subject, action, number()), word.trim_end_matches(['+', '#']))?;
    let place = before.or(after);
    // Any piece but the general needs its file or its place.
    if place.is_none() && file.is_none() && piece != '帅' {
        return None;
    }
    Some([place, Some(piece), file, Some(action), Some(number)].into_iter().flatten().collect())
}

fn piece(input: &str) -> IResult<&str, char> {
    let letter = anychar.map_opt(|letter: char| match letter.to_ascii_uppercase() {
        'X' => Some('车'),
        'M' => Some('马'),
        'P' => Some('炮'),
        'B' | 'C' => Some('兵'),
        'T' | 'V' => Some('相'),
        'S' => Some('仕'),
        _ => None,
    });
    alt((value('帅', tag_no_case("Tg")), letter)).parse(input)
}

/// The initials of trước, giữa and sau.
fn place(input: &str) -> IResult<&str, char> {
    alt((value('前', one_of("tT")), value('中', one_of("gG")), value('后', one_of("sS"))))
        .parse(input)
}

fn action(input: &str) -> IResult<&str, char> {
    alt((value('进', char('.')), value('退', char('/')), value('平', char('-')))).parse(input)
}
