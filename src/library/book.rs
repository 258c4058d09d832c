//! An opening book: the moves that a collection's games have from each position.

use std::cmp::Reverse;

use super::error::{FileError, FileWarning};
use super::sources::Library;
use crate::games::{AnyMove, Hosted};
use crate::model::{GameResult, NodeId, Quoted};
use crate::records::{Record, RecordError, with_record};

/// A move that one game has from one position.
#[derive(Clone, Copy)]
struct Occurrence {
    position: u64,
    game: u32,
    mv: AnyMove,
}

const BUCKETS: usize = 256;

fn bucket(position: u64) -> usize {
    position as usize % BUCKETS
}

pub struct Book {
    /// By [`bucket`] of the position. To look through one is quicker than to sort them all.
    buckets: Vec<Vec<Occurrence>>,
    /// By game.
    results: Vec<Option<GameResult>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove<M> {
    pub mv: M,
    pub tally: Tally,
}

/// How a move has fared, for the side that makes it. Some games may have no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Book {
    /// Games that cannot be read are left out, with a warning, unless no other is there.
    pub(super) fn of(library: Library) -> Result<(Self, Option<FileWarning>), FileError> {
        let mut book = Self { buckets: vec![Vec::new(); BUCKETS], results: Vec::new() };
        let mut first_failure = None;
        let mut failures = 0;
        let games = library.games(0, |_, reading| {
            let keys = &reading.position_keys;
            with_record!(reading.record.borrowed(), record => moves_of(record, keys))
        });
        for (place, game) in games {
            match game {
                Ok((result, moves)) => {
                    let game = book.results.len() as u32;
                    book.results.push(result);
                    for (position, mv) in moves {
                        book.buckets[bucket(position)].push(Occurrence { position, game, mv });
                    }
                }
                Err(error) => {
                    failures += 1;
                    first_failure.get_or_insert((place, error));
                }
            }
        }
        if book.results.is_empty() {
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

    /// The legal moves that the book has from here, the most played first.
    pub fn moves<G: Hosted>(&self, game: &G) -> Vec<BookMove<G::Move>> {
        let Some(position) = game.position_key() else { return Vec::new() };
        let bucket = self.buckets[bucket(position)].iter();
        let here: Vec<_> = bucket.filter(|occurrence| occurrence.position == position).collect();
        let book_move = |mv| {
            let mut games: Vec<u32> =
                here.iter().filter(|o| o.mv == G::any_move(mv)).map(|o| o.game).collect();
            // A game that repeats itself counts once.
            games.dedup();
            let count = |result| {
                games.iter().filter(|&&game| self.results[game as usize] == Some(result)).count()
            };
            let tally = Tally {
                games: games.len(),
                wins: count(GameResult::Win(game.turn())),
                draws: count(GameResult::Draw),
                losses: count(GameResult::Win(!game.turn())),
            };
            (tally.games > 0).then_some(BookMove { mv, tally })
        };
        let mut moves: Vec<_> = game.legal_moves().into_iter().filter_map(book_move).collect();
        moves.sort_by_key(|BookMove { tally, .. }| {
            (Reverse(tally.games), Reverse(tally.wins), tally.losses)
        });
        moves
    }
}

/// A game's result, and each of its moves with the position before it. A record with no result is
/// theory, and gives its variations too; in a game that was played they are only a commentary.
fn moves_of<G: Hosted>(
    record: &Record<G>,
    main_line_keys: &[u64],
) -> (Option<GameResult>, Vec<(u64, AnyMove)>) {
    let tree = &record.tree;
    let result = record.result();
    let count = if result.is_some() { tree.ply(record.end()) } else { tree.move_count() };
    let mut moves = Vec::with_capacity(count);
    if main_line_keys.len() == count {
        let main_line = record.main_line().map(G::any_move);
        moves.extend(main_line_keys.iter().copied().zip(main_line));
        return (result, moves);
    }
    let mut game = record.start.clone();
    let mut played = 0;
    // In preorder, the main line comes before any other node.
    for id in tree.preorder(NodeId::ROOT).skip(1).take(count) {
        (tree.ply(id)..=played).for_each(|_| game.undo());
        let Some((position, &mv)) = game.position_key().zip(tree.mv(id)) else { break };
        moves.push((position, G::any_move(mv)));
        game.play(mv);
        played = tree.ply(id);
    }
    (result, moves)
}
