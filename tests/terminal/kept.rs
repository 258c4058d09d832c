//! The games that the data folder keeps.

use crate::window::{CTRL_C, DOWN, Window};

/// As release 0.1.0 left them.
const RELEASED: [(&str, &str); 3] = [
    ("last-xiangqi-2.txt", include_str!("kept-0.1/last-xiangqi-2.txt")),
    ("last-xiangqi.txt", include_str!("kept-0.1/last-xiangqi.txt")),
    ("last-gomoku.txt", include_str!("kept-0.1/last-gomoku.txt")),
];

fn collection() -> [(&'static str, String); 1] {
    let game = |red| format!("[Red \"{red}\"]\n[Result \"1-0\"]\n\n1. h2e2 h9g7 1-0\n\n");
    [("games.pgn", ["Ann", "Cy", "Di"].map(game).concat())]
}

#[test]
fn the_games_that_the_release_kept_open_whole() {
    let mut window = Window::among("play", &RELEASED);
    window.sees("q quit").press("z").sees("3 of 3").press("Ann\r").sees("2. h0g2!*");
    window.sees("├ 1… b9c7").sees("中炮对屏风马").sees("Red    Ann").sees("10:04");
    window.press("zwins\r").sees("1. c3c4      g6g5").sees("Black wins");
    window.press("zgomoku\r").sees("swap").sees("Black  player 2");
}

#[test]
fn the_prompt_reaches_a_game_with_notes_behind_any_number_of_others() {
    let mut window = Window::among("", &RELEASED);
    window.sees("boardline> ").press("set show off\r");
    window.press(&"newgame xiangqi\rb2e2\r".repeat(21)).press("newgame snake\r").sees("snake> ");
    window.press("earlier\r").sees("brings that game back").sees("中炮对屏风马");
    let text = window.text();
    let row = text.lines().find(|row| row.contains("中炮对屏风马")).unwrap();
    let number = row.split('.').next().unwrap().trim();
    assert!(number.parse::<usize>().unwrap() > 20);
    window.press(&format!("resume {number}\rtree\r")).sees("├ 1… b9c7");
}

#[test]
fn a_game_keeps_its_place_in_its_collection() {
    let mut window = Window::among("play --open games.pgn", &collection());
    window.sees("3 of 3").press("cy\r").sees("game 2 of 3").press("iiSharp\r").sees("h9g7*");
    window.press("/\x15di\r").sees("game 3 of 3").press("iiDull\rv\r\r").sees("Saved.");
    window.press("/\x15cy\r").sees("It has your unsaved changes").sees("Sharp").press("q");

    let mut window = window.reopen("play");
    window.sees("q quit").press("zsharp\r").sees("Cy").press("vgames.pgn\r");
    window.sees("back in its place").press("\r").sees("Saved.");
    let saved = window.file("games.pgn");
    let places = ["Ann", "Cy", "Sharp", "Di", "Dull"].map(|part| saved.find(part).expect(part));
    assert!(places.is_sorted(), "{saved}");
}

#[test]
fn the_prompt_shows_a_collections_game_with_its_notes_again() {
    let mut window = Window::among("", &collection());
    window.sees("boardline> ").press("set show off\rload games.pgn game=2\rcomment Sharp\r");
    window
        .press("load games.pgn game=3\rload games.pgn game=2\r")
        .sees("It has your unsaved changes");
    window.press("save games.pgn\r").sees("Saved");
    let saved = window.file("games.pgn");
    assert!(["Ann", "Sharp", "Di"].iter().all(|part| saved.contains(part)), "{saved}");
}

#[test]
fn the_clock_runs_again_in_a_game_that_the_prompt_resumes() {
    let mut window = Window::among("", &RELEASED[..1]);
    window.sees("boardline> ").press("resume\rstate\r").sees("running=black");
}

#[test]
fn a_save_over_a_collection_offers_to_add_to_it_or_to_replace_it() {
    for (key, games) in [("a", 4), ("r", 1)] {
        let mut window = Window::among("play xiangqi opponent=none", &collection());
        window.sees("q quit").press(" w vgames.pgn\r\r").sees("a add this game");
        assert_eq!(window.file("games.pgn"), collection()[0].1);
        window.press(key).sees("Saved.");
        assert_eq!(window.file("games.pgn").matches("1. ").count(), games);
    }
}

#[test]
fn a_delete_can_be_undone_after_looking_around() {
    let mut window = Window::open("play gomoku opponent=none");
    window.sees("q quit").press(" d d iiGone\r").sees("k8*").press("xx").sees("z has the game");
    window.press("xx").loses("j8").press(",.z\r").sees("k8*").sees("Gone");
}

#[test]
fn a_comment_that_is_being_typed_is_kept() {
    let mut window = Window::open("play gomoku opponent=none");
    window.sees("q quit").press(" iiHalf a thou").sees("thou").press(CTRL_C);
    window.reopen("play").sees("q quit").press(&[DOWN, "c"].concat()).sees("Half a thou");
}

#[cfg(unix)]
#[test]
fn a_kill_loses_nothing() {
    let mut window = Window::open("play gomoku opponent=none");
    window.sees("q quit").press(" iiSafe\r").sees("i8*");
    let mut window = window.kill_and_reopen("");
    window.sees("boardline> ").press("resume\rmark !\rgo infinite\r").sees("Ctrl-C");
    window.kill_and_reopen("play").sees("q quit").press("z\r").sees("i8!*").sees("Safe");
}

#[test]
fn a_game_that_cannot_be_kept_says_so_and_lasts_as_long_as_the_program() {
    for (arguments, ready, play, leave_and_return, sign) in [
        ("play gomoku opponent=none", "q quit", " ", "nnz\rd ", "1. i8        j8"),
        ("gomoku opponent=none", "gomoku> ", "h8\r", "new\rresume\r", "Loaded 1 move."),
    ] {
        let mut window = Window::open(arguments);
        std::fs::create_dir(window.home.path().join(".last-games.lock")).unwrap();
        window.sees(ready).press(play).sees("could not be kept");
        window.press(leave_and_return).sees(sign);
    }
}

#[test]
fn moves_from_where_a_resumed_game_was_left_become_the_game() {
    for way_back in ["goto 0", "comment nice\rundo"] {
        let mut window = Window::among("xiangqi level=1 clock=600", &RELEASED[..0]);
        window.sees("xiangqi> ").press(&format!("set show off\rh2e2\r{way_back}\rquit\r"));
        let mut window = window.reopen("");
        window.sees("boardline> ").press("set show off\rresume\r");
        window.press("b2e2\rstate\r").sees("running=red");
        window.press("resign\rsave out.pgn\r").sees("Saved");
        let saved = window.file("out.pgn");
        assert!(saved.contains("[Result \"0-1\"]") && saved.contains("\n1. B2-E2"), "{saved}");
    }
}

#[test]
fn the_numbers_of_earlier_games_hold_until_they_are_listed_again() {
    let mut window = Window::among("", &RELEASED[..0]);
    window.sees("boardline> ").press("set show off\r");
    for name in ["Ann", "Bo", "Cy"] {
        window.press(&format!("newgame xiangqi\rh2e2\rtag Red {name}\r"));
    }
    window.press("newgame snake\rearlier\r").sees("brings that game back");
    let text = window.text();
    let number = |name| {
        let row = text.lines().rfind(|row| row.contains(name)).unwrap();
        row.split('.').next().unwrap().trim()
    };
    for (file, name) in ["Cy", "Bo", "Ann", "Cy", "Cy"].into_iter().enumerate() {
        let resume = format!("resume {}\rtag Note{file} seen\r", number(name));
        window.press(&format!("{resume}save {file}.pgn\r")).sees(&format!("Saved as {file}.pgn"));
        assert!(window.file(format!("{file}.pgn")).contains(name));
    }
    assert!(["Note0", "Note3"].iter().all(|note| window.file("4.pgn").contains(note)));
}

#[test]
fn the_menu_names_the_game_that_it_has_none_of() {
    Window::among("play", &RELEASED[2..]).sees("q quit").press("c").sees("no last game of Snake");
}

#[test]
fn the_line_that_the_engine_answers_becomes_the_game_unless_that_has_ended() {
    let mut window = Window::among("xiangqi level=1 seed=1", &RELEASED[..0]);
    window.sees("xiangqi> ").press("set show off\rh2e2\rh0g2\rgoto 2\rc3c4\rresign\rsave a.pgn\r");
    window.sees("This line is now the game").sees("Saved as a.pgn");
    window.press("goto 0\rb0c2\rh0g2\rsave b.pgn\r").sees("Saved as b.pgn");
    assert_eq!(window.text().matches("these moves are a variation").count(), 1);
    for saved in ["a.pgn", "b.pgn"].map(|name| window.file(name)) {
        assert!(saved.contains("[Result \"0-1\"]") && saved.contains("\n1. H2-E2"), "{saved}");
        assert!(saved.find("C3-C4").unwrap() < saved.rfind("H0-G2").unwrap(), "{saved}");
    }
}

#[test]
fn a_game_that_cannot_be_kept_stays_in_sight_and_is_not_lost_without_a_word() {
    let unkept = |arguments: &str| {
        let window = Window::open(arguments);
        std::fs::create_dir(window.home.path().join(".last-games.lock")).unwrap();
        window
    };
    let mut window = unkept("play xiangqi level=1");
    window.sees("q quit").press("h2e2\r").sees("1. h2e2").sees("Red to move");
    window.sees("could not be kept").press("w").loses("could not be kept").sees("Not kept");
    window.press("q").sees("would lose this game").press("vout.txt\r").sees("Saved.");
    window.loses("Not kept").press("h0g2\r").sees("Not kept").press("nn").sees("An earlier game");
    window.press("q").sees("would lose an earlier game").press("q").sees("was not saved");
    assert_ne!(window.end(), 0);

    let mut window = unkept("gomoku opponent=none");
    window.sees("gomoku> ").press("h8\r").sees("could not be kept").press("quit\r");
    window.sees("would lose a game").press("quit\r").sees("was not saved");
}

#[cfg(unix)]
#[test]
fn a_result_that_was_taken_back_stays_so() {
    let mut window = Window::open("play gomoku opponent=none");
    window.sees("q quit").press(" xx").sees("Black wins").press("u").sees("White to move");
    let mut window = window.kill_and_reopen("play");
    window.sees("q quit").press("z").sees("unfinished").press("\r").sees("White to move");
}
