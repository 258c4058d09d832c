//! Xiangqi's pieces and refusals.

use crate::games::xiangqi::rules::illegal::{IllegalMove, Reason};
use crate::games::xiangqi::rules::placement::PlacementError;
use crate::games::xiangqi::text::chinese_point;
use crate::games::xiangqi::text::fen::FenError;
use crate::games::xiangqi::text::notation::{
    Mismatch, NotationError, Place, Point, file_label, file_number, spell_out,
};
use crate::games::xiangqi::{Kind, Piece, Square, TextError};
use crate::locale::outcome::side_name;
use crate::locale::words::{Language, Locale, Words, one_of, say};
use crate::model::{GameKind, Notation, Side};

fn player(side: Side, locale: Locale) -> String {
    side_name(GameKind::Xiangqi, side, locale)
}

/// What `side` calls a kind of piece.
pub fn kind_name(kind: Kind, side: Side, locale: Locale) -> String {
    const RED: [&str; Kind::COUNT] = ["兵", "仕", "相", "马", "炮", "车", "帅"];
    const BLACK: [&str; Kind::COUNT] = ["卒", "士", "象", "马", "炮", "车", "将"];
    match locale.language {
        Language::English => kind.to_string(),
        Language::Chinese => [RED, BLACK][side.index()][kind.index()].into(),
    }
}

impl Words for Piece {
    fn words(&self, locale: Locale) -> String {
        if locale.language == Language::English {
            return self.to_string();
        }
        format!("{}的{}", player(self.side, locale), kind_name(self.kind, self.side, locale))
    }
}

/// A point as the board labels it for `side`.
fn point_name(square: Square, side: Side, locale: Locale) -> String {
    if locale.notation != Notation::Chinese {
        return square.to_string();
    }
    format!("{}路 {} 线", file_label(file_number(square, side), side), square.rank())
}

pub fn refusal(error: &TextError, locale: Locale) -> String {
    match error {
        TextError::Notation(error) => bad_notation(error, locale),
        TextError::Fen(error) => bad_fen(error, locale),
    }
}

fn bad_notation(error: &NotationError, locale: Locale) -> String {
    use NotationError as E;
    match error {
        E::Missing => "请给出着法，如 炮二平五".into(),
        E::NotAMove(word) => {
            format!("{word} 不是着法：应写成 炮二平五、C2.5，或起点加终点如 h2e2")
        }
        E::NotAPoint(word) => format!("{word} 不是棋盘上的点：应为纵线加横线，如 h2"),
        E::OffBoard(Point { file, rank }) => {
            format!("{file}{rank} 在棋盘之外：纵线是 a 到 i，横线是 0 到 9")
        }
        E::Illegal(illegal) => illegal_move(illegal, locale),
        E::Mismatch(text, why) => format!("{text}：{}", mismatch(why, locale)),
    }
}

pub fn mismatch(why: &Mismatch, locale: Locale) -> String {
    match why {
        &Mismatch::Absent { piece, file, place } => absence(piece, file, place, locale),
        Mismatch::NoSuchMove(piece) => format!("{}不能这样走", piece.words(locale)),
        Mismatch::NotYourTurn(piece) => format!("还没轮到这一方：那是{}", piece.words(locale)),
        Mismatch::Illegal(illegal) => illegal_move(illegal, locale),
        Mismatch::Ambiguous(moves) => {
            format!("有歧义：可能是 {}", one_of(spell_out(moves), locale))
        }
    }
}

fn absence(piece: Piece, file: Option<usize>, place: Option<Place>, locale: Locale) -> String {
    let on = match file {
        Some(file) => format!("在 {file} 路"),
        None if place.is_some() => "在同一路上".into(),
        None => "已经".into(),
    };
    let which = match place {
        None => String::new(),
        Some(Place::Front) => "前".into(),
        Some(Place::Middle) => "中".into(),
        Some(Place::Rear) => "后".into(),
        Some(Place::Nth(nth)) => format!("第 {nth} 个"),
    };
    let kind = kind_name(piece.kind, piece.side, locale);
    format!("{}{on}没有{which}{kind}", player(piece.side, locale))
}

fn illegal_move(illegal: &IllegalMove, locale: Locale) -> String {
    let why = why_illegal(illegal, locale);
    // A board that is labelled for Chinese notation has no letters to find the move by.
    if locale.notation == Notation::Chinese { why } else { format!("{}：{why}", illegal.mv) }
}

pub fn why_illegal(illegal: &IllegalMove, locale: Locale) -> String {
    if locale.language == Language::English {
        return illegal.why(|square| match locale.notation {
            Notation::Chinese => chinese_point(square, illegal.side),
            _ => square.to_string(),
        });
    }
    let IllegalMove { side, reason, .. } = *illegal;
    let at = reason.square().map(|square| point_name(square, side, locale)).unwrap_or_default();
    match reason {
        Reason::NoPiece(_) => format!("{at} 没有棋子"),
        Reason::NotYourTurn(piece) => {
            format!("那是{}，现在该{}走", piece.words(locale), player(side, locale))
        }
        Reason::Stays => "棋子不能原地不动".into(),
        Reason::OwnPiece(kind, _) => format!("{at} 有自己的{}", kind_name(kind, side, locale)),
        Reason::Gait(kind) => gait(kind).into(),
        Reason::HorseLeg(_) => format!("蹩马腿（{at}）"),
        Reason::ElephantEye(_) => format!("塞象眼（{at}）"),
        Reason::River => "相（象）不能过河".into(),
        Reason::SidewaysBeforeRiver => "兵（卒）过河后才能横走".into(),
        Reason::Palace(kind) => format!("{}不能出九宫", kind_name(kind, side, locale)),
        Reason::Blocked(_) => format!("车路被挡（{at}）"),
        Reason::JumpWithoutCapture(_) => format!("炮路被挡（{at}）：炮只有吃子时才能翻过炮架"),
        Reason::Screens(count) => format!("炮吃子须恰好隔一个炮架，这里隔了 {count} 个"),
        Reason::FacingGenerals => "这样走会使将帅照面".into(),
        Reason::OwnCheck(kind, _) => {
            format!("这样走会被对方的{}（{at}）将军", kind_name(kind, !side, locale))
        }
    }
}

/// Those of the reasons that name a point, without it.
pub fn why_unplaced(illegal: &IllegalMove, locale: Locale) -> Option<String> {
    Some(match illegal.reason {
        Reason::NoPiece(_) => say!(locale, "there is no piece there", "那里没有棋子"),
        Reason::OwnPiece(kind, _) => {
            let kind = kind_name(kind, illegal.side, locale);
            say!(locale, "your own {kind} is there", "那里有自己的{kind}")
        }
        Reason::HorseLeg(_) => say!(locale, "the horse's leg is blocked", "蹩马腿"),
        Reason::ElephantEye(_) => say!(locale, "the elephant's eye is blocked", "塞象眼"),
        Reason::Blocked(_) => say!(locale, "the chariot's path is blocked", "车路被挡"),
        Reason::JumpWithoutCapture(_) => say!(
            locale,
            "the cannon's path is blocked: it jumps a screen only to capture",
            "炮路被挡：炮只有吃子时才能翻过炮架"
        ),
        Reason::OwnCheck(kind, _) => {
            let kind = kind_name(kind, !illegal.side, locale);
            say!(
                locale,
                "your general would then be in check from the {kind}",
                "这样走会被对方的{kind}将军"
            )
        }
        _ => return None,
    })
}

fn gait(kind: Kind) -> &'static str {
    match kind {
        Kind::Soldier => "兵（卒）每步向前一格，过河后也可横走",
        Kind::Advisor => "仕（士）在九宫内斜走一格",
        Kind::Elephant => "相（象）走田字",
        Kind::Horse => "马走日字",
        Kind::Cannon => "炮只能直走或横走",
        Kind::Chariot => "车只能直走或横走",
        Kind::General => "帅（将）在九宫内直走或横走一格",
    }
}

fn bad_fen(error: &FenError, locale: Locale) -> String {
    use FenError as E;
    match error {
        E::Ranks { fen, found } => {
            format!("{fen}：FEN 应有用 \"/\" 隔开的 10 行，这里有 {found} 行")
        }
        E::Letter { letter, rank } => {
            format!("{rank} 线上的 {letter}：应为 KABNRCP（或 H、E）中的字母，或 1 到 9 的空位数")
        }
        E::Width { text, rank, found } => format!("{rank} 线 {text} 有 {found} 个点：应为 9 个"),
        E::Fields(text) => {
            format!("棋盘之后的 {text}：应为 w、r 或 b，其后各项可省略，如 \"w - - 0 1\"")
        }
        E::Placement(error) => bad_placement(*error, locale),
    }
}

pub fn bad_placement(error: PlacementError, locale: Locale) -> String {
    use PlacementError as E;
    match error {
        E::NoGeneral(side) => {
            format!("{}缺少{}", player(side, locale), kind_name(Kind::General, side, locale))
        }
        E::TooMany(Piece { side, kind }, count) => {
            let name = kind_name(kind, side, locale);
            let most = kind.complement();
            format!("{}有 {count} 个{name}：至多只能有 {most} 个", player(side, locale))
        }
        E::Unreachable(piece, square) => {
            format!("{}不可能走到 {}", piece.words(locale), point_name(square, piece.side, locale))
        }
        E::Shared(square) => format!("{square} 上有两个棋子"),
        E::FacingGenerals => "将帅照面：中间须有棋子相隔".into(),
        E::IdleSideInCheck(side) => format!("{}正被将军，却轮到对方走", player(side, locale)),
    }
}
