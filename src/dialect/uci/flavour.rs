//! Which of the two protocols is spoken.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Uci,
    Ucci,
}
