//! The one walk that resolves a tree of written moves by the rules.

use std::borrow::Cow;
use std::time::Instant;

use encoding_rs::{Encoding, UTF_8};

use super::ambiguity::Lookahead;
use super::encoding::Charset;
use super::error::{Assumed, Defect, RecordError, RecordWarning, Skipped, Wanted};
use super::game_record::{AnyRecord, Record};
use super::tags::Verdict;
use super::text::Excerpt;
use super::transcript::{Claim, ParseError, Transcript, add_line};
use crate::games::{GameError, Hosted};
use crate::model::{
    Annotation, ErrorCode, Game, GameKind, NameKind, NodeId, Quoted, SettingError, Settings, Side,
};

/// The keys that `load` and `import` take besides a game's settings.
const READING_KEYS: [&str; 3] = ["game", "salvage", "encoding"];
/// So many variations that were cut get a warning each. The rest are counted.
const MOST_CUT_WARNINGS: usize = 10;

/// A game, and what is to be said of how it was read.
pub struct Reading<R = AnyRecord> {
    pub record: R,
    pub format: &'static str,
    pub skipped: Vec<Skipped>,
    pub encoding: &'static Encoding,
    pub assumed: Vec<Assumed>,
    pub warnings: Vec<RecordWarning>,
    /// Whether the record has all the moves and notes of its file.
    pub is_whole: bool,
    /// The key of the position before each move of the main line, if the reader has kept them.
    pub position_keys: Vec<u64>,
}

impl<R> Reading<R> {
    pub(super) fn in_charset(mut self, charset: Charset) -> Self {
        self.encoding = charset.encoding;
        if charset.is_guessed {
            self.assumed.push(Assumed::Encoding);
        }
        self
    }

    pub fn map<T>(self, wrap: impl FnOnce(Box<R>) -> T) -> Reading<T> {
        let Self { record, format, skipped, encoding, assumed, warnings, is_whole, position_keys } =
            self;
        Reading {
            record: wrap(record.into()),
            format,
            skipped,
            encoding,
            assumed,
            warnings,
            is_whole,
            position_keys,
        }
    }
}

pub fn is_salvaging(given: &Settings) -> Result<bool, SettingError> {
    Ok(given.switch("salvage")?.unwrap_or(false))
}

/// Starts a game by a record's own settings, and over them those given to `load`. `blame` makes
/// the error that is the record's fault.
pub fn start<G: Game>(
    own: &Settings,
    given: &Settings,
    blame: impl Fn(SettingError) -> RecordError,
) -> Result<Record<G>, RecordError> {
    let mut keys: Vec<&str> = Record::<G>::keys().iter().map(|setting| setting.key).collect();
    own.check_keys(NameKind::Setting, &keys).map_err(&blame)?;
    // A record loads to the same game each time, so it has no random seed.
    let fixed = |key| (key == "seed").then_some("0");
    let value = |key| Some((key, given.text(key).or(own.text(key)).or(fixed(key))?));
    let settings: Settings = keys.iter().copied().filter_map(value).collect();
    keys.extend(READING_KEYS);
    given.check_keys(NameKind::Setting, &keys)?;
    Record::new(&settings)
        .map_err(|error| Record::<G>::new(own).map_or_else(&blame, |_| error.into()))
}

pub fn replay(
    transcript: Transcript,
    excerpt: Excerpt,
    given: &Settings,
) -> Result<Reading, RecordError> {
    Ok(match transcript.game {
        GameKind::Snake => replay_game(transcript, excerpt, given)?.map(AnyRecord::Snake),
        GameKind::Gomoku => replay_game(transcript, excerpt, given)?.map(AnyRecord::Gomoku),
        GameKind::Xiangqi => replay_game(transcript, excerpt, given)?.map(AnyRecord::Xiangqi),
    })
}

fn replay_game<G: Hosted>(
    mut transcript: Transcript,
    excerpt: Excerpt,
    given: &Settings,
) -> Result<Reading<Record<G>>, RecordError> {
    let salvages = is_salvaging(given)?;
    let excess = if transcript.tags.is_overfull() {
        Some(Defect::TooManyTags)
    } else {
        transcript.is_overfull().then_some(Defect::TooManyMoves(G::KIND))
    };
    if let Some(defect) = excess {
        return Err(ParseError::new(transcript.at, defect).locate(excerpt).into());
    }
    let spoilt = transcript.error.take().map(|error| error.locate(excerpt));
    if let Some(damage) = spoilt.clone().filter(|_| !salvages) {
        return Err(RecordError::salvageable(damage));
    }
    let is_rule_assumed = G::KIND == GameKind::Gomoku
        && [&transcript.settings, given].iter().all(|settings| settings.text("rule").is_none());
    let walk = if is_rule_assumed {
        Walk::<G>::under_likeliest_rule(&transcript, excerpt, given)?
    } else {
        Walk::with_settings(&transcript, &transcript.settings, excerpt, given)?
    };

    let claim = transcript.claim.as_ref().map(|claim| walk.disprove(claim)).transpose();
    let claim = claim.map_err(|error| error.locate(excerpt))?;

    let Walk { mut record, game, end, halt, cuts, cut_count, foul, position_keys, .. } = walk;
    let mut tags = std::mem::take(&mut transcript.tags);
    let halt = halt.map(|halt| halt.locate(excerpt));
    let mut warnings = Vec::new();
    match halt.or(spoilt) {
        Some(damage) if !salvages => return Err(RecordError::salvageable(damage)),
        Some(damage) => {
            warnings.push(RecordWarning::Salvaged(damage));
            let claim = tags.take_claim();
            record.tree.annotate(end, |note| add_line(&mut note.comment, &claim));
        }
        None => {
            if let Some(ending) = tags.ending().filter(|_| game.judge().is_none()) {
                record.end_at(end, ending);
            }
        }
    }
    let overruled = record.set_tags_of(end, &game, tags);
    warnings.extend(RecordWarning::of_overruled(overruled, &game));
    warnings.extend(cuts.into_iter().map(|cut| RecordWarning::VariationCut(cut.locate(excerpt))));
    if cut_count > MOST_CUT_WARNINGS {
        warnings.push(RecordWarning::MoreVariationsCut(cut_count - MOST_CUT_WARNINGS));
    }

    if transcript.is_cut_short {
        warnings.push(RecordWarning::CutShort);
    }
    if transcript.has_leftovers {
        warnings.push(RecordWarning::Leftovers);
    }

    let Transcript { format, mut skipped, has_markup, .. } = transcript;
    skipped.extend(foul);
    record.code_page = transcript.code_page;
    record.cursor = record.end();
    if let Some(clocks) = &mut record.clocks {
        clocks.carry_to(record.cursor, record.tree.ply(record.cursor), Instant::now());
    }
    let skips_work = skipped.iter().any(|&kind| kind != Skipped::Rule);
    let is_whole = warnings.is_empty() && !skips_work && !has_markup;
    warnings.extend(claim);
    let skipped = skipped.into_iter().collect();
    let assumed = if is_rule_assumed { vec![Assumed::Rule] } else { Vec::new() };
    Ok(Reading {
        record,
        format,
        skipped,
        encoding: UTF_8,
        assumed,
        warnings,
        is_whole,
        position_keys,
    })
}

struct Walk<'a, G: Hosted> {
    record: Record<G>,
    /// When the walk is done, it stands at `end`.
    game: G,
    /// The last node of the main line as it is written. A variation may repeat that move and go on.
    end: NodeId,
    /// The record's nodes from the root to where `game` stands.
    path: Vec<NodeId>,
    position_keys: Vec<u64>,
    /// Why the main line cannot go on.
    halt: Option<ParseError<'a>>,
    /// The main line's last move, if it broke the rules and so lost.
    foul: Option<Skipped>,
    /// Whether a line goes on after a forbidden move.
    defies_renju: bool,
    /// Why the first few variations that were cut cannot go on.
    cuts: Vec<ParseError<'a>>,
    cut_count: usize,
    lookahead: Lookahead,
    /// Kept for its memory.
    parsed: Vec<G::Written>,
}

impl<'a, G: Hosted> Walk<'a, G> {
    /// For a Gomoku record that names no rule.
    fn under_likeliest_rule(
        transcript: &Transcript<'a>,
        excerpt: Excerpt,
        given: &Settings,
    ) -> Result<Self, RecordError> {
        let under = |rule| {
            let mut own = transcript.settings.clone();
            own.set("rule", rule);
            Self::with_settings(transcript, &own, excerpt, given)
        };
        if transcript.is_likely_renju
            && let Ok(walk) = under("renju")
            && !walk.defies_renju
        {
            return Ok(walk);
        }
        let walk = Self::with_settings(transcript, &transcript.settings, excerpt, given)?;
        // A game that goes on after an overline was played for exactly five.
        if let Some(halt) = &walk.halt
            && let Defect::MoveAfterEnd { .. } = *halt.defect
            && let Ok(standard) = under("standard")
            && standard.halt.is_none()
        {
            return Ok(standard);
        }
        Ok(walk)
    }

    fn with_settings(
        transcript: &Transcript<'a>,
        own: &Settings,
        excerpt: Excerpt,
        given: &Settings,
    ) -> Result<Self, RecordError> {
        let blame = |at, defect| RecordError::from(ParseError::new(at, defect).locate(excerpt));
        let mut record =
            start::<G>(own, given, |error| blame(transcript.at, Defect::Setting(error)))?;
        if let Some((at, fen)) = &transcript.start {
            let position = record.start.set_up(fen);
            let position =
                position.map_err(|error| blame(at, Defect::StartPosition(error.into())))?;
            record = record.restarted(Some(position));
        }
        let mut walk = Self {
            game: record.start.clone(),
            record,
            end: NodeId::ROOT,
            path: vec![NodeId::ROOT],
            position_keys: Vec::new(),
            halt: None,
            foul: None,
            defies_renju: false,
            cuts: Vec::new(),
            cut_count: 0,
            lookahead: Lookahead::default(),
            parsed: Vec::new(),
        };
        walk.play_tree(transcript);
        walk.record.walk(&mut walk.game, walk.path[walk.path.len() - 1], walk.end);
        Ok(walk)
    }

    fn play_tree(&mut self, transcript: &Transcript<'a>) {
        let tree = &transcript.tree;
        self.record.tree.reserve(tree.move_count());
        self.path.reserve(tree.move_count());
        self.position_keys.reserve(tree.move_count());
        self.annotate(NodeId::ROOT, tree.annotation(NodeId::ROOT));
        for (index, id) in tree.preorder(NodeId::ROOT).enumerate().skip(1) {
            let ply = tree.ply(id);
            let is_below_a_cut = ply > self.path.len();
            if is_below_a_cut {
                continue;
            }
            while self.path.len() > ply {
                self.path.pop();
                self.game.undo();
            }
            let parent = self.path[ply - 1];
            // In preorder, the main line comes before any other node.
            let is_main_line = index == ply;
            match self.resolve(transcript, id, is_main_line) {
                Ok(mv) => {
                    let node = self.record.tree.add(parent, mv);
                    self.annotate(node, tree.annotation(id));
                    if is_main_line {
                        self.end = node;
                        self.position_keys.extend(self.game.position_key());
                    }
                    self.game.play(mv);
                    self.path.push(node);
                }
                Err(error) => self.break_off(transcript, id, is_main_line, error),
            }
        }
    }

    /// Ends a line before the node `id`, whose move cannot be played.
    fn break_off(
        &mut self,
        transcript: &Transcript,
        id: NodeId,
        is_main_line: bool,
        error: ParseError<'a>,
    ) {
        let is_last = transcript.tree.first_child(id).is_none();
        if is_main_line
            && is_last
            && let Some(foul) = losing_foul(transcript, &error.defect)
        {
            self.foul = Some(foul);
            // The foul is left out, so its comment goes to the move before it.
            return self.add_comment(self.end, &transcript.tree.annotation(id).comment);
        }
        self.defies_renju |= matches!(&*error.defect, Defect::IllegalMove { error, .. } if error.code() == ErrorCode::Forbidden);
        if is_main_line {
            self.halt = Some(error);
            return;
        }
        self.cut_count += 1;
        if self.cuts.len() < MOST_CUT_WARNINGS {
            self.cuts.push(error);
        }
    }

    fn resolve(
        &mut self,
        transcript: &Transcript<'a>,
        id: NodeId,
        is_main_line: bool,
    ) -> Result<G::Move, ParseError<'a>> {
        if let Some(error) = transcript.breaks.get(&id) {
            return Err(error.clone());
        }
        let ply = transcript.tree.ply(id);
        let written = transcript.written(id);
        let at = if let Cow::Borrowed(part) = written { *part } else { "" };
        let spelled = (transcript.spell)(written);
        let illegal = |error: GameError| {
            let written = Quoted::new(written);
            let spelled = Quoted::new(&spelled);
            ParseError::new(at, Defect::IllegalMove { written, spelled, ply, error })
        };
        self.parsed.clear();
        G::parse_moves(&[&spelled], &mut self.parsed).map_err(|error| illegal(error.into()))?;
        let resolved = self.game.resolve_recorded(&self.parsed[0]);
        let outcome =
            if resolved.is_ok() { self.game.outcome_despite_a_move() } else { self.game.outcome() };
        if let Some(outcome) = outcome {
            let written = Quoted::new(written);
            let defect = Defect::MoveAfterEnd { written, ply, game: G::KIND, outcome };
            return Err(ParseError::new(at, defect));
        }
        resolved.or_else(|error| {
            // Theory shows a trap by playing into it.
            let is_theory = transcript.is_likely_renju || !is_main_line;
            if is_theory
                && transcript.tree.first_child(id).is_none()
                && let Some(foul) = self.game.resolve_foul(&self.parsed[0])
            {
                return Ok(foul);
            }
            let error = error.into();
            let only = self.lookahead.only_reading(&mut self.game, transcript, id, &error);
            only.ok_or_else(|| illegal(error))
        })
    }

    /// Takes a record for Gomoku, whatever it claims, unless its moves are more like Go's: a
    /// stone goes where one was captured, or play goes on after five in a row.
    fn disprove(&self, claim: &Claim<'a>) -> Result<RecordWarning, ParseError<'a>> {
        let breaks_rules = self.halt.as_ref().is_some_and(|halt| match &*halt.defect {
            Defect::IllegalMove { error, .. } => error.code() == ErrorCode::Occupied,
            defect => matches!(defect, Defect::MoveAfterEnd { .. }),
        });
        let said = Quoted::new(claim.text);
        if breaks_rules || claim.is_likely && self.game.outcome().is_none() {
            return Err(ParseError::new(claim.text, Defect::OtherGame(said, Wanted::SgfGomoku)));
        }
        Ok(RecordWarning::TakenAsGomoku(said))
    }

    /// Equal moves share a node, which then has the notes of both.
    fn annotate(&mut self, node: NodeId, written: &Annotation) {
        self.add_comment(node, &written.comment);
        if written.mark.is_some() {
            self.record.tree.annotate(node, |note| note.mark = note.mark.or(written.mark));
        }
        if !written.properties.is_empty() {
            self.record
                .tree
                .annotate(node, |note| note.properties.extend_from_slice(&written.properties));
        }
    }

    fn add_comment(&mut self, node: NodeId, comment: &str) {
        if !comment.is_empty() && self.record.tree.annotation(node).comment != comment {
            self.record.tree.annotate(node, |note| add_line(&mut note.comment, comment));
        }
    }
}

/// A game may end with a move that lost by breaking the rules, and that we let nobody play.
fn losing_foul(transcript: &Transcript, defect: &Defect) -> Option<Skipped> {
    let Defect::IllegalMove { error, .. } = defect else { return None };
    let has_black_lost = transcript.tags.verdict() == Some(Verdict::Win(Side::Second));
    match error.code() {
        ErrorCode::Forbidden if transcript.may_end_in_foul || has_black_lost => {
            Some(Skipped::ForbiddenMove)
        }
        ErrorCode::Occupied if transcript.may_end_in_foul => Some(Skipped::OccupiedMove),
        _ => None,
    }
}
