//! Moving through the tree, and writing in it.

use ratatui::crossterm::event::KeyCode;

use super::analysis::Analysis;
use super::game::{BoardScreen, Task, goto};
use super::review::Review;
use crate::client::score_sheet;
use crate::client::tui::board::points;
use crate::client::tui::editor::Editor;
use crate::client::tui::form::Form;
use crate::client::tui::scene::{Request, SceneContext};
use crate::model::{Mark, NodeId};
use crate::protocol::Command;
use crate::search::Method;
use crate::session::{ModeChoice, Problem, Solved, with_session};

/// In the order that `!` goes through them.
const MARKS: [Option<Mark>; 7] = [
    None,
    Some(Mark::Good),
    Some(Mark::Brilliant),
    Some(Mark::Interesting),
    Some(Mark::Dubious),
    Some(Mark::Mistake),
    Some(Mark::Blunder),
];

impl BoardScreen {
    /// Says whether the key is one of those for study alone.
    pub(super) fn press_in_study(
        &mut self,
        key: KeyCode,
        context: &mut SceneContext,
    ) -> Result<bool, Problem> {
        use KeyCode::{Backspace, Char, Delete, Down, Left, Right, Tab, Up};
        match key {
            Left | Backspace | Char('u') => self.step_back(context)?,
            Right | Char('r') => self.step_forward(context)?,
            Up | Down => self.change_variation(key == Down, context)?,
            Tab => self.return_to_game(context)?,
            Char('p') => self.play_from_here(context)?,
            Char('^') => self.promote(context)?,
            Char('x') | Delete => self.delete(key, context)?,
            Char('e') => {
                context.request = Some(Request::Editor(Editor::new(&self.facts.snapshot)?.into()))
            }
            Char('=') => context.request = Some(Request::Find),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Says whether the key is one of those that study a game, or begin to.
    pub(super) fn press_to_study(
        &mut self,
        key: KeyCode,
        context: &mut SceneContext,
    ) -> Result<bool, Problem> {
        use KeyCode::{Char, End, Home, Tab};
        match key {
            Tab => self.visit(self.node(), context)?,
            Home => self.visit(NodeId::ROOT, context)?,
            End if !self.is_studied() => {}
            End => self.step_to_end(context)?,
            Char(',') => self.step_back(context)?,
            Char('.') => self.step_forward(context)?,
            Char('!') => self.change_mark(context)?,
            Char('i') => {
                self.visit(self.node(), context)?;
                context.request = Some(Request::Form(Form::comment(&self.facts.comment)));
            }
            Char('\'') => self.edit_label(context)?,
            Char('#') => {
                context.request = Some(Request::Form(Form::tags(self.kind(), &self.facts.tags)))
            }
            Char('l') => self.toggle_analysis(context)?,
            Char('g') => self.advance_review(context)?,
            Char('j') => self.visit_next_mistake(context)?,
            Char('k') => self.solve(context)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Goes to a node, to study it.
    pub(super) fn visit(
        &mut self,
        node: NodeId,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        if !self.is_studied() {
            self.practice = Some(self.node()).filter(|_| self.facts.snapshot.state.mode.is_none());
            context.run(Command::Mode(ModeChoice::Study))?;
        }
        self.rearrange(goto(node), context)
    }

    fn edit_label(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let cell = self.hand.cursor;
        self.visit(self.node(), context)?;
        self.hand.cursor = cell;
        let label = self.facts.snapshot.state.labels.iter().find(|label| label.cell == cell);
        let text = label.map(|label| label.text.to_string()).unwrap_or_default();
        let point = points::name(cell, self.view());
        context.request = Some(Request::Form(Form::Label { point, field: text.into() }));
        Ok(())
    }

    fn return_to_game(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if let Some(node) = self.practice {
            self.change(goto(node), context)?;
            self.rearrange(Command::Mode(ModeChoice::None), context)
        } else if self.facts.is_played {
            self.rearrange(Command::Mode(ModeChoice::Play), context)
        } else {
            self.play_from_here(context)
        }
    }

    /// A record is played from with no mode, which leaves it as it is.
    fn play_from_here(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let command = if self.keeps_result() {
            Command::Mode(ModeChoice::None)
        } else if self.node() == self.facts.head.end {
            Command::Mode(ModeChoice::Play)
        } else if self.facts.is_played {
            Command::PlayOn
        } else {
            Command::Mode(ModeChoice::None)
        };
        self.rearrange(command, context)?;
        if self.keeps_result() {
            context.tell(context.words.result_stays());
        }
        Ok(())
    }

    fn promote(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.change(Command::Promote, context)?;
        self.practice = None;
        context.tell(context.words.promoted());
        Ok(())
    }

    fn step_back(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        match self.facts.at_cursor().and_then(|listed| listed.parent) {
            Some(parent) => self.visit(parent, context),
            None => Ok(()),
        }
    }

    fn step_forward(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        match self.facts.line.get(self.facts.snapshot.state.ply) {
            Some(&(next, _)) => self.visit(next, context),
            None => Ok(()),
        }
    }

    /// Stops at a result, though analysis may follow it.
    fn step_to_end(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let mut end = self.node();
        for &(id, _) in &self.facts.line[self.facts.snapshot.state.ply..] {
            end = id;
            if id == self.facts.head.end {
                break;
            }
        }
        self.visit(end, context)
    }

    /// Goes to the next alternative to this move, or to the last move that has any. Down from a
    /// result goes into the analysis that follows it.
    fn change_variation(
        &mut self,
        is_down: bool,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        let cursor = Some(self.node());
        if is_down
            && self.facts.is_at_line_end()
            && let Some(analysis) = self.facts.listed.iter().find(|listed| listed.parent == cursor)
        {
            return self.visit(analysis.id, context);
        }
        let Some([before, after]) = self.facts.head.rivals else {
            context.tell(context.words.no_variation());
            return Ok(());
        };
        self.visit(if is_down { after } else { before }, context)
    }

    fn change_mark(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.node() == NodeId::ROOT {
            context.tell(context.words.no_move_here());
            return Ok(());
        }
        let mark = self.facts.head.mark;
        let place = MARKS.iter().position(|&other| other == mark).unwrap_or(0);
        self.change(Command::Mark(MARKS[(place + 1) % MARKS.len()]), context).map(drop)
    }

    fn delete(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        let words = context.words;
        let Some(listed) = self.facts.at_cursor().filter(|listed| listed.mv.is_some()) else {
            context.tell(words.no_move_here());
            return Ok(());
        };
        if self.confirms(key, words.confirm_delete(score_sheet::numbered(listed, words)), context) {
            self.change(Command::Delete, context)?;
            context.tell(words.deleted(self.key('z')));
        }
        Ok(())
    }

    fn toggle_analysis(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.analysis.take().is_some() {
            return Ok(());
        }
        let Some(link) = context.analyst(&self.facts.snapshot.game)? else { return Ok(()) };
        let mut analysis = Analysis::new(link)?;
        analysis.follow(&self.facts, context.words.0.notation)?;
        self.analysis = Some(analysis);
        Ok(())
    }

    /// Reviews the line; then writes the review into the game; then puts it away.
    fn advance_review(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.facts.line.is_empty() {
            context.tell(context.words.nothing_to_review());
            return Ok(());
        }
        self.visit(self.node(), context)?;
        match self.review.take() {
            Some(review) if review.line == self.facts.line => {
                if !review.is_running() && !review.is_written && review.mistakes().next().is_some()
                {
                    self.write_review(review, context)?;
                }
            }
            _ => {
                let Some(link) = context.analyst(&self.facts.snapshot.game)? else { return Ok(()) };
                self.review = Some(Review::start(link, &self.facts, context.words.0.notation)?);
            }
        }
        Ok(())
    }

    /// Writes the marks and the better lines as `review annotate` does, which is at the line's end.
    fn write_review(
        &mut self,
        mut review: Review,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        context.run(goto(review.end()))?;
        context.link.engine().write_review(review.json().as_bytes())?;
        review.is_written = true;
        self.review = Some(review);
        self.change(goto(self.node()), context)?;
        context.tell(context.words.review_written());
        Ok(())
    }

    pub(super) fn hear_review(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let Some(mut review) = self.review.take() else { return Ok(()) };
        if review.listen()? {
            let words = context.words;
            let is_flawless = review.mistakes().next().is_none();
            context.tell(if is_flawless {
                words.no_mistake()
            } else {
                words.review_ready(self.key('j'), self.key('g'))
            });
        }
        self.review = Some(review);
        Ok(())
    }

    /// After the last mistake comes the first.
    fn visit_next_mistake(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let Some(review) = self.review.as_ref().filter(|review| !review.is_running()) else {
            context.tell(context.words.review_first(self.key('g')));
            return Ok(());
        };
        let later = review.mistakes().find(|reviewed| reviewed.ply > self.facts.snapshot.state.ply);
        let Some(next) = later.or(review.mistakes().next()) else {
            context.tell(context.words.no_mistake());
            return Ok(());
        };
        self.visit(next.node, context)
    }

    fn solve(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.visit(self.node(), context)?;
        if self.may_search(context) {
            let command =
                Command::Solve { method: Method::Any, annotate: true, limits: Box::default() };
            self.think(Task::Solve, command, context);
        }
        Ok(())
    }

    /// Makes the solution, which is now in the tree, the line that stepping forward follows.
    pub(super) fn show_solution(
        &mut self,
        solved: &Solved,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        let moves: Vec<_> = solved.line.iter().map(|step| step.mv).collect();
        if !moves.is_empty() {
            self.followed =
                with_session!(context.link.engine().session()?, it => it.node_after(&moves));
        }
        self.read_game(context)?;
        let words = context.words;
        let verdict = words.verdict(solved, self.kind(), self.view().turn());
        let Some(first) = solved.line.first() else {
            context.tell(verdict);
            return Ok(());
        };
        self.hand.hint = Some(first.mv);
        context.tell(words.solution_follows(verdict));
        Ok(())
    }
}
