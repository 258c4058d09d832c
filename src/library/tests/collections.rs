//! Collections, to list and to use as a book.

use std::fs;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use super::support::file;
use crate::games::Xiangqi;
use crate::library::{Archive, FileWarning, Filter, Selection, read_book};
use crate::model::{Game, GameResult, GameText, Side};
use crate::records::encoding::encode;
use crate::records::tests::support::{given, outline};
use crate::search::Signals;

const GAMES: &str = "\
[Red \"Ann\"] [Event \"Open\"] 1. h2e2 (1. c3c4) h9g7 2. b0c2 i9h9 1-0
[Red \"Bob\"] [Black \"Anna\"] 1. b0c2 h9g7 2. h2e2 g6g5 0-1
[Red \"Cy\"] 1. a1a5 *
[Red \"?\"] 1. h2e2 h9g7 2. b0c2 i9h9 3. c2b0 h9i9 4. b0c2 i9h9 1/2-1/2
[Red \"Theory\"] 1. h2e2 (1. g3g4) *";

#[test]
fn a_file_that_changes_between_loads_is_read_again() {
    let (_folder, path) = file("a.pgn", "");
    let mut archive = Archive::default();
    for mv in ["h2e2", "b2e2", "c3c4", "h2e2"] {
        fs::write(&path, mv).unwrap();
        let (loaded, _) = archive.load(&path, &given("")).ok().unwrap();
        assert_eq!(outline(&loaded.record), format!("1:{mv}"));
    }
}

#[test]
fn a_list_is_paged_and_filtered() {
    let (_folder, path) = file("a.pgn", GAMES);
    let list = |selection| -> Vec<_> {
        Archive::default().list(&path, &selection, &Signals::default()).unwrap().collect()
    };
    let numbers =
        |selection| -> Vec<_> { list(selection).iter().map(|entry| entry.game).collect() };
    let all = list(Selection::default());
    let first = all[0].facts.as_ref().unwrap();
    assert_eq!((first.plies, first.result), (4, Some(GameResult::Win(Side::First))));
    assert!(
        all.len() == 5
            && all[2].facts.is_err()
            && all[3].facts.as_ref().unwrap().players.is_empty()
    );
    assert_eq!(numbers(Selection { skip: 1, count: Some(2), ..Selection::default() }), [2, 3]);
    for (pair, games) in [(("player", "ann"), &[1, 2][..]), (("event", "OPEN"), &[1])] {
        let filter = Filter::read(&[pair].into_iter().collect()).unwrap();
        assert_eq!(numbers(Selection { filter, ..Selection::default() }), games);
    }
}

#[test]
fn a_folder_lists_its_records_and_nothing_else() {
    let (folder, _) = file("b.txt", "h8 i9");
    fs::create_dir(folder.path().join("a")).unwrap();
    for (name, text) in [
        ("a/x.pgn", "h2e2"),
        ("README", "Hello"),
        ("b.txt.bak2", "h8"),
        (".c", "h8"),
        ("d.sgf", "?"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let selection = Selection::default();
    let entries = Archive::default().list(folder.path(), &selection, &Signals::default()).unwrap();
    let found: Vec<_> = entries.map(|entry| (entry.file.unwrap(), entry.facts.is_ok())).collect();
    let expected = [("a/x.pgn", true), ("b.txt", true), ("d.sgf", false)];
    assert_eq!(found, expected.map(|(name, is_read)| (folder.path().join(name), is_read)));
}

#[test]
fn a_book_counts_each_game_once_by_any_order_of_moves() {
    let (_folder, path) = file("a.pgn", GAMES);
    let (book, warning) = read_book(&path, &Signals::default()).unwrap();
    assert!(matches!(warning, Some(FileWarning::GamesLeftOut { count: 1, game: 3, .. })));
    let after = |moves: &str| -> Vec<String> {
        let mut game = Xiangqi::default();
        moves.split_whitespace().for_each(|word| game.play(game.read_move(word).unwrap()));
        let moves = book.moves(&game, &Filter::default()).into_iter();
        moves
            .map(|m| {
                format!(
                    "{} {} +{} ={} -{}",
                    m.mv, m.tally.games, m.tally.wins, m.tally.draws, m.tally.losses
                )
            })
            .collect()
    };
    assert_eq!(after(""), ["h2e2 3 +1 =1 -0", "g3g4 1 +0 =0 -0", "b0c2 1 +0 =0 -1"]);
    assert_eq!(after("h2e2 h9g7 b0c2"), ["i9h9 2 +0 =1 -1", "g6g5 1 +1 =0 -0"]);
}

#[test]
fn a_list_names_a_guessed_encoding_and_takes_another() {
    let (folder, path) = file("a.pgn", encode("[Red \"José Müller\"] h2e2", WINDOWS_1252));
    for path in [&path, folder.path()] {
        let facts = |encoding| {
            let selection = Selection { encoding, ..Selection::default() };
            let entry = Archive::default()
                .list(path, &selection, &Signals::default())
                .unwrap()
                .next()
                .unwrap();
            let facts = entry.facts.unwrap();
            (facts.players[0].1.clone(), facts.guessed_encoding)
        };
        assert_eq!(facts(None), ("José Müller".into(), Some("windows-1252")));
        assert_eq!(facts(Some(WINDOWS_1251)), ("Josй Mьller".into(), None));
    }
}

#[test]
fn a_list_reads_no_further_once_it_is_stopped() {
    let (folder, path) = file("a.pgn", "[Red \"Ann\"] 1. h2e2 *\n".repeat(500));
    for path in [&path, folder.path()] {
        let (signals, selection) = (Signals::default(), Selection::default());
        let mut entries = Archive::default().list(path, &selection, &signals).unwrap();
        assert_eq!(entries.next().unwrap().game, 1);
        signals.raise_stop();
        assert!(entries.count() < 50);
    }
}
