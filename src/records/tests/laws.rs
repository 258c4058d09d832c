//! What is saved loads the same.

use proptest::prelude::*;
use proptest::sample::Index;
use strum::VariantNames;

use super::support::{exported, imported, outline, written};
use crate::games::Hosted;
use crate::model::testing::pairs;
use crate::model::{Ending, GameKind, GameResult, GameText, Mark, NodeId, Side};
use crate::records::text::is_space;
use crate::records::{AnyRecord, NewGame, Record, import_file, with_record};

const TEXT: &str = "(\\PC|[ \n\r\t{}｝\\[\\]();\"“”\\\\#%&:$]|&#125;|\n\\[Event \"a\"\\]|\nFORMAT WXF|\n\n1\\. |END|\\|\\||&lt;|<br>|\\[/DhtmlXQ|\\(;GM\\[4){0,8}";

#[derive(Clone, Debug)]
enum Edit {
    Play(Index),
    Back(Index),
    Comment(String),
    Mark(Index),
    Label(Index, String),
    Tag(&'static str, String),
    End(Index),
    Try(Index),
}

fn edit() -> impl Strategy<Value = Edit> {
    let name = prop::sample::select(&["Event", "Black", "Title", "我的"][..]);
    prop_oneof![
        12 => any::<Index>().prop_map(Edit::Play),
        2 => any::<Index>().prop_map(Edit::Back),
        2 => TEXT.prop_map(Edit::Comment),
        1 => any::<Index>().prop_map(Edit::Mark),
        3 => (any::<Index>(), TEXT).prop_map(|(pick, text)| Edit::Label(pick, text)),
        1 => (name, TEXT).prop_map(|(name, value)| Edit::Tag(name, value)),
        1 => any::<Index>().prop_map(Edit::End),
        1 => any::<Index>().prop_map(Edit::Try),
    ]
}

fn apply<G: Hosted>(record: &mut Record<G>, edit: &Edit) {
    let cursor = record.cursor;
    let game = record.game_at(cursor);
    match edit {
        Edit::Play(pick) if game.outcome().is_none() => {
            record.cursor = record.tree.add(cursor, *pick.get(&game.legal_moves()));
        }
        Edit::Try(pick)
            if cursor != NodeId::ROOT && cursor == record.end() && record.result().is_none() =>
        {
            record.cursor = record.tree.add(cursor, *pick.get(&game.legal_moves()));
            record.set_last_played(cursor, true);
        }
        Edit::Back(pick) => {
            record.cursor = *pick.get(&record.tree.ancestors(cursor).collect::<Vec<_>>())
        }
        Edit::Comment(text) => record.tree.annotate(cursor, |note| note.comment.clone_from(text)),
        Edit::Mark(pick) if cursor != NodeId::ROOT => {
            record.tree.annotate(cursor, |note| note.mark = pick.get(Mark::VARIANTS).parse().ok());
        }
        // Of Xiangqi's formats, only the native one has labels.
        Edit::Label(pick, text) if G::KIND == GameKind::Gomoku => {
            let children = record.tree.children(cursor).filter_map(|id| record.tree.mv(id));
            let mut cells: Vec<_> = children.filter_map(|&mv| G::destination(mv)).collect();
            cells.extend(game.size().cells().step_by(40));
            record.set_label(cursor, *pick.get(&cells), text);
        }
        Edit::Tag(name, value) => drop(record.set_tag(name, value)),
        Edit::End(pick) if game.judge().is_none() => {
            let endings = [
                Ending::Resignation(Side::First),
                Ending::Agreement,
                Ending::Forfeit(Side::Second),
            ];
            let ending = if G::KIND.has_two_sides() { *pick.get(&endings) } else { endings[0] };
            record.tree.annotate(cursor, |note| note.ending = Some(ending));
        }
        _ => {}
    }
}

fn edited(kind: GameKind, settings: &str, edits: &[Edit]) -> AnyRecord {
    let mut record = NewGame { seed: Some(0), ..NewGame::read(kind, &pairs(settings)).unwrap() }
        .start()
        .unwrap()
        .0;
    for edit in edits {
        match &mut record {
            AnyRecord::Snake(record) => apply(&mut **record, edit),
            AnyRecord::Gomoku(record) => apply(&mut **record, edit),
            AnyRecord::Xiangqi(record) => apply(&mut **record, edit),
        }
    }
    record
}

/// Other programs' formats have no way to keep the white space around a text.
fn trimmed(edits: &[Edit]) -> Vec<Edit> {
    let trim = |edit: &Edit| match edit {
        Edit::Comment(text) => Edit::Comment(text.trim_matches(is_space).into()),
        Edit::Tag(name, value) => {
            Edit::Tag(name, value.replace(char::is_control, " ").trim_matches(is_space).into())
        }
        other => other.clone(),
    };
    edits.iter().map(trim).collect()
}

/// All of a record but its tree's moves and notes.
fn particulars(record: &AnyRecord) -> String {
    with_record!(record.borrowed(), record => {
        let tree = &record.tree;
        let nodes = || tree.preorder(NodeId::ROOT);
        let endings: Vec<_> = nodes().map(|id| tree.annotation(id).ending).collect();
        let cursor = nodes().position(|id| id == record.cursor);
        format!("{:?} {:?} {endings:?} {cursor:?}", crate::model::Game::config(&record.start), record.tags())
    })
}

/// The main line's length and result.
fn ending(record: &AnyRecord) -> (usize, Option<GameResult>) {
    with_record!(record.borrowed(), record => (record.main_line().count(), record.result()))
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_saved_tree_loads_the_same(edits in prop::collection::vec(edit(), 0..40)) {
        for (kind, settings, formats) in [
            (GameKind::Snake, "size=5 wrap=on", ""),
            (GameKind::Gomoku, "size=7 rule=renju opponent=black", "sgf"),
            (GameKind::Gomoku, "size=4x3 win=3 clock=60+1", "sgf"),
            (GameKind::Gomoku, "size=9 opening=taraguchi10", "sgf"),
            (GameKind::Gomoku, "size=7 opening=soosorv8 rule=caro-standard", "sgf"),
            (GameKind::Xiangqi, "opponent=black", "pgn pgn-chinese pgn-wxf"),
            (GameKind::Xiangqi, "first=black handicap=nine", "pgn"),
        ] {
            let record = edited(kind, settings, &edits);
            let copy = imported(&exported(&record, "native")).record;
            prop_assert_eq!(outline(&copy), outline(&record));
            prop_assert_eq!(particulars(&copy), particulars(&record));

            let record = edited(kind, settings, &trimmed(&edits));
            let tags = with_record!(record.borrowed(), record => record.tags());
            for format in formats.split_whitespace() {
                let text = exported(&record, format);
                let copy = imported(&text);
                prop_assert_eq!(copy.summary.games, 1);
                prop_assert_eq!(outline(&copy.record), outline(&record), "{}", text);
                prop_assert_eq!(ending(&copy.record), ending(&record), "{}", text);
                let kept = with_record!(copy.record.borrowed(), record => record.tags());
                prop_assert!(tags.iter().all(|(name, value)| kept.get(name) == Some(value)), "{}", text);
            }
        }
    }

    #[test]
    fn the_editors_formats_keep_every_line_and_comment(edits in prop::collection::vec(edit(), 0..40)) {
        let unmarked: Vec<_> = trimmed(&edits).into_iter().filter(|edit| !matches!(edit, Edit::Mark(..))).collect();
        for (kind, settings, format) in [
            (GameKind::Xiangqi, "", "xqf"),
            (GameKind::Xiangqi, "first=black handicap=nine", "xqf"),
            (GameKind::Xiangqi, "handicap=nine", "ubb"),
            (GameKind::Gomoku, "size=15", "lib"),
        ] {
            let record = edited(kind, settings, &unmarked);
            let copy = import_file(&written(&record, format).0, &Default::default()).unwrap();
            prop_assert_eq!(outline(&copy.record), outline(&record), "{}", format);
            let start = |record: &AnyRecord| with_record!(record.borrowed(), record => record.start.fen());
            prop_assert_eq!(start(&copy.record), start(&record));
        }
    }
}

#[test]
fn depth_and_breadth_need_no_stack_and_no_second_pass() {
    const PLIES: usize = 100_000;
    let nested = "h0g2 (b0c2 h9g7 (b9c7 c2b0 (h0g2 ".to_owned();
    let shuffle = ["h0g2", "h9g7", "g2h0", "g7h9"];
    let side_moves = ["a3a4", "a6a5"];
    // Each variation holds the next: a side move, and in brackets the line that goes on.
    let deep: String =
        (0..PLIES).map(|ply| format!("{} ({} ", side_moves[ply % 2], shuffle[ply % 4])).collect();
    for (text, nodes) in [
        (nested + ")))", 6),
        (format!("[Event \"a\"] {deep}{}", ")".repeat(PLIES)), 2 * PLIES),
        (format!("[Event \"a\"] h2e2 {}", "(b2e2)".repeat(PLIES)), 2),
        (
            format!("(;GM[4]{};B[hh]{})", "(;B[](;W[]".repeat(PLIES / 2), ")".repeat(PLIES)),
            PLIES + 1,
        ),
    ] {
        let record = imported(&text).record;
        assert_eq!(with_record!(record.borrowed(), record => record.tree.move_count()), nodes);
        let format = if record.borrowed().kind() == GameKind::Gomoku { "sgf" } else { "pgn" };
        for format in ["native", format] {
            assert!(outline(&imported(&exported(&record, format)).record) == outline(&record));
        }
    }
}
