//! What is said of a reviewed game.

use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;
use crate::session::{Accuracy, Reviewed};

phrases! {
    not_judged(side) "{side}: not judged." "{side}：尚未评判。";
    reviewing(percent) "Reviewing, {percent}%" "正在复盘，{percent}%";
    graph_title(side) "{side}'s chances" "{side}胜率";
    graph_legend() "? mistake  × blunder" "? 错着  × 败着";
    nothing_to_review() "There is no move to review yet." "还没有可以复盘的着法。";
    review_stopped() "The review was stopped: some moves have no grade yet." "复盘已中止：部分着法还没有评定。";
    how_to_visit() "\"goto\" and a ply looks at a move." "输入“转到”加步数可以查看那一着。";
    how_to_annotate()
        "\"review annotate\" writes the marks and the better lines into the game."
        "\"review annotate\" 会把评注和更好的走法写入棋谱。";
    review_ready(jump, write)
        "{jump} jumps to the next mistake. {write} writes the marks into the game."
        "按 {jump} 跳到下一个失误，再按 {write} 把评注写入棋谱。";
    review_written()
        "The marks and the better moves are now in the game."
        "评注和更好的着法已写入棋谱。";
    review_first(key) "{key} reviews the game first." "请先按 {key} 复盘。";
}

impl Phrases {
    /// The headings of the table of mistakes.
    pub fn review_columns(self) -> [String; 6] {
        [
            say!(self.0, "Ply", "步数"),
            say!(self.0, "By", "走棋方"),
            say!(self.0, "Move", "着法"),
            say!(self.0, "Grade", "评价"),
            say!(self.0, "Chances", "胜率"),
            say!(self.0, "Better", "应走"),
        ]
    }

    /// The mover's expected points with the best move, and with this one; or else why it is bad.
    pub fn fall(self, reviewed: &Reviewed) -> String {
        match reviewed.score {
            Some(score) if reviewed.loss == 0 && score < 0 => {
                say!(self.0, "allows a win", "让对方成杀")
            }
            Some(_) if reviewed.loss == 0 => say!(self.0, "misses a win", "漏杀"),
            _ => format!("{}% → {}%", reviewed.chance + reviewed.loss, reviewed.chance),
        }
    }

    pub fn judgement(self, reviewed: &Reviewed) -> String {
        let grade = self.grade(reviewed.grade);
        let chance = reviewed.chance;
        if !reviewed.grade.is_bad() {
            return say!(self.0, "{grade}, {chance}%.", "{grade}，胜率 {chance}%。");
        }
        let fall = self.fall(reviewed);
        let best = &reviewed.best;
        say!(self.0, "{grade}, {fall}. Better: {best}", "{grade}，{fall}。应走 {best}")
    }

    pub fn accuracy(self, accuracy: &Accuracy) -> String {
        let Accuracy { percent, inaccuracies, mistakes, blunders, .. } = accuracy;
        let side = self.of(&accuracy.colour);
        let Some(percent) = percent else { return self.not_judged(side) };
        say!(
            self.0,
            "{side}: accuracy {percent}%; inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}.",
            "{side}：准确率 {percent}%；软着 {inaccuracies}，错着 {mistakes}，败着 {blunders}。",
        )
    }

    /// As `accuracy`, for a narrow panel.
    pub fn short_accuracy(self, accuracy: &Accuracy) -> String {
        let Accuracy { percent, inaccuracies, mistakes, blunders, .. } = accuracy;
        let side = self.of(&accuracy.colour);
        let Some(percent) = percent else { return self.not_judged(side) };
        say!(
            self.0,
            "{side:<5} {percent:>3}%  {inaccuracies}?! {mistakes}? {blunders}??",
            "{side} {percent:>3}%  {inaccuracies}软 {mistakes}错 {blunders}败",
        )
    }
}
