//! Phrases of both the prompt and the full screen.

use crate::locale::outcome::{outcome_sentence, side_name};
use crate::locale::reason;
use crate::locale::shared::{Phrases, capitalised, phrases};
use crate::locale::words::say;
use crate::model::{GameKind, Outcome, SettingError, Side, TimeControl};
use crate::records::{NewGame, Summary};
use crate::search::{Score, Verdict, score};
use crate::session::{Over, Problem, Solved};

phrases! {
    sentence(text) "{text}." "{text}。";
    best_scores() "Best scores" "排行榜";
    this_game() "this game" "本局";
    no_last_game() "There is no last game to go back to." "没有可以继续的上一局。";
    no_last_game_of(game) "There is no last game of {game} to go back to." "没有可以继续的上一局{game}。";
    not_kept(cause)
        "This game could not be kept in the data folder: {cause}. Save it, or it will be lost."
        "本局未能存入数据文件夹：{cause}。请另行保存，以免丢失。";
    game_lost(cause)
        "A game could not be kept in the data folder, and was not saved: {cause}."
        "有一局棋未能存入数据文件夹，也没有另行保存：{cause}。";
    tree_size(moves) "The whole tree has {moves}." "连同变着共 {moves}。";
    unsaved_version() "It has your unsaved changes." "已带上你尚未保存的改动。";
    as_expected() "As expected." "与预期相符。";
    promoted() "This line is now the main line." "这一路已升为主线。";
    warning(message) "Warning: {message}." "注意：{message}。";
    terminal_failed(cause) "the terminal failed: {cause}" "终端出错：{cause}";
}

/// `12,345`.
fn grouped(amount: u64) -> String {
    let digits = amount.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Declares phrases for an amount of something, such as `1 step` and `12,345 steps`.
macro_rules! counts {
    ($($name:ident $one:literal $many:literal $chinese:literal;)+) => {
        impl Phrases {$(
            pub fn $name(self, amount: u64) -> String {
                let english = if amount == 1 { $one } else { $many };
                let chinese = $chinese;
                let amount = grouped(amount);
                say!(self.0, "{amount} {english}", "{amount} {chinese}")
            }
        )+}
    };
}

counts! {
    steps "step" "steps" "步";
    move_count "move" "moves" "步";
    nodes "node" "nodes" "节点";
    lines "line" "lines" "种变化";
    legal_moves "legal move" "legal moves" "种合法着法";
}

impl Phrases {
    pub fn side(self, game: GameKind, side: Side) -> String {
        side_name(game, side, self.0)
    }

    /// A problem as a sentence for the full screen. What concerns a move or a setting names no
    /// command; what concerns a file keeps its details.
    pub fn trouble(self, problem: &Problem) -> String {
        match problem {
            Problem::Edit(_)
            | Problem::NoHistory(_)
            | Problem::ShortHistory { .. }
            | Problem::Setting(SettingError::Value { .. }) => reason(problem, self.0),
            _ => capitalised(&self.of(problem)),
        }
    }

    /// `5:00 each, +3 s a move`.
    pub fn time_control(self, TimeControl { base, increment }: TimeControl) -> String {
        let (minutes, seconds) = (base.as_secs() / 60, base.as_secs() % 60);
        let (short, increment) = (base.as_secs_f64(), increment.as_secs_f64());
        let each = match minutes {
            0 => say!(self.0, "{short} s each", "每方 {short} 秒"),
            _ => say!(self.0, "{minutes}:{seconds:02} each", "每方 {minutes}:{seconds:02}"),
        };
        if increment == 0.0 {
            return each;
        }
        say!(self.0, "{each}, +{increment} s a move", "{each}，每步加 {increment} 秒")
    }

    /// For someone who has written `clock=5+3` and may have meant minutes.
    pub fn clock_advice(self, game: &NewGame) -> Option<String> {
        let clock = game
            .clock
            .filter(|it| (1..60).contains(&it.base.as_secs()) && !it.increment.is_zero())?;
        let (base, increment) = (clock.base.as_secs(), clock.increment.as_secs_f64());
        Some(say!(
            self.0,
            "Each player has only {base} seconds: clock={base}:00+{increment} gives minutes.",
            "每方只有 {base} 秒：要以分钟计，请写 clock={base}:00+{increment}。"
        ))
    }

    pub fn result(self, over: &Over) -> String {
        self.outcome(over.game, over.outcome)
    }

    pub fn outcome(self, game: GameKind, outcome: Outcome) -> String {
        self.sentence(outcome_sentence(game, outcome, self.0))
    }

    /// `+0.31`, `wins in 3` or `loses in 2`.
    pub fn score(self, score: Score) -> String {
        match score::mate_moves(score) {
            Some(moves @ 1..) => say!(self.0, "wins in {moves}", "{moves} 步胜"),
            Some(moves) => {
                let moves = moves.unsigned_abs();
                say!(self.0, "loses in {moves}", "{moves} 步负")
            }
            None => format!("{:+.2}", f64::from(score) / 100.0),
        }
    }

    pub fn opened(self, summary: &Summary) -> String {
        self.sentence(self.of(summary))
    }

    /// What a prover found with `mover` to move, without its line.
    pub fn verdict(self, solved: &Solved, game: GameKind, mover: Side) -> String {
        let winner = self.side(game, if solved.verdict == Verdict::Loss { !mover } else { mover });
        let moves = solved.moves.unwrap_or_default();
        let verdict = match solved.verdict {
            Verdict::Win | Verdict::Loss => self.wins_in(winner, moves),
            Verdict::Draw => self.proved_draw(),
            Verdict::NoWin => self.no_such_win(winner),
            Verdict::Unknown => {
                say!(self.0, "Nothing was proved within the limits.", "在限定范围内未能得出结论。")
            }
        };
        if !solved.is_shortest {
            return verdict;
        }
        say!(self.0, "{verdict} No win is quicker.", "{verdict}这是最快的胜法。")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        let words = Phrases::default();
        assert_eq!(words.steps(1), "1 step");
        assert_eq!(words.steps(0), "0 steps");
        assert_eq!(words.nodes(1_234_567), "1,234,567 nodes");
    }
}
