//! A brain as an analyst. With Yixin's additions it gives lines, leaves out moves and can be
//! stopped. Without them it gives a move in the time that it is allowed.

use std::collections::HashMap;
use std::time::Instant;

use super::reply::{self, Reply};
use super::{Brain, UNLIMITED_MILLIS, coordinates, stones_in_order};
use crate::external::analyst::{Driver, Heard, Order, Report};
use crate::external::fault::{EngineError, Fault, Halt};
use crate::external::info::EngineInfo;
use crate::external::process::Process;
use crate::external::spec::{Protocol, Spec};
use crate::external::supervision::Supervision;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::text::notation::Written;
use crate::games::gomoku::{Config, Move, Opening, Rule, Rules};
use crate::model::{Game, Quoted, Side, Size};
use crate::search::{Chance, Decline, Limits, Score};

/// Every brain plays on one of the boards of Gomocup's tournaments.
const USUAL_SIDES: [usize; 2] = [15, 20];
/// Rapfi looks only at the points that lie this near a stone, or a little farther.
const CANDIDATE_DISTANCE: usize = 2;
const PASS: &str = "-1,-1";

/// What a brain has been told and has said as an analyst.
#[derive(Default)]
pub struct Analysing {
    /// Of the game that it has started.
    rules: Option<Rules>,
    /// Rapfi pauses after each command, so it gets none that would change nothing.
    told: HashMap<&'static str, u128>,
    has_blocks: bool,
    /// The block of `INFO` lines that it is writing.
    block: Report,
    /// The last score in a message of this search.
    mentioned: Option<Score>,
    /// The score at which its odds are e to 1, as its blocks have shown it.
    scale: Option<f64>,
}

impl Brain {
    /// Starts a game on a board that it knows, and returns that game.
    fn start_usual_game(&mut self) -> Result<Gomoku, Halt> {
        let [first, second] = USUAL_SIDES.map(|side| {
            Gomoku::from_checked(Config { size: Size::square(side), ..Config::default() })
        });
        match self.start(&first, false) {
            Err(Halt::Fatal(EngineError::Conditions { .. })) => {
                self.start(&second, false).map(|()| second)
            }
            started => started.map(|()| first),
        }
    }

    /// Says whether the number is new to it.
    fn tell(&mut self, key: &'static str, number: u128) -> bool {
        let is_new = self.analysing.told.insert(key, number) != Some(number);
        if is_new {
            self.process.send(&format!("INFO {key} {number}"));
        }
        is_new
    }

    fn tell_time(&mut self, millis: u128) {
        if self.tell("timeout_turn", millis) {
            self.process.send(&format!("INFO time_left {UNLIMITED_MILLIS}"));
        }
    }

    fn begin_with_additions(&mut self, game: &Gomoku, order: &Order<Move>) {
        self.tell("show_detail", 2);
        self.tell("thread_num", order.threads as u128);
        self.tell("hash_size", (order.hash_mib as u128) << 10);
        self.tell("max_node", order.nodes.unwrap_or(0).into());
        self.tell("max_depth", order.depth.unwrap_or(Limits::MAX_DEPTH) as u128);
        // Brains differ on whether 0 means no limit, or no time.
        self.tell_time(order.told_time().map_or(UNLIMITED_MILLIS, |time| time.as_millis()));
        let mut lines = Vec::new();
        if order.is_fresh {
            lines.push("YXHASHCLEAR".into());
        }
        if self.analysing.has_blocks {
            lines.push("YXBLOCKRESET".into());
        }
        lines.push("YXBOARD".into());
        lines.extend(turns(game));
        lines.push("DONE".into());
        self.analysing.has_blocks = !order.banned.is_empty();
        if self.analysing.has_blocks {
            lines.push("YXBLOCK".into());
            lines.extend(order.banned.iter().filter_map(|mv| mv.point()).map(coordinates));
            lines.push("DONE".into());
        }
        lines.push(format!("YXNBEST {}", order.multipv));
        self.process.send(&lines.join("\n"));
    }

    /// Takes in a line of a block, and gives the block at its end.
    fn read_block(&mut self, key: &str, value: &str) -> Option<Report> {
        let Analysing { block, scale, .. } = &mut self.analysing;
        match key {
            "PV" if value == "DONE" => {
                *scale = scale_of(block).or(*scale);
                return Some(std::mem::take(block));
            }
            "PV" => *block = Report { place: value.parse().unwrap_or(0), ..Report::default() },
            "DEPTH" => block.depth = value.parse::<u16>().ok().map(Into::into),
            "SELDEPTH" => block.seldepth = value.parse().unwrap_or(0),
            "TOTALNODES" => block.nodes = value.parse().ok(),
            "EVAL" => block.score = read_eval(value),
            "WINRATE" => {
                let share = value.parse().ok().filter(|share| (0.0..=1.0).contains(share));
                block.chance = share.map(Chance::new);
            }
            "BESTLINE" => block.line = value.split_whitespace().map(String::from).collect(),
            _ => {}
        }
        None
    }

    /// What its messages have said of its move, for the case that no block has. Rapfi writes none
    /// for a move that it has found in an iteration that was cut short.
    fn report_of_messages(&self, word: &str) -> Option<Report> {
        let score = self.analysing.mentioned?;
        let chance = self.analysing.scale.map(|scale| Chance::of_score(score, scale));
        let line = vec![word.into()];
        Some(Report { score: Some(score), is_bound: true, chance, line, ..Report::default() })
    }
}

impl Driver<Gomoku> for Brain {
    const USUAL_PROTOCOL: Protocol = Protocol::Gomocup;

    fn start(spec: &mut Spec, supervision: &Supervision) -> Result<Self, Halt> {
        let mut brain = Self::greet(Process::start(spec, supervision)?, spec);
        let game = brain.start_usual_game()?;
        // The answer to `START` marks the end of whatever it makes of this.
        brain.process.send("YXSHOWINFO");
        if brain.start(&game, true).is_err() {
            brain = Self::greet(Process::start(spec, supervision)?, spec);
            brain.start_usual_game()?;
        }
        Ok(brain)
    }

    fn name(&self) -> Option<String> {
        let about = self.about.as_deref()?;
        let field = |key: &str| Some(about.split_once(key)?.1.split_once('"')?.0);
        let version = field("version=\"").and_then(|version| version.split_whitespace().next());
        let words: Vec<&str> = [field("name=\"")?].into_iter().chain(version).collect();
        Some(words.join(" "))
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// A brain that does not know Caro, or a board that is not square, may not say so.
    fn check_game(game: &Gomoku) -> Result<(), Decline> {
        let rules = game.board.rules();
        if rules.win != FIVE || rules.width != rules.height || rules.rule.is_caro() {
            return Err(Decline::Rule);
        }
        if game.opening_step().is_some() {
            return Err(Decline::Position);
        }
        Ok(())
    }

    fn check_order(&self, game: &Gomoku, order: &Order<Move>) -> Result<(), Decline> {
        if self.has_additions {
            return check_choice(game, &order.banned);
        }
        let is_endless = order.time.is_none() && order.nodes.is_none() && order.depth.is_none();
        if is_endless || order.needs_score || order.multipv > 1 || !order.banned.is_empty() {
            return Err(Decline::Request);
        }
        // It tells Black from White by counting the stones.
        if game.board.rules().rule == Rule::Renju && turns(game).len() != game.board.stone_count() {
            return Err(Decline::Position);
        }
        Ok(())
    }

    fn can_stop(&self) -> bool {
        self.has_additions
    }

    fn begin(&mut self, game: &Gomoku, order: &Order<Move>) -> Result<(), Halt> {
        self.settle()?;
        let rules = Some(*game.board.rules());
        if self.analysing.rules != rules {
            self.has_answered = false;
        }
        // The protocol has `BOARD` only at the start of a game.
        if self.analysing.rules != rules || order.is_fresh || !self.has_additions {
            self.start(game, false)?;
            self.analysing.rules = rules;
            self.analysing.told.clear();
        }
        self.analysing.mentioned = None;
        if self.has_additions {
            self.begin_with_additions(game, order);
        } else {
            self.tell_time(order.time.unwrap_or_default().as_millis().max(1));
            self.process.send(&self.request(game));
        }
        Ok(())
    }

    fn hear(&mut self, game: &Gomoku, line: &str) -> Result<Option<Heard>, Halt> {
        if let Some((key, value)) = line.strip_prefix("INFO ").and_then(|it| it.split_once(' ')) {
            return Ok(self.read_block(key, value.trim()).map(Heard::Report));
        }
        match Reply::parse(line) {
            Some(Reply::Points(points)) if points.len() == 1 => {
                self.has_answered = true;
                self.moved = Some(Instant::now());
                return Ok(Some(Heard::Move(line.into(), self.report_of_messages(line))));
            }
            Some(Reply::Points(_)) => return Err(Fault::NoMove(Quoted::new(line)).into()),
            Some(Reply::Error) => return Err(self.judge_error(game, line)),
            _ => {}
        }
        self.analysing.mentioned = score_in_message(line).or(self.analysing.mentioned);
        Ok(None)
    }

    fn stop(&mut self) {
        if self.has_additions {
            self.process.send("YXSTOP");
        }
    }

    fn read_move(word: &str) -> Option<Written> {
        let Reply::Points(points) = Reply::parse(word)? else { return None };
        reply::stone(*points.first()?)
    }
}

/// Rapfi crashes if it is left with none of the moves that it would look at, and takes any move
/// for a five if the five itself is left out.
fn check_choice(game: &Gomoku, banned: &[Move]) -> Result<(), Decline> {
    let makes_five = |side: Side, point| {
        let position = Gomoku::at(game.board.clone(), side, None, Opening::None);
        position.with_stone(point).line.is_some()
    };
    let mut forbidden = game.board.rules().points().filter(|&point| game.is_forbidden(point));
    if forbidden.any(|point| makes_five(!game.turn(), point)) {
        return Err(Decline::Position);
    }
    if banned.is_empty() {
        return Ok(());
    }
    let is_candidate = |point| {
        !banned.contains(&Move::Stone(point))
            && game.board.stones().any(|(stone, _)| stone.distance(point) <= CANDIDATE_DISTANCE)
    };
    if banned.iter().filter_map(|mv| mv.point()).any(|point| makes_five(game.turn(), point))
        || !game.legal_points().into_iter().any(is_candidate)
    {
        return Err(Decline::Position);
    }
    Ok(())
}

/// The stones as `x,y,c`, in turn from Black's first, with a pass wherever a side has none left.
fn turns(game: &Gomoku) -> Vec<String> {
    let stones = stones_in_order(game);
    let mut left = stones.len();
    let mut by_side = Side::BOTH.map(|side| stones.iter().filter(move |stone| stone.1 == side));
    let mut lines = Vec::new();
    let mut side = Side::First;
    while left > 0 || side != game.turn() {
        let owner = if side == game.turn() { 1 } else { 2 };
        match by_side[side.index()].next() {
            Some(&(point, _)) => {
                lines.push(format!("{},{owner}", coordinates(point)));
                left -= 1;
            }
            None => lines.push(format!("{PASS},{owner}")),
        }
        side = !side;
    }
    lines
}

/// `None` for a block that is too even, or too clear, to show the scale.
fn scale_of(block: &Report) -> Option<f64> {
    let share = block.chance?.share();
    let log_odds = (share / (1.0 - share)).ln();
    let scale = f64::from(block.score?) / log_odds;
    if (0.1..4.0).contains(&log_odds.abs()) && scale > 0.0 { Some(scale) } else { None }
}

/// Only Rapfi's wording is known to give a mate's length in plies.
fn score_in_message(line: &str) -> Option<Score> {
    if let Some((_, rest)) = line.split_once("| Eval ") {
        return read_eval(rest.split_whitespace().next()?);
    }
    let mut info = EngineInfo::default();
    info.note(line);
    Some(Report::evaluation(info.score?.into()))
}

/// A number, or a mate in plies as `+M5` or `-M4`. A database's mate, `+M*`, has no length.
fn read_eval(text: &str) -> Option<Score> {
    let Some((sign, plies)) = text.split_once('M') else {
        return text.parse().ok().map(Report::evaluation);
    };
    let sign = if sign == "-" { -1 } else { 1 };
    Some(match plies.parse::<u32>() {
        Ok(plies) => Report::mate(sign * i64::from(plies)),
        Err(_) => Report::evaluation(sign * i64::MAX),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::GameText;
    use crate::search::score::{loss_in, win_in};

    #[test]
    fn passes_fill_the_turns_of_a_position_that_no_game_reaches() {
        let empty = crate::model::testing::started::<Gomoku>("size=5", 0).unwrap();
        let told = |fen| turns(&empty.set_up(fen).unwrap()).join(" ");
        assert_eq!(told("x4/5/4o/5/5 x"), "0,0,1 4,2,2");
        assert_eq!(told("xx3/5/5/5/5 x"), "0,0,1 -1,-1,2 1,0,1 -1,-1,2");
        assert_eq!(told("o4/5/5/5/5 o"), "-1,-1,2 0,0,1 -1,-1,2");
    }

    #[test]
    fn a_mate_counts_plies() {
        let scores = ["+M5", "-M4", "-120", "+M*", "VAL_NONE"].map(read_eval);
        assert_eq!(scores, [Some(win_in(5)), Some(loss_in(4)), Some(-120), Some(9_000), None]);
    }
}
