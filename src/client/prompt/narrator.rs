//! One command's events, told as sentences, boards and tables.

mod conclusion;
mod thinking;

use std::collections::HashMap;
use std::time::Instant;

use textwrap::core::display_width;

use super::listing::Listing;
use crate::client::overview::Overview;
use crate::client::{players, text};
use crate::games::gomoku::Move;
use crate::games::{AnyMove, Effect};
use crate::library::Entry;
use crate::locale::{self, Phrases};
use crate::model::{Cell, DisplayOptions, GameKind, Mark, NodeId, Outcome, Side, printable};
use crate::protocol::{Engine, Reply};
use crate::records::{NewGame, Summary};
use crate::screen;
use crate::screen::paint::{ALARM, BOLD, CHEER, FAINT};
use crate::screen::review::Report;
use crate::session::{
    Board, Event, Guessed, HighScore, Legal, Next, NotatedMove, Over, Played, Problem, SearchInfo,
    SettingInfo, Solved, Thinker,
};

/// How many of Snake's letters are written as one run.
const RUN: usize = 10;
const INDENT: &str = "    ";

/// Snake's steps come by the million, so only their number and the last one are told.
#[derive(Clone, Copy)]
struct SnakeProgress {
    count: u64,
    head: Cell,
    score: u32,
}

pub struct Narrator {
    pub was_stopped: bool,
    /// Whether a board is drawn even if it is wider than the window.
    pub draws_wide_boards: bool,
    /// Whether a search's lines are held back, for its best move and line alone.
    pub gives_hint: bool,
    /// What a command that has read a record said of it.
    pub opened: Option<Summary>,
    pub guessed: Option<Guessed>,
    /// It waits for the end of its command.
    pub solved: Option<Solved>,
    pub percent_reviewed: Option<usize>,
    look: DisplayOptions,
    words: Phrases,
    columns: usize,
    started: Instant,
    /// In Gomoku, where a swap changes it.
    engine_side: Option<Side>,
    lines: Vec<String>,
    has_spoken: bool,
    has_warned: bool,
    has_stepped: bool,
    steps: Option<SnakeProgress>,
    best_line: Option<SearchInfo>,
    /// Each is named once, though it may think many times.
    thinkers: Vec<Thinker>,
    review: Report,
    listing: Listing,
    /// The first node that `tree` has listed, and how its lines have ended.
    top: Option<NodeId>,
    outcomes: HashMap<NodeId, Outcome>,
    /// A result waits, since a board that follows has it as its caption.
    result: Option<Over>,
    /// The settings of the high-score table that is being listed.
    table: Option<String>,
}

impl Narrator {
    pub fn new(engine: &Engine) -> Self {
        let columns = screen::columns();
        let gomoku = engine.session().ok().filter(|any| any.kind() == GameKind::Gomoku);
        let state = gomoku.map(|any| any.state());
        Self {
            was_stopped: false,
            draws_wide_boards: false,
            gives_hint: false,
            opened: None,
            guessed: None,
            percent_reviewed: None,
            look: engine.options().look,
            words: Phrases(engine.locale()),
            columns,
            started: Instant::now(),
            engine_side: state.and_then(|state| players::side(&state, state.engine)),
            lines: Vec::new(),
            has_spoken: false,
            has_warned: false,
            has_stepped: false,
            steps: None,
            best_line: None,
            thinkers: Vec::new(),
            solved: None,
            review: Report::default(),
            listing: Listing::default(),
            top: None,
            outcomes: HashMap::new(),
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
        let doing = match (self.steps, self.percent_reviewed) {
            (Some(steps), _) => words.steering(words.steps(steps.count), steps.score),
            (None, Some(percent)) => words.reviewing(percent),
            (None, None) => words.thinking_for(self.started.elapsed().as_secs()),
        };
        let line = format!("{} {typed}", words.progress(doing));
        self.look.paint(FAINT, &text::cut(&line, self.columns - 1))
    }

    pub fn hear(&mut self, event: Event) {
        if let Event::Played(Played { effect: Effect::Step { head, score, .. }, .. }) = event {
            let count = match self.steps {
                Some(steps) => steps.count + 1,
                None => 1,
            };
            self.steps = Some(SnakeProgress { count, head, score });
            self.has_stepped = true;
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
            Event::Opened(summary) => {
                self.say(words.opened(&summary));
                self.opened = Some(summary);
            }
            Event::Played(played) => self.played(&played),
            Event::Over(over) => self.result = Some(over),
            Event::Declined => self.say(words.sentence(words.draw_declined())),
            Event::Stalled(steps) => self.say(words.stalled(words.steps(steps))),
            // The cursor and the tree are told whole, once the command has ended.
            Event::At(_) => {}
            Event::Node(node) => {
                self.top.get_or_insert(node.id);
                self.outcomes.extend(node.outcome.map(|outcome| (node.id, outcome)));
            }
            Event::Tag { name, value } => {
                self.say(words.labelled(words.tag_name(&name), printable(&value)))
            }
            Event::Entry(entry) => self.entry(*entry),
            Event::Found(games) => self.listing.found = games,
            Event::Book(mv, tally) => {
                self.say(format!("{}{}", words.both_ways(&mv), words.tally(tally)))
            }
            Event::Next(next) => self.next(&next),
            Event::Merged(counts) => self.say(words.merged(counts.games, counts.moves)),
            Event::Board(board) => self.board(*board),
            Event::Help(text) => self.say_all(text.lines().map(|line| printable(line).into())),
            Event::Export(text) => {
                for line in text.lines() {
                    self.say_whole(printable(line).into());
                }
            }
            Event::Opening(opening) => {
                self.say(words.opening_named(words.of(&opening), opening.full_code()));
            }
            Event::Fen(fen) => self.say_whole(fen),
            Event::Legal(legal) => self.legal(&legal),
            Event::History(moves) => self.history(&moves),
            Event::Setting(setting) => self.setting(&setting),
            Event::Analyst(thinker) => self.name_thinker(thinker),
            Event::Info(info) if self.gives_hint => {
                if info.rank.is_none_or(|rank| rank == 1) {
                    self.best_line = Some(info);
                }
            }
            Event::Info(info) => self.info(&info),
            Event::BestMove(choice) => self.best_move(&choice.best),
            Event::Solved(solved) => self.solved = Some(solved),
            Event::Guessed(guessed) => self.guessed(*guessed),
            Event::Reviewed(reviewed) => self.review.moves.push(*reviewed),
            Event::Accuracy(accuracy) => self.review.accuracies.push(accuracy),
            Event::Eval(score) => self.say(words.evaluation(words.score(score))),
            Event::Divide { mv, nodes } => {
                self.say(format!("{:<6} {}", mv.to_string(), words.lines(nodes)));
            }
            Event::Perft(perft) => self.say(words.perft(&perft)),
            Event::HighScore(row) => self.high_score(&row),
            Event::Warning(warning) => {
                self.has_warned = true;
                self.say(words.warning(words.of(&*warning)));
            }
            // These are meant for programs, and stay as the protocol writes them.
            other => self.say_whole(Reply::new(other, words.0).to_string()),
        }
    }

    pub fn greet(&mut self) {
        let name = self.look.paint(BOLD, concat!("boardline ", env!("CARGO_PKG_VERSION")));
        self.tell(&format!("{}\n", self.words.greeting(name)));
        let examples = self.words.first_commands();
        let width = examples.iter().map(|(command, _)| display_width(command)).max().unwrap_or(0);
        for (command, about) in examples {
            let row = format!("  {}   ", text::pad(&command, width));
            if display_width(&row) + display_width(&about) <= self.columns {
                self.say(row + &self.look.paint(FAINT, &about));
            } else {
                self.say(format!("  {command}"));
                self.remark(&format!("{INDENT}{about}"));
            }
        }
        self.tell(&format!("\n{}\n", self.words.other_clients()));
    }

    pub fn refuse(&mut self, problem: &Problem) {
        let label = self.look.paint(ALARM, &self.words.error_label());
        let why = self.words.type_first(problem).unwrap_or_else(|| self.words.of(problem));
        self.tell(&(label + &why));
    }

    /// A line that the window would cut is broken between words.
    fn say(&mut self, line: String) {
        if display_width(&line) <= self.columns {
            return self.say_whole(line);
        }
        for row in text::wrap(&line, self.columns - 1) {
            self.say_whole(row);
        }
    }

    /// For text that may be copied.
    fn say_whole(&mut self, line: String) {
        self.has_spoken = true;
        self.lines.push(line);
    }

    fn say_all(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.say(line);
        }
    }

    pub fn tell(&mut self, text: &str) {
        self.say_all(text::wrap(text, self.columns - 1));
    }

    pub fn announce(&mut self, text: &str) {
        self.tell_in(BOLD, text);
    }

    pub fn tell_line(&mut self, lead: String, moves: &[NotatedMove]) {
        self.say_all(self.with_moves(lead, moves));
    }

    pub fn remark(&mut self, text: &str) {
        self.tell_in(FAINT, text);
    }

    fn tell_in(&mut self, paint: &str, text: &str) {
        for line in text::wrap(text, self.columns - 1) {
            self.say(self.look.paint(paint, &line));
        }
    }

    /// Fills lines with `items`, none of which is split.
    fn list(&mut self, items: &[String], gap: &str) {
        self.say_all(text::fill(items, gap, self.columns - 1));
    }

    fn game(&mut self, game: &NewGame) {
        let name = self.look.paint(BOLD, &self.words.of(&game.kind()));
        self.say(self.words.game_begun(&name, game));
        let mut about = self.words.main_settings(game);
        about.extend(game.clock.map(|clock| self.words.time_control(clock)));
        self.remark(&self.words.labelled(self.words.settings_heading(), about.join(" · ")));
        if let Some(advice) = self.words.clock_advice(game) {
            self.alarm(&advice);
        }
    }

    fn played(&mut self, played: &Played) {
        let words = self.words;
        let own_side = |engine: Side| words.side(GameKind::Gomoku, !engine);
        let decider = self.engine_side.filter(|&side| GameKind::Gomoku.colour(side) == played.by);
        self.say(match (played.mv.mv, decider) {
            (AnyMove::Gomoku(Move::Swap), Some(side)) => words.engine_swapped(own_side(!side)),
            (AnyMove::Gomoku(Move::Stay), Some(side)) => words.engine_stayed(own_side(side)),
            _ => words.played(played),
        });
        if played.mv.mv == AnyMove::Gomoku(Move::Swap) {
            self.engine_side = self.engine_side.map(|side| !side);
        }
    }

    fn tell_steps(&mut self) {
        if let Some(SnakeProgress { count, head, score }) = self.steps.take() {
            self.say(self.words.steps_taken(self.words.steps(count), head, score));
        }
    }

    pub fn tell_result(&mut self) {
        if let Some(over) = self.result.take() {
            self.say(self.look.paint(BOLD, &self.words.result(&over)));
        }
    }

    fn board(&mut self, board: Board) {
        self.result = None;
        let needed = board.rows.iter().map(|row| display_width(row)).max().unwrap_or(0);
        if needed <= self.columns || self.draws_wide_boards {
            self.say(String::new());
            self.lines.extend(board.rows);
        } else {
            self.remark(&self.words.board_too_wide(needed));
        }
        self.say(self.look.paint(BOLD, &self.words.standing(&board.view, board.outcome)));
    }

    fn entry(&mut self, entry: Entry) {
        let mut about = match &entry.facts {
            Ok(facts) => self.words.game_facts(facts),
            Err(error) => self.look.paint(ALARM, &self.words.of(error)),
        };
        if let (Some(reached), Ok(facts)) = (entry.reached, &entry.facts) {
            about +=
                &format!("  {}", self.look.paint(FAINT, &self.words.reached(reached, facts.kind)));
        }
        let file =
            entry.file.as_ref().map(|file| format!("{} ", printable(&file.to_string_lossy())));
        let place = format!("{}{:>4}.", file.unwrap_or_default(), entry.game);
        self.say(format!("{} {about}", self.look.paint(FAINT, &place)));
        self.listing.add(entry);
    }

    pub fn earlier_game(&mut self, number: usize, overview: Overview) {
        let Overview { kind, players, occasion, ending } = overview;
        let columns = [text::pad(&kind, 7), text::pad(&ending, 16), players, occasion];
        self.say(text::abridge(
            &format!("{number:>4}. {}", columns.join("  ")),
            "",
            self.columns - 1,
        ));
    }

    pub fn alarm(&mut self, sentence: &str) {
        self.tell_in(ALARM, sentence);
    }

    fn next(&mut self, next: &Next) {
        let mv = format!("{}{}", next.mv, next.mark.map_or("", Mark::symbol));
        let label = next.label.as_deref().unwrap_or_default();
        let mut line = String::new();
        for (text, columns) in
            [(&*mv, 10_usize), (label, 5), (&self.words.lines(next.lines as u64), 16)]
        {
            line += text;
            line += &" ".repeat(columns.saturating_sub(display_width(text)) + 1);
        }
        self.say(line + &self.look.paint(FAINT, &format!("node={}", next.node.number())));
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
                let mut turns = Vec::new();
                for (pair, number) in written.chunks(2).zip(1..) {
                    turns.push(format!("{number}. {}", pair.join(" ")));
                }
                self.list(&turns, "  ");
            }
        }
    }

    fn setting(&mut self, info: &SettingInfo) {
        let key = info.setting.key;
        let about = locale::about_setting(info.game, key, self.words.0).unwrap_or_default();
        self.say(format!("{key:<11} {about}"));
    }

    /// `lead` and then moves, which go on indented if one line cannot hold them.
    fn with_moves(&self, lead: String, moves: &[NotatedMove]) -> Vec<String> {
        let mut items = vec![lead];
        items.extend(moves.iter().map(NotatedMove::to_string));
        let mut lines = text::fill(&items, " ", self.columns.saturating_sub(INDENT.len() + 1));
        for line in lines.iter_mut().skip(1) {
            line.insert_str(0, INDENT);
        }
        lines
    }

    fn high_score(&mut self, row: &HighScore) {
        self.tell_result();
        if self.table.as_ref() != Some(&row.settings) {
            self.table = Some(row.settings.clone());
            self.say(String::new());
            self.say(self.look.paint(BOLD, &self.words.best_scores()));
            self.remark(&printable(&row.settings));
        }
        let steps = text::pad_left(&self.words.steps(row.steps), 14);
        let date = printable(&row.date);
        let line = format!("{:>3}. {:>5}  {steps}  {date}", row.rank, row.score);
        if row.is_new {
            self.say(self.look.paint(CHEER, &format!("{line}  {}", self.words.this_game())));
        } else {
            self.say(line);
        }
    }
}
