//! The names of commands and options, in the order that `help` lists them.

use strum::{EnumIter, EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum CommandName {
    NewGame,
    Move,
    Place,
    Auto,
    Go,
    Stop,
    Undo,
    Redo,
    Resign,
    Draw,
    Clocks,
    Forfeit,
    Legal,
    Board,
    Show,
    State,
    History,
    Fen,
    Position,
    Goto,
    Tree,
    MoveList,
    Variation,
    Try,
    Comment,
    Mark,
    Label,
    Promote,
    PlayOn,
    Mode,
    Delete,
    Next,
    Merge,
    Transform,
    Tags,
    Tag,
    Use,
    Review,
    Solve,
    Guess,
    Reveal,
    Perft,
    Eval,
    Set,
    SetOption,
    Settings,
    Save,
    Load,
    Export,
    Import,
    List,
    Book,
    Find,
    Opening,
    Scores,
    Expect,
    Hello,
    IsReady,
    Help,
    Quit,
}

impl CommandName {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it takes a path.
    pub fn reaches_files(self) -> bool {
        matches!(self, Self::Save | Self::Load | Self::List | Self::Merge)
    }
}

/// `Opponent`, `Level` and `Pilot` belong to the current game, and the others to the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum OptionName {
    Threads,
    Hash,
    MultiPv,
    Show,
    Style,
    #[strum(to_string = "color", serialize = "colour")]
    Color,
    Flip,
    Notation,
    Numbers,
    Opponent,
    Level,
    Pilot,
    Observe,
    Language,
    Book,
    Analyst,
}

impl OptionName {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
