//! Languages, and how a value becomes a sentence in one.

use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::model::Notation;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "zh")]
    Chinese,
}

impl Language {
    /// That of the user's locale, if the catalogue has it.
    pub fn of_system() -> Self {
        let locale = sys_locale::get_locale().unwrap_or_default();
        locale.split('-').next().and_then(|code| code.parse().ok()).unwrap_or_default()
    }
}

/// How a reader wants things put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Locale {
    pub language: Language,
    /// Decides how a point is named, so that a reason names it as the board labels it.
    pub notation: Notation,
}

/// A value that can be put in words.
pub trait Words {
    fn words(&self, locale: Locale) -> String;
}

/// One entry of the catalogue: a format string in English, and the same in Chinese.
macro_rules! say {
    ($locale:expr, $english:literal, $chinese:literal $(,)?) => {
        match $locale.language {
            $crate::locale::Language::English => format!($english),
            $crate::locale::Language::Chinese => format!($chinese),
        }
    };
}
pub(crate) use say;

/// `a, b or c`.
pub fn one_of(names: impl IntoIterator<Item = impl AsRef<str>>, locale: Locale) -> String {
    let names: Vec<_> = names.into_iter().collect();
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => {
            let others = others.join(&say!(locale, ", ", "、"));
            say!(locale, "{others} or {last}", "{others} 或 {last}")
        }
    }
}
