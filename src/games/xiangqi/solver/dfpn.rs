//! Depth-first proof-number search (df-pn). Every goal has a length, which each move shortens, so
//! the graph that it searches has no cycles.

use super::goal::{Breadth, Goal, NEVER, Numbers, Status};
use super::guide::Guide;
use super::line::SearchPath;
use super::oracle::Oracle;
use super::table::ProofTable;
use crate::games::xiangqi::endings::Value;
use crate::games::xiangqi::rules::attacks;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::Move;
use crate::model::{GameResult, simd};
use crate::search::{NodeCounter, score};

/// The proof number of a position with the attacker to move and nothing known.
const UNIT: u32 = 4;
/// The replies that a quiet move is taken to allow, before they are counted.
const QUIET_MOVE_REPLIES: u32 = 20;
/// Added to the proof number of a move that only comes back to a position of the line.
const LOOP: u32 = 200 * UNIT;
/// A try for a mate by checks, on the way to a broader search, stops at this proof number.
const QUICK_TRY: u32 = 12 * UNIT;
/// Sums stop here, short of every threshold that means no bound.
const MAX_NUMBER: u32 = 1 << 30;

#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    checks: bool,
    goal: Goal,
    status: Status,
}

/// The child to search next. The numbers are the mover's: `proof` is the work to have its way.
struct Choice {
    index: usize,
    own: Numbers,
    /// The proof number of the next best child.
    rival: u32,
}

pub struct Prover<'a> {
    pub line: SearchPath,
    pub table: ProofTable,
    pub oracle: Oracle<'a>,
    pub counter: NodeCounter<'a>,
    pub guide: Option<&'a mut dyn Guide>,
    /// Whether the attacker tries the guide's move before any other.
    pub follows_guide: bool,
    /// The node count at which the search pauses. The table keeps its progress.
    deadline: u64,
    /// The children of every node of the line.
    children: Vec<Child>,
    /// By the plies of its goal, the move that last decided a node.
    killers: Vec<Option<Move>>,
}

impl<'a> Prover<'a> {
    pub fn new(
        line: SearchPath,
        table: ProofTable,
        oracle: Oracle<'a>,
        counter: NodeCounter<'a>,
    ) -> Self {
        let killers = vec![None; usize::from(NEVER)];
        Self {
            line,
            table,
            oracle,
            counter,
            guide: None,
            follows_guide: false,
            deadline: 0,
            children: Vec::new(),
            killers,
        }
    }

    /// Works on `goal` at the end of the line, until it is decided or the counter reads `deadline`.
    pub fn prove(&mut self, goal: Goal, deadline: u64) -> Status {
        self.deadline = deadline;
        match self.assess(goal) {
            Status::Open(_) => self.search(goal, Numbers::UNBOUNDED),
            decided => decided,
        }
    }

    /// The attacker's move that reaches `goal`, proved afresh if the table does not have it.
    pub fn winning_move(&mut self, goal: Goal) -> Option<Move> {
        let key = self.line.key(goal);
        self.table.winning_move(key, goal).or_else(|| {
            self.deadline = u64::MAX;
            self.search(goal, Numbers::UNBOUNDED);
            self.table.winning_move(key, goal)
        })
    }

    fn search(&mut self, goal: Goal, threshold: Numbers) -> Status {
        let started = self.counter.nodes();
        if let Some(status) = self.shortcut(goal) {
            return status;
        }
        let first = self.children.len();
        let is_attacking = self.line.position.turn() == goal.attacker;
        let for_mover = |numbers: Numbers| if is_attacking { numbers } else { numbers.swapped() };
        let threshold = for_mover(threshold);
        let floor = simd::fastest(
            #[inline(always)]
            || if is_attacking { self.add_attacks(goal) } else { self.add_defences(goal) },
        );
        let (status, decider) = loop {
            let children = &self.children[first..];
            if let Some(decided) = decide(children, is_attacking, floor) {
                break decided;
            }
            let (total, choice) = choose(children, is_attacking);
            if total.proof >= threshold.proof
                || total.disproof >= threshold.disproof
                || self.counter.is_halted()
                || self.counter.nodes() >= self.deadline
            {
                break (Status::Open(for_mover(total)), None);
            }
            // Going a quarter past the rival saves much switching between the two.
            let proof = threshold.proof.min(choice.rival.saturating_add(choice.rival / 4 + UNIT));
            let disproof = threshold.disproof - (total.disproof - choice.own.disproof);
            let child = children[choice.index];
            self.line.make(child.mv, child.checks);
            let status = self.search(child.goal, for_mover(Numbers { proof, disproof }));
            self.line.unmake();
            self.children[first + choice.index].status = status;
        };
        self.children.truncate(first);
        if decider.is_some() {
            self.killers[usize::from(goal.plies)] = decider;
        }
        self.table.store(
            self.line.key(goal),
            goal,
            status,
            decider,
            self.counter.nodes() - started,
        );
        status
    }

    /// Decides a broad goal by a narrow search, if one is enough.
    fn shortcut(&mut self, goal: Goal) -> Option<Status> {
        if goal.breadth == Breadth::Checks || goal.plies <= 1 {
            return None;
        }
        if self.line.position.turn() == goal.attacker {
            let proved = self.try_checks(goal).or_else(|| self.try_guide(goal));
            return proved.map(Status::Proved);
        }
        if goal.breadth != Breadth::Threats
            || self.line.ply() == 0
            || self.line.position.is_in_check()
        {
            return None;
        }
        self.line.position.pass();
        let is_threatened = self.try_checks(goal.after_move()).is_some();
        self.line.position.pass();
        if is_threatened {
            return None;
        }
        let status = Status::Disproved(goal.plies + 1);
        self.table.store(self.line.key(goal), goal, status, None, 0);
        Some(status)
    }

    /// The plies of a mate by checks that is easy to find.
    fn try_checks(&mut self, goal: Goal) -> Option<u8> {
        let goal = Goal { breadth: Breadth::Checks, ..goal };
        let status = match self.assess(goal) {
            Status::Open(numbers) if numbers.proof < QUICK_TRY => {
                self.search(goal, Numbers { proof: QUICK_TRY, ..Numbers::UNBOUNDED })
            }
            status => status,
        };
        if let Status::Proved(plies) = status { Some(plies) } else { None }
    }

    /// The plies of a win by the guide's move. It is searched to the end, as if it were the only one.
    fn try_guide(&mut self, goal: Goal) -> Option<u8> {
        let position = &self.line.position;
        let guide = self.guide.as_ref().filter(|_| self.follows_guide)?;
        let (mv, mate) = guide.mating_move(position)?;
        let plies = u8::try_from(score::MATE - mate).ok()?;
        if !(1..=goal.plies).contains(&plies) || !position.is_safe_move(&position.check_info(), mv)
        {
            return None;
        }
        let started = self.counter.nodes();
        self.line.play(mv);
        let status = self.prove(Goal { plies: plies - 1, ..goal }, self.deadline);
        self.line.unmake();
        let Status::Proved(plies) = status else { return None };
        let nodes = self.counter.nodes() - started;
        self.table.store(self.line.key(goal), goal, Status::Proved(plies + 1), Some(mv), nodes);
        Some(plies + 1)
    }

    /// Lists the attacker's moves. Returns the least plies in which those left out could win.
    #[inline(always)]
    fn add_attacks(&mut self, goal: Goal) -> u8 {
        let position = &self.line.position;
        if let Some(mv) = position.general_capture() {
            self.add_child(mv, false, goal.after_move());
            return NEVER;
        }
        let is_last_move = goal.plies <= 2 && !goal.seeks_rulings;
        let (quiet_targets, floor) = match goal.breadth {
            Breadth::Checks => (Bitboard::EMPTY, NEVER),
            _ if is_last_move => (stalemating_targets(position), goal.plies + 1),
            _ => (Bitboard::ALL, NEVER),
        };
        let moves = if goal.seeks_rulings { position.legal_moves() } else { position.safe_moves() };
        for mv in moves {
            let checks = self.line.position.gives_check(mv);
            let is_wanted = checks || quiet_targets.has(mv.to());
            if is_wanted && self.add_child(mv, checks, goal.after_move()) == Status::Proved(0) {
                break;
            }
        }
        floor
    }

    #[inline(always)]
    fn add_defences(&mut self, goal: Goal) -> u8 {
        for mv in self.line.position.legal_moves() {
            let checks = self.line.position.gives_check(mv);
            if let Status::Disproved(_) = self.add_child(mv, checks, goal.after_move()) {
                break;
            }
        }
        NEVER
    }

    #[inline(always)]
    fn add_child(&mut self, mv: Move, checks: bool, goal: Goal) -> Status {
        self.counter.tick();
        let is_killer = self.killers[usize::from(goal.plies) + 1] == Some(mv);
        let captures = self.line.position.piece_at(mv.to()).is_some();
        self.line.make(mv, checks);
        let status = match self.known(goal) {
            Some(status) => status,
            None => Status::Open(self.estimate(goal, captures || checks, is_killer)),
        };
        self.line.unmake();
        self.children.push(Child { mv, checks, goal, status });
        status
    }

    fn assess(&mut self, goal: Goal) -> Status {
        self.known(goal).unwrap_or(Status::Open(Numbers { proof: UNIT, disproof: UNIT }))
    }

    /// What the rules, the endings or the table say of the position.
    #[inline(always)]
    fn known(&mut self, goal: Goal) -> Option<Status> {
        if let Some(status) = self.by_rule(goal) {
            return Some(status);
        }
        let position = &self.line.position;
        let is_attacking = position.turn() == goal.attacker;
        // A ruling may come on the defender's move, a mate only on the attacker's.
        let at_least = if is_attacking || goal.seeks_rulings { 1 } else { 2 };
        if goal.plies < at_least {
            return Some(Status::Disproved(at_least));
        }
        if position.general_capture().is_some() {
            return Some(if is_attacking { Status::Proved(1) } else { Status::Disproved(NEVER) });
        }
        if self.line.is_disarmed(goal.attacker) && !goal.seeks_rulings {
            return Some(Status::Disproved(NEVER));
        }
        match self.by_ending(goal) {
            Some(Status::Open(numbers)) => {
                self.table.probe(self.line.key(goal), goal).or(Some(Status::Open(numbers)))
            }
            Some(decided) => Some(decided),
            None => self.table.probe(self.line.key(goal), goal),
        }
    }

    /// The status, if the game is over.
    #[inline(always)]
    pub fn by_rule(&self, goal: Goal) -> Option<Status> {
        let line = &self.line;
        let position = &line.position;
        let is_defending = position.turn() != goal.attacker;
        if is_defending && !position.has_legal_move() {
            return Some(Status::Proved(0));
        }
        if line.ply() == 0 {
            return None;
        }
        if goal.seeks_rulings
            && let Some(result) = line.repetition()
        {
            let is_win = result == GameResult::Win(goal.attacker);
            return Some(if is_win { Status::Proved(0) } else { Status::Disproved(NEVER) });
        }
        let is_taken = position.rule() == Rule::Capture && !position.has_general(goal.attacker);
        if is_taken || line.was_repeated() || line.is_drawn_by_rule() {
            return Some(Status::Disproved(NEVER));
        }
        None
    }

    /// A won ending stays open while the move limit or a repetition might spoil it.
    /// The endings know nothing of rulings, and so disprove no goal that seeks one.
    #[inline(always)]
    pub fn by_ending(&mut self, goal: Goal) -> Option<Status> {
        let is_attacking = self.line.position.turn() == goal.attacker;
        let plies =
            match (self.oracle.value(&mut self.line.position, &mut self.counter)?, is_attacking) {
                (Value::Win(plies), true) | (Value::Loss(plies), false) => plies,
                _ if goal.seeks_rulings => return None,
                _ => return Some(Status::Disproved(NEVER)),
            };
        let plies = plies.min(usize::from(NEVER - 1)) as u8;
        if plies > goal.plies {
            if goal.seeks_rulings { None } else { Some(Status::Disproved(plies)) }
        } else if self.line.is_clear_for(goal, plies) {
            Some(Status::Proved(plies))
        } else {
            Some(Status::Open(Numbers { proof: u32::from(plies).pow(2), disproof: UNIT }))
        }
    }

    /// The first numbers after a move. The fewer the replies to an attack, the easier its proof;
    /// a defence that captures or checks is the likeliest to hold.
    #[inline(always)]
    fn estimate(&self, goal: Goal, is_forcing: bool, is_killer: bool) -> Numbers {
        let position = &self.line.position;
        let mut proof = UNIT;
        let mut disproof = UNIT;
        if position.turn() != goal.attacker {
            let check_info = position.check_info();
            proof *= match check_info.in_check {
                true => position.count_safe_moves(&check_info).max(1) as u32,
                false => QUIET_MOVE_REPLIES,
            };
            if is_killer {
                proof /= UNIT;
            }
        } else {
            if is_forcing {
                proof *= 2;
                disproof /= 2;
            }
            if is_killer {
                disproof = 1;
            }
        }
        if !goal.seeks_rulings && self.line.has_looped() {
            proof += LOOP;
        }
        Numbers { proof, disproof }
    }
}

/// The node's status and the move that decides it, if its children leave no doubt.
#[inline(always)]
fn decide(children: &[Child], is_attacking: bool, floor: u8) -> Option<(Status, Option<Move>)> {
    let later = |plies: u8| if plies == NEVER { NEVER } else { (plies + 1).min(NEVER - 1) };
    let mut is_open = false;
    let mut best: Option<(u8, Move)> = None;
    // The mover's best try, if every move fails it.
    let mut consolation = if is_attacking { floor } else { 0 };
    for child in children {
        match (child.status, is_attacking) {
            (Status::Open(_), _) => is_open = true,
            (Status::Proved(plies), true) => {
                if best.is_none_or(|(quickest, _)| plies + 1 < quickest) {
                    best = Some((plies + 1, child.mv));
                }
            }
            (Status::Disproved(plies), false) => {
                return Some((Status::Disproved(later(plies)), Some(child.mv)));
            }
            (Status::Disproved(plies), true) => consolation = consolation.min(later(plies)),
            (Status::Proved(plies), false) => consolation = consolation.max(plies + 1),
        }
    }
    match best {
        Some((plies, mv)) => Some((Status::Proved(plies), Some(mv))),
        None if is_open => None,
        None if is_attacking => Some((Status::Disproved(consolation), None)),
        None => Some((Status::Proved(consolation), None)),
    }
}

/// An open node's numbers for its mover, who needs one move to succeed and all to fail.
#[inline(always)]
fn choose(children: &[Child], is_attacking: bool) -> (Numbers, Choice) {
    let mut choice = Choice { index: 0, own: Numbers::UNBOUNDED, rival: u32::MAX };
    let mut disproof = 0;
    for (index, child) in children.iter().enumerate() {
        let Status::Open(numbers) = child.status else { continue };
        let own = if is_attacking { numbers } else { numbers.swapped() };
        disproof = (disproof + own.disproof).min(MAX_NUMBER);
        if own.proof < choice.own.proof {
            choice = Choice { index, own, rival: choice.own.proof };
        } else {
            choice.rival = choice.rival.min(own.proof);
        }
    }
    (Numbers { proof: choice.own.proof, disproof }, choice)
}

/// The points on which a move without check might leave the other side no move. A piece that is
/// out of line with its general, and moves out of line, stays free unless it is taken or blocked.
#[inline(always)]
fn stalemating_targets(position: &Position) -> Bitboard {
    let defender = !position.turn();
    let general = position.general(defender);
    let lines = attacks::cross(general) | Bitboard::of(general);
    let mut targets = Bitboard::ALL;
    for from in position.side(defender) & !lines & !attacks::diagonal_neighbours(general) {
        let Some(piece) = position.piece_at(from) else { continue };
        let Some(to) = (position.targets(piece, from) & !position.occupied() & !lines).first()
        else {
            continue;
        };
        let neighbours = attacks::straight_neighbours(from) | attacks::diagonal_neighbours(from);
        targets &= Bitboard::of(from) | neighbours | attacks::between(from, to) | Bitboard::of(to);
        if targets.is_empty() {
            break;
        }
    }
    targets
}
