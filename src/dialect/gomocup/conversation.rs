//! The conversation with a manager.

use super::brain::{Brain, is_end};
use super::command::{self, GomocupCommand};
use super::error::GomocupError;
use super::info_line;
use super::stones::{Owner, Stones};
use crate::dialect::error::ServeError;
use crate::dialect::wire::Wire;
use crate::dialect::words::first_word;
use crate::model::{Quoted, Size};
use crate::protocol::Line;
use crate::session::OptionName;

pub fn speak(wire: &mut Wire, first: Line<'static>) -> Result<(), ServeError> {
    wire.inbox.stop_on(|line| {
        matches!(first_word(line).as_str(), "yxstop" | "stop")
            || is_end(line)
            || info_line::is_move_now(line)
    });
    let mut brain = Brain::new(wire);
    let mut reader = Reader { first: Some(first), failure: None, has_ended: false };
    while let Some(line) = reader.next(brain.wire) {
        let command = line.and_then(|line| {
            brain.info.is_yixin |= is_from_yixin(&line, brain.stones.is_some());
            command::read(&line, &mut || reader.next(brain.wire))
        });
        match command.and_then(|command| obey(&mut brain, command)) {
            Ok(()) => {}
            Err(GomocupError::Ended) => break,
            Err(error) => brain.say(&format!("ERROR {error}")),
        }
    }
    match reader.failure {
        Some(failure) => Err(failure),
        None => Ok(()),
    }
}

/// Whether only Yixin-Board sends this line. A match's games must not share a hash table, and its
/// manager may send `YXSTOP`, or `YXSHOWINFO` once a game has started.
fn is_from_yixin(line: &str, has_started: bool) -> bool {
    match first_word(line).as_str() {
        "yxstop" => false,
        "yxshowinfo" => !has_started,
        name => name.starts_with("yx"),
    }
}

/// Gives the lines that come before `END`.
struct Reader {
    first: Option<Line<'static>>,
    failure: Option<ServeError>,
    has_ended: bool,
}

impl Reader {
    fn next(&mut self, wire: &mut Wire) -> Option<Result<String, GomocupError>> {
        if self.has_ended {
            return None;
        }
        let line = self.first.take().or_else(|| {
            wire.next_line().unwrap_or_else(|failure| {
                self.failure = Some(failure);
                None
            })
        });
        let text = line.map(|line| line.text).filter(|text| !text.as_deref().is_ok_and(is_end));
        self.has_ended = text.is_none();
        Some(text?.map(Into::into).map_err(Into::into))
    }
}

fn obey(brain: &mut Brain, command: GomocupCommand) -> Result<(), GomocupError> {
    use GomocupCommand as C;
    match command {
        C::About => {
            let version = env!("CARGO_PKG_VERSION");
            brain.say(&format!(
                r#"name="boardline", version="{version}", author="the boardline maintainers""#
            ));
        }
        C::Info(line) => brain.info.note(line),
        C::End => return Err(GomocupError::Ended),
        C::Start { width, height } => brain.clear_board(width, height)?,
        C::RectStart { width, height } => brain.start(width, height)?,
        C::Restart => {
            let Size { width, height } = brain.stones()?.size;
            brain.start(width as i128, height as i128)?;
        }
        C::TakeBack(point) => {
            brain.stones()?.remove(point)?;
            brain.say("OK");
        }
        C::Play(point) => {
            brain.stones()?.add(point, Owner::Engine)?;
            brain.say(&point.to_string());
        }
        C::Move(opponents) => brain.answer(opponents, 1)?,
        C::Board { stones, wants_move } => {
            brain.stones = Some(Stones::of(brain.stones()?.size, stones)?);
            if wants_move {
                brain.answer(None, 1)?;
            }
        }
        C::Swap2Board(points) => brain.take_turn(|brain| brain.swap2_board(points))?,

        C::BestMoves(lines) => brain.answer(None, lines)?,
        C::Defences => brain.defend()?,
        C::Balance(balance) => brain.balance(balance)?,
        C::ShowInfo => {
            brain.info.shows_search = true;
            brain.say(&format!("MESSAGE INFO MAX_THREAD_NUM {}", brain.most(OptionName::Threads)));
            let most_kib = brain.most(OptionName::Hash) << 10;
            brain.say(&format!("MESSAGE INFO MAX_HASH_SIZE {}", most_kib.ilog2()));
        }
        C::ShowForbidden => brain.show_forbidden()?,
        C::ShowHashUsage => {
            let percent = brain.wire.engine.hashfull() as f64 / 10.0;
            brain.say(&format!("MESSAGE the last search filled {percent}% of the hash table"));
        }
        C::ClearHash => brain.wire.engine.clear_hash(),
        C::Block(block, points) => brain.blocks.change(block, points),
        C::Swap2Open => brain.take_turn(Brain::swap2_open)?,
        C::Swap2Choose => brain.take_turn(Brain::swap2_choose)?,
        C::Soosorv(step, points) => brain.take_turn(|brain| brain.soosorv(step, &points))?,

        C::Idle => {}
        C::Unsupported(word) => brain.say(&format!(
            "MESSAGE {} does nothing: boardline keeps no database and no hash file",
            Quoted::new(&word)
        )),
        C::Unknown(word) => brain.say(&format!("UNKNOWN command {}", Quoted::new(&word))),
    }
    Ok(())
}
