//! Xiangqi's pieces and refusals.

use crate::games::xiangqi::rules::illegal::{IllegalMove, Reason};
use crate::games::xiangqi::rules::piece::RED;
use crate::games::xiangqi::rules::placement::PlacementError;
use crate::games::xiangqi::text::fen::FenError;
use crate::games::xiangqi::text::notation::{
    Mismatch, NotationError, Place, Point, file_label, file_number,
};
use crate::games::xiangqi::{Kind, Piece, Square, TextError};
use crate::locale::outcome::side_name;
use crate::locale::words::{Locale, Words, display_in_english, one_of, say};
use crate::model::{GameKind, Notation, Side};

display_in_english!(TextError, NotationError, Mismatch, IllegalMove, FenError, PlacementError);

fn player(side: Side, locale: Locale) -> String {
    side_name(GameKind::Xiangqi, side, locale)
}

/// What `side` calls a kind of piece.
pub fn kind_name(kind: Kind, side: Side, locale: Locale) -> String {
    match (kind, side) {
        (Kind::Soldier, RED) => say!(locale, "soldier", "兵"),
        (Kind::Soldier, _) => say!(locale, "soldier", "卒"),
        (Kind::Advisor, RED) => say!(locale, "advisor", "仕"),
        (Kind::Advisor, _) => say!(locale, "advisor", "士"),
        (Kind::Elephant, RED) => say!(locale, "elephant", "相"),
        (Kind::Elephant, _) => say!(locale, "elephant", "象"),
        (Kind::Horse, _) => say!(locale, "horse", "马"),
        (Kind::Cannon, _) => say!(locale, "cannon", "炮"),
        (Kind::Chariot, _) => say!(locale, "chariot", "车"),
        (Kind::General, RED) => say!(locale, "general", "帅"),
        (Kind::General, _) => say!(locale, "general", "将"),
    }
}

/// A point as the board labels it for `side`.
fn point_name(square: Square, side: Side, locale: Locale) -> String {
    if locale.notation != Notation::Chinese {
        return square.to_string();
    }
    let file = file_label(file_number(square, side), side);
    let rank = square.rank();
    say!(locale, "file {file}, rank {rank}", "{file}路 {rank} 线")
}

impl Words for Piece {
    fn words(&self, locale: Locale) -> String {
        let side = player(self.side, locale);
        let kind = kind_name(self.kind, self.side, locale);
        say!(locale, "{side}'s {kind}", "{side}的{kind}")
    }
}

impl Words for TextError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Notation(error) => error.words(locale),
            Self::Fen(error) => error.words(locale),
        }
    }
}

impl Words for NotationError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Missing => {
                say!(locale, "a move is needed, such as h2e2", "请给出着法，如 炮二平五")
            }
            Self::NotAMove(word) => say!(
                locale,
                "{word} is not a move: expected two points, such as h2e2, or C2.5 or 炮二平五",
                "{word} 不是着法：应写成 炮二平五、C2.5，或起点加终点如 h2e2",
            ),
            Self::NotAPoint(word) => say!(
                locale,
                "{word} is not a point: expected a file and a rank, such as h2",
                "{word} 不是棋盘上的点：应为纵线加横线，如 h2",
            ),
            Self::OffBoard(Point { file, rank }) => say!(
                locale,
                "{file}{rank} is off the board: files are a to i, and ranks 0 to 9",
                "{file}{rank} 在棋盘之外：纵线是 a 到 i，横线是 0 到 9",
            ),
            Self::Illegal(illegal) => illegal.words(locale),
            Self::Mismatch(text, why) => {
                let why = why.words(locale);
                say!(locale, "{text}: {why}", "{text}：{why}")
            }
        }
    }
}

impl Words for Mismatch {
    fn words(&self, locale: Locale) -> String {
        match self {
            &Self::Absent { piece, file, place } => absence(piece, file, place, locale),
            Self::NoSuchMove(piece) => {
                let piece = piece.words(locale);
                say!(locale, "{piece} has no such move", "{piece}不能这样走")
            }
            Self::NotYourTurn(piece) => {
                let piece = piece.words(locale);
                say!(locale, "not your turn: that is {piece}", "还没轮到这一方：那是{piece}")
            }
            Self::Illegal(illegal) => illegal.words(locale),
            Self::Ambiguous(moves) => {
                let names = moves.iter().map(|(mv, text)| match text {
                    Some(text) => format!("{text} ({mv})"),
                    None => mv.to_string(),
                });
                let names = one_of(names, locale);
                say!(locale, "ambiguous: it could be {names}", "有歧义：可能是 {names}")
            }
        }
    }
}

fn absence(piece: Piece, file: Option<usize>, place: Option<Place>, locale: Locale) -> String {
    let side = player(piece.side, locale);
    let kind = kind_name(piece.kind, piece.side, locale);
    let on = match file {
        Some(file) => say!(locale, "on file {file}", "在 {file} 路"),
        None if place.is_some() => say!(locale, "on one file", "在同一路上"),
        None => say!(locale, "left", "已经"),
    };
    let piece = match place {
        None => kind,
        Some(Place::Front) => say!(locale, "{kind} in front of another", "前{kind}"),
        Some(Place::Middle) => say!(locale, "{kind} between two others", "中{kind}"),
        Some(Place::Rear) => say!(locale, "{kind} behind another", "后{kind}"),
        Some(Place::Nth(nth)) => {
            say!(locale, "{kind} that is number {nth} of several", "第 {nth} 个{kind}")
        }
    };
    say!(locale, "{side} has no {piece} {on}", "{side}{on}没有{piece}")
}

impl Words for IllegalMove {
    fn words(&self, locale: Locale) -> String {
        let Self { mv, side, reason } = *self;
        let at = reason.square().map(|square| point_name(square, side, locale)).unwrap_or_default();
        let why = match reason {
            Reason::NoPiece(_) => say!(locale, "there is no piece on {at}", "{at} 没有棋子"),
            Reason::NotYourTurn(piece) => {
                let piece = piece.words(locale);
                let side = player(side, locale);
                say!(
                    locale,
                    "not your turn: that is {piece}, and {side} is to move",
                    "那是{piece}，现在该{side}走",
                )
            }
            Reason::Stays => {
                say!(locale, "the piece must move to another point", "棋子不能原地不动")
            }
            Reason::OwnPiece(kind, _) => {
                let kind = kind_name(kind, side, locale);
                say!(locale, "your own {kind} is on {at}", "{at} 有自己的{kind}")
            }
            Reason::Gait(kind) => gait(kind, locale),
            Reason::HorseLeg(_) => {
                say!(locale, "the horse's leg is blocked on {at}", "蹩马腿（{at}）")
            }
            Reason::ElephantEye(_) => {
                say!(locale, "the elephant's eye is blocked on {at}", "塞象眼（{at}）")
            }
            Reason::River => say!(locale, "an elephant cannot cross the river", "相（象）不能过河"),
            Reason::SidewaysBeforeRiver => say!(
                locale,
                "a soldier moves sideways only after it has crossed the river",
                "兵（卒）过河后才能横走",
            ),
            Reason::Palace(kind) => {
                let kind = kind_name(kind, side, locale);
                say!(locale, "the {kind} cannot leave the palace", "{kind}不能出九宫")
            }
            Reason::Blocked(_) => {
                say!(locale, "the chariot's path is blocked on {at}", "车路被挡（{at}）")
            }
            Reason::JumpWithoutCapture(_) => say!(
                locale,
                "the cannon's path is blocked on {at}: it jumps a screen only to capture",
                "炮路被挡（{at}）：炮只有吃子时才能翻过炮架",
            ),
            Reason::Screens(count) => say!(
                locale,
                "a cannon captures over exactly one screen, and here there are {count}",
                "炮吃子须恰好隔一个炮架，这里隔了 {count} 个",
            ),
            Reason::FacingGenerals => say!(
                locale,
                "it would leave the generals facing each other on an open file",
                "这样走会使将帅照面",
            ),
            Reason::OwnCheck(kind, _) => {
                let kind = kind_name(kind, !side, locale);
                say!(
                    locale,
                    "it would leave your own general in check from the {kind} on {at}",
                    "这样走仍被对方的{kind}（{at}）将军",
                )
            }
        };
        // A board that is labelled for Chinese notation has no letters to find the move by.
        if locale.notation == Notation::Chinese {
            return why;
        }
        say!(locale, "{mv}: {why}", "{mv}：{why}")
    }
}

fn gait(kind: Kind, locale: Locale) -> String {
    match kind {
        Kind::Soldier => say!(
            locale,
            "a soldier moves one point forward, or sideways once across the river",
            "兵（卒）每步向前一格，过河后也可横走",
        ),
        Kind::Advisor => say!(
            locale,
            "an advisor moves one point diagonally, within the palace",
            "仕（士）在九宫内斜走一格",
        ),
        Kind::Elephant => say!(locale, "an elephant moves two points diagonally", "相（象）走田字"),
        Kind::Horse => say!(
            locale,
            "a horse moves one point straight and then one diagonally outward",
            "马走日字",
        ),
        Kind::Cannon => say!(locale, "a cannon moves along a rank or a file", "炮只能直走或横走"),
        Kind::Chariot => say!(locale, "a chariot moves along a rank or a file", "车只能直走或横走"),
        Kind::General => say!(
            locale,
            "the general moves one point along a rank or a file, within the palace",
            "帅（将）在九宫内直走或横走一格",
        ),
    }
}

impl Words for FenError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Ranks { fen, found } => say!(
                locale,
                "{fen}: a FEN has 10 ranks joined by \"/\", and this has {found}",
                "{fen}：FEN 应有用 \"/\" 隔开的 10 行，这里有 {found} 行",
            ),
            Self::Letter { letter, rank } => say!(
                locale,
                "{letter} in rank {rank}: expected a letter of KABNRCP (or H, E) or a count from 1 to 9",
                "{rank} 线上的 {letter}：应为 KABNRCP（或 H、E）中的字母，或 1 到 9 的空位数",
            ),
            Self::Width { text, rank, found } => say!(
                locale,
                "rank {rank}, {text}, has {found} points: expected 9",
                "{rank} 线 {text} 有 {found} 个点：应为 9 个",
            ),
            Self::Fields(text) => say!(
                locale,
                "{text} after the ranks: expected w, r or b, then optional fields as in \"w - - 0 1\"",
                "棋盘之后的 {text}：应为 w、r 或 b，其后各项可省略，如 \"w - - 0 1\"",
            ),
            Self::Placement(error) => error.words(locale),
        }
    }
}

impl Words for PlacementError {
    fn words(&self, locale: Locale) -> String {
        match *self {
            Self::NoGeneral(side) => {
                let general = kind_name(Kind::General, side, locale);
                let side = player(side, locale);
                say!(locale, "{side} has no {general}: each side needs one", "{side}缺少{general}")
            }
            Self::TooMany(piece, count) => {
                let side = player(piece.side, locale);
                let kind = kind_name(piece.kind, piece.side, locale);
                let most = piece.kind.complement();
                say!(
                    locale,
                    "{side} has {count} {kind}s: at most {most} can be",
                    "{side}有 {count} 个{kind}：至多只能有 {most} 个",
                )
            }
            Self::Unreachable(piece, square) => {
                let at = point_name(square, piece.side, locale);
                let piece = piece.words(locale);
                say!(locale, "{piece} can never reach {at}", "{piece}不可能走到 {at}")
            }
            Self::FacingGenerals => say!(
                locale,
                "the generals face each other on an open file: a piece must stand between them",
                "将帅照面：中间须有棋子相隔",
            ),
            Self::IdleSideInCheck(side) => {
                let side = player(side, locale);
                say!(
                    locale,
                    "{side} is in check but not to move: the general could be taken",
                    "{side}正被将军，却轮到对方走",
                )
            }
        }
    }
}
