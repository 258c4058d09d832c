//! The tokens between a game's tags and its end.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till, take_till1, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, digit1, not_line_ending, satisfy};
use nom::combinator::{iterator, not, opt, peek, recognize, value, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use super::header;
use super::spelling::{self, is_ideograph};
use crate::games::Xiangqi;
use crate::games::xiangqi::text::notation::usual;
use crate::model::{GameText, Mark};
use crate::records::tags::Verdict;
use crate::records::text::{ascii, digits, gap, in_ascii, is_space, sign, spaces};

/// The marks that the numeric annotation glyphs `$1` to `$6` stand for.
pub const NAGS: [Mark; 6] =
    [Mark::Good, Mark::Mistake, Mark::Brilliant, Mark::Blunder, Mark::Interesting, Mark::Dubious];
/// More than any result has, so that a long word is not read to its end for each part of it.
const MAX_RESULT_CHARS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    /// It should be a move.
    Word(&'a str),
    Number,
    /// The dots that stand for Red's move.
    Dots,
    Comment(&'a str),
    /// A comment as WXF files have them, between `/*` and `*/`.
    Note(&'a str),
    Mark(Mark),
    /// A sign that judges a position, or any other glyph that is no [`Mark`].
    Glyph,
    /// It runs up to the next game.
    UnclosedComment,
    Open,
    Close,
    /// A result, `*`, `}END`, or a line drawn under the game.
    End(Option<Verdict>),
    /// Punctuation between moves, or a line that starts with PGN's escape, `%`.
    Comma,
}

impl<'a> Token<'a> {
    pub fn word(self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

/// It does not stop at the first match: which that is cannot be predicted.
fn is_action(c: char) -> bool {
    ['进', '進', '退', '平'].iter().filter(|&&action| action == c).count() > 0
}

fn starts_result(c: char) -> bool {
    matches!(c, '红' | '紅' | '黑' | '和')
}

fn ends_word(c: char) -> bool {
    let is_sign = |c| {
        matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | ',' | '!' | '?' | '$' | '*' | '。' | '、')
    };
    !is_ideograph(c) && (is_space(c) || is_sign(ascii(c)))
}

fn word_end(input: &str) -> IResult<&str, ()> {
    not(satisfy(|c| !ends_word(c))).parse(input)
}

/// Where in a part of a comment the next game starts, if the comment was left open: at a header,
/// or at move number 1 after a blank line.
fn next_game_within(part: &str) -> Option<usize> {
    let mut lines = memchr::memchr_iter(b'\n', part.as_bytes()).filter_map(|end| {
        let line = gap(&part[end + 1..]).ok()?.0;
        let is_first_round = part[..end].ends_with('\n') && line.starts_with("1.");
        (is_first_round || header::is_pgn_tag(line) || header::is_wxf_mark(line)).then_some(end)
    });
    lines.next()
}

/// A comment was left open if the next game starts before another comment does, or the text ends.
fn braced_comment(input: &str) -> IResult<&str, Token<'_>> {
    let (text, _) = sign("{").parse(input)?;
    let mut rest = text;
    loop {
        let (after, (part, brace)) =
            (take_till(|c| matches!(ascii(c), '{' | '}')), opt(sign("{}"))).parse(rest)?;
        if brace == Some('}') && !after.starts_with("END") {
            return Ok((after, Token::Comment(&text[..text.offset(part) + part.len()])));
        }
        match next_game_within(part) {
            Some(offset) => return Ok((&rest[offset..], Token::UnclosedComment)),
            None if brace == Some('{') => rest = after,
            None if brace == Some('}') => {
                return Ok((&after["END".len()..], Token::UnclosedComment));
            }
            None => return Ok((after, Token::UnclosedComment)),
        }
    }
}

/// One that is left open ends with its line.
fn note(input: &str) -> IResult<&str, Token<'_>> {
    let letter = preceded(not(alt((tag("*/"), tag("/*")))), anychar);
    let closed = terminated(recognize(many0_count(letter)), tag("*/"));
    preceded(tag("/*"), alt((closed, not_line_ending))).map(Token::Note).parse(input)
}

fn comment(input: &str) -> IResult<&str, Token<'_>> {
    let to_line_end = preceded(alt((recognize(sign(";#")), tag("//"))), not_line_ending);
    let escape = value(Token::Comma, (sign("%"), not_line_ending));
    alt((braced_comment, note, to_line_end.map(Token::Comment), escape)).parse(input)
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
    let result = terminated(take_while_m_n(2, MAX_RESULT_CHARS, |c| !ends_word(c)), word_end);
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

/// A sideways move in WXF that has lost its letter, as in `2.5`. It reads as two numbers.
pub fn move_without_piece(input: &str) -> IResult<&str, &str> {
    let end = (not(sign(".")), word_end);
    terminated(recognize((digit, sign("."), digit)), end).parse(input)
}

/// Chinese moves need no spaces between them.
fn chinese_move(input: &str) -> IResult<&str, &str> {
    let is_subject = |c: char| !ends_word(c) && ascii(c) != '.' && !is_action(c);
    let subject = take_while_m_n(1, 3, is_subject);
    recognize((subject, satisfy(is_action), satisfy(|c| !ends_word(c)))).parse(input)
}

fn number(input: &str) -> IResult<&str, ()> {
    let dot = terminated(sign(".、:"), not(sign(".")));
    preceded(digits, alt((dot.map(drop), word_end, peek(sign(".…")).map(drop)))).parse(input)
}

fn word(input: &str) -> IResult<&str, Token<'_>> {
    alt((chinese_move, take_till1(ends_word), recognize(anychar))).map(Token::Word).parse(input)
}

/// What nearly all of a collection is made of, and what can be nothing else: a Chinese move of four
/// characters, or a move number and a space.
#[inline]
pub fn usual_token(input: &str) -> Option<(&str, Token<'_>)> {
    let is_letter = |c| is_ideograph(c) && !is_action(c);
    let is_count = |c| is_letter(c) || ('１'..='９').contains(&c);
    let chinese =
        recognize((satisfy(is_letter), satisfy(is_count), satisfy(is_action), satisfy(is_count)));
    let number = value(Token::Number, (digit1, char('.'), peek(char(' '))));
    let parsed: IResult<_, _, ()> = alt((chinese.map(Token::Word), number)).parse(input);
    parsed.ok()
}

/// What follows a numbered line of two Chinese moves, which has no bracket, comment or result.
#[inline]
pub fn after_plain_round(input: &str) -> Option<&str> {
    let bytes = input.as_bytes();
    let digits = bytes.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    let mut rest = bytes[digits..].strip_prefix(b". ").filter(|_| digits > 0)?;
    for end in [b' ', b'\n'] {
        let (word, after) = rest.split_first_chunk()?;
        let [name, file, action, number] = usual::letters(word)?;
        let is_plain = |c| is_ideograph(c) | ('１'..='９').contains(&c);
        if !(is_ideograph(name) & is_plain(file) & is_action(action) & is_plain(number)) {
            return None;
        }
        rest = after.strip_prefix(&[end])?;
    }
    Some(&input[input.len() - rest.len()..])
}

/// The token at the start of `input`, which is not a space. Only the end of the text has none.
pub fn token(input: &str) -> IResult<&str, Token<'_>> {
    if input.starts_with(|c: char| c.is_ascii_alphabetic() || is_ideograph(c) && !starts_result(c))
    {
        return word(input);
    }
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
        word,
    ))
    .parse(input)
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    iterator(text, preceded(spaces, token))
}

/// `word` has been spelled.
fn parse(word: &str) -> Option<<Xiangqi as GameText>::Written> {
    let mut written = Vec::new();
    Xiangqi::parse_moves(&[word], &mut written).ok()?;
    written.pop()
}

pub fn is_move(word: &str) -> bool {
    parse(&spelling::usual(word)).is_some() || spelling::is_vietnamese(word)
}

/// Whether a word is a move, or could be one with a slip of the pen.
pub fn resembles_move(word: &str) -> bool {
    const FIRST_LETTERS: &str = "车車俥马馬傌炮砲包兵卒仕士相象帅帥将將前中后後";
    let word = in_ascii(word);
    let has_number = word.contains(is_numeral);
    let has_shape = if word.is_ascii() {
        // A title's words have more letters running.
        word.len() <= "h10-g10".len()
            && !word.as_bytes().windows(4).any(|run| run.iter().all(u8::is_ascii_alphabetic))
            && word.contains(|c: char| !c.is_ascii_digit())
    } else {
        word.chars().count() <= 5 && word.starts_with(|c| FIRST_LETTERS.contains(c))
    };
    has_number && has_shape || is_move(&word)
}

/// Whether a word is no move, but very like one: more so than a short title would be.
pub fn is_mistyped_move(word: &str) -> bool {
    if is_garbled_move(word) {
        return !is_move(word);
    }
    let mut letters = word.chars();
    let has_shape = if word.is_ascii() {
        word.starts_with(|c: char| c.is_ascii_alphabetic()) && word.len() > 2
    } else {
        letters.nth(1).is_some_and(is_numeral) && letters.count() <= 2
    };
    has_shape && resembles_move(word) && !is_move(word)
}

/// Whether a word has the shape of a Chinese move, but for its piece or for what could not be decoded.
fn is_garbled_move(word: &str) -> bool {
    let is_lost = |c: char| matches!(ascii(c), '?' | char::REPLACEMENT_CHARACTER);
    let is_count = |c| is_numeral(c) || is_lost(c);
    match word.chars().take(5).collect::<Vec<_>>()[..] {
        [_, file, action, number] | [file, action, number] => {
            is_count(file) && (is_action(action) || is_lost(action)) && is_count(number)
        }
        _ => false,
    }
}

fn is_numeral(c: char) -> bool {
    ascii(c).is_ascii_digit() || "一二三四五六七八九".contains(c)
}

/// Whether question marks stand where Red's first move should: the move after them has Black's
/// numerals. Before any other they may have been a title.
pub fn starts_with_lost_move(text: &str) -> bool {
    let is_blacks = |word: &str| {
        word.starts_with(is_ideograph)
            && word.ends_with(|c| ascii(c).is_ascii_digit())
            && is_move(word)
    };
    text.starts_with(|c| ascii(c) == '?')
        && tokens(text).nth(1).and_then(Token::word).is_some_and(is_blacks)
}

/// Whether the text starts with XBoard's moves: soldiers' steps, which are also points of Gomoku, and
/// then another piece's move, such as `Hc2`.
pub fn starts_with_steps_and_piece(text: &str) -> bool {
    /// Ten soldiers cannot go forward more often.
    const MAX_STEPS: usize = 60;
    let is_step = |word: &str| {
        word.starts_with(|c| matches!(c, 'a'..='i')) && word[1..].parse::<u8>().is_ok()
    };
    let mut words = tokens(text).filter_map(Token::word).take(MAX_STEPS).peekable();
    if !words.peek().is_some_and(|&word| is_step(word) && is_legal_first_move(word)) {
        return false;
    }
    words.find(|word| !is_step(word)).is_some_and(|word| {
        matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]) && is_move(word)
    })
}

/// Whether the first word is two points that make a legal first move, with ranks from 0 or 1.
pub fn starts_with_opening_move(line: &str) -> bool {
    let Some(Token::Word(word)) = tokens(line).find(|&token| token != Token::Number) else {
        return false;
    };
    word.chars().count() >= 4 && is_legal_first_move(word)
}

fn is_legal_first_move(word: &str) -> bool {
    let is_legal = |written| Xiangqi::default().resolve(&written).is_ok();
    let spellings = [spelling::usual(word), spelling::ranks_from_one(word)];
    spellings.iter().filter_map(|word| parse(word)).any(is_legal)
}
