//! A reviewed game as a bar graph of the first side's expected points.

use crate::model::GameKind;
use crate::session::{Grade, Reviewed};

/// By how many eighths of the character are filled.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const EIGHTHS: usize = 8;
/// The most columns that one move takes, in a short game.
const WIDEST_BAR: usize = 4;

pub struct Graph<'a> {
    game: GameKind,
    /// The moves that each column stands for; never none.
    pub columns: Vec<&'a [Reviewed]>,
}

impl<'a> Graph<'a> {
    pub fn new(game: GameKind, moves: &'a [Reviewed], max_columns: usize) -> Self {
        let count = moves.len();
        let width = max_columns.min(count * WIDEST_BAR);
        let mut columns = Vec::new();
        for index in 0..width {
            let first = index * count / width;
            let end = (index + 1) * count / width;
            columns.push(&moves[first..end.max(first + 1)]);
        }
        Self { game, columns }
    }

    /// From the top.
    pub fn rows(&self, height: usize) -> Vec<String> {
        let first_colour = self.game.colours().map(|[first, _]| first);
        let mut rows = vec![String::new(); height];
        for moves in &self.columns {
            let last = &moves[moves.len() - 1];
            let percent = if last.by == first_colour { last.chance } else { 100 - last.chance };
            // Even a lost position has a sliver, so that the graph keeps its floor.
            let eighths = ((usize::from(percent) * height * EIGHTHS + 50) / 100).max(1);
            for (below, row) in rows.iter_mut().rev().enumerate() {
                row.push(BARS[eighths.saturating_sub(below * EIGHTHS).min(EIGHTHS)]);
            }
        }
        rows
    }

    /// The worst move of a column, or else its last.
    pub fn worst(&self, column: usize) -> &'a Reviewed {
        let moves = self.columns[column];
        moves.iter().max_by_key(|reviewed| reviewed.grade.max(Grade::Good)).unwrap_or(&moves[0])
    }

    /// What stands under a column: a sign for a mistake or a blunder, once.
    pub fn sign(&self, column: usize) -> char {
        let worst = self.worst(column);
        let is_repeated = column > 0 && self.worst(column - 1).ply == worst.ply;
        match worst.grade {
            _ if is_repeated => ' ',
            Grade::Blunder => '×',
            Grade::Mistake => '?',
            Grade::Inaccuracy | Grade::Good | Grade::Best => ' ',
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::AnyMove;
    use crate::games::gomoku::Move;
    use crate::model::{Colour, NodeId};
    use crate::session::NotatedMove;

    #[test]
    fn the_graph_is_the_first_sides_and_no_blunder_is_squeezed_out() {
        let mv = NotatedMove { mv: AnyMove::Gomoku(Move::Pass), text: None };
        let reviewed = |(ply, chance, grade): (usize, u8, Grade)| Reviewed {
            node: NodeId::ROOT,
            ply,
            mv: mv.clone(),
            by: Some([Colour::White, Colour::Black][ply % 2]),
            score: None,
            best_score: None,
            chance,
            loss: 0,
            best: mv.clone(),
            line: Vec::new(),
            grade,
        };
        let moves = [
            (1, 50, Grade::Best),
            (2, 25, Grade::Good),
            (3, 0, Grade::Blunder),
            (4, 100, Grade::Best),
        ];
        let moves = moves.map(reviewed);
        assert_eq!(Graph::new(GameKind::Gomoku, &moves, 4).rows(2), [" ▄  ", "██▁▁"]);
        let narrow = Graph::new(GameKind::Gomoku, &moves, 2);
        assert_eq!([narrow.sign(0), narrow.sign(1)], [' ', '×']);
        assert!(Graph::new(GameKind::Gomoku, &[], 9).columns.is_empty());
    }
}
