//! The examples in the documentation are transcripts.
//!
//! Each `session` or `json-session` block is one run. Lines after `> ` are sent, and the others
//! must come back. `…` stands for any text, and alone for any number of lines.

use crate::process::{boardline, feed, lines};

fn fits(pattern: &str, line: &str) -> bool {
    match pattern.split_once('…') {
        None => pattern.trim_end() == line.trim_end(),
        Some((head, tail)) => line.strip_prefix(head).is_some_and(|rest| {
            (0..=rest.len()).filter_map(|start| rest.get(start..)).any(|rest| fits(tail, rest))
        }),
    }
}

fn all_fit(patterns: &[&str], lines: &[String]) -> bool {
    match patterns.split_first() {
        None => lines.is_empty(),
        Some((&"…", rest)) => (0..=lines.len()).any(|skipped| all_fit(rest, &lines[skipped..])),
        Some((pattern, rest)) => {
            lines.first().is_some_and(|line| fits(pattern, line)) && all_fit(rest, &lines[1..])
        }
    }
}

/// Runs the examples of a document, and counts them.
fn check(document: &str) -> usize {
    let mut count = 0;
    for block in document.split("```").skip(1).step_by(2) {
        let mut block = block.lines();
        let arguments: &[&str] = match block.next() {
            Some("session") => &[],
            Some("json-session") => &["--json"],
            _ => continue,
        };
        let (sent, expected): (Vec<&str>, Vec<&str>) =
            block.partition(|line| line.starts_with("> "));
        let input: String = sent.iter().map(|line| format!("{}\n", &line[2..])).collect();
        let folder = tempfile::tempdir().unwrap();
        let output = lines(&feed(boardline(arguments).current_dir(&folder), &input).stdout);
        assert!(all_fit(&expected, &output), "{input}gave\n{}", output.join("\n"));
        count += 1;
    }
    count
}

#[test]
fn the_readme_is_true() {
    assert!(check(include_str!("../../README.md")) >= 3);
}

#[test]
fn the_protocol_reference_is_true() {
    assert!(check(include_str!("../../protocol.md")) >= 8);
}

#[test]
fn the_guide_is_true() {
    assert!(check(include_str!("../../docs/guide.md")) >= 3);
}

#[test]
fn the_page_on_xiangqi_is_true() {
    assert!(check(include_str!("../../docs/xiangqi.md")) >= 1);
}

#[test]
fn the_page_on_guis_is_true() {
    assert!(check(include_str!("../../docs/guis.md")) >= 3);
}

/// Whether a code span starts with the whole word: `settings` does not stand for `set`.
fn names(document: &str, word: &str) -> bool {
    [' ', '`'].iter().any(|end| document.contains(&format!("`{word}{end}")))
}

#[test]
fn the_reference_covers_every_command_and_option() {
    let reference = include_str!("../../protocol.md");
    let hello = crate::process::pipe("hello");
    let commands = crate::process::starting(&hello, "commands ")[0].split(' ').skip(1);
    let options = crate::process::starting(&hello, "option ")
        .into_iter()
        .filter_map(|line| line.split(' ').nth(1));
    for name in commands.chain(options) {
        assert!(names(reference, name), "{name}");
    }
}
