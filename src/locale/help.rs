//! `help` for commands and options.

use strum::VariantNames;

use super::words::{Locale, one_of, say};
use crate::model::{Domain, GameKind};
use crate::records::Format;
use crate::session::{CommandName, OptionInfo, OptionName};

fn summary(command: CommandName, locale: Locale) -> String {
    use CommandName as C;
    match command {
        C::NewGame => say!(locale, "Start a game", "开一局"),
        C::Move => {
            say!(locale, "Play moves; the word \"move\" may be left out", "走棋；\"move\" 可以省略")
        }
        C::Place => say!(locale, "Place a Gomoku stone", "下一颗五子棋的子"),
        C::Auto => say!(locale, "Let the engine play n moves", "让引擎代走 n 步"),
        C::Go => {
            say!(locale, "Ask for the best move, without playing it", "请引擎给出最佳着法，但不走")
        }
        C::Stop => say!(locale, "End all thinking asked for so far", "让引擎停止思考"),
        C::Undo => {
            say!(locale, "Take back n plies, or your last move", "悔 n 步，或悔自己的上一着")
        }
        C::Redo => say!(locale, "Play again what was taken back", "恢复悔掉的着法"),
        C::Resign => say!(locale, "Give up the game", "认输"),
        C::Draw => say!(locale, "Agree a draw, or offer the engine one", "议和，或向引擎提和"),
        C::Clocks => {
            say!(
                locale,
                "Set both clocks, the opener's first; or pause them",
                "设定双方的剩余时间（先手方在前），或暂停、继续计时"
            )
        }
        C::Forfeit => say!(locale, "Rule a loss on time", "判一方超时负"),
        C::Legal => say!(locale, "List the legal moves", "列出合法着法"),
        C::Board => say!(locale, "Draw the board", "画出棋盘"),
        C::Show => say!(locale, "The same as board", "同 board"),
        C::State => say!(locale, "Give all that a GUI needs to draw", "给出界面绘图所需的全部信息"),
        C::History => say!(locale, "List the moves played", "列出已走的着法"),
        C::Fen => say!(locale, "Give the position on one line", "用一行文字给出局面"),
        C::Position => say!(locale, "Set up a position", "摆出一个局面"),
        C::Goto => say!(locale, "Look at another move; nothing is lost", "转到另一着，不改动棋谱"),
        C::Tree => say!(
            locale,
            "List every move, with variations and comments",
            "列出全部着法，连同变着和注释"
        ),
        C::Try => {
            say!(locale, "Try a line; the game stays where it is", "试走一路变着，对局停在原处")
        }
        C::Variation => say!(
            locale,
            "Add a line here; the engine does not answer",
            "在此添加一路变着，引擎不应着"
        ),
        C::Comment => {
            say!(locale, "Comment on this move, or clear its comment", "给这一着写注释，或清除注释")
        }
        C::Mark => say!(locale, "Mark this move", "给这一着加评注符号"),
        C::Label => {
            say!(
                locale,
                "Write on a point of this position, or clear it",
                "在当前局面的某一点加标记，或清除标记"
            )
        }
        C::Next => say!(
            locale,
            "List the tree's moves from this position, by any move order",
            "列出棋谱在当前局面的着法，不论次序和方向"
        ),
        C::Merge => say!(
            locale,
            "Add the games of a file or a folder to this tree",
            "把文件或文件夹里的棋局并入本棋谱"
        ),
        C::Transform => {
            say!(locale, "Mirror the whole tree, or rotate it", "左右翻转或旋转整份棋谱")
        }
        C::Promote => say!(locale, "Make this line the main line", "把这一路升为主线"),
        C::PlayOn => say!(locale, "Go on with the game from here", "从这里接着下"),
        C::Mode => say!(
            locale,
            "Play, look back or study, as a GUI does",
            "像图形界面那样切换对弈、回看和研究"
        ),
        C::MoveList => {
            say!(locale, "List the moves as a GUI shows them", "按图形界面的排法列出着法")
        }
        C::Delete => {
            say!(locale, "Remove this move and all that follows it", "删除这一着及其后的全部着法")
        }
        C::Tags => {
            say!(locale, "List the players, the event and other tags", "列出棋手、赛事等标签")
        }
        C::Tag => say!(locale, "Set a tag, or clear it", "设置或清除一个标签"),
        C::Use => say!(locale, "Turn to another game, keeping this one", "切换到另一局，本局保留"),
        C::Review => say!(
            locale,
            "Grade each move, and find where the game was lost",
            "复盘：给每一着打分，找出败着"
        ),
        C::Solve => say!(locale, "Prove a win, a loss or a draw", "解题：证明胜、负或和"),
        C::Guess => say!(
            locale,
            "Try a puzzle's next move, and have it judged",
            "做题：答出下一着，由引擎判对错"
        ),
        C::Reveal => say!(locale, "Show the line that the guesses are to find", "给出这道题的正解"),
        C::Perft => {
            say!(locale, "Count the lines of play of a given length", "统计给定步数的变化总数")
        }
        C::Eval => say!(locale, "Judge the position without searching", "不经搜索，直接给局面评分"),
        C::Set => say!(locale, "Change an option", "修改选项"),
        C::SetOption => say!(locale, "The same as set", "同 set"),
        C::Settings => say!(
            locale,
            "Give this game's settings, or those a game takes",
            "给出本局的设置，或某个游戏可用的设置"
        ),
        C::Save => say!(
            locale,
            "Save the game, in the format of the extension",
            "保存棋谱，格式由扩展名决定"
        ),
        C::Load => say!(
            locale,
            "Open a saved game or another program's record",
            "打开存档或其他软件的棋谱"
        ),
        C::Export => say!(locale, "Give the game's record as text", "以文本给出棋谱"),
        C::Import => say!(locale, "Open a record from its text", "从文本打开棋谱"),
        C::List => say!(locale, "List the games of a file or a folder", "列出文件或文件夹里的棋局"),
        C::Book => {
            say!(locale, "List the opening book's moves from here", "列出开局库在当前局面的着法")
        }
        C::Find => {
            say!(
                locale,
                "List the book's games that reach this position",
                "列出开局库里走到当前局面的棋局"
            )
        }
        C::Opening => say!(locale, "Name the opening that has been played", "给出所走布局的名称"),
        C::Scores => say!(locale, "List the best Snake scores", "列出贪吃蛇排行榜"),
        C::Expect => {
            say!(locale, "Run a command, and check its reply", "执行一条命令，并核对它的回复")
        }
        C::Hello => say!(locale, "List the games, commands and options", "列出游戏、命令和选项"),
        C::IsReady => say!(
            locale,
            "Answer readyok once earlier commands are done",
            "此前的命令完成后回答 readyok"
        ),
        C::Help => say!(locale, "Explain a command or a game", "说明某条命令或某个游戏"),
        C::Quit => say!(locale, "Leave", "退出"),
    }
}

pub fn overview(commands: &[CommandName], locale: Locale) -> String {
    let row =
        |&command: &CommandName| format!("  {:<10} {}\n", command.name(), summary(command, locale));
    let rows: String = commands.iter().map(row).collect();
    let games = one_of(GameKind::VARIANTS, locale);
    let example = "  newgame gomoku opponent=white level=3\n  place 7 8";
    say!(
        locale,
        "Commands, one a line:\n{rows}\"help\" and a command, or {games}, tells more.\n\
         Example:\n{example}",
        "命令（每行一条）：\n{rows}在 \"help\" 后加上命令名，或 {games}，可看详细说明。\n\
         示例：\n{example}",
    )
}

pub fn command_help(command: CommandName, options: &[OptionInfo], locale: Locale) -> String {
    let summary = summary(command, locale);
    let example = command.example();
    let lines = [
        Some(command.usage()),
        Some(say!(locale, "{summary}.", "{summary}。")),
        details(command, options, locale),
        Some(say!(locale, "Example: {example}", "示例：{example}")),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn details(command: CommandName, options: &[OptionInfo], locale: Locale) -> Option<String> {
    use CommandName as C;
    Some(match command {
        C::NewGame => {
            let games = one_of(GameKind::VARIANTS, locale);
            say!(
                locale,
                "The games are {games}; \"help snake\" lists its settings.",
                "可选 {games}；\"help snake\" 之类会列出各游戏的设置。",
            )
        }
        C::Go | C::Auto => say!(
            locale,
            "Limits: depth N, nodes N, movetime MS, mate N, level N, and a clock (wtime, btime,\n\
             winc, binc, movestogo). With none, the game's level decides. \"go infinite\" thinks\n\
             until the next command, and \"go searchmoves h2e2 b0c2\" only of those moves.\n\
             \"random\" takes any legal move (in Snake, a safe one), by the game's seed.",
            "限制：depth N（深度）、nodes N（节点数）、movetime MS（毫秒）、mate N（N 步杀）、\n\
             level N（等级），以及棋钟（wtime、btime、winc、binc、movestogo）。不给限制时按本局\n\
             的等级。\"go infinite\" 一直想到下一条命令；\"go searchmoves h2e2 b0c2\" 只想这几着。\n\
             \"random\" 按本局的种子随机取一个合法着法（贪吃蛇取安全的走法）。",
        ),
        C::Label => say!(
            locale,
            "Boards and diagrams show labels. Native saves, SGF and RenLib keep them.",
            "棋盘和棋图都会显示标记；自有格式、SGF 和 RenLib 可以保存标记。",
        ),
        C::Next => say!(
            locale,
            "It also finds the position where it lies mirrored or turned, and gives the moves as they\n\
             lie on this board. \"goto node=N\" goes to where one is in the tree.",
            "翻转或旋转后相同的局面也算在内，着法按当前棋盘的方向给出。\n\
             \"goto node=编号\" 可转到某一着在棋谱中的位置。",
        ),
        C::Merge => say!(
            locale,
            "Each game is turned so as to share the most with the tree, and brings its comments, marks\n\
             and labels. The filters are those of \"list\".",
            "每局棋都会转到与本棋谱重合最多的方向，注释、评注符号和盘面标记一并带入。\n\
             筛选条件与 \"list\" 相同。",
        ),
        C::Transform => say!(
            locale,
            "mirror goes from left to right; rotate, in Gomoku, is a quarter turn clockwise. Points\n\
             that comments name stay as they were written. \"set flip on\" only changes the view.",
            "mirror 是左右翻转；rotate（仅五子棋）是顺时针旋转 90 度。注释里提到的坐标保持原样。\n\
             只想换个方向看棋盘，请用 \"set flip on\"。",
        ),
        C::Mode => say!(
            locale,
            "In a game with a mode, the opponent moves only for \"auto\", and in study moves are tried\n\
             for both sides. \"mode play\" goes back to the game, and \"mode none\" ends all this.",
            "设定模式后，对手只在收到 \"auto\" 时走棋；研究模式下可以替双方试走。\n\
             \"mode play\" 回到对局，\"mode none\" 取消模式。",
        ),
        C::Tree => say!(
            locale,
            "node= starts at that node, and depth= goes so many plies below it.",
            "node= 指定从哪个节点列起，depth= 指定向下列出几步。",
        ),
        C::Guess => say!(
            locale,
            "Where a win is proved, every move that keeps one is right. Elsewhere the record's move\n\
             is, and any that loses under 5 expected points. A right move is played as analysis,\n\
             with the best defence. A wrong one is refuted, and not played.",
            "已证明能胜的局面，凡能保持必胜的着法都算对；其他局面，原谱的着法和胜率损失不到\n\
             5% 的着法算对。答对则连同最顽强的应着一起记为分析；答错则给出反驳，不走棋。",
        ),
        C::Expect => say!(
            locale,
            "It fails unless one line has that keyword, those first words and those keys. The\n\
             command is \"state\" by default, and what it did stays done. \"expect error <code>\"\n\
             asks that the command fail so.",
            "回复中须有一行具备给定的关键字、开头的词和各键值，否则报错。命令默认为 \"state\"，\n\
             无论是否相符，它的效果都会保留。\"expect error <错误码>\" 要求命令以该错误失败。",
        ),
        C::Undo | C::Redo | C::Goto => say!(
            locale,
            "\"goto\" only looks. \"undo\" takes a move out of the record, unless it has a comment,\n\
             a mark or moves after it. A different move played earlier on starts a variation.",
            "\"goto\" 只是查看。\"undo\" 会把着法从棋谱中撤掉，带注释、符号或后续着法的除外。\n\
             回到前面改走别的着法，就成为变着。",
        ),
        C::Position => say!(
            locale,
            "The FEN is of the current game, as \"fen\" gives it:\n  \
             position fen 4k4/9/9/9/9/9/9/9/R8/1R1K5 w",
            "FEN 须属于当前的游戏，格式与 \"fen\" 给出的相同：\n  \
             position fen 4k4/9/9/9/9/9/9/9/R8/1R1K5 w",
        ),
        C::Review => say!(
            locale,
            "\"annotate\" writes marks, scores and better lines into the game, and keeps what people\n\
             wrote. Limits are for each move: nodes N, depth N, movetime MS.\n\
             In Snake it names the last step at which the game could have been saved.",
            "\"annotate\" 把评注符号、评分和更好的变化写入棋谱，原有的注释保持不变。\n\
             限制针对每一着：nodes N、depth N、movetime MS。\n\
             在贪吃蛇中，它指出最后一次还能挽救这一局的那一步。",
        ),
        C::Solve => say!(
            locale,
            "Xiangqi can be solved by checks alone, and Gomoku by fours (vcf) or threats (vct).\n\
             \"annotate\" adds the solution to the game. Limits: nodes N, movetime MS, mate N.",
            "象棋可只算连将杀（checks）；五子棋可算连续冲四（vcf）或连续进攻（vct）。\n\
             \"annotate\" 把解法写入棋谱。限制：nodes N、movetime MS、mate N。",
        ),
        C::Save | C::Load | C::Export | C::Import => {
            let formats = textwrap::fill(&Format::NAMES.join(", "), 72);
            say!(
                locale,
                "Formats: {formats}.\nEvery game has native, which keeps everything, and svg, a \
                 diagram.\nThe others are Xiangqi's or Gomoku's; html is a page to print, and sheet a puzzle.\nPut a path with spaces in double quotes.",
                "格式：{formats}。\nnative 适用于所有游戏，且不丢任何内容；svg 是当前局面的棋图。\n\
                 其余格式分属象棋和五子棋；html 是供打印的棋谱，sheet 是习题。\n\
                 含空格的路径请用英文双引号括起。",
            )
        }
        C::List => say!(
            locale,
            "\"load <file> game=N\" opens one. A filter is any of player=, red=, black=, white=,\n\
             event= and text=, which take any part of a name or a tag in any case or script;\n\
             result=, such as red-wins; since= and until=, a year or a date; and code=, of an opening.",
            "\"load <文件> game=N\" 打开其中一局。筛选条件有：player=、red=、black=、white=、\n\
             event=、text=，只需给出名称或标签的一部分，不分大小写和繁简；result=，如 red-wins；\n\
             since= 和 until=，给出年份或日期；code=，给出开局编号。",
        ),
        C::Find => say!(
            locale,
            "It looks in the games of \"set book <path>\", mirrored or turned too, and counts copies once.\n\
             With material, the same pieces may stand anywhere. \"load <file> game=N\" and then\n\
             \"goto <ply>\" open one there. \"help list\" has the filters.",
            "在 \"set book <路径>\" 指定的棋局里查找，对称的局面也算，重复的棋局只算一局。\n\
             加上 material 则只看子力，不看位置。先 \"load <文件> game=N\" 再 \"goto <步数>\" 即可打开。\n\
             筛选条件见 \"help list\"。",
        ),
        C::Book => say!(
            locale,
            "\"set book <path>\" takes the games of a file or a folder as the book, from which go,\n\
             auto and the opponent then play. Results are those of the side that moves.\n\
             With a filter, only the games that match count: \"help list\" has the filters.",
            "\"set book <路径>\" 把文件或文件夹里的棋局用作开局库，go、auto 和引擎对手都会采用。\n\
             胜负按走这步棋的一方统计。给出筛选条件则只统计符合的棋局，条件见 \"help list\"。",
        ),
        C::Opening => say!(
            locale,
            "It names the line to the cursor: D1 to I13 in Renju and Gomoku, from the third stone,\n\
             and the ECCO family in Xiangqi. The filter code= finds the games of an opening.",
            "按走到当前局面的着法命名：五子棋从第三手起为 D1 至 I13，象棋为 ECCO 的大类。\n\
             筛选条件 code= 可以找出某种布局的棋局。",
        ),
        C::Set | C::SetOption => {
            options.iter().map(|option| option_row(option, locale)).collect::<Vec<_>>().join("\n")
        }
        _ => return None,
    })
}

fn option_row(option: &OptionInfo, locale: Locale) -> String {
    let values = match option.domain {
        Domain::Number { min, max } => say!(locale, "{min} to {max}", "{min} 到 {max}"),
        Domain::Other => say!(locale, "a path, or none", "路径，或 none"),
        domain => domain.choices().join("|"),
    };
    format!("  {:<9} {} ({values})", option.name.name(), about_option(option.name, locale))
}

fn about_option(option: OptionName, locale: Locale) -> String {
    use OptionName as O;
    match option {
        O::Threads => say!(locale, "search threads", "搜索线程数"),
        O::Hash => say!(locale, "the hash table's size in MiB", "置换表的大小（MiB）"),
        O::MultiPv => say!(locale, "how many best lines go reports", "go 给出几路最佳变化"),
        O::Show => say!(locale, "print the board after each change", "每次变动后画出棋盘"),
        O::Style => say!(locale, "the characters that boards are drawn with", "画棋盘所用的字符"),
        O::Color => say!(locale, "draw boards in colour", "彩色棋盘"),
        O::Flip => say!(locale, "turn the board round", "翻转棋盘"),
        O::Notation => say!(locale, "add text= to moves, in this notation", "着法的记法，见 text="),
        O::Numbers => say!(locale, "number the Gomoku stones", "给五子棋的棋子标上手数"),
        O::Opponent => {
            say!(locale, "the side that the engine plays in this game", "本局引擎执哪一方")
        }
        O::Level => say!(locale, "how well the engine plays in this game", "本局引擎的等级"),
        O::Pilot => {
            say!(locale, "who steers for go and auto in this game", "本局 go 和 auto 的策略")
        }
        O::Observe => {
            say!(locale, "end each change with state and legal", "每次变动后附上 state 和 legal")
        }
        O::Book => {
            say!(locale, "games to open from: a file or a folder", "用作开局库的文件或文件夹")
        }
        O::Analyst => say!(
            locale,
            "who thinks: boardline, or the program of --engine",
            "由谁思考：boardline，或 --engine 指定的程序",
        ),
        O::Language => say!(locale, "the language of help and messages", "帮助和提示所用的语言"),
    }
}
