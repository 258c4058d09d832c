//! Snake, Gomoku and Xiangqi behind one line protocol.

mod game;
mod games;
#[cfg(test)]
mod reference;
mod search;
