//! Static exchange evaluation (SEE): what a series of captures on one point wins.

use super::tuning::PIECE_VALUES;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::simd;
use crate::search::Score;

#[inline(always)]
fn value(piece: Piece, square: Square) -> Score {
    let is_promoted = piece.kind == Kind::Soldier && square.is_across_river(piece.side);
    let value = PIECE_VALUES[piece.kind.index()];
    if is_promoted { 2 * value } else { value }
}

/// The value of what `mv` captures.
#[inline(always)]
pub fn victim_value(position: &Position, mv: Move) -> Score {
    position.piece_at(mv.to()).map_or(0, |piece| value(piece, mv.to()))
}

/// Those of `defenders` that may legally recapture after `mv`. Many mates look like blunders
/// until it is seen that none may.
#[inline(always)]
fn unpinned(position: &Position, mv: Move, defenders: Bitboard) -> Bitboard {
    let mover = position.turn();
    let mut free = defenders;
    let general = position.general(!mover);
    let occupied = position.occupied_after(mv);
    for defender in defenders {
        let general = if defender == general { mv.to() } else { general };
        if !position.checkers_with(general, mover, occupied ^ Bitboard::of(defender)).is_empty() {
            free ^= Bitboard::of(defender);
        }
    }
    free
}

/// Whether `mv` wins `threshold` or more when both sides go on capturing while it pays.
///
/// The attackers are found afresh after each capture: a piece that leaves may uncover a chariot,
/// free a horse's leg, or give a cannon its screen or take it away.
#[inline(always)]
pub fn see_at_least(position: &Position, mv: Move, threshold: Score) -> bool {
    let surplus = victim_value(position, mv) - threshold;
    surplus >= value(position.mover(mv), mv.to())
        || surplus >= 0
            && simd::fastest(
                #[inline(always)]
                || swap_off(position, mv, surplus),
            )
}

/// `surplus` is what the side that captured last has in hand, over what it needs.
#[inline(always)]
fn swap_off(position: &Position, mv: Move, mut surplus: Score) -> bool {
    let mover = position.turn();
    let square = mv.to();
    let mut side = mover;
    let mut from = mv.from();
    let mut kind = position.mover(mv).kind;
    let mut occupancy = *position.occupancy();
    let mut gone = Bitboard::EMPTY;
    loop {
        let at_stake = value(Piece { side, kind }, square);
        if surplus >= at_stake && kind != Kind::General {
            return side == mover;
        }
        occupancy.clear(from);
        gone |= Bitboard::of(from);
        let mut attackers = position.attackers(square, !side, &occupancy) & !gone;
        if from == mv.from() {
            attackers = unpinned(position, mv, attackers);
        }
        let kinds = attackers.into_iter().map(|at| (position.piece_at(at).map(|it| it.kind), at));
        let Some((Some(least), at)) = kinds.min() else { return side == mover };
        // A general may not capture onto a defended point.
        if kind == Kind::General {
            return side != mover;
        }
        side = !side;
        kind = least;
        from = at;
        surplus = at_stake - surplus - 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::xiangqi::tests::game;
    use crate::model::GameText;

    #[test]
    fn exchanges_follow_screens_as_they_come_and_go() {
        let [soldier, _, _, horse, cannon, chariot, _] = PIECE_VALUES;
        for (fen, word, gain) in [
            // The cannon defends the horse over the soldier; without a screen it does not.
            ("c2k5/9/9/p8/n8/9/9/9/9/R3K4 w", "a0a5", horse - chariot),
            ("c2k5/9/9/9/n8/9/9/9/9/R3K4 w", "a0a5", horse),
            // The chariot was its own cannon's screen.
            ("r2k5/9/9/p8/9/9/9/R8/9/C3K4 w", "a2a6", soldier - chariot),
            // Once the first chariot has gone, the second is the cannon's only screen.
            ("r2k5/9/9/c8/9/9/N8/9/9/C3K4 w", "a0a6", 0),
            ("r2k5/9/9/c8/9/9/R8/R8/9/C3K4 w", "a3a6", cannon),
            // The advisor is the cannon's second screen, and the general would face the other.
            ("4k4/4a4/4b4/4C4/9/9/9/5R3/9/5K3 w", "f2f9", 0),
            // The general recaptures only where nothing else attacks.
            ("3k5/3n5/9/9/9/9/9/9/3R5/4K4 w", "d1d8", horse - chariot),
            ("3k5/3n5/9/9/9/9/9/9/3R5/3RK4 w", "d1d8", horse),
        ] {
            let game = game(fen, "");
            let position = game.position();
            let mv = game.read_move(word).unwrap();
            assert!(
                see_at_least(position, mv, gain) && !see_at_least(position, mv, gain + 1),
                "{fen}"
            );
        }
    }
}
