//! The prompt's law: a line does what it says or nothing, the kept copy is the game, and every note
//! that was ever written can still be found.

use std::{fs, thread};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use tempfile::TempDir;

use super::*;
use crate::client::spelling;
use crate::records::{self, Format, SavedGame};
use crate::session::Event;

const ACTIONS: usize = 400;
/// The clocks are too long for a flag to fall.
const GAMES: [&str; 6] = [
    "gomoku size=9 opening=swap2 opponent=black",
    "gomoku size=9 opponent=white clock=9000",
    "gomoku size=5 win=3 opponent=none",
    "gomoku size=7 opponent=none",
    "xiangqi opponent=none",
    "xiangqi opponent=red",
];
const COLLECTION: &str = "[Red \"Ann\"]\n[Result \"1-0\"]\n\n1. h2e2 h9g7 2. h0g2 1-0\n\n\
    [Red \"Cy\"]\n\n1. c3c4 g6g5 (1... b9c7) 2. b0c2 *\n";
const PUZZLE: &str = "[FEN \"4k4/R8/9/9/9/9/9/4r4/5r3/1R1K5 w\"] 1. b0b9 1-0\n";

struct Person {
    prompt: Conversation,
    home: TempDir,
    rng: Pcg64,
    notes: Vec<String>,
    /// What has been typed, for the message of a failure.
    log: Vec<String>,
}

impl Drop for Person {
    fn drop(&mut self) {
        if thread::panicking() {
            eprintln!("lastly {:#?}", &self.log[self.log.len().saturating_sub(25)..]);
        }
    }
}

fn launch(home: &Path) -> Conversation {
    let mut engine = Engine::new();
    engine.run("set show on").unwrap();
    Conversation::new(engine, KeyWatcher::default(), Some(home.join("data")))
}

/// The game's save, without the times, which run, and with its tags last, wherever they were set.
fn save_of(game: SavedGame) -> Vec<String> {
    let (bytes, _) = records::written(game, Format::Native).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    lines.retain(|line| !line.starts_with("clocks"));
    lines.sort_by_key(|line| line.starts_with("tag"));
    lines
}

impl Person {
    fn new(seed: u64) -> Self {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join("games.pgn"), COLLECTION).unwrap();
        fs::write(home.path().join("mates.pgn"), PUZZLE).unwrap();
        let (prompt, rng) = (launch(home.path()), Pcg64::seed_from_u64(seed));
        let mut person = Self { prompt, home, rng, notes: Vec::new(), log: Vec::new() };
        person.start_game();
        person
    }

    fn path(&self, name: &str) -> String {
        format!("\"{}\"", self.home.path().join(name).display())
    }

    fn game(&self) -> Option<Vec<String>> {
        Some(save_of(self.prompt.engine.session().ok()?.saved()))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).unwrap()
    }

    /// Types a line, checks what holds for every line, and gives the answer.
    fn say(&mut self, line: &str) -> String {
        self.log.push(line.into());
        let (before, is_guess) = (self.game(), self.prompt.lesson.is_some());
        let answer = self.prompt.hear(line).unwrap().unwrap().join("\n");
        assert!(!answer.is_empty() && !answer.contains("could not be kept"), "{answer}");
        if answer.starts_with(&self.prompt.words().error_label()) {
            assert_eq!(self.game(), before, "a refusal changes nothing");
        }
        let events = self.prompt.engine.ask(Command::Board).unwrap_or_default();
        if let [Event::Board(board)] = &events[..]
            && !is_guess
            && answer.contains(board.rows.last().unwrap())
        {
            assert!(
                answer.contains(&board.rows.join("\n")),
                "the board is the engine's:\n{answer}"
            );
        }
        answer
    }

    /// As `say`, of a line that only looks.
    fn ask(&mut self, line: &str) -> String {
        let before = self.game();
        let answer = self.say(line);
        assert_eq!(self.game(), before);
        answer
    }

    /// As `say`, of a line whose change must be in the data folder at once.
    fn edit(&mut self, line: &str) -> String {
        let revision = self.prompt.engine.state().unwrap().revision;
        let answer = self.say(line);
        let any = self.prompt.engine.session().unwrap();
        let is_blank = crate::client::kept_games::is_blank(any.saved().record);
        if any.state().revision != revision && !is_blank {
            let path = self.home.path().join(format!("data/last-{}.txt", any.kind().name()));
            let text = fs::read_to_string(path).unwrap();
            let kept = KeptGame::new(any.kind(), text.clone()).read().unwrap();
            let kept = SavedGame { record: kept.record.borrowed(), play: &kept.play };
            assert_eq!(Some(save_of(kept)), self.game(), "the copy is the game:\n{text}");
        }
        answer
    }

    fn start_game(&mut self) {
        let line = format!("{} level=1 seed={}", self.pick(&GAMES), self.rng.random::<u32>());
        self.say(&line);
    }

    /// In any of the ways that a move is written.
    fn make_move(&mut self) {
        let notation =
            self.pick(&[Notation::Plain, Notation::Algebraic, Notation::Wxf, Notation::Chinese]);
        let any = self.prompt.engine.session().unwrap();
        let legal = with_session!(any, session => session.legal(notation)).moves;
        let ply = any.state().ply;
        // Mostly among a few, so that lines meet again.
        let few = &legal[..legal.len().min(self.pick(&[3, 3, 99]))];
        let Some(mv) = few.choose(&mut self.rng) else { return };
        let verb = self.pick(&["", "", "", "move ", "try ", "variation "]);
        self.edit(&format!("{verb}{mv}"));
        assert_eq!(self.prompt.engine.move_list(0).unwrap().0.line.get(ply), Some(&mv.mv));
    }

    fn new_note(&mut self) -> String {
        self.notes.push(format!("n{}z", self.notes.len()));
        self.notes[self.notes.len() - 1].clone()
    }

    fn write_comment(&mut self) {
        let old = self.prompt.engine.move_list(0).unwrap().0.comment.prose;
        let note = self.new_note();
        assert!(self.edit(&format!("comment {old} {note}")).contains(&note));
    }

    fn write_label(&mut self) {
        let state = self.prompt.engine.state().unwrap();
        let cells: Vec<_> = state.view.size().cells().collect();
        let cell = self.pick(&cells);
        if state.labels.iter().all(|label| label.cell != cell) {
            let note = self.new_note();
            self.edit(&format!("label {} {note}", spelling::name(cell, &state.view)));
            let labels = self.prompt.engine.state().unwrap().labels;
            assert!(labels.iter().any(|label| label.cell == cell && label.text == note));
        }
    }

    fn find(&mut self) {
        self.ask(&format!("set book {}", self.path("games.pgn")));
        let found = self.ask("find");
        self.ask("book");
        let is_at_start = self.prompt.engine.state().unwrap().ply == 0;
        if is_at_start && self.prompt.engine.game().unwrap().kind() == GameKind::Xiangqi {
            assert!(found.contains("Ann") && found.contains("Cy"), "{found}");
        }
        self.ask("set book none");
    }

    fn do_puzzle(&mut self) {
        let before = (self.game(), self.prompt.engine.state().unwrap().running);
        let mut told = self.say(&format!("puzzle {}", self.path("mates.pgn")));
        for _ in 0..self.rng.random_range(0..3) {
            let line = self.pick(&["a8a7", "tree", "goto end", "undo", "go", "comment no"]);
            told += &self.say(line);
        }
        if self.rng.random() {
            told += &self.say("hint");
        }
        assert!(!told.contains("b0b9"), "the answer is hidden:\n{told}");
        match self.pick(&["b0b9", "answer", "skip", "done", "kill"]) {
            "kill" => return self.restart(),
            line => self.say(line),
        };
        assert!(self.prompt.lesson.is_none());
        assert_eq!((self.game(), self.prompt.engine.state().unwrap().running), before);
    }

    /// Without `end` before it, this is a kill.
    fn restart(&mut self) {
        self.log.push("(restart)".into());
        self.prompt = launch(self.home.path());
        self.say("resume");
        if self.game().is_none() {
            self.start_game();
        }
    }

    fn act(&mut self) {
        match self.rng.random_range(0..100) {
            0..34 => self.make_move(),
            34..46 => {
                let line = self.pick(&["goto start", "goto end", "goto -1", "goto -2", "goto +1"]);
                self.say(line);
            }
            46..55 => {
                let line = self.pick(&["undo", "undo", "undo 2", "redo"]);
                if self.prompt.autosave.has_game() {
                    self.edit(line)
                } else {
                    self.say(line)
                };
            }
            55..69 => {
                let edits = ["delete", "promote", "playon", "mark !?", "mark none", "resign"];
                let others = ["delete", "tag Event Spring", "tag Result 0-1", "transform mirror"];
                let line = self.pick(&[&edits[..], &others].concat());
                // A save takes a result before any move as that of the game to come.
                if !line.contains("Result") || self.prompt.engine.move_list(0).unwrap().0.plies > 0
                {
                    self.edit(line);
                }
            }
            69..74 => self.write_comment(),
            74..78 => self.write_label(),
            78..82 => {
                let line = self.pick(&["tree", "next", "history", "earlier", "zz9", "help"]);
                self.ask(line);
            }
            // At full strength, so only where that is quick.
            82 | 83 if self.prompt.engine.state().unwrap().view.size().width == 5 => {
                drop(self.ask("hint"))
            }
            82..85 => self.find(),
            85..87 => self.do_puzzle(),
            87..90 => self.start_game(),
            90..92 => {
                let game = self.pick(&[1, 2]);
                self.say(&format!("load {} game={game}", self.path("games.pgn")));
            }
            92..94 => {
                let number = self.rng.random_range(1..9);
                self.say(&format!("resume {number}"));
            }
            94..96 => drop(self.ask(&format!("save {}", self.path("saved.txt")))),
            96..98 => self.restart(),
            _ => {
                self.prompt.end();
                self.restart();
            }
        }
    }

    /// A run that began now could bring each back.
    fn check_notes(&self) {
        let mut in_reach = String::new();
        for game in launch(self.home.path()).autosave.others(GameKind::iter()) {
            let kept = game.read().unwrap();
            in_reach += &save_of(kept.record.borrowed().into()).concat();
        }
        for note in &self.notes {
            assert!(in_reach.contains(note), "{note} is lost");
        }
    }
}

#[test]
fn a_line_does_what_it_says_and_no_work_is_lost() {
    for seed in 0..2 {
        let mut person = Person::new(seed);
        for count in 1..=ACTIONS {
            person.act();
            if count % 20 == 0 {
                person.check_notes();
            }
        }
        assert!(person.notes.len() > 10);
    }
}

#[test]
fn an_edit_of_a_large_tree_only_adds_to_its_copy() {
    let mut person = Person::new(0);
    for line in ["gomoku size=7 opponent=none", "a1 a2 a3 a4", "goto 1", "b2 b3"] {
        person.say(line);
    }
    let path = person.home.path().join("data/last-gomoku.txt");
    let lines = "c3|undo|c4|comment a|mark !|label d4 x|tag Event e|try d5|promote|delete|playon";
    for line in lines.split('|') {
        let before = fs::read_to_string(&path).unwrap();
        person.edit(line);
        assert!(fs::read_to_string(&path).unwrap().starts_with(&before), "{line}");
    }
}

#[test]
fn a_game_comes_back_as_undo_left_it_and_redo_still_restores_its_moves() {
    let games = [
        "xiangqi opponent=none|h2e2 h9g7 h0g2 i9h9|comment nice|i0h0 b9c7",
        "gomoku opponent=none opening=swap2|h8 h9 i9 swap|a1|try b2 b3",
        "renju opponent=none|h8 a1|pass|a2|resign",
        "snake seed=1|up|left|left|down",
    ];
    for game in games {
        for undos in 1..=4 {
            for last in ["fen", "goto start"] {
                let [mut left, mut stayed] = [Person::new(0), Person::new(0)];
                for person in [&mut left, &mut stayed] {
                    let lines = game.split('|').chain(["undo"].repeat(undos)).chain([last]);
                    for line in lines {
                        person.say(&line.replace("none", "none seed=1"));
                    }
                }
                // A kill does not keep where the cursor has only looked.
                if last != "fen" {
                    left.prompt.end();
                }
                left.restart();
                assert_eq!(left.game(), stayed.game(), "{game}, {undos}");
                for person in [&mut left, &mut stayed] {
                    person.say("redo all");
                }
                // Nobody is made to resign again.
                if game.ends_with("resign") {
                    stayed.say("undo");
                }
                assert_eq!(left.game(), stayed.game(), "{game}, {undos}");
            }
        }
    }
}
