//! Settings that were refused.

use super::words::{Locale, Words, display_in_english, one_of, say};
use crate::model::{Expected, NameKind, SettingError};

display_in_english!(SettingError);

impl Words for SettingError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Value { key, found, expected } => {
                let expected = expected.words(locale);
                say!(locale, "{key} {found}: expected {expected}", "{key} {found}：应为{expected}")
            }
            Self::Unknown { kind, found, near, known } => {
                let kind = kind.words(locale);
                let hint = match near {
                    Some(near) => did_you_mean(near, locale),
                    None => {
                        let known = one_of(known, locale);
                        say!(locale, "expected {known}", "应为 {known}")
                    }
                };
                say!(locale, "unknown {kind} {found}: {hint}", "没有{kind} {found}：{hint}")
            }
            Self::Repeated(key) => {
                say!(locale, "{key} is given twice: give it once", "{key} 给了两次")
            }
        }
    }
}

pub fn did_you_mean(name: &str, locale: Locale) -> String {
    say!(locale, "did you mean \"{name}\"?", "是想输入 \"{name}\" 吗？")
}

impl Words for NameKind {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Game => say!(locale, "game", "游戏"),
            Self::Setting => say!(locale, "setting", "设置"),
            Self::Option => say!(locale, "option", "选项"),
            Self::Limit => say!(locale, "limit", "限制"),
            Self::Topic => say!(locale, "topic", "主题"),
        }
    }
}

impl Words for Expected {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Number { min, max } => {
                say!(locale, "a whole number from {min} to {max}", " {min} 到 {max} 的整数")
            }
            Self::OneOf(names) => {
                let names = one_of(names, locale);
                say!(locale, "{names}", " {names}")
            }
            Self::Size { min, max } => say!(
                locale,
                "N or WxH, with sides from {min} to {max}",
                " N 或 宽x高，边长 {min} 到 {max}",
            ),
            Self::CellUpTo(last) => {
                say!(locale, "row,col from 0,0 to {last}", "“行,列”，从 0,0 到 {last}")
            }
            Self::TimeControl => say!(
                locale,
                "none, or seconds and an increment, as in 10:00+5 or 0.5",
                " none，或局时加每步加秒，如 10:00+5 或 0.5",
            ),
            Self::FiniteLimit => say!(locale, "a limit that ends by itself", "会自行结束的限制"),
            Self::BodyLength { most, head } => say!(
                locale,
                "a whole number from 1 to {most}, to fit left of the head at {head}",
                " 1 到 {most} 的整数，蛇身才能排在蛇头 {head} 的左边",
            ),
            Self::ValueWith { value, key, other } => {
                say!(locale, "{value} with {key}={other}", " {value}（因为 {key}={other}）")
            }
            Self::RoomForOpening { side, opening } => say!(
                locale,
                "sides of at least {side} with opening={opening}",
                "两边都不小于 {side}（因为 opening={opening}）",
            ),
            Self::RoomForLine { win, shorter: None } => {
                say!(locale, "a side of at least {win}", "至少有一边不小于 {win}")
            }
            Self::RoomForLine { win, shorter: Some(shorter) } => say!(
                locale,
                "a side of at least {win}, or a shorter line such as win={shorter}",
                "至少有一边不小于 {win}，或改用较短的连子数，如 win={shorter}",
            ),
        }
    }
}
