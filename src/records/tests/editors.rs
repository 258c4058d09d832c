//! The formats of XQStudio, CCBridge, dpxq, RenLib and the RIF.

use super::support::{exported, given, imported, outline, refusal, written};
use crate::model::{ErrorCode, GameText};
use crate::records::{
    AnyRecord, Content, Format, Loaded, RecordError, RecordWarning, export, import_file,
    with_record,
};

const XIANGQI: &str =
    "[Red \"胡荣华\"] [Result \"1-0\"] {开局} 1. h2e2 {中炮\n第二行} h9g7 (h7e7 {顺炮}) 2. h0g2";
const XIANGQI_TREE: &str = "{开局} 1:h2e2{中炮\n第二行} 2:h9g7 3:h0g2 2:h7e7{顺炮}";

fn opened(bytes: &[u8], pairs: &str) -> Result<Loaded, RecordError> {
    import_file(bytes, &given(pairs))
}

fn tag(record: &AnyRecord, name: &str) -> String {
    with_record!(record.borrowed(), record => record.tags().get(name).unwrap_or_default().into())
}

fn left_out(record: &AnyRecord, format: &str) -> Vec<Content> {
    match written(record, format).1.pop() {
        Some(RecordWarning::LeftOut { what, .. }) => what,
        _ => Vec::new(),
    }
}

#[test]
fn xqf_and_dhtmlxq_keep_names_and_results_and_tell_what_they_cannot() {
    let record = imported(XIANGQI).record;
    for format in ["xqf", "ubb"] {
        let copy = opened(&written(&record, format).0, "").unwrap().record;
        assert_eq!(outline(&copy), XIANGQI_TREE);
        assert_eq!([tag(&copy, "Red"), tag(&copy, "Result")], ["胡荣华", "1-0"]);
        assert_eq!(left_out(&record, format), []);
        let marked = imported("[ECCO \"C00\"] 1. h2e2!").record;
        assert_eq!(left_out(&marked, format), [Content::Marks, Content::Tags]);
    }
    let long = imported("[Red \"一二三四五六七八九\"] 1. h2e2").record;
    assert_eq!(left_out(&long, "xqf"), [Content::Tags]);
    assert_eq!(tag(&opened(&written(&long, "xqf").0, "").unwrap().record, "Red"), "一二三四五六七");
    assert_eq!(
        export(long.borrowed().into(), Format::Xqf).unwrap_err(),
        RecordError::Binary(crate::records::FormatName::Xqf)
    );
}

#[test]
fn a_binary_file_that_is_cut_anywhere_is_refused_or_warns() {
    let gomoku = imported("(;GM[4]SZ[15];B[hh]C[a](;W[ii];B[gg])(;W[hi]C[b]))").record;
    let files = [
        (written(&imported(XIANGQI).record, "xqf").0, 8),
        (written(&gomoku, "lib").0, 21),
        (cbr(), 16),
    ];
    for (bytes, shortest) in files {
        assert_eq!(opened(&bytes, "").unwrap().warnings, []);
        for length in shortest..bytes.len() {
            match opened(&bytes[..length], "") {
                Ok(loaded) => assert_ne!(loaded.warnings, [], "{length}"),
                Err(error) => {
                    assert_eq!((error.code(), error.line()), (ErrorCode::BadRecord, None))
                }
            }
        }
    }
}

#[test]
fn a_wild_length_or_move_in_xqf_can_be_salvaged() {
    let (whole, _) = written(&imported("1. h2e2 h9g7 2. h0g2").record, "xqf");
    let third_move = whole.len() - 8;
    for (offset, byte) in [(7, 0xff), (0, 0xff), (1, whole[third_move] + 8)] {
        let mut bytes = whole.clone();
        bytes[third_move + offset] = byte;
        assert!(opened(&bytes, "").err().unwrap().to_string().contains("salvage=on"));
        assert_eq!(outline(&opened(&bytes, "salvage=on").unwrap().record), "1:h2e2 2:h9g7");
    }
}

/// Two generals and a chariot of Black's, which moves first whatever the header says.
fn cbr() -> Vec<u8> {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let mut bytes = b"CCBridge Record\0\0\0\0\x02".to_vec();
    bytes.resize(2214, 0);
    let title = utf16("单车\0junk");
    bytes[180..][..title.len()].copy_from_slice(&title);
    bytes[2076] = 2;
    for (point, piece) in [(3, 0x25), (0, 0x21), (85, 0x15)] {
        bytes[2120 + point] = piece;
    }
    bytes.extend([0, 0, 0, 0, 7, 0, 0, 9, 4, 0, 0, 0]);
    bytes.extend(utf16("好棋"));
    bytes.extend([1, 0, 0, 1]);
    bytes
}

#[test]
fn cbr_is_read_alone_and_in_a_library() {
    let record = opened(&cbr(), "").unwrap().record;
    assert_eq!(outline(&record), "1:a9a8{好棋} 1:a9b9");
    assert_eq!([tag(&record, "Title"), tag(&record, "Result")], ["单车", "0-1"]);
    let fen = with_record!(record.borrowed(), record => record.start.fen());
    assert_eq!(fen, "r2k5/9/9/9/9/9/9/9/9/4K4 b - - 0 1");

    let mut library = b"CCBridgeLibrary\0".to_vec();
    library.resize(66_624, 0);
    library[60] = 4;
    // One is deleted, one is lost past the file's end, and one is unused.
    for (state, block) in [(5, 0), (7, 900), (7, 1), (0, 0)] {
        library.extend([state, block, 1, cbr().len() as u32].map(u32::to_le_bytes).concat());
        library.extend([0; 260]);
    }
    library.extend([0; 4096]);
    library.extend(cbr());
    assert_eq!(opened(&library, "").err().unwrap().games(), Some(2));
    assert_eq!(outline(&opened(&library, "game=2").unwrap().record), outline(&record));

    library[60..64].fill(0xff);
    assert_eq!(opened(&library, "").err().unwrap().code(), ErrorCode::BadRecord);
    let old = opened(b"CCBridge\x15\0\0\0", "").err().unwrap();
    assert!(old.code() == ErrorCode::Unsupported && old.to_string().contains("CBL"));
}

#[test]
fn renlib_is_read_with_or_without_its_header() {
    let nodes: &[u8] =
        b"\x78\x08one\x08two\0\x69\xc1\0\x01a\0\x00\x00\x79\x48\x08\xb0\xd7\xc6\xe5\xba\xc3\0";
    let header: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";
    for bytes in [nodes.to_vec(), [header, nodes].concat(), [header, b"\0\0", nodes].concat()] {
        let loaded = opened(&bytes, "encoding=gbk").unwrap();
        assert_eq!(outline(&loaded.record), "1:7,7{one\ntwo}<6,8:a> 2:6,8 2:pass 3:7,8{白棋好}");
        assert_eq!(loaded.summary.skipped, []);
    }
}

#[test]
fn renlib_is_written_in_its_readers_code_page() {
    for (comment, bytes) in [
        ("白棋必胜，这是花月开局的基本变化", &b"\xb0\xd7\xc6\xe5"[..]),
        ("Чёрные выигрывают", b"\xd7\xb8\xf0"),
    ] {
        let record = imported(&format!("(;GM[4]SZ[15]RU[standard];B[hh]C[{comment}])")).record;
        assert!(written(&record, "lib").0[24..].starts_with(bytes), "{comment}");
        assert_eq!(left_out(&record, "lib"), [Content::Rule]);
    }
    let large = imported("(;GM[4]SZ[20];B[hh])").record;
    assert!(matches!(
        Format::RenLib.write(large.borrowed().into()),
        Err(RecordError::Unfit { .. })
    ));
}

#[test]
fn dhtmlxq_is_found_in_a_page_however_that_keeps_its_moves() {
    for script in [
        "[DhtmlXQ_movelist]77477062[/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]",
        "[0_1_0]77477062[/0_1_0][0_2_1]7242[/0_2_1]",
        "[DhtmlXQ_move'+'list]7747\n7062[/DhtmlXQ_move'+'list][DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move]",
    ] {
        let page = format!(
            "<!DOCTYPE html>\n<script>for\n(;B[i];) {{}}</script><div>[DhtmlXQiFrame]<br>\n\
             [DhtmlXQ_binit][/DhtmlXQ_binit][DhtmlXQ_movelist][/DhtmlXQ_movelist]<br>\n\
             [DhtmlXQ_red]A &amp; B[/DhtmlXQ_red][DhtmlXQ_result]红先负[/DhtmlXQ_result]\n\
             [DhtmlXQ_comment1_2]1 &lt; 2||three<br>[/DhtmlXQ_comment1_2][/DhtmlXQiFrame]</div>\n\
             <script>var DhtmlXQ_movelist = '{script}';</script>"
        );
        let record = imported(&page).record;
        assert_eq!(outline(&record), "1:h2e2 2:h9g7 2:h7e7{1 < 2\nthree}");
        assert_eq!([tag(&record, "Red"), tag(&record, "Result")], ["A & B", "0-1"]);
    }
}

#[test]
fn damage_in_dhtmlxq_is_named() {
    let game = |fields: &str| format!("[DhtmlXQ]\n{fields}\n[/DhtmlXQ]");
    for fields in [
        "[DhtmlXQ_movelist]774770[/DhtmlXQ_movelist]",
        "[DhtmlXQ_movelist]7747[DhtmlXQ_red]a[/DhtmlXQ_red]",
        "[DhtmlXQ_binit]0919[/DhtmlXQ_binit]",
    ] {
        assert_eq!(refusal(&game(fields)).line(), Some(2), "{fields}");
    }
    let stray = imported(&game(
        "[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][DhtmlXQ_move_5_1_1]1747[/DhtmlXQ_move_5_1_1]",
    ));
    assert!(matches!(stray.warnings[..], [RecordWarning::VariationCut(_)]));
}

const RIF: &str = r#"<?xml version="1.0"?>
<database version="1.0">
<!-- &copy; <game id="0"> -->
<countries><country id="1" name="Estonia"/></countries>
<cities><city id="1" country="1" name="Tallinn"/></cities>
<rules><rule id="1" name="Taraguchi-10" category="1"/><rule id="2" name="Swap 2"><info>x</info></rule></rules>
<players><player id="1" name="First" surname="Player" country="1"/><player id="2" surname="Second"/></players>
<tournaments><tournament id="1" name="Town &amp; Gown" city="1" country="1" start="2020-08-01" rule="2"/></tournaments>
<games>
<game id="1" tournament="1" round="3" rule="1" black="1" white="2" bresult="0.5" alt="i8" swap="R">
<move>h8 h9 j10</move><info>a &lt; b</info></game>
<game id="2" tournament="1" black="2" white="1" bresult="1"><move>h8 i9
<game id="3" tournament="1" black="2" white="9" bresult="0"><move>h8
i9 i9 a1</move></game>
<game id="4" tournament="1" black="2" white="1" bresult="0"><move>h8 a1</move></game>
</games>
</database>"#;

#[test]
fn the_rifs_games_take_names_from_its_tables_and_fail_one_by_one() {
    let game = |number| opened(RIF.as_bytes(), &format!("game={number}"));
    let rule = |record: &AnyRecord| {
        exported(record, "native").split("rule=").nth(1).unwrap()[..5].to_owned()
    };
    let first = game(1).unwrap();
    assert_eq!(first.summary.games, 4);
    assert_eq!(outline(&first.record), "{a < b} 1:7,7 2:6,7 3:5,9");
    assert_eq!(
        ["Event", "Site", "Date", "Black", "White", "Result"].map(|name| tag(&first.record, name)),
        ["Town & Gown", "Tallinn, Estonia", "2020.08.01", "First Player", "Second", "1/2-1/2"]
    );
    assert_eq!(rule(&first.record), "renju");
    assert_eq!([2, 3].map(|number| game(number).err().unwrap().line()), [Some(12), Some(14)]);
    assert_eq!(rule(&game(4).unwrap().record), "stand");
}

#[test]
fn passes_that_end_a_game_survive_sgf_and_renlib_warns_of_them() {
    let drawn = imported("(;GM[4]RU[renju];B[hh];W[ih];B[ii];W[];B[]PLAYED[])").record;
    let again = imported(&exported(&drawn, "sgf")).record;
    assert_eq!(outline(&again), "1:7,7 2:7,8 3:8,8 4:pass 5:pass");
    assert!(left_out(&drawn, "lib").contains(&Content::FinalPasses));

    let going_on = imported("(;GM[4]RU[renju];B[hh];W[ih];B[ii];W[];B[jj])").record;
    assert!(!exported(&going_on, "sgf").contains("PLAYED"));
    assert_eq!(left_out(&going_on, "lib"), []);
}
