//! A UCI or UCCI engine as an analyst.

use std::num::NonZeroU64;
use std::time::Duration;

use super::{Handshake, XiangqiEngine, position_line, read_coordinates, since_capture};
use crate::external::analyst::{Driver, Heard, Order, Report};
use crate::external::dialogue::Dialogue;
use crate::external::fault::{Fault, Halt};
use crate::external::limits::Limits;
use crate::external::process::Process;
use crate::external::spec::{Protocol, Spec};
use crate::external::supervision::Supervision;
use crate::games::Xiangqi;
use crate::games::xiangqi::text::notation::Written;
use crate::games::xiangqi::{Kind, Move, Rule};
use crate::model::Game;
use crate::search::{Chance, Decline, Score};

/// How long `uci` is awaited before UCCI is tried too.
const UCI_PATIENCE: Duration = Duration::from_secs(2);
/// UCCI has no mate scores: by custom a mate is one of these, less its plies.
const UCCI_MATES: [i64; 2] = [10_000, 30_000];
const MAX_UCCI_MATE_PLIES: i64 = 100;
/// Engines refuse a FEN with a later move than they can count.
const MAX_MOVE_NUMBER: u64 = 10_000;

impl XiangqiEngine {
    /// Tries UCI first, since only it has expected points.
    fn greet_in_either(spec: &mut Spec, supervision: &Supervision) -> Result<Self, Halt> {
        let mut process = Process::start(spec, supervision)?;
        process.send("uci");
        spec.protocol = match Handshake::read(&mut process, "uciok", Some(UCI_PATIENCE)) {
            // An engine of many variants counts ranks from 1 in UCI, but from 0 in UCCI.
            Ok(handshake) if handshake.has_other_variant => Protocol::Ucci,
            Ok(handshake) => return Self::new(process, spec, handshake),
            // Many UCCI engines leave at any first line but their own.
            Err(Halt::Forfeit(Fault::Crash(_))) => Protocol::Ucci,
            // It ignores `uci`, or it is slow to start.
            Err(Halt::Forfeit(Fault::Time(_))) => {
                process.send("ucci");
                let protocol_of = |line: &str| match line.to_ascii_lowercase().as_str() {
                    "uciok" => Some(Ok(Protocol::Uci)),
                    "ucciok" => Some(Ok(Protocol::Ucci)),
                    said if said.contains("unknown") && said.contains("ucci") => {
                        Some(Err(Fault::Refusal(line.into())))
                    }
                    _ => None,
                };
                process.wait_for("uciok", None, protocol_of)?.0?
            }
            Err(halt) => return Err(halt),
        };
        drop(process);
        let engine = Self::greet(Process::start(spec, supervision)?, spec)?;
        if spec.protocol == Protocol::Uci && engine.handshake.has_other_variant {
            spec.protocol = Protocol::Ucci;
            return Self::greet(Process::start(spec, supervision)?, spec);
        }
        Ok(engine)
    }

    /// Sets whichever of the options it has, unless it has that number already.
    fn set_number(&mut self, names: &[&str], wanted: usize) {
        let Some(option) = names.iter().find_map(|name| self.handshake.option(name)) else {
            return;
        };
        let number = wanted.min(option.max.unwrap_or(wanted));
        let name = option.name.clone();
        if self.numbers.insert(name.clone(), number) != Some(number) {
            self.set_if_offered(&name, &number.to_string());
        }
    }
}

impl Driver<Xiangqi> for XiangqiEngine {
    const USUAL_PROTOCOL: Protocol = Protocol::Uci;

    fn start(spec: &mut Spec, supervision: &Supervision) -> Result<Self, Halt> {
        let mut engine = match spec.protocol {
            Protocol::Ucci => Self::greet(Process::start(spec, supervision)?, spec)?,
            _ => Self::greet_in_either(spec, supervision)?,
        };
        engine.set_if_offered("UCI_ShowWDL", "true");
        engine.await_readiness()?;
        Ok(engine)
    }

    fn name(&self) -> Option<String> {
        self.handshake.name.clone()
    }

    fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// Pikafish ends its process at a position that it takes for impossible.
    fn check_game(game: &Xiangqi) -> Result<(), Decline> {
        if game.config().rule != Rule::Standard {
            return Err(Decline::Rule);
        }
        if game.setup().quiet.is_at_limit()
            || game.move_number() > MAX_MOVE_NUMBER
            || has_doubled_soldiers(&since_capture(game).0)
        {
            return Err(Decline::Position);
        }
        Ok(())
    }

    fn begin(&mut self, game: &Xiangqi, order: &Order<Move>) -> Result<(), Halt> {
        self.set_number(&["Threads"], order.threads);
        self.set_number(&["Hash", "hashsize"], order.hash_mib);
        self.set_number(&["MultiPV"], order.multipv);
        // Either way, what it said to a `stop` that came too late is passed over.
        if order.is_fresh {
            self.new_game(game)?;
        } else {
            self.await_readiness()?;
        }
        let limits = Limits {
            clock: None,
            movetime: order.told_time(),
            nodes: order.nodes.and_then(NonZeroU64::new),
            depth: order.depth.and_then(|depth| NonZeroU64::new(depth as u64)),
        };
        let mut position = position_line(game);
        let mut go = self.go_line(&limits, None);
        if go == "go" {
            go += " infinite";
        }
        if self.is_ucci && !order.banned.is_empty() {
            position += "\nbanmoves";
            position.extend(order.banned.iter().map(|mv| format!(" {mv}")));
        } else if !order.banned.is_empty() {
            go += " searchmoves";
            let allowed = game.legal_moves().into_iter().filter(|mv| !order.banned.contains(mv));
            go.extend(allowed.map(|mv| format!(" {mv}")));
        }
        self.process.send(&format!("{position}\n{go}"));
        Ok(())
    }

    fn hear(&mut self, _: &Xiangqi, line: &str) -> Result<Option<Heard>, Halt> {
        let words: Vec<&str> = line.split_whitespace().collect();
        Ok(match words[..] {
            ["info", "string" | "message", ..] => None,
            ["info", ref words @ ..] => Some(Heard::Report(read_info(words))),
            ["nobestmove", ..] | ["bestmove"] | ["bestmove", "(none)" | "0000", ..] => {
                Some(Heard::NoMove)
            }
            ["bestmove", word, ..] => Some(Heard::Move(word.into(), None)),
            _ => None,
        })
    }

    fn stop(&mut self) {
        self.process.send("stop");
    }

    fn read_move(word: &str) -> Option<Written> {
        read_coordinates(word)?.ok()
    }
}

/// Whether two soldiers of a side share a file before the river, as no game can have them.
fn has_doubled_soldiers(game: &Xiangqi) -> bool {
    let mut files = Vec::new();
    for (square, piece) in game.position().placed() {
        if piece.kind == Kind::Soldier && !square.is_across_river(piece.side) {
            if files.contains(&(piece.side, square.file())) {
                return true;
            }
            files.push((piece.side, square.file()));
        }
    }
    false
}

/// The words after `info`, in any order. What is not understood is passed over.
fn read_info(words: &[&str]) -> Report {
    let mut report = Report::default();
    for (index, &key) in words.iter().enumerate() {
        let rest = &words[index + 1..];
        let number = |place: usize| rest.get(place)?.parse::<i64>().ok();
        let count = |place| u64::try_from(number(place)?).ok();
        match key {
            "depth" => report.depth = count(0).and_then(|depth| depth.try_into().ok()),
            "seldepth" => report.seldepth = count(0).unwrap_or(0) as usize,
            "multipv" => report.place = count(0).unwrap_or(1).saturating_sub(1) as usize,
            "nodes" => report.nodes = count(0),
            "hashfull" => report.hashfull = count(0).unwrap_or(0).min(1000) as usize,
            "score" => report.score = number(0).map(ucci_score),
            "cp" => report.score = number(0).map(Report::evaluation),
            "mate" => {
                let plies = |moves: i64| moves.saturating_mul(2) - i64::from(moves > 0);
                report.score = number(0).map(plies).map(Report::mate);
            }
            "lowerbound" | "upperbound" => report.is_bound = true,
            "wdl" => {
                if let [Some(wins), Some(draws), Some(losses)] = [0, 1, 2].map(count)
                    && [wins, draws, losses] != [0; 3]
                {
                    let [wins, draws, losses] = [wins, draws, losses].map(|games| games as f64);
                    report.chance =
                        Some(Chance::new((wins + draws / 2.0) / (wins + draws + losses)));
                }
            }
            "pv" => {
                let is_move = |word: &&&str| word.contains(|c: char| c.is_ascii_digit());
                report.line = rest.iter().take_while(is_move).map(|&word| word.into()).collect();
            }
            "string" => break,
            _ => {}
        }
    }
    report
}

fn ucci_score(amount: i64) -> Score {
    for mate in UCCI_MATES {
        let plies = mate.saturating_sub(amount.saturating_abs());
        if (1..MAX_UCCI_MATE_PLIES).contains(&plies) {
            return Report::mate(plies * amount.signum());
        }
    }
    Report::evaluation(amount)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::{loss_in, win_in};

    fn read(text: &str) -> Report {
        read_info(&text.split(' ').collect::<Vec<_>>())
    }

    #[test]
    fn an_info_line_is_read_by_its_keywords() {
        let report =
            read("depth 9 multipv 2 score cp -25 upperbound wdl 100 600 300 pv h2e2 h9g7 nodes 7");
        assert_eq!((report.depth, report.place, report.nodes), (Some(9), 1, Some(7)));
        assert_eq!((report.score, report.is_bound), (Some(-25), true));
        assert_eq!(report.chance, Some(Chance::new(0.4)));
        assert_eq!(report.line, ["h2e2", "h9g7"]);
        assert_eq!(read("currmove h2e2 string depth 3 wdl 0 0 0"), Report::default());
    }

    #[test]
    fn mates_are_told_from_evaluations_in_both_protocols() {
        let scores = [
            ("score mate 3", win_in(5)),
            ("score mate -2", loss_in(4)),
            ("score 9995", win_in(5)),
            ("score -29996", loss_in(4)),
            ("score 120", 120),
            ("score cp 29999", 9_000),
            ("score -9223372036854775808", -9_000),
            ("score mate -9223372036854775808", loss_in(999)),
        ];
        for (text, score) in scores {
            assert_eq!(read(text).score, Some(score), "{text}");
        }
    }
}
