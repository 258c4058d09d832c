//! The XML database of the Renju International Federation, whose games refer to its tables.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::games::Gomoku;
use crate::games::gomoku::{Config, Move, Rule};
use crate::model::{NodeId, Side};
use crate::records::error::{Bracket, Defect};
use crate::records::formats::name::FormatName;
use crate::records::tags::{RESULT, Verdict};
use crate::records::text::{Excerpt, count_line_ends, is_space};
use crate::records::transcript::{ParseError, RecordedMove, Transcript};

const GAME: &str = "game";
const TABLES: [&str; 6] = ["country", "city", "rule", "opening", "player", "tournament"];
const GOMOKU_CATEGORY: &str = "2";

/// An element's attributes.
#[derive(Default)]
struct Row(Vec<(String, String)>);

impl Row {
    fn of(element: &BytesStart) -> Self {
        let mut attributes = element.attributes();
        let pairs = attributes.with_checks(false).map_while(Result::ok).map(|attribute| {
            // An entity that XML lacks stays as it is written.
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            (attribute.key.0.to_owned(), value.unwrap_or(attribute.value).into_owned())
        });
        Self(pairs.collect())
    }

    /// Empty if it has none.
    fn get(&self, key: &str) -> &str {
        self.0.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value.trim())
    }
}

pub struct Database {
    text: String,
    /// By table and id.
    rows: HashMap<(&'static str, String), Row>,
    /// Where each lies, and its first line.
    games: Vec<(Range<usize>, usize)>,
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;
    config.expand_empty_elements = true;
    reader
}

pub fn opens(text: &str) -> bool {
    let text = text.trim_start_matches(is_space);
    let mut reader = reader(text);
    while text.starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(root)) => return root.name().0 == "database",
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

impl Database {
    pub fn new(text: String) -> Self {
        let mut rows = HashMap::new();
        let mut starts = Vec::new();
        let mut from = text.find('<');
        while let Some(base) = from.take() {
            let mut reader = reader(&text[base..]);
            loop {
                let start = base + reader.buffer_position() as usize;
                match reader.read_event() {
                    Ok(Event::Start(element)) if element.name().0 == GAME => starts.push(start),
                    Ok(Event::Start(element)) => {
                        if let Some(&table) = TABLES.iter().find(|&&it| it == element.name().0) {
                            let row = Row::of(&element);
                            rows.insert((table, row.get("id").to_owned()), row);
                        }
                    }
                    Ok(Event::Eof) => break,
                    Ok(_) => {}
                    // Damage spoils its own game only.
                    Err(_) => {
                        let mut games =
                            text[start..].match_indices("<game ").map(|(at, _)| start + at);
                        starts.extend(text[start..].starts_with("<game ").then_some(start));
                        from = games.find(|&at| at > start);
                        break;
                    }
                }
            }
        }
        let ends = starts.iter().skip(1).copied().chain([text.len()]);
        let (mut counted, mut line) = (0, 1);
        let games = starts.iter().zip(ends).map(|(&start, end)| {
            line += count_line_ends(&text[counted..start]);
            counted = start;
            (start..end, line)
        });
        Self { games: games.collect(), rows, text }
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn excerpt(&self, index: usize) -> Excerpt<'_> {
        let (range, first_line) = self.games[index].clone();
        Excerpt { text: &self.text[range], first_line }
    }

    /// Reads one game's excerpt.
    pub fn read<'a>(&self, text: &'a str) -> Transcript<'a, Gomoku> {
        let mut game = Transcript::new(text, FormatName::Rif, Config::of_rule(Rule::Renju));
        let mut reader = reader(text);
        let mut last = NodeId::ROOT;
        let mut note = String::new();
        let mut is_in_moves = false;
        loop {
            match reader.read_event() {
                Ok(Event::Start(element)) if element.name().0 == GAME => {
                    self.describe(&mut game, &Row::of(&element));
                }
                Ok(Event::Start(element)) => is_in_moves = element.name().0 == "move",
                Ok(Event::End(element)) if element.name().0 == GAME => break,
                Ok(Event::End(_)) => is_in_moves = false,
                Ok(Event::Text(text)) if is_in_moves => {
                    last = add_moves(&mut game, last, text.into_inner())
                }
                Ok(Event::CData(text)) if is_in_moves => {
                    last = add_moves(&mut game, last, text.into_inner())
                }
                Ok(Event::Text(text)) => note += &text.into_inner(),
                Ok(Event::CData(text)) => note += &text.into_inner(),
                Ok(Event::GeneralRef(name)) => {
                    let written = format!("&{};", &*name);
                    note += quick_xml::escape::unescape(&written).as_deref().unwrap_or(&written);
                }
                Ok(Event::Eof) | Err(_) => {
                    game.fail(ParseError::new(text, Defect::Unclosed(Bracket::Game)));
                    break;
                }
                Ok(_) => {}
            }
        }
        game.comment(NodeId::ROOT, note.trim());
        game.drop_final_passes();
        game
    }

    /// The row of `table` whose id is the `key` of `row`.
    fn follow(&self, row: &Row, key: &str, table: &'static str) -> &Row {
        static BLANK: Row = Row(Vec::new());
        self.rows.get(&(table, row.get(key).to_owned())).unwrap_or(&BLANK)
    }

    fn describe(&self, game: &mut Transcript<Gomoku>, row: &Row) {
        let tournament = self.follow(row, "tournament", "tournament");
        let name = |row: &Row, table| self.follow(row, table, table).get("name").to_owned();
        let joined = |parts: &[&str], joint| {
            parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(joint)
        };
        let tags = &mut game.tags;
        tags.add("Event", tournament.get("name"));
        tags.add("Site", &joined(&[&name(tournament, "city"), &name(tournament, "country")], ", "));
        let dates = [tournament.get("start"), tournament.get("year")];
        tags.add(
            "Date",
            &dates.iter().find(|date| !date.is_empty()).unwrap_or(&"").replace('-', "."),
        );
        tags.add("Round", row.get("round"));
        for (key, colour) in [("black", "Black"), ("white", "White")] {
            let player = self.follow(row, key, "player");
            tags.add(colour, &joined(&[player.get("name"), player.get("surname")], " "));
            tags.add(&format!("{colour}Team"), &name(player, "country"));
        }
        let verdict = match row.get("bresult") {
            "1" | "1.0" => Some(Verdict::Win(Side::First)),
            "0" | "0.0" => Some(Verdict::Win(Side::Second)),
            "0.5" => Some(Verdict::Draw),
            _ => None,
        };
        tags.add(RESULT, verdict.map_or("", Verdict::text));
        tags.add("Opening", &name(row, "opening"));
        let rule =
            self.follow(if row.get("rule").is_empty() { tournament } else { row }, "rule", "rule");
        tags.add("OpeningRule", rule.get("name"));
        tags.add("Swaps", row.get("swap"));
        tags.add("OtherFifthMoves", row.get("alt"));
        game.set_rule(rule_of(rule));
    }
}

/// The federation's Gomoku is played for exactly five.
fn rule_of(rule: &Row) -> Rule {
    let name = rule.get("name").to_lowercase();
    let has = |word| name.contains(word);
    let is_gomoku = rule.get("category") == GOMOKU_CATEGORY || has("gomoku") || has("swap");
    if has("freestyle") {
        Rule::Freestyle
    } else if is_gomoku && !has("renju") {
        Rule::Standard
    } else {
        Rule::Renju
    }
}

fn add_moves<'a>(
    game: &mut Transcript<'a, Gomoku>,
    mut last: NodeId,
    moves: Cow<'a, str>,
) -> NodeId {
    // A reader of a string always borrows from it.
    let Cow::Borrowed(moves) = moves else { return last };
    for word in moves.split(is_space).filter(|word| !word.is_empty()) {
        let is_pass = word.bytes().all(|byte| byte == b'-');
        last = game
            .add(last, if is_pass { RecordedMove::known(Move::Pass, word) } else { word.into() });
    }
    last
}
