//! Running a save's commands on a record.

use std::borrow::Cow;
use std::ops::Range;

use nom::Parser;
use nom::character::complete::{char, space0};
use nom::sequence::preceded;

use super::grammar::{self, Command, MAX_COMMAND_BYTES, NEWEST_VERSION, version};
use crate::games::{AnyConfig, Gomoku, Hosted, Snake, Xiangqi};
use crate::model::words;
use crate::model::{Ending, Pairs, Quoted};
use crate::records::edit::{EditError, Editor, Moves, Referee, check_two_sides};
use crate::records::error::{Damage, Defect, RecordError, RecordWarning, Skipped};
use crate::records::formats::name::FormatName;
use crate::records::game_record::{Record, Recorded};
use crate::records::limits::{MAX_TAGS, max_nodes};
use crate::records::markup;
use crate::records::new_game::{NewGame, read_opponent};
use crate::records::play::Play;
use crate::records::reading::{ReadOptions, Reading};
use crate::records::tags::{self, Tags};
use crate::records::text::{self, Excerpt, line_starts, split_line};
use crate::records::transcript::{ParseError, add_line};

fn starts_game(from_line: &str) -> bool {
    let first_word = from_line.split(words::is_space).next();
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("newgame"))
}

/// Whether the line is a save's heading.
pub fn opens(from_line: &str) -> bool {
    version(from_line).is_ok()
}

/// Whether the first command is `newgame`.
pub fn is_script(text: &str) -> bool {
    line_starts(text).find(|from| !from.starts_with('#')).is_some_and(starts_game)
}

/// A game starts at its heading, or at its `newgame` if it has none.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut is_headed = false;
    let mut has_begun = is_script(text);
    let starts = line_starts(text).filter(move |from| {
        has_begun |= opens(from);
        let is_mark = has_begun && (opens(from) || starts_game(from));
        let is_start = is_mark && !is_headed;
        if is_mark {
            is_headed = opens(from);
        }
        is_start
    });
    text::spans(text, starts)
}

pub fn read(excerpt: Excerpt, options: &ReadOptions) -> Result<Reading, RecordError> {
    let blame = |at, defect| RecordError::from(ParseError::new(at, defect).locate(excerpt));
    let found = version(excerpt.text).map_or(1, |(_, found)| found);
    if found > NEWEST_VERSION {
        return Err(blame(excerpt.text, Defect::NewerVersion { found, newest: NEWEST_VERSION }));
    }
    let from = line_starts(excerpt.text).find(|from| !from.starts_with('#'));
    let from = from.ok_or(RecordError::NoGame)?;
    let (line, rest) = split_line(from);
    let Command::NewGame(own) = grammar::command(line).map_err(|it| blame(from, it))? else {
        return Err(blame(from, Defect::Foreign(Quoted::new(line))));
    };
    let script = Script { excerpt, newgame: from, own, rest, options };
    match own.config {
        AnyConfig::Snake(config) => script.run::<Snake>(config),
        AnyConfig::Gomoku(config) => script.run::<Gomoku>(options.gomoku(config)),
        AnyConfig::Xiangqi(config) => script.run::<Xiangqi>(config),
    }
}

fn commented_tag(line: &str) -> Option<(&str, Cow<'_, str>)> {
    Some(preceded((char('#'), space0), tags::pair).parse(line).ok()?.1)
}

/// Whether a `#` begins anything but what a save itself keeps there.
fn has_notes(text: &str) -> bool {
    let lines = line_starts(text).map(|from| split_line(from).0);
    lines.filter(|line| line.contains('#')).any(|line| {
        let is_ours =
            opens(line) || commented_tag(line).is_some() || grammar::property(line).is_some();
        let note = &line[words::before_comment(line).len()..];
        !is_ours && !line.starts_with("comment") && note.contains(char::is_alphanumeric)
    })
}

/// A save whose `newgame` has been read.
struct Script<'a> {
    excerpt: Excerpt<'a>,
    newgame: &'a str,
    own: NewGame,
    /// The lines after `newgame`.
    rest: &'a str,
    options: &'a ReadOptions,
}

impl Script<'_> {
    fn blame(&self, at: &str, defect: Defect) -> Damage {
        ParseError::new(at, defect).locate(self.excerpt)
    }

    fn run<G: Recorded>(&self, config: G::Config) -> Result<Reading, RecordError> {
        let blame = |error| self.blame(self.newgame, Defect::Setting(error)).into();
        let (record, play) = self.options.start::<G>(config, self.own, blame)?;
        let mut run = Run { game: record.start.clone(), record, play, may_set_position: true };
        let size = run.game.size();
        // Version 1 keeps its tags in comments.
        let mut commented = Tags::default();
        let mut tag_count = 0;
        let mut damage = None;
        let mut claim = String::new();
        for line in line_starts(self.rest).map(|from| split_line(from).0) {
            if let Some((name, value)) = commented_tag(line) {
                commented.add(name, &value);
            }
            if commented.is_overfull() {
                return Err(self.blame(line, Defect::TooManyTags).into());
            }
            if words::is_blank(line) {
                if let Some(property) = grammar::property(line).filter(|_| damage.is_none()) {
                    let cursor = run.record.cursor;
                    markup::keep_property(&mut run.record.tree, cursor, property, size);
                }
                continue;
            }
            let command = match line.len() {
                ..=MAX_COMMAND_BYTES => grammar::command(line),
                _ => Err(Defect::LongLine),
            };
            tag_count += usize::from(matches!(command, Ok(Command::Tag(..))));
            if tag_count > MAX_TAGS {
                return Err(self.blame(line, Defect::TooManyTags).into());
            }
            match command {
                // After the damage, only what the save says of the whole game is of use.
                Ok(Command::Tag(name, value)) if damage.is_some() => {
                    commented.replace(&name, &value)
                }
                Ok(Command::Resign(_) | Command::Draw | Command::Forfeit(_))
                    if damage.is_some() =>
                {
                    add_line(&mut claim, line.trim());
                }
                _ if damage.is_some() => {}
                Ok(command) => {
                    let refusal = run.obey(command, line, &self.options.overrides).err();
                    damage = refusal.map(|defect| self.blame(line, *defect));
                }
                Err(defect) => damage = Some(self.blame(line, defect)),
            }
            if let Some(damage) = damage.take_if(|_| !self.options.salvage) {
                return Err(RecordError::salvageable(damage));
            }
        }
        let mut warnings = Vec::new();
        if let Some(damage) = damage {
            warnings.push(RecordWarning::Salvaged(damage));
            run.leave_unfinished(&mut commented, claim);
        }
        warnings.extend(run.take_tags(commented));
        let skipped = if has_notes(self.excerpt.text) { vec![Skipped::Notes] } else { Vec::new() };
        Ok(Reading {
            skipped,
            warnings,
            ..Reading::new(run.record.into(), run.play, FormatName::Native)
        })
    }
}

struct Run<G: Hosted> {
    record: Record<G>,
    play: Play,
    /// As it stands at the record's cursor.
    game: G,
    /// A second `position` would throw away what came before it.
    may_set_position: bool,
}

type Done = Result<(), Box<Defect>>;

impl From<EditError> for Box<Defect> {
    fn from(error: EditError) -> Self {
        Defect::Refused(error).into()
    }
}

impl<G: Hosted> Run<G> {
    fn obey(&mut self, command: Command, line: &str, given: &Pairs) -> Done {
        let mut editor =
            Editor { record: &mut self.record, play: &mut self.play, game: &mut self.game };
        match command {
            Command::Position { fen, moves } if self.may_set_position => {
                editor.set_position(fen.as_deref(), &Moves::default())?;
                self.may_set_position = false;
                if !moves.is_empty() {
                    self.add_line(moves, Referee::Position)?;
                }
            }
            Command::Variation(moves) => {
                self.may_set_position = false;
                self.add_line(moves, Referee::Record)?;
            }
            Command::Try(moves) => {
                self.may_set_position = false;
                let written = self.parse(&moves)?;
                self.editor().try_line(&written)?;
            }
            Command::Goto(target) => editor.go_to(target)?,
            Command::Promote => editor.promote(),
            Command::PlayOn => {
                check_two_sides::<G>()?;
                editor.end_game_here();
            }
            Command::Delete => editor.delete()?,
            Command::Comment(text) => editor.set_comment(&text),
            Command::Mark(mark) => editor.set_mark(mark)?,
            Command::Label(point, text) => editor.set_label(&point, &text)?,
            Command::Tag(name, value) => drop(editor.set_tag(&name, &value)?),
            Command::Resign(side) => editor.conclude(|editor| editor.resign(side.as_deref()))?,
            Command::Draw => editor.conclude(Editor::agree_draw)?,
            Command::Forfeit(side) => editor.conclude(|editor| editor.forfeit(&side))?,
            Command::Clocks(_) if editor.play.clocks.is_none() && given.text("clock").is_some() => {
            }
            Command::Clocks(left) => editor.set_clocks(left)?,
            Command::Opponent(side) => {
                check_two_sides::<G>()?;
                let side = given.text("opponent").unwrap_or(&side);
                self.play.opponent = read_opponent(G::KIND, side).map_err(Defect::Setting)?;
            }
            Command::NewGame(..) | Command::Position { .. } => {
                return Err(Defect::Foreign(Quoted::new(line)).into());
            }
        }
        Ok(())
    }

    /// The moves before a bad one stay, for `salvage=on`.
    fn editor(&mut self) -> Editor<'_, G> {
        Editor { record: &mut self.record, play: &mut self.play, game: &mut self.game }
    }

    fn parse(&self, moves: &Moves) -> Result<Vec<G::Written>, Box<Defect>> {
        let written = moves.parse::<G>()?;
        if self.record.tree.move_count() + written.len() > max_nodes(G::KIND) {
            return Err(Defect::TooManyMoves(G::KIND).into());
        }
        Ok(written)
    }

    fn add_line(&mut self, moves: Moves, referee: Referee) -> Done {
        let written = self.parse(&moves)?;
        let mut editor = self.editor();
        let more = match editor.add_line(&written, referee) {
            Ok(dropped) => dropped,
            Err(EditError::Over(..)) => 1,
            Err(EditError::LateMove { number, .. }) => {
                editor.add_line(&written[..number - 1], referee)?;
                written.len() + 1 - number
            }
            Err(error @ EditError::InList { number, .. }) => {
                editor.add_line(&written[..number - 1], referee)?;
                return Err(error.into());
            }
            Err(error) => return Err(error.into()),
        };
        if more > 0 {
            let played = self.record.tree.ply(self.record.cursor);
            return Err(Defect::MovesAfterEnd { played, more }.into());
        }
        Ok(())
    }

    /// Keeps the result that a salvaged save claims only as a comment. If the main line came to its
    /// result before the damage, all that follows it is of other lines.
    fn leave_unfinished(&mut self, tags: &mut Tags, mut claim: String) {
        let end = self.record.end();
        if self.record.is_result_at(end) {
            return;
        }
        add_line(&mut claim, &tags.take_claim());
        self.record.tree.annotate(end, |note| add_line(&mut note.comment, &claim));
    }

    fn take_tags(&mut self, mut tags: Tags) -> Option<RecordWarning> {
        tags.iter().next()?;
        let end = self.record.end();
        let game = self.record.game_at(end);
        // Someone has taken the resignation out by hand.
        if matches!(tags.ending(), Some(Ending::Resignation(_)))
            && self.record.outcome_at(end, &game).is_none()
        {
            tags.drop_result();
        }
        for (name, value) in self.record.tags().iter() {
            tags.replace(name, value);
        }
        RecordWarning::of_overruled(self.record.set_tags_of(end, &game, tags), &game)
    }
}
