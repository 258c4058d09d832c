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
fn expect_tells_what_its_command_did_and_then_its_verdict() {
    let mut window = prompt(false);
    window.press("set show off\rexpect game xiangqi from newgame xiangqi\r").sees("As expected.");
    window.press("expect result from move h2e2 h9g7 h0g2\r").sees("Red plays h0g2.");
    window.sees("error: expected \"result\"");
    window.press("tree node=2 depth=0\r").sees("1… h9g7");
    assert!(!window.text().contains("2. h0g2"));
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

#[test]
fn guesses_work_and_a_game_that_is_left_comes_back() {
    let mut window = prompt(true);
    window.press("set show off\rnewgame xiangqi\rh2 e2\rlevel 3\r").sees("Red plays h2e2.");
    window.sees("The engine will not answer until it has a side");
    window.press("h8h9i8\r").sees("Loaded 3 moves.").sees("\"resume\" brings it back");
    window.press("resume\rhistory\r").sees("1. h2e2").press("exit\r");
    window.reopen("").sees("boardline> ").press("resume gomoku\r").sees("Loaded 3 moves.");
}

#[test]
fn a_games_name_on_the_command_line_starts_it() {
    let mut window = Window::open_with("xiangqi level=1", (80, 120), true, TempDir::new().unwrap());
    window.sees("The engine plays Black at level 1.");
    at_prompt(&mut window, "xiangqi> ").press("h2e2\r").sees("Black plays ");
}

#[test]
fn a_line_is_shown_whole_in_the_chosen_notation() {
    let mut window = prompt(true);
    window.press("set show off\rset notation chinese\r");
    window.press("3P5/4ak3/3a2R1b/9/5P2N/9/9/9/2rr5/4K4 w\rgo mate 7\r").sees("would play");
    let text = window.text();
    let line = text.rsplit_once("wins in 7").unwrap().1.split_once("The engine").unwrap().0;
    let is_move = |word: &&str| word.contains(['进', '退', '平']);
    assert_eq!(line.split_whitespace().filter(is_move).count(), 13, "{line}");
}

#[test]
fn a_hint_is_at_full_strength_whatever_the_level() {
    let mut window = prompt(true);
    window.press("set show off\rnewgame xiangqi level=1\r4k4/9/9/9/9/9/9/9/R8/1R1K5 w\rhint\r");
    window.sees("Hint: ").sees("wins in 2: ").press("solve\r").sees("Red wins in 2.");
}

#[test]
fn a_pasted_record_is_one_game_and_its_tree_is_readable() {
    let mut window = prompt(true);
    window.paste("[Red \"Ann\"]\r\r1. h2e2 h9g7 {Solid.} (1... b9c7) 2. h0g2 *\r").press("\r");
    window.sees("Loaded 3 moves.").press("tree\r");
    window.sees("1. h2e2 h9g7\n    Solid.\n├ 1… b9c7  node=").sees("\n[2. h0g2]");
    window.press("goto 1\r").sees("After 1. h2e2. Next: h9g7 or b9c7.");
}

#[test]
fn a_review_is_a_table_and_a_graph() {
    let mut window = prompt(true);
    window.press("set show off\rset notation algebraic\r5/xxxx1/oooo1/5/5 x moves a1 e3\rreview\r");
    window.sees("Black's chances").sees("White: accuracy ").sees("0% │▁");
    let is_row = |line: &str| line.split_whitespace().take(4).eq(["1", "Black", "a1", "Blunder"]);
    assert!(window.text().lines().any(is_row), "{}", window.text());
}

#[cfg(unix)]
#[test]
fn the_language_follows_the_locale_and_chinese_words_are_commands() {
    let mut window = Window::open_with("LANGUAGE=zh_CN", (80, 120), true, TempDir::new().unwrap());
    window.sees("请输入").press("象棋 opponent=none\r").sees("九  八  七  六  五  四  三  二  一");
    at_prompt(&mut window, "象棋> ").press("炮二平五\r").sees("红方走 炮二平五（h2e2）。");
    window.press("悔棋\r认输\r").sees("黑方胜：红方认输。").press("退出\r");
    window.reopen("LANGUAGE=zh_CN --lang en").sees("Type one of these");
}

#[cfg(unix)]
#[test]
fn a_signal_gives_the_terminal_back_and_loses_no_move() {
    use rustix::process::{Pid, Signal, kill_process};
    for (signal, line, sign) in
        [(Signal::TERM, "", "xiangqi> "), (Signal::HUP, "go infinite\r", "Ctrl-C stops.")]
    {
        let mut window = prompt(false);
        window.press("newgame xiangqi\rh2e2\r").sees("Black to move.");
        at_prompt(&mut window, "xiangqi> ").press(line).sees(sign);
        let pid = Pid::from_raw(window.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, signal).unwrap();
        assert_ne!(window.end(), 0);
        assert!(window.file("last-xiangqi.txt").contains("h2e2"));
    }
}

#[test]
fn the_review_tool_prints_the_prompts_table_in_the_language_asked_for() {
    let game = [("a.pgn", "1. h2e2 h9g7 2. e2e6 g7e6 *")];
    for (language, name, grade) in [("en", "a.pgn: game 1", "blunder"), ("zh", "第 1 局", "红方")]
    {
        let mut window =
            Window::among(&format!("review a.pgn --nodes 2000 --lang {language}"), &game);
        window.sees(name).sees("e2e6").sees(grade).sees("50% │");
        assert!(!window.text().contains("ply="));
        assert_eq!(window.end(), 0);
    }
}

const PUZZLES: &str = "\
[Title \"The race\"] [FEN \"3k5/2P1a4/1c7/1r3N3/9/9/6R2/C8/4p4/5K3 w\"]
{Give the chariot.} 1. g3g9 e8f9 2. g9f9 1-0

[FEN \"4k4/9/9/9/9/9/9/9/R8/1R1K5 w\"] 1. a1e1 e9f9 2. b0b8 1-0

[Event \"Spoilt\"] 1. h2h3 a0a5 *

[FEN \"4k4/R8/9/9/9/9/9/9/9/1R1K5 w\"] 1. b0b9 1-0

[FEN \"3k5/R8/9/9/9/9/9/9/9/1R2K4 w\"] *
";

#[test]
fn puzzles_are_set_one_by_one_and_the_open_game_comes_back() {
    let mut window = Window::among("xiangqi opponent=none clock=9:00", &[("a.pgn", PUZZLES)]);
    window.press("set show off\rh2e2\rpuzzle a.pgn\r");
    window.sees("Puzzle 1 of 5").sees("The race").sees("Red to play, and win in 2.");
    window.press("tree\r").sees("That has to wait");
    window.press("g3g4\r").sees("g3g4 misses the forced win.").sees("The reply: b6b0");
    window.press("hint\r").sees("Hint: move a chariot.");
    assert!(!window.text().contains("g3g9") && !window.text().contains("Give the chariot."));
    window.press("hint\r").sees("Hint: g3g9");
    window.press("g3 g9\r").sees("Black plays e8f9");
    window.press("g9f9\r").sees("Solved!").sees("Give the chariot.").sees("Puzzle 2 of 5");
    window
        .press("a1a8\rb0b9\r")
        .sees("Puzzle 3 of 5")
        .sees("3 is no puzzle.")
        .sees("Puzzle 4 of 5");
    window.press("answer\r").sees("The answer: b0b9");
    window.press("skip\r").sees("over. Solved: 1. With help: 1. Missed: 1. Skipped: 1.");
    window.sees("Unusable: 1.");
    window.sees("Worth another try: 1, 4, 5.");
    window.press("history\rstate\r").sees("1. h2e2").sees("running=black");
    window.press("puzzle a.pgn game=2\ra1a8\r").sees("puzzle 2> a1a8").press("quit\r");
    assert_eq!(window.end(), 0);
    assert_eq!(window.file("a.pgn"), PUZZLES);
    assert!(window.file("last-xiangqi.txt").contains("h2e2"));
    window.reopen("").press("resume 2\r").sees("There is no game 2");
}

#[test]
fn a_lesson_refuses_once_and_shows_the_comments_on_the_line_that_was_played() {
    let puzzles = "[FEN \"3k1R3/2P6/1c7/1r3N3/9/9/9/C8/4p4/5K3 b\"] *\n\n\
        [FEN \"4k4/9/9/9/9/9/9/9/R8/1R1K5 w\"]\n\
        1. a1e1 {main note} (1. a1a8 {alt note} e9f9 2. b0b9) e9f9 2. b0b8 1-0\n";
    let mut window = Window::among("", &[("a.pgn", puzzles)]);
    window.press("set show off\rpuzzle a.pgn foo=1\rpuzzle a.pgn\r").sees("win in 2.");
    assert_eq!(window.text().matches("unknown setting").count(), 1);
    assert!(window.text().contains("1 is no puzzle.") && !window.text().contains("undo"));
    window.press("level 3\r").sees("That has to wait");
    window.press("a1a8\rb0b9\r").sees("a1a8: alt note").sees("Unusable: 1.");
    assert!(!window.text().contains("main note"));
}

#[test]
fn a_good_move_that_leaves_the_record_leads_back_to_it() {
    let mut window = Window::among("--lang zh", &[("a.pgn", "1. c3c4 h9g7 *")]);
    window.press("做题 a.pgn\r").sees("请找出红方的最佳着法。");
    window.press("炮二平五\r").sees("也是好棋").sees("兵七进一").sees("独立解出 1 题");
}

#[test]
fn help_is_short_until_all_is_asked_for() {
    let mut window = prompt(true);
    window.press("help\r").sees("To study:");
    assert!(!window.text().contains("isready"));
    window.press("help all\r").sees("isready").sees("At this prompt also:");
    window.press("help resume\r").sees("help resume\nresume [GAME|NUMBER]");
}

#[test]
fn a_move_is_answered_in_the_form_that_it_was_typed() {
    let mut window = prompt(true);
    window.press("set show off\rgomoku opponent=none opening=swap1\rh8\r").sees("Black plays h8.");
    assert!(!window.text().contains("seed="));
    window.press("swap\r3 4\r").sees("White swaps").sees("White plays 3,4.");
    window.press("xiangqi opponent=none\r炮二平五\r").sees("Red plays 炮二平五");
    window.press("set notation wxf\r马8进7\r").sees("Black plays H8+7");
}

#[test]
fn playon_makes_the_cursor_the_games_end() {
    let mut window = prompt(true);
    window.press("set show off\rnewgame xiangqi\rh2e2 h9g7\rgoto 1\rplayon\rtree\r");
    window.sees("The game goes on from here.").sees("├ 1… h9g7");
}

#[test]
fn the_greeting_breaks_no_word_in_a_narrow_window() {
    let mut window = Window::open_with("", (40, 40), true, TempDir::new().unwrap());
    window.sees("boardline> ");
    let rows: Vec<String> = window.screen().rows(0, 40).collect();
    for word in ["Xiangqi.", "completes", "play\";"] {
        assert!(rows.iter().any(|row| row.contains(word)), "{word}");
    }
}
