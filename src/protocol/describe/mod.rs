//! The keyword and the fields of each event's reply.

mod analysis;
mod files;
mod game;
mod general;
mod movelist;

pub use general::problem;

use super::fields::Fields;
use super::outline::Outline;
use super::schema::Members;
use crate::games::AnyMove;
use crate::locale::Locale;
use crate::session::{Event, NotatedMove};

/// What every function here is given: a reply about a `T`, to which it adds the fields.
type Out<'o, 'f, T, F> = &'o mut Outline<'f, T, F>;

/// A keyword, and what declares its fields.
type Declaration = (&'static str, fn(&mut Members));

/// Each row is a keyword, its event, and the function that describes the event's subject.
macro_rules! replies {
    ($($keyword:literal: $event:pat => $($describe:ident)::+($subject:expr),)+) => {
        /// Those of the events, without `ok` and `error`.
        pub const KEYWORDS: &[&str] = &[$($keyword),+];

        #[expect(unused_variables, reason = "the patterns are those of `event`")]
        pub fn keyword(event: &Event) -> &'static str {
            match event {
                $($event => $keyword,)+
            }
        }

        pub fn event(event: &Event, locale: Locale, out: &mut impl Fields) {
            match event {
                $($event => $($describe)::+(&mut Outline::new(Some($subject), locale, out)),)+
            }
        }

        pub fn declarations() -> Vec<Declaration> {
            vec![
                $(($keyword, |out| $($describe)::+(&mut Outline::new(None, Locale::default(), out))),)+
                ("ok", |_| {}),
                ("error", |out| problem(&mut Outline::new(None, Locale::default(), out))),
            ]
        }
    };
}

replies! {
    "readyok": Event::Ready => general::nothing(()),
    "id": Event::Id => general::id(()),
    "games": Event::Games => general::games(()),
    "commands": Event::Commands(names) => general::commands(names.as_slice()),
    "option": Event::Option(info) => general::option(info),
    "engine": Event::Engine(engine) => general::engine(engine),
    "setting": Event::Setting(info) => general::setting(info),
    "help": Event::Help(text) => general::block(text.as_str()),
    "warning": Event::Warning(warning) => general::warning(&**warning),

    "game": Event::Game(game) => game::settings(game),
    "played": Event::Played(played) => game::played(played),
    "result": Event::Over(over) => game::result(over),
    "declined": Event::Declined => general::nothing(()),
    "stalled": Event::Stalled(steps) => game::stalled(*steps),
    "at": Event::At(at) => game::at(at),
    "node": Event::Node(node) => game::node(&**node),
    "movelist": Event::MoveList(list) => movelist::move_list(&**list),
    "listed": Event::Listed(listed) => movelist::listed(&**listed),
    "next": Event::Next(next) => game::next(&**next),
    "tag": Event::Tag { name, value } => game::tag((name, value)),
    "state": Event::State(state) => game::state(&**state),
    "legal": Event::Legal(legal) => game::legal(legal),
    "history": Event::History(moves) => game::history(moves.as_slice()),
    "fen": Event::Fen(fen) => game::fen(fen),
    "opening": Event::Opening(opening) => game::opening(*opening),
    "board": Event::Board(board) => game::board(&**board),
    "score": Event::HighScore(score) => game::high_score(score),

    "record": Event::Opened(summary) => files::record(summary),
    "merged": Event::Merged(counts) => game::merged(counts),
    "export": Event::Export(text) => general::block(text.as_str()),
    "entry": Event::Entry(entry) => files::entry(&**entry),
    "found": Event::Found(games) => files::found(games),
    "book": Event::Book(mv, tally) => files::book((mv, tally)),

    "analyst": Event::Analyst(thinker) => analysis::analyst(thinker),
    "info": Event::Info(info) => analysis::info(info),
    "bestmove": Event::BestMove(choice) => analysis::best_move(choice),
    "reviewed": Event::Reviewed(reviewed) => analysis::reviewed(&**reviewed),
    "accuracy": Event::Accuracy(accuracy) => analysis::accuracy(accuracy),
    "solution": Event::Solved(solved) => analysis::solution(solved),
    "guessed": Event::Guessed(guessed) => analysis::guessed(&**guessed),
    "eval": Event::Eval(score) => analysis::eval(*score),
    "divide": Event::Divide { mv, nodes } => analysis::divide((*mv, *nodes)),
    "perft": Event::Perft(perft) => analysis::perft(perft),
}

fn plain(moves: &[NotatedMove]) -> impl Iterator<Item = AnyMove> {
    moves.iter().map(|notated| notated.mv)
}

/// `None` unless the moves are in a notation.
fn texts(moves: &[NotatedMove]) -> Option<impl Iterator<Item = &String>> {
    moves.first()?.text.as_ref()?;
    Some(moves.iter().filter_map(|notated| notated.text.as_ref()))
}

fn unless_empty<T>(items: &[T]) -> Option<&[T]> {
    if items.is_empty() { None } else { Some(items) }
}
