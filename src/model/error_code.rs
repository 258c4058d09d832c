//! The protocol's error codes.

/// The word after `error` on a closing line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorCode {
    /// The first word is neither a command nor a move.
    UnknownCommand,
    /// The command's arguments are malformed.
    Syntax,
    /// A setting, option or limit is unknown or out of range.
    BadOption,
    /// The command needs a game, and none was started.
    NoGame,
    /// The rules do not allow the move.
    IllegalMove,
    /// A stone is already on the point.
    Occupied,
    /// The cell lies outside the board.
    OffBoard,
    /// Renju bars Black from the point.
    Forbidden,
    /// The game has ended.
    GameOver,
    /// The position is malformed or impossible.
    BadPosition,
    /// The game has no such move to go to, undo or redo.
    NoHistory,
    /// The command does not apply to this game or this client.
    Unsupported,
    /// A game record cannot be read.
    BadRecord,
    /// A file cannot be read or written.
    Io,
    /// A save would put one game in the place of a collection.
    Exists,
    /// The line is over the size limit.
    TooLong,
    /// The line is not text in a known encoding.
    Encoding,
    /// `stop` ended a command that had no answer yet.
    Stopped,
    /// `expect` did not find its line among the replies.
    Unexpected,
    /// The program that `--engine` names has crashed, hung or broken the rules.
    Engine,
}

impl ErrorCode {
    /// The code as the protocol writes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
