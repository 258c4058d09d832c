//! The opening rules, and the engine's decisions under them.

use std::collections::HashSet;
use std::time::Duration;

use strum::VariantNames;

use super::*;
use crate::games::gomoku::{AlphaBeta, Opening, View};
use crate::model::Seat;
use crate::search::{Analyst, Limits, Request, Signals, TimeLeft, TranspositionTable};

const PATTERN: &str = "h8 h9 h10";

fn opened(opening: &str, moves: &str) -> Gomoku {
    game_after(&format!("size=15 opening={opening}"), moves)
}

fn refusal(game: &Gomoku, text: &str) -> String {
    let error = game.read_move(text).unwrap_err();
    assert_eq!(error.code(), ErrorCode::IllegalMove, "{text}");
    error.to_string()
}

fn phase(game: &Gomoku) -> &'static str {
    View::of(game).opening.unwrap().phase()
}

/// Who makes each move and then the next, as A for the opener and B; and who has Black at the end.
fn actors(opening: &str, moves: &str) -> String {
    let letter = |seat| if seat == Seat::First { 'A' } else { 'B' };
    let mut game = opened(opening, "");
    let mut actors = String::new();
    for text in moves.split(' ') {
        actors.push(letter(game.to_act()));
        game.play(game.read_move(text).unwrap());
    }
    assert!(game.opening_step().is_none(), "{opening}: {moves}");
    format!("{actors} {} {}", letter(game.to_act()), letter(game.seat(Side::First)))
}

#[test]
fn each_move_falls_to_the_right_player() {
    let ten = (1..=10).map(|rank| format!("offer:a{rank} ")).collect::<String>();
    let ten_offers = format!("h8 stay h9 stay i10 stay j9 extend {ten}pick:a3");
    for (opening, moves, expected) in [
        ("pro", "h8 h9 h11", "ABA B A"),
        ("longpro", "h8 a1 l8", "ABA B A"),
        ("swap1", "b2 swap", "AB A B"),
        ("swap", "a1 b2 c3 stay", "AAAB B A"),
        ("swap2", "a1 b2 c3 swap", "AAAB A B"),
        ("swap2", "a1 b2 c3 extend d4 e5 stay", "AAABBBA B A"),
        ("swap2", "a1 b2 c3 extend d4 e5 swap", "AAABBBA A B"),
        ("rif", "h8 h9 h10 swap a1 offer:a2 offer:a3 pick:a3", "AAABABBA A B"),
        ("yamaguchi", "h8 h9 h10 declare:1 stay a1 offer:a2 pick:a2", "AAAABBAB B A"),
        ("soosorv8", "h8 h9 h10 swap a1 declare:1 swap offer:a2 pick:a2", "AAABAABAB B A"),
        ("taraguchi10", "h8 swap h9 swap h10 stay h11 swap h12 swap", "ABABABBABA B A"),
        ("taraguchi10", &ten_offers, "ABBAABBAAAAAAAAAAAB B A"),
    ] {
        assert_eq!(actors(opening, moves), expected, "{opening}: {moves}");
    }
}

#[test]
fn stones_keep_to_their_squares() {
    for (opening, moves, count) in [
        ("pro", "", 1),
        ("pro", "h8", 224),
        ("pro", "h8 h9", 200),
        ("longpro", "h8 a1", 175),
        ("rif", "h8", 8),
        ("soosorv8", "h8 h9", 23),
        ("taraguchi10", "h8 stay h9 stay h10 stay", 46),
        ("taraguchi10", "h8 stay h9 stay h10 stay h11 stay", 77),
    ] {
        assert_eq!(opened(opening, moves).legal_moves().len(), count, "{opening}: {moves}");
    }
    let expected = "Pro (opening=pro): now you must place stone 3 (Black) outside the central 5x5";
    assert_eq!(refusal(&opened("pro", "h8 h9"), "j10"), expected);
}

#[test]
fn a_move_out_of_its_phase_is_refused() {
    let game = opened("soosorv8", &format!("{PATTERN} stay a1"));
    assert_eq!(phase(&game), "declare");
    for text in
        ["a2", "pass", "swap", "offer:a2", "pick:a2", "declare:0", "declare:9", "declare:257"]
    {
        assert!(refusal(&game, text).contains("declare:1 to declare:8"), "{text}");
    }
    assert!(refusal(&opened("swap", PATTERN), "extend").ends_with("swap or stay"));
    assert!(refusal(&opened("swap1", "h8 stay"), "swap").contains("the opening is over"));
    assert!(refusal(&opened("none", PATTERN), "swap").contains("no opening rule"));
    for text in ["declare", "declare:x", "offer:", "pick:h"] {
        assert_eq!(game.read_move(text).unwrap_err().code(), ErrorCode::Syntax, "{text}");
    }
}

#[test]
fn offers_may_not_mirror_each_other_about_the_stones() {
    let offers = |stones: &str, offer: &str| opened("rif", &format!("{stones} offer:{offer}"));
    let upright = offers("h8 h9 h10 stay h7", "g9");
    assert!(refusal(&upright, "offer:i9").contains("mirrors 6,6"));
    assert!(refusal(&upright, "offer:g9").contains("already on offer"));
    assert_eq!(upright.legal_moves().len(), 221 - 2);
    // The stones make a square, whose middle is not the board's.
    let square = offers("h8 h9 i9 stay i8", "g8");
    for twin in ["offer:h7", "offer:j9", "offer:i10"] {
        refusal(&square, twin);
    }
    assert_eq!(square.legal_moves().len(), 221 - 4);
    assert_eq!(offers("h8 h9 h10 stay i9", "g9").legal_moves().len(), 221 - 1);
}

#[test]
fn a_pick_places_one_offer_and_clears_the_others() {
    let mut game = opened("rif", &format!("{PATTERN} stay a1 offer:g9 offer:g8"));
    let marks =
        |game: &Gomoku| game.picture(&DisplayOptions::default(), &[]).concat().matches('?').count();
    assert_eq!((phase(&game), game.turn, marks(&game)), ("pick", Side::First, 2));
    assert!(refusal(&game, "pick:g7").contains("pick:6,6 or pick:7,6"));
    game.play(game.read_move("PICK:g9").unwrap());
    assert_eq!((phase(&game), game.turn, marks(&game)), ("stone", Side::Second, 0));
    assert_eq!((game.board.stone_count(), game.may_pass()), (5, true));
}

#[test]
fn a_fen_resumes_the_opening_only_up_to_its_first_decision() {
    let fen_phase =
        |moves| phase(&opened("swap2", "").set_up(&opened("none", moves).fen()).unwrap());
    assert_eq!(fen_phase(PATTERN), "choose");
    assert_eq!(fen_phase("h8 h9 h10 h11 h12"), "stone");
    let late = opened("rif", "").set_up(&opened("none", "a1 a2 a3 a4").fen()).unwrap();
    assert!(late.opening_step().is_none() && late.restart().legal_moves().len() == 1);
}

#[test]
fn an_opening_needs_room_and_may_imply_renju() {
    assert!(start("size=8x15 opening=taraguchi10").is_err());
    assert_eq!(
        start("opening=rif").unwrap().board.rules(),
        start("rule=renju").unwrap().board.rules()
    );
}

/// The engine's move, and the nodes that it reported.
fn decision(game: &Gomoku, limits: Limits, seed: u64) -> (Move, u64) {
    let mut nodes = 0;
    let mut request = Request {
        moves: game.legal_moves(),
        limits,
        threads: 1,
        multipv: 2,
        seed,
        table: &mut TranspositionTable::new(1),
        signals: &Signals::default(),
        report: &mut |info| nodes = info.progress.nodes,
    };
    let line = AlphaBeta::default().analyse(game, &mut request).lines.swap_remove(0).moves;
    let mut game = game.clone();
    for &mv in &line {
        assert!(game.legal_moves().contains(&mv), "{mv} after {:?}", game.moves);
        game.play(mv);
    }
    (line[0], nodes)
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

#[test]
fn the_engine_gets_through_every_opening_within_its_limits() {
    let flagging = TimeLeft { time: Duration::ZERO, ..TimeLeft::default() };
    let limits = [
        nodes(1),
        nodes(3_000),
        Limits { level: Some(1), ..Limits::default() },
        Limits { depth: Some(1), ..Limits::default() },
        Limits { clock: Some(flagging), ..Limits::default() },
    ];
    let boards =
        ["size=15", "size=9 win=3 rule=caro", "size=9x26 win=6 rule=standard", "size=3 win=3"];
    for (opening, board) in Opening::VARIANTS.iter().flat_map(|name| boards.map(|it| (name, it))) {
        let Ok(fresh) = start(&format!("{board} opening={opening}")) else { continue };
        for (limits, seed) in limits.into_iter().zip(0..) {
            let mut game = fresh.clone();
            while game.opening_step().is_some() && game.outcome().is_none() {
                let (mv, spent) = decision(&game, limits, seed + game.moves.len() as u64);
                assert!(
                    limits.nodes != Some(3_000) || board != boards[0] || spent <= 4_000,
                    "{spent}: {opening} {board}"
                );
                game.play(mv);
            }
        }
    }
}

#[test]
fn the_engine_takes_the_better_colour_and_picks_the_worst_offer() {
    let choice = |opening, moves| decision(&opened(opening, moves), nodes(5_000), 0).0.to_string();
    assert_eq!(choice("swap2", "h8 a1 i9"), "swap");
    assert_eq!(choice("swap2", "a1 h8 o15"), "stay");
    assert_eq!(choice("swap2", "a1 h8 o15 extend i9 a15"), "swap");
    assert_eq!(choice("rif", "h8 h9 i9 stay g7 offer:j10 offer:a1"), "pick:14,0");
    // After so poor a fourth move, even Black's tenth best fifth is good.
    assert_eq!(choice("soosorv8", "h8 h9 i9 stay a1 declare:1"), "stay");
    assert_ne!(choice("soosorv8", "h8 h9 i9 stay a1"), "declare:1");
}

#[test]
fn the_engine_opens_evenly_and_by_the_seed() {
    let mut positions = HashSet::new();
    for seed in 0..6 {
        let mut game = opened("swap2", "");
        for ply in 0..3 {
            game.play(decision(&game, nodes(5_000), 3 * seed + ply).0);
        }
        let score = AlphaBeta::default().evaluate(&game).unwrap();
        assert!(score.abs() < 150, "{score}: {}", game.fen());
        positions.insert(game.fen());
    }
    assert_eq!(positions.len(), 6);
}
