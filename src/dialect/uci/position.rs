//! Positions and moves as a GUI writes them.

use super::error::UciError;
use super::ranks::{Counting, Ranks};
use crate::games::xiangqi::text::notation::{self, NotationError, Written};
use crate::games::xiangqi::{Move, Xiangqi};
use crate::model::syntax::Syntax;
use crate::model::{GameText, Quoted, words};
use crate::records::{EditError, Editor, Play, Record, Referee, script};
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
    pub fn resolve(&self, game: &Xiangqi, ranks: Ranks) -> Option<Move> {
        game.resolve(&ranks.read(self.written.as_ref().ok()?)).ok()
    }
}

pub struct UciPosition {
    /// `None` for `startpos`.
    start: Option<Xiangqi>,
    has_short_fen: bool,
    moves: Vec<Written>,
}

impl UciPosition {
    /// The native `position` has the same grammar.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let parsed = script::position.whole(&words::narrow(text));
        let (fen, moves) =
            parsed.map_err(|fault| Problem::of_fault(Some(CommandName::Position), fault))?;
        let has_short_fen = fen.as_ref().is_some_and(|fen| !fen.contains(" - - "));
        let start = fen.map(|fen| Xiangqi::default().set_up(&fen)).transpose();
        Ok(Self {
            start: start.map_err(EditError::game)?,
            has_short_fen,
            moves: if moves.is_empty() { Vec::new() } else { moves.parse::<Xiangqi>()? },
        })
    }

    /// A restart of `current` that ends in this position, and the position itself.
    pub fn play(
        &self,
        current: &Record<Xiangqi>,
        counting: &mut Counting,
    ) -> Result<(Record<Xiangqi>, Xiangqi), UciError> {
        if self.has_short_fen {
            counting.hear_short_fen();
        }
        counting.read(|ranks| {
            let moves: Vec<_> = self.moves.iter().map(|mv| ranks.read(mv)).collect();
            let mut record = current.restarted(self.start.clone());
            let mut game = record.start.clone();
            let mut editor =
                Editor { record: &mut record, play: &mut Play::default(), game: &mut game };
            match editor.add_line(&moves, Referee::Position) {
                Ok(_) => Ok((record, game)),
                Err(error) => Err(self.refusal(error, ranks)),
            }
        })
    }

    /// The rules name points with ranks from 0, which would mislead a GUI that counts from 1.
    fn refusal(&self, error: EditError, ranks: Ranks) -> UciError {
        let number = if let EditError::InList { number, .. } = error { number } else { 1 };
        match self.moves.get(number - 1) {
            Some(&Written::Iccs(from, to))
                if ranks == Ranks::FromOne && error.game_error().is_some() =>
            {
                UciError::MoveFromOne { number, from, to }
            }
            _ => Problem::from(error).into(),
        }
    }
}
