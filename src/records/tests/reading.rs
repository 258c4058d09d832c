//! Variations, comments and marks, as other programs write them.

use super::support::{exported, given, imported, outline, refusal};
use crate::games::gomoku::Point;
use crate::model::{ErrorCode, GameText};
use crate::records::{AnyRecord, RecordWarning, Skipped, import, with_record};
use crate::reference;

#[test]
fn notes_and_variations_find_their_moves() {
    for (text, expected) in [
        (
            "{ intro }\n1. h2e2! {a} ({why} 1. b2e2 $6 (1. c3c4) b9c7) h9g7 ; b\n1-0 {c}",
            "{intro} 1:h2e2!{a} 2:h9g7{b\nc} 1:b2e2?!{why} 2:b9c7 1:c3c4",
        ),
        ("1. h2e2 {a} (1. C2.5 {b} b9c7) h9g7", "1:h2e2{a\nb} 2:h9g7 2:b9c7"),
        ("[Event \"a\"] (1. b2e2) 1. h2e2", "1:h2e2 1:b2e2"),
        (
            "(;GM[4]C[intro];C[a\\]]B[hh]TE[2](;W[ii];C[b])(;C[why];W[gg]DO[]))",
            "{intro} 1:7,7!!{a]} 2:8,8{b} 2:6,6?!{why}",
        ),
        ("(;B[hh];W[];B[ii];W[]C[end];B[tt])", "1:7,7 2:pass 3:8,8{end}"),
        ("h8 # centre\ni9", "1:7,7{centre} 2:6,8"),
    ] {
        assert_eq!(outline(&imported(text).record), expected, "{text}");
    }
}

#[test]
fn a_bad_move_cuts_its_variation_and_refuses_a_main_line() {
    for (text, expected) in [
        ("1. h2e2 (1. b2e2 a1a5 c3c4) h9g7", "1:h2e2 2:h9g7 1:b2e2"),
        ("(;B[hh](;W[ii])(;B[aa];W[bb]))", "1:7,7 2:8,8"),
        ("(;B[hh](;W[ii])(;AB[aa];W[bb]))", "1:7,7 2:8,8"),
    ] {
        let loaded = imported(text);
        assert_eq!(outline(&loaded.record), expected);
        assert!(matches!(loaded.warnings[..], [RecordWarning::VariationCut(_)]), "{text}");
    }
    let text = "1. h2e2 h9g7\n2. a1a5 b9c7";
    assert_eq!((refusal(text).code(), refusal(text).line()), (ErrorCode::BadRecord, Some(2)));
    let salvaged = import(text, &given("salvage=on")).ok().unwrap();
    assert_eq!(outline(&salvaged.record), "1:h2e2 2:h9g7");
    assert!(matches!(salvaged.warnings[..], [RecordWarning::Salvaged(_)]));
}

#[test]
fn only_what_has_no_place_is_skipped() {
    assert_eq!(imported("1. h2e2 $14 {a} (b2e2)").summary.skipped, [Skipped::Glyphs]);
}

#[test]
fn a_tag_keeps_its_quotes_and_brackets_in_a_save_of_version_1() {
    let save = "newgame gomoku\n# [Title \"[“Open”] final\"]\nposition startpos moves h8";
    let tags = with_record!(imported(save).record.borrowed(), record => record.tags());
    assert_eq!(tags.get("Title"), Some("[“Open”] final"));
}

#[test]
fn a_save_of_version_2_is_a_plain_script() {
    let record = imported("[Red \"A B\"] 1. h2e2! {a\"} (1. b2e2) h9g7").record;
    assert_eq!(
        exported(&record, "native"),
        "# boardline save, version 2\n\
         newgame xiangqi rule=standard first=red level=10 seed=0\n\
         variation h2e2\nmark !\ncomment \"a\\\"\"\nvariation h9g7\ntag Red \"A B\"\n\
         goto start\nvariation b2e2\n\
         goto start\nvariation h2e2 h9g7\n"
    );
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn annotated_games_as_people_saved_them_load_whole() {
    for row in reference::rows("library/expected.tsv") {
        let [name, game, _, plies, nodes, comments, end, note] = &row[..] else {
            panic!("{row:?}")
        };
        let path = reference::path("library").join(name);
        let game = if game == "-" { "1" } else { game };
        let loaded = crate::records::import_file(
            &std::fs::read(path).unwrap(),
            &given(&format!("game={game}")),
        );
        let is_damaged = ["leaves", "old zlib"].iter().any(|it| note.starts_with(it));
        if is_damaged {
            assert!(loaded.is_err(), "{name}");
            continue;
        }
        let loaded = loaded.unwrap_or_else(|error| panic!("{name}: {error}"));
        // The reference counts the moves from a start that no game can reach, but plays none.
        if !["start lacks a general", "a piece"].iter().any(|it| note.starts_with(it)) {
            assert_eq!(loaded.summary.moves.to_string(), *plies, "{name}");
            assert_eq!(final_position(&loaded.record), *end, "{name}");
        }
        if note.contains("illegal move(s) in variations") {
            assert!(matches!(loaded.warnings[0], RecordWarning::VariationCut(_)), "{name}");
            continue;
        }
        let found = with_record!(loaded.record.borrowed(), record => {
            let comments = record.tree.annotations().filter(|(_, note)| !note.comment.is_empty());
            [record.tree.move_count(), comments.count()].map(|count| count.to_string())
        });
        assert_eq!(found.each_ref(), [nodes, comments], "{name}");
    }
}

/// Xiangqi's board and turn; Gomoku's moves, from 1.
fn final_position(record: &AnyRecord) -> String {
    let words: Vec<String> = match record {
        AnyRecord::Xiangqi(record) => {
            record.game_at(record.end()).fen().split(' ').take(2).map(Into::into).collect()
        }
        AnyRecord::Gomoku(record) => {
            let word = |point: Point| format!("{},{}", point.row() + 1, point.col() + 1);
            record.tree.main_line().map(|mv| mv.point().map_or("pass".into(), word)).collect()
        }
        AnyRecord::Snake(_) => Vec::new(),
    };
    words.join(" ")
}
