//! Gomoku's tournament rules and its solver, as a script meets them.

use crate::process::{check, pipe, starting};

const SOOSORV: &str = "newgame gomoku opening=soosorv8\n\
    move h8 h9 i9 swap g7 declare:2 stay offer:j10 offer:i8 pick:i8 j8\n";

#[test]
fn the_opponent_is_followed_through_a_swap() {
    let output =
        pipe("newgame gomoku size=15 opening=swap2 opponent=white level=4\nmove h8 a1 i9\nstate\n");
    assert_eq!(starting(&output, "played ").last(), Some(&"played swap by=white"));
    assert!(starting(&output, "state ")[0].contains(" phase=stone player=first black=second "));
}

#[test]
fn the_caption_says_what_is_due_in_either_language() {
    let output = pipe(format!("{SOOSORV}undo 2\nboard\nset language zh\nboard\n"));
    let english = "first player, now White, to pick Black's fifth move: pick:5,9 or pick:7,8";
    for caption in [english, "开局方（现执白）选定黑棋的第五手：pick:5,9 或 pick:7,8"]
    {
        assert!(output.iter().any(|line| line.ends_with(caption)), "{output:?}");
    }
}

#[test]
fn sgf_keeps_the_decisions_and_psq_says_that_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let round_trip = |name: &str| {
        let path = folder.path().join(name);
        pipe(format!("{SOOSORV}history\nsave \"{0}\"\nload \"{0}\"\nhistory\n", path.display()))
    };
    let sgf = round_trip("game.sgf");
    assert_eq!(starting(&sgf, "history ")[0], starting(&sgf, "history ")[1]);
    assert!(starting(&sgf, "warning ").is_empty());
    let psq = round_trip("game.psq");
    assert_eq!(starting(&psq, "history ")[1], "history 7,7 6,7 6,8 8,6 7,8 7,9");
    assert!(starting(&psq, "warning ")[0].contains("opening rule"));
}

#[test]
fn a_caro_record_plays_on_past_a_dead_five() {
    let moves = [2, 1, 3, 7, 4, 9, 5, 11, 6, 13].map(|col| format!("{col},1,0\\n")).concat();
    for (league, rule) in [("Caro", "caro"), ("Caro-standard", "caro-standard")] {
        let psq = format!("Piskvorky 15x15, 0:0, 0\\n{moves}-1\\n0,{league}\\n");
        let output = pipe(format!("import \"{psq}\"\nstate\n"));
        assert!(starting(&output, "game ")[0].contains(&format!(" rule={rule} ")), "{output:?}");
        assert!(starting(&output, "state ")[0].contains("status=playing moves=10"));
    }
}

#[test]
fn solve_writes_its_proof_into_the_tree() {
    check(
        "newgame gomoku size=15
        move f8 a1 g8 a15 h6 o1 h7 o15
        expect solution none from solve vcf
        expect solution win moves=3 from solve vct annotate
        expect result black-wins reason=line from goto end",
    );
}
