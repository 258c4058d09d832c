//! File names as a person types them.

use std::fs;
use std::path::{MAIN_SEPARATOR, is_separator};

/// `typed` with a leading `~` as the home folder, which no shell is there to expand.
pub fn expand(typed: &str) -> String {
    match (typed.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.starts_with(is_separator) => {
            format!("{}{rest}", home.display())
        }
        _ => typed.to_owned(),
    }
}

/// The paths that begin with `typed`, in order. A folder's ends with a separator, and hidden
/// files are left out until their dot is typed.
pub fn starting_with(typed: &str) -> Vec<String> {
    let typed = expand(typed);
    let stem = typed.rsplit(is_separator).next().unwrap_or_default();
    let folder = &typed[..typed.len() - stem.len()];
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder });
    let mut paths = Vec::new();
    for entry in entries.into_iter().flatten().flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_hidden = name.starts_with('.') && stem.is_empty() || name.contains(char::is_control);
        if is_hidden || !name.starts_with(stem) {
            continue;
        }
        let mut path = format!("{folder}{name}");
        if entry.path().is_dir() {
            path.push(MAIN_SEPARATOR);
        }
        paths.push(path);
    }
    paths.sort();
    paths
}
