//! Taking pieces off an opening, for the endings and the uneven material that whole games reach
//! too seldom.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64;

use crate::games::xiangqi::rules::game::Setup;
use crate::games::xiangqi::rules::placement;
use crate::games::xiangqi::{Kind, Piece, Position, Square, Xiangqi};
use crate::model::{Game, Side};

/// How many exchanges are made, at most.
const MAX_EXCHANGES: usize = 11;
/// The share of exchanges that are of like pieces.
const EVEN_SHARE: f64 = 0.7;

/// What a piece may be given for, apart from its like.
fn bargains(kind: Kind) -> &'static [&'static [Kind]] {
    use Kind::{Advisor, Cannon, Chariot, Elephant, Horse, Soldier};
    match kind {
        Chariot => {
            &[&[Horse, Cannon], &[Horse, Horse], &[Cannon, Cannon], &[Cannon, Advisor, Advisor]]
        }
        Cannon => &[&[Horse], &[Horse], &[Advisor, Advisor], &[Soldier, Soldier, Elephant]],
        Horse => &[&[Cannon], &[Elephant, Elephant], &[Soldier, Soldier], &[Advisor, Soldier]],
        _ => &[&[], &[Soldier], &[Advisor], &[Elephant]],
    }
}

/// The game after some random exchanges; `None` if they leave no position to play from.
pub fn thinned(game: &Xiangqi, rng: &mut Pcg64) -> Option<Xiangqi> {
    let mut pieces: Vec<(Square, Piece)> = game.position().placed().collect();
    for _ in 0..rng.random_range(1..=MAX_EXCHANGES) {
        let &(_, given) =
            pieces.iter().filter(|(_, piece)| piece.kind != Kind::General).choose(rng)?;
        remove(&mut pieces, given.side, given.kind, rng);
        let taken: &[Kind] = if rng.random_bool(EVEN_SHARE) {
            &[given.kind]
        } else {
            bargains(given.kind).choose(rng)?
        };
        for &kind in taken {
            remove(&mut pieces, !given.side, kind, rng);
        }
    }
    let mut position = Position::empty(game.turn(), game.position().rule());
    for (square, piece) in pieces {
        position.put(square, piece);
    }
    placement::validate(&position).ok()?;
    let thinned = game.with_setup(Setup { position, ..game.restart().setup().clone() });
    if thinned.judge().is_none() { Some(thinned) } else { None }
}

fn remove(pieces: &mut Vec<(Square, Piece)>, side: Side, kind: Kind, rng: &mut Pcg64) {
    let places = (0..pieces.len()).filter(|&index| pieces[index].1 == Piece { side, kind });
    if let Some(index) = places.choose(rng) {
        pieces.swap_remove(index);
    }
}
