//! The one walk that resolves a tree of written moves by the rules.

use super::ambiguity::Lookahead;
use super::error::{Assumed, Defect, RecordError, RecordWarning, Skipped, Wanted};
use super::game_record::{Record, Recorded};
use super::new_game::NewGame;
use super::play::Play;
use super::reading::{ReadOptions, Reading};
use super::review_mark;
use super::tags::Verdict;
use super::text::Excerpt;
use super::transcript::{Claim, ParseError, RecordedMove, Transcript, add_line};
use crate::games::gomoku::{self, Rule};
use crate::games::{GameError, Gomoku, Hosted, Xiangqi, xiangqi};
use crate::model::{ErrorCode, GameTree, NodeId, Quoted, Side};

/// So many variations that were cut get a warning each. The rest are counted.
const MAX_CUT_WARNINGS: usize = 10;

/// One game of a file, and how it is to be read.
#[derive(Clone, Copy)]
pub struct Replay<'r> {
    pub excerpt: Excerpt<'r>,
    pub options: &'r ReadOptions,
}

impl Replay<'_> {
    pub fn xiangqi(
        self,
        transcript: Result<Transcript<Xiangqi>, ParseError>,
    ) -> Result<Reading, RecordError> {
        let mut transcript = self.check(transcript)?;
        let mut walk = match self.walk(&transcript, transcript.config) {
            Err(error) if is_of_unreachable_start(&error) => {
                transcript.config.rule = xiangqi::Rule::Free;
                self.walk(&transcript, transcript.config)?
            }
            walk => walk?,
        };
        for &spell in transcript.other_spellings {
            if walk.faults(&transcript) == Faults::default() {
                break;
            }
            transcript.spell = spell;
            let other = self.walk(&transcript, transcript.config)?;
            if other.faults(&transcript) < walk.faults(&transcript) {
                walk = other;
            }
        }
        self.finish(walk, transcript)
    }

    pub fn gomoku(
        self,
        transcript: Result<Transcript<Gomoku>, ParseError>,
    ) -> Result<Reading, RecordError> {
        let transcript = self.check(transcript)?;
        if transcript.states_rule || self.options.rule.is_some() {
            let walk = self.walk(&transcript, self.options.gomoku(transcript.config))?;
            return self.finish(walk, transcript);
        }
        let walk = self.walk_under_likeliest_rule(&transcript)?;
        Ok(Reading { assumed: vec![Assumed::Rule], ..self.finish(walk, transcript)? })
    }

    fn check<'a, G: Hosted>(
        self,
        transcript: Result<Transcript<'a, G>, ParseError>,
    ) -> Result<Transcript<'a, G>, RecordError> {
        let transcript = transcript.map_err(|error| error.locate(self.excerpt))?;
        if transcript.tags.is_overfull() {
            return Err(self.blame(transcript.at, Defect::TooManyTags));
        }
        if transcript.is_overfull() {
            return Err(self.blame(transcript.at, Defect::TooManyMoves(G::KIND)));
        }
        if let Some(error) = transcript.error.as_ref().filter(|_| !self.options.salvage) {
            return Err(RecordError::salvageable(error.clone().locate(self.excerpt)));
        }
        Ok(transcript)
    }

    fn blame(self, at: &str, defect: Defect) -> RecordError {
        ParseError::new(at, defect).locate(self.excerpt).into()
    }

    fn walk_under_likeliest_rule<'a>(
        self,
        transcript: &Transcript<'a, Gomoku>,
    ) -> Result<Walk<'a, Gomoku>, RecordError> {
        let under = |rule| self.walk(transcript, gomoku::Config { rule, ..transcript.config });
        if transcript.is_likely_renju
            && let Ok(walk) = under(Rule::Renju)
            && !walk.defies_renju
            && !walk.contradicts(transcript.tags.verdict())
        {
            return Ok(walk);
        }
        let walk = under(transcript.config.rule)?;
        // A game that goes on after an overline was played for exactly five.
        if let Some(halt) = &walk.halt
            && let Defect::MoveAfterEnd { .. } = *halt.defect
            && let Ok(standard) = under(Rule::Standard)
            && standard.halt.is_none()
        {
            return Ok(standard);
        }
        Ok(walk)
    }

    fn walk<'a, G: Hosted>(
        self,
        transcript: &Transcript<'a, G>,
        config: G::Config,
    ) -> Result<Walk<'a, G>, RecordError> {
        let blame = |error| self.blame(transcript.at, Defect::Setting(error));
        let (mut record, play) =
            self.options.start::<G>(config, NewGame::of(G::any_config(config)), blame)?;
        if let Some((at, set_up)) = &transcript.start {
            let position = set_up(&record.start);
            let position =
                position.map_err(|error| self.blame(at, Defect::StartPosition(error.into())))?;
            record = record.restarted(Some(position));
        }
        Ok(Walk::through(transcript, record, play))
    }

    fn finish<G: Recorded>(
        self,
        walk: Walk<G>,
        transcript: Transcript<G>,
    ) -> Result<Reading, RecordError> {
        let locate = |error: ParseError| error.locate(self.excerpt);
        let claim = transcript.claim.as_ref().map(|claim| walk.disprove(claim));
        let claim = claim.transpose().map_err(locate)?;

        let Walk {
            mut record, mut play, game, end, halt, cuts, cut_count, foul, amendments, ..
        } = walk;
        let Transcript { format, mut tags, mut skipped, known, .. } = transcript;
        if let Some(tree) = known {
            record.tree = tree;
            for (id, mv) in amendments {
                match mv {
                    Some(mv) => record.tree.replace_move(id, mv),
                    None => record.tree.remove(id),
                }
            }
        }
        // `size=` may have made the board smaller than the file's.
        if record.tree.has_labels() && self.options.overrides.text("size").is_some() {
            let size = game.size();
            record.tree.relocate_labels(|cell| size.contains(cell).then_some(cell));
        }
        let mut warnings = Vec::new();
        match halt.map(locate).or(transcript.error.map(locate)) {
            Some(damage) if !self.options.salvage => return Err(RecordError::salvageable(damage)),
            Some(damage) => {
                warnings.push(RecordWarning::Salvaged(damage));
                let claim = tags.take_claim();
                record.tree.annotate(end, |note| add_line(&mut note.comment, &claim));
            }
            None => {
                if let Some(ending) = tags.ending().filter(|_| game.judge().is_none()) {
                    record.tree.annotate(end, |note| note.ending = Some(ending));
                }
            }
        }
        let overruled = record.set_tags_of(end, &game, tags);
        // Variations that repeat the last move go on from its node.
        record.set_last_played(end, end != NodeId::ROOT && !record.is_result_at(end));
        if record.tree.has_variations() {
            record.disclaim_result();
        }
        warnings.extend(RecordWarning::of_overruled(overruled, &game));
        warnings.extend(cuts.into_iter().map(locate).map(RecordWarning::VariationCut));
        if cut_count > MAX_CUT_WARNINGS {
            warnings.push(RecordWarning::MoreVariationsCut(cut_count - MAX_CUT_WARNINGS));
        }
        if transcript.is_cut_short {
            warnings.push(RecordWarning::CutShort);
        }
        if transcript.has_leftovers {
            warnings.push(RecordWarning::Leftovers);
        }
        warnings.extend(claim);
        skipped.extend(foul);

        record.code_page = transcript.code_page;
        record.cursor = record.end();
        play.carry_clocks_to(&record, record.cursor);
        let skipped = skipped.into_iter().collect();
        Ok(Reading { skipped, warnings, ..Reading::new(record.into(), play, format) })
    }
}

fn is_of_unreachable_start(error: &RecordError) -> bool {
    matches!(error.game_error(), Some(GameError::Xiangqi(error)) if error.is_unreachable_position())
}

/// How badly a reading fits what is written. The gravest comes first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Faults {
    /// Of the main line.
    unplayed_moves: usize,
    cut_variations: usize,
    /// Whether the last move has the sign of a mate, and the game goes on.
    lacks_mate: bool,
}

struct Walk<'a, G: Hosted> {
    record: Record<G>,
    play: Play,
    /// When the walk is done, it stands at `end`.
    game: G,
    /// The last node of the main line as it is written. A variation may repeat that move and go on.
    end: NodeId,
    /// The record's nodes from the root to where `game` stands.
    path: Vec<NodeId>,
    /// The nodes of a transcript's `known` tree that have another move by the rules, or none.
    amendments: Vec<(NodeId, Option<G::Move>)>,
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
    fn through(transcript: &Transcript<'a, G>, record: Record<G>, play: Play) -> Self {
        let mut walk = Self {
            game: record.start.clone(),
            record,
            play,
            end: NodeId::ROOT,
            path: vec![NodeId::ROOT],
            amendments: Vec::new(),
            halt: None,
            foul: None,
            defies_renju: false,
            cuts: Vec::new(),
            cut_count: 0,
            lookahead: Lookahead::default(),
            parsed: Vec::new(),
        };
        if let Some(tree) = &transcript.known {
            walk.check_tree(transcript, tree);
            return walk;
        }
        walk.play_tree(transcript);
        walk.record.walk(&mut walk.game, walk.path[walk.path.len() - 1], walk.end);
        walk
    }

    fn faults(&self, transcript: &Transcript<G>) -> Faults {
        let written = &transcript.tree;
        let last = written.line_end(NodeId::ROOT);
        let claims_mate = written.mv(last).is_some_and(|mv| mv.text.ends_with('#'));
        Faults {
            unplayed_moves: written.ply(last) - self.record.tree.ply(self.end),
            cut_variations: self.cut_count,
            lacks_mate: claims_mate && self.game.outcome().is_none(),
        }
    }

    /// Whether the board gives another result than the one that is `stated`.
    fn contradicts(&self, stated: Option<Verdict>) -> bool {
        let (Some(stated), Some(outcome)) = (stated, self.game.outcome()) else { return false };
        outcome.result != stated.into()
    }

    /// As `play_tree`, but leaves the moves where they are.
    fn check_tree(&mut self, transcript: &Transcript<'a, G>, tree: &GameTree<G::Move>) {
        let mut main_line = Vec::new();
        let mut played = 0;
        for (index, id) in tree.preorder(NodeId::ROOT).enumerate().skip(1) {
            let ply = tree.ply(id);
            let is_below_a_cut = ply > played + 1;
            if is_below_a_cut {
                continue;
            }
            while played >= ply {
                self.game.undo();
                played -= 1;
            }
            let is_main_line = index == ply;
            let mv = match self.resolve(transcript, id, is_main_line) {
                Ok(mv) => mv,
                Err(error) => {
                    self.amendments.push((id, None));
                    self.cut(is_main_line, error);
                    continue;
                }
            };
            if tree.mv(id) != Some(&mv) {
                self.amendments.push((id, Some(mv)));
            }
            if is_main_line {
                self.end = id;
                main_line.push(mv);
            }
            // Half of a library's nodes are leaves, after which nothing is to be checked.
            if tree.first_child(id).is_some() {
                self.game.play(mv);
                played += 1;
            }
        }
        self.game = self.record.start.clone();
        for mv in main_line {
            self.game.play(mv);
        }
    }

    fn play_tree(&mut self, transcript: &Transcript<'a, G>) {
        let tree = &transcript.tree;
        self.record.tree.reserve(tree.move_count());
        self.path.reserve(tree.move_count());
        self.annotate(NodeId::ROOT, transcript, NodeId::ROOT);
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
                    self.annotate(node, transcript, id);
                    if is_main_line {
                        self.end = node;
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
        transcript: &Transcript<G>,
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
        self.cut(is_main_line, error);
    }

    fn cut(&mut self, is_main_line: bool, error: ParseError<'a>) {
        self.defies_renju |= matches!(&*error.defect, Defect::IllegalMove { error, .. } if error.code() == ErrorCode::Forbidden);
        if is_main_line {
            self.halt = Some(error);
            return;
        }
        self.cut_count += 1;
        if self.cuts.len() < MAX_CUT_WARNINGS {
            self.cuts.push(error);
        }
    }

    fn resolve(
        &mut self,
        transcript: &Transcript<'a, G>,
        id: NodeId,
        is_main_line: bool,
    ) -> Result<G::Move, ParseError<'a>> {
        if let Some(error) = transcript.breaks.get(&id) {
            return Err(error.clone());
        }
        let ply = transcript.ply(id);
        let RecordedMove { text, known } = transcript.written(id);
        let spelled = || known.map_or_else(|| (transcript.spell)(text).into(), |mv| mv.to_string());
        let written = || Quoted::new(&if text.is_empty() { spelled() } else { text.to_owned() });
        let illegal = |error: GameError| {
            let spelled = Quoted::new(&spelled());
            ParseError::new(text, Defect::IllegalMove { written: written(), spelled, ply, error })
        };
        let parsed =
            transcript.parse(id, &mut self.parsed).map_err(|error| illegal(error.into()))?;
        let resolved = self.game.resolve_recorded(&parsed);
        let outcome =
            if resolved.is_ok() { self.game.outcome_despite_a_move() } else { self.game.outcome() };
        if let Some(outcome) = outcome {
            let defect = Defect::MoveAfterEnd { written: written(), ply, game: G::KIND, outcome };
            return Err(ParseError::new(text, defect));
        }
        resolved.or_else(|error| {
            // Theory shows a trap by playing into it.
            let is_theory = transcript.is_likely_renju || !is_main_line;
            if (is_theory || transcript.keeps_last_move)
                && transcript.is_leaf(id)
                && let Some(foul) = self.game.resolve_foul(&parsed)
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
    fn annotate(&mut self, node: NodeId, transcript: &Transcript<G>, id: NodeId) {
        for (cell, text) in transcript.tree.labels_unsorted(id) {
            self.record.tree.set_label(node, cell, text);
        }
        if !transcript.tree.annotation(id).has_notes() {
            return;
        }
        let mut written = transcript.tree.annotation(id).clone();
        review_mark::take_code(&mut written);
        self.add_comment(node, &written.comment);
        self.record.tree.annotate(node, |note| {
            review_mark::merge_mark(note, &written);
            note.properties.append(&mut written.properties);
        });
    }

    fn add_comment(&mut self, node: NodeId, comment: &str) {
        if !comment.is_empty() && self.record.tree.annotation(node).comment != comment {
            self.record.tree.annotate(node, |note| add_line(&mut note.comment, comment));
        }
    }
}

/// A game may end with a move that lost by breaking the rules, and that we let nobody play.
fn losing_foul<G: Hosted>(transcript: &Transcript<G>, defect: &Defect) -> Option<Skipped> {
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
