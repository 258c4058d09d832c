//! A game of Xiangqi: the position, the moves that led to it, and how it ends.

use super::piece::{BLACK, Piece, RED, side_name};
use super::position::{Position, Rule};
use super::repetition::{self, Offence};
use super::square::Move;
use crate::game::{Error, Facts, Game, Look, Notation, Outcome, Setting, Settings, Side, Value};
use crate::games::xiangqi::text::fen::{self, Fen};
use crate::games::xiangqi::text::{notation, picture};

/// This many plies without a capture draw the game.
pub const QUIET_PLY_LIMIT: u64 = 120;
const SIDES: [&str; 2] = ["red", "black"];
const RULES: [&str; 2] = ["standard", "capture"];

/// A move that was played, with what it takes to undo it.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub mv: Move,
    captured: Option<Piece>,
    /// Of the position before the move.
    pub key: u64,
    quiet_plies: u64,
}

#[derive(Clone, Debug)]
pub struct Xiangqi {
    now: Fen,
    first: Side,
    played: Vec<Played>,
}

impl Xiangqi {
    /// The game from the usual array.
    pub fn new(rule: Rule, first: Side) -> Self {
        let mut now = Fen::read(fen::START, rule).expect("the starting position is valid");
        if first == BLACK {
            now.position.pass();
        }
        Self { now, first, played: Vec::new() }
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    /// Plies since the last capture.
    pub fn quiet_plies(&self) -> u64 {
        self.now.quiet_plies
    }

    pub fn move_number(&self) -> u64 {
        self.now.move_number
    }

    /// The moves since the last capture, among which a position may have come before.
    pub fn reversible(&self) -> &[Played] {
        let plies = self.now.quiet_plies.min(self.played.len() as u64) as usize;
        &self.played[self.played.len() - plies..]
    }

    fn last_move(&self) -> Option<Move> {
        self.played.last().map(|played| played.mv)
    }

    /// The verdict on a position that stands for the third time, by the moves since its first.
    fn repetition(&self) -> Option<Outcome> {
        let (key, back) = (self.position().key(), self.reversible().iter().rev());
        let (first, _) = back.clone().enumerate().filter(|(_, past)| past.key == key).nth(1)?;
        let moves = back.take(first + 1).map(|played| played.mv);
        Some(match repetition::offender(self.position(), moves) {
            Some((side, Offence::Check)) => loss(side, "perpetual-check"),
            Some((side, Offence::Chase)) => loss(side, "perpetual-chase"),
            None => draw("repetition"),
        })
    }
}

fn loss(loser: Side, reason: &'static str) -> Outcome {
    Outcome::new(["black-wins", "red-wins"][loser.index()], reason)
}

fn draw(reason: &'static str) -> Outcome {
    Outcome::new("draw", reason)
}

impl Game for Xiangqi {
    type Move = Move;
    type Written = notation::Written;

    const NAME: &'static str = "xiangqi";
    const SIDES: Option<[&'static str; 2]> = Some(SIDES);
    const SETTINGS: &'static [Setting] = &[
        Setting {
            key: "rule",
            choices: &RULES,
            about: "standard (default), or capture: take the general to win",
        },
        Setting { key: "first", choices: &SIDES, about: "who moves first: red (default) or black" },
    ];
    const HELP: &'static str = "\
Chinese chess. Leave the other side without a legal move to win.
A move is two points, with files a to i and ranks 0 to 9 from Red's side: h2e2.
WXF (C2.5) and Chinese (炮二平五) are read too. \"legal h2\" lists one piece's moves.
Capitals are Red: K general, A advisor, B elephant, N horse, R chariot, C cannon, P soldier.
At a position's third occurrence, perpetual check or chase loses, and the rest is drawn.
120 plies without a capture draw, as does having no piece left that can cross the river.
Example:
  newgame xiangqi opponent=black level=3
  move h2e2";

    fn start(settings: &Settings, _seed: u64) -> Result<Self, Error> {
        let rules = [(RULES[0], Rule::Standard), (RULES[1], Rule::Capture)];
        let rule = settings.choice("rule", &rules)?;
        let first = settings.choice("first", &[(SIDES[0], RED), (SIDES[1], BLACK)])?;
        Ok(Self::new(rule.unwrap_or_default(), first.unwrap_or(RED)))
    }

    fn set_up(&self, fen: Option<&str>) -> Result<Self, Error> {
        let (rule, first) = (self.position().rule(), self.first);
        Ok(match fen {
            Some(text) => Self { now: Fen::read(text, rule)?, first, played: Vec::new() },
            None => Self::new(rule, first),
        })
    }

    fn settings(&self, facts: &mut Facts) {
        facts.add("rule", RULES[self.position().rule() as usize]);
        facts.add("first", SIDES[self.first.index()]);
    }

    fn parse_moves(words: &[&str], moves: &mut Vec<Self::Written>) -> Result<(), Error> {
        notation::parse_moves(words, moves)
    }

    fn resolve(&self, written: &Self::Written) -> Result<Move, Error> {
        notation::resolve(self.position(), written)
    }

    fn write_move(&self, mv: Move, notation: Notation) -> Option<String> {
        notation::write_move(self.position(), mv, notation)
    }

    fn play(&mut self, mv: Move) {
        let now = &mut self.now;
        let (key, quiet_plies) = (now.position.key(), now.quiet_plies);
        now.move_number += u64::from(now.position.turn() == BLACK);
        let captured = now.position.make(mv);
        now.quiet_plies = if captured.is_some() { 0 } else { quiet_plies + 1 };
        self.played.push(Played { mv, captured, key, quiet_plies });
    }

    fn undo(&mut self) {
        let Some(last) = self.played.pop() else { return };
        let now = &mut self.now;
        now.position.unmake(last.mv, last.captured);
        now.move_number -= u64::from(now.position.turn() == BLACK);
        now.quiet_plies = last.quiet_plies;
    }

    fn describe_move(&self, facts: &mut Facts) {
        facts.add("by", SIDES[(!self.turn()).index()]);
        if let Some(piece) = self.played.last().and_then(|last| last.captured) {
            facts.add("captured", Value::text(piece.letter()));
        }
        if self.position().is_in_check() {
            facts.add("check", true);
        }
    }

    fn turn(&self) -> Side {
        self.position().turn()
    }

    fn ended(&self) -> Option<Outcome> {
        let position = self.position();
        if position.has_legal_move() {
            None
        } else if !position.has_general(self.turn()) {
            Some(loss(self.turn(), "general-captured"))
        } else {
            Some(loss(self.turn(), if position.is_in_check() { "checkmate" } else { "stalemate" }))
        }
    }

    fn ruling(&self) -> Option<Outcome> {
        if self.position().attacking_pieces().is_empty() {
            return Some(draw("material"));
        }
        let is_at_limit = self.now.quiet_plies >= QUIET_PLY_LIMIT;
        self.repetition().or_else(|| is_at_limit.then(|| draw("move-limit")))
    }

    fn resignation(&self, side: Side) -> Outcome {
        loss(side, "resignation")
    }

    fn legal(&self) -> Vec<Move> {
        self.position().legal_moves().to_vec()
    }

    fn legal_at(&self, square: &str) -> Result<Vec<Move>, Error> {
        let square = notation::read_square(square)?;
        Ok(self.position().legal_moves().into_iter().filter(|mv| mv.from() == square).collect())
    }

    fn describe(&self, facts: &mut Facts) {
        facts.add("size", Value::size(super::square::FILES, super::square::RANKS));
        facts.add("cells", fen::cells(self.position()));
        facts.add("turn", SIDES[self.turn().index()]);
        facts.add("last", self.last_move().map(Value::text));
        facts.add("check", self.position().is_in_check());
    }

    fn fen(&self) -> String {
        self.now.to_string()
    }

    fn picture(&self, look: &Look) -> Vec<String> {
        picture::draw(self.position(), self.last_move(), look)
    }

    fn caption(&self) -> String {
        let check = if self.position().is_in_check() { ", in check" } else { "" };
        format!("{} to move{check}", side_name(self.turn()))
    }

    fn perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        self.now.position.perft(depth, stopped)
    }
}
