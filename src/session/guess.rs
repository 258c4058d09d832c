//! `guess`: judging a pupil's move, and answering it.

use super::context::Context;
use super::event::{Event, GuessVerdict, Guessed, Solved};
use super::examiner::Examiner;
use super::game::{Session, notate, notate_line};
use super::grade::INACCURACY;
use super::problem::{Feature, Problem, SyntaxError};
use super::review::DOUBTFUL_LOSS;
use crate::games::{Hosted, View};
use crate::model::GameResult;
use crate::records::Moves;
use crate::search::{Analyst, Score, Solution, Verdict, score};

/// A move after which the search expects fewer points than this keeps no win that the solver could
/// prove in its few seconds, and the pupil is spared the wait.
const HOPEFUL_CHANCE: f64 = 0.9;

/// What a guess comes to.
struct Judgement<M> {
    verdict: GuessVerdict,
    is_by_proof: bool,
    is_longer: bool,
    /// The answer to a right move, or the refutation of a wrong one.
    replies: Vec<M>,
}

impl<G: Hosted> Session<G> {
    /// A right move and its answer are added as `try` adds them, so the game itself, its result
    /// and its clocks stay as they are, and no opponent answers.
    pub fn guess(&mut self, moves: &Moves, context: &mut Context) -> Result<(), Problem> {
        self.check_guessable()?;
        let [written] = &moves.parse::<G>()?[..] else {
            return Err(SyntaxError::NotOneMove.into());
        };
        let mv = self.game.resolve(written).map_err(Problem::game)?;
        let recorded = self.recorded_line();
        let is_recorded = recorded.first() == Some(&mv);
        // A book's problem may be hard to prove, but its own move needs no proof.
        let expects_win = !is_recorded && self.is_problem_to_win();
        let Judgement { verdict, is_by_proof, is_longer, replies } =
            self.examine(context, |examiner| {
                let sequel = if is_recorded { Some(&recorded[1..]) } else { None };
                judge(examiner, mv, sequel, expects_win)
            })?;

        let mut guessed = Guessed {
            mv: notate(&self.game, mv, context.notation),
            verdict,
            is_longer,
            is_by_proof,
            refutation: None,
        };
        if verdict == GuessVerdict::Wrong {
            self.game.play(mv);
            guessed.refutation = Some(notate_line(&self.game, replies, context.notation));
            self.game.undo();
            context.sink.send(Event::Guessed(guessed.into()));
            return Ok(());
        }
        context.sink.send(Event::Guessed(guessed.into()));
        for mv in [mv].into_iter().chain(replies) {
            let from = self.record.cursor;
            let is_end = from == self.record.end();
            context.sink.send(Event::Played(self.descend(mv, context.notation)));
            if is_end {
                self.record.set_last_played(from, true);
            }
        }
        // A proved win is played out past the point where the record's loser gave up.
        if verdict == GuessVerdict::Solved || self.check_guessable().is_err() {
            self.announce_end(0, context.sink);
        }
        Ok(())
    }

    /// Tells the line that the guesses from the cursor are to find: a proved win, or else the
    /// record's moves, or else the engine's.
    pub fn reveal(&mut self, context: &mut Context) -> Result<(), Problem> {
        self.check_guessable()?;
        let recorded = self.recorded_line();
        let (verdict, line) = self.examine(context, |examiner| {
            let win =
                if examiner.level_score()?.is_some() { None } else { examiner.win(is_mate)? };
            Ok(match win {
                Some(win) => (Verdict::Win, winning_line(examiner, &win, recorded.first())?),
                None if recorded.is_empty() => (Verdict::Unknown, examiner.best_line()?),
                None => (Verdict::Unknown, recorded),
            })
        })?;
        context.sink.send(Event::Solved(Solved {
            verdict,
            moves: if verdict == Verdict::Win { Some(line.len().div_ceil(2)) } else { None },
            line: notate_line(&self.game, line, context.notation),
            is_shortest: false,
        }));
        Ok(())
    }

    pub fn check_guessable(&self) -> Result<(), Problem> {
        if !G::KIND.has_two_sides() {
            return Err(Problem::Lacks(G::KIND, Feature::Solver));
        }
        self.check_thinking()?;
        let goes_on = self.record.is_before_end(self.record.cursor)
            || self.has_kept_win() && self.game.judge().is_none();
        if goes_on { Ok(()) } else { self.check_playing() }
    }

    /// The main line from the cursor on. A variation may be a mistake, or an earlier guess.
    pub fn recorded_line(&self) -> Vec<G::Move> {
        if !self.record.is_before_end(self.record.cursor) {
            return Vec::new();
        }
        self.record.main_line().skip(self.ply()).collect()
    }

    /// Whether the record is of a position that was set up, and has the mover win on the board.
    fn is_problem_to_win(&self) -> bool {
        let record = &self.record;
        let result = record.game_at(record.end()).outcome().map(|outcome| outcome.result);
        record.is_set_up
            && record.is_before_end(record.cursor)
            && result == Some(GameResult::Win(self.game.turn()))
    }
}

fn is_mate(score: Score) -> bool {
    score >= score::DECISIVE
}

/// `sequel` is the rest of the record, if `mv` is its move.
fn judge<G: Hosted>(
    examiner: &mut Examiner<G>,
    mv: G::Move,
    sequel: Option<&[G::Move]>,
    expects_win: bool,
) -> Result<Judgement<G::Move>, Problem> {
    examiner.play(mv);
    if examiner.final_score().is_some_and(is_mate) {
        let verdict = GuessVerdict::Solved;
        return Ok(Judgement { verdict, is_by_proof: true, is_longer: false, replies: Vec::new() });
    }
    examiner.undo();

    // A step of an opening rule aims at a balance, or a choice of colours, which no score measures.
    if is_opening_step(examiner.game()) {
        examiner.play(mv);
        return answer_without_proof(examiner, sequel);
    }
    let is_level = examiner.level_score()?.is_some();
    let best = if is_level { None } else { examiner.win(|score| expects_win || is_mate(score))? };
    let is_right = best.is_none() && (sequel.is_some() || loses_little(examiner, mv)?);
    examiner.play(mv);
    if is_right {
        return answer_without_proof(examiner, sequel);
    }
    // A move that the searches have found wanting in a level position is no win.
    let is_hopeful = |score| G::Analyst::chance(score) >= HOPEFUL_CHANCE;
    let win = if is_level { None } else { examiner.win(is_hopeful)? };
    let Some(mut win) = win else {
        let (verdict, is_by_proof) = (GuessVerdict::Wrong, best.is_some());
        return Ok(Judgement {
            verdict,
            is_by_proof,
            is_longer: false,
            replies: examiner.best_line()?,
        });
    };
    let mut is_longer = false;
    if let Some(best) = best {
        let plies_left = 2 * best.plies().div_ceil(2) - 2;
        if win.plies() > plies_left + 1 {
            match examiner.win_within(plies_left)? {
                Some(as_quick) => win = as_quick,
                None => is_longer = true,
            }
        }
    }
    let defence = examiner.longest_defence(&win, sequel.and_then(<[_]>::first).copied())?;
    examiner.play(defence);
    // A perpetual check loses by the defender's own move.
    let is_over = examiner.final_score().is_some();
    let verdict = if is_over { GuessVerdict::Solved } else { GuessVerdict::Right };
    Ok(Judgement { verdict, is_by_proof: true, is_longer, replies: vec![defence] })
}

/// Whether `review` would find no fault with the expected points that the move gives away.
fn loses_little<G: Hosted>(examiner: &mut Examiner<G>, mv: G::Move) -> Result<bool, Problem> {
    if let Some(best) = examiner.level_score()? {
        examiner.play(mv);
        let score = examiner.level_score()?;
        examiner.undo();
        if score.is_some_and(|score| loss::<G>(best, score) < f64::from(DOUBTFUL_LOSS)) {
            return Ok(true);
        }
    }
    if examiner.searched_line()?.first() == Some(&mv) {
        return Ok(true);
    }
    let best = examiner.score()?;
    examiner.play(mv);
    let loss = loss::<G>(best, examiner.score()?);
    examiner.undo();
    Ok(loss < f64::from(INACCURACY))
}

/// In hundredths of a point.
fn loss<G: Hosted>(best: Score, played: Score) -> f64 {
    100.0 * (G::Analyst::chance(best) - G::Analyst::chance(played))
}

fn is_opening_step<G: Hosted>(game: &G) -> bool {
    let View::Gomoku(view) = game.view() else { return false };
    view.opening.as_ref().is_some_and(|opening| opening.step.is_some())
}

/// Answers as the record does, or else as the engine would, until it is the pupil's turn: an
/// opening rule may give a player several moves in a row.
fn answer_without_proof<G: Hosted>(
    examiner: &mut Examiner<G>,
    sequel: Option<&[G::Move]>,
) -> Result<Judgement<G::Move>, Problem> {
    let mut replies = Vec::new();
    while !examiner.is_pupils_turn() {
        let reply = match sequel {
            Some(sequel) => sequel.get(replies.len()).copied(),
            None => examiner.best_line()?.first().copied(),
        };
        let Some(reply) = reply else { break };
        examiner.play(reply);
        replies.push(reply);
    }
    let is_solved = match sequel {
        Some(sequel) => replies.len() == sequel.len(),
        None => examiner.final_score().is_some_and(|score| score >= score::DRAW),
    };
    let verdict = if is_solved { GuessVerdict::Solved } else { GuessVerdict::Right };
    Ok(Judgement { verdict, is_by_proof: false, is_longer: false, replies })
}

/// The main line of `win`, or one as quick that starts with the record's move.
fn winning_line<G: Hosted>(
    examiner: &mut Examiner<G>,
    win: &Solution<G::Move>,
    recorded: Option<&G::Move>,
) -> Result<Vec<G::Move>, Problem> {
    if let Some(&mv) = recorded.filter(|&mv| win.main_line().next() != Some(mv)) {
        examiner.play(mv);
        if examiner.final_score().is_some_and(is_mate) {
            return Ok(vec![mv]);
        }
        if let Some(rest) = examiner.win_within(win.plies() - 1)? {
            return Ok([mv].into_iter().chain(rest.main_line().copied()).collect());
        }
    }
    Ok(win.main_line().copied().collect())
}
