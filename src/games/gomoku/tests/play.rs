//! The soundness of the searches.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::gomoku::search::ranking::rank_points;
use crate::model::simd;
use crate::reference;
use crate::search::score::mate_moves;
use crate::search::{Limits, Request, Score, Signals, TranspositionTable};

#[derive(Debug, PartialEq, Eq)]
struct SearchResult {
    best: Point,
    /// The rank, score, nodes and line of each report.
    reports: Vec<(usize, Score, u64, Vec<Point>)>,
}

impl SearchResult {
    fn mate(&self) -> Option<i32> {
        mate_moves(self.reports.last()?.1)
    }
}

#[derive(Clone, Copy)]
struct Options {
    limits: Limits,
    threads: usize,
    multipv: usize,
    seed: u64,
}

fn nodes(nodes: u64) -> Options {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    Options { limits, threads: 1, multipv: 1, seed: 0 }
}

fn level(level: u8, seed: u64) -> Options {
    let limits = Limits { level: Some(level), ..nodes(5_000).limits };
    Options { limits, seed, ..nodes(0) }
}

fn search_with(table: &mut TranspositionTable, game: &Gomoku, options: Options) -> SearchResult {
    let Options { limits, threads, multipv, seed } = options;
    let mut reports = Vec::new();
    let mut request = Request {
        moves: game.legal_points(),
        limits,
        threads,
        table,
        multipv,
        seed,
        signals: &Signals::default(),
        report: &mut |info| {
            reports.push((info.rank, info.score, info.progress.nodes, info.line.to_vec()))
        },
    };
    let best = rank_points(game, &mut Vec::new(), &mut request).best();
    assert!(game.legal_points().contains(&best));
    SearchResult { best, reports }
}

fn search(game: &Gomoku, options: Options) -> SearchResult {
    search_with(&mut TranspositionTable::new(4), game, options)
}

/// Plays to the end, and returns the winner.
fn play_out(game: &mut Gomoku, options: [Options; 2]) -> Option<Side> {
    let mut tables = [TranspositionTable::new(4), TranspositionTable::new(4)];
    while game.outcome().is_none() {
        let side = game.turn.index();
        game.place(search_with(&mut tables[side], game, options[side]).best);
    }
    game.line.map(|line| line.side)
}

/// Whether `winner` wins within `plies` against every defence, by the rules alone.
fn is_forced(game: &mut Gomoku, winner: Side, plies: i32) -> bool {
    if game.outcome().is_some() || plies == 0 {
        return game.line.is_some_and(|line| line.side == winner);
    }
    let (is_attacking, mut moves) = (game.turn == winner, game.legal_points());
    let finishing =
        |side| moves.iter().copied().find(|&at| game.board.winning_line(at, side).is_some());
    let is_caro = game.board.rules().rule.is_caro();
    let is_only_block = |&at: &Point| !is_caro && game.board.foul(at, !game.turn).is_none();
    if let Some(only) = finishing(game.turn).or_else(|| finishing(!game.turn).filter(is_only_block))
    {
        moves = vec![only];
    }
    let mut outcomes = moves.into_iter().map(|point| {
        game.place(point);
        let is_won = is_forced(game, winner, plies - 1);
        game.undo();
        is_won
    });
    if is_attacking { outcomes.any(|is_won| is_won) } else { outcomes.all(|is_won| is_won) }
}

#[test]
fn every_level_takes_a_win_and_blocks_a_four() {
    for (settings, seed) in ["size=15", "rule=standard", "rule=renju"].into_iter().zip(0..) {
        let win = game_after(settings, "a1 a3 b1 b3 c1 c3 d1 d3");
        let block = game_after(settings, "h8 a3 i8 b3 j8 c3 o1 d3");
        for number in 1..=Limits::TOP_LEVEL {
            assert_eq!(Ok(search(&win, level(number, seed)).best), point(&win, "e1"));
            assert_eq!(Ok(search(&block, level(number, seed)).best), point(&block, "e3"));
        }
    }
}

#[test]
fn a_forbidden_block_leaves_a_legal_move_and_a_lost_game() {
    let game = game_after("rule=renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    assert_eq!(search(&game, nodes(5_000)).mate(), Some(-1));
    assert_eq!(search(&game, level(3, 0)).mate(), Some(-1));
}

#[test]
fn it_blocks_the_four_rather_than_attack() {
    let moves = "h8 h7 i7 g9 h6 g5 g7 i6 g8 f8 f6 e5 f5 j10 i10 i11 k9 h10 j12 l10";
    let game = game_after("size=15", moves);
    assert_eq!(Ok(search(&game, nodes(5_000)).best), point(&game, "e7"));
}

#[test]
fn in_caro_it_stops_two_fives_at_the_far_end() {
    let game = game_after("rule=caro", "e8 c8 f8 a1 g8 o1 h8");
    for number in 1..=Limits::TOP_LEVEL {
        let result = search(&game, level(number, 0));
        assert_eq!((Ok(result.best), result.mate()), (point(&game, "i8"), None), "{number}");
    }
}

#[test]
fn it_does_not_play_for_six_under_the_standard_rule() {
    let moves = "c8 a1 d8 a3 e8 a5 g8 o1 h8 o3";
    assert_eq!(search(&game_after("size=15", moves), nodes(5_000)).mate(), Some(1));
    let game = game_after("rule=standard", moves);
    assert_ne!(Ok(search(&game, nodes(5_000)).best), point(&game, "f8"));
}

#[test]
fn small_boards_fill_up_and_are_drawn() {
    for settings in ["size=3 win=3", "size=4 win=4", "size=5", "size=6 rule=renju", "size=26x3"] {
        assert_eq!(play_out(&mut start(settings).unwrap(), [nodes(500); 2]), None, "{settings}");
    }
}

#[test]
fn other_win_lengths_find_their_known_wins() {
    for settings in ["size=4x3 win=3", "size=9 win=4"] {
        let winner = play_out(&mut start(settings).unwrap(), [nodes(20_000); 2]);
        assert_eq!(winner, Some(Side::First), "{settings}");
    }
}

#[test]
fn announced_mates_are_real() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut checked = 0;
    let rules = [
        "rule=freestyle",
        "rule=standard",
        "rule=renju",
        "win=4",
        "rule=caro",
        "rule=caro-standard",
        "win=4 rule=caro",
    ];
    for trial in 0..420 {
        let settings = rules[trial % rules.len()];
        let moves = rng.random_range(10..30);
        let mut game = scattered(&format!("size=7x6 {settings}"), moves, &mut rng);
        let mut options = nodes(2_000);
        options.limits.mate = (trial % 3 == 0).then_some(4);
        let result = search(&game, options);
        let turn = game.turn;
        match result.mate() {
            Some(moves @ 2..=4) => {
                game.place(result.best);
                assert!(is_forced(&mut game, turn, 2 * moves - 2), "{}", game.fen());
            }
            Some(moves @ -3..0) => {
                assert!(is_forced(&mut game, !turn, -2 * moves), "{}", game.fen())
            }
            _ => continue,
        }
        checked += 1;
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn a_search_cut_short_claims_no_loss_that_a_longer_one_denies() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for _ in 0..60 {
        let game = scattered("size=9", 22, &mut rng);
        let is_lost = |result: &SearchResult| result.mate().is_some_and(|moves| moves < 0);
        let truly_lost = is_lost(&search(&game, nodes(4_000)));
        for budget in [100, 200, 400, 800] {
            let result = search(&game, nodes(budget));
            assert!(truly_lost || !is_lost(&result), "{budget}: {}", game.fen());
            assert!(
                is_lost(&result)
                    || result.reports.last().is_none_or(|last| last.3[0] == result.best)
            );
        }
    }
}

#[test]
fn reported_lines_are_legal_and_ranked() {
    for settings in ["rule=renju", "size=15 win=6"] {
        let game = game_after(settings, "h8 i9 g9 i7");
        let reports = search(&game, Options { multipv: 3, threads: 2, ..nodes(20_000) }).reports;
        let [.., first, second, third] = &reports[..] else { panic!("{reports:?}") };
        assert_eq!([first.0, second.0, third.0], [1, 2, 3]);
        assert!(first.1 >= second.1 && second.1 >= third.1);
        assert!(first.3[0] != second.3[0] && second.3[0] != third.3[0]);
        for (.., line) in &reports {
            let mut game = game.clone();
            for &point in line {
                assert!(game.legal_points().contains(&point));
                game.place(point);
            }
        }
    }
}

#[test]
fn one_thread_repeats_itself() {
    let game = game_after("size=20", "j10 k11 k9 i11");
    assert_eq!(search(&game, nodes(20_000)), search(&game, nodes(20_000)));
}

#[test]
fn the_portable_path_gives_the_same_search() {
    for settings in ["size=20", "rule=standard", "rule=renju"] {
        let game = game_after(settings, "h8 i9 g9 i7");
        let portable = simd::force_portable(|| search(&game, nodes(10_000)));
        assert_eq!(portable, search(&game, nodes(10_000)), "{settings}");
    }
}

#[test]
fn the_first_level_sometimes_misses_a_three_and_loses_to_the_fifth() {
    let game = game_after("size=15", "h8 c3 i8 c4 j8");
    let blocks = ["g8", "k8"].map(|text| point(&game, text).unwrap());
    let blocked = (0..20).filter(|&seed| blocks.contains(&search(&game, level(1, seed)).best));
    assert!((4..=16).contains(&blocked.count()));
    let winner = play_out(&mut start("").unwrap(), [level(1, 3), level(5, 3)]);
    assert_eq!(winner, Some(Side::Second));
}

/// The longer wins take seconds without optimisation.
#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn the_short_reference_wins_are_found_as_short() {
    for row in reference::rows("gomoku/wins.tsv") {
        let moves = row[1].parse::<i32>().unwrap() / 2 + 1;
        if moves <= 6 {
            let mut options = nodes(1_000_000);
            options.limits.mate = Some(moves);
            let mate = search(&game_after("size=15", &row[0]), options).mate();
            assert!(mate.is_some_and(|found| (1..=moves).contains(&found)), "{mate:?}: {row:?}");
        }
    }
}
