//! Writing a save, in the oldest version that holds the game.

use std::fmt::Write;
use std::time::Instant;

use super::grammar::{HEADING, MOST_COMMAND_BYTES};
use crate::model::words::quote;
use crate::model::{Annotation, Ending, Game, GameKind, GameText, NodeId, SettingValue, Side};
use crate::record::error::RecordError;
use crate::record::game_record::{LATER_SETTINGS, Record};
use crate::record::tags::{self, Tags};

/// A `variation` line ends once it has so many bytes.
const LINE_BYTES: usize = 1000;

pub fn write<G: GameText>(record: &Record<G>) -> Result<String, RecordError> {
    let is_readable = |text: &String| text.lines().all(|line| line.len() <= MOST_COMMAND_BYTES);
    let first = fits_version_1(record).then(|| version_1(record)).filter(is_readable);
    first.or_else(|| Some(version_2(record)).filter(is_readable)).ok_or(RecordError::TooLong)
}

fn is_later((key, _): &(&str, SettingValue)) -> bool {
    LATER_SETTINGS.contains(key)
}

fn fits_version_1<G: GameText>(record: &Record<G>) -> bool {
    let end = record.end();
    let is_final_resignation = |(id, note): (NodeId, &Annotation)| {
        id == end && !note.has_notes() && matches!(note.ending, Some(Ending::Resignation(_)))
    };
    let mut later = record.settings().into_iter().filter(is_later);
    if record.cursor != end
        || record.tree.has_variations()
        || !record.tree.annotations().all(is_final_resignation)
        || later.any(|(_, value)| value != SettingValue::NONE)
    {
        return false;
    }
    let mut game = record.start.clone();
    for &mv in record.tree.main_line() {
        if game.resolve(&mv.into()).is_err() {
            return false;
        }
        game.play(mv);
    }
    // Its reader trims tags, and drops a resignation that only they state.
    let tags = record.tags();
    let mut trimmed = Tags::default();
    tags.iter().for_each(|(name, value)| trimmed.add(name, value));
    let states_resignation = matches!(tags.ending(), Some(Ending::Resignation(_)));
    trimmed == tags && (!states_resignation || record.outcome_at(end, &game).is_some())
}

fn version_1<G: GameText>(record: &Record<G>) -> String {
    // An opponent that opens would answer `newgame`.
    let opens = record.opponent == Some(record.start.restart().turn());
    let mut out = heading(record, 1, !opens);
    for (name, value) in record.tags().iter() {
        out += "# ";
        tags::write_pair(&mut out, name, value);
    }
    match record.is_set_up {
        true => out += &format!("position fen {}", record.start.fen()),
        false => out += "position startpos",
    }
    for (index, mv) in record.tree.main_line().enumerate() {
        let _ = write!(out, "{}{mv}", if index == 0 { " moves " } else { separator::<G>() });
    }
    out.push('\n');
    if opens {
        write_opponent(&mut out, record);
    }
    write_ending(&mut out, G::KIND, record.ending());
    out
}

fn version_2<G: GameText>(record: &Record<G>) -> String {
    let mut out = heading(record, 2, false);
    if record.is_set_up {
        let _ = writeln!(out, "position fen {}", record.start.fen());
    }
    let mut script = Script { out, record, cursor: NodeId::ROOT, open_line: None };
    for id in record.tree.preorder(NodeId::ROOT) {
        script.go_to(id);
        script.annotate(record.tree.annotation(id));
    }
    script.go_to(record.cursor);
    script.end_line();

    let mut out = script.out;
    // A result tag describes the main line as it stands when the tag is set.
    for (name, value) in joined(&record.tags()).iter() {
        let _ = writeln!(out, "tag {} {}", quote(name), quote(value));
    }
    if let Some(clocks) = record.clocks {
        let [first, second] = clocks.left(Instant::now()).map(|left| left.as_millis());
        let _ = writeln!(out, "clocks {first} {second}");
    }
    write_opponent(&mut out, record);
    out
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

fn heading<G: Game>(record: &Record<G>, version: u64, has_opponent: bool) -> String {
    let mut out = format!("# {HEADING} {version}\nnewgame {}", G::KIND.name());
    for setting in record.settings() {
        let (key, value) = &setting;
        let is_unused = is_later(&setting) && *value == SettingValue::NONE;
        if !is_unused && (has_opponent || *key != "opponent") {
            let _ = write!(out, " {key}={}", quote(&value.to_string()));
        }
    }
    out + "\n"
}

/// Snake's moves, of one letter each, make a run.
fn separator<G: Game>() -> &'static str {
    if G::KIND == GameKind::Snake { "" } else { " " }
}

fn write_opponent<G: Game>(out: &mut String, record: &Record<G>) {
    if let Some(colour) = record.opponent_colour() {
        let _ = writeln!(out, "set opponent {}", colour.name());
    }
}

fn write_ending(out: &mut String, game: GameKind, ending: Option<Ending>) {
    let name = |side: Side| game.colour(side).map(|c| format!(" {}", c.name())).unwrap_or_default();
    let _ = match ending {
        Some(Ending::Resignation(side)) => writeln!(out, "resign{}", name(side)),
        Some(Ending::Forfeit(side)) => writeln!(out, "forfeit{}", name(side)),
        Some(Ending::Agreement) => writeln!(out, "draw"),
        None => Ok(()),
    };
}

/// The commands that build a tree.
struct Script<'a, G: Game> {
    out: String,
    record: &'a Record<G>,
    /// Where the commands so far leave the cursor.
    cursor: NodeId,
    /// Where in `out` a `variation` line starts that may take more moves.
    open_line: Option<usize>,
}

impl<G: Game> Script<'_, G> {
    fn go_to(&mut self, target: NodeId) {
        let tree = &self.record.tree;
        let fork = tree.common_ancestor(self.cursor, target);
        if fork != self.cursor {
            self.end_line();
            let _ = match tree.ply(fork) {
                0 => writeln!(self.out, "goto start"),
                ply => writeln!(self.out, "goto {ply}"),
            };
        }
        for mv in tree.path(fork, target).into_iter().filter_map(|id| tree.mv(id)) {
            if self.open_line.is_some_and(|start| self.out.len() - start < LINE_BYTES) {
                self.out += separator::<G>();
            } else {
                self.end_line();
                self.open_line = Some(self.out.len());
                self.out += "variation ";
            }
            let _ = write!(self.out, "{mv}");
        }
        self.cursor = target;
    }

    fn annotate(&mut self, note: &Annotation) {
        if note.has_notes() || note.ending.is_some() {
            self.end_line();
        }
        if let Some(mark) = note.mark {
            let _ = writeln!(self.out, "mark {}", mark.symbol());
        }
        if !note.comment.is_empty() {
            let _ =
                writeln!(self.out, "comment {}", serde_json::Value::from(note.comment.as_str()));
        }
        write_ending(&mut self.out, G::KIND, note.ending);
    }

    fn end_line(&mut self) {
        if self.open_line.take().is_some() {
            self.out.push('\n');
        }
    }
}
