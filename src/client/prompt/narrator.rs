//! One command's replies, told as sentences, boards and tables.

use std::time::Instant;

use unicode_width::UnicodeWidthStr;

use super::phrases::{self, ask, capital, count, list, number, text};
use crate::engine::Engine;
use crate::game::{Error, Look};
use crate::protocol::{Command, Reply};

pub const BOLD: &str = "1";
pub const FAINT: &str = "2";
const ALARM: &str = "1;31";
const CHEER: &str = "1;32";

const HOW_TO_MOVE: [(&str, &str); 3] = [
    ("snake", "Type u, d, l or r, or a run such as uurr. \"auto all\" lets a pilot play."),
    ("gomoku", "Type a row and a column, such as 1 2. \"go\" gives a hint; \"undo\" goes back."),
    ("xiangqi", "Type two points, such as h2e2. \"go\" gives a hint; \"undo\" goes back."),
];
const PIECES: [(&str, &str); 7] = [
    ("k", "the general"),
    ("a", "an advisor"),
    ("b", "an elephant"),
    ("n", "a horse"),
    ("r", "a chariot"),
    ("c", "a cannon"),
    ("p", "a soldier"),
];

pub struct Narrator {
    pub was_stopped: bool,
    /// `None` for a line that is not a command.
    command: Option<Command>,
    look: Look,
    columns: usize,
    started: Instant,
    lines: Vec<String>,
    has_spoken: bool,
    /// Snake's steps come by the million, so only their number and the last one are told.
    steps: u64,
    last_step: Option<Reply>,
    /// A result waits, since a board that follows has it as its caption.
    result: Option<String>,
    /// The settings of the high-score table that is being listed.
    table: Option<String>,
}

impl Narrator {
    pub fn new(command: Option<Command>, look: Look) -> Self {
        let size = ratatui::crossterm::terminal::size().ok();
        Self {
            was_stopped: false,
            command,
            look,
            columns: size.map(|size| size.0.into()).filter(|&columns| columns > 0).unwrap_or(80),
            started: Instant::now(),
            lines: Vec::new(),
            has_spoken: false,
            steps: 0,
            last_step: None,
            result: None,
            table: None,
        }
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    /// The line that stands while the command runs, with what has been `typed` meanwhile.
    pub fn progress(&self, typed: &str) -> String {
        let doing = match &self.last_step {
            Some(step) => format!("{}, score {}", count(self.steps, "step"), text(step, "score")),
            None => format!("Thinking, {} s", self.started.elapsed().as_secs()),
        };
        let line = format!("{doing}. Ctrl-C stops. {typed}");
        self.look.paint(FAINT, &phrases::cut(&line, self.columns - 1))
    }

    pub fn hear(&mut self, reply: &Reply) {
        if reply.keyword() == "played" && reply.facts.get("head").is_some() {
            self.steps += 1;
            self.last_step = Some(reply.clone());
            return;
        }
        // A result or a board says all that there is to say of a single step.
        if self.steps == 1 && matches!(reply.keyword(), "board" | "result") {
            self.last_step = None;
        }
        self.tell_steps();
        match reply.keyword() {
            "game" => self.game(reply),
            "played" => self.say(played(reply)),
            "result" => self.result = Some(phrases::result(reply)),
            "board" => self.board(list(reply, "lines")),
            "help" | "export" => list(reply, "lines").into_iter().for_each(|line| self.say(line)),
            "info" => self.say(self.look.paint(FAINT, &phrases::cut(&info(reply), self.columns))),
            "bestmove" => self.say(format!("The engine would play {}.", move_of(reply))),
            "legal" => self.legal(reply),
            "history" => self.history(reply),
            "score" => self.high_score(reply),
            _ => self.say(sentence(reply)),
        }
    }

    /// Tells what is left to tell once the command has ended.
    pub fn conclude(&mut self, result: &Result<(), Error>, engine: &mut Engine) {
        self.tell_steps();
        self.tell_result();
        if let Err(error) = result {
            return self.say(format!("{} {error}", self.look.paint(ALARM, "error:")));
        }
        match &self.command {
            Some(Command::Save(path)) => self.say(format!("Saved as {}.", path.display())),
            Some(Command::Set { name, value }) if !self.has_spoken => {
                self.say(format!("{} is now {value}.", capital(name)));
            }
            Some(Command::Scores) if self.table.is_none() => {
                self.say(
                    "No high scores yet: play Snake to its end, with no pilot and no undo.".into(),
                );
            }
            Some(Command::Auto { .. }) if self.was_stopped => {
                self.remark("Stopped. \"auto all\" plays on.");
            }
            Some(Command::Undo(_) | Command::Redo(_) | Command::Position { .. })
                if !self.has_spoken =>
            {
                let caption = ask(engine, "board").and_then(|board| list(&board, "lines").pop());
                self.say(caption.unwrap_or_default());
            }
            _ => {}
        }
        self.advise(engine);
    }

    /// Says what to type next, where a newcomer would not know.
    fn advise(&mut self, engine: &mut Engine) {
        use Command as C;
        let Some(game) = ask(engine, "settings") else { return };
        match &self.command {
            Some(C::NewGame { .. }) => {
                let tip = HOW_TO_MOVE.iter().find(|tip| tip.0 == text(&game, "name"));
                tip.into_iter().for_each(|tip| self.remark(tip.1));
            }
            Some(C::Set { name, .. }) if !name.eq_ignore_ascii_case("opponent") => {}
            Some(C::Set { .. } | C::Undo(_) | C::Redo(_) | C::Position { .. } | C::Load { .. }) => {
                let state = ask(engine, "state").filter(|state| text(state, "status") == "playing");
                if state.is_some_and(|state| Some(text(&state, "turn")) == game.get("opponent")) {
                    self.remark("It is the engine's turn: \"auto\" lets it move.");
                }
            }
            _ => {}
        }
    }

    fn say(&mut self, line: String) {
        self.has_spoken = true;
        self.lines.push(line);
    }

    fn remark(&mut self, line: &str) {
        self.say(self.look.paint(FAINT, line));
    }

    /// Fills lines with `items`, none of which is split.
    fn fill(&self, items: impl IntoIterator<Item = String>, gap: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for item in items {
            match lines.last_mut() {
                Some(line) if line.width() + gap.len() + item.width() < self.columns => {
                    line.extend([gap, &item]);
                }
                _ => lines.push(item),
            }
        }
        lines
    }

    fn game(&mut self, game: &Reply) {
        let name = self.look.paint(BOLD, &capital(&text(game, "name")));
        self.say(match game.get("opponent").as_deref() {
            None => format!("{name}."),
            Some("none") => format!("{name}, for two people."),
            Some(side) => {
                format!(
                    "{name}. The engine plays {} at level {}.",
                    capital(side),
                    text(game, "level")
                )
            }
        });
        self.fill(phrases::settings(game), " ").iter().for_each(|line| self.remark(line));
    }

    fn tell_steps(&mut self) {
        let Some(step) = self.last_step.take() else { return };
        let (steps, head) = (count(self.steps, "step"), text(&step, "head"));
        self.say(format!(
            "{steps}: the head is at {head}, and the score is {}.",
            text(&step, "score")
        ));
    }

    fn tell_result(&mut self) {
        if let Some(sentence) = self.result.take() {
            self.say(self.look.paint(BOLD, &format!("{sentence}.")));
        }
    }

    fn board(&mut self, mut rows: Vec<String>) {
        let caption = rows.pop().unwrap_or_default().replace("  ", ". ");
        self.result = None;
        let needed = rows.iter().map(|row| painted_width(row)).max().unwrap_or(0);
        if needed <= self.columns || self.command == Some(Command::Board) {
            self.say(String::new());
            self.lines.extend(rows);
        } else {
            self.remark(&format!(
                "The board needs {needed} columns; \"board\" draws it all the same."
            ));
        }
        self.say(self.look.paint(BOLD, &format!("{caption}.")));
    }

    fn legal(&mut self, reply: &Reply) {
        let mut moves = phrases::written_moves(reply);
        if moves.is_empty() {
            return self.say("There is no legal move.".into());
        }
        moves.insert(0, count(moves.len() as u64, "legal move") + ":");
        self.fill(moves, " ").into_iter().for_each(|line| self.say(line));
        if let Some(safe) = reply.get("safe") {
            self.say(format!("Safe: {}", safe.replace(';', " ")));
        }
    }

    fn history(&mut self, reply: &Reply) {
        let moves = phrases::written_moves(reply);
        let lines = match moves.first().map(String::len) {
            None => vec!["No move has been played.".into()],
            // Snake's letters read best as runs, which can also be typed back.
            Some(1) => self.fill(moves.chunks(10).map(<[String]>::concat), " "),
            Some(_) => {
                let turn =
                    |(pair, number): (&[String], u64)| format!("{number}. {}", pair.join(" "));
                self.fill(moves.chunks(2).zip(1..).map(turn), "  ")
            }
        };
        lines.into_iter().for_each(|line| self.say(line));
    }

    fn high_score(&mut self, row: &Reply) {
        self.tell_result();
        let settings = row.get("settings");
        if self.table != settings {
            self.table = settings;
            self.say(String::new());
            self.say(self.look.paint(BOLD, "Best scores"));
            let words = text(row, "settings").split(' ').map(String::from).collect::<Vec<_>>();
            self.fill(words, " ").iter().for_each(|line| self.remark(line));
        }
        let (rank, score) = (text(row, "rank"), text(row, "score"));
        let steps = count(number(row, "steps"), "step");
        let line = format!("{rank:>3}. {score:>5}  {steps:>14}  {}", text(row, "date"));
        self.say(match row.get("new") {
            Some(_) => self.look.paint(CHEER, &format!("{line}  this game")),
            None => line,
        });
    }
}

/// The columns that `line` takes, without its ANSI renditions.
fn painted_width(line: &str) -> usize {
    let visible = |(index, piece): (usize, &str)| match piece.split_once('m') {
        Some((_, text)) if index > 0 => text.width(),
        _ => piece.width(),
    };
    line.split('\x1b').enumerate().map(visible).sum()
}

fn move_of(reply: &Reply) -> String {
    let plain = text(reply, "move");
    reply.get("text").map_or(plain.clone(), |written| format!("{written} ({plain})"))
}

fn played(reply: &Reply) -> String {
    let captured = text(reply, "captured");
    let piece = PIECES.iter().find(|piece| piece.0.eq_ignore_ascii_case(&captured));
    let capture = piece.map(|piece| format!(" and takes {}", piece.1)).unwrap_or_default();
    let check = if reply.get("check").is_some() { " Check!" } else { "" };
    format!("{} plays {}{capture}.{check}", capital(&text(reply, "by")), move_of(reply))
}

fn seconds(reply: &Reply) -> String {
    format!("{:.2} s", number(reply, "time") as f64 / 1000.0)
}

fn info(reply: &Reply) -> String {
    let (depth, score) = (text(reply, "depth"), phrases::score(reply));
    let (nodes, time) = (count(number(reply, "nodes"), "node"), seconds(reply));
    let line: Vec<String> = list(reply, "pv").into_iter().take(6).collect();
    format!("depth {depth:>2} {score:>11} {nodes:>17} {time:>8}  {}", line.join(" "))
}

/// A reply of one line. Those that are meant for programs stay as the protocol writes them.
fn sentence(reply: &Reply) -> String {
    match reply.keyword() {
        "stalled" => {
            format!(
                "The pilot gave up after {} with no apple.",
                count(number(reply, "steps"), "step")
            )
        }
        "divide" => format!("{:<6} {}", text(reply, "move"), count(number(reply, "nodes"), "line")),
        "perft" => format!(
            "{}{} at depth {}, in {}.",
            if reply.get("stopped").is_some() { "Stopped after " } else { "" },
            count(number(reply, "nodes"), "line"),
            text(reply, "depth"),
            seconds(reply),
        ),
        "eval" => {
            let hundredths: f64 = text(reply, "cp").parse().unwrap_or(0.0);
            format!("{:+.2} for the side to move.", hundredths / 100.0)
        }
        "setting" => format!("{:<11} {}", text(reply, "name"), text(reply, "about")),
        "fen" => text(reply, "fen"),
        "record" => phrases::record(reply),
        "warning" => format!("Warning: {}.", text(reply, "message")),
        _ => reply.to_string(),
    }
}
