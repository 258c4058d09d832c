//! The board as lines of text.

use unicode_width::UnicodeWidthStr;

use crate::games::xiangqi::rules::piece::{Kind, Piece, RED};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Move, RANKS, Square};
use crate::games::xiangqi::text::notation::{file_label, file_number};
use crate::model::{DisplayOptions, Label, Notation, Side, Style, legend};

/// Pieces are discs of pale wood, which reads the same on dark and light terminals.
const INKS: [&str; 2] = ["1;38;5;160", "1;38;5;16"];
const WOOD: &str = "48;5;223";
const JUST_MOVED: &str = "48;5;220";
const IN_CHECK: &str = "48;5;217";
const LETTER_INKS: [&str; 2] = ["1;31", "1"];
const LINES: &str = "38;5;137";
const MARKS: &str = "1;38;5;172";
const LABELS: &str = "1;38;5;33";

/// The characters of a drawn board.
struct Pen {
    /// The top, a middle and the bottom row's left, inner and right points.
    points: [[char; 3]; 3],
    across: char,
    down: char,
    /// Falling and rising to the right.
    slants: [char; 2],
    /// Where the last move began.
    trace: char,
    river: &'static str,
}

const ASCII: Pen = Pen {
    points: [['+'; 3]; 3],
    across: '-',
    down: '|',
    slants: ['\\', '/'],
    trace: '*',
    river: "|  ~  ~  ~  ~  ~ ~  ~  ~  ~  ~  |",
};

const UNICODE: Pen = Pen {
    points: [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']],
    across: '─',
    down: '│',
    slants: ['╲', '╱'],
    trace: '○',
    river: "│     楚  河         漢  界     │",
};

/// The row above the river, counting from the top.
const BANK: usize = RANKS / 2 - 1;

struct Scene<'a> {
    position: &'a Position,
    last: Option<Move>,
    look: &'a DisplayOptions,
    labels: &'a [Label],
}

pub fn draw(
    position: &Position,
    last: Option<Move>,
    look: &DisplayOptions,
    labels: &[Label],
) -> Vec<String> {
    let scene = Scene { position, last, look, labels };
    let mut lines = match look.style {
        Style::Letters => scene.letters(),
        Style::Ascii => scene.drawn(&ASCII),
        Style::Unicode => scene.drawn(&UNICODE),
    };
    let placed = labels.iter().map(|label| (Square::of_cell(label.cell), label));
    let unseen = placed.filter(|&(square, label)| scene.inset(square) != Some(&label.text));
    lines.extend(legend(unseen.map(|(square, label)| (square.to_string(), label))));
    lines
}

impl Scene<'_> {
    /// What stands for the label of an empty point.
    fn inset(&self, square: Square) -> Option<&str> {
        let label = self.labels.iter().find(|label| label.cell == square.cell())?;
        if self.position.piece_at(square).is_some() {
            return None;
        }
        let (columns, signs) = match self.look.style {
            Style::Letters => (1, "RNBAKCPrnbakcp."),
            Style::Ascii => (3, "RNBAKCPrnbakcp+"),
            Style::Unicode => (3, "○"),
        };
        let mut signs: Vec<char> = signs.chars().collect();
        signs.extend(self.position.placed().flat_map(|(_, piece)| piece.glyph().chars()));
        Some(label.inset(columns, &signs))
    }

    fn square(&self, row: usize, col: usize) -> Square {
        if self.look.flip {
            Square::new(FILES - 1 - col, row)
        } else {
            Square::new(col, RANKS - 1 - row)
        }
    }

    fn file_labels(&self, gap: &str) -> String {
        let label = |col| char::from(b'a' + self.square(0, col).file() as u8).to_string();
        (0..FILES).map(label).collect::<Vec<_>>().join(gap)
    }

    /// The files as Chinese notation numbers them for `side`, each two columns wide.
    fn file_numbers(&self, side: Side) -> String {
        let label = |col| file_label(file_number(self.square(0, col), side), side).to_string();
        (0..FILES).map(label).collect::<Vec<_>>().join("  ")
    }

    fn is_origin(&self, square: Square) -> bool {
        self.last.is_some_and(|mv| mv.from() == square)
    }

    fn is_destination(&self, square: Square) -> bool {
        self.last.is_some_and(|mv| mv.to() == square)
    }

    /// One character a point: the form that scripts read.
    fn letters(&self) -> Vec<String> {
        let row = |row| {
            let points: Vec<_> = (0..FILES).map(|col| self.letter(self.square(row, col))).collect();
            format!("{} {}", self.square(row, 0).rank(), points.join(" "))
        };
        (0..RANKS).map(row).chain([format!("  {}", self.file_labels(" "))]).collect()
    }

    fn letter(&self, square: Square) -> String {
        if let Some(inset) = self.inset(square) {
            return self.look.paint(LABELS, inset);
        }
        let Some(piece) = self.position.piece_at(square) else {
            return self.look.paint(if self.is_origin(square) { "7" } else { "2" }, ".");
        };
        let reverse = if self.is_destination(square) { ";7" } else { "" };
        let ink = format!("{}{reverse}", LETTER_INKS[piece.side.index()]);
        self.look.paint(&ink, &piece.letter().to_string())
    }

    /// Four columns a file, with the lines, the palaces and the river.
    fn drawn(&self, pen: &Pen) -> Vec<String> {
        let is_numbered = self.look.notation == Notation::Chinese;
        let near_side = if self.look.flip { !RED } else { RED };
        let mut lines = Vec::new();
        if is_numbered {
            lines.push(format!("   {}", self.file_numbers(!near_side)));
        }
        for row in 0..RANKS {
            lines.push(self.drawn_rank(pen, row));
            if row + 1 < RANKS {
                lines.push(format!("   {}", self.look.paint(LINES, &gap_below(pen, row))));
            }
        }
        let labels =
            if is_numbered { self.file_numbers(near_side) } else { self.file_labels("   ") };
        lines.push(format!("   {labels}"));
        lines
    }

    fn drawn_rank(&self, pen: &Pen, row: usize) -> String {
        let mut line = format!("{} ", self.square(row, 0).rank());
        for col in 0..FILES {
            let square = self.square(row, col);
            let (point, width) = self.drawn_point(pen, row, col);
            let stroke = |count| self.look.paint(LINES, &pen.across.to_string().repeat(count));
            let is_marked = self.is_destination(square);
            line += &match col {
                _ if is_marked => self.look.paint(MARKS, "["),
                0 => " ".to_owned(),
                _ => stroke(1),
            };
            line += &point;
            if is_marked {
                line += &self.look.paint(MARKS, "]");
            }
            if col + 1 < FILES {
                line += &stroke(3 - width - usize::from(is_marked));
            }
        }
        line
    }

    /// What stands on a point, and how many columns it takes.
    fn drawn_point(&self, pen: &Pen, row: usize, col: usize) -> (String, usize) {
        let square = self.square(row, col);
        if let Some(inset) = self.inset(square) {
            return (self.look.paint(LABELS, inset), inset.width());
        }
        let Some(piece) = self.position.piece_at(square) else {
            let (ink, point) = if self.is_origin(square) {
                (MARKS, pen.trace)
            } else {
                (LINES, crossing(pen, row, col))
            };
            return (self.look.paint(ink, &point.to_string()), 1);
        };
        let general = Piece { side: self.position.turn(), kind: Kind::General };
        let ground = if piece == general && self.position.is_in_check() {
            IN_CHECK
        } else if self.is_destination(square) {
            JUST_MOVED
        } else {
            WOOD
        };
        let ink = format!("{};{ground}", INKS[usize::from(piece.side != RED)]);
        match self.look.style {
            Style::Unicode => (self.look.paint(&ink, piece.glyph()), 2),
            _ => (self.look.paint(&ink, &piece.letter().to_string()), 1),
        }
    }
}

fn crossing(pen: &Pen, row: usize, col: usize) -> char {
    let across = usize::from(col > 0) + usize::from(col + 1 == FILES);
    // Only the outer files run through the river.
    let down = match row {
        0 => 0,
        _ if row + 1 == RANKS => 2,
        BANK if across == 1 => 2,
        _ if row == BANK + 1 && across == 1 => 0,
        _ => 1,
    };
    pen.points[down][across]
}

fn gap_below(pen: &Pen, row: usize) -> String {
    let [falling, rising] = pen.slants;
    let palace = match row {
        BANK => return pen.river.to_owned(),
        0 | 7 => [falling, rising],
        1 | 8 => [rising, falling],
        _ => [' ', ' '],
    };
    let slant = |col: usize| palace.get(col.wrapping_sub(3)).copied().unwrap_or(' ');
    (0..FILES - 1).flat_map(|col| [pen.down, ' ', slant(col), ' ']).chain([pen.down]).collect()
}
