//! The solver against slow searches that know only the rules.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::prover::{Prover, UNBOUNDED};
use super::solve;
use super::strategy::Strategy;
use super::table::ProofStatus;
use crate::games::gomoku::tests::{game_after, start};
use crate::games::gomoku::{Gomoku, Move, Point};
use crate::model::{Game, GameResult, GameText, NodeId, Side};
use crate::reference;
use crate::search::score::{self, Score};
use crate::search::{
    Control, Limits, Method, Request, Signals, Solution, TranspositionTable, Verdict,
};

const RULES: [&str; 5] = ["freestyle", "standard", "renju", "caro", "caro-standard"];

fn solved_with(game: &Gomoku, method: Method, limits: Limits, signals: &Signals) -> Solution<Move> {
    let mut request = Request {
        moves: game.legal_moves(),
        limits,
        threads: 1,
        multipv: 1,
        seed: 0,
        table: &mut TranspositionTable::new(1),
        signals,
        report: &mut |_| {},
    };
    solve(game, method, &mut request)
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

fn solved(game: &Gomoku, method: Method, mate: Option<i32>) -> Solution<Move> {
    solved_with(game, method, Limits { mate, ..nodes(5_000_000) }, &Signals::default())
}

fn has_five(game: &Gomoku, side: Side) -> bool {
    game.board.empty_points().any(|point| game.board.winning_line(point, side).is_some())
}

/// Up to `stones` random stones, none of which makes a four.
fn crowded(settings: &str, stones: usize, rng: &mut Pcg64Mcg) -> Gomoku {
    let mut game = start(settings).unwrap();
    for _ in 0..stones {
        let mut points = game.legal_points();
        points.shuffle(rng);
        let side = game.turn;
        for point in points {
            game.place(point);
            if !has_five(&game, side) {
                break;
            }
            game.undo();
        }
    }
    game
}

fn moves_and_pass(game: &Gomoku) -> Vec<Move> {
    game.legal_moves().into_iter().chain(game.may_pass().then_some(Move::Pass)).collect()
}

fn after<T>(game: &mut Gomoku, mv: Move, look: impl FnOnce(&mut Gomoku) -> T) -> T {
    game.play(mv);
    let seen = look(game);
    game.undo();
    seen
}

/// The exact score for the side to move.
fn minimax(game: &mut Gomoku, known: &mut HashMap<(String, bool), Score>) -> Score {
    if let Some(outcome) = game.judge() {
        return if outcome.result == GameResult::Draw { 0 } else { score::loss_in(0) };
    }
    if has_five(game, game.turn) {
        return score::win_in(1);
    }
    let key = (game.fen(), game.moves.last() == Some(&Move::Pass));
    if let Some(&score) = known.get(&key) {
        return score;
    }
    let scores =
        moves_and_pass(game).into_iter().map(|mv| -after(game, mv, |game| minimax(game, known)));
    let best = score::to_root(scores.max().unwrap(), 1);
    known.insert(key, best);
    best
}

/// Whether `attacker` wins by the method's definition: after each of its moves, a pass would lose
/// at once for a VCF, and to a VCF for a VCT.
fn wins_by(
    game: &mut Gomoku,
    attacker: Side,
    method: Method,
    known: &mut HashMap<(String, bool), bool>,
) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.result == GameResult::Win(attacker);
    }
    if has_five(game, game.turn) {
        return game.turn == attacker;
    }
    let key = (game.fen(), method == Method::Vcf);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let is_forcing = game.turn == attacker
        || has_five(game, attacker)
        || method == Method::Vct
            && after(game, Move::Pass, |game| wins_by(game, attacker, Method::Vcf, known));
    let is_attacking = game.turn == attacker;
    let mut results = game
        .legal_moves()
        .into_iter()
        .map(|mv| after(game, mv, |game| wins_by(game, attacker, method, known)));
    let wins = if is_attacking {
        results.any(|wins| wins)
    } else {
        is_forcing && results.all(|wins| wins)
    };
    known.insert(key, wins);
    wins
}

/// Plays the solver's moves against every legal defence, and has the rules judge each game.
fn beats_every_defence(
    game: &mut Gomoku,
    strategy: &mut Strategy,
    plies: usize,
    known: &mut HashMap<u64, usize>,
) {
    let attacker = strategy.prover.attacker;
    if let Some(outcome) = game.judge() {
        return assert_eq!(outcome.result, GameResult::Win(attacker), "{}", game.fen());
    }
    assert!(plies > 0, "{}", game.fen());
    let key = strategy.prover.guided.position.key();
    if known.get(&key).is_some_and(|&checked| checked <= plies) {
        return;
    }
    let mut moves = Vec::new();
    if game.turn == attacker {
        let (step, _) = strategy.next(plies);
        assert!(game.read_move(&step.mv().to_string()).is_ok(), "{}", game.fen());
        moves.push((step.mv(), step.bound.min(plies - 1)));
    } else {
        moves.extend(moves_and_pass(game).into_iter().map(|mv| (mv, plies - 1)));
    }
    for (mv, plies) in moves {
        strategy.prover.guided.play(mv.point().unwrap_or(Point::NONE));
        after(game, mv, |game| beats_every_defence(game, strategy, plies, known));
        strategy.prover.guided.undo();
    }
    known.insert(key, plies);
}

/// Checks that each line of the tree is legal and won, and that the main line's length holds
/// against every defence.
fn check_proof(game: &Gomoku, method: Method, solution: &Solution<Move>) {
    let winner = if solution.verdict == Verdict::Win { game.turn } else { !game.turn };
    let tree = &solution.tree;
    let plies = tree.main_line().count();
    for leaf in tree.preorder(NodeId::ROOT).filter(|&id| tree.first_child(id).is_none()) {
        let mut game = game.clone();
        for mv in tree.path(NodeId::ROOT, leaf).into_iter().filter_map(|id| tree.mv(id)) {
            assert!(moves_and_pass(&game).contains(mv), "{mv} in {}", game.fen());
            game.play(*mv);
        }
        assert_eq!(game.line.map(|line| line.side), Some(winner), "{}", game.fen());
        assert!(tree.ply(leaf) <= plies, "{}", game.fen());
    }
    let control = Control::new(Limits::default(), &Signals::default(), 1);
    let mut strategy = Strategy::new(Prover::new(game, winner, method, control.counter(), 1 << 28));
    beats_every_defence(&mut game.clone(), &mut strategy, plies, &mut HashMap::new());
}

/// Nearly full boards under each rule, at several win lengths.
fn endings(count: usize, empty: usize) -> impl Iterator<Item = Gomoku> {
    let mut rng = Pcg64Mcg::seed_from_u64(empty as u64);
    let games = (0..count).filter_map(move |index| {
        let rule = RULES[index % RULES.len()];
        let boards = [(7, 7, 5), (6, 5, 4), (8, 6, 5), (5, 3, 3), (8, 7, 6), (6, 6, 5)];
        let (width, height, win) = boards[index / RULES.len() % boards.len()];
        let win = if rule == "renju" { 5 } else { win };
        let settings = format!("size={width}x{height} win={win} rule={rule}");
        // Stones that keep away from the middle leave the lines through it open.
        let mut game = crowded(&settings, width * height, &mut rng);
        let centre = game.board.rules().centre();
        let mut stones: Vec<Point> = game.board.stones().map(|(point, _)| point).collect();
        stones.shuffle(&mut rng);
        stones.sort_by_key(|point| point.distance(centre) / 3);
        for point in stones {
            if game.board.empty_points().count() < empty {
                game.board.lift(point);
            }
        }
        game.set_up(&game.fen()).ok()
    });
    games.filter(move |game| game.outcome().is_none() && game.board.empty_points().count() <= empty)
}

#[test]
fn small_boards_agree_with_exhaustive_search() {
    let mut verdicts = Vec::new();
    for mut game in endings(180, 8) {
        let exact = minimax(&mut game, &mut HashMap::new());
        let solution = solved(&game, Method::Any, None);
        let expected = [Verdict::Loss, Verdict::Draw, Verdict::Win][(exact.signum() + 1) as usize];
        assert_eq!(solution.verdict, expected, "{:?} {}", game.config(), game.fen());
        verdicts.push(expected);
        let Some(moves) = score::mate_moves(exact).map(i32::abs) else { continue };
        check_proof(&game, Method::Any, &solution);
        assert!(!solution.is_shortest || solution.winning_moves() == Some(moves as usize));
        assert_eq!(solved(&game, Method::Any, Some(moves)).winning_moves(), Some(moves as usize));
        assert_eq!(solved(&game, Method::Any, Some(moves - 1)).winning_moves(), None);
    }
    for verdict in [Verdict::Win, Verdict::Loss, Verdict::Draw] {
        assert!(verdicts.iter().filter(|&&found| found == verdict).count() >= 3, "{verdict:?}");
    }
}

#[test]
fn wins_by_fours_and_threats_are_just_those_of_the_definitions() {
    let mut counts = HashMap::new();
    for mut game in endings(420, 14) {
        let (turn, mut known) = (game.turn, HashMap::new());
        let wins = [Method::Vcf, Method::Vct].map(|method| {
            let wins = wins_by(&mut game, turn, method, &mut known);
            let expected = if wins { Verdict::Win } else { Verdict::NoWin };
            let verdict = solved(&game, method, None).verdict;
            assert_eq!(verdict, expected, "{method:?} {:?} {}", game.config(), game.fen());
            wins
        });
        *counts.entry(wins).or_insert(0) += 1;
    }
    for kind in [[true, true], [false, true], [false, false]] {
        assert!(counts.get(&kind).is_some_and(|&count| count >= 2), "{counts:?}");
    }
}

#[test]
fn proofs_hold_against_every_defence() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    let mut checked = 0;
    for index in 0..150 {
        let rule = RULES[index % RULES.len()];
        let game = crowded(&format!("size=8 rule={rule}"), 16 + index % 13, &mut rng);
        let method = [Method::Any, Method::Vct, Method::Vcf][index % 3];
        let solution = solved_with(&game, method, nodes(5_000), &Signals::default());
        if solution.winning_moves().is_some_and(|moves| (3..=7).contains(&moves)) {
            check_proof(&game, method, &solution);
            checked += 1;
        }
    }
    assert!(checked >= 20, "{checked}");
}

#[test]
fn empty_boards_have_their_known_values() {
    for (settings, verdict) in [
        ("size=3 win=3", Verdict::Draw),
        ("size=4x3 win=3", Verdict::Win),
        ("size=4 win=4", Verdict::Draw),
        ("size=5", Verdict::Draw),
        ("size=6", Verdict::Draw),
        ("size=26 win=13", Verdict::Draw),
        ("size=9 win=4", Verdict::Win),
    ] {
        assert_eq!(
            solved(&start(settings).unwrap(), Method::Any, None).verdict,
            verdict,
            "{settings}"
        );
    }
    let quiet = game_after("size=15", "h8 i9 g9 i7");
    assert_eq!(solved(&quiet, Method::Vct, None).verdict, Verdict::NoWin);
}

#[test]
fn white_wins_by_forcing_black_onto_a_forbidden_point() {
    let moves = "h8 g6 f6 g5 f7 g4 h7 a1 g2 a15 g8";
    let solution = solved(&game_after("rule=renju", moves), Method::Vcf, None);
    assert_eq!((solution.winning_moves(), solution.is_shortest), (Some(2), true));
    assert_eq!(solved(&game_after("size=15", moves), Method::Vcf, None).verdict, Verdict::NoWin);
}

#[test]
fn a_pass_that_would_draw_saves_a_lost_game() {
    let mut game = game_after("rule=renju", "h8 a1 i8 a3 j8 o1 k8");
    assert_eq!(solved(&game, Method::Any, None).verdict, Verdict::Loss);
    game.undo();
    game.undo();
    game.play(Move::Pass);
    game.place(Point::new(7, 10));
    game.place(Point::new(0, 0));
    game.play(Move::Pass);
    let solution = solved_with(&game, Method::Any, nodes(2_000), &Signals::default());
    assert_ne!(solution.verdict, Verdict::Loss);
}

#[test]
fn the_tree_answers_each_defence_of_a_double_three() {
    let game = game_after("size=15", "f8 a1 g8 a15 h6 o1 h7 o15");
    let solution = solved(&game, Method::Vct, None);
    assert_eq!((solution.winning_moves(), solution.is_shortest), (Some(3), true));
    let first = solution.tree.first_child(NodeId::ROOT).unwrap();
    assert!(solution.tree.children(first).count() >= 2);
    assert_eq!(solved(&game, Method::Vct, Some(2)).verdict, Verdict::NoWin);
    assert_eq!(solved(&game, Method::Vcf, None).verdict, Verdict::NoWin);
}

#[test]
fn limits_and_a_stop_leave_the_verdict_unknown() {
    let game = game_after("size=15", "h8 i9");
    let stopped = Signals::default();
    stopped.raise_stop();
    for (limits, signals) in [
        (nodes(3_000), Signals::default()),
        (Limits { depth: Some(3), ..Limits::default() }, Signals::default()),
        (nodes(u64::MAX), stopped),
    ] {
        assert_eq!(solved_with(&game, Method::Any, limits, &signals).verdict, Verdict::Unknown);
    }
}

#[test]
fn a_table_that_overflows_still_gives_a_whole_proof() {
    let mut game = start("size=7 win=4").unwrap();
    let control = Control::new(Limits::default(), &Signals::default(), 1);
    let mut prover = Prover::new(&game, Side::First, Method::Any, control.counter(), 1 << 14);
    let ProofStatus::Won(win) = prover.prove(UNBOUNDED, 5_000_000) else { panic!("no proof") };
    beats_every_defence(&mut game, &mut Strategy::new(prover), win.plies(), &mut HashMap::new());
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn the_reference_problems_are_proved() {
    for row in reference::rows("gomoku/problems.tsv") {
        let from_zero = |number: &str| (number.parse::<usize>().unwrap() - 1).to_string();
        let point = |text: &str| text.split(',').map(from_zero).collect::<Vec<_>>().join(",");
        let moves: Vec<String> = row[2].split(' ').map(point).collect();
        let game = game_after(&format!("size={} rule={}", row[0], row[1]), &moves.join(" "));
        let method = row[3].parse().unwrap();
        let solution = solved(&game, method, None);
        assert_eq!(solution.verdict, Verdict::Win, "{row:?}");
        check_proof(&game, method, &solution);
        assert_eq!(solved(&game, Method::Any, None).verdict, Verdict::Win, "{row:?}");
        if method == Method::Vct {
            assert_eq!(solved(&game, Method::Vcf, None).verdict, Verdict::NoWin, "{row:?}");
        }
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn the_reference_wins_are_proved() {
    for row in reference::rows("gomoku/wins.tsv") {
        let game = game_after("size=15", &row[0]);
        let solution = solved(&game, Method::Any, None);
        assert_eq!(solution.verdict, Verdict::Win, "{row:?}");
        if solution.winning_moves() <= Some(6) {
            check_proof(&game, Method::Any, &solution);
        }
    }
}
