//! Any number of records, as one file to print.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::edition::{Edition, Phrase};
use super::markup::{self, Markup, Parts};
use super::printable::Printable;
use super::{heading, movetext};
use crate::model::svg::escape;
use crate::records::error::{RecordError, Unfit};
use crate::records::formats::name::FormatName;
use crate::records::game_record::{Record, RecordRef};
use crate::records::limits::MAX_DIAGRAMS;

/// How each file begins, by which it is told from a web page that has a game in it.
pub const OPENING: &str = "<!DOCTYPE html>\n<html class=\"boardline\"";
const STYLE: &str = include_str!("page.css");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Each record in full, from the top of a page.
    Games,
    /// Each record's start as a puzzle, and its moves among the answers at the end.
    Sheet,
}

pub struct Booklet {
    layout: Layout,
    edition: Edition,
    /// That of the first record.
    title: String,
    entries: Vec<Entry>,
    parts: Parts,
    /// About how many bytes it comes to.
    length: usize,
}

/// One record, which has no number yet.
#[derive(Default)]
struct Entry {
    /// The whole game, or a puzzle's diagram.
    body: String,
    caption: String,
    /// What follows the puzzle's number among the answers.
    answer: String,
}

impl Booklet {
    /// With one record.
    pub fn new(record: RecordRef, layout: Layout, edition: Edition) -> Result<Self, RecordError> {
        let booklet = match record {
            RecordRef::Snake(_) => Err(Unfit::Snake),
            RecordRef::Gomoku(record) => Self::of(&record.with_analysis_apart(), layout, edition),
            RecordRef::Xiangqi(record) => Self::of(&record.with_analysis_apart(), layout, edition),
        };
        let format = if layout == Layout::Sheet { FormatName::Sheet } else { FormatName::Html };
        booklet.map_err(|what| RecordError::Unfit { format, what })
    }

    fn of<G: Printable>(
        record: &Record<G>,
        layout: Layout,
        edition: Edition,
    ) -> Result<Self, Unfit> {
        let own = Edition { look: G::look_in_print(edition.look), ..edition };
        let title = heading::title::<G>(&record.tags());
        let title = title.unwrap_or_else(|| edition.say(Phrase::Game(G::KIND)));
        let mut body = Markup::default();
        let mut entry = Entry::default();
        match layout {
            Layout::Games => game(record, &title, &own, &mut body)?,
            Layout::Sheet => {
                body.diagram(&record.start.diagram(&own.look, &[]));
                entry.caption = task(&record.start, &own);
                entry.answer = answer(record, &own);
            }
        }
        entry.body = body.html;
        let length = entry.body.len() + entry.caption.len() + entry.answer.len();
        Ok(Self { layout, edition, title, entries: vec![entry], parts: body.parts, length })
    }

    /// Adds the records of another with the same layout.
    pub fn append(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.parts.extend(other.parts);
        self.length += other.length;
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn html(&self) -> String {
        let title = match self.layout {
            Layout::Sheet => self.edition.say(Phrase::Puzzles),
            Layout::Games if self.entries.len() > 1 => self.edition.say(Phrase::Games),
            Layout::Games => escape(&self.title),
        };
        let language = self.edition.wording.language;
        let mut html = format!(
            r#"{OPENING} lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
"#
        );
        html += &markup::definitions(&self.parts);
        match self.layout {
            Layout::Games => html.extend(self.entries.iter().map(|entry| entry.body.as_str())),
            Layout::Sheet => self.write_sheet(&mut html),
        }
        html + "</body>\n</html>\n"
    }

    fn write_sheet(&self, html: &mut String) {
        let [puzzles, name, answers] =
            [Phrase::Puzzles, Phrase::Name, Phrase::Answers].map(|it| self.edition.say(it));
        let _ = writeln!(html, r#"<section class="puzzles">"#);
        let _ = writeln!(html, "<header><h1>{puzzles}</h1><p>{name}</p></header>");
        for (Entry { body, caption, .. }, number) in self.entries.iter().zip(1..) {
            let caption = format!("<figcaption><b>{number}.</b> {caption}</figcaption>");
            let _ = writeln!(html, "<figure>{caption}{body}</figure>");
        }
        let _ = writeln!(html, "</section>\n<section class=\"answers\">");
        let _ = writeln!(html, "<header><h1>{answers}</h1></header>\n<div class=\"moves\">");
        for (Entry { answer, .. }, number) in self.entries.iter().zip(1..) {
            let _ = write!(html, "<h2><b>{number}.</b> {answer}");
        }
        *html += "</div>\n</section>\n";
    }
}

fn game<G: Printable>(
    record: &Record<G>,
    title: &str,
    edition: &Edition,
    out: &mut Markup,
) -> Result<(), Unfit> {
    let diagrams = movetext::diagrams(record);
    if diagrams.len() > MAX_DIAGRAMS {
        return Err(Unfit::TooManyDiagrams);
    }
    out.tags("<article>\n");
    heading::write(record, title, edition, out);
    out.tags("<div class=\"moves\">\n");
    movetext::write(record, &diagrams, edition, out);
    out.tags("</div>\n</article>\n");
    Ok(())
}

/// Who is to move, and under what rules. A title or a comment could give the answer away.
fn task<G: Printable>(start: &G, edition: &Edition) -> String {
    let mut facts = vec![movetext::to_move(start, edition)];
    for (name, value) in heading::settings(start, edition) {
        facts.push(if value.parse::<u8>().is_ok() { format!("{name} {value}") } else { value });
    }
    escape(&facts.join(" · "))
}

fn answer<G: Printable>(record: &Record<G>, edition: &Edition) -> String {
    let mut out = Markup::default();
    out.text(&heading::source::<G>(&record.tags())).tags("</h2>\n");
    if record.tree.move_count() == 0 && !record.tree.annotations().any(|(_, it)| it.has_notes()) {
        out.tags(r#"<p class="note">"#).text(&edition.say(Phrase::NoAnswer)).tags("</p>\n");
    }
    movetext::write(record, &BTreeSet::new(), edition, &mut out);
    out.html
}
