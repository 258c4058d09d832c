//! Driving a Gomoku brain by the Gomocup protocol.

use std::thread;
use std::time::{Duration, Instant};

use super::ending::{Fault, Halt};
use super::player::{Answer, Dialogue, Turn};
use super::process::Process;
use super::referee::Referee;
use super::spec::Spec;
use super::thought::Thought;
use crate::game::token;

/// How long a brain that does not answer `ABOUT` is left alone after its move.
const USUAL_PAUSE: Duration = Duration::from_millis(10);
/// How long each `ABOUT` is awaited, and how many may go unanswered.
const PING_WAIT: Duration = Duration::from_millis(20);
const MOST_PINGS: usize = 40;

pub struct Brain<'a> {
    process: Process<'a>,
    spec: &'a Spec,
    /// Its answer to `ABOUT`.
    about: Option<String>,
    /// Whether it has moved in this game, so that it lacks only the opponent's last stone.
    knows_board: bool,
    moved: Option<Instant>,
}

impl<'a> Brain<'a> {
    /// The answer is not awaited, since some brains give none.
    pub fn greet(mut process: Process<'a>, spec: &'a Spec) -> Self {
        process.send("ABOUT");
        Self { process, spec, about: None, knows_board: false, moved: None }
    }

    /// Waits, on nobody's clock, until the brain is listening again. Some drop the commands that
    /// arrive just after their move; `ABOUT` is the one that can be repeated until it is heard.
    fn settle(&mut self) -> Result<(), Halt> {
        let Some(moved) = self.moved.take() else { return Ok(()) };
        let usual = if self.about.is_some() { Duration::ZERO } else { USUAL_PAUSE };
        thread::sleep(self.spec.pause.unwrap_or(usual).saturating_sub(moved.elapsed()));
        self.process.skip_backlog();
        let Some(about) = &self.about else { return Ok(()) };
        for _ in 0..MOST_PINGS {
            self.process.send("ABOUT");
            let is_answer = |line: &str| (line == about).then_some(());
            match self.process.wait_for("answer to ABOUT", Some(PING_WAIT), is_answer) {
                Err(Halt::Forfeit(Fault::Time(_))) => {}
                heard => return heard.map(drop),
            }
        }
        self.about = None;
        Ok(())
    }

    fn send_conditions(&mut self, referee: &Referee) {
        let limits = &self.spec.limits;
        let clock = limits.clock();
        let rule = match referee.setting("rule").as_str() {
            "standard" => 1,
            "renju" => 4,
            _ => 0,
        };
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
            number
                .into_iter()
                .for_each(|number| self.process.send(&format!("INFO {key} {number}")));
        }
        for (key, value) in &self.spec.options {
            self.process.send(&format!("INFO {key} {value}"));
        }
        // Other brains report their search unasked, and may take this for another dialect.
        if self.about.as_ref().is_some_and(|about| about.starts_with(r#"name="boardline""#)) {
            self.process.send("YXSHOWINFO");
        }
        self.spec.init.iter().for_each(|line| self.process.send(line));
    }

    fn request(&self, referee: &Referee) -> String {
        let stones = referee.stones();
        match stones.last() {
            None => "BEGIN".into(),
            Some(last) if self.knows_board => format!("TURN {},{}", last.col, last.row),
            Some(_) => {
                let lines = stones.iter().map(|stone| {
                    let owner = if stone.side == referee.turn() { 1 } else { 2 };
                    format!("{},{},{owner}\n", stone.col, stone.row)
                });
                format!("BOARD\n{}DONE", lines.collect::<String>())
            }
        }
    }
}

impl Dialogue for Brain<'_> {
    fn new_game(&mut self, referee: &Referee) -> Result<(), Halt> {
        self.settle()?;
        self.knows_board = false;
        self.process.send(&match referee.size() {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        });
        let (started, _) = self.process.wait_for("OK", None, |line| {
            if line.starts_with("name=") {
                self.about = Some(line.into());
            }
            if line.eq_ignore_ascii_case("ok") { Some(Ok(())) } else { refusal(line).map(Err) }
        })?;
        started?;
        self.send_conditions(referee);
        Ok(())
    }

    fn think(&mut self, turn: &Turn) -> Result<Answer, Halt> {
        self.settle()?;
        let left = turn.clocks[turn.referee.turn().index()].map(|clock| clock.base.as_millis());
        // The protocol's word for no limit; without it, some brains hurry.
        let left = left.unwrap_or(i32::MAX as u128);
        self.process.send(&format!("INFO time_left {left}\n{}", self.request(turn.referee)));
        let mut thought = Thought::default();
        let (mv, spent) = self.process.wait_for("move", turn.allowed, |line| {
            if let Some((x, y)) = token::whole(token::cell, &line.replace(' ', "")) {
                return Some(Ok(format!("{y},{x}")));
            }
            thought.note(line);
            refusal(line).map(Err)
        })?;
        (self.knows_board, self.moved) = (true, Some(Instant::now()));
        Ok(Answer { mv: mv?, spent, thought })
    }

    fn quit(self: Box<Self>) {
        self.process.close("END");
    }
}

fn refusal(line: &str) -> Option<Fault> {
    let is_error = line.split_whitespace().next()?.eq_ignore_ascii_case("error");
    is_error.then(|| Fault::Refusal(line.replace(char::is_control, " ")))
}
