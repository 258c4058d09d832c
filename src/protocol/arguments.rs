//! Reading the words that follow a command's name.

use std::ops::RangeInclusive;

use crate::model::words::{self, Word};
use crate::model::{Quoted, Settings, read_number, token};
use crate::session::{Argument, CommandName, Problem, SyntaxError};

/// What is left of a line.
pub struct Arguments<'a> {
    /// `None` in a line of moves.
    pub command: Option<CommandName>,
    pub rest: &'a str,
}

impl<'a> Arguments<'a> {
    /// The next word by `parser`; `None` at the end of the line.
    #[inline]
    fn take(
        &mut self,
        parser: impl Fn(&'a str) -> nom::IResult<&'a str, Word>,
    ) -> Result<Option<Word>, Problem> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let Ok((rest, word)) = parser(self.rest) else {
            return match self.rest.trim_start_matches(words::is_space) {
                rest if words::is_blank(rest) => Ok(None),
                rest if rest.starts_with('"') => Err(SyntaxError::Quote(Quoted::new(rest)).into()),
                rest => Err(self.unexpected(rest)),
            };
        };
        self.rest = rest;
        Ok(Some(word))
    }

    #[inline]
    pub fn word(&mut self) -> Result<Option<Word>, Problem> {
        self.take(words::word)
    }

    /// A word that may end at `=`.
    pub fn key(&mut self) -> Result<Option<Word>, Problem> {
        self.take(words::key)
    }

    pub fn peek(&self) -> Option<Word> {
        words::word(self.rest).ok().map(|(_, word)| word)
    }

    /// Adds the rest of the line to `words`.
    pub fn words(&mut self, mut words: Vec<Word>) -> Result<Vec<Word>, Problem> {
        while let Some(word) = self.word()? {
            words.push(word);
        }
        Ok(words)
    }

    /// The words before the first that `ends` the list.
    pub fn words_until(&mut self, ends: impl Fn(&str) -> bool) -> Result<Vec<Word>, Problem> {
        let mut words = Vec::new();
        while !words::key(self.rest).is_ok_and(|(_, next)| ends(&next))
            && let Some(word) = self.word()?
        {
            words.push(word);
        }
        Ok(words)
    }

    pub fn required(&mut self, what: Argument) -> Result<Word, Problem> {
        self.word()?.ok_or_else(|| self.missing(what))
    }

    pub fn value_of(&mut self, key: &str) -> Result<Word, Problem> {
        self.word()?.ok_or_else(|| self.missing(Argument::ValueOf(Quoted::new(key))))
    }

    /// Takes the next word if it is `name`.
    pub fn keyword(&mut self, name: &str) -> bool {
        let found = words::word(self.rest).ok().filter(|(_, word)| word.eq_ignore_ascii_case(name));
        if let Some((rest, _)) = found {
            self.rest = rest;
        }
        found.is_some()
    }

    pub fn expect(&mut self, name: &'static str) -> Result<(), Problem> {
        match self.required(Argument::Keyword(name))? {
            word if word.eq_ignore_ascii_case(name) => Ok(()),
            word => Err(self.unexpected(&word)),
        }
    }

    pub fn number<T>(
        &mut self,
        what: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Problem>
    where
        T: Copy + TryFrom<i128> + TryInto<i128> + PartialOrd,
    {
        let Some(word) = self.word()? else { return Ok(None) };
        token::whole(token::integer, &word).ok_or_else(|| self.unexpected(&word))?;
        Ok(Some(read_number(what, &word, range)?))
    }

    pub fn pairs(&mut self) -> Result<Settings, Problem> {
        let mut pairs = Vec::new();
        while let Some(key) = self.key()? {
            let value = self.value_of(&key)?;
            pairs.push((key, value));
        }
        Ok(pairs.into_iter().collect())
    }

    /// The pairs that follow a path or a record, which was read with its full-width characters.
    pub fn pairs_after_text(&mut self) -> Result<Settings, Problem> {
        let rest = words::narrow(std::mem::take(&mut self.rest));
        let mut arguments = Arguments { command: self.command, rest: &rest };
        // A stray word is more likely the rest of an unquoted path than a setting.
        match arguments.peek() {
            Some(stray) if !words::before_comment(&rest).contains('=') => {
                Err(self.unexpected(&stray))
            }
            _ => arguments.pairs(),
        }
    }

    pub fn json_string(&mut self) -> Result<String, Problem> {
        let refusal = || SyntaxError::Json(Quoted::new(self.rest.trim()));
        let (rest, source) = words::json_string(self.rest).map_err(|_| refusal())?;
        let text = serde_json::from_str(source).map_err(|_| refusal())?;
        self.rest = rest;
        Ok(text)
    }

    /// Refuses what is left over.
    #[inline]
    pub fn finish(&mut self) -> Result<(), Problem> {
        self.word()?.map_or(Ok(()), |junk| Err(self.unexpected(&junk)))
    }

    pub fn missing(&self, what: Argument) -> Problem {
        SyntaxError::Missing(self.command.unwrap_or(CommandName::Move), what).into()
    }

    pub fn unexpected(&self, found: &str) -> Problem {
        SyntaxError::Unexpected(self.command, Quoted::new(found)).into()
    }
}
