//! Shares the time among the tasks, and makes a solution of what they prove.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::closure::Closure;
use super::dfpn::Prover;
use super::goal::{Breadth, Goal, MAX_PLIES, NEVER, Status};
use super::guide::Guide;
use super::line::SearchPath;
use super::oracle::Oracle;
use super::strategy::Strategy;
use super::table::ProofTable;
use super::task::{Outcome, Task};
use crate::games::xiangqi::endings::{Endings, Material};
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::square::Move;
use crate::model::Side;
use crate::search::{Control, Info, Limits, Method, Progress, Request, Solution, Verdict, score};

/// The time for a request that limits neither time nor nodes.
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// On a clock, it spends as if this many moves were to come.
const MOVES_AHEAD: u32 = 20;
/// The proof table may grow to this, or to the size of the hash table if that is more.
const LEAST_TABLE_MIB: usize = 128;
/// The nodes for each of a task's shares. Its shares double after each turn.
const SHARE_NODES: u64 = 100;
/// A quicker win is sought for this many nodes, and twice those that the first proof took.
const SHORTENING_NODES: u64 = 4_000;
/// Wins this short are found sooner without the guide.
const UNGUIDED_PLIES: u8 = 6;

struct Slot {
    task: Task,
    /// Whose win it is about, and by which moves; `None` for a task that serves both sides.
    subject: Option<(Side, Breadth)>,
    shares: u64,
}

impl Slot {
    fn win(goal: Goal, shares: u64) -> Self {
        Self { task: Task::Win(goal), subject: Some((goal.attacker, goal.breadth)), shares }
    }

    fn no_win(line: &SearchPath, goal: Goal, shares: u64) -> Self {
        let task = Task::NoWin(Box::new(Closure::new(line.clone(), goal)));
        Self { task, subject: Some((goal.attacker, goal.breadth)), shares }
    }

    fn attacker(&self) -> Option<Side> {
        self.subject.map(|(attacker, _)| attacker)
    }
}

/// What a set of tasks comes to.
enum Conclusion {
    Win(Goal),
    /// No side that has a task can win.
    NoWin,
    /// None can win within the length.
    TooLong,
    Unknown,
}

struct Solver<'a, 'r> {
    prover: Prover<'a>,
    control: &'a Control,
    method: Method,
    report: &'r mut dyn FnMut(Info<'_, Move>),
}

/// `method` is `Checks` or `Any`.
pub fn solve(
    game: &Xiangqi,
    method: Method,
    endings: &mut Endings,
    guide: &mut dyn Guide,
    request: &mut Request<'_, Move>,
) -> Solution<Move> {
    let mut limits = request.limits;
    if limits.nodes.is_none() && limits.clock.is_none() {
        limits.movetime.get_or_insert(DEFAULT_TIME);
    }
    let control = Control::new(limits, request.signals, MOVES_AHEAD);
    control.note_move();
    let table = ProofTable::new(request.table.mib().max(LEAST_TABLE_MIB));
    let oracle = Oracle::new((method == Method::Any).then_some(endings));
    let mut prover = Prover::new(SearchPath::new(game), table, oracle, control.counter());
    prover.guide = Some(guide);
    // A depth bounds the win, and says nothing of how much work is wanted.
    if let Some(material) = Material::of(game.position())
        && material.is_worth_solving(&Limits { depth: None, ..limits })
    {
        prover.oracle.take_up(material, &mut prover.counter);
    }
    Solver { prover, control: &control, method, report: request.report }.solve()
}

/// The main line of the win that an ending's table gives `winner` in `plies`, if the move limit
/// and the game's repetitions are shown to allow it before `control` halts.
pub fn confirm_ending(
    game: &Xiangqi,
    winner: Side,
    plies: usize,
    endings: &mut Endings,
    control: &Control,
) -> Option<Vec<Move>> {
    let plies = u8::try_from(plies).ok().filter(|&plies| plies <= MAX_PLIES)?;
    let goal = Goal { attacker: winner, plies, breadth: Breadth::AllMoves, seeks_rulings: false };
    let table = ProofTable::new(LEAST_TABLE_MIB);
    let oracle = Oracle::new(Some(endings));
    let mut prover = Prover::new(SearchPath::new(game), table, oracle, control.counter());
    prover.oracle.take_up(Material::of(game.position())?, &mut prover.counter);
    let Status::Proved(_) = prover.prove(goal, u64::MAX) else { return None };
    Some(Strategy::gather(&mut prover, goal)?.main_line(game.position(), &prover.oracle))
}

impl Solver<'_, '_> {
    fn solve(&mut self) -> Solution<Move> {
        let limits = self.control.limits();
        let mate_plies = limits.mate.map(|moves| moves.saturating_mul(2));
        let asked = mate_plies.into_iter().chain(limits.depth).min();
        let max_plies = asked.map_or(MAX_PLIES, |plies| plies.clamp(0, MAX_PLIES.into()) as u8);
        let is_whole_length = mate_plies.is_some_and(|plies| plies <= max_plies.into());
        let slots = self.first_slots(max_plies);
        let verdict = match (self.run(slots, max_plies, u64::MAX), self.method) {
            (Conclusion::Win(goal), _) => return self.solution(goal),
            (Conclusion::NoWin, Method::Any) => Verdict::Draw,
            (Conclusion::NoWin, _) => Verdict::NoWin,
            (Conclusion::TooLong, Method::Checks) if is_whole_length => Verdict::NoWin,
            _ => Verdict::Unknown,
        };
        Solution::without_line(verdict)
    }

    fn turn(&self) -> Side {
        self.prover.line.position.turn()
    }

    fn is_in_ending(&self) -> bool {
        self.prover.oracle.table(&self.prover.line.position).is_some()
    }

    /// The broadest search for a mate that the method allows.
    fn widest(&self, attacker: Side, plies: u8) -> Goal {
        let breadth = if self.method == Method::Any { Breadth::AllMoves } else { Breadth::Checks };
        Goal { attacker, plies, breadth, seeks_rulings: false }
    }

    /// The tasks of a new problem, in the order of their turns.
    fn first_slots(&self, max_plies: u8) -> VecDeque<Slot> {
        let mut slots = self.slots_of_side(self.turn(), max_plies, 2);
        if self.method == Method::Any {
            slots.extend(self.slots_of_side(!self.turn(), max_plies, 1));
        }
        slots.extend(self.guided_slot(max_plies));
        slots
    }

    fn slots_of_side(&self, attacker: Side, max_plies: u8, weight: u64) -> VecDeque<Slot> {
        let line = &self.prover.line;
        let goal = self.widest(attacker, max_plies.min(1));
        let mut slots = VecDeque::new();
        if !self.is_in_ending() {
            // Someone who names a length expects a win of about that length.
            let plies = if max_plies < MAX_PLIES { max_plies } else { 1 };
            let checks = Goal { plies, breadth: Breadth::Checks, ..goal };
            let closure_shares = if self.method == Method::Checks { 16 } else { weight };
            slots.extend([
                Slot::win(checks, 16 * weight),
                Slot::no_win(line, checks, closure_shares),
            ]);
        }
        if self.method == Method::Any {
            if !self.is_in_ending() {
                slots.push_back(Slot::win(Goal { breadth: Breadth::Threats, ..goal }, 3 * weight));
            }
            slots.extend([
                Slot::win(goal, if self.is_in_ending() { 16 } else { weight }),
                Slot::win(Goal { seeks_rulings: true, ..goal }, 1),
                Slot::no_win(line, goal, 1),
            ]);
        }
        slots
    }

    /// The tasks of finding a win as short as `plies`, where a longer one is known.
    fn shortening_slots(&self, found: Goal, plies: u8) -> VecDeque<Slot> {
        let goal = self.widest(found.attacker, plies);
        let mut slots = VecDeque::new();
        if self.method == Method::Any && !self.is_in_ending() {
            slots.push_back(Slot::win(Goal { breadth: Breadth::Checks, ..goal }, 8));
            slots.push_back(Slot::win(Goal { breadth: Breadth::Threats, ..goal }, 3));
        }
        let may_be_ruling = found.seeks_rulings || self.prover.line.has_repetitions();
        let seeks_rulings = self.method == Method::Any && may_be_ruling;
        slots.push_back(Slot::win(Goal { seeks_rulings, ..goal }, 6));
        slots.extend(self.guided_slot(plies));
        slots
    }

    fn guided_slot(&self, plies: u8) -> Option<Slot> {
        let is_useful =
            self.method == Method::Any && plies > UNGUIDED_PLIES && !self.is_in_ending();
        if is_useful { Some(Slot { task: Task::Guided, subject: None, shares: 12 }) } else { None }
    }

    /// Gives the tasks their turns, until one proves a win or the counter reads `deadline`.
    fn run(&mut self, mut slots: VecDeque<Slot>, max_plies: u8, deadline: u64) -> Conclusion {
        let mut undecided: Vec<Side> = slots.iter().filter_map(Slot::attacker).collect();
        let mut conclusion = Conclusion::NoWin;
        while slots.iter().any(|slot| slot.subject.is_some())
            && let Some(mut slot) = slots.pop_front()
        {
            let left = deadline.saturating_sub(self.prover.counter.nodes());
            let nodes = left.min(slot.shares * SHARE_NODES);
            let is_side_done = match slot.task.work(&mut self.prover, max_plies, nodes) {
                Outcome::Win(goal) => return Conclusion::Win(goal),
                Outcome::NoWin(goal) => self.widest(goal.attacker, 0).breadth == goal.breadth,
                Outcome::TooLong(goal, NEVER) if self.covers_every_win(goal) => true,
                Outcome::TooLong(goal, _) if self.covers_length(goal, max_plies) => {
                    conclusion = Conclusion::TooLong;
                    true
                }
                Outcome::TooLong(..) => false,
                Outcome::GivenUp => continue,
                Outcome::Paused if left == 0 || self.prover.counter.is_halted() => break,
                Outcome::Paused => {
                    slots.push_back(Slot { shares: 2 * slot.shares, ..slot });
                    continue;
                }
            };
            if is_side_done {
                slots.retain(|other| other.attacker() != slot.attacker());
                undecided.retain(|&side| Some(side) != slot.attacker());
            } else if self.method == Method::Any
                && let Some((_, Breadth::Checks)) = slot.subject
            {
                slots.retain(|other| other.subject != slot.subject);
            }
        }
        if undecided.is_empty() { conclusion } else { Conclusion::Unknown }
    }

    /// Whether a search of this kind would find any win of the method, were it long enough.
    fn covers_every_win(&self, goal: Goal) -> bool {
        let is_plain_ending = self.is_in_ending() && !self.prover.line.has_repetitions();
        self.method == Method::Checks
            || goal.breadth == Breadth::AllMoves && (goal.seeks_rulings || is_plain_ending)
    }

    /// Whether the failure of `goal` answers a call for a win of a given length. That is a mate,
    /// unless the game has repeated already, and so a ruling may be near.
    fn covers_length(&self, goal: Goal, max_plies: u8) -> bool {
        let heeds_history = goal.seeks_rulings || !self.prover.line.has_repetitions();
        let is_widest = goal.breadth == Breadth::AllMoves && heeds_history;
        max_plies < MAX_PLIES && (self.method == Method::Checks || is_widest)
    }

    /// The solution of a goal that is proved, made as short as a little more work can make it.
    fn solution(&mut self, mut goal: Goal) -> Solution<Move> {
        let Some(mut strategy) = self.gather(goal) else {
            return Solution::without_line(Verdict::Unknown);
        };
        let allowance = SHORTENING_NODES + 2 * self.prover.counter.nodes();
        let is_shortest = loop {
            let plies = strategy.plies - 1;
            let slots = self.shortening_slots(goal, plies);
            match self.run(slots, plies, self.prover.counter.nodes() + allowance) {
                Conclusion::Win(shorter) => match self.gather(shorter) {
                    Some(found) => (goal, strategy) = (shorter, found),
                    None => break false,
                },
                Conclusion::NoWin | Conclusion::TooLong => break true,
                Conclusion::Unknown => break false,
            }
        };
        let verdict = if goal.attacker == self.turn() { Verdict::Win } else { Verdict::Loss };
        let tree = strategy.tree(&self.prover.line.position, goal.attacker, &self.prover.oracle);
        Solution { verdict, tree, is_shortest }
    }

    /// Gathers and reports a proof.
    fn gather(&mut self, goal: Goal) -> Option<Rc<Strategy>> {
        // The table's proofs may come from a broader search than this one.
        let breadth = self.widest(goal.attacker, goal.plies).breadth;
        let strategy = Strategy::gather(&mut self.prover, Goal { breadth, ..goal })?;
        let line = strategy.main_line(&self.prover.line.position, &self.prover.oracle);
        let nodes = self.prover.counter.total();
        let progress = Progress::new(line.len() as i32, nodes, self.control.elapsed());
        let sign = if goal.attacker == self.turn() { 1 } else { -1 };
        let score = sign * score::win_in(line.len());
        (self.report)(Info { progress, rank: 1, score, line: &line });
        Some(strategy)
    }
}
