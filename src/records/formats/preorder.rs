//! Trees as the binary formats store them: a node, all below it, then its next sibling.

use nom::IResult;

use crate::games::Hosted;
use crate::model::{GameTree, NodeId};
use crate::records::error::Defect;
use crate::records::transcript::{ParseError, RecordedMove, Transcript};

/// What comes after a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Links {
    pub has_child: bool,
    pub has_sibling: bool,
}

impl Links {
    pub fn of<M>(tree: &GameTree<M>, id: NodeId) -> Self {
        Self {
            has_child: tree.first_child(id).is_some(),
            has_sibling: tree.next_sibling(id).is_some(),
        }
    }
}

pub struct Node<M> {
    pub step: Step<M>,
    pub comment: String,
    pub links: Links,
}

impl<M> Node<M> {
    /// A root has no move and no sibling, whatever its bytes say.
    pub fn or_root(self, is_root: bool) -> Self {
        let links = Links { has_sibling: false, ..self.links };
        if is_root { Self { step: Step::None, links, ..self } } else { self }
    }
}

pub enum Step<M> {
    Move(M),
    /// A move that names no point of the board.
    OffBoard,
    /// The root, or a node that only holds notes.
    None,
}

/// Reads nodes until the tree is whole, and returns the bytes after it. `node` is told whether it
/// is reading the first.
pub fn read<'b, G: Hosted>(
    game: &mut Transcript<G>,
    mut bytes: &'b [u8],
    mut node: impl FnMut(&'b [u8], bool) -> IResult<&'b [u8], Node<G::Move>>,
) -> &'b [u8] {
    // The parents of the nodes that are promised, the next one last.
    let mut parents = vec![NodeId::ROOT];
    let mut is_first = true;
    while let Some(parent) = parents.pop().filter(|_| !game.is_overfull()) {
        if bytes.is_empty() {
            // Some programs promise a node that they never write.
            game.is_cut_short = true;
            break;
        }
        let Ok((rest, Node { step, comment, links })) = node(bytes, is_first) else {
            game.add_break(parent, ParseError::new("", Defect::CutShort));
            return &[];
        };
        let id = match step {
            Step::Move(mv) => game.add(parent, RecordedMove::known(mv, "")),
            Step::OffBoard => game.add_break(parent, ParseError::new("", Defect::OffBoard)),
            Step::None => parent,
        };
        game.comment(id, &comment);
        if links.has_sibling {
            parents.push(parent);
        }
        if links.has_child {
            parents.push(id);
        }
        bytes = rest;
        is_first = false;
    }
    bytes
}
