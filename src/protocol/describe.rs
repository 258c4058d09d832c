//! The keyword and the fields of each event's reply.

use std::time::Duration;

use strum::VariantNames;

use super::fields::{Fields, Form, Value};
use crate::games::xiangqi::text::notation::{Mismatch, NotationError};
use crate::games::{AnyMove, Effect, GameError, View, gomoku, snake, xiangqi};
use crate::library::{Entry, GameFacts};
use crate::locale::{self, Locale, Words};
use crate::model::{Colour, Domain, GameKind, Mark, NodeId, printable};
use crate::records::Assumed;
use crate::search::score;
use crate::session::{
    Event, HighScore, Legal, Node, NotatedMove, OptionInfo, Over, Played, Problem, Reviewed,
    SearchInfo, SettingInfo, Solved, State,
};

/// Raised only by a change that would break a program written against an earlier release.
const VERSION: u32 = 1;

pub fn event<'f, F: Fields>(event: &Event, locale: Locale, out: &'f mut F) -> &'f mut F {
    match event {
        Event::Ready | Event::Declined => out,
        Event::Id => out
            .with("name", "boardline")
            .with("version", env!("CARGO_PKG_VERSION"))
            .with("protocol", VERSION),
        Event::Games => out.list(Form::Bare, "names", GameKind::VARIANTS.iter().copied()),
        Event::Commands(names) => {
            out.list(Form::Bare, "names", names.iter().map(|name| name.name()))
        }
        Event::Option(info) => option(info, out),
        Event::Setting(info) => setting(info, locale, out),
        Event::Help(text) | Event::Export(text) => out.list(Form::Block, "lines", text.lines()),
        Event::Game(game) => {
            out.word("name", game.kind().name());
            for (key, value) in game.list() {
                out.with(key, &value);
            }
            out
        }
        Event::Opened(summary) => {
            out.with("format", Value::Word(summary.format.into())).with("game", summary.game);
            out.with("games", summary.games).with("moves", summary.moves);
            let skipped = summary.skipped.iter().map(|&kind| Value::Word(kind.into()));
            if !summary.skipped.is_empty() {
                out.list(Form::Keyed, "skipped", skipped);
            }
            guesses(summary.encoding, &summary.assumed, out)
        }
        Event::Played(played) => self::played(played, out),
        Event::Over(over) => result(over, out),
        Event::Stalled(steps) => out.with("steps", *steps),
        Event::At(at) => {
            out.with("node", at.node.number()).with("ply", at.ply).with("last", at.last)
        }
        Event::Node(node) => self::node(node, out),
        Event::Tag { name, value } => out.word("name", name).with("value", value),
        Event::State(state) => self::state(state, out),
        Event::Legal(legal) => self::legal(legal, out),
        Event::History(moves) => {
            texts(Form::Keyed, moves, out.list(Form::Bare, "moves", plain(moves)))
        }
        Event::Fen(fen) => out.word("fen", fen),
        Event::Board(board) => {
            let caption = locale::caption(&board.view, board.outcome, locale);
            out.list(Form::Block, "lines", board.rows.iter().chain([&caption]))
        }
        Event::Entry(entry) => self::entry(entry, locale, out),
        Event::Book(notated, tally) => out
            .word("move", notated.mv)
            .with("games", tally.games)
            .with("wins", tally.wins)
            .with("draws", tally.draws)
            .with("losses", tally.losses)
            .maybe("text", notated.text.as_ref()),
        Event::Info(info) => search_info(info, out),
        Event::BestMove(choice) => {
            out.word("move", choice.best.mv).maybe("text", choice.best.text.as_ref())
        }
        Event::Reviewed(reviewed) => self::reviewed(reviewed, out),
        Event::Accuracy(accuracy) => out
            .word("side", accuracy.colour.name())
            .with("percent", accuracy.percent)
            .with("inaccuracies", accuracy.inaccuracies)
            .with("mistakes", accuracy.mistakes)
            .with("blunders", accuracy.blunders)
            .flag("stopped", accuracy.is_stopped),
        Event::Solved(solved) => solution(solved, out),
        Event::Eval(score) => out.with("cp", *score),
        Event::Divide { mv, nodes } => out.word("move", *mv).with("nodes", *nodes),
        Event::Perft(perft) => out
            .with("depth", perft.depth)
            .with("nodes", perft.nodes)
            .with("time", millis(perft.time))
            .flag("stopped", perft.is_stopped),
        Event::HighScore(HighScore { rank, score, steps, date, time, settings, is_new }) => out
            .with("rank", *rank)
            .with("score", *score)
            .with("steps", *steps)
            .with("date", date)
            .with("settings", settings)
            .flag("new", *is_new)
            .in_json("time", *time),
        Event::Warning(warning) => out.word("message", &*printable(&warning.words(locale))),
    }
}

/// The code and the message, and in JSON the facts, so that no client need read the message.
pub fn problem(problem: &Problem, locale: Locale, out: &mut impl Fields) {
    out.word("code", problem.code().name()).word("message", &*printable(&problem.words(locale)));
    let mut fact = |key, value: Value| out.one(Form::JsonOnly, key, value);
    fact("reason", Value::Text(&locale::reason(problem, locale)));
    if let Some(number) = problem.move_number() {
        fact("index", number.into());
    }
    match problem.game_error() {
        Some(GameError::Gomoku(gomoku::TextError::Forbidden { point, foul, .. })) => {
            fact("foul", Value::Word(foul.into()));
            fact("square", point.cell().into());
        }
        Some(GameError::Gomoku(gomoku::TextError::Occupied { point, .. })) => {
            fact("square", point.cell().into());
        }
        Some(GameError::Xiangqi(xiangqi::TextError::Notation(
            NotationError::Illegal(illegal)
            | NotationError::Mismatch(_, Mismatch::Illegal(illegal)),
        ))) => {
            if let Some(square) = illegal.reason.square() {
                fact("square", Value::Word(&square.to_string()));
            }
        }
        _ => {}
    }
    if let Problem::Record(error) = problem {
        for (key, number) in [("lineno", error.line()), ("games", error.games())] {
            if let Some(number) = number {
                fact(key, number.into());
            }
        }
    }
}

fn guesses<'f, F: Fields>(encoding: &str, assumed: &[Assumed], out: &'f mut F) -> &'f mut F {
    out.with("encoding", encoding);
    if !assumed.is_empty() {
        out.list(Form::Keyed, "assumed", assumed.iter().map(|&what| Value::Word(what.into())));
    }
    out
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn plain(moves: &[NotatedMove]) -> impl Iterator<Item = AnyMove> {
    moves.iter().map(|notated| notated.mv)
}

/// Adds `text`, if the moves are in a notation.
fn texts<'f, F: Fields>(form: Form, moves: &[NotatedMove], out: &'f mut F) -> &'f mut F {
    if moves.first().is_none_or(|first| first.text.is_none()) {
        return out;
    }
    out.list(form, "text", moves.iter().map(|notated| notated.text.as_ref()))
}

fn bounds<F: Fields>(domain: Domain, out: &mut F) -> &mut F {
    match domain.bounds() {
        Some((min, max)) => out.with("min", min).with("max", max),
        None => out,
    }
}

fn option<'f, F: Fields>(info: &OptionInfo, out: &'f mut F) -> &'f mut F {
    let kind = match info.domain {
        Domain::Number { .. } | Domain::Size { .. } => "number",
        Domain::Switch => "switch",
        Domain::Choice(_) => "choice",
        Domain::Other => "text",
    };
    out.word("name", info.name.name()).with("kind", kind).with("default", &info.default);
    if let Domain::Choice(choices) = info.domain {
        out.list(Form::Keyed, "choices", choices.iter().copied());
    }
    bounds(info.domain, out).with("value", info.value.as_ref())
}

fn setting<'f, F: Fields>(info: &SettingInfo, locale: Locale, out: &'f mut F) -> &'f mut F {
    let SettingInfo { game, setting, default } = info;
    out.word("name", setting.key)
        .list(Form::Keyed, "choices", setting.domain.choices().iter().copied())
        .with("about", locale::about_setting(*game, setting.key, locale).as_ref())
        .with("default", default.as_ref());
    bounds(setting.domain, out)
}

fn played<'f, F: Fields>(played: &Played, out: &'f mut F) -> &'f mut F {
    out.word("move", played.mv.mv).maybe("by", played.by.map(Colour::name));
    match played.effect {
        Effect::None => out,
        Effect::Step { head, food, score, length } => {
            out.with("head", head).with("food", food).with("score", score).with("length", length)
        }
        Effect::Stone { number } => out.with("number", number),
        Effect::Piece { captured, is_check } => {
            let letter = captured.map(|piece| piece.letter().to_string());
            out.maybe("captured", letter.as_ref()).flag("check", is_check)
        }
    }
    .maybe("text", played.mv.text.as_ref())
}

fn result<'f, F: Fields>(over: &Over, out: &'f mut F) -> &'f mut F {
    out.word("outcome", over.outcome.result.name(over.game))
        .with("reason", over.outcome.reason.name())
        .maybe("score", over.score);
    if !over.line.is_empty() {
        out.list(Form::Keyed, "line", over.line.iter().copied());
    }
    out.maybe("dropped", (over.dropped > 0).then_some(over.dropped))
}

fn node<'f, F: Fields>(node: &Node, out: &'f mut F) -> &'f mut F {
    let comment = &node.annotation.comment;
    let is_ended_by_result = node.parent.is_some() && node.result().is_some();
    out.with("id", node.id.number())
        .with("parent", node.parent.map(NodeId::number))
        .with("ply", node.ply)
        .with("move", node.mv.as_ref().map(|notated| notated.mv))
        .maybe("fen", node.fen.as_ref())
        .maybe("mark", node.annotation.mark.map(Mark::symbol))
        .maybe("comment", (!comment.is_empty()).then_some(comment))
        .maybe("text", node.mv.as_ref().and_then(|notated| notated.text.as_ref()))
        .maybe("outcome", node.result().map(|result| result.name(node.game)))
        .maybe("reason", node.outcome.map(|outcome| outcome.reason.name()))
        .flag("end", node.annotation.is_last_played && !is_ended_by_result)
}

fn entry<'f, F: Fields>(entry: &Entry, locale: Locale, out: &'f mut F) -> &'f mut F {
    out.with("game", entry.game);
    match &entry.facts {
        Ok(facts) => game_facts(facts, out),
        Err(error) => out.with("error", error.code().name()).with("message", &error.words(locale)),
    };
    let file = entry.file.as_ref().map(|file| file.to_string_lossy().into_owned());
    out.maybe("file", file.as_ref())
}

fn game_facts<'f, F: Fields>(facts: &GameFacts, out: &'f mut F) -> &'f mut F {
    out.with("plies", facts.plies)
        .with("result", facts.result.map(|result| result.name(facts.kind)));
    for (colour, name) in &facts.players {
        out.with(colour.name(), name);
    }
    out.maybe("event", facts.event.as_ref())
        .maybe("date", facts.date.as_ref())
        .maybe("title", facts.title.as_ref());
    // Only a guess is worth its place on each line of a list.
    match facts.guessed_encoding {
        Some(encoding) => guesses(encoding, &[Assumed::Encoding], out),
        None => out,
    }
}

fn state<'f, F: Fields>(state: &State, out: &'f mut F) -> &'f mut F {
    out.with("game", state.view.kind().name())
        .with("status", if state.over.is_some() { "over" } else { "playing" })
        .with("moves", state.ply);
    view(&state.view, out)
        .with("node", state.node.number())
        .list(Form::Keyed, "next", state.next.iter().copied())
        .with("redo", state.redo)
        .in_json("aid", state.aid.map(|aid| Value::Word(aid.into())))
        .in_json("ticking", state.running.map(|_| true));
    if let Some(clocks) = state.clocks {
        out.list(Form::Keyed, "clocks", clocks.map(millis));
    }
    out.with("actor", state.actor.map(Colour::name))
        .with("engine", state.engine.map(Colour::name))
        .with("running", state.running.map(Colour::name))
        .with("revision", state.revision)
}

fn view<'f, F: Fields>(view: &View, out: &'f mut F) -> &'f mut F {
    let turn = |side| view.kind().colour(side).map(Colour::name);
    match view {
        View::Snake(view) => out
            .with("size", view.cells.size)
            .with("cells", &*view.cells.letters(snake::Content::letter))
            .list(Form::Keyed, "body", view.body.iter().copied())
            .with("food", view.food)
            .with("heading", view.heading.letter())
            .with("score", view.score)
            .with("length", view.body.len())
            .with("tick", view.tick),
        View::Gomoku(view) => {
            out.with("size", view.cells.size)
                .with("cells", &*view.cells.letters(gomoku::Content::letter))
                .with("turn", turn(view.turn))
                .with("last", view.last.map(AnyMove::Gomoku));
            if let Some(cells) = &view.forbidden {
                out.list(Form::Keyed, "forbidden", cells.iter().copied());
            }
            match &view.opening {
                Some(view) => opening(view, out),
                None => out,
            }
        }
        View::Xiangqi(view) => out
            .with("size", view.cells.size)
            .with("cells", &*view.cells.letters(xiangqi::Piece::letter_or_dot))
            .with("turn", turn(view.turn))
            .with("last", view.last.map(AnyMove::Xiangqi))
            .with("check", view.is_check),
    }
}

fn opening<'f, F: Fields>(view: &gomoku::OpeningView, out: &'f mut F) -> &'f mut F {
    out.with("phase", view.phase())
        .with("player", Value::Word(view.player.into()))
        .with("black", Value::Word(view.black.into()))
        .maybe("declared", view.declared.map(u32::from))
        .in_json("duty", view.step.as_ref().map(|_| true));
    if view.offers.is_empty() {
        out
    } else {
        out.list(Form::Keyed, "offers", view.offers.iter().copied())
    }
}

fn legal<'f, F: Fields>(legal: &Legal, out: &'f mut F) -> &'f mut F {
    out.list(Form::Bare, "moves", plain(&legal.moves));
    if let Some(safe) = &legal.safe {
        out.list(Form::Keyed, "safe", safe.iter().copied());
    }
    texts(Form::Keyed, &legal.moves, out).flag("pass", legal.may_pass)
}

fn search_info<'f, F: Fields>(info: &SearchInfo, out: &'f mut F) -> &'f mut F {
    let mut add = |key, value: Value| out.one(Form::Spaced, key, value);
    let (unit, amount) = score::measure(info.score);
    add("depth", info.progress.depth.into());
    if let Some(rank) = info.rank {
        add("multipv", rank.into());
    }
    add("score", Value::Measure(unit, amount));
    add("nodes", info.progress.nodes.into());
    add("nps", info.progress.nodes_per_second().into());
    add("time", millis(info.progress.time).into());
    out.in_json("chance", Some(info.chance));
    // The line runs to the end of an `info` line, so nothing can follow it.
    texts(Form::JsonOnly, &info.line, out.list(Form::Spaced, "pv", plain(&info.line)))
}

fn reviewed<'f, F: Fields>(reviewed: &Reviewed, out: &'f mut F) -> &'f mut F {
    out.word("move", reviewed.mv.mv)
        .with("ply", reviewed.ply)
        .maybe("by", reviewed.by.map(Colour::name));
    if let Some((unit, amount)) = reviewed.score.map(score::measure) {
        out.with(unit, amount);
    }
    out.with("chance", reviewed.chance)
        .with("loss", reviewed.loss)
        .with("best", reviewed.best.mv)
        .with("grade", Value::Word(reviewed.grade.into()))
        .with("node", reviewed.node.number())
        .maybe("text", reviewed.mv.text.as_ref())
        .maybe("besttext", reviewed.best.text.as_ref())
        .list(Form::Keyed, "pv", plain(&reviewed.line));
    if reviewed.best.text.is_some() {
        out.list(Form::Keyed, "pvtext", reviewed.line.iter().map(|notated| notated.text.as_ref()));
    }
    out
}

fn solution<'f, F: Fields>(solved: &Solved, out: &'f mut F) -> &'f mut F {
    out.word("verdict", Value::Word(solved.verdict.into()));
    if let Some(moves) = solved.moves {
        out.with("moves", moves).list(Form::Keyed, "pv", plain(&solved.line));
    }
    texts(Form::Keyed, &solved.line, out.flag("shortest", solved.is_shortest))
}
