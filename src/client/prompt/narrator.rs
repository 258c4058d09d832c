//! One command's events, told as sentences, boards and tables.

use std::time::Instant;

use ratatui::crossterm::terminal;
use textwrap::core::display_width;

use crate::client::ask::Ask;
use crate::client::text::{self, capital};
use crate::games::{AnyMove, Effect};
use crate::locale::{self, Phrases};
use crate::model::{Cell, Look, printable};
use crate::protocol::{Command, Engine, Reply};
use crate::record::Entry;
use crate::session::{
    At, Board, Event, GameInfo, HighScore, Legal, Node, NotatedMove, OptionName, Over, Played,
    Problem, SearchInfo, SettingInfo, Solved,
};

pub const BOLD: &str = "1";
pub const FAINT: &str = "2";
const ALARM: &str = "1;31";
const CHEER: &str = "1;32";
/// For a terminal that does not say how wide it is.
const USUAL_COLUMNS: usize = 80;
/// How many of Snake's letters are written as one run.
const RUN: usize = 10;

/// Snake's steps come by the million, so only their number and the last one are told.
#[derive(Clone, Copy)]
struct Steps {
    count: u64,
    head: Cell,
    score: u32,
}

pub struct Narrator {
    pub was_stopped: bool,
    /// Whether a board is drawn even if it is wider than the window.
    pub draws_wide_boards: bool,
    look: Look,
    words: Phrases,
    columns: usize,
    started: Instant,
    lines: Vec<String>,
    has_spoken: bool,
    steps: Option<Steps>,
    /// A result waits, since a board that follows has it as its caption.
    result: Option<Over>,
    /// The settings of the high-score table that is being listed.
    table: Option<String>,
}

impl Narrator {
    pub fn new(engine: &Engine) -> Self {
        let columns = terminal::size().map_or(0, |(columns, _)| columns.into());
        Self {
            was_stopped: false,
            draws_wide_boards: false,
            look: engine.options().look,
            words: Phrases(engine.locale()),
            columns: if columns > 0 { columns } else { USUAL_COLUMNS },
            started: Instant::now(),
            lines: Vec::new(),
            has_spoken: false,
            steps: None,
            result: None,
            table: None,
        }
    }

    /// Takes up a colour or a language that the command has set.
    pub fn follow_options(&mut self, engine: &Engine) {
        self.look = engine.options().look;
        self.words = Phrases(engine.locale());
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    /// The line that stands while the command runs, with what has been `typed` meanwhile.
    pub fn progress(&self, typed: &str) -> String {
        let words = self.words;
        let doing = match self.steps {
            Some(steps) => words.steering(words.steps(steps.count), steps.score),
            None => words.thinking_for(self.started.elapsed().as_secs()),
        };
        let line = format!("{} {typed}", words.progress(doing));
        self.look.paint(FAINT, &text::cut(&line, self.columns - 1))
    }

    pub fn hear(&mut self, event: Event) {
        if let Event::Played(Played { effect: Effect::Step { head, score, .. }, .. }) = event {
            let count = self.steps.map_or(1, |steps| steps.count + 1);
            self.steps = Some(Steps { count, head, score });
            return;
        }
        // A result or a board says all that there is to say of a single step.
        if matches!(event, Event::Board(_) | Event::Over(_)) {
            self.steps.take_if(|steps| steps.count == 1);
        }
        self.tell_steps();
        let words = self.words;
        match event {
            Event::Game(game) => self.game(&game),
            Event::Opened(summary) => self.say(words.opened(&summary)),
            Event::Played(played) => self.say(words.played(&played)),
            Event::Over(over) => self.result = Some(over),
            Event::Declined => self.say(words.declined()),
            Event::Stalled(steps) => self.say(words.stalled(words.steps(steps))),
            Event::At(at) => self.at(at),
            Event::Node(node) => self.node(&node),
            Event::Tag { name, value } => self.say(words.labelled(name, printable(&value))),
            Event::Entry(entry) => self.entry(&entry),
            Event::Book(mv, tally) => {
                self.say(format!("{}{}", words.both_ways(&mv), words.tally(tally)))
            }
            Event::Board(board) => self.board(*board),
            Event::Help(text) | Event::Export(text) => self.say_all(text.lines().map(String::from)),
            Event::Fen(fen) => self.say(fen),
            Event::Legal(legal) => self.legal(&legal),
            Event::History(moves) => self.history(&moves),
            Event::Setting(setting) => self.setting(&setting),
            Event::Info(info) => self.info(&info),
            Event::BestMove(choice) => self.say(words.would_play(words.both_ways(&choice.best))),
            Event::Solved(solved) => self.solved(&solved),
            Event::Eval(score) => self.say(words.evaluation(words.score(score))),
            Event::Divide { mv, nodes } => {
                self.say(format!("{:<6} {}", mv.to_string(), words.lines(nodes)));
            }
            Event::Perft(perft) => self.say(words.perft(&perft)),
            Event::HighScore(row) => self.high_score(&row),
            Event::Warning(warning) => self.say(words.warning(words.of(&*warning))),
            // These are meant for programs, and stay as the protocol writes them.
            other => self.say(Reply::new(other, words.0).to_string()),
        }
    }

    pub fn refuse(&mut self, problem: &Problem) {
        let label = self.look.paint(ALARM, &self.words.error_label());
        self.say(format!("{label} {}", self.words.of(problem)));
    }

    /// Tells what is left to tell once the command has succeeded.
    pub fn conclude(&mut self, command: &Command, engine: &mut Engine) {
        use Command as C;
        self.tell_steps();
        self.tell_result();
        let words = self.words;
        match command {
            C::Save(path, _) => self.say(words.saved_as(printable(&path.to_string_lossy()))),
            C::Set(option, value) if !self.has_spoken => {
                self.say(words.option_set(capital(option.name()), printable(value)));
            }
            C::List(..) if !self.has_spoken => self.say(words.nothing_listed()),
            C::Book if engine.options().book.is_none() => self.say(words.no_book()),
            C::Book if !self.has_spoken => self.say(words.out_of_book()),
            C::Scores if self.table.is_none() => self.say(words.no_scores()),
            C::Auto { .. } if self.was_stopped => self.remark(&words.auto_stopped()),
            C::Undo(_) | C::Redo(_) | C::Position { .. } if !self.has_spoken => {
                if let Ok(state) = engine.state() {
                    self.say(words.standing(&state.view, state.over.map(|over| over.outcome)));
                }
            }
            _ => {}
        }
        self.advise(command, engine);
    }

    /// Says what to type next, where a newcomer would not know.
    fn advise(&mut self, command: &Command, engine: &mut Engine) {
        use Command as C;
        match command {
            C::NewGame(game, _) => self.remark(&self.words.how_to_move(*game)),
            C::Set(OptionName::Opponent, _)
            | C::Undo(_)
            | C::Redo(_)
            | C::Goto(_)
            | C::Position { .. }
            | C::Load(..)
                if engine.state().is_ok_and(|state| state.is_engines_turn) =>
            {
                self.remark(&self.words.engine_to_move());
            }
            _ => {}
        }
    }

    fn say(&mut self, line: String) {
        self.has_spoken = true;
        self.lines.push(line);
    }

    fn say_all(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.say(line);
        }
    }

    fn remark(&mut self, text: &str) {
        for line in text::wrap(text, self.columns - 1) {
            self.say(self.look.paint(FAINT, &line));
        }
    }

    /// Fills lines with `items`, none of which is split.
    fn list(&mut self, items: &[String], gap: &str) {
        self.say_all(text::fill(items, gap, self.columns - 1));
    }

    fn game(&mut self, game: &GameInfo) {
        let name = self.look.paint(BOLD, &self.words.of(&game.kind));
        self.say(self.words.game_begun(&name, game));
        let pairs = game.settings.iter().map(|(key, value)| format!("{key}={value}"));
        self.remark(&pairs.collect::<Vec<_>>().join(" "));
    }

    fn tell_steps(&mut self) {
        if let Some(Steps { count, head, score }) = self.steps.take() {
            self.say(self.words.steps_taken(self.words.steps(count), head, score));
        }
    }

    fn tell_result(&mut self) {
        if let Some(over) = self.result.take() {
            self.say(self.look.paint(BOLD, &self.words.result(&over)));
        }
    }

    fn board(&mut self, board: Board) {
        self.result = None;
        let needed = board.rows.iter().map(|row| display_width(row)).max().unwrap_or(0);
        if needed <= self.columns || self.draws_wide_boards {
            self.say(String::new());
            self.say_all(board.rows);
        } else {
            self.remark(&self.words.board_too_wide(needed));
        }
        self.say(self.look.paint(BOLD, &self.words.standing(&board.view, board.outcome)));
    }

    fn entry(&mut self, entry: &Entry) {
        let about = match &entry.facts {
            Ok(facts) => self.words.game_facts(facts),
            Err(error) => self.look.paint(ALARM, &self.words.of(error)),
        };
        let file =
            entry.file.as_ref().map(|file| format!("{} ", printable(&file.to_string_lossy())));
        let place = format!("{}{:>4}.", file.unwrap_or_default(), entry.game);
        self.say(format!("{} {about}", self.look.paint(FAINT, &place)));
    }

    fn at(&mut self, at: At) {
        self.say(match at.last {
            Some(mv) => self.words.at_ply(at.ply, mv),
            None => self.words.at_start(),
        });
    }

    fn node(&mut self, node: &Node) {
        let mv = node.mv.as_ref().map(NotatedMove::to_string);
        let mv = mv.or_else(|| node.fen.clone()).unwrap_or_default();
        let mark = node.annotation.mark.map_or("", |mark| mark.symbol());
        let id = self.look.paint(FAINT, &format!("node={}", node.id.number()));
        let comment = printable(&node.annotation.comment);
        self.say(format!("{:>4}. {mv}{mark}  {id}  {comment}", node.ply));
    }

    fn legal(&mut self, legal: &Legal) {
        let words = self.words;
        if legal.moves.is_empty() {
            return self.say(words.no_legal_move());
        }
        let mut items = vec![words.list_heading(words.legal_moves(legal.moves.len() as u64))];
        items.extend(legal.moves.iter().map(NotatedMove::to_string));
        self.list(&items, " ");
        if let Some(safe) = &legal.safe {
            let safe: Vec<String> = safe.iter().map(AnyMove::to_string).collect();
            let safe = if safe.is_empty() { words.setting_value("none") } else { safe.join(" ") };
            self.say(words.safe_moves(safe));
        }
    }

    fn history(&mut self, moves: &[NotatedMove]) {
        let written: Vec<String> = moves.iter().map(NotatedMove::to_string).collect();
        match moves.first().map(|first| first.mv) {
            None => self.say(self.words.no_move_played()),
            // Snake's letters read best as runs, which can also be typed back.
            Some(AnyMove::Snake(_)) => {
                let runs: Vec<String> = written.chunks(RUN).map(<[String]>::concat).collect();
                self.list(&runs, " ");
            }
            Some(_) => {
                let turn =
                    |(pair, number): (&[String], u64)| format!("{number}. {}", pair.join(" "));
                let turns: Vec<String> = written.chunks(2).zip(1..).map(turn).collect();
                self.list(&turns, "  ");
            }
        }
    }

    fn setting(&mut self, info: &SettingInfo) {
        let key = info.setting.key;
        let about = locale::about_setting(info.game, key, self.words.0).unwrap_or_default();
        self.say(format!("{key:<11} {about}"));
    }

    fn info(&mut self, info: &SearchInfo) {
        let words = self.words;
        let depth = words.depth(info.progress.depth);
        let score = words.score(info.score);
        let nodes = words.nodes(info.progress.nodes);
        let time = words.seconds(info.progress.time);
        let moves: Vec<String> = info.line.iter().take(6).map(|mv| mv.mv.to_string()).collect();
        let line = format!("{depth} {score:>11} {nodes:>17} {time:>8}  {}", moves.join(" "));
        self.say(self.look.paint(FAINT, &text::cut(&line, self.columns)));
    }

    fn solved(&mut self, solved: &Solved) {
        self.say(self.look.paint(BOLD, &self.words.verdict(solved)));
        if !solved.line.is_empty() {
            self.history(&solved.line);
        }
    }

    fn high_score(&mut self, row: &HighScore) {
        self.tell_result();
        if self.table.as_ref() != Some(&row.settings) {
            self.table = Some(row.settings.clone());
            self.say(String::new());
            self.say(self.look.paint(BOLD, &self.words.best_scores()));
            self.remark(&printable(&row.settings));
        }
        let steps = self.words.steps(row.steps);
        let date = printable(&row.date);
        let line = format!("{:>3}. {:>5}  {steps:>14}  {date}", row.rank, row.score);
        if row.is_new {
            self.say(self.look.paint(CHEER, &format!("{line}  {}", self.words.this_game())));
        } else {
            self.say(line);
        }
    }
}
