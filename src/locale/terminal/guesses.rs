//! What is said of a rule or an encoding that a file does not state.

use crate::games::AnyConfig;
use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;
use crate::records::{Assumed, Summary};

phrases! {
    key_changes_guess(guesses) "{guesses} @ chooses another." "{guesses}按 @ 可以另选。";
    load_changes_guess(guesses, settings)
        "{guesses} To choose another, load it with a setting such as {settings}."
        "{guesses}如需另选，请在打开时加上 {settings} 之类的设置。";
    readings_title() "Read the file again" "重新读取文件";
    text_label() "Text" "编码";
    not_from_file()
        "@ reads a file again in another way, and this game was not just read from one."
        "@ 用于换一种方式重读文件，而本局不是刚从文件读入的。";
}

impl Phrases {
    /// What was guessed, if anything was. `rule` is the one that the game has.
    pub fn guesses(self, summary: &Summary, config: AnyConfig) -> Option<String> {
        let encoding = summary.encoding;
        let rule = match config {
            AnyConfig::Gomoku(config) => self.setting_value(config.rule.name()),
            _ => String::new(),
        };
        Some(match summary.assumed[..] {
            [] => return None,
            [Assumed::Rule] => {
                say!(self.0, "The rule is a guess: {rule}.", "规则是推测的：{rule}。")
            }
            [Assumed::Encoding] => {
                say!(self.0, "The encoding is a guess: {encoding}.", "编码是推测的：{encoding}。")
            }
            _ => say!(
                self.0,
                "The rule and the encoding are guesses: {rule} and {encoding}.",
                "规则和编码都是推测的：{rule}、{encoding}。",
            ),
        })
    }

    /// As `guesses`, for a title that already names the rule.
    pub fn short_guesses(self, summary: &Summary) -> Option<String> {
        let encoding = summary.encoding;
        Some(match summary.assumed[..] {
            [] => return None,
            [Assumed::Rule] => say!(self.0, "rule guessed (@)", "规则系推测（@）"),
            [Assumed::Encoding] => say!(self.0, "{encoding} guessed (@)", "{encoding} 系推测（@）"),
            _ => say!(self.0, "rule, {encoding} guessed (@)", "规则、{encoding} 系推测（@）"),
        })
    }

    /// The encodings that records are found in, each with the language that it is used for.
    pub fn encodings(self) -> [(&'static str, String); 9] {
        [
            ("GBK", say!(self.0, "Simplified Chinese", "简体中文")),
            ("Big5", say!(self.0, "Traditional Chinese", "繁体中文")),
            ("UTF-8", say!(self.0, "Any language", "任何语言")),
            ("Shift_JIS", say!(self.0, "Japanese", "日文")),
            ("EUC-KR", say!(self.0, "Korean", "韩文")),
            ("windows-1258", say!(self.0, "Vietnamese", "越南文")),
            ("windows-1251", say!(self.0, "Russian", "俄文")),
            ("windows-1250", say!(self.0, "Central European", "中欧文字")),
            ("windows-1252", say!(self.0, "Western European", "西欧文字")),
        ]
    }
}
