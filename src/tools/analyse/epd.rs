//! A line of a list of positions: a FEN of any game, and then EPD's operations.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_till1, take_while};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value, verify};
use nom::multi::{fold_many0, many0, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::games::gomoku::text::fen;
use crate::games::{Gomoku, Snake, Xiangqi};
use crate::model::words::{self, Word, narrow};
use crate::model::{GameKind, GameText, Quoted, token};
use crate::session::SyntaxError;

const SEMICOLONS: &str = ";；";
const COMMENT_MARKS: [&str; 4] = ["#", "//", ";", "%"];
/// Those that are read. EPD asks that any other be passed over.
const OPCODES: [&str; 7] = ["id", "bm", "am", "moves", "move", "hmvc", "fmvn"];
/// Those that a comment or a name may hold as plain English.
const COMMON_WORDS: [&str; 3] = ["am", "moves", "move"];
/// What people put after a label or an opcode.
const SIGNS: &str = ":=：＝";
const SNAKE_FIELDS: usize = 9;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Epd {
    /// Those of the FEN.
    fields: Vec<String>,
    pub id: Option<String>,
    /// `bm`: the solutions.
    pub best: Option<Vec<Word>>,
    /// `am`: the moves to avoid.
    pub avoid: Option<Vec<Word>>,
    /// To be played first, as after `position fen`.
    pub moves: Vec<Word>,
}

/// Whether the line holds no position.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    line.is_empty() || COMMENT_MARKS.iter().any(|mark| line.starts_with(mark))
}

impl Epd {
    pub fn read(line: &str) -> Result<Self, SyntaxError> {
        let mut epd = Self::default();
        let mut rest = line;
        while let Ok((after, label)) = one_name_of(&["position", "fen", "startpos"], rest) {
            rest = after;
            if label == "startpos" {
                epd.fields = Xiangqi::default().fen().split(' ').map(String::from).collect();
                break;
            }
        }
        while let Ok((after, word)) = bare(rest) {
            let word = narrow(word);
            if epd.is_opcode(&word) {
                break;
            }
            epd.fields.push(word.into_owned());
            rest = after;
        }
        let (mut quiet_plies, mut move_number) = (None, None);
        while let Ok((after, (opcode, operands))) = epd.operation(rest) {
            match opcode.as_str() {
                "id" => epd.id = Some(operands.join(" ")),
                "bm" => epd.best.get_or_insert_default().extend(moves(&operands)),
                "am" => epd.avoid.get_or_insert_default().extend(moves(&operands)),
                "moves" | "move" => epd.moves.extend(moves(&operands)),
                "hmvc" => quiet_plies = Some(operands.join(" ")),
                "fmvn" => move_number = Some(operands.join(" ")),
                _ if epd.is_stray_move(&opcode, &operands) => {
                    return Err(SyntaxError::StrayMove(Quoted::new(&opcode)));
                }
                _ => {}
            }
            rest = after;
        }
        let rest = rest.trim_start_matches(is_separator);
        if !is_blank(rest) {
            return Err(SyntaxError::Quote(Quoted::new(rest)));
        }
        let has_counters = epd.fields.iter().any(|field| field.parse::<u64>().is_ok());
        let states_counters = quiet_plies.is_some() || move_number.is_some();
        if states_counters && !has_counters && epd.game() == GameKind::Xiangqi {
            if epd.fields.len() == 2 {
                epd.fields.extend(["-", "-"].map(String::from));
            }
            epd.fields.push(quiet_plies.unwrap_or_else(|| "0".into()));
            epd.fields.extend(move_number);
        }
        Ok(epd)
    }

    pub fn fen(&self) -> String {
        self.fields.join(" ")
    }

    fn board(&self) -> &str {
        self.fields.first().map_or("", String::as_str)
    }

    /// The game that the FEN looks most like, so that its reader can say what is wrong with it.
    pub fn game(&self) -> GameKind {
        let board = self.board();
        let is_stone = |c| "xXoO".contains(c);
        let stones = board.matches(is_stone).count();
        let pieces = board.matches(char::is_alphabetic).count() - stones;
        if stones > 0 && token::whole(token::size, board).is_some() {
            GameKind::Snake
        } else if stones >= pieces && board.contains('/') {
            GameKind::Gomoku
        } else {
            GameKind::Xiangqi
        }
    }

    /// The board's size as `newgame` takes it, in a game that has several.
    pub fn size(&self) -> Option<String> {
        let board = self.board();
        match self.game() {
            GameKind::Snake => Some(board.into()),
            GameKind::Gomoku => Some(fen::size(board).to_string()),
            GameKind::Xiangqi => None,
        }
    }

    /// Whether the next word starts the operations.
    fn is_opcode(&self, word: &str) -> bool {
        if one_name_of(&OPCODES, word).is_ok() {
            return true;
        }
        // Any other word in the place of a needed field, such as `black`, is the FEN's to refuse.
        let needed = if self.game() == GameKind::Snake { SNAKE_FIELDS } else { 2 };
        self.fields.len() >= needed
            && word.len() > 1
            && word.starts_with(|c: char| c.is_ascii_alphabetic())
            && !word.eq_ignore_ascii_case("dead")
    }

    /// An opcode and its operands, which end at a semicolon or with those in quotes.
    fn operation<'a>(&self, input: &'a str) -> IResult<&'a str, (String, Vec<String>)> {
        let known = |input| one_name_of(&OPCODES, input);
        let other = bare.map(|word| narrow(word).to_ascii_lowercase());
        let (mut rest, opcode) =
            preceded(take_while(is_separator), alt((known, other))).parse(input)?;
        // A name such as `Problem #3` has no comment in it.
        let operand = if opcode == "id" { unquoted } else { bare };
        let mut operands = Vec::new();
        while let Ok((after, word)) = operand(rest) {
            let starts_name = opcode == "id" && operands.is_empty();
            if !starts_name && self.starts_operation(rest) {
                break;
            }
            operands.push(word.to_owned());
            rest = after;
        }
        let (rest, strings) = many0(quoted).parse(rest)?;
        Ok((rest, (opcode, [operands, strings].concat())))
    }

    /// Whether an operation that is read starts here, though no semicolon has ended the last.
    fn starts_operation(&self, input: &str) -> bool {
        let Ok((rest, opcode)) = one_name_of(&OPCODES, input) else { return false };
        match unquoted(rest) {
            Ok((_, operand)) => !COMMON_WORDS.contains(&opcode.as_str()) || self.is_move(operand),
            Err(_) => quoted(rest).is_ok(),
        }
    }

    fn is_stray_move(&self, opcode: &str, operands: &[String]) -> bool {
        // A comment's `c1` and a perft count's `D1` look like points of Gomoku.
        let is_numbered = matches!(opcode.as_bytes(), [b'c' | b'd' | b'v', b'0'..=b'9']);
        match operands.first() {
            Some(operand) if is_numbered && !self.is_move(operand) => false,
            _ => self.is_move(opcode),
        }
    }

    /// Whether the word is written as a move of the game, legal or not.
    fn is_move(&self, word: &str) -> bool {
        let words: Vec<_> = moves(&[word.to_owned()]).collect();
        !words.is_empty()
            && match self.game() {
                GameKind::Snake => Snake::parse_moves(&words, &mut Vec::new()).is_ok(),
                GameKind::Gomoku => Gomoku::parse_moves(&words, &mut Vec::new()).is_ok(),
                GameKind::Xiangqi => Xiangqi::parse_moves(&words, &mut Vec::new()).is_ok(),
            }
    }
}

/// Without the commas between them, and the marks after them.
fn moves(operands: &[String]) -> impl Iterator<Item = Word> {
    let plain = |it: &String| Word::new(narrow(it).trim_end_matches([',', '!', '?', '+', '#']));
    operands.iter().map(plain).filter(|word| !word.is_empty())
}

/// DOS ends a file with Ctrl-Z.
fn is_space(c: char) -> bool {
    words::is_space(c) || c == '\u{1a}'
}

fn is_separator(c: char) -> bool {
    is_space(c) || SEMICOLONS.contains(c)
}

/// A semicolon before a digit is part of the word: it joins Snake's obstacles.
fn unquoted(input: &str) -> IResult<&str, &str> {
    let joint = recognize((char(';'), satisfy(|c| c.is_ascii_digit())));
    let word = recognize(many1_count(alt((take_till1(is_separator), joint))));
    preceded((take_while(is_space), not(one_of("\"“;"))), word).parse(input)
}

/// A word that starts no comment.
fn bare(input: &str) -> IResult<&str, &str> {
    verify(unquoted, |word: &str| !is_blank(word)).parse(input)
}

fn quoted(input: &str) -> IResult<&str, String> {
    let escape = alt((value("\"", tag("\\\"")), value("\\", tag("\\\\")), tag("\\")));
    let text = fold_many0(alt((is_not("\"\\"), escape)), String::new, |text, piece| text + piece);
    let curly = delimited(char('“'), take_till(|c| c == '”'), char('”')).map(String::from);
    preceded(take_while(is_space), alt((delimited(char('"'), text, char('"')), curly))).parse(input)
}

/// One of the names, in any case or width, and any sign after it.
fn one_name_of<'a>(names: &[&str], input: &'a str) -> IResult<&'a str, String> {
    let word = take_till1(|c| is_separator(c) || SIGNS.contains(c));
    let folded = word.map(|word| narrow(word).to_ascii_lowercase());
    let name = verify(folded, |name: &String| names.contains(&name.as_str()));
    delimited(take_while(is_space), name, opt((take_while(is_space), one_of(SIGNS)))).parse(input)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const BOARD: &str = "4k4/9/9/9/9/9/9/9/9/R2K5";

    #[test]
    fn operations_are_read_however_they_are_set_apart() {
        let read = |rest| Epd::read(&format!("{BOARD} w{rest}")).unwrap();
        let plain = read(" bm a0a9 a0e0; id \"one; #2\";");
        assert_eq!(plain.fen(), format!("{BOARD} w"));
        assert_eq!(plain.id.as_deref(), Some("one; #2"));
        assert_eq!(plain.best, Some(vec!["a0a9".into(), "a0e0".into()]));
        for rest in [
            ";bm a0a9+, a0e0!;id \"one; #2\"",
            "\tid “one; #2” BM ａ０ａ９ a0e0；",
            " c0 \"bm x;\" \"y\"; acd 3; id \"one; #2\"; bm a0a9 a0e0 # it's \"mate",
        ] {
            assert_eq!(read(rest), plain, "{rest}");
        }
        assert_eq!(read(" - - fmvn 9; hmvc 118;").fen(), format!("{BOARD} w - - 118 9"));
        assert!(Epd::read(&format!("{BOARD} w id \"open; bm a0a9;")).is_err());
    }

    #[test]
    fn a_fen_tells_its_game_and_size() {
        for (fen, game, size) in [
            ("8x6 4,4 ll r 1,6 0,0;0,1 0 0 42 dead", GameKind::Snake, Some("8x6")),
            ("x10o/12/12 x", GameKind::Gomoku, Some("12x3")),
            ("3/3/3 x", GameKind::Gomoku, Some("3x3")),
            ("4k4/9/x8 black", GameKind::Gomoku, Some("9x3")),
            ("4k4/9/x3K4 black", GameKind::Xiangqi, None),
        ] {
            let epd = Epd::read(&format!("{fen} id a;")).unwrap();
            assert_eq!((&*epd.fen(), epd.game(), epd.size().as_deref()), (fen, game, size));
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn any_id_comes_back_whole(id in "[a \"\\\\;#；“”杀]{0,8}") {
            let written = id.replace('\\', "\\\\").replace('"', "\\\"");
            let epd = Epd::read(&format!("{BOARD} w id \"{written}\"; bm a0a9;")).unwrap();
            prop_assert_eq!((epd.id, epd.best), (Some(id), Some(vec!["a0a9".into()])));
        }
    }
}
