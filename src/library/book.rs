//! A collection's games by position: the moves that they have there, and which games they are.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::error::{FileError, FileWarning};
use super::facts::{GameFacts, Profile};
use super::filter::Filter;
use super::identity::Identity;
use super::index::{self, Index, Occurrence, Sighting};
use super::listing::{Entry, Reached};
use super::sources::{Digester, Glance, Library, Place};
use crate::games::{Hosted, PositionKeys};
use crate::model::{GameResult, NodeId, Quoted, Side, Symmetry};
use crate::records::RecordError;
use crate::search::Signals;

#[derive(Default)]
pub struct Book {
    index: Index,
    /// By record, in the order of the collection. Only a game's first has its main line indexed.
    copies: Vec<GameCopy>,
    /// By record too, and apart since only the few that are shown are needed.
    headings: Vec<(Place, GameFacts)>,
}

/// A record, as one of the copies of its game.
struct GameCopy {
    profile: Profile,
    first: u32,
    next: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove<M> {
    pub mv: M,
    pub tally: Tally,
}

/// How a move has fared, for the side that makes it. Some games may have no result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Tally {
    /// How often to play it: the points that it has scored, times its share of the points at stake.
    /// A game with no result counts as a draw.
    pub fn weight(&self) -> f64 {
        let undecided = self.games - self.wins - self.losses;
        let points = self.wins as f64 + undecided as f64 / 2.0;
        points * points / self.games as f64
    }

    fn count(&mut self, result: Option<GameResult>, mover: Side) {
        self.games += 1;
        match result {
            Some(GameResult::Win(winner)) if winner == mover => self.wins += 1,
            Some(GameResult::Win(_)) => self.losses += 1,
            Some(GameResult::Draw) => self.draws += 1,
            _ => {}
        }
    }
}

/// What `find` asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// Whether the same pieces are enough, wherever they stand.
    pub is_by_material: bool,
    pub filter: Filter,
    /// How many of the games that are found to pass over.
    pub skip: usize,
    pub count: usize,
}

impl Query {
    pub const USUAL_COUNT: usize = 100;
}

/// The first record of each game so far, and its latest.
#[derive(Default)]
struct Known(Mutex<HashMap<Identity, (u32, u32)>>);

impl Known {
    fn lock(&self) -> MutexGuard<'_, HashMap<Identity, (u32, u32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the book takes of one record.
struct Digest {
    facts: GameFacts,
    profile: Profile,
    identity: Identity,
    /// Empty if the game is known to be there already.
    main_line: Vec<Sighting>,
    variations: Vec<Sighting>,
}

impl Digester for Known {
    type Digest = Digest;

    fn digest<G: Hosted>(&self, game: Glance<G>) -> Digest {
        let Glance { place, guessed_encoding, gist, record } = game;
        let profile = Profile::of(&gist, &place.file);
        let identity = Identity::of(&gist, &profile);
        let (mut main_line, mut variations) = (Vec::new(), Vec::new());
        if !gist.start.symmetries().is_empty() {
            if !self.lock().contains_key(&identity) {
                main_line = index::of_main_line(&*gist.start, &gist.main_line);
            }
            // In a game with a stated result, variations are only a commentary.
            if let Some(record) = record.filter(|record| !record.states_result()) {
                variations = index::of_variations(record, gist.main_line.len());
            }
        }
        let facts = GameFacts::of(&gist, guessed_encoding);
        Digest { facts, profile, identity, main_line, variations }
    }
}

/// An occurrence in a game that passes a filter.
#[derive(Clone, Copy)]
struct Hit<'a> {
    /// The game's first record.
    game: u32,
    /// The first that has the occurrence, and passes.
    record: u32,
    occurrence: &'a Occurrence,
}

impl Book {
    /// Games that cannot be read are left out, with a warning, unless no other is there.
    pub(super) fn of(
        library: Library,
        signals: &Signals,
    ) -> Result<(Self, Option<FileWarning>), FileError> {
        let mut book = Self::default();
        let mut first_failure = None;
        let mut failures = 0;
        let known = Known::default();
        for (place, game) in library.heeding(signals).map_slots(0, |slot| slot.digest(&known)) {
            match game {
                Ok(digest) => book.add(place, digest, &known),
                Err(error) => {
                    failures += 1;
                    first_failure.get_or_insert((place, error));
                }
            }
        }
        if signals.is_stopped() {
            return Err(FileError::Stopped);
        }
        if book.copies.is_empty() {
            return Err(first_failure.map_or(RecordError::NoGame.into(), |(_, error)| error));
        }
        let warning = first_failure.map(|(place, error)| FileWarning::GamesLeftOut {
            count: failures,
            file: Quoted::path(&place.file),
            game: place.game,
            error: error.into(),
        });
        Ok((book, warning))
    }

    fn add(&mut self, place: Place, digest: Digest, known: &Known) {
        let record = self.copies.len() as u32;
        let mut known = known.lock();
        let (first, latest) = known.entry(digest.identity).or_insert((record, record));
        if *first == record {
            self.index.add(record, &digest.main_line);
        } else {
            self.copies[*latest as usize].next = Some(record);
            *latest = record;
        }
        self.index.add(record, &digest.variations);
        self.copies.push(GameCopy { profile: digest.profile, first: *first, next: None });
        self.headings.push((place, digest.facts));
    }

    fn copy(&self, record: u32) -> &GameCopy {
        &self.copies[record as usize]
    }

    /// In the order of the games.
    fn hits(&self, key: u64, filter: &Filter) -> Vec<Hit<'_>> {
        let passes = |&record: &u32| filter.matches(&self.copy(record).profile);
        let mut hits = Vec::new();
        for occurrence in self.index.get(key) {
            let mut copies = successors(Some(occurrence.record), |&record| {
                self.copy(record).next.filter(|_| occurrence.is_main_line)
            });
            if let Some(record) = copies.find(passes) {
                hits.push(Hit { game: self.copy(record).first, record, occurrence });
            }
        }
        hits.sort_by_key(|hit| hit.game);
        hits
    }

    /// The legal moves that the games have from here, the most played first.
    pub fn moves<G: Hosted>(&self, game: &G, filter: &Filter) -> Vec<BookMove<G::Move>> {
        let orientation = Orientation::of(game);
        let hits = self.hits(orientation.key, filter);
        if hits.is_empty() {
            return Vec::new();
        }
        let legal = game.legal_moves();
        let places: HashMap<G::Move, usize> = legal.iter().copied().zip(0..).collect();
        let mut tallies = vec![Tally::default(); legal.len()];
        // A game counts once for a move, however often it comes back here.
        let mut last_counted = vec![None; legal.len()];
        for of_game in hits.chunk_by(|a, b| a.game == b.game) {
            let is_as_played = |hit: &Hit| orientation.is_as_played(hit.occurrence);
            let has_main_line_as_played =
                of_game.iter().any(|hit| hit.occurrence.is_main_line && is_as_played(hit));
            for hit in of_game {
                if has_main_line_as_played && hit.occurrence.is_main_line && !is_as_played(hit) {
                    continue;
                }
                let Some(mv) = hit.occurrence.mv.and_then(G::own_move) else { continue };
                // Where several images are alike here, always the same one stands for them.
                let images = orientation.turns(hit.occurrence).map(|turn| game.map_move(mv, turn));
                if let Some(&place) = images.filter_map(|image| places.get(&image)).min()
                    && last_counted[place].replace(hit.game) != Some(hit.game)
                {
                    let result = self.copy(hit.record).profile.result;
                    tallies[place]
                        .count(result.filter(|_| hit.occurrence.is_main_line), game.turn());
                }
            }
        }
        let moves = legal.into_iter().zip(tallies).map(|(mv, tally)| BookMove { mv, tally });
        let mut moves: Vec<_> = moves.filter(|mv| mv.tally.games > 0).collect();
        moves.sort_by_key(|BookMove { tally, .. }| {
            (Reverse(tally.games), Reverse(tally.wins), tally.losses)
        });
        moves
    }

    /// How many games come here, and those of them that are asked for.
    pub fn find<G: Hosted>(&self, game: &G, query: &Query) -> (usize, Vec<Entry>) {
        let orientation = Orientation::of(game);
        let key = if query.is_by_material { game.material_key() } else { orientation.key };
        let is_turned =
            |hit: &Hit| !query.is_by_material && !orientation.is_as_played(hit.occurrence);
        let hits = self.hits(key, &query.filter);
        let games = hits.chunk_by(|a, b| a.game == b.game);
        let best = games.clone().skip(query.skip).take(query.count).filter_map(|of_game| {
            of_game.iter().min_by_key(|hit| {
                (hit.occurrence.node != NodeId::ROOT, is_turned(hit), hit.occurrence.ply)
            })
        });
        let entries = best.map(|hit| {
            let (place, facts) = &self.headings[hit.record as usize];
            let reached = Reached {
                ply: hit.occurrence.ply as usize,
                node: Some(hit.occurrence.node).filter(|&node| node != NodeId::ROOT),
                is_turned: is_turned(hit),
            };
            Entry {
                file: Some(place.file.to_path_buf()),
                game: place.game,
                facts: Ok(facts.clone()),
                reached: Some(reached),
            }
        });
        (games.count(), entries.collect())
    }
}

/// How a position lies to the image by which it is indexed.
struct Orientation {
    key: u64,
    /// Each gives that image. A position that is symmetric has several.
    symmetries: Vec<Symmetry>,
}

impl Orientation {
    fn of(game: &impl Hosted) -> Self {
        let keys = PositionKeys::of(game);
        let (key, _) = keys.canonical();
        Self { key, symmetries: keys.onto(key).collect() }
    }

    fn is_as_played(&self, occurrence: &Occurrence) -> bool {
        self.symmetries.contains(&occurrence.symmetry)
    }

    /// The ways to lay the record's board on this one; only as it lies, if it fits so.
    fn turns(&self, occurrence: &Occurrence) -> impl Iterator<Item = Symmetry> {
        let is_as_played = self.is_as_played(occurrence);
        let turns = self.symmetries.iter().map(|own| occurrence.symmetry.then(own.inverse()));
        turns.filter(move |&turn| !is_as_played || turn == Symmetry::IDENTITY)
    }
}
