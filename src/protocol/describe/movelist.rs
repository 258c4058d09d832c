//! The replies of `movelist`.

use super::Out;
use crate::protocol::fields::{Fields, Form};
use crate::protocol::typed::ResultOf;
use crate::session::{Listed, MoveList};

pub fn move_list(out: Out<&MoveList, impl Fields>) {
    out.with("nodes", |it| it.nodes)
        .with("plies", |it| it.plies)
        .with("end", |it| it.end)
        .maybe("outcome", |it| Some(ResultOf(it.game, it.result?)))
        .maybe("reason", |it| it.reason)
        .flag("annotated", |it| it.is_annotated)
        .flag("setup", |it| it.is_set_up)
        .with("fen", |it| &it.fen)
        .list(Form::Keyed, "seats", |it| &it.seats)
        .list(Form::Keyed, "line", |it| &it.line)
        .flag("main", |it| it.is_on_main_line)
        .flag("ended", |it| it.is_at_result)
        .flag("work", |it| it.holds_work)
        .maybe_list(Form::Keyed, "rivals", |it| it.rivals)
        .maybe("mark", |it| it.mark)
        .maybe("comment", |it| unless_blank(&it.comment.prose))
        .maybe("codes", |it| unless_blank(&it.comment.codes))
        .maybe_list(Form::JsonOnly, "resume", |it| it.resume.as_ref());
}

pub fn listed(out: Out<&Listed, impl Fields>) {
    out.with("id", |it| it.id)
        .with("parent", |it| it.parent)
        .with("ply", |it| it.ply)
        .with("move", |it| it.mv.as_ref().map(|notated| notated.mv))
        .with("depth", |it| it.depth)
        .maybe("number", |it| it.number)
        .flag("second", |it| it.is_second_side)
        .flag("opens", |it| it.opens)
        .flag("folded", |it| it.is_folded)
        .maybe("mark", |it| it.mark)
        .maybe("comment", |it| unless_blank(&it.prose))
        .maybe("text", |it| it.mv.as_ref()?.text.as_ref())
        .maybe("outcome", |it| Some(ResultOf(it.game, it.result?)));
}

fn unless_blank(text: &String) -> Option<&String> {
    if text.is_empty() { None } else { Some(text) }
}
