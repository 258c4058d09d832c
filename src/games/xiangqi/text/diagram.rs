//! The board as a drawing.

use super::notation;

use crate::games::xiangqi::rules::piece::{BLACK, Piece, RED};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Move, RANKS, Square};
use crate::model::svg::{Font, INK, LABEL, LABEL_INK, Paint, SANS, Svg, Xy, xy};
use crate::model::{DisplayOptions, Label, Notation, Side, Style};

const PITCH: i32 = 50;
/// From the outer lines: to the frame, to the edge of the wood, to the labels, and to the edge of
/// the page.
const FRAME: i32 = 5;
const RIM: i32 = 29;
const TO_LABEL: i32 = 43;
const MARGIN: i32 = 58;
const TOP_LEFT: Xy = xy(MARGIN, MARGIN);
const BOTTOM_RIGHT: Xy = xy(offset(FILES - 1), offset(RANKS - 1));
const PIECE_RADIUS: i32 = 22;

/// The ranks on each side of the river.
const BANKS: [usize; 2] = [4, 5];
const PALACE_FILES: [usize; 2] = [3, 5];
const PALACE_RANKS: [[usize; 2]; 2] = [[0, 2], [7, 9]];
/// The points where the cannons and the soldiers start, as ranks and their files.
const POSTS: [([usize; 2], &[usize]); 2] = [([2, 7], &[1, 7]), ([3, 6], &[0, 2, 4, 6, 8])];

const BRUSH: &str = "KaiTi, 'Kaiti SC', STKaiti, 'Noto Serif CJK SC', serif";
const WOOD: Paint = Paint::fill("#f5e3b8");
const LINES: &str = "#5b4423";
const LINE: Paint = Paint::line(LINES, 1.0);
const RED_INK: &str = "#c01818";
const IVORY: &str = "#fffaf0";
const LAST_MOVE: Paint = Paint::line("#1565c0", 2.5);

struct Diagram<'a> {
    look: &'a DisplayOptions,
    svg: Svg,
}

pub fn draw(
    position: &Position,
    last: Option<Move>,
    look: &DisplayOptions,
    labels: &[Label],
) -> Svg {
    let mut diagram = Diagram { look, svg: Svg::new(BOTTOM_RIGHT + xy(MARGIN, MARGIN)) };
    diagram.board();
    diagram.coordinates();
    diagram.svg.end_part();
    diagram.turn(position.turn());
    diagram.svg.end_part();
    for rank in 0..RANKS {
        for file in 0..FILES {
            if let Some(piece) = position.piece_at(Square::new(file, rank)) {
                diagram.piece(diagram.at(file, rank), piece);
                diagram.svg.end_part();
            }
        }
    }
    if let Some(last) = last {
        diagram.last_move(last);
    }
    for label in labels {
        diagram.label(label, position);
    }
    diagram.svg
}

const fn offset(place: usize) -> i32 {
    MARGIN + PITCH * place as i32
}

impl Diagram<'_> {
    fn at(&self, file: usize, rank: usize) -> Xy {
        if self.look.flip {
            xy(offset(FILES - 1 - file), offset(rank))
        } else {
            xy(offset(file), offset(RANKS - 1 - rank))
        }
    }

    fn line(&mut self, files: [usize; 2], ranks: [usize; 2]) {
        self.svg.polyline(&[self.at(files[0], ranks[0]), self.at(files[1], ranks[1])], LINE);
    }

    fn surround(&mut self, gap: i32, paint: Paint) {
        self.svg.rect(TOP_LEFT + xy(-gap, -gap), BOTTOM_RIGHT + xy(gap, gap), paint);
    }

    fn board(&mut self) {
        self.surround(RIM, WOOD);
        self.svg.end_unprinted_part();
        self.surround(FRAME, Paint::line(LINES, 2.5));
        self.surround(0, LINE);
        for rank in 1..RANKS - 1 {
            self.line([0, FILES - 1], [rank; 2]);
        }
        for file in 1..FILES - 1 {
            self.line([file; 2], [0, BANKS[0]]);
            self.line([file; 2], [BANKS[1], RANKS - 1]);
        }
        for [back, front] in PALACE_RANKS {
            self.line(PALACE_FILES, [back, front]);
            self.line(PALACE_FILES, [front, back]);
        }
        for (ranks, files) in POSTS {
            for &file in files {
                for rank in ranks {
                    self.post(self.at(file, rank));
                }
            }
        }
        if self.look.style != Style::Ascii {
            let font = Font { family: BRUSH, size: 26, is_bold: false, colour: LINES };
            let y = TOP_LEFT.y.midpoint(BOTTOM_RIGHT.y);
            for (place, character) in [(1, "楚"), (2, "河"), (5, "漢"), (6, "界")] {
                self.svg.text(xy(offset(place) + PITCH / 2, y), character, font);
            }
        }
    }

    /// Small angles in those of the four squares around a point that are on the board.
    fn post(&mut self, centre: Xy) {
        for corner in corners(4) {
            if (TOP_LEFT.x..BOTTOM_RIGHT.x).contains(&(centre.x + corner.x)) {
                self.angle(centre, corner, 7, LINE);
            }
        }
    }

    /// A right angle at `corner` from the centre. Its arms run outwards, or inwards if negative.
    fn angle(&mut self, centre: Xy, corner: Xy, arms: i32, paint: Paint) {
        let vertex = centre + corner;
        let across = xy(arms * corner.x.signum(), 0);
        let down = xy(0, arms * corner.y.signum());
        self.svg.polyline(&[vertex + across, vertex, vertex + down], paint);
    }

    fn coordinates(&mut self) {
        let near = if self.look.flip { BLACK } else { RED };
        for (side, y) in [(!near, TOP_LEFT.y - TO_LABEL), (near, BOTTOM_RIGHT.y + TO_LABEL)] {
            for file in 0..FILES {
                let label = file_label(file, side, self.look.notation);
                self.svg.text(xy(self.at(file, 0).x, y), &label, Font { size: 16, ..LABEL });
            }
        }
        // Notations that count files from each player's right name no ranks.
        if !matches!(self.look.notation, Notation::Chinese | Notation::Wxf) {
            for rank in 0..RANKS {
                for x in [TOP_LEFT.x - TO_LABEL, BOTTOM_RIGHT.x + TO_LABEL] {
                    let centre = xy(x, self.at(0, rank).y);
                    self.svg.text(centre, &rank.to_string(), Font { size: 16, ..LABEL });
                }
            }
        }
    }

    /// A small disc of the side to move, in a corner of the page at that side's edge.
    fn turn(&mut self, side: Side) {
        let is_near = (side == BLACK) == self.look.flip;
        let y = if is_near { BOTTOM_RIGHT.y + TO_LABEL } else { TOP_LEFT.y - TO_LABEL };
        let colour = if side == RED { RED_INK } else { INK };
        self.svg.circle(xy(BOTTOM_RIGHT.x + TO_LABEL, y), 7, Paint::fill(colour));
    }

    /// Black's are light on dark, as in books, so that the sides differ in print without colour.
    fn piece(&mut self, centre: Xy, piece: Piece) {
        let (ground, colour, rim) =
            if piece.side == RED { (IVORY, RED_INK, RED_INK) } else { (INK, IVORY, INK) };
        self.svg.circle(centre, PIECE_RADIUS, Paint::fill(ground).outlined(rim, 1.5));
        self.svg.circle(centre, PIECE_RADIUS - 3, Paint::line(colour, 0.7));
        if self.look.style == Style::Ascii {
            let letter = piece.letter().to_ascii_uppercase().to_string();
            self.svg.text(centre, &letter, Font { family: SANS, size: 24, is_bold: true, colour });
        } else {
            let font = Font { family: BRUSH, size: 26, is_bold: true, colour };
            self.svg.text(centre, piece.glyph(), font);
        }
    }

    /// On a piece it is a badge at the shoulder, which leaves the piece to be read.
    fn label(&mut self, label: &Label, position: &Position) {
        let square = Square::of_cell(label.cell);
        let centre = self.at(square.file(), square.rank());
        if position.piece_at(square).is_some() {
            let badge = Paint::fill(IVORY).outlined(LABEL_INK, 1.0);
            self.svg.label(centre + xy(17, -17), &label.text, PIECE_RADIUS, badge, LABEL_INK);
        } else {
            self.svg.label(centre, &label.text, 2 * PIECE_RADIUS, WOOD, LABEL_INK);
        }
    }

    fn last_move(&mut self, mv: Move) {
        let from = self.at(mv.from().file(), mv.from().rank());
        let to = self.at(mv.to().file(), mv.to().rank());
        self.svg.circle(from, 14, LAST_MOVE.dashed());
        for corner in corners(PIECE_RADIUS + 2) {
            self.angle(to, corner, -10, LAST_MOVE);
        }
    }
}

fn corners(reach: i32) -> [Xy; 4] {
    [xy(-reach, -reach), xy(reach, -reach), xy(-reach, reach), xy(reach, reach)]
}

/// What the notation calls a file, at `side`'s edge of the board.
fn file_label(file: usize, side: Side, notation: Notation) -> String {
    let from_right = if side == RED { FILES - file } else { file + 1 };
    match notation {
        Notation::Chinese if side == RED => notation::file_label(from_right, side).to_string(),
        Notation::Chinese | Notation::Wxf => from_right.to_string(),
        Notation::Plain | Notation::Algebraic => char::from(b'a' + file as u8).to_string(),
    }
}
