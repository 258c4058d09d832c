//! `boardline bench`: how fast the engine runs its commands, in this process.

use std::io::Write;
use std::time::Instant;

use super::error::BenchError;
use crate::protocol::{self, Engine};
use crate::session::{Event, Problem};

struct Work {
    name: &'static str,
    setup: &'static [&'static str],
    /// The commands that are timed, and how often.
    commands: &'static [&'static str],
    rounds: u64,
}

const WORKS: &[Work] = &[
    Work {
        name: "xiangqi perft 5",
        setup: &["newgame xiangqi"],
        commands: &["perft 5"],
        rounds: 1,
    },
    Work {
        name: "xiangqi search",
        setup: &["newgame xiangqi seed=1", "move h2e2 h9g7 h0g2 i9h9"],
        commands: &["go nodes 2000000"],
        rounds: 1,
    },
    Work {
        name: "gomoku search",
        setup: &["newgame gomoku size=15 seed=1", "move 8,2 6,4 7,7"],
        commands: &["go nodes 2000000"],
        rounds: 1,
    },
    Work {
        name: "snake move, undo",
        setup: &["newgame snake seed=1"],
        commands: &["move u", "undo"],
        rounds: 500_000,
    },
    Work {
        name: "gomoku place, undo",
        setup: &["newgame gomoku"],
        commands: &["place 7 8", "undo"],
        rounds: 500_000,
    },
    Work {
        name: "xiangqi move, undo",
        setup: &["newgame xiangqi"],
        commands: &["move h2e2", "undo"],
        rounds: 500_000,
    },
];

pub fn run(out: &mut dyn Write) -> Result<(), BenchError> {
    writeln!(
        out,
        "{:<20} {:>11} {:<8} {:>8} {:>17}",
        "work", "count", "", "seconds", "millions a second"
    )?;
    for work in WORKS {
        let mut engine = Engine::new();
        work.setup.iter().try_for_each(|line| run_line(&mut engine, line).map(drop))?;
        let mut nodes = None;
        let started = Instant::now();
        for line in (0..work.rounds).flat_map(|_| work.commands) {
            nodes = run_line(&mut engine, line)?;
        }
        let seconds = started.elapsed().as_secs_f64();
        let (count, unit) = nodes
            .map_or((work.rounds * work.commands.len() as u64, "commands"), |nodes| {
                (nodes, "nodes")
            });
        let rate = count as f64 / seconds / 1e6;
        writeln!(out, "{:<20} {count:>11} {unit:<8} {seconds:>8.3} {rate:>17.2}", work.name)?;
    }
    Ok(())
}

/// Returns the nodes that the command counted, if it counts any.
fn run_line(engine: &mut Engine, line: &str) -> Result<Option<u64>, Problem> {
    let mut nodes = None;
    if let Some(command) = protocol::parse(line)? {
        engine.execute(&command, &mut |event| match event {
            Event::Info(info) => nodes = Some(info.progress.nodes),
            Event::Perft(perft) => nodes = Some(perft.nodes),
            _ => {}
        })?;
    }
    Ok(nodes)
}
