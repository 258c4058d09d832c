//! How the engine describes itself: `hello`, `help` and `settings`.

use super::catalog::{self, GAMES, Listing};
use super::options::OPTIONS;
use super::{Engine, Sink};
use crate::game::{Error, SettingError, Value};
use crate::protocol::{self, Manual, Reply};

const LIMITS: &str = "\
Limits: depth N, nodes N, movetime MS, mate N, level N, and a clock (wtime, btime,
winc, binc, movestogo). With none, the game's level decides. \"go infinite\" thinks
until the next command.";

const FORMATS: &str = "\
Formats: native (.txt, or any other extension) for every game; pgn and wxf for
Xiangqi; sgf and psq for Gomoku. Put a path with spaces in double quotes.";

impl Engine {
    pub(super) fn hello(&self, sink: &mut dyn Sink) {
        let id =
            Reply::new("id").with("name", "boardline").with("version", env!("CARGO_PKG_VERSION"));
        sink.reply(id.with("protocol", protocol::VERSION));
        let games: Value = GAMES.iter().map(|game| game.name.into()).collect();
        sink.reply(Reply::new("games").word("names", games));
        let commands: Value = self.commands().map(|manual| manual.name.into()).collect();
        sink.reply(Reply::new("commands").word("names", commands));
        OPTIONS.iter().for_each(|&(name, _)| sink.reply(self.describe_option(name)));
    }

    pub(super) fn help(&self, topic: Option<&str>) -> Result<Reply, Error> {
        let Some(topic) = topic else { return Ok(Reply::block("help", &self.overview())) };
        if let Some(manual) = self.commands().find(|manual| manual.name.eq_ignore_ascii_case(topic))
        {
            return Ok(Reply::block("help", &self.command_help(manual)));
        }
        let game = catalog::find(topic).map_err(|_| {
            let names =
                GAMES.iter().map(|game| game.name).chain(self.commands().map(|manual| manual.name));
            SettingError::unknown("topic", topic, &names.collect::<Vec<_>>())
        })?;
        Ok(Reply::block("help", &game_help(game)))
    }

    fn overview(&self) -> String {
        let row = |manual: &Manual| format!("  {:<10} {}\n", manual.name, manual.summary);
        format!(
            "Commands, one a line:\n{}\"help\" and a command, or {}, tells more.\n\
             Example:\n  newgame gomoku opponent=white level=3\n  place 7 8",
            self.commands().map(row).collect::<String>(),
            catalog::names(),
        )
    }

    fn command_help(&self, manual: &Manual) -> String {
        let more = match manual.name {
            "newgame" => {
                format!("The games are {}; \"help snake\" lists its settings.", catalog::names())
            }
            "go" | "auto" => LIMITS.to_owned(),
            "save" | "load" | "export" | "import" => FORMATS.to_owned(),
            "set" | "setoption" => {
                OPTIONS.iter().map(|&(name, about)| self.option_help(name, about)).collect()
            }
            _ => String::new(),
        };
        let parts = [&manual.usage(), &format!("{}.", manual.summary), more.trim_end()];
        format!("{}\nExample: {}", parts.join("\n").trim_end(), manual.example)
    }

    fn option_help(&self, name: &'static str, about: &str) -> String {
        let option = self.describe_option(name);
        let values = match (option.get("choices"), option.get("max")) {
            (Some(choices), _) => choices.replace(';', "|"),
            (_, Some(most)) => format!("1 to {most}"),
            _ => "on|off".to_owned(),
        };
        format!("  {name:<9} {about} ({values})\n")
    }
}

fn game_help(game: &Listing) -> String {
    let mut text =
        format!("{}\nSettings, as in newgame {} seed=1:\n", game.help.trim_end(), game.name);
    for setting in &game.settings {
        text += &format!("  {:<11} {}\n", setting.key, setting.about);
        if !setting.choices.iter().all(|choice| setting.about.contains(choice)) {
            text += &format!("  {:<11} ({})\n", "", setting.choices.join("|"));
        }
    }
    text
}

pub fn list_settings(game: &Listing, sink: &mut dyn Sink) {
    for setting in &game.settings {
        let choices: Value = setting.choices.iter().map(|&choice| choice.into()).collect();
        let line = Reply::new("setting").word("name", setting.key).with("choices", choices);
        sink.reply(line.with("about", setting.about));
    }
}
