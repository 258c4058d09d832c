//! The referee: our own engine, asked by protocol lines. The arena has no rules of its own.

use super::MatchError;
use super::ending::Ending;
use crate::engine::Engine;
use crate::game::{Error, Side, Value, read_choice, token};
use crate::protocol::Reply;

/// The board of Gomocup's tournaments, and the only one that many brains know.
const USUAL_GOMOKU_SIZE: &str = "size=15";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Xiangqi,
    Gomoku,
}

impl Variant {
    /// The tags that name the first and the second side's player.
    pub fn sides(self) -> [&'static str; 2] {
        match self {
            Self::Xiangqi => ["Red", "Black"],
            Self::Gomoku => ["Black", "White"],
        }
    }

    /// The settings that its protocols can tell an engine of.
    fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Xiangqi => &[],
            Self::Gomoku => &["size", "rule"],
        }
    }
}

/// A position to start from, and moves to play from there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    pub side: Side,
    pub row: i128,
    pub col: i128,
}

pub struct Referee {
    engine: Engine,
    pub variant: Variant,
    /// The `game` line, with every setting.
    game: Reply,
    /// The `state` line of the opening's position, before its moves.
    start: Reply,
    /// The position after the last capture, and the number of moves before it.
    checkpoint: (String, usize),
    moves: Vec<String>,
    ending: Option<Ending>,
}

impl Referee {
    /// `words` are a game's name and its settings.
    pub fn new(words: &[String]) -> Result<Self, MatchError> {
        let (name, settings) = words.split_first().map_or(("", words), |(name, rest)| (name, rest));
        let games = [("xiangqi", Variant::Xiangqi), ("gomoku", Variant::Gomoku)];
        let variant = read_choice("game", name, &games).map_err(Error::from)?;
        let mut settings: Vec<&str> =
            settings.iter().flat_map(|word| word.split_whitespace()).collect();
        let key = |word: &str| word.split('=').next().unwrap_or_default().to_ascii_lowercase();
        if let Some(word) = settings.iter().find(|word| !variant.settings().contains(&&*key(word)))
        {
            return Err(MatchError::Setting(crate::game::Quoted::new(word)));
        }
        if variant == Variant::Gomoku && !settings.iter().any(|word| key(word) == "size") {
            settings.push(USUAL_GOMOKU_SIZE);
        }
        let mut engine = Engine::new();
        engine.run("set hash 1")?;
        let game = ask(&mut engine, &format!("newgame {name} seed=0 {}", settings.join(" ")))?;
        let start = ask(&mut engine, "state")?;
        let checkpoint = Default::default();
        Ok(Self { engine, variant, game, start, checkpoint, moves: Vec::new(), ending: None })
    }

    /// The game's name and settings.
    pub fn title(&self) -> String {
        let settings =
            self.variant.settings().iter().map(|key| format!(" {key}={}", self.setting(key)));
        self.setting("name") + &settings.collect::<String>()
    }

    pub fn setting(&self, key: &str) -> String {
        self.game.get(key).unwrap_or_default()
    }

    /// Width and height.
    pub fn size(&self) -> (i128, i128) {
        token::whole(token::size, &self.start.get("size").unwrap_or_default()).unwrap_or_default()
    }

    /// Starts a game that owes nothing to earlier ones.
    pub fn set_up(&mut self, opening: &Opening) -> Result<(), Error> {
        self.engine.run(&format!("newgame {} seed=0", self.title()))?;
        (self.moves, self.ending) = (Vec::new(), None);
        if let Some(fen) = &opening.fen {
            self.follow(&format!("position fen {fen}"))?;
        }
        self.start = ask(&mut self.engine, "state")?;
        self.mark_checkpoint()?;
        opening.moves.iter().try_for_each(|mv| self.play(mv))
    }

    pub fn play(&mut self, mv: &str) -> Result<(), Error> {
        self.follow(&format!("move {mv}"))
    }

    fn follow(&mut self, command: &str) -> Result<(), Error> {
        for reply in self.engine.run(command)? {
            self.moves.extend(reply.get("move"));
            if reply.get("captured").is_some() {
                self.mark_checkpoint()?;
            }
            if let Some((outcome, reason)) = reply.get("outcome").zip(reply.get("reason")) {
                let winner = outcome.strip_suffix("-wins").map(|name| self.side(name));
                self.ending = Some(Ending::new(winner, &reason));
            }
        }
        Ok(())
    }

    fn mark_checkpoint(&mut self) -> Result<(), Error> {
        let fen = ask(&mut self.engine, "fen")?.get("fen").unwrap_or_default();
        self.checkpoint = (fen, self.moves.len());
        Ok(())
    }

    fn side(&self, name: &str) -> Side {
        if name.eq_ignore_ascii_case(self.variant.sides()[0]) { Side::First } else { Side::Second }
    }

    fn mover(&self, ply: usize) -> Side {
        let opener = self.side(&self.start.get("turn").unwrap_or_default());
        if ply.is_multiple_of(2) { opener } else { !opener }
    }

    pub fn turn(&self) -> Side {
        self.mover(self.moves.len())
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The position after the last capture, and the moves since: all that a repetition needs.
    pub fn since_capture(&self) -> (&str, &[String]) {
        (&self.checkpoint.0, &self.moves[self.checkpoint.1..])
    }

    /// A Gomoku board in the order of play. The stones of a set-up position alternate.
    pub fn stones(&self) -> Vec<Stone> {
        let (mut numbered, mut counts) = (Vec::new(), [0, 0]);
        for (row, cells) in (0..).zip(self.start.get("cells").unwrap_or_default().split('/')) {
            for (col, letter) in (0..).zip(cells.chars()).filter(|&(_, letter)| letter != '.') {
                let side = if letter == 'x' { Side::First } else { Side::Second };
                counts[side.index()] += 1;
                numbered.push(((counts[side.index()], side.index()), Stone { side, row, col }));
            }
        }
        numbered.sort_by_key(|&(number, _)| number);
        let played = self.moves.iter().enumerate().filter_map(|(ply, mv)| {
            token::whole(token::cell, mv).map(|(row, col)| Stone {
                side: self.mover(ply),
                row,
                col,
            })
        });
        numbered.into_iter().map(|(_, stone)| stone).chain(played).collect()
    }

    pub fn legal(&mut self) -> Result<Vec<String>, Error> {
        Ok(list(&ask(&mut self.engine, "legal")?, "moves"))
    }

    /// The score for the side to move after a search of `nodes`; `None` for a forced win or loss.
    pub fn assess(&mut self, nodes: u64) -> Result<Option<i32>, Error> {
        let replies = self.engine.run(&format!("go nodes {nodes}"))?;
        Ok(match replies.iter().rev().find_map(|reply| reply.facts.get("score")) {
            Some(&Value::Measure("cp", score)) => Some(score),
            _ => None,
        })
    }

    /// The game as a PGN or SGF record, with a blank line after it.
    pub fn record(&mut self, tags: Vec<(String, String)>) -> Result<String, Error> {
        self.engine.set_tags(tags);
        let format = if self.variant == Variant::Xiangqi { "pgn" } else { "sgf" };
        let lines = list(&ask(&mut self.engine, &format!("export {format}"))?, "lines");
        Ok(format!("{}\n\n", lines.join("\n").trim_end()))
    }
}

/// The first reply to a command.
fn ask(engine: &mut Engine, command: &str) -> Result<Reply, Error> {
    Ok(engine.run(command)?.into_iter().next().unwrap_or_else(|| Reply::new("ok")))
}

fn list(reply: &Reply, key: &str) -> Vec<String> {
    match reply.facts.get(key) {
        Some(Value::List(items)) => items.iter().map(Value::to_string).collect(),
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(game: &str, fen: Option<&str>, moves: &str) -> Referee {
        let words = |text: &str| text.split(' ').map(String::from).collect::<Vec<_>>();
        let mut referee = Referee::new(&words(game)).unwrap();
        referee.set_up(&Opening { fen: fen.map(String::from), moves: words(moves) }).unwrap();
        referee
    }

    #[test]
    fn engines_get_the_position_after_the_last_capture() {
        let referee = after("xiangqi", None, "h2h9 i9h9 b0c2");
        let (fen, moves) = referee.since_capture();
        assert!(fen.starts_with("rnbakabr1/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR w"));
        assert_eq!((moves, referee.turn()), (&["b0c2".to_owned()][..], Side::Second));
    }

    #[test]
    fn the_stones_of_a_position_alternate_before_the_moves() {
        let stones = after("gomoku size=5", Some("xx3/5/4o/5/5 o"), "3,1").stones();
        let told: Vec<_> = stones.iter().map(|at| (at.side.index(), at.row, at.col)).collect();
        assert_eq!(told, [(0, 0, 0), (1, 2, 4), (0, 0, 1), (1, 3, 1)]);
    }

    #[test]
    fn the_winner_is_named_by_side() {
        let referee = after("gomoku size=5", Some("xxxx1/oooo1/5/5/5 x"), "0,4");
        assert_eq!(referee.ending(), Some(&Ending::new(Some(Side::First), "line")));
    }
}
