//! `book` and `find`, against a slow count of random collections.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use boardline::Game;
use boardline::xiangqi::Xiangqi;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::process::{boardline, feed, lines};

/// Xiangqi's file and rank, or Gomoku's column and row.
type Point = (u8, u8);
/// One point for a stone, and two for a piece.
type Move = Vec<Point>;
/// The side to move, and what stands where.
type Position = (usize, BTreeMap<Point, char>);
/// Games, wins, draws and losses.
type Tally = [usize; 4];

const RESULTS: [&str; 3] = ["1-0", "1/2-1/2", "0-1"];

#[derive(Clone, Copy, PartialEq)]
enum Board {
    Xiangqi,
    Gomoku(u8, u8),
}

const BOARDS: [Board; 3] = [Board::Xiangqi, Board::Gomoku(7, 7), Board::Gomoku(7, 6)];

#[derive(Clone, PartialEq)]
struct Played {
    moves: Vec<Move>,
    result: usize,
    player: &'static str,
}

impl Board {
    fn symmetries(self) -> usize {
        match self {
            Self::Xiangqi => 2,
            Self::Gomoku(width, height) if width == height => 8,
            Self::Gomoku(..) => 4,
        }
    }

    fn point(self, (x, y): Point, symmetry: usize) -> Point {
        let (width, height) = if let Self::Gomoku(w, h) = self { (w, h) } else { (9, 10) };
        let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
        let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
        if symmetry & 4 == 0 { (x, y) } else { (y, x) }
    }

    fn image(self, mv: &Move, symmetry: usize) -> Move {
        mv.iter().map(|&point| self.point(point, symmetry)).collect()
    }

    fn line_image(self, moves: &[Move], symmetry: usize) -> Vec<Move> {
        moves.iter().map(|mv| self.image(mv, symmetry)).collect()
    }

    fn word(self, mv: &Move) -> String {
        match self {
            Self::Xiangqi => {
                mv.iter().map(|&(x, y)| format!("{}{y}", (b'a' + x) as char)).collect()
            }
            Self::Gomoku(..) => format!("{},{}", mv[0].1, mv[0].0),
        }
    }

    fn read(self, word: &str) -> Move {
        match *word.as_bytes() {
            [row, b',', col] => vec![(col - b'0', row - b'0')],
            _ => word.as_bytes().chunks(2).map(|it| (it[0] - b'a', it[1] - b'0')).collect(),
        }
    }

    /// The commands that play a line from the start.
    fn script(self, moves: &[Move]) -> String {
        let game = match self {
            Self::Xiangqi => "xiangqi".into(),
            Self::Gomoku(width, height) => format!("gomoku size={width}x{height}"),
        };
        let words: String = moves.iter().map(|mv| format!(" {}", self.word(mv))).collect();
        format!("newgame {game}\nposition startpos moves{words}\n")
    }

    fn after(self, moves: &[Move]) -> Position {
        let mut pieces = BTreeMap::new();
        if self == Self::Xiangqi {
            let ranks = "RNBAKABNR/........./.C.....C./P.P.P.P.P".split('/');
            for (rank, y) in ranks.zip(0..) {
                for (piece, x) in rank.chars().zip(0..).filter(|&(piece, _)| piece != '.') {
                    pieces.extend([((x, y), piece), ((x, 9 - y), piece.to_ascii_lowercase())]);
                }
            }
        }
        for (ply, mv) in moves.iter().enumerate() {
            let piece = pieces.remove(&mv[0]).unwrap_or(['x', 'o'][ply % 2]);
            pieces.insert(mv[mv.len() - 1], piece);
        }
        (moves.len() % 2, pieces)
    }

    /// Few moves to choose from make the games meet, by other orders and as images.
    fn random_line(self, dice: &mut Pcg32) -> Vec<Move> {
        const FEW: &str = "h2e2 b2e2 h0g2 b0c2 g2h0 c2b0 h2h9 b2b9 h9g7 b9c7 g7h9 c7b9 i9h9 a9b9";
        let mut moves: Vec<Move> = Vec::new();
        let mut game = Xiangqi::default();
        for _ in 0..dice.random_range(0..8) {
            let choices: Vec<Move> = if let Self::Gomoku(_, height) = self {
                let centre = (2..=4).flat_map(|x| (2..=height - 3).map(move |y| vec![(x, y)]));
                centre.filter(|mv| !moves.contains(mv)).collect()
            } else {
                let legal = game.legal_moves().into_iter().map(|mv| mv.to_string());
                legal.filter(|word| FEW.contains(word)).map(|word| self.read(&word)).collect()
            };
            let Some(mv) = choices.choose(dice) else { break };
            if self == Self::Xiangqi {
                game.play(game.parse_move(&self.word(mv)).unwrap()).unwrap();
            }
            moves.push(mv.clone());
        }
        moves
    }

    fn random_games(self, seed: u64) -> Vec<Played> {
        let mut dice = Pcg32::seed_from_u64(seed);
        let mut game = || Played {
            moves: self.random_line(&mut dice),
            result: dice.random_range(0..3),
            player: ["Ann", "Bob"][dice.random_range(0..2)],
        };
        (0..150).map(|_| game()).collect()
    }

    /// What `commands` give at the end of each line, with the games as the book.
    fn ask(self, games: &[Played], questions: &[Vec<Move>], command: &str) -> Vec<Vec<String>> {
        let mut collection = String::new();
        for Played { moves, result, player } in games {
            let (moves, result) = (self.script(moves), RESULTS[*result]);
            writeln!(collection, "{moves}tag Black {player}\ntag Result {result}").unwrap();
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("games.txt"), collection).unwrap();
        let mut script = String::from("set book games.txt\n");
        for moves in questions {
            writeln!(script, "{}{command}\nisready", self.script(moves)).unwrap();
        }
        let output = feed(boardline(&["--strict"]).current_dir(&folder), script);
        assert!(output.status.success(), "{output:?}");
        let said = lines(&output.stdout);
        assert!(!said.iter().any(|line| line.starts_with("warning")), "{said:?}");
        let is_answer = |line: &&String| line.starts_with("book") || line.starts_with("entry");
        let answers = said.split(|line| line == "readyok").take(questions.len());
        answers.map(|lines| lines.iter().filter(is_answer).cloned().collect()).collect()
    }

    /// Each ply at which the game has the position, with the symmetry that it takes: only those
    /// that take none, if there are any.
    fn matches(self, game: &Played, position: &Position) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for symmetry in 0..self.symmetries() {
            let image = self.line_image(&game.moves, symmetry);
            let plies = (0..=image.len()).filter(|&ply| self.after(&image[..ply]) == *position);
            found.extend(plies.map(|ply| (ply, symmetry)));
            if symmetry == 0 && !found.is_empty() {
                break;
            }
        }
        found
    }

    /// The least of the moves that are alike in the position after `line`.
    fn least_alike(self, mv: &Move, line: &[Move]) -> Move {
        let keeps = |&it: &usize| self.after(&self.line_image(line, it)) == self.after(line);
        (0..self.symmetries()).filter(keeps).map(|it| self.image(mv, it)).min().unwrap()
    }

    /// The replies of `book` after `line`, with moves that are alike there added up.
    fn tallies(self, replies: &[String], line: &[Move]) -> BTreeMap<Move, Tally> {
        let mut tallies = BTreeMap::<Move, Tally>::new();
        for reply in replies {
            let mv = self.least_alike(&self.read(reply.split(' ').nth(1).unwrap()), line);
            let tally = tallies.entry(mv).or_default();
            for (sum, key) in tally.iter_mut().zip(["games", "wins", "draws", "losses"]) {
                *sum += number(reply, key);
            }
        }
        tallies
    }
}

fn number(line: &str, key: &str) -> usize {
    let value = line.split(' ').find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    value.unwrap().parse().unwrap()
}

/// Each with its number in the collection. All are short, so they are known by their players too.
fn different(games: &[Played]) -> impl Iterator<Item = (usize, &Played)> {
    (1..).zip(games).filter(|&(number, game)| !games[..number - 1].contains(game))
}

fn questions(board: Board) -> Vec<Vec<Move>> {
    let lines = board.random_games(99).into_iter().take(30).map(|game| game.moves);
    lines.map(|moves| moves[..moves.len().min(4)].to_vec()).collect()
}

#[test]
fn the_book_equals_a_naive_count() {
    for board in BOARDS {
        let (games, questions) = (board.random_games(1), questions(board));
        let answers = board.ask(&games, &questions, "book black=ann");
        assert!(answers.iter().filter(|moves| moves.len() > 1).count() > 10);
        for (line, answer) in questions.iter().zip(answers) {
            let mut expected = BTreeMap::<Move, Tally>::new();
            for (_, game) in different(&games).filter(|(_, game)| game.player == "Ann") {
                let mut moves = BTreeSet::new();
                for (ply, symmetry) in board.matches(game, &board.after(line)) {
                    let Some(mv) = game.moves.get(ply) else { continue };
                    let image = board.image(mv, symmetry);
                    moves.insert(if symmetry == 0 {
                        image
                    } else {
                        board.least_alike(&image, line)
                    });
                }
                for mv in moves {
                    let tally = expected.entry(board.least_alike(&mv, line)).or_default();
                    tally[0] += 1;
                    tally[if line.len() % 2 == 0 { 1 + game.result } else { 3 - game.result }] += 1;
                }
            }
            assert_eq!(board.tallies(&answer, line), expected, "{}", board.script(line));
        }
    }
}

#[test]
fn find_gives_each_game_at_the_first_ply_that_has_the_position_or_its_material() {
    let material = |(_, pieces): Position| {
        let mut letters: Vec<char> = pieces.into_values().collect();
        letters.sort_unstable();
        letters
    };
    for board in BOARDS {
        let (games, questions) = (board.random_games(2), questions(board));
        for command in ["find count=999", "find material count=999"] {
            for (line, answer) in questions.iter().zip(board.ask(&games, &questions, command)) {
                let here = board.after(line);
                let first = |game: &Played| {
                    if command.contains("material") {
                        let wanted = material(here.clone());
                        let is_alike =
                            |&ply: &usize| material(board.after(&game.moves[..ply])) == wanted;
                        return Some(((0..=game.moves.len()).find(is_alike)?, false));
                    }
                    let (ply, symmetry) = board.matches(game, &here).into_iter().min()?;
                    Some((ply, symmetry > 0))
                };
                let expected: Vec<_> =
                    different(&games).filter_map(|(at, game)| Some((at, first(game)?))).collect();
                let found: Vec<_> = answer
                    .iter()
                    .map(|it| (number(it, "game"), (number(it, "ply"), it.contains("turned="))))
                    .collect();
                assert_eq!(found, expected, "{}{command}", board.script(line));
            }
        }
    }
}

#[test]
fn the_image_of_a_collection_has_the_image_of_its_book() {
    for board in BOARDS {
        let (games, questions) = (board.random_games(3), questions(board));
        let answers = board.ask(&games, &questions, "book");
        for symmetry in 1..board.symmetries() {
            let turn =
                |game: &Played| Played { moves: board.line_image(&game.moves, symmetry), ..*game };
            let images: Vec<Played> = games.iter().map(turn).collect();
            let asked: Vec<_> = questions.iter().map(|it| board.line_image(it, symmetry)).collect();
            let both_turned = board.ask(&images, &asked, "book");
            for ((line, answer), turned) in asked.iter().zip(&answers).zip(both_turned) {
                let turn = |reply: &String| {
                    let word = reply.split(' ').nth(1).unwrap();
                    reply.replace(word, &board.word(&board.image(&board.read(word), symmetry)))
                };
                let expected: Vec<String> = answer.iter().map(turn).collect();
                assert_eq!(board.tallies(&turned, line), board.tallies(&expected, line));
            }
        }
    }
}

#[test]
fn copies_change_nothing() {
    for board in BOARDS {
        let (games, questions) = (board.random_games(4), questions(board));
        let with_copies = [&games[..], &games[..50], &games[..]].concat();
        for command in ["book", "find", "find material result=draw from=3 count=7"] {
            assert_eq!(
                board.ask(&games, &questions, command),
                board.ask(&with_copies, &questions, command)
            );
        }
    }
}
