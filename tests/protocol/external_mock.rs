//! `--engine`, with an engine that does just what a test tells it to.

use std::fs;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::process::{Talk, boardline, feed, lines, starting};

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/protocol/mock_engine.sh");
/// A search that lasts until the next command.
const UNTIL_STOPPED: &str =
    "echo info depth 1 score cp 5 pv h2e2; read -r line; echo bestmove h2e2";

struct Mock {
    folder: TempDir,
    dialect: &'static str,
}

impl Mock {
    fn new(dialect: &'static str, search: &str) -> Self {
        let mock = Self { folder: tempfile::tempdir().unwrap(), dialect };
        mock.will(search);
        mock
    }

    /// Sets the shell commands that it runs for a search.
    fn will(&self, search: &str) {
        fs::write(self.folder.path().join("search"), search).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let game = if self.dialect.ends_with("ci") { "xiangqi" } else { "gomoku" };
        let mut command = boardline(arguments);
        command.arg("--engine").arg(format!("{game}={MOCK}"));
        command.env("BOARDLINE_HOME", self.folder.path()).env("MOCK_DIALECT", self.dialect);
        command
    }

    fn run(&self, arguments: &[&str], script: &str) -> Vec<String> {
        let output = feed(self.command(arguments).arg("--strict"), script);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        lines(&output.stdout)
    }

    fn noted(&self, file: &str) -> Vec<String> {
        lines(&fs::read(self.folder.path().join(file)).unwrap())
    }
}

/// The replies to a command, with its closing line.
fn answer(talk: &mut Talk, command: &str) -> Vec<String> {
    let mut said = vec![talk.ask(command)];
    while !said.last().is_some_and(|line| line == "ok" || line.starts_with("error")) {
        said.push(talk.line());
    }
    said
}

#[test]
fn options_carry_over_within_its_bounds_and_only_as_they_change() {
    let mock = Mock::new("uci", "echo bestmove h2e2");
    mock.run(
        &[],
        "set threads 3\nset hash 8\nset multipv 2\nnewgame xiangqi\ngo depth 3\ngo nodes 50",
    );
    let heard = mock.noted("heard");
    let options = ["UCI_ShowWDL value true", "Threads value 2", "Hash value 8", "MultiPV value 2"];
    assert_eq!(starting(&heard, "setoption"), options.map(|it| format!("setoption name {it}")));
    assert_eq!(starting(&heard, "go"), ["go depth 3", "go nodes 50"]);
    assert_eq!(starting(&heard, "ucinewgame").len(), 1);
    assert_eq!(heard.last().unwrap(), "quit");
}

#[test]
fn expected_points_are_its_own_and_lines_end_where_the_rules_say() {
    let search = "echo info depth 2 score cp 7 wdl 700 200 100 pv h2e2 h9g7 a0a9 b0c2
        echo info depth 3 score cp 90 lowerbound pv h2e2; echo bestmove h2e2";
    let said = Mock::new("uci", search).run(&["--json"], "newgame xiangqi\ngo depth 3");
    let [info] = starting(&said, r#"{"type":"info""#)[..] else { panic!("{said:?}") };
    assert!(info.contains(r#""chance":80,"pv":["h2e2","h9g7"]"#), "{info}");
}

#[test]
fn a_review_grades_by_its_expected_points() {
    // By the scores alone, the two moves would be all but equal.
    let search = r#"case "$line" in
        *searchmoves*) echo info score cp 2 wdl 800 200 0 pv b0c2; echo bestmove b0c2 ;;
        *) echo info score cp 0 wdl 200 800 0 pv h9g7; echo bestmove h9g7 ;;
        esac"#;
    Mock::new("uci", search).run(
        &[],
        "newgame xiangqi\nh2e2\nexpect reviewed h2e2 chance=40 loss=50 best=b0c2 grade=blunder from review",
    );
}

#[test]
fn a_move_is_graded_by_one_engine_wherever_the_thinker_changes() {
    // It takes the mover to be far ahead, and never gets the empty board.
    let search = "echo INFO PV 0; echo INFO EVAL 900; echo INFO WINRATE 0.99
        echo INFO BESTLINE 6,6; echo INFO PV DONE; echo 6,6";
    Mock::new("yixin", search)
        .run(&[], "newgame gomoku size=15\nh8\nexpect reviewed 7,7 loss=0 from review nodes 5000");
    // It gives no score after the move, and takes any other move for a win.
    let search = r#"case "$line" in
        *searchmoves*) echo info score cp 900 wdl 1000 0 0 pv b0c2; echo bestmove b0c2 ;;
        *) echo bestmove h9g7 ;;
        esac"#;
    let said = Mock::new("uci", search).run(&[], "newgame xiangqi\nh2e2\nreview nodes 2000");
    assert_eq!(starting(&said, "analyst"), ["analyst builtin why=request"]);
    assert!(!starting(&said, "reviewed")[0].contains("grade=blunder"), "{said:?}");
}

#[test]
fn a_ucci_engine_is_found_out_and_given_its_own_words() {
    for dialect in ["ucci", "quiet-ucci"] {
        let mock = Mock::new(dialect, "echo info depth 1 score 9997 pv b0c2; echo bestmove b0c2");
        let said = mock.run(&[], "newgame xiangqi\ngo depth 2 searchmoves b0c2 h0g2");
        assert_eq!(starting(&said, "analyst"), ["analyst external name=mock_engine"]);
        assert_eq!(starting(&said, "info depth 1 score mate 2").len(), 1);
        let heard = mock.noted("heard");
        assert_eq!(starting(&heard, "banmoves")[0].split(' ').count(), 1 + 44 - 2);
    }
}

#[test]
fn a_search_that_ignores_what_it_was_asked_is_ours() {
    Mock::new("uci", "echo bestmove h2e2").run(
        &[],
        "newgame xiangqi\nexpect analyst builtin why=request from go depth 1 searchmoves a0a1",
    );
}

#[test]
fn a_fault_is_an_error_that_changes_nothing_and_the_engine_starts_again() {
    let faults = [
        (
            "echo info string ERROR: no network; exit 3",
            "exit status: 3; \"info string ERROR: no network\"",
        ),
        ("echo bestmove a9a0", "\"a9a0\", which is not a legal move"),
        ("echo info depth 1 score cp 1 pv e9e7", "\"e9e7\", which is not a legal move"),
        ("echo 'bestmove (none)'", "answered \"bestmove (none)\""),
        ("yes info depth 1", "flood"),
    ];
    let commands = ["b0c2", "auto 3", "go", "review annotate", "newgame xiangqi opponent=red"];
    let mock = Mock::new("uci", "echo bestmove h9g7");
    let mut talk = Talk::with(&mut mock.command(&[]));
    let look = |talk: &mut Talk| ["state", "tree", "settings"].map(|it| answer(talk, it));
    for command in ["newgame xiangqi opponent=black", "h2e2"] {
        answer(&mut talk, command);
    }
    let before = look(&mut talk);
    for ((fault, message), command) in faults.into_iter().zip(commands) {
        mock.will(fault);
        let error = answer(&mut talk, command).pop().unwrap();
        assert!(error.starts_with("error engine Mock 1 ") && error.contains(message), "{error}");
        assert_eq!(look(&mut talk), before, "{command}");
    }
    // The moves that it made before its fault are taken back too.
    mock.will("echo bestmove b0c2");
    assert!(answer(&mut talk, "auto 2").pop().unwrap().starts_with("error engine"));
    assert_eq!(look(&mut talk), before);

    mock.will("echo bestmove b9c7");
    assert_eq!(starting(&answer(&mut talk, "b0c2"), "played").len(), 2);
    assert_eq!(mock.noted("started").len(), faults.len() + 2);
}

#[test]
fn a_hang_is_an_error_even_in_an_endless_search() {
    let mock = Mock::new("uci", "echo info depth 1 score cp 5 pv h2e2; sleep 600");
    let mut talk = Talk::with(&mut mock.command(&[]));
    talk.send("newgame xiangqi\ngo movetime 1");
    assert!(talk.until("error").pop().unwrap().contains("gave no answer"));
    talk.send("go infinite");
    talk.until("info");
    talk.send("stop");
    assert!(talk.until("error").pop().unwrap().contains("gave no answer"));
}

#[test]
fn a_stop_or_a_limit_ends_its_search_and_not_its_process() {
    let mock = Mock::new("uci", UNTIL_STOPPED);
    let mut talk = Talk::with(&mut mock.command(&[]));
    talk.send("newgame xiangqi\ngo infinite");
    talk.until("info");
    talk.send("stop\ngo movetime 1");
    for _ in 0..2 {
        assert_eq!(talk.until("bestmove").pop().unwrap(), "bestmove h2e2");
    }
    assert_eq!(mock.noted("started").len(), 1);
}

#[test]
fn it_ends_with_boardline_however_that_ends() {
    // SIGINT ends it as SIGTERM does, but is ignored where the tests run as a background job.
    for signal in [None, Some(Signal::TERM), Some(Signal::KILL)] {
        // The pipe has its last writer in a process that the engine has started.
        let mock = Mock::new("uci", &format!("sleep 600 >pipe & {UNTIL_STOPPED}"));
        let pipe = mock.folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut talk = Talk::with(&mut mock.command(&[]));
        talk.send("newgame xiangqi\ngo infinite");
        let mut reader = fs::File::open(&pipe).unwrap();
        match signal {
            Some(signal) => kill_process(Pid::from_raw(talk.id() as i32).unwrap(), signal).unwrap(),
            None => drop(talk.close()),
        }
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(std::io::copy(&mut reader, &mut std::io::sink())));
        assert!(ended.recv_timeout(crate::process::PATIENCE).is_ok(), "{signal:?}");
    }
}

#[test]
fn many_games_share_one_process() {
    let mock = Mock::new("uci", "echo bestmove h2e2");
    let script: String =
        (0..20).map(|game| format!("use g{game}\nnewgame xiangqi\ngo\n")).collect();
    assert_eq!(starting(&mock.run(&[], &script), "analyst external").len(), 20);
    assert_eq!(mock.noted("started").len(), 1);
}

#[test]
fn yixins_blocks_give_lines_and_a_win_rate() {
    let search =
        "for line in 'PV 0' 'DEPTH 7' 'EVAL 12' 'WINRATE 0.9' 'BESTLINE 8,6 7,7 9,9' 'PV DONE'
        do echo INFO $line; done; echo 8,6";
    let mock = Mock::new("yixin", search);
    let said =
        mock.run(&["--json"], "set threads 2\nset hash 8\nnewgame gomoku size=15\n7,7\ngo depth 7");
    let [info] = starting(&said, r#"{"type":"info""#)[..] else { panic!("{said:?}") };
    assert!(info.contains(r#""chance":90,"pv":["6,8"]"#), "{info}");
    let heard = mock.noted("heard");
    for line in
        ["INFO thread_num 2", "INFO hash_size 8192", "INFO max_depth 7", "7,7,2", "YXNBEST 1"]
    {
        assert!(heard.contains(&line.into()), "{line} in {heard:?}");
    }
}

#[test]
fn a_move_that_has_no_block_takes_its_score_from_the_last_message() {
    // Odds of 3 to 1 at a score of 100 make 9 to 1 at 200.
    let search = "for line in 'PV 0' 'EVAL 100' 'WINRATE 0.75' 'BESTLINE 8,6' 'PV DONE'
        do echo INFO $line; done; echo 'MESSAGE Speed 1K | Depth 9-17 | Eval 200 | Node 30'; echo 1,2";
    let said = Mock::new("yixin", search).run(&["--json"], "newgame gomoku size=15\n7,7\ngo");
    let info = starting(&said, r#"{"type":"info""#).pop().unwrap();
    assert!(
        info.contains(r#"{"cp":200}"#) && info.contains(r#""chance":90,"pv":["2,1"]"#),
        "{info}"
    );
}

#[test]
fn a_rule_or_a_board_that_a_brain_refuses_is_ours_from_then_on() {
    for settings in ["size=13", "rule=standard"] {
        let mock = Mock::new("yixin", "echo 1,1");
        let go = "expect analyst builtin why=rule from go depth 1";
        let script = format!(
            "newgame gomoku {settings}\n{go}\n{go}\n{go}\nnewgame gomoku size=15\nexpect bestmove 1,1 from go"
        );
        mock.run(&[], &script);
        assert!(mock.noted("started").len() <= 2);
    }
}

#[test]
fn a_plain_brain_gives_moves_and_leaves_the_rest_to_us() {
    for dialect in ["plain", "fragile"] {
        let mock = Mock::new(dialect, "echo MESSAGE eval 40; echo 3,2");
        let said = mock.run(
            &[],
            "newgame gomoku size=15
            7,7
            expect bestmove 2,3 from go movetime 300
            expect analyst builtin why=request from review nodes 100
            set multipv 2
            expect analyst builtin why=request from go depth 1",
        );
        assert_eq!(starting(&said, "info depth 0 score cp 40").len(), 1);
        let heard = mock.noted("heard");
        assert_eq!(starting(&heard, "INFO timeout_turn"), ["INFO timeout_turn 300"]);
        assert_eq!(starting(&heard, "YX"), ["YXSHOWINFO"]);
    }
}

#[test]
fn a_program_of_another_protocol_fails_at_the_start() {
    let mock = Mock::new("ucci", "");
    let output = feed(mock.command(&[]).env("BOARDLINE_HOME", "no such folder"), "isready");
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(lines(&output.stderr)[0].contains("does not work as a UCI/UCCI engine"), "{output:?}");
}
