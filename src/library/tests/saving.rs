//! No save loses work.

use std::fs;
use std::path::Path;

use encoding_rs::{BIG5, GBK, UTF_8, UTF_16LE};

use crate::library::{Archive, Origin, SaveOptions};
use crate::model::ErrorCode;
use crate::record::tests::support::{self, file, given, outline};
use crate::record::{AnyRecord, Content, Format, RecordError, RecordWarning, encoding};

const APPEND: SaveOptions = SaveOptions { format: None, append: true, replace: false };

struct Loaded {
    record: AnyRecord,
    origin: Option<Origin>,
}

fn load(path: &Path, pairs: &str) -> Loaded {
    let (loaded, origin) = Archive::default().load(path, &given(pairs)).unwrap();
    Loaded { record: loaded.record, origin }
}

fn imported(text: &str) -> Loaded {
    Loaded { record: support::imported(text).record, origin: None }
}

fn save_with(
    game: &mut Loaded,
    path: &Path,
    options: SaveOptions,
) -> Result<Vec<RecordWarning>, RecordError> {
    let saved =
        Archive::default().save(game.record.borrowed(), path, options, game.origin.as_ref())?;
    game.origin = saved.origin;
    Ok(saved.warnings)
}

/// What the old file had, if it was kept.
fn save(game: &mut Loaded, path: &Path) -> Option<Content> {
    let warnings = save_with(game, path, SaveOptions::default()).unwrap();
    warnings.iter().find_map(|warning| match warning {
        RecordWarning::BackedUp { had, .. } => Some(*had),
        _ => None,
    })
}

fn take_back(game: &mut Loaded) {
    let AnyRecord::Xiangqi(record) = &mut game.record else { panic!() };
    record.tree.remove(record.end());
    record.cursor = record.end();
}

#[test]
fn a_game_saved_into_its_collection_replaces_only_itself() {
    let game = |name| format!("[Event \"{name}\"]\r\n\r\n1. 炮二平五 馬８進７ *");
    let before = format!("標題\r\n{}\r\n\r\n", game("甲"));
    let after = format!("\r\n\r\n{}\r\n廣告", game("丙"));
    for encoding in [UTF_8, GBK, BIG5, UTF_16LE] {
        let encode = |text: &str| encoding::encode(text, encoding);
        let (folder, path) = file("games.txt", encode(&format!("{before}{}{after}", game("乙"))));
        let mut second = load(&path, "game=2");
        for comment in ["马 🐎", "马 🐎 again"] {
            let AnyRecord::Xiangqi(record) = &mut second.record else { panic!() };
            record.tree.annotate(record.cursor, |note| note.comment = comment.to_owned());
            assert_eq!(save_with(&mut second, &path, SaveOptions::default()), Ok(Vec::new()));
            let bytes = fs::read(&path).unwrap();
            assert!(bytes.starts_with(&encode(&before)) && bytes.ends_with(&encode(&after)));
            assert_eq!(outline(&load(&path, "game=2").record), outline(&second.record));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_change_on_disk_ends_the_tie() {
    let (folder, path) = file("games.pgn", "[A \"1\"] h2e2 *\n[A \"2\"] b2e2 *");
    let mut game = load(&path, "game=2");
    let changed = "[A \"1\"] h2e2 *\n[A \"3\"] c3c4 *";
    fs::write(&path, changed).unwrap();
    let refusal = save_with(&mut game, &path, SaveOptions::default()).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::Exists);
    save_with(&mut game, &path, SaveOptions { replace: true, ..Default::default() }).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("games.pgn.bak")).unwrap(), changed);
}

#[test]
fn the_old_file_is_kept_only_if_it_had_what_the_save_lacks() {
    for (old, had) in [
        ("h2e2 h9g7", None),
        ("h2e2 {a} (b2e2) h9g7", None),
        ("h2e2 h9g7 {a}", Some(Content::Comments)),
        ("h2e2 h9g7!", Some(Content::Marks)),
        ("h2e2 (a1a5) h9g7", Some(Content::Unread)),
    ] {
        let (_folder, path) = file("game.pgn", old);
        let mut game = load(&path, "");
        take_back(&mut game);
        assert_eq!(save(&mut game, &path), had, "{old}");
    }
    for (old, had) in [
        ("", None),
        ("h2e2", None),
        ("b2e2", Some(Content::OtherGames)),
        ("[Red \"someone\"] h2e2", Some(Content::OtherGames)),
        ("h2e2 (b2e2)", Some(Content::Variations)),
        ("Dear diary", Some(Content::Unread)),
    ] {
        let (_folder, path) = file("game.pgn", old);
        assert_eq!(save(&mut imported("h2e2 h9g7"), &path), had, "{old}");
    }
}

#[test]
fn no_backup_is_written_over() {
    let (folder, path) = file("game.txt", "first");
    save(&mut imported("h2e2"), &path);
    save(&mut imported("b2e2"), &path);
    assert_eq!(fs::read(folder.path().join("game.txt.bak")).unwrap(), b"first");
    assert_eq!(outline(&load(&folder.path().join("game.txt.bak2"), "").record), "1:h2e2");
}

#[test]
fn a_format_tells_what_it_leaves_out() {
    let (_folder, path) = file("game.wxf", "FORMAT WXF\nSTART{ C2.5 {a} (C8.5) }END");
    let warnings = save_with(&mut load(&path, ""), &path, SaveOptions::default()).unwrap();
    let what = vec![Content::Variations, Content::Comments];
    assert_eq!(warnings[0], RecordWarning::LeftOut { format: "wxf", what });
    assert!(matches!(warnings[1], RecordWarning::BackedUp { .. }));
}

#[test]
fn appending_makes_and_extends_a_collection() {
    let folder = tempfile::tempdir().unwrap();
    for (name, games) in [
        ("a.pgn", ["h2e2", "b2e2"]),
        ("a.wxf", ["h2e2", "b2e2"]),
        ("a.sgf", ["h8", "a1"]),
        ("a", ["h8", "h2e2"]),
    ] {
        let path = folder.path().join(name);
        for game in games {
            assert_eq!(save_with(&mut imported(game), &path, APPEND), Ok(Vec::new()));
        }
        for (number, game) in (1..).zip(games) {
            assert_eq!(
                outline(&load(&path, &format!("game={number}")).record),
                outline(&imported(game).record)
            );
        }
    }
}

#[test]
fn what_cannot_be_saved_leaves_the_file_alone() {
    let as_sgf = SaveOptions { format: Some(Format::Sgf), append: true, replace: false };
    for (name, options) in
        [("d.png", SaveOptions::default()), ("a.psq", APPEND), ("a.pgn", APPEND), ("a.pgn", as_sgf)]
    {
        let (folder, path) = file(name, "[A \"1\"] h2e2 *");
        let error = save_with(&mut imported("h8"), &path, options).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Unsupported, "{name}");
        assert_eq!(fs::read(path).unwrap(), b"[A \"1\"] h2e2 *");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_game_takes_the_headers_of_its_collection() {
    let (_folder, path) = file("games.txt", "红方：甲\n1. 炮二平五\n\n红方：乙\n1. 炮八平五\n");
    assert_eq!(save(&mut load(&path, "game=1"), &path), None);
    assert!(fs::read_to_string(&path).unwrap().contains("Red: 甲\n"));
    assert_eq!(outline(&load(&path, "game=2").record), "1:b2e2");
}

#[test]
fn a_run_of_appends_notices_another_writer_and_keeps_the_tie() {
    let (folder, path) = file("games.pgn", "");
    let mut archive = Archive::default();
    let mut game = imported("h2e2 h9g7");
    for round in 0..8 {
        if round == 4 {
            fs::write(&path, "[A \"1\"] b2e2").unwrap();
        }
        game.origin = archive.save(game.record.borrowed(), &path, APPEND, None).unwrap().origin;
    }
    take_back(&mut game);
    assert_eq!(save(&mut game, &path), None);
    let moves = |game| support::load(&path, &format!("game={game}")).summary.moves;
    assert_eq!([1, 2, 3, 4, 5].map(moves), [1, 2, 2, 2, 1]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
