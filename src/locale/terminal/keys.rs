//! The full screen's keys, as its bottom row and its list of keys explain them.

use crate::locale::words::{Locale, say};

/// Declares the lists of keys. Each key is its name and what it does, in English and Chinese.
macro_rules! key_lists {
    ($($(#[$doc:meta])* $list:ident {
        $($key:literal $does:literal, $chinese_key:literal $chinese_does:literal;)+
    })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum KeyList {
            $($(#[$doc])* $list),+
        }

        impl KeyList {
            /// Each key's name, and what it does.
            pub fn keys(self, locale: Locale) -> Vec<(String, String)> {
                match self {$(
                    Self::$list => vec![$(
                        (say!(locale, $key, $chinese_key), say!(locale, $does, $chinese_does))
                    ),+],
                )+}
            }
        }
    };
}

key_lists! {
    MenuGames {
        "↑↓" "game", "↑↓" "游戏";
        "Tab" "settings", "Tab" "设置";
        "Enter" "play", "回车" "开始";
    }
    MenuSettings {
        "←→" "change", "←→" "修改";
        "Tab" "games", "Tab" "游戏";
        "Enter" "play", "回车" "开始";
    }
    MenuContinue {
        "c" "last game", "c" "上一局";
    }
    MenuEnd {
        "o" "open", "o" "打开";
        "%" "puzzles", "%" "做题";
        "l" "中文", "l" "English";
        "q" "quit", "q" "退出";
    }
    Save {
        "Enter" "save", "回车" "保存";
    }
    Open {
        "Enter" "open", "回车" "打开";
    }
    Collection {
        "a" "add this game", "a" "追加本局";
        "r" "replace them all", "r" "替换全部";
        "Esc" "back", "Esc" "返回";
    }
    Files {
        "Tab" "complete", "Tab" "补全";
        "↑↓" "choose", "↑↓" "选择";
        "Esc" "cancel", "Esc" "取消";
    }
    /// The end of every game's bottom row.
    GameRow {
        "n" "new", "n" "新局";
        "v" "save", "v" "保存";
        "m" "menu", "m" "菜单";
        "?" "keys", "?" "按键";
        "q" "quit", "q" "退出";
    }
    Game {
        "n  z  %" "new game, earlier games, puzzles", "n  z  %" "新开一局、以前的对局、做题";
        "v  o" "save, open; a FEN or a record can be pasted", "v  o" "保存、打开；也可直接粘贴 FEN 或棋谱";
        "m  q" "menu, quit; the game is kept", "m  q" "菜单、退出；本局会保留";
    }
    SnakeRow {
        "space" "pause", "空格" "暂停";
        "Tab" "pilot", "Tab" "自动驾驶";
    }
    Snake {
        "arrows" "steer; so do WASD and hjkl", "方向键" "转向；也可用 WASD 或 hjkl";
        "space  p" "pause, go on", "空格  p" "暂停、继续";
        "Tab" "hand over to the pilot, take over", "Tab" "交给自动驾驶，或自己接手";
        "+  -" "the pilot's speed", "+  -" "自动驾驶的速度";
    }
    PlayRow {
        "u" "undo", "u" "悔棋";
        "h" "hint", "h" "提示";
        "f" "flip", "f" "翻转";
        "Tab" "study", "Tab" "打谱";
    }
    Gomoku {
        "arrows  WASD" "move the cursor", "方向键  WASD" "移动光标";
        "space  click" "place a stone", "空格  单击" "落子";
        "h8 Enter" "type a move", "h8 回车" "直接输入着法";
        "t  0 Enter" "numbers on the stones; pass, in Renju", "t  0 回车" "显示或隐藏手数；停一手（有禁手时）";
    }
    Xiangqi {
        "arrows  WASD" "move the cursor", "方向键  WASD" "移动光标";
        "space  click" "pick a piece up, put it down", "空格  单击" "选子、落子";
        "h2e2 Enter" "type a move, in any notation", "h2e2 回车" "直接输入着法，也可输入 炮二平五";
        "t  c" "letters for pieces, notation", "t  c" "棋子改用字母、切换记法";
    }
    Play {
        "u  r" "undo, redo", "u  r" "悔棋、恢复";
        "Tab  Home  ," "study: look back, try moves, analyse, comment", "Tab  Home  ," "打谱：回看、试走、分析、写注释";
        "PgUp  PgDn" "scroll the moves", "PgUp  PgDn" "滚动棋谱";
        "h" "hint", "h" "提示";
        "+  -" "level", "+  -" "等级";
        "e" "the engine takes the side to move", "e" "让引擎接手走棋方";
        "p" "two people, or the engine again", "p" "双人对弈，或换回引擎";
        "x  =" "resign, offer a draw", "x  =" "认输、提和";
        "f" "flip the board", "f" "翻转棋盘";
        "y" "copy the position; twice, the game", "y" "复制局面；连按两次复制棋谱";
    }
    StudyRow {
        "←→" "moves", "←→" "前后";
        "l" "analyse", "l" "分析";
        "g" "review", "g" "复盘";
        "k" "solve", "k" "解题";
        "Tab" "play", "Tab" "对弈";
        "v" "save", "v" "保存";
        "?" "keys", "?" "按键";
        "q" "quit", "q" "退出";
    }
    Study {
        "← →  Home End" "step through the moves; or click one", "← →  Home End" "逐着查看，也可单击着法";
        "↑ ↓" "other variations, and analysis after the end", "↑ ↓" "切换变着、进入终局后的分析";
        "WASD  space" "play a move at the cursor; or click, or type it", "WASD  空格" "移动光标、走棋；也可用鼠标或直接输入";
        "Tab  p" "back to the game, play on from here", "Tab  p" "回到对局、从这里接着下";
        "l  h" "live analysis, hint", "l  h" "实时分析、提示";
        "g  j" "review the game, jump to the next mistake", "g  j" "复盘、跳到下一个失误";
        "k" "solve: prove a win, a loss or a draw", "k" "解题：证明胜、负或和";
        "b  =  /" "book, games with this position, the last list", "b  =  /" "开局库、查找有此局面的对局、回到列表";
        "i  !  '" "comment, mark the move, label the cursor's point", "i  !  '" "写注释、加评注符号、在光标处加标记";
        "^  x" "make this the main line, delete from here", "^  x" "升为主线、从这一着起删除";
        "#  @" "players and event, read the file another way", "#  @" "对局信息、换编码或规则重读文件";
        "e" "set up a position", "e" "摆局面";
        "y" "copy the position; twice, the game", "y" "复制局面；连按两次复制棋谱";
        "f  t  c" "flip, numbers or letters, notation", "f  t  c" "翻转、手数或字母、记法";
    }
    PuzzleRow {
        "h" "hint", "h" "提示";
        "k" "answer", "k" "答案";
        "n" "next", "n" "下一题";
        "f" "flip", "f" "翻转";
        "Esc" "end", "Esc" "结束";
        "q" "quit", "q" "退出";
    }
    EditorRow {
        "space" "put down, take off", "空格" "放上或拿走";
        "u" "undo", "u" "撤销";
        "Enter" "done", "回车" "完成";
        "Esc" "cancel", "Esc" "取消";
    }
    Editor {
        "0" "move what is there", "0" "移动盘上的棋子";
        "Tab" "the other colour", "Tab" "换另一方的棋子";
        "Del" "clear the point", "Del" "清除这一点";
        "t" "the side to move", "t" "改走棋方";
        "x" "clear the board", "x" "清空棋盘";
        "r" "the first position", "r" "恢复初始局面";
    }
    Comment {
        "Ctrl-N" "new line", "Ctrl-N" "换行";
        "Ctrl-U" "clear", "Ctrl-U" "清空";
    }
    Tags {
        "↑↓" "field", "↑↓" "切换";
    }
    Form {
        "Enter" "done", "回车" "完成";
        "Esc" "cancel", "Esc" "取消";
    }
    Picker {
        "type" "search", "输入文字" "搜索";
        "↑↓" "choose", "↑↓" "选择";
        "Enter" "open", "回车" "打开";
        "Esc" "cancel", "Esc" "取消";
    }
}
