//! The bytes of a library. A node is a point, its flags, and then any comment and any label.

use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Point, Rule, Rules};
use crate::model::Cell;

pub const RULES: Rules = Rules { width: 15, height: 15, win: FIVE, rule: Rule::Renju };

pub const MAGIC: &[u8] = b"\xffRenLib\xff";
pub const HEADER_BYTES: usize = 20;
/// 3.4, the first with a node for the empty board.
pub const VERSION: [u8; 2] = [3, 4];
pub const CENTRE: u8 = 0x78;
/// The root, or a pass.
pub const NO_POINT: u8 = 0;

pub const SIBLING: u8 = 0x80;
pub const NO_CHILD: u8 = 0x40;
pub const OLD_COMMENT: u8 = 0x20;
pub const BOOKMARK: u8 = 0x10;
pub const COMMENT: u8 = 0x08;
/// The node is there only for its label or its comment.
pub const NO_MOVE: u8 = 0x02;
pub const EXTENDED: u8 = 0x01;
/// In the second byte of the extension. The label shows on the node's point, in the position of the
/// node's parent.
pub const LABEL: u8 = 0x01;
/// Parts a comment's first line from the rest.
pub const TITLE_END: char = '\u{8}';

pub fn point_of(byte: u8) -> Option<Point> {
    let index = usize::from(byte.checked_sub(1)?);
    Some(Point::new(index / 16, index % 16))
}

pub fn byte_of(cell: Cell) -> u8 {
    (16 * cell.row + cell.col + 1) as u8
}
