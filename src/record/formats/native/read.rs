//! Running a save's commands on a record.

use std::ops::Range;
use std::time::Instant;

use nom::Parser;
use nom::character::complete::{char, space0};
use nom::sequence::preceded;
use strum::VariantNames;

use super::grammar::{self, Command, MOST_COMMAND_BYTES, NEWEST_VERSION, version};
use crate::games::Hosted;
use crate::model::words::{self, Word};
use crate::model::{
    Ending, GameKind, NameKind, NodeId, Quoted, SettingError, Settings, Side, read_choice,
};
use crate::record::error::{Damage, Defect, RecordError, RecordWarning, Wanted};
use crate::record::game_record::{AnyRecord, Record};
use crate::record::limits::{MOST_TAGS, most_nodes};
use crate::record::replay::{self, Reading};
use crate::record::tags::{self, Tags};
use crate::record::text::{self, Excerpt, line_starts, split_line};
use crate::record::transcript::ParseError;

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

pub fn read(excerpt: Excerpt, given: &Settings) -> Result<Reading, RecordError> {
    let blame = |at, defect| RecordError::from(ParseError::new(at, defect).locate(excerpt));
    let found = version(excerpt.text).map_or(1, |(_, found)| found);
    if found > NEWEST_VERSION {
        return Err(blame(excerpt.text, Defect::NewerVersion { found, newest: NEWEST_VERSION }));
    }
    let from = line_starts(excerpt.text).find(|from| !from.starts_with('#'));
    let from = from.ok_or(RecordError::NoGame)?;
    let (line, rest) = split_line(from);
    let Some(Command::NewGame(name, own)) = grammar::command(line) else {
        return Err(blame(from, Defect::Foreign(Quoted::new(line))));
    };
    let unknown = |_| SettingError::unknown(NameKind::Game, &name, GameKind::VARIANTS);
    let kind =
        name.parse().map_err(unknown).map_err(|error| blame(from, Defect::Setting(error)))?;
    let script = Script { excerpt, newgame: from, own, rest, given };
    Ok(match kind {
        GameKind::Snake => script.run()?.map(AnyRecord::Snake),
        GameKind::Gomoku => script.run()?.map(AnyRecord::Gomoku),
        GameKind::Xiangqi => script.run()?.map(AnyRecord::Xiangqi),
    })
}

/// A save whose `newgame` has been read.
struct Script<'a> {
    excerpt: Excerpt<'a>,
    newgame: &'a str,
    own: Settings,
    /// The lines after `newgame`.
    rest: &'a str,
    given: &'a Settings,
}

impl Script<'_> {
    fn blame(&self, at: &str, defect: Defect) -> Damage {
        ParseError::new(at, defect).locate(self.excerpt)
    }

    fn run<G: Hosted>(&self) -> Result<Reading<Record<G>>, RecordError> {
        let salvages = replay::is_salvaging(self.given)?;
        let blame = |error| self.blame(self.newgame, Defect::Setting(error)).into();
        let record = replay::start::<G>(&self.own, self.given, blame)?;
        let mut run =
            Run { game: record.start.clone(), record, may_set_position: true, tag_count: 0 };
        // Version 1 keeps its tags in comments.
        let mut commented = Tags::default();
        let mut warnings = Vec::new();
        for line in line_starts(self.rest).map(|from| split_line(from).0) {
            if let Ok((_, (name, value))) = preceded((char('#'), space0), tags::pair).parse(line) {
                commented.add(name, &value);
            }
            if commented.is_overfull() || run.tag_count > MOST_TAGS {
                return Err(self.blame(line, Defect::TooManyTags).into());
            }
            match run.line(line, self.given).map_err(|defect| self.blame(line, *defect)) {
                Ok(()) => {}
                Err(damage) if salvages => {
                    warnings.push(RecordWarning::Salvaged(damage));
                    break;
                }
                Err(damage) => return Err(RecordError::salvageable(damage)),
            }
        }
        let record = run.finish(commented);
        let is_whole = warnings.is_empty();
        Ok(Reading {
            record,
            format: "native",
            skipped: Vec::new(),
            warnings,
            is_whole,
            position_keys: Vec::new(),
        })
    }
}

struct Run<G: Hosted> {
    record: Record<G>,
    /// As it stands at the record's cursor.
    game: G,
    /// A second `position` would throw away what came before it.
    may_set_position: bool,
    tag_count: usize,
}

type Done = Result<(), Box<Defect>>;

impl<G: Hosted> Run<G> {
    fn line(&mut self, line: &str, given: &Settings) -> Done {
        if line.len() > MOST_COMMAND_BYTES {
            return Err(Defect::LongLine.into());
        }
        if words::is_blank(line) {
            return Ok(());
        }
        let unexpected = |wanted| Defect::Unexpected(Quoted::new(line), wanted);
        let cursor = self.record.cursor;
        match grammar::command(line) {
            Some(Command::Position { fen, moves }) if self.may_set_position => {
                self.set_position(fen.as_deref(), &moves)?;
            }
            Some(Command::Variation(moves)) => self.play(&moves, G::resolve_recorded)?,
            Some(Command::Goto(ply)) => {
                let here = self.record.tree.ply(cursor);
                let back =
                    here.checked_sub(ply).ok_or_else(|| unexpected(Wanted::PlyUpTo(here)))?;
                let target = self.record.tree.ancestors(cursor).nth(back).unwrap_or(NodeId::ROOT);
                self.record.walk(&mut self.game, cursor, target);
                self.record.cursor = target;
            }
            Some(Command::Comment(text)) => {
                self.record.tree.annotate(cursor, |note| note.comment = text)
            }
            Some(Command::Mark(_)) if cursor == NodeId::ROOT => {
                return Err(unexpected(Wanted::MoveToMark).into());
            }
            Some(Command::Mark(mark)) => self.record.tree.annotate(cursor, |note| note.mark = mark),
            Some(Command::Tag(name, value)) => {
                self.record.set_tag(&name, &value);
                self.tag_count += 1;
            }
            Some(Command::Resign(None)) => {
                let side = self.record.opponent.map_or(self.game.turn(), |engine| !engine);
                self.end(Ending::Resignation(side))?;
            }
            Some(
                Command::Resign(_) | Command::Draw | Command::Forfeit(_) | Command::Opponent(_),
            ) if !G::KIND.has_two_sides() => return Err(unexpected(Wanted::TwoSides).into()),
            Some(Command::Resign(Some(side))) => {
                self.end(Ending::Resignation(Self::side(&side)?))?
            }
            Some(Command::Draw) => self.end(Ending::Agreement)?,
            Some(Command::Forfeit(side)) => self.end(Ending::Forfeit(Self::side(&side)?))?,
            Some(Command::Clocks(left)) => match &mut self.record.clocks {
                Some(clocks) => clocks.set(left, Instant::now()),
                None if given.text("clock").is_some() => {}
                None => return Err(unexpected(Wanted::TimeControl).into()),
            },
            Some(Command::Opponent(side)) => {
                let side = given.text("opponent").unwrap_or(&side);
                self.record.set_opponent(side).map_err(Defect::Setting)?;
            }
            Some(Command::NewGame(..) | Command::Position { .. }) | None => {
                return Err(Defect::Foreign(Quoted::new(line)).into());
            }
        }
        Ok(())
    }

    fn side(name: &str) -> Result<Side, Box<Defect>> {
        let sides = Side::BOTH.map(|side| (G::KIND.colour(side).map_or("", |c| c.name()), side));
        Ok(read_choice("side", name, &sides).map_err(Defect::Setting)?)
    }

    fn set_position(&mut self, fen: Option<&str>, moves: &[Word]) -> Done {
        let position = fen.map(|fen| self.record.start.set_up(fen)).transpose();
        let position =
            position.map_err(|error| Defect::Refused { error: error.into(), index: None })?;
        self.record = self.record.restarted(position);
        self.game = self.record.start.clone();
        self.may_set_position = false;
        if moves.is_empty() { Ok(()) } else { self.play(moves, G::resolve) }
    }

    fn play(
        &mut self,
        words: &[Word],
        resolve: impl Fn(&G, &G::Written) -> Result<G::Move, G::Error>,
    ) -> Done {
        self.may_set_position = false;
        let refused = |error: G::Error, index| Defect::Refused { error: error.into(), index };
        let mut moves = Vec::new();
        G::parse_moves(words, &mut moves).map_err(|error| refused(error, None))?;
        for (index, written) in moves.iter().enumerate() {
            if self.game.outcome().is_some() {
                let played = self.record.tree.ply(self.record.cursor);
                return Err(Defect::MovesAfterEnd { played, more: moves.len() - index }.into());
            }
            if self.record.tree.move_count() >= most_nodes(G::KIND) {
                return Err(Defect::TooManyMoves(G::KIND).into());
            }
            let place = (moves.len() > 1).then_some(index + 1);
            let mv = resolve(&self.game, written).map_err(|error| refused(error, place))?;
            self.game.play(mv);
            self.record.cursor = self.record.tree.add(self.record.cursor, mv);
        }
        Ok(())
    }

    fn end(&mut self, ending: Ending) -> Done {
        let cursor = self.record.cursor;
        if let Some(outcome) = self.record.outcome_at(cursor, &self.game) {
            return Err(Defect::AlreadyOver(G::KIND, outcome).into());
        }
        self.record.tree.annotate(cursor, |note| note.ending = Some(ending));
        Ok(())
    }

    fn finish(mut self, mut commented: Tags) -> Record<G> {
        if commented.iter().next().is_none() {
            return self.record;
        }
        // Someone has taken the resignation out by hand.
        let is_over = self.record.outcome_at(self.record.cursor, &self.game).is_some();
        if matches!(commented.ending(), Some(Ending::Resignation(_))) && !is_over {
            commented.drop_result();
        }
        self.record.tags().iter().for_each(|(name, value)| commented.replace(name, value));
        self.record.set_tags(commented);
        self.record
    }
}
