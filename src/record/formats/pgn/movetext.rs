//! The tokens between a game's tags and its end.

use compact_str::{CompactString, format_compact};
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_till1, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, not_line_ending, one_of, satisfy};
use nom::combinator::{iterator, not, opt, peek, recognize, value, verify};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::games::Xiangqi;
use crate::model::{GameText, Mark, token};
use crate::record::tags::Verdict;
use crate::record::text::{ascii, digits, in_ascii, is_space, sign, spaces};

/// The marks that the numeric annotation glyphs `$1` to `$6` stand for.
pub const NAGS: [Mark; 6] =
    [Mark::Good, Mark::Mistake, Mark::Brilliant, Mark::Blunder, Mark::Interesting, Mark::Dubious];
const ACTIONS: &str = "进進退平";
/// More than any result has, so that a long word is not read to its end for each part of it.
const MOST_RESULT_CHARS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// It should be a move.
    Word(&'a str),
    Number,
    /// The dots that stand for Red's move.
    Dots,
    Comment(&'a str),
    Mark(Mark),
    /// A sign that judges a position, or any other glyph that is no [`Mark`].
    Glyph,
    UnclosedComment,
    Open,
    Close,
    /// A result, `*`, `}END`, or a line drawn under the game.
    End(Option<Verdict>),
    /// Punctuation between moves, or a line that starts with PGN's escape, `%`.
    Comma,
}

fn ends_word(c: char) -> bool {
    is_space(c) || "{}()[;,!?$*。、".contains(ascii(c))
}

fn word_end(input: &str) -> IResult<&str, ()> {
    not(satisfy(|c| !ends_word(c))).parse(input)
}

fn comment(input: &str) -> IResult<&str, Token<'_>> {
    let braced = preceded(sign("{"), (take_till(|c| ascii(c) == '}'), opt(anychar)))
        .map(|(text, closing)| closing.map_or(Token::UnclosedComment, |_| Token::Comment(text)));
    let to_line_end = preceded(alt((recognize(sign(";#")), tag("//"))), not_line_ending);
    let escape = value(Token::Comma, (sign("%"), not_line_ending));
    alt((braced, to_line_end.map(Token::Comment), escape)).parse(input)
}

fn glyph(input: &str) -> IResult<&str, Token<'_>> {
    let numbered = preceded(char('$'), digits)
        .map(|number: &str| NAGS.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied());
    let signs = take_while1(|c| "!?".contains(ascii(c))).map(|signs| in_ascii(signs).parse().ok());
    let judgement = value(None, (take_while_m_n(1, 3, |c| "+-=/±∓∞".contains(c)), word_end));
    alt((numbered, signs, judgement))
        .map(|mark| mark.map_or(Token::Glyph, Token::Mark))
        .parse(input)
}

fn end(input: &str) -> IResult<&str, Option<Verdict>> {
    let result = terminated(take_while_m_n(2, MOST_RESULT_CHARS, |c| !ends_word(c)), word_end);
    let result = result.map_opt(Verdict::read);
    let rule = alt((tag("===="), tag("----")));
    let unknown =
        alt((recognize(sign("*")), recognize((char('}'), spaces, tag_no_case("END"))), rule));
    alt((result.map(Some), value(None, unknown))).parse(input)
}

fn digit(input: &str) -> IResult<&str, char> {
    satisfy(|c| ascii(c).is_ascii_digit()).parse(input)
}

/// WXF names some soldiers by digits alone, as in `17.6`, which is no move number.
fn soldier_move(input: &str) -> IResult<&str, &str> {
    let subject = (digit, alt((digit, sign("+-Pp"))));
    terminated(recognize((subject, sign("+-.="), digit)), word_end).parse(input)
}

/// Chinese moves need no spaces between them.
fn chinese_move(input: &str) -> IResult<&str, &str> {
    let is_subject = |c: char| !ends_word(c) && ascii(c) != '.' && !ACTIONS.contains(c);
    let subject = take_while_m_n(1, 3, is_subject);
    recognize((subject, one_of(ACTIONS), satisfy(|c| !ends_word(c)))).parse(input)
}

fn number(input: &str) -> IResult<&str, ()> {
    let dot = terminated(sign(".、:"), not(sign(".")));
    preceded(digits, alt((dot.map(drop), word_end, peek(sign(".…")).map(drop)))).parse(input)
}

/// The token at the start of `input`, which is not a space. Only the end of the text has none.
pub fn token(input: &str) -> IResult<&str, Token<'_>> {
    let dots = verify(recognize(many1_count(sign(".…"))), |dots: &str| dots != ".");
    alt((
        end.map(Token::End),
        comment,
        glyph,
        value(Token::Open, sign("(")),
        value(Token::Close, sign(")")),
        value(Token::Comma, sign(",。、")),
        soldier_move.map(Token::Word),
        value(Token::Number, number),
        value(Token::Dots, dots),
        chinese_move.map(Token::Word),
        alt((take_till1(ends_word), recognize(anychar))).map(Token::Word),
    ))
    .parse(input)
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    iterator(text, preceded(spaces, token))
}

/// The move in ASCII, without a check sign, and with XBoard's forms told from ICCS.
pub fn spell(word: &str) -> CompactString {
    let word = in_ascii(word);
    let word = word.trim_end_matches(['+', '#']);
    let file = || one_of("abcdefghi");
    let soldier = (file(), opt((opt(char('x')), file())), digits);
    let by_rank = (satisfy(|c| c.is_ascii_uppercase()), digits, opt(char('x')), file(), digits);
    if token::whole(soldier, word).is_some() {
        format_compact!("P{word}")
    } else if token::whole(by_rank, word).is_some() {
        format_compact!("{}?{}", &word[..1], &word[1..])
    } else {
        word.into()
    }
}

/// Whether a move has a point on rank 10, as Fairy-Stockfish and its clients count from 1.
pub fn has_rank_ten(word: &str) -> bool {
    word.split(|c: char| !c.is_ascii_digit()).skip(1).any(|rank| rank == "10")
}

/// As [`spell`], for a record whose ranks count from 1.
pub fn spell_from_one(word: &str) -> CompactString {
    let lower = |c: char| match c {
        '1'..='9' => char::from(c as u8 - 1),
        '0' => '!',
        ':' => '9',
        _ => c,
    };
    spell(word).replace("10", ":").chars().map(lower).collect()
}

fn parse(word: &str) -> Option<<Xiangqi as GameText>::Written> {
    let mut written = Vec::new();
    Xiangqi::parse_moves(&[&spell(word)], &mut written).ok()?;
    written.pop()
}

pub fn is_move(word: &str) -> bool {
    parse(word).is_some()
}

/// Whether the first word is two points that make a legal first move.
pub fn starts_with_opening_move(line: &str) -> bool {
    let Some(Token::Word(word)) = tokens(line).find(|&token| token != Token::Number) else {
        return false;
    };
    let is_legal = |written| Xiangqi::default().resolve(&written).is_ok();
    word.chars().count() >= 4 && parse(word).is_some_and(is_legal)
}
