//! What a match needs to know of each game of two sides.

use crate::external::{Brain, Dialogue, FIRST_STONES, Halt, Process, Spec, XiangqiEngine};
use crate::games::gomoku::{Config, Opening, OpeningStep, Point};
use crate::games::{Gomoku, Xiangqi, xiangqi};
use crate::model::{Cell, Cells, Notation, Size};
use crate::records::{Format, Recorded};

/// Random stones lie within this many points of the centre.
const STONE_SPREAD: usize = 4;

pub trait MatchGame: Recorded + Sync {
    /// The settings that its protocols can tell an engine of.
    const TOLD_SETTINGS: &'static [&'static str];
    /// The tags that name the first and the second side's player.
    const PLAYER_TAGS: [&'static str; 2];
    const FORMAT: Format;

    /// Opens the talk with an engine that has just started.
    fn greet(process: Process, spec: &Spec) -> Result<Box<dyn Dialogue<Self>>, Halt>;

    /// The config of a match that names no setting.
    fn usual_config() -> Self::Config {
        Default::default()
    }

    /// A letter for what stands on each point.
    fn letters(&self) -> Cells<char>;

    /// The board's size, in a game whose moves are points.
    fn board_of_points(&self) -> Option<Size> {
        None
    }

    /// Whether its protocols can ask for all that its opening rule calls for.
    fn has_told_opening(&self) -> bool {
        true
    }

    /// Under an opening rule, the plies that a match may play for the engines, other than none.
    fn plies_before_choice(&self) -> Option<u8> {
        None
    }

    /// Whether an engine can be asked to go on from here.
    fn is_between_turns(&self) -> bool {
        true
    }

    /// The moves that a random opening chooses from.
    fn opening_moves(&self) -> Vec<Self::Move> {
        self.legal_moves()
    }
}

impl MatchGame for Xiangqi {
    const TOLD_SETTINGS: &'static [&'static str] = &[];
    const PLAYER_TAGS: [&'static str; 2] = ["Red", "Black"];
    const FORMAT: Format = Format::Pgn(Notation::Plain);

    fn greet(process: Process, spec: &Spec) -> Result<Box<dyn Dialogue<Self>>, Halt> {
        Ok(Box::new(XiangqiEngine::greet(process, spec)?))
    }

    fn letters(&self) -> Cells<char> {
        let cells = self.position().cells();
        Cells::from_fn(cells.size, |row, col| {
            xiangqi::Piece::letter_or_dot(cells.at(Cell::new(row, col)))
        })
    }
}

impl MatchGame for Gomoku {
    const TOLD_SETTINGS: &'static [&'static str] = &["size", "rule", "opening"];
    const PLAYER_TAGS: [&'static str; 2] = ["Black", "White"];
    const FORMAT: Format = Format::Sgf;

    fn greet(process: Process, spec: &Spec) -> Result<Box<dyn Dialogue<Self>>, Halt> {
        Ok(Box::new(Brain::greet(process, spec)))
    }

    /// The board of Gomocup's tournaments, and the only one that many brains know.
    fn usual_config() -> Config {
        Config { size: Size::square(15), ..Config::default() }
    }

    fn letters(&self) -> Cells<char> {
        let size = self.board.rules().size();
        Cells::from_fn(size, |row, col| self.board.at(Point::new(row, col)).letter())
    }

    fn board_of_points(&self) -> Option<Size> {
        Some(self.board.rules().size())
    }

    fn has_told_opening(&self) -> bool {
        matches!(self.opening, Opening::None | Opening::Swap2)
    }

    fn plies_before_choice(&self) -> Option<u8> {
        if self.opening == Opening::Swap2 { Some(FIRST_STONES as u8) } else { None }
    }

    fn is_between_turns(&self) -> bool {
        let is_placing = matches!(self.opening_step(), Some(OpeningStep::Stone { .. }));
        !is_placing || self.board.stone_count() == 0
    }

    fn opening_moves(&self) -> Vec<Self::Move> {
        let centre = self.board.rules().centre();
        let points = self.legal_points().into_iter();
        points
            .filter(|point| point.distance(centre) <= STONE_SPREAD)
            .map(Self::Move::Stone)
            .collect()
    }
}
