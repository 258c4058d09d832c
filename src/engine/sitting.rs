//! One game under way: its history, its opponent, and the commands that move through it.

use super::session::{Context, Session, Tags};
use crate::game::{
    Error, ErrorCode, Facts, Fault, Game, Look, Notation, Outcome, Quoted, Settings, Side, Value,
    read_choice, read_number,
};
use crate::protocol::{Go, Reply};
use crate::scores::Feat;
use crate::search::{Limits, Player};

/// Random seeds stay below this, so that a JavaScript number holds them.
const RANDOM_SEEDS: u64 = 1 << 53;

#[derive(Debug, thiserror::Error)]
pub enum SittingError {
    #[error("the game is over ({0}): \"undo\" goes back, and \"newgame\" starts another")]
    Over(String),
    #[error(
        "the game is over before move {0} of the list ({1}): leave out the moves from there on"
    )]
    LateMove(usize, String),
    #[error("nothing to {0}")]
    NoHistory(&'static str),
    #[error("cannot {verb} {asked} plies: at most {most}")]
    ShortHistory { verb: &'static str, asked: usize, most: usize },
    #[error("{0} has no {1}")]
    Lacks(&'static str, String),
    #[error("place takes one point, as in place 7 8; \"move\" takes several")]
    NotOnePoint,
    #[error("the move is missing: \"legal\" lists those that can be played")]
    NoMove,
}

impl Fault for SittingError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Over(_) | Self::LateMove(..) => ErrorCode::GameOver,
            Self::NoHistory(_) | Self::ShortHistory { .. } => ErrorCode::NoHistory,
            Self::Lacks(..) => ErrorCode::Unsupported,
            Self::NotOnePoint | Self::NoMove => ErrorCode::Syntax,
        }
    }
}

#[derive(Clone, Copy)]
enum Ply<M> {
    Move(M),
    Resignation(Side),
}

pub struct Sitting<G: Game, P> {
    pub(super) game: G,
    pub(super) player: P,
    pub(super) moves: Vec<G::Move>,
    pub(super) seed: u64,
    pub(super) opponent: Option<Side>,
    pub(super) level: u8,
    /// Whether the game may still go into the high scores.
    pub(super) is_unaided: bool,
    /// Whether a row and a column make a move, so that `place` applies.
    takes_points: bool,
    resigned: Option<Side>,
    /// What `redo` plays, the next ply last.
    undone: Vec<Ply<G::Move>>,
    start_fen: Option<String>,
    tags: Tags,
}

impl<G: Game, P: Player<G> + 'static> Sitting<G, P> {
    pub fn start(settings: &Settings) -> Result<Box<dyn Session>, Error> {
        let seed = settings.number("seed", 0..=u64::MAX)?;
        let seed = seed.unwrap_or_else(|| rand::random_range(0..RANDOM_SEEDS));
        let mut sitting = Self {
            game: G::start(settings, seed)?,
            player: P::default(),
            moves: Vec::new(),
            seed,
            opponent: None,
            level: Limits::TOP_LEVEL,
            is_unaided: true,
            takes_points: Self::parse(&["0", "0"]).is_ok(),
            resigned: None,
            undone: Vec::new(),
            start_fen: None,
            tags: Tags::new(),
        };
        for key in ["opponent", "level"] {
            settings.text(key).map_or(Ok(()), |value| sitting.set(key, value))?;
        }
        Ok(Box::new(sitting))
    }

    pub(super) fn check_playing(&self) -> Result<(), SittingError> {
        self.outcome().map_or(Ok(()), |outcome| Err(SittingError::Over(outcome.sentence())))
    }

    /// Plays a legal move for good, and returns its `played` line.
    pub(super) fn advance(&mut self, mv: G::Move, notation: Notation) -> Reply {
        let text = self.text(mv, notation);
        self.game.play(mv);
        self.moves.push(mv);
        self.undone.clear();
        let mut reply = Reply::new("played").word("move", Value::text(mv));
        self.game.describe_move(&mut reply.facts);
        with_text(reply, text)
    }

    pub(super) fn text(&self, mv: G::Move, notation: Notation) -> Option<Value> {
        write_move(&self.game, mv, notation)
    }

    fn parse(words: &[&str]) -> Result<Vec<G::Written>, Error> {
        let mut written = Vec::new();
        G::parse_moves(words, &mut written)?;
        Ok(written)
    }

    /// Plays the whole list or none of it, and then the opponent's answer.
    fn play_list(&mut self, written: &[G::Written], context: &mut Context) -> Result<(), Error> {
        self.check_playing()?;
        let notation = context.options.look.notation;
        let mut dropped = 0;
        match written {
            [] => return Err(SittingError::NoMove.into()),
            [only] => context.sink.reply(self.advance(self.game.resolve(only)?, notation)),
            _ => {
                let mut moves = Vec::new();
                let tried = play_through(&mut self.game, written, judge, &mut moves);
                moves.iter().for_each(|_| self.game.undo());
                dropped = tried?;
                moves.into_iter().for_each(|mv| context.sink.reply(self.advance(mv, notation)));
            }
        }
        match self.result_line(dropped) {
            Some(result) => context.sink.reply(result),
            None => self.answer(context),
        }
        Ok(())
    }

    pub(super) fn result_line(&self, dropped: usize) -> Option<Reply> {
        let result = Reply::result(&self.outcome()?);
        Some(if dropped > 0 { result.with("dropped", dropped) } else { result })
    }

    fn move_list(keyword: &'static str, moves: &[G::Move]) -> Reply {
        Reply::new(keyword).word("moves", moves.iter().map(Value::text).collect::<Value>())
    }
}

impl<G: Game, P: Player<G> + 'static> Session for Sitting<G, P> {
    fn game_line(&self) -> Reply {
        let mut reply = Reply::new("game").word("name", G::NAME);
        self.game.settings(&mut reply.facts);
        if let Some(sides) = G::SIDES {
            let opponent = self.opponent.map_or("none", |side| sides[side.index()]);
            reply = reply.with("opponent", opponent).with("level", self.level);
        }
        reply.with("seed", self.seed)
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        match (name, G::SIDES) {
            ("opponent", Some([first, second])) => {
                let choices =
                    [(first, Some(Side::First)), (second, Some(Side::Second)), ("none", None)];
                self.opponent = read_choice("opponent", value, &choices)?;
            }
            ("level", Some(_)) => self.level = read_number("level", value, 1..=Limits::TOP_LEVEL)?,
            _ => {
                let message = || format!("{} has no option {}", G::NAME, Quoted::new(name));
                let adjusted = self.game.adjust(name, value);
                adjusted.ok_or_else(|| Error::new(ErrorCode::BadOption, message()))??;
            }
        }
        Ok(())
    }

    fn reads(&self, words: &[&str]) -> bool {
        Self::parse(words).is_ok()
    }

    fn play(&mut self, words: &[&str], context: &mut Context) -> Result<(), Error> {
        self.play_list(&Self::parse(words)?, context)
    }

    fn place(&mut self, words: &[&str], context: &mut Context) -> Result<(), Error> {
        if !self.takes_points {
            return Err(SittingError::Lacks(G::NAME, "stones to place: use \"move\"".into()).into());
        }
        let written = if words.is_empty() { Vec::new() } else { Self::parse(words)? };
        if written.len() != 1 {
            return Err(SittingError::NotOnePoint.into());
        }
        self.play_list(&written, context)
    }

    fn undo(&mut self, plies: Option<usize>) -> Result<(), Error> {
        let is_persons_turn = self.opponent.is_some_and(|side| side != self.game.turn());
        let usual = if is_persons_turn && self.resigned.is_none() { 2 } else { 1 };
        let most = self.moves.len() + usize::from(self.resigned.is_some());
        for _ in 0..within_history("undo", plies, usual, most)? {
            if let Some(side) = self.resigned.take() {
                self.undone.push(Ply::Resignation(side));
            } else if let Some(mv) = self.moves.pop() {
                self.game.undo();
                self.undone.push(Ply::Move(mv));
            }
        }
        self.is_unaided = false;
        Ok(())
    }

    fn redo(&mut self, plies: Option<usize>) -> Result<(), Error> {
        let is_persons_turn = self.opponent.is_some_and(|side| side != self.game.turn());
        let most = self.undone.len();
        let usual = if is_persons_turn && most > 1 { 2 } else { 1 };
        for _ in 0..within_history("redo", plies, usual, most)? {
            match self.undone.pop() {
                Some(Ply::Move(mv)) => {
                    self.game.play(mv);
                    self.moves.push(mv);
                }
                Some(Ply::Resignation(side)) => self.resigned = Some(side),
                None => {}
            }
        }
        Ok(())
    }

    fn resign(&mut self, side: Option<&str>) -> Result<Reply, Error> {
        let side = match (side, G::SIDES) {
            (None, _) => self.opponent.map_or(self.game.turn(), |engine| !engine),
            (Some(name), Some([first, second])) => {
                let side =
                    read_choice("side", name, &[(first, Side::First), (second, Side::Second)]);
                side.map_err(|error| Error::new(ErrorCode::Syntax, error.to_string()))?
            }
            (Some(name), None) => {
                let message = format!("unexpected {}: say just \"resign\"", Quoted::new(name));
                return Err(Error::new(ErrorCode::Syntax, message));
            }
        };
        self.check_playing()?;
        self.resigned = Some(side);
        self.undone.clear();
        Ok(Reply::result(&self.game.resignation(side)))
    }

    fn set_position(&mut self, fen: Option<&str>, moves: &[&str]) -> Result<Option<Reply>, Error> {
        let mut game = self.game.set_up(fen)?;
        let start_fen = fen.map(|_| game.fen());
        let written = if moves.is_empty() { Vec::new() } else { Self::parse(moves)? };
        let mut moves = Vec::new();
        let dropped = play_through(&mut game, &written, G::ended, &mut moves)?;
        (self.game, self.moves, self.start_fen) = (game, moves, start_fen);
        (self.resigned, self.is_unaided) = (None, false);
        self.undone.clear();
        self.tags.clear();
        Ok(self.result_line(dropped))
    }

    fn replay(&mut self, word: &str) -> Result<(), Error> {
        self.is_unaided = false;
        play_through(&mut self.game, &Self::parse(&[word])?, G::ended, &mut self.moves).map(drop)
    }

    fn answer(&mut self, context: &mut Context) {
        if self.opponent == Some(self.game.turn()) {
            self.play_engine_moves(Some(1), &Go::default(), context);
        }
    }

    fn auto(&mut self, count: Option<u64>, go: &Go, context: &mut Context) -> Result<(), Error> {
        self.check_playing()?;
        self.play_engine_moves(count, go, context);
        Ok(())
    }

    fn go(&mut self, go: &Go, context: &mut Context) -> Result<(), Error> {
        self.find_best_move(go, context)
    }

    fn perft(&self, depth: u32, divide: bool, context: &mut Context) -> Reply {
        self.count_lines(depth, divide, context)
    }

    fn eval(&mut self) -> Result<Reply, Error> {
        let score = self.player.evaluate(&self.game);
        let score = score.ok_or_else(|| SittingError::Lacks(G::NAME, "evaluation".into()))?;
        Ok(Reply::new("eval").with("cp", score))
    }

    fn forget(&mut self) {
        self.player = P::default();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.map(|side| self.game.resignation(side)).or_else(|| judge(&self.game))
    }

    fn legal(&self, square: Option<&str>, notation: Notation) -> Result<Reply, Error> {
        let moves = square.map_or_else(|| Ok(self.game.legal()), |at| self.game.legal_at(at))?;
        if self.outcome().is_some() {
            return Ok(Self::move_list("legal", &[]));
        }
        let mut reply = Self::move_list("legal", &moves);
        self.game.describe_legal(&mut reply.facts);
        let texts = moves.iter().map(|&mv| self.text(mv, notation)).collect::<Option<Value>>();
        Ok(with_text(reply, texts.filter(|_| !moves.is_empty())))
    }

    fn board(&self, look: &Look) -> Reply {
        let caption = match (self.outcome(), G::SIDES) {
            (None, _) => self.game.caption(),
            (Some(outcome), Some(_)) => outcome.sentence(),
            (Some(outcome), None) => format!("{}  {}", self.game.caption(), outcome.sentence()),
        };
        Reply::block("board", &format!("{}\n{caption}", self.game.picture(look).join("\n")))
    }

    fn state(&self) -> Reply {
        let status = if self.outcome().is_some() { "over" } else { "playing" };
        let mut reply = Reply::new("state").with("game", G::NAME).with("status", status);
        self.game.describe(reply.facts.add("moves", self.moves.len()));
        reply
    }

    fn history(&self, notation: Notation) -> Reply {
        let mut game = self.game.clone();
        let texts = self.moves.iter().rev().map(|&mv| {
            game.undo();
            write_move(&game, mv, notation)
        });
        let texts = texts.collect::<Option<Vec<Value>>>().filter(|texts| !texts.is_empty());
        let texts = texts.map(|texts| texts.into_iter().rev().collect());
        with_text(Self::move_list("history", &self.moves), texts)
    }

    fn fen(&self) -> String {
        self.game.fen()
    }

    fn start_fen(&self) -> Option<&str> {
        self.start_fen.as_deref()
    }

    fn resigner(&self) -> Option<&'static str> {
        self.resigned.map(|side| G::SIDES.map_or("", |sides| sides[side.index()]))
    }

    fn tags(&self) -> &Tags {
        &self.tags
    }

    fn set_tags(&mut self, tags: Tags) {
        self.tags = tags;
    }

    fn claim_score(&mut self) -> Option<Feat> {
        let outcome = self.outcome().filter(|_| self.is_unaided)?;
        let &Value::Number(score) = outcome.facts.get("score")? else { return None };
        self.is_unaided = false;
        let mut settings = Facts::default();
        self.game.settings(&mut settings);
        Some(Feat::new(&settings, score as u64, self.moves.len() as u64))
    }
}

fn judge<G: Game>(game: &G) -> Option<Outcome> {
    game.ended().or_else(|| game.ruling())
}

/// Plays `written` and appends each move to `moves`, also those before a failure. Returns how
/// many were dropped because `end` had found the game over.
fn play_through<G: Game>(
    game: &mut G,
    written: &[G::Written],
    end: impl Fn(&G) -> Option<Outcome>,
    moves: &mut Vec<G::Move>,
) -> Result<usize, Error> {
    for (index, next) in written.iter().enumerate() {
        match end(game) {
            Some(_) if G::DROPS_LATE_MOVES => return Ok(written.len() - index),
            Some(outcome) if written.len() == 1 => {
                return Err(SittingError::Over(outcome.sentence()).into());
            }
            Some(outcome) => {
                return Err(SittingError::LateMove(index + 1, outcome.sentence()).into());
            }
            None => {}
        }
        let mv = game.resolve(next).map_err(|error| match written.len() {
            1 => error,
            _ => Error::new(error.code(), format!("{error} (move {} of the list)", index + 1)),
        })?;
        game.play(mv);
        moves.push(mv);
    }
    Ok(0)
}

fn within_history(
    verb: &'static str,
    asked: Option<usize>,
    usual: usize,
    most: usize,
) -> Result<usize, SittingError> {
    match asked {
        Some(asked) if asked <= most => Ok(asked),
        Some(asked) if most > 0 => Err(SittingError::ShortHistory { verb, asked, most }),
        None if usual <= most => Ok(usual),
        _ => Err(SittingError::NoHistory(verb)),
    }
}

fn write_move<G: Game>(game: &G, mv: G::Move, notation: Notation) -> Option<Value> {
    if notation == Notation::Plain { None } else { game.write_move(mv, notation).map(Value::from) }
}

pub(super) fn with_text(reply: Reply, text: Option<Value>) -> Reply {
    text.into_iter().fold(reply, |reply, text| reply.with("text", text))
}
