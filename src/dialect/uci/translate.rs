//! A search's events as UCI and UCCI lines.

use super::flavour::Flavour;
use crate::search::{Score, score};
use crate::session::{BestMove, Event, SearchInfo};

/// UCCI has no mate scores: by custom a mate is this, less its plies.
const UCCI_MATE: Score = 10_000;

pub fn translate(event: Event, flavour: Flavour) -> Option<String> {
    Some(match event {
        Event::Info(info) => info_line(&info, flavour),
        Event::BestMove(BestMove { best, ponder: None }) => format!("bestmove {}", best.mv),
        Event::BestMove(BestMove { best, ponder: Some(ponder) }) => {
            format!("bestmove {} ponder {ponder}", best.mv)
        }
        Event::Divide { mv, nodes } => format!("{mv}: {nodes}"),
        Event::Perft(perft) if perft.is_stopped => "info string perft was stopped".into(),
        Event::Perft(perft) => format!("\nNodes searched: {}\n", perft.nodes),
        Event::Warning(warning) => format!("info string warning {warning}"),
        _ => return None,
    })
}

fn info_line(SearchInfo { progress, rank, score, line }: &SearchInfo, flavour: Flavour) -> String {
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    let line: String = line.iter().map(|notated| format!(" {}", notated.mv)).collect();
    format!(
        "info depth {}{rank} score {} nodes {} nps {} time {} pv{line}",
        progress.depth,
        score_words(*score, flavour),
        progress.nodes,
        progress.nodes_per_second(),
        progress.time.as_millis(),
    )
}

fn score_words(score: Score, flavour: Flavour) -> String {
    match (flavour, score::mate_moves(score)) {
        (Flavour::Uci, Some(moves)) => format!("mate {moves}"),
        (Flavour::Uci, None) => format!("cp {score}"),
        (Flavour::Ucci, Some(moves @ 1..)) => (UCCI_MATE - (2 * moves - 1)).to_string(),
        (Flavour::Ucci, Some(moves)) => (-UCCI_MATE - 2 * moves).to_string(),
        (Flavour::Ucci, None) => score.clamp(-UCCI_MATE / 2, UCCI_MATE / 2).to_string(),
    }
}
