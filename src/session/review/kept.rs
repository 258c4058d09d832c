//! Writing a review that a client has kept. A second search would not give quite the same one.

use serde::Deserialize;
use strum::IntoEnumIterator;

use super::Judgement;
use crate::games::Hosted;
use crate::records::{EditError, RecordError};
use crate::search::score::MATE;
use crate::search::{RatedLine, Score};
use crate::session::game::Session;
use crate::session::grade::Grade;
use crate::session::problem::Problem;
use crate::session::remark::Commentator;

/// What is needed of a `reviewed` reply.
#[derive(Deserialize)]
struct KeptMove {
    #[serde(rename = "move")]
    played: String,
    value: Score,
    bestvalue: Score,
    chance: u8,
    loss: u8,
    grade: String,
    pv: Vec<String>,
}

impl KeptMove {
    fn judgement(&self) -> Option<Judgement> {
        let &Self { value: score, bestvalue: best_score, chance, loss, .. } = self;
        let grade = Grade::iter().find(|&grade| <&str>::from(grade) == self.grade)?;
        let are_scores = [score, best_score].iter().all(|it| (-MATE..=MATE).contains(it));
        if !are_scores || chance.saturating_add(loss) > 100 || self.pv.is_empty() {
            return None;
        }
        Some(Judgement { score, best_score, chance, loss, grade, is_mixed: false })
    }
}

impl<G: Hosted> Session<G> {
    /// `json` is an array of the `reviewed` replies for the current line, from its first move.
    pub fn write_review(
        &mut self,
        json: &[u8],
        commentator: &dyn Commentator,
    ) -> Result<(), Problem> {
        self.check_thinking()?;
        let kept: Vec<KeptMove> =
            serde_json::from_slice(json).map_err(|_| RecordError::NotARecord)?;
        let (mut stages, end) = self.stages();
        let mut game = self.record.start.clone();
        let mut judgements = Vec::new();
        for (stage, kept) in stages.iter_mut().zip(&kept) {
            let played = stage.played.ok_or(Problem::NothingToReview)?;
            if G::any_move(played).to_string() != kept.played {
                return Err(Problem::NothingToReview);
            }
            let judgement = kept.judgement().ok_or(RecordError::NotARecord)?;
            if judgement.grade.is_bad() {
                stage.other = Some(RatedLine { moves: read_line(&game, &kept.pv)?, rating: None });
            }
            judgements.push(judgement);
            game.play(played);
        }
        self.annotate_review(&stages, &judgements, &end, commentator);
        Ok(())
    }
}

fn read_line<G: Hosted>(game: &G, words: &[String]) -> Result<Vec<G::Move>, EditError> {
    let mut written = Vec::new();
    G::parse_moves(words, &mut written).map_err(EditError::game)?;
    let mut game = game.clone();
    let mut moves = Vec::new();
    for next in &written {
        if let Some(outcome) = game.outcome() {
            return Err(EditError::Over(G::KIND, outcome));
        }
        let mv = game.resolve(next).map_err(EditError::game)?;
        game.play(mv);
        moves.push(mv);
    }
    Ok(moves)
}
