//! Where in a collection each position, and each balance of material, occurs.

use crate::games::{AnyMove, Hosted, PositionKeys};
use crate::model::zobrist::KeyMap;
use crate::model::{NodeId, Symmetry};
use crate::records::Record;

/// One for each value of a key's first byte.
const BUCKETS: usize = 256;
/// A bucket grows by so many at a time, and so is never copied.
const CHUNK: usize = 512;

/// A record stands in a position, and has one move from there or none.
#[derive(Clone, Copy)]
pub struct Occurrence {
    /// The first bytes of the canonical key. In a billion positions they still leave no doubt.
    key: [u8; 6],
    /// It takes the record's board to the image that has that key.
    pub symmetry: Symmetry,
    /// Whether position and move are of the main line, and so of every copy of the game.
    pub is_main_line: bool,
    /// Its number in the book.
    pub record: u32,
    pub ply: u32,
    /// The root stands for any node of the main line, where the ply says enough.
    pub node: NodeId,
    pub mv: Option<AnyMove>,
}

/// An occurrence that is still to be indexed, and its bucket.
pub struct Sighting(u8, Occurrence);

fn split(key: u64) -> (u8, [u8; 6]) {
    let [bucket, rest @ .., _] = key.to_le_bytes();
    (bucket, rest)
}

/// To look through one bucket is quicker than to sort them all.
pub struct Index(Vec<Vec<Vec<Occurrence>>>);

impl Default for Index {
    fn default() -> Self {
        Self(vec![Vec::new(); BUCKETS])
    }
}

impl Index {
    pub fn add(&mut self, record: u32, sightings: &[Sighting]) {
        for &Sighting(bucket, occurrence) in sightings {
            let occurrence = Occurrence { record, ..occurrence };
            let chunks = &mut self.0[usize::from(bucket)];
            match chunks.last_mut() {
                Some(chunk) if chunk.len() < CHUNK => chunk.push(occurrence),
                Some(_) => {
                    let mut chunk = Vec::with_capacity(CHUNK);
                    chunk.push(occurrence);
                    chunks.push(chunk);
                }
                None => chunks.push(vec![occurrence]),
            }
        }
    }

    /// Of a position's canonical key, or a key of material; in the order that they were added.
    pub fn get(&self, key: u64) -> impl Iterator<Item = &Occurrence> {
        let (bucket, key) = split(key);
        self.0[usize::from(bucket)].iter().flatten().filter(move |found| found.key == key)
    }
}

/// A node of a record, with its keys.
#[derive(Clone, Copy)]
struct Station {
    keys: PositionKeys,
    material: u64,
    ply: u32,
    node: NodeId,
}

impl Station {
    fn root(start: &impl Hosted) -> Self {
        let keys = PositionKeys::of(start);
        Self { keys, material: start.material_key(), ply: 0, node: NodeId::ROOT }
    }

    /// By a move that the game has yet to play.
    #[inline(always)]
    fn advance<G: Hosted>(&mut self, game: &G, mv: G::Move) {
        self.keys = self.keys.after(game, mv);
        self.material = self.material.wrapping_add(game.material_change(mv));
        self.ply += 1;
    }

    #[inline]
    fn position(&self, mv: Option<AnyMove>, is_main_line: bool) -> Sighting {
        let (key, symmetry) = self.keys.canonical();
        let (bucket, key) = split(key);
        let Self { ply, node, .. } = *self;
        Sighting(bucket, Occurrence { key, symmetry, is_main_line, record: 0, ply, node, mv })
    }

    #[inline]
    fn material(&self, is_main_line: bool) -> Sighting {
        let (bucket, key) = split(self.material);
        let Self { ply, node, .. } = *self;
        let symmetry = Symmetry::IDENTITY;
        Sighting(bucket, Occurrence { key, symmetry, is_main_line, record: 0, ply, node, mv: None })
    }
}

pub fn of_main_line<G: Hosted>(start: &G, moves: &[G::Move]) -> Vec<Sighting> {
    let mut sightings = Vec::with_capacity(moves.len() + 32);
    let mut game = start.clone();
    let mut station = Station::root(start);
    sightings.push(station.material(true));
    for &mv in moves {
        sightings.push(station.position(Some(G::any_move(mv)), true));
        let material = station.material;
        station.advance(&game, mv);
        game.play_for_keys(mv);
        if station.material != material {
            sightings.push(station.material(true));
        }
    }
    sightings.push(station.position(None, true));
    sightings
}

/// Of all that a record has besides the `plies` of its main line.
pub fn of_variations<G: Hosted>(record: &Record<G>, plies: usize) -> Vec<Sighting> {
    let tree = &record.tree;
    let mut sightings = Vec::new();
    if tree.move_count() == plies {
        return sightings;
    }
    let mut game = record.start.clone();
    let mut path = vec![Station::root(&game)];
    let mut first_plies = KeyMap::default();
    for (index, id) in tree.preorder(NodeId::ROOT).enumerate() {
        let Some(&mv) = tree.mv(id) else { continue };
        while path.len() > tree.ply(id) {
            path.pop();
            game.undo();
        }
        let parent = path[path.len() - 1];
        let mut station = parent;
        station.advance(&game, mv);
        game.play(mv);
        // In preorder, the main line comes before any other node.
        if index > plies {
            station.node = id;
            sightings.push(parent.position(Some(G::any_move(mv)), false));
            if tree.first_child(id).is_none() {
                sightings.push(station.position(None, false));
            }
            if station.material != parent.material {
                let first_ply = first_plies.entry(station.material).or_insert(u32::MAX);
                if station.ply < *first_ply {
                    *first_ply = station.ply;
                    sightings.push(station.material(false));
                }
            }
        }
        path.push(station);
    }
    sightings
}
