//! The prover, through `Analyst`. Proofs are played out by the plain rules, before the referee.

use std::collections::HashSet;

use crate::games::xiangqi::rules::position::Rule;
use crate::games::xiangqi::rules::square::Move;
use crate::games::xiangqi::tests::{
    game, game_under, is_plainly_in_check, plain_moves, result, symmetries, wander,
};
use crate::games::xiangqi::text::fen::START;
use crate::games::xiangqi::{AlphaBeta, Xiangqi};
use crate::model::{Game, GameResult, GameText, GameTree, NodeId, Side};
use crate::reference;
use crate::search::score::mate_moves;
use crate::search::{
    Analyst, Info, Limits, Method, Request, Signals, Solution, TranspositionTable, Verdict,
};

const MATE_IN_SEVEN: &str = "3P5/4ak3/3a2R1b/9/5P2N/9/9/9/2rr5/4K4 w";
/// Red's first move is by the general.
const QUIET_MATE_IN_FIVE: &str = "9/4P4/3k5/2N1n4/9/9/9/9/9/4K4 w";
const HORSE_AGAINST_ADVISOR: &str = "5a3/3k5/2N6/9/9/9/9/9/9/4K4 w";

fn within(mate: Option<usize>) -> Limits {
    Limits { nodes: Some(1_000_000), mate: mate.map(|moves| moves as i32), ..Limits::default() }
}

fn solve_with(
    analyst: &mut AlphaBeta,
    game: &Xiangqi,
    method: Method,
    limits: Limits,
    signals: &Signals,
) -> Solution<Move> {
    let mut last_report = None;
    let mut request = Request {
        moves: game.legal_moves(),
        limits,
        threads: 1,
        multipv: 1,
        seed: 0,
        table: &mut TranspositionTable::new(4),
        signals,
        report: &mut |Info { score, line, .. }| last_report = Some((score, line.to_vec())),
    };
    let solution = analyst.solve(game, method, &mut request).unwrap();
    let main_line: Vec<Move> = solution.tree.main_line().copied().collect();
    let reported = last_report.map(|(score, line)| (mate_moves(score).map(i32::abs), line));
    assert_eq!(reported, solution.winning_moves().map(|moves| (Some(moves as i32), main_line)));
    solution
}

fn solve(game: &Xiangqi, method: Method, limits: Limits) -> Solution<Move> {
    solve_with(&mut AlphaBeta::default(), game, method, limits, &Signals::default())
}

fn verdict(game: &Xiangqi, method: Method) -> Verdict {
    solve(game, method, within(None)).verdict
}

/// Tries every defence. Where the tree has no answer, the prover is asked for one in time.
struct Examiner {
    game: Xiangqi,
    method: Method,
    winner: Side,
    analyst: AlphaBeta,
    passed: HashSet<(u64, usize)>,
}

impl Examiner {
    fn examine(&mut self, tree: &GameTree<Move>, node: Option<NodeId>, moves_left: usize) {
        let moves = plain_moves(self.game.position());
        if let Some(outcome) = self.game.judge() {
            assert_eq!(outcome.result, GameResult::Win(self.winner), "{}", self.game.fen());
            return assert_eq!(moves.is_empty(), self.game.outcome().is_some());
        }
        if self.game.turn() != self.winner {
            for mv in moves {
                self.game.play(mv);
                self.examine(tree, node.and_then(|node| tree.child_with(node, &mv)), moves_left);
                self.game.undo();
            }
            return;
        }
        assert!(moves_left > 0, "{} outlasts the proof", self.game.fen());
        let Some(child) = node.and_then(|node| tree.first_child(node)) else {
            if self.passed.insert((self.game.position().key(), moves_left)) {
                let limits = within(Some(moves_left));
                let signals = Signals::default();
                let rest = solve_with(&mut self.analyst, &self.game, self.method, limits, &signals);
                assert_eq!(rest.verdict, Verdict::Win, "{}", self.game.fen());
                self.examine(&rest.tree, Some(NodeId::ROOT), moves_left);
            }
            return;
        };
        let mv = *tree.mv(child).unwrap();
        assert!(moves.contains(&mv), "{mv} in {}", self.game.fen());
        self.game.play(mv);
        let is_forcing = is_plainly_in_check(self.game.position()) || self.game.outcome().is_some();
        assert!(is_forcing || self.method == Method::Any, "{mv} gives no check");
        self.examine(tree, Some(child), moves_left - 1);
        self.game.undo();
    }
}

/// Solves a won or lost position, and checks the proof.
fn prove(game: &Xiangqi, method: Method, limits: Limits) -> Solution<Move> {
    let solution = solve(game, method, limits);
    let moves = solution.winning_moves().unwrap_or_else(|| panic!("no proof of {}", game.fen()));
    let winner = if solution.verdict == Verdict::Win { game.turn() } else { !game.turn() };
    let analyst = AlphaBeta::default();
    Examiner { game: game.clone(), method, winner, analyst, passed: HashSet::new() }.examine(
        &solution.tree,
        Some(NodeId::ROOT),
        moves,
    );
    solution
}

fn end_of_main_line(game: &Xiangqi, solution: &Solution<Move>) -> String {
    let mut game = game.clone();
    for &mv in solution.tree.main_line() {
        game.play(mv);
    }
    result(&game)
}

#[test]
fn a_mate_by_checks_is_proved_and_shown_to_be_the_shortest() {
    for (game, _) in symmetries(MATE_IN_SEVEN, "") {
        let solution = prove(&game, Method::Checks, within(None));
        assert_eq!((solution.winning_moves(), solution.is_shortest), (Some(7), true));
        assert!(solution.tree.has_variations());
        assert_eq!(solve(&game, Method::Checks, within(Some(6))).verdict, Verdict::NoWin);
        assert_eq!(prove(&game, Method::Any, within(Some(7))).winning_moves(), Some(7));
    }
}

#[test]
fn a_quiet_key_is_beyond_checks_alone() {
    let game = game(QUIET_MATE_IN_FIVE, "");
    assert_eq!(verdict(&game, Method::Checks), Verdict::NoWin);
    let solution = prove(&game, Method::Any, within(None));
    assert_eq!((solution.winning_moves(), solution.is_shortest), (Some(5), true));
    assert_eq!(solve(&game, Method::Any, within(Some(4))).verdict, Verdict::Unknown);
}

#[test]
fn a_loss_is_proved_against_the_longest_defence() {
    for (fen, key, moves) in [(MATE_IN_SEVEN, "g7f7", 6), (QUIET_MATE_IN_FIVE, "e0e1", 4)] {
        let solution = prove(&game(fen, key), Method::Any, within(None));
        assert_eq!((solution.verdict, solution.winning_moves()), (Verdict::Loss, Some(moves)));
    }
}

#[test]
fn the_casual_game_is_played_until_the_general_is_taken() {
    for (fen, method, moves) in [
        (MATE_IN_SEVEN, Method::Checks, 8),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", Method::Any, 2),
        ("3k5/9/9/9/9/9/9/9/p8/3K5 w", Method::Any, 1),
        ("5a1C1/3P5/4kcN2/6n1p/p5p2/3R5/P3r3P/4B4/4A4/3K1A3 w", Method::Any, 3),
    ] {
        let game = game_under(Rule::Capture, fen, "");
        let solution = prove(&game, method, within(None));
        assert_eq!(solution.winning_moves(), Some(moves), "{fen}");
        assert_eq!(end_of_main_line(&game, &solution), "red-wins general-captured");
    }
}

#[test]
fn a_perpetual_check_proves_nothing() {
    for fen in ["4k4/R8/9/9/9/9/9/7rr/9/5K3 w", "2bakab2/9/9/9/R8/9/9/9/1r2p4/3K5 w"] {
        for rule in [Rule::Standard, Rule::Capture] {
            assert_eq!(verdict(&game_under(rule, fen, ""), Method::Checks), Verdict::NoWin);
        }
    }
}

#[test]
fn a_defender_who_has_only_a_perpetual_check_loses_by_it() {
    let game = game("4k4/3P1P3/9/9/9/9/n8/9/9/3K5 b", "");
    let Solution { verdict, tree, .. } = prove(&game, Method::Any, within(None));
    assert_eq!(verdict, Verdict::Loss);
    let result_at = |node| {
        let mut game = game.clone();
        for id in tree.path(NodeId::ROOT, node) {
            game.play(*tree.mv(id).unwrap());
        }
        result(&game)
    };
    assert!(tree.preorder(NodeId::ROOT).any(|node| result_at(node) == "red-wins perpetual-check"));
}

#[test]
fn the_games_own_repetitions_count() {
    // Black completes Red's perpetual chase.
    let chase = game("4k4/9/9/2c6/9/9/9/9/1R7/3K5 w", "b1c1 c6b6 c1b1 b6c6 b1c1 c6b6 c1b1");
    let solution = prove(&chase, Method::Any, within(None));
    assert_eq!((solution.verdict, solution.winning_moves()), (Verdict::Win, Some(1)));

    // Either chariot could begin the mate, but one has checked there twice already.
    for (fen, moves, key) in [
        ("9/4k4/9/9/9/9/R8/4R4/9/3K5 b", "e8f8 e2b2 f8e8 b2e2 e8f8 e2b2 f8e8", "a3e3"),
        ("9/4k4/9/9/9/9/4R4/1R7/9/3K5 b", "e8f8 e3a3 f8e8 a3e3 e8f8 e3a3 f8e8", "b2e2"),
    ] {
        for method in [Method::Checks, Method::Any] {
            let solution = prove(&game(fen, moves), method, within(Some(2)));
            assert_eq!(solution.tree.main_line().next().unwrap().to_string(), key);
        }
    }
}

#[test]
fn a_mate_must_beat_the_move_limit() {
    let ladder = |plies| game(&format!("9/4k4/9/9/9/9/R8/1R7/9/3K5 w - - {plies} 99"), "");
    let moves = prove(&ladder(0), Method::Any, within(None)).winning_moves().unwrap();
    let last_chance = 121 - 2 * moves;
    assert_eq!(prove(&ladder(last_chance), Method::Any, within(None)).winning_moves(), Some(moves));
    assert_eq!(verdict(&ladder(last_chance + 1), Method::Any), Verdict::Draw);
}

#[test]
fn an_ending_is_won_only_if_a_capture_or_the_mate_comes_in_time() {
    let at = |plies| game(&format!("{HORSE_AGAINST_ADVISOR} - - {plies} 99"), "");
    // The mate takes 25 plies, but the advisor falls before that.
    assert_eq!(prove(&at(98), Method::Any, within(None)).winning_moves(), Some(13));
    assert_eq!(verdict(&at(112), Method::Any), Verdict::Draw);
}

#[test]
fn draws_are_proved_beyond_the_endings_tables() {
    // Red must take the chariot, and his cannon is not enough. Then two soldiers that are spent.
    for fen in ["3k5/9/9/9/9/9/9/9/C3r4/4K4 w", "P2k5/9/9/9/9/9/9/9/9/4K3p w"] {
        assert_eq!(verdict(&game(fen, ""), Method::Any), Verdict::Draw, "{fen}");
    }
}

#[test]
fn it_gives_up_at_its_limits_or_when_stopped() {
    let limits = Limits { nodes: Some(50_000), ..Limits::default() };
    assert_eq!(solve(&game(START, ""), Method::Any, limits).verdict, Verdict::Unknown);
    let shallow = Limits { depth: Some(3), ..limits };
    assert_eq!(solve(&game(MATE_IN_SEVEN, ""), Method::Checks, shallow).verdict, Verdict::Unknown);

    let signals = Signals::default();
    signals.raise_stop();
    let endless = Limits { nodes: Some(u64::MAX), ..Limits::default() };
    for fen in [START, "2bakab2/9/9/9/9/9/9/4B4/4A4/R3K4 w"] {
        let stopped =
            solve_with(&mut AlphaBeta::default(), &game(fen, ""), Method::Any, endless, &signals);
        assert_eq!(stopped.verdict, Verdict::Unknown);
    }
}

/// Whether the side to move mates within `moves`, by trying everything.
fn plainly_mates(game: &mut Xiangqi, method: Method, moves: usize) -> bool {
    moves > 0
        && game.legal_moves().into_iter().any(|mv| {
            game.play(mv);
            let mates = (method == Method::Any || game.position().is_in_check())
                && game.legal_moves().into_iter().all(|reply| {
                    game.play(reply);
                    let mates = plainly_mates(game, method, moves - 1);
                    game.undo();
                    mates
                });
            game.undo();
            mates
        })
}

#[test]
fn short_verdicts_agree_with_exhaustive_search() {
    let mut wins = 0;
    wander(Rule::Standard, 5, |game| {
        let is_ending = game.position().attacking_pieces().len() < 3;
        if game.judge().is_some() || game.quiet_plies() > 100 || is_ending {
            return;
        }
        for (method, moves) in [(Method::Checks, 3), (Method::Any, 2)] {
            let solution = solve(game, method, within(Some(moves)));
            let mates = plainly_mates(&mut game.clone(), method, moves);
            assert_eq!(solution.verdict == Verdict::Win, mates, "{}", game.fen());
            assert!(mates || method == Method::Any || solution.verdict == Verdict::NoWin);
            wins += usize::from(mates);
        }
    });
    assert!(wins > 8, "only {wins} positions had a mate");
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn the_reference_problems_are_proved_against_every_defence() {
    for name in ["xiangqi/problems.tsv", "xiangqi/mates.tsv"] {
        for row in reference::rows(name) {
            let solution = prove(&game(&row[0], ""), Method::Any, within(None));
            let expected = (Verdict::Win, row[1].parse().ok());
            assert_eq!((solution.verdict, solution.winning_moves()), expected, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn the_reference_endings_are_exact_in_every_symmetry() {
    let mut analyst = AlphaBeta::default();
    for row in reference::rows("xiangqi/endings.tsv") {
        for (game, _) in symmetries(&row[1], "") {
            let signals = Signals::default();
            let solution = solve_with(&mut analyst, &game, Method::Any, within(None), &signals);
            let moves = solution.winning_moves().unwrap_or(0).to_string();
            assert_eq!([solution.verdict.into(), moves.as_str()], [&row[2], &row[3]], "{row:?}");
        }
    }
}
