//! `--engine`, at the prompt and on the full screen.

use crate::window::{CTRL_C, CTRL_D, Window};

/// A window whose Xiangqi engine searches by these shell commands.
fn with_mock(tool: &str, search: &str) -> Window {
    let engine = "--engine xiangqi=mock";
    let home = tempfile::tempdir().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocol/mock_engine.sh");
    std::os::unix::fs::symlink(mock, home.path().join("mock")).unwrap();
    std::fs::write(home.path().join("search"), search).unwrap();
    Window::open_with(&format!("{tool} {engine}"), (100, 60), true, home)
}

#[test]
fn ctrl_c_ends_its_search_and_leaves_it_running() {
    let search = "echo info depth 1 score cp 5 pv h2e2; read -r line; echo bestmove h2e2";
    let mut window = with_mock("", search);
    window.sees("boardline> ").press("set show off\rnewgame xiangqi\rgo infinite\r");
    window.sees("Engine: Mock 1").press(CTRL_C).sees("would play h2e2");
    window.press("hint\r").sees("Hint: h2e2");
    assert_eq!(window.file("started").lines().count(), 1);
    window.until("the prompt", |window| window.text().trim_end().ends_with("xiangqi>"));
    assert_eq!(window.press(CTRL_D).end(), 0);
}

#[test]
fn an_opponent_that_has_failed_waits_for_a_key() {
    let mut window = with_mock("play xiangqi opponent=red level=10", "exit 3");
    window.sees("Mock 1 ended unasked");
    let search = "echo info depth 9 score cp 5 wdl 900 100 0 pv h2e2; echo bestmove h2e2";
    std::fs::write(window.home.path().join("search"), search).unwrap();
    assert_eq!(window.file("started").lines().count(), 1);
    window.press("ff").sees("Black to move").sees("Mock 1");
    assert_eq!(window.file("started").lines().count(), 2);
}

#[test]
fn live_analysis_shows_its_name_and_its_expected_points() {
    let search = "echo info depth 9 score cp 5 wdl 900 100 0 pv h2e2; echo bestmove h2e2";
    with_mock("play xiangqi opponent=none", search)
        .sees("q quit")
        .press("l")
        .sees("95%")
        .sees("Mock 1");
}
