//! Records that were refused, and what was left out of others, in Chinese.

use super::outcome::{outcome_sentence, side_name};
use super::words::{Language, Locale, Words, one_of, say};
use crate::model::GameKind;
use crate::model::words::MAX_LINE_BYTES;
use crate::records::{
    Bracket, Content, Damage, Defect, ForeignFormat, FormatName, MAX_DIAGRAMS, MAX_GAMES, MAX_TAGS,
    RecordError, RecordWarning, Skipped, Summary, Unfit, Wanted, max_nodes,
};

fn format_name(format: FormatName) -> &'static str {
    if format == FormatName::Moves { "着法列表" } else { format.into() }
}

impl Words for RecordError {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.in_notation(locale.notation),
            Self::NoGame => "没有找到棋局：应为 boardline 存档、PGN、WXF、XQF、CBR、CBL、\
                 DhtmlXQ、SGF、PSQ、RenLib、RIF、C5、PlayOK 五子棋谱，或 \"h8 i9\" 这样的着法列表"
                .into(),
            Self::NoSuchGame { wanted, games } => {
                format!("没有第 {wanted} 局：这份棋谱共 {games} 局")
            }
            Self::TooManyGames => format!("文件里的棋局超过了上限 {MAX_GAMES} 局：请把它拆开"),
            Self::NotARecord => "这不是棋谱：既不是文本，也不是 boardline 能读的格式\
                 （不带 BOM 的 UTF-16 请加上 encoding=utf-16le）"
                .into(),
            Self::Diagram => "这是棋图或打印页，不是棋谱：请读入原来的棋谱".into(),
            Self::JsonLines => "这是 JSON lines，boardline 只写不读：请读入原来的棋谱".into(),
            Self::Foreign(format) => foreign(*format).into(),
            Self::NoOpponent => {
                "这份棋谱是自由摆棋（rule=free），引擎无法对弈：请去掉 opponent=".into()
            }
            Self::Damaged { damage, can_salvage, guessed_encoding, .. } => {
                let mut why = damaged(damage, locale);
                if let Some(encoding) = guessed_encoding {
                    why += &format!("；文本是按 {encoding} 编码读的，可用 encoding=名称 另选");
                }
                if *can_salvage {
                    why += "；加上 salvage=on 可读入此前的着法";
                }
                why
            }
            Self::Setting(error) | Self::UnknownFormat(error) => error.words(locale),
            Self::ReservedExtension(extension) => {
                format!("boardline 不能写 .{extension} 文件：自有格式（.txt）可以保存任何棋局")
            }
            Self::Unfit { what: what @ (Unfit::TooManyTags | Unfit::TooManyMoves(_)), .. } => {
                let what = unfit(what, locale);
                format!("这局棋{what}，存了也无法再读入")
            }
            Self::Unfit { format, what } => {
                let format = format_name(*format);
                let what = unfit(what, locale);
                format!("{format} 存不了{what}：自有格式（.txt）可以保存任何棋局")
            }
            Self::TooLong => {
                format!("棋局太长，无法再读入：一行最多 {} MiB", MAX_LINE_BYTES >> 20)
            }
            Self::Binary(format) => format!("{format} 不是文本：请用 \"save\" 存成文件"),
        }
    }
}

fn foreign(format: ForeignFormat) -> &'static str {
    match format {
        ForeignFormat::OldCbl => {
            "这是旧版的压缩 CBL 棋库，boardline 无法读取：请用象棋桥打开后重新保存"
        }
        ForeignFormat::Cbf => {
            "这是象棋桥的 CBF 棋谱，boardline 无法读取：请用象棋桥另存为 CBR 或 PGN"
        }
        ForeignFormat::Pfc => "这是鹏飞象棋的 PFC 棋谱，boardline 无法读取：请用该软件另存为 PGN",
        ForeignFormat::Obk => {
            "这是 SQLite 数据库（如 OBK 开局库），boardline 无法读取：\"set book\" 要的是棋谱"
        }
    }
}

fn damaged(damage: &Damage, locale: Locale) -> String {
    let why = defect(&damage.defect, locale);
    match damage.line {
        Some(line) => format!("第 {line} 行：{why}"),
        None => why,
    }
}

fn defect(defect: &Defect, locale: Locale) -> String {
    match defect {
        Defect::TooManyTags => format!("这局棋{}的上限", unfit(&Unfit::TooManyTags, locale)),
        Defect::TooManyMoves(game) => {
            format!("这局棋{}的上限", unfit(&Unfit::TooManyMoves(*game), locale))
        }
        Defect::Unclosed(bracket) => format!("从这里开始的{}没有结束", bracket_name(*bracket)),
        Defect::Unexpected(found, wanted) => {
            format!("{found}：应为{}", expectation(*wanted, locale))
        }
        Defect::OtherGame(found, wanted) => {
            format!("{found} 是别的棋类：应为{}", expectation(*wanted, locale))
        }
        Defect::Setting(error) => error.words(locale),
        Defect::StartPosition(error) => format!("起始局面：{}", error.words(locale)),
        Defect::IllegalMove { written, spelled, ply, error } => {
            let why = error.words(locale);
            let why = why.strip_prefix(&format!("{spelled}：")).unwrap_or(&why);
            format!("第 {ply} 步 {written}：{why}")
        }
        Defect::MoveAfterEnd { written, ply, game, outcome } => {
            let outcome = outcome_sentence(*game, *outcome, locale);
            format!("第 {ply} 步 {written}：棋局已经结束（{outcome}）")
        }
        Defect::CutShort => "文件不完整".into(),
        Defect::OffBoard => "有一步棋走到了棋盘之外".into(),
        Defect::LostRecord => "棋库的索引所指之处没有棋谱".into(),
        Defect::NewerVersion { found, newest } => {
            format!("这份存档是第 {found} 版，而本程序最高只能读第 {newest} 版")
        }
        Defect::Foreign(line) => format!(
            "存档里不该有 {line}：存档只含 \"save\" 写出的命令；运行其他脚本请用 \"boardline 文件名\""
        ),
        Defect::LongLine => RecordError::TooLong.words(locale),
        Defect::Refused(error) => error.words(locale),
        Defect::MovesAfterEnd { played, more } => {
            format!("棋局在第 {played} 步已经结束，后面却还有 {more} 步")
        }
    }
}

fn bracket_name(bracket: Bracket) -> &'static str {
    match bracket {
        Bracket::Tag => "标签",
        Bracket::Comment => "注释",
        Bracket::Variation => "变着",
        Bracket::Game => "棋局",
        Bracket::Value => "属性值",
    }
}

fn expectation(wanted: Wanted, locale: Locale) -> String {
    match wanted {
        Wanted::MoveNotBracket => "着法，因为这里不在变着之中".into(),
        Wanted::WholeMove => "完整的着法".into(),
        Wanted::WholeRound => "这一回合双方各一步".into(),
        Wanted::FirstRound => "第 1 回合，或用 FEN 给出的起始局面".into(),
        Wanted::XiangqiVariant => " xiangqi".into(),
        Wanted::PieceList => " 64 位数字，每个棋子两位".into(),
        Wanted::FourDigits => "着法，写成四位数字".into(),
        Wanted::KnownLine => "棋谱里已有的分支和步数".into(),
        Wanted::ListedPoint => "落点，如 h8".into(),
        Wanted::ContestStone => "着法，如 B(H,8)".into(),
        Wanted::OfferedPoint => "第五手两个打点中的一个".into(),
        Wanted::PsqMove => "着法，写成“列,行,毫秒”".into(),
        Wanted::SgfGomoku => " GM[4]，即五子棋".into(),
        Wanted::SgfProperty => "属性，如 B[hh]".into(),
        Wanted::SgfPoint => "落点，如 hh".into(),
        Wanted::SgfSize => "不超过 26 的棋盘大小，如 SZ[15] 或 SZ[20:15]".into(),
        Wanted::SetupBeforeMoves => "先摆子，后行棋".into(),
        Wanted::MoveOf(side) => format!("{}的着法", side_name(GameKind::Gomoku, side, locale)),
    }
}

fn unfit(what: &Unfit, locale: Locale) -> String {
    match what {
        Unfit::Game { found, only } => {
            format!("{}，只能存{}", found.words(locale), only.words(locale))
        }
        Unfit::Setting(key, value) => format!(" {key}={value}"),
        Unfit::SetUp => "摆出来的局面".into(),
        Unfit::ExtraPieces => "多于开局数目的同种棋子".into(),
        Unfit::Resignation => "认输".into(),
        Unfit::NoMoves => "没有着法的棋局".into(),
        Unfit::TooManyTags => format!("超过 {MAX_TAGS} 个标签"),
        Unfit::TooManyMoves(game) => format!("超过 {} 步棋", max_nodes(*game)),
        Unfit::TooManyDiagrams => format!("超过 {MAX_DIAGRAMS} 幅棋图"),
        Unfit::Snake => "贪吃蛇，只能存五子棋和象棋".into(),
        Unfit::Pass => "停着".into(),
    }
}

pub fn content_name(content: Content) -> &'static str {
    match content {
        Content::Moves => "着法",
        Content::Variations => "变着",
        Content::Comments => "注释",
        Content::Marks => "评注符号",
        Content::Labels => "盘面标记",
        Content::Properties => "图形、书签等 SGF 属性",
        Content::Endings => "其他分支的结果",
        Content::Tags => "标签",
        Content::Opening => "开局规则及其各项选择",
        Content::Clocks => "计时",
        Content::Rule => "规则",
        Content::Result => "结果",
        Content::FinalPasses => "末尾的“停一手”",
        Content::MoveCounts => "起始局面的回合数",
    }
}

impl Words for RecordWarning {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.in_notation(locale.notation),
            Self::TakenAsGomoku(claim) => {
                format!("{claim} 表示别的棋类，这份棋谱已按五子棋（GM[4]）读入")
            }
            Self::Overruled { stated, game, outcome } => {
                let outcome = outcome_sentence(*game, *outcome, locale);
                format!("棋谱所记的结果是 {stated}，现以盘面为准（{outcome}）")
            }
            Self::VariationCut(damage) => format!("有一路变着被截断：{}", damaged(damage, locale)),
            Self::MoreVariationsCut(count) => format!("另有 {count} 路变着被截断"),
            Self::CutShort => "文件标明还有着法，却已经结束：可能有所缺失".into(),
            Self::Leftovers => "最后一着之后文件还有内容，未能读入".into(),
            Self::Undecodable { line, encoding } => {
                format!("第 {line} 行有字符已损坏，或不是 {encoding} 编码：可用 encoding=名称 另选")
            }
            Self::Salvaged(damage) => format!("只读到损坏处为止：{}", damaged(damage, locale)),
            Self::AnalysisAsMainLine(format) => {
                let format = format_name(*format);
                format!(
                    "{format} 标不出这局棋下到哪里，试走的着法已写成主线，不记胜负：自有格式（.txt）可以分开保存"
                )
            }
            Self::LeftOut { format, what } => {
                let format = format_name(*format);
                let what = one_of(what.iter().map(|&content| content_name(content)), locale);
                format!("{format} 存不了这局棋的{what}，已略去：自有格式（.txt）可以完整保存")
            }
        }
    }
}

impl Words for Skipped {
    fn words(&self, locale: Locale) -> String {
        match self {
            _ if locale.language == Language::English => self.to_string(),
            Self::ForbiddenMove => "导致输棋的禁手".into(),
            Self::Glyphs => "局面评价符号".into(),
            Self::Labels => "不在棋盘上的标记".into(),
            Self::Notes => "脚本里以 # 开头的备注".into(),
            Self::OccupiedMove => "下在已有棋子处而输棋的一手".into(),
            Self::Passes => "末尾的“停一手”".into(),
            Self::Rule => "boardline 不支持的规则".into(),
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
