//! The Gomocup (Piskvork) protocol with Yixin-Board's additions, for Gomoku, Renju and Caro.

mod blocks;
mod brain;
mod command;
mod conversation;
mod display;
mod error;
mod info;
mod info_line;
mod opening;
mod point;
mod stones;

pub use conversation::speak;
