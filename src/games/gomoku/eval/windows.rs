//! The classes of windows: whose stones they hold and where, and what lies past their two ends.

use std::sync::LazyLock;

use super::codes::{self, CODES, Content, HALVES, Half};

/// Of a window that is empty, that both sides have stones in, or that the edge cuts short.
pub const DEAD: u16 = 0;
/// On one side of its centre: a stone or none on each of two points, and then an end that is
/// empty, the owner's or blocked.
const WINGS: usize = 2 * 2 * 3;
const WING_PAIRS: usize = WINGS * (WINGS + 1) / 2;
const CLASSES_PER_OWNER: usize = 2 * WING_PAIRS;
/// The dead one, the mover's, and the other side's.
pub const CLASSES: usize = 1 + 2 * CLASSES_PER_OWNER;
/// A power of two, so that a mask stands in for the bounds check.
pub const PADDED_CODES: usize = CODES.next_power_of_two();

/// The class of the window around a point, by the point's code as the mover sees it.
pub type Classes = [u16; PADDED_CODES];

/// By what the point itself holds: nothing, the mover's stone, or the other side's.
#[inline(always)]
pub fn classes_by_centre() -> [&'static Classes; 3] {
    static CLASSES: LazyLock<[Box<Classes>; 3]> =
        LazyLock::new(|| [Content::Empty, Content::Own, Content::Other].map(classes));
    let [empty, own, other] = &*CLASSES;
    [empty, own, other]
}

fn classes(centre: Content) -> Box<Classes> {
    let mut classes: Box<Classes> = bytemuck::zeroed_box();
    for (first, owner) in [(1, Content::Own), (1 + CLASSES_PER_OWNER, Content::Other)] {
        let Some(at_centre) = stones(centre, owner) else { continue };
        let open = |half| Some((half, wing(codes::half(half), owner)?));
        let wings: Vec<_> = (0..HALVES).filter_map(open).collect();
        for &(before, left) in &wings {
            for &(after, right) in &wings {
                if at_centre > 0 || has_stone(left) || has_stone(right) {
                    let class = first + at_centre * WING_PAIRS + codes::unordered(left, right);
                    classes[before * HALVES + after] = class as u16;
                }
            }
        }
    }
    classes
}

/// How many of the owner's stones a point holds; `None` if it is blocked.
fn stones(content: Content, owner: Content) -> Option<usize> {
    [Content::Empty, owner].iter().position(|&free| free == content)
}

fn wing([near, far, end, _]: Half, owner: Content) -> Option<usize> {
    let end = stones(end, owner).unwrap_or(2);
    Some(4 * end + 2 * stones(far, owner)? + stones(near, owner)?)
}

fn has_stone(wing: usize) -> bool {
    !wing.is_multiple_of(4)
}

/// Whether the stones in a window of this class are the mover's.
#[cfg(feature = "train")]
pub fn is_movers(class: usize) -> bool {
    class <= CLASSES_PER_OWNER
}
