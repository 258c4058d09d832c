//! The engine as the other player of a batch's games.

use rand::SeedableRng;
use rand_pcg::Pcg32;

use crate::games::Hosted;
use crate::model::Seat;
use crate::search::{Analyst, DEFAULT_HASH_MIB, Limits, Request, Signals, TranspositionTable};

pub struct Opponent {
    pub seat: Seat,
    /// `None` for moves by chance.
    pub level: Option<u8>,
    table: TranspositionTable,
}

impl Opponent {
    pub fn new(seat: Seat, level: Option<u8>) -> Self {
        Self { seat, level, table: TranspositionTable::new(DEFAULT_HASH_MIB) }
    }

    /// Its move in a game that goes on. It remembers nothing, so that no game depends on the others
    /// in its batch.
    pub fn choose<G: Hosted>(&mut self, game: &G, seed: u64, signals: &Signals) -> G::Move {
        let Some(level) = self.level.filter(|_| !signals.is_stopped()) else {
            return game.random_move(&mut Pcg32::seed_from_u64(seed)).expect("the game goes on");
        };
        self.table.clear();
        let mut request = Request {
            moves: game.legal_moves(),
            limits: Limits { is_for_play: true, ..Limits::level(level) },
            threads: 1,
            multipv: 1,
            seed,
            table: &mut self.table,
            signals,
            report: &mut |_| {},
        };
        G::Analyst::default().analyse(game, &mut request).best()
    }
}
