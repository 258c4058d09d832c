//! The searches' node counts at a fixed depth. A change that is meant to leave play alone leaves
//! these alone; new weights or search rules come with new counts.

use crate::process::{pipe, starting};

fn nodes(game: &str, position: &str, depth: u32) -> u64 {
    last_count(format!("newgame {game}\nposition {position}\ngo depth {depth}\n"))
}

fn last_count(script: String) -> u64 {
    let output = pipe(script);
    let last_info = starting(&output, "info ").pop().expect("the search reports");
    let mut words = last_info.split(' ').skip_while(|&word| word != "nodes");
    words.nth(1).expect("a node count").parse().unwrap()
}

#[test]
fn xiangqi() {
    let opening = "fen r1bakabr1/9/1cn3nc1/p1p1p1p1p/9/2P6/P3P1P1P/1CN1C1N2/9/R1BAKABR1 b";
    let ending = "fen 3k5/4a4/4b4/9/2p6/6N2/9/4B4/4A4/2R1K3c w";
    assert_eq!(nodes("xiangqi", "startpos", 9), 17_827);
    assert_eq!(nodes("xiangqi", opening, 10), 15_310);
    assert_eq!(nodes("xiangqi", ending, 11), 34_206);
}

#[test]
fn gomoku() {
    assert_eq!(nodes("gomoku size=15", "startpos moves h8 i9 j8", 9), 4_014);
    assert_eq!(nodes("gomoku rule=renju", "startpos moves h8 h9 i9 g7 i7", 9), 2_102);
    assert_eq!(nodes("gomoku rule=standard", "startpos moves h8 g8 f10 i10", 9), 1_585);
    assert_eq!(nodes("gomoku size=9 win=6", "startpos moves e5 d4", 4), 1_206);
}

#[test]
fn a_new_game_forgets_earlier_searches() {
    for (game, moves) in [("xiangqi", "h2e2 h9g7"), ("gomoku size=15", "h8 i9 j8")] {
        let search = format!("newgame {game}\nposition startpos moves {moves}\ngo depth 9\n");
        assert_eq!(last_count(search.repeat(2)), last_count(search), "{game}");
    }
}
