//! What users stored with a release opens whole.
//!
//! Releases wrote the fixtures. The `.facts` files hold what is in them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{boardline, feed, lines, pipe};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The folder of each version's saves, and what was asked of each save after `load`.
const VERSIONS: [(&str, &str); 2] =
    [("saves-v1", "fen\nhistory\n"), ("saves-v2", "tree\ntags\nfen\nhistory\n")];

/// Each save, with those questions and the facts of their answers.
fn saves() -> Vec<(PathBuf, &'static str, Vec<String>)> {
    let mut saves = Vec::new();
    for (name, questions) in VERSIONS {
        let before = saves.len();
        for line in fs::read_to_string(fixture(&format!("{name}.facts"))).unwrap().lines() {
            match line.strip_prefix("> ") {
                Some(save) => saves.push((fixture(name).join(save), questions, Vec::new())),
                None => saves.last_mut().unwrap().2.push(line.to_owned()),
            }
        }
        assert_eq!(saves.len() - before, fs::read_dir(fixture(name)).unwrap().count());
    }
    saves
}

/// Each line of `facts` has its reply, which may have more keys, in any order.
#[track_caller]
fn assert_has_facts(replies: &[String], facts: &[String]) {
    let is_of_content = |line: &&String| *line != "ok" && !line.starts_with("record ");
    let replies: Vec<&String> = replies.iter().filter(is_of_content).collect();
    assert_eq!(replies.len(), facts.len(), "{replies:#?}\n{facts:#?}");
    for (reply, fact) in replies.into_iter().zip(facts) {
        let (keys, words): (Vec<_>, Vec<_>) = reply.split(' ').partition(|word| word.contains('='));
        assert!(fact.split(' ').filter(|word| !word.contains('=')).eq(words), "{reply}\n{fact}");
        for key in fact.split(' ').filter(|word| word.contains('=')) {
            assert!(keys.contains(&key), "{key} is not in {reply}");
        }
    }
}

#[test]
fn each_save_opens_whole() {
    for (save, questions, facts) in saves() {
        let replies = pipe(format!("load \"{}\"\n{questions}", save.display()));
        assert_has_facts(&replies, &facts);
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
    let facts = lines(&fs::read(fixture("scores-v1.facts")).unwrap());
    assert_has_facts(&lines(&output.stdout), &facts);
    assert_eq!(fs::read(stored).unwrap(), fs::read(fixture("scores-v1.json")).unwrap());
}
