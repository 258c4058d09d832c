//! The properties that we read and write.

use crate::model::Mark;
use crate::records::tags::{RESIGNATION, TIME_FORFEIT};

/// SGF's properties of a game, and the tags that they are.
pub const PROPERTIES: &[(&str, &str)] = &[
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
pub const ENDINGS: &[(&str, &str)] =
    &[("R", RESIGNATION), ("T", TIME_FORFEIT), ("F", "rules infraction")];
/// Private properties, which other programs skip: a win length other than five, and `name:value`
/// for each tag that SGF has no property for.
pub const WIN: &str = "WIN";
pub const OTHER_TAGS: &str = "TAG";
/// Private too: the opening rule, and each of its decisions in a node of its own. A pick is written
/// as the stone that it places, so that other programs show the whole game.
pub const OPENING: &str = "OPENING";
pub const DECISION: &str = "DECISION";
/// On a final pass or foul that belongs to the game. Those of other programs are left out.
pub const PLAYED: &str = "PLAYED";
/// The property and the value that stand for each mark.
pub const MARKS: [(&str, &str, Mark); 6] = [
    ("TE", "1", Mark::Good),
    ("TE", "2", Mark::Brilliant),
    ("BM", "1", Mark::Mistake),
    ("BM", "2", Mark::Blunder),
    ("IT", "", Mark::Interesting),
    ("DO", "", Mark::Dubious),
];
/// Those of the file, which each writer makes anew.
pub const OF_THE_FILE: &[&str] = &["FF", "CA", "GM", "SZ"];
