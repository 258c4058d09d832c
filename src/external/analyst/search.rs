//! One search by another engine: passing its lines on, holding it to its limits, and ending it.

use std::time::{Duration, Instant};

use super::driver::{Driver, Heard, Order, Report, USUAL_TIME};
use super::lines::{self, Found, Ranking};
use crate::external::fault::Halt;
use crate::external::process::Wait;
use crate::games::Hosted;
use crate::model::Quoted;
use crate::search::{Decline, Failure, Info, NoAnswer, Progress, Query, RatedLine};

/// How long an engine has for its move, once that is due.
const GRACE: Duration = Duration::from_secs(5);
/// With no limit of time, a move is due after this long without a report, and `SILENCE_GROWTH`
/// times as long as the search had run before. Each iteration takes a few times all before it.
const MIN_SILENCE: Duration = Duration::from_secs(10);
const SILENCE_GROWTH: u32 = 20;

/// What a search that has run to its end comes to.
type Answer<M> = Result<RatedLine<M>, Decline>;

pub struct Search<'a, 'q, G: Hosted, D> {
    driver: &'a mut D,
    game: &'a G,
    query: &'a mut Query<'q, G::Move>,
    order: Order<G::Move>,
    ranking: Ranking<G::Move>,
    /// The lines that have been passed on since the last best one, with that one.
    told: Vec<Found<G::Move>>,
    /// The last that it has reported.
    depth: i32,
    nodes: u64,
    started: Instant,
    /// When the time began to run, after any pondering.
    timed_from: Instant,
    last_report: Instant,
    is_past_limit: bool,
    /// The first of its lines to speak of an error, which may explain a crash.
    complaint: Option<Quoted>,
}

impl<'a, 'q, G: Hosted, D: Driver<G>> Search<'a, 'q, G, D> {
    pub fn new(
        driver: &'a mut D,
        game: &'a G,
        query: &'a mut Query<'q, G::Move>,
        mut order: Order<G::Move>,
    ) -> Self {
        if !driver.can_stop() {
            order.time.get_or_insert(USUAL_TIME);
        }
        let now = Instant::now();
        Self {
            driver,
            game,
            query,
            order,
            ranking: Ranking::new(),
            told: Vec::new(),
            depth: 0,
            nodes: 0,
            started: now,
            timed_from: now,
            last_report: now,
            is_past_limit: false,
            complaint: None,
        }
    }

    /// After an error the engine may still be thinking.
    pub fn run(mut self) -> Result<Answer<G::Move>, NoAnswer> {
        match (self.listen(), self.complaint) {
            (Err(NoAnswer::Failed(Failure::Crash(status))), Some(complaint)) => {
                Err(Failure::Crash(format!("{status}; {complaint}")).into())
            }
            (answer, _) => answer,
        }
    }

    fn listen(&mut self) -> Result<Answer<G::Move>, NoAnswer> {
        self.driver.begin(self.game, &self.order).map_err(Halt::in_analysis)?;
        let now = Instant::now();
        (self.started, self.timed_from, self.last_report) = (now, now, now);
        let mut wait = Wait::for_lines("move", self.order.multipv);
        let mut due_at = None;
        loop {
            let line = self.driver.process().next_line(&mut wait).map_err(Halt::in_analysis)?;
            if let Some(line) = line
                && let Some(answer) = self.take(line.text.trim())?
            {
                return Ok(answer);
            }
            let is_stopped = self.query.signals.heed_stop();
            if is_stopped && !self.driver.can_stop() {
                return Err(Decline::Request.into());
            }
            match due_at {
                None if is_stopped || self.is_due() => {
                    self.driver.stop();
                    due_at = Some(wait.waited());
                }
                Some(due_at) if wait.waited() > due_at + GRACE => {
                    return Err(Failure::Hang(self.started.elapsed()).into());
                }
                _ => {}
            }
        }
    }

    /// Whether the engine should have moved by now. Not all know every limit.
    fn is_due(&mut self) -> bool {
        if self.query.signals.is_pondering() {
            self.timed_from = Instant::now();
        }
        if self.is_past_limit {
            return true;
        }
        match self.order.time {
            Some(time) => self.timed_from.elapsed() >= time && !self.query.signals.is_pondering(),
            None => {
                let ran = self.last_report - self.started;
                self.last_report.elapsed() > MIN_SILENCE + ran * SILENCE_GROWTH
            }
        }
    }

    fn take(&mut self, line: &str) -> Result<Option<Answer<G::Move>>, NoAnswer> {
        match self.driver.hear(self.game, line).map_err(Halt::in_analysis)? {
            Some(Heard::Report(report)) => self.note(&report)?,
            Some(Heard::Move(word, report)) => {
                if let Some(report) = report {
                    self.note(&report)?;
                }
                let best = lines::check::<G, D>(self.game, &[word])?[0];
                return Ok(Some(self.conclude(best)));
            }
            // By its own rules the game may be over, or the moves that are left to it barred.
            Some(Heard::NoMove)
                if self.game.ruling().is_some() || !self.order.banned.is_empty() =>
            {
                return Ok(Some(Err(Decline::Position)));
            }
            Some(Heard::NoMove) => return Err(Failure::Refusal(Quoted::line(line)).into()),
            None if self.complaint.is_none() && line.to_ascii_lowercase().contains("error") => {
                self.complaint = Some(Quoted::line(line));
            }
            None => {}
        }
        Ok(None)
    }

    fn note(&mut self, report: &Report) -> Result<(), Failure> {
        self.last_report = Instant::now();
        let Order { nodes, depth, multipv, .. } = self.order;
        self.depth = report.depth.unwrap_or(self.depth);
        self.nodes = report.nodes.unwrap_or(self.nodes);
        self.is_past_limit |= nodes.is_some_and(|most| self.nodes > most)
            || depth.is_some_and(|most| self.depth > most);

        let moves = lines::check::<G, D>(self.game, &report.line)?;
        let Some(rating) = lines::rating::<G>(report) else { return Ok(()) };
        if report.place >= multipv || moves.first().is_none_or(|mv| self.order.banned.contains(mv))
        {
            return Ok(());
        }
        let progress = Progress {
            seldepth: report.seldepth,
            hashfull: report.hashfull,
            ..Progress::new(self.depth, self.nodes, self.started.elapsed())
        };
        let line = Found { moves, rating, progress };
        if report.is_bound {
            self.ranking.note_bound(line);
            return Ok(());
        }
        let place = self.ranking.insert(report.place, line.clone());
        if place == 0 {
            self.told.clear();
        }
        self.tell(place + 1, &line);
        self.told.push(line);
        Ok(())
    }

    fn tell(&mut self, rank: usize, line: &Found<G::Move>) {
        let progress =
            Progress { nodes: self.nodes, time: self.started.elapsed(), ..line.progress };
        let info = Info { progress, rank, score: line.rating.score, line: &line.moves };
        (self.query.report)(info, line.rating.chance);
    }

    fn conclude(&mut self, best: G::Move) -> Answer<G::Move> {
        if self.order.banned.contains(&best) {
            return Err(Decline::Request);
        }
        let mut lines = match self.ranking.led_by(best, self.order.multipv) {
            Some(lines) => lines,
            None if self.order.needs_score => return Err(Decline::Request),
            None => return Ok(RatedLine { moves: vec![best], rating: None }),
        };
        // A search that ends within an iteration has left its listener with only some of them.
        if lines != self.told {
            for (line, rank) in lines.iter().zip(1..) {
                self.tell(rank, line);
            }
        }
        let Found { moves, rating, .. } = lines.swap_remove(0);
        Ok(RatedLine { moves, rating: Some(rating) })
    }
}
