//! What the screen knows of its game, and the commands that change it.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::analysis::Analysis;
use super::move_list::MoveList;
use super::review::Review;
use super::section::Link;
use crate::client::ask::Ask;
use crate::client::move_tree::MoveTree;
use crate::client::players;
use crate::client::tui::board::{Lattice, points};
use crate::client::tui::scene::SceneContext;
use crate::client::tui::snapshot::Snapshot;
use crate::games::{AnyMove, View};
use crate::library::Tally;
use crate::locale::Phrases;
use crate::model::{Cell, GameKind, NodeId, Outcome, Side};
use crate::protocol::Command;
use crate::records::Tags;
use crate::session::{
    ClockAction, Event, Legal, NotatedMove, Problem, SearchInfo, Target, Thinker, with_session,
};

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
    pub(super) snapshot: Snapshot,
    pub(super) tree: MoveTree,
    /// The revision of the game that `tree` and `tags` were read from, and in which words.
    tree_version: Option<(u64, Phrases)>,
    pub(super) tags: Tags,
    /// How the main line has ended.
    pub(super) outcome: Option<Outcome>,
    pub(super) legal: Legal,
    /// The book's moves from here, if there is a book.
    pub(super) book: Option<Vec<(NotatedMove, Tally)>>,
    pub(super) mode: Mode,
    /// Stepping forward leads here, and then along first children.
    pub(super) followed: NodeId,
    /// Whether study has stopped the clocks, because it keeps the engine from moving.
    pub(super) has_paused: bool,

    pub(super) cursor: Cell,
    /// The piece that has been picked up.
    pub(super) held: Option<Cell>,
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
    /// Whether the opponent's search has failed. It is tried again only after a key or a click.
    pub(super) has_failed: bool,
    pub(super) analysis: Option<Analysis>,
    pub(super) review: Option<Review>,

    pub(super) lattice: Lattice,
    pub(super) list: MoveList,
    /// What a click in the panel leads to, as the last frame had it.
    pub(super) links: Vec<(Rect, Link)>,
}

impl BoardScreen {
    /// One's own game with moves after its cursor is studied too, so that the engine does not play
    /// into it unasked.
    pub fn new(context: &mut SceneContext, is_own: bool) -> Result<Self, Problem> {
        let snapshot = Snapshot::take(&mut context.link)?;
        let size = snapshot.state.view.size();
        let mut screen = Self {
            tree: MoveTree::read(&mut context.link, context.words)?,
            tree_version: None,
            tags: Tags::default(),
            outcome: None,
            legal: Legal::default(),
            book: None,
            mode: Mode::Study { game: None },
            followed: snapshot.state.node,
            has_paused: false,
            cursor: Cell::new(size.height / 2, size.width / 2),
            held: None,
            hint: None,
            awaited: None,
            task: Task::Reply,
            search: None,
            opponent: None,
            adviser: None,
            has_failed: false,
            analysis: None,
            review: None,
            lattice: Lattice::default(),
            list: MoveList::default(),
            links: Vec::new(),
            snapshot,
        };
        screen.read_game(context)?;
        if is_own && screen.is_at_main_end() {
            screen.mode = Mode::Play;
            screen.start_clocks(context)?;
        } else if is_own {
            screen.mode = Mode::Study { game: Some(screen.tree.line_end(NodeId::ROOT)) };
            screen.has_paused = true;
        }
        screen.go_home();
        Ok(screen)
    }

    pub(super) fn kind(&self) -> GameKind {
        self.snapshot.game.kind()
    }

    pub(super) fn view(&self) -> &View {
        &self.snapshot.state.view
    }

    pub(super) fn node(&self) -> NodeId {
        self.snapshot.state.node
    }

    pub(super) fn is_at_main_end(&self) -> bool {
        self.node() == self.tree.line_end(NodeId::ROOT)
    }

    pub(super) fn awaits_engine(&self) -> bool {
        self.mode == Mode::Play && players::is_engines_turn(&self.snapshot.state)
    }

    /// Whether no move can be made here, not even as analysis.
    pub(super) fn is_line_over(&self) -> bool {
        self.snapshot.is_over() && (self.mode == Mode::Play || self.legal.moves.is_empty())
    }

    /// The nodes of the line that is being followed, from the first move to its end.
    pub(super) fn line(&self) -> Vec<NodeId> {
        self.tree.path(self.tree.line_end(self.followed))
    }

    /// Keeps a solution that study has put after the game's last move out of the game.
    fn keep_game_end(&self, context: &mut SceneContext) {
        let end = self.tree.line_end(NodeId::ROOT);
        if self.mode == (Mode::Study { game: Some(end) }) && self.tree.children(end).is_empty() {
            context.link.with_engine(move |engine| {
                if let Ok(any) = engine.session_mut() {
                    with_session!(any, session => session.keep_end_at(end));
                }
            });
        }
    }

    /// Reads all that a command may have changed, and keeps it.
    pub(super) fn read_game(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.keep_game_end(context);
        context.apply_appearance(self.kind())?;
        self.snapshot = Snapshot::take(&mut context.link)?;
        let version = Some((self.snapshot.state.revision, context.words));
        if self.tree_version != version {
            self.read_tree(context)?;
            self.tree_version = version;
            context.keep_game();
        }
        self.read_position(context)
    }

    fn read_tree(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.tree = MoveTree::read(&mut context.link, context.words)?;
        self.tags = context.link.tags()?;
        self.outcome = context.link.with_engine(
            |engine| with_session!(engine.session().ok()?, session => session.final_outcome()),
        );
        self.list.forget_layout();
        // The id of a node that has gone may be given to another.
        if !self.tree.contains(self.followed) {
            self.followed = NodeId::ROOT;
        }
        self.review.take_if(|review| !review.line.iter().all(|&id| self.tree.contains(id)));
        if let Mode::Study { game } = &mut self.mode {
            game.take_if(|game| !self.tree.contains(*game));
        }
        Ok(())
    }

    /// Reads what changes when only the cursor moves.
    fn read_position(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.legal = context.link.legal()?;
        self.book = if context.has_book { Some(context.link.book()?) } else { None };
        if !self.line().contains(&self.node()) && self.node() != NodeId::ROOT {
            self.followed = self.node();
        }
        self.held = None;
        self.hint = None;
        self.list.follow_cursor();
        if let Some(analysis) = &mut self.analysis {
            let node = self.snapshot.state.node;
            analysis.follow(&self.tree, node, &self.legal, context.words.0.notation)?;
        }
        if self.snapshot.is_over() && self.takes_analysis() {
            let notation = context.words.0.notation;
            self.legal.moves = context.link.with_engine(move |engine| {
                let any = engine.session()?;
                Ok::<_, Problem>(with_session!(any, session => session.moves_to_try(notation)))
            })?;
        }
        Ok(())
    }

    /// Whether a move at the cursor would leave the game and its result as they are.
    fn takes_analysis(&self) -> bool {
        let node = self.node();
        self.tree.ends_line(node)
            || self.mode == (Mode::Study { game: Some(node) })
            || !self.tree.is_on_main_line(node)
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
        let state = &self.snapshot.state;
        let has_result = self.snapshot.is_over() || self.tree.has_result(state.node);
        let are_standing = state.clocks.is_some() && state.running.is_none();
        if are_standing && state.ply > 0 && !has_result && self.is_at_main_end() {
            self.change(Command::Clocks(ClockAction::Start), context)?;
        }
        Ok(())
    }

    pub(super) fn stop_clocks(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if self.snapshot.state.running.is_some() {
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
        let person = match self.snapshot.engine_side() {
            Some(engine) if self.mode == Mode::Play => !engine,
            _ => self.snapshot.acting_side(),
        };
        self.cursor = points::home(self.view(), person).unwrap_or(self.cursor);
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
