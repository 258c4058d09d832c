//! A record, and what can be asked of it and done to it.

use std::fmt;
use std::sync::OnceLock;

use super::node::Node;
use super::reading::Source;
use super::writing::{Format, Written};
use crate::api::game::{Game, check_recorded, error, sentences};
use crate::games::{Gomoku, Hosted, Snake, Xiangqi};
use crate::model::{Cell, Ending, Game as _, GameResult, GameText, Mark, NodeId, Outcome, Side};
use crate::protocol::Error;
use crate::records::{self, Editor, Play, Reading, Recorded, SavedGame, Tags, Target};

/// A game's start, its tags and its tree of moves. The main line is the game as it was played.
///
/// As in the protocol, edits are made at a cursor, and one that is refused has changed nothing.
///
/// ```
/// use boardline::record::{Format, Mark, Record};
/// use boardline::{Game, GameResult, Side, gomoku::Gomoku};
///
/// let mut record = Record::new(&Gomoku::default());
/// let first = record.play(record.game().parse_move("h8")?)?;
/// record.play(record.game().parse_move("a1")?)?;
/// record.set_mark(Some(Mark::Mistake))?;
/// record.resign(Side::Second)?;
///
/// record.go_to(first)?;
/// record.play(record.game().parse_move("i9")?)?;
/// record.set_comment("Closer is better");
///
/// assert_eq!(record.moves().count(), 2);
/// assert_eq!(record.result(), Some(GameResult::Win(Side::First)));
/// assert!(record.write(Format::Sgf)?.warnings.is_empty());
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone)]
pub struct Record<G: Game> {
    record: records::Record<G::Rules>,
    play: Play,
    /// As it stands at the cursor. Most who read a record never ask for it.
    game: OnceLock<G>,
    source: Option<Source>,
}

impl<G: Game> fmt::Debug for Record<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> = self.moves().collect();
        f.debug_struct("Record").field("tags", &self.tags()).field("moves", &moves).finish()
    }
}

impl<G: Game> Record<G> {
    /// A record of the game so far, with the cursor at its end.
    ///
    /// ```
    /// # use boardline::{Game, record::Record, snake::{Direction, Snake}};
    /// let mut game = Snake::default();
    /// game.play(Direction::Up)?;
    /// assert!(Record::new(&game).moves().eq([Direction::Up]));
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn new(game: &G) -> Self {
        let mut start = game.clone();
        let moves: Vec<_> = std::iter::from_fn(|| start.undo()).collect();
        let start = start.rules();
        let mut record = records::Record::new(start.clone());
        record.is_set_up = start.fen() != start.restart().fen();
        record.cursor = record.tree.add_line(NodeId::ROOT, moves.into_iter().rev());
        let play = Play { seed: G::Rules::any_config(start.config()).seed(), ..Play::NONE };
        Self { record, play, game: game.clone().into(), source: None }
    }

    fn of(record: records::Record<G::Rules>, play: Play, source: Source) -> Self {
        Self { game: OnceLock::new(), record, play, source: Some(source) }
    }

    /// How it was read; `None` if it was not.
    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// Names and values, in their order.
    pub fn tags(&self) -> Vec<(String, String)> {
        self.record.tags().iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    pub(crate) fn own_tags(&self) -> Tags {
        self.record.tags()
    }

    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<String> {
        self.record.tags().take(name)
    }

    /// The main line.
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.record.main_line()
    }

    /// How the main line ends: on the board, by an ending such as a resignation, or as the tags
    /// state it. `None` for a game that goes on.
    pub fn result(&self) -> Option<GameResult> {
        self.record.result()
    }

    /// How the main line ends, where more is known of that than the tags state.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let end = self.record.end();
        if end == self.record.cursor {
            return self.record.outcome_at(end, self.game().rules());
        }
        self.record.outcome_at(end, &self.record.game_at(end))
    }

    /// The start.
    pub fn root(&self) -> Node<'_, G> {
        self.node(NodeId::ROOT)
    }

    /// The main line's last node. If that has the result, its children are analysis.
    pub fn end(&self) -> Node<'_, G> {
        self.node(self.record.end())
    }

    /// Where edits are made.
    pub fn cursor(&self) -> Node<'_, G> {
        self.node(self.record.cursor)
    }

    /// The game as it stands at the cursor.
    pub fn game(&self) -> &G {
        self.game.get_or_init(|| G::of(self.record.game_at(self.record.cursor)))
    }

    /// It is in the tree.
    pub(crate) fn node(&self, id: NodeId) -> Node<'_, G> {
        Node { record: &self.record, id }
    }

    fn editor(&mut self) -> Editor<'_, G::Rules> {
        self.game();
        let game = self.game.get_mut().expect("it has just been played out").rules_mut();
        Editor { record: &mut self.record, play: &mut self.play, game }
    }

    /// Moves the cursor to a node of this record.
    pub fn go_to(&mut self, id: NodeId) -> Result<(), Error> {
        self.editor().go_to(Target::Node(id.number() as usize)).map_err(error)
    }

    /// Moves the cursor on by a move that [`Game::replay`] takes. A new move is added after any
    /// that are there, so it is a variation unless the line had yet to end.
    pub fn play(&mut self, mv: G::Move) -> Result<NodeId, Error> {
        let mv = check_recorded(self.game().rules(), mv)?;
        self.editor().descend(mv);
        Ok(self.record.cursor)
    }

    /// Makes the line through the cursor the main line.
    pub fn promote(&mut self) {
        self.editor().promote();
    }

    /// Removes the cursor's move and all that follows it. The cursor goes back a move.
    pub fn delete(&mut self) -> Result<(), Error> {
        self.editor().delete().map_err(error)
    }

    /// Sets the comment at the cursor. An empty one clears it.
    pub fn set_comment(&mut self, text: &str) {
        self.editor().set_comment(text);
    }

    /// Marks the cursor's move.
    pub fn set_mark(&mut self, mark: Option<Mark>) -> Result<(), Error> {
        self.editor().set_mark(mark).map_err(error)
    }

    /// Puts one line of text on a point of the cursor's position. An empty one clears the point.
    pub fn set_label(&mut self, cell: Cell, text: &str) -> Result<(), Error> {
        self.editor().set_label(&cell.to_string(), text).map_err(error)
    }

    /// Sets a tag. An empty value clears it.
    ///
    /// `Result` ends the game where the main line now does; set before any move, it is that of the
    /// moves to come. An end on the board, or an ending, outranks it.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<(), Error> {
        self.editor().set_tag(name, value).map(drop).map_err(error)
    }

    /// Ends the line at the cursor, or from the main line the game at its end, by this side's
    /// resignation.
    pub fn resign(&mut self, side: Side) -> Result<(), Error> {
        self.editor().conclude(|editor| editor.end(Ending::Resignation(side))).map_err(error)
    }

    /// As [`resign`](Self::resign), by an agreed draw.
    pub fn agree_draw(&mut self) -> Result<(), Error> {
        self.editor().conclude(Editor::agree_draw).map_err(error)
    }

    pub(crate) fn saved(&self) -> SavedGame<'_> {
        SavedGame { record: Recorded::borrowed(&self.record), play: &self.play }
    }

    /// The record as a file, or why the format cannot hold this game at all.
    pub fn write(&self, format: Format) -> Result<Written, Error> {
        let output = format.writer().write(self.saved()).map_err(error)?;
        Ok(Written { bytes: output.bytes, warnings: sentences(&output.warnings) })
    }
}

/// A record of any of the games. Match on it for the tree and the moves as values.
///
/// ```
/// # use boardline::{GameResult, record};
/// let record = record::read(b"[Red \"Hu\"] 1. h2e2 1/2-1/2").next().unwrap()?;
/// assert_eq!(record.tag("red").as_deref(), Some("Hu"));
/// assert_eq!(record.moves(), ["h2e2"]);
/// assert_eq!(record.result(), Some(GameResult::Draw));
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnyRecord {
    /// From a native save.
    Snake(Box<Record<Snake>>),
    /// Under any rule, Renju too.
    Gomoku(Box<Record<Gomoku>>),
    /// Under any rule.
    Xiangqi(Box<Record<Xiangqi>>),
}

macro_rules! each {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            AnyRecord::Snake($record) => $body,
            AnyRecord::Gomoku($record) => $body,
            AnyRecord::Xiangqi($record) => $body,
        }
    };
}

impl AnyRecord {
    pub(crate) fn of(reading: Reading) -> Self {
        use records::AnyRecord as Any;
        let source = Source::of(&reading);
        let play = reading.play;
        match reading.record {
            Any::Snake(record) => Self::Snake(Record::of(*record, play, source).into()),
            Any::Gomoku(record) => Self::Gomoku(Record::of(*record, play, source).into()),
            Any::Xiangqi(record) => Self::Xiangqi(Record::of(*record, play, source).into()),
        }
    }

    /// As [`Record::source`].
    pub fn source(&self) -> Option<&Source> {
        each!(self, record => record.source())
    }

    /// As [`Record::tags`].
    pub fn tags(&self) -> Vec<(String, String)> {
        each!(self, record => record.tags())
    }

    /// As [`Record::tag`].
    pub fn tag(&self, name: &str) -> Option<String> {
        each!(self, record => record.tag(name))
    }

    /// The main line, as the protocol writes moves.
    pub fn moves(&self) -> Vec<String> {
        each!(self, record => record.moves().map(|mv| mv.to_string()).collect())
    }

    /// As [`Record::result`].
    pub fn result(&self) -> Option<GameResult> {
        each!(self, record => record.result())
    }

    /// As [`Record::write`].
    pub fn write(&self, format: Format) -> Result<Written, Error> {
        each!(self, record => record.write(format))
    }
}
