//! What users stored with a release opens whole.
//!
//! Releases wrote the fixtures. The `.replies` files hold what they said of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{boardline, feed, lines, pipe};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The folder of each version's saves, and what was asked of each save after `load`.
const VERSIONS: [(&str, &str); 2] =
    [("saves-v1", "fen\nhistory\n"), ("saves-v2", "tree\ntags\nfen\nhistory\n")];

/// Each save, with those questions and the release's replies.
fn saves() -> Vec<(PathBuf, &'static str, Vec<String>)> {
    let mut saves = Vec::new();
    for (name, questions) in VERSIONS {
        let before = saves.len();
        for line in fs::read_to_string(fixture(&format!("{name}.replies"))).unwrap().lines() {
            match line.strip_prefix("> ") {
                Some(save) => saves.push((fixture(name).join(save), questions, Vec::new())),
                None => saves.last_mut().unwrap().2.push(line.to_owned()),
            }
        }
        assert_eq!(saves.len() - before, fs::read_dir(fixture(name)).unwrap().count());
    }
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
    for (save, questions, released) in saves() {
        let replies = pipe(format!("load \"{}\"\n{questions}", save.display()));
        assert_as_released(&replies, &released);
    }
}

#[test]
fn each_save_is_saved_again_whole() {
    for (save, ..) in saves() {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("copy.txt");
        let open = |path: &Path| format!("load \"{}\"\nstate\ntree\ntags\n", path.display());
        let replies = pipe(format!("{}save \"{}\"\n", open(&save), copy.display()));
        assert_eq!(pipe(open(&copy) + "stop"), replies);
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
    for (save, ..) in saves() {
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
