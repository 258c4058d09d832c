//! The quick way to a game's gist, against the full reader.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::support::exported;
use crate::games::{Hosted, Xiangqi};
use crate::model::{Game, GameText, NodeId};
use crate::records::{Collection, Gist, ReadOptions, Record, RecordRef};

const STARTS: [&str; 3] = [
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w",
    "3k5/9/9/2P1P4/2P1P4/2P6/9/9/R8/R3K4 w",
    "3ak4/4a4/9/9/9/2p1p4/2p6/r8/r8/5K3 b",
];
const TAGS: &[&str] = &[
    "[Red \" 許銀川 \"]\n",
    "[Black \"\"]\n",
    "[White \"Ann\"]\n",
    "[Event \"A &#38; B\"]\n",
    "[Event \"a\\\"b\tc\"]\n",
    "[Site \"https://www.pychess.org\"]\n",
    "[Result \"红先和\"]\n",
    "[Result \"1-0\"]\n",
    "[result \"0-1\"]\n",
    "[Termination \"resignation\"]\n",
    "[ECCO \"C42\"]\n",
    "[Rule \"capture\"]\n",
    "[Variant \"chess\"]\n",
    "[FEN \"\"]\n",
];
const SLIPS: &[&str] = &[
    " ",
    "\n",
    "\n\n",
    "1. ",
    "...",
    "{",
    "(",
    "*",
    "1-0",
    "#",
    "前",
    "五",
    "平",
    "红先胜",
    "a",
    "0",
];

fn random_text(dice: &mut Pcg32) -> String {
    let mut game = Xiangqi::default().set_up(STARTS.choose(dice).unwrap()).unwrap();
    let mut record = Record::new(Xiangqi::default()).restarted(Some(game.clone()));
    let mut node = NodeId::ROOT;
    for _ in 0..dice.random_range(0..60) {
        let Some(mv) = game.random_move(dice) else { break };
        game.play(mv);
        node = record.tree.push(node, mv);
    }
    let mut text = exported(&record.into(), ["pgn", "pgn-chinese"].choose(dice).unwrap());
    for _ in 0..dice.random_range(0..3) {
        let place = [0, text.find("\n\n").unwrap() + 1][dice.random_range(0..2)];
        text.insert_str(place, TAGS.choose(dice).unwrap());
    }
    text = text.replace("\n*", ["\n*", "\n1-0", "\n1/2-1/2", ""].choose(dice).unwrap());
    if dice.random_bool(0.5) {
        let (place, letter) = *text.char_indices().collect::<Vec<_>>().choose(dice).unwrap();
        let replaced = if dice.random_bool(0.5) { letter.len_utf8() } else { 0 };
        text.replace_range(place..place + replaced, SLIPS.choose(dice).unwrap());
    }
    text
}

#[test]
fn a_game_that_is_skimmed_has_the_gist_of_its_record() {
    let mut dice = Pcg32::seed_from_u64(7);
    let mut skimmed = 0;
    for _ in 0..3000 {
        let text = random_text(&mut dice);
        let collection = Collection::of_text(&text).unwrap();
        for index in 0..collection.len() {
            let Some(quick) = collection.skim(index) else { continue };
            skimmed += 1;
            let reading = collection.read(index, &ReadOptions::default());
            let reading = reading.unwrap_or_else(|error| panic!("{error}\n{text}"));
            let RecordRef::Xiangqi(record) = reading.record.borrowed() else { panic!("{text}") };
            let tags = record.tags();
            let parts = |gist: Gist<Xiangqi>| {
                let Gist { start, main_line, tags, result, opening } = gist;
                format!("{} {main_line:?} {tags:?} {result:?} {opening:?}", start.fen())
            };
            assert_eq!(parts(quick), parts(Gist::of(record, &tags)), "{text}");
        }
    }
    assert!(skimmed > 500, "{skimmed}");
}
