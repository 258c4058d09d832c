//! Driving a Gomoku brain by the Gomocup protocol.

mod analysis;
mod reply;

use std::thread;
use std::time::{Duration, Instant};

use self::analysis::Analysing;
pub use self::reply::FIRST_STONES;
use self::reply::Reply;
use super::dialogue::{Answer, Dialogue, Turn};
use super::fault::{EngineError, Fault, Halt};
use super::info::EngineInfo;
use super::process::Process;
use super::spec::Spec;
use crate::games::Gomoku;
use crate::games::gomoku::text::notation::Written;
use crate::games::gomoku::{Point, Rule};
use crate::model::{Game, Side, Size, printable};

/// How long a brain that does not answer `ABOUT` is left alone after its move.
const USUAL_PAUSE: Duration = Duration::from_millis(10);
/// How long each `ABOUT` is awaited, and how many may go unanswered.
const PING_WAIT: Duration = Duration::from_millis(20);
const MAX_PINGS: usize = 40;
/// The protocol's `time_left` for no limit. Without it, some brains hurry.
const UNLIMITED_MILLIS: u128 = i32::MAX as u128;

pub struct Brain {
    process: Process,
    spec: Spec,
    /// Its answer to `ABOUT`.
    about: Option<String>,
    /// Whether it has moved in this game, so that it lacks only the opponent's last stone.
    knows_board: bool,
    moved: Option<Instant>,
    /// Whether it has ever given a move, and so has accepted the rule and its options.
    has_answered: bool,
    /// Whether it wants `x,y,c` in `SWAP2BOARD`, as Rapfi does.
    wants_owners: bool,
    /// Whether it has answered `YXSHOWINFO`, and so knows Yixin's additions.
    has_additions: bool,
    analysing: Analysing,
}

impl Brain {
    /// The answer is not awaited, since some brains give none.
    pub fn greet(mut process: Process, spec: &Spec) -> Self {
        process.send("ABOUT");
        Self {
            process,
            spec: spec.clone(),
            about: None,
            knows_board: false,
            moved: None,
            has_answered: false,
            wants_owners: false,
            has_additions: false,
            analysing: Analysing::default(),
        }
    }

    /// Waits, on nobody's clock, until the brain is listening again. Some drop the commands that
    /// arrive just after their move; `ABOUT` is the one that can be repeated until it is heard.
    fn settle(&mut self) -> Result<(), Halt> {
        let Some(moved) = self.moved.take() else { return Ok(()) };
        let usual = if self.about.is_some() { Duration::ZERO } else { USUAL_PAUSE };
        thread::sleep(self.spec.pause.unwrap_or(usual).saturating_sub(moved.elapsed()));
        self.process.skip_backlog();
        let Some(about) = &self.about else { return Ok(()) };
        for _ in 0..MAX_PINGS {
            self.process.send("ABOUT");
            let is_answer = |line: &str| if line == about { Some(()) } else { None };
            match self.process.wait_for("answer to ABOUT", Some(PING_WAIT), is_answer) {
                Err(Halt::Forfeit(Fault::Time(_))) => {}
                heard => return heard.map(drop),
            }
        }
        self.about = None;
        Ok(())
    }

    fn is_boardline(&self) -> bool {
        self.about.as_ref().is_some_and(|about| about.starts_with(r#"name="boardline""#))
    }

    fn send_conditions(&mut self, game: &Gomoku) {
        let limits = &self.spec.limits;
        let clock = limits.clock;
        let rule = game.board.rules().rule.gomocup_number().into();
        let turn = limits.movetime.or(clock.map(|clock| clock.base));
        let numbers = [
            ("rule", Some(rule)),
            ("timeout_match", Some(clock.map_or(0, |clock| clock.base.as_millis()))),
            ("timeout_turn", turn.map(|time| time.as_millis())),
            ("time_increment", clock.map(|clock| clock.increment.as_millis())),
            ("max_node", limits.nodes.map(|nodes| nodes.get().into())),
            ("max_depth", limits.depth.map(|depth| depth.get().into())),
        ];
        for (key, number) in numbers {
            if let Some(number) = number {
                self.process.send(&format!("INFO {key} {number}"));
            }
        }
        for (key, value) in &self.spec.options {
            self.process.send(&format!("INFO {key} {value}"));
        }
        // Other brains report their search unasked, and may take this for another dialect.
        if self.is_boardline() {
            self.process.send("YXSHOWINFO");
        }
        for line in &self.spec.init {
            self.process.send(line);
        }
    }

    /// Starts a game. The protocol has the brain's complaints of `INFO` come at the next request.
    fn start(&mut self, game: &Gomoku, after_errors: bool) -> Result<(), Halt> {
        self.knows_board = false;
        let size @ Size { width, height } = game.board.rules().size();
        // An option can make boardline take us for a GUI, whose `START` keeps the hash table.
        if width == height && !self.is_boardline() {
            self.process.send(&format!("START {width}"));
        } else {
            self.process.send(&format!("RECTSTART {width},{height}"));
        }
        let mut unknown = None;
        let started = self.process.wait_for("OK", None, |line| {
            self.has_additions |= line.starts_with("MESSAGE INFO MAX_");
            match Reply::parse(line)? {
                Reply::About => self.about = Some(line.into()),
                Reply::Ok => return Some(Ok(())),
                Reply::Error if !after_errors => return Some(Err(line.to_owned())),
                // It may be the answer to `ABOUT`, so only a second one or silence is a refusal.
                Reply::Unknown if unknown.is_some() || self.about.is_some() && !after_errors => {
                    return Some(Err(line.to_owned()));
                }
                Reply::Unknown if !after_errors => unknown = Some(line.to_owned()),
                _ => {}
            }
            None
        });
        match (started, unknown) {
            (Ok((Ok(()), _)), _) => {}
            (Ok((Err(answer), _)), _) | (Err(Halt::Forfeit(Fault::Hang(..))), Some(answer)) => {
                return Err(self.refusal(format!("a game on a {size} board"), &answer));
            }
            (Err(halt), _) => return Err(halt),
        }
        self.send_conditions(game);
        Ok(())
    }

    fn refusal(&self, what: String, answer: &str) -> Halt {
        let (engine, answer) = (self.spec.name.clone(), printable(answer).into());
        EngineError::Conditions { engine, what, answer }.into()
    }

    /// What an error in place of a move comes to. If it can be a refusal of the match's conditions,
    /// every game would end so, and a score would mean nothing.
    fn judge_error(&self, game: &Gomoku, answer: &str) -> Halt {
        let rule = game.board.rules().rule;
        let mut doubts = Vec::new();
        if !self.has_answered && rule != Rule::Freestyle {
            doubts.push(format!("rule={}", rule.name()));
        }
        if !game.stage.is_over() {
            doubts.push(format!("opening={}", game.opening.name()));
        }
        if !self.has_answered && self.spec.options.len() + self.spec.init.len() > 0 {
            doubts.push("its options".into());
        }
        if doubts.is_empty() {
            return Fault::Refusal(printable(answer).into()).into();
        }
        self.refusal(doubts.join(" or "), answer)
    }

    fn request(&self, game: &Gomoku) -> String {
        let stones = stones_in_order(game);
        let (command, has_owners) = match stones.last() {
            _ if !game.stage.is_over() => ("SWAP2BOARD", self.wants_owners),
            None => return "BEGIN".into(),
            Some(&(last, _)) if self.knows_board => return format!("TURN {}", coordinates(last)),
            Some(_) => ("BOARD", true),
        };
        let mut request = format!("{command}\n");
        for (point, side) in stones {
            request += &coordinates(point);
            if has_owners {
                request += if side == game.turn() { ",1" } else { ",2" };
            }
            request += "\n";
        }
        request + "DONE"
    }
}

impl Dialogue<Gomoku> for Brain {
    fn new_game(&mut self, game: &Gomoku) -> Result<(), Halt> {
        self.settle()?;
        self.start(game, false)
    }

    fn think(&mut self, turn: &Turn<Gomoku>) -> Result<Answer<Vec<Written>>, Halt> {
        self.settle()?;
        let left = turn.own_clock().map_or(UNLIMITED_MILLIS, |clock| clock.base.as_millis());
        self.process.send(&format!("INFO time_left {left}\n{}", self.request(turn.game)));
        let mut info = EngineInfo::default();
        let is_opening = !turn.game.stage.is_over();
        let (answer, spent) = self.process.wait_for("move", turn.allowed, |line| {
            match Reply::parse(line) {
                Some(Reply::Points(points)) if is_opening || points.len() == 1 => {
                    return Some(Ok(reply::moves(&points, turn.game, line)));
                }
                Some(Reply::Error) => return Some(Err(line.to_owned())),
                // It would otherwise be waited for until its time is up.
                Some(Reply::Unknown) if is_opening => return Some(Err(line.to_owned())),
                _ => info.note(line),
            }
            None
        })?;
        let choice = match answer {
            Ok(choice) => choice,
            Err(_) if is_opening && turn.game.board.stone_count() > 0 && !self.wants_owners => {
                // The start passes over the rest of what it makes of the stones without owners.
                self.wants_owners = true;
                self.start(turn.game, true)?;
                return self.think(turn);
            }
            Err(answer) => return Err(self.judge_error(turn.game, &answer)),
        };
        self.has_answered = true;
        // After an opening, the protocol goes on with `BOARD`.
        self.knows_board = !is_opening;
        self.moved = Some(Instant::now());
        // Nor is it known which colour a score in the opening is for.
        info.score = info.score.filter(|_| !is_opening);
        Ok(Answer { choice: choice?, spent, info })
    }

    fn quit(mut self: Box<Self>) {
        self.process.send("END");
        self.process.close();
    }
}

/// The protocol puts the column first.
fn coordinates(point: Point) -> String {
    format!("{},{}", point.col(), point.row())
}

/// The stones in the order of play. Those of a position that was set up alternate.
fn stones_in_order(game: &Gomoku) -> Vec<(Point, Side)> {
    let played: Vec<Point> = game.moves.iter().filter_map(|mv| mv.point()).collect();
    let mut counts = [0, 0];
    let mut set_up = Vec::new();
    for (point, side) in game.board.stones().filter(|(point, _)| !played.contains(point)) {
        counts[side.index()] += 1;
        set_up.push((counts[side.index()], point, side));
    }
    set_up.sort_by_key(|&(number, _, side)| (number, side.index()));
    let points = set_up.into_iter().map(|(_, point, _)| point).chain(played);
    points.filter_map(|point| Some((point, game.board.at(point).owner()?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::GameText;

    #[test]
    fn the_stones_of_a_position_alternate_before_the_moves() {
        let empty = crate::model::testing::started::<Gomoku>("size=5", 0).unwrap();
        let mut game = empty.set_up("xx3/5/4o/5/5 o").unwrap();
        game.place(Point::new(3, 1));
        let told = stones_in_order(&game).into_iter().map(|(at, _)| (at.row(), at.col()));
        assert_eq!(told.collect::<Vec<_>>(), [(0, 0), (2, 4), (0, 1), (3, 1)]);
    }
}
