//! Running the clocks. They belong to the game's last node, wherever the cursor is.

use std::time::Duration;

use web_time::Instant;

use super::game::Session;
use super::mode::Mode;
use super::problem::Problem;
use crate::games::Hosted;
use crate::model::{Ending, Seat};
use crate::records::{EditError, check_two_sides};

/// What `clocks` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClockAction {
    /// Each player's time, by seat.
    Set([Duration; 2]),
    Stop,
    Start,
    /// Takes time that has passed elsewhere off the clock that runs.
    Spend(Duration),
}

impl<G: Hosted> Session<G> {
    pub fn work_clocks(&mut self, action: ClockAction) -> Result<(), Problem> {
        check_two_sides::<G>()?;
        let node = self.play.clocks.as_ref().ok_or(EditError::NoClocks)?.node();
        match action {
            ClockAction::Set(left) => self.editor().set_clocks(left)?,
            ClockAction::Stop => {
                self.play.stop_clocks_at(node);
                self.are_clocks_held = true;
            }
            ClockAction::Spend(time) => {
                if let Some(clocks) = &mut self.play.clocks
                    && let Some((seat, _)) = clocks.running()
                {
                    let now = Instant::now();
                    let mut left = clocks.left(now);
                    left[seat.index()] = left[seat.index()].saturating_sub(time);
                    clocks.set(left, now);
                }
            }
            ClockAction::Start => {
                let game = self.record.game_at(node);
                if self.is_over_at(node, &game) {
                    return Err(EditError::Finished.into());
                }
                self.are_clocks_held = false;
                if let Some(clocks) = &mut self.play.clocks {
                    clocks.start(game.to_act(), game.side(game.to_act()), Instant::now());
                }
            }
        }
        Ok(())
    }

    /// Goes on with the game from the cursor. The clocks run, unless it is over or has not begun.
    pub fn play_on_from_cursor(&mut self) -> Result<(), Problem> {
        check_two_sides::<G>()?;
        self.editor().end_game_here();
        self.chosen_mode = self.chosen_mode.and(Some(Mode::Play));
        self.are_clocks_held = false;
        let is_standing = self.play.clocks.as_ref().is_some_and(|it| it.running().is_none());
        let is_over = self.is_over_at(self.record.cursor, &self.game);
        if is_standing && self.ply() > 0 && !is_over {
            self.work_clocks(ClockAction::Start)?;
        }
        Ok(())
    }

    /// Rules a loss on time if a running clock has reached zero. Every command starts with this.
    pub fn check_flag(&mut self) {
        if let Some(clocks) = &self.play.clocks
            && clocks.running().is_some()
            && let Some(side) = clocks.fallen_flag(Instant::now())
        {
            let node = clocks.node();
            self.editor().end_at(node, Ending::Forfeit(side));
            self.taken_back.plies.clear();
        }
    }

    /// Starts the next player's clock, after `mover`'s move to the cursor.
    pub(super) fn press_clock(&mut self, mover: Seat) {
        let Some(clocks) = &mut self.play.clocks else { return };
        let now = Instant::now();
        let next = self.game.to_act();
        if next != mover {
            clocks.add_increment(mover, now);
        }
        let cursor = self.record.cursor;
        clocks.carry_to(cursor, self.record.tree.ply(cursor), now);
        // The move may be one of the record's, at which the game ended.
        if !self.record.is_result_at(cursor)
            && let Some(clocks) = &mut self.play.clocks
        {
            clocks.start(next, self.game.side(next), now);
        }
    }
}
