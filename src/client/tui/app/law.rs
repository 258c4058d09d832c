//! The full screen's law: after any action, what is shown agrees with the engine, and every note
//! that was ever written can still be found.

use std::collections::HashMap;
use std::{fs, thread};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event as Input, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use super::*;
use crate::client::ask::Ask;
use crate::client::score_sheet;
use crate::client::tui::board::{self, points};
use crate::client::tui::canvas::ALARM;
use crate::games::gomoku::Move;
use crate::games::xiangqi::{Kind, Piece};
use crate::games::{AnyMove, View};
use crate::model::{Cell, Notation, Side};
use crate::records::{self, Format};
use crate::session::{Event, MoveList, State};

const ACTIONS: usize = 300;
/// The Red players of the collection's games.
const PLAYERS: [&str; 3] = ["Ann", "Cy", "Di"];
/// The clocks are too long for a flag to fall.
const GAMES: [(GameKind, &str); 6] = [
    (GameKind::Gomoku, "size=9 opening=swap2 opponent=black clock=9000"),
    (GameKind::Gomoku, "size=9 opening=swap1 opponent=white clock=9000"),
    (GameKind::Gomoku, "size=9 opening=swap2 opponent=none clock=9000"),
    (GameKind::Gomoku, "size=5 win=3 opponent=none"),
    (GameKind::Xiangqi, "opponent=none clock=9000"),
    (GameKind::Xiangqi, "opponent=red first=black"),
];

struct Person {
    app: App,
    home: TempDir,
    rng: Pcg64,
    screen: Buffer,
    notes: Vec<String>,
    /// By Red player: the comments that a game of the collection had when it was last seen.
    comments: HashMap<String, Vec<String>>,
    /// What has been done, for the message of a failure.
    log: Vec<String>,
}

fn launch(home: &Path) -> App {
    let mut app = App::new(
        &Args::default(),
        &ExternalEngines::default(),
        Language::English,
        Some(home.join("data")),
    )
    .unwrap();
    app.has_colour = false;
    app.host.context.appearance.hides_numbers = true;
    app
}

impl Drop for Person {
    fn drop(&mut self) {
        if thread::panicking() {
            let last = &self.log[self.log.len().saturating_sub(25)..];
            eprintln!("{}\nafter {} actions, lastly {last:#?}", self.text(), self.log.len());
        }
    }
}

impl Person {
    fn new(seed: u64) -> Self {
        let home = TempDir::new().unwrap();
        let games = PLAYERS.map(|red| {
            format!("[Red \"{red}\"]\n[Result \"1-0\"]\n\n1. h2e2 h9g7 2. h0g2 1-0\n\n")
        });
        fs::write(home.path().join("games.pgn"), games.concat()).unwrap();
        let mut person = Self {
            app: launch(home.path()),
            home,
            rng: Pcg64::seed_from_u64(seed),
            screen: Buffer::empty(Rect::new(0, 0, 100, 40)),
            notes: Vec::new(),
            comments: HashMap::new(),
            log: Vec::new(),
        };
        person.start_game();
        person.settle();
        person
    }

    fn collection(&self) -> PathBuf {
        fs::canonicalize(self.home.path().join("games.pgn")).unwrap()
    }

    fn press(&mut self, key: KeyCode) {
        self.app.handle(&Input::Key(key.into()));
    }

    fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press(match key {
                '\r' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                _ => KeyCode::Char(key),
            });
        }
    }

    /// Each as a key, though it could start a move.
    fn use_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.type_keys(&key.to_string());
            if let Typing::Move(_) = self.app.typing {
                let confirmation = if self.rng.random() { key } else { '\r' };
                self.type_keys(&confirmation.to_string());
            }
        }
    }

    /// Lets the engine and the list of games finish, and draws.
    fn settle(&mut self) {
        self.app.tick();
        while self.app.host.context.link.is_thinking()
            || self.app.collection.as_ref().is_some_and(Collection::is_listing)
        {
            thread::sleep(GLANCE / 40);
            self.app.tick();
        }
        self.app.host.context.appearance.is_flipped = false;
        self.screen.reset();
        self.app.draw(&mut self.screen);
    }

    fn rows(&self) -> Vec<String> {
        let rows = self.screen.content.chunks(self.screen.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    fn text(&self) -> String {
        self.rows().join("\n")
    }

    fn is_studying(&self) -> bool {
        self.text().contains("· study")
    }

    fn state(&mut self) -> State {
        self.app.host.context.link.engine().state().unwrap()
    }

    fn head(&mut self) -> MoveList {
        self.app.host.context.link.engine().move_list(0).unwrap().0
    }

    fn comments_on_board(&mut self) -> Vec<String> {
        let mut comments = Vec::new();
        for event in
            self.app.host.context.link.engine().ask(Command::Tree(Default::default())).unwrap()
        {
            if let Event::Node(node) = event
                && !node.annotation.comment.is_empty()
            {
                comments.push(node.annotation.comment);
            }
        }
        comments.sort();
        comments
    }

    /// The Red player, if the game on the board is one of the collection's.
    fn player_in_collection(&mut self) -> Option<String> {
        let path = self.app.host.context.autosave.origin()?.path().to_owned();
        let tags = self.app.host.context.link.engine().tags().unwrap();
        tags.get("Red").filter(|_| path == self.collection()).map(String::from)
    }

    fn click(&mut self, cell: Cell) {
        let Position { x: column, y: row } = self.place_of(cell);
        for kind in [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Up(MouseButton::Left)]
        {
            let mouse = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
            self.app.handle(&Input::Mouse(mouse));
        }
    }

    fn start_game(&mut self) {
        let &(game, words) = GAMES.choose(&mut self.rng).unwrap();
        let typed = format!("{words} level=1 seed={}", self.rng.random::<u32>());
        let pairs: Pairs = typed.split(' ').filter_map(|it| it.split_once('=')).collect();
        self.log.push(format!("start {words}"));
        self.app.choose(Some(Choice::Start(game, pairs))).unwrap();
    }

    fn make_move(&mut self) {
        let legal = self.app.host.context.link.engine().legal().unwrap();
        let before = self.state();
        let is_played = !self.is_studying();
        let Some(mv) = legal.moves.choose(&mut self.rng).map(|it| it.mv) else { return };
        self.log.push(format!("move {mv}"));
        match mv {
            AnyMove::Gomoku(Move::Swap) => self.type_keys("1"),
            AnyMove::Gomoku(Move::Stay) => self.type_keys("2"),
            AnyMove::Gomoku(Move::Extend) => self.type_keys("3"),
            _ if self.rng.random() => {
                let points = points::of(mv).into_iter();
                let names: String = points.map(|cell| points::name(cell, &before.view)).collect();
                self.type_keys(&format!("{names}\r"));
            }
            _ if self.rng.random() => {
                for cell in points::of(mv) {
                    self.click(cell);
                }
            }
            _ => {
                for Cell { row, col } in points::of(mv) {
                    let way = "s".repeat(row.into()) + &"d".repeat(col.into());
                    self.type_keys(&format!("{}{way} ", "wa".repeat(10)));
                }
            }
        }
        self.settle();
        let (state, head) = (self.state(), self.head());
        if is_played && before.over.is_some() {
            return;
        }
        assert_eq!(head.line[..state.ply].get(before.ply), Some(&mv));
        let has_result = self.app.host.context.link.engine().tags().unwrap().verdict().is_some();
        if is_played && !has_result {
            assert!(head.is_on_main_line, "the line that is played is the game");
            if state.node == head.end && state.over.is_none() && state.clocks.is_some() {
                assert_eq!(state.running, state.actor, "the clock of the player to act runs");
            }
        }
    }

    /// Tries moves where the game stands, and comes back to it.
    fn try_moves(&mut self) {
        let (before, end) = (self.state(), self.head().end);
        if self.is_studying() || before.node != end {
            return;
        }
        self.log.push("try".into());
        self.type_keys("\t");
        self.settle();
        for _ in 0..self.rng.random_range(1..4) {
            self.make_move();
        }
        self.type_keys("\t");
        self.settle();
        let after = self.state();
        assert_eq!((after.node, after.running), (end, before.running), "the game is as it was");
        // Only a native save can hold analysis before the first move.
        let format = match before.view.kind() {
            _ if before.ply == 0 || self.rng.random() => Format::Native,
            GameKind::Xiangqi => Format::Pgn(Notation::Plain),
            _ => Format::Sgf,
        };
        let text = self.app.host.context.link.engine().export(format).unwrap();
        let saved = records::import(&text, &Default::default()).unwrap().record;
        let plies = records::with_record!(saved.borrowed(), record => record.main_line().count());
        assert_eq!(plies, before.ply, "tried moves are no part of the game:\n{text}");
    }

    fn write_note(&mut self) {
        let note = format!("n{}z", self.notes.len());
        self.log.push(format!("note {note}"));
        self.use_keys("i");
        self.type_keys(&format!(" {note}"));
        self.notes.push(note);
        if self.rng.random_ratio(1, 5) {
            self.app.close().unwrap();
            self.restart();
        } else {
            self.press(KeyCode::Enter);
        }
    }

    fn write_label(&mut self) {
        let note = format!("n{}z", self.notes.len());
        self.log.push(format!("label {note}"));
        self.type_keys("'");
        // A label that is there stays, as the start of the new one.
        self.type_keys(&format!("{note}\r"));
        self.settle();
        assert!(self.state().labels.iter().any(|label| label.text.ends_with(&note)));
        assert!(self.text().contains(&note), "a long label is in the panel");
        self.notes.push(note);
    }

    /// Opens one of the collection's games that has the position, if any has.
    fn find(&mut self) {
        if !self.is_studying() || self.app.host.kind() != Some(GameKind::Xiangqi) {
            return;
        }
        self.log.push("resume a found game".into());
        self.app.host.set_book(&self.collection()).unwrap();
        self.type_keys("=");
        if self.app.overlay.is_some() {
            self.type_keys("\r");
            assert!(self.player_in_collection().is_some());
        }
        self.use_keys("b");
    }

    /// Tries a puzzle, which leaves the game and its clocks as they were.
    fn do_puzzles(&mut self) {
        self.log.push("puzzles".into());
        let before = self.state();
        let path = self.home.path().join("mates.pgn");
        fs::write(&path, "[FEN \"4k4/R8/9/9/9/9/9/4r4/5r3/1R1K5 w\"] 1. b0b9 1-0\n").unwrap();
        self.type_keys("%");
        self.app.handle(&Input::Paste(path.to_str().unwrap().into()));
        self.type_keys("\r");
        self.settle();
        for _ in 0..self.rng.random_range(0..3) {
            let keys = *["a8a7\r", "h2e2\r", "ff", ",", "\t", "u"].choose(&mut self.rng).unwrap();
            self.type_keys(keys);
            self.settle();
            assert!(!self.text().contains("b0b9"), "the answer is hidden");
        }
        let tries = [("hh", "move a chariot"), ("kk", "b0b9"), ("b0b9\r", "Solved!")];
        let &(keys, answer) = tries.choose(&mut self.rng).unwrap();
        self.type_keys(keys);
        self.settle();
        assert!(self.text().contains("Puzzle 1 of 1") && self.text().contains(answer));
        if self.rng.random_ratio(1, 3) {
            if self.rng.random() {
                self.app.close().unwrap();
            }
            self.restart();
            assert!(!self.text().contains("b0b9"), "a puzzle is no game to keep");
            return;
        }
        self.press(KeyCode::Esc);
        self.settle();
        let after = self.state();
        assert_eq!(
            (after.node, after.revision, after.running),
            (before.node, before.revision, before.running)
        );
    }

    /// A hint names a legal move, and changes nothing.
    fn take_hint(&mut self) {
        self.log.push("hint".into());
        let before = self.state();
        self.use_keys("h");
        self.settle();
        let after = self.state();
        assert_eq!((after.node, after.revision), (before.node, before.revision));
        let words = self.app.host.context.words;
        let legal = self.app.host.context.link.engine().legal().unwrap().moves;
        let is_named = legal.iter().any(|mv| self.text().contains(&words.hint(words.listed(mv))));
        assert!(is_named || before.over.is_some() || self.head().is_at_result);
    }

    fn mark_move(&mut self) {
        self.log.push("mark".into());
        let before = self.head().mark;
        self.use_keys("!");
        assert!(self.head().mark != before || self.state().ply == 0);
    }

    /// Without `close` before it, this is a kill.
    fn restart(&mut self) {
        self.log.push("restart".into());
        self.app = launch(self.home.path());
        self.settle();
        self.resume();
        if self.app.host.current.is_none() {
            self.start_game();
        }
    }

    fn resume(&mut self) {
        let place = if self.rng.random() { 0 } else { self.rng.random_range(0..30) };
        self.log.push(format!("resume {place}"));
        self.type_keys("z");
        if self.app.overlay.is_some() {
            for _ in 0..place {
                self.press(KeyCode::Down);
            }
            self.press(KeyCode::Enter);
            assert!(self.app.overlay.is_none(), "a kept game opens");
        }
    }

    fn open_from_collection(&mut self) {
        let player = *PLAYERS.choose(&mut self.rng).unwrap();
        self.log.push(format!("open {player}"));
        self.app.handle(&Input::Paste(self.collection().to_str().unwrap().into()));
        self.settle();
        self.type_keys(&format!("{player}\r"));
        self.settle();
        assert_eq!(self.player_in_collection().as_deref(), Some(player));
        assert!(!self.text().contains("Review"), "a review ends with its game");
        let shown = self.comments_on_board().concat();
        for comment in self.comments.get(player).into_iter().flatten() {
            assert!(shown.contains(comment.trim()), "{player}'s game comes back with {comment}");
        }
    }

    fn save(&mut self) {
        self.log.push("save".into());
        self.type_keys("v");
        let player = self.player_in_collection();
        if player.is_none() {
            let path = self.home.path().join(format!("saved-{}.txt", self.log.len()));
            self.app.handle(&Input::Paste(path.to_str().unwrap().into()));
        }
        self.type_keys(if player.is_some() { "\r\r" } else { "\r" });
        self.settle();
        if self.app.overlay.is_some() {
            // An old version of a game has lost its place to one that was saved since.
            assert!(self.text().contains("holds other games"));
            self.press(KeyCode::Esc);
            self.press(KeyCode::Esc);
            self.comments.remove(&player.unwrap());
            self.start_game();
        }
        // Warnings of what the format leaves out may cover the board's last rows.
        self.app.host.context.notice = None;
    }

    fn act(&mut self) {
        use KeyCode::{Down, End, Home, Left, Right, Up};
        match self.rng.random_range(0..100) {
            0..24 => self.make_move(),
            24..30 => self.try_moves(),
            30..42 => {
                let key = *[Home, End, Left, Right, Up, Down].choose(&mut self.rng).unwrap();
                self.log.push(format!("{key:?}"));
                self.press(key);
            }
            42..61 => {
                let all = [",", "\t", "\t", ",p", "p", "u", "u", "r", "^", "xx"];
                let keys = match *all.choose(&mut self.rng).unwrap() {
                    "^" if !self.is_studying() => "e",
                    keys => keys,
                };
                self.log.push(format!("keys {keys:?}"));
                self.use_keys(keys);
            }
            61..64 => self.mark_move(),
            // At full strength, so only where that is quick.
            64 | 65 if self.state().view.size().width == 5 => self.take_hint(),
            64 | 65 | 77 => self.do_puzzles(),
            66..73 => self.write_note(),
            73..75 => self.write_label(),
            75..77 => self.find(),
            78..83 => self.start_game(),
            83..88 => self.open_from_collection(),
            88 => {
                self.use_keys("g");
                self.open_from_collection();
            }
            89..92 => self.resume(),
            92..96 => self.save(),
            96..98 => self.restart(),
            _ => {
                self.app.close().unwrap();
                self.restart();
            }
        }
        self.settle();
    }

    /// Where the screen has a point, by the board's labels.
    fn place_of(&self, cell: Cell) -> Position {
        let rows = self.rows();
        let is_labels = |row: &String| row.split_whitespace().take(3).eq(["a", "b", "c"]);
        let labels = rows.iter().position(is_labels).unwrap() as u16;
        let is_numbered =
            |&y: &u16| rows[usize::from(y)].trim_start().starts_with(char::is_numeric);
        let left = (0..).find(|&x| self.screen[(x, labels)].symbol() == "a").unwrap();
        let pitch = (left..).find(|&x| self.screen[(x, labels)].symbol() == "b").unwrap() - left;
        let has_rank = |&y: &u16| is_numbered(&y) && self.screen[(left - 3, y)].symbol() != " ";
        let ranks: Vec<u16> = (0..labels).filter(has_rank).collect();
        Position::new(left + cell.col * pitch, ranks[usize::from(cell.row)])
    }

    fn check_board(&self, view: &View) {
        let (corner, next) = (self.place_of(Cell::new(0, 0)), self.place_of(Cell::new(1, 1)));
        for cell in view.size().cells() {
            let piece = match view {
                View::Xiangqi(view) => view.cells.at(cell),
                View::Gomoku(view) => {
                    view.cells.at(cell).owner().map(|side| Piece { side, kind: Kind::General })
                }
                View::Snake(_) => unreachable!(),
            };
            let x = corner.x + cell.col * (next.x - corner.x);
            let shown = self.screen[(x, corner.y + cell.row * (next.y - corner.y))].symbol();
            let look = self.app.host.context.appearance;
            match piece {
                Some(piece) => {
                    let (token, _) = board::token(view.kind(), piece, look, false);
                    assert!(token.contains(shown) || "◆◇".contains(shown), "{cell:?}: {shown}");
                }
                None if view.kind() == GameKind::Gomoku => assert!(!"●○◆◇".contains(shown)),
                None => assert!(!shown.contains(char::is_alphabetic), "{cell:?}: {shown}"),
            }
        }
    }

    fn check_screen(&mut self) {
        let state = self.state();
        let (head, listed) = self.app.host.context.link.engine().move_list(usize::MAX).unwrap();
        let words = self.app.host.context.words;
        let text = self.text();
        self.check_board(&state.view);

        let clocks =
            self.app.host.context.link.engine().session().unwrap().saved().play.clocks.clone();
        let running = clocks.and_then(|clocks| clocks.running()).map(|(seat, _)| seat);
        let snapshot = self.app.host.current.as_ref().unwrap().scene.snapshot();
        for side in Side::BOTH {
            let colour = state.view.kind().colour(side);
            let label = format!("{:<7}the engine", words.of(&colour.unwrap()));
            assert_eq!(text.contains(&label), state.engine == colour, "{label}");
            let runs = snapshot.clock(side).is_some_and(|(_, runs)| runs);
            assert_eq!(runs, running == Some(state.seats[side.index()]), "{colour:?}'s clock");
        }
        match &state.over {
            Some(over) => assert!(text.contains(&words.short_result(over))),
            None => {
                assert!(text.contains(&format!("{} to ", words.of(&state.actor.unwrap()))));
                assert!(self.is_studying() || state.engine != state.actor, "the engine has moved");
            }
        }
        assert!(state.running.is_none() || state.running != state.engine, "an idle engine's clock");
        let comment = &head.comment.prose;
        assert_eq!(text.contains("Comment"), !comment.is_empty());
        assert!(comment.split_whitespace().all(|note| text.contains(note)));
        let last = listed.iter().find(|listed| listed.id == state.node).unwrap();
        assert!(text.contains(&score_sheet::text(last, words)), "the list has the last move");
        if self.is_studying() && state.labels.is_empty() && head.line.len() > state.ply {
            let lands = !points::of(head.line[state.ply]).is_empty();
            let is_marked =
                listed.iter().any(|it| it.parent == Some(state.node) && it.mark.is_some());
            assert!(
                !lands || is_marked || text.contains('▪') || text.contains('*'),
                "the next move is marked"
            );
        }
    }

    fn check_notes(&mut self) {
        let mut on_disk = String::new();
        for entry in fs::read_dir(self.home.path().join("data")).into_iter().flatten() {
            on_disk += &fs::read_to_string(entry.unwrap().path()).unwrap();
        }
        let comments = self.comments_on_board();
        let mut in_reach = self.app.host.context.link.engine().export(Format::Native).unwrap();
        for game in self.app.host.context.autosave.others([GameKind::Gomoku, GameKind::Xiangqi]) {
            in_reach += &game.text;
        }
        for note in &self.notes {
            assert!(on_disk.contains(note) && in_reach.contains(note), "{note} is lost");
        }

        let bytes = fs::read(self.collection()).unwrap();
        let first = records::import_file(&bytes, &Default::default()).unwrap();
        assert_eq!(first.summary.games, PLAYERS.len());
        assert!(PLAYERS.iter().all(|player| String::from_utf8_lossy(&bytes).contains(player)));
        if let Some(player) = self.player_in_collection() {
            // A version from the list of earlier games need not be the one in the collection.
            if self.log.last().unwrap().starts_with("resume") {
                self.comments.remove(&player);
            } else if self.log.last().unwrap().starts_with("open")
                || self.comments.contains_key(&player)
            {
                self.comments.insert(player, comments);
            }
        }
    }
}

#[test]
fn the_screen_agrees_with_the_engine_and_no_note_is_lost() {
    for seed in 0..2 {
        let mut person = Person::new(seed);
        for _ in 0..ACTIONS {
            person.act();
            person.check_screen();
            person.check_notes();
        }
        assert!(person.notes.len() > 10);
    }
}

/// Whatever typed text could change, if it were read as keys.
fn belongings(person: &mut Person) -> impl PartialEq + std::fmt::Debug + use<> {
    let game = person.app.host.context.link.engine().game().unwrap();
    let is_elsewhere = person.app.overlay.is_some() || person.app.is_in_menu || person.app.has_quit;
    let look = person.app.host.context.appearance;
    let look = (look.is_flipped, look.hides_numbers, look.shows_letters, look.xiangqi_notation);
    (game, person.state().mode, is_elsewhere, look, person.comments_on_board())
}

#[test]
fn a_typed_move_does_nothing_until_enter_and_then_only_plays() {
    let soosorv = "rule=renju opening=soosorv8";
    let mut person = Person::new(0);
    for (game, settings, before, others) in [
        (GameKind::Gomoku, "size=26", "", "3 4|0 4|1,4|10 7|3 4 5 6|77|３ ４|H8"),
        (GameKind::Gomoku, "rule=renju", "h8 a1 a2", "pass|0 4|h8|h0|h16"),
        (GameKind::Gomoku, "opening=swap2", "h8 h9 i9", "swap|stay|no swap|extend|交换|d1|h2"),
        (GameKind::Gomoku, soosorv, "h8 h9 i9 stay g7", "declare 3"),
        (GameKind::Gomoku, soosorv, "h8 h9 i9 stay g7 2 stay", "offer g8|g8"),
        (GameKind::Gomoku, soosorv, "h8 h9 i9 stay g7 2 stay g8 a1", "pick g8|g8"),
        (GameKind::Xiangqi, "level=1", "", "h2e2|P3+1|p3+1|r1+1|k5+1|n2+3|a4+5|R++1|+R.5|炮二平五"),
    ] {
        let words = format!("{settings} opponent=none");
        let pairs: Pairs = words.split(' ').filter_map(|it| it.split_once('=')).collect();
        person.app.choose(Some(Choice::Start(game, pairs))).unwrap();
        for mv in before.split_whitespace() {
            person.type_keys(&format!(":{mv}\r"));
        }
        person.settle();
        let (start, kept) = (person.state(), belongings(&mut person));
        assert_eq!(start.ply, before.split_whitespace().count());
        let columns = (0..start.view.size().width).map(|column| Cell::new(0, column));
        let points = columns.map(|cell| points::name(cell, &start.view));
        for text in points.chain(others.split('|').map(String::from)) {
            person.log.push(format!("{before}: {text}"));
            let meant = person.app.host.context.link.read_move(&text, &start.view).ok();
            let revision = person.state().revision;
            // All that is due is done between the keys, as it is for the slowest typist.
            for key in text.chars() {
                person.type_keys(&key.to_string());
                person.app.tick();
                assert!(!person.app.host.context.link.is_thinking());
                assert_eq!(belongings(&mut person), kept);
                assert_eq!(person.state().revision, revision);
            }
            person.type_keys("\r");
            assert_eq!(belongings(&mut person), kept);
            if let Some(meant) = meant {
                assert_eq!(person.head().line[start.ply..], [meant]);
                person.use_keys("u");
            } else {
                let notice = &person.app.host.context.notice;
                assert!(matches!(notice, Some((_, style)) if *style == ALARM));
            }
            assert_eq!(person.state().node, start.node);
        }
    }
}
