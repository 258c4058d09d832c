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
    let (folder, stem) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = fs::read_dir(if folder.is_empty() { "." } else { folder });
    let path = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = name.starts_with('.') && stem.is_empty() || name.contains(char::is_control);
        (name.starts_with(stem) && !is_hidden).then(|| match entry.path().is_dir() {
            true => format!("{folder}{name}{MAIN_SEPARATOR}"),
            false => format!("{folder}{name}"),
        })
    };
    let mut paths: Vec<String> = entries.into_iter().flatten().flatten().filter_map(path).collect();
    paths.sort();
    paths
}
