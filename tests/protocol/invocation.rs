//! Flags, script files, exit statuses and broken pipes.

use std::io::{BufRead, BufReader, Write};

use crate::process::{boardline, feed, lines, starting};

const FAULTY: &str = "newgame gomoku seed=1\n\n# two on one point\nmove 1,1 1,1\nisready\n";

fn run_script(flags: &[&str]) -> std::process::Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), FAULTY).unwrap();
    std::fs::write(folder.path().join("b.txt"), "place 2 2").unwrap();
    feed(boardline(flags).args(["a.txt", "b.txt"]).current_dir(&folder), "")
}

#[test]
fn errors_on_stdin_end_the_run_only_when_strict() {
    let lax = feed(&mut boardline(&[]), FAULTY);
    assert_eq!((lax.status.code(), starting(&lines(&lax.stdout), "readyok").len()), (Some(0), 1));
    let strict = feed(&mut boardline(&["--strict"]), FAULTY);
    assert_eq!(
        (strict.status.code(), starting(&lines(&strict.stdout), "readyok").len()),
        (Some(1), 0)
    );
    assert!(lines(&strict.stderr)[0].starts_with("<stdin>:4: "));
}

#[test]
fn scripts_are_strict_unless_told_to_keep_going() {
    let strict = run_script(&[]);
    assert_eq!(strict.status.code(), Some(1));
    assert!(lines(&strict.stderr)[0].starts_with("a.txt:4: "));
    let lax = run_script(&["--keep-going"]);
    assert!(lax.status.success());
    assert_eq!(starting(&lines(&lax.stdout), "played"), ["played 2,2 by=black number=1"]);
}

#[test]
fn the_language_may_come_before_a_tool() {
    for language in [&["--lang", "zh"][..], &["--lang=zh"]] {
        let output = feed(boardline(language).args(["convert", "nope.pgn", "--out", "x.pgn"]), "");
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains("nope.pgn") && !said.is_ascii(), "{said}");
    }
}

#[test]
fn a_position_is_a_record_unless_a_game_is_under_way() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("new.txt"), "newgame xiangqi level=2").unwrap();
    std::fs::write(folder.path().join("a.txt"), "position startpos moves h2e2").unwrap();
    for (files, records) in [(&["a.txt"][..], 1), (&["new.txt", "a.txt"], 0)] {
        let output = feed(boardline(files).current_dir(&folder), "");
        assert!(output.status.success());
        assert_eq!(starting(&lines(&output.stdout), "record").len(), records);
    }
}

#[test]
fn a_missing_script_is_named() {
    let output = feed(&mut boardline(&["no-such-script"]), "");
    assert_eq!(output.status.code(), Some(1));
    assert!(lines(&output.stderr)[0].contains("no-such-script"));
}

#[test]
#[cfg(unix)]
fn escape_codes_in_a_files_name_do_not_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bad\x1b[2J"), "no such command").unwrap();
    for name in ["bad\x1b[2J", "absent\x1b[2J", "--flag\x1b[2J"] {
        let output = feed(boardline(&[name]).current_dir(&folder), "");
        let said = &lines(&output.stderr)[0];
        assert!(said.contains("[2J") && !said.contains('\x1b'), "{said:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_makes_do_with_the_memory_that_it_is_granted() {
    for (option, warning) in [("threads 256", "256 threads"), ("hash 1024", "1024 MiB")] {
        for game in ["gomoku", "xiangqi"] {
            let mut command = std::process::Command::new("sh");
            let script = format!(
                "ulimit -v 307200; printf 'set {option}\\nnewgame {game}\\ngo nodes 20000\\n' | \"$0\""
            );
            let output = command.args(["-c", &script, env!("CARGO_BIN_EXE_boardline")]).output();
            let output = output.unwrap();
            let said = lines(&output.stdout);
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            assert_eq!(starting(&said, "bestmove").len(), 1);
            assert!(starting(&said, "warning")[0].contains(warning), "{said:?}");
        }
    }
}

#[test]
fn show_draws_the_board_after_each_change_and_no_other_time() {
    let output = feed(&mut boardline(&["--show"]), "newgame snake\nmove u\nfen\nmove x\nundo\n");
    assert_eq!(starting(&lines(&output.stdout), "board ").len(), 3);
}

#[test]
fn a_closed_stdout_ends_even_a_silent_search_quietly() {
    // Only Unix tells a writer that its reader has gone before it writes again.
    let work = if cfg!(unix) { "perft 12" } else { "go depth 99" };
    let mut child = boardline(&[]).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(format!("newgame xiangqi\n{work}\n").as_bytes()).unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = feed(boardline(&[]).stdout(full), "hello\n");
    assert_eq!(output.status.code(), Some(1));
    assert!(lines(&output.stderr)[0].contains("cannot write"));
}

#[test]
fn the_snake_bench_compares_a_peer_game_by_game() {
    let bench = |peer| {
        let flags = ["bench", "snake", "size=5", "obstacles=3", "--games", "4", "--peer", peer];
        feed(&mut boardline(&flags), "")
    };
    let report = lines(&bench(env!("CARGO_BIN_EXE_boardline")).stdout);
    assert_eq!(starting(&report, "gain"), ["gain mean=0.00 error=0.00"]);
    assert_eq!(
        starting(&report, "peer-score")[0],
        format!("peer-{}", starting(&report, "score")[0])
    );
    let missing = bench("no-such-peer");
    assert!(!missing.status.success() && lines(&missing.stderr)[0].contains("no-such-peer"));
}

#[test]
fn a_pipe_speaks_english_unless_told_and_can_start_with_a_game() {
    let refusal = |arguments: &[&str]| {
        let output = feed(boardline(arguments).env("LANGUAGE", "zh_CN"), "undo\n");
        lines(&output.stdout).concat()
    };
    assert_eq!(refusal(&["gomoku", "size=9"]), "error no-history nothing to undo");
    assert_eq!(refusal(&["xiangqi", "--lang", "zh"]), "error no-history 无棋可悔");
}
