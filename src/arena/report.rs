//! What a person reads: progress on standard error, and the summary's text.

use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};

use super::played::{Played, Run};
use super::summary::{Contestant, Reasons, Summary};
use crate::external::Fault;
use crate::model::{Side, escaped};
use crate::stats::{Elo, SprtStatus};

const BAR: &str = "{bar:20} {pos}/{len}, {eta} left  {wide_msg}";
const ENDLESS_BAR: &str = "{pos} games in {elapsed}  {wide_msg}";

pub enum Progress {
    Bar(ProgressBar),
    /// A line for each game, where standard error is no terminal.
    Lines,
    Quiet,
}

impl Progress {
    pub fn new(games: Option<u64>, is_quiet: bool) -> Self {
        if is_quiet {
            return Self::Quiet;
        }
        let (bar, template) = match games {
            Some(games) => (ProgressBar::new(games), BAR),
            None => (ProgressBar::no_length(), ENDLESS_BAR),
        };
        if !io::stderr().is_terminal() || bar.is_hidden() {
            return Self::Lines;
        }
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.tick();
        Self::Bar(bar)
    }

    /// Shows a game that `summary` has counted. A forfeit is always told.
    pub fn show(&self, game: &Played, summary: &Summary) {
        let name = |side| &summary.engines[game.engine(side)].name;
        let Played { number, decision, .. } = game;
        let reason = decision.termination.name();
        for (side, fault) in decision.forfeits() {
            self.say(&format!(
                "game {number}: {} forfeits ({}): {fault}",
                name(side),
                fault.name()
            ));
        }
        match self {
            Self::Bar(bar) => {
                bar.set_message(running_score(summary));
                bar.inc(1);
            }
            Self::Lines => self.say(&format!(
                "game {number}: {} {} {} ({reason}){}  {}",
                name(Side::First),
                decision.result(),
                name(Side::Second),
                game.runs.map(runs_text).unwrap_or_default(),
                running_score(summary),
            )),
            Self::Quiet => {}
        }
    }

    /// Counts one piece of work, whose `output` may go to the bar's terminal.
    pub fn step<T>(&self, output: impl FnOnce() -> T) -> T {
        let Self::Bar(bar) = self else { return output() };
        bar.inc(1);
        bar.suspend(output)
    }

    pub fn say(&self, line: &str) {
        let write = || drop(io::stderr().write_all(format!("{}\n", escaped(line)).as_bytes()));
        match self {
            Self::Bar(bar) => bar.suspend(write),
            _ => write(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Self::Bar(bar) = self {
            bar.finish_and_clear();
        }
    }
}

fn runs_text([first, second]: [Run; 2]) -> String {
    format!("  {} in {} steps, {} in {}", first.score, first.steps, second.score, second.steps)
}

fn running_score(summary: &Summary) -> String {
    let [wins, draws, losses] = summary.results();
    let elo = match Elo::of(summary.pairs) {
        Elo { elo: Some(elo), elo_error: Some(error), .. } => {
            format!("  Elo {elo:+.0} +/- {error:.0}")
        }
        _ => String::new(),
    };
    let llr = summary.standing().map(|standing| format!("  LLR {:.2}", standing.llr));
    format!("+{wins} ={draws} -{losses}{elo}{}", llr.unwrap_or_default())
}

pub fn text(summary: &Summary) -> String {
    let [wins, draws, losses] = summary.results();
    let score =
        summary.score().map(|score| format!(" ({:.1}%)", 100.0 * score)).unwrap_or_default();
    let pairs = summary.pairs.map(|count| count.to_string()).join(", ");
    let mut lines = vec![
        summary.title(),
        format!("Games  {}: {wins} won, {draws} drawn, {losses} lost{score}", summary.games()),
    ];
    if !summary.is_of_snake() {
        lines.push(format!("Pairs  {pairs} with 0, 0.5, 1, 1.5, 2 points"));
    }
    lines.push(format!("Elo    {}", elo_text(Elo::of(summary.pairs))));
    if let Some((sprt, SprtStatus { llr, lower, upper, accepted })) =
        summary.sprt.zip(summary.standing())
    {
        let verdict = accepted.map_or("undecided".into(), |name| format!("{name} accepted"));
        let test = format!("H0 {} against H1 {}", sprt.elo0, sprt.elo1);
        lines.push(format!("SPRT   {test}: LLR {llr:.2} ({lower:.2}, {upper:.2}), {verdict}"));
    }
    if draws > 0 {
        lines.push(format!("Draws  {}", reasons_text(&summary.draws_by)));
    }
    lines.extend(summary.engines.iter().map(|engine| engine_text(engine, summary)));
    for Contestant { name, losses_by, .. } in &summary.engines {
        let count: u64 = Fault::OF_PROTOCOL.iter().filter_map(|&name| losses_by.get(name)).sum();
        if count > 0 {
            lines.push(format!(
                "Warning: {name} lost {count} by faults, not by play, and the score counts them."
            ));
        }
    }
    if summary.interrupted {
        lines.push("Not all games were played.".into());
    }
    lines.iter().map(|line| escaped(line)).collect::<Vec<_>>().join("\n")
}

fn elo_text(Elo { elo, elo_low, elo_high, elo_error }: Elo) -> String {
    let Some(elo) = elo else { return "unknown until both engines score in whole pairs".into() };
    if elo_low.or(elo_high).is_none() {
        return format!("{elo:+.1} (too few different pairs for an interval)");
    }
    let error = elo_error.map(|error| format!(" +/- {error:.1}")).unwrap_or_default();
    let low = elo_low.unwrap_or(f64::NEG_INFINITY);
    let high = elo_high.unwrap_or(f64::INFINITY);
    format!("{elo:+.1}{error} (95%: {low:+.1} to {high:+.1})")
}

fn engine_text(engine: &Contestant, summary: &Summary) -> String {
    let Contestant { name, losses_by, effort, .. } = engine;
    let losses = if losses_by.is_empty() {
        "no losses".into()
    } else {
        format!("lost by {}", reasons_text(losses_by))
    };
    let mut parts = Vec::new();
    if let Some([score, steps]) = summary.means(engine) {
        parts.push(format!("mean score {score:.2}, mean steps {steps:.1}"));
    }
    parts.push(losses);
    if effort.moves > 0 {
        parts.push(format!("{:.1} ms a move", 1000.0 * effort.seconds / effort.moves as f64));
    }
    parts.extend(effort.nodes_a_second().map(|rate| format!("{rate} nodes a second")));
    format!("{name}: {}", parts.join("; "))
}

fn reasons_text(reasons: &Reasons) -> String {
    reasons.iter().map(|(reason, count)| format!("{reason} {count}")).collect::<Vec<_>>().join(", ")
}
