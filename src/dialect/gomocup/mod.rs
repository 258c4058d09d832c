//! The Gomocup (Piskvork) protocol with Yixin-Board's basics, for Gomoku and Renju.

mod brain;
mod error;
mod info;
mod point;
mod stones;

pub use brain::speak;
