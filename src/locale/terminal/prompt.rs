//! What the prompt says.

use crate::games::xiangqi::{Kind, Piece};
use crate::games::{AnyMove, Effect, View};
use crate::locale::caption::caption;
use crate::locale::games::xiangqi::kind_name;
use crate::locale::shared::{Phrases, capitalised, phrases};
use crate::locale::words::{Language, one_of, say};
use crate::model::{GameKind, Outcome, printable};
use crate::records::NewGame;
use crate::session::{NotatedMove, OptionName, Perft, Played};

phrases! {
    greeting(name)
        "{name}: Snake, Gomoku and Xiangqi. Type one of these:"
        "{name}：贪吃蛇、五子棋和象棋。请输入：";
    other_clients()
        "For the full screen, run \"boardline play\"; for a browser, \"boardline web\"."
        "全屏界面请运行 \"boardline play\"，浏览器界面请运行 \"boardline web\"。";
    how_to_leave() "To leave, type quit or Ctrl-D." "要退出，请输入“退出”或按 Ctrl-D。";
    not_utf8()
        "That line was dropped: the prompt reads only UTF-8."
        "这一行已丢弃：只能读取 UTF-8 编码的输入。";
    error_label() "error: " "错误：";

    thinking_for(seconds) "Thinking, {seconds} s" "正在思考，已用 {seconds} 秒";
    steering(steps, score) "{steps}, score {score}" "已走 {steps}，得分 {score}";
    progress(doing) "{doing}. Ctrl-C stops." "{doing}。按 Ctrl-C 停止。";
    auto_stopped() "Stopped. \"auto all\" plays on." "已停止。输入 \"auto all\" 可继续。";
    stalled(steps) "The pilot gave up after {steps} with no apple." "自动驾驶走了 {steps}仍吃不到苹果，已放弃。";
    steps_taken(steps, head, score)
        "{steps}: the head is at {head}, and the score is {score}."
        "走了 {steps}：蛇头在 {head}，得分 {score}。";

    would_play(mv) "The engine would play {mv}." "引擎会走 {mv}。";
    depth(depth) "depth {depth:>2}" "深度 {depth:>2}";
    evaluation(score) "{score} for the side to move." "走棋方 {score}。";
    engine_to_move()
        "It is the engine's turn: \"auto\" lets it move."
        "现在轮到引擎：输入“代走”让它走。";

    saved_as(path) "Saved as {path}." "已保存为 {path}。";
    how_to_set_book(path)
        "To take those games as the book, type \"set book {path}\"."
        "要把这些棋局用作开局库，请输入 \"set book {path}\"。";
    stands_within(ply, plies)
        "At move {ply} of {plies}: \"goto {plies}\" goes to the end."
        "现在停在第 {ply} 步，共 {plies} 步：输入“转到 {plies}”可到最后一步。";
    hint_help()
        "hint\nGives the best move at full strength, and does not play it. \"go\" thinks at the game's level."
        "提示\n请引擎全力给出最佳着法，但不走。“分析”则按本局的等级思考。";
    resume_help()
        "resume [GAME|NUMBER]\nBrings back the last game that you left, where you left it. \
         \"resume xiangqi\" takes the last of that kind, and \"resume 7\" the seventh that \"earlier\" lists."
        "继续 [游戏|编号]\n找回上一局，停在离开时的位置。“继续 象棋”找回上一局象棋，\
         “继续 7”找回“以前”列出的第 7 局。";
    earlier_help()
        "earlier\nLists the games that you left, each with a number for \"resume\". \
         The numbers hold until the next list."
        "以前\n列出留下的所有对局，编号可用于“继续”。编号在下次列出之前不变。";
    no_scores()
        "No high scores yet: play Snake to its end, with no pilot and no undo."
        "排行榜还是空的：不用自动驾驶、不悔棋，把一局贪吃蛇玩到底即可上榜。";
    board_too_wide(columns)
        "The board needs {columns} columns; \"board\" draws it all the same."
        "棋盘需要 {columns} 列宽；输入 \"board\" 仍可画出。";
    no_legal_move() "There is no legal move." "没有合法着法。";
    list_heading(text) "{text}:" "{text}：";
    safe_moves(moves) "Safe: {moves}" "安全的走法：{moves}";
    no_move_played() "No move has been played." "还没有走棋。";
    at_start() "At the start." "起始局面。";
    at_move(mv) "After {mv}." "走到 {mv}。";
    no_tags() "The game has no tags." "棋谱没有标签。";
    game_left()
        "The game that you left is kept: \"resume\" brings it back."
        "刚才那一局已保留：输入“继续”可以接着下。";
    how_to_resume()
        "\"resume\" and a number brings that game back."
        "输入“继续”加编号，即可找回那一局。";
    no_such_earlier_game(number)
        "There is no game {number}: \"earlier\" lists the games that you left."
        "没有第 {number} 局：输入“以前”可列出以前的对局。";
    how_to_undo_delete()
        "\"resume\" brings back the game as it was before."
        "输入“继续”可以找回删除前的棋谱。";
    no_opponent(colour)
        "The engine will not answer until it has a side: \"set opponent {colour}\" gives it one."
        "引擎还没有执任何一方，不会应着：输入 \"set opponent {colour}\" 让它上场。";
    score_was_aided()
        "This score does not count: the game had a pilot, a hint or a step back, or did not start \
         from the beginning."
        "本局不计入排行榜：用过自动驾驶、提示或悔棋，或者不是从头开始的。";
    short_help()
        "To play:\n  \
         xiangqi     Or gomoku, renju, snake: a new game. level=3 may follow\n  \
         h2e2  h8    A move\n  \
         undo  hint  Take a move back; get the best move\n  \
         resign      Or draw, or new to start again\n  \
         resume      Bring back the last game that you left; earlier lists them\n\
         To study:\n  \
         load FILE   Open a record; a position or a record can also be pasted\n  \
         save FILE   Save it, in the format of the extension\n  \
         tree        List the moves; goto 5 looks at the fifth\n  \
         comment     Write a note on the move\n  \
         review      Find the mistakes; go analyses, and solve proves a win\n  \
         puzzle FILE Solve the puzzles of a file or a folder\n\
         \"help all\" lists every command, \"help save\" explains one, and \"quit\" leaves."
        "下棋：\n  \
         象棋        或五子棋、连珠、贪吃蛇：开一局，后面可加 level=3\n  \
         炮二平五    走一着；五子棋如 h8\n  \
         悔棋  提示  退回一步；请引擎支招\n  \
         认输        或求和、新局\n  \
         继续        找回上一局；“以前”列出所有留下的对局\n\
         打谱：\n  \
         打开 文件   打开棋谱；也可直接粘贴局面或棋谱\n  \
         保存 文件   按扩展名决定的格式保存\n  \
         棋谱        列出着法；“转到 5”查看第 5 步\n  \
         注释        给这一着写注释\n  \
         复盘        找出失误；“分析”评估局面，“解题”寻找杀法\n  \
         做题 文件   逐题解答文件或文件夹里的习题\n\
         “帮助 全部”列出所有命令，“帮助 保存”详解一条命令，“退出”离开。";
    line_is_the_game()
        "This line is now the game, and the old one a variation."
        "对局改从这一路接着下，原来的着法记为变着。";
    moves_are_a_variation()
        "The game has ended, so these moves are a variation. \"playon\" makes them the game."
        "本局已结束，这些着法记为变着。输入 \"playon\" 可改从这一路接着下。";
    confirm_leaving(cause)
        "To leave would lose a game that could not be kept: {cause}. \"save FILE\" saves the one on the \
         board, \"earlier\" lists the others, and \"quit\" again leaves all the same."
        "现在退出会丢失未能保留的对局：{cause}。“保存 文件名”保存当前对局，“以前”列出其他对局；再输入一次“退出”则仍然退出。";
    plays_on() "The game goes on from here." "对局从这里接着下。";
    prompt_help()
        "At this prompt also:\n  hint       The best move, at full strength\n  \
         resume     Bring back the last game that you left\n  \
         earlier    List all that you left; \"resume 7\" brings back the seventh\n  \
         puzzle     Solve the puzzles of a file or a folder, one by one\n  \
         new        Start again, with the same settings\n  \
         xiangqi    Or gomoku, renju, snake: a game against the engine\n  \
         level 3    Or flip, or any other option, without \"set\"\n\
         A position or a record can be pasted."
        "在这里还可以输入：\n  \
         象棋  五子棋  连珠  贪吃蛇    开一局，由引擎执后手\n  \
         提示  悔棋  恢复  认输  求和  代走  等级 3  翻转  手数\n  \
         棋盘  棋谱  着法  局面  转到  后续  注释  标记  分析  复盘  解题  做题  停止\n  \
         新局  继续  以前  保存  打开  目录  开局库  查找  排行榜  英文  退出\n\
         也可以直接粘贴 FEN 局面或棋谱。";
    labelled(name, value) "{name}: {value}" "{name}：{value}";
}

impl Phrases {
    /// Lines to try first, each with what it does.
    pub fn first_commands(self) -> [(String, String); 5] {
        let locale = self.0;
        [
            (
                say!(locale, "newgame gomoku opponent=white level=3", "五子棋 level=3"),
                say!(locale, "five in a row, against the engine", "和引擎下五子棋"),
            ),
            (
                say!(locale, "newgame xiangqi opponent=black level=3", "象棋 level=3"),
                say!(locale, "Chinese chess, against the engine", "和引擎下象棋"),
            ),
            (
                say!(locale, "newgame snake", "贪吃蛇"),
                say!(locale, "Snake, a step at a time", "一步一步玩贪吃蛇"),
            ),
            (
                say!(locale, "help", "帮助"),
                say!(locale, "the main commands; Tab completes them", "常用命令；Tab 键可补全"),
            ),
            (say!(locale, "quit", "退出"), say!(locale, "or Ctrl-D", "或按 Ctrl-D")),
        ]
    }

    pub fn next_moves(self, moves: &[String]) -> String {
        let moves = one_of(moves, self.0);
        say!(self.0, " Next: {moves}.", "下一着：{moves}。")
    }

    /// `value` is as the protocol writes it.
    pub fn option_set(self, option: OptionName, value: &str) -> String {
        let name = self.option_name(option);
        let value = match option {
            OptionName::Language => say!(self.0, "English", "中文"),
            _ => self.setting_value(value),
        };
        let value = printable(&value);
        let gap = if value.starts_with(|first: char| first.is_ascii()) { " " } else { "" };
        say!(self.0, "{name} is now {value}.", "{name}已设为{gap}{value}。")
    }

    fn option_name(self, option: OptionName) -> String {
        match option {
            _ if self.0.language == Language::English => capitalised(option.name()),
            OptionName::Language => "语言".into(),
            OptionName::Opponent => "引擎所执的一方".into(),
            OptionName::Numbers => "手数".into(),
            OptionName::Notation => "记法".into(),
            OptionName::Flip => self.flip(),
            OptionName::Level => self.setting_name("level"),
            OptionName::Threads => "线程数".into(),
            OptionName::Hash => "置换表大小".into(),
            OptionName::MultiPv => "变化路数".into(),
            OptionName::Show => "自动显示棋盘".into(),
            OptionName::Style => "棋盘字符".into(),
            OptionName::Color => "彩色棋盘".into(),
            OptionName::Pilot => "自动驾驶".into(),
            OptionName::Observe => "观测输出".into(),
            OptionName::Book => "开局库".into(),
            OptionName::Analyst => "分析引擎".into(),
        }
    }

    pub fn how_to_move(self, game: GameKind) -> String {
        match game {
            GameKind::Snake => say!(
                self.0,
                "Type u, d, l or r, or a run such as uurr. \"auto all\" lets a pilot play.",
                "输入 上、下、左、右 或 u、d、l、r，可以连写，如 uurr。\"auto all\" 交给自动驾驶。",
            ),
            GameKind::Gomoku => say!(
                self.0,
                "Type a point, such as 7 8 or h8. \"hint\" helps; \"undo\" goes back.",
                "输入落点，如 7 8 或 h8。“提示”请引擎支招，“悔棋”退回一步。",
            ),
            GameKind::Xiangqi => say!(
                self.0,
                "Type two points, such as h2e2. \"hint\" helps; \"undo\" goes back.",
                "输入着法，如 炮二平五 或 h2e2。“提示”请引擎支招，“悔棋”退回一步。",
            ),
        }
    }

    /// Who plays the game that is called `name`.
    pub fn game_begun(self, name: &str, game: &NewGame) -> String {
        let level = game.level;
        match game.opponent_colour().map(|colour| self.of(&colour)) {
            Some(side) => say!(
                self.0,
                "{name}. The engine plays {side} at level {level}.",
                "{name}。引擎执{side}，等级 {level}。",
            ),
            None if game.kind().has_two_sides() => {
                say!(self.0, "{name}, for two people.", "{name}，双人对弈。")
            }
            None => self.sentence(name),
        }
    }

    /// Whose turn it is, the score or the result, as sentences.
    pub fn standing(self, view: &View, outcome: Option<Outcome>) -> String {
        let decision = match view {
            View::Gomoku(view) => view.opening.as_ref().and_then(|it| self.decision_to_type(it)),
            _ => None,
        };
        let standing = self.sentence(decision.unwrap_or_else(|| caption(view, None, self.0)));
        let Some(outcome) = outcome else { return standing };
        let result = self.outcome(view.kind(), outcome);
        match view {
            View::Snake(_) => say!(self.0, "{standing} {result}", "{standing}{result}"),
            _ => result,
        }
    }

    /// A move in the chosen notation, and as it can always be typed.
    pub fn both_ways(self, notated: &NotatedMove) -> String {
        let plain = notated.mv;
        match &notated.text {
            Some(text) if matches!(plain, AnyMove::Gomoku(_)) => text.clone(),
            Some(text) => say!(self.0, "{text} ({plain})", "{text}（{plain}）"),
            None => plain.to_string(),
        }
    }

    pub fn played(self, played: &Played) -> String {
        let side = played.by.map(|colour| self.of(&colour)).unwrap_or_default();
        if let Some(decided) = self.decided(&side, &played.mv) {
            return decided;
        }
        let mv = self.both_ways(&played.mv);
        let (captured, is_check) = match played.effect {
            Effect::Piece { captured, is_check } => (captured, is_check),
            _ => (None, false),
        };
        let capture = captured.map(|piece| self.capture(piece)).unwrap_or_default();
        let check = if is_check { say!(self.0, " Check!", "将军！") } else { String::new() };
        say!(self.0, "{side} plays {mv}{capture}.{check}", "{side}走 {mv}{capture}。{check}")
    }

    fn capture(self, piece: Piece) -> String {
        let name = kind_name(piece.kind, piece.side, self.0);
        let article = article(piece.kind);
        say!(self.0, " and takes {article} {name}", "，吃{name}")
    }

    pub fn seconds(self, time: std::time::Duration) -> String {
        let seconds = time.as_secs_f64();
        say!(self.0, "{seconds:.2} s", "{seconds:.2} 秒")
    }

    pub fn perft(self, perft: &Perft) -> String {
        let lines = self.lines(perft.nodes);
        let depth = perft.depth;
        let time = self.seconds(perft.time);
        let counted = say!(
            self.0,
            "{lines} at depth {depth}, in {time}.",
            "深度 {depth} 有 {lines}，用时 {time}。"
        );
        if !perft.is_stopped {
            return counted;
        }
        say!(self.0, "Stopped after {counted}", "已中止。到此为止，{counted}")
    }
}

/// In English, before the piece's name.
pub(super) fn article(kind: Kind) -> &'static str {
    match kind {
        Kind::General => "the",
        Kind::Advisor | Kind::Elephant => "an",
        _ => "a",
    }
}
