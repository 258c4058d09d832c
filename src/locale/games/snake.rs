//! Snake's refusals.

use crate::games::snake::text::fen::{FenError, Field};
use crate::games::snake::{Content, TextError};
use crate::locale::words::{Locale, Words, display_in_english, say};
use crate::model::Quoted;

display_in_english!(TextError, FenError);

impl Words for TextError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::NotAMove(word) => say!(
                locale,
                "{word} is not a move: expected u, d, l, r, up, down, left, right or a run such as \"uurrd\"",
                "{word} 不是走法：应为 u、d、l、r（上下左右），或连写如 \"uurrd\"",
            ),
            Self::Fen(error) => error.words(locale),
        }
    }
}

impl Words for FenError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Fields(count) => say!(
                locale,
                "the position has {count} fields: expected size, head, body, heading, apple, \
                 obstacles, score, steps and seed, as in \"8x8 4,4 ll r 1,6 - 0 0 42\"",
                "局面有 {count} 项：应依次为大小、蛇头、蛇身、朝向、苹果、障碍物、得分、步数和种子，\
                 如 \"8x8 4,4 ll r 1,6 - 0 0 42\"",
            ),
            Self::Field(field, text) => bad_field(*field, text, locale),
            Self::Size(found, size) => say!(
                locale,
                "size {found}: this game is {size}, so start one of that size first",
                "大小 {found}：本局是 {size}，请先按该大小开一局",
            ),
            Self::OffBoard(thing, cell, last) => {
                let thing = thing.words(locale);
                say!(
                    locale,
                    "{thing} {cell} is off the board: the last cell is {last}",
                    "{thing} {cell} 在场地之外：最后一格是 {last}",
                )
            }
            Self::ThroughWall(cell) => say!(
                locale,
                "the body leaves the board after {cell}, which needs wrap=on",
                "蛇身在 {cell} 之后越出了场地，这需要 wrap=on",
            ),
            Self::Overlap(thing, cell) => {
                let thing = thing.words(locale);
                say!(
                    locale,
                    "the {thing} at {cell} is on a cell that is already taken",
                    "{thing}所在的 {cell} 已被占用",
                )
            }
            Self::Heading(way) => say!(
                locale,
                "heading \"{way}\" does not lead from the neck to the head",
                "朝向 \"{way}\" 与蛇颈到蛇头的方向不符",
            ),
            Self::Alive(way) => say!(
                locale,
                "the snake is dead, but a step \"{way}\" is safe: the heading must be the fatal step",
                "蛇已死，但向 \"{way}\" 走是安全的：朝向应是致命的那一步",
            ),
            Self::NoApple => {
                say!(
                    locale,
                    "there is no apple, but the board is not full",
                    "没有苹果，场地却还没满"
                )
            }
            Self::Score(score, length) => say!(
                locale,
                "score {score} needs a length above it, and the length is {length}",
                "得分为 {score} 时长度应更大，而长度只有 {length}",
            ),
        }
    }
}

fn bad_field(field: Field, text: &Quoted, locale: Locale) -> String {
    match field {
        Field::Size => say!(locale, "size {text}: expected WxH", "大小 {text}：应为 宽x高"),
        Field::Head => say!(locale, "head {text}: expected row,col", "蛇头 {text}：应为“行,列”"),
        Field::Body => say!(
            locale,
            "body {text}: expected the steps from head to tail, such as \"lld\", or \"-\"",
            "蛇身 {text}：应为从头到尾的各步，如 \"lld\"，或 \"-\"",
        ),
        Field::Heading => {
            say!(locale, "heading {text}: expected u, d, l or r", "朝向 {text}：应为 u、d、l 或 r")
        }
        Field::Apple => say!(
            locale,
            "apple {text}: expected row,col, or \"-\" on a full board",
            "苹果 {text}：应为“行,列”，场地已满时写 \"-\"",
        ),
        Field::Obstacles => say!(
            locale,
            "obstacles {text}: expected cells joined by \";\", or \"-\"",
            "障碍物 {text}：应为用 \";\" 隔开的格子，或 \"-\"",
        ),
        Field::Score => say!(
            locale,
            "score {text}: expected the number of apples eaten",
            "得分 {text}：应为吃到的苹果数",
        ),
        Field::Steps => say!(
            locale,
            "steps {text}: expected a whole number below 2^53",
            "步数 {text}：应为小于 2^53 的整数",
        ),
        Field::Seed => say!(
            locale,
            "seed {text}: expected a whole number below 2^64",
            "种子 {text}：应为小于 2^64 的整数",
        ),
        Field::Dead => say!(
            locale,
            "last field {text}: expected \"dead\" or nothing",
            "最后一项 {text}：应为 \"dead\"，或者不写",
        ),
    }
}

impl Words for Content {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Free => say!(locale, "free cell", "空格"),
            Self::Head => say!(locale, "head", "蛇头"),
            Self::Body => say!(locale, "body", "蛇身"),
            Self::Apple => say!(locale, "apple", "苹果"),
            Self::Obstacle => say!(locale, "obstacle", "障碍物"),
        }
    }
}
