//! Writing PGN and WXF files.

use std::fmt::Write;

use super::header::WXF_KEYS;
use super::{FEN, OF_THE_FILE, RULE, opening};
use crate::game::{Game, Notation};
use crate::record::tags::{RESULT, write_pair};
use crate::record::{Sheet, Tags, Verdict};

pub fn write(sheet: &Sheet, notation: Notation) -> String {
    let mut tags = sheet.tags.clone();
    let result = tags.verdict().map_or("*", Verdict::text);
    tags.set(RESULT, result);
    let tags = with_setup(tags, sheet);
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
    out + result + "\n"
}

pub fn write_wxf(sheet: &Sheet) -> String {
    let mut out = "FORMAT  WXF\n".to_owned();
    for (name, value) in with_setup(sheet.tags.clone(), sheet).iter() {
        // A header line has no escapes, and its final semicolons are empty fields.
        if WXF_KEYS.contains(&name) && !value.ends_with(';') {
            let _ = writeln!(out, "{:7} {value}", name.to_ascii_uppercase());
        } else {
            write_pair(&mut out, name, value);
        }
    }
    out += "START{\n";
    sheet.write_rounds(&mut out, str::to_owned);
    out + "}END\n"
}

/// Adds the tags that give an unusual rule or start.
fn with_setup(mut tags: Tags, sheet: &Sheet) -> Tags {
    OF_THE_FILE.iter().for_each(|name| drop(tags.take(name)));
    if sheet.setting("rule") != "standard" || tags.get(RULE) == Some("capture") {
        tags.set(RULE, sheet.setting("rule"));
    }
    match (&sheet.start, sheet.setting("first")) {
        (Some(fen), _) => tags.set(FEN, fen),
        (None, "black") => tags.set(FEN, &opening("black").fen()),
        (None, _) => {}
    }
    tags
}
