//! What the prompt says of labels, `next`, `merge` and `transform`.

use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;

phrases! {
    nothing_next() "The tree has no move from this position." "棋谱里没有从这个局面出发的着法。";
    how_to_follow_next()
        "\"goto node=N\" goes to where a move lies; the board may be turned there."
        "\"goto node=编号\" 转到某一着所在之处；那里的棋盘方向可能不同。";
    labels_are(labels) "Labels: {labels}" "盘面标记：{labels}";
    no_labels() "This position has no labels." "这个局面没有盘面标记。";
    mirrored() "The whole tree is mirrored." "整份棋谱已左右翻转。";
    rotated() "The whole tree is turned a quarter clockwise." "整份棋谱已顺时针旋转 90 度。";
}

impl Phrases {
    pub fn merged(self, games: usize, moves: usize) -> String {
        let [game_s, move_s] = [games, moves].map(|count| if count == 1 { "" } else { "s" });
        say!(
            self.0,
            "Merged {games} game{game_s}, with {moves} new move{move_s}.",
            "已并入 {games} 局，新增 {moves} 步。"
        )
    }
}
