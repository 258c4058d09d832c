//! A session of whichever game, and all the sessions of one engine.

use std::collections::HashMap;

use super::context::Context;
use super::event::{Aid, State};
use super::game::Session;
use super::mode::Mode;
use super::names::OptionName;
use super::problem::Problem;
use super::remark::Commentator;
use super::scores::NewScore;
use crate::games::snake::Pilot;
use crate::games::{AnyMove, Gomoku, Hosted, Snake, Xiangqi};
use crate::library::Origin;
use crate::model::words::Word;
use crate::model::{Colour, Game, GameKind, NodeId, Side};
use crate::records::{AnyRecord, NewGame, Play, SavedGame, opponent_side};
use crate::search::{Analyst, Limits};

const FIRST_NAME: &str = "main";
const MAX_SESSIONS: usize = 4096;

pub enum AnySession {
    Snake(Box<Session<Snake>>),
    Gomoku(Box<Session<Gomoku>>),
    Xiangqi(Box<Session<Xiangqi>>),
}

/// Evaluates `$body` with `$session` bound to the session that an [`AnySession`] holds.
macro_rules! with_session {
    ($any:expr, $session:ident => $body:expr) => {
        match $any {
            $crate::session::AnySession::Snake($session) => $body,
            $crate::session::AnySession::Gomoku($session) => $body,
            $crate::session::AnySession::Xiangqi($session) => $body,
        }
    };
}
pub(crate) use with_session;

impl AnySession {
    pub fn new(record: AnyRecord, play: Play) -> Self {
        match record {
            AnyRecord::Snake(record) => Self::Snake(Session::new(*record, play).into()),
            AnyRecord::Gomoku(record) => Self::Gomoku(Session::new(*record, play).into()),
            AnyRecord::Xiangqi(record) => Self::Xiangqi(Session::new(*record, play).into()),
        }
    }

    pub fn start(settings: &NewGame) -> Result<Self, Problem> {
        let (record, play) = settings.start()?;
        let any = Self::new(record, play);
        any.check_opponent(settings.opponent)?;
        Ok(any)
    }

    fn check_opponent(&self, opponent: Option<Side>) -> Result<(), Problem> {
        if opponent.is_none() {
            return Ok(());
        }
        with_session!(self, session => session.check_thinking())
    }

    /// A game that was read from a record, and so cannot make a high score.
    pub fn opened(record: AnyRecord, play: Play, origin: Option<Origin>) -> Self {
        let mut any = Self::new(record, play);
        with_session!(&mut any, session => {
            session.aid = Some(Aid::Record);
            session.origin = origin;
            session.are_clocks_held = true;
            // Now, so that the first `next` in a huge library is as quick as any other.
            if session.record.tree.has_variations() {
                session.record.tree.count_lines(NodeId::ROOT);
            }
        });
        any
    }

    pub fn saved(&self) -> SavedGame<'_> {
        with_session!(self, session => session.saved())
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    pub fn settings(&self) -> NewGame {
        self.saved().settings()
    }

    pub fn state(&self) -> State {
        with_session!(self, session => session.state())
    }

    /// Every legal move, whatever the ruling.
    pub fn legal_moves(&self) -> Vec<AnyMove> {
        fn of<G: Hosted>(game: &G) -> Vec<AnyMove> {
            game.legal_moves().into_iter().map(G::any_move).collect()
        }
        with_session!(self, session => of(session.game()))
    }

    pub fn review(
        &mut self,
        annotate: Option<&dyn Commentator>,
        limits: Limits,
        context: &mut Context,
    ) -> Result<(), Problem> {
        match self {
            Self::Snake(session) => session.post_mortem(annotate.is_some(), limits, context),
            Self::Gomoku(session) => session.review(annotate, limits, context)?,
            Self::Xiangqi(session) => session.review(annotate, limits, context)?,
        }
        Ok(())
    }

    pub fn set_pilot(&mut self, pilot: Pilot) -> Result<(), Problem> {
        let Self::Snake(session) = self else {
            return Err(Problem::NoSuchOption(self.kind(), OptionName::Pilot));
        };
        session.record.start.set_pilot(pilot);
        session.game.set_pilot(pilot);
        Ok(())
    }

    pub fn set_level(&mut self, level: u8) -> Result<(), Problem> {
        self.play_of_two(OptionName::Level)?.level = level;
        Ok(())
    }

    pub fn set_opponent(&mut self, colour: Option<Colour>) -> Result<(), Problem> {
        self.play_of_two(OptionName::Opponent)?;
        let opponent = opponent_side(self.kind(), colour)?;
        self.check_opponent(opponent)?;
        self.play_of_two(OptionName::Opponent)?.opponent = opponent;
        // An opponent that has just sat down is asked to move by `playon`.
        with_session!(self, session => if session.chosen_mode == Some(Mode::Play) {
            session.chosen_mode = Some(Mode::Look);
        });
        Ok(())
    }

    /// For an option that only a game of two players has.
    fn play_of_two(&mut self, option: OptionName) -> Result<&mut Play, Problem> {
        if !self.kind().has_two_sides() {
            return Err(Problem::NoSuchOption(self.kind(), option));
        }
        Ok(with_session!(self, session => &mut session.play))
    }

    /// The score of a game that a person has played to its end unaided. It is given once.
    pub fn claim_score(&mut self) -> Option<NewScore> {
        let Self::Snake(session) = self else { return None };
        if session.aid.is_some() || session.is_scored || session.outcome().is_none() {
            return None;
        }
        session.is_scored = true;
        Some(NewScore::new(
            session.game.config(),
            session.game.score().into(),
            session.ply() as u64,
        ))
    }
}

/// The games of one engine, by the names that `use` gives them.
pub struct Sessions {
    slots: Vec<Option<AnySession>>,
    names: HashMap<Word, usize>,
    current: usize,
}

impl Default for Sessions {
    fn default() -> Self {
        Self { slots: vec![None], names: HashMap::from([(FIRST_NAME.into(), 0)]), current: 0 }
    }
}

impl Sessions {
    pub fn current(&self) -> Result<&AnySession, Problem> {
        self.slots[self.current].as_ref().ok_or(Problem::NoGame)
    }

    pub fn current_mut(&mut self) -> Result<&mut AnySession, Problem> {
        self.slots[self.current].as_mut().ok_or(Problem::NoGame)
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Option::is_none)
    }

    /// Returns the game that was there.
    pub fn replace(&mut self, session: Option<AnySession>) -> Option<AnySession> {
        std::mem::replace(&mut self.slots[self.current], session)
    }

    /// Puts a game, or none, in the place of the current one, and gives that.
    pub fn swap(&mut self, session: Option<AnySession>) -> Option<AnySession> {
        std::mem::replace(&mut self.slots[self.current], session)
    }

    /// Turns to the game of this name, which is empty at first.
    pub fn turn_to(&mut self, name: &Word) -> Result<(), Problem> {
        let slot = match self.names.get(name) {
            Some(&slot) => slot,
            None if self.slots.len() == MAX_SESSIONS => {
                return Err(Problem::TooManyGames { most: MAX_SESSIONS });
            }
            None => {
                self.names.insert(name.clone(), self.slots.len());
                self.slots.push(None);
                self.slots.len() - 1
            }
        };
        if slot != self.current
            && let Some(left) = &mut self.slots[self.current]
        {
            with_session!(left, session => {
                session.analyst.release();
                session.rest_opponents_clock();
            });
        }
        self.current = slot;
        Ok(())
    }
}
