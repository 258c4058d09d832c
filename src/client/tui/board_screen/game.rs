//! What the screen knows of its game, and the commands that change it.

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
use crate::client::tui::scene::SceneContext;
use crate::client::tui::typing;
use crate::games::{View, gomoku};
use crate::model::{GameKind, NodeId, Side};
use crate::protocol::Command;
use crate::session::{Event, Mode, ModeChoice, Problem, SearchInfo, Target, Thinker, with_session};

/// What the engine is thinking about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Reply,
    Hint,
    Solve,
}

pub struct BoardScreen {
    pub(super) facts: Facts,
    /// Stepping forward leads here, and then along first children.
    pub(super) followed: NodeId,
    /// Where play was left for study, if that was off the record's own game.
    pub(super) practice: Option<NodeId>,

    pub(super) hand: Hand,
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
        let kind = context.link.engine().game()?.kind();
        context.apply_appearance(kind)?;
        let mut engine = context.link.engine();
        if is_own {
            engine.apply(&Command::Mode(ModeChoice::Look))?;
        }
        let goes_on = is_own && engine.state()?.node == engine.move_list(0)?.0.end;
        engine.apply(&Command::Mode(if goes_on { ModeChoice::Play } else { ModeChoice::Study }))?;
        let facts = Facts::read(&mut engine, NodeId::ROOT)?;
        drop(engine);
        let mut screen = Self {
            followed: facts.snapshot.state.node,
            practice: None,
            hand: Hand::new(&facts.snapshot.state.view),
            choice: None,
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
        context.keep_game();
        screen.go_home();
        Ok(screen)
    }

    pub(super) fn kind(&self) -> GameKind {
        self.facts.snapshot.game.kind()
    }

    pub(super) fn view(&self) -> &View {
        &self.facts.snapshot.state.view
    }

    /// A key as it is to be pressed on this board.
    pub(super) fn key(&self, key: char) -> String {
        typing::pressed(key, self.view())
    }

    pub(super) fn node(&self) -> NodeId {
        self.facts.snapshot.state.node
    }

    pub(super) fn is_studied(&self) -> bool {
        self.facts.snapshot.state.mode == Some(Mode::Study)
    }

    pub(super) fn awaits_engine(&self) -> bool {
        !self.is_studied() && players::is_engines_turn(&self.facts.snapshot.state)
    }

    /// Whether no move can be made here, not even as analysis.
    pub(super) fn is_line_over(&self) -> bool {
        self.facts.snapshot.is_over() && (!self.is_studied() || self.facts.tries.is_empty())
    }

    /// Reads all that a command may have changed.
    pub(super) fn read_game(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let revision = self.facts.snapshot.state.revision;
        self.facts = Facts::read(&mut context.link.engine(), self.followed)?;
        // The id of a node that has gone may be given to another.
        with_session!(context.link.engine().session()?, session => {
            self.practice.take_if(|node| session.line_through(*node).is_none());
            self.review.take_if(|review| session.line_through(review.end()).is_none());
        });
        if self.facts.line.iter().all(|&(id, _)| id != self.followed) {
            self.followed = self.node();
        }
        if self.facts.snapshot.state.revision != revision {
            context.keep_game();
        }
        self.hand.let_go();
        self.list.start_afresh();
        match &mut self.analysis {
            Some(analysis) => analysis.follow(&self.facts, context.words.0.notation),
            None => Ok(()),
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

    /// Runs a command after which it may be someone else's turn.
    pub(super) fn rearrange(
        &mut self,
        command: Command,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        self.change(command, context)?;
        self.search = None;
        self.choice = None;
        self.go_home();
        Ok(())
    }

    pub(super) fn think(&mut self, task: Task, command: Command, context: &mut SceneContext) {
        self.task = task;
        context.link.think(command);
    }

    /// Puts the cursor where the person who moves next starts from.
    pub(super) fn go_home(&mut self) {
        let person = match self.facts.snapshot.engine_side() {
            Some(engine) if !self.is_studied() => !engine,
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
