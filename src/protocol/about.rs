//! What the engine says of itself: `hello`, `help`, `settings`, and of a word that it does not know.

use strum::{IntoEnumIterator, VariantNames};

use super::options::Options;
use crate::locale;
use crate::model::{GameKind, NameKind, Quoted, SettingError, SettingValue, suggest};
use crate::records::NewGame;
use crate::session::{
    CommandName, Event, OptionInfo, OptionName, Problem, SettingInfo, Sink, UnknownCommand,
};

pub struct About<'a> {
    pub options: &'a Options,
    /// Of the current game.
    pub game: Option<NewGame>,
}

impl About<'_> {
    fn options(&self) -> impl Iterator<Item = OptionInfo> {
        OptionName::iter().map(|name| self.options.describe(name, self.game))
    }

    pub fn hello(&self, sink: &mut dyn Sink) {
        sink.send(Event::Id);
        sink.send(Event::Games);
        sink.send(Event::Commands(self.options.commands()));
        for option in self.options() {
            sink.send(Event::Option(option));
        }
        for engine in self.options.external.list() {
            sink.send(Event::Engine(engine));
        }
    }

    pub fn help(&self, topic: Option<&str>) -> Result<String, SettingError> {
        let (commands, locale) = (self.options.commands(), self.options.locale());
        let Some(topic) = topic else { return Ok(locale::overview(&commands, locale)) };
        if let Some(command) = topic.parse().ok().filter(|command| commands.contains(command)) {
            return Ok(locale::command_help(command, &self.options().collect::<Vec<_>>(), locale));
        }
        let game = topic.parse().map_err(|_| {
            let mut topics = GameKind::VARIANTS.to_vec();
            topics.extend(commands.into_iter().map(CommandName::name));
            SettingError::unknown(NameKind::Topic, topic, &topics)
        })?;
        Ok(locale::game_help(game, locale))
    }

    pub fn unknown(&self, word: &str) -> Problem {
        let guess = if let Ok(game) = word.parse() {
            UnknownCommand::Game(game)
        } else if ["uci", "ucci"].iter().any(|opening| word.eq_ignore_ascii_case(opening)) {
            UnknownCommand::Handshake
        } else {
            let names = self.options.commands().into_iter().map(CommandName::name);
            suggest(word, names).map_or(UnknownCommand::Other, UnknownCommand::Misspelt)
        };
        Problem::UnknownCommand(Quoted::new(word), guess)
    }
}

/// Each key that `newgame` takes for a game.
pub fn settings_of(game: GameKind) -> impl Iterator<Item = SettingInfo> {
    let usual = NewGame::usual(game);
    NewGame::keys(game).into_iter().map(move |setting| {
        // A choice that `list` leaves out is none at first, and the seed has no fixed default.
        let is_choice = !setting.domain.choices().is_empty();
        let default = usual.value_of(setting.key).or(is_choice.then_some(SettingValue::NONE));
        SettingInfo { game, setting, default }
    })
}
