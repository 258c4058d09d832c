//! Settings that were refused, in Chinese.

use super::words::{Language, Locale, Words, one_of};
use crate::model::{Expected, NameKind, SettingError};

impl Words for SettingError {
    fn words(&self, locale: Locale) -> String {
        if locale.language == Language::English {
            return self.to_string();
        }
        match self {
            Self::Value { key, found, expected } => {
                format!("{key} {found}：应为{}", expectation(expected, locale))
            }
            Self::Unknown { kind, found, near, known } => {
                let kind = match kind {
                    NameKind::Game => "游戏",
                    NameKind::Setting => "设置",
                    NameKind::Option => "选项",
                    NameKind::Limit => "限制",
                    NameKind::Topic => "主题",
                };
                match near {
                    Some(near) => format!("没有{kind} {found}：{}", did_you_mean(near)),
                    None => format!("没有{kind} {found}：应为 {}", one_of(known, locale)),
                }
            }
            Self::Repeated(key) => format!("{key} 给了两次"),
        }
    }
}

pub fn did_you_mean(name: &str) -> String {
    format!("是想输入 \"{name}\" 吗？")
}

fn expectation(expected: &Expected, locale: Locale) -> String {
    use Expected as E;
    match expected {
        E::Number { min, max } => format!(" {min} 到 {max} 的整数"),
        E::OneOf(names) => format!(" {}", one_of(names, locale)),
        E::Size { min, max } => format!(" N 或 宽x高，边长 {min} 到 {max}"),
        E::CellUpTo(last) => format!("“行,列”，从 0,0 到 {last}"),
        E::TimeControl => " none，或局时加每步加秒，如 10:00+5 或 0.5".into(),
        E::Date => "年份或日期，如 2019 或 2019-06-15".into(),
        E::OpeningCode => "开局编号或它的开头：象棋是 A0 到 E4，连珠是 D1 到 I13".into(),
        E::FiniteLimit => "会自行结束的限制".into(),
        E::BodyLength { most, head } => {
            format!(" 1 到 {most} 的整数，蛇身才能排在蛇头 {head} 的左边")
        }
        E::ValueWith { value, key, other } => format!(" {value}（因为 {key}={other}）"),
        E::RoomForOpening { side, opening } => {
            format!("两边都不小于 {side}（因为 opening={opening}）")
        }
        E::RoomForLine(win) => format!("至少有一边不小于 {win}"),
        E::RoomOrShorterLine { win, shorter } => {
            format!("至少有一边不小于 {win}，或改用较短的连子数，如 win={shorter}")
        }
    }
}
