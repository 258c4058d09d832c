//! The rules, through the `Game` trait.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use unicode_width::UnicodeWidthStr;

use super::Config;
use super::Xiangqi;
use super::rules::bitboard::Bitboard;
use super::rules::piece::{Kind, RED};
use super::rules::placement::Handicap;
use super::rules::position::{Position, Rule};
use super::rules::square::{Move, Square};
use super::text::fen::{self, START};
use crate::model::{DisplayOptions, ErrorCode, Game, GameText, Style};
use crate::reference;

pub fn game_under(rule: Rule, fen: &str, moves: &str) -> Xiangqi {
    let mut game = Xiangqi::from_checked(Config { rule, ..Config::default() }).set_up(fen).unwrap();
    for word in moves.split_whitespace() {
        game.play(game.read_move(word).unwrap());
    }
    game
}

pub fn game(fen: &str, moves: &str) -> Xiangqi {
    game_under(Rule::Standard, fen, moves)
}

pub fn result(game: &Xiangqi) -> String {
    let outcome = game.judge();
    outcome.map_or("playing".into(), |outcome| {
        format!("{} {}", outcome.result.name(Xiangqi::KIND), outcome.reason.name())
    })
}

/// A case as given, mirrored, with colours flipped, and both; and whether colours are flipped.
pub fn symmetries(fen: &str, moves: &str) -> [(Xiangqi, bool); 4] {
    [(false, false), (true, false), (false, true), (true, true)].map(|(mirror, flip)| {
        let (board, fields) = fen.split_once(' ').unwrap();
        let mut ranks: Vec<String> = board.split('/').map(str::to_owned).collect();
        let (mut fields, mut moves) = (fields.to_owned(), moves.to_owned());
        let reflect = |text: &str, low: u8, high: u8| -> String {
            let swap = |c| if (low..=high).contains(&c) { low + (high - c) } else { c };
            text.bytes().map(swap).map(char::from).collect()
        };
        if mirror {
            ranks = ranks.iter().map(|rank| rank.chars().rev().collect()).collect();
            moves = reflect(&moves, b'a', b'i');
        }
        if flip {
            let recolour = |c: u8| char::from(if c.is_ascii_alphabetic() { c ^ 32 } else { c });
            ranks = ranks.iter().rev().map(|rank| rank.bytes().map(recolour).collect()).collect();
            fields.replace_range(..1, if fields.starts_with('b') { "w" } else { "b" });
            moves = reflect(&moves, b'0', b'9');
        }
        (game(&format!("{} {fields}", ranks.join("/")), &moves), flip)
    })
}

/// Shows `visit` each position of some seeded random games.
pub fn wander(rule: Rule, games: u64, mut visit: impl FnMut(&Xiangqi)) {
    for seed in 0..games {
        let (mut game, mut rng) = (
            Xiangqi::from_checked(Config { rule, ..Config::default() }),
            Pcg64::seed_from_u64(seed),
        );
        visit(&game);
        while result(&game) == "playing" {
            let moves = game.legal_moves();
            game.play(moves[rng.random_range(..moves.len())]);
            visit(&game);
        }
    }
}

#[test]
fn perft_from_the_start() {
    let counts = [1, 2, 3, 4].map(|depth| game(START, "").perft(depth, &|| false));
    assert_eq!(counts, [44, 1_920, 79_666, 3_290_240]);
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn perft_matches_the_reference_in_every_symmetry() {
    for row in reference::rows("xiangqi/perft.epd") {
        let mut fields = row[0].split(" ;");
        let mut games = symmetries(fields.next().unwrap(), "");
        for (depth, field) in (1..).zip(fields) {
            for (game, _) in &mut games {
                assert_eq!(format!("D{depth} {}", game.perft(depth, &|| false)), field, "{row:?}");
            }
        }
    }
}

/// The rules of movement, point by point and without tables.
fn plainly_reaches(position: &Position, from: Square, to: Square) -> bool {
    let Some(piece) = position.piece_at(from) else { return false };
    let target = position.piece_at(to);
    let (x, y) = (to.file() as i32 - from.file() as i32, to.rank() as i32 - from.rank() as i32);
    let is_free = |x, y| position.piece_at(from.offset(x, y).unwrap()).is_none();
    let steps = 1..x.abs().max(y.abs());
    let screens = (x * y == 0)
        .then(|| steps.filter(|step| !is_free(x.signum() * step, y.signum() * step)).count());
    let forward = if piece.side == RED { 1 } else { -1 };
    let fits = match piece.kind {
        Kind::Soldier => {
            (x, y) == (0, forward) || (x.abs(), y) == (1, 0) && from.is_across_river(piece.side)
        }
        Kind::Advisor => (x * y).abs() == 1 && to.is_in_palace(piece.side),
        Kind::Elephant => {
            (x.abs(), y.abs()) == (2, 2) && is_free(x / 2, y / 2) && !to.is_across_river(piece.side)
        }
        Kind::Horse => (x * y).abs() == 2 && is_free(x / 2, y / 2),
        Kind::Cannon => screens == Some(usize::from(target.is_some())),
        Kind::Chariot => screens == Some(0),
        Kind::General if target.is_some_and(|other| other.kind == Kind::General) => {
            screens == Some(0)
        }
        Kind::General => x.abs() + y.abs() == 1 && to.is_in_palace(piece.side),
    };
    fits && target.is_none_or(|other| other.side != piece.side)
}

fn is_plainly_legal(position: &Position, mv: Move) -> bool {
    let side = position.turn();
    if !position.has_general(side) || !plainly_reaches(position, mv.from(), mv.to()) {
        return false;
    }
    let mut after = position.clone();
    after.make(mv);
    position.rule() == Rule::Capture
        || !after.side(!side).into_iter().any(|at| plainly_reaches(&after, at, after.general(side)))
}

pub fn plain_moves(position: &Position) -> Vec<Move> {
    let from_each = |from| Bitboard::ALL.into_iter().map(move |to| Move::new(from, to));
    let moves = position.side(position.turn()).into_iter().flat_map(from_each);
    moves.filter(|&mv| is_plainly_legal(position, mv)).collect()
}

pub fn is_plainly_in_check(position: &Position) -> bool {
    let general = position.general(position.turn());
    position.side(!position.turn()).into_iter().any(|at| plainly_reaches(position, at, general))
}

#[test]
fn listed_and_accepted_moves_are_those_of_the_plain_rules() {
    for rule in [Rule::Standard, Rule::Capture] {
        wander(rule, 12, |game| {
            let (position, listed) = (game.position(), game.legal_moves());
            assert_eq!(game.outcome().is_some(), listed.is_empty());
            for &mv in listed.iter().filter(|_| rule == Rule::Standard) {
                let mut after = position.clone();
                after.make(mv);
                assert_eq!(position.key_after(mv), after.key());
                assert_eq!(position.gives_check(mv), after.is_in_check(), "{mv} in {}", game.fen());
            }
            for from in position.side(position.turn()) {
                for mv in Bitboard::ALL.into_iter().map(|to| Move::new(from, to)) {
                    let is_legal = is_plainly_legal(position, mv);
                    assert_eq!(listed.contains(&mv), is_legal, "{mv} in {}", game.fen());
                    assert!(listed.is_empty() || position.check_move(mv).is_ok() == is_legal);
                }
            }
        });
    }
}

#[test]
fn a_position_reached_by_moves_equals_its_fen_read_afresh() {
    for rule in [Rule::Standard, Rule::Capture] {
        wander(rule, 20, |game| {
            let read = fen::read(&game.fen(), rule).unwrap();
            assert_eq!(
                (fen::write(&read), read.position.key()),
                (game.fen(), game.position().key())
            );
            if let Some(&mv) = game.legal_moves().last() {
                let mut again = game.clone();
                again.play(mv);
                again.undo();
                assert_eq!((again.position(), again.fen()), (&read.position, game.fen()));
            }
        });
    }
}

#[test]
fn an_illegal_move_is_explained() {
    let pinned = "3k5/4r4/9/9/9/9/9/4N4/9/4K4 w";
    for (fen, moves, word, reason) in [
        (START, "", "e5e6", "no piece on e5"),
        (START, "", "h7e7", "not your turn"),
        (START, "", "b0d1", "leg is blocked on c0"),
        (START, "b2b1 a6a5", "c0a2", "eye is blocked on b1"),
        (START, "c0e2 a6a5 e2c4 a5a4", "c4e6", "cannot cross the river"),
        (START, "", "a3b3", "only after it has crossed the river"),
        (START, "", "a3a2", "a soldier moves"),
        (START, "", "d0c1", "cannot leave the palace"),
        (START, "", "a0a5", "blocked on a3"),
        (START, "", "a0b0", "your own horse"),
        (START, "", "b2b7", "exactly one screen"),
        (START, "", "b2b8", "only to capture"),
        (START, "", "b2b2", "another point"),
        (pinned, "", "e2d4", "check from the chariot on e8"),
        (pinned, "", "e0d0", "generals facing"),
    ] {
        let error = game(fen, moves).read_move(word).unwrap_err();
        assert_eq!(error.code(), ErrorCode::IllegalMove);
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn fens_are_read_as_clients_send_them() {
    let other_letters = START.replace('n', "h").replace('B', "E");
    for text in
        [START.into(), other_letters + " r", format!("{START} w 0 1"), format!("{START} W -")]
    {
        assert_eq!(game(&text, "").fen(), format!("{START} w - - 0 1"));
    }
    assert!(game(&format!("{START} b - - 7 9"), "h7e7").fen().ends_with(" w - - 8 10"));
}

#[test]
fn impossible_fens_are_refused_with_the_reason() {
    for (fen, reason) in [
        ("", "10 ranks"),
        ("3k5/9/9/9/9/9/9/9/4K4 w", "this has 9"),
        ("3k5/9/9/9/9/9/9/9/9/4K3x w", "\"x\" in rank 0"),
        ("3k5/9/9/9/9/9/9/9/9R/4K4 w", "10 points"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", "expected w, r or b"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 2", "after the ranks"),
        ("9/9/9/9/9/9/9/9/9/4K4 b", "Black has no general"),
        ("3k5/9/9/9/9/9/9/9/9/4KK3 w", "2 generals"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "3 chariots"),
        ("rrrrrrrrr/rrrrkrrrr/9/9/9/9/9/9/9/3K5 w", "17 chariots"),
        ("3k5/9/9/9/9/9/1P7/9/9/4K4 w", "soldier can never reach b3"),
        ("3k5/9/9/9/9/9/9/9/9/B3K4 w", "elephant can never reach a0"),
        ("3ka4/9/9/9/9/9/9/9/9/4K4 w", "advisor can never reach e9"),
        ("2k6/9/9/9/9/9/9/9/9/4K4 w", "general can never reach c9"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
        ("3k5/9/9/9/9/9/9/9/9/3RK4 w", "Black is in check"),
    ] {
        let error = fen::read(fen, Rule::Standard).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn games_end_on_the_board_or_by_the_draw_rules() {
    for (fen, moves, expected) in [
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0d0", "red-wins checkmate"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", "a0a8", "red-wins stalemate"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 119 90", "a0d0", "red-wins checkmate"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 119 90", "a0a1", "draw move-limit"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 118 90", "a0a1", "playing"),
        ("3k5/4a4/9/9/9/9/9/9/4p4/2B1K4 w", "e0e1", "draw material"),
    ] {
        assert_eq!(result(&game(fen, moves)), expected, "{fen} {moves}");
    }
}

#[test]
fn only_ten_checks_a_side_count_toward_the_move_limit() {
    let lap = |rank: usize| {
        let elephant = if rank % 2 == 1 { "c9a7" } else { "a7c9" };
        format!("e{rank}d{rank} d9e9 d{rank}e{rank} e9d9 e{rank}e{} {elephant} ", rank + 1)
    };
    let moves: String = (1..=6).map(lap).collect();
    for (mut game, _) in symmetries("2bk5/9/9/9/9/9/9/9/4R4/5K3 w - - 84 1", &moves) {
        assert_eq!(result(&game), "playing");
        assert!(game.fen().contains(" - - 116 "), "{}", game.fen());
        let counts = [(); 7].map(|()| {
            game.undo();
            game.quiet_plies()
        });
        assert_eq!(counts, [115, 114, 114, 114, 114, 114, 113]);
    }
}

#[test]
fn checks_that_do_not_count_still_repeat() {
    let cycle = "a8a9 d9d8 a9a8 d8d9 ";
    let laps = "a8a9 d9d8 a9a8 d8d9 a8b8 i0h0 b8b9 d9d8 b9b8 d8d9 b8c8 h0i0 c8c9 d9d8 c9c8 d8d9 \
        c8g8 i0h0 g8g9 d9d8 g9g8 d8d9 g8h8 h0g0 h8h9 d9d8 h9h8 d8d9 h8a8 g0h0 ";
    let game = game("3k5/R8/9/9/9/9/9/9/4K4/8p w", &format!("{laps}{cycle}{cycle}"));
    assert_eq!((game.quiet_plies(), result(&game).as_str()), (30, "black-wins perpetual-check"));
}

#[test]
fn the_casual_game_goes_on_until_a_general_is_taken() {
    let casual = |moves| result(&game_under(Rule::Capture, "3k5/9/9/9/9/9/9/9/9/R3K4 w", moves));
    assert_eq!(casual("a0d0"), "playing");
    assert_eq!(casual("a0d0 d9d8 d0d8"), "red-wins general-captured");
    assert_eq!(casual("e0d0 d9d0"), "black-wins general-captured");
    // To take the last attacker is no draw while the general who took it can be taken.
    let flight = |moves| result(&game_under(Rule::Capture, "3k5/3R5/9/9/9/9/9/9/9/3K5 b", moves));
    assert_eq!(flight("d9d8"), "playing");
    assert_eq!(flight("d9d8 d0d8"), "red-wins general-captured");
    assert_eq!(flight("d9d8 d0e0"), "draw material");
}

fn assert_ruling(fen: &str, moves: &str, winner: &str, reason: &str) {
    for (mut game, is_flipped) in symmetries(fen, moves) {
        let expected = match (winner, is_flipped) {
            ("draw", _) => "draw",
            ("red", false) | ("black", true) => "red-wins",
            _ => "black-wins",
        };
        let ruled = result(&game);
        assert!(ruled.starts_with(expected) && ruled.contains(reason), "{ruled}: {fen} {moves}");
        game.undo();
        assert_eq!(result(&game), "playing", "{fen} {moves}");
    }
}

#[test]
fn repetitions_are_judged_by_what_each_side_keeps_doing() {
    let chase = "b1c1 c6b6 c1b1 b6c6";
    for (fen, cycle, winner, reason) in [
        ("3k5/9/9/9/9/9/9/9/9/R4K3 w", "a0a1 d9d8 a1a0 d8d9", "draw", "repetition"),
        ("3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", "black", "perpetual-check"),
        ("4k4/9/9/2c6/9/9/9/9/1R7/3K5 w", chase, "black", "perpetual-chase"),
        // The cannon is protected; then a chariot may take its attacker first.
        ("4k4/9/9/2c5r/9/9/9/9/1R7/3K5 w", chase, "draw", "repetition"),
        ("4k4/9/9/2r6/9/9/9/9/1R7/3K5 w", chase, "draw", "repetition"),
        // The protector is pinned.
        ("4k4/9/9/2c1r4/9/9/9/9/1R7/3KR4 w", chase, "black", "perpetual-chase"),
        // A soldier may chase.
        ("4k4/9/2c6/1P7/9/9/9/9/9/3K5 w", "b6c6 c7b7 c6b6 b7c7", "draw", "repetition"),
        // A cannon may not chase a chariot, even a protected one.
        ("4k4/9/2r5r/9/1PP6/9/9/9/1C7/3K5 w", "b1c1 c7b7 c1b1 b7c7", "black", "perpetual-chase"),
    ] {
        assert_ruling(fen, &format!("{cycle} {cycle}"), winner, reason);
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn repetitions_match_the_reference_in_every_symmetry() {
    for row in reference::rows("xiangqi/repetition.tsv") {
        let reason = match row[2].as_str() {
            "draw" => "repetition",
            _ if row[3].contains("checks every move") => "perpetual-check",
            _ => "perpetual-chase",
        };
        assert_ruling(&row[0], &row[1], &row[2], reason);
    }
}

#[test]
fn pictures_keep_their_columns_and_mark_the_last_move() {
    let game = game(START, "h2e2");
    let letters = game.picture(&DisplayOptions::default(), &[]);
    assert_eq!([&letters[7], &letters[10]], ["2 . C . . C . . . .", "  a b c d e f g h i"]);
    let flipped = game.picture(&DisplayOptions { flip: true, ..DisplayOptions::default() }, &[]);
    assert_eq!([&flipped[2], &flipped[10]], ["2 . . . . C . . C .", "  i h g f e d c b a"]);
    let drawn = |style| game.picture(&DisplayOptions { style, ..DisplayOptions::default() }, &[]);
    assert_eq!(drawn(Style::Ascii)[14], "2  +---C---+---+--[C]--+---+---*---+");
    assert_eq!(drawn(Style::Unicode)[14], "2  ├───炮──┼───┼──[炮]─┼───┼───○───┤");
    for line in drawn(Style::Unicode).iter().chain(&drawn(Style::Ascii)) {
        assert_eq!(
            line.width(),
            36 + usize::from(line.ends_with(['車', '俥', '卒', '兵'])),
            "{line}"
        );
    }
}

#[test]
fn a_handicap_takes_reds_pieces() {
    for (handicap, reds) in [
        (Handicap::None, "P1P1P1P1P/1C5C1/9/RNBAKABNR"),
        (Handicap::Horse, "P1P1P1P1P/1C5C1/9/R1BAKABNR"),
        (Handicap::TwoHorses, "P1P1P1P1P/1C5C1/9/R1BAKAB1R"),
        (Handicap::Nine, "9/1C5C1/9/RN2K2NR"),
    ] {
        let fen = Xiangqi::from_checked(Config { handicap, ..Config::default() }).fen();
        assert_eq!(fen, format!("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/{reds} w - - 0 1"));
    }
}
