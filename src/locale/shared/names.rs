//! What people call the protocol's words: settings, their choices, tags, and Gomoku's decisions.

use super::{Entry, Phrases, capitalised};
use crate::games::gomoku::Opening;
use crate::locale::words::Language;
use crate::model::Colour;

#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    ("setting.opponent", "Engine plays", "引擎执"),
    ("setting.level", "Level", "等级"),
    ("setting.rule", "Rule", "规则"),
    ("setting.size", "Size", "棋盘大小"),
    ("setting.win", "In a row", "连子数"),
    ("setting.opening", "Opening rule", "开局规则"),
    ("setting.clock", "Clock", "用时"),
    ("setting.first", "First move", "先走方"),
    ("setting.handicap", "Handicap", "让子"),
    ("setting.seed", "Seed", "随机种子"),
    ("setting.wrap", "Through the edges", "穿墙"),
    ("setting.obstacles", "Obstacles", "障碍物"),
    ("setting.length", "Length", "初始长度"),
    ("setting.head", "Head at", "蛇头位置"),
    ("setting.limit", "Step limit", "步数上限"),
    ("setting.tail", "Tail", "蛇尾"),
    ("setting.pilot", "Autopilot", "自动驾驶"),
    ("setting.preset", "Preset", "预设"),
    ("choice.none", "None", "无"),
    ("choice.on", "On", "开"),
    ("choice.off", "Off", "关"),
    ("choice.standard", "Standard", "标准"),
    ("choice.capture", "Capture the general", "吃将"),
    ("choice.freestyle", "Freestyle", "无禁手"),
    ("choice.renju", "Renju", "连珠（有禁手）"),
    ("choice.caro", "Caro", "Caro（两头堵不算）"),
    ("choice.caro-standard", "Caro, exactly five", "Caro（恰好五连）"),
    ("choice.horse", "A horse", "让单马"),
    ("choice.two-horses", "Two horses", "让双马"),
    ("choice.nine", "Nine pieces", "让九子"),
    ("choice.pro", "Pro", "Pro"),
    ("choice.longpro", "Long Pro", "Long Pro"),
    ("choice.swap1", "Swap after one", "一手交换"),
    ("choice.swap", "Swap", "三手交换"),
    ("choice.swap2", "Swap2", "Swap2"),
    ("choice.rif", "RIF", "RIF（五手两打）"),
    ("choice.yamaguchi", "Yamaguchi", "山口规则"),
    ("choice.soosorv8", "Soosõrv-8", "索索夫-8"),
    ("choice.taraguchi10", "Taraguchi-10", "塔拉山口-10"),
    ("choice.easy", "Slow", "慢"),
    ("choice.normal", "Normal", "中"),
    ("choice.hard", "Fast", "快"),
    ("choice.free", "May be followed", "可以紧跟"),
    ("choice.solid", "Solid", "不可紧跟"),
    ("choice.greedy", "Greedy", "贪心"),
    ("choice.path", "Careful", "稳健"),
    ("choice.perfect", "Perfect", "完美"),
    ("choice.arcade", "Arcade", "街机"),
    ("tag.Event", "Event", "赛事"),
    ("tag.Site", "Site", "地点"),
    ("tag.Date", "Date", "日期"),
    ("tag.Round", "Round", "轮次"),
    ("tag.Result", "Result", "结果"),
    ("tag.Title", "Title", "标题"),
    ("tag.Annotator", "Annotator", "评注人"),
    ("tag.Author", "Author", "作者"),
    ("tag.Termination", "Ended by", "结束方式"),
    ("tag.TimeControl", "Time control", "用时"),
    ("tag.TimeRule", "Time rule", "用时规则"),
    ("tag.RedTeam", "Red’s team", "红方单位"),
    ("tag.BlackTeam", "Black’s team", "黑方单位"),
    ("tag.Variation", "Variation", "变例"),
    ("tag.Opening", "Opening", "布局"),
    ("move.pass", "pass", "停一手"),
    ("move.swap", "swap", "交换"),
    ("move.stay", "no swap", "不交换"),
    ("move.extend", "extend", "加摆"),
    ("move.declare", "{argument} offers", "{argument} 打"),
    ("move.offer", "offer {argument}", "打点 {argument}"),
    ("move.pick", "{argument}", "{argument}"),
];

/// What the page calls a `word` of this `family`, or else the word.
pub fn label<'a>(family: &str, word: &'a str, language: Language) -> &'a str {
    let entry = ENTRIES.iter().find(|entry| entry.0.split_once('.') == Some((family, word)));
    match (language, entry) {
        (_, None) => word,
        (Language::English, Some((_, english, _))) => english,
        (Language::Chinese, Some((_, _, chinese))) => chinese,
    }
}

/// The terminal's clients show the protocol's own words in English, so that they can be typed.
impl Phrases {
    /// The Chinese for a `word` of this `family`, or else the word.
    pub(in crate::locale) fn translated(self, family: &str, word: &str) -> String {
        match self.0.language {
            Language::English => word.into(),
            Language::Chinese => label(family, word, Language::Chinese).into(),
        }
    }

    /// A setting's name in the menu.
    pub fn setting_name(self, key: &str) -> String {
        match key {
            _ if self.0.language == Language::English => capitalised(key),
            "size" => "大小".into(),
            "difficulty" => "难度".into(),
            _ => self.translated("setting", key),
        }
    }

    /// A setting's value. A few are put otherwise than on the page, to suit the menu's notes.
    pub fn setting_value(self, value: &str) -> String {
        if self.0.language == Language::English {
            return value.into();
        }
        if let Ok(colour) = value.parse::<Colour>() {
            return self.of(&colour);
        }
        if let Ok(opening) = value.parse::<Opening>()
            && opening != Opening::None
        {
            return self.of(&opening);
        }
        match value {
            "usual" => self.usual(),
            "easy" => "简单".into(),
            "normal" => "普通".into(),
            "hard" => "困难".into(),
            "path" => "寻路".into(),
            "renju" => "有禁手".into(),
            "horse" => "让左马".into(),
            "caro" => "Caro".into(),
            "caro-standard" => "标准 Caro".into(),
            _ => self.translated("choice", value),
        }
    }

    /// A tag's name in a form.
    pub fn tag_name(self, name: &str) -> String {
        match name.parse::<Colour>() {
            Ok(colour) => self.of(&colour),
            Err(_) => self.translated("tag", name),
        }
    }
}
