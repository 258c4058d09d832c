//! A game in a few words.

use super::kept_games::KeptGame;
use crate::locale::Phrases;
use crate::model::{NodeId, printable};
use crate::protocol::Engine;
use crate::records::Recorded;
use crate::records::{NewGame, Record, SavedGame, with_record};
use crate::session::Comment;

/// How many moves the engine's game has in all, if it has more than its main line.
pub fn tree_size(engine: &Engine, words: Phrases) -> Option<String> {
    let (all, main) = with_record!(engine.session().ok()?.saved().record, record => {
        (record.tree.move_count(), record.tree.ply(record.end()))
    });
    if all > main { Some(words.tree_size(words.move_count(all as u64))) } else { None }
}

/// A kept game in one row of a list.
pub struct Overview {
    pub kind: String,
    pub players: String,
    /// When it was left, and its first comment, which tells it from others like it.
    pub occasion: String,
    /// Its length and result.
    pub ending: String,
}

impl Overview {
    pub fn of(game: &KeptGame, words: Phrases) -> Self {
        let mut overview = Self {
            kind: words.of(&game.kind),
            players: words.unreadable(),
            occasion: words.time_ago(game.left_at.elapsed().unwrap_or_default()),
            ending: String::new(),
        };
        if let Ok(loaded) = game.read() {
            let settings =
                SavedGame { record: loaded.record.borrowed(), play: &loaded.play }.settings();
            with_record!(loaded.record.borrowed(), record => overview.fill(record, &settings, words));
        }
        overview
    }

    fn fill<G: Recorded>(&mut self, record: &Record<G>, settings: &NewGame, words: Phrases) {
        let tags = record.tags();
        let names = G::KIND.colours().map(|colours| colours.map(|colour| tags.get(colour.name())));
        self.players = match names {
            Some([None, None]) => words.opposition(settings),
            Some([first, second]) => printable(&words.pairing(first, second)).into(),
            None => words.main_settings(settings).join(" "),
        };
        let mut comments = record
            .tree
            .preorder(NodeId::ROOT)
            .map(|id| Comment::of(&record.tree.annotation(id).comment).prose);
        if let Some(comment) = comments.find(|comment| !comment.is_empty()) {
            self.occasion += &format!(" · {}", printable(&comment));
        }
        let result = match (record.result(), record.game_at(record.end()).score()) {
            (None, _) => words.unfinished(),
            (Some(_), Some(score)) => words.score_reached(score),
            (Some(result), None) => words.winner(G::KIND, result),
        };
        self.ending = words.length_and(record.tree.ply(record.end()), result);
    }
}
