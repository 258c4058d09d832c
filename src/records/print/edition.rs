//! The language and the look of a page.

use crate::games::{AnyMove, NamedOpening};
use crate::model::{Colour, DisplayOptions, GameKind, GameResult, Outcome};

/// How a reader wants a page or a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub look: DisplayOptions,
    pub wording: &'static Wording,
}

/// In English, and in the plain notation.
impl Default for Edition {
    fn default() -> Self {
        let wording = &Wording { language: "en", say: |phrase| phrase.to_string() };
        Self { look: DisplayOptions::default(), wording }
    }
}

impl Edition {
    pub(super) fn say(&self, phrase: Phrase) -> String {
        (self.wording.say)(phrase)
    }
}

/// A language, as `locale` lends it to the pages.
#[derive(Debug, Eq)]
pub struct Wording {
    /// As HTML's `lang` has it. It chooses the shapes of Chinese characters.
    pub language: &'static str,
    pub say: fn(Phrase) -> String,
}

impl PartialEq for Wording {
    fn eq(&self, other: &Self) -> bool {
        self.language == other.language
    }
}

/// All that a page says for itself.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Phrase<'a> {
    #[error("Games")]
    Games,
    #[error("Puzzles")]
    Puzzles,
    /// Before the line on which a pupil signs.
    #[error("Name")]
    Name,
    #[error("Answers")]
    Answers,
    #[error("No answer is recorded.")]
    NoAnswer,
    #[error("Diagram {0}")]
    Diagram(usize),
    #[error("{} to move", .0.title())]
    ToMove(Colour),
    #[error("{} wins in {}", .0.title(), .1)]
    WinsIn(Colour, u32),
    #[error("{}", .1.title(*.0))]
    Result(GameKind, GameResult),
    #[error("{}{}", .1.result.title(*.0), .1.reason.clause())]
    Outcome(GameKind, Outcome),
    #[error("{}", .0.name())]
    Game(GameKind),
    #[error("{0}")]
    Opening(NamedOpening),
    /// A tag's name.
    #[error("{0}")]
    Tag(&'a str),
    /// A key of `newgame`, and then one of its values.
    #[error("{0}")]
    Setting(&'a str),
    #[error("{0}")]
    Choice(&'a str),
    /// With its text in the notation.
    #[error("{1}")]
    Move(AnyMove, &'a str),
}
