//! ANSI renditions.

pub const BOLD: &str = "1";
pub const FAINT: &str = "2";
pub const ALARM: &str = "1;31";
pub const CHEER: &str = "1;32";
pub const MARKED: &str = "1;38;5;172";
