//! Gomoku records in the Smart Game Format. A point is two letters, the column first, from `aa`
//! at the top left.

mod read;
mod write;

pub use read::{opens, read};
pub use write::write;

/// SGF's properties of a game, and the tags that they are.
const PROPERTIES: &[(&str, &str)] = &[
    ("EV", "Event"),
    ("PC", "Site"),
    ("DT", "Date"),
    ("RO", "Round"),
    ("PB", "Black"),
    ("PW", "White"),
    ("BR", "BlackRank"),
    ("WR", "WhiteRank"),
    ("BT", "BlackTeam"),
    ("WT", "WhiteTeam"),
    ("GN", "Title"),
    ("GC", "Remark"),
    ("ON", "Opening"),
    ("TM", "TimeControl"),
    ("OT", "Overtime"),
    ("AN", "Annotator"),
    ("SO", "Source"),
    ("CP", "Copyright"),
    ("US", "Scribe"),
];
/// The letter after the `+` of a result, and the `Termination` that it stands for.
const ENDINGS: &[(&str, &str)] =
    &[("R", super::tags::RESIGNATION), ("T", "time forfeit"), ("F", "rules infraction")];
/// Private properties, which other programs skip: a win length other than five, and `name:value`
/// for each tag that SGF has no property for.
const WIN: &str = "WIN";
const OTHER_TAGS: &str = "TAG";
