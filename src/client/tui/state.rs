//! What the engine last said of the game.

use super::link::Link;
use crate::client::prompt::phrases::{self, list, text};
use crate::game::Error;
use crate::protocol::Reply;

/// Row and column, from the top left.
pub type Cell = (u16, u16);

pub struct State {
    /// The `game` line.
    pub game: Reply,
    /// The `state` line.
    pub facts: Reply,
    pub result: Option<Reply>,
    rows: Vec<Vec<char>>,
}

impl State {
    pub fn read(link: &mut Link) -> Result<Self, Error> {
        let game = link.ask("settings")?;
        let mut replies = link.run("state")?.into_iter();
        let facts = replies.next().unwrap_or_else(|| game.clone());
        let rows = text(&facts, "cells").split('/').map(|row| row.chars().collect()).collect();
        Ok(Self { game, facts, result: replies.next(), rows })
    }

    pub fn name(&self) -> String {
        text(&self.game, "name")
    }

    pub fn height(&self) -> u16 {
        self.rows.len() as u16
    }

    pub fn width(&self) -> u16 {
        self.rows.first().map_or(0, Vec::len) as u16
    }

    pub fn at(&self, (row, col): Cell) -> char {
        let row = self.rows.get(usize::from(row));
        row.and_then(|row| row.get(usize::from(col))).copied().unwrap_or('.')
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |row| (0..width).map(move |col| (row, col)))
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    pub fn moves(&self) -> u64 {
        phrases::number(&self.facts, "moves")
    }
}

/// Reads `row,col`.
pub fn read_cell(text: &str) -> Option<Cell> {
    let (row, col) = text.split_once(',')?;
    row.parse().ok().zip(col.parse().ok())
}

/// The list of cells under `key`.
pub fn read_cells(reply: &Reply, key: &str) -> Vec<Cell> {
    list(reply, key).iter().filter_map(|cell| read_cell(cell)).collect()
}
