//! From a line to a [`Command`]. The grammar knows no game's moves.

use std::path::PathBuf;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::{all_consuming, opt, peek, success, value, verify};
use nom::multi::many0;
use nom::sequence::preceded;
use strum::VariantNames;

use super::command::Command;
use super::expect::Expect;
use super::limits::{self, limits};
use super::options::SetOption;
use crate::library::{Filter, Query, SaveOptions, Selection};
use crate::model::syntax::{
    Argument, Fault, Parsed, Syntax, flag, json_string, keyword, number, pairs, pairs_after_text,
    word,
};
use crate::model::words::{self, Word};
use crate::model::{Expected, NameKind, Pairs, SettingError, SettingValue, read_name, token};
use crate::records::encoding::given_encoding;
use crate::records::script::{self, game_kind};
use crate::records::{Format, ReadOptions};
use crate::search::Method;
use crate::session::{ClockAction, CommandName, Count, Go, Moves, OptionName, Problem, Subtree};

/// Reads one line; `None` if it is blank or a comment.
pub fn parse(line: &str) -> Result<Option<Command>, Problem> {
    // Nearly every line starts so, and is spared a copy of its first word.
    if let Ok((rest, first)) = words::bare(line)
        && let Ok(name) = first.parse()
    {
        return parse_arguments(name, rest).map(Some);
    }
    let in_moves = |fault| Problem::of_fault(None, fault);
    let (first, rest) = (opt(word), nom::combinator::rest).whole(line).map_err(in_moves)?;
    let Some(first) = first else { return Ok(None) };
    let first = if first.is_ascii() { first } else { words::narrow(&first).into() };
    if let Ok(name) = first.parse() {
        return parse_arguments(name, rest).map(Some);
    }
    let mut moves = many0(word).whole(&words::narrow(rest)).map_err(in_moves)?;
    moves.insert(0, first);
    Ok(Some(Command::Bare(Moves::Words(moves))))
}

/// Reads what follows a command's name.
#[inline]
pub fn parse_arguments(name: CommandName, text: &str) -> Result<Command, Problem> {
    use CommandName as C;
    // Paths, records and people's own words keep their full-width characters.
    let is_verbatim = matches!(
        name,
        C::Save | C::Load | C::List | C::Import | C::Comment | C::Tag | C::Label | C::Merge
    ) || name == C::Expect
        || matches!(name, C::Set | C::SetOption) && names_book(text);
    let text = if is_verbatim { text.into() } else { words::narrow(text) };
    command(Arguments { name, text: &text })
}

/// Whether these arguments of `set` or `setoption` give the book's path.
fn names_book(text: &str) -> bool {
    let keys = nom::combinator::iterator(text, words::key);
    keys.take(2).any(|key| key.parse() == Ok(OptionName::Book))
}

/// Reads the `key=value` pairs that end a command.
pub fn parse_settings(name: CommandName, text: &str) -> Result<Pairs, Problem> {
    Arguments { name, text }.are(pairs_after_text)
}

/// The `import` of a file's bytes, with `key=value` pairs for its settings.
pub fn parse_upload(settings: &str, bytes: Vec<u8>) -> Result<Command, Problem> {
    let pairs = parse_settings(CommandName::Import, settings)?;
    Ok(Command::Upload(bytes, ReadOptions::read(pairs)?.into()))
}

#[derive(Clone, Copy)]
struct Arguments<'a> {
    name: CommandName,
    text: &'a str,
}

impl<'a> Arguments<'a> {
    #[inline]
    fn are<T>(self, syntax: impl Syntax<'a, T>) -> Result<T, Problem> {
        syntax.whole(self.text).map_err(|fault| Problem::of_fault(Some(self.name), fault))
    }

    /// For a command that takes none.
    fn are_none(self, command: Command) -> Result<Command, Problem> {
        self.are(success(())).map(|()| command)
    }
}

fn command(arguments: Arguments) -> Result<Command, Problem> {
    use CommandName as C;
    match arguments.name {
        C::NewGame => arguments.are(script::new_game.map(|game| Command::NewGame(game.into()))),
        C::Move => arguments.are(script::moves.map(Command::Move)),
        C::Place => arguments.are(point.map(Command::Place)),
        C::Auto => arguments.are(auto),
        C::Go => arguments.are(limits(limits::OF_GO).map(|go| Command::Go(go.into()))),
        C::Stop => arguments.are_none(Command::Stop),
        C::Undo => arguments.are(count.map(Command::Undo)),
        C::Redo => arguments.are(count.map(Command::Redo)),
        C::Resign => arguments.are(opt(word).map(Command::Resign)),
        C::Draw => arguments.are_none(Command::Draw),
        C::Clocks => arguments.are(clock_action.map(Command::Clocks)),
        C::Forfeit => arguments.are(script::side.map(Command::Forfeit)),
        C::Legal => arguments.are(opt(word).map(Command::Legal)),
        C::Board | C::Show => arguments.are_none(Command::Board),
        C::State => arguments.are_none(Command::State),
        C::History => arguments.are_none(Command::History),
        C::Fen => arguments.are_none(Command::Fen),
        C::Position => {
            arguments.are(script::position.map(|(fen, moves)| Command::Position { fen, moves }))
        }
        C::Goto => arguments.are(script::target.map(Command::Goto)),
        C::Tree => Ok(Command::Tree(subtree(&arguments.are(pairs)?)?)),
        C::Try => arguments.are(script::variation.map(Command::Try)),
        C::Variation => arguments.are(script::variation.map(Command::Variation)),
        C::Comment => arguments.are(script::comment.map(Command::Comment)),
        C::Mark => arguments.are(script::mark.map(Command::Mark)),
        C::Label => {
            arguments.are(script::label.map(|(point, text)| Command::Label { point, text }))
        }
        C::Next => arguments.are_none(Command::Next),
        C::Merge => {
            let (path, pairs) = arguments.are(file)?;
            pairs.check_keys(NameKind::Setting, &Filter::keys_and(&["encoding"]))?;
            Ok(Command::Merge(path, Filter::read(&pairs)?.into(), given_encoding(&pairs)?))
        }
        C::Transform => {
            let how = word.read(|word| read_name("transform", &word).map_err(Fault::Choice));
            arguments.are(how.or_missing(Argument::Transformation).map(Command::Transform))
        }
        C::Promote => arguments.are_none(Command::Promote),
        C::PlayOn => arguments.are_none(Command::PlayOn),
        C::Mode => {
            let choice = word.read(|word| read_name("mode", &word).map_err(Fault::Choice));
            arguments.are(choice.or_missing(Argument::Mode).map(Command::Mode))
        }
        C::MoveList => Ok(Command::MoveList(max_unfolded(&arguments.are(pairs)?)?)),
        C::Delete => arguments.are_none(Command::Delete),
        C::Tags => arguments.are_none(Command::Tags),
        C::Tag => arguments.are(script::tag.map(|(name, value)| Command::Tag { name, value })),
        C::Use => {
            let name = arguments.are(word.or_missing(Argument::Name))?;
            Ok(Command::Use(name.to_ascii_lowercase()))
        }
        C::Review => {
            let (annotate, go) = arguments.are((flag("annotate"), limits(limits::OF_REVIEW)))?;
            Ok(Command::Review { annotate, limits: go.limits.into() })
        }
        C::Solve => arguments.are(solve),
        C::Guess => arguments.are(script::variation.map(Command::Guess)),
        C::Reveal => arguments.are_none(Command::Reveal),
        C::Perft => {
            let depth = number("depth", 0..=Go::MAX_PERFT_DEPTH).or_missing(Argument::Depth);
            let (depth, divide) = arguments.are((depth, flag("divide")))?;
            Ok(Command::Perft { depth, divide })
        }
        C::Eval => arguments.are_none(Command::Eval),
        C::Set => set(arguments.are(script::set)?),
        C::SetOption => set(arguments.are(script::set_option)?),
        C::Settings => {
            let game = arguments.are(opt(word))?;
            Ok(Command::Settings(game.as_deref().map(game_kind).transpose()?))
        }
        C::Save => {
            let (path, pairs) = arguments.are(file)?;
            Ok(Command::Save(path, save_options(&pairs)?))
        }
        C::Load => {
            let (path, pairs) = arguments.are(file)?;
            Ok(Command::Load(path, ReadOptions::read(pairs)?.into()))
        }
        C::Export => {
            Ok(Command::Export(Format::named(&arguments.are(word.or_missing(Argument::Format))?)?))
        }
        C::Import => {
            let record = json_string.or_missing(Argument::Record);
            let (text, pairs) = arguments.are((record, pairs_after_text))?;
            Ok(Command::Import(text, ReadOptions::read(pairs)?.into()))
        }
        C::List => {
            let (path, pairs) = arguments.are(file)?;
            Ok(Command::List(path, selection(&pairs)?.into()))
        }
        C::Book => Ok(Command::Book(Filter::read_alone(&arguments.are(pairs)?)?.into())),
        C::Find => {
            let (is_by_material, pairs) = arguments.are((flag("material"), pairs))?;
            Ok(Command::Find(query(is_by_material, &pairs)?.into()))
        }
        C::Opening => arguments.are_none(Command::Opening),
        C::Scores => arguments.are_none(Command::Scores),
        C::Expect => match Expect::read(arguments.text) {
            Ok(expect) => Ok(Command::Expect(expect.into())),
            Err(fault) => Err(Problem::of_fault(Some(C::Expect), fault)),
        },
        C::Hello => arguments.are_none(Command::Hello),
        C::IsReady => arguments.are_none(Command::IsReady),
        C::Help => arguments.are(opt(word).map(Command::Help)),
        C::Quit => arguments.are_none(Command::Quit),
    }
}

fn file(input: &str) -> Parsed<'_, (PathBuf, Pairs)> {
    let path = word.or_missing(Argument::File).map(|path| path.as_str().into());
    (path, pairs_after_text).parse(input)
}

/// Nearly every point is in plain letters and digits, and is taken in one piece.
#[inline]
fn point(input: &str) -> Parsed<'_, Word> {
    let plain = take_while(|c: char| c.is_ascii_alphanumeric() || matches!(c, ' ' | ','));
    let whole = all_consuming(plain).map(|text: &str| Word::new(text.trim_ascii()));
    alt((whole, many0(word).map(|words| words.join(" ").into()))).parse(input)
}

/// The same on every target, so that a script means the same in a browser.
const MAX_COUNT: u64 = u64::MAX >> 1;

fn saturated(count: u64) -> usize {
    count.try_into().unwrap_or(usize::MAX >> 1)
}

fn count(input: &str) -> Parsed<'_, Count> {
    let plies = number("plies", 1..=MAX_COUNT).map(saturated).map(Count::Plies);
    alt((value(Count::All, keyword("all")), plies, success(Count::Turn))).parse(input)
}

fn clock_action(input: &str) -> Parsed<'_, ClockAction> {
    alt((
        value(ClockAction::Stop, keyword("stop")),
        value(ClockAction::Start, keyword("start")),
        preceded(keyword("spend"), script::time).map(ClockAction::Spend),
        script::times.map(ClockAction::Set),
    ))
    .parse(input)
}

fn set((name, value): (Word, Word)) -> Result<Command, Problem> {
    let unknown = |_| SettingError::unknown(NameKind::Option, &name, OptionName::VARIANTS);
    Ok(Command::Set(SetOption::read(name.parse().map_err(unknown)?, &value)?))
}

fn save_options(given: &Pairs) -> Result<SaveOptions, Problem> {
    given.check_keys(NameKind::Setting, &["format", "append", "replace"])?;
    let format = given.text("format").map(Format::named).transpose()?;
    let append = given.switch("append")?.unwrap_or(false);
    let replace = given.switch("replace")?.unwrap_or(false);
    if append && replace {
        let value = SettingValue::Switch(false);
        let expected = Expected::ValueWith { value, key: "append", other: "on" };
        return Err(SettingError::value("replace", "on", expected).into());
    }
    Ok(SaveOptions { format, append, replace })
}

fn selection(given: &Pairs) -> Result<Selection, Problem> {
    given.check_keys(NameKind::Setting, &Filter::keys_and(&["from", "count", "encoding"]))?;
    let number = |key| given.number(key, 1..=u32::MAX as usize);
    Ok(Selection {
        skip: number("from")?.map_or(0, |from| from - 1),
        count: number("count")?,
        filter: Filter::read(given)?,
        encoding: given_encoding(given)?,
    })
}

fn query(is_by_material: bool, given: &Pairs) -> Result<Query, Problem> {
    given.check_keys(NameKind::Setting, &Filter::keys_and(&["from", "count"]))?;
    Ok(Query {
        is_by_material,
        filter: Filter::read(given)?,
        skip: given.number("from", 1..=u32::MAX as usize)?.map_or(0, |from| from - 1),
        count: given.number("count", 0..=u32::MAX as usize)?.unwrap_or(Query::USUAL_COUNT),
    })
}

fn subtree(given: &Pairs) -> Result<Subtree, Problem> {
    given.check_keys(NameKind::Setting, &["node", "depth"])?;
    let number = |key| given.number(key, 0..=MAX_COUNT).map(|it| it.map(saturated));
    Ok(Subtree { node: number("node")?.unwrap_or(0), depth: number("depth")? })
}

fn max_unfolded(given: &Pairs) -> Result<usize, Problem> {
    const USUAL: usize = 600;
    given.check_keys(NameKind::Setting, &["nodes"])?;
    Ok(given.number("nodes", 0..=MAX_COUNT)?.map_or(USUAL, saturated))
}

fn auto(input: &str) -> Parsed<'_, Command> {
    let numeral = verify(word, |word: &Word| token::whole(token::integer, word).is_some());
    let moves = preceded(peek(numeral), number("moves", 1..=u64::MAX >> 1)).map(Some);
    let count = alt((moves, value(None, keyword("all")), success(Some(1))));
    let (rest, (count, go)) = (count, limits(limits::OF_AUTO)).parse(input)?;
    if go.infinite {
        return Err(
            Fault::from(SettingError::value("auto", "infinite", Expected::FiniteLimit)).into()
        );
    }
    Ok((rest, Command::Auto { count, go: go.into() }))
}

fn solve(input: &str) -> Parsed<'_, Command> {
    let (input, is_annotate_first) = flag("annotate").parse(input)?;
    let method = alt((word.map_opt(|word| word.parse().ok()), success(Method::Any)));
    let annotate = alt((verify(success(true), |_| is_annotate_first), flag("annotate")));
    (method, annotate, limits(limits::OF_SOLVE))
        .map(|(method, annotate, go)| Command::Solve { method, annotate, limits: go.limits.into() })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::model::ErrorCode;

    fn code(line: &str) -> ErrorCode {
        parse(line).expect_err(line).code()
    }

    #[test]
    fn spellings_of_one_command_agree() {
        for (plain, others) in [
            (
                "newgame snake size=9",
                ["NewGame snake SIZE = 9", "newgame\u{3000}snake size ９ # nine"],
            ),
            ("go depth 3 nodes 9", ["GO depth=3\tnodes =9", "\u{feff}go\u{a0}depth= 3 nodes 9"]),
            (
                "expect error io lineno=1 from load a",
                [
                    "EXPECT Error io LINENO = 1 FROM LOAD a # b",
                    "expect error io lineno＝1 ｆｒｏｍ load a",
                ],
            ),
            ("expect state", ["expect state from state", "expect \"state\" # from quit"]),
            ("set hash 8", ["set hash=8", "setoption name hash value 8"]),
        ] {
            for other in others {
                assert_eq!(parse(other), parse(plain), "{other}");
            }
        }
    }

    #[test]
    fn paths_are_kept_as_typed() {
        let saved = |path: &str| Ok(Some(Command::Save(path.into(), SaveOptions::default())));
        assert_eq!(parse(r#"SAVE "C:\new ""games""\A.pgn""#), saved(r#"C:\new "games"\A.pgn"#));
        assert_eq!(parse("save 对局１.pgn"), saved("对局１.pgn"));
        for line in ["set book=对局１", "setoption name Book value 对局１"] {
            assert_eq!(parse(line), Ok(Some(Command::Set(SetOption::Book(Some("对局１".into()))))));
        }
    }

    #[test]
    fn a_comment_is_a_json_string_or_the_words_as_typed() {
        for (line, text) in [
            (r#"comment "two\nlines # kept" # dropped"#, "two\nlines # kept"),
            ("comment  好棋！ {a}  [b] # dropped", "好棋！ {a}  [b]"),
            (r#"comment "Best", said Red"#, r#""Best", said Red"#),
            ("comment", ""),
        ] {
            assert_eq!(parse(line), Ok(Some(Command::Comment(text.into()))), "{line}");
        }
    }

    #[test]
    fn junk_and_gaps_are_syntax_errors() {
        for line in [
            "board now",
            "undo 2x",
            "undo 1 1",
            "perft",
            "perft 2 fast",
            "position",
            "position fen",
            "position startpos h2e2",
            "go depth",
            "set hash",
            "set hash 8 9",
            "save \"open",
            "save a b",
            "load my game.pgn",
            "import h8",
            "import \"\\q\"",
            "newgame snake = 3",
            "setoption hash 8",
            "goto",
            "goto 3x",
            "goto node",
            "goto node=-1",
            "mark good",
            "comment \"open",
            "clocks 5",
            "go searchmoves depth 3",
            "tree 3",
            "expect",
            "expect moves=0",
            "expect from state",
            "expect state from # nothing",
            "expect state moves=",
            "expect state moves=0 playing",
            "expect state \"open",
            "expect ok from quit",
            "expect ok from expect ok from STOP",
        ] {
            assert_eq!(code(line), ErrorCode::Syntax, "{line}");
        }
    }

    #[test]
    fn numbers_out_of_range_are_bad_options() {
        let huge = format!("go nodes {}", "9".repeat(50));
        for line in ["go depth 0", "go movetime -1", "undo 0", "perft 65", "auto 0", &huge] {
            assert_eq!(code(line), ErrorCode::BadOption, "{line}");
        }
    }

    #[test]
    fn every_example_in_the_manual_is_its_command() {
        for command in CommandName::iter() {
            let example = command.example();
            assert!(example.starts_with(command.name()));
            assert!(!matches!(parse(example), Err(_) | Ok(None | Some(Command::Bare(_)))));
        }
    }
}
