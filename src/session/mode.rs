//! `mode`: whether a game that a client shows is being played, looked at or studied.
//!
//! A game has no mode until a client gives it one. From then on the session keeps the game's end and
//! its clocks in step with the person, and leaves it to the client to ask for the opponent's move.

use strum::{EnumString, IntoStaticStr, VariantNames};
use web_time::Instant;

use super::context::Sink;
use super::game::Session;
use super::problem::Problem;
use crate::games::Hosted;
use crate::model::NodeId;
use crate::records::{Target, check_two_sides};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// The cursor is at the game's end. If the opponent is to act, its move is due.
    Play,
    /// Nobody moves until the person goes on with the game.
    Look,
    /// The person moves for both sides, and a game that is being played waits at its end.
    Study,
}

/// What `mode` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ModeChoice {
    /// Back to the game's end.
    Play,
    Look,
    Study,
    /// Whichever suits a record that has just been loaded.
    Open,
    None,
}

impl<G: Hosted> Session<G> {
    pub fn mode(&self) -> Option<Mode> {
        let chosen = self.chosen_mode?;
        if chosen == Mode::Study {
            return Some(Mode::Study);
        }
        let cursor = self.record.cursor;
        let opponent_waits = chosen == Mode::Look
            && self.is_engine_to_act(&self.game)
            && !self.is_over_at(cursor, &self.game);
        Some(if opponent_waits || cursor != self.record.end() { Mode::Look } else { Mode::Play })
    }

    pub fn set_mode(&mut self, choice: ModeChoice) -> Result<(), Problem> {
        check_two_sides::<G>()?;
        self.chosen_mode = match choice {
            ModeChoice::Play => {
                let end = Target::Node(self.record.end().number() as usize);
                self.editor().go_to(end)?;
                self.are_clocks_held = false;
                Some(Mode::Play)
            }
            ModeChoice::Look => Some(Mode::Look),
            ModeChoice::Study => Some(Mode::Study),
            ModeChoice::Open => Some(self.open_for_reading()?),
            ModeChoice::None => None,
        };
        self.has_players |= matches!(choice, ModeChoice::Play | ModeChoice::Look);
        Ok(())
    }

    /// A record is studied, unless an opponent waits in it. A problem, or a game with notes, is
    /// read from its start.
    fn open_for_reading(&mut self) -> Result<Mode, Problem> {
        if self.play.opponent.is_some() && (self.outcome().is_some() || !self.has_ended()) {
            return Ok(Mode::Look);
        }
        let is_for_reading = self.record.is_set_up || self.holds_work(NodeId::ROOT);
        if is_for_reading && self.record.cursor == self.record.end() {
            self.editor().go_to(Target::Start)?;
        }
        Ok(Mode::Study)
    }

    pub(super) fn is_studied(&self) -> bool {
        self.chosen_mode == Some(Mode::Study)
    }

    /// Whether the game is played, rather than entered as a record.
    pub fn is_played(&self) -> bool {
        self.play.opponent.is_some() || self.play.clocks.is_some() || self.has_players
    }

    fn has_ended(&self) -> bool {
        self.final_outcome().is_some() || self.record.is_result_at(self.record.end())
    }

    pub(super) fn is_over_at(&self, node: NodeId, game: &G) -> bool {
        self.record.is_result_at(node) || game.judge().is_some()
    }

    /// Whether a move from the cursor is analysis. A game that has ended stays as it was played.
    pub(super) fn is_move_studied(&self) -> bool {
        let cursor = self.record.cursor;
        self.is_studied()
            || self.chosen_mode.is_some()
                && (self.record.is_result_at(cursor)
                    || cursor != self.record.end() && self.has_ended())
    }

    pub(super) fn study_moves(
        &mut self,
        written: &[G::Written],
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        // A longer line would lose a result that only a ruling gives.
        let is_ruled = self.game.judge().is_some() && !self.record.is_result_at(self.record.cursor);
        if self.is_played() || is_ruled {
            self.try_written(written, sink)?;
        } else {
            self.add_written(written, sink)?;
        }
        self.chosen_mode = Some(Mode::Study);
        Ok(())
    }

    /// After a move, the line that is played is the game.
    pub(super) fn follow_play(&mut self) -> Result<(), Problem> {
        if self.chosen_mode.is_some() && !self.is_studied() {
            self.play_on_from_cursor()?;
        }
        Ok(())
    }

    /// Runs the person's clock wherever the cursor is, and the opponent's only while its move is
    /// due. Every command ends with this.
    pub fn tend_clocks(&mut self) {
        self.run_clocks(true);
    }

    /// An opponent cannot think while another game is in use.
    pub(super) fn rest_opponents_clock(&mut self) {
        self.run_clocks(false);
    }

    fn run_clocks(&mut self, may_think: bool) {
        let Some(node) = self.play.timed_node() else { return };
        let Some(mode) = self.mode() else { return };
        let game = self.record.game_at(node);
        let is_waiting = self.is_engine_to_act(&game) && !(may_think && mode == Mode::Play);
        let should_run = self.is_under_way(node, &game) && !self.are_clocks_held && !is_waiting;
        let Some(clocks) = &mut self.play.clocks else { return };
        if !should_run {
            clocks.stop(Instant::now());
        } else if clocks.running().is_none() {
            clocks.start(game.to_act(), game.side(game.to_act()), Instant::now());
        }
    }

    fn is_under_way(&self, node: NodeId, game: &G) -> bool {
        node != NodeId::ROOT && !self.is_over_at(node, game)
    }

    /// The commands that give a copy of the record the same mode, cursor and clocks. A save has no
    /// mode, and is too much to write whenever the cursor moves.
    pub(super) fn resumption(&self) -> Option<Vec<String>> {
        let mode: &str = self.chosen_mode?.into();
        let mut lines = vec![format!("mode {mode}")];
        if self.has_players && self.is_studied() {
            lines.insert(0, "mode look".into());
        }
        let (tree, cursor) = (self.tree(), self.record.cursor);
        if self.chosen_mode != Some(Mode::Play) || cursor != self.record.end() {
            lines.push("goto start".into());
            let path = tree.path(NodeId::ROOT, cursor).into_iter();
            let moves: Vec<_> = path.filter_map(|id| Some(tree.mv(id)?.to_string())).collect();
            if !moves.is_empty() {
                lines.push(format!("try {}", moves.join(" ")));
            }
        }
        if let Some(clocks) = &self.play.clocks {
            let [first, second] = clocks.left(Instant::now()).map(|left| left.as_millis());
            lines.push(format!("clocks {first} {second}"));
            if self.are_clocks_held {
                lines.push("clocks stop".into());
            } else if self.is_under_way(clocks.node(), &self.record.game_at(clocks.node())) {
                lines.push("clocks start".into());
            }
        }
        Some(lines)
    }
}
