//! The conversation with a GUI.

use super::command::UciCommand;
use super::error::UciError;
use super::flavour::Flavour;
use super::go::GoParams;
use super::options::{Action, Options};
use super::position::{UciMove, UciPosition};
use super::ranks::Counting;
use super::translate::{pophash, translate};
use crate::dialect::error::ServeError;
use crate::dialect::inbox::Watch;
use crate::dialect::wire::Wire;
use crate::games::xiangqi::{self, Move};
use crate::games::{AnyMove, Xiangqi};
use crate::model::{Game, GameKind, GameText, Quoted};
use crate::protocol::{Command, Encoding, Engine, Line};
use crate::records::NewGame;
use crate::session::{AnySession, Event, Go, Problem, SearchInfo, Session, Sink};

struct Speaker<'a, 'e> {
    wire: &'a mut Wire<'e>,
    flavour: Flavour,
    /// Some GUIs send `uci` and then `ucci`, and still pair each `go` with a `bestmove`.
    has_heard_uci: bool,
    options: Options,
    counting: Counting,
    bans: Vec<Move>,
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
    wire.inbox
        .stop_on(|line| matches!(UciCommand::parse(line), UciCommand::Stop | UciCommand::Quit));
    let mut speaker = Speaker {
        wire,
        flavour,
        has_heard_uci: flavour == Flavour::Uci,
        options: Options::default(),
        counting: Counting::default(),
        bans: Vec::new(),
        refusal: None,
        was_stopped: false,
        searched: None,
    };
    let started = speaker.new_game();
    speaker.report(started);
    let mut next = if first.is_some() { first } else { speaker.wire.next_line()? };
    while let Some(line) = next {
        let result = match line.text.as_deref().map(UciCommand::parse) {
            Ok(UciCommand::Native) => return Ok(Some(line)),
            Ok(UciCommand::Quit) => {
                if speaker.flavour == Flavour::Ucci {
                    speaker.say("bye");
                }
                break;
            }
            Ok(command) => speaker.obey(command),
            Err(&error) => Err(error.into()),
        };
        speaker.report(result);
        next = speaker.wire.next_line()?;
    }
    Ok(None)
}

impl Speaker<'_, '_> {
    fn obey(&mut self, command: UciCommand) -> Result<(), UciError> {
        use UciCommand as C;
        match command {
            C::Handshake(flavour) => self.introduce(flavour),
            C::IsReady => self.say("readyok"),
            C::NewGame => self.new_game()?,
            C::SetOption { name, value } => self.set_option(&name, value)?,
            C::Position(position) => {
                let result = self.set_position(position);
                self.refusal = result.clone().err();
                result?;
            }
            C::BanMoves(moves) => self.bans = self.resolve(&moves, UciError::Ban)?,
            C::Go(params) => self.go(&params),
            C::Stop => {
                if !std::mem::take(&mut self.was_stopped) && self.flavour == Flavour::Ucci {
                    self.say("nobestmove");
                }
            }
            C::Display => self.display()?,
            C::Probe(position) => self.probe(position)?,
            C::PonderHit | C::Idle | C::Native | C::Quit => {}
            C::Unknown(name) => return Err(UciError::UnknownCommand(name)),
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
        if flavour == Flavour::Ucci {
            self.counting = Counting::default();
        }
        self.has_heard_uci |= flavour == Flavour::Uci;
        self.say(concat!("id name boardline ", env!("CARGO_PKG_VERSION")));
        self.say("id author the boardline maintainers");
        for line in Options::lines(flavour, self.wire.engine) {
            self.say(&line);
        }
        self.say(if flavour == Flavour::Uci { "uciok" } else { "ucciok" });
    }

    fn new_game(&mut self) -> Result<(), UciError> {
        self.bans.clear();
        self.refusal = None;
        self.searched = None;
        let settings = NewGame { seed: self.options.seed, ..NewGame::usual(GameKind::Xiangqi) };
        Ok(self.wire.engine.apply(&Command::NewGame(settings.into()))?)
    }

    fn set_option(&mut self, name: &str, value: String) -> Result<(), UciError> {
        match self.options.set(name, value, self.flavour)? {
            // Under UCCI, Fairy-Stockfish counts from 0 too.
            Action::Variant if self.flavour == Flavour::Uci => self.counting.hear_variant(),
            Action::None | Action::Variant => {}
            Action::Set(option) => self.wire.engine.apply(&Command::Set(option))?,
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
        let mut print =
            |event| output.line_with(|text| Encoding::Text.write_event(&event, locale, text));
        engine.execute(&Command::Board, &mut print)?;
        engine.execute(&Command::Fen, &mut print)?;
        let game = session(self.wire)?.game();
        let (fen, xiangqi::View { key, checkers, .. }) = (game.fen(), xiangqi::View::of(game));
        self.say(&format!("Fen: {fen}"));
        let checkers: Vec<String> =
            checkers.iter().map(|&square| self.counting.ranks().write_square(square)).collect();
        self.say(&format!("Key: {key:016X}"));
        self.say(&format!("Checkers: {}", checkers.join(" ")));
        Ok(())
    }

    /// Answers in any case, since the GUI waits. The current position stays.
    fn probe(&mut self, position: Result<UciPosition, Problem>) -> Result<(), UciError> {
        let current = session(self.wire)?.record();
        let played =
            position.map_err(UciError::from).and_then(|it| it.play(current, &mut self.counting));
        let key = played.map(|(_, game)| game.position().key());
        let known =
            self.searched.as_ref().filter(|(searched, _)| key.as_ref().ok() == Some(searched));
        self.say(&pophash(known.map(|(_, info)| info), self.counting.ranks()));
        key.map(drop)
    }

    fn set_position(&mut self, position: Result<UciPosition, Problem>) -> Result<(), UciError> {
        self.bans.clear();
        let session = session(self.wire)?;
        let (record, _) = position?.play(session.record(), &mut self.counting)?;
        session.set_record(record);
        Ok(())
    }

    /// The legal moves among `moves`. Each other word is reported as `refusal`.
    fn resolve(
        &mut self,
        moves: &[UciMove],
        refusal: fn(Quoted) -> UciError,
    ) -> Result<Vec<Move>, Problem> {
        let game = session(self.wire)?.game();
        let in_counting = |ranks| {
            let resolved: Vec<_> = moves.iter().map(|mv| mv.resolve(game, ranks)).collect();
            if resolved.contains(&None) { Err(resolved) } else { Ok(resolved) }
        };
        let (Ok(resolved) | Err(resolved)) = self.counting.read(in_counting);
        for (written, mv) in moves.iter().zip(&resolved) {
            if mv.is_none() {
                self.report(Err(refusal(written.text.clone())));
            }
        }
        Ok(resolved.into_iter().flatten().collect())
    }

    fn go(&mut self, params: &GoParams) {
        for stray in &params.strays {
            self.report(Err(UciError::Limit(stray.clone())));
        }
        if let Err(error) = self.search(params) {
            self.report(Err(error));
            self.say(if self.has_heard_uci { "bestmove (none)" } else { "nobestmove" });
        }
    }

    fn search(&mut self, params: &GoParams) -> Result<(), UciError> {
        if let Some(refusal) = &self.refusal {
            return Err(refusal.clone());
        }
        let mut bans = self.bans.clone();
        if !params.search_moves.is_empty() {
            let wanted = self.resolve(&params.search_moves, UciError::SearchMove)?;
            let legal = session(self.wire)?.game().legal_moves();
            bans.extend(legal.into_iter().filter(|mv| !wanted.contains(mv)));
        }
        let gui_bans = Some(bans.into_iter().map(AnyMove::Xiangqi).collect());
        let signals = self.wire.engine.signals().clone();
        let stream = self.wire.output.stream.clone();
        let heard = signals.clone();
        let interjection = move |line: &str| {
            match UciCommand::parse(line) {
                UciCommand::IsReady => stream.send("readyok\n"),
                UciCommand::PonderHit => heard.set_pondering(false),
                _ => return false,
            }
            true
        };
        let watch = Watch {
            stops_at_end: !params.is_bounded(),
            interjection: Some(Box::new(interjection)),
        };
        signals.set_pondering(params.ponder);
        let command = match params.perft() {
            Some(depth) => Command::Perft { depth, divide: true },
            None => Command::Go(Go { gui_bans, ..params.go(self.flavour, &self.options) }.into()),
        };
        let key = session(self.wire)?.game().position().key();
        let search = |engine: &mut Engine, sink: &mut dyn Sink| engine.execute(&command, sink);
        let result = self.wire.think(search, watch, &mut |event| {
            // Read before the move goes out: a `stop` sent in answer to it finds the engine idle.
            self.was_stopped = signals.is_stopped();
            if let Event::Info(info @ SearchInfo { rank: None | Some(1), .. }) = &event {
                self.searched = Some((key, info.clone()));
            }
            translate(event, self.flavour, self.counting.ranks(), self.options.shows_wdl)
        });
        signals.set_pondering(false);
        Ok(result?)
    }
}

fn session<'a>(wire: &'a mut Wire) -> Result<&'a mut Session<Xiangqi>, Problem> {
    match wire.engine.session_mut()? {
        AnySession::Xiangqi(session) => Ok(session),
        _ => Err(Problem::NoGame),
    }
}
