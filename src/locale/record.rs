//! Records that were refused, and what was left out of others.

use super::outcome::{outcome_sentence, side_name};
use super::words::{Language, Locale, Words, display_in_english, one_of, say};
use crate::model::GameKind;
use crate::model::words::MAX_LINE_BYTES;
use crate::records::{
    Bracket, Content, Damage, Defect, FormatName, MAX_GAMES, MAX_TAGS, RecordError, RecordWarning,
    Skipped, Summary, Unfit, Wanted, max_nodes,
};

display_in_english!(RecordError);

fn format_name(format: &FormatName, locale: Locale) -> String {
    if *format == FormatName::Moves {
        say!(locale, "a move list", "着法列表")
    } else {
        format.to_string()
    }
}

fn too_many_tags(locale: Locale) -> String {
    say!(locale, "over {MAX_TAGS} tags", "超过 {MAX_TAGS} 个标签")
}

fn too_many_moves(game: GameKind, locale: Locale) -> String {
    let most = max_nodes(game);
    say!(locale, "over {most} moves", "超过 {most} 步棋")
}

fn line_too_long(locale: Locale) -> String {
    let mib = MAX_LINE_BYTES >> 20;
    say!(
        locale,
        "this game is too long to be read back: a line holds at most {mib} MiB",
        "棋局太长，无法再读入：一行最多 {mib} MiB",
    )
}

impl Words for RecordError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::NoGame => say!(
                locale,
                "no game found: expected a boardline save, PGN, WXF, XQF, CBR, CBL, DhtmlXQ, SGF, PSQ, RenLib, RIF or a list of moves such as \"h8 i9\"",
                "没有找到棋局：应为 boardline 存档、PGN、WXF、XQF、CBR、CBL、DhtmlXQ、SGF、PSQ、RenLib、RIF，或 \"h8 i9\" 这样的着法列表",
            ),
            Self::NoSuchGame { wanted, games } => say!(
                locale,
                "game {wanted}: expected a number from 1 to {games}, the games in this record",
                "没有第 {wanted} 局：这份棋谱共 {games} 局",
            ),
            Self::TooManyGames => say!(
                locale,
                "this file has over {MAX_GAMES} games, the most that one may have: split it",
                "文件里的棋局超过了上限 {MAX_GAMES} 局：请把它拆开",
            ),
            Self::NotARecord => say!(
                locale,
                "this is not a game record: it is neither text nor in a format that boardline reads (UTF-16 with no byte order mark needs encoding=utf-16le)",
                "这不是棋谱：既不是文本，也不是 boardline 能读的格式（不带 BOM 的 UTF-16 请加上 encoding=utf-16le）",
            ),
            Self::Diagram => say!(
                locale,
                "this is not a game record but a diagram: it holds no moves",
                "这是棋图，不是棋谱：里面没有着法",
            ),
            Self::OldLibrary => say!(
                locale,
                "this is a CBL of the old, compressed kind, which boardline cannot read: open it in CCBridge and save it again",
                "这是旧版的压缩 CBL 棋库，boardline 无法读取：请用象棋桥打开后重新保存",
            ),
            Self::Damaged { damage, can_salvage, guessed_encoding, .. } => {
                let mut why = damage.words(locale);
                if let Some(encoding) = guessed_encoding {
                    why += &say!(
                        locale,
                        "; the text was taken for {encoding}, and encoding=NAME chooses another",
                        "；文本是按 {encoding} 编码读的，可用 encoding=名称 另选",
                    );
                }
                if *can_salvage {
                    why += &say!(
                        locale,
                        "; salvage=on loads the game up to there",
                        "；加上 salvage=on 可读入此前的着法",
                    );
                }
                why
            }
            Self::Setting(error) | Self::UnknownFormat(error) => error.words(locale),
            Self::ReservedExtension(extension) => say!(
                locale,
                "boardline cannot write .{extension} files: the native format (.txt) holds every game",
                "boardline 不能写 .{extension} 文件：自有格式（.txt）可以保存任何棋局",
            ),
            Self::Unfit { what: what @ (Unfit::TooManyTags | Unfit::TooManyMoves(_)), .. } => {
                let what = what.words(locale);
                say!(
                    locale,
                    "this game has {what}, too many to be read back",
                    "这局棋{what}，存了也无法再读入"
                )
            }
            Self::Unfit { format, what } => {
                let format = format_name(format, locale);
                let what = what.words(locale);
                say!(
                    locale,
                    "{format} cannot hold {what}: the native format (.txt) holds every game",
                    "{format} 存不了{what}：自有格式（.txt）可以保存任何棋局",
                )
            }
            Self::TooLong => line_too_long(locale),
            Self::Binary(format) => say!(
                locale,
                "{format} is not text: \"save\" writes it to a file",
                "{format} 不是文本：请用 \"save\" 存成文件",
            ),
        }
    }
}

impl Words for Damage {
    fn words(&self, locale: Locale) -> String {
        let why = self.defect.words(locale);
        match self.line {
            Some(line) => say!(locale, "line {line}: {why}", "第 {line} 行：{why}"),
            None => why,
        }
    }
}

impl Words for Defect {
    fn words(&self, locale: Locale) -> String {
        let of_move = |written, ply, why: &str| {
            say!(locale, "move {written} (ply {ply}): {why}", "第 {ply} 步 {written}：{why}")
        };
        let over = |game, outcome| {
            let outcome = outcome_sentence(game, outcome, locale);
            say!(locale, "the game is over ({outcome})", "棋局已经结束（{outcome}）")
        };
        let past_limit = |what: String| {
            say!(locale, "this game has {what}, the most that one may have", "这局棋{what}的上限")
        };
        match self {
            Self::TooManyTags => past_limit(too_many_tags(locale)),
            Self::TooManyMoves(game) => past_limit(too_many_moves(*game, locale)),
            Self::Unclosed(bracket) => {
                let what = bracket.words(locale);
                say!(locale, "a {what} opens here and never closes", "从这里开始的{what}没有结束")
            }
            Self::Unexpected(found, wanted) => {
                let wanted = wanted.words(locale);
                say!(locale, "{found}: expected {wanted}", "{found}：应为{wanted}")
            }
            Self::OtherGame(found, wanted) => {
                let wanted = wanted.words(locale);
                say!(
                    locale,
                    "{found} is another game: expected {wanted}",
                    "{found} 是别的棋类：应为{wanted}"
                )
            }
            Self::Setting(error) => error.words(locale),
            Self::StartPosition(error) => {
                let why = error.words(locale);
                say!(locale, "the start position: {why}", "起始局面：{why}")
            }
            Self::IllegalMove { written, spelled, ply, error } => {
                let why = error.words(locale);
                let echo = say!(locale, "{spelled}: ", "{spelled}：");
                of_move(written, ply, why.strip_prefix(&echo).unwrap_or(&why))
            }
            Self::MoveAfterEnd { written, ply, game, outcome } => {
                of_move(written, ply, &over(*game, *outcome))
            }
            Self::CutShort => say!(locale, "the file is cut short", "文件不完整"),
            Self::OffBoard => say!(locale, "a move is off the board", "有一步棋走到了棋盘之外"),
            Self::LostRecord => say!(
                locale,
                "the library's index points at no record",
                "棋库的索引所指之处没有棋谱",
            ),
            Self::NewerVersion { found, newest } => say!(
                locale,
                "this save is version {found}, and this release reads up to {newest}",
                "这份存档是第 {found} 版，而本程序最高只能读第 {newest} 版",
            ),
            Self::Foreign(line) => say!(
                locale,
                "{line} has no place in a save, which holds only the commands that \"save\" writes; \"boardline FILE\" runs any script",
                "存档里不该有 {line}：存档只含 \"save\" 写出的命令；运行其他脚本请用 \"boardline 文件名\"",
            ),
            Self::LongLine => line_too_long(locale),
            Self::Refused(error) => error.words(locale),
            Self::MovesAfterEnd { played, more } => say!(
                locale,
                "the game is over after move {played}, and {more} more follow",
                "棋局在第 {played} 步已经结束，后面却还有 {more} 步",
            ),
        }
    }
}

impl Words for Bracket {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Tag => say!(locale, "tag", "标签"),
            Self::Comment => say!(locale, "comment", "注释"),
            Self::Variation => say!(locale, "variation", "变着"),
            Self::Game => say!(locale, "game", "棋局"),
            Self::Value => say!(locale, "value", "属性值"),
        }
    }
}

impl Words for Wanted {
    fn words(&self, locale: Locale) -> String {
        match *self {
            Self::MoveNotBracket => {
                say!(locale, "a move, as no variation is open", "着法，因为这里不在变着之中")
            }
            Self::XiangqiVariant => say!(locale, "the variant xiangqi", " xiangqi"),
            Self::PieceList => {
                say!(locale, "64 digits, two for each piece", " 64 位数字，每个棋子两位")
            }
            Self::FourDigits => say!(locale, "a move, as four digits", "着法，写成四位数字"),
            Self::KnownLine => {
                say!(locale, "a line and a ply that the record has", "棋谱里已有的分支和步数")
            }
            Self::ListedPoint => say!(locale, "a point, such as h8", "落点，如 h8"),
            Self::PsqMove => {
                say!(locale, "a move, as column,row,milliseconds", "着法，写成“列,行,毫秒”")
            }
            Self::SgfGomoku => say!(locale, "GM[4], Gomoku", " GM[4]，即五子棋"),
            Self::SgfProperty => say!(locale, "a property, such as B[hh]", "属性，如 B[hh]"),
            Self::SgfPoint => say!(locale, "a point, such as hh", "落点，如 hh"),
            Self::SgfSize => say!(
                locale,
                "a size up to 26, as in SZ[15] or SZ[20:15]",
                "不超过 26 的棋盘大小，如 SZ[15] 或 SZ[20:15]",
            ),
            Self::SetupBeforeMoves => {
                say!(locale, "stones to be set up before the moves", "先摆子，后行棋")
            }
            Self::MoveOf(side) => {
                let side = side_name(GameKind::Gomoku, side, locale);
                say!(locale, "a move of {side}'s", "{side}的着法")
            }
        }
    }
}

impl Words for Unfit {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Game { found, only } => {
                let name = |game: &GameKind| match locale.language {
                    Language::English => game.name().to_owned(),
                    Language::Chinese => game.words(locale),
                };
                let found = name(found);
                let only = name(only);
                say!(locale, "{found}, only {only}", "{found}，只能存{only}")
            }
            Self::Setting(key, value) => say!(locale, "{key}={value}", " {key}={value}"),
            Self::SetUp => say!(locale, "a position that was set up", "摆出来的局面"),
            Self::Resignation => say!(locale, "a resignation", "认输"),
            Self::NoMoves => say!(locale, "a game with no moves", "没有着法的棋局"),
            Self::TooManyTags => too_many_tags(locale),
            Self::TooManyMoves(game) => too_many_moves(*game, locale),
            Self::Pass => say!(locale, "a pass", "停着"),
        }
    }
}

impl Words for Content {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Moves => say!(locale, "moves", "着法"),
            Self::Variations => say!(locale, "variations", "变着"),
            Self::Comments => say!(locale, "comments", "注释"),
            Self::Marks => say!(locale, "marks", "评注符号"),
            Self::Properties => {
                say!(locale, "labels and other SGF properties", "盘面标记等 SGF 属性")
            }
            Self::Endings => say!(locale, "results of other lines", "其他分支的结果"),
            Self::Tags => say!(locale, "tags", "标签"),
            Self::Opening => {
                say!(locale, "the opening rule and its decisions", "开局规则及其各项选择")
            }
            Self::Clocks => say!(locale, "clocks", "计时"),
            Self::Rule => say!(locale, "rule", "规则"),
            Self::Result => say!(locale, "result", "结果"),
            Self::FinalPasses => say!(locale, "passes at the end", "末尾的“停一手”"),
            Self::MoveCounts => say!(locale, "starting move counts", "起始局面的回合数"),
        }
    }
}

impl Words for RecordWarning {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::TakenAsGomoku(claim) => say!(
                locale,
                "{claim} names another game, but the record was read as Gomoku, which is GM[4]",
                "{claim} 表示别的棋类，这份棋谱已按五子棋（GM[4]）读入",
            ),
            Self::Overruled { stated, game, outcome } => {
                let outcome = outcome_sentence(*game, *outcome, locale);
                say!(
                    locale,
                    "the record says {stated}, but the board's result holds ({outcome})",
                    "棋谱所记的结果是 {stated}，现以盘面为准（{outcome}）",
                )
            }
            Self::VariationCut(damage) => {
                let why = damage.words(locale);
                say!(locale, "a variation was cut short: {why}", "有一路变着被截断：{why}")
            }
            Self::MoreVariationsCut(count) => {
                say!(locale, "more variations were cut short: {count}", "另有 {count} 路变着被截断")
            }
            Self::CutShort => say!(
                locale,
                "the file ends where it promises another move: some may be missing",
                "文件标明还有着法，却已经结束：可能有所缺失",
            ),
            Self::Leftovers => say!(
                locale,
                "the file goes on after its last move, and the rest was not read",
                "最后一着之后文件还有内容，未能读入",
            ),
            Self::Undecodable { line, encoding } => say!(
                locale,
                "line {line} has characters that are damaged, or not {encoding}: encoding=NAME chooses another",
                "第 {line} 行有字符已损坏，或不是 {encoding} 编码：可用 encoding=名称 另选",
            ),
            Self::Salvaged(damage) => {
                let why = damage.words(locale);
                say!(locale, "loaded as far as the damage: {why}", "只读到损坏处为止：{why}")
            }
            Self::LeftOut { format, what } => {
                let format = format_name(format, locale);
                let what = one_of(what.iter().map(|content| content.words(locale)), locale);
                say!(
                    locale,
                    "{format} cannot hold this game's {what}, which were left out: the native format (.txt) holds everything",
                    "{format} 存不了这局棋的{what}，已略去：自有格式（.txt）可以完整保存",
                )
            }
        }
    }
}

impl Words for Skipped {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::ForbiddenMove => say!(locale, "the forbidden move that lost", "导致输棋的禁手"),
            Self::Glyphs => say!(locale, "signs that judge a position", "局面评价符号"),
            Self::Labels => say!(locale, "labels and bookmarks", "盘面标记和书签"),
            Self::Notes => say!(locale, "the script's # notes", "脚本里以 # 开头的备注"),
            Self::OccupiedMove => {
                say!(locale, "the move onto a stone that lost", "下在已有棋子处而输棋的一手")
            }
            Self::Passes => say!(locale, "passes at the end", "末尾的“停一手”"),
            Self::Rule => say!(locale, "a rule that boardline lacks", "boardline 不支持的规则"),
        }
    }
}

impl Words for Summary {
    fn words(&self, locale: Locale) -> String {
        let Self { game, games, moves, .. } = self;
        let plural = if *moves == 1 { "" } else { "s" };
        let mut text = match locale.language {
            Language::English if *games > 1 => {
                format!("Loaded game {game} of {games}: {moves} move{plural}")
            }
            Language::English => format!("Loaded {moves} move{plural}"),
            Language::Chinese if *games > 1 => {
                format!("已读入第 {game} 局（共 {games} 局），{moves} 步")
            }
            Language::Chinese => format!("已读入 {moves} 步"),
        };
        if !self.skipped.is_empty() {
            let skipped = one_of(self.skipped.iter().map(|kind| kind.words(locale)), locale);
            text += &say!(locale, ", without {skipped}", "，略去了{skipped}");
        }
        text
    }
}
