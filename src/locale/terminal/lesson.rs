//! What is said of puzzles, and the words that the prompt takes among them.

use super::prompt::article;
use crate::games::xiangqi::Piece;
use crate::locale::games::xiangqi::kind_name;
use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;
use crate::model::Colour;
use crate::session::{GuessVerdict, Guessed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonWord {
    /// Gives up, and shows the answer.
    Answer,
    Skip,
    /// Ends the lesson.
    Done,
}

impl LessonWord {
    /// In either language, whichever is chosen.
    pub fn named(line: &str) -> Option<Self> {
        match line.trim().to_ascii_lowercase().as_str() {
            "answer" | "give up" | "resign" | "答案" | "放弃" | "认输" => Some(Self::Answer),
            "skip" | "next" | "跳过" | "下一题" => Some(Self::Skip),
            "done" | "结束" => Some(Self::Done),
            _ => None,
        }
    }
}

phrases! {
    how_to_puzzle()
        "Type your move. \"hint\" helps, \"answer\" gives up, \"skip\" passes on, and \"done\" ends."
        "请输入你的着法。“提示”给线索，“答案”放弃本题，“跳过”换下一题，“结束”不再做题。";
    lesson_help()
        "Among puzzles:\n  A move     Your guess\n  \
         hint       The piece or the row; once more, the move\n  \
         answer     Give up, and see the solution\n  \
         skip       Go on to the next puzzle\n  \
         done       End the puzzles, and go back to your game\n\
         board, fen, legal, history and the options, such as flip, work as usual."
        "做题时可以输入：\n  着法    你的答案\n  \
         提示    先提示棋子或所在的行，再提示着法\n  \
         答案    放弃本题，查看解法\n  \
         跳过    换下一题\n  \
         结束    不再做题，回到原来的棋局\n\
         棋盘、局面、着法、翻转等照常可用。";
    puzzle_usage()
        "Name a file or a folder of puzzles: puzzle mates.pgn. game=5 starts at the fifth."
        "请给出习题文件或文件夹，如：做题 杀法.pgn。加上 game=5 则从第 5 题做起。";
    puzzles_title() "Solve puzzles" "做题";
    puzzles_advice()
        "A file of problems or games, or a folder at a second Enter. With game=5 after its name, it starts at the fifth."
        "习题或棋谱文件；在文件夹里再按一次回车即选整个文件夹。名字后加上 game=5 则从第 5 题做起。";
    puzzle_passed_over(number, cause) "Number {number} is no puzzle. {cause}" "第 {number} 题无法使用。{cause}";
    how_to_go_on() "← and → step through the answer. Enter goes on." "← → 逐着查看解法，回车做下一题。";
    no_puzzles() "There is no puzzle to set there." "那里没有可做的题。";
    not_in_lesson()
        "That has to wait until the puzzles are over: \"done\" ends them."
        "做题时不能这样做：输入“结束”可以退出做题。";
    puzzle_label(number) "puzzle {number}" "第 {number} 题";
    hint_of_row(row) "Hint: it is on row {row}." "提示：落在第 {row} 行。";
    refutation_heading() "The reply:" "对方的应法：";
    answer_heading() "The answer:" "答案：";
    records_own_line(moves)
        "The record has another line, which these comments are on: {moves}"
        "原谱的走法不同，以下是对这一路的注释：{moves}";
    good_but_not_recorded(mv)
        "{mv} is good too. The record goes another way:"
        "{mv} 也是好棋。原谱的走法是：";
    lesson_tally(solved, helped, missed, skipped)
        "Solved: {solved}. With help: {helped}. Missed: {missed}. Skipped: {skipped}."
        "独立解出 {solved} 题，经提示或重试解出 {helped} 题，未解出 {missed} 题，跳过 {skipped} 题。";
    tally_with_unusable(tally, records) "{tally} Unusable: {records}." "{tally}另有 {records} 题无法使用。";
    lesson_over(tally) "The puzzles are over. {tally}" "做题结束。{tally}";
    back_at_game() "Your game is as you left it." "已回到原来的棋局。";

    puzzles_found(puzzles, games)
        "Puzzles found: {puzzles}. Games searched: {games}."
        "在 {games} 局棋中找到 {puzzles} 道题。";
    out_is_input(file)
        "{file} has the games: give --out another file for the puzzles"
        "{file} 是要找题的棋谱：请用 --out 另给一个文件存放习题";
    puzzles_not_written(puzzles)
        "puzzles that were not written: {puzzles}. The native format holds both Xiangqi and Gomoku: --out puzzles.txt"
        "有 {puzzles} 道题未能写入。自有格式可以同时存放象棋和五子棋：--out puzzles.txt";
    not_searched(games)
        "games that could not be searched, or puzzles that could not be written: {games}"
        "有 {games} 局未能找题或写入";
}

impl Phrases {
    pub fn puzzle_heading(self, number: usize, count: Option<usize>) -> String {
        match count {
            Some(count) => {
                say!(self.0, "Puzzle {number} of {count}", "第 {number} 题，共 {count} 题")
            }
            None => say!(self.0, "Puzzle {number}", "第 {number} 题"),
        }
    }

    /// `moves` is the length of a proved win.
    pub fn puzzle_task(self, colour: Colour, moves: Option<usize>) -> String {
        let side = self.of(&colour);
        match moves {
            Some(moves) => {
                say!(self.0, "{side} to play, and win in {moves}.", "{side}先走，{moves} 步胜。")
            }
            None => say!(self.0, "Find {side}'s best moves.", "请找出{side}的最佳着法。"),
        }
    }

    pub fn guess_verdict(self, guessed: &Guessed) -> String {
        let mv = self.both_ways(&guessed.mv);
        match guessed.verdict {
            GuessVerdict::Solved => say!(self.0, "Solved!", "解出来了！"),
            GuessVerdict::Right if guessed.is_longer => {
                say!(self.0, "Right, though there is a quicker win.", "对，不过还有更快的胜法。")
            }
            GuessVerdict::Right => say!(self.0, "Right.", "对。"),
            GuessVerdict::Wrong if guessed.is_by_proof => {
                say!(
                    self.0,
                    "{mv} misses the forced win. Try again.",
                    "{mv} 错过了必胜的机会，请再想想。"
                )
            }
            GuessVerdict::Wrong => {
                say!(
                    self.0,
                    "There is better than {mv}. Try again.",
                    "还有比 {mv} 更好的着法，请再想想。"
                )
            }
        }
    }

    pub fn hint_of_piece(self, piece: Piece) -> String {
        let name = kind_name(piece.kind, piece.side, self.0);
        let article = article(piece.kind);
        say!(self.0, "Hint: move {article} {name}.", "提示：走{name}。")
    }

    pub fn puzzles_to_repeat(self, numbers: &[usize]) -> String {
        let numbers: Vec<String> = numbers.iter().map(usize::to_string).collect();
        let numbers = numbers.join(&say!(self.0, ", ", "、"));
        say!(self.0, "Worth another try: {numbers}.", "值得再做一遍的是第 {numbers} 题。")
    }
}
