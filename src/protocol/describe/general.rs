//! The replies in which the engine speaks of itself, warns, or refuses.

use strum::IntoEnumIterator;

use super::Out;
use crate::games::xiangqi::rules::placement::PlacementError;
use crate::games::xiangqi::text::fen::FenError;
use crate::games::xiangqi::text::notation::{Mismatch, NotationError};
use crate::games::{GameError, gomoku, xiangqi};
use crate::locale::{self, Words};
use crate::model::{Domain, GameKind, printable};
use crate::protocol::fields::{Fields, Form};
use crate::protocol::typed::{OptionKind, Place};
use crate::records::RecordError;
use crate::session::{CommandName, NamedEngine, OptionInfo, Problem, SettingInfo, Warning};

/// Raised only by a change that would break a program written against an earlier release.
const VERSION: u32 = 1;

pub fn nothing(_: Out<(), impl Fields>) {}

pub fn id(out: Out<(), impl Fields>) {
    out.with("name", |()| "boardline")
        .with("version", |()| env!("CARGO_PKG_VERSION"))
        .with("protocol", |()| VERSION);
}

pub fn games(out: Out<(), impl Fields>) {
    out.list(Form::Bare, "names", |()| GameKind::iter());
}

pub fn commands(out: Out<&[CommandName], impl Fields>) {
    out.list(Form::Bare, "names", |names| names);
}

pub fn block(out: Out<&str, impl Fields>) {
    out.list(Form::Block, "lines", str::lines);
}

pub fn option(out: Out<&OptionInfo, impl Fields>) {
    out.word("name", |it| it.name)
        .with("kind", |it| OptionKind::from(it.domain))
        .with("default", |it| &it.default)
        .maybe_list(Form::Keyed, "choices", |it| match it.domain {
            Domain::Choice(choices) => Some(choices),
            _ => None,
        })
        .maybe_part(|it| it.domain.bounds(), bounds)
        .with("value", |it| &it.value);
}

pub fn engine(out: Out<&NamedEngine, impl Fields>) {
    out.word("game", |it| it.game).with("name", |it| it.name.to_string());
}

pub fn setting(out: Out<&SettingInfo, impl Fields>) {
    let locale = out.locale;
    out.word("name", |it| it.setting.key)
        .list(Form::Keyed, "choices", |it| it.setting.domain.choices())
        .with("about", |it| locale::about_setting(it.game, it.setting.key, locale))
        .with("default", |it| &it.default)
        .maybe_part(|it| it.setting.domain.bounds(), bounds);
}

fn bounds(out: Out<(u64, u64), impl Fields>) {
    out.with("min", |(min, _)| min).with("max", |(_, max)| max);
}

pub fn warning(out: Out<&Warning, impl Fields>) {
    let locale = out.locale;
    out.word("message", |it| printable(&it.words(locale)).into_owned()).with_as(
        Form::JsonOnly,
        "reason",
        |it| locale::warning_reason(it, locale),
    );
}

/// The code and the message, and in JSON the facts, so that no client need read the message.
pub fn problem(out: Out<&Problem, impl Fields>) {
    let locale = out.locale;
    out.word("code", Problem::code)
        .word("message", |it| printable(&it.words(locale)).into_owned())
        .with_as(Form::JsonOnly, "reason", |it| locale::reason(it, locale))
        .in_json("index", Problem::move_number)
        .in_json("foul", |it| match it.game_error()? {
            GameError::Gomoku(gomoku::TextError::Forbidden { foul, .. }) => Some(*foul),
            _ => None,
        })
        .in_json("square", |it| place_at_fault(it.game_error()?))
        .in_json("salvage", |it| match it {
            Problem::Record(error) => {
                matches!(**error, RecordError::Damaged { can_salvage: true, .. }).then_some(true)
            }
            _ => None,
        })
        .in_json("lineno", |it| if let Problem::Record(error) = it { error.line() } else { None })
        .in_json("games", |it| if let Problem::Record(error) = it { error.games() } else { None });
}

fn place_at_fault(error: &GameError) -> Option<Place> {
    match error {
        GameError::Gomoku(
            gomoku::TextError::Forbidden { point, .. } | gomoku::TextError::Occupied { point, .. },
        ) => Some(Place::Cell(point.cell())),
        GameError::Xiangqi(xiangqi::TextError::Notation(
            NotationError::Illegal(illegal)
            | NotationError::Mismatch(_, Mismatch::Illegal(illegal)),
        )) => Some(Place::Square(illegal.reason.square()?.to_string())),
        GameError::Xiangqi(xiangqi::TextError::Fen(FenError::Placement(
            PlacementError::Unreachable(_, square),
        ))) => Some(Place::Square(square.to_string())),
        _ => None,
    }
}
