//! What is told once a command has succeeded: what it came to, and what to type next.

use super::Narrator;
use crate::client::ask::Ask;
use crate::client::prompt::tree::Printer;
use crate::client::{overview, players, score_sheet, spelling, usual};
use crate::games::AnyConfig;
use crate::games::gomoku::Rule;
use crate::model::{NodeId, printable};
use crate::protocol::{Command, Engine, SetOption};
use crate::records::Assumed;
use crate::screen::paint::BOLD;
use crate::search::Limits;
use crate::session::{
    Event, Listed, Problem, Solved, State, Subtree, Transformation, with_session,
};

impl Narrator {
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
        if self.opened.is_some()
            && let Some(size) = overview::tree_size(engine, words)
        {
            self.remark(&size);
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

    fn solved(&mut self, solved: &Solved, engine: &mut Engine) -> Result<(), Problem> {
        let view = engine.state()?.view;
        self.say(self.look.paint(BOLD, &self.words.verdict(solved, view.kind(), view.turn())));
        if !solved.line.is_empty() {
            self.history(&solved.line);
        }
        Ok(())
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
            self.tell(&self.words.labels_are(texts.join(", ")));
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
