//! What all three games can do.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use crate::games::{GameError, Hosted};
use crate::locale::Locale;
use crate::model::{Game as _, GameText, Notation, Outcome, Quoted, Seat, Side, words};
use crate::protocol::Error;
use crate::records::{EditError, RecordWarning, Recorded};
use crate::session::{Problem, SyntaxError};

/// Leads from [`Game`] to the unchecked rules. Being private, it also keeps other crates from
/// implementing `Game`, which can therefore grow.
pub(super) trait Sealed<M, C> {
    type Rules: Recorded<Move = M, Config = C>;

    fn of(rules: Self::Rules) -> Self;
    fn rules(&self) -> &Self::Rules;
    fn rules_mut(&mut self) -> &mut Self::Rules;
}

impl<G: Recorded> Sealed<G::Move, G::Config> for G {
    type Rules = G;

    fn of(rules: G) -> G {
        rules
    }

    fn rules(&self) -> &G {
        self
    }

    fn rules_mut(&mut self) -> &mut G {
        self
    }
}

pub(super) fn error(problem: impl Into<Problem>) -> Error {
    Error::new(problem.into(), Locale::default())
}

pub(super) fn refusal(cause: impl Into<GameError>) -> Error {
    error(EditError::game(cause))
}

pub(super) fn sentences(warnings: &[RecordWarning]) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// Refuses a game that has this `outcome`.
pub(super) fn check_playing<G: Hosted>(outcome: Option<Outcome>) -> Result<(), Error> {
    match outcome {
        Some(outcome) => Err(error(EditError::Over(G::KIND, outcome))),
        None => Ok(()),
    }
}

/// Refuses a move that not even a record could hold.
pub(super) fn check_recorded<G: Hosted>(game: &G, mv: G::Move) -> Result<G::Move, Error> {
    resolve_recorded(game, &mv.into())
}

fn resolve_recorded<G: Hosted>(game: &G, written: &G::Written) -> Result<G::Move, Error> {
    check_playing::<G>(game.outcome())?;
    game.resolve_recorded(written).or_else(|why| game.resolve_foul(written).ok_or(refusal(why)))
}

/// The one move that `text` spells.
fn read_one<G: Hosted>(text: &str) -> Result<G::Written, Error> {
    let mut written = Vec::with_capacity(1);
    // Nearly every text is one plain word.
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        G::parse_moves(&[text], &mut written).map_err(refusal)?;
    } else {
        let narrow = words::narrow(text);
        let mut words: Vec<_> = narrow.split(words::is_space).filter(|it| !it.is_empty()).collect();
        // To a snake no words at all mean "straight on", but an empty word is no game's move.
        if words.is_empty() {
            words.push("");
        }
        G::parse_moves(&words, &mut written).map_err(refusal)?;
    }
    match written.pop() {
        Some(only) if written.is_empty() => Ok(only),
        _ => Err(error(SyntaxError::Unexpected(None, Quoted::new(text)))),
    }
}

/// The legal move that `text` spells, in a game that has no outcome.
pub(crate) fn resolve_text<G: Hosted>(game: &G, text: &str) -> Result<G::Move, Error> {
    game.resolve(&read_one::<G>(text)?).map_err(refusal)
}

/// The move that `text` spells, if [`Game::replay`] takes it.
pub(crate) fn resolve_recorded_text<G: Hosted>(game: &G, text: &str) -> Result<G::Move, Error> {
    resolve_recorded(game, &read_one::<G>(text)?)
}

/// A game under way: its position, and the moves that led to it.
///
/// A method that returns an error has changed nothing. The error has the protocol's
/// [`code`](Error::code) and message.
///
/// ```
/// use boardline::{Game, Outcome, gomoku::Gomoku, snake::Snake};
///
/// fn play_out<G: Game>(mut game: G) -> Result<Option<Outcome>, boardline::Error> {
///     while let Some(&mv) = game.legal_moves().first() {
///         game.play(mv)?;
///     }
///     Ok(game.outcome())
/// }
///
/// assert!(play_out(Gomoku::default())?.is_some());
/// assert!(play_out(Snake::default())?.is_some());
/// # Ok::<(), boardline::Error>(())
/// ```
#[expect(private_bounds)]
pub trait Game:
    Clone + Debug + Default + Send + Sync + Sealed<<Self as Game>::Move, <Self as Game>::Config>
{
    /// A move, which displays as the protocol writes it.
    type Move: Copy + Eq + Hash + Debug + Display + Send + Sync + 'static;
    /// What the game is started with.
    type Config: Clone + Debug + Default + PartialEq + Send + Sync;

    /// The game at its start, or why no game can have this config.
    fn new(config: Self::Config) -> Result<Self, Error> {
        Self::Rules::from_config(config).map(Self::of).map_err(error)
    }

    /// What the game was started with.
    fn config(&self) -> Self::Config {
        self.rules().config()
    }

    /// The side of the next piece to move or be placed.
    fn turn(&self) -> Side {
        self.rules().turn()
    }

    /// The player who makes the next move. An opening rule may have one place the other's stones.
    fn to_act(&self) -> Seat {
        self.rules().to_act()
    }

    /// The side that a player has now.
    fn side(&self, seat: Seat) -> Side {
        self.rules().side(seat)
    }

    /// Every legal move but a pass. There is none exactly when there is an
    /// [`outcome`](Self::outcome).
    ///
    /// ```
    /// # use boardline::{Game, xiangqi::Xiangqi};
    /// assert_eq!(Xiangqi::default().legal_moves().len(), 44);
    /// ```
    fn legal_moves(&self) -> Vec<Self::Move> {
        if self.rules().ruling().is_some() { Vec::new() } else { self.rules().legal_moves() }
    }

    /// Plays a move, or says why it is not legal.
    ///
    /// ```
    /// # use boardline::{ErrorCode, Game, xiangqi::Xiangqi};
    /// let mut game = Xiangqi::default();
    /// let mv = game.parse_move("h2e2")?;
    /// game.play(mv)?;
    /// let error = game.play(mv).unwrap_err();
    /// assert_eq!(error.code(), ErrorCode::IllegalMove);
    /// assert_eq!(error.to_string(), "h2e2: there is no piece on h2");
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn play(&mut self, mv: Self::Move) -> Result<(), Error> {
        let game = self.rules_mut();
        check_playing::<Self::Rules>(game.judge())?;
        // Gomoku's `Foul` on a point that is not forbidden resolves to a plain stone.
        if game.resolve(&mv.into()).map_err(refusal)? != mv {
            return Err(error(SyntaxError::Unexpected(None, Quoted::new(&format!("{mv:?}")))));
        }
        game.play(mv);
        Ok(())
    }

    /// As [`play`](Self::play), for a move of a game that was played under another referee. It
    /// goes on through a ruling, such as a repetition. In Gomoku it takes a pass under any rule,
    /// and a stone on a forbidden point, which loses.
    ///
    /// ```
    /// # use boardline::{Game, Reason, xiangqi::Xiangqi};
    /// let mut game = Xiangqi::default();
    /// for word in ["b0c2", "b9c7", "c2b0", "c7b9"].repeat(2) {
    ///     game.play(game.parse_move(word)?)?;
    /// }
    /// assert_eq!(game.outcome().unwrap().reason, Reason::Repetition);
    /// game.replay(game.parse_move("h2e2")?)?;
    /// assert_eq!(game.outcome(), None);
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn replay(&mut self, mv: Self::Move) -> Result<(), Error> {
        let game = self.rules_mut();
        game.play(check_recorded(game, mv)?);
        Ok(())
    }

    /// The move that led here; `None` at the start, or in a position that was just set up.
    fn last_move(&self) -> Option<Self::Move> {
        self.rules().last_move()
    }

    /// Takes back the last move, if there is one, and returns it.
    ///
    /// ```
    /// # use boardline::{Game, snake::{Direction, Snake}};
    /// let mut game = Snake::default();
    /// game.play(Direction::Left)?;
    /// assert_eq!(game.undo(), Some(Direction::Left));
    /// assert_eq!(game.undo(), None);
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn undo(&mut self) -> Option<Self::Move> {
        let mv = self.rules().last_move()?;
        self.rules_mut().undo();
        Some(mv)
    }

    /// How the game has ended, on the board or by the referee's ruling; `None` while it goes on.
    ///
    /// ```
    /// # use boardline::{Game, Reason, xiangqi::Xiangqi};
    /// let game = Xiangqi::from_fen("R3k4/R8/9/9/9/9/9/9/9/3K5 b")?;
    /// assert_eq!(game.outcome().unwrap().reason, Reason::Checkmate);
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn outcome(&self) -> Option<Outcome> {
        self.rules().judge()
    }

    /// The one legal move that `text` spells, in any notation that the protocol's `move` takes.
    /// A blank text is an error.
    ///
    /// ```
    /// # use boardline::{Game, gomoku::Gomoku, xiangqi::Xiangqi};
    /// let game = Xiangqi::default();
    /// assert_eq!(game.parse_move("炮二平五")?, game.parse_move("C2.5")?);
    /// let game = Gomoku::default();
    /// assert_eq!(game.parse_move("a16")?, game.parse_move("0,0")?);
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn parse_move(&self, text: &str) -> Result<Self::Move, Error> {
        let written = read_one::<Self::Rules>(text)?;
        check_playing::<Self::Rules>(self.rules().outcome())?;
        self.rules().resolve(&written).map_err(refusal)
    }

    /// A move that is about to be played, in a notation. Another game's notation gives the plain
    /// form.
    ///
    /// ```
    /// # use boardline::{Game, Notation, xiangqi::Xiangqi};
    /// let game = Xiangqi::default();
    /// assert_eq!(game.write_move(game.parse_move("h2e2")?, Notation::Chinese)?, "炮二平五");
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn write_move(&self, mv: Self::Move, notation: Notation) -> Result<String, Error> {
        let mv = check_recorded(self.rules(), mv)?;
        Ok(self.rules().write_move(mv, notation).unwrap_or_else(|| mv.to_string()))
    }

    /// The position on one line, as the protocol's `fen` has it.
    ///
    /// ```
    /// # use boardline::{Game, xiangqi::Xiangqi};
    /// assert!(Xiangqi::default().fen().starts_with("rnbakabnr/9/1c5c1/"));
    /// ```
    fn fen(&self) -> String {
        self.rules().fen()
    }

    /// A game with the same config and no history, in the position of `fen`.
    ///
    /// ```
    /// # use boardline::{Game, gomoku::Config};
    /// let small = Config { size: 3.into(), win: 3, ..Config::default() }.start()?;
    /// assert_eq!(small.with_fen("x2/1o1/3 x")?.legal_moves().len(), 7);
    /// assert!(small.with_fen("4/4/4/4 x").is_err());
    /// # Ok::<(), boardline::Error>(())
    /// ```
    fn with_fen(&self, fen: &str) -> Result<Self, Error> {
        self.rules().set_up(fen).map(Self::of).map_err(refusal)
    }

    /// Counts the lines of `depth` moves. By custom it ignores the referee's rulings.
    ///
    /// ```
    /// # use boardline::{Game, xiangqi::Xiangqi};
    /// assert_eq!(Xiangqi::default().perft(3), 79_666);
    /// ```
    fn perft(&self, depth: u8) -> u64 {
        self.rules().clone().perft(depth.into(), &|| false)
    }
}
