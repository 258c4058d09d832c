//! The options that change how boards and moves are shown.

use strum::{EnumString, IntoStaticStr, VariantNames};

/// The characters that a picture is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Style {
    #[default]
    Letters,
    Ascii,
    Unicode,
}

/// A way to write moves for people. See [`Game::write_move`](crate::Game::write_move).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Notation {
    /// Only the form that replies always use.
    #[default]
    #[strum(to_string = "plain", serialize = "iccs")]
    Plain,
    /// Gomoku: a letter and a number, as in `h8`.
    Algebraic,
    /// Xiangqi: as in `C2.5`.
    Wxf,
    /// Xiangqi: as in `炮二平五`.
    Chinese,
}

impl VariantNames for Notation {
    const VARIANTS: &[&str] = &["plain", "iccs", "algebraic", "wxf", "chinese"];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DisplayOptions {
    pub style: Style,
    pub notation: Notation,
    pub color: bool,
    pub flip: bool,
    pub numbers: bool,
}

impl DisplayOptions {
    /// Whether a terminal should have colour: it should unless `NO_COLOR` is set.
    pub fn is_colour_wanted() -> bool {
        std::env::var_os("NO_COLOR").is_none_or(|flag| flag.is_empty())
    }

    /// `text` in the ANSI rendition `codes`, such as `1;31`, if colour is on.
    pub fn paint(&self, codes: &str, text: &str) -> String {
        if self.color { format!("\x1b[{codes}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
