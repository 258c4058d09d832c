//! The search, through `Analyst`.

use super::AlphaBeta;
use super::worker::is_win_or_loss;
use crate::games::xiangqi::Xiangqi;
use crate::games::xiangqi::rules::position::Rule;
use crate::games::xiangqi::rules::square::Move;
use crate::games::xiangqi::tests::{game, game_under, result, symmetries, wander};
use crate::games::xiangqi::text::fen::START;
use crate::model::{Game, GameText};
use crate::reference;
use crate::search::score::mate_moves;
use crate::search::{Analyst, Info, Limits, Request, Score, Signals, TranspositionTable};

#[derive(Debug, PartialEq)]
struct Report {
    score: Score,
    nodes: u64,
    line: Vec<Move>,
}

#[derive(Clone, Copy)]
struct Ask {
    limits: Limits,
    threads: usize,
    multipv: usize,
    seed: u64,
}

impl Ask {
    fn within(limits: Limits) -> Self {
        Self { limits, threads: 1, multipv: 1, seed: 0 }
    }

    fn depth(depth: i32) -> Self {
        Self::within(Limits { depth: Some(depth), ..Limits::default() })
    }

    fn level(level: u8, seed: u64) -> Self {
        Self { seed, ..Self::within(Limits { level: Some(level), ..Limits::default() }) }
    }

    /// The move, and all that was reported on the way.
    fn run(self, game: &Xiangqi) -> (String, Vec<Report>) {
        self.run_by(&mut AlphaBeta::default(), game)
    }

    fn run_by(self, analyst: &mut AlphaBeta, game: &Xiangqi) -> (String, Vec<Report>) {
        let mut reports = Vec::new();
        let mut request = Request {
            moves: game.legal_moves(),
            limits: self.limits,
            threads: self.threads,
            table: &mut TranspositionTable::new(4),
            multipv: self.multipv,
            seed: self.seed,
            signals: &Signals::default(),
            report: &mut |Info { score, progress, line, .. }| {
                reports.push(Report { score, nodes: progress.nodes, line: line.to_vec() });
            },
        };
        (analyst.analyse(game, &mut request).best().to_string(), reports)
    }

    fn answer(self, game: &Xiangqi) -> (String, Score) {
        let (best, reports) = self.run(game);
        (best, reports.last().unwrap().score)
    }
}

fn assert_mate(game: &Xiangqi, moves: i32) -> String {
    let limits = Limits { mate: Some(moves), nodes: Some(1_000_000), ..Limits::default() };
    let (best, score) = Ask::within(limits).answer(game);
    assert_eq!(mate_moves(score), Some(moves), "{}", game.fen());
    best
}

#[test]
fn it_finds_mates_by_check_and_by_leaving_no_move() {
    for (fen, moves) in [
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", 1),
        ("4k4/3P2P2/b2N2R2/7r1/2b6/9/9/3n5/4p3r/2R2K3 w", 3),
        ("9/4P4/3k5/2N1n4/9/9/9/9/9/4K4 w", 5),
    ] {
        for (game, _) in symmetries(fen, "") {
            assert_mate(&game, moves);
        }
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn it_finds_the_reference_mates_at_their_distances() {
    for row in reference::rows("xiangqi/mates.tsv") {
        let best = assert_mate(&game(&row[0], ""), row[1].parse().unwrap());
        assert!(row[3] == "-" || row[3].contains(&best), "{best} in {row:?}");
        if let Ok(moves @ ..=3) = row[1].parse() {
            let score = Ask::depth(2 * moves - 1).answer(&game(&row[0], "")).1;
            assert_eq!(mate_moves(score), Some(moves), "{row:?}");
        }
    }
}

#[test]
fn it_sees_at_once_a_mate_that_looks_like_a_blunder() {
    // The chariot lands beside the general and a pinned advisor, and neither may take it.
    let game = game("1rbak1b2/4a4/n2cc4/p3C3p/2C6/2p6/P3P3P/5RN2/4A4/2BA1KB2 b", "");
    assert_eq!(mate_moves(Ask::depth(2).answer(&game).1), Some(-1));
}

#[test]
fn every_level_takes_a_win_in_one() {
    let fen = "2r1kab2/4n4/1c2ba2n/p2RC2rp/4p4/2R6/P3P3P/2N1B1C2/4A4/4KAB2 w";
    for (level, seed) in (1..=Limits::TOP_LEVEL).flat_map(|level| (0..6).map(move |s| (level, s))) {
        assert_eq!(Ask::level(level, seed).run(&game(fen, "")).0, "c4c9");
    }
}

#[test]
fn it_leaves_a_perpetual_that_would_lose_even_when_far_behind() {
    let checks = ("3k5/R8/9/9/9/9/9/7rr/9/5K3 w", "a8a9 d9d8 a9a8 d8d9 a8a9 d9d8", "a9a8");
    let chase = ("4k4/9/9/2c6/9/9/8n/9/1R7/3K5 w", "b1c1 c6b6 c1b1 b6c6 b1c1 c6b6", "c1b1");
    let doomed = ("3k5/R8/9/9/9/9/9/8r/7r1/5K3 w", checks.1, checks.2);
    for (fen, moves, losing) in [checks, chase, doomed] {
        for depth in [1, 7] {
            assert_ne!(Ask::depth(depth).answer(&game(fen, moves)).0, losing);
        }
    }
}

#[test]
fn it_completes_the_other_sides_perpetual() {
    let fen = "4k4/9/9/2c6/9/9/9/9/1R7/3K5 w";
    let moves = "b1c1 c6b6 c1b1 b6c6 b1c1 c6b6 c1b1";
    let (best, score) = Ask::depth(4).answer(&game(fen, moves));
    assert!(is_win_or_loss(score) && score > 0 && mate_moves(score).is_none());
    assert_eq!(result(&game(fen, &format!("{moves} {best}"))), "black-wins perpetual-chase");
}

#[test]
fn it_sees_the_move_limit_and_plays_on_past_it() {
    let at = |plies| game(&format!("2bak4/4a4/4b4/9/9/9/9/9/9/RR1K5 w - - {plies} 99"), "");
    assert_eq!(Ask::depth(4).answer(&at(119)).1, 0);
    assert!(Ask::depth(4).answer(&at(130)).1 > 300);
}

#[test]
fn in_the_casual_game_it_plays_to_take_the_general() {
    let answer = |moves| {
        let game = game_under(Rule::Capture, "3k5/9/9/9/9/9/9/9/9/R3K4 w", moves);
        let (best, score) = Ask::depth(5).answer(&game);
        (best, mate_moves(score))
    };
    assert_eq!(answer("").1, Some(2));
    assert_eq!(answer("a0d0").1, Some(-1));
    assert_eq!(answer("a0d0 d9d8"), ("d0d8".into(), Some(1)));
    assert_eq!(answer("e0d0"), ("d9d0".into(), Some(1)));
}

#[test]
fn reported_lines_can_be_played_under_both_rules() {
    for rule in [Rule::Standard, Rule::Capture] {
        wander(rule, 2, |game| {
            if game.outcome().is_some() || game.move_number() % 4 != 0 {
                return;
            }
            for report in (Ask { multipv: 2, ..Ask::depth(4) }).run(game).1 {
                let mut game = game.clone();
                for mv in report.line {
                    assert!(game.legal_moves().contains(&mv), "{mv} in {}", game.fen());
                    game.play(mv);
                }
            }
        });
    }
}

#[test]
fn a_node_limit_is_kept_and_repeats_whatever_the_seed() {
    let ask = Ask::within(Limits { nodes: Some(20_000), ..Limits::default() });
    let first = ask.run(&game(START, ""));
    assert_eq!(first, Ask { seed: 9, ..ask }.run(&game(START, "")));
    assert!(first.1.last().unwrap().nodes.abs_diff(20_000) < 50);
}

#[test]
fn several_lines_come_best_first_with_different_moves() {
    let reports = Ask { multipv: 3, threads: 2, ..Ask::depth(6) }.run(&game(START, "")).1;
    let [a, b, c] = reports.last_chunk().unwrap();
    assert!(a.score >= b.score && b.score >= c.score);
    assert!(a.line[0] != b.line[0] && b.line[0] != c.line[0] && a.line[0] != c.line[0]);
}

#[test]
fn openings_vary_with_the_seed() {
    let open = |seed| Ask::level(7, seed).run(&game(START, "")).0;
    assert!((0..8).map(open).collect::<std::collections::HashSet<_>>().len() >= 3);
}

#[test]
fn the_first_level_sometimes_takes_a_protected_piece_and_the_fourth_never() {
    let game = game("r3kab2/4a4/4b4/n1p3p2/9/9/2P3P2/4B1N2/4A4/R3KAB2 w", "");
    let grabs =
        |level| (0..30).filter(|&seed| Ask::level(level, seed).run(&game).0 == "a0a6").count();
    assert!((1..20).contains(&grabs(1)));
    assert_eq!(grabs(4), 0);
}

#[test]
fn a_perpetual_that_the_offender_can_vary_is_no_win() {
    let game = game("3aka3/4n4/9/9/9/9/9/7C1/7r1/3AK4 w", "");
    let limits = Limits { depth: Some(32), nodes: Some(500_000), ..Limits::default() };
    let reports = Ask::within(limits).run(&game).1;
    assert!(reports.iter().all(|report| !is_win_or_loss(report.score)), "{reports:?}");
    assert_eq!(reports.last().unwrap().score, 0);
}

const HORSE_AGAINST_ADVISOR: &str = "3k5/4a4/9/9/9/9/9/9/4K2N1/9 w";
const LONE_CANNON: &str = "3k5/9/9/9/9/9/6C2/9/9/5K3 w";

#[test]
fn endings_are_exact_at_full_strength_only() {
    let nodes = Ask::within(Limits { nodes: Some(20_000), ..Limits::default() });
    for ask in [Ask::level(10, 0), Ask::depth(6), nodes] {
        assert_eq!(mate_moves(ask.answer(&game(HORSE_AGAINST_ADVISOR, "")).1), Some(17));
        assert_eq!(ask.answer(&game(LONE_CANNON, "")).1, 0);
    }
    assert_eq!(mate_moves(Ask::level(7, 0).answer(&game(HORSE_AGAINST_ADVISOR, "")).1), None);
}

#[test]
fn the_top_level_plays_an_ending_out_in_the_promised_moves() {
    let mut game = game(HORSE_AGAINST_ADVISOR, "");
    for _ in 0..2 * 17 - 1 {
        assert_eq!(result(&game), "playing");
        game.play(game.read_move(&Ask::level(10, 0).run(&game).0).unwrap());
    }
    assert!(result(&game).starts_with("red-wins"));
}

#[test]
fn an_endings_mate_is_not_claimed_past_the_move_limit() {
    let at = |plies| game(&format!("{HORSE_AGAINST_ADVISOR} - - {plies} 99"), "");
    assert_eq!(mate_moves(Ask::depth(8).answer(&at(90)).1), Some(17));
    assert_eq!(Ask::depth(8).answer(&at(116)).1, 0);
}

#[test]
fn a_table_built_earlier_changes_no_small_search() {
    let game = game("2bakab2/9/9/9/R8/9/9/9/9/3K5 w", "");
    let mut analyst = AlphaBeta::default();
    let small = Ask::within(Limits { nodes: Some(500), ..Limits::default() });
    Ask::level(10, 0).run_by(&mut analyst, &game);
    assert_eq!(small.run_by(&mut analyst, &game), small.run(&game));
}

#[test]
fn uncounted_checks_carry_a_mate_past_the_move_limit() {
    // Red gives ten checks, and then mates in two by two more.
    let lap = |rank: usize| {
        let (home, away) = if rank % 2 == 1 { (8, 9) } else { (9, 8) };
        let aside = if rank < 5 { format!("f{}", rank + 1) } else { format!("g{rank}") };
        let checks = format!("f{rank}e{rank} e{home}f{home} e{rank}f{rank} f{home}e{home}");
        format!("{checks} f{rank}{aside} e{home}e{away} ")
    };
    let moves: String = (1..=5).map(lap).collect();
    let mut game = game("9/4k4/9/9/9/9/9/9/5R3/3K4R w - - 89 60", &moves);
    assert_eq!(game.quiet_plies(), 119);
    assert_eq!(mate_moves(Ask::level(8, 0).answer(&game).1), Some(2));
    game = game.set_up(&game.fen()).unwrap();
    assert_eq!(Ask::level(8, 0).answer(&game).1, 0);
}
