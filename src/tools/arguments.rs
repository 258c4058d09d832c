//! The arguments that several tools take.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use crate::library::Out;
use crate::locale::Language;
use crate::model::{DisplayOptions, Notation, SettingError, read_name};
use crate::records::print::Edition;
use crate::search::Limits;
use crate::seeds::Seeds;

/// How much to search, and how much of the work to do.
#[derive(Debug, clap::Args)]
pub struct Effort {
    // Each tool gives its own default in the help.
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Depth for each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Limits::MAX_DEPTH as i64))]
    depth: Option<u32>,
    /// Milliseconds for each position
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// Searches to run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Do only these, counted from 0 through all the paths and without END
    #[arg(long, value_name = "FIRST..END")]
    range: Option<Seeds>,
}

impl Effort {
    pub fn limits(&self) -> Limits {
        let given = [
            self.nodes.map(|nodes| Limits::nodes(nodes.get())),
            self.depth.map(Limits::depth),
            self.movetime.map(|millis| Limits::movetime(Duration::from_millis(millis.into()))),
        ];
        given.into_iter().flatten().fold(Limits::default(), Limits::and)
    }

    pub fn range(&self) -> Option<Range<usize>> {
        let range = self.range?.range();
        Some(range.start as usize..range.end as usize)
    }
}

#[derive(Debug, clap::Args)]
pub struct Print {
    /// Of the moves in html and sheet: plain, algebraic, wxf or chinese [default: chinese with
    /// --lang zh, and otherwise algebraic, which is h2e2 and h8]
    #[arg(long, value_name = "NAME", value_parser = notation)]
    notation: Option<Notation>,
}

impl Print {
    pub fn edition(&self, language: Language) -> Edition {
        let usual = match language {
            Language::English => Notation::Algebraic,
            Language::Chinese => Notation::Chinese,
        };
        let notation = self.notation.unwrap_or(usual);
        language.edition(DisplayOptions { notation, ..DisplayOptions::default() })
    }
}

fn notation(text: &str) -> Result<Notation, SettingError> {
    read_name("notation", text)
}

pub fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as encoding=gbk")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// Whether the path stands for standard input or output. `./-` is the file of that name.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn out(path: &Path) -> Out<'_> {
    if is_standard_stream(path) { Out::Stream } else { Out::Path(path) }
}
