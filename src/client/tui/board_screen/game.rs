//! What the screen knows of its game, and the commands that change it.

use std::time::Instant;

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::analysis::Analysis;
use super::facts::Facts;
use super::move_list::MoveList;
use super::review::Review;
use super::section::Link;
use crate::client::ask::Ask;
use crate::client::players;
use crate::client::tui::board::Hand;
use crate::client::tui::scene::{AUTOSAVE_DELAY, SceneContext};
use crate::games::{AnyMove, View, gomoku};
use crate::model::{GameKind, NodeId, Side};
use crate::protocol::Command;
use crate::session::{ClockAction, Event, Problem, SearchInfo, Target, Thinker, with_session};

/// A tree is kept at each edit while that takes no time to speak of. A larger one waits a second
/// for each so many moves, so that a library is not written again at every key.
const MAX_KEPT_AT_ONCE: usize = 50_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The engine answers.
    Play,
    /// The person moves for both sides. `game` is where a game that was being played stands.
    Study { game: Option<NodeId> },
}

/// What the engine is thinking about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Reply,
    Hint,
    Solve,
}

pub struct BoardScreen {
    pub(super) facts: Facts,
    pub(super) mode: Mode,
    /// Stepping forward leads here, and then along first children.
    pub(super) followed: NodeId,
    /// The game's last node, while the solver may add moves to it that are no part of the game.
    pub(super) solved_end: Option<NodeId>,
    /// Whether study has stopped the clocks, because it keeps the engine from moving.
    pub(super) has_paused: bool,

    pub(super) hand: Hand,
    pub(super) hint: Option<AnyMove>,
    /// The key that does its work if it is pressed again.
    pub(super) awaited: Option<KeyCode>,

    /// The last that was asked for.
    pub(super) task: Task,
    /// The last search's line, and the side that it was for.
    pub(super) search: Option<(SearchInfo, Side)>,
    /// Who thought of the opponent's last move, and of the hint, if there is another engine.
    pub(super) opponent: Option<Thinker>,
    pub(super) adviser: Option<Thinker>,
    /// The opponent's choice of colour, until the person has answered it.
    pub(super) choice: Option<gomoku::Move>,
    /// Whether the opponent's search has failed. It is tried again only after a key or a click.
    pub(super) has_failed: bool,
    pub(super) analysis: Option<Analysis>,
    pub(super) review: Option<Review>,

    pub(super) list: MoveList,
    /// What a click in the panel leads to, as the last frame had it.
    pub(super) links: Vec<(Rect, Link)>,
}

impl BoardScreen {
    /// One's own game with moves after its cursor is studied too, so that the engine does not play
    /// into it unasked.
    pub fn new(context: &mut SceneContext, is_own: bool) -> Result<Self, Problem> {
        let kind = context.link.game()?.kind();
        context.apply_appearance(kind)?;
        let facts = context.link.with_engine(|engine| Facts::read(engine, NodeId::ROOT, &[]))?;
        let mut screen = Self {
            mode: Mode::Study { game: None },
            followed: facts.snapshot.state.node,
            solved_end: None,
            has_paused: false,
            hand: Hand::new(&facts.snapshot.state.view),
            choice: None,
            hint: None,
            awaited: None,
            task: Task::Reply,
            search: None,
            opponent: None,
            adviser: None,
            has_failed: false,
            analysis: None,
            review: None,
            list: MoveList::default(),
            links: Vec::new(),
            facts,
        };
        screen.keep(context);
        if is_own && screen.is_at_main_end() {
            screen.mode = Mode::Play;
            screen.start_clocks(context)?;
        } else if is_own {
            screen.mode = Mode::Study { game: Some(screen.facts.head.end) };
            screen.has_paused = true;
        }
        screen.go_home();
        Ok(screen)
    }

    pub(super) fn kind(&self) -> GameKind {
        self.facts.snapshot.game.kind()
    }

    pub(super) fn view(&self) -> &View {
        &self.facts.snapshot.state.view
    }

    pub(super) fn node(&self) -> NodeId {
        self.facts.snapshot.state.node
    }

    pub(super) fn is_at_main_end(&self) -> bool {
        self.node() == self.facts.head.end
    }

    pub(super) fn awaits_engine(&self) -> bool {
        self.mode == Mode::Play && players::is_engines_turn(&self.facts.snapshot.state)
    }

    /// Whether no move can be made here, not even as analysis.
    pub(super) fn is_line_over(&self) -> bool {
        let facts = &self.facts;
        let leaves_game_alone = facts.head.is_at_result
            || !facts.head.is_on_main_line
            || facts.is_at_line_end() && !facts.snapshot.state.next.is_empty()
            || self.mode == (Mode::Study { game: Some(self.node()) });
        facts.snapshot.is_over()
            && (self.mode == Mode::Play || facts.tries.is_empty() || !leaves_game_alone)
    }

    /// Reads all that a command may have changed, in one visit to the engine.
    pub(super) fn read_game(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let (followed, solved_end) = (self.followed, self.solved_end.take());
        let mut held = Vec::from_iter(self.review.as_ref().map(Review::end));
        if let Mode::Study { game } = self.mode {
            held.extend(game);
        }
        let revision = self.facts.snapshot.state.revision;
        self.facts = context.link.with_engine(move |engine| {
            if let Some(end) = solved_end {
                with_session!(engine.session_mut()?, session => session.keep_end_at(end));
            }
            Facts::read(engine, followed, &held)
        })?;
        // The id of a node that has gone may be given to another.
        let Facts { gone, line, .. } = &self.facts;
        self.review.take_if(|review| gone.contains(&review.end()));
        if let Mode::Study { game } = &mut self.mode {
            game.take_if(|game| gone.contains(game));
        }
        if line.iter().all(|&(id, _)| id != followed) {
            self.followed = self.node();
        }
        if self.facts.snapshot.state.revision != revision {
            self.keep(context);
        }
        self.hand.held = None;
        self.hint = None;
        self.list.start_afresh();
        match &mut self.analysis {
            Some(analysis) => analysis.follow(&self.facts, context.words.0.notation),
            None => Ok(()),
        }
    }

    fn keep(&self, context: &mut SceneContext) {
        let bulk = self.facts.head.nodes / MAX_KEPT_AT_ONCE;
        context.autosave_delay = AUTOSAVE_DELAY * (bulk as u32 + 1);
        if bulk == 0 {
            context.keep_game();
        } else {
            context.autosave_due.get_or_insert(Instant::now() + context.autosave_delay);
        }
    }

    /// Runs a command that may change the record.
    pub(super) fn change(
        &mut self,
        command: Command,
        context: &mut SceneContext,
    ) -> Result<Vec<Event>, Problem> {
        let events = context.run(command);
        // Even a refusal may come with news, such as a fallen flag.
        self.read_game(context)?;
        events
    }

    pub(super) fn go_to(
        &mut self,
        node: NodeId,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        self.change(goto(node), context)?;
        self.search = None;
        self.go_home();
        Ok(())
    }

    /// Sets the clocks going, at the last node of a game that has begun and is not over.
    pub(super) fn start_clocks(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let state = &self.facts.snapshot.state;
        if state.clocks.is_some() && state.running.is_none() && self.is_at_main_end() {
            self.change(Command::PlayOn, context)?;
        }
        Ok(())
    }

    pub(super) fn stop_clocks(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.facts.snapshot.state.running.is_some() {
            self.change(Command::Clocks(ClockAction::Stop), context)?;
        }
        Ok(())
    }

    pub(super) fn think(&mut self, task: Task, command: Command, context: &mut SceneContext) {
        self.task = task;
        context.link.think(command);
    }

    /// Puts the cursor where the person who moves next starts from.
    pub(super) fn go_home(&mut self) {
        let person = match self.facts.snapshot.engine_side() {
            Some(engine) if self.mode == Mode::Play => !engine,
            _ => self.facts.snapshot.acting_side(),
        };
        self.hand.go_home(&self.facts.snapshot.state.view, person);
    }

    /// Whether `key` has now been pressed twice running. If not, `question` asks for that.
    pub(super) fn confirms(
        &mut self,
        key: KeyCode,
        question: String,
        context: &mut SceneContext,
    ) -> bool {
        let is_repeated = self.awaited.take() == Some(key);
        if !is_repeated {
            self.awaited = Some(key);
            context.tell(question);
        }
        is_repeated
    }
}

pub fn goto(node: NodeId) -> Command {
    Command::Goto(Target::Node(node.number() as usize))
}
