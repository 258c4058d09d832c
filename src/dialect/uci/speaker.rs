//! The conversation with a GUI.

use super::error::UciError;
use super::flavour::Flavour;
use super::go::GoParams;
use super::options::{Action, Options};
use super::translate::{pophash, translate};
use crate::dialect::error::ServeError;
use crate::dialect::inbox::Watch;
use crate::dialect::wire::Wire;
use crate::dialect::words::{first_word, split_words};
use crate::games::{AnyMove, View, xiangqi};
use crate::model::words::Word;
use crate::model::{GameKind, Quoted, Settings};
use crate::protocol::{self, Command, Encoding, Engine, Line};
use crate::session::{CommandName, Event, Problem, SearchInfo};

struct Speaker<'a, 'e> {
    wire: &'a mut Wire<'e>,
    flavour: Flavour,
    /// Some GUIs send `uci` and then `ucci`, and still pair each `go` with a `bestmove`.
    has_heard_uci: bool,
    options: Options,
    bans: Vec<AnyMove>,
    /// Why the last `position` was refused. Until the next, a move would be for some other position.
    refusal: Option<UciError>,
    /// Whether a `stop` ended the last search, and so has had its answer.
    was_stopped: bool,
    /// The key of the position that was last searched, and its best line.
    searched: Option<(u64, SearchInfo)>,
}

/// Speaks until `quit` or the end of input, or returns the `newgame` line that asks for the
/// native protocol.
pub fn speak(
    wire: &mut Wire,
    flavour: Flavour,
    first: Option<Line<'static>>,
) -> Result<Option<Line<'static>>, ServeError> {
    wire.inbox.stop_on(|line| matches!(first_word(line).as_str(), "stop" | "quit"));
    let mut speaker = Speaker {
        wire,
        flavour,
        has_heard_uci: flavour == Flavour::Uci,
        options: Options::default(),
        bans: Vec::new(),
        refusal: None,
        was_stopped: false,
        searched: None,
    };
    let started = speaker.new_game();
    speaker.report(started);
    let mut next = if first.is_some() { first } else { speaker.wire.next_line()? };
    while let Some(line) = next {
        let words = line.text.as_deref().map(split_words).map_err(|&error| error.into());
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
    fn obey(&mut self, name: &str, words: &[Word]) -> Result<(), UciError> {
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
            "d" => self.display()?,
            "probe" => self.probe(arguments)?,
            "ponderhit" | "debug" | "register" => {}
            _ => return Err(UciError::UnknownCommand(Quoted::new(name))),
        }
        Ok(())
    }

    fn say(&self, line: &str) {
        self.wire.output.say(line);
    }

    fn report(&self, result: Result<(), UciError>) {
        if let Err(error) = result {
            self.say(&format!("info string error {} {error}", error.code().name()));
        }
    }

    fn introduce(&mut self, flavour: Flavour) {
        self.flavour = flavour;
        self.has_heard_uci |= flavour == Flavour::Uci;
        self.say(concat!("id name boardline ", env!("CARGO_PKG_VERSION")));
        self.say("id author the boardline maintainers");
        Options::lines(flavour, self.wire.engine).iter().for_each(|line| self.say(line));
        self.say(if flavour == Flavour::Uci { "uciok" } else { "ucciok" });
    }

    fn new_game(&mut self) -> Result<(), UciError> {
        self.bans.clear();
        self.refusal = None;
        self.searched = None;
        let settings = self.options.seed.map(|seed| ("seed", seed)).into_iter().collect();
        Ok(self.wire.engine.apply(&Command::NewGame(GameKind::Xiangqi, settings))?)
    }

    fn set_option(&mut self, words: &[Word]) -> Result<(), UciError> {
        match self.options.set(words, self.flavour)? {
            Action::None => {}
            Action::Set(option, value) => self.wire.engine.apply(&Command::set(option, value))?,
            Action::ClearHash => {
                self.searched = None;
                self.wire.engine.clear_hash();
            }
            Action::NewGame => self.new_game()?,
        }
        Ok(())
    }

    /// The board and the FEN as the native protocol has them, then as Pikafish's GUIs read them.
    fn display(&mut self) -> Result<(), Problem> {
        let Wire { engine, output, .. } = self.wire;
        let locale = engine.locale();
        let mut print = |event| {
            output.line_with(|text| Encoding::Text.write_event(&event, locale, text));
            if let Event::Fen(fen) = event {
                output.say(&format!("Fen: {fen}"));
            }
        };
        engine.execute(&Command::Board, &mut print)?;
        engine.execute(&Command::Fen, &mut print)?;
        let xiangqi::View { key, checkers, .. } = view(engine)?;
        let checkers: Vec<String> = checkers.iter().map(ToString::to_string).collect();
        self.say(&format!("Key: {key:016X}"));
        self.say(&format!("Checkers: {}", checkers.join(" ")));
        Ok(())
    }

    /// Answers in any case, since the GUI waits. The current position stays.
    fn probe(&mut self, position: &[Word]) -> Result<(), Problem> {
        let mut scratch = Engine::new();
        scratch.apply(&Command::NewGame(GameKind::Xiangqi, Settings::default()))?;
        let key = place(&mut scratch, position).and_then(|()| Ok(view(&scratch)?.key));
        let known = self.searched.as_ref().filter(|&&(searched, _)| key == Ok(searched));
        self.say(&pophash(known.map(|(_, info)| info)));
        key.map(drop)
    }

    fn set_position(&mut self, words: &[Word]) -> Result<(), UciError> {
        self.bans.clear();
        let result = place(self.wire.engine, words).map_err(UciError::from);
        self.refusal = result.clone().err();
        result
    }

    fn ban(&mut self, words: &[Word]) -> Result<(), UciError> {
        self.bans = self.legal()?;
        self.bans.retain(|&mv| words.iter().any(|word| spells(word, mv)));
        match words.iter().find(|word| !self.bans.iter().any(|&mv| spells(word, mv))) {
            Some(stray) => Err(UciError::Ban(Quoted::new(stray))),
            None => Ok(()),
        }
    }

    /// The legal moves, whatever the referee would rule: the GUI is the judge.
    fn legal(&self) -> Result<Vec<AnyMove>, Problem> {
        Ok(self.wire.engine.session()?.legal_moves())
    }

    fn go(&mut self, arguments: &[Word]) {
        let (params, complaints) = GoParams::read(arguments, self.flavour, &self.options);
        complaints.into_iter().for_each(|complaint| self.report(Err(complaint)));
        if let Err(error) = self.refusal.clone().map_or_else(|| self.search(params), Err) {
            self.report(Err(error));
            self.say(if self.has_heard_uci { "bestmove (none)" } else { "nobestmove" });
        }
    }

    fn search(&mut self, params: GoParams) -> Result<(), UciError> {
        let mut bans = self.bans.clone();
        if !params.only.is_empty() {
            let is_wanted = |mv| params.only.iter().any(|word| spells(word, mv));
            bans.extend(self.legal()?.into_iter().filter(|&mv| !is_wanted(mv)));
        }
        let signals = self.wire.engine.signals().clone();
        let output = self.wire.output.clone();
        let heard = signals.clone();
        let interjection = move |line: &str| {
            match first_word(line).as_str() {
                "isready" => output.say("readyok"),
                "ponderhit" => heard.set_pondering(false),
                _ => return false,
            }
            true
        };
        let watch = Watch {
            stops_at_end: !params.is_bounded(),
            interjection: Some(Box::new(interjection)),
        };
        signals.set_pondering(params.ponder);
        let command = match params.perft {
            Some(depth) => Command::Perft { depth, divide: true },
            None => Command::Go(params.into_go(bans)),
        };
        let key = view(self.wire.engine)?.key;
        let result = self.wire.think(&command, watch, &mut |event| {
            // Read before the move goes out: a `stop` sent in answer to it finds the engine idle.
            self.was_stopped = signals.is_stopped();
            if let Event::Info(info @ SearchInfo { rank: None | Some(1), .. }) = &event {
                self.searched = Some((key, info.clone()));
            }
            translate(event, self.flavour, self.options.shows_wdl)
        });
        signals.set_pondering(false);
        Ok(result?)
    }
}

fn place(engine: &mut Engine, position: &[Word]) -> Result<(), Problem> {
    engine.apply(&protocol::parse_arguments(CommandName::Position, &position.join(" "))?)
}

fn view(engine: &Engine) -> Result<xiangqi::View, Problem> {
    match engine.session()?.state().view {
        View::Xiangqi(view) => Ok(view),
        _ => Err(Problem::NoGame),
    }
}

fn spells(word: &str, mv: AnyMove) -> bool {
    word.eq_ignore_ascii_case(&mv.to_string())
}
