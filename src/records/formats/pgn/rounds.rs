//! What move numbers tell of a move that is lost. Chinese and WXF moves fit either side, so the game
//! would go on without it, with Black's moves played as Red's.

use crate::model::NodeId;
use crate::records::error::Wanted;
use crate::records::transcript::ParseError;

/// A move number of the main line that a move follows.
pub struct Round<'a> {
    /// The text from the number on.
    pub at: &'a str,
    pub number: usize,
    /// Its first move, and how many come before that.
    pub node: NodeId,
    pub plies_before: usize,
}

impl<'a> Round<'a> {
    fn follows(&self, other: &Self) -> bool {
        self.number.checked_sub(1) == Some(other.number)
    }

    fn blame(&self, wanted: Wanted) -> (NodeId, ParseError<'a>) {
        (self.node, ParseError::unexpected(self.at, wanted))
    }
}

/// For a game from the usual start: its first lines were damaged, and passed for titles.
pub fn late_start<'a>(rounds: &[Round<'a>]) -> Option<(NodeId, ParseError<'a>)> {
    let first = rounds.first().filter(|first| first.plies_before == 0 && first.number > 1)?;
    // A lone number may be that of the game.
    let is_count = rounds.get(1).map_or(first.number == 2, |next| next.follows(first));
    if is_count { Some(first.blame(Wanted::FirstRound)) } else { None }
}

/// A round of one move amid rounds of two. Numbers that are out of step in other ways prove nothing.
pub fn short_round<'a>(
    rounds: &[Round<'a>],
    plies: usize,
    is_blacks_start: bool,
) -> Option<(NodeId, ParseError<'a>)> {
    let mut short = None;
    let mut longest = plies - rounds.last()?.plies_before;
    for (round, next) in rounds.iter().zip(&rounds[1..]) {
        let length = next.plies_before - round.plies_before;
        longest = longest.max(length);
        let may_be_short = is_blacks_start && round.plies_before == 0;
        if length == 1 && next.follows(round) && !may_be_short {
            short.get_or_insert(round);
        }
    }
    Some(short.filter(|_| longest == 2)?.blame(Wanted::WholeRound))
}
