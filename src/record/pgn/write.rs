//! Writing PGN.

use super::{RULE, opening_fen};
use crate::game::Notation;
use crate::record::tags::{RESULT, write_pair};
use crate::record::{Sheet, Tags, Verdict};

pub fn write(sheet: &Sheet, notation: Notation) -> String {
    let mut tags = tags_with_setup(sheet);
    if tags.get(RESULT).is_none() {
        tags.add(RESULT, "*");
    }
    let format = match notation {
        Notation::Chinese => "Chinese",
        Notation::Wxf => "WXF",
        _ => "ICCS",
    };
    let mut out = String::new();
    write_pair(&mut out, "Game", "Chinese Chess");
    tags.iter().for_each(|(name, value)| write_pair(&mut out, name, value));
    write_pair(&mut out, "Format", format);
    out.push('\n');
    sheet.write_rounds(&mut out, |word| match word.split_at_checked(2) {
        Some((from, to)) if format == "ICCS" => format!("{from}-{to}").to_ascii_uppercase(),
        _ => word.to_owned(),
    });
    out + tags.verdict().map_or("*", Verdict::text) + "\n"
}

/// The tags, and those that give an unusual rule or start.
pub fn tags_with_setup(sheet: &Sheet) -> Tags {
    let mut tags = sheet.tags.clone();
    if sheet.setting("rule") != "standard" {
        tags.set(RULE, sheet.setting("rule"));
    }
    match (&sheet.start, sheet.setting("first")) {
        (Some(fen), _) => tags.set("FEN", fen),
        (None, "black") => tags.set("FEN", &opening_fen("black")),
        (None, _) => {}
    }
    tags
}
