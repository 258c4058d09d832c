//! What the opening rules call for, and how a move breaks one, in English.

use super::notation::point_name;
use crate::games::gomoku::rules::opening::{Opening, Zone};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::stage::{Extension, OpeningStep, OpeningViolation};
use crate::games::gomoku::rules::variant::Rules;
use crate::model::{Notation, Side, alternatives};

pub fn title(opening: Opening) -> &'static str {
    match opening {
        Opening::None => "Free opening",
        Opening::Pro => "Pro",
        Opening::LongPro => "Long Pro",
        Opening::Swap1 => "Swap after first move",
        Opening::Swap => "Swap",
        Opening::Swap2 => "Swap2",
        Opening::Rif => "RIF",
        Opening::Yamaguchi => "Yamaguchi",
        Opening::Soosorv8 => "Soosõrv-8",
        Opening::Taraguchi10 => "Taraguchi-10",
    }
}

pub fn refusal(
    opening: Opening,
    violation: &OpeningViolation,
    rules: &Rules,
    notation: Notation,
) -> String {
    let why = match *violation {
        OpeningViolation::NoDecision if opening == Opening::None => {
            return "this game has no opening rule, and so no such decision: newgame takes opening="
                .into();
        }
        OpeningViolation::NoDecision => "the opening is over: place a stone".into(),
        OpeningViolation::Undue(ref due) => format!("now you must {}", step(due, rules, notation)),
        OpeningViolation::Offered(point) => {
            format!("{} is already on offer", point_name(point, rules, notation))
        }
        OpeningViolation::Symmetric(twin) => {
            let twin = point_name(twin, rules, notation);
            format!("no two offers may be symmetric, and this one mirrors {twin}")
        }
    };
    format!("{} (opening={}): {why}", title(opening), opening.name())
}

/// It starts with a verb.
pub fn step(step: &OpeningStep, rules: &Rules, notation: Notation) -> String {
    match step {
        &OpeningStep::Stone { number, side, zone } => {
            let zone = match zone {
                Zone::Anywhere => "anywhere".into(),
                Zone::Inside(1) => {
                    format!("on the centre, {}", point_name(rules.centre(), rules, notation))
                }
                Zone::Inside(side) => format!("inside the central {side}x{side}"),
                Zone::Outside(side) => format!("outside the central {side}x{side}"),
            };
            format!("place stone {number} ({}) {zone}", colour(side))
        }
        OpeningStep::Choose { extension, declared } => {
            let options = match extension {
                None => "swap or stay".into(),
                Some(Extension::TwoStones) => {
                    "swap, stay, or extend to add two stones and let the other choose".into()
                }
                Some(Extension::Offers(count)) => {
                    format!("swap, stay, or extend to keep Black and offer {count} fifth moves")
                }
            };
            match declared {
                Some(count) => {
                    format!("choose a colour (fifth moves to offer: {count}): {options}")
                }
                None => format!("choose a colour: {options}"),
            }
        }
        OpeningStep::Declare { most } => {
            format!("say how many fifth moves Black will offer: declare:1 to declare:{most}")
        }
        OpeningStep::Offer { count, offers } => {
            format!("offer a fifth move ({} of {count}): offer:POINT", offers.len() + 1)
        }
        OpeningStep::Pick { offers } => {
            format!("pick Black's fifth move: {}", alternatives(&picks(offers, rules, notation)))
        }
    }
}

/// The moves that pick each offer, as they are typed.
pub fn picks(offers: &[Point], rules: &Rules, notation: Notation) -> Vec<String> {
    offers.iter().map(|&offer| format!("pick:{}", point_name(offer, rules, notation))).collect()
}

pub fn colour(side: Side) -> &'static str {
    ["Black", "White"][side.index()]
}
