//! UCI and UCCI, for Xiangqi. They differ in little but spelling, so one loop speaks both.

mod go;
mod options;

use super::inbox::Watch;
use super::{ServeError, Wire, first_word, split_words};
use crate::game::{Error, ErrorCode, Quoted, Value};
use crate::protocol::words::Word;
use crate::protocol::{Command, Line, Reply};
use go::Order;
use options::Options;

/// UCCI has no mate scores: by custom a mate is this, less its plies.
const UCCI_MATE: i32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Uci,
    Ucci,
}

struct Speaker<'a, 'e> {
    wire: &'a mut Wire<'e>,
    flavour: Flavour,
    options: Options,
    bans: Vec<Word>,
    /// Why the last `position` was refused. Until the next, a move would be for some other position.
    refusal: Option<Error>,
    /// Whether a `stop` ended the last search, and so has had its answer.
    was_stopped: bool,
}

/// Speaks until `quit` or the end of input, or returns the `newgame` line that asks for the
/// native protocol.
pub fn speak(
    wire: &mut Wire,
    flavour: Flavour,
    first: Line<'static>,
) -> Result<Option<Line<'static>>, ServeError> {
    wire.inbox.stop_on(|line| matches!(first_word(line).as_str(), "stop" | "quit"));
    let options = Options::default();
    let mut speaker =
        Speaker { wire, flavour, options, bans: Vec::new(), refusal: None, was_stopped: false };
    let started = speaker.new_game();
    speaker.report(started);
    let mut next = Some(first);
    while let Some(line) = next {
        let words = line.text.as_deref().map(split_words).map_err(Error::clone);
        match line.text.as_deref().map(first_word).unwrap_or_default().as_str() {
            "newgame" => return Ok(Some(line)),
            "quit" => {
                if speaker.flavour == Flavour::Ucci {
                    speaker.say("bye");
                }
                break;
            }
            name => {
                let result = words.and_then(|words| speaker.obey(name, &words));
                speaker.report(result);
            }
        }
        next = speaker.wire.next_line()?;
    }
    Ok(None)
}

impl Speaker<'_, '_> {
    fn obey(&mut self, name: &str, words: &[Word]) -> Result<(), Error> {
        let arguments = words.get(1..).unwrap_or_default();
        match name {
            "uci" => self.introduce(Flavour::Uci),
            "ucci" => self.introduce(Flavour::Ucci),
            "isready" => self.say("readyok"),
            "ucinewgame" => self.new_game()?,
            "setoption" => self.set_option(arguments)?,
            "position" => self.set_position(arguments)?,
            "fen" | "startpos" => self.set_position(words)?,
            "banmoves" => self.ban(arguments)?,
            "go" => self.go(arguments),
            "stop" => {
                if !std::mem::take(&mut self.was_stopped) && self.flavour == Flavour::Ucci {
                    self.say("nobestmove");
                }
            }
            "d" => {
                let replies = [self.wire.engine.run("board")?, self.wire.engine.run("fen")?];
                replies.iter().flatten().for_each(|reply| self.say(&reply.to_string()));
            }
            "ponderhit" | "debug" | "register" | "probe" => {}
            _ => {
                return Err(Error::new(
                    ErrorCode::UnknownCommand,
                    format!("unknown command {}", Quoted::new(name)),
                ));
            }
        }
        Ok(())
    }

    fn say(&self, line: &str) {
        self.wire.output.say(line);
    }

    fn report(&self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.say(&format!("info string error {} {error}", error.code().name()));
        }
    }

    fn introduce(&mut self, flavour: Flavour) {
        self.flavour = flavour;
        self.say(concat!("id name boardline ", env!("CARGO_PKG_VERSION")));
        self.say("id author the boardline maintainers");
        self.list_options();
        self.say(if flavour == Flavour::Uci { "uciok" } else { "ucciok" });
    }

    fn new_game(&mut self) -> Result<(), Error> {
        self.bans.clear();
        self.refusal = None;
        let seed = self.options.seed.map(|seed| format!("seed={seed}")).unwrap_or_default();
        self.wire.engine.run(&format!("newgame xiangqi {seed}")).map(drop)
    }

    fn set_position(&mut self, words: &[Word]) -> Result<(), Error> {
        self.bans.clear();
        let result = self.wire.engine.run(&format!("position {}", words.join(" "))).map(drop);
        self.refusal = result.clone().err();
        result
    }

    fn ban(&mut self, moves: &[Word]) -> Result<(), Error> {
        self.bans = moves.iter().map(|mv| mv.to_ascii_lowercase()).collect();
        let legal = self.legal()?;
        match self.bans.iter().find(|ban| !legal.contains(ban)) {
            Some(stray) => Err(Error::new(
                ErrorCode::IllegalMove,
                format!("banmoves: {} is not a legal move", Quoted::new(stray)),
            )),
            None => Ok(()),
        }
    }

    /// The legal moves, by way of `perft`, which no ruling stops.
    fn legal(&mut self) -> Result<Vec<Word>, Error> {
        let replies = self.wire.engine.run("perft 1 divide")?;
        Ok(replies.iter().filter_map(|reply| reply.get("move")).map(Word::from).collect())
    }

    fn go(&mut self, arguments: &[Word]) {
        let (order, complaints) = Order::read(arguments, self.flavour, &self.options);
        complaints.into_iter().for_each(|complaint| self.report(Err(complaint)));
        if let Err(error) = self.refusal.clone().map_or_else(|| self.search(order), Err) {
            self.report(Err(error));
            self.say(if self.flavour == Flavour::Uci { "bestmove (none)" } else { "nobestmove" });
        }
    }

    fn search(&mut self, order: Order) -> Result<(), Error> {
        let mut bans = self.bans.clone();
        if !order.only.is_empty() {
            bans.extend(self.legal()?.into_iter().filter(|mv| !order.only.contains(mv)));
        }
        let (signals, output) = (self.wire.engine.signals().clone(), self.wire.output.clone());
        let heard = signals.clone();
        let interjection = move |line: &str| {
            match first_word(line).as_str() {
                "isready" => output.say("readyok"),
                "ponderhit" => heard.set_pondering(false),
                _ => return false,
            }
            true
        };
        let watch =
            Watch { stops_at_end: !order.is_bounded(), interjection: Some(Box::new(interjection)) };
        signals.set_pondering(order.ponder);
        let command = match order.perft {
            Some(depth) => Command::Perft { depth, divide: true },
            None => Command::Go(order.into_go(bans)),
        };
        let result = self.wire.think(&command, watch, &mut |reply| {
            // Read before the move goes out: a `stop` sent in answer to it finds the engine idle.
            self.was_stopped = signals.is_stopped();
            translate(reply, self.flavour)
        });
        signals.set_pondering(false);
        result
    }
}

fn translate(reply: &Reply, flavour: Flavour) -> Option<String> {
    let get = |key| reply.get(key).unwrap_or_default();
    Some(match (reply.keyword(), reply.facts.get("score")) {
        ("info", Some(score @ &Value::Measure(unit, amount))) if flavour == Flavour::Ucci => {
            let bare = match (unit, amount > 0) {
                ("mate", true) => UCCI_MATE - (2 * amount - 1),
                ("mate", false) => -UCCI_MATE - 2 * amount,
                _ => amount.clamp(-UCCI_MATE / 2, UCCI_MATE / 2),
            };
            reply.to_string().replacen(&score.to_string(), &bare.to_string(), 1)
        }
        ("info", _) => reply.to_string(),
        ("bestmove", _) => match reply.get("ponder") {
            Some(ponder) => format!("bestmove {} ponder {ponder}", get("move")),
            None => format!("bestmove {}", get("move")),
        },
        ("divide", _) => format!("{}: {}", get("move"), get("nodes")),
        ("perft", _) if reply.get("stopped").is_some() => {
            "info string perft was stopped".to_owned()
        }
        ("perft", _) => format!("\nNodes searched: {}\n", get("nodes")),
        _ => return None,
    })
}
