//! What a GUI needs of the tree, and going on with a game from an earlier move.

use crate::process::{check, pipe, starting};

/// Each listed move, after a dot for each level of variation.
fn layout(script: &str) -> String {
    let output = pipe(format!("newgame gomoku size=9\n{script}"));
    assert_eq!(starting(&output, "error"), [""; 0], "{script}");
    let shown = |line: &&str| {
        let value = |key| line.split(' ').find_map(|word| word.strip_prefix(key));
        let depth = ".".repeat(value("depth=").unwrap().parse().unwrap());
        format!("{depth}{}{}", value("move=").unwrap(), value("folded=").map_or("", |_| "+"))
    };
    starting(&output, "listed").iter().skip(1).map(shown).collect::<Vec<_>>().join(" ")
}

#[test]
fn variations_follow_the_move_that_they_replace_and_fold_in_a_large_tree() {
    let tree = "move 0,0 0,1 0,2\ngoto 1\nmove 1,1 1,2\ngoto 2\nmove 2,2 2,3";
    assert_eq!(layout(&format!("{tree}\nmovelist")), "0,0 0,1 .1,1 .1,2 ..2,2 ..2,3 0,2");
    assert_eq!(
        layout(&format!("{tree}\ngoto 2\nmovelist nodes=6")),
        "0,0 0,1 .1,1 .1,2 ..2,2+ 0,2"
    );
    assert_eq!(layout(&format!("{tree}\ngoto 1\nmovelist nodes=6")), "0,0 0,1 .1,1+ 0,2");
    assert_eq!(layout(&format!("{tree}\nmovelist nodes=0")), "");
}

#[test]
fn moves_that_are_tried_through_the_games_end_do_not_lengthen_it() {
    assert_eq!(layout("move 0,0 0,1\ngoto start\ntry 0,0 0,1 0,2\nmovelist"), "0,0 0,1 .0,2");
}

#[test]
fn the_list_tells_of_the_game_wherever_the_cursor_is() {
    check(
        r#"newgame xiangqi first=black
        move h7e7 h0g2 h9g7
        resign
        goto 1
        comment "&nbsp;Bold [%eval 0.31] "
        expect movelist plies=3 outcome=black-wins reason=resignation main=yes work=yes comment=" Bold " codes="[%eval 0.31]" from movelist
        expect listed move=h7e7 number=1 second=yes comment=Bold from movelist
        expect listed move=h0g2 number=2 from movelist
        move b0c2
        expect movelist line=h7e7;b0c2 rivals=2;2 from movelist
        newgame gomoku opening=swap1
        move h8 swap
        expect movelist seats=white;black from movelist"#,
    );
}

#[test]
fn playon_ends_the_game_at_the_cursor_and_runs_its_clocks() {
    assert_eq!(layout("move 0,0 0,1 0,2\ngoto 1\nplayon\nmovelist"), "0,0 .0,1 .0,2");
    assert_eq!(layout("move 0,0 0,1\nresign\ngoto 1\nmove 1,1\nplayon\nmovelist"), "0,0 1,1 .0,1");
    check(
        "newgame gomoku clock=10:00
        playon
        expect state running=none
        move h8 h9 h10 h11
        goto 1
        playon
        expect state running=white
        move h9
        expect movelist plies=2 from movelist
        expect state running=black
        resign
        playon
        expect state running=none status=over",
    );
}

#[test]
fn a_reason_names_no_key_and_no_point_that_the_board_lacks() {
    check(
        r#"expect error reason="The board is too small for 5 in a row." from newgame gomoku size=4
        expect error reason="“Size” must have sides from 3 to 26, as in 15 or 20x12." from newgame gomoku size=99
        expect error salvage=yes lineno=1 from import "1. h2e2 a9a0"
        newgame xiangqi
        set notation chinese
        expect error square=c0 reason="The horse's leg is blocked." from move b0d1
        move h2e2
        mark !
        expect warning reason="DhtmlXQ cannot hold this game's marks: boardline's own format holds everything." from export dhtmlxq"#,
    );
}
