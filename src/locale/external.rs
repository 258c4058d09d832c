//! What is said of another engine.

use super::shared::{Phrases, phrases};
use super::words::{Language, Locale, Words, say};
use crate::search::{Decline, Failure};
use crate::session::{ExternalError, Thinker};

impl Words for Failure {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.to_string(),
            Self::Start(cause) => format!("无法启动（{cause}）"),
            Self::Crash(status) => format!("意外退出（{status}）"),
            Self::Hang(time) => format!("过了 {} 秒仍未回答", time.as_secs()),
            Self::Flood => "不作回答，却输出了大量内容".into(),
            Self::Illegal(word) => format!("给出的 {word} 不是合法的着法"),
            Self::Refusal(answer) => format!("回答了 {answer}"),
        }
    }
}

impl Words for ExternalError {
    fn words(&self, locale: Locale) -> String {
        if locale.language == Language::English {
            return self.to_string();
        }
        let failure = self.failure.words(locale);
        format!("{} {failure}：棋局没有变动，下次用到时会重新启动该引擎", self.engine)
    }
}

impl Words for Thinker {
    fn words(&self, locale: Locale) -> String {
        let why = match self {
            Self::External(name) => return say!(locale, "Engine: {name}", "引擎：{name}"),
            Self::Builtin(Decline::Level) => {
                say!(locale, "the other plays only at level 10", "外部引擎只用于第 10 级")
            }
            Self::Builtin(Decline::Rule) => {
                say!(
                    locale,
                    "the other cannot take this rule or board",
                    "外部引擎不支持这种规则或棋盘"
                )
            }
            Self::Builtin(Decline::Position) => {
                say!(locale, "where the other cannot take the position", "用于外部引擎不支持的局面")
            }
            Self::Builtin(Decline::Request) => {
                say!(locale, "where the other cannot search as asked", "用于外部引擎做不了的搜索")
            }
            Self::Builtin(Decline::Busy) => say!(locale, "the other is busy", "外部引擎正忙"),
        };
        say!(locale, "Engine: boardline ({why})", "引擎：boardline（{why}）")
    }
}

phrases! {
    engine_named_twice(game) "--engine names two programs for {game}" "--engine 为 {game} 指定了两个程序";
}

impl Phrases {
    /// Why the program of `--engine` is of no use. `protocols` are those that it should speak.
    pub fn not_an_engine(self, program: &str, protocols: &str, failure: &Failure) -> String {
        let why = self.of(failure);
        match failure {
            Failure::Start(_) => say!(self.0, "the engine {program} {why}", "引擎 {program} {why}"),
            _ => say!(
                self.0,
                "{program} does not work as a {protocols} engine: it {why}",
                "{program} 不能用作 {protocols} 引擎：它{why}",
            ),
        }
    }
}
