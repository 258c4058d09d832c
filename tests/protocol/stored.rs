//! What users stored with release 0.1.0 opens whole.
//!
//! That release wrote the fixtures. The `.replies` files hold what it said of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{boardline, feed, lines, pipe};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// Each save, with the release's replies to `load`, `fen` and `history`.
fn saves() -> Vec<(PathBuf, Vec<String>)> {
    let folder = fixture("saves-v1");
    let mut saves = Vec::new();
    for line in fs::read_to_string(fixture("saves-v1.replies")).unwrap().lines() {
        match line.strip_prefix("> ") {
            Some(name) => saves.push((folder.join(name), Vec::new())),
            None => saves.last_mut().unwrap().1.push(line.to_owned()),
        }
    }
    assert_eq!(saves.len(), fs::read_dir(folder).unwrap().count());
    saves
}

/// The lines are the released ones, but for the keys that they have gained since.
#[track_caller]
fn assert_as_released(replies: &[String], released: &[String]) {
    let replies: Vec<&String> = replies.iter().filter(|line| *line != "ok").collect();
    let released: Vec<&String> = released.iter().filter(|line| *line != "ok").collect();
    assert_eq!(replies.len(), released.len(), "{replies:#?}\n{released:#?}");
    for (reply, released) in replies.into_iter().zip(released) {
        let is_added = |word: &&str| {
            word.split_once('=').is_some_and(|(key, _)| !released.contains(&format!("{key}=")))
        };
        let kept: Vec<&str> = reply.split(' ').filter(|word| !is_added(word)).collect();
        assert_eq!(&kept.join(" "), released);
    }
}

#[test]
fn each_save_opens_whole() {
    for (save, released) in saves() {
        let replies = pipe(format!("load \"{}\"\nfen\nhistory\n", save.display()));
        assert_as_released(&replies, &released);
    }
}

#[test]
fn each_save_is_written_back_byte_for_byte() {
    for (save, _) in saves() {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("copy.txt");
        let replies = pipe(format!("load \"{}\"\nsave \"{}\"\n", save.display(), copy.display()));
        assert!(!replies.iter().any(|line| line.starts_with("warning")), "{replies:?}");
        assert_eq!(fs::read_to_string(copy).unwrap(), fs::read_to_string(save).unwrap());
    }
}

#[test]
fn each_save_runs_as_a_script_to_the_same_game() {
    const QUESTIONS: &str = "isready\nsettings\nstate\nfen\nhistory\n";
    let answers = |start: String| -> Vec<String> {
        let replies = pipe(start + QUESTIONS);
        assert!(!replies.iter().any(|line| line.starts_with("error")), "{replies:?}");
        replies.into_iter().skip_while(|line| line != "readyok").collect()
    };
    for (save, _) in saves() {
        let loaded = answers(format!("load \"{}\"\n", save.display()));
        assert_eq!(answers(fs::read_to_string(save).unwrap()), loaded);
    }
}

#[test]
fn the_high_scores_open_whole() {
    let home = tempfile::tempdir().unwrap();
    let stored = home.path().join("scores.json");
    fs::copy(fixture("scores-v1.json"), &stored).unwrap();
    let output = feed(boardline(&[]).env("BOARDLINE_HOME", home.path()), "scores\n");
    let released = lines(&fs::read(fixture("scores-v1.replies")).unwrap());
    assert_as_released(&lines(&output.stdout), &released);
    assert_eq!(fs::read(stored).unwrap(), fs::read(fixture("scores-v1.json")).unwrap());
}
