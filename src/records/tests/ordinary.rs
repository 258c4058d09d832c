//! Files as people have them, with their slips.

use super::support::{given, imported, outline, refusal};
use crate::records::{
    MAX_TAGS, RecordError, RecordWarning, Skipped, import, import_file, with_record,
};

/// Each game's moves on the main line, or `None` for one that cannot be read.
fn lengths(text: &str) -> Vec<Option<usize>> {
    let read = |game| import(text, &given(&format!("game={game}")));
    let games = (1..).map(read).take_while(|game| {
        !matches!(game, Err(RecordError::NoSuchGame { .. } | RecordError::NoGame))
    });
    games.map(|game| game.ok().map(|game| game.summary.moves)).collect()
}

fn tag(text: &str, name: &str) -> Option<String> {
    with_record!(imported(text).record.borrowed(), record => record.tags().take(name))
}

#[test]
fn a_missing_bracket_spoils_only_its_own_game() {
    for (whole, broken) in [
        (
            "[A \"1\"]\n1. h2e2 {a} h9g7 1-0",
            &[
                "[A \"2\"]\n1. h2e2 {a h9g7 1-0",
                "[A \"2\"]\n1. h2e2 (b2e2 h9g7 1-0",
                "[A \"2\n1. h2e2 *",
            ][..],
        ),
        ("[A \"1\"]\n1. h2e2 h9g7 1-0", &["[A \"2\"]\n1. h2e2 {a h9g7 1-0"]),
        ("1. h2e2 h9g7 1-0", &["1. h2e2 {a h9g7 1-0", "1. h2e2 (b2e2 h9g7 1-0"]),
        ("FORMAT WXF\nSTART{\n1. C2.5 H8+7\n}END", &["FORMAT WXF\nSTART{\n1. C2.5 {a\n}END"]),
        (
            "(;GM[4];B[hh];W[ii])",
            &[
                "(;GM[4];B[hh]",
                "(;GM[4];B[hh];W[",
                "(;GM[4];B[hh]C[a)",
                "(;GM[4];B[hh](;W[ii])",
                "(;GM[4];B[hh];W",
            ],
        ),
        ("(;PB[a]SZ[15];B[hh];W[ii])", &["(;PB[a]SZ[15];B[hh]", "(;PB[a];B[hh"]),
    ] {
        for broken in broken {
            let text = [whole, broken, whole, broken, whole].join("\n\n");
            assert_eq!(lengths(&text), [Some(2), None, Some(2), None, Some(2)], "{text}");
        }
    }
}

#[test]
fn titles_and_remarks_are_no_moves() {
    for (text, expected) in [
        ("[A \"1\"]\n1. h2e2 h9g7\n\nRound 2 (final)\n[A \"2\"]\n1. b2e2", &[Some(2), Some(1)][..]),
        ("1. 炮二平五 马８进７\n第二局\n2024 年\n1. 炮八平五\n广告", &[Some(2), Some(1)]),
        ("标题：甲\n红方：乙\n\n最新弈法\n\n  1. 炮二平五 马８进７", &[Some(2)]),
        ("FORMAT WXF\n/*note*/\nSTART{\n1. C2.5 /* a\nb */ H8+7\n}END", &[Some(2)]),
        ("FORMAT\u{a0}WXF\nRED\u{a0}\ta\u{a0}b\nSTART{\n1.\u{a0}C2.5\n}END", &[Some(1)]),
        // A mistyped move is no title.
        ("[A \"1\"]\n炮二平五\n马８迸７\n[A \"2\"]\nb2e2", &[None, Some(1)]),
        ("[A \"1\"]\nh2e2\nh9g\n[A \"2\"]\nb2e2", &[None, Some(1)]),
        ("[A \"1\"]\n1. h2e2\nsome words\n2. h0g2", &[None]),
    ] {
        assert_eq!(lengths(text), expected, "{text}");
    }
    assert_eq!(tag("FORMAT WXF\n/*note*/\nSTART{}END", "Remark").as_deref(), Some("note"));
}

#[test]
fn a_soldier_may_capture_without_its_file() {
    let record = imported("[Variant \"xiangqi\"] 1. e4 e5 2. xe5").record;
    assert_eq!(outline(&record), "1:e3e4 2:e6e5 3:e4e5");
}

#[test]
fn the_later_moves_tell_which_piece_moved() {
    let game = |moves| format!("[FEN \"3k5/9/9/9/9/4p4/9/4p4/9/5K3 b\"] P5+1 {moves}");
    assert_eq!(outline(&imported(&game("f0f1 e3d3")).record), "1:e4e3 2:f0f1 3:e3d3");
    let message = refusal(&game("")).to_string();
    assert!(message.contains("e4e3") && message.contains("e2e1"), "{message}");
}

#[test]
fn an_sgf_of_another_number_is_gomoku_unless_it_is_go() {
    let five = ";B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae]";
    for text in [
        "(;GM[1]SZ[15];B[hh])",
        "(;GM[5];B[hh])",
        "(;GM[1]SZ[15]KM[0])",
        &format!("(;GM[1]SZ[19]{five})"),
    ] {
        assert!(matches!(imported(text).warnings[..], [RecordWarning::TakenAsGomoku(_)]), "{text}");
    }
    for text in [
        "(;GM[1]SZ[15]KM[6.5];B[hh])",
        "(;GM[1]SZ[15]RU[Japanese];B[hh])",
        "(;GM[1]SZ[15];B[ba];W[aa];B[ab];W[hh];B[aa])",
        "(;GM[1]SZ[19];B[pd];W[dd])",
        "(;GM[2]SZ[8])",
    ] {
        assert!(refusal(text).to_string().contains("another game"), "{text}");
    }
}

#[test]
fn a_psq_says_who_began_and_may_end_on_a_stone() {
    let game =
        |first, last| format!("Piskvorky 20x20, 7:7, {first}\n8,8,0\n{last},0\nann\nbob\n-1");
    assert_eq!(tag(&game(0, "9,9"), "Black").as_deref(), Some("ann"));
    assert_eq!(tag(&game(1, "9,9"), "Black").as_deref(), Some("bob"));
    let summary = imported(&game(0, "8,8")).summary;
    assert_eq!((summary.moves, summary.skipped), (1, vec![Skipped::OccupiedMove]));
    assert!(refusal(&game(0, "8,8,0\n9,9")).to_string().contains("salvage=on"));
}

#[test]
fn what_is_no_record_or_past_a_limit_is_refused_as_such() {
    let error = |bytes: &[u8]| import_file(bytes, &given("")).err().unwrap();
    assert_eq!(error(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\nPa1\n"), RecordError::NotARecord);
    let diagram = format!("{}><text>1. h2e2</text></svg>", crate::model::svg::OPENING);
    assert_eq!(error(diagram.as_bytes()), RecordError::Diagram);

    for (start, tag) in
        [("[B \"b\"]", "[A \"a\"]"), ("(;GM[4]", "EV[a]"), ("newgame snake\n", "# [A \"a\"]\n")]
    {
        let text = |count| {
            [start, &tag.repeat(count), if start.starts_with('(') { ")" } else { "" }].concat()
        };
        imported(&text(MAX_TAGS - 1));
        assert!(refusal(&text(MAX_TAGS + 1)).to_string().contains("over 10000 tags"), "{start}");
    }
}
