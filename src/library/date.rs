//! Dates as records have them, which may give only a year or a month.

use std::borrow::Cow;
use std::cmp::Ordering;

use arrayvec::ArrayVec;
use unicode_normalization::UnicodeNormalization;

/// A year of two digits from this one on is of the twentieth century.
const FIRST_SHORT_YEAR: u16 = 40;

/// The year before the first of Taiwan's calendar.
const MINGUO: u32 = 1911;
/// The same for each name of an era, Japan's too.
const ERAS: [(&str, u32); 6] = [
    ("民國", MINGUO),
    ("民国", MINGUO),
    ("大正", 1911),
    ("昭和", 1925),
    ("平成", 1988),
    ("令和", 2018),
];

/// A month or a day that is not known is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u16,
    month: u16,
    day: u16,
}

/// The value of each of the first runs of digits, and how many digits it has.
fn numbers(text: &str) -> ArrayVec<(u32, usize), 4> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.take(4).map(|run| (run.parse().unwrap_or(u32::MAX), run.len())).collect()
}

/// With ASCII's digits, and the year of an era as a Western one.
fn westernised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut text: String = text.nfkc().collect();
    if text.contains('年') && numbers(&text).is_empty() {
        text = in_figures(&text);
    }
    // An era's first year has a name.
    text = text.replace("元年", "1年");
    for (era, offset) in ERAS {
        let Some((_, after)) = text.split_once(era) else { continue };
        let after = after.trim_start();
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit());
        if let Ok(year) = after[..after.len() - rest.len()].parse::<u8>() {
            return format!("{}{rest}", offset + u32::from(year)).into();
        }
    }
    text.into()
}

/// `二〇〇三年十二月二十日` is `2003年12月20日`.
fn in_figures(text: &str) -> String {
    let digit = |c: char| match c {
        '零' | '○' => Some('0'),
        _ => "〇一二三四五六七八九".chars().zip('0'..='9').find(|it| it.0 == c).map(|it| it.1),
    };
    let mut figures = String::new();
    let mut letters = text.chars().peekable();
    while let Some(c) = letters.next() {
        if c != '十' {
            figures.push(digit(c).unwrap_or(c));
            continue;
        }
        if !figures.ends_with(|last: char| last.is_ascii_digit()) {
            figures.push('1');
        }
        if letters.peek().is_none_or(|&next| digit(next).is_none()) {
            figures.push('0');
        }
    }
    figures
}

impl Date {
    /// As a filter takes it: the year comes first, with all four digits.
    pub fn read(text: &str) -> Option<Self> {
        let text = &*westernised(text);
        let is_known = |c: char| c.is_ascii_digit() || "-./年月日".contains(c);
        let parts = match numbers(text)[..] {
            _ if !text.chars().all(is_known) => return None,
            [(_, 4)] => 1,
            [(_, 6)] | [(_, 4), (_, 1..=2)] => 2,
            [(_, 8)] | [(_, 4), (_, 1..=2), (_, 1..=2)] => 3,
            _ => return None,
        };
        let date = Self::of_tag(text)?;
        let known = [date.year, date.month, date.day].into_iter().filter(|&part| part > 0);
        if known.count() == parts { Some(date) } else { None }
    }

    /// As much as is sure of a date in any usual form, such as `2003.06.??`, `2003年6月15日`,
    /// `20030615`, `84-12-8` or `15/6/2003`.
    pub fn of_tag(text: &str) -> Option<Self> {
        let text = &*westernised(text);
        let (year, month, day) = match numbers(text)[..] {
            [(all, 8), ..] => (all / 10_000, all / 100 % 100, all % 100),
            [(all, 6), ..] => (all / 100, all % 100, 0),
            // In `2003.??.15` the 15 is no month.
            [(year, 4), ..] if text.trim_end_matches(['?', '.']).contains('?') => (year, 0, 0),
            [(year, 4), (month, _), (day, _), ..] => (year, month, day),
            [(year, 4), (month, _)] | [(month, 1..=2), (year, 4), ..] if is_in_figures(text) => {
                (year, month, 0)
            }
            [(day @ 13.., _), (month, _), (year, 4), ..]
            | [(month, _), (day @ 13.., _), (year, 4), ..] => (year, month, day),
            [(year, 4), ..] | [_, (year, 4), ..] | [_, _, (year, 4), ..] => (year, 0, 0),
            [(year @ 100..200, 3), (month, _), (day, _), ..] => (MINGUO + year, month, day),
            [(year, 2), (month, _), (day, _), ..] => (full_year(year), month, day),
            _ => return None,
        };
        let month = if month <= 12 { month } else { 0 };
        let day = if month > 0 && day <= 31 { day } else { 0 };
        if year == 0 {
            return None;
        }
        Some(Self { year: year as u16, month: month as u16, day: day as u16 })
    }

    /// By what both know, so that a day is equal to its month and to its year.
    pub fn compare(self, other: Self) -> Ordering {
        let by = |own: u16, other: u16| {
            if own == 0 || other == 0 { Ordering::Equal } else { own.cmp(&other) }
        };
        self.year.cmp(&other.year).then(by(self.month, other.month)).then(by(self.day, other.day))
    }
}

/// In `5 June 2003` the 5 is no month.
fn is_in_figures(text: &str) -> bool {
    !text.contains(|c: char| c.is_ascii_alphabetic())
}

fn full_year(short: u32) -> u32 {
    if short >= FIRST_SHORT_YEAR.into() { 1900 + short } else { 2000 + short }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_gives_as_much_as_is_sure() {
        for (text, year, month, day) in [
            ("2003.06.15", 2003, 6, 15),
            ("2003年6月15日-17日", 2003, 6, 15),
            ("20030615-14:30", 2003, 6, 15),
            ("2003-06-15 14:30", 2003, 6, 15),
            ("２００３年６月１５日", 2003, 6, 15),
            ("二〇〇三年十二月二十日", 2003, 12, 20),
            ("民國92年6月15日", 2003, 6, 15),
            ("103/6/15", 2014, 6, 15),
            ("平成元年6月", 1989, 6, 0),
            ("15-6-2003", 2003, 6, 15),
            ("6/15/2003", 2003, 6, 15),
            ("84-12-8", 1984, 12, 8),
            ("2003.06.??", 2003, 6, 0),
            ("2003年6月", 2003, 6, 0),
            ("2003.??.05", 2003, 0, 0),
            ("2003.00.00", 2003, 0, 0),
            ("5/6/2003", 2003, 0, 0),
            ("5 June 2003", 2003, 0, 0),
        ] {
            assert_eq!(Date::of_tag(text), Some(Date { year, month, day }), "{text}");
        }
        for text in ["????.??.??", "0000.00.00", "spring", "7"] {
            assert_eq!(Date::of_tag(text), None, "{text}");
        }
    }

    #[test]
    fn a_filter_takes_only_a_date_that_leaves_no_doubt() {
        for text in ["2003", "2003-6", "2003.06.15", "20030615", "2003年6月"] {
            assert_eq!(Date::read(text), Date::of_tag(text));
        }
        for text in ["", "03", "2003-13", "2003-06-32", "15-6-2003", "2003x", "2003-1-1-1"] {
            assert_eq!(Date::read(text), None, "{text}");
        }
    }
}
