//! What is told of a search: who thinks, its lines, its move, and its verdict on a guess.

use super::Narrator;
use crate::client::text;
use crate::screen::paint::{ALARM, BOLD, CHEER, FAINT};
use crate::search::Decline;
use crate::session::{GuessVerdict, Guessed, NotatedMove, SearchInfo, Thinker};

const BELOW_TOP_LEVEL: Thinker = Thinker::Builtin(Decline::Level);

impl Narrator {
    /// The figures, and then the whole line.
    pub(super) fn info(&mut self, info: &SearchInfo) {
        let words = self.words;
        let depth = words.depth(info.progress.depth);
        let score = text::pad_left(&words.score(info.score), 11);
        let nodes = text::pad_left(&words.nodes(info.progress.nodes), 17);
        let time = text::pad_left(&words.seconds(info.progress.time), 8);
        for line in self.with_moves(format!("{depth} {score} {nodes} {time}"), &info.line) {
            self.say(self.look.paint(FAINT, &line));
        }
    }

    pub(super) fn name_thinker(&mut self, thinker: Thinker) {
        if self.thinkers.contains(&thinker) {
            return;
        }
        // Whoever chose a weaker opponent need not be told so at each move.
        if thinker != BELOW_TOP_LEVEL {
            self.remark(&self.words.of(&thinker));
        }
        self.thinkers.push(thinker);
    }

    pub(super) fn best_move(&mut self, best: &NotatedMove) {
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

    pub(super) fn guessed(&mut self, guessed: Guessed) {
        let paint = if guessed.verdict == GuessVerdict::Wrong { ALARM } else { CHEER };
        self.say(self.look.paint(paint, &self.words.guess_verdict(&guessed)));
        if let Some(line) = guessed.refutation.as_ref().filter(|line| !line.is_empty()) {
            self.tell_line(self.words.refutation_heading(), line);
        }
        self.guessed = Some(guessed);
    }
}
