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

#[cfg(test)]
mod tests {
    use clap::{Arg, Command};

    use super::*;

    #[test]
    fn only_standard_output_is_refused() {
        let is_taken = |path: &str| {
            let command = Command::new("job").arg(Arg::new("out").value_parser(binary_file()));
            command.try_get_matches_from(["job", path]).is_ok()
        };
        assert_eq!(["-", "./-", "a.bin"].map(is_taken), [false, true, true]);
    }
}
