//! The rules of a save, case by case. `tests/protocol/saving.rs` has the law that they serve.

use std::fs;

use encoding_rs::{BIG5, GBK, UTF_8, UTF_16LE};

use super::support::{APPEND, Run, count_files, file, game_in};
use crate::library::BackupReason::{Foreign, Guessed, Had, OtherGame, Reencoded};
use crate::library::{FileError, FileWarning, SaveOptions};
use crate::model::ErrorCode;
use crate::records::encoding::encode;
use crate::records::tests::support::{exported, imported, outline, written};
use crate::records::{Content, Format, RecordWarning};

/// A game as boardline writes it.
fn ours(game: &str) -> String {
    exported(&imported(game).record, "pgn")
}

fn collection(games: &[&str]) -> String {
    games.iter().map(|game| ours(game) + "\n").collect()
}

#[test]
fn a_game_saved_into_its_collection_replaces_only_itself() {
    let game =
        |name| format!("[Event \"{name}\"]\r\n\r\n1. 炮二平五 馬８進７ 2. 馬二進三 車９平８ *");
    // The longer is checked by its neighbours alone.
    for others in [1, 100] {
        let before = format!("標題\r\n{}", (game("甲") + "\r\n\r\n").repeat(others));
        let after = format!("\r\n\r\n{}\r\n", game("丙"));
        for (encoding, mark) in [(UTF_8, ""), (GBK, ""), (BIG5, ""), (UTF_16LE, "\u{feff}")] {
            let old = encode(&format!("{mark}{before}{}{after}", game("乙")), encoding);
            let (folder, path) = file("games.txt", &old);
            let mut run = Run::loading(&path, &format!("game={}", others + 1));
            let first =
                if [GBK, BIG5].contains(&encoding) { Guessed(encoding.name()) } else { Foreign };
            for (comment, backup) in [("马 🐎", Some(first)), ("🐎\nagain", None)] {
                assert_eq!(run.comment(comment).save(&path), backup);
                let bytes = fs::read(&path).unwrap();
                assert!(bytes.starts_with(&encode(&format!("{mark}{before}"), encoding)));
                assert!(bytes.ends_with(&encode(&after, encoding)));
                assert_eq!(game_in(&path, others + 1), outline(&run.record));
            }
            assert_eq!(fs::read(path.with_extension("txt.bak")).unwrap(), old);
            assert_eq!(count_files(&folder), 2);
        }
    }
}

#[test]
fn a_collection_keeps_the_encoding_that_was_named_for_it() {
    let (_folder, path) = file("a.pgn", encode("[Red \"甲\"] h2e2 *\n[Red \"B\"] b2e2 *", BIG5));
    let mut run = Run::loading(&path, "game=2 encoding=big5");
    assert_eq!(run.comment("好").save(&path), Some(Foreign));
    let text = BIG5.decode(&fs::read(&path).unwrap()).0.into_owned();
    assert!(text.contains('甲') && text.contains("{好}"), "{text}");
}

#[test]
fn a_collection_that_cannot_hold_a_game_becomes_utf8() {
    let save = exported(&imported("h2e2 {红方以中炮开局，黑方应以屏风马}").record, "native");
    let (_folder, path) = file("games.txt", encode(&save.repeat(2), GBK));
    let first = game_in(&path, 1);
    assert_eq!(Run::loading(&path, "game=2").comment("🐎").save(&path), Some(Reencoded("GBK")));
    assert_eq!([game_in(&path, 1), game_in(&path, 2)], [first, "1:h2e2{🐎}".into()]);
}

#[test]
fn a_game_is_found_again_wherever_it_has_moved() {
    let (folder, path) = file("games.pgn", collection(&["h2e2", "b2e2"]));
    let mut run = Run::loading(&path, "game=2");
    fs::write(&path, collection(&["c3c4", "h2e2 {theirs}", "b2e2"])).unwrap();
    assert_eq!(run.comment("ours").save(&path), None);
    let expected = collection(&["c3c4", "h2e2 {theirs}", "b2e2 {ours}"]);
    assert_eq!((fs::read_to_string(&path).unwrap(), count_files(&folder)), (expected, 1));
}

#[test]
fn twins_are_told_apart_and_one_game_is_not_changed_twice_over() {
    let (_folder, path) = file("games.pgn", collection(&["h2e2"; 3]));
    let [mut first, mut third, mut rival] =
        [1, 3, 1].map(|game| Run::loading(&path, &format!("game={game}")));
    assert_eq!([first.comment("a").save(&path), third.comment("c").save(&path)], [None, None]);
    let refusal = rival.comment("b").save_with(&path, SaveOptions::default()).unwrap_err();
    assert!(matches!(refusal, FileError::Changed { games: 3, .. }));
    assert_eq!(fs::read_to_string(&path).unwrap(), collection(&["h2e2 {a}", "h2e2", "h2e2 {c}"]));
}

#[test]
fn a_collection_gives_way_to_one_game_only_when_told_to() {
    let old = collection(&["h2e2", "b2e2"]);
    let (_folder, path) = file("games.pgn", &old);
    let mut run = Run::importing("c3c4");
    let refusal = run.save_with(&path, SaveOptions::default()).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::Exists);
    assert!(["append=on", "replace=on"].iter().all(|way| refusal.to_string().contains(way)));
    run.save_with(&path, SaveOptions { replace: true, ..SaveOptions::default() }).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), ours("c3c4"));
    assert_eq!(fs::read_to_string(path.with_extension("pgn.bak")).unwrap(), old);
}

#[test]
fn only_our_own_text_of_an_unfinished_game_may_lose_moves() {
    let chinese = exported(&imported("h2e2 h9g7").record, "pgn-chinese");
    for (old, reason) in [
        (ours("h2e2 h9g7"), None),
        (chinese, None),
        (ours("h2e2 {a} (b2e2) h9g7"), None),
        (ours("h2e2 h9g7 {a}"), Some(Had(Content::Comments))),
        (ours("h2e2 h9g7!"), Some(Had(Content::Marks))),
        (ours("h2e2 h9g7 0-1"), Some(Had(Content::Moves))),
        (ours("h2e2 h9g7").replace("H2-E2", "H2-E2 $14"), Some(Foreign)),
        ("h2e2 h9g7".into(), Some(Foreign)),
    ] {
        let (_folder, path) = file("game.pgn", &old);
        assert_eq!(Run::loading(&path, "").take_back().save(&path), reason, "{old}");
    }
}

#[test]
fn another_game_is_kept_unless_the_new_one_continues_it() {
    for (old, reason) in [
        (" \n".into(), None),
        (ours("h2e2"), None),
        (ours("b2e2"), Some(OtherGame)),
        (ours("h2e2 h9g7 h0g2"), Some(OtherGame)),
        (ours("[Red \"someone\"] h2e2"), Some(OtherGame)),
        (ours("h2e2 (b2e2)"), Some(Had(Content::Variations))),
        ("Dear diary".into(), Some(Foreign)),
    ] {
        let (_folder, path) = file("game.pgn", &old);
        assert_eq!(Run::importing("h2e2 h9g7").save(&path), reason, "{old}");
    }
}

#[test]
fn one_backup_serves_a_run_for_all_that_it_holds() {
    let (folder, path) = file("games.pgn", "[A \"1\"] h2e2 *\n[A \"2\"] b2e2 *\n[A \"3\"] c3c4 *");
    let mut run = Run::loading(&path, "");
    assert_eq!(run.comment("first thought").save(&path), Some(Foreign));
    assert_eq!(run.comment("second").save(&path), None);
    run.load(&path, "game=2");
    assert_eq!(run.comment("too").save(&path), None);
    assert_eq!(count_files(&folder), 2);

    // Someone's later note is in no backup, even once we have written it again.
    Run::loading(&path, "game=2").comment("too; theirs").save(&path);
    run.load(&path, "game=2");
    assert_eq!(run.comment("too; theirs; ours").save(&path), None);
    assert_eq!(run.comment("ours").save(&path), Some(Had(Content::Comments)));

    fs::remove_file(path.with_extension("pgn.bak2")).unwrap();
    run.load(&path, "game=3");
    assert_eq!(run.save(&path), Some(Foreign));
}

#[test]
fn each_other_game_gets_a_backup_of_its_own() {
    let (_folder, path) = file("game.txt", "first");
    let mut run = Run::importing("h2e2");
    assert_eq!(run.save(&path), Some(Foreign));
    run.import("b2e2");
    assert_eq!(run.save(&path), Some(OtherGame));
    assert_eq!(fs::read(path.with_extension("txt.bak")).unwrap(), b"first");
    assert_eq!(game_in(&path.with_extension("txt.bak2"), 1), "1:h2e2");
}

#[test]
fn our_own_file_needs_no_backup_in_any_format() {
    let folder = tempfile::tempdir().unwrap();
    for (game, extensions) in [
        ("[Red \"甲\"] h2e2 {好} h9g7", "txt pgn wxf xqf ubb svg fen"),
        ("(;GM[4]SZ[15]PB[Ann];B[hh]C[good];W[ii])", "txt sgf psq lib svg fen"),
    ] {
        for extension in extensions.split(' ') {
            let path = folder.path().join(format!("{}.{extension}", game.len()));
            assert_eq!(
                [(); 2].map(|()| Run::importing(game).save(&path)),
                [None; 2],
                "{extension}"
            );
        }
    }
    for extension in ["txt", "pgn", "wxf", "xqf", "ubb"] {
        let path = folder.path().join(format!("undone.{extension}"));
        let mut run = Run::importing("[Red \"甲\"] h2e2 h9g7 h0g2");
        assert_eq!([run.save(&path), run.take_back().save(&path)], [None; 2], "{extension}");
        assert_eq!(Run::loading(&path, "").take_back().save(&path), None, "{extension}");
    }
}

#[test]
fn a_diagram_is_kept_once_someone_has_drawn_on_it() {
    let drawn = exported(&imported("h2e2").record, "svg");
    let (_folder, path) = file("a.svg", &drawn);
    assert_eq!(Run::importing("b2e2").save(&path), None);
    fs::write(&path, drawn.replace("</svg>", "<text>mine</text></svg>")).unwrap();
    assert_eq!(Run::importing("b2e2").save(&path), Some(Foreign));
}

#[test]
fn a_format_tells_what_it_leaves_out() {
    let (_folder, path) = file("game.wxf", "FORMAT WXF\nSTART{ C2.5 {a} (C8.5) }END");
    let warnings = Run::loading(&path, "").save_with(&path, SaveOptions::default()).unwrap();
    let what = vec![Content::Variations, Content::Comments];
    assert_eq!(
        warnings[0],
        FileWarning::Record(RecordWarning::LeftOut {
            format: crate::records::FormatName::Wxf,
            what
        })
    );
    assert!(matches!(warnings[1], FileWarning::BackedUp { .. }));
}

#[test]
fn appending_makes_and_extends_a_collection_of_any_length() {
    let folder = tempfile::tempdir().unwrap();
    for (extension, games) in [
        ("pgn", ["h2e2 {好}", "b2e2"]),
        ("wxf", ["h2e2", "b2e2"]),
        ("ubb", ["h2e2 {好}", "b2e2"]),
        ("sgf", ["(;GM[4];B[hh]C[好](;W[aa])(;W[bb]))", "a1"]),
        ("txt", ["h8", "h2e2 {好}"]),
    ] {
        let path = folder.path().join(format!("a.{extension}"));
        let mut count = 0;
        for copies in [1, 1000] {
            if count > 0 {
                fs::write(&path, fs::read(&path).unwrap().repeat(copies)).unwrap();
                count *= copies;
            }
            for game in games {
                let mut run = Run::importing(game);
                assert_eq!(run.save_with(&path, APPEND), Ok(Vec::new()));
                count += 1;
                assert_eq!(game_in(&path, count), outline(&run.record), "{extension}");
                assert_eq!(run.save(&path), None, "{extension}");
            }
        }
    }
    assert_eq!(count_files(&folder), 5);
}

#[test]
fn an_append_is_in_the_encoding_of_games_far_from_either_end() {
    let plain = "[Event \"plain\"] 1. h2e2 h9g7 *\n".repeat(10_000);
    let chinese = "[Red \"许银川\"] 1. 炮二平五 马８进７ 2. 马二进三 车９平８ *\n".repeat(20);
    let (_folder, path) = file("a.pgn", encode(&[&plain, &chinese, &*plain].concat(), GBK));
    Run::importing("h2e2 {好棋}").save_with(&path, APPEND).unwrap();
    assert_eq!(game_in(&path, 20_021), "1:h2e2{好棋}");
    assert!(fs::read(&path).unwrap().ends_with(&encode("{好棋}\n*\n", GBK)));
}

#[test]
fn what_cannot_be_saved_leaves_the_file_alone() {
    let as_sgf = SaveOptions { format: Some(Format::Sgf), ..APPEND };
    let reserved = ["d.png", "a.pdf", "a.json", "a.MD", "a.docx"];
    let others = [("a.psq", APPEND), ("a.lib", APPEND), ("a.pgn", APPEND), ("a.pgn", as_sgf)];
    for (name, options) in
        reserved.map(|name| (name, SaveOptions::default())).into_iter().chain(others)
    {
        let (folder, path) = file(name, "[A \"1\"] h2e2 *");
        let error = Run::importing("h8").save_with(&path, options).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Unsupported, "{name}");
        assert_eq!(fs::read(path).unwrap(), b"[A \"1\"] h2e2 *");
        assert_eq!(count_files(&folder), 1);
    }
}

#[test]
fn a_binary_file_of_another_game_is_kept() {
    let (_folder, path) = file("a.xqf", written(&imported("h2e2 {a}").record, "xqf").0);
    assert_eq!(Run::importing("b2e2").save(&path), Some(OtherGame));
    assert_eq!(game_in(&path.with_extension("xqf.bak"), 1), "1:h2e2{a}");
}

#[test]
fn a_game_takes_the_headers_of_its_collection() {
    let (_folder, path) = file("games.txt", "红方：甲\n1. 炮二平五\n\n红方：乙\n1. 炮八平五\n");
    assert_eq!(Run::loading(&path, "game=1").save(&path), Some(Foreign));
    assert!(fs::read_to_string(&path).unwrap().contains("Red: 甲\n"));
    assert_eq!(game_in(&path, 2), "1:b2e2");
}
