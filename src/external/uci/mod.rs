//! Driving a Xiangqi engine by UCI or UCCI.

mod analysis;

use std::collections::HashMap;
use std::time::Duration;

use nom::character::complete::satisfy;
use nom::multi::count;

use super::dialogue::{Answer, Dialogue, Turn};
use super::fault::{EngineError, Fault, Halt};
use super::info::EngineInfo;
use super::limits::Limits;
use super::process::Process;
use super::spec::{Protocol, Spec};
use crate::games::Xiangqi;
use crate::games::xiangqi::TextError;
use crate::games::xiangqi::text::notation::{self, NotationError, Written};
use crate::model::{Game, GameText, Quoted, TimeControl, printable, token};

/// Set where an engine offers them, before the user's own options.
const USUAL_OPTIONS: [(&str, &str); 3] =
    [("usemillisec", "true"), ("usebook", "false"), ("OwnBook", "false")];

const VARIANT: &str = "UCI_Variant";

/// An option that an engine lists.
struct Offer {
    name: String,
    max: Option<usize>,
}

/// What an engine says of itself.
#[derive(Default)]
struct Handshake {
    name: Option<String>,
    options: Vec<Offer>,
    /// Whether it plays another game until it is told otherwise.
    has_other_variant: bool,
}

impl Handshake {
    fn read(
        process: &mut Process,
        done: &'static str,
        allowed: Option<Duration>,
    ) -> Result<Self, Halt> {
        let mut handshake = Self::default();
        process.wait_for(done, allowed, |line| {
            if let Some(name) = option_name(line) {
                handshake.has_other_variant |=
                    name.eq_ignore_ascii_case(VARIANT) && !line.contains(" default xiangqi ");
                let max = line.split_whitespace().skip_while(|&word| word != "max").nth(1);
                handshake.options.push(Offer { name, max: max.and_then(|max| max.parse().ok()) });
            } else if let Some(name) = line.strip_prefix("id name ") {
                handshake.name = Some(name.trim().into());
            }
            if line == done { Some(()) } else { None }
        })?;
        Ok(handshake)
    }

    fn option(&self, name: &str) -> Option<&Offer> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }
}

pub struct XiangqiEngine {
    process: Process,
    spec: Spec,
    is_ucci: bool,
    handshake: Handshake,
    counts_millis: bool,
    /// The options that have been set to numbers for analysis.
    numbers: HashMap<String, usize>,
}

impl XiangqiEngine {
    pub fn greet(mut process: Process, spec: &Spec) -> Result<Self, Halt> {
        let is_ucci = spec.protocol == Protocol::Ucci;
        let (hello, done) = if is_ucci { ("ucci", "ucciok") } else { ("uci", "uciok") };
        process.send(hello);
        let handshake = Handshake::read(&mut process, done, None)?;
        Self::new(process, spec, handshake)
    }

    fn new(process: Process, spec: &Spec, handshake: Handshake) -> Result<Self, Halt> {
        let is_ucci = spec.protocol == Protocol::Ucci;
        // Its older releases count milliseconds in UCCI without offering `usemillisec`.
        let is_fairy = handshake.name.as_ref().is_some_and(|it| it.starts_with("Fairy-Stockfish"));
        let mut engine = Self {
            process,
            spec: spec.clone(),
            is_ucci,
            handshake,
            counts_millis: !is_ucci || is_fairy,
            numbers: HashMap::new(),
        };
        // Without need it is left alone, since it may also ask for ranks that count from 1.
        if engine.handshake.has_other_variant {
            engine.set_if_offered(VARIANT, "xiangqi");
        }
        engine.configure(spec)?;
        Ok(engine)
    }

    fn configure(&mut self, spec: &Spec) -> Result<(), Halt> {
        for (name, value) in USUAL_OPTIONS {
            self.set_if_offered(name, value);
        }
        for (name, value) in &spec.options {
            if !self.set_if_offered(name, value) {
                let offered: Vec<_> = self.handshake.options.iter().map(|it| &*it.name).collect();
                return Err(Halt::Fatal(EngineError::NoOption {
                    engine: spec.name.clone(),
                    name: Quoted::new(name),
                    offered: offered.join(", "),
                }));
            }
        }
        for line in &spec.init {
            self.process.send(line);
        }
        self.counts_millis = spec.millis.unwrap_or(self.counts_millis);
        Ok(())
    }

    fn set_if_offered(&mut self, name: &str, value: &str) -> bool {
        let Some(Offer { name, .. }) = self.handshake.option(name) else { return false };
        if self.is_ucci && name.eq_ignore_ascii_case("usemillisec") {
            self.counts_millis = !["false", "off"].contains(&value);
        }
        let line = match (self.is_ucci, value) {
            (true, _) => format!("setoption {name} {value}"),
            (false, "") => format!("setoption name {name}"),
            (false, _) => format!("setoption name {name} value {value}"),
        };
        self.process.send(line.trim_end());
        true
    }

    /// `turn` has the clocks, in a game.
    fn go_line(&self, limits: &Limits, turn: Option<&Turn<Xiangqi>>) -> String {
        let mut words = Vec::new();
        // To some engines, a time of 0 means no limit.
        let left = |time| self.units(time).max(1);
        if let Some(turn) = turn
            && let Some(own) = turn.own_clock()
        {
            let [red, black] = turn.clocks.map(|clock| clock.unwrap_or(own));
            let named = if self.is_ucci {
                let other = turn.clocks[(!turn.game.to_act()).index()].unwrap_or(own);
                [("time", "increment", own), ("opptime", "oppincrement", other)]
            } else {
                [("wtime", "winc", red), ("btime", "binc", black)]
            };
            for (time_key, increment_key, TimeControl { base, increment }) in named {
                words.extend([(time_key, left(base)), (increment_key, self.units(increment))]);
            }
        } else if let Some(time) = limits.movetime.filter(|_| self.is_ucci) {
            // UCCI has no `movetime`, though many of its engines read one after this.
            words.extend([("time", left(time)), ("movestogo", 1)]);
        }
        limits.go_line(words)
    }

    fn await_readiness(&mut self) -> Result<(), Halt> {
        self.process.send("isready");
        let mut complaint = None;
        self.process.wait_for("readyok", None, |line| {
            if line.to_ascii_lowercase().starts_with("info string error") {
                complaint = Some(printable(line).into_owned());
            }
            if line == "readyok" { Some(()) } else { None }
        })?;
        match complaint {
            Some(line) => Err(EngineError::Refusal(self.spec.name.clone(), line).into()),
            None => Ok(()),
        }
    }

    fn units(&self, time: Duration) -> u128 {
        if self.counts_millis { time.as_millis() } else { time.as_secs().into() }
    }
}

impl Dialogue<Xiangqi> for XiangqiEngine {
    fn new_game(&mut self, _: &Xiangqi) -> Result<(), Halt> {
        if !self.is_ucci {
            self.process.send("ucinewgame");
        } else if !self.set_if_offered("newgame", "") {
            self.set_if_offered("Clear_Hash", "");
        }
        self.await_readiness()
    }

    fn think(&mut self, turn: &Turn<Xiangqi>) -> Result<Answer<Vec<Written>>, Halt> {
        self.process.skip_backlog();
        let go = self.go_line(&self.spec.limits, Some(turn));
        self.process.send(&format!("{}\n{go}", position_line(turn.game)));
        let mut info = EngineInfo::default();
        let (mv, spent) = self.process.wait_for("bestmove", turn.allowed, |line| {
            match line.split_whitespace().next()? {
                "bestmove" | "nobestmove" => return Some(read_best_move(line)),
                "info" => info.note(line),
                _ => {}
            }
            None
        })?;
        Ok(Answer { choice: vec![mv?], spent, info })
    }

    fn quit(mut self: Box<Self>) {
        self.process.send("quit");
        self.process.close();
    }
}

/// The position after the last capture, and the moves since: all that a repetition needs.
fn since_capture(game: &Xiangqi) -> (Xiangqi, Vec<String>) {
    let mut earlier = game.clone();
    let mut moves = Vec::new();
    while let Some(last) = earlier.last().filter(|last| last.captured.is_none()) {
        moves.push(last.mv.to_string());
        earlier.undo();
    }
    moves.reverse();
    (earlier, moves)
}

fn position_line(game: &Xiangqi) -> String {
    let (earlier, moves) = since_capture(game);
    if moves.is_empty() {
        format!("position fen {}", earlier.fen())
    } else {
        format!("position fen {} moves {}", earlier.fen(), moves.join(" "))
    }
}

/// The name in `option [name] NAME type …`.
fn option_name(line: &str) -> Option<String> {
    let mut words = line.strip_prefix("option ")?.split_whitespace().peekable();
    words.next_if_eq(&"name");
    Some(words.take_while(|&word| word != "type").collect::<Vec<_>>().join(" "))
}

/// `None` for a word in any other notation, though the referee would read those too.
fn read_coordinates(word: &str) -> Option<Result<Written, NotationError>> {
    let square = (satisfy(|c| c.is_ascii_alphabetic()), satisfy(|c| c.is_ascii_digit()));
    token::whole(count(square, 2), word)?;
    Some(notation::read_move(word))
}

fn read_best_move(line: &str) -> Result<Written, Halt> {
    let words: Vec<&str> = line.split_whitespace().skip(1).collect();
    match words.first().and_then(|word| read_coordinates(word)) {
        _ if words.contains(&"resign") => Err(Halt::Resignation),
        Some(written) => Ok(written.map_err(|why| Fault::illegal(TextError::from(why)))?),
        None => Err(Fault::NoMove(Quoted::new(line)).into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_named_in_both_protocols() {
        assert_eq!(option_name("option name Clear Hash type button").unwrap(), "Clear Hash");
        assert_eq!(option_name("option usebook type check default true").unwrap(), "usebook");
        assert_eq!(option_name("id name option"), None);
    }

    #[test]
    fn engines_get_the_position_after_the_last_capture() {
        let mut game = Xiangqi::default();
        for word in ["h2h9", "i9h9", "b0c2", "b9c7"] {
            game.play(game.read_move(word).unwrap());
        }
        let board = "rnbakabr1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR";
        assert_eq!(position_line(&game), format!("position fen {board} w - - 0 2 moves b0c2 b9c7"));
    }

    #[test]
    fn a_best_move_is_coordinates_or_a_resignation() {
        let best = read_best_move("bestmove h2e2 ponder h9g7 draw").unwrap();
        assert_eq!(Xiangqi::default().resolve(&best).unwrap().to_string(), "h2e2");
        assert!(matches!(read_best_move("bestmove h2e2 resign"), Err(Halt::Resignation)));
        for line in ["nobestmove", "bestmove (none)", "bestmove C2.5", "bestmove h10g8"] {
            assert!(matches!(read_best_move(line), Err(Halt::Forfeit(_))), "{line}");
        }
    }
}
