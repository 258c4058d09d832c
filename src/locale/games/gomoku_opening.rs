//! What Gomoku's opening rules call for, and how a move breaks one.

use crate::games::gomoku::rules::opening::Zone;
use crate::games::gomoku::rules::stage::{Extension, OpeningViolation};
use crate::games::gomoku::text::notation::point_name;
use crate::games::gomoku::text::opening as english;
use crate::games::gomoku::{Opening, OpeningStep, OpeningView, Rules};
use crate::locale::words::{Language, Locale, Words, one_of, say};
use crate::model::{Seat, Side};

impl Words for Opening {
    fn words(&self, locale: Locale) -> String {
        let title = match self {
            _ if locale.language == Language::English => english::title(*self),
            Self::None => "自由开局",
            Self::Pro => "Pro 规则",
            Self::LongPro => "Long Pro 规则",
            Self::Swap1 => "一手交换",
            Self::Swap => "三手交换",
            Self::Swap2 => "Swap2 规则",
            Self::Rif => "RIF 规则",
            Self::Yamaguchi => "山口规则",
            Self::Soosorv8 => "索索夫-8 规则",
            Self::Taraguchi10 => "塔拉山口-10 规则",
        };
        title.into()
    }
}

/// Who must do what; `None` once play is free.
pub fn caption(view: &OpeningView, locale: Locale) -> Option<String> {
    Some(who_must(view, &step(view.step.as_ref()?, &view.rules, locale), locale))
}

pub fn who_must(view: &OpeningView, step: &str, locale: Locale) -> String {
    let rule = view.rule.words(locale);
    let player = match view.player {
        Seat::First => say!(locale, "first player", "开局方"),
        Seat::Second => say!(locale, "second player", "应对方"),
    };
    let colour = colour(view.acting_side(), locale);
    say!(
        locale,
        "{rule}: {player}, now {colour}, to {step}",
        "{rule}：{player}（现执{colour}）{step}"
    )
}

/// In Chinese.
pub fn refusal(
    opening: Opening,
    violation: &OpeningViolation,
    rules: &Rules,
    locale: Locale,
) -> String {
    let why = match *violation {
        OpeningViolation::NoDecision if opening == Opening::None => {
            return "本局没有开局规则，无需这样的选择：可在 newgame 里用 opening= 指定".into();
        }
        OpeningViolation::NoDecision => "开局阶段已经结束：请直接落子".into(),
        OpeningViolation::Undue(ref due) => format!("现在应当{}", step(due, rules, locale)),
        OpeningViolation::Offered(point) => {
            format!("{} 已经是打点", point_name(point, rules, locale.notation))
        }
        OpeningViolation::Symmetric(twin) => {
            let twin = point_name(twin, rules, locale.notation);
            format!("打点不能互相对称，而这一点与 {twin} 对称")
        }
    };
    format!("{}（opening={}）：{why}", opening.words(locale), opening.name())
}

/// It starts with a verb.
pub fn step(step: &OpeningStep, rules: &Rules, locale: Locale) -> String {
    match step {
        _ if locale.language == Language::English => english::step(step, rules, locale.notation),
        &OpeningStep::Stone { number, side, zone } => {
            let zone = match zone {
                Zone::Anywhere => "在任意空点".into(),
                Zone::Inside(1) => {
                    format!("在天元 {} ", point_name(rules.centre(), rules, locale.notation))
                }
                Zone::Inside(side) => format!("在中央 {side}x{side} 之内"),
                Zone::Outside(side) => format!("在中央 {side}x{side} 之外"),
            };
            format!("{zone}下第 {number} 手（{}棋）", colour(side, locale))
        }
        OpeningStep::Choose { extension, declared } => {
            let options = match extension {
                None => "swap 交换，stay 不换".into(),
                Some(Extension::TwoStones) => {
                    "swap 交换，stay 不换，或 extend 再摆两子让对方选".into()
                }
                Some(Extension::Offers(count)) => {
                    format!("swap 交换，stay 不换，或 extend 执黑并给出 {count} 个打点")
                }
            };
            match declared {
                Some(count) => format!("选择黑白（第五手 {count} 打）：{options}"),
                None => format!("选择黑白：{options}"),
            }
        }
        OpeningStep::Declare { most } => format!("声明第五手的打点数：declare:1 到 declare:{most}"),
        OpeningStep::Offer { count, offers } => {
            format!("给出第五手的第 {} 个打点（共 {count} 个）：offer:落点", offers.len() + 1)
        }
        OpeningStep::Pick { offers } => {
            let picks = english::picks(offers, rules, locale.notation);
            format!("选定黑棋的第五手：{}", one_of(picks, locale))
        }
    }
}

pub fn colour(side: Side, locale: Locale) -> &'static str {
    match locale.language {
        Language::English => english::colour(side),
        Language::Chinese => ["黑", "白"][side.index()],
    }
}
