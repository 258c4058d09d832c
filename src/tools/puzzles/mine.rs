//! Finding the puzzles of one game.
//!
//! Every position gets a brief try by the solver, and nearly all end there. A win is then proved
//! again without the game's history, as the pupil will have it. That no other move wins can seldom
//! be proved, so each other move is tried by the solver, and the search must find all far from won.

use crate::games::{Hosted, PositionKeys};
use crate::records::{AnyRecord, Record, Recorded};
use crate::search::{
    Analyst, Limits, Method, Request, Signals, Solution, TranspositionTable, Verdict,
};

/// The solver's try at each position of a game, unless the user gives another limit.
pub const SCREEN_NODES: u64 = 5_000;
/// For the proof that is written, and to tell whether a win is still there a move later.
const PROOF_NODES: u64 = 200_000;
/// The searches for the best other move. The small one rules out most positions.
const RIVAL_SEARCH_NODES: [u64; 2] = [10_000, 200_000];
/// The solver's try after each other move, and after the best of them.
const OTHER_MOVE_NODES: u64 = 3_000;
const RIVAL_NODES: u64 = 200_000;
/// Another move that can expect so many points wins too, as players see it, if not by force.
const WINNING_CHANCE: f64 = 0.85;
const HASH_MIB: usize = 4;

pub struct Puzzle {
    pub record: AnyRecord,
    /// Of its start, and of each later position of its main line. Mirror images share them.
    pub keys: Vec<u64>,
}

/// Each game has one to itself, so that its puzzles do not depend on the others.
struct Miner<G: Hosted> {
    analyst: G::Analyst,
    table: TranspositionTable,
    signals: Signals,
}

/// A player's run of won positions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Combination {
    None,
    /// No position of it has had a single winning move yet.
    Unused,
    Used,
}

pub fn puzzles<G: Recorded>(source: &Record<G>, screen: Limits) -> Vec<Puzzle> {
    let mut puzzles = Vec::new();
    if !G::KIND.has_two_sides() || !source.start.is_judged() {
        return puzzles;
    }
    let mut miner = Miner::<G> {
        analyst: G::Analyst::default(),
        table: TranspositionTable::new(HASH_MIB),
        signals: Signals::default(),
    };
    let mut combinations = [Combination::None; 2];
    // The first and last moves of each solution: a win that is missed may come and go.
    let mut ideas = Vec::new();
    let mut game = source.start.clone();
    for (ply, played) in source.main_line().map(Some).chain([None]).enumerate() {
        let combination = &mut combinations[game.turn().index()];
        let is_won = miner.wins(&game, screen)
            || *combination != Combination::None && miner.wins(&game, Limits::nodes(PROOF_NODES));
        if !is_won {
            *combination = Combination::None;
        } else if *combination != Combination::Used {
            *combination = Combination::Unused;
            if let Some((start, solution)) = miner.sole_win(&game, screen) {
                *combination = Combination::Used;
                let idea =
                    (solution.main_line().next().copied(), solution.main_line().last().copied());
                if !ideas.contains(&idea) {
                    ideas.push(idea);
                    puzzles.push(puzzle(source, ply, played, start, solution));
                }
            }
        }
        if let Some(mv) = played {
            game.play(mv);
        }
    }
    puzzles
}

impl<G: Hosted> Miner<G> {
    fn wins(&mut self, game: &G, limits: Limits) -> bool {
        self.solve(game, limits).verdict == Verdict::Win
    }

    /// The position by itself, and its proof, if one move alone wins there.
    fn sole_win(&mut self, game: &G, screen: Limits) -> Option<(G, Solution<G::Move>)> {
        let mut start = game.set_up(&game.fen()).ok()?;
        let limits =
            Limits { nodes: screen.nodes.max(Some(PROOF_NODES)), movetime: None, ..screen };
        let solution = self.solve(&start, limits);
        let key = *solution.main_line().next().filter(|_| solution.verdict == Verdict::Win)?;
        let mut others = start.legal_moves();
        others.retain(|&mv| mv != key);
        // A forced move is no puzzle.
        let mut rival = *others.first()?;
        for nodes in RIVAL_SEARCH_NODES {
            let analysis =
                self.consult(others.clone(), Limits::nodes(nodes), |analyst, request| {
                    analyst.analyse(&start, request)
                });
            if G::Analyst::chance(analysis.score()?) >= WINNING_CHANCE {
                return None;
            }
            rival = analysis.best();
        }
        for mv in others {
            let nodes = if mv == rival { RIVAL_NODES } else { OTHER_MOVE_NODES };
            start.play(mv);
            if self.solve(&start, Limits::nodes(nodes)).verdict == Verdict::Loss {
                return None;
            }
            start.undo();
        }
        Some((start, solution))
    }

    /// A game that is over has nothing to prove.
    fn solve(&mut self, game: &G, limits: Limits) -> Solution<G::Move> {
        let mut solution = None;
        if game.judge().is_none() {
            solution = self.consult(game.legal_moves(), limits, |analyst, request| {
                analyst.solve(game, Method::Any, request)
            });
        }
        solution.unwrap_or(Solution::without_line(Verdict::Unknown))
    }

    fn consult<T>(
        &mut self,
        moves: Vec<G::Move>,
        limits: Limits,
        work: impl FnOnce(&mut G::Analyst, &mut Request<'_, G::Move>) -> T,
    ) -> T {
        let mut request = Request {
            moves,
            limits,
            threads: 1,
            multipv: 1,
            seed: 0,
            table: &mut self.table,
            signals: &self.signals,
            report: &mut |_| {},
        };
        work(&mut self.analyst, &mut request)
    }
}

/// `played` is the game's own move at that ply, if it went on.
fn puzzle<G: Recorded>(
    source: &Record<G>,
    ply: usize,
    played: Option<G::Move>,
    start: G,
    solution: Solution<G::Move>,
) -> Puzzle {
    let mut game = start.clone();
    let mut keys = vec![PositionKeys::of(&game).canonical().0];
    for &mv in solution.main_line() {
        game.play(mv);
        keys.push(PositionKeys::of(&game).canonical().0);
    }
    let mut record = source.restarted(Some(start));
    record.tree = solution.tree;
    let mut tags = source.tags();
    tags.drop_result();
    tags.replace("SourcePly", &ply.to_string());
    tags.replace("SourceMove", &played.map(|mv| mv.to_string()).unwrap_or_default());
    record.set_tags(tags);
    Puzzle { record: record.into(), keys }
}
