//! Text that someone has pasted: a position or a record. Each is read on the side first, so that
//! a bad one costs nothing.

use crate::games::{AnyConfig, View, gomoku, snake};
use crate::model::words::{self, Word};
use crate::model::{GameKind, Size};
use crate::protocol::Command;
use crate::records;
use crate::records::NewGame;
use crate::session::{AnySession, Moves, Problem, with_session};

/// The fewest rows of a board, and the fields of Snake's position.
const MIN_ROWS: usize = 3;
const SNAKE_FIELDS: usize = 9;

/// Whether the text opens as a PGN, SGF or WXF record does.
pub fn has_record_header(text: &str) -> bool {
    let text = text.trim_start_matches(words::is_space);
    ["[", "(;", "1.", "FORMAT"].iter().any(|opening| text.starts_with(opening))
}

/// Whether the text looks like a position, or is a record.
pub fn is_game(text: &str) -> bool {
    position(text, None).is_some() || game_of_record(text).is_some()
}

/// The game that `text` is a record of, if it is one.
pub fn game_of_record(text: &str) -> Option<GameKind> {
    let loaded = records::import(text, &Default::default()).ok()?;
    Some(loaded.record.borrowed().kind())
}

/// The FEN, without any label before it, and the moves that follow it.
pub fn fen_and_moves(text: &str) -> (String, Moves) {
    let text = words::narrow(text);
    let is_label = |word: &&str| {
        ["position", "fen", "fen:"].iter().any(|label| word.eq_ignore_ascii_case(label))
    };
    let words: Vec<&str> = text.split_whitespace().skip_while(is_label).collect();
    let mut parts = words.splitn(2, |word| word.eq_ignore_ascii_case("moves"));
    let fen = parts.next().unwrap_or_default().join(" ");
    (fen, Moves::Words(parts.next().unwrap_or_default().iter().map(Word::new).collect()))
}

/// The game that a FEN seems to be of.
pub fn game_of_position(fen: &str) -> Option<GameKind> {
    Some(config_of_position(fen)?.kind())
}

/// The commands that set a position up, in the `current` game if it can hold it. `None` if the
/// text does not look like a position.
pub fn position(text: &str, current: Option<&NewGame>) -> Option<Result<Vec<Command>, Problem>> {
    let (fen, moves) = fen_and_moves(text);
    let settings = NewGame::of(config_of_position(&fen)?);

    let mut commands = Vec::new();
    let fits_current = current.is_some_and(|game| {
        let holds = |game: &NewGame| view_of(game, Some(&fen), &moves).is_ok();
        // The free rule holds any position, and would leave a sound one with no engine.
        game.kind() == settings.kind()
            && holds(&rules(game))
            && (game.config.is_judged() || !holds(&settings))
    });
    if !fits_current {
        if let Err(problem) = view_of(&settings, Some(&fen), &moves) {
            return Some(Err(problem));
        }
        commands.push(Command::NewGame(settings.into()));
    }
    commands.push(Command::Position { fen: Some(fen), moves });
    Some(Ok(commands))
}

/// The settings of a game under the same rules, with no opponent and no clocks.
pub fn rules(game: &NewGame) -> NewGame {
    NewGame { opponent: None, clock: None, ..*game }
}

/// The board after `moves` from `fen`, or from the start; or why there is no such position.
pub fn view_of(settings: &NewGame, fen: Option<&str>, moves: &Moves) -> Result<View, Problem> {
    let mut any = AnySession::start(settings)?;
    with_session!(&mut any, session => session.set_position(fen, moves, &mut drop))?;
    Ok(any.state().view)
}

/// The game, and the size of board, that a FEN seems to be of.
fn config_of_position(fen: &str) -> Option<AnyConfig> {
    let fields: Vec<&str> = fen.split_whitespace().collect();
    let board = *fields.first()?;
    if fields.len() == SNAKE_FIELDS
        && board.contains('x')
        && let Some(size) = Size::read(board)
    {
        return Some(snake::Config { size, ..Default::default() }.into());
    }
    let rows = board.split('/').count();
    let is_board = board.split('/').all(|row| !row.is_empty())
        && board.chars().all(|c| c.is_ascii_alphanumeric() || "/.".contains(c));
    if rows < MIN_ROWS || !is_board {
        return None;
    }
    let has_pieces = board.contains(|c: char| c.is_ascii_alphabetic() && !"xoXO".contains(c));
    Some(if has_pieces {
        AnyConfig::usual(GameKind::Xiangqi)
    } else {
        let size = gomoku::text::fen::size(board);
        let usual = gomoku::Config::default();
        gomoku::Config { size, win: usual.win.min(size.width.max(size.height)), ..usual }.into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{ErrorCode, GameText};
    use crate::protocol::Engine;

    fn fen_after(text: &str) -> String {
        let mut engine = Engine::new();
        for command in position(text, None).unwrap().unwrap() {
            engine.apply(&command).unwrap();
        }
        with_session!(engine.session().unwrap(), session => session.game().fen())
    }

    #[test]
    fn a_position_finds_its_own_game() {
        for fen in
            ["4k4/9/9/9/9/9/9/9/R8/1R1K5 b - - 0 1", "5/1x3/2o2/5/5 x", "8x8 4,4 ll r 1,6 - 0 0 42"]
        {
            assert_eq!(fen_after(fen), fen);
            assert_eq!(fen_after(&format!("FEN: {fen}\n")), fen);
        }
        assert_eq!(fen_after("position fen 5/5/5/5/5 x moves a1"), "5/5/5/5/x4 o");
    }

    #[test]
    fn a_bad_position_is_refused_and_other_text_is_left_alone() {
        let refusal = position("9/9/9/9/9/9/9/9/9/4K4 w", None).unwrap().unwrap_err();
        assert_eq!(refusal.code(), ErrorCode::BadPosition);
        for text in ["", "h2e2", "/home/me/game.pgn", "1/2-1/2"] {
            assert!(position(text, None).is_none(), "{text}");
        }
    }
}
