//! What a GUI is told of a search.

use super::point::Point;
use crate::search::{Score, score};
use crate::session::SearchInfo;

/// Yixin-Board's score for a win.
const WIN: Score = 10_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Display {
    /// A line for the log.
    pub logs: bool,
    /// `REALTIME` lines, which mark points on the board.
    pub marks: bool,
    /// Bare `INFO` lines, from which Rapfi's Yixin-Board labels points. Any other GUI would take
    /// them for a move.
    pub labels: bool,
    /// How many lines each iteration has.
    pub lines: usize,
}

impl Display {
    pub fn of(self, info: &SearchInfo) -> Option<String> {
        let points: Vec<Point> = info.line.iter().filter_map(|it| Point::of_move(it.mv)).collect();
        let first = *points.first()?;
        let line = points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
        let mut said = Vec::new();
        if self.marks {
            said.extend(
                marks(info, first, &line).iter().map(|it| format!("MESSAGE REALTIME {it}")),
            );
        }
        if self.labels {
            said.extend(labels(info, self.lines, &line).iter().map(|it| format!("INFO {it}")));
        }
        if self.logs {
            said.push(log(info, &line));
        }
        if said.is_empty() { None } else { Some(said.join("\n")) }
    }
}

fn log(SearchInfo { progress, rank, score, .. }: &SearchInfo, line: &str) -> String {
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let (unit, amount) = score::measure(*score);
    format!(
        "MESSAGE depth {}{rank} score {unit} {amount} nodes {} nps {} time {} pv {line}",
        progress.depth,
        progress.nodes,
        progress.nodes_per_second(),
        progress.time.as_millis(),
    )
}

fn marks(info: &SearchInfo, point: Point, line: &str) -> Vec<String> {
    let mut marks = Vec::new();
    if info.rank.is_none_or(|rank| rank == 1) {
        let value = info.score.clamp(-WIN, WIN);
        marks.push("REFRESH".into());
        marks.extend([format!("BEST {point}"), format!("VAL {value}"), format!("PV {line}")]);
    }
    if info.score <= -score::DECISIVE {
        marks.push(format!("LOSE {point}"));
    } else {
        marks.extend([format!("POS {point}"), format!("DONE {point}")]);
    }
    marks
}

fn labels(info: &SearchInfo, lines: usize, line: &str) -> [String; 7] {
    let plies = score::MATE - info.score.abs();
    let eval = match score::mate_moves(info.score) {
        Some(1..) => format!("+M{plies}"),
        Some(_) => format!("-M{plies}"),
        None => info.score.to_string(),
    };
    [
        format!("PV {}", info.rank.map_or(0, |rank| rank - 1)),
        format!("NUMPV {lines}"),
        format!("DEPTH {}", info.progress.depth),
        format!("EVAL {eval}"),
        format!("WINRATE {:.4}", info.chance.share()),
        format!("BESTLINE {line}"),
        "PV DONE".into(),
    ]
}
