//! The defences to a threat: a position in which a pass would lose to continuous fours.

use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::search::lines::{Fives, Lines};
use crate::games::gomoku::search::vcf;
use crate::model::Side;
use crate::search::NodeCounter;

/// With fewer empty points, any stone might leave Black without a legal move, which is a draw.
const ROOM_FOR_BLACK: usize = 64;

pub struct Threat {
    /// The plies of the threatened win. It follows any move but the defences.
    pub plies: usize,
    pub defences: Vec<Defence>,
}

pub struct Defence {
    pub point: Point,
    /// The plies of other continuous fours that win after it, if some were found.
    pub refutation: Option<usize>,
}

/// A threat by `attacker` to win in `plies`. Neither side has a five to make.
pub fn find(
    lines: &mut Lines,
    attacker: Side,
    plies: usize,
    counter: &mut NodeCounter,
) -> Option<Threat> {
    let win = vcf::find(lines, attacker, plies, counter)?;
    let defender = !attacker;
    let rules = *lines.board().rules();
    let is_cramped = rules.rule.restricts(defender)
        && rules.area() - lines.board().stone_count() < ROOM_FOR_BLACK;
    let zone = win.defences(lines).filter(|_| !is_cramped).unwrap_or_else(|| lines.empty_points());
    let fours: Vec<Point> = win.moves().take(win.plies() - 1).step_by(2).collect();
    let mut defences = Vec::new();
    zone.for_each(|point| {
        if lines.is_forbidden(point, defender) {
            return;
        }
        counter.tick();
        lines.put(point, defender);
        if !still_win(lines, attacker, &fours) {
            let refutation = vcf::find(lines, attacker, plies, counter).map(|win| win.plies());
            defences.push(Defence { point, refutation });
        }
        lines.lift(point);
    });
    Some(Threat { plies: win.plies(), defences })
}

/// Whether these fours win for `attacker`, played in this order.
fn still_win(lines: &mut Lines, attacker: Side, fours: &[Point]) -> bool {
    let defender = !attacker;
    let Some((&four, later)) = fours.split_first() else { return false };
    let is_four = lines.board().is_empty(four) && lines.shape(four, attacker).is_four();
    if !is_four || lines.is_forbidden(four, attacker) {
        return false;
    }
    lines.put(four, attacker);
    let wins = lines.fives(defender) == Fives::None
        && lines.blocks(attacker).into_iter().all(|block| {
            if lines.is_forbidden(block, defender) {
                return true;
            }
            lines.put(block, defender);
            let loses = still_win(lines, attacker, later);
            lines.lift(block);
            loses
        })
        && lines.can_move(defender);
    lines.lift(four);
    wins
}
