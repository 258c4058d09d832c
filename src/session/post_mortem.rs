//! `review` in Snake: naming the step that lost the game.

use web_time::Instant;

use super::context::Context;
use super::event::{Event, Reviewed};
use super::game::{Session, notate, notate_line};
use super::grade::Grade;
use super::problem::Warning;
use crate::games::Snake;
use crate::games::snake::{self, PostMortem, Rescue};
use crate::model::{Game, NodeId};
use crate::search::Limits;

/// For the whole game, if no limit is given.
const USUAL_NODES: u64 = 3_000_000;

impl Session<Snake> {
    pub fn post_mortem(&mut self, annotate: bool, limits: Limits, context: &mut Context) {
        context.sink.thinking();
        let tree = self.tree();
        let nodes = tree.path(NodeId::ROOT, self.record.line_end(self.record.cursor));
        let steps: Vec<_> = nodes.iter().filter_map(|&node| tree.mv(node).copied()).collect();
        let mut game = self.record.start.clone();
        steps.iter().for_each(|&step| game.play(step));

        let started = Instant::now();
        let is_stopped = || {
            context.signals.is_stopped()
                || limits.movetime.is_some_and(|time| started.elapsed() >= time)
        };
        let max_nodes = limits.nodes.unwrap_or(USUAL_NODES);
        let Some(PostMortem { rescue, is_certain }) =
            snake::post_mortem(&game, max_nodes, &is_stopped)
        else {
            return;
        };
        if !is_certain {
            context.sink.send(Warning::LaterRescue.into());
        } else if rescue.is_none() {
            context.sink.send(Warning::NoRescue.into());
        }
        // A game that can be saved after its last step is not lost yet.
        let Some(Rescue { ply, line }) = rescue.filter(|rescue| rescue.ply < steps.len()) else {
            return;
        };
        steps[ply..].iter().for_each(|_| game.undo());
        context.sink.send(Event::Reviewed(Box::new(Reviewed {
            node: nodes[ply],
            ply: ply + 1,
            mv: notate(&game, steps[ply], context.notation),
            by: None,
            score: None,
            best_score: None,
            chance: 0,
            loss: 100,
            best: notate(&game, line[0], context.notation),
            line: notate_line(&game, line.iter().copied(), context.notation),
            grade: Grade::Blunder,
        })));
        if annotate && !context.signals.is_stopped() {
            let tree = &mut self.record.tree;
            tree.annotate(nodes[ply], |it| it.mark = it.mark.or(Grade::Blunder.mark()));
            tree.add_line(ply.checked_sub(1).map_or(NodeId::ROOT, |before| nodes[before]), line);
        }
    }
}
