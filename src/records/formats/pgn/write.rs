//! Writing PGN and WXF files.

use std::fmt::Write;

use super::header::WXF_KEYS;
use super::lines::opens;
use super::movetext::NAGS;
use super::setup::{FEN, OF_THE_FILE, RULE, unusual_rule, usual_fen};
use crate::games::Xiangqi;
use crate::games::xiangqi::rules::position::Rule;
use crate::model::{Game, GameText, NodeId, Notation, Side};
use crate::records::escape::escape;
use crate::records::formats::result::escaped_tags;
use crate::records::game_record::Record;
use crate::records::review_mark::written_comment;
use crate::records::tags::{self, RESULT, Tags, Verdict, write_pair};
use crate::records::text::{ascii, is_line_start};

/// A variation goes on to a new line once its line has so many bytes.
const LINE_BYTES: usize = 72;

/// Whether a tag has a name that the writers keep for themselves.
pub fn drops_tags(tags: &Tags) -> bool {
    OF_THE_FILE.iter().any(|name| tags.get(name).is_some())
}

pub fn write(record: &Record<Xiangqi>, notation: Notation) -> String {
    let mut tags = escaped_tags(record);
    let result = tags.verdict().map_or("*", Verdict::text);
    tags.set(RESULT, result);
    let format = match notation {
        Notation::Chinese => "Chinese",
        Notation::Wxf => "WXF",
        Notation::Plain | Notation::Algebraic => "ICCS",
    };
    let mut out = String::new();
    write_pair(&mut out, "Game", "Chinese Chess");
    with_setup(tags, record).iter().for_each(|(name, value)| write_pair(&mut out, name, value));
    write_pair(&mut out, "Format", format);
    out.push('\n');
    Movetext::new(out, record, notation).tree() + result + "\n"
}

pub fn write_wxf(record: &Record<Xiangqi>) -> String {
    let mut out = "FORMAT  WXF\n".to_owned();
    for (name, value) in with_setup(escaped_tags(record), record).iter() {
        // A header line has no escapes, and its final semicolons are empty fields.
        if WXF_KEYS.contains(&name) && !value.ends_with(';') {
            let _ = writeln!(out, "{:7} {value}", name.to_ascii_uppercase());
        } else {
            write_pair(&mut out, name, value);
        }
    }
    out += "START{\n";
    Movetext::new(out, record, Notation::Wxf).main_line() + "}END\n"
}

/// What [`write`] gave, for a file whose games have `name: value` lines in place of tags.
pub fn with_text_headers(pgn: &str) -> String {
    let mut out = String::new();
    let mut rest = pgn;
    while let Ok((after, (name, value))) = tags::pair(rest) {
        let _ = writeln!(out, "{name}: {value}");
        rest = after.strip_prefix('\n').unwrap_or(after);
    }
    out + rest
}

/// Adds the tags that give an unusual rule or start.
fn with_setup(mut tags: Tags, record: &Record<Xiangqi>) -> Tags {
    OF_THE_FILE.iter().for_each(|name| drop(tags.take(name)));
    let rule = record.start.position().rule();
    if rule != Rule::Standard || unusual_rule(&tags).is_some() {
        tags.set(RULE, rule.into());
    }
    let fen = record.start.fen();
    if record.is_set_up || fen != usual_fen(Side::First) {
        tags.set(FEN, &fen);
    }
    tags
}

/// What is left to write, in place of recursion.
enum Pending {
    /// A move, the variations on it, and all that follows.
    Line(NodeId),
    /// A variation, and those after it.
    Variation(NodeId),
    Close,
}

/// The moves: a numbered line for each of Red's on the main line, and the answer to it.
struct Movetext<'a> {
    out: String,
    record: &'a Record<Xiangqi>,
    notation: Notation,
    game: Xiangqi,
    /// The node where `game` stands.
    at: NodeId,
    /// How many variations are open.
    depth: usize,
    /// Where in `out` the last line starts.
    line_start: usize,
    /// Whether a move of Black's would not come straight after Red's, and so needs its number.
    is_interrupted: bool,
}

impl<'a> Movetext<'a> {
    fn new(out: String, record: &'a Record<Xiangqi>, notation: Notation) -> Self {
        Self {
            line_start: out.len(),
            out,
            record,
            notation,
            game: record.start.clone(),
            at: NodeId::ROOT,
            depth: 0,
            is_interrupted: true,
        }
    }

    fn main_line(mut self) -> String {
        for id in self.record.tree.continuation(NodeId::ROOT) {
            self.write_move(id);
        }
        self.end_line();
        self.out
    }

    fn tree(mut self) -> String {
        let tree = &self.record.tree;
        self.write_notes(NodeId::ROOT);
        let mut steps: Vec<Pending> =
            tree.first_child(NodeId::ROOT).map(Pending::Line).into_iter().collect();
        while let Some(step) = steps.pop() {
            match step {
                Pending::Line(id) => {
                    self.write_move(id);
                    self.write_notes(id);
                    steps.extend(tree.first_child(id).map(Pending::Line));
                    steps.extend(tree.next_sibling(id).map(Pending::Variation));
                }
                Pending::Variation(id) => {
                    self.end_line();
                    self.out.push('(');
                    self.depth += 1;
                    self.is_interrupted = true;
                    self.write_move(id);
                    self.write_notes(id);
                    steps.extend(tree.next_sibling(id).map(Pending::Variation));
                    steps.push(Pending::Close);
                    steps.extend(tree.first_child(id).map(Pending::Line));
                }
                Pending::Close => {
                    self.out.push(')');
                    self.depth -= 1;
                    self.is_interrupted = true;
                }
            }
        }
        self.end_line();
        self.out
    }

    fn write_move(&mut self, id: NodeId) {
        let tree = &self.record.tree;
        let Some((&mv, parent)) = tree.mv(id).zip(tree.parent(id)) else { return };
        self.record.walk(&mut self.game, self.at, parent);
        self.at = parent;
        let is_reds = self.game.turn() == Side::First;
        let is_numbered = is_reds || self.is_interrupted;
        let is_line_full = self.out.len() - self.line_start >= LINE_BYTES;
        if is_numbered && (self.depth == 0 || is_line_full) {
            self.end_line();
        }
        self.separate();
        if is_numbered {
            let dots = if is_reds { "" } else { "... " };
            let _ = write!(self.out, "{}. {dots}", self.game.move_number());
        }
        let iccs = || format!("{}-{}", mv.from(), mv.to()).to_ascii_uppercase();
        self.out += &self.game.write_move(mv, self.notation).unwrap_or_else(iccs);
        self.is_interrupted = false;
    }

    fn write_notes(&mut self, id: NodeId) {
        let note = self.record.tree.annotation(id);
        if let Some(index) = NAGS.iter().position(|&mark| Some(mark) == note.mark) {
            let _ = write!(self.out, " ${}", index + 1);
        }
        let comment = written_comment(note);
        if !comment.trim().is_empty() {
            self.separate();
            let _ = write!(self.out, "{{{}}}", escape_comment(comment.trim_ascii()));
            self.is_interrupted = true;
        }
    }

    fn separate(&mut self) {
        if !self.out.ends_with(['\n', '(']) {
            self.out.push(' ');
        }
    }

    fn end_line(&mut self) {
        if !self.out.ends_with('\n') {
            self.out.push('\n');
        }
        self.line_start = self.out.len();
    }
}

/// Readers end a comment at a brace, or count braces, and ours takes one as left open if a line
/// like a header follows.
fn escape_comment(text: &str) -> String {
    escape(text, |before, c, _| {
        let from = &text[before.len()..];
        matches!(ascii(c), '{' | '}')
            || "[FfSs".contains(c) && !before.is_empty() && is_line_start(text, from) && opens(from)
    })
}
