//! `cargo site`: the page as a folder of static files, with the engine as WebAssembly.

mod engine;
mod page;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

/// The source tree that this program was built from.
const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to put the files: a new or empty folder, or one that this command has filled before
    folder: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("{} has other files in it: name a new or empty folder", .0.display())]
    Occupied(PathBuf),
    #[error("cannot run {tool}: {source}; {advice}")]
    Start { tool: &'static str, advice: &'static str, source: io::Error },
    #[error("{tool} failed ({status}); {advice}")]
    Failed { tool: &'static str, advice: &'static str, status: ExitStatus },
    #[error("wasm-bindgen failed: {0}")]
    Bindgen(String),
    #[error("{}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// By their URLs, from the folder.
type Files = BTreeMap<String, Vec<u8>>;

pub fn run(Args { folder }: &Args, out: &mut dyn Write) -> Result<(), SiteError> {
    let is_occupied = fs::read_dir(folder).is_ok_and(|mut entries| {
        // A checkout that is published as a site has `.git`.
        entries
            .any(|entry| entry.is_ok_and(|it| !it.file_name().as_encoded_bytes().starts_with(b".")))
    });
    if is_occupied && !folder.join(engine::MODULE).is_file() {
        return Err(SiteError::Occupied(folder.clone()));
    }
    fs::create_dir_all(folder).map_err(at(folder))?;
    for (name, bytes) in page::around(engine::build()?)? {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(at(&path))?;
        fs::write(&path, bytes).map_err(at(&path))?;
    }
    Ok(writeln!(out, "The page is in {}. Any file host can serve it.", folder.display())?)
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> SiteError {
    move |source| SiteError::File { path: path.into(), source }
}

fn read(path: &Path) -> Result<Vec<u8>, SiteError> {
    fs::read(path).map_err(at(path))
}
