//! What Gomoku's opening rules call for, and how a move breaks one.

use crate::games::gomoku::rules::opening::Zone;
use crate::games::gomoku::rules::stage::{Breach, Extension};
use crate::games::gomoku::text::notation::algebraic;
use crate::games::gomoku::{Duty, Opening, OpeningView, Point, Rules};
use crate::locale::words::{Locale, Words, one_of, say};
use crate::model::{Notation, Seat, Side};

impl Words for Opening {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::None => say!(locale, "Free opening", "自由开局"),
            Self::Pro => say!(locale, "Pro", "Pro 规则"),
            Self::LongPro => say!(locale, "Long Pro", "Long Pro 规则"),
            Self::Swap1 => say!(locale, "Swap after first move", "一手交换"),
            Self::Swap => say!(locale, "Swap", "三手交换"),
            Self::Swap2 => say!(locale, "Swap2", "Swap2 规则"),
            Self::Rif => say!(locale, "RIF", "RIF 规则"),
            Self::Yamaguchi => say!(locale, "Yamaguchi", "山口规则"),
            Self::Soosorv8 => say!(locale, "Soosõrv-8", "索索夫-8 规则"),
            Self::Taraguchi10 => say!(locale, "Taraguchi-10", "塔拉山口-10 规则"),
        }
    }
}

/// Who must do what; `None` once play is free.
pub fn caption(view: &OpeningView, locale: Locale) -> Option<String> {
    let duty = duty(view.duty.as_ref()?, &view.rules, locale);
    let rule = view.rule.words(locale);
    let player = match view.player {
        Seat::First => say!(locale, "first player", "开局方"),
        Seat::Second => say!(locale, "second player", "应对方"),
    };
    let colour = colour(view.acting_side(), locale);
    Some(say!(
        locale,
        "{rule}: {player}, now {colour}, to {duty}",
        "{rule}：{player}（现执{colour}）{duty}"
    ))
}

pub fn refusal(opening: Opening, breach: &Breach, rules: &Rules, locale: Locale) -> String {
    let why = match breach {
        Breach::NoDecision if opening == Opening::None => {
            return say!(
                locale,
                "this game has no opening rule, and so no such decision: newgame takes opening=",
                "本局没有开局规则，无需这样的选择：可在 newgame 里用 opening= 指定",
            );
        }
        Breach::NoDecision => {
            say!(locale, "the opening is over: place a stone", "开局阶段已经结束：请直接落子")
        }
        Breach::Undue(due) => {
            let due = duty(due, rules, locale);
            say!(locale, "now you must {due}", "现在应当{due}")
        }
        Breach::Offered(point) => {
            let point = name(*point, rules, locale);
            say!(locale, "{point} is already on offer", "{point} 已经是打点")
        }
        Breach::Symmetric(twin) => {
            let twin = name(*twin, rules, locale);
            say!(
                locale,
                "no two offers may be symmetric, and this one mirrors {twin}",
                "打点不能互相对称，而这一点与 {twin} 对称",
            )
        }
    };
    let rule = opening.words(locale);
    let key = opening.name();
    say!(locale, "{rule} (opening={key}): {why}", "{rule}（opening={key}）：{why}")
}

/// It starts with a verb.
pub fn duty(duty: &Duty, rules: &Rules, locale: Locale) -> String {
    match duty {
        &Duty::Stone { number, side, zone } => {
            let colour = colour(side, locale);
            let zone = self::zone(zone, rules, locale);
            say!(
                locale,
                "place stone {number} ({colour}) {zone}",
                "{zone}下第 {number} 手（{colour}棋）"
            )
        }
        Duty::Choose { extension, declared } => {
            let options = match extension {
                None => say!(locale, "swap or stay", "swap 交换，stay 不换"),
                Some(Extension::TwoStones) => say!(
                    locale,
                    "swap, stay, or extend to add two stones and let the other choose",
                    "swap 交换，stay 不换，或 extend 再摆两子让对方选",
                ),
                Some(Extension::Offers(count)) => say!(
                    locale,
                    "swap, stay, or extend to keep Black and offer {count} fifth moves",
                    "swap 交换，stay 不换，或 extend 执黑并给出 {count} 个打点",
                ),
            };
            let declared = declared.map_or_else(String::new, |count| {
                say!(locale, " (fifth moves to offer: {count})", "（第五手 {count} 打）")
            });
            say!(locale, "choose a colour{declared}: {options}", "选择黑白{declared}：{options}")
        }
        Duty::Declare { most } => say!(
            locale,
            "say how many fifth moves Black will offer: declare:1 to declare:{most}",
            "声明第五手的打点数：declare:1 到 declare:{most}",
        ),
        Duty::Offer { count, offers } => {
            let number = offers.len() + 1;
            say!(
                locale,
                "offer a fifth move ({number} of {count}): offer:POINT",
                "给出第五手的第 {number} 个打点（共 {count} 个）：offer:落点",
            )
        }
        Duty::Pick { offers } => {
            let picks = offers.iter().map(|&offer| format!("pick:{}", name(offer, rules, locale)));
            let picks = one_of(picks, locale);
            say!(locale, "pick Black's fifth move: {picks}", "选定黑棋的第五手：{picks}")
        }
    }
}

fn zone(zone: Zone, rules: &Rules, locale: Locale) -> String {
    let centre = name(rules.centre(), rules, locale);
    match zone {
        Zone::Anywhere => say!(locale, "anywhere", "在任意空点"),
        Zone::Inside(1) => say!(locale, "on the centre, {centre}", "在天元 {centre} "),
        Zone::Inside(side) => {
            say!(locale, "inside the central {side}x{side}", "在中央 {side}x{side} 之内")
        }
        Zone::Outside(side) => {
            say!(locale, "outside the central {side}x{side}", "在中央 {side}x{side} 之外")
        }
    }
}

fn colour(side: Side, locale: Locale) -> String {
    match side {
        Side::First => say!(locale, "Black", "黑"),
        Side::Second => say!(locale, "White", "白"),
    }
}

fn name(point: Point, rules: &Rules, locale: Locale) -> String {
    if locale.notation == Notation::Algebraic { algebraic(point, rules) } else { point.to_string() }
}
