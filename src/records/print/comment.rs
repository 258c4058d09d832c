//! A comment as a reader should see it: without what programs put there, such as `[%clk 0:05:00]`.

use crate::model::Side;

/// What an `[%eval]` says of the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evaluation {
    /// For the first side.
    Pawns(f64),
    WinsIn(Side, u32),
}

impl Evaluation {
    /// Some programs add the depth after a comma.
    fn read(text: &str) -> Option<Self> {
        let score = text.split(',').next()?.trim();
        let Some(moves) = score.strip_prefix('#') else {
            return score.parse().ok().filter(|pawns: &f64| pawns.abs() < 1e4).map(Self::Pawns);
        };
        let moves: i32 = moves.parse().ok()?;
        let winner = if moves > 0 { Side::First } else { Side::Second };
        (moves != 0).then_some(Self::WinsIn(winner, moves.unsigned_abs()))
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Comment {
    pub text: String,
    pub evaluation: Option<Evaluation>,
}

impl Comment {
    pub fn read(mut rest: &str) -> Self {
        let mut comment = Self::default();
        while let Some((before, opened)) = rest.split_once("[%") {
            comment.text += before;
            if !opened.starts_with(|c: char| c.is_ascii_alphabetic()) {
                comment.text += "[%";
                rest = opened;
                continue;
            }
            let Some((command, after)) = opened.split_once(']') else {
                rest = &rest[before.len()..];
                break;
            };
            if let Some(score) = command.strip_prefix("eval") {
                comment.evaluation = Evaluation::read(score);
            }
            rest = after;
        }
        comment.text = (comment.text + rest).trim().to_owned();
        comment
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_go_and_all_else_stays() {
        let comment = Comment::read("[%clk 0:05:00]Sharp[%eval #-3,12] [% of games] [%open");
        assert_eq!(comment.text, "Sharp [% of games] [%open");
        assert_eq!(comment.evaluation, Some(Evaluation::WinsIn(Side::Second, 3)));
        assert_eq!(Comment::read("[%eval NaN]"), Comment::default());
    }
}
