//! The SGF properties that name points. `LB` becomes a node's labels. Shapes only show as labels,
//! and stay among its properties, so that they are written back as they came.

use super::game_record::Record;
use crate::games::Hosted;
use crate::model::{Cell, GameTree, Label, NodeId, Size};

pub type Property = (String, Vec<String>);

pub const LABELS: &str = "LB";
/// A hotspot, which is what RenLib's bookmark is kept as.
pub const BOOKMARK: &str = "HO";
/// Each shape's property, and the label that it shows as.
const SHAPES: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];
/// The other lists of points and rectangles.
const AREAS: [&str; 7] = ["SL", "DD", "VW", "TB", "TW", "L", "M"];
/// Lists of pairs of points.
const LINES: [&str; 2] = ["AR", "LN"];

/// The point `hi`.
pub fn read_point(value: &str) -> Option<Cell> {
    let index = |letter: u8| {
        letter.is_ascii_alphabetic().then(|| u16::from(letter.to_ascii_lowercase() - b'a'))
    };
    let &[col, row] = value.trim().as_bytes() else { return None };
    Some(Cell { row: index(row)?, col: index(col)? })
}

pub fn write_point(cell: Cell) -> String {
    [cell.col, cell.row].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

/// The two points of `aa:cc`, or one point twice, if the board has them.
fn read_ends(value: &str, size: Size) -> Option<[Cell; 2]> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let ends = [read_point(first)?, read_point(last)?];
    ends.iter().all(|&end| size.contains(end)).then_some(ends)
}

/// The top left and the bottom right of the rectangle between two points.
fn corners([a, b]: [Cell; 2]) -> [Cell; 2] {
    [
        Cell { row: a.row.min(b.row), col: a.col.min(b.col) },
        Cell { row: a.row.max(b.row), col: a.col.max(b.col) },
    ]
}

/// The points of a point or a rectangle.
fn read_area(value: &str, size: Size) -> Vec<Cell> {
    let mut cells = Vec::new();
    if let Some([first, last]) = read_ends(value, size).map(corners) {
        for row in first.row..=last.row {
            cells.extend((first.col..=last.col).map(|col| Cell { row, col }));
        }
    }
    cells
}

fn shape(name: &str) -> Option<&'static str> {
    SHAPES.iter().find(|shape| shape.0 == name).map(|shape| shape.1)
}

pub fn is_shape(name: &str) -> bool {
    shape(name).is_some()
}

/// Whether two nodes' values of this property can be put together.
pub fn is_list_of_points(name: &str) -> bool {
    is_shape(name) || AREAS.contains(&name) || LINES.contains(&name)
}

/// Gives a node a property. What it says of labels on this board becomes the node's labels.
pub fn keep_property<M>(tree: &mut GameTree<M>, id: NodeId, mut property: Property, size: Size) {
    let (name, values) = &mut property;
    if name == LABELS {
        values.retain(|value| {
            let (point, text) = value.split_once(':').unwrap_or_default();
            let cell = read_point(point).filter(|&cell| size.contains(cell));
            let Some(cell) = cell.filter(|_| !text.trim().is_empty()) else { return true };
            tree.set_label(id, cell, text);
            false
        });
    }
    if !values.is_empty() {
        tree.annotate(id, |note| note.properties.push(property));
    }
}

/// Moves the points that a property names, from a board of this size.
pub fn move_points((name, values): &mut Property, size: Size, image: impl Fn(Cell) -> Cell) {
    if !is_list_of_points(name) {
        return;
    }
    for value in values {
        let Some(ends) = read_ends(value, size) else { continue };
        let ends = ends.map(&image);
        let [first, last] = if LINES.contains(&name.as_str()) { ends } else { corners(ends) };
        *value = if value.contains(':') {
            format!("{}:{}", write_point(first), write_point(last))
        } else {
            write_point(first)
        };
    }
}

/// A node's labels and shapes, in reading order. A label hides a shape.
pub fn shown_labels<M>(tree: &GameTree<M>, id: NodeId, size: Size) -> Vec<Label> {
    let mut labels = tree.labels(id);
    for (name, values) in &tree.annotation(id).properties {
        let Some(text) = shape(name) else { continue };
        for cell in values.iter().flat_map(|value| read_area(value, size)) {
            if let Err(place) = labels.binary_search_by_key(&cell, |label| label.cell) {
                labels.insert(place, Label { cell, text: text.into() });
            }
        }
    }
    labels
}

impl<G: Hosted> Record<G> {
    /// What is written on the points of a node's position, in reading order.
    pub fn labels(&self, id: NodeId) -> Vec<Label> {
        // Snake has none, and its size is not cheap to ask.
        if !self.tree.has_notes(id) {
            return Vec::new();
        }
        shown_labels(&self.tree, id, self.start.size())
    }

    /// Puts a label on a point, in place of any label or shape. An empty text only clears it.
    pub fn set_label(&mut self, id: NodeId, cell: Cell, text: &str) {
        let size = self.start.size();
        let mut properties = self.tree.annotation(id).properties.clone();
        for (_, values) in properties.iter_mut().filter(|(name, _)| is_shape(name)) {
            for value in std::mem::take(values) {
                let area = read_area(&value, size);
                if area.contains(&cell) {
                    values.extend(area.into_iter().filter(|&it| it != cell).map(write_point));
                } else {
                    values.push(value);
                }
            }
        }
        properties.retain(|(_, values)| !values.is_empty());
        if properties != self.tree.annotation(id).properties {
            self.tree.annotate(id, |note| note.properties = properties);
        }
        self.tree.set_label(id, cell, text);
    }
}
