//! The full screen as a study board.

use crate::window::{DOWN, END, ESC, HOME, LEFT, RIGHT, Window};

const ANNOTATED: &str = "[Event \"Club final\"]\n[Red \"Ann\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n\
    1. h2e2 h9g7 {A solid choice.} (1... b9c7 2. b0c2) 2. h0g2 i9h9 1-0\n";
/// Black could win at once, and lets White do so.
const BLUNDER: &str = "5/xxxx1/oooo1/5/5 x moves a1 e3";

fn window(arguments: &str, files: &[(&str, &str)]) -> Window {
    Window::among(arguments, files)
}

fn annotated() -> Window {
    let mut window = window("play --open game.pgn", &[("game.pgn", ANNOTATED)]);
    window.sees("Tab play");
    window
}

#[test]
fn a_record_is_read_with_its_players_comments_and_variations() {
    let mut window = annotated();
    window.sees("Ann").sees("Club final  1-0").sees("├ 1… b9c7 2. b0c2");
    window.press(&[HOME, RIGHT, RIGHT].concat()).sees("A solid choice.");
    window.press(DOWN).loses("A solid choice.").press(&[RIGHT, "y"].concat());
    window.copies("r1bakabnr/9/1cn4c1/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C4/9/R1BAKABNR b - - 3 2");
    let commented = window.find("h9g7*").unwrap();
    window.click(commented).sees("A solid choice.");
}

#[test]
fn a_chapter_with_no_board_is_read_and_the_next_game_is_a_usual_one() {
    let chapter = "[FEN \"9/9/9/9/9/9/9/9/9/9 w\"]\n\n{Horses come first.} *\n";
    let mut window = window("play --open book.pgn", &[("book.pgn", chapter)]);
    window.sees("free · study").sees("Horses come first.").press("l").sees("no engine");
    assert!(!window.text().contains("Analysis"));
    window.press("nn").loses("Horses come first.").sees("h hint").loses("free");
}

#[test]
fn notes_and_variations_are_written_and_saved() {
    let mut window = annotated();
    window.press(&[HOME, RIGHT, "!ii"].concat()).sees("new line").paste("中炮 {q}").press("\r");
    window.sees("h2e2!*").press("#\x15Cy\r").sees("Cy");
    window.press(&[RIGHT, DOWN, "^"].concat()).sees("├ 1… h9g7*");
    window.press(&[RIGHT, "x"].concat()).sees("delete 2. b0c2").press("x").loses("b0c2");
    window.press("vout.txt\r").sees("Saved.");
    let saved = window.file("out.txt");
    for part in ["中炮 {q}", "Cy", "A solid choice.", "mark !"] {
        assert!(saved.contains(part), "{part} in {saved}");
    }
    assert!(!saved.contains("b0c2"));
}

#[test]
fn looking_back_and_quitting_keeps_the_whole_game() {
    let mut window = window("play gomoku opponent=none", &[]);
    window.sees("q quit").press(" d d d ").sees("l8");
    window.press(&[HOME, RIGHT].concat()).sees("The game waits.").press("s ").sees("├ 2. l7");
    window.press("\t").sees("Tab study").press("uuq");
    let mut window = window.reopen("play");
    window.sees("q quit").press(&[DOWN, "c"].concat()).sees("2. l7").loses("k8");
    window.press("rr").sees("3. k8        l8");
}

#[test]
fn lines_that_are_tried_at_the_end_do_not_displace_the_game() {
    let mut window = window("play gomoku opponent=none", &[]);
    window.sees("q quit").press(" \td \td ").sees("1. i8        k8").sees("├ 2. j8");
}

#[test]
fn tried_moves_stay_a_variation_when_the_game_is_saved_and_resumed() {
    let mut window = window("play gomoku opponent=none clock=600", &[]);
    window.sees("q quit").press(" d \td d ").sees("├ 3. k8 4. l8").sees("The clock runs.");
    window.press("\t\t").sees("The clock runs.").press("\tq");
    let mut window = window.reopen("");
    window.sees("boardline> ").press("set show off\rresume\rstate\r").sees("running=black");
    window.press("b2\rresign\rsave out.sgf\r").sees("Saved");
    let saved = window.file("out.sgf").split_whitespace().collect::<String>();
    assert!(saved.contains("RE[B+") && saved.contains("(;B[bo])(;B[ki];W[li])"), "{saved}");
}

#[test]
fn a_tried_line_becomes_the_game_only_when_it_is_played_on() {
    let mut window = window("play gomoku opponent=none", &[]);
    window.sees("q quit").press("\t d ").sees("├ 1. i8 2. j8");
    window.press("pp").sees("1. i8        j8");
}

#[test]
fn a_solution_is_no_part_of_the_game_that_waits() {
    let save = "newgame xiangqi\nposition fen 5k3/9/9/9/9/9/9/9/R8/1R1K5 b\nvariation f9e9\n";
    let mut window = window("play", &[("last-xiangqi.txt", save)]);
    window.sees("q quit").press("z\r").sees("Tab study").press("kk").sees("Red wins in 2.");
    window.sees("├ 2. ").press(&RIGHT.repeat(3)).sees("Red wins by");
}

#[test]
fn moves_after_a_resignation_are_analysis() {
    let mut window = window("play gomoku opponent=none", &[]);
    window.sees("q quit").press(" xx\td d ").sees("├ 2. j8 3. k8");
    window.sees("Tab goes back to the end.").press("\t").sees("Tab study").sees("Black wins");
}

#[test]
fn a_flag_that_falls_during_study_is_told() {
    let mut window = window("play gomoku opponent=none clock=1", &[]);
    window.sees("q quit").press(" ,").sees("Black wins on time. Tab goes back to the end.");
}

#[test]
fn the_engine_waits_during_study_and_says_when_it_is_its_turn() {
    let mut window = window("play xiangqi level=10 opponent=red", &[]);
    window.sees("The engine is thinking").press(" ").sees("It is the engine's turn.");
    window.press("\t").sees("The game waits.").sees("Red to move");
}

#[test]
fn a_replaced_game_comes_back_and_a_record_leaves_the_opponent_alone() {
    let mut window = window("play xiangqi level=2", &[("game.pgn", ANNOTATED)]);
    window.sees("q quit").press("pp w ").sees("1. e0e1").press("ogame.pgn\r");
    window.sees("z brings it back").sees("Ann");
    window.press("z").sees("unfinished").press("\r").sees("1. e0e1").loses("Ann");

    let mut window = self::window("play xiangqi level=2", &[("game.pgn", ANNOTATED)]);
    window.sees("q quit").press("ogame.pgn\r").sees("Ann");
    window.press("nn").sees("level 2").sees("Black  the engine");
}

#[test]
fn live_analysis_follows_the_cursor() {
    let mut window = window("play", &[]);
    window.sees("q quit").paste("h8 a1 i8 a3 j8 a5 k8 g8").sees("Loaded 8 moves.");
    window.press("ll").sees("Black 100%").sees("A wins in 1 l8");
    window.press(LEFT).sees("White 0%").press("ll").loses("depth");
}

#[test]
fn a_review_finds_the_blunder_and_writes_it_down() {
    let mut window = window("play", &[]);
    window.sees("q quit").paste(BLUNDER).sees("White wins");
    window.press("g").sees("j jumps to the next mistake").sees("Black's chances");
    window.press("j").sees("Blunder, 100% → 0%. Better: e4");
    window.press("g").sees("a1??").sees("├ 1. e4");
}

#[test]
fn a_solution_is_stepped_through() {
    let mut window = window("play", &[]);
    window.sees("q quit").paste("4k4/9/9/9/9/9/9/9/R8/1R1K5 w").sees("Red to move");
    window.press("kk").sees("Red wins in 2.").press(&RIGHT.repeat(3)).sees("Red wins by");
}

#[test]
fn the_editor_says_what_is_wrong_until_the_position_is_sound() {
    let mut window = window("play xiangqi", &[]);
    window.sees("q quit").press("\tee").sees("The position is sound.");
    window.press("x").sees("general").press("\r").sees("setting up");
    window.press("1ssss ").press("\twwwwwwwwwa ").sees("The position is sound.");
    window.press("\t5dds t\r").sees("Tab play").press("y");
    window.copies("3k5/5R3/9/9/9/9/9/9/9/4K4 b - - 0 1");
}

#[test]
fn the_editor_takes_an_unsound_position_to_mend_and_refuses_one_that_it_cannot_read() {
    let mut window = window("play xiangqi", &[]);
    window.sees("q quit").press("\tee").sees("The position is sound.");
    window.paste("4k4/9/9/9/9/9/9/9/4R4/3K6 w").sees("The paste was refused").sees("馬──");
    window.press("u").sees("The position is sound.");
    window
        .paste("4k4/9/9/9/9/9/9/9/4R4/3K5 w")
        .loses("馬──")
        .sees("Black is in check")
        .loses("refused");
    window.press("t").sees("The position is sound.").press("\r").sees("Tab play").press("y");
    window.copies("4k4/9/9/9/9/9/9/9/4R4/3K5 b - - 0 1");

    let mut window = self::window("play gomoku size=5", &[]);
    window.sees("q quit").press("\tee").sees("The position is sound.");
    window.paste("xxxxx/5/5/5/ooooo x").sees("sides have a winning line").loses("refused");
    window.press("u").sees("The position is sound.");
}

#[test]
fn a_bad_paste_loses_nothing() {
    let mut window = annotated();
    window.paste("9/9/9/9/9/9/9/9/9/4K4 w").sees("general").sees("Ann");
    window.paste("hello there").sees("No game found").sees("Ann");
}

#[test]
fn a_collection_is_searched_and_serves_as_a_book() {
    let game = |red, opening| {
        format!("[Red \"{red}\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. {opening} 1-0\n\n")
    };
    let games = [game("Ann", "h2e2"), game("Cy", "c3c4"), game("Di", "h2e2")].concat();
    let mut window = window("play --open games.pgn", &[("games.pgn", &games)]);
    window.sees("3 of 3").press("cy").sees("1 of 3").press("\r").sees("1. c3c4");
    window.press("/").sees("1 of 3").press(ESC).loses("1 of 3");
    window.press(&[HOME, "bbgames.pgn\r"].concat()).sees("h2e2        2  +2 =0 -0");
    let popular = window.find("h2e2").unwrap();
    window.click(popular).sees("├ 1. h2e2").sees("No game came here.");
}

#[test]
fn moves_after_a_result_are_analysis() {
    let mut window = annotated();
    window.press(END).press(" w ").sees("├ 3. e0e1").sees("Club final  1-0").press(HOME).press(END);
    window.sees("Further moves are analysis.").press(DOWN).loses("Further moves");
    window.press("vout.pgn\r").sees("Saved.");
    let saved = window.file("out.pgn").split_whitespace().collect::<String>();
    assert!(saved.ends_with("I9-H93.E0-E1)1-0"), "{saved}");
}

#[test]
fn playing_on_from_an_earlier_move_makes_that_line_the_game() {
    let mut window = window("play gomoku opponent=none", &[]);
    window.sees("q quit").press(" d d ,,pps ").sees("1. i8        k7").sees("├ 2. j8");
}

#[test]
fn the_clock_runs_in_study_unless_the_engine_is_kept_waiting() {
    let mut window = window("play gomoku opponent=none clock=600", &[]);
    window.sees("q quit").press(" ,").sees("The clock runs.").sees("9:5").press("q");
    let mut window = window.reopen("play");
    assert!(window.file("last-gomoku.txt").contains("clocks 600000 5"));
    window.sees("q quit").press("z\r\t,").sees("The clock runs.");

    let mut window = self::window("play xiangqi level=10 clock=90000", &[]);
    window.sees("q quit").press(" w \t").sees("The game waits.");
}

#[test]
fn trying_a_move_gives_no_time_back() {
    let mut window = window("play gomoku opponent=none clock=600", &[]);
    window.sees("q quit").press(" \t").sees("9:5").press("d \ts ").sees("├ 2. j8").press("q");
    assert_eq!(window.end(), 0);
    let kept = window.file("last-gomoku.txt");
    let times = kept.lines().find(|line| line.starts_with("clocks")).unwrap();
    assert!(!times.ends_with(" 600000"), "{times}");
}

#[test]
fn a_guessed_encoding_is_shown_and_another_can_be_chosen() {
    let text = "[Red \"許銀川\"]\n[Event \"全國象棋個人錦標賽\"]\n\n1. h2e2 *\n";
    let files = [("old.pgn", encoding_rs::BIG5.encode(text).0)];
    let mut window = Window::among("play --open old.pgn", &files);
    window.sees("許銀川").sees("Big5 guessed (@)").press("@gbk\r").loses("許銀川").loses("guessed");
    window.press("@big5\r").sees("許銀川");
    Window::among("old.pgn", &files).sees("The encoding is a guess: Big5.").sees("encoding=gbk");

    let files = [("two.pgn", files[0].1.repeat(2))];
    let mut window = Window::among("play --open two.pgn encoding=gbk", &files);
    window.sees("2 of 2").press("\r").sees("game 1 of 2");
    assert!(!window.text().contains("許銀川"));
    window.press("@big5\r").sees("許銀川").press("/許").sees("2 of 2");
}

#[test]
fn a_flag_falls_unasked_and_a_draw_can_be_agreed() {
    let mut window = window("play gomoku opponent=none clock=0.3", &[]);
    window.sees("0:00.3").press(" ").sees("Black wins on time.");
    let mut window = self::window("play xiangqi opponent=none handicap=horse", &[]);
    window.sees("handicap horse").press("=").sees("again").press("=").sees("Draw by agreement.");
}

#[test]
fn the_screen_speaks_chinese_and_numbers_the_files() {
    let mut window = window("play xiangqi opponent=none --lang zh", &[]);
    window.sees("红方走棋").sees("九  八  七  六  五  四  三  二  一").sees("１  ２  ３");
    window.press(" w ").sees("帅五进一").press("ml").sees("Settings").press(ESC).sees("1. e0e1");
}

#[test]
fn the_editor_moves_pieces_takes_changes_back_and_takes_a_paste() {
    let mut window = window("play xiangqi opponent=none", &[]);
    window.sees("q quit").press("h2e2\r\tee").sees("The position is sound.");
    window.paste("4k4/9/9/9/9/9/9/9/9/R2K5 w").sees("0  俥──┴").sees("setting up");
    let (x, y) = window.find("俥──┴").unwrap();
    window.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{2}m", x + 1, y + 1, y - 1));
    window.press("x").sees("general").press("u\r").sees("Tab play").press("y");
    window.copies("4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1");
}

#[test]
fn a_forks_moves_are_marked_and_labels_are_written() {
    let tree = "(;GM[4]SZ[15];B[hh]LB[ig:A](;W[ig])(;W[hg])(;W[ff]))";
    let mut window = window("play --open tree.sgf", &[("tree.sgf", tree)]);
    window.sees("Tab play").press(RIGHT).sees("▪  A");
    window.press("'centre\r").sees("h8 centre").press("s'B\r").sees("[B]");
    window.press("vout.sgf\r").sees("Saved.");
    assert!(window.file("out.sgf").contains("[hi:B]"));
}

#[test]
fn a_programs_codes_in_a_comment_are_hidden_and_kept() {
    let game = "1. h2e2 {Sharp&nbsp;play. [%eval 0.31]} *";
    let mut window = window("play --open a.pgn", &[("a.pgn", game)]);
    window.sees("Tab play").press(RIGHT).sees("Sharp play.").press("ii Very.\r").sees("h2e2*");
    assert!(!window.text().contains("eval"));
    window.press("vout.pgn\r").sees("Saved.");
    assert!(window.file("out.pgn").contains("{Sharp play. Very. [%eval 0.31]}"));
}

#[test]
fn the_games_that_reach_a_position_open_there() {
    let games = "[Red \"Ann\"]\n1. h2e2 h9g7 2. h0g2 *\n\n[Red \"Cy\"]\n1. c3c4 *\n";
    let mut window = window("play xiangqi opponent=none", &[("games.pgn", games)]);
    window.sees("q quit").press("h2e2\r\t=games.pgn\r").sees("Games with this position");
    window.sees("1 of 1").press("\r").sees("2. h0g2").sees("Black to move").sees("Ann");
    // A version with unsaved changes opens there too.
    window.press(END).press("iiMine.\r").sees("Mine.").press("nn").loses("Ann");
    window.press("/\r").sees("unsaved changes").sees("h0g2*").press("y");
    window.copies("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1");
}

#[test]
fn a_large_library_is_listed_folded_and_browsing_keeps_no_copy() {
    let mut tree = String::from("(;GM[4]SZ[15];B[hh]");
    for reply in 'a'..='o' {
        tree += &format!("(;W[{reply}a]");
        for (col, row) in ('a'..='o').flat_map(|col| ('b'..='e').map(move |row| (col, row))) {
            tree += &format!("(;B[{col}{row}])");
        }
        tree += ")";
    }
    let mut window = window("play --open big.sgf", &[("big.sgf", &(tree + ")"))]);
    window.sees("Tab play").press(RIGHT).sees("├ 2. b15…").press("b15\ra14\r").sees("3. a14");
    assert_eq!(window.press("q").end(), 0);
    assert!(!window.home.path().join("last-gomoku.txt").exists());
}

#[test]
fn puzzles_hide_their_answers_and_leave_the_game_alone() {
    let puzzles = "[FEN \"3k5/2P1a4/1c7/1r3N3/9/9/6R2/C8/4p4/5K3 w\"]\n\
        {Give the chariot.} 1. g3g9 e8f9 2. g9f9 1-0\n\n\
        [FEN \"4k4/R8/9/9/9/9/9/9/9/1R1K5 w\"] 1. b0b9 1-0\n";
    let mut window = window("play xiangqi opponent=none clock=9:00", &[("a.pgn", puzzles)]);
    window.sees("q quit").press("h2e2\r%a.pgn\r").sees("Puzzle 1 of 2").sees("win in 2.");
    window.press("g3g4\r").sees("misses the forced").press("hh").sees("move a chariot.");
    assert!(!window.text().contains("g3g9") && !window.text().contains("Give the"));
    window.press("g3g9\r").sees("e8f9").press("g9f9\r").sees("Solved!").sees("Give the chariot.");
    window.press("\r").sees("Puzzle 2 of 2").press("kk").sees("The answer: b0b9");
    window.press(RIGHT).sees("Moves: b0b9").press("nn").sees("With help: 1. Missed: 1.");
    window.sees("1. h2e2").press("\t").sees("The clock runs.");
}
