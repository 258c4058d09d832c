//! The conversation with a manager.

use std::time::Instant;

use super::error::GomocupError;
use super::info::Info;
use super::point::Point;
use super::stones::{self, Owner, Stones, read_point};
use crate::dialect::error::ServeError;
use crate::dialect::inbox::Watch;
use crate::dialect::wire::Wire;
use crate::dialect::words::first_word;
use crate::games::View;
use crate::games::gomoku::Rule;
use crate::model::{GameKind, Quoted, Size, words};
use crate::protocol::{Command, Line};
use crate::search::score;
use crate::session::{Event, LineError, Moves, SearchInfo};

/// A `BOARD` or `YXBOARD` whose `DONE` has not come.
struct Upload {
    stones: Result<Stones, GomocupError>,
    wants_move: bool,
}

struct Brain<'a, 'e> {
    wire: &'a mut Wire<'e>,
    info: Info,
    stones: Option<Stones>,
    upload: Option<Upload>,
    /// The game that the engine has. While it holds, so does the hash table.
    game: Option<(Size, Rule)>,
    shows_search: bool,
}

pub fn speak(wire: &mut Wire, first: Line<'static>) -> Result<(), ServeError> {
    wire.inbox.stop_on(|line| matches!(first_word(line).as_str(), "yxstop" | "stop" | "end"));
    let info = Info::default();
    let mut brain =
        Brain { wire, info, stones: None, upload: None, game: None, shows_search: false };
    let mut next = Some(first);
    while let Some(Line { text, .. }) = next {
        if text.as_deref().is_ok_and(|line| first_word(line) == "end") {
            break;
        }
        let result = match brain.upload.take() {
            Some(upload) => brain.continue_upload(upload, text.as_deref()),
            None => text.map_err(Into::into).and_then(|line| brain.obey(&line)),
        };
        if let Err(error) = result {
            brain.say(&format!("ERROR {error}"));
        }
        next = brain.wire.next_line()?;
    }
    Ok(())
}

impl Brain<'_, '_> {
    fn obey(&mut self, line: &str) -> Result<(), GomocupError> {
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
                let Size { width, height } = self.stones()?.size;
                self.start(width as i128, height as i128)?;
            }
            "takeback" => {
                self.stones()?.remove(read_point(rest)?)?;
                self.say("OK");
            }
            "play" => {
                let point = read_point(rest)?;
                self.stones()?.add(point, Owner::Engine)?;
                self.say(&point.to_string());
            }
            "begin" => self.think(None, 1)?,
            "turn" => self.think(Some(read_point(rest)?), 1)?,
            "yxnbest" => self.think(None, stones::numbers::<1>(rest, "a number of moves")?[0])?,
            "board" | "yxboard" => {
                let stones = self.stones().map(|stones| Stones::new(stones.size));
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

    fn start(&mut self, width: i128, height: i128) -> Result<(), GomocupError> {
        // The engine judges the size.
        let settings = [("size", format!("{width}x{height}")), ("win", "5".into())];
        self.wire
            .engine
            .apply(&Command::NewGame(GameKind::Gomoku, settings.into_iter().collect()))?;
        self.game = None;
        self.stones = Some(Stones::new(Size { width: width as usize, height: height as usize }));
        self.info.start_game();
        self.say("OK");
        Ok(())
    }

    /// Takes one line of a board. A bad line is answered at `DONE`, where the GUI listens.
    fn continue_upload(
        &mut self,
        mut upload: Upload,
        line: Result<&str, &LineError>,
    ) -> Result<(), GomocupError> {
        if line.is_ok_and(|line| first_word(line) == "done") {
            self.stones = Some(upload.stones?);
            return if upload.wants_move { self.think(None, 1) } else { Ok(()) };
        }
        upload.stones = upload.stones.and_then(|mut stones| {
            stones.add_line(line.map_err(|&error| error)?)?;
            Ok(stones)
        });
        self.upload = Some(upload);
        Ok(())
    }

    /// Gives the engine the rule and the position.
    fn set_up(&mut self, stones: &Stones, to_move: Owner) -> Result<(), GomocupError> {
        let rule = self.info.rule()?;
        if self.game != Some((stones.size, rule)) {
            let settings = [("size", stones.size.to_string()), ("rule", rule.name().into())];
            self.wire
                .engine
                .apply(&Command::NewGame(GameKind::Gomoku, settings.into_iter().collect()))?;
            self.game = Some((stones.size, rule));
        }
        let fen = Some(stones.fen(to_move));
        Ok(self.wire.engine.apply(&Command::Position { fen, moves: Moves::default() })?)
    }

    /// Places the opponent's stone, if there is one, and answers. After an error it is not placed.
    fn think(&mut self, opponents: Option<Point>, lines: i128) -> Result<(), GomocupError> {
        let started = Instant::now();
        let mut stones = self.stones()?.clone();
        opponents.map_or(Ok(()), |point| stones.add(point, Owner::Opponent))?;
        self.info.take_complaint()?;
        self.set_up(&stones, Owner::Engine)?;
        for option in self.info.engine_options(lines) {
            self.wire.engine.apply(&option)?;
        }
        let (go, is_bounded) = self.info.go();
        let watch = Watch { stops_at_end: !is_bounded, interjection: None };
        let shows_search = self.shows_search || lines > 1;
        let mut best = None;
        self.wire.think(&Command::Go(go), watch, &mut |event| match event {
            Event::Info(info) if shows_search => Some(message(&info)),
            Event::Warning(warning) => Some(format!("MESSAGE {warning}")),
            Event::BestMove(choice) => {
                best = Point::of_move(choice.best.mv);
                None
            }
            _ => None,
        })?;
        if let Some(best) = best {
            stones.add(best, Owner::Engine)?;
            self.say(&best.to_string());
        }
        self.stones = Some(stones);
        self.info.spend(started.elapsed());
        Ok(())
    }

    fn show_forbidden(&mut self) -> Result<(), GomocupError> {
        let stones = self.stones()?.clone();
        self.set_up(&stones, stones.next_owner())?;
        let View::Gomoku(view) = self.wire.engine.session()?.state().view else { return Ok(()) };
        let cells = view.forbidden.into_iter().flatten();
        let points: String = cells.map(|cell| format!("{:02}{:02}", cell.col, cell.row)).collect();
        self.say(&format!("FORBID {points}."));
        Ok(())
    }
}

/// A search's report as a `MESSAGE`, with its moves as `x,y`.
fn message(SearchInfo { progress, rank, score, line }: &SearchInfo) -> String {
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let (unit, amount) = score::measure(*score);
    let points = line.iter().filter_map(|notated| Point::of_move(notated.mv));
    let line: String = points.map(|point| format!(" {point}")).collect();
    format!(
        "MESSAGE depth {}{rank} score {unit} {amount} nodes {} nps {} time {} pv{line}",
        progress.depth,
        progress.nodes,
        progress.nodes_per_second(),
        progress.time.as_millis(),
    )
}
