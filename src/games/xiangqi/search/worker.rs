//! One thread's state: the line that it is on, and the rules that end a line.

use arrayvec::ArrayVec;

use super::history::{History, PieceTo, Previous, QuietMove};
use super::picker::MovePicker;
use super::tuning::eval_damping;
use crate::games::xiangqi::eval::network::Network;
use crate::games::xiangqi::eval::{Evaluator, MAX_EVAL};
use crate::games::xiangqi::rules::check::CheckInfo;
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::move_limit::{QUIET_PLY_LIMIT, QuietCount};
use crate::games::xiangqi::rules::piece::Piece;
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::repetition;
use crate::games::xiangqi::rules::square::Move;
use crate::search::score::{self, DRAW};
use crate::search::{Bound, Entry, NodeCounter, Score, TranspositionTable};

pub const MAX_PLY: usize = 120;
/// No repetition is sought further back in the game. Uncounted checks may outlast the move limit.
const REMEMBERED_PLIES: usize = 2 * QUIET_PLY_LIMIT as usize;
/// Hashed scores know nothing of the move limit, so this close to it they are not trusted.
const NEAR_LIMIT: u64 = 12;
/// The depth of a hashed entry whose score may not hold on this path.
const UNTRUSTED: i32 = i8::MIN as i32;
/// A position cannot come back in fewer plies.
const SHORTEST_CYCLE: usize = 4;
/// A win by the other side's perpetual check or chase: above any evaluation, below any mate.
pub const RULING_WIN: Score = 20_000;
/// In the hash table, for a position that was not evaluated.
pub const NO_EVAL: Score = i16::MIN as Score;

/// Whether a score comes from the rules rather than from an evaluation.
#[inline(always)]
pub fn is_win_or_loss(score: Score) -> bool {
    score.abs() > MAX_EVAL
}

/// Whether a score is a win or a loss by perpetual check or chase.
#[inline(always)]
pub fn is_ruling(score: Score) -> bool {
    is_win_or_loss(score) && !score::is_decisive(score)
}

/// What the search keeps for each ply of its line.
#[derive(Clone, Default)]
pub struct Frame {
    /// The move that led here; the default after a null move.
    pub piece_to: PieceTo,
    /// The same move, if it is a quiet one that the main search chose.
    pub quiet_move: Option<QuietMove>,
    /// By how many plies that move was reduced.
    pub reduction: i32,
    pub after_null_move: bool,
    quiet: QuietCount,
    /// How far back an equal position may lie.
    reversible_plies: usize,
    /// Whether a strict search has let a perpetual go on since the last capture.
    is_second_lap: bool,
    /// `None` in check.
    pub eval: Option<Score>,
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent was entered.
    pub cutoffs: i32,
    pub pv: ArrayVec<Move, MAX_PLY>,
}

pub struct Worker<'a> {
    pub position: Position,
    pub table: &'a TranspositionTable,
    pub history: &'a mut History,
    pub counter: NodeCounter<'a>,
    pub frames: Vec<Frame>,
    pub ply: usize,
    pub root_depth: i32,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_min_ply: usize,
    /// Whether a perpetual loses only at the third occurrence, as it does before the referee.
    pub is_strict: bool,
    evaluator: Evaluator<'a>,
    /// The moves of the game and then of the line, each with the key of the position before it.
    path: Vec<(u64, Move)>,
}

impl<'a> Worker<'a> {
    pub fn new(
        game: &Xiangqi,
        network: &'a Network,
        table: &'a TranspositionTable,
        history: &'a mut History,
        counter: NodeCounter<'a>,
    ) -> Self {
        let past = game.reversible();
        let past = &past[past.len().saturating_sub(REMEMBERED_PLIES)..];
        let mut frames = vec![Frame::default(); MAX_PLY + 2];
        frames[0].quiet = game.setup().quiet.wrapped();
        frames[0].reversible_plies = past.len();
        let position = game.position();
        let mut evaluator = Evaluator::new(network, position);
        frames[0].eval =
            if position.is_in_check() { None } else { Some(evaluator.evaluate(position)) };
        Self {
            position: position.clone(),
            table,
            history,
            counter,
            frames,
            ply: 0,
            root_depth: 0,
            null_move_min_ply: 0,
            is_strict: false,
            evaluator,
            path: past.iter().map(|played| (played.key, played.mv)).collect(),
        }
    }

    #[inline(always)]
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.frames[self.ply]
    }

    #[inline(always)]
    pub fn previous(&self) -> Previous {
        let made =
            |plies_ago: usize| self.frames[(self.ply + 1).saturating_sub(plies_ago)].piece_to;
        [made(1), made(2), made(4)]
    }

    /// The evaluation so many plies up the line.
    #[inline(always)]
    pub fn earlier_eval(&self, plies: usize) -> Option<Score> {
        self.frames[self.ply.checked_sub(plies)?].eval
    }

    /// The picker's next move. Its entry in the hash table is fetched while the move is weighed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick(&mut self, picker: &mut MovePicker) -> Option<Move> {
        let mv = picker.next(&self.position, self.history, &mut self.evaluator)?;
        self.table.prefetch(self.position.key_after(mv));
        Some(mv)
    }

    /// Whether the move `checks` matters only if it captures nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn make(&mut self, mv: Move, checks: bool) -> Option<Piece> {
        self.path.push((self.position.key(), mv));
        let piece = self.position.mover(mv);
        let captured = self.position.make(mv);
        self.evaluator.push(mv, piece, captured);
        let Frame { quiet, reversible_plies, is_second_lap, .. } = *self.frame();
        self.ply += 1;
        let frame = self.frame();
        frame.piece_to = PieceTo::new(piece, mv.to());
        frame.quiet_move = None;
        frame.reduction = 0;
        frame.after_null_move = false;
        (frame.quiet, frame.reversible_plies) = match captured {
            Some(_) => (QuietCount::default(), 0),
            None => (quiet.after(piece.side, checks), reversible_plies + 1),
        };
        frame.is_second_lap = is_second_lap && captured.is_none();
        frame.pv.clear();
        captured
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unmake(&mut self, mv: Move, captured: Option<Piece>) {
        self.ply -= 1;
        self.evaluator.pop();
        self.position.unmake(mv, captured);
        self.path.pop();
    }

    /// Does `work` with `mv` made.
    pub fn after<T>(&mut self, mv: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        let captured = self.make(mv, self.position.gives_check(mv));
        let result = work(self);
        self.unmake(mv, captured);
        result
    }

    pub fn make_null_move(&mut self) {
        self.position.pass();
        self.table.prefetch(self.position.key());
        let quiet = self.frame().quiet;
        self.ply += 1;
        let frame = self.frame();
        frame.piece_to = PieceTo::default();
        frame.quiet_move = None;
        frame.reduction = 0;
        frame.after_null_move = true;
        frame.quiet = quiet;
        frame.reversible_plies = 0;
        frame.is_second_lap = false;
    }

    pub fn unmake_null_move(&mut self) {
        self.ply -= 1;
        self.position.pass();
    }

    /// The other side's evaluation, were the side to move to pass.
    pub fn eval_after_pass(&mut self) -> Score {
        self.make_null_move();
        let eval = self.raw_eval(None);
        self.unmake_null_move();
        eval
    }

    /// Makes `mv`, then the line below it, this node's best line.
    pub fn update_pv(&mut self, mv: Move) {
        let (above, below) = self.frames.split_at_mut(self.ply + 1);
        let line = &mut above[self.ply].pv;
        line.clear();
        line.push(mv);
        line.extend(below[0].pv.iter().copied());
    }

    /// The score of having no safe move. In the casual game one must still move, and be taken.
    pub fn mated_score(&self) -> Score {
        let lingers = self.position.rule() == Rule::Capture && self.position.has_legal_move();
        score::loss_in(self.ply + if lingers { 2 } else { 0 })
    }

    /// The score, if the rules or the length of the line end it here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn terminal_score(&mut self, check_info: &CheckInfo) -> Option<Score> {
        if self.has_recurred()
            && let Some(score) = self.repetition()
        {
            return Some(score);
        }
        if self.frame().quiet.is_at_limit() || self.position.attacking_pieces().is_empty() {
            let is_mated =
                self.position.rule() == Rule::Standard && !self.position.has_safe_move(check_info);
            return Some(if is_mated { self.mated_score() } else { DRAW });
        }
        if self.ply >= MAX_PLY { Some(self.evaluator.evaluate(&self.position)) } else { None }
    }

    #[inline(always)]
    fn has_recurred(&self) -> bool {
        let key = self.position.key();
        let reach = self.frames[self.ply].reversible_plies;
        let mut span = SHORTEST_CYCLE;
        while span <= reach && self.path[self.path.len() - span].0 != key {
            span += 2;
        }
        span <= reach
    }

    /// Judges a third occurrence as the referee will. A second is judged too if the first lies
    /// within the search, since whoever gains by the cycle can play it again. That proves no win,
    /// for the offender may vary, as by checking on one lap and chasing on the next.
    fn repetition(&mut self) -> Option<Score> {
        let key = self.position.key();
        let reach = self.frames[self.ply].reversible_plies;
        let mut spans = (SHORTEST_CYCLE..=reach)
            .step_by(2)
            .filter(|span| self.path[self.path.len() - span].0 == key);
        let nearest = spans.next()?;
        let earliest = spans.next();
        let span = earliest.or((nearest < self.ply).then_some(nearest))?;
        let moves = self.path.iter().rev().take(span).map(|&(_, mv)| mv);
        let win = RULING_WIN - self.ply as Score;
        Some(match repetition::offender(&self.position, moves) {
            Some(_) if self.is_strict && earliest.is_none() => {
                self.frame().is_second_lap = true;
                return None;
            }
            Some((side, _)) if side == self.position.turn() => -win,
            Some(_) => win,
            None => DRAW,
        })
    }

    /// Whether some position has come twice, so that the next moves could bring it a third time.
    pub fn has_repeated(&self) -> bool {
        let keys = || self.path.iter().map(|&(key, _)| key);
        keys().enumerate().any(|(index, key)| keys().take(index).any(|earlier| earlier == key))
    }

    /// Whether a root move loses by perpetual check or chase, at once or to the next reply.
    pub fn forfeits(&mut self, mv: Move) -> bool {
        self.after(mv, |it| {
            let loses = |it: &mut Self, reply| {
                it.after(reply, |it| it.repetition()).is_some_and(|score| score < DRAW)
            };
            it.repetition() > Some(DRAW)
                || it.position.legal_moves().into_iter().any(|reply| loses(it, reply))
        })
    }

    /// The network's score, from the hash table if it is there.
    #[inline(always)]
    pub fn raw_eval(&mut self, entry: Option<Entry>) -> Score {
        match entry {
            Some(entry) if entry.eval != NO_EVAL => entry.eval,
            _ => self.evaluator.evaluate(&self.position),
        }
    }

    /// The network's score, damped towards the move limit and corrected by the correction history.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn corrected_eval(&self, raw: Score) -> Score {
        let quiet_plies = self.frames[self.ply].quiet.plies() as Score;
        let damped = raw - raw * quiet_plies * eval_damping() / 16_384;
        let correction = self.history.correction(&self.position, self.previous());
        (damped + correction).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The position's entry, with its score counted from the root.
    #[inline(always)]
    pub fn probe(&self) -> Option<Entry> {
        let entry = self.table.probe(self.position.key())?;
        let is_mate = score::is_decisive(entry.score) && entry.score != -score::INFINITY;
        let plies_to_mate = if is_mate { score::MATE.abs_diff(entry.score.abs()) } else { 0 };
        let needed = u64::from(plies_to_mate).max(NEAR_LIMIT + 1);
        let frame = &self.frames[self.ply];
        let is_stale = frame.is_second_lap || !frame.quiet.has_room_for(needed);
        let depth = if is_stale { UNTRUSTED } else { entry.depth };
        Some(Entry { score: score::to_root(entry.score, self.ply), depth, ..entry })
    }

    /// The entry's score counts from the root.
    #[inline(always)]
    pub fn store(&self, entry: Entry) {
        // A ruling depends on the way to the position, so only its move is worth keeping.
        let entry = if is_ruling(entry.score) {
            Entry { score: -score::INFINITY, bound: Bound::Lower, ..entry }
        } else {
            Entry { score: score::to_node(entry.score, self.ply), ..entry }
        };
        self.table.store(self.position.key(), entry);
    }
}
