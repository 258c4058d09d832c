//! The World Xiangqi Federation's rules on repetition: perpetual check and perpetual chase.

use super::attacks;
use super::bitboard::Bitboard;
use super::piece::{Kind, Piece};
use super::position::Position;
use super::square::Move;
use crate::model::Side;

/// From the lesser up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Offence {
    Chase,
    Check,
}

/// What one side has done with every move so far.
#[derive(Clone, Copy)]
struct Conduct {
    always_checks: bool,
    /// The pieces that each move has chased.
    victims: Bitboard,
}

impl Conduct {
    fn offence(self) -> Option<Offence> {
        if self.always_checks {
            Some(Offence::Check)
        } else {
            if self.victims.is_empty() { None } else { Some(Offence::Chase) }
        }
    }
}

/// Judges the moves, latest first, that have brought `position` back without a capture. The side
/// with the graver offence loses; `None` is a draw.
pub fn offender(
    position: &Position,
    moves_back: impl Iterator<Item = Move>,
) -> Option<(Side, Offence)> {
    let mut position = position.clone();
    let mut conduct = [Conduct { always_checks: true, victims: Bitboard::ALL }; 2];
    for mv in moves_back {
        let mover = !position.turn();
        let own = &mut conduct[mover.index()];
        own.always_checks = own.always_checks && position.is_in_check();
        own.victims = threatened(&mut position, mover, own.victims);
        position.unmake(mv, None);
        // A chase is a threat that the move makes, not one that stood before it.
        own.victims ^= threatened(&mut position, mover, own.victims);

        let fleeing = &mut conduct[(!mover).index()].victims;
        let was_chased = fleeing.has(mv.to());
        *fleeing &= !(Bitboard::of(mv.from()) | Bitboard::of(mv.to()));
        if was_chased {
            *fleeing |= Bitboard::of(mv.from());
        }
        if conduct.iter().all(|side| side.offence().is_none()) {
            return None;
        }
    }
    let offence = |side: Side| conduct[side.index()].offence();
    let side = Side::BOTH.into_iter().find(|&side| offence(side) > offence(!side))?;
    offence(side).map(|offence| (side, offence))
}

/// Whether a move that captures nothing checks or chases, and so could be part of a perpetual.
pub fn is_forcing(position: &mut Position, mv: Move) -> bool {
    let mover = position.turn();
    position.make(mv);
    let checks = position.is_in_check();
    let victims = threatened(position, mover, Bitboard::ALL);
    position.unmake(mv, None);
    checks || victims != threatened(position, mover, victims)
}

/// The pieces of `among` that `side` threatens in a way that counts as a chase.
fn threatened(position: &mut Position, side: Side, among: Bitboard) -> Bitboard {
    let soldiers = position.kind(Kind::Soldier);
    // A soldier that has not crossed the river may be chased, and generals and soldiers may chase.
    let exempt = position.kind(Kind::General) | soldiers & attacks::half(!side);
    let prey = among & position.side(!side) & !exempt;
    let mut victims = Bitboard::EMPTY;
    if prey.is_empty() {
        return victims;
    }
    for from in position.side(side) & !(soldiers | position.kind(Kind::General)) {
        let Some(hunter) = position.piece_at(from) else { continue };
        for to in position.occupancy().attacks(hunter, from) & prey & !victims {
            if is_chase(position, hunter, Move::new(from, to)) {
                victims |= Bitboard::of(to);
            }
        }
    }
    victims
}

fn is_chase(position: &mut Position, hunter: Piece, capture: Move) -> bool {
    let Some(victim) = position.piece_at(capture.to()) else { return false };
    // A check that already stands is no part of the threat, or of the defence against it.
    let standing = Side::BOTH.map(|side| position.checkers(side));
    let is_free = |position: &Position, mv: Move, side: Side| {
        !position.checkers_after(mv, side).meets(!standing[side.index()])
    };
    if !is_free(position, capture, hunter.side) {
        return false;
    }
    // Protection is no answer to an attack by a lesser piece.
    if worth(hunter.kind) < worth(victim.kind) {
        return true;
    }
    // An attack on a like piece that can capture first is an offer to exchange.
    let reply = Move::new(capture.to(), capture.from());
    if victim.kind == hunter.kind
        && position.occupancy().attacks(victim, reply.from()).has(reply.to())
        && is_free(position, reply, victim.side)
    {
        return false;
    }
    position.make(capture);
    let guards = position.attackers(capture.to(), victim.side, position.occupancy());
    let is_protected = guards
        .into_iter()
        .any(|guard| is_free(position, Move::new(guard, capture.to()), victim.side));
    position.unmake(capture, Some(victim));
    !is_protected
}

fn worth(kind: Kind) -> u8 {
    match kind {
        Kind::Soldier | Kind::Advisor | Kind::Elephant => 0,
        Kind::Horse | Kind::Cannon => 1,
        Kind::Chariot | Kind::General => 2,
    }
}
