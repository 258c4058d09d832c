//! The replies about a game, its tree and its position.

use strum::IntoEnumIterator;

use super::{Out, plain, texts, unless_empty};
use crate::games::{AnyMove, Effect, NamedOpening, View, gomoku, snake, xiangqi};
use crate::library::MergeCounts;
use crate::locale;
use crate::locale::Words;
use crate::model::{Cell, GameKind};
use crate::protocol::fields::{Fields, Form};
use crate::protocol::typed::{self, Letters, Phase, ResultOf, Status};
use crate::records::NewGame;
use crate::session::{At, Board, HighScore, Legal, Next, Node, NotatedMove, Over, Played, State};

pub fn settings(out: Out<&NewGame, impl Fields>) {
    out.word("name", NewGame::kind).pairs(NewGame::list, || {
        let settings = GameKind::iter().flat_map(NewGame::keys);
        settings.map(|setting| (setting.key, typed::of_domain(setting.domain))).collect()
    });
}

pub fn played(out: Out<&Played, impl Fields>) {
    out.word("move", |it| it.mv.mv).maybe("by", |it| it.by);
    out.maybe_part(
        |it| match it.effect {
            Effect::Step { head, food, score, length } => Some((head, food, score, length)),
            _ => None,
        },
        snake_step,
    );
    out.maybe("number", |it| match it.effect {
        Effect::Stone { number } => Some(number),
        _ => None,
    })
    .maybe("captured", |it| match it.effect {
        Effect::Piece { captured, .. } => Some(captured?.letter().to_string()),
        _ => None,
    })
    .flag("check", |it| matches!(it.effect, Effect::Piece { is_check: true, .. }))
    .maybe("text", |it| it.mv.text.as_ref());
}

fn snake_step(out: Out<(Cell, Option<Cell>, u32, usize), impl Fields>) {
    out.with("head", |(head, ..)| head)
        .with("food", |(_, food, ..)| food)
        .with("score", |(.., score, _)| score)
        .with("length", |(.., length)| length);
}

pub fn result(out: Out<&Over, impl Fields>) {
    out.word("outcome", |it| ResultOf(it.game, it.outcome.result))
        .with("reason", |it| it.outcome.reason)
        .maybe("score", |it| it.score)
        .maybe_list(Form::Keyed, "line", |it| unless_empty(&it.line))
        .maybe("dropped", |it| (it.dropped > 0).then_some(it.dropped));
}

pub fn stalled(out: Out<u64, impl Fields>) {
    out.with("steps", |steps| steps);
}

pub fn at(out: Out<&At, impl Fields>) {
    out.with("node", |it| it.node).with("ply", |it| it.ply).with("last", |it| it.last);
}

pub fn node(out: Out<&Node, impl Fields>) {
    out.with("id", |it| it.id)
        .with("parent", |it| it.parent)
        .with("ply", |it| it.ply)
        .with("move", |it| it.mv.as_ref().map(|notated| notated.mv))
        .maybe("fen", |it| it.fen.as_ref())
        .maybe("mark", |it| it.annotation.mark)
        .maybe("comment", |it| Some(&it.annotation.comment).filter(|text| !text.is_empty()))
        .maybe("text", |it| it.mv.as_ref()?.text.as_ref())
        .maybe("outcome", |it| Some(ResultOf(it.game, it.result()?)))
        .maybe("reason", |it| Some(it.outcome?.reason))
        .flag("end", |it| {
            let is_ended_by_result = it.parent.is_some() && it.result().is_some();
            it.annotation.is_last_played && !is_ended_by_result
        });
}

pub fn next(out: Out<&Next, impl Fields>) {
    out.word("move", |it| it.mv.mv)
        .with("node", |it| it.node)
        .with("lines", |it| it.lines)
        .maybe("label", |it| it.label.as_ref())
        .maybe("mark", |it| it.mark)
        .maybe("text", |it| it.mv.text.as_ref());
}

pub fn merged(out: Out<&MergeCounts, impl Fields>) {
    out.with("games", |it| it.games)
        .with("moves", |it| it.moves)
        .flag("stopped", |it| it.is_stopped);
}

pub fn tag(out: Out<(&String, &String), impl Fields>) {
    out.word("name", |(name, _)| name).with("value", |(_, value)| value);
}

pub fn state(out: Out<&State, impl Fields>) {
    out.with("game", |it| it.view.kind())
        .with("status", |it| if it.over.is_some() { Status::Over } else { Status::Playing })
        .with("moves", |it| it.ply)
        .part(|it| &it.view, view)
        .with("node", |it| it.node)
        .list(Form::Keyed, "next", |it| &it.next)
        .with("redo", |it| it.redo)
        .in_json("aid", |it| it.aid)
        .in_json("ticking", |it| it.running.map(|_| true))
        .maybe_list(Form::Keyed, "clocks", |it| it.clocks)
        .with("actor", |it| it.actor)
        .with("engine", |it| it.engine)
        .with("running", |it| it.running)
        .maybe("mode", |it| it.mode)
        .with("revision", |it| it.revision)
        .maybe_list(Form::Keyed, "labels", |it| {
            it.view.kind().has_two_sides().then_some(&it.labels)
        });
}

fn view(out: Out<&View, impl Fields>) {
    out.with("size", View::size)
        .with("cells", |it| match it {
            View::Snake(it) => Letters(it.cells.letters(snake::Content::letter)),
            View::Gomoku(it) => Letters(it.cells.letters(gomoku::Content::letter)),
            View::Xiangqi(it) => Letters(it.cells.letters(xiangqi::Piece::letter_or_dot)),
        })
        .maybe("turn", |it| it.kind().colour(it.turn()))
        .maybe_part(|it| if let View::Snake(it) = it { Some(it) } else { None }, snake_view)
        .maybe_part(|it| if let View::Gomoku(it) = it { Some(it) } else { None }, gomoku_view)
        .maybe_part(|it| if let View::Xiangqi(it) = it { Some(it) } else { None }, xiangqi_view);
}

fn snake_view(out: Out<&snake::View, impl Fields>) {
    out.list(Form::Keyed, "body", |it| &it.body)
        .with("food", |it| it.food)
        .with("heading", |it| it.heading)
        .with("score", |it| it.score)
        .with("length", |it| it.body.len())
        .with("tick", |it| it.tick);
}

fn gomoku_view(out: Out<&gomoku::View, impl Fields>) {
    out.with("last", |it| it.last.map(AnyMove::Gomoku))
        .maybe_list(Form::Keyed, "forbidden", |it| it.forbidden.as_ref())
        .maybe_part(|it| it.opening.as_ref(), opening_rule);
}

fn opening_rule(out: Out<&gomoku::OpeningView, impl Fields>) {
    out.with("phase", Phase)
        .with("player", |it| it.player)
        .with("black", |it| it.black)
        .maybe("declared", |it| it.declared)
        .in_json("due", |it| match it.step {
            Some(gomoku::OpeningStep::Offer { count, .. }) => Some(count),
            _ => None,
        })
        .in_json("duty", |it| it.step.as_ref().map(|_| true))
        .maybe_list(Form::Keyed, "offers", |it| unless_empty(&it.offers));
}

fn xiangqi_view(out: Out<&xiangqi::View, impl Fields>) {
    out.with("last", |it| it.last.map(AnyMove::Xiangqi)).with("check", |it| it.is_check);
}

pub fn legal(out: Out<&Legal, impl Fields>) {
    out.list(Form::Bare, "moves", |it| plain(&it.moves))
        .maybe_list(Form::Keyed, "safe", |it| it.safe.as_ref())
        .maybe_list(Form::Keyed, "text", |it| texts(&it.moves))
        .flag("pass", |it| it.may_pass);
}

pub fn history(out: Out<&[NotatedMove], impl Fields>) {
    out.list(Form::Bare, "moves", plain).maybe_list(Form::Keyed, "text", texts);
}

pub fn fen(out: Out<&String, impl Fields>) {
    out.word("fen", |fen| fen);
}

pub fn opening(out: Out<NamedOpening, impl Fields>) {
    let locale = out.locale;
    out.with("code", |it| it.to_string())
        .with("name", |it| it.words(locale))
        .maybe("ecco", |it| Some(it.ecco()?.to_string()));
}

pub fn board(out: Out<&Board, impl Fields>) {
    let locale = out.locale;
    out.list(Form::Block, "lines", |it| {
        it.rows.iter().cloned().chain([locale::caption(&it.view, it.outcome, locale)])
    });
}

pub fn high_score(out: Out<&HighScore, impl Fields>) {
    out.with("rank", |it| it.rank)
        .with("score", |it| it.score)
        .with("steps", |it| it.steps)
        .with("date", |it| &it.date)
        .with("settings", |it| &it.settings)
        .flag("new", |it| it.is_new)
        .in_json("current", |it| it.is_current.then_some(true))
        .in_json("time", |it| it.time);
}
