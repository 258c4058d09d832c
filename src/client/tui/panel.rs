//! Beside the board of a game for two: the players, the turn, the engine's view and the moves.

use ratatui::layout::Rect;

use super::board::{self, Appearance};
use super::canvas::{ACCENT, ALARM, BOLD, Canvas, FAINT, PLAIN};
use super::snapshot::Snapshot;
use crate::games::View;
use crate::locale;
use crate::model::{GameKind, Side};
use crate::search::score;
use crate::session::{NotatedMove, SearchInfo};

const TURN_ROW: u16 = 3;
const LIST_TOP: u16 = 7;
/// Where each of a row's two moves starts.
const COLUMNS: [u16; 2] = [5, 15];

#[derive(Default)]
pub struct Panel {
    pub history: Vec<NotatedMove>,
    /// The last search's line, and the side that it was for.
    pub search: Option<(SearchInfo, Side)>,
    /// How many rows the move list is scrolled back.
    pub scroll: usize,
}

impl Panel {
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, snapshot: &Snapshot, look: Appearance) {
        for (side, y) in Side::BOTH.into_iter().zip(area.y..) {
            player(canvas, Rect { y, ..area }, snapshot, side, look);
        }
        let words = canvas.words;
        let view = &snapshot.state.view;
        let (turn, style) = match (&snapshot.state.over, view) {
            (Some(over), _) => (words.short_result(over), ACCENT),
            (None, View::Xiangqi(xiangqi)) if xiangqi.is_check => {
                (locale::caption(view, None, words.0), ALARM)
            }
            (None, _) => (locale::caption(view, None, words.0), BOLD),
        };
        canvas.put(area.x, area.y + TURN_ROW, &turn, style);
        if let Some((info, side)) = self.search.as_ref().filter(|_| !snapshot.is_over()) {
            let mut score = words.score(info.score);
            if !score::is_decisive(info.score) {
                score = words.score_at_depth(score, info.progress.depth);
            }
            let side = words.side(snapshot.game.kind, *side);
            canvas.put(area.x, area.y + TURN_ROW + 1, &format!("{side} {score}"), FAINT);
        }
        canvas.heading(area, LIST_TOP - 1, &words.moves_heading());
        let list = Rect { y: area.y + LIST_TOP, height: area.height - LIST_TOP, ..area };
        self.draw_moves(canvas, list, view);
    }

    fn draw_moves(&mut self, canvas: &mut Canvas, area: Rect, view: &View) {
        let played = self.history.len();
        // Each side keeps its column, also when the second side has opened.
        let skipped = if played > 0 { (view.turn().index() + played) % 2 } else { 0 };
        let mut moves = vec!["…".to_owned(); skipped];
        moves.extend(self.history.iter().map(NotatedMove::to_string));
        let hidden = moves.len().div_ceil(2).saturating_sub(area.height.into());
        self.scroll = self.scroll.min(hidden);
        let rows = moves.chunks(2).enumerate().skip(hidden - self.scroll);
        for ((row, pair), y) in rows.zip(area.top()..area.bottom()) {
            // Stones are numbered one by one, and the moves of pieces in pairs.
            let number = match view.kind() {
                GameKind::Xiangqi => row + 1,
                _ => 2 * row + 1 - skipped,
            };
            canvas.put(area.x, y, &format!("{number:>3}."), FAINT);
            for (column, mv) in pair.iter().enumerate() {
                let is_last = 2 * row + column + 1 == moves.len();
                canvas.put(area.x + COLUMNS[column], y, mv, if is_last { ACCENT } else { PLAIN });
            }
        }
    }
}

fn player(canvas: &mut Canvas, area: Rect, snapshot: &Snapshot, side: Side, look: Appearance) {
    let words = canvas.words;
    let game = snapshot.game.kind;
    let (token, style) = board::token(game, side, look, canvas.has_colour);
    let x = canvas.put(area.x, area.y, &token, style);
    canvas.put(x + 1, area.y, &words.side(game, side), BOLD);
    let who = match snapshot.engine_side() {
        Some(engine) if engine == side => words.the_engine(),
        Some(_) => words.you(),
        None => words.player(side.index() + 1),
    };
    canvas.put(x + 8, area.y, &who, PLAIN);
}
