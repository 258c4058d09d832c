//! Scores, for the side to move: hundredths of a pawn, or the distance to a forced win.

pub type Score = i32;

pub const DRAW: Score = 0;
pub const MATE: Score = 30_000;
pub const INFINITY: Score = MATE + 1;
/// Scores this far from zero are forced wins and losses; evaluations stay below it.
pub const DECISIVE: Score = MATE - 1_000;

/// The score of winning with the move that ends `plies` plies from the root.
pub const fn win_in(plies: usize) -> Score {
    MATE - plies as Score
}

pub const fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub const fn is_decisive(score: Score) -> bool {
    score.abs() >= DECISIVE
}

/// How many moves the winner needs; negative if that is the other side.
pub fn mate_moves(score: Score) -> Option<i32> {
    if is_decisive(score) { Some(score.signum() * ((MATE - score.abs() + 1) / 2)) } else { None }
}

/// The score as protocols give it: `cp` or `mate`, and its number.
pub fn measure(score: Score) -> (&'static str, i32) {
    match mate_moves(score) {
        Some(moves) => ("mate", moves),
        None => ("cp", score),
    }
}

/// Makes a mate count from the node at `ply`, as the hash table needs, instead of from the root.
pub fn to_node(score: Score, ply: usize) -> Score {
    if is_decisive(score) { score + score.signum() * ply as Score } else { score }
}

/// The inverse of [`to_node`].
pub fn to_root(score: Score, ply: usize) -> Score {
    if is_decisive(score) { score - score.signum() * ply as Score } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_the_winners_moves() {
        assert_eq!(mate_moves(win_in(1)), Some(1));
        assert_eq!(mate_moves(win_in(5)), Some(3));
        assert_eq!(mate_moves(loss_in(4)), Some(-2));
        assert_eq!(mate_moves(900), None);
    }

    #[test]
    fn a_stored_mate_keeps_its_distance_from_the_node() {
        assert_eq!(to_root(to_node(win_in(9), 4), 6), win_in(11));
        assert_eq!(to_root(to_node(loss_in(8), 4), 2), loss_in(6));
        assert_eq!(to_root(to_node(35, 4), 2), 35);
    }
}
