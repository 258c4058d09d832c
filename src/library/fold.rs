//! Text as it is searched: without letter case, accents, spare spaces, or the choice among a character's forms.

use std::sync::LazyLock;

use hanconv::RawDictionary;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

// As constants, so that the crate's large tables of phrases stay out of the program.
const SIMPLIFIED: &str = RawDictionary::TSCharacters.text();
const VARIANTS: [&str; 3] = [
    RawDictionary::TWVariants.text(),
    RawDictionary::HKVariants.text(),
    RawDictionary::JPVariants.text(),
];
/// The ideographs in common use. The first of them has place 0 in [`FORMS`].
const FIRST_IDEOGRAPH: char = '\u{3400}';
const LAST_IDEOGRAPH: char = '\u{9fff}';

/// The one form that stands for each ideograph.
static FORMS: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut forms: Vec<char> = (FIRST_IDEOGRAPH..=LAST_IDEOGRAPH).collect();
    let mut point = |from: char, to: char| {
        if let Some(place) = place(from) {
            forms[place] = to;
        }
    };
    for (standard, regional) in VARIANTS.into_iter().flat_map(entries) {
        point(regional, standard);
    }
    for (traditional, simplified) in entries(SIMPLIFIED) {
        point(traditional, simplified);
    }
    // A regional form leads to a traditional one, and that to a simplified one. Where forms lead
    // to each other, the lowest of the ring stands for them all.
    let next = |c: &char| Some(place(*c).map_or(*c, |place| forms[place]));
    let settled = |c: char| std::iter::successors(Some(c), next).skip(4).take(4).min().unwrap_or(c);
    (FIRST_IDEOGRAPH..=LAST_IDEOGRAPH).map(settled).collect()
});

#[inline]
fn place(c: char) -> Option<usize> {
    if (FIRST_IDEOGRAPH..=LAST_IDEOGRAPH).contains(&c) {
        Some(c as usize - FIRST_IDEOGRAPH as usize)
    } else {
        None
    }
}

/// Each character of one of OpenCC's tables, with the first that it may become.
fn entries(table: &'static str) -> impl Iterator<Item = (char, char)> {
    table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (from, to) = line.split_once('\t')?;
        Some((from.chars().next()?, to.chars().next()?))
    })
}

pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    fold_into(&mut folded, text);
    folded
}

pub fn fold_into(out: &mut String, text: &str) {
    for c in text.chars() {
        if c.is_ascii() || place(c).is_some() {
            push_plain(out, c);
            continue;
        }
        for part in c.nfkd().flat_map(char::to_lowercase) {
            if !is_combining_mark(part) {
                push_plain(out, part);
            }
        }
    }
}

/// Unicode takes no stroke off a letter, and knows no other spelling of these.
#[inline]
fn push_plain(out: &mut String, c: char) {
    if let Some(place) = place(c) {
        if out.ends_with(' ') {
            out.pop();
        }
        return out.push(FORMS[place]);
    }
    match c {
        // A run counts as one, and beside an ideograph, where it only pads a name, as none.
        _ if c.is_whitespace() => {
            if out.ends_with(|last: char| !last.is_whitespace() && place(last).is_none()) {
                out.push(' ');
            }
        }
        'đ' | 'ð' => out.push('d'),
        'ı' => out.push('i'),
        'ł' => out.push('l'),
        'ø' => out.push('o'),
        'ς' => out.push('σ'),
        'æ' => out.push_str("ae"),
        'œ' => out.push_str("oe"),
        'ß' => out.push_str("ss"),
        _ => out.push(c.to_ascii_lowercase()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_fold_alike() {
        for (one, other) in [
            ("許銀川", "许银川"),
            ("呂欽", "吕钦"),
            ("許\u{3000}銀 川", "许银川"),
            ("Xu \u{a0}\tYinchuan", "xu yinchuan"),
            ("胡榮華", "胡荣华"),
            ("長谷川 黒沢", "长谷川 黑泽"),
            ("Lại Lý Huynh", "lai ly HUYNH"),
            ("Đào Cao Khoa", "dao cao khoa"),
            ("Jose\u{301} Müller", "JOSÉ MULLER"),
            ("Żukowski Michał", "zukowski michal"),
            ("Пётр", "петр"),
            ("İlker Ｏｐｅｎ", "ilker open"),
        ] {
            assert_eq!(fold(one), fold(other));
        }
        assert_ne!(fold("许银川"), fold("徐银川"));
    }

    #[test]
    fn every_character_folds_as_its_simplified_form_and_once_for_all() {
        for (traditional, simplified) in entries(SIMPLIFIED).filter(|&(c, _)| place(c).is_some()) {
            assert_eq!(fold(&traditional.to_string()), fold(&simplified.to_string()));
        }
        let once = fold(&(FIRST_IDEOGRAPH..=LAST_IDEOGRAPH).collect::<String>());
        assert!(fold(&once) == once);
    }
}
