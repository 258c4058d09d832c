//! Writing a save.

use std::fmt::Write;
use std::time::Duration;

use web_time::Instant;

use super::grammar::{HEADING, MAX_COMMAND_BYTES, NEWEST_VERSION, PROPERTY};
use crate::games::Hosted;
use crate::model::words::quote;
use crate::model::{Ending, GameKind, Label, NodeId, SettingValue, Side};
use crate::records::error::RecordError;
use crate::records::game_record::Record;
use crate::records::new_game::NewGame;
use crate::records::play::Play;
use crate::records::review_mark::written_comment;
use crate::records::tags::Tags;

/// A `variation` line ends once it has so many bytes.
const LINE_BYTES: usize = 1000;

pub fn write<G: Hosted>(record: &Record<G>, play: &Play) -> Result<String, RecordError> {
    let settings = NewGame::again(G::any_config(record.start.config()), play);
    let mut script =
        Script { out: heading(record, settings), record, cursor: NodeId::ROOT, open_line: None };
    // A result tag describes the main line as it stands when the tag is set.
    let is_tagged_first =
        record.is_result_foretold() && record.stated_result_at(NodeId::ROOT).is_none();
    if is_tagged_first {
        script.set_tags();
    }
    let end = record.end();
    let mut times = turn_times(record, play).into_iter().peekable();
    for id in record.tree.preorder(NodeId::ROOT) {
        script.go_to(id);
        if let Some((_, left)) = times.next_if(|&(node, _)| node == id) {
            script.set_clocks(left);
        }
        script.annotate(id);
        if id == end && !is_tagged_first {
            script.set_tags();
        }
    }
    script.go_to(record.cursor);
    if let Some(clocks) = &play.clocks {
        script.set_clocks(clocks.left(Instant::now()));
    }
    // It comes last, since an opponent that opens would answer `newgame`.
    if let Some(colour) = settings.opponent_colour() {
        script.line(format_args!("set opponent {}", colour.name()));
    }
    script.end_line();
    if script.out.lines().any(|line| line.len() > MAX_COMMAND_BYTES) {
        return Err(RecordError::TooLong);
    }
    Ok(script.out)
}

/// The times with which the main line's finished turns began, where they changed: `undo` gives
/// them back.
fn turn_times<G: Hosted>(record: &Record<G>, play: &Play) -> Vec<(NodeId, [Duration; 2])> {
    let Some(clocks) = &play.clocks else { return Vec::new() };
    let last = record.tree.common_ancestor(clocks.node(), record.end());
    let mut nodes = vec![NodeId::ROOT];
    nodes.extend(record.tree.path(NodeId::ROOT, last));
    if record.tree.annotation(last).ending.is_none() {
        nodes.pop();
    }
    let mut times = Vec::new();
    let mut before = [clocks.control.base; 2];
    for (ply, node) in nodes.into_iter().enumerate() {
        let left = clocks.at_ply(ply);
        if left.map(|time| time.as_millis()) != before.map(|time| time.as_millis()) {
            times.push((node, left));
        }
        before = left;
    }
    times
}

/// `tag` gives a name one value, where a file may have had several.
fn joined(tags: &Tags) -> Tags {
    let mut joined = Tags::default();
    for (name, value) in tags.iter() {
        let value = joined.get(name).map_or(value.to_owned(), |first| format!("{first}; {value}"));
        joined.replace(name, &value);
    }
    joined
}

fn heading<G: Hosted>(record: &Record<G>, settings: NewGame) -> String {
    let mut out = format!("# {HEADING} {NEWEST_VERSION}\nnewgame {}", G::KIND.name());
    for (key, value) in (NewGame { opponent: None, ..settings }).list() {
        if value != SettingValue::NONE {
            let _ = write!(out, " {key}={}", quote(&value.to_string()));
        }
    }
    out.push('\n');
    if record.is_set_up {
        let _ = writeln!(out, "position fen {}", record.start.fen());
    }
    out
}

/// The commands that build a tree.
struct Script<'a, G: Hosted> {
    out: String,
    record: &'a Record<G>,
    /// Where the commands so far leave the cursor.
    cursor: NodeId,
    /// Where in `out` a `variation` line starts that may take more moves.
    open_line: Option<usize>,
}

impl<G: Hosted> Script<'_, G> {
    fn go_to(&mut self, target: NodeId) {
        let tree = &self.record.tree;
        let fork = tree.common_ancestor(self.cursor, target);
        if fork != self.cursor {
            match tree.ply(fork) {
                0 => self.line(format_args!("goto start")),
                ply => self.line(format_args!("goto {ply}")),
            }
        }
        for id in tree.path(fork, target) {
            let Some((mv, parent)) = tree.mv(id).zip(tree.parent(id)) else { continue };
            let is_tried = self.record.is_last_played(parent);
            if !is_tried && self.open_line.is_some_and(|start| self.out.len() - start < LINE_BYTES)
            {
                // Snake's moves, of one letter each, make a run.
                if G::KIND != GameKind::Snake {
                    self.out.push(' ');
                }
            } else {
                self.end_line();
                self.open_line = Some(self.out.len());
                self.out += if is_tried { "try " } else { "variation " };
            }
            let _ = write!(self.out, "{mv}");
        }
        self.cursor = target;
    }

    fn annotate(&mut self, id: NodeId) {
        let note = self.record.tree.annotation(id);
        if let Some(mark) = note.mark {
            self.line(format_args!("mark {}", mark.symbol()));
        }
        // It comes after the mark, as it may say who set that.
        let comment = written_comment(note);
        if !comment.is_empty() {
            self.line(format_args!("comment {}", serde_json::Value::from(comment)));
        }
        // They come before the shapes, which `label` would replace.
        for Label { cell, text } in self.record.tree.labels(id) {
            self.line(format_args!("label {} {}", G::write_cell(cell), quote(&text)));
        }
        for (name, values) in &note.properties {
            self.line(format_args!("# {PROPERTY} {name} {}", serde_json::Value::from(&values[..])));
        }
        match note.ending {
            Some(Ending::Resignation(side)) => self.end_by("resign", side),
            Some(Ending::Forfeit(side)) => self.end_by("forfeit", side),
            Some(Ending::Agreement) => self.line(format_args!("draw")),
            None => {}
        }
    }

    fn set_tags(&mut self) {
        for (name, value) in joined(&self.record.tags()).iter() {
            self.line(format_args!("tag {} {}", quote(name), quote(value)));
        }
    }

    fn end_by(&mut self, command: &str, loser: Side) {
        match G::KIND.colour(loser) {
            Some(colour) => self.line(format_args!("{command} {}", colour.name())),
            None => self.line(format_args!("{command}")),
        }
    }

    fn set_clocks(&mut self, [first, second]: [Duration; 2]) {
        self.line(format_args!("clocks {} {}", first.as_millis(), second.as_millis()));
    }

    fn line(&mut self, line: std::fmt::Arguments) {
        self.end_line();
        let _ = writeln!(self.out, "{line}");
    }

    fn end_line(&mut self) {
        if self.open_line.take().is_some() {
            self.out.push('\n');
        }
    }
}
