//! Games as they are kept: tags and a tree of moves, read from bytes and written to them.
//!
//! [`read`] tells the format and the encoding by the content. It takes all that the protocol's
//! `load` takes.
//!
//! ```
//! use boardline::record::{self, AnyRecord, Format};
//!
//! let file = "[Red \"Hu\"]\n[Result \"1-0\"]\n\n1. 炮二平五 {The central cannon} 马8进7 1-0";
//! for record in record::read(file.as_bytes()) {
//!     let AnyRecord::Xiangqi(record) = record? else { continue };
//!     assert_eq!(record.tag("Red").as_deref(), Some("Hu"));
//!     assert_eq!(record.moves().count(), 2);
//!     assert!(record.write(Format::Xqf)?.bytes.starts_with(b"XQ"));
//! }
//! # Ok::<(), boardline::Error>(())
//! ```

mod game_record;
mod node;
mod reading;
mod writing;

pub use game_record::{AnyRecord, Record};
pub use node::Node;
pub use reading::{Reader, Records, Source, read};
pub use writing::{Format, Written};

pub use crate::model::{Mark, NodeId};
