//! Encodings, assumed rules, and what a record keeps for other programs.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_16LE};

use super::support::{exported, given, imported, outline, written};
use crate::model::{Game, GameResult, GameText, Side};
use crate::records::encoding::encode;
use crate::records::{AnyRecord, Assumed, Loaded, RecordWarning, import_file, with_record};

#[track_caller]
fn opened(bytes: &[u8], pairs: &str) -> Loaded {
    import_file(bytes, &given(pairs)).unwrap_or_else(|error| panic!("{error}"))
}

/// A RenLib file with these nodes after its root.
fn library(nodes: &[u8]) -> Vec<u8> {
    [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &[0, 0], nodes].concat()
}

fn rule(record: &AnyRecord) -> String {
    exported(record, "sgf").split("RU[").nth(1).unwrap().split(']').next().unwrap().to_owned()
}

#[test]
fn a_declaration_holds_in_spite_of_a_bad_byte() {
    let bytes = ["(;GM[4]RU[renju]CA[UTF-8];B[hh]C[黑棋必胜".as_bytes(), b"\xe5\xba])"].concat();
    let loaded = opened(&bytes, "");
    assert_eq!(outline(&loaded.record), "1:7,7{黑棋必胜\u{fffd}}");
    assert_eq!((loaded.summary.encoding, loaded.summary.assumed), ("UTF-8", vec![]));
    assert!(matches!(loaded.warnings[..], [RecordWarning::Undecodable { line: 1, .. }]));
}

#[test]
fn a_guess_is_named_and_can_be_overruled() {
    let text = "[Red \"許銀川\"]\n1. 炮二平五 馬８進７ 2. 馬二進三 車９平８";
    let summary = opened(&encode(text, BIG5), "").summary;
    assert_eq!((summary.encoding, summary.assumed), ("Big5", vec![Assumed::Encoding]));
    for encoding in [BIG5, GBK, UTF_16LE] {
        let summary =
            opened(&encode(text, encoding), &format!("encoding={}", encoding.name())).summary;
        assert_eq!(
            (summary.encoding, summary.assumed, summary.moves),
            (encoding.name(), vec![], 4)
        );
    }
    let damaged = encode(&format!("{text} 3. 車一進九"), BIG5);
    let error = import_file(&damaged, &given("")).err().unwrap();
    assert!(error.to_string().contains("taken for Big5"), "{error}");
    assert!(
        crate::records::ReadOptions::read(crate::model::testing::pairs("encoding=klingon"))
            .is_err()
    );
}

#[test]
fn a_library_keeps_its_code_page() {
    let comment = encode("白の勝ちです", SHIFT_JIS);
    let bytes = library(&[&[0x78, 0x48][..], &comment, &[0, 0]].concat());
    assert_eq!(written(&opened(&bytes, "").record, "lib").0, bytes);
}

#[test]
fn an_old_comment_ends_at_its_top_bit() {
    for (stored, text) in [(&b"Goo\xe4"[..], "Good"), (b"Ba\xe4x", "Bad")] {
        let loaded = opened(&library(&[&[0x78, 0x20], stored, &[0x68, 0x40]].concat()), "");
        assert_eq!(outline(&loaded.record), format!("1:7,7{{{text}}} 2:6,7"));
    }
    let leftovers = opened(&library(&[0x78, 0x40, 0x68, 0x40]), "").warnings;
    assert_eq!(leftovers, [RecordWarning::Leftovers]);
}

#[test]
fn a_library_is_of_renju_unless_play_goes_on_after_a_foul() {
    let reopened = |moves: &str| {
        let bytes =
            written(&imported(&format!("h8 a1 i8 a3 j9 a5 j10 a7 {moves}")).record, "lib").0;
        let Loaded { record, summary, .. } = opened(&bytes, "");
        assert_eq!(summary.assumed, [Assumed::Rule]);
        assert!(opened(&bytes, "rule=freestyle").summary.assumed.is_empty());
        assert_eq!(outline(&imported(&exported(&record, "native")).record), outline(&record));
        (rule(&record), summary.moves, with_record!(record.borrowed(), it => it.result()))
    };
    assert_eq!(reopened("b2"), ("renju".into(), 9, None));
    assert_eq!(reopened("j8"), ("renju".into(), 9, Some(GameResult::Win(Side::Second))));
    assert_eq!(reopened("j8 a9 b2"), ("freestyle".into(), 11, None));
}

#[test]
fn unknown_sgf_properties_stay_with_their_nodes() {
    let text = "(;GM[4]XY[a\\]b];B[hh]LB[hi:A]TR[hh];LB[ii:B](;W[ii]BL[30])(;W[gg]PL[B]))";
    let record = imported(text).record;
    for record in [imported(&exported(&record, "native")).record, record] {
        let sgf = exported(&record, "sgf");
        for kept in ["XY[a\\]b]", "B[hh]LB[hi:A][ii:B]TR[hh]", "W[ii]BL[30]", "W[gg]PL[B]"] {
            assert!(sgf.contains(kept), "{sgf}");
        }
        assert!(!written(&record, "psq").1.is_empty());
    }
}

#[test]
fn only_an_iso_date_is_an_sgf_date() {
    for (date, property) in [
        ("2024.05.17", "DT[2024-05-17]"),
        ("2024-05-17,18", "DT[2024-05-17,18]"),
        ("2024.??.??", "TAG[Date:2024.??.??]"),
        ("May 2024", "TAG[Date:May 2024]"),
    ] {
        let record = imported(&format!("newgame gomoku\ntag Date \"{date}\"")).record;
        assert!(exported(&record, "sgf").contains(property), "{date}");
    }
}

#[test]
fn prose_after_a_game_is_its_last_comment_unless_it_may_be_a_title() {
    let next = "[Event \"b\"]\n1. b2e2 *";
    for (after, comment) in [
        (" 1-0 {a}\nRed won.\n", "{a\nRed won.}"),
        (" 1-0\n\nRed won.\n\nBy far.", "{Red won.\n\nBy far.}"),
        (" 1-0\n{Red won.}", "{Red won.}"),
        ("\nRed won this game.", "{Red won this game.}"),
        (&format!(" 1-0\nRed won.\n\nThe second game\n{next}"), "{Red won.}"),
        (&format!(" 1-0\n\nThe second game\n\n{next}"), ""),
        (&format!(" 1-0\nThe second game\n{next}"), ""),
        (" 1-0\n======\nVisit our site", ""),
    ] {
        let record = imported(&format!("[Event \"a\"]\n1. h2e2 h9g7{after}")).record;
        assert_eq!(outline(&record), format!("1:h2e2 2:h9g7{comment}"), "{after}");
    }
}

#[test]
fn other_programs_get_no_references_for_white_space_and_no_braces_in_comments() {
    let record = imported("newgame xiangqi\ncomment \" \\n a {b} \\n\"\ntag Red \" A \"").record;
    assert!(exported(&record, "pgn").contains("{a &#123;b&#125;}"));
    for format in ["pgn", "ubb", "xqf"] {
        let text = String::from_utf8_lossy(&written(&record, format).0).into_owned();
        assert!(!text.contains("&#32;") && !text.contains("&#10;"), "{text}");
    }
}

#[test]
fn an_unusual_start_is_marked_for_other_programs() {
    const XQF_PHASE: usize = 64;
    assert_eq!(written(&imported("newgame xiangqi").record, "xqf").0[XQF_PHASE], 0);
    for settings in ["handicap=horse", "first=black"] {
        let record = imported(&format!("newgame xiangqi {settings}")).record;
        assert_ne!(written(&record, "xqf").0[XQF_PHASE], 0);
        let start = |record: &AnyRecord| with_record!(record.borrowed(), it => it.start.fen());
        assert_eq!(start(&imported(&exported(&record, "ubb")).record), start(&record));
    }
    let text = "[DhtmlXQ][DhtmlXQ_fen]3k5/9/9/9/9/9/9/9/9/R3K4 b[/DhtmlXQ_fen][/DhtmlXQ]";
    assert_eq!(with_record!(imported(text).record.borrowed(), it => it.start.turn()), Side::Second);
}

#[test]
fn only_an_sgf_declares_its_encoding_with_ca() {
    let loaded = opened("[Red \"胡荣华\"]\n1. h2e2 {CA[gbk]}".as_bytes(), "");
    assert_eq!(loaded.summary.encoding, "UTF-8");
}
