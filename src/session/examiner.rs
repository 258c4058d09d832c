//! The proofs and searches behind `guess`, and what is kept of them from one guess to the next.
//!
//! Each proof is `solve`'s own, made afresh, so that no verdict depends on the guesses before it.
//! A proof that is kept answers for the positions further along its lines.

use std::collections::HashMap;

use super::context::Context;
use super::game::Session;
use super::problem::{Feature, Problem};
use super::think::Task;
use crate::games::Hosted;
use crate::model::{GameResult, NodeId, Seat};
use crate::search::{Analyst, Limits, Method, Score, ScoredLine, Solution, Verdict, score};

/// The first try at a proof. It is enough for a book's problems, and takes well under a second.
const FIRST_TRY_NODES: u64 = 600_000;
/// A brief try, to see whether a position of a game needs the first.
const BRIEF_TRY_NODES: u64 = 20_000;
/// A glance is this much smaller than a search, as a review's first look is.
const GLANCE_DIVISOR: u64 = 16;
/// Where a glance gives either player more expected points, there may be a win to prove.
const MAX_LEVEL_CHANCE: f64 = 0.8;
/// A try at making a win shorter. Most fail, and then take all of it.
const SHORTENING_NODES: u64 = 100_000;
/// So many defences at most are looked at again, for a quicker win than the proof has.
const MAX_SHORTENED_DEFENCES: usize = 5;
/// With this many positions kept, the next guess starts over.
const MAX_POSITIONS: usize = 1024;

/// A position's FEN, and the moves that led to it, on which repetitions depend.
type Key<M> = (String, Vec<M>);

/// What is known of the positions that guesses have come to.
pub struct Findings<M> {
    proofs: HashMap<Key<M>, Proof<M>>,
    searches: HashMap<Key<M>, ScoredLine<M>>,
    /// A small search of each position that has turned out level.
    glances: HashMap<Key<M>, Option<ScoredLine<M>>>,
}

impl<M> Default for Findings<M> {
    fn default() -> Self {
        Self { proofs: HashMap::new(), searches: HashMap::new(), glances: HashMap::new() }
    }
}

struct Proof<M> {
    solution: Solution<M>,
    /// Whether the solver has had all the time that `solve` gives it.
    is_thorough: bool,
}

/// Walks from the cursor, on behalf of the player who is to act there.
pub struct Examiner<'a, 'c, G: Hosted> {
    session: &'a mut Session<G>,
    context: &'a mut Context<'c>,
    pupil: Seat,
    /// From the record's start.
    line: Vec<G::Move>,
}

impl<G: Hosted> Session<G> {
    /// Lends the game to `work`, and puts it back at the cursor.
    pub(super) fn examine<T>(
        &mut self,
        context: &mut Context,
        work: impl FnOnce(&mut Examiner<G>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        if self.findings.proofs.len().max(self.findings.glances.len()) >= MAX_POSITIONS {
            self.findings = Findings::default();
        }
        let at_cursor = self.game.clone();
        let (pupil, line) = (self.game.to_act(), self.moves_to_cursor());
        context.sink.thinking();
        let result = work(&mut Examiner { session: self, context, pupil, line });
        self.game = at_cursor;
        result
    }

    /// Whether guesses have led to the cursor, and have a proved win still to play out.
    pub(super) fn has_kept_win(&self) -> bool {
        let proof = self.findings.proofs.get(&(self.game.fen(), self.moves_to_cursor()));
        proof.is_some_and(|proof| proof.solution.verdict == Verdict::Win)
    }

    fn moves_to_cursor(&self) -> Vec<G::Move> {
        let path = self.tree().path(NodeId::ROOT, self.record.cursor);
        path.into_iter().filter_map(|id| self.tree().mv(id).copied()).collect()
    }
}

impl<G: Hosted> Examiner<'_, '_, G> {
    pub fn game(&self) -> &G {
        &self.session.game
    }

    pub fn play(&mut self, mv: G::Move) {
        self.session.game.play(mv);
        self.line.push(mv);
    }

    pub fn undo(&mut self) {
        self.session.game.undo();
        self.line.pop();
    }

    pub fn is_pupils_turn(&self) -> bool {
        self.game().to_act() == self.pupil
    }

    /// The pupil's score, if the game is over.
    pub fn final_score(&self) -> Option<Score> {
        let GameResult::Win(winner) = self.game().judge()?.result else { return Some(score::DRAW) };
        Some(if self.game().seat(winner) == self.pupil { score::MATE } else { -score::MATE })
    }

    /// The pupil's score, by the search where the game is not over.
    pub fn score(&mut self) -> Result<Score, Problem> {
        if let Some(score) = self.final_score() {
            return Ok(score);
        }
        let score = self.search()?.score.unwrap_or(score::DRAW);
        Ok(if self.is_pupils_turn() { score } else { -score })
    }

    /// The best play from here, by a proof if one is at hand; none if the game is over.
    pub fn best_line(&mut self) -> Result<Vec<G::Move>, Problem> {
        if self.game().judge().is_some() {
            return Ok(Vec::new());
        }
        match self.session.findings.proofs.get(&self.key()) {
            Some(proof) if proof.solution.plies() > 0 => {
                Ok(proof.solution.main_line().copied().collect())
            }
            _ if self.session.findings.searches.contains_key(&self.key()) => self.searched_line(),
            _ => match self.glance()? {
                Some(glance) => Ok(glance.moves),
                None => self.searched_line(),
            },
        }
    }

    pub fn searched_line(&mut self) -> Result<Vec<G::Move>, Problem> {
        Ok(self.search()?.moves)
    }

    /// The pupil's score by a glance, in a position of a game where nothing is near a win. Such a
    /// one is spared the solver.
    pub fn level_score(&mut self) -> Result<Option<Score>, Problem> {
        let score = self.glance()?.and_then(|glance| glance.score);
        Ok(if self.is_pupils_turn() { score } else { score.map(|score| -score) })
    }

    /// `None` unless the position is level. One that was set up is never taken to be.
    fn glance(&mut self) -> Result<Option<ScoredLine<G::Move>>, Problem> {
        let key = self.key();
        let Findings { proofs, glances, .. } = &self.session.findings;
        let is_proved = proofs.get(&key).is_some_and(|proof| proof.solution.plies() > 0);
        if is_proved || self.session.record.is_problem() || self.game().judge().is_some() {
            return Ok(None);
        }
        if let Some(glance) = glances.get(&key) {
            return Ok(glance.clone());
        }
        let line = self.analyse(G::Analyst::REVIEW_NODES / GLANCE_DIVISOR)?;
        let is_level =
            line.score.is_some_and(|it| G::Analyst::chance(it.abs()) <= MAX_LEVEL_CHANCE)
                && self.solve(Limits::nodes(BRIEF_TRY_NODES))?.plies() == 0;
        let glance = if is_level { Some(line) } else { None };
        self.session.findings.glances.insert(key, glance.clone());
        Ok(glance)
    }

    /// The pupil's forced win, if one is proved. If a first try decides nothing, the solver gets
    /// its whole time where `is_worth_more` says so of the pupil's score.
    pub fn win(
        &mut self,
        is_worth_more: impl Fn(Score) -> bool,
    ) -> Result<Option<Solution<G::Move>>, Problem> {
        if self.game().judge().is_some() {
            return Ok(None);
        }
        let key = self.key();
        if !self.session.findings.proofs.contains_key(&key) {
            let solution = self.solve(Limits::nodes(FIRST_TRY_NODES))?;
            self.keep(solution, false);
        }
        let proof = &self.session.findings.proofs[&key];
        let is_open = proof.solution.verdict == Verdict::Unknown && !proof.is_thorough;
        if is_open && is_worth_more(self.score()?) {
            let solution = self.solve(Limits::default())?;
            self.keep(solution, true);
        }
        let solution = &self.session.findings.proofs[&key].solution;
        Ok(if self.is_pupils_win(solution) { Some(solution.clone()) } else { None })
    }

    /// The pupil's win within `plies`, if a brief try proves one.
    pub fn win_within(&mut self, plies: usize) -> Result<Option<Solution<G::Move>>, Problem> {
        if plies == 0 || self.game().judge().is_some() {
            return Ok(None);
        }
        let limits = Limits { depth: Some(plies as i32), ..Limits::nodes(SHORTENING_NODES) };
        let solution = self.solve(limits)?;
        if !self.is_pupils_win(&solution) {
            return Ok(None);
        }
        self.keep(solution.clone(), false);
        Ok(Some(solution))
    }

    /// The move that holds out longest against `win`. Of equals, that is the record's.
    ///
    /// A proof's lengths are only upper bounds, so the defence that seems the longest is tried for a
    /// quicker win, until one stands up to that.
    pub fn longest_defence(
        &mut self,
        win: &Solution<G::Move>,
        recorded: Option<G::Move>,
    ) -> Result<G::Move, Problem> {
        struct Defence<M> {
            mv: M,
            plies: usize,
            is_settled: bool,
        }
        let mut defences = Vec::new();
        for (mv, rest) in win.branches() {
            defences.push(Defence { mv, plies: rest.plies(), is_settled: false });
            self.play(mv);
            self.keep(rest, false);
            self.undo();
        }
        // A proof lists only the defences that a player would try.
        if let Some(mv) = recorded.filter(|&mv| defences.iter().all(|known| known.mv != mv)) {
            self.play(mv);
            if let Some(rest) = self.win_within(win.plies() - 1)? {
                defences.push(Defence { mv, plies: rest.plies(), is_settled: false });
            }
            self.undo();
        }
        let mut shortened = 0;
        loop {
            let longest = defences
                .iter_mut()
                .rev()
                .max_by_key(|defence| (defence.plies, Some(defence.mv) == recorded))
                .expect("a win that the defender has yet to suffer has a defence");
            if longest.is_settled || shortened == MAX_SHORTENED_DEFENCES {
                return Ok(longest.mv);
            }
            self.play(longest.mv);
            if let Some(quicker) = self.win_within(longest.plies.saturating_sub(2))? {
                longest.plies = quicker.plies();
            }
            self.undo();
            longest.is_settled = true;
            shortened += 1;
        }
    }

    fn is_pupils_win(&self, solution: &Solution<G::Move>) -> bool {
        solution.verdict == if self.is_pupils_turn() { Verdict::Win } else { Verdict::Loss }
    }

    fn key(&self) -> Key<G::Move> {
        (self.game().fen(), self.line.clone())
    }

    /// Keeps what the solver has said of this position, unless a quicker win is known. The proof of
    /// a winning move is kept apart too: it stays good when a quicker one is found.
    fn keep(&mut self, solution: Solution<G::Move>, is_thorough: bool) {
        if solution.verdict == Verdict::Win {
            for (mv, rest) in solution.branches() {
                self.play(mv);
                self.keep(rest, false);
                self.undo();
            }
        }
        let key = self.key();
        let proofs = &mut self.session.findings.proofs;
        let known = proofs.get(&key).map_or(0, |known| known.solution.plies());
        if known == 0 || (1..known).contains(&solution.plies()) {
            proofs.insert(key, Proof { solution, is_thorough });
        }
    }

    fn solve(&mut self, limits: Limits) -> Result<Solution<G::Move>, Problem> {
        let task = Task { moves: self.game().legal_moves(), limits, reported_lines: 0 };
        let solution = self.session.consult(task, self.context, |analyst, game, request| {
            analyst.solve(game, Method::Any, request)
        });
        self.check_stop()?;
        solution.ok_or(Problem::Lacks(G::KIND, Feature::Solver))
    }

    fn search(&mut self) -> Result<ScoredLine<G::Move>, Problem> {
        let key = self.key();
        if let Some(line) = self.session.findings.searches.get(&key) {
            return Ok(line.clone());
        }
        let line = self.analyse(G::Analyst::REVIEW_NODES)?;
        self.session.findings.searches.insert(key, line.clone());
        Ok(line)
    }

    fn analyse(&mut self, nodes: u64) -> Result<ScoredLine<G::Move>, Problem> {
        let limits = Limits::nodes(nodes);
        let task = Task { moves: self.game().legal_moves(), limits, reported_lines: 0 };
        let line = self.session.consult(task, self.context, G::Analyst::analyse).lines.remove(0);
        self.check_stop()?;
        Ok(line)
    }

    /// Work that was cut short must not pass for a verdict.
    fn check_stop(&self) -> Result<(), Problem> {
        if self.context.signals.is_stopped() { Err(Problem::Stopped) } else { Ok(()) }
    }
}
