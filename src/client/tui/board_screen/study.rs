//! Moving through the tree, and writing in it.

use ratatui::crossterm::event::KeyCode;

use super::analysis::Analysis;
use super::game::{BoardScreen, Mode, Task, goto};
use super::mirror::Mirror;
use super::review::Review;
use crate::client::tui::scene::{Request, SceneContext};
use crate::model::{Mark, NodeId};
use crate::protocol::Command;
use crate::search::Method;
use crate::session::{Moves, Problem, Solved};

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
            Char('e') => context.request = Some(Request::EditPosition),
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
            End if self.mode == Mode::Play => {}
            End => self.step_to_end(context)?,
            Char(',') => self.step_back(context)?,
            Char('.') => self.step_forward(context)?,
            Char('!') => self.change_mark(context)?,
            Char('i') => {
                self.visit(self.node(), context)?;
                let comment = self.tree.node(self.node()).annotation.comment.clone();
                context.request = Some(Request::EditComment(comment));
            }
            Char('#') => context.request = Some(Request::EditTags),
            Char('l') => self.toggle_analysis(context)?,
            Char('g') => self.advance_review(context)?,
            Char('j') => self.visit_next_mistake(context)?,
            Char('k') => self.solve(context)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Goes to a node, to study it. The person's clock runs on, but not the engine's, which waits.
    pub(super) fn visit(
        &mut self,
        node: NodeId,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        if self.mode == Mode::Play {
            self.has_paused = self.awaits_engine() && self.snapshot.state.running.is_some();
            self.mode = Mode::Study { game: Some(self.node()) };
            if self.has_paused {
                self.stop_clocks(context)?;
            }
        }
        self.go_to(node, context)
    }

    fn return_to_game(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let Mode::Study { game: Some(game) } = self.mode else {
            return self.play_from_here(context);
        };
        self.mode = Mode::Play;
        self.followed = game;
        self.go_to(game, context)?;
        if std::mem::take(&mut self.has_paused) {
            self.start_clocks(context)?;
        }
        Ok(())
    }

    fn play_from_here(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.mode == (Mode::Study { game: Some(self.node()) }) {
            return self.return_to_game(context);
        }
        // They time the line that is being left. The next move takes them along.
        self.stop_clocks(context)?;
        let leaves_game = matches!(self.mode, Mode::Study { game: Some(_) });
        self.mode = Mode::Play;
        if leaves_game {
            self.take_up_line(context)?;
        }
        self.go_home();
        if self.keeps_result() {
            context.tell(context.words.result_stays());
        }
        Ok(())
    }

    fn promote(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.change(Command::Promote, context)?;
        if let Mode::Study { game: Some(game) } = &mut self.mode {
            *game = self.tree.line_end(NodeId::ROOT);
            self.has_paused = true;
        }
        context.tell(context.words.promoted());
        Ok(())
    }

    fn step_back(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        match self.tree.node(self.node()).parent {
            Some(parent) => self.visit(parent, context),
            None => Ok(()),
        }
    }

    fn step_forward(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        match self.line().get(self.snapshot.state.ply) {
            Some(&next) => self.visit(next, context),
            None => Ok(()),
        }
    }

    /// Stops at a result, though analysis may follow it.
    fn step_to_end(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let mut ahead = self.line().into_iter().skip(self.snapshot.state.ply);
        let result = ahead.find(|&id| self.tree.ends_line(id));
        self.visit(result.unwrap_or(self.tree.line_end(self.followed)), context)
    }

    /// Goes to the next alternative to this move, or to the last move that has any. Down from a
    /// result goes into the analysis that follows it.
    fn change_variation(
        &mut self,
        is_down: bool,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        if is_down
            && self.tree.ends_line(self.node())
            && let Some(&analysis) = self.tree.children(self.node()).first()
        {
            return self.visit(analysis, context);
        }
        let path = self.tree.path(self.node());
        let Some(&fork) = path.iter().rev().find(|&&id| self.tree.siblings(id).len() > 1) else {
            context.tell(context.words.no_variation());
            return Ok(());
        };
        let choices = self.tree.siblings(fork);
        let place = choices.iter().position(|&id| id == fork).unwrap_or(0);
        let step = if is_down { 1 } else { choices.len() - 1 };
        self.visit(choices[(place + step) % choices.len()], context)
    }

    fn change_mark(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.node() == NodeId::ROOT {
            context.tell(context.words.no_move_here());
            return Ok(());
        }
        let mark = self.tree.node(self.node()).annotation.mark;
        let place = MARKS.iter().position(|&other| other == mark).unwrap_or(0);
        self.change(Command::Mark(MARKS[(place + 1) % MARKS.len()]), context).map(drop)
    }

    fn delete(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        let words = context.words;
        if self.node() == NodeId::ROOT {
            context.tell(words.no_move_here());
        } else if self.confirms(key, words.confirm_delete(self.tree.numbered(self.node())), context)
        {
            self.change(Command::Delete, context)?;
            context.tell(words.deleted());
        }
        Ok(())
    }

    fn toggle_analysis(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.analysis.take().is_some() {
            return Ok(());
        }
        let Some(link) = context.second_engine() else { return Ok(()) };
        let mut analysis = Analysis::new(link, &self.snapshot)?;
        analysis.follow(&self.tree, self.node(), &self.legal, context.words.0.notation)?;
        self.analysis = Some(analysis);
        Ok(())
    }

    /// Reviews the line; then writes the review into the game; then puts it away.
    fn advance_review(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let line = self.line();
        let Some(&end) = line.last() else {
            context.tell(context.words.nothing_to_review());
            return Ok(());
        };
        self.visit(self.node(), context)?;
        match self.review.take() {
            Some(review) if review.line == line => {
                if !review.is_running() && !review.is_written && review.mistakes().next().is_some()
                {
                    self.write_review(review, context)?;
                }
            }
            _ => {
                let Some(link) = context.second_engine() else { return Ok(()) };
                let mirror = Mirror::new(link, &self.snapshot)?;
                self.review =
                    Some(Review::start(mirror, &self.tree, end, context.words.0.notation)?);
            }
        }
        Ok(())
    }

    /// Gives each mistake a mark, unless it has one, and its better move as a variation.
    fn write_review(
        &mut self,
        mut review: Review,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        for reviewed in review.mistakes() {
            let node = self.tree.node(reviewed.node);
            context.run(goto(node.id))?;
            context.run(Command::Mark(node.annotation.mark.or(reviewed.grade.mark())))?;
            context.run(goto(node.parent.unwrap_or(NodeId::ROOT)))?;
            context.run(Command::Variation(Moves::Known(vec![reviewed.best.mv])))?;
        }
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
            context.tell(if is_flawless { words.no_mistake() } else { words.review_ready() });
        }
        self.review = Some(review);
        Ok(())
    }

    /// After the last mistake comes the first.
    fn visit_next_mistake(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let Some(review) = self.review.as_ref().filter(|review| !review.is_running()) else {
            context.tell(context.words.review_first());
            return Ok(());
        };
        let later = review.mistakes().find(|reviewed| reviewed.ply > self.snapshot.state.ply);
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
        self.read_game(context)?;
        let words = context.words;
        let verdict = words.verdict(solved, self.kind(), self.view().turn());
        let Some(first) = solved.line.first() else {
            context.tell(verdict);
            return Ok(());
        };
        let mut node = self.node();
        for step in &solved.line {
            let mut children = self.tree.children(node).iter();
            if let Some(&child) = children.find(|&&child| self.tree.mv(child) == Some(step.mv)) {
                node = child;
            }
        }
        self.followed = node;
        self.hint = Some(first.mv);
        context.tell(words.solution_follows(verdict));
        Ok(())
    }
}
