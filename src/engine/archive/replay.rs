//! Playing another program's record into a game.

use super::{Loaded, bad, summary};
use crate::engine::catalog;
use crate::engine::session::Session;
use crate::game::{Error, ErrorCode, Quoted, SettingError, Settings, Side};
use crate::record::{Record, Verdict};

/// Starts a game by a record's own settings, and over them those given to `load`. `blame` words
/// an error that is the record's fault.
pub fn start(
    name: &str,
    own: &Settings,
    given: &Settings,
    blame: impl Fn(Error) -> Error,
) -> Result<Box<dyn Session>, Error> {
    let listing = catalog::find(name).map_err(|error: SettingError| blame(error.into()))?;
    let mut keys: Vec<&str> = listing.settings.iter().map(|setting| setting.key).collect();
    own.check_keys("setting", &keys).map_err(|error| blame(error.into()))?;
    // A record loads to the same game each time, so it has no random seed.
    let fixed = |key| (key == "seed").then_some("0");
    let value = |key| Some((key, given.text(key).or(own.text(key)).or(fixed(key))?));
    let settings: Settings = keys.iter().copied().filter_map(value).collect();
    keys.push("game");
    given.check_keys("setting", &keys)?;
    listing.start(&settings).map_err(|error| listing.start(own).map_or_else(&blame, |_| error))
}

/// The move of a record at which it cannot go on.
struct Halt {
    index: usize,
    error: Error,
}

pub fn replay(text: &str, mut record: Record, given: &Settings) -> Result<Loaded, Error> {
    let mut game = set_up(text, &record, given)?;
    match play(&mut *game, &record) {
        Ok(()) => {}
        Err(halt) if is_losing_foul(&record, &halt) => record.skip("forbidden-move"),
        Err(halt) => {
            let other = by_another_rule(text, &mut record, given, &halt);
            game = other.ok_or_else(|| explain(text, &record, &halt))?;
        }
    }
    let loser = record.tags.resigner().zip(summary::sides(record.game));
    if let Some((side, names)) = loser.filter(|_| game.outcome().is_none()) {
        game.resign(Some(names[side.index()]))?;
    }
    summary::attach_tags(&mut *game, record.tags);
    Ok(Loaded { game, format: record.format, skipped: record.skipped.into_iter().collect() })
}

fn set_up(text: &str, record: &Record, given: &Settings) -> Result<Box<dyn Session>, Error> {
    let own = record.settings.iter().cloned().collect();
    let mut game = start(record.game, &own, given, |error| bad(text, record.at, error))?;
    if let Some((at, fen)) = &record.start {
        let blame = |error| bad(text, at, format_args!("the start position: {error}"));
        game.set_position(Some(fen), &[]).map_err(blame)?;
    }
    Ok(game)
}

fn play(game: &mut dyn Session, record: &Record) -> Result<(), Halt> {
    record.moves.iter().enumerate().try_for_each(|(index, written)| {
        game.replay(&(record.spell)(written)).map_err(|error| Halt { index, error })
    })
}

/// A Renju game may end with Black losing on a forbidden point, where we let nobody play. PSQ
/// does not say who won.
fn is_losing_foul(record: &Record, halt: &Halt) -> bool {
    halt.error.code() == ErrorCode::Forbidden
        && halt.index + 1 == record.moves.len()
        && (record.format == "psq" || record.tags.verdict() == Some(Verdict::Win(Side::Second)))
}

/// A Gomoku game of no stated rule that goes on after an overline was played for exactly five.
fn by_another_rule(
    text: &str,
    record: &mut Record,
    given: &Settings,
    halt: &Halt,
) -> Option<Box<dyn Session>> {
    let is_stated = record.settings.iter().any(|(key, _)| *key == "rule");
    if record.game != "gomoku" || is_stated || halt.error.code() != ErrorCode::GameOver {
        return None;
    }
    record.set("rule", "standard");
    let mut game = set_up(text, record, given).ok()?;
    play(&mut *game, record).ok().map(|()| game)
}

fn explain(text: &str, record: &Record, halt: &Halt) -> Error {
    let written = record.moves[halt.index];
    let message = halt.error.to_string();
    let why = match halt.error.code() {
        // The advice that follows is for a player.
        ErrorCode::GameOver => message.split_inclusive(')').next(),
        _ => message.strip_prefix(&format!("{}: ", Quoted::new(&(record.spell)(written)))),
    };
    let (written_move, ply) = (Quoted::new(written), halt.index + 1);
    bad(text, written, format_args!("move {written_move} (ply {ply}): {}", why.unwrap_or(&message)))
}
