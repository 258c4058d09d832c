//! Snake's refusals.

use crate::games::snake::text::fen::{FenError, Field};
use crate::games::snake::{Content, TextError};
use crate::model::Quoted;

pub fn refusal(error: &TextError) -> String {
    match error {
        TextError::NotAMove(word) => {
            format!("{word} 不是走法：应为 u、d、l、r（上下左右），或连写如 \"uurrd\"")
        }
        TextError::Fen(error) => bad_fen(error),
    }
}

fn bad_fen(error: &FenError) -> String {
    use FenError as E;
    match error {
        E::Fields(count) => format!(
            "局面有 {count} 项：应依次为大小、蛇头、蛇身、朝向、苹果、障碍物、得分、步数和种子，\
             如 \"8x8 4,4 ll r 1,6 - 0 0 42\""
        ),
        E::Field(field, text) => bad_field(*field, text),
        E::Size(found, size) => format!("大小 {found}：本局是 {size}，请先按该大小开一局"),
        E::OffBoard(thing, cell, last) => {
            format!("{} {cell} 在场地之外：最后一格是 {last}", name(*thing))
        }
        E::ThroughWall(cell) => format!("蛇身在 {cell} 之后越出了场地，这需要 wrap=on"),
        E::Overlap(thing, cell) => format!("{}所在的 {cell} 已被占用", name(*thing)),
        E::Heading(way) => format!("朝向 \"{way}\" 与蛇颈到蛇头的方向不符"),
        E::Alive(way) => format!("蛇已死，但向 \"{way}\" 走是安全的：朝向应是致命的那一步"),
        E::NoApple => "没有苹果，场地却还没满".into(),
        E::Score(score, length) => format!("得分为 {score} 时长度应更大，而长度只有 {length}"),
    }
}

fn bad_field(field: Field, text: &Quoted) -> String {
    match field {
        Field::Size => format!("大小 {text}：应为 宽x高"),
        Field::Head => format!("蛇头 {text}：应为“行,列”"),
        Field::Body => format!("蛇身 {text}：应为从头到尾的各步，如 \"lld\"，或 \"-\""),
        Field::Heading => format!("朝向 {text}：应为 u、d、l 或 r"),
        Field::Apple => format!("苹果 {text}：应为“行,列”，场地已满时写 \"-\""),
        Field::Obstacles => format!("障碍物 {text}：应为用 \";\" 隔开的格子，或 \"-\""),
        Field::Score => format!("得分 {text}：应为吃到的苹果数"),
        Field::Steps => format!("步数 {text}：应为小于 2^53 的整数"),
        Field::Seed => format!("种子 {text}：应为小于 2^64 的整数"),
        Field::Dead => format!("最后一项 {text}：应为 \"dead\"，或者不写"),
    }
}

fn name(thing: Content) -> &'static str {
    match thing {
        Content::Free => "空格",
        Content::Head => "蛇头",
        Content::Body => "蛇身",
        Content::Apple => "苹果",
        Content::Obstacle => "障碍物",
    }
}
