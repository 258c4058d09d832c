//! What a prover is asked, and what it proves.

use strum::{EnumString, IntoStaticStr};

use crate::model::GameTree;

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
