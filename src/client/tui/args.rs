//! The arguments of `boardline play`.

use crate::locale::Shortcut;
use crate::model::{GameKind, Pairs};
use crate::protocol;
use crate::session::{CommandName, Problem};

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// snake, gomoku, renju or xiangqi, also in Chinese; with none, a menu opens
    game: Option<String>,
    /// Settings, as newgame takes them: level=3, opponent=none, size=20x12
    #[arg(value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Start Snake with the pilot steering
    #[arg(long)]
    pub auto: bool,
    /// Turn the board round
    #[arg(long)]
    pub flip: bool,
    /// Open a saved game or another program's record
    #[arg(long, value_name = "FILE")]
    pub open: Option<String>,
}

impl Args {
    pub fn game(&self) -> Result<Option<GameKind>, Problem> {
        match &self.game {
            Some(name) => match Shortcut::game(name) {
                Some((game, _)) => Ok(Some(game)),
                None => Ok(Some(protocol::game_kind(name)?)),
            },
            None if self.auto => Ok(Some(GameKind::Snake)),
            None => Ok(None),
        }
    }

    /// With a file to open no game need be named, so the first word may be a setting too.
    pub fn settings(&self) -> Result<Pairs, Problem> {
        let first = self.game.iter().filter(|word| self.open.is_some() && word.contains('='));
        let mut words: Vec<&str> = first.chain(&self.settings).map(String::as_str).collect();
        if let Some((_, implied)) = self.game.as_deref().and_then(Shortcut::game) {
            words.push(implied);
        }
        protocol::parse_settings(CommandName::NewGame, &words.join(" "))
    }
}
