//! Positions and moves as a GUI writes them.

use crate::games::xiangqi::text::notation::{self, NotationError, Written};
use crate::games::xiangqi::{Move, Xiangqi};
use crate::model::syntax::Syntax;
use crate::model::{GameText, Quoted, words};
use crate::record::{EditError, Editor, Record, Referee, script};
use crate::session::{CommandName, Problem};

/// A word that stands where a move should.
#[derive(Debug)]
pub struct UciMove {
    pub text: Quoted,
    written: Result<Written, NotationError>,
}

impl UciMove {
    pub fn read(word: &str) -> Self {
        Self { text: Quoted::new(word), written: notation::read_move(word) }
    }

    /// The legal move that it means, whatever the referee would rule: the GUI is the judge.
    pub fn resolve(&self, game: &Xiangqi) -> Option<Move> {
        game.resolve(self.written.as_ref().ok()?).ok()
    }
}

pub struct UciPosition {
    /// `None` for `startpos`.
    start: Option<Xiangqi>,
    moves: Vec<Written>,
}

impl UciPosition {
    /// The native `position` has the same grammar.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let parsed = script::position.whole(&words::narrow(text));
        let (fen, moves) =
            parsed.map_err(|fault| Problem::of_fault(Some(CommandName::Position), fault))?;
        let start = fen.map(|fen| Xiangqi::default().set_up(&fen)).transpose();
        Ok(Self {
            start: start.map_err(EditError::game)?,
            moves: if moves.is_empty() { Vec::new() } else { moves.parse::<Xiangqi>()? },
        })
    }

    /// A restart of `current` that ends in this position, and the position itself.
    pub fn play(&self, current: &Record<Xiangqi>) -> Result<(Record<Xiangqi>, Xiangqi), Problem> {
        let mut record = current.restarted(self.start.clone());
        let mut game = record.start.clone();
        Editor { record: &mut record, game: &mut game }.add_line(&self.moves, Referee::Position)?;
        Ok((record, game))
    }
}
