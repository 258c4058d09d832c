//! The names of the formats.

/// A format that is read or written, whatever its notation. It displays as the `record` line has it.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantNames
)]
#[strum(serialize_all = "lowercase")]
pub enum FormatName {
    Native,
    Pgn,
    Wxf,
    Xqf,
    Cbr,
    Cbl,
    DhtmlXq,
    RenLib,
    Rif,
    Sgf,
    Psq,
    C5,
    PlayOk,
    Moves,
    Fen,
    Svg,
    Html,
    Sheet,
    Jsonl,
}
