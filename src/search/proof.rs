//! What a prover is asked, and what it proves.

use strum::{EnumString, IntoStaticStr};

use crate::model::GameTree;

/// Which moves the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Method {
    /// Any move, by either side.
    #[strum(disabled)]
    Any,
    /// Xiangqi: checks alone.
    Checks,
    /// Gomoku: victory by continuous fours.
    Vcf,
    /// Gomoku: victory by continuous threats.
    Vct,
}

/// For the side to move. Every verdict but `Unknown` is a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Win,
    Loss,
    Draw,
    /// There is no win by the method, or none within `Limits::mate`.
    #[strum(serialize = "none")]
    NoWin,
    /// The limits ran out.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Solution<M> {
    pub verdict: Verdict,
    /// For a win or a loss: the main line runs to the game's end against the longest defence, and
    /// the variations are the defender's other tries, each with its refutation.
    pub tree: GameTree<M>,
    /// Whether it is proved that the method has no quicker win.
    pub is_shortest: bool,
}

impl<M> Solution<M> {
    pub fn without_line(verdict: Verdict) -> Self {
        Self { verdict, tree: GameTree::default(), is_shortest: false }
    }

    /// How many moves the winner makes in the main line.
    pub fn winning_moves(&self) -> Option<usize> {
        let plies = self.tree.main_line().count();
        match self.verdict {
            Verdict::Win => Some(plies.div_ceil(2)),
            Verdict::Loss => Some(plies / 2),
            Verdict::Draw | Verdict::NoWin | Verdict::Unknown => None,
        }
    }
}
