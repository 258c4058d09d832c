//! `--engine`: the one place where a program can be named to think.

use std::path::PathBuf;
use std::sync::Arc;

use crate::external::{Brain, Pool, XiangqiEngine};
use crate::locale::{Language, Locale, Phrases};
use crate::model::{GameKind, Quoted};
use crate::session::ExternalEngines;

/// The processes that one engine may have for a person: an opponent, a hint, live analysis and a
/// review can all think at once.
pub const MAX_PROCESSES: usize = 4;
/// A tool never has more searches than `--jobs`, and each of them needs a process.
pub const ONE_FOR_EACH_JOB: usize = usize::MAX;

#[derive(Debug, clap::Args)]
pub struct EngineArgs {
    /// Let another program think in this game: a UCI or UCCI engine for xiangqi, or a Gomocup
    /// brain for gomoku. May be given for each
    #[arg(long = "engine", value_name = "GAME=PATH", value_parser = read_program)]
    programs: Vec<(GameKind, PathBuf)>,
}

impl EngineArgs {
    /// Starts each program, so that one that is no engine is refused before any work.
    pub fn start(
        &self,
        max_processes: usize,
        language: Language,
    ) -> Result<ExternalEngines, String> {
        let words = Phrases(Locale { language, ..Locale::default() });
        let mut engines = ExternalEngines::default();
        for (game, program) in &self.programs {
            let refusal = |protocols, failure| {
                words.not_an_engine(&Quoted::path(program).to_string(), protocols, &failure)
            };
            match game {
                GameKind::Xiangqi if engines.xiangqi.is_none() => {
                    let pool = Pool::<_, XiangqiEngine>::start(program, max_processes);
                    engines.xiangqi = Some(Arc::new(pool.map_err(|why| refusal("UCI/UCCI", why))?));
                }
                GameKind::Gomoku if engines.gomoku.is_none() => {
                    let pool = Pool::<_, Brain>::start(program, max_processes);
                    engines.gomoku = Some(Arc::new(pool.map_err(|why| refusal("Gomocup", why))?));
                }
                _ => return Err(words.engine_named_twice(game.name())),
            }
        }
        Ok(engines)
    }
}

fn read_program(text: &str) -> Result<(GameKind, PathBuf), &'static str> {
    let (game, path) = text.split_once('=').unwrap_or_default();
    let game = game.parse().ok().filter(|game: &GameKind| game.has_two_sides() && !path.is_empty());
    let game = game.ok_or("expected xiangqi=PATH or gomoku=PATH")?;
    let path = PathBuf::from(path);
    // Not every shell expands a `~` that follows `=`.
    if let (Ok(rest), Some(home)) = (path.strip_prefix("~"), std::env::home_dir()) {
        return Ok((game, home.join(rest)));
    }
    // A bare name is otherwise looked for in `PATH`.
    Ok((game, if path.is_file() { PathBuf::from(".").join(path) } else { path }))
}
