//! The answer for one position. It has a session and a hash table to itself, so that it depends on
//! no other.

use serde_json::{Map, Value, json};
use strum::IntoEnumIterator;

use super::epd::Epd;
use crate::games::{AnyConfig, AnyMove, Hosted};
use crate::locale::Locale;
use crate::model::syntax::{Argument, Fault};
use crate::model::words::Word;
use crate::model::{GameKind, NameKind, Notation, Pairs, SettingError};
use crate::protocol::{Encoding, Options};
use crate::records::{EditError, NewGame};
use crate::search::{Limits, Signals, TranspositionTable};
use crate::session::{
    AnySession, Context, Event, ExternalEngines, Go, Moves, Problem, Session, with_session,
};

/// If no limit is given. A limit of time would give other answers on each run.
pub const DEFAULT_NODES: u64 = 400_000;
/// Those of `--set` that are no game's.
const OWN_KEYS: [&str; 3] = ["encoding", "hash", "notation"];
/// A table that has a MiB for so many nodes stays under half full.
const NODES_A_MIB: u64 = 32_768;
/// More than a search takes.
const NODES_A_MILLISECOND: u64 = 2_000;
const NODES_AT_NO_DEPTH: u64 = 100;

pub struct Analyser {
    /// Those of `newgame`.
    settings: Vec<(String, String)>,
    limits: Limits,
    multipv: usize,
    hash_mib: usize,
    notation: Notation,
    external: ExternalEngines,
}

impl Analyser {
    /// What is wrong for every game is refused here, once.
    pub fn new(
        set: &[(String, String)],
        limits: Limits,
        multipv: usize,
        external: &ExternalEngines,
    ) -> Result<Self, SettingError> {
        let given: Pairs = set.iter().cloned().collect();
        let mut keys = OWN_KEYS.to_vec();
        for setting in GameKind::iter().flat_map(AnyConfig::keys) {
            if !keys.contains(&setting.key) {
                keys.push(setting.key);
            }
        }
        given.check_keys(NameKind::Setting, &keys)?;
        let mut settings = set.to_vec();
        settings.retain(|(key, _)| !OWN_KEYS.iter().any(|own| own.eq_ignore_ascii_case(key)));
        check_for_some_game(&settings.iter().cloned().collect())?;

        let limits = if limits.is_open() { Limits::nodes(DEFAULT_NODES) } else { limits };
        let hash_mib = given.number("hash", 1..=Options::default().max_hash_mib)?;
        let notation = given.name("notation")?.unwrap_or_default();
        let hash_mib = hash_mib.unwrap_or_else(|| hash_mib_for(limits));
        Ok(Self { settings, limits, multipv, hash_mib, notation, external: external.clone() })
    }

    /// Adds what it finds to `answer`.
    pub fn analyse(&self, epd: &Epd, answer: &mut Map<String, Value>) -> Result<(), Problem> {
        // A size that was asked for comes first, and so holds.
        let size = epd.size().map(|size| ("size".to_owned(), size));
        let settings: Pairs = self.settings.iter().cloned().chain(size).collect();
        let config = AnyConfig::read(epd.game(), &settings)?;
        let mut any = AnySession::start(&NewGame { seed: Some(0), ..NewGame::of(config) })?;
        with_session!(&mut any, session => self.search(session, epd, answer))
    }

    fn search<G: Hosted>(
        &self,
        session: &mut Session<G>,
        epd: &Epd,
        answer: &mut Map<String, Value>,
    ) -> Result<(), Problem> {
        session.set_position(Some(&epd.fen()), &Moves::Words(epd.moves.clone()), &mut drop)?;
        if !epd.moves.is_empty() {
            answer.insert("fen".into(), session.game().fen().into());
        }
        let solutions = alternatives(session.game(), epd.best.as_deref())?;
        let blunders = alternatives(session.game(), epd.avoid.as_deref())?;

        let mut lines = Vec::new();
        let mut choice = None;
        let mut analyst = None;
        let context = &mut Context {
            notation: self.notation,
            threads: 1,
            multipv: self.multipv,
            book: None,
            external: Some(&self.external),
            table: &mut TranspositionTable::new(self.hash_mib),
            signals: &Signals::default(),
            sink: &mut |event| match event {
                Event::Info(info) => {
                    lines.truncate(info.rank.unwrap_or(1) - 1);
                    lines.push(info);
                }
                Event::Analyst(_) => {
                    lines.clear();
                    analyst = Some(fields(&event));
                }
                Event::BestMove(best) => choice = Some(best.best),
                _ => {}
            },
        };
        session.go(&Go::within(self.limits), context)?;
        let best = choice.expect("a search ends with its move");

        // A pilot reports no line, nor may a search that is cut short.
        let is_reported = lines.first().is_some_and(|info| info.line[0].mv == best.mv);
        let lines = if is_reported {
            lines.into_iter().map(|info| fields(&Event::Info(info))).collect()
        } else {
            json!([{ "pv": [best.mv.to_string()] }])
        };
        answer.insert("bestmove".into(), best.mv.to_string().into());
        if let Some(text) = best.text {
            answer.insert("text".into(), text.into());
        }
        answer.insert("lines".into(), lines);
        if let Some(analyst) = analyst {
            answer.insert("analyst".into(), analyst);
        }
        if solutions.is_some() || blunders.is_some() {
            let is_solved = solutions.is_none_or(|moves| moves.contains(&best.mv))
                && blunders.is_none_or(|moves| !moves.contains(&best.mv));
            answer.insert("solved".into(), is_solved.into());
        }
        Ok(())
    }
}

/// Gives the complaint of a game that has all the keys, if there is one.
fn check_for_some_game(settings: &Pairs) -> Result<(), SettingError> {
    let mut refusal = None;
    for kind in GameKind::iter() {
        match NewGame::check_keys(kind, settings, &[]) {
            Ok(()) => match AnyConfig::read(kind, settings) {
                Ok(_) => return Ok(()),
                Err(error) => refusal = Some(error),
            },
            Err(error) => _ = refusal.get_or_insert(error),
        }
    }
    refusal.map_or(Ok(()), Err)
}

/// No more than the search can fill, since each position pays for clearing it.
fn hash_mib_for(limits: Limits) -> usize {
    let nodes = [
        limits.nodes,
        limits.depth.map(|depth| NODES_AT_NO_DEPTH << depth.clamp(0, 32)),
        limits.movetime.map(|time| time.as_millis() as u64 * NODES_A_MILLISECOND),
    ];
    let nodes = nodes.into_iter().flatten().min().unwrap_or(u64::MAX);
    nodes.div_ceil(NODES_A_MIB).clamp(1, Options::default().hash_mib as u64) as usize
}

/// The moves that an operation names, each of which must be legal in the position.
fn alternatives<G: Hosted>(
    game: &G,
    words: Option<&[Word]>,
) -> Result<Option<Vec<AnyMove>>, Problem> {
    let Some(words) = words else { return Ok(None) };
    if words.is_empty() {
        return Err(Problem::of_fault(None, Fault::Missing(Argument::Move)));
    }
    if let Some(outcome) = game.outcome() {
        return Err(EditError::Over(G::KIND, outcome).into());
    }
    let mut moves = Vec::new();
    for written in Moves::Words(words.to_vec()).parse::<G>()? {
        moves.push(G::any_move(game.resolve(&written).map_err(EditError::game)?));
    }
    Ok(Some(moves))
}

/// As the protocol's reply, without what differs from run to run.
fn fields(event: &Event) -> Value {
    let mut text = String::new();
    Encoding::Json.write_event(event, Locale::default(), &mut text);
    let mut fields: Map<String, Value> = serde_json::from_str(&text).expect("a reply is JSON");
    fields.retain(|key, _| !matches!(key.as_str(), "type" | "nps" | "time"));
    fields.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_search_gets_a_small_table() {
        assert_eq!(hash_mib_for(Limits::nodes(1_000)), 1);
        assert_eq!(hash_mib_for(Limits::depth(4).and(Limits::nodes(1 << 40))), 1);
        assert_eq!(hash_mib_for(Limits::depth(100)), Options::default().hash_mib);
    }
}
