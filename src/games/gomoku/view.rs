//! A position as a client draws it.

use super::rules::cell::Cell as Content;
use super::rules::game::{Gomoku, Move};
use super::rules::opening::Opening;
use super::rules::point::Point;
use super::rules::stage::OpeningStep;
use super::rules::variant::{Rule, Rules};
use crate::model::{Cell, Cells, Game, Seat, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub cells: Cells<Content>,
    pub turn: Side,
    pub last: Option<Move>,
    /// `None` under a rule that never forbids a point.
    pub forbidden: Option<Vec<Cell>>,
    /// `None` in a game without an opening rule.
    pub opening: Option<OpeningView>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpeningView {
    pub rule: Opening,
    pub rules: Rules,
    /// `None` once play is free.
    pub step: Option<OpeningStep>,
    /// The player who acts.
    pub player: Seat,
    pub black: Seat,
    /// How many offers were declared, while they are still to be made or picked from.
    pub declared: Option<u8>,
    pub offers: Vec<Cell>,
}

impl OpeningView {
    fn of(game: &Gomoku) -> Self {
        Self {
            rule: game.opening,
            rules: *game.board.rules(),
            step: game.opening_step(),
            player: game.to_act(),
            black: game.stage.black,
            declared: game.stage.declared.filter(|_| !game.stage.is_over()),
            offers: game.stage.offers.iter().map(|offer| offer.cell()).collect(),
        }
    }

    /// The colour that the player who acts has now.
    pub fn acting_side(&self) -> Side {
        if self.player == self.black { Side::First } else { Side::Second }
    }

    pub fn phase(&self) -> &'static str {
        self.step.as_ref().map_or("stone", Into::into)
    }
}

impl View {
    pub fn of(game: &Gomoku) -> Self {
        let rules = game.board.rules();
        let forbidden = rules.points().filter(|&point| game.is_forbidden(point));
        Self {
            cells: game.board.cells(),
            turn: game.turn,
            last: game.moves.last().copied(),
            forbidden: (rules.rule == Rule::Renju).then(|| forbidden.map(Point::cell).collect()),
            opening: (game.opening != Opening::None).then(|| OpeningView::of(game)),
        }
    }
}
