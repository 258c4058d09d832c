//! Sentences and headings that the page and the terminal both have.

use super::{Entry, Phrases, phrases};
use crate::locale::words::say;
use crate::session::Grade;

/// Declares phrases, each after the key by which the page asks for it.
macro_rules! keyed_phrases {
    ($($key:literal $name:ident $arguments:tt $english:literal $chinese:literal;)+) => {
        pub const ENTRIES: &[Entry] = &[$(($key, $english, $chinese)),+];
        phrases! { $($name $arguments $english $chinese;)+ }
    };
}

keyed_phrases! {
    "hint-is" hint(r#move) "Hint: {move}" "提示：{move}";
    "earlier-games" earlier_title() "Earlier games" "以前的对局";
    "tags-title" tags_title() "Players and event" "对局信息";
    "comment" comment_heading() "Comment" "注释";
    "book" book_heading() "Book" "开局库";
    "out-of-book" not_in_book() "No game came here." "库中没有这个局面。";
    "review" review_heading() "Review" "复盘";
    "no-mistakes" no_mistake() "No mistake was found." "没有发现失误。";
    "solving" solving() "Looking for a proof…" "正在解题…";
    "score" snake_score() "Score" "得分";
    "length" snake_length() "Length" "长度";
    "setting.difficulty" snake_speed() "Speed" "速度";
    "final-score" score_reached(score) "Score {score}" "得分 {score}";
    "declined" draw_declined() "The engine declines the draw" "引擎不同意和棋";
    "flip" flip() "Flip" "翻转";
    "usual" usual() "the usual" "默认";
    "study" study() "Study" "打谱";
    "setting-up" setting_up() "Setting up a position" "摆局面";
    "wins-in" wins_in(side, moves) "{side} wins in {moves}." "{side} {moves} 步胜。";
    "verdict.draw" proved_draw() "It is a draw, with best play." "双方应对正确即为和棋。";
    "verdict.none" no_such_win(side) "{side} has no such win." "{side}没有这样的胜法。";
}

impl Phrases {
    pub fn grade(self, grade: Grade) -> String {
        match grade {
            Grade::Best => say!(self.0, "Best", "正着"),
            Grade::Good => say!(self.0, "Good", "可行"),
            Grade::Inaccuracy => say!(self.0, "Inaccuracy", "软着"),
            Grade::Mistake => say!(self.0, "Mistake", "错着"),
            Grade::Blunder => say!(self.0, "Blunder", "败着"),
        }
    }
}
