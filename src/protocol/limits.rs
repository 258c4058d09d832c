//! The grammar of a search's limits.

use std::ops::RangeInclusive;
use std::time::Duration;

use nom::Parser;
use nom::combinator::{not, opt, success, verify};
use nom::multi::many1;
use nom::sequence::preceded;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::model::syntax::{Argument, Fault, Parsed, Syntax, key, value_of, word};
use crate::model::words::Word;
use crate::model::{MAX_TIME, NameKind, Quoted, SettingError, read_number};
use crate::search::{Limits, TimeLeft};
use crate::session::{Go, Moves};

#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Limit {
    Depth,
    Nodes,
    MoveTime,
    Mate,
    Level,
    WTime,
    BTime,
    WInc,
    BInc,
    MovesToGo,
    Random,
    Infinite,
    SearchMoves,
}

pub const OF_GO: &[Limit] = Limit::VARIANTS;
pub const OF_AUTO: &[Limit] = OF_GO.split_at(OF_GO.len() - 1).0;
pub const OF_REVIEW: &[Limit] = &[Limit::Depth, Limit::Nodes, Limit::MoveTime];
pub const OF_SOLVE: &[Limit] = &[Limit::Depth, Limit::Nodes, Limit::MoveTime, Limit::Mate];

/// The limits so far. A clock is put together at the end, as its parts come in any order.
#[derive(Default)]
struct Given {
    go: Go,
    /// White's, then Black's.
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

/// Any of the `known` limits, each once at most.
pub fn limits<'a>(known: &'static [Limit]) -> impl Syntax<'a, Go> {
    move |mut input| -> Parsed<'a, Go> {
        let mut given = Given::default();
        let mut seen = Vec::new();
        while let (rest, Some(limit)) = opt(name(known)).parse(input)? {
            if seen.contains(&limit) {
                return Err(Fault::from(SettingError::Repeated(Quoted::new(limit.into()))).into());
            }
            seen.push(limit);
            (input, ()) = given.take(limit, rest)?;
        }
        let [white, black] = [0, 1].map(|side| {
            let (time, increment) = (given.times[side]?, given.increments[side]);
            Some(TimeLeft { time, increment, moves_to_go: given.moves_to_go })
        });
        Ok((input, Go { white, black, ..given.go }))
    }
}

fn name<'a>(known: &'static [Limit]) -> impl Syntax<'a, Limit> {
    key.read(move |word| {
        word.parse().ok().filter(|limit| known.contains(limit)).ok_or_else(|| {
            let names: Vec<&str> = known.iter().map(Into::into).collect();
            SettingError::unknown(NameKind::Limit, &word, &names)
        })
    })
}

fn amount<'a, T>(limit: Limit, range: RangeInclusive<T>) -> impl Syntax<'a, Option<T>>
where
    T: Copy + TryFrom<i128> + TryInto<i128> + PartialOrd,
{
    value_of(limit.into())
        .read(move |word| read_number(limit.into(), &word, range.clone()).map(Some))
}

impl Given {
    /// Reads what follows a limit's name.
    fn take<'a>(&mut self, limit: Limit, input: &'a str) -> Parsed<'a, ()> {
        let time =
            amount(limit, 0..=MAX_TIME.as_millis() as u64).map(|it| it.map(Duration::from_millis));
        let limits = &mut self.go.limits;
        match limit {
            Limit::Depth => {
                amount(limit, 1..=Limits::MAX_DEPTH).map(|it| limits.depth = it).parse(input)
            }
            Limit::Nodes => {
                amount(limit, 1..=u64::MAX >> 1).map(|it| limits.nodes = it).parse(input)
            }
            Limit::MoveTime => time.map(|it| limits.movetime = it).parse(input),
            Limit::Mate => {
                amount(limit, 1..=Limits::MAX_DEPTH / 2).map(|it| limits.mate = it).parse(input)
            }
            Limit::Level => {
                amount(limit, 1..=Limits::TOP_LEVEL).map(|it| limits.level = it).parse(input)
            }
            Limit::WTime => time.map(|it| self.times[0] = it).parse(input),
            Limit::BTime => time.map(|it| self.times[1] = it).parse(input),
            Limit::WInc => time.map(|it| self.increments[0] = it.unwrap_or_default()).parse(input),
            Limit::BInc => time.map(|it| self.increments[1] = it.unwrap_or_default()).parse(input),
            Limit::MovesToGo => {
                amount(limit, 1..=10_000).map(|it| self.moves_to_go = it).parse(input)
            }
            Limit::Random => success(()).map(|()| self.go.is_random = true).parse(input),
            Limit::Infinite => success(()).map(|()| self.go.infinite = true).parse(input),
            Limit::SearchMoves => {
                let next_limit = verify(key, |key: &Word| key.parse::<Limit>().is_ok());
                let moves = many1(preceded(not(next_limit), word)).or_missing(Argument::Move);
                moves.map(|moves| self.go.only = Moves::Words(moves)).parse(input)
            }
        }
    }
}
