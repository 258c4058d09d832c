//! What a format's reader gives: one game as it is written, before it meets the rules. It borrows
//! from the text, so a part's place there tells its line.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use encoding_rs::Encoding;

use super::error::{Bracket, Damage, Defect, Skipped, Wanted};
use super::formats::name::FormatName;
use super::limits::max_nodes;
use super::tags::Tags;
use super::text::{self, Excerpt};
use crate::games::gomoku::{Move, Rule};
use crate::games::{Gomoku, Hosted};
use crate::model::{GameText, GameTree, NodeId, Quoted};

/// Room for most games, so that reading a collection spends no time on growing.
const USUAL_MOVES: usize = 160;
/// Renju, and the rules for its opening.
const RENJU_NAMES: &[&str] =
    &["renju", "rif", "yamaguchi", "soosyrv", "soosorv", "taraguchi", "连珠", "連珠", "有禁"];

/// A move as a record has it.
#[derive(Clone, Copy)]
pub struct RecordedMove<'a, M> {
    /// Its part of the text. A binary file has none.
    pub text: &'a str,
    /// `None` if the text is in one of the game's notations, and only a position can tell.
    pub known: Option<M>,
}

impl<'a, M> From<&'a str> for RecordedMove<'a, M> {
    fn from(text: &'a str) -> Self {
        Self { text, known: None }
    }
}

impl<'a, M> RecordedMove<'a, M> {
    pub fn known(mv: M, text: &'a str) -> Self {
        Self { text, known: Some(mv) }
    }
}

/// Turns a move's text into a word that `move` takes.
pub type Spelling = fn(&str) -> CompactString;

/// Sets up a position in a game that has the record's config.
pub type SetUp<G> = Box<dyn Fn(&G) -> Result<G, <G as GameText>::Error>>;

pub struct Transcript<'a, G: Hosted> {
    /// The text from where the game starts.
    pub at: &'a str,
    pub format: FormatName,
    /// Not checked yet.
    pub config: G::Config,
    /// Whether a record of Gomoku says which rule it was played by.
    pub states_rule: bool,
    pub tags: Tags,
    /// Where a start position is given, and that position.
    pub start: Option<(&'a str, SetUp<G>)>,
    /// Moves come in through [`Self::add`].
    pub tree: GameTree<RecordedMove<'a, G::Move>>,
    /// In place of `tree`, where the moves may be too many to hold twice. They are checked where they
    /// lie, and become the record's tree. No two siblings have the same move.
    pub known: Option<GameTree<G::Move>>,
    pub spell: Spelling,
    /// The other ways in which the moves may be meant. The one that fits the game best holds.
    pub other_spellings: &'static [Spelling],
    pub skipped: BTreeSet<Skipped>,
    /// Whether the file ends where it has promised another move.
    pub is_cut_short: bool,
    /// Whether the file goes on after its tree has ended.
    pub has_leftovers: bool,
    /// The code page of a RenLib file's comments.
    pub code_page: Option<&'static Encoding>,
    /// Whether it is a library of theory that names no rule. Such a one is mostly of Renju, and
    /// shows a forbidden move as the end of a line.
    pub is_likely_renju: bool,
    /// Whether it says that a final pass or foul belongs to the game.
    pub keeps_last_move: bool,
    /// Whether the last move may be one that broke the rules and so lost, whatever the tags say.
    pub may_end_in_foul: bool,
    /// Set if the file says that it is of another game, as some editors do of all that they write.
    pub claim: Option<Claim<'a>>,
    /// The first error that spoils the game as a whole.
    pub error: Option<ParseError<'a>>,
    /// The nodes that are no moves, but places where a line cannot go on.
    pub breaks: BTreeMap<NodeId, ParseError<'a>>,
    /// By node number, so that any number of siblings takes linear time.
    last_children: Vec<Option<NodeId>>,
}

/// What an SGF file says of its game, if not that it is Gomoku.
pub struct Claim<'a> {
    pub text: &'a str,
    /// Whether only a line of five would disprove it.
    pub is_likely: bool,
}

impl<'a, G: Hosted> Transcript<'a, G> {
    pub fn new(at: &'a str, format: FormatName, config: G::Config) -> Self {
        let mut tree = GameTree::default();
        tree.reserve(USUAL_MOVES);
        let mut last_children = Vec::with_capacity(USUAL_MOVES);
        last_children.push(None);
        Self {
            at,
            format,
            config,
            states_rule: false,
            tags: Tags::default(),
            start: None,
            tree,
            known: None,
            spell: text::in_ascii,
            other_spellings: &[],
            skipped: BTreeSet::new(),
            is_cut_short: false,
            has_leftovers: false,
            code_page: None,
            is_likely_renju: false,
            keeps_last_move: false,
            may_end_in_foul: false,
            claim: None,
            error: None,
            breaks: BTreeMap::new(),
            last_children,
        }
    }

    /// Whether it has more moves than a record may have. It then takes no more.
    pub fn is_overfull(&self) -> bool {
        self.tree.move_count() > max_nodes(G::KIND)
    }

    /// The move of a node other than the root.
    pub fn written(&self, id: NodeId) -> RecordedMove<'a, G::Move> {
        let written = match &self.known {
            Some(tree) => tree.mv(id).map(|&mv| RecordedMove::known(mv, "")),
            None => self.tree.mv(id).copied(),
        };
        written.expect("only the root has no move")
    }

    pub fn ply(&self, id: NodeId) -> usize {
        match &self.known {
            Some(tree) => tree.ply(id),
            None => self.tree.ply(id),
        }
    }

    pub fn is_leaf(&self, id: NodeId) -> bool {
        match &self.known {
            Some(tree) => tree.first_child(id).is_none(),
            None => self.tree.first_child(id).is_none(),
        }
    }

    /// Gives `parent` a new last child.
    pub fn add(&mut self, parent: NodeId, mv: impl Into<RecordedMove<'a, G::Move>>) -> NodeId {
        if self.is_overfull() {
            return parent;
        }
        let last = &mut self.last_children[parent.number() as usize];
        let id = match *last {
            Some(sibling) => self.tree.push_after(sibling, mv.into()),
            None => self.tree.push(parent, mv.into()),
        };
        *last = Some(id);
        self.last_children.push(None);
        id
    }

    /// Ends a line after `parent`. What is added below the node that this returns is not played.
    pub fn add_break(&mut self, parent: NodeId, error: ParseError<'a>) -> NodeId {
        let id = self.add(parent, error.at);
        self.breaks.entry(id).or_insert(error);
        id
    }

    /// Adds a line to the node's comment.
    pub fn comment(&mut self, id: NodeId, text: &str) {
        if !text.is_empty() {
            self.tree.annotate(id, |note| add_line(&mut note.comment, text));
        }
    }

    /// With the character references in its tags undone.
    pub fn unescaped(mut self) -> Self {
        self.tags.unescape();
        self
    }

    /// Notes an error that spoils the game, if it is the first.
    pub fn fail(&mut self, error: ParseError<'a>) {
        self.error.get_or_insert(error);
    }

    /// The node's move as the game reads it, before it meets a position. `parsed` is only memory.
    pub fn parse(&self, id: NodeId, parsed: &mut Vec<G::Written>) -> Result<G::Written, G::Error> {
        let RecordedMove { text, known } = self.written(id);
        if let Some(mv) = known {
            return Ok(mv.into());
        }
        parsed.clear();
        G::parse_moves(&[(self.spell)(text)], parsed)?;
        Ok(parsed.swap_remove(0))
    }
}

impl Transcript<'_, Gomoku> {
    pub fn drop_final_passes(&mut self) {
        if drop_final_passes(&mut self.tree, |mv| mv.known == Some(Move::Pass)) {
            self.skipped.insert(Skipped::Passes);
        }
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.config.rule = rule;
        self.states_rule = true;
    }

    /// Takes a rule by its name or by Gomocup's number.
    pub fn set_rule_named(&mut self, name: &str) {
        let name = name.trim().to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if let Some(rule) = name.parse().ok().and_then(Rule::from_gomocup) {
            self.set_rule(rule);
        } else if has(&["caro"]) {
            self.set_rule(if has(&["standard"]) { Rule::CaroStandard } else { Rule::Caro });
        } else if has(&["free", "fastgame", "无禁"]) {
            self.set_rule(Rule::Freestyle);
        } else if has(&["standard"]) {
            self.set_rule(Rule::Standard);
        } else if has(RENJU_NAMES) {
            self.set_rule(Rule::Renju);
        } else if !name.is_empty() && name != "gomoku" {
            self.skipped.insert(Skipped::Rule);
        }
    }
}

/// Many programs close a game with passes, which nobody played. Their notes are kept. Says whether
/// there were any.
pub fn drop_final_passes<M>(tree: &mut GameTree<M>, is_pass: impl Fn(&M) -> bool) -> bool {
    let is_lone_pass =
        |&id: &NodeId| tree.mv(id).is_some_and(&is_pass) && tree.next_sibling(id).is_none();
    let passes = tree.ancestors(tree.line_end(NodeId::ROOT)).take_while(is_lone_pass);
    let Some((first, parent)) = passes.last().and_then(|id| Some((id, tree.parent(id)?))) else {
        return false;
    };
    for id in tree.preorder(first).collect::<Vec<_>>() {
        let passed = tree.annotation(id).clone();
        tree.annotate(parent, |note| {
            add_line(&mut note.comment, &passed.comment);
            note.properties.extend(passed.properties);
        });
        for label in tree.labels(id) {
            tree.set_label(parent, label.cell, &label.text);
        }
    }
    tree.remove(first);
    true
}

pub fn add_line(comment: &mut String, line: &str) {
    if !comment.is_empty() && !line.is_empty() {
        comment.push('\n');
    }
    comment.push_str(line);
}

/// A defect, and the text from where it is.
#[derive(Clone, Debug)]
pub struct ParseError<'a> {
    pub at: &'a str,
    pub defect: Box<Defect>,
}

impl<'a> ParseError<'a> {
    pub fn new(at: &'a str, defect: Defect) -> Self {
        Self { at, defect: defect.into() }
    }

    /// `found` is a part of the text.
    pub fn unexpected(found: &'a str, wanted: Wanted) -> Self {
        Self::new(found, Defect::Unexpected(Quoted::new(text::split_line(found).0), wanted))
    }

    pub fn unclosed(at: &'a str, bracket: Bracket) -> Self {
        Self::new(at, Defect::Unclosed(bracket))
    }

    pub fn locate(self, excerpt: Excerpt) -> Damage {
        Damage { line: excerpt.line_of(self.at), defect: self.defect }
    }
}
