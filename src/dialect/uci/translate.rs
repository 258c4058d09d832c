//! A search's events as UCI and UCCI lines.

use super::flavour::Flavour;
use super::ranks::Ranks;
use crate::locale::Locale;
use crate::protocol::Reply;
use crate::search::{Chance, Progress, Score, score};
use crate::session::{BestMove, Event, SearchInfo};

/// UCCI has no mate scores: by custom a mate is this, less its plies.
const UCCI_MATE: Score = 10_000;

pub fn translate(event: Event, flavour: Flavour, ranks: Ranks, shows_wdl: bool) -> Option<String> {
    Some(match event {
        Event::Info(info) if flavour == Flavour::Uci => uci_info(&info, ranks, shows_wdl),
        Event::Info(info) => ucci_info(&info, ranks),
        Event::BestMove(BestMove { best, ponder: None }) => {
            format!("bestmove {}", ranks.write(best.mv))
        }
        Event::BestMove(BestMove { best, ponder: Some(ponder) }) => {
            format!("bestmove {} ponder {}", ranks.write(best.mv), ranks.write(ponder))
        }
        Event::Divide { mv, nodes } => format!("{}: {nodes}", ranks.write(mv)),
        Event::Perft(perft) if perft.is_stopped => "info string perft was stopped".into(),
        Event::Perft(perft) => format!("\nNodes searched: {}\n", perft.nodes),
        Event::Analyst(_) => format!("info string {}", Reply::new(event, Locale::default())),
        Event::Warning(warning) => format!("info string warning {warning}"),
        _ => return None,
    })
}

/// UCCI's answer to `probe`, from the last report on that position if there is one.
pub fn pophash(known: Option<&SearchInfo>, ranks: Ranks) -> String {
    let Some(SearchInfo { progress, score, line, .. }) = known else { return "pophash".into() };
    let bound = format!("{} depth {}", ucci_score(*score), progress.depth);
    format!("pophash bestmove {} lowerbound {bound} upperbound {bound}", ranks.write(line[0].mv))
}

fn uci_info(info: &SearchInfo, ranks: Ranks, shows_wdl: bool) -> String {
    let Progress { depth, seldepth, nodes, time, hashfull } = info.progress;
    let (unit, amount) = score::measure(info.score);
    let [wins, draws, losses] = wdl(info.chance);
    let wdl = if shows_wdl { format!(" wdl {wins} {draws} {losses}") } else { String::new() };
    format!(
        "info depth {depth} seldepth {} multipv {} score {unit} {amount}{wdl} nodes {nodes} nps {} \
         hashfull {hashfull} time {} pv{}",
        seldepth.max(depth as usize),
        info.rank.unwrap_or(1),
        info.progress.nodes_per_second(),
        time.as_millis(),
        moves(info, ranks),
    )
}

fn ucci_info(info: &SearchInfo, ranks: Ranks) -> String {
    let Progress { depth, nodes, time, .. } = info.progress;
    let rank = info.rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    format!(
        "info depth {depth}{rank} score {} nodes {nodes} nps {} time {} pv{}",
        ucci_score(info.score),
        info.progress.nodes_per_second(),
        time.as_millis(),
        moves(info, ranks),
    )
}

fn moves(info: &SearchInfo, ranks: Ranks) -> String {
    info.line.iter().map(|notated| format!(" {}", ranks.write(notated.mv))).collect()
}

fn ucci_score(score: Score) -> Score {
    match score::mate_moves(score) {
        Some(moves @ 1..) => UCCI_MATE - (2 * moves - 1),
        Some(moves) => -UCCI_MATE - 2 * moves,
        None => score.clamp(-UCCI_MATE / 2, UCCI_MATE / 2),
    }
}

/// Wins, draws and losses in a thousand games. Each game counts as two halves, either won with
/// this chance, so the points come to it.
fn wdl(chance: Chance) -> [u32; 3] {
    let both_halves = |chance: Chance| (1000.0 * chance.share().powi(2)).round() as u32;
    let wins = both_halves(chance);
    let losses = both_halves(chance.of_opponent());
    [wins, 1000 - wins - losses, losses]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_draws_and_losses_make_a_thousand_and_follow_the_chance() {
        assert_eq!(wdl(Chance::new(0.5)), [250, 500, 250]);
        assert_eq!(wdl(Chance::new(1.0)), [1000, 0, 0]);
        let chance = |thousandths: u32| Chance::new(f64::from(thousandths) / 1000.0);
        for thousandths in 0..1000 {
            let [wins, draws, losses] = wdl(chance(thousandths));
            assert_eq!(wdl(chance(thousandths).of_opponent()), [losses, draws, wins]);
            assert!(wdl(chance(thousandths + 1))[0] >= wins);
        }
    }
}
