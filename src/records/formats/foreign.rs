//! The formats that are known by sight, and not read.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alphanumeric1, char};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::records::text::spaces;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ForeignFormat {
    #[error(
        "this is a CBL of the old, compressed kind, which boardline cannot read: open it in CCBridge and save it again"
    )]
    OldCbl,
    #[error(
        "this is CCBridge's CBF, which boardline cannot read: open it in CCBridge and save it as CBR or PGN"
    )]
    Cbf,
    #[error(
        "this is Pengfei Xiangqi's PFC, which boardline cannot read: open it in that program and save it as PGN"
    )]
    Pfc,
    #[error(
        "this is an SQLite database, such as an OBK opening book, which boardline cannot read: \"set book\" takes game records"
    )]
    Obk,
}

impl ForeignFormat {
    pub fn of_bytes(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(b"CCBridge\x15") {
            Some(Self::OldCbl)
        } else if bytes.starts_with(b"SQLite format 3\0") {
            Some(Self::Obk)
        } else {
            None
        }
    }

    pub fn of_text(text: &str) -> Option<Self> {
        match root_element(text).ok()?.1 {
            "ChineseChessRecord" => Some(Self::Cbf),
            "n" => Some(Self::Pfc),
            _ => None,
        }
    }
}

/// The name of an XML document's first element.
fn root_element(input: &str) -> IResult<&str, &str> {
    let between = |open, close| (tag(open), take_until(close), tag(close), spaces);
    let prolog = many0_count(alt((between("<?", "?>"), between("<!--", "-->"))));
    preceded((spaces, prolog, char('<')), alphanumeric1).parse(input)
}
