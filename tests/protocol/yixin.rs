//! Yixin-Board's conversations, line for line as its source has them.

use crate::process::{pipe, starting};

const LAUNCH: &str = "info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO timeout_turn 30000\n\
    INFO timeout_match 900000\nINFO time_left 900000\nINFO max_node -1\nINFO max_depth 225\n\
    INFO time_increment 0\nINFO caution_factor 2\nINFO thread_num 1\nINFO hash_size 16384\n\
    INFO pondering 0\nINFO vcthread 0\nINFO rule 0\nINFO max_node 4000";

/// The opponent has an open three in column 7, from row 6.
const THREE: &str = "start 15 15\nyxboard\n7,6,2\n0,0,1\n7,7,2\n0,14,1\n7,8,2\ndone";

/// All that the engine says after the launch. The GUI takes a line that it does not know for a move.
fn heard(lines: &str) -> Vec<String> {
    let output = pipe(format!("{LAUNCH}\n{lines}"));
    let greeting = ["MESSAGE INFO MAX_THREAD_NUM 256", "MESSAGE INFO MAX_HASH_SIZE 26", "OK"];
    assert_eq!(output[..3], greeting);
    for line in &output {
        let is_known = ["MESSAGE ", "OK", "FORBID"].iter().any(|start| line.starts_with(start));
        assert!(is_known || is_move(line), "{line}");
    }
    output[3..].to_vec()
}

fn is_move(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
}

fn moves(lines: &str) -> Vec<String> {
    heard(lines).into_iter().filter(|line| is_move(line)).collect()
}

/// The messages of an opening rule, without their first two words.
fn steps(rule: &str, lines: &str) -> Vec<String> {
    let start = format!("MESSAGE {rule} ");
    let output = heard(lines);
    assert!(!output.iter().any(|line| is_move(line)), "{output:?}");
    output.iter().filter_map(|line| line.strip_prefix(&start)).map(str::to_owned).collect()
}

fn first_words(steps: &[String]) -> Vec<&str> {
    steps.iter().filter_map(|step| step.split(' ').next()).collect()
}

#[test]
fn a_game_is_played_with_marks_on_the_board() {
    let output = heard(
        "yxquerydatabaseall\n7,7\ndone\nINFO time_left 900000\nstart 15 15\nboard\n7,7,2\ndone\n\
         yxquerydatabaseallt\n7,7\n8,8\ndone",
    );
    let best = starting(&output, "MESSAGE REALTIME BEST ").pop().unwrap();
    assert_eq!(best.rsplit(' ').next().unwrap(), output.last().unwrap());
    assert!(!starting(&output, "MESSAGE REALTIME VAL ").is_empty());
}

#[test]
fn the_fork_gets_a_label_for_each_line() {
    let output = pipe(format!("{LAUNCH}\ninfo show_detail 3\n{THREE}\nyxnbest 2"));
    let labels = starting(&output, "INFO ");
    let keys: Vec<_> = labels[..7].iter().filter_map(|line| line.split(' ').nth(1)).collect();
    assert_eq!(keys, ["PV", "NUMPV", "DEPTH", "EVAL", "WINRATE", "BESTLINE", "PV"]);
    assert_eq!([labels[0], labels[1], labels[7]], ["INFO PV 0", "INFO NUMPV 2", "INFO PV 1"]);
}

#[test]
fn commands_for_files_and_databases_take_their_lines_with_them() {
    let output = heard(
        "yxsetdatabase\nbegin.db\nyxhashdump\nturn 1,1\nyxedittvddatabase 2 -1 5 0\n7,7\ndone\n\
         yxdraw\nyxresign\nyxshowhashusage",
    );
    assert_eq!(starting(&output, "MESSAGE").len(), 4);
    assert_eq!(output.len(), 4);
}

#[test]
fn blocked_points_and_paths_are_avoided_until_they_are_lifted() {
    let ask = format!("{THREE}\nyxnbest 1");
    let path = "7,6\n0,0\n7,7\n0,14\n7,8";
    let found = moves(&format!(
        "yxblock\n7,5\ndone\n{ask}\nyxblock\n7,9\ndone\nyxblockundo\n7,5\ndone\n{ask}\n\
         yxblockreset\nyxblockpath\n{path}\n7,5\ndone\nyxblockpath\n1,1\n7,9\ndone\n{ask}\n\
         yxblockpathreset\nyxblockpath\n{path}\n7,9\ndone\n{ask}"
    ));
    assert_eq!(found, ["7,9", "7,5", "7,9", "7,5"]);
}

#[test]
fn the_search_for_defences_marks_the_moves_that_lose() {
    let output = heard(&format!("INFO max_node 40000\n{THREE}\nyxsearchdefend"));
    let lost = starting(&output, "MESSAGE REALTIME LOSE ");
    assert!(lost.contains(&"MESSAGE REALTIME LOSE 8,7"));
    assert!(!lost.contains(&"MESSAGE REALTIME LOSE 7,5"));
    assert!(["7,5", "7,9"].contains(&output.last().unwrap().as_str()));
}

#[test]
fn balance_gives_one_stone_or_two() {
    let board = "start 15 15\nyxboard\n7,7,1\n7,8,2\ndone";
    let found = moves(&format!("{board}\nyxbalanceone 0\n{board}\nyxbalancetwo 0"));
    let counts: Vec<_> = found.iter().map(|line| line.split(' ').count()).collect();
    assert_eq!(counts, [1, 2]);

    // With a high score to reach, Black stays by its stone; with a low one it strays.
    let distance = |target: i32| {
        let found = moves(&format!("{board}\nyxbalanceone {target}")).remove(0);
        found.split(',').map(|number| number.parse::<u32>().unwrap().abs_diff(7)).max().unwrap()
    };
    assert!(distance(2_000) < distance(-2_000));
}

#[test]
fn swap2_is_played_by_its_three_steps() {
    let swap2 = |lines: &str| steps("SWAP2", lines);
    assert_eq!(first_words(&swap2("yxswap2step1")), ["MOVE1", "MOVE2", "MOVE3"]);
    let choice = |stones: &str, step| swap2(&format!("yxboard\n{stones}\ndone\nyxswap2step{step}"));
    assert_eq!(choice("7,7,2\n0,0,1\n7,8,2", 2), ["SWAP1 YES"]);
    assert_eq!(choice("0,0,2\n7,7,1\n14,14,2", 2), ["SWAP1 NO"]);
    assert_eq!(choice("7,7,2\n0,0,1\n7,8,2\n14,0,1\n8,7,2", 3), ["SWAP2 YES"]);
    assert_eq!(choice("0,0,2\n7,7,1\n14,14,2\n7,8,1\n0,14,2", 3), ["SWAP2 NO"]);
}

#[test]
fn soosorv_is_played_by_its_six_steps() {
    let step = |order: &str, stones: &str| {
        steps("SOOSORV", &format!("INFO rule 2\nyxsoosorvstep{order}\n{stones}"))
    };
    let three = "7,7\n7,8\n7,9";
    let opened = step("1", "");
    assert_eq!(first_words(&opened), ["MOVE1", "MOVE2", "MOVE3"]);
    assert_eq!(opened[0], "MOVE1 7 7");
    assert_eq!(first_words(&step("2", &format!("{three}\ndone"))), ["SWAP1"]);
    let fourth = step("3", &format!("{three}\ndone")).remove(0);
    assert!(matches!(fourth.split(' ').collect::<Vec<_>>()[..], ["MOVE4", _, _, _]), "{fourth}");

    // White's fourth stone is thrown away, so Black keeps its colour.
    assert_eq!(step("4 1", &format!("{three}\n0,0\ndone")), ["SWAP2 N"]);
    let offers = step("5 3", &format!("{three}\n8,8\ndone"));
    assert_eq!(first_words(&offers), ["MOVE5"; 5]);
    assert_eq!([&offers[0], &offers[4]], ["MOVE5 REFRESH", "MOVE5 DONE"]);
    // Two of the offers mirror each other, and the third is far the worst.
    assert_eq!(step("6", &format!("{three}\n7,6\n8,8\n6,8\n0,0\ndone")), ["MOVE5C 0 0"]);
}

/// The nodes of two like searches, each after `start`.
fn nodes_after(launch: &str, start: &str) -> Vec<u64> {
    let search = format!("{start}\nboard\n7,7,2\n8,8,1\n9,7,2\ndone\n");
    let limits = "INFO timeout_turn 900000\nINFO max_node -1\nINFO max_depth 7";
    let output = pipe(format!("{launch}\n{limits}\n{}", search.repeat(2)));
    let ends = output.windows(2).filter(|lines| is_move(&lines[1]));
    let counts = ends.map(|lines| lines[0].split(' ').skip_while(|&word| word != "nodes").nth(1));
    counts.map(|count| count.unwrap().parse().unwrap()).collect()
}

#[test]
fn a_start_keeps_what_was_learnt_for_the_gui_and_not_for_a_match() {
    let kept = nodes_after(LAUNCH, "start 15 15");
    assert!(kept[1] < kept[0], "{kept:?}");
    assert_eq!(nodes_after(LAUNCH, "start 15"), kept);
    for start in ["RESTART", "RECTSTART 15,15", "start 15\nyxhashclear"] {
        assert_eq!(nodes_after(LAUNCH, start), [kept[0]; 2], "{start}");
    }
    let in_a_match = nodes_after("ABOUT", "START 15\nYXSHOWINFO");
    assert_eq!(in_a_match[0], in_a_match[1]);
}

#[test]
fn a_command_with_a_path_gets_one_message() {
    for command in ["yxlibtodb", "yxdbtolib", "yxdbmerge", "yxdbsplit", "yxdbtotxtall"] {
        for path in ["\nC:\\games\\a.db", "\nEnd games.db", "\nbegin", " a.db"] {
            let output = heard(&format!("{command}{path}\nrestart"));
            assert!(matches!(&output[..], [said, ok] if said.contains(command) && ok == "OK"));
        }
    }
}

#[test]
fn a_pass_takes_a_turn_and_leaves_the_colours_as_they_were() {
    // Black's stones make 9,12 a double three. Counted without the pass, they would be White's.
    let black = ["7,12,1", "8,12,1", "9,11,1", "9,10,1"];
    let white = ["0,0,2", "0,2,2", "0,4,2", "0,6,2", "0,8,2"];
    for pass in ["-1,-1,1", "-1,-1"] {
        for turn in 0..=black.len() {
            let mut own = black.to_vec();
            own.insert(turn, pass);
            let lines: Vec<_> = own.iter().zip(white).map(|(a, b)| format!("{a}\n{b}")).collect();
            let board = lines.join("\n");
            let output = heard(&format!("INFO rule 2\nyxboard\n{board}\ndone\nyxshowforbid"));
            assert_eq!(output, ["FORBID 0912."], "{board}");
        }
    }
    assert_eq!(moves("board\n7,7,1\n-1,-1,2\ndone\nturn -1,-1\nturn -1,-1").len(), 3);
    assert!(pipe("START 15\nSWAP2BOARD\n7,7\n-1,-1\n8,8\nDONE")[1].starts_with("ERROR "));
}
