use crate::window::{DOWN, LEFT, RIGHT, UP, Window};

fn snake(settings: &str) -> Window {
    let mut window = Window::open(&format!("play snake seed=1 {settings}"));
    window.sees("q quit");
    window
}

/// The moves of the game that was left.
fn moves(mut window: Window) -> String {
    assert_eq!(window.press("q").end(), 0);
    let saved = window.file("last-snake.txt");
    saved.rsplit_once("variation").unwrap().1.split_whitespace().collect()
}

#[test]
fn the_snake_waits_for_a_key_and_then_runs_to_its_end() {
    let mut window = snake("size=8 difficulty=hard");
    window.sees("Press an arrow to start.").press("k").sees("Lost: the snake hit the wall.");
    window.press("\r").sees("Press an arrow to start.");
    assert_eq!(moves(window), "uuuuu");
}

#[test]
fn the_board_is_roomy_unless_a_size_is_given() {
    snake("").sees("20x12");
}

#[test]
fn quick_turns_are_all_played_in_order() {
    let mut window = snake("length=3 difficulty=easy limit=4");
    window.press(&[UP, LEFT, UP].concat()).sees("Stopped at the step limit.");
    assert_eq!(moves(window), "uluu");
}

#[test]
fn a_key_into_the_neck_is_ignored() {
    let mut window = snake("length=3 difficulty=easy limit=3");
    window.press(&[LEFT, DOWN, UP, RIGHT].concat()).sees("Stopped at the step limit.");
    assert_eq!(moves(window), "drr");
}

#[test]
fn the_pilot_takes_over_and_hands_back_and_the_game_pauses() {
    let mut window = snake("size=12 wrap=on --auto");
    window.sees("The pilot steers.").press("++++").loses("Score   0");
    window.press(" ").sees("Paused.").press("\t").sees("Pilot   you");
    window.press("\t").sees("The pilot steers.");
}

#[test]
fn only_a_game_without_the_pilot_enters_the_best_scores() {
    let settings = "play snake size=4x2 head=0,0 wrap=on difficulty=hard limit=9 seed=1";
    let mut window = Window::open(&format!("{settings} --auto"));
    window
        .sees("Stopped at the step limit.")
        .sees("Unranked: pilot used")
        .sees("None yet")
        .press("q");
    let mut window = window.reopen(settings);
    window.sees("None yet").press("sd").sees("this game").press("q");
    window.reopen(settings).sees(" 1.    ");
}
