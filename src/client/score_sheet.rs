//! Writing the moves that the engine has listed, as a printed game has them.

use crate::locale::Phrases;
use crate::model::{GameKind, Mark};
use crate::session::Listed;

/// Moves that follow each other, up to a place where variations branch off.
pub fn runs(moves: &[Listed]) -> impl Iterator<Item = &[Listed]> {
    let moves = match moves {
        [start, rest @ ..] if start.mv.is_none() => rest,
        all => all,
    };
    moves.chunk_by(|earlier, later| later.parent == Some(earlier.id) && !later.opens)
}

/// The move and its mark.
pub fn text(listed: &Listed, words: Phrases) -> String {
    let mark = listed.mark.map(Mark::symbol).unwrap_or_default();
    listed.mv.as_ref().map(|mv| words.listed(mv) + mark).unwrap_or_default()
}

/// The move with its number, as it stands alone: `3. h0g2!` or `3… i9h9`.
pub fn numbered(listed: &Listed, words: Phrases) -> String {
    let Some(number) = listed.number else { return text(listed, words) };
    let dots = if listed.game == GameKind::Xiangqi && listed.is_second_side { '…' } else { '.' };
    format!("{number}{dots} {}", text(listed, words))
}

/// The move as it stands after the one before it, where a pair needs one number.
pub fn continued(listed: &Listed, words: Phrases) -> String {
    match listed.game {
        GameKind::Xiangqi if listed.is_second_side => text(listed, words),
        GameKind::Snake => text(listed, words),
        _ => numbered(listed, words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::ask::Ask;
    use crate::protocol::Engine;

    fn outline(script: &str) -> Vec<String> {
        let mut engine = Engine::new();
        for line in script.split(';') {
            engine.run(line).unwrap();
        }
        let words = Phrases::default();
        let write = |run: &[Listed]| {
            let rest = run[1..].iter().map(|listed| continued(listed, words));
            let moves: Vec<_> = [numbered(&run[0], words)].into_iter().chain(rest).collect();
            ">".repeat(run[0].depth) + &moves.join(" ")
        };
        runs(&engine.move_list(usize::MAX).unwrap().1).map(write).collect()
    }

    #[test]
    fn a_variation_follows_the_move_that_it_replaces() {
        let script =
            "newgame xiangqi; h2e2 h9g7 h0g2 i9h9; goto 1; b9c7 b0c2; mark !; goto -1; h0g2";
        let expected = ["1. h2e2 h9g7", ">1… b9c7 2. b0c2!", ">>2. h0g2", "2. h0g2 i9h9"];
        assert_eq!(outline(script), expected);
    }

    #[test]
    fn moves_after_a_result_and_moves_that_were_only_tried_are_variations() {
        for end in ["resign", "tag Result 0-1", "isready"] {
            let script =
                format!("newgame xiangqi; h2e2 h9g7; {end}; try h0g2 i9h9; goto 2; try b0c2");
            assert_eq!(outline(&script), ["1. h2e2 h9g7", ">2. h0g2 i9h9", ">2. b0c2"]);
        }
    }

    #[test]
    fn numbers_follow_the_game_and_the_side_that_opens() {
        assert_eq!(outline("newgame xiangqi first=black; h9g7 h2e2"), ["1… h9g7 2. h2e2"]);
        let swapped = "newgame gomoku opening=swap1; set notation algebraic; h8 swap i9";
        assert_eq!(outline(swapped), ["1. h8 swap 2. i9"]);
        assert!(outline("newgame gomoku").is_empty());
    }
}
