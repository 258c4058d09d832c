//! The `--out` of a job. Games and weights are binary, and are read back or replaced as it goes on.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

pub fn binary_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            return Err("this file is not text, so it cannot go to standard output: name a file");
        }
        Ok(path)
    })
}
