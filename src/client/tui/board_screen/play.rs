//! Making moves, and playing against the engine.

use ratatui::crossterm::event::KeyCode;

use super::game::{BoardScreen, Task};
use crate::client::tui::board::points;
use crate::client::tui::canvas::ALARM;
use crate::client::tui::scene::SceneContext;
use crate::client::{players, usual};
use crate::games::AnyMove;
use crate::games::gomoku::Move;
use crate::model::Side;
use crate::protocol::{Command, SetOption};
use crate::search::Limits;
use crate::session::{Count, Event, Mode, ModeChoice, Problem};

impl BoardScreen {
    /// Says whether the key is one of those for a game that is being played.
    pub(super) fn press_in_play(
        &mut self,
        key: KeyCode,
        context: &mut SceneContext,
    ) -> Result<bool, Problem> {
        use KeyCode::{Backspace, Char};
        let turn = self.facts.snapshot.acting_side();
        match key {
            Char('u') | Backspace => self.rearrange(Command::Undo(Count::Turn), context)?,
            Char('r') => self.rearrange(Command::Redo(Count::Turn), context)?,
            Char('x' | '=') if self.facts.snapshot.is_over() => {
                context.tell(context.words.game_is_over(self.key('n'), self.key('u')))
            }
            Char('x') => self.resign(key, context)?,
            Char('=') => self.offer_draw(key, context)?,
            Char('+') => self.change_level(1, context)?,
            Char('-') => self.change_level(-1, context)?,
            Char('e') => self.seat_engine(Some(turn), context)?,
            Char('p') if self.facts.snapshot.engine_side().is_some() => {
                self.seat_engine(None, context)?
            }
            Char('p') => self.seat_engine(Some(!turn), context)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn resign(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        if self.confirms(key, context.words.confirm_resignation(self.key('x')), context) {
            self.rearrange(Command::Resign(None), context)?;
        }
        Ok(())
    }

    fn offer_draw(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        let words = context.words;
        let question = match self.facts.snapshot.engine_side() {
            Some(_) => words.confirm_offer(),
            None => words.confirm_agreement(),
        };
        if self.confirms(key, question, context)
            && self.change(Command::Draw, context)?.contains(&Event::Declined)
        {
            context.tell(words.sentence(words.draw_declined()));
        }
        Ok(())
    }

    fn change_level(&mut self, by: i8, context: &mut SceneContext) -> Result<(), Problem> {
        let level =
            self.facts.snapshot.game.level.saturating_add_signed(by).clamp(1, Limits::TOP_LEVEL);
        self.change(Command::Set(SetOption::Level(level)), context)?;
        context.tell(context.words.level_set(level, Limits::TOP_LEVEL));
        Ok(())
    }

    fn seat_engine(
        &mut self,
        side: Option<Side>,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        let colour =
            side.and_then(|side| players::starting_colour(&self.facts.snapshot.state, side));
        self.rearrange(Command::Set(SetOption::Opponent(colour)), context)?;
        // An opponent that has just sat down waits, and so does its clock.
        if self.facts.snapshot.state.mode == Some(Mode::Look) {
            self.change(Command::PlayOn, context)?;
        }
        Ok(())
    }

    /// Whether the person may move now. If not, they are told why.
    pub(super) fn may_move(&self, context: &mut SceneContext) -> bool {
        let words = context.words;
        if self.is_line_over() {
            context.tell(if self.is_studied() {
                words.line_is_over()
            } else {
                words.game_is_over(self.key('n'), self.key('u'))
            });
        } else if self.awaits_engine() {
            context.tell(words.wait_for_engine(self.key('u'), self.key('p')));
        }
        !self.is_line_over() && !self.awaits_engine()
    }

    /// As `may_move`, for the engine's help, which ends with the game unless a tag states the result.
    pub(super) fn may_search(&self, context: &mut SceneContext) -> bool {
        if self.facts.snapshot.is_over() && !self.facts.has_legal_move {
            context.tell(context.words.game_is_over(self.key('n'), self.key('u')));
            return false;
        }
        self.may_move(context)
    }

    /// Plays one move and no answer. The engine's moves come from `go`, which reports as it
    /// thinks and can be abandoned with nothing played.
    pub(super) fn play(&mut self, mv: AnyMove, context: &mut SceneContext) -> Result<(), Problem> {
        let held = self.hand.held;
        if let Err(problem) = self.change(Command::MoveUnanswered(mv), context) {
            self.hand.held = held;
            return Err(problem);
        }
        // The first move that is played in a record makes its line the game.
        if self.facts.snapshot.state.mode.is_none() && !self.keeps_result() {
            context.run(Command::PlayOn)?;
            self.change(Command::Mode(ModeChoice::Play), context)?;
        }
        Ok(())
    }

    /// A record that states its result stays as it was played.
    pub(super) fn keeps_result(&self) -> bool {
        self.facts.tags.verdict().is_some()
    }

    /// Plays the person's move, if they may move and `choose` comes to one.
    pub(super) fn make_move(
        &mut self,
        context: &mut SceneContext,
        choose: impl FnOnce(&mut Self, &mut SceneContext) -> Result<Option<AnyMove>, Problem>,
    ) -> Result<(), Problem> {
        if self.may_move(context)
            && let Some(mv) = choose(self, context)?
        {
            self.play(mv, context)?;
            self.choice = None;
            self.go_home();
        }
        Ok(())
    }

    /// Does what a click at the cursor does.
    pub(super) fn act(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.make_move(context, |Self { hand, facts, .. }, context| {
            Ok(hand.act(&facts.snapshot.state.view, &facts.tries, context))
        })
    }

    pub(super) fn ask_for_hint(&mut self, context: &mut SceneContext) {
        if self.may_search(context) {
            self.think(Task::Hint, usual::hint(), context);
        }
    }

    /// Takes in what the engine has found, and sets it thinking if it is its turn.
    pub(super) fn hear_engine(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let news = context.link.news();
        self.has_failed |= news.is_err() && self.task == Task::Reply;
        for event in news? {
            match (event, self.task) {
                (Event::Analyst(thinker), Task::Reply) => self.opponent = Some(thinker),
                (Event::Analyst(thinker), _) => self.adviser = Some(thinker),
                (Event::Info(_), Task::Solve) => {}
                (Event::Info(info), _) => {
                    self.search = Some((info, self.facts.snapshot.acting_side()))
                }
                (Event::BestMove(choice), Task::Reply) => {
                    // The person may not have had time to read a warning.
                    context.notice.take_if(|(_, style)| *style != ALARM);
                    if let AnyMove::Gomoku(mv @ (Move::Swap | Move::Stay)) = choice.best.mv {
                        self.choice = Some(mv);
                    }
                    self.play(choice.best.mv, context)?;
                }
                (Event::BestMove(choice), _) => {
                    self.hand.hint = Some(choice.best.mv);
                    self.hand.held = None;
                    self.hand.cursor =
                        points::of(choice.best.mv).first().copied().unwrap_or(self.hand.cursor);
                    let hint = context.words.hint(context.words.listed(&choice.best));
                    context.tell(match self.adviser.take() {
                        Some(thinker) => format!("{hint}  {}", context.words.of(&thinker)),
                        None => hint,
                    });
                }
                (Event::Solved(solved), _) => self.show_solution(&solved, context)?,
                (Event::Warning(warning), _) => context.report(&*warning),
                _ => {}
            }
        }
        if self.facts.snapshot.has_flag_fallen() {
            self.read_game(context)?;
        }
        if self.awaits_engine() && !context.link.is_thinking() && !self.has_failed {
            self.think(Task::Reply, Command::Go(Box::default()), context);
        }
        Ok(())
    }
}
