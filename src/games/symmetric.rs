//! The keys by which positions are found: alike under the board's symmetries, or in material.

use super::gomoku::rules::board::Board;
use super::gomoku::rules::point::{stone_key, turn_key};
use super::gomoku::{self, Gomoku};
use super::snake::Snake;
use super::xiangqi::rules::position::{TURN_KEYS, piece_key};
use super::xiangqi::{self, Square, Xiangqi};
use crate::model::{Game, GameKind, Side, Symmetry, zobrist};

pub trait Symmetric: Game {
    /// Those of its board: the first few of [`Symmetry::ALL`]. A game that has no openings has none.
    fn symmetries(&self) -> &'static [Symmetry] {
        &[]
    }

    /// The image of a move under one of the `symmetries`.
    fn map_move(&self, mv: Self::Move, _symmetry: Symmetry) -> Self::Move {
        mv
    }

    /// A hash of the image of the board, and of the side to move.
    fn key_under(&self, _symmetry: Symmetry) -> u64 {
        0
    }

    /// The bits of `key_under` that a legal move will flip.
    fn key_change(&self, _mv: Self::Move, _symmetry: Symmetry) -> u64 {
        0
    }

    /// As `play`, for one who asks the game for nothing but keys from then on.
    fn play_for_keys(&mut self, mv: Self::Move) {
        self.play(mv);
    }

    /// A hash of what pieces each side has, wherever they stand.
    fn material_key(&self) -> u64 {
        0
    }

    /// What a legal move will add to the `material_key`, which wraps round.
    fn material_change(&self, _mv: Self::Move) -> u64 {
        0
    }
}

/// What one piece of a kind adds to a key of material. Positions' keys are of lower numbers.
const fn piece_weight(game: GameKind, kind: usize) -> u64 {
    zobrist::key((1 + game as u64) << 32 | kind as u64)
}

/// The key of each image of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PositionKeys {
    keys: [u64; Symmetry::ALL.len()],
    symmetries: &'static [Symmetry],
}

impl PositionKeys {
    pub fn of(game: &impl Symmetric) -> Self {
        let mut this = Self { keys: Default::default(), symmetries: game.symmetries() };
        for &symmetry in this.symmetries {
            this.keys[symmetry.index()] = game.key_under(symmetry);
        }
        this
    }

    /// The keys after a move that `game`, whose keys these are, has yet to play.
    #[inline(always)]
    pub fn after<G: Symmetric>(mut self, game: &G, mv: G::Move) -> Self {
        for &symmetry in game.symmetries() {
            self.keys[symmetry.index()] ^= game.key_change(mv, symmetry);
        }
        self
    }

    /// The key of the position as it lies.
    pub fn plain(&self) -> u64 {
        self.keys[0]
    }

    /// The key that all the images share, and a symmetry that gives the image that has it.
    #[inline]
    pub fn canonical(&self) -> (u64, Symmetry) {
        let (mut least, mut best) = (self.plain(), Symmetry::IDENTITY);
        for (&key, &symmetry) in self.keys.iter().zip(self.symmetries) {
            // Which is less is a toss of a coin, so a branch would be mispredicted.
            best = std::hint::select_unpredictable(key < least, symmetry, best);
            least = least.min(key);
        }
        (least, best)
    }

    /// The symmetries that make this position the one whose plain key is `key`, the identity first.
    pub fn onto(&self, key: u64) -> impl Iterator<Item = Symmetry> {
        self.symmetries.iter().copied().filter(move |symmetry| self.keys[symmetry.index()] == key)
    }
}

impl Symmetric for Snake {}

impl Gomoku {
    #[inline]
    fn map_point(&self, point: gomoku::Point, symmetry: Symmetry) -> gomoku::Point {
        let cell = symmetry.cell(point.cell(), self.board.rules().size());
        gomoku::Point::new(cell.row.into(), cell.col.into())
    }
}

impl Symmetric for Gomoku {
    #[inline]
    fn symmetries(&self) -> &'static [Symmetry] {
        let size = self.board.rules().size();
        if size.width == size.height { &Symmetry::ALL } else { &Symmetry::ALL[..4] }
    }

    fn map_move(&self, mv: gomoku::Move, symmetry: Symmetry) -> gomoku::Move {
        use gomoku::Move::{Foul, Offer, Pick, Stone};
        match mv {
            Stone(point) => Stone(self.map_point(point, symmetry)),
            Offer(point) => Offer(self.map_point(point, symmetry)),
            Pick(point) => Pick(self.map_point(point, symmetry)),
            Foul(point) => Foul(self.map_point(point, symmetry)),
            _ => mv,
        }
    }

    fn key_under(&self, symmetry: Symmetry) -> u64 {
        let mut key = self.board.key(self.turn);
        for (point, side) in self.board.stones() {
            key ^= stone_key(point, side) ^ stone_key(self.map_point(point, symmetry), side);
        }
        key
    }

    #[inline]
    fn key_change(&self, mv: gomoku::Move, symmetry: Symmetry) -> u64 {
        let mut change = 0;
        if let Some(point) = mv.point() {
            change ^= stone_key(self.map_point(point, symmetry), self.turn);
        }
        if mv.ends_turn() {
            change ^= turn_key(Side::First) ^ turn_key(Side::Second);
        }
        change
    }

    fn material_key(&self) -> u64 {
        let empty = Board::new(*self.board.rules()).key(Side::First);
        let weights = self.board.stones().map(|(_, side)| piece_weight(Self::KIND, side.index()));
        weights.fold(zobrist::key(empty), u64::wrapping_add)
    }

    #[inline]
    fn material_change(&self, mv: gomoku::Move) -> u64 {
        if mv.point().is_some() { piece_weight(Self::KIND, self.turn.index()) } else { 0 }
    }
}

#[inline]
fn map_square(square: Square, symmetry: Symmetry) -> Square {
    if symmetry == Symmetry::MIRROR { square.mirrored() } else { square }
}

impl Symmetric for Xiangqi {
    #[inline]
    fn symmetries(&self) -> &'static [Symmetry] {
        &[Symmetry::IDENTITY, Symmetry::MIRROR]
    }

    #[inline]
    fn map_move(&self, mv: xiangqi::Move, symmetry: Symmetry) -> xiangqi::Move {
        xiangqi::Move::new(map_square(mv.from(), symmetry), map_square(mv.to(), symmetry))
    }

    fn key_under(&self, symmetry: Symmetry) -> u64 {
        let mut key = TURN_KEYS[self.turn().index()];
        for (square, piece) in self.position().placed() {
            key ^= piece_key(piece, map_square(square, symmetry));
        }
        key
    }

    #[inline(always)]
    fn key_change(&self, mv: xiangqi::Move, symmetry: Symmetry) -> u64 {
        let (mover, image) = (self.position().mover(mv), self.map_move(mv, symmetry));
        let mut change = piece_key(mover, image.from()) ^ piece_key(mover, image.to());
        if let Some(captured) = self.position().piece_at(mv.to()) {
            change ^= piece_key(captured, image.to());
        }
        change ^ TURN_KEYS[0] ^ TURN_KEYS[1]
    }

    #[inline]
    fn play_for_keys(&mut self, mv: xiangqi::Move) {
        self.move_piece(mv);
    }

    fn material_key(&self) -> u64 {
        let pieces = self.position().placed();
        let weights = pieces.map(|(_, piece)| piece_weight(Self::KIND, piece.index()));
        // From 0, an empty board would have the key that it has as a position.
        weights.fold(1, u64::wrapping_add)
    }

    #[inline]
    fn material_change(&self, mv: xiangqi::Move) -> u64 {
        match self.position().piece_at(mv.to()) {
            Some(captured) => piece_weight(Self::KIND, captured.index()).wrapping_neg(),
            None => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::games::Hosted;
    use crate::model::Size;

    fn check_images<G: Hosted>(start: G) {
        let mut dice = Pcg32::seed_from_u64(1);
        for &symmetry in start.symmetries() {
            let (mut game, mut image) = (start.clone(), start.clone());
            let mut keys = PositionKeys::of(&game);
            for _ in 0..60 {
                let Some(mv) = game.random_move(&mut dice) else { break };
                assert!(image.legal_moves().contains(&game.map_move(mv, symmetry)));
                image.play(game.map_move(mv, symmetry));
                keys = keys.after(&game, mv);
                let material = game.material_key().wrapping_add(game.material_change(mv));
                game.play(mv);
                assert_eq!([material; 2], [game.material_key(), image.material_key()]);
                let image_keys = PositionKeys::of(&image);
                assert_eq!(keys, PositionKeys::of(&game));
                assert_eq!(keys.canonical().0, image_keys.canonical().0);
                assert!(keys.onto(image_keys.plain()).any(|found| found == symmetry));
            }
        }
    }

    #[test]
    fn the_image_of_a_game_has_the_images_of_its_keys() {
        check_images(Xiangqi::default());
        for size in [Size::square(15), Size { width: 9, height: 6 }] {
            check_images(Gomoku::from_checked(gomoku::Config { size, ..Default::default() }));
        }
    }
}
