//! Plain words, asked for and understood.

use crate::window::Window;

fn prompt(arguments: &str) -> Window {
    let mut window = Window::among(arguments, &[("games.pgn", "1. h2e2 h9g7 1-0\n")]);
    window.sees("> ").press("set show off\r");
    window
}

#[test]
fn a_point_typed_while_a_decision_is_due_is_refused() {
    let mut window = Window::open("play renju opening=soosorv8 opponent=none");
    window.sees("q quit").press(":h8\r:h9\r:j10\r:h10\r").sees("Choose a colour first");
    window.press("2\r:g7\r:g8\r").sees("Say first how many");
}

#[test]
fn the_prompt_asks_for_decisions_in_the_words_that_it_takes() {
    let mut window = prompt("renju opening=soosorv8 opponent=none");
    window.press("h8 h9 j10\rno swap\r").sees("does not swap.");
    window.press("g7\rg8\r").sees("type 1 to 8").press("3\r").sees("number of offers at 3.");
    window.press("undo\rdeclare 2\r").sees("number of offers at 2.");
    window.press("中文\rg8\r").sees("语言已设为中文。").sees("输入“交换”或“不换”");
    window.press("不换\renglish\roffer g8\rk11\r").sees("offers g8.").sees("offers k11.");
    window.press("board\r").sees("g8 or k11").press("k11\r").sees("picks k11.");
    assert!(!["declare:", "offer:POINT", "pick:"].iter().any(|word| window.text().contains(word)));
}

#[test]
fn help_is_about_what_was_asked() {
    let mut window = prompt("");
    window.press("help book\rhelp resume\rhelp earlier\r");
    window.sees("resume [GAME|NUMBER]").sees("Lists the games that you left");
    assert!(!window.text().contains("search threads"));
    window.press("book games.pgn\r").sees("type \"set book games.pgn\"");
}

#[test]
fn a_game_that_is_resumed_in_its_middle_says_so() {
    let mut window = prompt("renju level=1");
    window.press("h8\ra1\rgoto 1\rquit\r");
    let mut window = window.reopen("");
    window.sees("> ").press("resume\r").sees("At move 1 of 4: \"goto 4\" goes to the end.");
    window.press("goto 4\r").sees("After 4");
    assert!(!window.text().contains("engine's turn"));
}

#[test]
fn the_chinese_prompt_has_words_for_study() {
    let mut window = prompt("LANGUAGE=zh_CN xiangqi");
    window.sees("自动显示棋盘已设为关。").press("标记 e2 key point\r").sees("：e2 key point");
    window.press("帮助 全部\r").sees("后续  注释  标记").sees("开局库  查找");
}

#[test]
fn a_clock_leaves_the_name_whole_and_a_missing_file_has_no_number() {
    let mut window = Window::open("play gomoku clock=9:00");
    window.sees("9:00").sees("the engine").press("bbmissing\r").sees("missing").sees("annot read");
    assert!(!window.text().contains("os error"));
}

#[test]
fn a_tree_with_many_cut_variations_names_the_first_and_counts_the_rest() {
    let tree = format!("(;GM[4]SZ[15];B[hh](;W[aa]){})", "(;W[hh])".repeat(15));
    let mut window = Window::among("play --open cut.sgf", &[("cut.sgf", tree)]);
    window.sees("A variation was cut short").sees(": 14");
}

#[test]
fn a_cramped_panel_tells_the_players_apart_and_a_message_names_a_key_as_it_is_pressed() {
    Window::open("play --lang zh gomoku size=15 opponent=none clock=5:00").sees("棋手 2");
    Window::open("play xiangqi").sees("q quit").press("xxx").sees("nn starts another, u goes");
}

#[test]
fn the_prompt_says_which_colour_the_engines_choice_leaves_the_person() {
    prompt("renju level=1 opening=swap1").press("h8\r").until("the choice", |window| {
        let text = window.text();
        text.contains("swapped: you are now White.") || text.contains("you stay Black.")
    });
}

#[test]
fn comments_on_another_line_than_the_answer_come_after_that_line() {
    let puzzle = "[FEN \"4k4/R8/9/9/9/9/9/9/9/1R1K5 w\"] 1. b0b1 {Slow} e9f9 2. b1b9 1-0\n";
    let mut window = Window::among("", &[("mates.pgn", puzzle)]);
    window.sees("> ").press("puzzle mates.pgn\ranswer\r").sees("The answer: b0b9");
    window.sees("comments are on: b0b1 e9f9 b1b9\nb0b1: Slow");
}
