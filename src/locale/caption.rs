//! A board's caption.

use super::games::gomoku_opening;
use super::outcome::{outcome_sentence, side_name, to_move};
use super::words::{Locale, say};
use crate::games::View;
use crate::model::Outcome;

/// The line under a board: whose turn it is, the score, or the result.
pub fn caption(view: &View, outcome: Option<Outcome>, locale: Locale) -> String {
    let result = outcome.map(|outcome| outcome_sentence(view.kind(), outcome, locale));
    let to_move = |side| to_move(&side_name(view.kind(), side, locale), locale);
    match view {
        View::Snake(snake) => {
            let score = snake.score;
            let length = snake.body.len();
            let standing =
                say!(locale, "Score {score}, length {length}", "得分 {score}，长度 {length}");
            result.map_or_else(|| standing.clone(), |result| format!("{standing}  {result}"))
        }
        View::Gomoku(gomoku) => result
            .or_else(|| gomoku_opening::caption(gomoku.opening.as_ref()?, locale))
            .unwrap_or_else(|| to_move(gomoku.turn)),
        View::Xiangqi(xiangqi) if xiangqi.is_check => result
            .unwrap_or_else(|| to_move(xiangqi.turn) + &say!(locale, ", in check", "，正被将军")),
        View::Xiangqi(xiangqi) => result.unwrap_or_else(|| to_move(xiangqi.turn)),
    }
}
