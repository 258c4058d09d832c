//! The prompt.

use crate::dialect::{self, Manner, ServeError};

pub fn run() -> Result<(), ServeError> {
    dialect::serve_stdin(&mut crate::Engine::new(), Manner::default())
}
