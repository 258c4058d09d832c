//! A piece of a page, in which people's text stays text.

use std::collections::BTreeMap;
use std::fmt::Write;

use xxhash_rust::xxh3::xxh3_64;

use crate::model::svg::{Svg, Xy, escape};

/// The boards and pieces that diagrams are made of, each drawn once for the whole file. Its id is
/// the hash of its drawing, so pieces of a page that were written apart agree on it.
pub type Parts = BTreeMap<u64, String>;

#[derive(Default)]
pub struct Markup {
    pub html: String,
    pub parts: Parts,
}

impl Markup {
    /// Only our own tags can be this.
    pub fn tags(&mut self, tags: &'static str) -> &mut Self {
        self.html += tags;
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.html += &escape(text);
        self
    }

    pub fn lines(&mut self, text: &str) -> &mut Self {
        for (index, line) in text.lines().enumerate() {
            if index > 0 {
                self.tags("<br>");
            }
            self.text(line);
        }
        self
    }

    pub fn diagram(&mut self, svg: &Svg) -> &mut Self {
        let Xy { x: width, y: height } = svg.size();
        let _ = write!(self.html, r#"<svg viewBox="0 0 {width} {height}">"#);
        for part in svg.parts_on_paper() {
            let id = xxh3_64(part.as_bytes());
            self.parts.entry(id).or_insert_with(|| part.to_owned());
            let _ = write!(self.html, r##"<use href="#p{id:x}"/>"##);
        }
        self.tags("</svg>")
    }
}

/// What the diagrams refer to.
pub fn definitions(parts: &Parts) -> String {
    let mut html = r#"<svg class="parts" aria-hidden="true"><defs>"#.to_owned();
    for (id, part) in parts {
        let _ = write!(html, "\n<g id=\"p{id:x}\">{}</g>", part.replace('\n', ""));
    }
    html + "\n</defs></svg>\n"
}
