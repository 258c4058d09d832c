//! A session of whichever game, and all the sessions of one engine.

use std::collections::HashMap;

use super::event::{Aid, GameInfo, State};
use super::game::Session;
use super::names::OptionName;
use super::problem::Problem;
use super::scores::Entry;
use crate::games::{AnyMove, Gomoku, Hosted, Snake, Xiangqi};
use crate::library::Origin;
use crate::model::words::Word;
use crate::model::{Game, GameKind, read_name};
use crate::record::{AnyRecord, RecordRef};
use crate::search::Analyst;

const FIRST_NAME: &str = "main";
const MOST_SESSIONS: usize = 4096;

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
    pub fn new(record: AnyRecord) -> Self {
        match record {
            AnyRecord::Snake(record) => Self::Snake(Session::new(*record).into()),
            AnyRecord::Gomoku(record) => Self::Gomoku(Session::new(*record).into()),
            AnyRecord::Xiangqi(record) => Self::Xiangqi(Session::new(*record).into()),
        }
    }

    /// A game that was read from a record, and so cannot make a high score.
    pub fn opened(record: AnyRecord, origin: Option<Origin>) -> Self {
        let mut any = Self::new(record);
        with_session!(&mut any, session => {
            session.aid = Some(Aid::Record);
            session.origin = origin;
        });
        any
    }

    pub fn record(&self) -> RecordRef<'_> {
        match self {
            Self::Snake(session) => RecordRef::Snake(session.record()),
            Self::Gomoku(session) => RecordRef::Gomoku(session.record()),
            Self::Xiangqi(session) => RecordRef::Xiangqi(session.record()),
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    pub fn info(&self) -> GameInfo {
        with_session!(self, session => session.info())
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

    /// Changes one of the options that belong to a game.
    pub fn set(&mut self, option: OptionName, value: &str) -> Result<(), Problem> {
        let kind = self.kind();
        match (option, self) {
            (OptionName::Pilot, Self::Snake(session)) => {
                let pilot = read_name("pilot", value)?;
                session.record.start.set_pilot(pilot);
                session.game.set_pilot(pilot);
            }
            (OptionName::Opponent, any) if kind.has_two_sides() => {
                with_session!(any, session => session.record.set_opponent(value))?;
            }
            (OptionName::Level, any) if kind.has_two_sides() => {
                with_session!(any, session => session.record.set_level(value))?;
            }
            _ => return Err(Problem::NoSuchOption(kind, option)),
        }
        Ok(())
    }

    /// The score of a game that a person has played to its end unaided. It is given once.
    pub fn claim_score(&mut self) -> Option<Entry> {
        let Self::Snake(session) = self else { return None };
        if session.aid.is_some() || session.is_scored || session.outcome().is_none() {
            return None;
        }
        session.is_scored = true;
        Some(Entry::new(
            &session.game.settings(),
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

    pub fn replace(&mut self, session: AnySession) {
        self.slots[self.current] = Some(session);
    }

    /// Turns to the game of this name, which is empty at first.
    pub fn turn_to(&mut self, name: &Word) -> Result<(), Problem> {
        let slot = match self.names.get(name) {
            Some(&slot) => slot,
            None if self.slots.len() == MOST_SESSIONS => {
                return Err(Problem::TooManyGames { most: MOST_SESSIONS });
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
            with_session!(left, session => session.analyst.release());
        }
        self.current = slot;
        Ok(())
    }
}
