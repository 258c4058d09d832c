//! The names of the openings.

use crate::games::NamedOpening;
use crate::games::gomoku::RenjuOpening;
use crate::games::xiangqi::Family;
use crate::locale::words::{Language, Locale, Words};

/// In English and in Chinese.
type Name = (&'static str, &'static str);

const DIRECT: [Name; 13] = [
    ("Kansei", "寒星"),
    ("Keigetsu", "溪月"),
    ("Sosei", "疏星"),
    ("Kagetsu", "花月"),
    ("Zangetsu", "残月"),
    ("Ugetsu", "雨月"),
    ("Kinsei", "金星"),
    ("Shogetsu", "松月"),
    ("Kyugetsu", "丘月"),
    ("Shingetsu", "新月"),
    ("Zuisei", "瑞星"),
    ("Sangetsu", "山月"),
    ("Yusei", "游星"),
];
const INDIRECT: [Name; 13] = [
    ("Chosei", "长星"),
    ("Kyogetsu", "峡月"),
    ("Kosei", "恒星"),
    ("Suigetsu", "水月"),
    ("Ryusei", "流星"),
    ("Ungetsu", "云月"),
    ("Hogetsu", "浦月"),
    ("Rangetsu", "岚月"),
    ("Gingetsu", "银月"),
    ("Myojo", "明星"),
    ("Shagetsu", "斜月"),
    ("Meigetsu", "名月"),
    ("Suisei", "彗星"),
];

impl Words for NamedOpening {
    fn words(&self, locale: Locale) -> String {
        let (english, chinese) = match *self {
            Self::Renju(RenjuOpening { is_direct, number }) => {
                (if is_direct { DIRECT } else { INDIRECT })[usize::from(number) - 1]
            }
            Self::Xiangqi(ecco) => family_name(ecco.family),
        };
        match locale.language {
            Language::English => english.into(),
            Language::Chinese => chinese.into(),
        }
    }
}

/// Each is true of the whole family, and of the shortest line that has its code.
#[rustfmt::skip]
fn family_name(family: Family) -> Name {
    use Family::*;
    match family {
        A0 => ("Irregular opening", "非常规开局"),
        A1 => ("Elephant opening", "飞相局"),
        A2 => ("Elephant against palace-corner or central cannon", "飞相对士角炮或中炮"),
        A3 => ("Elephant against cross-palace cannon or soldier", "飞相对过宫炮或挺卒"),
        A4 => ("Horse opening", "起马局"),
        A5 => ("Palace-corner cannon", "仕角炮局"),
        A6 => ("Cross-palace cannon", "过宫炮局"),
        B0 => ("Central cannon", "中炮局"),
        B1 => ("Central cannon against single horse", "中炮对单提马"),
        B2 => ("Central cannon against three-step tiger", "中炮对左三步虎"),
        B3 => ("Central cannon against sandwiched horse", "中炮对反宫马"),
        B4 => ("Five-six cannons against sandwiched horse", "五六炮对反宫马"),
        B5 => ("Five-seven cannons against sandwiched horse", "五七炮对反宫马"),
        C0 => ("Central cannon against screen horses", "中炮对屏风马"),
        C1 => ("Central cannon and right chariot against screen horses", "中炮右横车、巡河车或过河车对屏风马"),
        C2 => ("Chariot across the river against screen horses, two-headed snake", "中炮过河车七路马对屏风马两头蛇"),
        C3 => ("Chariot across the river against screen horses, seventh soldiers", "中炮过河车互进七兵对屏风马"),
        C4 => ("Chariot across the river against screen horses, chariot exchange", "中炮过河车互进七兵对屏风马平炮兑车"),
        C5 => ("Five-six cannons against screen horses", "五六炮对屏风马"),
        C6 => ("Five-seven cannons against screen horses", "五七炮对屏风马"),
        C7 => ("Five-seven cannons against screen horses, third soldier", "五七炮对屏风马进3卒"),
        C8 => ("Riverbank cannon against screen horses", "中炮巡河炮对屏风马"),
        C9 => ("Five-eight or five-nine cannons against screen horses", "五八炮或五九炮对屏风马"),
        D0 => ("Same-direction cannons", "顺炮局"),
        D1 => ("Same-direction cannons, filed against delayed chariot", "顺炮直车对缓开车"),
        D2 => ("Same-direction cannons, filed against ranked chariot", "顺炮直车对横车"),
        D3 => ("Opposite-direction cannons after the cannon's blockade", "中炮对左炮封车转列炮"),
        D4 => ("Opposite-direction cannons after the three-step tiger", "中炮对左三步虎转列炮"),
        D5 => ("Opposite-direction cannons", "中炮对列炮"),
        E0 => ("Soldier opening", "仙人指路"),
        E1 => ("Soldier against cannon behind the soldier", "仙人指路对卒底炮"),
        E2 => ("Soldier and central cannon against cannon behind the soldier, with elephant", "仙人指路转中炮对卒底炮飞象"),
        E3 => ("Soldier and central cannon against cannon behind the soldier, with elephant: main lines", "仙人指路转中炮对卒底炮飞象（主变）"),
        E4 => ("Soldier against soldier", "对兵局"),
    }
}
