//! The Gomocup (Piskvork) protocol with Yixin-Board's basics, for Gomoku and Renju.

mod info;
mod stones;

use std::time::Instant;

use super::inbox::Watch;
use super::{ServeError, Wire, first_word};
use crate::game::{Error, ErrorCode, Fault, Quoted, Value};
use crate::protocol::{Command, Line, Reply, words};
use info::Info;
use stones::{Owner, Point, Stones};

#[derive(Debug, thiserror::Error)]
enum GomocupError {
    #[error("there is no board: send START first")]
    NotStarted,
    #[error("{found}: expected {expected}")]
    Malformed { found: Quoted, expected: &'static str },
    #[error("{0} is off the board")]
    OffBoard(Point),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("{0} is empty")]
    Empty(Point),
    #[error("rule {0} is not played here: 0 is freestyle, 1 exactly five, and 4 Renju")]
    Rule(i128),
}

impl Fault for GomocupError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::NotStarted => ErrorCode::NoGame,
            Self::Malformed { .. } => ErrorCode::Syntax,
            Self::OffBoard(_) => ErrorCode::OffBoard,
            Self::Occupied(_) => ErrorCode::Occupied,
            Self::Empty(_) => ErrorCode::NoHistory,
            Self::Rule(_) => ErrorCode::Unsupported,
        }
    }
}

/// A `BOARD` or `YXBOARD` whose `DONE` has not come.
struct Upload {
    stones: Result<Stones, Error>,
    wants_move: bool,
}

struct Brain<'a, 'e> {
    wire: &'a mut Wire<'e>,
    info: Info,
    stones: Option<Stones>,
    upload: Option<Upload>,
    /// The `newgame` line that the engine is under. While it holds, so does the hash table.
    game: String,
    shows_search: bool,
}

pub fn speak(wire: &mut Wire, first: Line<'static>) -> Result<(), ServeError> {
    wire.inbox.stop_on(|line| matches!(first_word(line).as_str(), "yxstop" | "stop" | "end"));
    let info = Info::default();
    let mut brain =
        Brain { wire, info, stones: None, upload: None, game: String::new(), shows_search: false };
    let mut next = Some(first);
    while let Some(Line { text, .. }) = next {
        if text.as_deref().is_ok_and(|line| first_word(line) == "end") {
            break;
        }
        let result = match brain.upload.take() {
            Some(upload) => brain.continue_upload(upload, text.as_deref()),
            None => text.and_then(|line| brain.obey(&line)),
        };
        if let Err(error) = result {
            brain.say(&format!("ERROR {error}"));
        }
        next = brain.wire.next_line()?;
    }
    Ok(())
}

impl Brain<'_, '_> {
    fn obey(&mut self, line: &str) -> Result<(), Error> {
        let (rest, word) = words::word(line).unwrap_or(("", line.into()));
        let name = word.to_ascii_lowercase();
        self.info.is_yixin |= name.starts_with("yx");
        match name.as_str() {
            "about" => {
                let version = env!("CARGO_PKG_VERSION");
                self.say(&format!(
                    r#"name="boardline", version="{version}", author="the boardline maintainers""#
                ));
            }
            "info" => self.info.note(rest),
            "start" => {
                let [side] = stones::numbers(rest, "the board's size")?;
                self.start(side, side)?;
            }
            "rectstart" => {
                let [width, height] = stones::numbers(rest, "width,height")?;
                self.start(width, height)?;
            }
            "restart" => {
                let (width, height) = self.stones()?.size();
                self.start(width as i128, height as i128)?;
            }
            "takeback" => {
                self.stones()?.remove(Point::read(rest)?)?;
                self.say("OK");
            }
            "play" => {
                let point = Point::read(rest)?;
                self.stones()?.add(point, Owner::Engine)?;
                self.say(&point.to_string());
            }
            "begin" => self.think(None, 1)?,
            "turn" => self.think(Some(Point::read(rest)?), 1)?,
            "yxnbest" => self.think(None, stones::numbers::<1>(rest, "a number of moves")?[0])?,
            "board" | "yxboard" => {
                let stones = self.stones().map(|stones| stones.cleared()).map_err(Into::into);
                self.upload = Some(Upload { stones, wants_move: name == "board" });
            }
            "yxshowforbid" => self.show_forbidden()?,
            "yxhashclear" => self.wire.engine.clear_hash(),
            "yxshowinfo" => self.shows_search = true,
            "yxstop" | "stop" => {}
            _ => self.say(&format!("UNKNOWN command {}", Quoted::new(&word))),
        }
        Ok(())
    }

    fn say(&self, line: &str) {
        self.wire.output.say(line);
    }

    fn stones(&mut self) -> Result<&mut Stones, GomocupError> {
        self.stones.as_mut().ok_or(GomocupError::NotStarted)
    }

    fn start(&mut self, width: i128, height: i128) -> Result<(), Error> {
        self.wire.engine.run(&format!("newgame gomoku size={width}x{height} win=5"))?;
        self.game.clear();
        self.stones = Some(Stones::new(width as usize, height as usize));
        self.info.start_game();
        self.say("OK");
        Ok(())
    }

    /// Takes one line of a board. A bad line is answered at `DONE`, where the GUI listens.
    fn continue_upload(
        &mut self,
        mut upload: Upload,
        line: Result<&str, &Error>,
    ) -> Result<(), Error> {
        if line.is_ok_and(|line| first_word(line) == "done") {
            self.stones = Some(upload.stones?);
            return if upload.wants_move { self.think(None, 1) } else { Ok(()) };
        }
        upload.stones = upload.stones.and_then(|mut stones| {
            stones.add_line(line.map_err(Error::clone)?)?;
            Ok(stones)
        });
        self.upload = Some(upload);
        Ok(())
    }

    /// Gives the engine the rule and the position.
    fn set_up(&mut self, stones: &Stones, to_move: Owner) -> Result<(), Error> {
        let ((width, height), rule) = (stones.size(), self.info.rule()?);
        let game = format!("newgame gomoku size={width}x{height} rule={rule}");
        if game != self.game {
            self.wire.engine.run(&game)?;
            self.game = game;
        }
        let fen = Some(stones.fen(to_move));
        self.wire.engine.execute(&Command::Position { fen, moves: Vec::new() }, &mut drop)
    }

    /// Places the opponent's stone, if there is one, and answers. After an error it is not placed.
    fn think(&mut self, opponents: Option<Point>, lines: i128) -> Result<(), Error> {
        let started = Instant::now();
        let mut stones = self.stones()?.clone();
        opponents.map_or(Ok(()), |point| stones.add(point, Owner::Opponent))?;
        self.info.take_complaint()?;
        self.set_up(&stones, Owner::Engine)?;
        for option in self.info.engine_options(lines) {
            self.wire.engine.run(&option)?;
        }
        let (go, is_bounded) = self.info.go();
        let watch = Watch { stops_at_end: !is_bounded, interjection: None };
        let (shows_search, mut best) = (self.shows_search || lines > 1, None);
        self.wire.think(&Command::Go(go), watch, &mut |reply| {
            best = reply.facts.get("move").and_then(Point::of_move).or(best);
            (shows_search && reply.keyword() == "info").then(|| message(reply))
        })?;
        if let Some(best) = best {
            stones.add(best, Owner::Engine)?;
            self.say(&best.to_string());
        }
        self.stones = Some(stones);
        self.info.spend(started.elapsed());
        Ok(())
    }

    fn show_forbidden(&mut self) -> Result<(), Error> {
        let stones = self.stones()?.clone();
        self.set_up(&stones, stones.next_owner())?;
        let mut line = "FORBID ".to_owned();
        for state in self.wire.engine.run("state")? {
            let Some(Value::List(cells)) = state.facts.get("forbidden") else { continue };
            line.extend(
                cells
                    .iter()
                    .filter_map(Point::of_move)
                    .map(|Point { x, y }| format!("{x:02}{y:02}")),
            );
        }
        self.say(&(line + "."));
        Ok(())
    }
}

/// An `info` line as a `MESSAGE`, with its moves as `x,y`.
fn message(info: &Reply) -> String {
    let mut line = "MESSAGE".to_owned();
    for fact in info.facts.iter() {
        line += &format!(" {}", fact.key);
        match &fact.value {
            Value::List(moves) => line
                .extend(moves.iter().filter_map(Point::of_move).map(|point| format!(" {point}"))),
            value => line += &format!(" {value}"),
        }
    }
    line
}
