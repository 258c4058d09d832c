//! `help` for a game: its rules and its settings.

use super::words::{Locale, say};
use crate::model::{GameKind, Setting};
use crate::records::NewGame;

pub fn game_help(game: GameKind, locale: Locale) -> String {
    let rules = rules(game, locale);
    let name = game.name();
    let mut text = say!(
        locale,
        "{rules}\nSettings, as in newgame {name} seed=1:",
        "{rules}\n设置（写法如 newgame {name} seed=1）：",
    );
    for Setting { key, domain } in NewGame::keys(game) {
        let about = about_setting(game, key, locale).unwrap_or_default();
        text += &format!("\n  {key:<11} {about}");
        if !domain.choices().iter().all(|choice| about.contains(choice)) {
            text += &format!("\n  {:<11} ({})", "", domain.choices().join("|"));
        }
    }
    text
}

fn rules(game: GameKind, locale: Locale) -> String {
    match game {
        GameKind::Snake => say!(
            locale,
            "\
Steer the snake to the apples. Each adds 1 to the score and to the length.
A wall, an obstacle or the snake's own body is fatal. Fill the board to win.
Moves: u d l r, up down left right, or a run such as uurrd. A bare \"move\" goes straight on.
Example:
  newgame snake size=10 seed=1
  move uul
  auto all",
            "\
引着蛇去吃苹果。每吃一个，得分和长度各加 1。
撞到墙、障碍物或自己的身体即告失败；占满场地即通关。
走法：u d l r（上下左右），也可连写，如 uurrd。只输入 \"move\" 则直行。
示例：
  newgame snake size=10 seed=1
  move uul
  auto all",
        ),
        GameKind::Gomoku => say!(
            locale,
            "\
Black (x) and White (o) take turns to place a stone. Five in a row, column or
diagonal wins: five or more in freestyle, exactly five in standard. In renju,
Black may not make a double-three, a double-four or a line of six or more.
In caro, a five with enemy stones on both its ends does not win.
Under an opening rule (opening=swap2, soosorv8 and others) decisions are moves:
swap, stay, extend, declare:3, offer:7,8 and pick:7,8. The board says what is due.
A point is a row and a column from 0 at the top left (7 8 or 7,8), or a column
letter and a row from 1 at the bottom (i8).
Example: newgame gomoku size=15 opponent=white level=3, then place 7 7",
            "\
黑（x）白（o）轮流落子，横、竖或斜向连成五子者胜。无禁手（freestyle）长连也算胜，
标准规则（standard）须恰好五子。连珠（renju）中黑方有三三、四四和长连禁手。
越南规则（caro）中，两端都被对方堵住的五连不算胜。
有开局规则时（opening=swap2、soosorv8 等），每个选择也是一步着法：
swap、stay、extend、declare:3、offer:7,8 和 pick:7,8。棋盘下方会提示该做什么。
落点可写行和列，从左上角的 0 数起（7 8 或 7,8）；也可写列的字母和行号，
行号从最下面的 1 数起（i8）。
示例：newgame gomoku size=15 opponent=white level=3，然后 place 7 7",
        ),
        GameKind::Xiangqi => say!(
            locale,
            "\
Chinese chess. Leave the other side without a legal move to win.
A move is two points, with files a to i and ranks 0 to 9 from Red's side: h2e2.
WXF (C2.5) and Chinese (炮二平五) are read too. \"legal h2\" lists one piece's moves.
Capitals are Red: K general, A advisor, B elephant, N horse, R chariot, C cannon, P soldier.
At a position's third occurrence, perpetual check or chase loses, and the rest is drawn.
120 plies without a capture draw, as does having no piece left that can cross the river.
Only ten checks a side, with their replies, count toward those 120.
Example:
  newgame xiangqi opponent=black level=3
  move h2e2",
            "\
中国象棋。将死或困毙对方即胜。
着法可写 炮二平五、C2.5，或起点加终点 h2e2（从红方看，纵线 a 到 i，横线 0 到 9）。
\"legal h2\" 列出一个棋子的全部走法。
字母棋盘上大写为红方：K 帅、A 仕、B 相、N 马、R 车、C 炮、P 兵。
同一局面第三次出现时，长将、长捉的一方判负，其余判和。
六十回合未吃子，或双方都没有能过河的棋子，判和。
其中每方的将军及对方的应将最多只计十次。
示例：
  newgame xiangqi opponent=black level=3
  炮二平五",
        ),
    }
}

/// What a key of `newgame` means, with its range and default, in at most 60 characters.
pub fn about_setting(game: GameKind, key: &str, locale: Locale) -> Option<String> {
    use GameKind::{Gomoku, Snake, Xiangqi};
    Some(match (game, key) {
        (Snake, "size") => say!(
            locale,
            "N or WxH, sides 2 to 256; default 8x8",
            "N 或 宽x高，边长 2 到 256；默认 8x8"
        ),
        (Snake, "length") => say!(
            locale,
            "the body lies left of the head; default 1",
            "初始长度，蛇身在蛇头左边；默认 1"
        ),
        (Snake, "head") => {
            say!(locale, "row,col of the head; default the centre", "蛇头的“行,列”；默认在正中")
        }
        (Snake, "preset") => say!(
            locale,
            "arcade: 20x12, length 3, head 5,4, limit 500, greedy",
            "arcade：20x12，长 3，蛇头 5,4，限 500 步，greedy",
        ),
        (Snake, "limit") => {
            say!(locale, "most steps; default 0, for no limit", "步数上限；默认 0，即不限")
        }
        (Snake, "wrap") => say!(
            locale,
            "leave by one edge, enter by the other; default off",
            "穿墙：从一边出，从对边进；默认 off",
        ),
        (Snake, "obstacles") => {
            say!(locale, "how many, placed at random; default 0", "随机障碍物的个数；默认 0")
        }
        (Snake, "tail") => say!(
            locale,
            "may the head enter the tail's cell; default free (it may)",
            "蛇头能否进入蛇尾所在的格子；默认 free（能）",
        ),
        (Snake, "difficulty") => say!(
            locale,
            "the starting speed in real time; default normal",
            "实时游戏的起始速度；默认 normal",
        ),
        (Snake, "pilot") => say!(
            locale,
            "who answers go and auto; default perfect",
            "go 和 auto 的策略；默认 perfect"
        ),
        (Gomoku, "size") => say!(
            locale,
            "N or WxH, sides 3 to 26 (16 in freestyle, else 15)",
            "N 或 宽x高，边长 3 到 26（freestyle 为 16，其余为 15）",
        ),
        (Gomoku, "win") => say!(
            locale,
            "stones in a line, 3 up to the longer side (5)",
            "几子连线算胜，从 3 到长边的长度（5）",
        ),
        (Gomoku, "rule") => say!(
            locale,
            "five or more, exactly five, Renju, or Caro (freestyle)",
            "无禁手、恰好五子、连珠或越南规则（freestyle）",
        ),
        (Gomoku, "opening") => say!(
            locale,
            "a tournament's rule for the first moves (none)",
            "比赛用的开局规则（none）",
        ),
        (Xiangqi, "rule") => say!(
            locale,
            "standard (default); capture: take the general; free: any set-up",
            "standard（默认）；capture：吃掉将帅才算胜；free：自由摆棋",
        ),
        (Xiangqi, "first") => {
            say!(locale, "who moves first: red (default) or black", "谁先走：red（默认）或 black")
        }
        (Xiangqi, "handicap") => say!(
            locale,
            "the pieces that Red plays without; none by default",
            "红方让单马、让双马或让九子；默认不让",
        ),
        (_, "opponent") => say!(
            locale,
            "the side that the engine plays; none by default",
            "引擎执哪一方；默认不参与",
        ),
        (_, "level") => say!(
            locale,
            "1 (a beginner can win) to 10; 10 by default",
            "1（初学者也能赢）到 10；默认 10"
        ),
        (_, "clock") => say!(
            locale,
            "each player's time and increment, as 10:00+5; none by default",
            "每方的局时和每步加秒，如 10:00+5；默认不计时",
        ),
        (_, "seed") => say!(
            locale,
            "decides all chance; random by default",
            "随机种子，决定一切随机结果；默认随机"
        ),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_setting_is_explained() {
        for game in GameKind::iter() {
            for Setting { key, .. } in NewGame::keys(game) {
                assert!(about_setting(game, key, Locale::default()).is_some(), "{game:?} {key}");
            }
        }
    }
}
