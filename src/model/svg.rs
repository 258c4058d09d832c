//! Diagrams as SVG: a few shapes, and a caption under them.
//!
//! They use plain attributes only, with no style sheet, script or link, so that word processors
//! and layout programs draw them as browsers do.

use std::fmt::{self, Write};
use std::ops::{Add, Range};

use unicode_width::UnicodeWidthStr;

use super::quoted::printable;

pub const SANS: &str = "Helvetica, Arial, 'Noto Sans CJK SC', sans-serif";
pub const INK: &str = "#222";
/// The last move, and whatever else must catch the eye.
pub const ACCENT: &str = "#d32f2f";
/// What people have written on the board's points.
pub const LABEL_INK: &str = "#0d47a1";
pub const LABEL: Font = Font { family: SANS, size: 14, is_bold: false, colour: "#555" };

/// How each diagram begins, by which it is told from other drawings.
pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="boardline""#;

const TITLE: Font = Font { family: SANS, size: 18, is_bold: true, colour: INK };
const SUBTITLE: Font = Font { size: 15, ..LABEL };
/// Of a diagram with a caption, so that a small board leaves it room.
const LEAST_CAPTION_WIDTH: i32 = 320;
const CAPTION_MARGIN: i32 = 12;
/// A column of text is at most about this share of the font's size wide.
const COLUMN_PERCENT: i32 = 58;
/// From the middle of a digit or a Chinese character down to the baseline.
const BASELINE_PERCENT: i32 = 36;

/// In pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xy {
    pub x: i32,
    pub y: i32,
}

pub const fn xy(x: i32, y: i32) -> Xy {
    Xy { x, y }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    fill: &'static str,
    stroke: Option<(&'static str, f32)>,
    is_dashed: bool,
}

impl Paint {
    pub const fn fill(colour: &'static str) -> Self {
        Self { fill: colour, stroke: None, is_dashed: false }
    }

    pub const fn line(colour: &'static str, width: f32) -> Self {
        Self::fill("none").outlined(colour, width)
    }

    pub const fn outlined(self, colour: &'static str, width: f32) -> Self {
        Self { stroke: Some((colour, width)), ..self }
    }

    pub const fn dashed(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

impl fmt::Display for Paint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"fill="{}""#, self.fill)?;
        if let Some((colour, width)) = self.stroke {
            write!(f, r#" stroke="{colour}" stroke-width="{width}""#)?;
        }
        if self.is_dashed {
            f.write_str(r#" stroke-dasharray="4 5""#)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub family: &'static str,
    pub size: i32,
    pub is_bold: bool,
    pub colour: &'static str,
}

/// Either part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    pub title: String,
    pub subtitle: String,
}

/// Later shapes cover earlier ones.
pub struct Svg {
    size: Xy,
    elements: String,
    /// Of `elements`: the parts that a printed page has, and where the next begins.
    parts: Vec<Range<usize>>,
    part_start: usize,
}

impl Svg {
    pub fn new(size: Xy) -> Self {
        Self { size, elements: String::new(), parts: Vec::new(), part_start: 0 }
    }

    pub fn size(&self) -> Xy {
        self.size
    }

    /// The shapes since the last part, such as a board or a piece, may recur in other diagrams.
    pub fn end_part(&mut self) {
        self.parts.push(self.part_start..self.elements.len());
        self.part_start = self.elements.len();
    }

    /// The shapes since the last part are not in a book's diagrams: a tint, or a player's aid.
    pub fn end_unprinted_part(&mut self) {
        self.part_start = self.elements.len();
    }

    /// The elements of each part, for a page that draws it only once.
    pub fn parts_on_paper(&self) -> impl Iterator<Item = &str> {
        let ended = self.parts.iter().map(|part| &self.elements[part.clone()]);
        ended.chain([&self.elements[self.part_start..]]).filter(|part| !part.is_empty())
    }

    fn add(&mut self, element: fmt::Arguments<'_>) {
        let _ = writeln!(self.elements, "{element}");
    }

    pub fn rect(&mut self, top_left: Xy, bottom_right: Xy, paint: Paint) {
        let Xy { x, y } = top_left;
        let width = bottom_right.x - x;
        let height = bottom_right.y - y;
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>"#
        ));
    }

    pub fn circle(&mut self, Xy { x, y }: Xy, radius: i32, paint: Paint) {
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#));
    }

    /// Straight lines through the points in turn.
    pub fn polyline(&mut self, points: &[Xy], paint: Paint) {
        let points: Vec<String> = points.iter().map(|Xy { x, y }| format!("{x},{y}")).collect();
        self.add(format_args!(r#"<polyline points="{}" {paint}/>"#, points.join(" ")));
    }

    /// An x that reaches `reach` to each side.
    pub fn cross(&mut self, centre: Xy, reach: i32, paint: Paint) {
        for rise in [reach, -reach] {
            self.polyline(&[centre + xy(-reach, -rise), centre + xy(reach, rise)], paint);
        }
    }

    pub fn text(&mut self, centre: Xy, text: &str, font: Font) {
        let Font { family, size, is_bold, colour } = font;
        let Xy { x, y } = centre + xy(0, size * BASELINE_PERCENT / 100);
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let font = format!(r#"font-family="{family}" font-size="{size}"{weight} fill="{colour}""#);
        self.add(format_args!(r#"<text x="{x}" y="{y}" {font}>{}</text>"#, escape(text)));
    }

    /// A label on a plate of the colour `ground`, as large as fits into `room` and can be read.
    pub fn label(
        &mut self,
        centre: Xy,
        text: &str,
        room: i32,
        ground: Paint,
        colour: &'static str,
    ) {
        const MAX_CHARS: usize = 16;
        let text = match text.char_indices().nth(MAX_CHARS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        let percent = text.width().max(1) as i32 * COLUMN_PERCENT;
        let size = (room * 100 / percent).clamp(9, 18);
        let reach = xy((size * percent / 200).max(size / 2), size / 2 + 1);
        self.rect(centre + xy(-reach.x, -reach.y), centre + reach, ground);
        self.text(centre, &text, Font { family: SANS, size, is_bold: true, colour });
    }

    /// The file's text, on a white page with the caption at its foot.
    pub fn document(mut self, caption: &Caption) -> String {
        let board_width = self.size.x;
        let centre = board_width / 2;
        if *caption != Caption::default() {
            self.size.x = board_width.max(LEAST_CAPTION_WIDTH);
            self.paragraph(centre, &caption.title, TITLE);
            self.paragraph(centre, &caption.subtitle, SUBTITLE);
            self.size.y += CAPTION_MARGIN;
        }
        let Xy { x: width, y: height } = self.size;
        let left = (board_width - width) / 2;
        let size = format!(r#"width="{width}" height="{height}""#);
        let view = format!("{left} 0 {width} {height}");
        let title = match caption.title.as_str() {
            "" => String::new(),
            title => format!("<title>{}</title>\n", escape(title)),
        };
        let elements = self.elements;
        format!(
            r##"{OPENING} {size} viewBox="{view}">
{title}<rect x="{left}" {size} fill="#fff"/>
<g text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">
{elements}</g>
</svg>
"##
        )
    }

    /// Adds centred lines at the foot, and makes the page longer for them.
    fn paragraph(&mut self, centre: i32, text: &str, font: Font) {
        let room = self.size.x - 2 * CAPTION_MARGIN;
        let columns = room * 100 / (font.size * COLUMN_PERCENT);
        let line_height = font.size * 3 / 2;
        let text = printable(text);
        for line in textwrap::wrap(&text, columns as usize).iter().filter(|line| !line.is_empty()) {
            self.text(xy(centre, self.size.y + line_height / 2), line, font);
            self.size.y += line_height;
        }
    }
}

/// `text` as the content of an element, without the characters that XML forbids.
pub fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
