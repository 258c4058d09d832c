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
        "q" "quit", "q" "退出";
    }
    Save {
        "Enter" "save", "回车" "保存";
    }
    Open {
        "Enter" "open", "回车" "打开";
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
        "n" "new game", "n" "新开一局";
        "v  o" "save, open", "v  o" "保存、打开";
        "m" "menu, with the settings", "m" "菜单和设置";
        "q" "quit; the menu keeps this game", "q" "退出；本局可在菜单中继续";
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
    TableRow {
        "u" "undo", "u" "悔棋";
        "h" "hint", "h" "提示";
        "+ -" "level", "+ -" "等级";
        "f" "flip", "f" "翻转";
    }
    Gomoku {
        "arrows  WASD" "move the cursor", "方向键  WASD" "移动光标";
        "space  click" "place a stone", "空格  单击" "落子";
        "t" "numbers on the stones", "t" "显示或隐藏手数";
    }
    Xiangqi {
        "arrows  WASD" "move the cursor", "方向键  WASD" "移动光标";
        "space  click" "pick a piece up, put it down", "空格  单击" "选子、落子";
        "t  c" "letters for pieces, notation", "t  c" "棋子改用字母、切换记法";
    }
    Table {
        "u  r" "undo, redo", "u  r" "悔棋、恢复";
        "Home  End" "undo all, redo all", "Home  End" "全部悔掉、全部恢复";
        "PgUp  PgDn" "scroll the moves", "PgUp  PgDn" "滚动棋谱";
        "h" "hint", "h" "提示";
        "+  -" "level", "+  -" "等级";
        "e" "the engine takes the side to move", "e" "让引擎接手走棋方";
        "p" "two people, or the engine again", "p" "双人对弈，或换回引擎";
        "x" "resign", "x" "认输";
        "f" "flip the board", "f" "翻转棋盘";
    }
}
