//! What the screen draws, and which key or click does what.

use std::time::Instant;

use ratatui::crossterm::event::{KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::analysis::{Analysis, LETTERS};
use super::game::{BoardScreen, Task};
use super::review::Review;
use super::section::Link;
use crate::client::ask::Ask;
use crate::client::tui::board::{self, Hand, Marks, points};
use crate::client::tui::canvas::{BOLD, CHOSEN, Canvas, FAINT, PLAIN};
use crate::client::tui::scene::{self, GLANCE, Pane, Request, Room, Scene, SceneContext};
use crate::client::tui::snapshot::Snapshot;
use crate::games::gomoku::Move;
use crate::locale::{KeyList, Phrases};
use crate::model::{GameKind, Notation, Outcome};
use crate::protocol::{Command, SetOption};
use crate::records::Format;
use crate::session::Problem;

const PAGE: isize = 8;

impl BoardScreen {
    fn marks(&self) -> Marks {
        let best = self.analysis.as_ref().map(Analysis::moves).unwrap_or_default();
        Marks {
            cursor: if self.is_line_over() { None } else { Some(self.hand.cursor) },
            lines: LETTERS.into_iter().zip(best.into_iter().map(points::of)).collect(),
            signs: self.signs(),
            ..self.hand.marks(&self.facts.snapshot.state, &self.facts.tries, self.facts.history())
        }
    }

    /// The keys that look at the board in another way, or act on it, in either mode.
    fn press_on_board(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        use KeyCode::{Char, Enter, Esc, PageDown, PageUp};
        let is_xiangqi = self.kind() == GameKind::Xiangqi;
        let look = &mut context.appearance;
        match key {
            Char(' ') | Enter => self.act(context)?,
            Esc if self.hand.held.is_some() => self.hand.held = None,
            Esc => self.review = None,
            Char('h') => self.ask_for_hint(context),
            Char('b') if self.facts.book.is_some() => {
                self.change(Command::Set(SetOption::Book(None)), context)?;
            }
            Char('b') => context.request = Some(Request::ChooseBook),
            Char(digit @ '0'..='9') => {
                if let Some(mv) = Hand::decide(digit, self.view(), context) {
                    self.make_move(context, |_, _| Ok(Some(mv)))?;
                }
            }
            Char('y') => self.copy(key, context)?,
            Char('f') => look.is_flipped = !look.is_flipped,
            Char('t') if is_xiangqi => look.shows_letters = !look.shows_letters,
            Char('t') => look.hides_numbers = !look.hides_numbers,
            Char('c') if is_xiangqi => {
                look.change_notation();
                context.apply_appearance(self.kind())?;
                self.read_game(context)?;
            }
            PageUp => self.list.scroll(-PAGE),
            PageDown => self.list.scroll(PAGE),
            _ => self.hand.steer(key, &self.facts.snapshot.state.view, look.is_flipped),
        }
        Ok(())
    }

    /// Copies the position, and at a second press the whole record.
    fn copy(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        let words = context.words;
        let text = if self.confirms(key, words.position_copied(self.key('y')), context) {
            let format = if self.kind() == GameKind::Xiangqi {
                Format::Pgn(Notation::Plain)
            } else {
                Format::Sgf
            };
            context.tell(words.record_copied());
            let mut engine = context.link.engine();
            engine.export(format).or_else(|_| engine.export(Format::Native))?
        } else {
            context.link.engine().fen()?
        };
        context.copied = Some(text);
        Ok(())
    }

    fn follow_link(&mut self, link: Link, context: &mut SceneContext) -> Result<(), Problem> {
        match link {
            Link::Node(node) => self.visit(node, context),
            Link::Move(mv) => self.make_move(context, |_, _| Ok(Some(mv))),
        }
    }

    fn opponents_choice(&self, words: Phrases) -> Option<String> {
        let own = words.side(self.kind(), !self.facts.snapshot.engine_side()?);
        match self.choice.filter(|_| !self.is_studied())? {
            Move::Swap => Some(words.engine_swapped(own)),
            _ => Some(words.engine_stayed(own)),
        }
    }

    fn advice(&self, words: Phrases) -> String {
        let head = &self.facts.head;
        if let Some((result, reason)) = head.result.zip(head.reason)
            && self.hand.held.is_none()
            && self.is_studied()
            && self.facts.is_played
        {
            return words
                .how_to_return_after(words.outcome(self.kind(), Outcome { result, reason }));
        }
        let state = &self.facts.snapshot.state;
        if self.hand.held.is_some() || !self.is_studied() {
            self.hand.advice(self.view(), words)
        } else if head.is_at_result && state.ply > 0 {
            words.how_to_analyse_end()
        } else if !self.facts.is_played && self.practice.is_none() {
            words.how_to_study()
        } else if state.running.is_some() {
            words.how_to_return_in_time(self.key('p'))
        } else {
            words.how_to_return(self.key('p'))
        }
    }
}

impl Pane for BoardScreen {
    fn title(&self, words: Phrases) -> (GameKind, Vec<String>) {
        let mut parts = words.main_settings(&self.facts.snapshot.game);
        if self.is_studied() {
            parts.push(words.study().to_lowercase());
        } else {
            parts.push(words.opposition(&self.facts.snapshot.game));
        }
        (self.kind(), parts)
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(board::sizes(self.view()), room)
    }

    fn room(&self) -> Room {
        if self.has_study_panel() {
            Room::Ample
        } else if self.facts.snapshot.state.clocks.is_some()
            || self.facts.tags.iter().next().is_some()
        {
            Room::Wide
        } else {
            Room::Least
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: Rect, context: &SceneContext) {
        let look = context.appearance;
        self.hand.lattice = board::draw(canvas, area, self.view(), &self.marks(), look);
        self.draw_panel(canvas, panel, look);
    }

    fn status(&self, context: &SceneContext) -> (String, Style) {
        let words = context.words;
        let decision =
            self.facts.snapshot.opening().and_then(|opening| words.next_decision(opening));
        match (&self.facts.snapshot.state.over, self.task) {
            (Some(over), _) => (words.result(over), CHOSEN),
            _ if self.awaits_engine() => (words.engine_thinking(), PLAIN),
            (_, Task::Hint) if context.link.is_thinking() => (words.seeking_hint(), PLAIN),
            (_, Task::Solve) if context.link.is_thinking() => (words.solving(), PLAIN),
            _ => match (self.opponents_choice(words), decision) {
                (Some(choice), Some(decision)) => (format!("{choice} {decision}"), BOLD),
                (Some(news), None) | (None, Some(news)) => (news, BOLD),
                (None, None) => (self.advice(words), FAINT),
            },
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        if self.is_studied() {
            vec![KeyList::StudyRow]
        } else {
            vec![KeyList::PlayRow, KeyList::GameRow]
        }
    }
}

impl Scene for BoardScreen {
    fn snapshot(&self) -> &Snapshot {
        &self.facts.snapshot
    }

    fn all_keys(&self) -> Vec<KeyList> {
        let own = if self.kind() == GameKind::Xiangqi { KeyList::Xiangqi } else { KeyList::Gomoku };
        if self.is_studied() { vec![KeyList::Study] } else { vec![own, KeyList::Play] }
    }

    fn refresh(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        context.apply_appearance(self.kind())?;
        self.read_game(context)
    }

    fn play_typed(&mut self, typed: &str, context: &mut SceneContext) -> Result<(), Problem> {
        self.awaited = None;
        self.make_move(context, |screen, context| {
            let mv = context.link.read_move(typed, screen.view())?;
            // As after a click. The move's first letter may have been a key of the cursor's.
            screen.hand.cursor = points::of(mv).pop().unwrap_or(screen.hand.cursor);
            Ok(Some(mv))
        })
    }

    fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        self.awaited.take_if(|awaited| *awaited != key);
        self.has_failed = false;
        let is_taken = if self.is_studied() {
            self.press_in_study(key, context)?
        } else {
            self.press_in_play(key, context)?
        };
        if is_taken || self.press_to_study(key, context)? {
            return Ok(());
        }
        self.press_on_board(key, context)
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut SceneContext) -> Result<(), Problem> {
        use MouseEventKind::{Down, ScrollDown, ScrollUp};
        if let Down(_) = mouse.kind {
            self.awaited = None;
            self.has_failed = false;
        }
        if self.hand.point(mouse, &self.facts.tries) {
            return self.act(context);
        }
        match mouse.kind {
            ScrollUp => self.list.scroll(-1),
            ScrollDown => self.list.scroll(1),
            Down(_) => {
                let at = Position::new(mouse.column, mouse.row);
                if let Some(&(_, link)) =
                    self.links.iter().rev().find(|(area, _)| area.contains(at))
                {
                    self.follow_link(link, context)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if let Some(analysis) = &mut self.analysis {
            analysis.listen()?;
        }
        self.hear_review(context)?;
        self.hear_engine(context)
    }

    fn alarm(&self) -> Option<Instant> {
        let is_busy = self.awaits_engine() && !self.has_failed
            || self.facts.snapshot.state.running.is_some()
            || self.analysis.as_ref().is_some_and(Analysis::is_running)
            || self.review.as_ref().is_some_and(Review::is_running);
        if is_busy { Some(Instant::now() + GLANCE) } else { None }
    }
}
