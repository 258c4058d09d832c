//! The replies of searches, reviews and solvers.

use super::{Out, plain, texts};
use crate::games::AnyMove;
use crate::protocol::fields::{Fields, Form};
use crate::protocol::typed::Measured;
use crate::search::{Score, score};
use crate::session::{
    Accuracy, AnalystKind, BestMove, Guessed, Perft, Reviewed, SearchInfo, Solved, Thinker,
};

pub fn analyst(out: Out<&Thinker, impl Fields>) {
    out.word("kind", |it| match it {
        Thinker::External(_) => AnalystKind::External,
        Thinker::Builtin(_) => AnalystKind::Builtin,
    })
    .maybe(
        "name",
        |it| if let Thinker::External(name) = it { Some(name.to_string()) } else { None },
    )
    .maybe("why", |it| if let Thinker::Builtin(why) = it { Some(*why) } else { None });
}

pub fn info(out: Out<&SearchInfo, impl Fields>) {
    out.with_as(Form::Spaced, "depth", |it| it.progress.depth)
        .maybe_as(Form::Spaced, "multipv", |it| it.rank)
        .with_as(Form::Spaced, "score", |it| Measured(it.score))
        .with_as(Form::Spaced, "nodes", |it| it.progress.nodes)
        .with_as(Form::Spaced, "nps", |it| it.progress.nodes_per_second())
        .with_as(Form::Spaced, "time", |it| it.progress.time)
        .with_as(Form::JsonOnly, "chance", |it| it.chance.percent())
        // The line runs to the end of an `info` line, so nothing can follow it.
        .list(Form::Spaced, "pv", |it| plain(&it.line))
        .maybe_list(Form::JsonOnly, "text", |it| texts(&it.line));
}

pub fn best_move(out: Out<&BestMove, impl Fields>) {
    out.word("move", |it| it.best.mv).maybe("text", |it| it.best.text.as_ref());
}

pub fn reviewed(out: Out<&Reviewed, impl Fields>) {
    out.word("move", |it| it.mv.mv).with("ply", |it| it.ply).maybe("by", |it| it.by);
    for unit in ["cp", "mate"] {
        out.maybe(unit, |it| {
            let (own, amount) = score::measure(it.score?);
            (own == unit).then_some(amount)
        });
    }
    out.with("chance", |it| it.chance)
        .with("loss", |it| it.loss)
        .with("best", |it| it.best.mv)
        .with("grade", |it| it.grade)
        .with("node", |it| it.node)
        .maybe_as(Form::JsonOnly, "value", |it| it.score)
        .maybe_as(Form::JsonOnly, "bestvalue", |it| it.best_score)
        .maybe("text", |it| it.mv.text.as_ref())
        .maybe("besttext", |it| it.best.text.as_ref())
        .list(Form::Keyed, "pv", |it| plain(&it.line))
        .maybe_list(Form::Keyed, "pvtext", |it| texts(&it.line));
}

pub fn accuracy(out: Out<&Accuracy, impl Fields>) {
    out.word("side", |it| it.colour)
        .maybe("percent", |it| it.percent)
        .with("inaccuracies", |it| it.inaccuracies)
        .with("mistakes", |it| it.mistakes)
        .with("blunders", |it| it.blunders)
        .flag("stopped", |it| it.is_stopped);
}

pub fn solution(out: Out<&Solved, impl Fields>) {
    out.word("verdict", |it| it.verdict)
        .maybe("moves", |it| it.moves)
        .maybe_list(Form::Keyed, "pv", |it| {
            if it.moves.is_none() && it.line.is_empty() { None } else { Some(plain(&it.line)) }
        })
        .flag("shortest", |it| it.is_shortest)
        .maybe_list(Form::Keyed, "text", |it| texts(&it.line));
}

pub fn guessed(out: Out<&Guessed, impl Fields>) {
    out.word("move", |it| it.mv.mv)
        .with("verdict", |it| it.verdict)
        .flag("longer", |it| it.is_longer)
        .with_as(Form::JsonOnly, "proof", |it| it.is_by_proof)
        .maybe("text", |it| it.mv.text.as_ref())
        .maybe_list(Form::Keyed, "pv", |it| it.refutation.as_deref().map(plain))
        .maybe_list(Form::Keyed, "pvtext", |it| texts(it.refutation.as_deref()?));
}

pub fn eval(out: Out<Score, impl Fields>) {
    out.with("cp", |score| score);
}

pub fn divide(out: Out<(AnyMove, u64), impl Fields>) {
    out.word("move", |(mv, _)| mv).with("nodes", |(_, nodes)| nodes);
}

pub fn perft(out: Out<&Perft, impl Fields>) {
    out.with("depth", |it| it.depth)
        .with("nodes", |it| it.nodes)
        .with("time", |it| it.time)
        .flag("stopped", |it| it.is_stopped);
}
