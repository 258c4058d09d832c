//! Filters, copies, and the way from `find` to a game.

use std::fs;

use tempfile::TempDir;

use crate::collections::{folder_of, replies, run};
use crate::process::starting;

const CLUB: &str = r#"
[Red "許銀川"] [Black "Lại Lý Huynh"] [Event "五羊杯"] [Date "1999年12月3日"] [Site "廣州"] 1. h2e2 h9g7 1-0
[Red "Lai Ly Huynh"] [Black "许银川"] [Date "2005.??.??"] [ECCO "D55"] 1. b2e2 b9c7 0-1
[Red "Ann"] [Black "Bob"] [Date "84-12-8"] 1. c3c4 g6g5 1/2-1/2
[Red "Ann"] 1. g0e2 *
"#;
const RENJU: &str = "(;GM[4]SZ[15]PB[Ann]PW[Bob]RE[W+R]DT[2020-06-15];B[hh];W[hg];B[ig])";
/// Twenty plies, which is enough to tell a game by.
const LONG: &str = "a3a4 a6a5 c3c4 c6c5 e3e4 e6e5 g3g4 g6g5 i3i4 i6i5 \
                    a0a1 a9a8 i0i1 i9i8 b0c2 b9c7 h0g2 h9g7 a1b1 a8b8";

fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

/// Of each entry: its file and its number.
fn games(folder: &TempDir, script: &str) -> String {
    let said = replies(folder, script);
    assert!(starting(&said, "error").is_empty(), "{said:?}");
    let name = |line: &str| {
        let file = value(line, "file").unwrap_or_default().rsplit(['/', '\\']).next().unwrap();
        format!("{}{}", file.split('.').next().unwrap(), value(line, "game").unwrap())
    };
    starting(&said, "entry").into_iter().map(name).collect::<Vec<_>>().join(" ")
}

fn convert(folder: &TempDir, arguments: &str) -> String {
    let output = run(folder, &arguments.split(' ').collect::<Vec<_>>(), "");
    assert!(output.status.success(), "{output:?}");
    fs::read_to_string(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
}

#[test]
fn each_key_of_a_filter_means_the_same_in_list_find_and_convert() {
    let folder = folder_of(&[("in/club.pgn", CLUB), ("in/Été.sgf", RENJU)]);
    for (filter, expected) in [
        ("player=许银川", "club1 club2"),
        ("red=银川", "club1"),
        ("black=LAI", "club1"),
        ("black=ann", "Été1"),
        ("white=bob", "Été1"),
        ("event=五羊盃", "club1"),
        ("text=广州", "club1"),
        ("text=ete", "Été1"),
        ("result=black-wins", "club2"),
        ("result=white-wins", "Été1"),
        ("result=none", "club4"),
        ("since=1999-12-04", "club2 Été1"),
        ("until=1999", "club1 club3"),
        ("since=2005-06 until=2005-07", "club2"),
        ("code=d5", "club2"),
        ("code=D4", "Été1"),
        ("code=E", "club3"),
        ("player=ann result=draw", "club3"),
    ] {
        assert_eq!(games(&folder, &format!("list in {filter}")), expected, "{filter}");
        let find = format!(
            "set book in\nnewgame xiangqi\nfind {filter}\nnewgame gomoku size=15\nfind {filter}"
        );
        assert_eq!(games(&folder, &find), expected, "{filter}");
        let filter = filter.replace(' ', " --where ");
        let written = convert(&folder, &format!("convert in --where {filter} --out a.jsonl"));
        assert_eq!(written.lines().count(), expected.split(' ').count(), "{filter}");
    }
}

#[test]
fn a_filter_that_can_match_nothing_is_refused() {
    let folder = folder_of(&[("a.pgn", CLUB)]);
    for filter in ["playr=ann", "since=99", "until=2005-13", "result=red", "code=Z9", "red=a red=b"]
    {
        for command in ["list a.pgn", "book", "find", "find material"] {
            let said = replies(&folder, &format!("newgame xiangqi\n{command} {filter}"));
            assert_eq!(starting(&said, "error bad-option").len(), 1, "{said:?}");
        }
    }
    for filter in ["since=99", "player=nobody"] {
        let output = run(&folder, &["convert", "a.pgn", "--where", filter, "--out", "b.pgn"], "");
        assert!(!output.status.success() && !folder.path().join("b.pgn").exists());
    }
}

#[test]
fn at_a_symmetric_position_each_game_counts_as_it_was_played() {
    let folder = folder_of(&[("a.pgn", CLUB)]);
    let said = replies(&folder, "set book a.pgn\nnewgame xiangqi\nbook player=许\nb2e2\nbook");
    let expected = [
        "book h2e2 games=1 wins=1 draws=0 losses=0",
        "book b2e2 games=1 wins=0 draws=0 losses=1",
        "book b9c7 games=2 wins=1 draws=0 losses=1",
    ];
    assert_eq!(starting(&said, "book"), expected);
}

#[test]
fn an_entry_is_enough_to_open_the_game_at_the_position() {
    let theory = "[Event \"A\"] 1. h2e2 (1. c3c4 g6g5 2. b0c2 (2. g0e2)) h9g7 *\n\
                  [Event \"B\"] 1. g0e2 g6g5 2. c3c4 h9g7 1-0";
    let folder = folder_of(&[("in/a.pgn", theory)]);
    let said = replies(&folder, "set book in\nnewgame xiangqi\nmove c3c4 g6g5 g0e2\nfen\nfind");
    assert_eq!(starting(&said, "found"), ["found games=2"]);
    let board = |said: &[String]| starting(said, "fen")[0].split(' ').nth(1).map(str::to_owned);
    for entry in starting(&said, "entry") {
        let [file, game, ply] = ["file", "game", "ply"].map(|key| value(entry, key).unwrap());
        let target = value(entry, "node").map_or(ply.into(), |node| format!("node={node}"));
        let there = replies(&folder, &format!("load {file} game={game}\ngoto {target}\nfen"));
        assert_eq!((board(&there), ply), (board(&said), "3"));
    }
}

#[test]
fn a_game_is_found_by_any_of_its_copies_and_counted_once() {
    let copies = format!(
        "[Red \"Ann\"] {LONG} 1-0\n[Red \"安\"] {LONG} 1-0\n[Red \"Ann\"] {LONG} 0-1\n\
         [Red \"Ann\"] h2e2 1-0\n[Red \"ANN\"] h2e2 1-0\n[Red \"Bob\"] h2e2 1-0"
    );
    let folder = folder_of(&[("a.pgn", &copies)]);
    let find = |filter| games(&folder, &format!("set book a.pgn\nnewgame xiangqi\nfind {filter}"));
    assert_eq!([find(""), find("red=安"), find("from=2 count=2")], ["a1 a3 a4 a6", "a2", "a3 a4"]);
    assert_eq!(games(&folder, "list a.pgn"), "1 2 3 4 5 6");
    convert(&folder, "convert a.pgn --unique --out b.pgn");
    assert_eq!(games(&folder, "list b.pgn"), "1 2 3 4");
}

#[test]
fn copies_of_a_tree_of_theory_give_the_variations_of_all() {
    let folder = folder_of(&[("in/a.pgn", "h2e2 (c3c4) *"), ("in/b.pgn", "h2e2 (g0e2) (c3c4) *")]);
    let book = |filter| {
        let said = replies(&folder, &format!("set book in\nnewgame xiangqi\nbook {filter}"));
        let mut moves: Vec<_> =
            starting(&said, "book").iter().map(|it| it[5..17].to_owned()).collect();
        moves.sort();
        moves
    };
    assert_eq!(book(""), ["c3c4 games=1", "g0e2 games=1", "h2e2 games=1"]);
    assert_eq!(book("text=a.pgn"), ["c3c4 games=1", "h2e2 games=1"]);
}

#[test]
fn the_one_copy_that_is_written_has_the_notes_and_tags_of_all() {
    let folder = folder_of(&[
        ("in/a.pgn", "[Red \"Ann\"] [Date \"????.??.??\"] 1. h2e2 {Usual} h9g7 1-0"),
        (
            "in/b.pgn",
            "[Red \"Ann\"] [Date \"2001.02.03\"] 1. h2e2 {Usual} h9g7! (h7e7 {Sharp}) 1-0",
        ),
        ("in/c.pgn", "[Red \"Ann\"] [Site \"Hanoi\"] 1. h2e2 {Central} h9g7 1-0"),
    ]);
    let written = convert(&folder, "convert in --unique --out all.pgn");
    for part in ["[Red ", "2001.02.03", "Hanoi", "Usual", "Central", "Sharp", "H7-E7"] {
        assert_eq!(written.matches(part).count(), 1, "{part}\n{written}");
    }
    assert_eq!(convert(&folder, "convert all.pgn in --unique --out again.pgn"), written);
}

#[test]
fn a_game_that_only_its_file_names_keeps_that_name_in_a_collection() {
    let folder = folder_of(&[
        ("in/七星聚会.pgn", "1. h2e2 *"),
        ("in/named.pgn", "[Red \"Ann\"] 1. c3c4 *"),
        ("in/two.pgn", "1. g3g4 *\n\n1. a3a4 *"),
    ]);
    let titles = |file| {
        let said = replies(&folder, &format!("list {file}"));
        let entries = starting(&said, "entry").into_iter();
        entries.filter_map(|it| value(it, "title")).collect::<Vec<_>>().join(" ")
    };
    convert(&folder, "convert in --out all.pgn");
    convert(&folder, "convert in/七星聚会.pgn --out alone.pgn");
    let append = "save club.pgn append=on";
    let script = format!(
        "load in/two.pgn\n{append}\nload in/七星聚会.pgn\n{append}\ncomment x\nsave club.pgn"
    );
    assert!(run(&folder, &["--strict"], &script).status.success());
    assert_eq!(["all.pgn", "alone.pgn", "club.pgn"].map(titles), ["七星聚会", "", "七星聚会"]);
    assert!(!folder.path().join("club.pgn.bak").exists());
}

/// The moves that a book has after `opening`, each with its wins and losses.
fn book(folder: &TempDir, file: &str, opening: &str) -> Vec<String> {
    let said = replies(folder, &format!("set book {file}\n{opening}\nbook"));
    let tally = |line: &str| ["wins", "losses"].map(|key| value(line, key).unwrap()).join("-");
    starting(&said, "book").into_iter().map(tally).collect()
}

#[test]
fn a_tree_whose_first_line_is_won_is_a_book_in_every_format() {
    let lines =
        ";B[hh](;W[aa];B[hi];W[ac];B[hj];W[ae];B[hk];W[ag];B[hl])(;W[hg];B[ig])(;W[ig];B[ii]))";
    let folder = folder_of(&[
        ("tree.sgf", &format!("(;GM[4]SZ[15]RU[renju]{lines}")),
        ("game.sgf", &format!("(;GM[4]SZ[15]RU[renju]RE[B+]{lines}")),
        ("games.pgn", "1. h2e2 h9i7 2. e2e6 b9a7 3. b2b4 a9b9 4. b4e4 1-0\n\n1. c3c4 g6g5 0-1\n"),
    ]);
    let h8 = "newgame gomoku rule=renju\nmove h8";
    assert_eq!(book(&folder, "game.sgf", h8), ["0-1"]);
    replies(&folder, "load tree.sgf\nsave a.lib\nload a.lib\nsave a.txt\nload a.txt\nsave a.sgf");
    for file in ["tree.sgf", "a.lib", "a.txt", "a.sgf"] {
        assert_eq!(book(&folder, file, h8), ["0-0"; 3], "{file}");
    }
    for format in ["pgn", "xqf", "ubb", "txt"] {
        let (one, other) = (format!("one.{format}"), format!("other.{format}"));
        assert!(
            run(&folder, &["convert", "games.pgn", "--merge", "--out", &one], "").status.success()
        );
        replies(&folder, &format!("newgame xiangqi\nmerge games.pgn encoding=gbk\nsave {other}"));
        for file in [one, other] {
            assert_eq!(book(&folder, &file, "newgame xiangqi"), ["0-0"; 2], "{file}");
        }
    }
}

#[test]
fn convert_merges_a_tree_for_each_start_and_the_usual_one_comes_first() {
    let games = "[FEN \"4k4/9/9/9/9/9/9/9/R8/3K5 w\"]\n1. a1a8 *\n\n\
        [FEN \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b\"]\n1... h7e7 *\n\n\
        [Red \"Ann\"]\n1. h2e2 h9g7 *\n";
    let folder = folder_of(&[("games.pgn", games)]);
    let trees = convert(&folder, "convert games.pgn --merge --out trees.pgn");
    let trees: Vec<_> = trees.split("[Game ").skip(1).collect();
    assert!(
        trees.len() == 2 && trees[0].contains("H7-E7") && trees[1].contains("A1-A8"),
        "{trees:?}"
    );
    let output = run(&folder, &["convert", "games.pgn", "--merge", "--out", "tree.xqf"], "");
    assert!(!output.status.success());
    assert_eq!(book(&folder, "tree.xqf", "newgame xiangqi\nmove h2e2").len(), 2);
}

#[test]
fn merge_counts_every_variation_that_was_cut() {
    let game = format!("[Red \"Ann\"]\n1. h2e2 {} *\n\n", "(1. a0a5) ".repeat(12));
    let folder = folder_of(&[("games.pgn", &game.repeat(2))]);
    let said = replies(&folder, "newgame xiangqi\nmerge games.pgn");
    let warnings = starting(&said, "warning");
    assert!(warnings.len() == 11 && warnings[10].contains("cut short: 14"), "{warnings:?}");
}

#[test]
fn two_move_lists_do_not_run_together_in_a_stream() {
    let folder = folder_of(&[("a.txt", "h8 i9 j10"), ("b.txt", "a1 b2 c3")]);
    let output =
        run(&folder, &["convert", "a.txt", "b.txt", "--out", "-", "--format", "moves"], "");
    assert!(!output.status.success());
    assert_eq!(output.stdout, b"h8 i9 j10\n");
}

#[test]
fn a_filter_sees_through_padding_and_other_calendars() {
    let game = "[Red \"許　銀川\"] [Black \"Xu  Yinchuan\"] [Date \"民國92年６月15日\"] 1. h2e2 *";
    let folder = folder_of(&[("a.pgn", game)]);
    let filter = "red=许银川 black=\"xu yinchuan\" since=2003-06-15 until=2003-06-15";
    assert_eq!(games(&folder, &format!("list a.pgn {filter}")), "1");
    assert_eq!(games(&folder, "list a.pgn until=2002"), "");
}

#[test]
fn the_code_of_a_position_finds_every_game_that_reaches_it() {
    let club = "[Red \"Ann\"] 1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 1-0\n\
                [Red \"Bob\"] [ECCO \"D55\"] 1. h2e2 b7e7 0-1\n\
                [Red \"Cy\"] 1. b0c2 h9g7 2. h2e2 i9h9 1-0\n\
                [Red \"Di\"] 1. b2e2 b9c7 2. b0c2 1-0";
    let folder = folder_of(&[("a.pgn", club)]);
    for (line, filter, expected) in [
        ("h2e2", "code=B0", "a1 a2 a4"),
        ("h2e2", "code=b", "a1 a2 a4"),
        ("h2e2", "code=B0 red=Bob", "a2"),
        ("h2e2", "code=C", "a1"),
        ("h2e2", "code=D55", "a2"),
        ("h2e2", "code=B1", ""),
        ("h2e2", "material code=B0", "a4"),
        ("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7", "code=B0", ""),
        // A game that came here in another order keeps its own code too.
        ("h2e2 h9g7 b0c2", "code=B0", "a3"),
        ("h2e2 h9g7 b0c2", "code=A4", "a3"),
    ] {
        let script = format!("set book a.pgn\nnewgame xiangqi\nmove {line}\nfind {filter}");
        assert_eq!(games(&folder, &script), expected, "{line}: {filter}");
    }
    let book = |filter| {
        replies(&folder, &format!("set book a.pgn\nnewgame xiangqi seed=1\nh2e2\nbook {filter}"))
    };
    assert_eq!(book("code=B0"), book(""));
    assert_eq!(starting(&book("code=D"), "book"), ["book b7e7 games=1 wins=1 draws=0 losses=0"]);
}

#[test]
fn the_book_has_a_game_that_black_starts_as_it_loads() {
    let folder = folder_of(&[("a.pgn", "[Event \"A\"]\n\n1. 马８进７ 炮二平五\n1-0\n")]);
    let said = replies(
        &folder,
        "set book a.pgn\nnewgame xiangqi\nbook\nnewgame xiangqi first=black\nbook",
    );
    assert_eq!(starting(&said, "book"), ["book h9g7 games=1 wins=0 draws=0 losses=1"]);
}

#[test]
fn a_tree_of_theory_has_no_result_though_its_first_line_is_won() {
    let five = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag];B[lh]";
    let tree = format!("(;GM[4]SZ[15]({five})(;B[gg]))");
    let won = format!("(;GM[4]SZ[15]RE[B+]({five})(;B[gg]))");
    let folder = folder_of(&[("in/game.sgf", &won), ("in/tree.sgf", &tree)]);
    replies(&folder, "load in/tree.sgf\nsave in/tree.lib\nsave in/tree.txt");
    assert_eq!(games(&folder, "list in result=black-wins"), "game1");
    assert_eq!(games(&folder, "list in result=none"), "tree1 tree1 tree1");
    let said = replies(&folder, "set book in\nnewgame gomoku size=15\nfind");
    let results: Vec<_> = starting(&said, "entry").iter().map(|it| value(it, "result")).collect();
    assert_eq!(results, [Some("black-wins"), Some("none")]);
    assert!(convert(&folder, "convert in/tree.sgf --out a.jsonl").contains("\"result\":null"));
}
