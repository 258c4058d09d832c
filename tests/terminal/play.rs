use tempfile::TempDir;

use crate::window::{CTRL_C, DOWN, LEFT, RIGHT, UP, Window};

fn plain(arguments: &str) -> Window {
    let mut window = Window::open_with(arguments, (80, 24), true, TempDir::new().unwrap());
    window.sees("q quit");
    window
}

#[test]
fn each_game_fits_80x24_and_q_gives_the_terminal_back() {
    for game in ["snake", "gomoku", "xiangqi"] {
        let mut window = Window::open(&format!("play {game}"));
        window.sees("q quit");
        assert!(window.screen().alternate_screen() && window.has_colour());
        assert_eq!(window.press("q").end(), 0);
        assert!(!plain(&format!("play {game}")).has_colour());
    }
}

#[test]
fn a_window_that_is_too_small_gets_a_message_until_it_grows() {
    let mut window = Window::open("play xiangqi");
    window.sees("Red to move").resize(60, 20).sees("It is 60x20, and 80x24 is needed.");
    window.resize(80, 24).sees("Red to move");
    for large in ["play snake size=256", "play gomoku size=26"] {
        Window::open(large).sees("The window is too small.").press("m").sees("Settings");
    }
    let mut tiny = Window::open_with("play", (5, 2), false, TempDir::new().unwrap());
    assert_eq!(tiny.sees("The").press("q").end(), 0);
}

#[test]
fn bad_arguments_are_refused_before_the_screen_is_taken() {
    let cases = [
        ("play gomok", "did you mean \"gomoku\"?"),
        ("play gomoku level=11", "from 1 to 10"),
        ("play xiangqi opponent=white", "red, black or none"),
        ("play snake opponent=white", "unknown setting"),
        ("play xiangqi --auto", "--auto is for Snake"),
        ("play --open missing.pgn", "missing.pgn"),
    ];
    for (arguments, message) in cases {
        assert_eq!(Window::open(arguments).sees(message).end(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_gives_the_terminal_back() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut window = plain("play gomoku");
        let pid = Pid::from_raw(window.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
        assert_eq!(window.end(), 1);
    }
}

#[test]
fn the_menu_starts_a_game_with_the_chosen_settings() {
    let mut window = plain("play");
    window.press(&[DOWN, "\t", DOWN, LEFT, DOWN, RIGHT, RIGHT, "\r"].concat());
    window.sees("renju · 15x15").sees("level 4");
}

#[test]
fn the_xiangqi_cursor_starts_on_the_general_and_space_picks_up_and_puts_down() {
    let mut window = plain("play xiangqi opponent=none");
    assert!(window.find("[帥]").unwrap().1 > window.find("將").unwrap().1);
    window.press(" ").sees("●").press(" ").loses("●");
    window.press(&[" ", UP, UP, " "].concat()).sees("he general moves one point");
    window.press("s ").sees("1. e0e1").sees("Black to move").sees("[將]");
    window.press("ff").until("Red on top", |window| {
        window.find("帥").zip(window.find("將")).is_some_and(|(red, black)| red.1 < black.1)
    });
    window.press(" w ").sees("e9e8").press("u").loses("e9e8").press("rr").sees("e9e8");
}

#[test]
fn the_mouse_moves_a_piece_and_the_engine_answers() {
    let mut window = plain("play xiangqi level=1");
    let (x, y) = window.find("炮").unwrap();
    window.click((x, y)).sees("*馬*").click((x + 12, y)).sees("1. b2e2");
    window.until("an answer", |window| {
        !window.text().contains("thinking") && window.text().contains("Red to move")
    });
    window.press("u").loses("b2e2").sees("Red to move");
}

#[test]
fn the_engine_opens_when_it_has_the_first_side_and_gives_hints() {
    let mut window = plain("play gomoku size=5 win=4 opponent=black level=1");
    window.sees("White to move").press("h").sees("Hint: ").sees("[?]");
    window.press("+").sees("Level 2 of 10.").press("x").sees("again to resign");
    window.press("x").sees("Black wins by resignation.");
    assert_eq!(window.press(CTRL_C).end(), 0);
}

#[test]
fn gomoku_numbers_its_stones_and_marks_the_winning_line() {
    let mut window = plain("play gomoku opponent=none win=3");
    window.press(" ").sees("1. i8").press(" ").sees("That point already has a stone.");
    window.press("s wd s wd ").sees("Black wins with a full line.").sees("*1 *3 *5 *");
    window.press("t").sees("◆");
}

#[test]
fn a_forbidden_point_is_marked_and_refused() {
    let mut window = plain("play gomoku rule=renju opponent=none");
    // Black takes g8, f8, h9 and h10, which leaves a double three at h8.
    window.press("a sss wwwa ssssss wwwwwwwdd dddddd waaaaaa wwww ").sees("×");
    window.press("ssssss ").sees("double three");
}

#[test]
fn a_game_is_saved_and_opened_and_a_bad_file_loses_nothing() {
    let mut window = plain("play gomoku opponent=none");
    window.press(" d v").sees("gomoku-1.txt").press("my game.sgf\r").sees("Saved.");
    assert!(window.file("my game.sgf").contains("GM[4]"));
    window.press("vmy game.sgf\r").sees("That file exists.").press("\r").sees("Saved.");
    window
        .press("d oomissing\r")
        .sees("Open a game")
        .press("\x1b")
        .loses("Open a game")
        .sees("3. k8");
    window.press("oomy\t\r").sees("Loaded 2 moves.").sees("1. i8").loses("k8").press("q");
    let mut window = window.reopen("play");
    window.sees("q quit").press(DOWN).sees("c last game").press("c").sees("1. i8");
}

#[test]
fn each_decision_of_an_opening_rule_is_asked_for_in_plain_words() {
    let mut window = plain("play gomoku opening=soosorv8 opponent=none");
    window.sees("stone 1 (Black) on the centre").press(" d w ");
    window.sees("1 swaps to Black; 2 stays White.").press("1").sees("Black  player 2");
    window.press("aa ").sees("Press 1 to 8.").press("2").sees("Black will offer 2.").press("2");
    window.sees("(1 of 2)").press("ss a ").sees("Pick the point marked +");
    window.press(" ").sees("5. pick f7").sees("White to move").press("0\r").sees("pass");
}

#[test]
fn the_engine_keeps_its_seat_through_a_swap() {
    let mut window = plain("play gomoku opening=swap2 opponent=black level=1");
    window.sees("3 adds two stones").press("1").sees("White  the engine").sees("Black to move");
}

#[test]
fn moves_can_be_typed_in_any_notation_and_press_no_key() {
    let mut window = plain("play xiangqi opponent=none");
    window.press("h2e2").sees("Move: h2e2").press("\r").sees("1. h2e2");
    window.press("马8进7\r").sees("h9g7").press(":H2+3\r").sees("2. h0g2");
    window.press("e9e7\r").sees("he general moves one point").sees("two people");
    window.press("e").sees("press e again").press("9e8\r").sees("e9e8").sees("two people");
    let mut window = plain("play gomoku opponent=none size=19");
    window.press("q10\rn1\rm19\r").sees("1. q10       n1").sees("3. m19");
}

#[test]
fn a_key_that_can_start_a_move_is_pressed_twice_or_entered() {
    let mut window = plain("play gomoku opponent=none");
    window.sees("u undo  hh hint  ff flip").press("h").sees("Move: h");
    window.press("8\r").sees("1. h8").press("f\r").sees("p  o  n").press("?").sees("nn  z  %");
    window.press(" mm").sees("Settings");
}

#[test]
fn whoever_has_black_has_it_at_the_bottom() {
    for arguments in ["play xiangqi level=1 opponent=red", "play 象棋 level=1 opponent=red --flip"]
    {
        let mut window = plain(arguments);
        window.sees("Black to move").sees("i   h   g");
    }
}

#[test]
fn a_game_starts_by_any_of_its_names() {
    plain("play renju").sees("renju · 15x15");
    plain("play 五子棋 clock=5+3").sees("Gomoku").sees("clock=5:00+3 gives minutes");
    Window::open("象棋").sees("xiangqi> ");
    Window::open("連珠 level=1").sees("gomoku> ").press("settings\r").sees("rule=renju");
}

#[test]
fn the_engines_choice_of_colour_is_told() {
    let mut window = plain("play gomoku opening=swap1 level=1");
    window.press("h8\r").until("the choice", |window| {
        let text = window.text();
        text.contains("has swapped: you are now White.") || text.contains("you stay Black.")
    });
}
