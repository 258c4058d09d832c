//! What is said of a collection's games, and of a book's moves.

use crate::library::{GameFacts, Query, Reached, Tally};
use crate::locale::outcome::side_name;
use crate::locale::shared::{Phrases, phrases};
use crate::locale::words::say;
use crate::model::{GameKind, GameResult, printable};

phrases! {
    game_of_file(file, game) "{file}: game {game}" "{file}：第 {game} 局";
    converted(games, files)
        "Games converted: {games}. Files written: {files}."
        "已转换 {games} 局，写入 {files} 个文件。";
    printed(games) "Games converted: {games}." "已转换 {games} 局。";
    passed_over(games) "Games that do not match: {games}." "有 {games} 局不符合条件。";
    copies_left_out(games) "Copies left out: {games}." "已去掉 {games} 局重复的棋局。";
    none_match(games)
        "no game matches --where, of {games} that were read: nothing was written"
        "读到的 {games} 局都不符合 --where 的条件，没有写入任何内容";
    not_analysed(count) "lines or files that could not be analysed: {count}" "有 {count} 处未能分析";
    no_positions() "the input has no position" "输入中没有任何局面";
    time_to_go(percent, time) "{percent}%, {time} left" "{percent}%，还需 {time}";
    empty_range(first, end)
        "--range {first}..{end} starts after the end of the input: it counts from 0"
        "--range {first}..{end} 的起点已超出输入的末尾：编号从 0 开始";
    not_converted(games) "games that could not be converted: {games}" "有 {games} 局未能转换";
    not_reviewed(games) "games that could not be reviewed or written: {games}" "有 {games} 局未能复盘或写入";
    output_failed(cause) "cannot write the output: {cause}" "无法写入标准输出：{cause}";
    nothing_listed() "No game was found." "没有找到棋局。";
    no_book() "There is no book: \"set book <path>\" takes one." "还没有开局库：请用 \"set book <路径>\" 指定。";
    opening_named(name, code) "{name} ({code})" "{name}（{code}）";
    no_opening() "These moves make no opening that has a name." "这些着法没有对应的布局名称。";
    out_of_book() "The book has no move from here." "开局库里没有这个局面。";
    nothing_matches() "No game matches the filter." "没有符合条件的棋局。";
    no_match_goes_on() "No game that matches the filter has a move from here." "符合条件的棋局里没有这个局面。";
    how_to_open(load, goto) "To open the first there: {load}, and then {goto}" "要打开第一局的这个局面：先 {load}，再 {goto}";
    more_found(first, last, next) "These are {first} to {last}: from={next} lists more." "以上是第 {first} 到 {last} 局，加上 from={next} 继续列出。";
}

impl Phrases {
    /// The players, the result, the length, and what else is known.
    pub fn game_facts(self, facts: &GameFacts) -> String {
        let players: Vec<&str> = facts.players.iter().map(|(_, name)| name.as_str()).collect();
        let result = facts.result.and_then(|result| match result {
            GameResult::Win(winner) => {
                let winner = side_name(facts.kind, winner, self.0);
                Some(say!(self.0, "{winner} won", "{winner}胜"))
            }
            GameResult::Draw => Some(say!(self.0, "drawn", "和棋")),
            GameResult::Won | GameResult::Lost | GameResult::Stopped => None,
        });
        let plies = facts.plies;
        let length = match plies {
            1 => say!(self.0, "1 ply", "1 步"),
            _ => say!(self.0, "{plies} plies", "{plies} 步"),
        };
        let parts = [
            facts.title.clone(),
            if players.is_empty() { None } else { Some(players.join(" – ")) },
            result,
            Some(length),
            facts.event.clone(),
            facts.date.clone(),
            facts.opening.map(|opening| opening.to_string()),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        printable(&parts.join(&say!(self.0, ", ", "，"))).into_owned()
    }

    pub fn games_listed(self, games: usize) -> String {
        match games {
            1 => say!(self.0, "Listed 1 game that matches.", "已列出 1 局符合条件的棋局。"),
            _ => say!(
                self.0,
                "Listed {games} games that match.",
                "已列出 {games} 局符合条件的棋局。"
            ),
        }
    }

    pub fn games_found(self, games: usize, query: &Query) -> String {
        let what = if query.is_by_material {
            say!(self.0, "this material", "这样的子力")
        } else {
            say!(self.0, "this position", "这个局面")
        };
        match (games, query.filter.is_empty()) {
            (0, true) => say!(self.0, "No game reaches {what}.", "没有棋局出现过{what}。"),
            (0, false) => {
                say!(
                    self.0,
                    "No game that matches reaches {what}.",
                    "符合条件的棋局都没有出现过{what}。"
                )
            }
            (1, true) => say!(self.0, "1 game reaches {what}.", "有 1 局出现过{what}。"),
            (1, false) => {
                say!(
                    self.0,
                    "1 game that matches reaches {what}.",
                    "有 1 局符合条件的棋局出现过{what}。"
                )
            }
            (_, true) => say!(self.0, "{games} games reach {what}.", "有 {games} 局出现过{what}。"),
            (_, false) => say!(
                self.0,
                "{games} games that match reach {what}.",
                "有 {games} 局符合条件的棋局出现过{what}。",
            ),
        }
    }

    /// Where in a game `find` has found the position.
    pub fn reached(self, Reached { ply, node, is_turned }: Reached, game: GameKind) -> String {
        let mut parts = vec![match ply {
            0 => say!(self.0, "at the start", "起始局面"),
            _ => say!(self.0, "at ply {ply}", "第 {ply} 步"),
        }];
        if let Some(node) = node {
            let node = node.number();
            parts.push(say!(self.0, "in a variation (node={node})", "在变着中（node={node}）"));
        }
        if is_turned && game == GameKind::Xiangqi {
            parts.push(say!(self.0, "mirrored", "左右对称"));
        } else if is_turned {
            parts.push(say!(self.0, "mirrored or turned", "经翻转或旋转"));
        }
        parts.join(&say!(self.0, ", ", "，"))
    }

    pub fn tally(self, Tally { games, wins, draws, losses }: Tally) -> String {
        let noun = if games == 1 { "game" } else { "games" };
        say!(
            self.0,
            "{games:>6} {noun}: {wins} won, {draws} drawn, {losses} lost",
            "{games:>6} 局：胜 {wins}，和 {draws}，负 {losses}",
        )
    }
}
