use tempfile::TempDir;

use crate::window::{CTRL_C, CTRL_D, UP, Window};

fn prompt(no_color: bool) -> Window {
    let mut window = Window::open_with("", (80, 120), no_color, TempDir::new().unwrap());
    window.sees("boardline> ");
    window
}

/// Waits until the cursor stands after `text`, which starts its row.
#[track_caller]
fn at_prompt<'a>(window: &'a mut Window, text: &str) -> &'a mut Window {
    window.until(text, |window| {
        let (row, col) = window.screen().cursor_position();
        window.screen().contents_between(row, 0, row, col) == text
    })
}

#[test]
fn the_greetings_game_can_be_played_and_reads_as_sentences() {
    let mut window = prompt(false);
    window.sees("newgame gomoku opponent=white level=3");
    window
        .press("newgame gomoku opponent=white level=1\r")
        .sees("The engine plays White at level 1.");
    window.press("7 8\r").sees("Black plays 7,8.").sees("White plays ").sees("(●)");
    window.press("7 8\r").sees("error: \"7 8\" already has a black stone");
    assert!(window.has_colour());
    assert!(!window.text().lines().any(|line| line == "ok" || line.starts_with("board ")));
    at_prompt(&mut window, "gomoku> ").press(CTRL_D);
    assert_eq!(window.end(), 0);
}

#[test]
fn lines_that_arrive_together_are_all_run() {
    let mut window = prompt(false);
    window.press("set show off\rnewgame xiangqi\rh2e2\rh9g7\re2e6\r");
    window.sees("Red plays e2e6 and takes a soldier.");
    window.press("\x1b[200~g7e6\nresign\n\x1b[201~\r").sees("takes a cannon.");
    window.sees("Black wins by resignation.");
}

#[test]
fn no_color_is_respected_and_a_change_of_look_redraws() {
    let mut window = prompt(true);
    window.press("newgame xiangqi\r").sees("楚  河").sees("Red to move.");
    window.press("set flip on\r").sees("i   h   g");
    window.press("set show off\rset flip off\r").sees("Flip is now off.");
    assert!(!window.has_colour());
}

#[test]
fn tab_completes_commands_games_settings_and_moves() {
    let mut window = prompt(false);
    window.press("new\tx\tfi\tb\t\r").sees("first=black").sees("Black to move.");
    at_prompt(&mut window, "xiangqi> ").press("e9\t\r").sees("Black plays e9e8.");
}

#[test]
fn history_outlasts_the_run() {
    let mut window = prompt(false);
    window.press("newgame snake seed=77\r").sees("Score 0, length 1.");
    at_prompt(&mut window, "snake> ").press(CTRL_D);
    window.reopen("").sees("boardline> ").press(UP).sees("boardline> newgame snake seed=77");
}

#[test]
fn ctrl_c_stops_a_search_and_keeps_the_game() {
    let mut window = prompt(false);
    window.press("newgame xiangqi\rh2e2\rgo infinite\r").sees("Ctrl-C stops.");
    window.press(CTRL_C).sees("The engine would play ");
    at_prompt(&mut window, "xiangqi> ").press(CTRL_C).sees("To leave, type quit or Ctrl-D.");
    window.press("history\rperft 2\r").sees("1. h2e2").sees("1,564 lines at depth 2");
}

#[test]
fn a_typed_stop_ends_a_long_run_which_is_told_in_one_line() {
    let mut window = prompt(false);
    window.press("set show off\rnewgame snake size=256 pilot=greedy seed=1\rperft 40\r");
    window.sees("Ctrl-C stops.").press("stop\r").sees("Stopped after ");
    window.press("newgame snake wrap=on limit=40 seed=1\rauto all\r").sees("40 steps: ");
    window.sees("Stopped at the step limit.");
    window.press("set show on\rnewgame snake size=60x4\r").sees("The board needs 123 columns");
}

#[test]
fn an_unaided_snake_game_enters_the_high_scores() {
    let mut window = prompt(false);
    window.press("scores\r").sees("No high scores yet");
    window.press("newgame snake size=2 head=0,0 seed=1\rrdlurdlurdlu\r");
    window.sees("Won: the board is full.").sees("Best scores").sees("this game");
}

#[test]
fn another_protocol_can_be_opened_and_left() {
    let mut window = prompt(false);
    window.press("\x1b[200~uci\nisready\x1b[201~\r").sees("uciok").sees("readyok");
    window.press("newgame snake\r").sees("Score 0, length 1.");
    at_prompt(&mut window, "snake> ").press("quit\r");
    assert_eq!(window.end(), 0);
}
