//! The player that a manager talks to: its board, and how it asks the engine for moves.

use nom::Parser;
use web_time::Instant;

use super::blocks::Blocks;
use super::error::GomocupError;
use super::info::Info;
use super::point::Point;
use super::stones::{Owner, Stones};
use crate::dialect::inbox::Watch;
use crate::dialect::wire::Wire;
use crate::dialect::words::keyword;
use crate::games::gomoku::{Balance, Config, Opening, Rule};
use crate::games::{AnyMove, Gomoku, View};
use crate::locale::Locale;
use crate::model::{Size, words};
use crate::protocol::{Command, Engine, Reply, SetOption};
use crate::records::NewGame;
use crate::session::{
    AnySession, BestMove, Context, Event, Go, OptionName, Problem, Session, Sink,
};

pub struct Brain<'a, 'e> {
    pub wire: &'a mut Wire<'e>,
    pub info: Info,
    pub blocks: Blocks,
    pub stones: Option<Stones>,
    /// The game that the engine has. While it holds, so does the hash table.
    game: Option<(Size, Rule, Opening)>,
}

/// Whether the line is `END` alone, and not a path that starts so.
pub fn is_end(line: &str) -> bool {
    (keyword("end"), words::end).parse(line).is_ok()
}

impl<'a, 'e> Brain<'a, 'e> {
    pub fn new(wire: &'a mut Wire<'e>) -> Self {
        Self { wire, info: Info::default(), blocks: Blocks::default(), stones: None, game: None }
    }

    pub fn say(&self, line: &str) {
        self.wire.output.say(line);
    }

    pub fn stones(&mut self) -> Result<&mut Stones, GomocupError> {
        self.stones.as_mut().ok_or(GomocupError::NotStarted)
    }

    pub fn start(&mut self, width: i128, height: i128) -> Result<(), GomocupError> {
        // The engine judges the size.
        let length = |length: i128| usize::try_from(length).unwrap_or(0);
        let size = Size { width: length(width), height: length(height) };
        self.new_game(Config { size, ..Config::default() })?;
        self.game = None;
        self.take_empty_board(size);
        Ok(())
    }

    fn new_game(&mut self, config: Config) -> Result<(), Problem> {
        self.wire.engine.apply(&Command::NewGame(NewGame::of(config).into()))
    }

    /// Starts too, but keeps what the engine has learnt for Yixin-Board, which starts before each
    /// move and has a command to drop that.
    pub fn clear_board(&mut self, width: i128, height: i128) -> Result<(), GomocupError> {
        let is_same = |size: Size| (size.width as i128, size.height as i128) == (width, height);
        match self.game {
            Some((size, ..)) if self.info.is_yixin && is_same(size) => self.take_empty_board(size),
            _ => self.start(width, height)?,
        }
        Ok(())
    }

    fn take_empty_board(&mut self, size: Size) {
        self.stones = Some(Stones::new(size));
        self.info.start_game();
        self.say("OK");
    }

    /// Gives the engine the rules and the position.
    pub fn set_up(
        &mut self,
        stones: &Stones,
        to_move: Owner,
        opening: Opening,
    ) -> Result<(), GomocupError> {
        let rule = self.info.rule()?;
        let game = Some((stones.size, rule, opening));
        // Each opening gets a new seed, so that the proposals differ.
        if self.game != game || opening != Opening::None {
            self.new_game(Config { size: stones.size, rule, opening, ..Config::default() })?;
            self.game = game;
        }
        let AnySession::Gomoku(session) = self.wire.engine.session_mut()? else {
            return Err(GomocupError::NotStarted);
        };
        let position = stones.set_up(session.game(), to_move).map_err(Problem::from)?;
        session.set_record(session.record().restarted(Some(position)));
        Ok(())
    }

    /// Runs `work` as one turn on the engine's clock.
    pub fn take_turn(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), GomocupError>,
    ) -> Result<(), GomocupError> {
        let started = Instant::now();
        self.info.take_complaint()?;
        work(self)?;
        self.info.spend(started.elapsed());
        Ok(())
    }

    /// Runs `search` with the limits of one of `parts` searches in this turn.
    pub fn think(
        &mut self,
        lines: i128,
        parts: u32,
        search: impl FnOnce(&mut Session<Gomoku>, Go, &mut Context) -> Result<(), Problem>,
    ) -> Result<BestMove, GomocupError> {
        for option in self.info.engine_options(lines) {
            // A manager tells what the engine may use, which can be more than it is able to.
            let most = |name| self.most(name) as usize;
            let option = match option {
                SetOption::Threads(count) => {
                    SetOption::Threads(count.min(most(OptionName::Threads)))
                }
                SetOption::Hash(mib) => SetOption::Hash(mib.min(most(OptionName::Hash))),
                option => option,
            };
            self.wire.engine.apply(&Command::Set(option))?;
        }
        let (go, is_bounded) = self.info.go(parts);
        let display = self.info.display(lines as usize);
        let watch = Watch { stops_at_end: !is_bounded, interjection: None };
        let mut best = None;
        let search = |engine: &mut Engine, sink: &mut dyn Sink| match engine.lend(sink)? {
            (AnySession::Gomoku(session), mut context) => search(session, go, &mut context),
            _ => Err(Problem::NoGame),
        };
        self.wire.think(search, watch, &mut |event| match event {
            Event::Info(info) => display.of(&info),
            Event::Analyst(_) => Some(format!("MESSAGE {}", Reply::new(event, Locale::default()))),
            Event::Warning(warning) => Some(format!("MESSAGE {warning}")),
            Event::BestMove(choice) => {
                best = Some(choice);
                None
            }
            _ => None,
        })?;
        // A move that `END` has cut short is not wanted.
        let is_ended =
            self.wire.engine.signals().take_heeded() && self.wire.inbox.is_stopped_by(is_end);
        best.filter(|_| !is_ended).ok_or(GomocupError::Ended)
    }

    /// Places the opponent's stone, if there is one, and answers. After an error it is not placed.
    pub fn answer(&mut self, opponents: Option<Point>, lines: i128) -> Result<(), GomocupError> {
        let mut stones = self.stones()?.clone();
        if let Some(point) = opponents {
            stones.add(point, Owner::Opponent)?;
        }
        self.take_turn(|brain| {
            brain.set_up(&stones, Owner::Engine, Opening::None)?;
            let gui_bans = Some(brain.blocked(&stones)?);
            let choice = brain
                .think(lines, 1, |game, go, context| game.go(&Go { gui_bans, ..go }, context))?;
            if let Some(best) = Point::of_move(choice.best.mv) {
                stones.add(best, Owner::Engine)?;
                brain.say(&best.to_string());
            }
            brain.stones = Some(stones);
            Ok(())
        })
    }

    /// Answers with a score for every move, so that the GUI marks those that lose.
    pub fn defend(&mut self) -> Result<(), GomocupError> {
        let most = self.most(OptionName::MultiPv);
        self.answer(None, most.into())
    }

    /// Answers with the one or two stones that leave the score that is asked for.
    pub fn balance(&mut self, balance: Balance) -> Result<(), GomocupError> {
        let mut stones = self.stones()?.clone();
        self.take_turn(|brain| {
            brain.set_up(&stones, Owner::Engine, Opening::None)?;
            let gui_bans = Some(brain.blocked(&stones)?);
            let BestMove { best, ponder } = brain.think(1, 1, |game, go, context| {
                game.balance(balance, &Go { gui_bans, ..go }, context)
            })?;
            let points = [best.mv].into_iter().chain(ponder).filter_map(Point::of_move);
            let mut said = Vec::new();
            for (point, owner) in points.zip([Owner::Engine, Owner::Opponent]) {
                stones.add(point, owner)?;
                said.push(point.to_string());
            }
            brain.say(&said.join(" "));
            brain.stones = Some(stones);
            Ok(())
        })
    }

    fn blocked(&self, stones: &Stones) -> Result<Vec<AnyMove>, GomocupError> {
        let blocked = self.blocks.after(&stones.points());
        if blocked.is_empty() {
            return Ok(Vec::new());
        }
        let mut moves = self.wire.engine.session()?.legal_moves();
        moves.retain(|&mv| Point::of_move(mv).is_none_or(|point| blocked.contains(&point)));
        Ok(moves)
    }

    /// The largest value of an option.
    pub fn most(&self, option: OptionName) -> u64 {
        self.wire.engine.describe_option(option).domain.bounds().map_or(1, |(_, most)| most)
    }

    pub fn show_forbidden(&mut self) -> Result<(), GomocupError> {
        let stones = self.stones()?.clone();
        self.set_up(&stones, stones.next_owner(), Opening::None)?;
        let View::Gomoku(view) = self.wire.engine.session()?.state().view else { return Ok(()) };
        let cells = view.forbidden.into_iter().flatten();
        let points: String = cells.map(|cell| format!("{:02}{:02}", cell.col, cell.row)).collect();
        self.say(&format!("FORBID {points}."));
        Ok(())
    }
}
