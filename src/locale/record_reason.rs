//! What went wrong with a record, as a GUI would tell a player. See [`super::reason`].

use super::reason::of_rules;
use super::record::content_name;
use super::words::{Language, Locale, Words, one_of, say};
use crate::library::FileWarning;
use crate::records::{
    Damage, Defect, ForeignFormat, FormatName, RecordError, RecordWarning, Unfit,
};

/// `None` where the code says all that a player can use.
pub fn of_record(error: &RecordError, locale: Locale) -> Option<String> {
    Some(match error {
        RecordError::Damaged { damage, .. } => of_damage(damage, locale),
        RecordError::NoGame | RecordError::NotARecord => say!(
            locale,
            "this is no game record in a format that boardline reads",
            "这不是 boardline 能读的棋谱"
        ),
        RecordError::Setting(error) => return super::reason::of_setting(error, locale),
        RecordError::Unfit { format, what } => {
            let format = title(*format);
            let what = match what {
                Unfit::Setting(..) => say!(locale, "this game's size or rule", "这种棋盘或规则"),
                Unfit::SetUp => say!(locale, "{what}", "摆出来的局面"),
                Unfit::Resignation => say!(locale, "{what}", "认输"),
                Unfit::NoMoves => say!(locale, "{what}", "没有着法的棋局"),
                Unfit::Pass => say!(locale, "{what}", "停一手"),
                _ => say!(locale, "{what}", "这局棋"),
            };
            say!(
                locale,
                "{format} cannot hold {what}: boardline's own format can",
                "{format} 存不了{what}：boardline 存档可以"
            )
        }
        RecordError::Foreign(ForeignFormat::Obk) => say!(
            locale,
            "this is a database, such as an OBK book, which boardline cannot read",
            "这是数据库（如 OBK 开局库），boardline 无法读取"
        ),
        RecordError::NoOpponent => {
            say!(locale, "the engine cannot play a free set-up", "自由摆棋时引擎不能参与")
        }
        RecordError::Diagram | RecordError::TooManyGames | RecordError::Foreign(_) => {
            error.words(locale)
        }
        _ => return None,
    })
}

fn of_damage(damage: &Damage, locale: Locale) -> String {
    let broken = |error| {
        of_rules(error, locale).unwrap_or_else(|| super::reason::general(error.code(), locale))
    };
    let why = match &*damage.defect {
        Defect::IllegalMove { written, ply, error, .. } => {
            let why = broken(error);
            say!(
                locale,
                "the record breaks the rules at ply {ply}, {written}: {why}",
                "棋谱的第 {ply} 步 {written} 不合规则：{why}"
            )
        }
        Defect::StartPosition(error) => {
            let why = broken(error);
            say!(locale, "the record's start is wrong: {why}", "棋谱的起始局面有误：{why}")
        }
        Defect::Refused(error) => match error.game_error() {
            Some(error) => {
                let why = broken(error);
                say!(locale, "the record breaks the rules: {why}", "棋谱不合规则：{why}")
            }
            None => say!(locale, "the record is damaged", "棋谱已损坏"),
        },
        Defect::Setting(_) | Defect::Foreign(_) => {
            say!(locale, "the record is damaged", "棋谱已损坏")
        }
        _ => {
            let why = RecordError::from(Damage { line: None, ..damage.clone() }).words(locale);
            say!(locale, "the record is damaged: {why}", "棋谱已损坏：{why}")
        }
    };
    match damage.line {
        Some(line) => say!(locale, "{why} (line {line})", "{why}（第 {line} 行）"),
        None => why,
    }
}

pub fn of_record_warning(warning: &RecordWarning, locale: Locale) -> String {
    match warning {
        RecordWarning::VariationCut(damage) => {
            let why = of_damage(damage, locale);
            say!(locale, "a variation was cut short, since {why}", "有一路变着被截断：{why}")
        }
        RecordWarning::Salvaged(damage) => {
            let why = of_damage(damage, locale);
            say!(
                locale,
                "only the first moves were opened, since {why}",
                "只打开了前面的部分：{why}"
            )
        }
        RecordWarning::Undecodable { line, encoding } => say!(
            locale,
            "line {line} has characters that are damaged, or not {encoding}",
            "第 {line} 行有字符已损坏，或不是 {encoding} 编码"
        ),
        RecordWarning::AnalysisAsMainLine(format) => {
            let format = title(*format);
            say!(
                locale,
                "in {format}, the moves that you only tried are the main line, with no result: boardline's own format keeps them apart",
                "在 {format} 里，试走的着法成了主线，不记胜负：boardline 存档可以分开保存"
            )
        }
        RecordWarning::LeftOut { format, what } => {
            let format = title(*format);
            let names = what.iter().map(|&content| match locale.language {
                Language::English => content.to_string(),
                Language::Chinese => content_name(content).into(),
            });
            let what = one_of(names, locale);
            say!(
                locale,
                "{format} cannot hold this game's {what}: boardline's own format holds everything",
                "{format} 存不了这局棋的{what}，已略去：boardline 存档可以完整保存"
            )
        }
        _ => warning.words(locale),
    }
}

pub fn of_file_warning(warning: &FileWarning, locale: Locale) -> String {
    match warning {
        FileWarning::Record(warning) => of_record_warning(warning, locale),
        FileWarning::GamesLeftOut { count, .. } => say!(
            locale,
            "games that cannot be read were left out: {count}",
            "有 {count} 局无法读入，已略去"
        ),
        _ => warning.words(locale),
    }
}

/// A format as its users spell it.
fn title(format: FormatName) -> String {
    match format {
        FormatName::Native => "boardline".into(),
        FormatName::DhtmlXq => "DhtmlXQ".into(),
        FormatName::RenLib => "RenLib".into(),
        _ => format.to_string().to_uppercase(),
    }
}
