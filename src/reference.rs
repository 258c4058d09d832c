//! Reference data for tests, from the folder that `BOARDLINE_DATA` names. A test that reads it
//! carries `#[ignore = "needs BOARDLINE_DATA"]`.

use std::path::PathBuf;

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BOARDLINE_DATA").expect("BOARDLINE_DATA is set")).join(name)
}

/// The tab-separated fields of each line that is not a comment.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(path(name)).expect("the reference file is readable");
    let rows = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    rows.map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}
