//! Full disks, endless files, floods and signals.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Output, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::folder::{BOARDLINE, Folder, SHORT_XIANGQI};

/// A match that a shell starts, after its own `preamble`.
fn after(preamble: &str, folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{preamble}; exec \"$0\" match {arguments}"), BOARDLINE]);
    command.current_dir(folder.path("")).stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn summary_and_errors(output: &Output) -> (Value, String) {
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    (serde_json::from_slice(&output.stdout).expect(&errors), errors)
}

fn wait_for_games(arena: &mut Child, count: usize) {
    let lines = BufReader::new(arena.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.filter(|line| line.starts_with("game ")).take(count).count(), count);
}

#[test]
fn a_signal_keeps_finished_games_and_leaves_no_process() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = Folder::new();
        // The wrapper's child holds the pipe open, so its end shows that all died.
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        folder.write("wrapper", &format!("exec 3>pipe\nsleep 600 &\nexec '{BOARDLINE}'\n"));
        let mut command = folder.command(&format!(
            "{SHORT_XIANGQI} --games 1000000 -j 2 --json --record games \
             --engine sh wrapper --engine name=b"
        ));
        // Whatever runs the tests may have had the signal ignored, as `nohup` does.
        let handler = signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default());
        let mut arena = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        signal_hook::low_level::unregister(handler.unwrap());
        let mut pipe = File::open(folder.path("pipe")).unwrap();
        wait_for_games(&mut arena, 1);
        kill_process(Pid::from_child(&arena), signal).unwrap();
        let output = arena.wait_with_output().unwrap();
        pipe.read_to_end(&mut Vec::new()).unwrap();

        let (summary, _) = summary_and_errors(&output);
        assert_eq!((output.status.code(), &summary["interrupted"]), (Some(1), &json!(true)));
        assert_eq!(summary["games"], folder.read("games").matches("[Result ").count());
        assert_eq!(summary["games"], summary["draws"]);
    }
}

#[test]
fn a_match_under_nohup_outlives_its_terminal() {
    let folder = Folder::new();
    folder.write("wrapper", &format!("kill -HUP $PPID\nexec '{BOARDLINE}'\n"));
    let arguments = format!("{SHORT_XIANGQI} --games 2 --json --engine sh wrapper --engine name=b");
    let output = after("trap '' HUP", &folder, &arguments).output().unwrap();
    assert_eq!(summary_and_errors(&output).0["games"], 2);
}

#[test]
fn a_record_that_fills_up_keeps_only_whole_games() {
    let folder = Folder::new();
    let arguments =
        format!("{SHORT_XIANGQI} --json --record games --engine name=a --engine name=b");
    let output = after("ulimit -f 2", &folder, &arguments).output().unwrap();
    let (summary, errors) = summary_and_errors(&output);
    assert!(output.status.code() == Some(1) && errors.contains("cannot write games"), "{errors}");
    let games = folder.read("games");
    assert_eq!(summary["games"], games.matches("[Event").count());
    assert!(games.ends_with("1/2-1/2\n\n"), "{games}");
}

#[test]
fn a_record_is_not_glued_onto_an_unfinished_line() {
    let folder = Folder::new();
    folder.write("games", "1. h2e2 *");
    folder.summary(&format!(
        "{SHORT_XIANGQI} --games 2 --record games --engine name=a --engine name=b"
    ));
    assert!(folder.read("games").starts_with("1. h2e2 *\n\n["));
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_cannot_be_written_fails_the_match_but_loses_no_game() {
    let output = Folder::new().run(&format!(
        "{SHORT_XIANGQI} --games 2 --json --log /dev/full --engine name=a --engine name=b"
    ));
    let (summary, errors) = summary_and_errors(&output);
    assert_eq!((&summary["games"], &summary["interrupted"]), (&json!(2), &json!(false)));
    assert!(output.status.code() == Some(1) && errors.contains("cannot write /dev/full"));
}

#[test]
fn a_flood_of_standard_error_does_not_fill_the_log() {
    let folder = Folder::new();
    folder.write("noisy", &format!("head -c 40000000 /dev/zero >&2\nexec '{BOARDLINE}'\n"));
    let output = folder.run(&format!(
        "{SHORT_XIANGQI} --games 2 --json --log log --engine sh noisy --engine name=b"
    ));
    let (summary, errors) = summary_and_errors(&output);
    assert!(summary["draws"] == 2 && errors.contains("sh floods its standard error"), "{errors}");
    assert!(folder.read("log").len() < 10 << 20);
}

#[test]
fn the_log_keeps_an_engines_last_words() {
    let folder = Folder::new();
    folder.write("broken", "echo no network file >&2");
    folder.summary(&format!(
        "{SHORT_XIANGQI} --games 2 --log log --engine sh broken --engine name=b"
    ));
    assert_eq!(folder.read("log").matches("] ! no network file\n").count(), 2);
}

#[test]
fn an_endless_file_is_refused() {
    let folder = Folder::new();
    folder.assert_refused("--sum /dev/zero", "goes on past 64 MiB");
    folder.assert_refused("gomoku --openings /dev/zero --engine a --engine b", "goes on past");
}

#[test]
fn escape_codes_in_names_are_spelt_out() {
    let folder = Folder::new();
    for arguments in [
        "--sum a\x1b[2J".to_owned(),
        format!("{SHORT_XIANGQI} --games 2 --engine name=a\x1b[2J --engine name=b"),
    ] {
        let output = folder.run(&arguments);
        assert!(String::from_utf8_lossy(&output.stderr).contains(r"a\u{1b}[2J"));
        assert!(!output.stderr.contains(&0x1b) && !output.stdout.contains(&0x1b));
    }
}

/// It answers the line that is its first argument with its second, and otherwise plays on.
const REFUSER: &str = r#"x=0; while read line; do case $(echo $line | tr ' ' _) in
    $1) echo "$2 not that";;
    ABOUT) echo 'name="refuser"';;
    *START_*) echo OK;;
    BEGIN|TURN_*|DONE) echo $x,0; x=$((x + 2));;
esac; done"#;

#[test]
fn a_brain_that_refuses_the_conditions_ends_the_match_with_no_score() {
    let folder = Folder::new();
    folder.write("brain", REFUSER);
    for (game, brain, refused) in [
        ("rule=caro", "INFO_rule_8 ERROR", "rule=caro: ERROR"),
        ("rule=renju", "DONE ERROR", "rule=renju: ERROR"),
        ("rule=caro opening=swap2", "INFO_rule_8 ERROR", "rule=caro or opening=swap2: ERROR"),
        ("", "INFO_threads_9 ERROR option.threads=9", "its options: ERROR"),
        ("size=20", "START_20 ERROR", "a game on a 20x20 board: ERROR"),
        ("size=12x9", "RECTSTART_12,9 UNKNOWN", "a game on a 12x9 board: UNKNOWN"),
    ] {
        let output = folder.run(&format!(
            "gomoku {game} --nodes 50 --random-plies 0 --engine name=us --engine sh brain {brain}"
        ));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(&format!("sh refused {refused} not that")), "{game}: {said}");
        assert!(!output.status.success() && output.stdout.is_empty(), "{game}");
    }
}

#[test]
fn the_summary_warns_of_games_that_errors_decided() {
    let folder = Folder::new();
    folder.write("brain", REFUSER);
    let output = folder.run(
        "gomoku rule=renju --nodes 50 --games 2 --random-plies 0 --quiet \
         --engine name=us --engine sh brain TURN_* ERROR",
    );
    let summary = String::from_utf8_lossy(&output.stdout);
    assert!(summary.contains("Warning: sh lost 2 by faults"), "{summary}");
}

#[test]
fn no_file_is_named_for_standard_output() {
    let folder = Folder::new();
    for flag in ["--record", "--log"] {
        let arguments = format!("snake --games 1 {flag} - --engine name=a --engine name=b");
        folder.assert_refused(&arguments, "name a file");
        assert!(!folder.path("-").exists());
    }
}
