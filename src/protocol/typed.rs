//! The types that a reply's fields have: how each is written, and its JSON Schema.

use std::time::Duration;

use serde_json::{Value as Json, json};
use strum::{IntoEnumIterator, VariantNames};

use super::fields::Value;
use crate::games::{AnyMove, gomoku, snake};
use crate::model::{
    Cell, Colour, Domain, ErrorCode, GameKind, GameResult, Label, Mark, NodeId, Reason, Seat,
    SettingValue, Side, Size,
};
use crate::records::{Assumed, FormatName, Skipped};
use crate::search::{Decline, Score, Verdict, score};
use crate::session::{Aid, AnalystKind, CommandName, Grade, GuessVerdict, Mode, OptionName};

/// What can be the value of a field, or an item of a list.
pub trait Typed {
    fn value(&self) -> Value<'_>;

    /// Every JSON value that [`Self::value`] can come to.
    fn schema() -> Json;
}

/// Each row is a type, its value, and its schema.
macro_rules! typed {
    ($($type:ty: |$it:pat_param| $value:expr, $schema:expr;)+) => {$(
        impl Typed for $type {
            #[inline]
            fn value(&self) -> Value<'_> {
                let $it = self;
                $value
            }

            fn schema() -> Json {
                $schema
            }
        }
    )+};
}

typed! {
    u8: |&count| Value::Count(count.into()), u64::schema();
    u32: |&count| Value::Count(count.into()), u64::schema();
    usize: |&count| Value::Count(count as u64), u64::schema();
    u64: |&count| Value::Count(count), json!({ "type": "integer", "minimum": 0 });
    i32: |&number| Value::Signed(number), json!({ "type": "integer" });
    bool: |&flag| Value::Flag(flag), json!({ "type": "boolean" });
    // One of the engine's own words is a `str`, and any other text a `String`.
    str: |word| Value::Word(word), json!({ "type": "string" });
    String: |text| Value::Text(text), str::schema();
    Duration: |time| Value::Count(time.as_millis() as u64), u64::schema();
    NodeId: |node| Value::Count(node.number() as u64), u64::schema();
    AnyMove: |&mv| Value::Move(mv), str::schema();
    Size: |&size| Value::Size(size), json!({ "type": "string", "pattern": "^[0-9]+x[0-9]+$" });
    Cell: |&cell| Value::Cell(cell),
        json!({ "type": "array", "items": u64::schema(), "minItems": 2, "maxItems": 2 });
    Label: |label| Value::Label(label.cell, &label.text), json!({
        "type": "object",
        "properties": { "cell": Cell::schema(), "text": str::schema() },
        "required": ["cell", "text"],
        "additionalProperties": false,
    });
    snake::Direction: |&way| Value::Move(AnyMove::Snake(way)),
        one_of(snake::Direction::ALL.map(snake::Direction::letter));
    SettingValue: |value| value.into(),
        any_of([u64::schema(), bool::schema(), str::schema(), Cell::schema()]);
    Measured: |&Measured(score)| Value::Measure(score::measure(score).0, score::measure(score).1),
        any_of(["cp", "mate"].map(|unit| json!({
            "type": "object",
            "properties": { unit: i32::schema() },
            "required": [unit],
            "additionalProperties": false,
        })));
    ResultOf: |&ResultOf(game, result)| Value::Word(result.name(game)), one_of(ResultOf::names());
    Letters: |Letters(letters)| Value::Word(letters), str::schema();
    Place: |place| match place {
        Place::Cell(cell) => Value::Cell(*cell),
        Place::Square(name) => Value::Word(name),
    }, any_of([Cell::schema(), str::schema()]);
    Status: |status| Value::Word(status.into()), one_of(Status::VARIANTS.iter().copied());
    OptionKind: |kind| Value::Word(kind.into()), one_of(OptionKind::VARIANTS.iter().copied());
    Phase<'_>: |Phase(view)| Value::Word(view.phase()),
        one_of(["stone"].iter().chain(gomoku::OpeningStep::VARIANTS).copied());
}

/// Enums that are written as their variants' names.
macro_rules! words {
    ($($type:ty),+) => {
        typed! { $($type: |&word| Value::Word(word.into()), one_of(<$type>::VARIANTS.iter().copied());)+ }
    };
}

words!(
    Aid,
    AnalystKind,
    Mode,
    Assumed,
    Decline,
    ErrorCode,
    FormatName,
    GameKind,
    GuessVerdict,
    Mark,
    OptionName,
    Seat,
    Verdict,
    gomoku::Foul
);

/// As `words`, for the enums that list their variants rather than their names.
macro_rules! listed_words {
    ($($type:ty),+) => {
        typed! { $($type: |&word| Value::Word(word.into()), one_of(<$type>::iter().map(Into::into));)+ }
    };
}

listed_words!(Colour, CommandName, Grade, Reason, Skipped);

impl<T: Typed + ?Sized> Typed for &T {
    #[inline]
    fn value(&self) -> Value<'_> {
        T::value(self)
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Typed> Typed for Option<T> {
    #[inline]
    fn value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::None, T::value)
    }

    fn schema() -> Json {
        any_of([T::schema(), json!({ "type": "null" })])
    }
}

/// A board's cells, which need no quotes.
pub struct Letters(pub String);

/// A point of a board, as its game names points.
pub enum Place {
    Cell(Cell),
    Square(String),
}

/// A score with its unit.
pub struct Measured(pub Score);

/// A result, in the words of a game's colours.
pub struct ResultOf(pub GameKind, pub GameResult);

impl ResultOf {
    fn names() -> impl Iterator<Item = &'static str> {
        let wins = Side::BOTH.map(GameResult::Win);
        let others = [GameResult::Draw, GameResult::Won, GameResult::Lost, GameResult::Stopped];
        let results = wins.into_iter().chain(others);
        results.flat_map(|result| GameKind::iter().map(move |game| result.name(game)))
    }
}

/// What the player is to do under an opening rule.
pub struct Phase<'a>(pub &'a gomoku::OpeningView);

#[derive(strum::IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Playing,
    Over,
}

#[derive(strum::IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum OptionKind {
    Number,
    Switch,
    Choice,
    Text,
}

impl From<Domain> for OptionKind {
    fn from(domain: Domain) -> Self {
        match domain {
            Domain::Number { .. } | Domain::Size { .. } => Self::Number,
            Domain::Switch => Self::Switch,
            Domain::Choice(_) => Self::Choice,
            Domain::Other => Self::Text,
        }
    }
}

/// The values that a setting with this domain has.
pub fn of_domain(domain: Domain) -> Json {
    match domain {
        Domain::Number { .. } => u64::schema(),
        Domain::Size { .. } => Size::schema(),
        Domain::Switch => bool::schema(),
        Domain::Choice(names) => one_of(names.iter().copied()),
        Domain::Other => any_of([str::schema(), Cell::schema()]),
    }
}

fn one_of(words: impl IntoIterator<Item = &'static str>) -> Json {
    let mut words: Vec<&str> = words.into_iter().collect();
    words.sort_unstable();
    words.dedup();
    json!({ "enum": words })
}

pub fn any_of<const N: usize>(schemas: [Json; N]) -> Json {
    json!({ "anyOf": schemas.as_slice() })
}
