//! What a prover is asked, and what it proves.

use strum::{EnumString, IntoStaticStr};

use crate::model::{GameTree, NodeId};

/// Which moves the attacker may use. See [`Searcher::solve`](crate::Searcher::solve).
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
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

/// What is proved for the side to move. Every verdict but `Unknown` is a proof.
/// See [`Solution`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// It wins by force.
    Win,
    /// It loses by force.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// It has no win by the method, or none within [`Limits::mate`](crate::Limits::mate).
    #[strum(serialize = "none")]
    NoWin,
    /// The limits ran out.
    Unknown,
}

/// What [`Searcher::solve`](crate::Searcher::solve) has proved.
///
/// ```
/// use boardline::{Limits, Method, Searcher, Verdict, xiangqi::Xiangqi};
///
/// let game = Xiangqi::from_fen("4k4/R8/9/9/9/9/9/9/9/1R1K5 w")?;
/// let solution = Searcher::new().solve(&game, Method::Any, Limits::mate(2))?;
/// assert_eq!((solution.verdict, solution.winning_moves()), (Verdict::Win, Some(1)));
/// assert_eq!(solution.main_line().count(), 1);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Solution<M> {
    /// The worth of the position.
    pub verdict: Verdict,
    /// For a win or a loss: the main line runs to the game's end against the longest defence, and
    /// the variations are the defender's other tries, each with its refutation.
    pub(crate) tree: GameTree<M>,
    /// Whether it is proved that the method has no quicker win.
    pub is_shortest: bool,
}

impl<M> Solution<M> {
    pub(crate) fn without_line(verdict: Verdict) -> Self {
        Self { verdict, tree: GameTree::default(), is_shortest: false }
    }

    /// For a win or a loss, the moves to the game's end against the longest defence.
    pub fn main_line(&self) -> impl Iterator<Item = &M> {
        self.tree.main_line()
    }

    /// The length of the main line.
    pub(crate) fn plies(&self) -> usize {
        self.tree.main_line().count()
    }

    /// How many moves the winner makes in the main line.
    pub fn winning_moves(&self) -> Option<usize> {
        let plies = self.plies();
        match self.verdict {
            Verdict::Win => Some(plies.div_ceil(2)),
            Verdict::Loss => Some(plies / 2),
            Verdict::Draw | Verdict::NoWin | Verdict::Unknown => None,
        }
    }
}

impl<M: Copy> Solution<M> {
    /// The winner's move, or each of the defender's tries, with the proof of the position after it.
    pub(crate) fn branches(&self) -> Vec<(M, Self)> {
        let verdict = if self.verdict == Verdict::Win { Verdict::Loss } else { Verdict::Win };
        let mut branches = Vec::new();
        for top in self.tree.children(NodeId::ROOT) {
            let mut rest = Self::without_line(verdict);
            // The copy of each node on the way down to the one that is being copied.
            let mut way = vec![NodeId::ROOT];
            for id in self.tree.preorder(top).skip(1) {
                way.truncate(self.tree.ply(id) - 1);
                if let Some(&mv) = self.tree.mv(id) {
                    way.push(rest.tree.push(way[way.len() - 1], mv));
                }
            }
            branches.extend(self.tree.mv(top).map(|&mv| (mv, rest)));
        }
        branches
    }
}
