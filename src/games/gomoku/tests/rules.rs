//! The rules, the notation and the picture.

use super::*;
use crate::model::{Size, Style};
use crate::reference;

fn result(game: &Gomoku) -> Option<(&'static str, &'static str)> {
    game.judge().map(|outcome| (outcome.result.name(Gomoku::KIND), outcome.reason.name()))
}

fn joined(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

/// A Renju position with Black to move.
fn renju(black: &str, white: &str) -> Gomoku {
    let mut game = start("rule=renju").unwrap();
    let empty = game.clone();
    for (stones, side) in [(black, Side::First), (white, Side::Second)] {
        for at in stones.split_whitespace() {
            game.board.put(point(&empty, at).unwrap(), side);
        }
    }
    game
}

#[test]
fn settings_have_defaults_and_ranges() {
    assert_eq!(start("").unwrap().board.rules().size(), Size::square(16));
    assert_eq!(start("rule=standard").unwrap().board.rules().size(), Size::square(15));
    assert_eq!(start("size=26x3 win=26").unwrap().legal_points().len(), 78);
    for bad in ["size=2", "size=27", "size=4", "win=2", "win=17", "rule=renju win=6", "rule=go"] {
        assert!(matches!(start(bad), Err(SettingError::Value { .. })), "{bad}");
    }
}

#[test]
fn a_point_has_several_spellings() {
    let game = start("size=15").unwrap();
    for text in ["7,8", "7 8", "7, 8", "7 , 8", "i8", "I8"] {
        assert_eq!(point(&game, text), Ok(Point::new(7, 8)), "{text}");
    }
    let sixteen = start("").unwrap();
    assert_eq!(
        sixteen.write_move(Move::Stone(Point::new(7, 8)), Notation::Algebraic).unwrap(),
        "i9"
    );
}

#[test]
fn bad_points_are_refused_with_the_reason() {
    let game = game_after("size=15x9", "4,4");
    let code = |text| point(&game, text).unwrap_err().code();
    for text in ["", "7", "7 8x", "7,8,9", "h", "h-1", "7,8 9", "黑8"] {
        assert_eq!(code(text), ErrorCode::Syntax, "{text}");
    }
    for text in ["9 0", "0 15", "-1 3", "99999999999999999999999999999999999999999 1", "p1", "a0"] {
        assert_eq!(code(text), ErrorCode::OffBoard, "{text}");
    }
    assert_eq!(code("e5"), ErrorCode::Occupied);
    assert!(point(&game, "7 8x").unwrap_err().to_string().starts_with("\"7 8x\" is not a point"));
}

#[test]
fn five_wins_in_every_direction_and_not_round_the_edge() {
    for black in ["a1 b1 c1 d1 e1", "z26 z25 z24 z23 z22", "v5 w4 x3 y2 z1", "a22 b23 c24 d25 e26"]
    {
        let moves = black.split(' ').zip(["m1", "m3", "m5", "m7", ""]);
        let moves: String = moves.map(|(black, white)| format!("{black} {white} ")).collect();
        let mut game = game_after("size=26", &moves);
        assert_eq!((result(&game), game.legal_points()), (Some(("black-wins", "line")), vec![]));
        game.undo();
        assert_eq!(result(&game), None);
    }
    assert_eq!(result(&game_after("size=26", "x9 m1 y9 m3 z9 m5 a8 m7 b8")), None);
}

#[test]
fn six_wins_in_freestyle_and_for_white_in_renju() {
    let six = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    let line = joined(game_after("size=15", six).line.unwrap().points());
    assert_eq!(line, "14,0 14,1 14,2 14,3 14,4 14,5");
    assert_eq!(result(&game_after("rule=standard", six)), None);
    let white_six = format!("o15 {six}");
    assert_eq!(result(&game_after("rule=standard", &white_six)), None);
    assert_eq!(result(&game_after("rule=renju", &white_six)), Some(("white-wins", "line")));
}

#[test]
fn in_caro_a_five_with_both_ends_blocked_is_dead() {
    for (row, wins_caro, wins_standard) in [
        ("oxx.xxo2", false, false),
        ("oxx.xx1o1", true, true),
        ("xx.xxo3", true, true),
        ("oxx.xxxo1", true, false),
        ("1xx.xxx2", true, false),
    ] {
        for (rule, wins) in [("caro", wins_caro), ("caro-standard", wins_standard)] {
            let empty = start(&format!("size=9x3 rule={rule}")).unwrap();
            let mut game = empty.set_up(&format!("{row}/9/9 x")).unwrap();
            game.place(Point::new(0, row.find('.').unwrap()));
            assert_eq!(result(&game).is_some(), wins, "{rule}: {row}");
        }
    }
}

#[test]
fn a_board_with_no_move_is_drawn() {
    let full = game_after("size=3 win=3", "b2 a1 a2 c2 b1 b3 a3 c1 c3");
    assert_eq!(result(&full), Some(("draw", "full")));
    let stuck = start("rule=renju size=6x3").unwrap().set_up("xxx1xx/ooxoox/oxooxo x");
    assert_eq!(result(&stuck.unwrap()), Some(("draw", "no-moves")));
}

#[test]
fn renju_allows_a_pass_after_the_third_stone_and_two_running_draw() {
    for (settings, moves) in [("rule=renju", "h8 h9"), ("rule=standard", "h8 h9 h10")] {
        let game = game_after(settings, moves);
        assert_eq!(game.read_move("pass").unwrap_err().code(), ErrorCode::IllegalMove);
    }
    let mut game = game_after("rule=renju", "h8 h9 h10");
    game.play(game.read_move("PASS").unwrap());
    assert_eq!((game.turn, result(&game)), (Side::First, None));
    game.play(Move::Pass);
    assert_eq!(result(&game), Some(("draw", "passes")));
}

#[test]
fn renju_names_each_foul() {
    for (black, white, foul) in [
        ("f8 g8 h6 h7", "", Some(Foul::DoubleThree)),
        ("f8 g8 h6 h7", "e8", None),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", Some(Foul::DoubleFour)),
        ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
        ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
        ("e8 f8 g8 h6 h7", "", None),
        // A five outranks the overline that comes with it.
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        // The row is no three, as its only straight four, at i8, would be an overline.
        ("f8 g8 h6 h7 i4 i5 i6 i7 i9", "d8", None),
    ] {
        let game = renju(black, white);
        assert_eq!(game.board.foul(Point::new(7, 7), Side::First), foul, "{black} / {white}");
        assert_eq!(game.board.foul(Point::new(7, 7), Side::Second), None);
    }
    let error = point(&renju("f8 g8 h6 h7", ""), "h8").unwrap_err();
    assert_eq!(error.to_string(), "\"h8\" is forbidden for Black: double-three");
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn renju_agrees_with_the_reference() {
    let rows = reference::rows("gomoku/renju.tsv");
    assert_eq!(rows.len(), 160);
    for row in rows {
        let game = game_after("rule=renju", &row[0]);
        let forbidden = game.board.rules().points().filter(|&point| game.is_forbidden(point));
        assert_eq!(joined(forbidden), row[1], "{row:?}");
    }
}

#[test]
fn a_fen_is_checked_and_comes_back_the_same() {
    let game = start("size=12x3 win=3").unwrap();
    for fen in ["12/1x10/o10o o", "xx1xx7/12/12 x"] {
        assert_eq!(game.set_up(fen).unwrap().fen(), fen);
    }
    let won = game.set_up("xxx9/12/12 o").unwrap();
    assert_eq!(result(&won), Some(("black-wins", "line")));
    let shapes = ["", "12/12/12", "12/12 x", "12/13/12 x", "12/12/11z x", "12/12/12 b", "12//12 x"];
    for fen in shapes.into_iter().chain(["xxx9/12/12 x", "xxx9/ooo9/12 o", "12/12/12 x 1"]) {
        let code = game.set_up(fen).err().map(|error| error.code());
        assert_eq!(code, Some(ErrorCode::BadPosition), "{fen}");
    }
}

#[test]
fn the_picture_marks_the_last_move_and_the_line() {
    let game = game_after("size=4x3 win=3", "a1 a2 b1 b2 c1");
    let letters = [
        "    0  1  2  3",
        " 0  .  .  .  .  0",
        " 1  o  o  .  .  1",
        " 2  X  X (X) .  2",
        "    0  1  2  3",
    ];
    assert_eq!(game.picture(&DisplayOptions::default(), &[]), letters);
    let (style, notation) = (Style::Unicode, Notation::Algebraic);
    let look = DisplayOptions { style, notation, flip: true, numbers: true, color: false };
    let flipped = [
        "    d   c   b   a",
        " 1  ┌──(◆5)─◆3──◆1   1",
        " 2  ├───┼───○4──○2   2",
        " 3  └───┴───┴───┘    3",
        "    d   c   b   a",
    ];
    assert_eq!(game.picture(&look, &[]), flipped);
    assert!(
        renju("f8 g8 h6 h7", "").picture(&DisplayOptions::default(), &[])[8].contains("x  x  !")
    );
}
