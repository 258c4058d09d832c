use proptest::prelude::*;
use proptest::sample::{Index, subsequence};

use crate::games::xiangqi::rules::square::Move;
use crate::games::xiangqi::text::fen::START;
use crate::games::xiangqi::{TextError, Xiangqi};
use crate::model::words::narrow;
use crate::model::{ErrorCode, Game, GameText, Notation};

const TWO_FILES: &str = "3k5/9/9/2P1P4/2P1P4/9/9/9/9/4K4 w";
const THREE_AND_TWO: &str = "3k5/9/4P4/2P1P4/2P1P4/9/9/9/9/4K4 w";
const THREE: &str = "3k5/9/4P4/4P4/4P4/9/9/9/9/4K4 w";
const FIVE_BLACK: &str = "4k4/9/9/9/9/2p6/2p6/2p6/2p2K3/2p6 b";
const CHARIOTS: &str = "3k5/9/9/9/R8/9/9/R2A5/9/3AK4 w";

fn game(fen: &str) -> Xiangqi {
    Xiangqi::default().set_up(fen).unwrap()
}

fn read(game: &Xiangqi, word: &str) -> Result<Move, TextError> {
    game.read_move(&narrow(word))
}

fn assert_every_move_round_trips(game: &Xiangqi) {
    for mv in game.legal_moves() {
        for notation in [Notation::Plain, Notation::Wxf, Notation::Chinese] {
            let text = game.write_move(mv, notation).unwrap_or_else(|| mv.to_string());
            assert_eq!(read(game, &text), Ok(mv), "{text} in {}", game.fen());
        }
    }
}

#[test]
fn moves_are_written_as_the_books_have_them() {
    let black = format!("{START} b");
    for (fen, iccs, wxf, chinese) in [
        (START, "h2e2", "C2.5", "炮二平五"),
        (START, "b0c2", "H8+7", "马八进七"),
        (START, "g0e2", "E3+5", "相三进五"),
        (START, "b2b1", "C8-1", "炮八退一"),
        (&black, "h9g7", "H8+7", "马８进７"),
        (&black, "c6c5", "P3+1", "卒３进１"),
        (CHARIOTS, "a5a4", "+R-1", "前车退一"),
        (CHARIOTS, "a2b2", "-R.8", "后车平八"),
        (CHARIOTS, "d2e1", "A6-5", "仕六退五"),
        (THREE, "e6d6", "25.6", "中兵平六"),
        (TWO_FILES, "c6d6", "17.6", "三兵平六"),
        (THREE_AND_TWO, "c5b5", "27.8", "五兵平八"),
        (FIVE_BLACK, "c3d3", "43.4", "四卒平４"),
    ] {
        let game = game(fen);
        let mv = read(&game, iccs).unwrap();
        assert_eq!(game.write_move(mv, Notation::Wxf).unwrap(), wxf);
        assert_eq!(game.write_move(mv, Notation::Chinese).unwrap(), chinese);
    }
}

#[test]
fn every_spelling_in_use_is_read() {
    for (fen, iccs, spellings) in [
        (START, "h2e2", "H2-E2 c2=5 Ｃ２＝５ 砲二平五 炮2平5 包２平５ Che2 Ch2-e2"),
        (START, "h0g2", "N2+3 傌二進三 Hg2 Ng2"),
        (START, "h2h9", "C2+7 Cxh9 h2xh9"),
        (START, "e0e1", "K5+1 帥五進一 帅进一 将五进一"),
        (START, "c3c4", "P7+1 Pc4"),
        (CHARIOTS, "a5a4", "R+-1 fR-1 前俥退一 车前退一 R?5a4"),
        (CHARIOTS, "a2b2", "R-=8 rR.8 後車平八 Rb2"),
        (THREE, "e6d6", "=P.6 P=.6 Pb.6 2P.6 二兵平六 中五平六"),
        (TWO_FILES, "c6d6", "三兵平六 前七平六 前兵七平六 +7.6 7+.6 +P7.6 Pc.6 Pcd6"),
    ] {
        for word in spellings.split(' ') {
            assert_eq!(read(&game(fen), word).map(|mv| mv.to_string()), Ok(iccs.into()), "{word}");
        }
    }
}

#[test]
fn front_or_rear_may_be_left_out_where_one_piece_alone_can_move() {
    let game = game(CHARIOTS);
    assert_eq!(read(&game, "车九进四").unwrap().to_string(), "a5a9");
    assert_eq!(read(&game, "R9.5").unwrap().to_string(), "a5e5");
    let error = read(&game, "车九平八").unwrap_err();
    assert_eq!(error.code(), ErrorCode::IllegalMove);
    assert!(error.to_string().ends_with("后车平八 (a2b2) or 前车平八 (a5b5)"), "{error}");
}

#[test]
fn a_move_that_fits_nothing_says_why() {
    for (word, why) in [
        ("C3.5", "Red has no cannon on file 3"),
        ("前炮平五", "Red has no cannon in front of another on one file"),
        ("H2+4", "the horse's leg is blocked on g0"),
        ("H2.3", "Red's horse has no such move"),
        ("R1-1", "Red's chariot has no such move"),
        ("卒７进１", "not your turn"),
        ("Ra5", "the chariot's path is blocked on a3"),
    ] {
        let error = read(&game(START), word).unwrap_err();
        assert_eq!(error.code(), ErrorCode::IllegalMove, "{word}");
        assert!(error.to_string().contains(why), "{error}");
    }
    for word in ["h2", "he2", "C2.0", "C2.55", "X2.5", "炮二平", "炮二平五五", "炮十平五"]
    {
        assert_eq!(read(&game(START), word).unwrap_err().code(), ErrorCode::Syntax, "{word}");
    }
}

#[test]
fn all_twelve_moves_of_two_pairs_of_soldiers_round_trip() {
    assert_eq!(game(TWO_FILES).legal_moves().len(), 12);
    assert_every_move_round_trips(&game(TWO_FILES));
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn every_move_of_a_random_game_round_trips(picks in prop::collection::vec(any::<Index>(), 80)) {
        let mut game = game(START);
        for pick in picks {
            assert_every_move_round_trips(&game);
            let legal = game.legal_moves();
            if !legal.is_empty() {
                game.play(*pick.get(&legal));
            }
        }
    }

    #[test]
    fn soldiers_crowded_on_two_files_round_trip(points in subsequence(Vec::from_iter(0..10), 2..=5)) {
        let at = |point| if points.contains(&point) { "P" } else { "1" };
        let rank = |n| format!("{}{}{}", at(n), at(n + 5), if n == 2 { "3k3" } else { "7" });
        let ranks: Vec<String> = (0..5).map(rank).collect();
        assert_every_move_round_trips(&game(&format!("{}/9/9/9/9/4K4 w", ranks.join("/"))));
    }
}
