//! Shares a request's limits between the provers, and draws the verdict from what they find.

use std::collections::VecDeque;
use std::time::Duration;

use super::prover::{Prover, UNBOUNDED};
use super::strategy::Strategy;
use super::table::ProofStatus;
use crate::games::gomoku::rules::game::{Gomoku, Move};
use crate::games::gomoku::search::guided;
use crate::model::Side;
use crate::search::{
    Control, Info, Limits, Method, Progress, Request, Score, Signals, Solution, Verdict,
    affordable_bytes, score,
};

/// What a request gets that limits neither nodes nor time.
const DEFAULT_NODES: u64 = 8_000_000;
const DEFAULT_TIME: Duration = Duration::from_secs(4);
/// Each prover may take the size of the hash table, and at least this.
const LEAST_MIB: usize = 64;
/// The provers' tables, and one more for a table that is growing.
const ROOM: usize = 4;
/// The nodes of the first round of turns. Each later one is twice as long, up to the longest.
const FIRST_ROUND: u64 = 1 << 12;
const LONGEST_ROUND: u64 = 1 << 23;
/// Up to rounds of this length, a win by threats is looked for before any other.
const THREATS_FIRST: u64 = 1 << 16;
/// The side to move is the favourite unless its score is below this: that is what people ask about.
const POOR_OUTLOOK: Score = -300;
/// Shorter rounds are not reported.
const REPORTED_ROUND: u64 = 1 << 17;
/// The search for a quicker win gets one node for so many of the proof's, and at least so many.
const NODES_PER_SHORTENING: u64 = 4;
const FEWEST_SHORTENING_NODES: u64 = 3_000;

/// Why a prover runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It seeks the win that was asked for, or the likelier one.
    Favourite,
    /// It seeks a win for the side that looks worse.
    Underdog,
    /// It seeks the mover's win by threats alone, which is quicker to prove. Its failure
    /// shows nothing.
    Shortcut,
}

impl Role {
    fn share(self, round: u64, has_shortcut: bool) -> u64 {
        match self {
            Self::Shortcut => round.min(THREATS_FIRST).max(round / 4),
            Self::Favourite if !has_shortcut || round >= THREATS_FIRST => round,
            Self::Favourite | Self::Underdog => round / 8,
        }
    }
}

struct Turn<'a> {
    prover: Prover<'a>,
    role: Role,
    round: u64,
}

pub fn solve(game: &Gomoku, method: Method, request: &mut Request<'_, Move>) -> Solution<Move> {
    // While an opening rule holds, the moves are not free and the colours may yet change.
    if game.opening_step().is_some() {
        return Solution::without_line(Verdict::Unknown);
    }
    let limits = bounded(request.limits);
    let control = Control::new(limits, request.signals, 1);
    control.note_move();
    let bytes = affordable_bytes(request.table.mib().max(LEAST_MIB).saturating_mul(1 << 20), ROOM);
    let as_plies = |plies: i32| (plies.max(0) as usize).min(UNBOUNDED);
    let mate_plies = limits.mate.map_or(UNBOUNDED, |moves| as_plies(moves.saturating_mul(2)));
    let plies = limits.depth.map_or(UNBOUNDED, as_plies).min(mate_plies);

    let outlook = guided::evaluate(game);
    let turn = |(role, attacker, method)| {
        let prover = Prover::new(game, attacker, method, control.counter(), bytes);
        Turn { prover, role, round: FIRST_ROUND }
    };
    let mut turns: VecDeque<Turn> = roles(game, method, outlook).into_iter().map(turn).collect();
    let mut likeliest = request.moves[0];
    let mut is_halted = false;
    while !is_halted && let Some(Turn { mut prover, role, round }) = turns.pop_front() {
        let has_shortcut = turns.iter().any(|turn| turn.role == Role::Shortcut);
        let status = prover.prove(plies, role.share(round, has_shortcut));
        prover.counter.total();
        match status {
            ProofStatus::Won(win) => {
                if role == Role::Shortcut {
                    prover.method = method;
                    prover.table.forget_failures();
                }
                return explain(game, prover, win.plies(), &control, request);
            }
            ProofStatus::Failed if turns.iter().all(|turn| turn.role == Role::Shortcut) => break,
            ProofStatus::Failed => {}
            ProofStatus::Open(_) => {
                is_halted = prover.counter.is_halted();
                if role == Role::Favourite {
                    likeliest = prover.next_try(plies).map_or(likeliest, Move::Stone);
                    if round >= REPORTED_ROUND && !is_halted {
                        report(request, &control, outlook, &[likeliest]);
                    }
                }
                turns.push_back(Turn { prover, role, round: (2 * round).min(LONGEST_ROUND) });
            }
        }
    }
    let verdict = match method {
        _ if is_halted => Verdict::Unknown,
        Method::Any if plies == UNBOUNDED => Verdict::Draw,
        Method::Vcf | Method::Vct if plies == mate_plies => Verdict::NoWin,
        _ => Verdict::Unknown,
    };
    let score = if verdict == Verdict::Draw { score::DRAW } else { outlook };
    report(request, &control, score, &[likeliest]);
    Solution::without_line(verdict)
}

fn bounded(limits: Limits) -> Limits {
    if limits.nodes.is_some() || limits.movetime.is_some() {
        return limits;
    }
    Limits { nodes: Some(DEFAULT_NODES), movetime: Some(DEFAULT_TIME), ..limits }
}

/// The provers to run, each with its attacker and its method. `outlook` is the mover's score.
fn roles(game: &Gomoku, method: Method, outlook: Score) -> Vec<(Role, Side, Method)> {
    if method != Method::Any {
        return vec![(Role::Favourite, game.turn, method)];
    }
    // After a pass, the side to move has a draw in hand.
    let can_lose = !(game.moves.last() == Some(&Move::Pass) && game.may_pass());
    let favourite = if outlook < POOR_OUTLOOK && can_lose { !game.turn } else { game.turn };
    let mut roles =
        vec![(Role::Shortcut, game.turn, Method::Vct), (Role::Favourite, favourite, method)];
    if can_lose {
        roles.push((Role::Underdog, !favourite, method));
    }
    roles
}

fn report(request: &mut Request<'_, Move>, control: &Control, score: Score, line: &[Move]) {
    let nodes = control.counter().total();
    let progress = Progress::new(line.len() as i32, nodes, control.elapsed());
    (request.report)(Info { progress, rank: 1, score, line });
}

/// Looks briefly for a quicker win than the one of `plies`, and writes out the quickest.
fn explain(
    game: &Gomoku,
    mut prover: Prover,
    mut plies: usize,
    control: &Control,
    request: &mut Request<'_, Move>,
) -> Solution<Move> {
    let spent = prover.counter.nodes();
    let last_node = spent + (spent / NODES_PER_SHORTENING).max(FEWEST_SHORTENING_NODES);
    let mut is_shortest = plies <= 2;
    while !is_shortest {
        prover.table.forget_open();
        match prover.prove(plies - 2, last_node.saturating_sub(prover.counter.nodes())) {
            ProofStatus::Won(win) => plies = win.plies(),
            ProofStatus::Failed => is_shortest = true,
            ProofStatus::Open(_) => break,
        }
    }
    prover.table.forget_open();
    prover.counter.total();

    let is_win = prover.attacker == game.turn;
    let unlimited = Control::new(Limits::default(), &Signals::default(), 1);
    let mut strategy = Strategy::new(prover);
    strategy.prover.counter = unlimited.counter();
    let tree = strategy.tree(plies);
    let line: Vec<Move> = tree.main_line().copied().collect();
    let score = if is_win { score::win_in(line.len()) } else { score::loss_in(line.len()) };
    report(request, control, score, &line);
    Solution { verdict: if is_win { Verdict::Win } else { Verdict::Loss }, tree, is_shortest }
}
