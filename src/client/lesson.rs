//! Going through a file or a folder of puzzles: which is next, its hints, and the tally.
//!
//! A puzzle takes the place of the engine's game, which waits here until the lesson ends. It is
//! tied to no file, and has no opponent and no clocks. The client sends `guess` for each move, and
//! [`Command::Reveal`] for the line that a hint or the answer is taken from.

use std::path::Path;

use super::ask::Ask;
use crate::games::{AnyMove, Hosted, View};
use crate::library::{Library, Place, Slot};
use crate::locale::Phrases;
use crate::model::{ErrorCode, NodeId, Notation, printable};
use crate::protocol::{Command, Engine};
use crate::records::{Play, ReadOptions, Record, RecordWarning, Tags};
use crate::session::{
    AnySession, ClockAction, Comment, GuessVerdict, Guessed, Moves, NotatedMove, Problem, Target,
    notate_line, with_session,
};

/// A folder with more records is not read to its end only to count them.
const MAX_COUNTED: usize = 1000;
/// The tags that say where a puzzle is from, and give nothing away.
const HEADING_TAGS: [&str; 6] = ["Title", "Red", "Black", "White", "Event", "Date"];

pub struct Lesson {
    slots: Box<dyn Iterator<Item = Slot>>,
    options: ReadOptions,
    /// How many records there are, if that is known.
    pub count: Option<usize>,
    /// Of the puzzle on the board, from 1.
    pub number: usize,
    pub tally: Tally,
    attempt: Attempt,
    waiting_game: Option<AnySession>,
    had_running_clocks: bool,
}

/// How the puzzle on the board has gone so far.
struct Attempt {
    /// Where the next guess is made.
    node: NodeId,
    /// Whether the next move has had its first hint.
    is_hinted: bool,
    /// Whether there has been no hint and no wrong move.
    is_flawless: bool,
}

impl Attempt {
    const NEW: Self = Self { node: NodeId::ROOT, is_hinted: false, is_flawless: true };
}

/// The puzzles' numbers, by what became of each.
#[derive(Default, PartialEq, Eq)]
pub struct Tally {
    pub solved: Vec<usize>,
    /// Solved after a hint or a wrong move.
    pub helped: Vec<usize>,
    pub missed: Vec<usize>,
    pub skipped: Vec<usize>,
    /// Records that are no puzzles.
    pub unusable: Vec<usize>,
}

impl Tally {
    pub fn line(&self, words: Phrases) -> String {
        let Self { solved, helped, missed, skipped, unusable } = self;
        let line = words.lesson_tally(solved.len(), helped.len(), missed.len(), skipped.len());
        if unusable.is_empty() { line } else { words.tally_with_unusable(line, unusable.len()) }
    }

    /// The tally, and which puzzles are worth another try; nothing if none was tried.
    pub fn summary(&self, words: Phrases) -> Vec<String> {
        if *self == Self::default() {
            return Vec::new();
        }
        let mut summary = vec![words.lesson_over(self.line(words))];
        let mut unsure = [&self.helped[..], &self.missed, &self.skipped].concat();
        unsure.sort_unstable();
        if !unsure.is_empty() {
            summary.push(words.puzzles_to_repeat(&unsure));
        }
        summary
    }
}

pub enum Hint {
    /// A sentence that names the piece, or the row.
    Part(String),
    Move(NotatedMove),
}

/// What follows a guess.
pub enum Step {
    /// The pupil is to guess again, or on.
    GoesOn,
    /// The move is good, but with no win to prove, only the record can say how the puzzle goes on.
    /// These commands play its move instead, and end in another `guess`.
    BackToRecord([Command; 2]),
    Solved,
    Lost,
}

impl Lesson {
    /// Sets the engine's game aside, with its clocks stopped. `options.index` is the first record.
    pub fn begin(path: &Path, options: ReadOptions, engine: &mut Engine) -> Result<Self, Problem> {
        let mut slots = Library::at(path)?.in_encoding(options.encoding).slots();
        let first: Vec<Slot> = slots.by_ref().take(MAX_COUNTED + 1).collect();
        let count = match first.first() {
            Some(slot) if !path.is_dir() => Some(slot.place.games),
            _ if first.len() > MAX_COUNTED => None,
            _ => Some(first.len()),
        };
        check_settings(&first, &options)?;
        let had_running_clocks = engine.state().is_ok_and(|state| state.running.is_some());
        if had_running_clocks {
            engine.apply(&Command::Clocks(ClockAction::Stop))?;
        }
        Ok(Self {
            slots: Box::new(first.into_iter().chain(slots).skip(options.index)),
            count,
            number: options.index,
            options,
            tally: Tally::default(),
            attempt: Attempt::NEW,
            waiting_game: engine.swap_game(None),
            had_running_clocks,
        })
    }

    /// Puts the next record on the board, at its start; `None` after the last. A record that is no
    /// puzzle gives the reason, and is counted apart.
    pub fn open_next(
        &mut self,
        engine: &mut Engine,
    ) -> Option<(Place, Result<Vec<RecordWarning>, Problem>)> {
        let slot = self.slots.next()?;
        self.number += 1;
        self.attempt = Attempt::NEW;
        let opened = self.open(&slot, engine);
        if opened.is_err() {
            self.tally.unusable.push(self.number);
        }
        Some((slot.place, opened))
    }

    fn open(&self, slot: &Slot, engine: &mut Engine) -> Result<Vec<RecordWarning>, Problem> {
        let reading = slot.read(&self.options)?;
        let mut any = AnySession::opened(reading.record, Play::NONE, None);
        with_session!(&mut any, session => {
            session.editor().go_to(Target::Start)?;
            session.check_guessable()?;
        });
        engine.swap_game(Some(any));
        Ok(reading.warnings)
    }

    /// Takes note of a guess that the engine has judged.
    pub fn note(&mut self, guessed: &Guessed, engine: &Engine) -> Result<Step, Problem> {
        if guessed.verdict == GuessVerdict::Wrong {
            self.attempt.is_flawless = false;
            return Ok(Step::GoesOn);
        }
        let any = engine.session()?;
        let from = self.attempt.node;
        let recorded = with_session!(any, session => recorded_move(session.record(), from));
        if guessed.verdict == GuessVerdict::Solved {
            let tally = &mut self.tally;
            let list = if self.attempt.is_flawless { &mut tally.solved } else { &mut tally.helped };
            list.push(self.number);
            return Ok(Step::Solved);
        }
        if let Some(mv) = recorded.filter(|&mv| mv != guessed.mv.mv && !guessed.is_by_proof) {
            let back = Command::Goto(Target::Node(from.number() as usize));
            return Ok(Step::BackToRecord([back, Command::Guess(Moves::Known(vec![mv]))]));
        }
        if with_session!(any, session => session.check_guessable().is_err()) {
            self.give_up();
            return Ok(Step::Lost);
        }
        self.attempt.node = with_session!(any, session => session.record().cursor);
        self.attempt.is_hinted = false;
        Ok(Step::GoesOn)
    }

    /// First a part of `answer`, the next move of the revealed line; then all of it.
    pub fn hint(&mut self, answer: NotatedMove, view: &View, words: Phrases) -> Hint {
        self.attempt.is_flawless = false;
        if std::mem::replace(&mut self.attempt.is_hinted, true) {
            return Hint::Move(answer);
        }
        let part = match (answer.mv, view) {
            (AnyMove::Xiangqi(mv), View::Xiangqi(view)) => {
                view.cells.at(mv.from().cell()).map(|piece| words.hint_of_piece(piece))
            }
            (AnyMove::Gomoku(mv), _) => mv.point().map(|point| match words.0.notation {
                Notation::Algebraic => words.hint_of_row(view.size().height - point.row()),
                _ => words.hint_of_row(point.row()),
            }),
            _ => None,
        };
        match part {
            Some(sentence) => Hint::Part(sentence),
            None => Hint::Move(answer),
        }
    }

    pub fn give_up(&mut self) {
        self.tally.missed.push(self.number);
    }

    pub fn skip(&mut self) {
        self.tally.skipped.push(self.number);
    }

    /// Gives the engine its game back, as it was.
    pub fn end(self, engine: &mut Engine) -> Tally {
        engine.swap_game(self.waiting_game);
        if self.had_running_clocks {
            // They ran, so the game has no result.
            let _ = engine.apply(&Command::Clocks(ClockAction::Start));
        }
        self.tally
    }
}

/// Refuses, once, a setting that no record can be read with.
fn check_settings(slots: &[Slot], options: &ReadOptions) -> Result<(), Problem> {
    let mut refusal = None;
    for slot in slots {
        match slot.read(options) {
            Ok(_) => return Ok(()),
            Err(error) if error.code() == ErrorCode::BadOption => refusal = refusal.or(Some(error)),
            Err(_) => {}
        }
    }
    match refusal {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

pub fn heading(tags: &Tags) -> String {
    let heading: Vec<&str> = HEADING_TAGS.iter().filter_map(|name| tags.known(name)).collect();
    printable(&heading.join(" · ")).into()
}

/// The comments at the start and on the line that was played and then `answer`, or on the main line
/// if that has none. They may give the answer away, so they wait for the puzzle's end.
pub fn comments(engine: &Engine, answer: &[NotatedMove], words: Phrases) -> Vec<String> {
    let Ok(any) = engine.session() else { return Vec::new() };
    let answer: Vec<AnyMove> = answer.iter().map(|step| step.mv).collect();
    with_session!(any, session => {
        let record = session.record();
        let shown = ShownLine { reached: session.node_after(&answer), plies: session.ply() + answer.len() };
        let mut comments = comments_on_moves(record, record.line_end(shown.reached), shown, words);
        if comments.is_empty() {
            comments = comments_on_moves(record, record.end(), shown, words);
        }
        let opening = Comment::of(&record.tree.annotation(NodeId::ROOT).comment).prose;
        if !opening.is_empty() {
            comments.insert(0, opening);
        }
        comments
    })
}

/// The line that the pupil has seen.
#[derive(Clone, Copy)]
struct ShownLine {
    /// The last of its nodes that the record has.
    reached: NodeId,
    plies: usize,
}

/// Each after its move. The line to `end` is written out before any comment that is off `shown`.
fn comments_on_moves<G: Hosted>(
    record: &Record<G>,
    end: NodeId,
    shown: ShownLine,
    words: Phrases,
) -> Vec<String> {
    let tree = &record.tree;
    let nodes = tree.path(NodeId::ROOT, end);
    let moves = nodes.iter().filter_map(|&id| tree.mv(id).copied());
    let moves = notate_line(&record.start, moves, words.0.notation);
    let moves: Vec<String> = moves.iter().map(|mv| words.listed(mv)).collect();
    let shared = tree.ply(tree.common_ancestor(shown.reached, end));
    let mut is_other_line_untold = shared < shown.plies;
    let mut comments = Vec::new();
    for (&id, mv) in nodes.iter().zip(&moves) {
        let prose = Comment::of(&tree.annotation(id).comment).prose;
        if prose.is_empty() {
            continue;
        }
        if tree.ply(id) > shared && std::mem::take(&mut is_other_line_untold) {
            comments.push(words.records_own_line(moves.join(" ")));
        }
        comments.push(words.labelled(mv, prose));
    }
    comments
}

fn recorded_move<G: Hosted>(record: &Record<G>, from: NodeId) -> Option<AnyMove> {
    let next = record.tree.first_child(from).filter(|_| record.is_before_end(from))?;
    record.tree.mv(next).copied().map(G::any_move)
}
