//! Games under way. A session takes typed requests, and answers with events or a problem.

mod any;
mod balance;
mod book;
mod clocks;
mod context;
mod event;
mod examiner;
mod external;
mod game;
mod grade;
mod guess;
mod mode;
mod movelist;
mod names;
mod navigate;
mod play;
mod post_mortem;
mod problem;
mod random;
mod remark;
mod report;
mod review;
mod score_file;
mod scores;
mod solve;
mod study;
mod theory;
mod think;
mod undone;
mod usage;

pub(crate) use any::with_session;
pub use any::{AnySession, Sessions};
pub use clocks::ClockAction;
pub use context::{Context, Sink};
pub use event::{Accuracy, GuessVerdict, Guessed};
pub use event::{
    Aid, At, BestMove, Board, Event, HighScore, Legal, Next, Node, NotatedMove, OptionInfo, Over,
    Perft, Played, Reviewed, SearchInfo, SettingInfo, Solved, State,
};
pub use external::{AnalystKind, ExternalEngines, ExternalError, NamedEngine, Thinker};
pub use game::Session;
#[cfg(feature = "clients")]
pub use game::notate_line;
pub use grade::Grade;
pub use mode::{Mode, ModeChoice};
pub use movelist::{Comment, Listed, MoveList};
pub use names::{CommandName, OptionName};
pub use navigate::Count;
pub use problem::{
    Feature, LineError, Problem, ScoreError, SyntaxError, UndoOrRedo, UnknownCommand, Warning,
};
pub use remark::{Commentator, Harm, Remark};
pub use report::Subtree;
pub use score_file::{ScoreFile, data_folder};
pub use scores::{HighScores, NewScore, ScoreStore};
pub use theory::Transformation;
pub use think::Go;
pub use undone::Undone;

pub use crate::records::{Moves, Target};
