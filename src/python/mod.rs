//! The Python module `boardline._native`. The package around it, with its stubs, is `boardline/`.
//!
//! Doc comments on the classes and their methods are Python's docstrings.

/// Evaluates `$body` on the content of an enum that has a variant for each game.
macro_rules! each {
    ($enum:ident, $any:expr, $content:pat => $body:expr) => {
        match $any {
            $enum::Snake($content) => $body,
            $enum::Gomoku($content) => $body,
            $enum::Xiangqi($content) => $body,
        }
    };
}

mod any_game;
mod arrays;
mod batch;
mod engine;
mod error;
mod file;
mod game;
mod games;
mod interrupt;
mod keywords;
mod legal;
mod node;
mod reading;
mod record;
mod searcher;
mod searchers;
mod values;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        batch::Batch,
        engine::Engine,
        game::Game,
        games::{Gomoku, Snake, Xiangqi},
        node::Node,
        reading::{Records, read},
        record::{Record, unpickle_game, unpickle_record},
        searcher::Searcher,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `boardline` command, and returns its exit status. `program` is the script that
    /// starts it.
    #[pyfunction]
    fn main(py: Python<'_>, program: PathBuf, arguments: Vec<OsString>) -> u8 {
        crate::own_program::set(program.clone());
        let arguments = [program.into()].into_iter().chain(arguments).collect();
        py.detach(|| crate::cli::run(arguments))
    }
}
