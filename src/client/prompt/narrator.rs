//! One command's events, told as sentences, boards and tables.

use std::collections::HashMap;
use std::time::Instant;

use textwrap::core::display_width;

use super::listing::Listing;
use super::tree::Printer;
use crate::client::ask::Ask;
use crate::client::overview::Overview;
use crate::client::usual;
use crate::client::{players, score_sheet, spelling, text};
use crate::games::AnyConfig;
use crate::games::gomoku::Rule;
use crate::games::{AnyMove, Effect};
use crate::library::Entry;
use crate::locale::{self, Phrases};
use crate::model::{Cell, DisplayOptions, Mark, NodeId, Outcome, printable};
use crate::protocol::{Command, Engine, Reply, SetOption};
use crate::records::NewGame;
use crate::records::{Assumed, Summary};
use crate::screen;
use crate::screen::paint::{ALARM, BOLD, CHEER, FAINT};
use crate::screen::review::Report;
use crate::search::{Decline, Limits};
use crate::session::{
    Board, Event, GuessVerdict, Guessed, HighScore, Legal, Listed, Next, NotatedMove, Over, Played,
    Problem, SearchInfo, SettingInfo, Solved, State, Subtree, Thinker, Transformation,
    with_session,
};

/// How many of Snake's letters are written as one run.
const RUN: usize = 10;
const INDENT: &str = "    ";
const BELOW_TOP_LEVEL: Thinker = Thinker::Builtin(Decline::Level);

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
            Event::Played(played) => self.say(words.played(&played)),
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

    pub fn refuse(&mut self, problem: &Problem) {
        let label = self.look.paint(ALARM, &self.words.error_label());
        let why = self.words.type_first(problem).unwrap_or_else(|| self.words.of(problem));
        self.say_all(text::wrap(&(label + &why), self.columns - 1));
    }

    /// Tells what is left to tell once the command has succeeded.
    pub fn conclude(&mut self, command: &Command, engine: &mut Engine) {
        self.tell_steps();
        self.tell_result();
        // Only the lack of a game fails these, and then there is no more to tell.
        let _ = self.sum_up(command, engine).and_then(|()| self.advise(command, engine));
    }

    fn sum_up(&mut self, command: &Command, engine: &mut Engine) -> Result<(), Problem> {
        use Command as C;
        let words = self.words;
        if let Some(solved) = self.solved.take() {
            self.solved(&solved, engine)?;
        }
        match command {
            C::Help(None) => self.say_all(words.prompt_help().lines().map(String::from)),
            C::PlayOn => self.say(words.plays_on()),
            C::Settings(None) => {
                let pairs = engine.game()?.list().into_iter();
                let pairs: Vec<_> = pairs.map(|(key, value)| format!("{key}={value}")).collect();
                self.remark(&pairs.join(" "));
            }
            C::Save(path, _) => self.say(words.saved_as(printable(&path.to_string_lossy()))),
            C::Set(option) if !self.has_spoken => {
                let (name, value) = option.written();
                self.say(words.option_set(name, &value.to_string()));
            }
            C::List(_, selection) => self.say_all(self.listing.end_of_list(selection, words)),
            C::Book(_) | C::Find(_) if engine.options().book.is_none() => self.say(words.no_book()),
            C::Book(filter) if !self.has_spoken && filter.is_empty() => {
                self.say(words.out_of_book())
            }
            C::Book(_) if !self.has_spoken => self.say(words.no_match_goes_on()),
            C::Find(query) => {
                self.say(words.games_found(self.listing.found, query));
                for advice in self.listing.advice(query, words) {
                    self.remark(&advice);
                }
            }
            C::Opening if !self.has_spoken => self.say(words.no_opening()),
            C::Scores if self.table.is_none() => self.say(words.no_scores()),
            C::Auto { .. } if self.was_stopped => self.remark(&words.auto_stopped()),
            C::Undo(_) | C::Redo(_) | C::Position { .. } if !self.has_spoken => {
                let state = engine.state()?;
                self.say(words.standing(&state.view, state.over.map(|over| over.outcome)));
            }
            C::Goto(_) | C::Variation(_) | C::Try(_) | C::Delete | C::Comment(_) | C::Mark(_) => {
                self.tell_cursor(engine)?;
            }
            C::Tree(part) => self.tell_tree(*part, engine)?,
            C::Label { .. } if !self.has_spoken => self.tell_labels(engine)?,
            C::Next if self.has_spoken => self.remark(&words.how_to_follow_next()),
            C::Next => self.say(words.nothing_next()),
            C::Transform(Transformation::Mirror) => self.say(words.mirrored()),
            C::Transform(Transformation::Rotate) => self.say(words.rotated()),
            C::Review { annotate, .. } => {
                self.say_all(self.review.lines(
                    engine.game()?.kind(),
                    self.look,
                    words,
                    self.columns - 1,
                ));
                if self.review.has_mistakes() {
                    self.remark(&words.how_to_visit());
                    if !annotate {
                        self.remark(&words.how_to_annotate());
                    }
                }
            }
            C::Promote => self.say(words.promoted()),
            C::Tag { .. } => engine.execute(&C::Tags, &mut |event| self.hear(event))?,
            C::Tags if !self.has_spoken => self.say(words.no_tags()),
            _ => {}
        }
        Ok(())
    }

    /// Says what a newcomer would not know, such as what to type next.
    fn advise(&mut self, command: &Command, engine: &mut Engine) -> Result<(), Problem> {
        use Command as C;
        let words = self.words;
        let game = engine.game()?;
        let state = engine.state()?;
        let sets_level = match command {
            C::NewGame(settings) => ![usual::LEVEL, Limits::TOP_LEVEL].contains(&settings.level),
            _ => matches!(command, C::Set(SetOption::Level(_))),
        };
        if sets_level
            && game.opponent.is_none()
            && let Some(colour) = players::starting_colour(&state, !players::actor(&state))
        {
            self.remark(&words.no_opponent(colour.name()));
        }
        let is_renju =
            matches!(game.config, AnyConfig::Gomoku(config) if config.rule == Rule::Renju);
        if let Some(summary) = &self.opened
            && let Some(guesses) = words.guesses(summary, game.config)
        {
            let examples: Vec<_> = summary
                .assumed
                .iter()
                .map(|guess| match guess {
                    Assumed::Rule if is_renju => "rule=freestyle",
                    Assumed::Rule => "rule=standard",
                    Assumed::Encoding if summary.encoding == "GBK" => "encoding=big5",
                    Assumed::Encoding => "encoding=gbk",
                })
                .collect();
            self.remark(&words.load_changes_guess(guesses, examples.join(" ")));
        }
        if *command == C::Delete {
            self.remark(&words.how_to_undo_delete());
        }
        if let C::NewGame(..) = command {
            self.remark(&words.how_to_move(game.kind()));
        }
        let has_scored = state.over.as_ref().is_some_and(|over| over.score > Some(0));
        if has_scored && self.has_stepped && self.table.is_none() && !self.has_warned {
            self.remark(&words.score_was_aided());
        }
        if matches!(command, C::Load(..) | C::Import(..)) && !state.next.is_empty() {
            let plies = engine.move_list(0)?.0.line.len();
            if plies > state.ply {
                self.remark(&words.stands_within(state.ply, plies));
                return Ok(());
            }
        }
        let hands_over =
            command.changes_position() || matches!(command, C::Set(SetOption::Opponent(_)));
        if hands_over && !matches!(command, C::Guess(_)) && players::is_engines_turn(&state) {
            self.remark(&words.engine_to_move());
        }
        Ok(())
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
        for line in text::wrap(text, self.columns - 1) {
            self.say(self.look.paint(BOLD, &line));
        }
    }

    pub fn tell_line(&mut self, lead: String, moves: &[NotatedMove]) {
        self.say_all(self.with_moves(lead, moves));
    }

    pub fn remark(&mut self, text: &str) {
        for line in text::wrap(text, self.columns - 1) {
            self.say(self.look.paint(FAINT, &line));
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
        self.say(text::cut(&format!("{number:>4}. {}", columns.join("  ")), self.columns - 1));
    }

    pub fn alarm(&mut self, sentence: &str) {
        for line in text::wrap(sentence, self.columns - 1) {
            self.say(self.look.paint(ALARM, &line));
        }
    }

    /// Says which move the cursor is on, what is noted there, and which moves follow.
    fn tell_cursor(&mut self, engine: &mut Engine) -> Result<(), Problem> {
        let cursor = engine.state()?.node;
        let moves = list_below(cursor, 1, engine)?;
        let Some((here, next)) = moves.split_first() else { return Ok(()) };
        let words = self.words;
        let place = if cursor == NodeId::ROOT {
            words.at_start()
        } else {
            words.at_move(score_sheet::numbered(here, words))
        };
        let next: Vec<_> = next.iter().map(|listed| score_sheet::text(listed, words)).collect();
        let next = if next.is_empty() { String::new() } else { words.next_moves(&next) };
        self.tell(&(place + &next));
        if !here.prose.is_empty() {
            self.say_all(self.printer(cursor).notes(here, ""));
        }
        Ok(())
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

    fn tell_labels(&mut self, engine: &mut Engine) -> Result<(), Problem> {
        let State { labels, view, .. } = engine.state()?;
        if labels.is_empty() {
            self.say(self.words.no_labels());
        } else {
            let mut texts = Vec::new();
            for label in labels {
                let point = spelling::name(label.cell, &view);
                texts.push(format!("{point} {}", printable(&label.text)));
            }
            self.say_all(text::wrap(&self.words.labels_are(texts.join(", ")), self.columns - 1));
        }
        Ok(())
    }

    fn tell_tree(&mut self, part: Subtree, engine: &mut Engine) -> Result<(), Problem> {
        let top = self.top.unwrap_or(NodeId::ROOT);
        let moves = list_below(top, part.depth.unwrap_or(usize::MAX), engine)?;
        let lines = self.printer(engine.state()?.node).lines(&moves);
        if lines.is_empty() && part.depth != Some(0) {
            self.say(self.words.no_move_played());
        }
        self.say_all(lines);
        Ok(())
    }

    fn printer(&self, cursor: NodeId) -> Printer<'_> {
        Printer {
            outcomes: &self.outcomes,
            cursor,
            look: self.look,
            words: self.words,
            columns: self.columns - 1,
        }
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

    /// The figures, and then the whole line.
    fn info(&mut self, info: &SearchInfo) {
        let words = self.words;
        let depth = words.depth(info.progress.depth);
        let score = text::pad_left(&words.score(info.score), 11);
        let nodes = text::pad_left(&words.nodes(info.progress.nodes), 17);
        let time = text::pad_left(&words.seconds(info.progress.time), 8);
        for line in self.with_moves(format!("{depth} {score} {nodes} {time}"), &info.line) {
            self.say(self.look.paint(FAINT, &line));
        }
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

    fn name_thinker(&mut self, thinker: Thinker) {
        if self.thinkers.contains(&thinker) {
            return;
        }
        // Whoever chose a weaker opponent need not be told so at each move.
        if thinker != BELOW_TOP_LEVEL {
            self.remark(&self.words.of(&thinker));
        }
        self.thinkers.push(thinker);
    }

    fn best_move(&mut self, best: &NotatedMove) {
        let words = self.words;
        if self.thinkers.contains(&BELOW_TOP_LEVEL) {
            self.remark(&words.of(&BELOW_TOP_LEVEL));
        }
        if !self.gives_hint {
            return self.say(words.would_play(words.both_ways(best)));
        }
        self.say(self.look.paint(BOLD, &words.hint(words.both_ways(best))));
        if let Some(info) = self.best_line.take().filter(|info| info.line.first() == Some(best)) {
            for line in self.with_moves(words.list_heading(words.score(info.score)), &info.line) {
                self.say(self.look.paint(FAINT, &line));
            }
        }
    }

    fn solved(&mut self, solved: &Solved, engine: &mut Engine) -> Result<(), Problem> {
        let view = engine.state()?.view;
        self.say(self.look.paint(BOLD, &self.words.verdict(solved, view.kind(), view.turn())));
        if !solved.line.is_empty() {
            self.history(&solved.line);
        }
        Ok(())
    }

    fn guessed(&mut self, guessed: Guessed) {
        let paint = if guessed.verdict == GuessVerdict::Wrong { ALARM } else { CHEER };
        self.say(self.look.paint(paint, &self.words.guess_verdict(&guessed)));
        if let Some(line) = guessed.refutation.as_ref().filter(|line| !line.is_empty()) {
            self.tell_line(self.words.refutation_heading(), line);
        }
        self.guessed = Some(guessed);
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

/// A node and so many plies of what follows it, in reading order.
fn list_below(top: NodeId, plies: usize, engine: &Engine) -> Result<Vec<Listed>, Problem> {
    let mut moves = Vec::new();
    let mut sink = |event| {
        if let Event::Listed(listed) = event {
            moves.push(*listed);
        }
    };
    let notation = engine.locale().notation;
    with_session!(engine.session()?, it => it.list_below(top, plies, usize::MAX, notation, &mut sink));
    Ok(moves)
}
