//! What the full-screen client says of studying a game.

use std::time::Duration;

use crate::games::xiangqi::Kind;
use crate::library::Tally;
use crate::locale::games::xiangqi::kind_name;
use crate::locale::outcome::to_move;
use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;
use crate::model::{GameKind, Side};

phrases! {
    how_to_study()
        "← and → step through the moves. A different move starts a variation."
        "← → 逐着查看；改走别的着法即成变着。";
    how_to_return(key)
        "The game waits. Tab goes back to it; {key} plays on from here."
        "对局已暂停。Tab 回到对局，{key} 从这里接着下。";
    how_to_return_in_time(key)
        "The clock runs. Tab goes back to the game; {key} plays on from here."
        "棋钟仍在走。Tab 回到对局，{key} 从这里接着下。";
    how_to_return_after(result) "{result} Tab goes back to the end." "{result}Tab 回到终局。";
    how_to_analyse_end()
        "The game ended here. Further moves are analysis."
        "对局到此结束，之后的着法算作分析。";
    result_stays()
        "The record keeps its result, and new moves are a variation."
        "原谱的结果不变，新走的着法记为变着。";
    deleted(key) "Deleted. {key} has the game as it was before." "已删除。按 {key} 可以找回删除前的棋谱。";
    unfinished() "unfinished" "未完";
    line_is_over() "The game ends here. ← steps back." "这一路已结束。按 ← 后退。";
    no_variation() "No move up to here has an alternative." "到这一着为止没有变着。";
    no_move_here() "That needs a move: → goes to the first." "请先按 → 转到某一着。";
    confirm_delete(mv)
        "Press it again to delete {mv} and all that follows it."
        "再按一次，删除 {mv} 及其后的全部着法。";
    position_copied(key)
        "The position is sent to the clipboard. {key} again sends the whole game."
        "局面已送往剪贴板。再按 {key} 复制整局棋谱。";
    record_copied() "The game is sent to the clipboard." "棋谱已送往剪贴板。";

    whole_comment(key) "{key} for all" "按 {key} 看全文";

    analysis_heading() "Analysis" "分析";
    analysis_summary(side, percent, depth) "{side} {percent}%, depth {depth}" "{side}胜率 {percent}%，深度 {depth}";
    nothing_to_analyse() "The game is over." "对局已结束。";
    no_second_engine(cause) "A second engine could not start: {cause}." "无法启动第二个引擎：{cause}。";
    solution_follows(verdict) "{verdict} → steps through it." "{verdict}按 → 逐着查看。";

    labels_heading() "Labels" "标记";
    label_title(point) "Label on {point}" "{point} 的标记";
    label_advice() "One or two characters fit on the board. No text clears it." "盘面上可显示一两个字符；留空则清除标记。";
    elsewhere_heading() "Elsewhere in the tree" "棋谱别处的着法";
    find_title() "Choose the games to search" "选择要查找的棋谱";
    found_turned() "It has the position mirrored or turned." "该局的局面经过翻转或旋转。";

    paste_refused(reason) "The paste was refused, and the board is as it was. {reason}" "粘贴的内容无法读入，棋盘未变。{reason}";
    no_position_of_this_game() "It is no position of this game and board." "这不是当前棋种和棋盘的局面。";
    palette_heading() "Put down" "选择棋子";
    position_is_sound() "The position is sound. Enter takes it." "局面合法。按回车完成。";

    earlier_game_kept(key) "The game that you left is kept: {key} brings it back." "刚才那一局已保留：按 {key} 可以找回。";
    no_collection(key) "No collection is open: {key} opens a file of several games, or a folder." "还没有打开棋谱集：按 {key} 打开含多局的文件或文件夹。";
    reading(games) "Reading… {games} so far" "正在读取，已有 {games} 局…";
    unreadable() "(cannot be read)" "（无法读取）";
    length_and(plies, result) "{plies:>4}  {result}" "{plies:>4} 步  {result}";

    book_title() "Choose an opening book" "选择开局库";
    book_advice()
        "Any file of games, or a folder of them: a second Enter takes a folder whole. The engine draws on the book too."
        "任何棋谱文件或文件夹都可以；在文件夹里再按一次回车即选整个文件夹。引擎也会参照开局库走棋。";
    search_label() "Search" "搜索";
    found_of(found, all) "{found} of {all}" "{found} / {all} 局";
}

impl Phrases {
    pub fn to_move(self, game: GameKind, side: Side) -> String {
        to_move(&self.side(game, side), self.0)
    }

    pub fn found_title(self, listed: usize, games: usize) -> String {
        if listed == games {
            return say!(self.0, "Games with this position", "有此局面的对局");
        }
        say!(
            self.0,
            "The first {listed} of {games} games with this position",
            "有此局面的 {games} 局中的前 {listed} 局"
        )
    }

    pub fn piece_kind(self, kind: Kind) -> String {
        kind_name(kind, Side::First, self.0)
    }

    pub fn pairing(self, first: Option<&str>, second: Option<&str>) -> String {
        let first = first.unwrap_or("?");
        let second = second.unwrap_or("?");
        say!(self.0, "{first} - {second}", "{first} 对 {second}")
    }

    /// A book move's games, and how they ended for the side that played it.
    pub fn short_tally(self, Tally { games, wins, draws, losses }: Tally) -> String {
        say!(
            self.0,
            "{games:>5}  +{wins} ={draws} -{losses}",
            "{games:>5}  {wins}胜{draws}和{losses}负"
        )
    }

    pub fn time_ago(self, time: Duration) -> String {
        let minutes = time.as_secs() / 60;
        let hours = minutes / 60;
        let days = hours / 24;
        if days > 1 {
            say!(self.0, "{days} days ago", "{days} 天前")
        } else if hours > 1 {
            say!(self.0, "{hours} hours ago", "{hours} 小时前")
        } else if minutes > 1 {
            say!(self.0, "{minutes} minutes ago", "{minutes} 分钟前")
        } else {
            say!(self.0, "just now", "刚才")
        }
    }
}
