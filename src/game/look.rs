//! The options that change how boards and moves are shown.

/// The characters that a picture is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Letters,
    Ascii,
    Unicode,
}

impl Style {
    pub const NAMES: &[(&str, Self)] =
        &[("letters", Self::Letters), ("ascii", Self::Ascii), ("unicode", Self::Unicode)];
}

/// A way to write moves for people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// Only the form that replies always use.
    #[default]
    Plain,
    Algebraic,
    Wxf,
    Chinese,
}

impl Notation {
    pub const NAMES: &[(&str, Self)] = &[
        ("plain", Self::Plain),
        ("iccs", Self::Plain),
        ("algebraic", Self::Algebraic),
        ("wxf", Self::Wxf),
        ("chinese", Self::Chinese),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub style: Style,
    pub notation: Notation,
    pub color: bool,
    pub flip: bool,
    pub numbers: bool,
}

impl Look {
    /// `text` in the ANSI rendition `codes`, such as `1;31`, if colour is on.
    pub fn paint(&self, codes: &str, text: &str) -> String {
        if self.color { format!("\x1b[{codes}m{text}\x1b[0m") } else { text.to_owned() }
    }
}
