//! What the full-screen client says.

use crate::locale::outcome::result_words;
use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::{Language, say};
use crate::model::{GameKind, GameResult, SettingValue};
use crate::records::NewGame;
use crate::session::Over;

phrases! {
    needs_terminal()
        "play needs a terminal; a program can pipe commands to plain \"boardline\""
        "play 需要终端；程序可以通过管道把命令送给不带参数的 \"boardline\"";
    auto_is_for_snake()
        "--auto is for Snake: in the other games, opponent= gives the engine a side"
        "--auto 只用于贪吃蛇：其他游戏请用 opponent= 让引擎执一方";
    ended_by_signal() "ended by a signal or a hang-up" "因收到信号或终端断开而结束";

    opening_file() "Reading the file…" "正在读取文件…";
    working_for(seconds) "Working, {seconds} s…" "正在处理，已用 {seconds} 秒…";

    too_small() "The window is too small." "窗口太小。";
    size_needed(size, needed) "It is {size}, and {needed} is needed." "现在是 {size}，需要 {needed}。";
    enlarge_or_quit() "Enlarge it, or press q to quit." "请放大窗口，或按 q 退出。";
    enlarge_or_leave()
        "Enlarge it, or press m for the menu or q to quit."
        "请放大窗口，或按 m 打开菜单、按 q 退出。";

    settings_heading() "Settings" "设置";
    keys_heading() "Keys" "按键";
    moves_heading() "Moves" "棋谱";

    save_title() "Save the game" "保存棋谱";
    open_title() "Open a game" "打开棋谱";
    save_advice()
        "The extension chooses the format: .txt for any game, .pgn or .wxf for Xiangqi, .sgf or \
         .psq for Gomoku, and .svg for a diagram."
        "格式由扩展名决定：.txt 适用于所有游戏，象棋可用 .pgn、.wxf，五子棋可用 .sgf、.psq；.svg 是棋图。";
    open_advice()
        "A saved game or another program's record; or paste a FEN. A file of several games is \
         listed, and so is a folder at a second Enter."
        "存档或其他软件的棋谱，也可粘贴 FEN。含多局的文件会列出对局；在文件夹里再按一次回车，则列出其中的全部对局。";
    file_label() "File" "文件";
    more_files(count) "{count} more" "还有 {count} 个";
    file_exists() "That file exists. Enter again replaces it." "该文件已存在。再按一次回车将其覆盖。";
    own_file_exists()
        "That file exists. Enter again puts this game back in its place there."
        "该文件已存在。再按一次回车，把本局存回它原来的位置。";
    file_is_collection()
        "That file holds other games. Add this one to them, or replace them all?"
        "该文件里还有别的对局。要追加本局，还是替换全部？";
    saved() "Saved." "已保存。";
    game_at_risk() "Not kept: save this game" "本局未保留，请保存";
    earlier_game_at_risk() "An earlier game is not kept" "以前有一局未保留";
    confirm_losing(cause, save, quit)
        "To quit would lose this game, which could not be kept: {cause}. {save} saves it; {quit} again quits."
        "本局未能保留，退出就会丢失：{cause}。按 {save} 保存；再按 {quit} 仍然退出。";
    confirm_losing_earlier(cause, list, quit)
        "To quit would lose an earlier game, which could not be kept: {cause}. {list} brings it back to save; {quit} again quits."
        "以前有一局未能保留，退出就会丢失：{cause}。按 {list} 找回后可以保存；再按 {quit} 仍然退出。";

    the_engine() "the engine" "引擎";
    you() "you" "你";
    player(number) "player {number}" "棋手 {number}";
    score_at_depth(score, depth) "{score}, depth {depth}" "{score}，深度 {depth}";
    engine_thinking() "The engine is thinking…" "引擎正在思考…";
    seeking_hint() "Looking for a hint…" "正在寻找提示…";
    level_set(level, top) "Level {level} of {top}." "等级 {level}（最高 {top}）。";
    how_to_place()
        "Space or a click places a stone. Or type a point, such as h8."
        "方向键移动光标，空格或单击落子；也可直接输入，如 h8。";
    how_to_pick_up()
        "Space or a click picks a piece up. Or type a move, such as h2e2."
        "方向键移动光标，空格或单击选子；也可直接输入，如 炮二平五。";
    how_to_put_down()
        "Space puts the piece down; on its own point, that cancels."
        "空格落子；在原位再按一次则取消。";
    wait_for_engine(undo, seat)
        "It is the engine's turn. {undo} takes your move back; {seat} takes its side too."
        "现在轮到引擎。按 {undo} 悔棋，按 {seat} 改为双人对弈。";
    game_is_over(new, undo)
        "The game is over. {new} starts another, {undo} goes back, and Tab studies it."
        "本局已结束。{new} 新开一局，{undo} 悔棋，Tab 打谱。";
    typing_move(typed) "Move: {typed}  Enter plays it; Esc cancels." "着法：{typed}  回车走棋，Esc 取消。";
    move_or_key(typed, key)
        "Move: {typed}  Type on, or press {key} again to use it as a key. Esc cancels."
        "着法：{typed}  继续输入；再按一次 {key} 则作为功能键；Esc 取消。";
    engine_swapped(own) "The engine has swapped: you are now {own}." "引擎选择交换：你现在执{own}。";
    engine_stayed(own) "The engine does not swap: you stay {own}." "引擎不交换：你仍执{own}。";
    confirm_resignation(key) "Press {key} again to resign." "再按一次 {key} 认输。";
    confirm_offer() "Press = again to offer the engine a draw." "再按一次 = 向引擎提和。";
    confirm_agreement() "Press = again if both players agree to a draw." "双方同意和棋，请再按一次 =。";
    not_own_piece(side) "Pick up one of {side}'s pieces." "请选{side}的棋子。";
    piece_is_stuck() "That piece has no legal move." "这个棋子无路可走。";

    snake_steps() "Steps" "步数";
    snake_pilot() "Pilot" "驾驶";
    steps_a_second(rate) "{rate:.1} steps/s" "{rate:.1} 步/秒";
    unranked_for_pilot() "Unranked: pilot used" "用过自动驾驶，不计排名";
    unranked_for_record() "Unranked: saved game" "从存档继续，不计排名";
    none_yet() "None yet" "暂无";
    final_score(result, score) "{result} Score {score}." "{result}得分 {score}。";
    how_to_start() "Press an arrow to start." "按方向键开始。";
    paused() "Paused. Space or an arrow goes on." "已暂停。按空格或方向键继续。";
    pilot_steers()
        "The pilot steers. Tab takes over; + and - set its speed."
        "自动驾驶中。按 Tab 接手，+ 和 - 调速。";
    how_to_steer() "Steer with the arrows, WASD or hjkl." "用方向键、WASD 或 hjkl 控制方向。";
}

impl Phrases {
    /// The result without its reason.
    pub fn short_result(self, over: &Over) -> String {
        match over.score {
            Some(score) => self.score_reached(score),
            None => self.winner(over.game, over.outcome.result),
        }
    }

    /// Nothing in a game of one player.
    pub fn winner(self, game: GameKind, result: GameResult) -> String {
        match result {
            GameResult::Win(_) | GameResult::Draw => result_words(game, result, self.0),
            GameResult::Won | GameResult::Lost | GameResult::Stopped => String::new(),
        }
    }

    pub fn about_game(self, game: GameKind) -> String {
        match game {
            GameKind::Snake => {
                say!(self.0, "Eat, grow, and keep clear of yourself", "越吃越长，别咬到自己")
            }
            GameKind::Gomoku => {
                say!(self.0, "Five in a row, with Renju too", "五子连珠，可选有禁手规则")
            }
            GameKind::Xiangqi => say!(self.0, "Chinese chess", "楚河汉界，中国象棋"),
        }
    }

    pub fn about_choice(self, game: GameKind, key: &str, value: &str) -> String {
        let locale = self.0;
        match (key, value) {
            ("size", _) => say!(locale, "The board's width and height", "棋盘的宽和高"),
            ("difficulty", _) => say!(locale, "How fast the snake starts", "蛇的起步速度"),
            ("wrap", _) => {
                say!(locale, "Leave by one edge, and enter by the other", "从一边出去，从对面进来")
            }
            ("obstacles", _) => {
                say!(locale, "How many blocks are strewn on the field", "场地上散布多少个障碍物")
            }
            ("pilot", _) => {
                say!(locale, "Who steers when you press Tab", "按 Tab 后由哪种策略驾驶")
            }
            ("opponent", _) => say!(
                locale,
                "The side that the engine plays; none for two people",
                "引擎执哪一方；选“无”为双人对弈",
            ),
            ("level", _) => say!(
                locale,
                "From 1, which a beginner can beat, to 10",
                "1 级初学者也能赢，10 级最强"
            ),
            ("first", _) => say!(locale, "The side that moves first", "哪一方先走"),
            ("opening", _) => {
                value.parse().map(|opening| self.about_opening(opening)).unwrap_or_default()
            }
            ("rule", "caro") => say!(
                locale,
                "A five that is blocked at both ends does not win",
                "两端都被挡住的五连不算胜"
            ),
            ("rule", "caro-standard") => {
                say!(locale, "As caro, and six in a row do not win either", "同 Caro，且长连不算胜")
            }
            ("clock", _) => say!(
                locale,
                "Each player's minutes, and the seconds that a move adds",
                "每方的局时，以及每步加几秒"
            ),
            ("handicap", "nine") => say!(
                locale,
                "Red plays without soldiers, advisors and elephants",
                "红方让五兵、双仕、双相"
            ),
            ("handicap", _) => {
                say!(locale, "The pieces that Red plays without", "红方少用哪些棋子")
            }
            ("rule", "freestyle") => {
                say!(locale, "Five or more in a row win", "连成五子或更多即胜")
            }
            ("rule", "renju") => say!(
                locale,
                "Black may make no double-three, double-four or six",
                "黑方有三三、四四和长连禁手",
            ),
            ("rule", "capture") => say!(
                locale,
                "Check may be ignored; taking the general wins",
                "可以不应将，吃掉将帅即胜",
            ),
            ("rule", _) if game == GameKind::Gomoku => {
                say!(locale, "Exactly five in a row win", "恰好连成五子才算胜")
            }
            ("rule", _) => {
                say!(locale, "Leave the other side with no legal move", "将死或困毙对方即胜")
            }
            _ => String::new(),
        }
    }

    /// Who the person plays against.
    pub fn opposition(self, game: &NewGame) -> String {
        let level = game.level;
        match game.opponent {
            Some(_) => say!(self.0, "level {level}", "等级 {level}"),
            None => say!(self.0, "two people", "双人对弈"),
        }
    }

    /// The settings that are worth a place beside the game's name.
    pub fn main_settings(self, game: &NewGame) -> Vec<String> {
        let locale = self.0;
        let describe = |key| match (key, game.value_of(key)?) {
            ("wrap", SettingValue::Switch(false))
            | ("obstacles" | "limit", SettingValue::Number(0))
            | ("win", SettingValue::Number(5)) => None,
            (_, SettingValue::NONE) => None,
            ("handicap", handicap) if locale.language == Language::English => {
                Some(format!("handicap {handicap}"))
            }
            ("rule", rule) if rule.to_string() == "free" => Some(say!(locale, "free", "自由摆棋")),
            ("wrap", _) => Some(self.translated("setting", "wrap")),
            ("obstacles", count) => Some(say!(locale, "obstacles {count}", "障碍物 {count}")),
            ("limit", steps) => Some(say!(locale, "limit {steps}", "限 {steps} 步")),
            ("win", length) => Some(say!(locale, "win {length}", "连 {length} 子胜")),
            (_, value) => Some(self.setting_value(&value.to_string())),
        };
        let keys = [
            "rule",
            "size",
            "win",
            "difficulty",
            "wrap",
            "obstacles",
            "limit",
            "opening",
            "handicap",
        ];
        keys.into_iter().filter_map(describe).collect()
    }
}
