//! Commands behind a search, and `stop`.

use crate::process::{Talk, pipe, starting};

fn without_info(lines: &[String]) -> Vec<&str> {
    let first_words = lines.iter().filter_map(|line| line.split(' ').next());
    first_words.filter(|&word| word != "info").collect()
}

#[test]
fn the_end_of_input_and_quit_wait_for_a_search() {
    for ending in ["", "quit\nisready\n"] {
        let output = pipe(format!("newgame xiangqi\ngo depth 6\n{ending}"));
        assert!(starting(&output, "info").last().unwrap().starts_with("info depth 6 "));
        assert_eq!(
            (starting(&output, "bestmove").len(), starting(&output, "readyok").len()),
            (1, 0)
        );
    }
}

#[test]
fn stop_ends_all_thinking_before_it_and_none_after() {
    let output =
        pipe("newgame xiangqi\ngo depth 99\nauto 50 depth 99\nperft 12\nstop\ngo depth 5\n");
    let expected =
        ["game", "ok", "bestmove", "ok", "played", "ok", "perft", "ok", "ok", "bestmove", "ok"];
    assert_eq!(without_info(&output), expected);
    assert!(starting(&output, "perft")[0].ends_with(" stopped=yes"));
    assert!(starting(&output, "info").last().unwrap().starts_with("info depth 5 "));
}

#[test]
fn stop_reaches_a_running_search_and_is_answered_when_idle() {
    let mut talk = Talk::start();
    assert_eq!(talk.ask("stop"), "ok");
    talk.send("newgame gomoku\nmove h8 j9\ngo depth 99");
    talk.until("info depth 3");
    talk.send("stop");
    talk.until("bestmove");
    assert_eq!(talk.close(), ["ok", "ok"]);
}

#[test]
fn go_infinite_ends_at_the_next_command_or_the_end_of_input() {
    for game in ["snake", "gomoku size=3 win=3", "xiangqi"] {
        let output =
            pipe(format!("newgame {game}\ngo infinite\n# not a command\nisready\ngo infinite\n"));
        assert_eq!(
            without_info(&output),
            ["game", "ok", "bestmove", "ok", "readyok", "ok", "bestmove", "ok"]
        );
    }
}

#[test]
fn a_script_longer_than_the_queue_loses_nothing_behind_a_search() {
    let output = pipe(format!("newgame xiangqi\ngo movetime 300\n{}", "isready\n".repeat(150_000)));
    assert_eq!(starting(&output, "readyok").len(), 150_000);
}

#[test]
fn lock_step_play_alternates_thinking_and_plain_commands() {
    let mut talk = Talk::start();
    talk.send("newgame snake size=6 seed=1");
    talk.until("ok");
    loop {
        let best = talk.ask("go");
        assert_eq!(talk.line(), "ok");
        talk.send(&best.replace("bestmove", "move"));
        if let Some(result) = starting(&talk.until("ok"), "result").first() {
            return assert_eq!(*result, "result won reason=full score=35");
        }
    }
}
