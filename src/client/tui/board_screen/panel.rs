//! Beside the board: the players, the turn, the moves, and whatever study has been asked for.

use std::time::Duration;

use ratatui::layout::Rect;
use textwrap::core::display_width;

use super::game::BoardScreen;
use super::section::{self, PanelRow, Section};
use crate::client::text;
use crate::client::tui::board::{self, Appearance};
use crate::client::tui::canvas::{ACCENT, ALARM, BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use crate::games::View;
use crate::games::xiangqi::{Kind, Piece};
use crate::locale::{self, Phrases};
use crate::model::{NodeId, Side, printable};
use crate::search::score;
use crate::session::Grade;

const NAME_COLUMN: u16 = 8;
/// The longest face under ten hours, and a space on each side.
const CLOCK_WIDTH: u16 = 9;
/// The moves keep this many rows, whatever else is shown.
const MIN_MOVE_ROWS: u16 = 3;
const MIN_COMMENT_ROWS: usize = 5;
/// The graph grows with the panel.
const ROWS_FOR_A_GRAPH_ROW: u16 = 5;
/// Below this, a clock shows tenths of a second.
const TIME_TROUBLE: Duration = Duration::from_secs(10);

/// The top row of `area`, which loses it.
fn take_row(area: &mut Rect) -> Rect {
    let row = Rect { height: 1, ..*area };
    area.y += 1;
    area.height -= 1;
    row
}

/// `1:02:03`, `4:05` or `0:09.4`.
fn clock_face(left: Duration) -> String {
    let seconds = left.as_secs();
    let minutes = seconds / 60;
    match minutes / 60 {
        0 if left < TIME_TROUBLE => format!("0:{seconds:02}.{}", left.subsec_millis() / 100),
        0 => format!("{minutes}:{:02}", seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", minutes % 60, seconds % 60),
    }
}

impl BoardScreen {
    /// Whether the panel shows more than a plain game needs.
    pub(super) fn has_study_panel(&self) -> bool {
        self.is_studied()
            || self.analysis.is_some()
            || self.review.is_some()
            || self.facts.book.is_some()
    }

    pub(super) fn draw_panel(&mut self, canvas: &mut Canvas, mut area: Rect, look: Appearance) {
        let words = canvas.words;
        for side in Side::BOTH {
            self.draw_player(canvas, take_row(&mut area), side, look);
        }
        let occasion = ["Event", "Date", "Result"].map(|name| self.facts.tags.get(name));
        let occasion: Vec<&str> =
            occasion.into_iter().flatten().filter(|value| *value != "*").collect();
        let event_row = take_row(&mut area);
        if let Some((last, others)) = occasion.split_last() {
            // The result, or the date, outlasts a long event's name.
            let room = usize::from(area.width).saturating_sub(last.len() + 2);
            let first = text::abridge(&others.join(" · "), "", room);
            canvas.spans(event_row, &[(format!("{first}  {last}").trim().into(), FAINT)]);
        }
        self.draw_turn(canvas, take_row(&mut area));
        if !self.has_study_panel() {
            self.draw_search(canvas, take_row(&mut area));
            take_row(&mut area);
        }

        let mut sections = self.sections(words, area);
        section::fit(&mut sections, area.height / 2, area.height - MIN_MOVE_ROWS - 1);
        self.links.clear();
        for section in sections.iter().rev() {
            area.height -= section.height();
            section.draw(
                canvas,
                Rect { y: area.bottom(), height: section.height(), ..area },
                &mut self.links,
            );
        }
        let heading = match &self.facts.opening {
            Some(opening) => words.opening_named(words.of(opening), opening.full_code()),
            None => words.moves_heading(),
        };
        canvas.heading(take_row(&mut area), 0, &heading);
        let cursor = self.node();
        let current = if self.is_studied() { CHOSEN } else { ACCENT };
        let grade = |id| Some(self.review.as_ref()?.of_move(id)?.grade);
        let style = |id: NodeId| match grade(id) {
            _ if id == cursor => current,
            Some(Grade::Blunder) => ALARM.underlined(),
            Some(Grade::Mistake) => ALARM,
            Some(Grade::Inaccuracy) => PLAIN.underlined(),
            _ => PLAIN,
        };
        self.list.prepare(&self.facts.listed, words, area.width);
        self.list.draw(canvas, area, cursor, style, &mut self.links);
    }

    fn sections(&self, words: Phrases, Rect { width, height, .. }: Rect) -> Vec<Section> {
        let mut sections = Vec::new();
        let comment = self.facts.head.comment.prose.trim();
        if !comment.is_empty() {
            let rows = comment.lines().flat_map(|line| text::wrap(&printable(line), width.into()));
            let rows = rows.take(u8::MAX.into()).map(|row| PanelRow::plain(row, PLAIN));
            let mut section =
                Section::new(words.comment_heading(), vec![rows.collect()], MIN_COMMENT_ROWS);
            section.more = words.whole_comment(self.key('i'));
            sections.push(section);
        }
        sections.extend(self.theory_sections(words, width));
        if let Some(analysis) = &self.analysis {
            sections.push(analysis.section(&self.facts.snapshot, words, width));
        }
        if let Some(review) = &self.review {
            let graph_rows = usize::from(height / ROWS_FOR_A_GRAPH_ROW).max(2);
            sections.push(review.section(self.kind(), self.node(), words, width, graph_rows));
        }
        sections
    }

    fn draw_player(&self, canvas: &mut Canvas, row: Rect, side: Side, look: Appearance) {
        let words = canvas.words;
        let (token, style) =
            board::token(self.kind(), Piece { side, kind: Kind::General }, look, canvas.has_colour);
        let x = canvas.put(row.x, row.y, &token, style);
        let clock = self.facts.snapshot.clock(side);
        let end = row.right() - if clock.is_some() { CLOCK_WIDTH } else { 0 };
        // The token tells the side too, so its word gives way to the player's name.
        let needed = display_width(&words.the_engine()).max(display_width(&words.player(1)));
        let is_cramped = usize::from(end.saturating_sub(x + NAME_COLUMN)) < needed;
        if !is_cramped {
            canvas.put(x + 1, row.y, &words.side(self.kind(), side), BOLD);
        }
        let name = self.kind().colour(side).and_then(|colour| self.facts.tags.get(colour.name()));
        let who = match (self.facts.snapshot.engine_side(), name) {
            (Some(engine), _) if engine == side => match &self.opponent {
                Some(thinker) => thinker.name().into(),
                None => words.the_engine(),
            },
            (_, Some(name)) => name.into(),
            (Some(_), None) => words.you(),
            (None, None) => words.player(self.facts.snapshot.seat(side).index() + 1),
        };
        let x = x + if is_cramped { 1 } else { NAME_COLUMN };
        canvas.spans(Rect { x, width: end.saturating_sub(x), ..row }, &[(who, PLAIN)]);
        if let Some((left, is_running)) = clock {
            let style = match is_running {
                _ if left < TIME_TROUBLE => ALARM,
                true => CHOSEN,
                false => BOLD,
            };
            canvas.put_right(row, &format!(" {} ", clock_face(left)), style);
        }
    }

    fn draw_turn(&self, canvas: &mut Canvas, row: Rect) {
        let words = canvas.words;
        let to_act = self.facts.snapshot.opening().and_then(|opening| words.to_act(opening));
        let caption = to_act.unwrap_or_else(|| locale::caption(self.view(), None, words.0));
        let turn = match (&self.facts.snapshot.state.over, self.view()) {
            (Some(over), _) => (words.short_result(over), ACCENT),
            (None, View::Xiangqi(view)) if view.is_check => (caption, ALARM),
            (None, _) => (caption, BOLD),
        };
        canvas.spans(row, &[turn]);
    }

    fn draw_search(&self, canvas: &mut Canvas, row: Rect) {
        let words = canvas.words;
        let Some((info, side)) = self.search.as_ref().filter(|_| !self.facts.snapshot.is_over())
        else {
            return;
        };
        let mut score = words.score(info.score);
        if !score::is_decisive(info.score) {
            score = words.score_at_depth(score, info.progress.depth);
        }
        canvas.spans(row, &[(format!("{} {score}", words.side(self.kind(), *side)), FAINT)]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_hours_or_tenths_only_when_they_matter() {
        let faces =
            [3_723_000, 245_900, 9_450].map(|millis| clock_face(Duration::from_millis(millis)));
        assert_eq!(faces, ["1:02:03", "4:05", "0:09.4"]);
    }
}
