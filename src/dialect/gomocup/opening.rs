//! Swap2 and Soosõrv, a step at a time. The GUI sends the stones so far; the decisions that must
//! have led to them are replayed, and the engine makes the next.

use super::brain::Brain;
use super::command::Soosorv;
use super::error::GomocupError;
use super::point::Point;
use super::stones::{Owner, Stones};
use crate::games::AnyMove;
use crate::games::gomoku::{Move, Opening};
use crate::protocol::Command;

/// The stones that the opener places before the first decision.
const PROPOSED: usize = 3;
const STONES_BEFORE_OFFERS: usize = 4;
const MAX_OFFERS: u8 = 8;
/// A turn of Swap2 has up to this many searches.
const SWAP2_PARTS: u32 = 3;

/// The answer to three or five stones under Swap2.
enum Choice {
    Black,
    White,
    TwoMore([Point; 2]),
}

impl Brain<'_, '_> {
    pub fn swap2_board(&mut self, mut points: Vec<Point>) -> Result<(), GomocupError> {
        let mut black = Owner::Engine;
        let added = if points.is_empty() {
            self.propose(Opening::Swap2)?.to_vec()
        } else {
            match self.choose(&points)? {
                Choice::Black => Vec::new(),
                Choice::TwoMore(pair) => pair.to_vec(),
                Choice::White => {
                    black = Owner::Opponent;
                    vec![self.place(SWAP2_PARTS)?]
                }
            }
        };
        let said: Vec<String> = added.iter().map(Point::to_string).collect();
        points.extend(added);
        // White is to move unless the engine just has, so a `TURN` would come from White.
        self.stones = Some(Stones::in_turn(self.stones()?.size, &points, black)?);
        self.say(&if said.is_empty() { "SWAP".into() } else { said.join(" ") });
        Ok(())
    }

    pub fn swap2_open(&mut self) -> Result<(), GomocupError> {
        let points = self.propose(Opening::Swap2)?;
        self.announce("SWAP2", 1, &points);
        Ok(())
    }

    pub fn swap2_choose(&mut self) -> Result<(), GomocupError> {
        let points = self.stones()?.points();
        let round = if points.len() == PROPOSED { 1 } else { 2 };
        match self.choose(&points)? {
            Choice::Black => self.say(&format!("MESSAGE SWAP2 SWAP{round} YES")),
            Choice::White => self.say(&format!("MESSAGE SWAP2 SWAP{round} NO")),
            Choice::TwoMore(pair) => self.announce("SWAP2", PROPOSED + 1, &pair),
        }
        Ok(())
    }

    pub fn soosorv(&mut self, step: Soosorv, points: &[Point]) -> Result<(), GomocupError> {
        let letter = |mv| if mv == Move::Swap { 'Y' } else { 'N' };
        let said = match (step, points.len()) {
            (Soosorv::Open, _) => {
                let points = self.propose(Opening::Soosorv8)?;
                self.announce("SOOSORV", 1, &points);
                return Ok(());
            }
            (Soosorv::FirstChoice, PROPOSED) => {
                self.resume(Opening::Soosorv8, points)?;
                format!("SWAP1 {}", letter(self.decide(1)?))
            }
            (Soosorv::FourthStone, PROPOSED) => {
                self.resume(Opening::Soosorv8, points)?;
                self.replay(&[Move::Stay])?;
                let point = self.place(2)?;
                let offers = if let Move::Declare(count) = self.decide(2)? { count } else { 1 };
                format!("MOVE4 {} {offers}", point.spaced())
            }
            (Soosorv::SecondChoice { offers }, STONES_BEFORE_OFFERS) => {
                self.declare(points, offers)?;
                format!("SWAP2 {}", letter(self.decide(1)?))
            }
            (Soosorv::Offer { offers }, STONES_BEFORE_OFFERS) => {
                self.declare(points, offers)?;
                self.replay(&[Move::Stay])?;
                self.say("MESSAGE SOOSORV MOVE5 REFRESH");
                for _ in 0..offers {
                    let point = self.place(offers.into())?;
                    self.say(&format!("MESSAGE SOOSORV MOVE5 {}", point.spaced()));
                }
                "MOVE5 DONE".into()
            }
            (Soosorv::Pick, count) if count > STONES_BEFORE_OFFERS => {
                format!("MOVE5C {}", self.pick(points)?.spaced())
            }
            (Soosorv::FirstChoice | Soosorv::FourthStone, _) => return Err(miscount(points, "3")),
            (Soosorv::Pick, _) => return Err(miscount(points, "4 and the offers")),
            _ => return Err(miscount(points, "4")),
        };
        self.say(&format!("MESSAGE SOOSORV {said}"));
        Ok(())
    }

    fn announce(&self, rule: &str, first_number: usize, points: &[Point]) {
        for (number, point) in (first_number..).zip(points) {
            self.say(&format!("MESSAGE {rule} MOVE{number} {}", point.spaced()));
        }
    }

    fn propose(&mut self, opening: Opening) -> Result<[Point; PROPOSED], GomocupError> {
        self.resume(opening, &[])?;
        let parts = PROPOSED as u32;
        Ok([self.place(parts)?, self.place(parts)?, self.place(parts)?])
    }

    fn choose(&mut self, points: &[Point]) -> Result<Choice, GomocupError> {
        match *points {
            [_, _, _] => {
                self.resume(Opening::Swap2, points)?;
                Ok(match self.decide(SWAP2_PARTS)? {
                    Move::Swap => Choice::Black,
                    Move::Stay => Choice::White,
                    _ => Choice::TwoMore([self.place(SWAP2_PARTS)?, self.place(SWAP2_PARTS)?]),
                })
            }
            [_, _, _, fourth, fifth] => {
                self.resume(Opening::Swap2, points)?;
                let stone = |point: Point| Move::Stone(point.on_board());
                self.replay(&[Move::Extend, stone(fourth), stone(fifth)])?;
                // The opener chooses, and has Black until then.
                let keeps_black = self.decide(SWAP2_PARTS)? == Move::Stay;
                Ok(if keeps_black { Choice::Black } else { Choice::White })
            }
            _ => Err(miscount(points, "3 or 5")),
        }
    }

    /// Takes Soosõrv as far as the second choice.
    fn declare(&mut self, points: &[Point], offers: u8) -> Result<(), GomocupError> {
        self.resume(Opening::Soosorv8, points)?;
        let fourth = Move::Stone(points[PROPOSED].on_board());
        self.replay(&[Move::Stay, fourth, Move::Declare(offers)])
    }

    /// The GUI lets a person make offers that mirror each other, so only the distinct ones count.
    fn pick(&mut self, points: &[Point]) -> Result<Point, GomocupError> {
        self.declare(points, MAX_OFFERS)?;
        self.replay(&[Move::Stay])?;
        let offered = points[STONES_BEFORE_OFFERS..].iter();
        let mut offers: Vec<Move> = offered.map(|point| Move::Offer(point.on_board())).collect();
        offers.retain(|&offer| self.replay(&[offer]).is_ok());
        self.declare(points, offers.len() as u8)?;
        self.replay(&[Move::Stay])?;
        self.replay(&offers)?;
        self.place(1)
    }

    /// Checks that `points` fit on the board, and starts an opening with the opener's stones.
    fn resume(&mut self, opening: Opening, points: &[Point]) -> Result<(), GomocupError> {
        let size = self.stones()?.size;
        Stones::in_turn(size, points, Owner::Engine)?;
        let proposed = Stones::in_turn(size, &points[..points.len().min(PROPOSED)], Owner::Engine)?;
        self.set_up(&proposed, proposed.next_owner(), opening)
    }

    fn replay(&mut self, moves: &[Move]) -> Result<(), GomocupError> {
        for &mv in moves {
            self.wire.engine.apply(&Command::MoveUnanswered(AnyMove::Gomoku(mv)))?;
        }
        Ok(())
    }

    /// Plays the engine's next move, which is one of `parts` in this turn.
    fn decide(&mut self, parts: u32) -> Result<Move, GomocupError> {
        let AnyMove::Gomoku(mv) =
            self.think(1, parts, |game, go, context| game.go(&go, context))?.best.mv
        else {
            return Err(GomocupError::NotStarted);
        };
        self.replay(&[mv])?;
        Ok(mv)
    }

    /// As [`Self::decide`], where a point is due.
    fn place(&mut self, parts: u32) -> Result<Point, GomocupError> {
        Point::of_move(AnyMove::Gomoku(self.decide(parts)?)).ok_or(GomocupError::NoPoint)
    }
}

fn miscount(points: &[Point], expected: &'static str) -> GomocupError {
    GomocupError::StoneCount { found: points.len(), expected }
}
