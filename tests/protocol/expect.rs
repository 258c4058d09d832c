//! Scripts that check themselves.

use boardline::{Engine, ErrorCode};

use crate::process::{Talk, boardline, check, feed, lines, pipe, starting};

const MATE_IN_ONE: &str = "newgame xiangqi\nmove h2e2 h9i7 e2e6 b9a7 b2b4 a9b9";

#[test]
fn replies_are_passed_on_and_a_miss_shows_the_nearest_line() {
    let output = pipe(
        "newgame xiangqi\nexpect played h2e2 by=black from move h2e2 h9g7\nexpect history h2e2 h9g7 from history",
    );
    let miss = r#"error unexpected expected "played h2e2 by=black", but the nearest line is "played h9g7 by=black""#;
    let replies = ["played h2e2 by=red", "played h9g7 by=black", miss, "history h2e2 h9g7", "ok"];
    assert_eq!(output[2..], replies);
}

#[test]
fn a_script_ends_at_its_first_miss_in_text_and_in_json() {
    let script = format!(
        "{MATE_IN_ONE}\nexpect bestmove b4e4 from go mate 1\nb4e4\n\
         expect result red-wins reason=checkmate\nexpect result draw\nisready"
    );
    for arguments in [&["--strict"][..], &["--strict", "--json"]] {
        let output = feed(&mut boardline(arguments), &script);
        assert_eq!(output.status.code(), Some(1));
        assert!(lines(&output.stderr)[0].contains(":6: expected \"result draw\""), "{output:?}");
        assert!(lines(&output.stdout).last().unwrap().contains("unexpected"));
    }
}

#[test]
fn errors_can_be_expected_and_expect_itself_can_be_denied() {
    check(
        "expect error no-game
        expect error syntax from undo 2x
        expect error unknown-command from mvoe
        newgame gomoku rule=renju
        expect ok from move h8 a1 i8 a3 j9 a5 j10 a7
        expect error from move j8
        expect error forbidden foul=double-three square=7,9 from j8
        expect error unexpected from expect error occupied from move j8
        expect error unexpected from expect error from move b2
        expect error unexpected from expect result
        expect state moves=9",
    );
    let deep = "expect ok from ".repeat(100_000) + "isready";
    assert!(pipe(deep)[0].starts_with("error syntax"));
}

#[test]
fn only_people_s_text_and_the_letters_of_pieces_keep_their_case() {
    check(
        r#"newgame xiangqi
        EXPECT State GAME = Xiangqi check=false last=null moves=０
        expect ok from comment 好棋！ From "A" = b
        expect node comment="好棋！ From ""A"" = b" from tree
        expect error unexpected from expect node comment="好棋！ from ""a"" = b" from tree
        tag Site from
        expect tag Site value=from from tags
        position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w
        expect fen 3k5/9/9/9/9/9/9/9/R8/4K4 w from fen
        expect error unexpected from expect fen 3K5/9/9/9/9/9/9/9/r8/4k4 from fen
        expect info depth 1 from go depth 1
        newgame gomoku size=3 win=3
        expect result line=0,0;0,1;0,2 from move 0,0 1,0 0,1 1,1 0,2
        expect error unexpected from expect result line=0,0;0,1
        expect state size=3 cells=xxx/oo./...
        expect error unexpected from expect state cells=XXX/OO./..."#,
    );
}

/// The line, once its last word is changed, must be missed too.
#[test]
fn every_reply_is_met_by_its_own_text() {
    for game in ["snake size=5", "gomoku size=7 opening=swap2", "gomoku rule=renju", "xiangqi"] {
        let mut engine = Engine::new();
        engine.run(&format!("newgame {game} seed=3")).unwrap();
        for line in ["set notation wxf", "auto 6 random", "comment a \"b\" #c", "tag Event a=b"] {
            engine.run(line).unwrap();
        }
        for command in
            ["state", "legal", "history", "fen", "tree", "tags", "settings", "hello", "go random"]
        {
            for reply in engine.run(command).unwrap() {
                let met = engine.run(&format!("expect {reply} from {command}"));
                assert!(met.is_ok(), "{reply}: {met:?}");
                let missed = engine.run(&format!("expect {reply} no=1 from {command}"));
                assert_eq!(missed.unwrap_err().code(), ErrorCode::Unexpected, "{reply}");
            }
        }
    }
}

#[test]
fn what_follows_a_change_is_sent_once_and_is_checked_too() {
    let output = pipe("newgame snake seed=1\nset observe on\nexpect state moves=1 from u");
    assert_eq!((starting(&output, "state").len(), starting(&output, "error").len()), (1, 0));
}

#[test]
fn a_search_under_expect_ends_as_it_would_alone() {
    let mut talk = Talk::start();
    talk.send(
        "newgame xiangqi\nexpect bestmove from go infinite\nexpect perft stopped=yes from perft 12",
    );
    talk.until("bestmove");
    talk.send("stop");
    let rest = talk.close();
    assert_eq!((starting(&rest, "ok").len(), starting(&rest, "error").len()), (3, 0), "{rest:?}");
}

#[test]
fn an_error_gives_a_player_its_reason_and_a_gui_the_move_at_fault() {
    check(
        r#"expect error reason="No game has been started." from undo
        newgame xiangqi
        expect error illegal-move index=3 reason="The horse's leg is blocked on c0." from move h2e2 h9g7 b0d1
        expect error index=2 from move h2e2 nonsense b0c2
        expect error unexpected from expect error index=1 from move b0d1
        expect error game-over index=8 from move h2e2 h9i7 e2e6 b9a7 b2b4 a9b9 b4e4 a6a5
        set language zh
        expect error reason=蹩马腿（c0）。 from move b0d1
        newgame gomoku
        expect error occupied index=2 reason=这一点已经有子。 from move h8 h8"#,
    );
}

#[test]
fn a_slip_or_a_failure_does_not_pass_for_a_line_that_did_not_come() {
    let mut engine = Engine::new();
    engine.run("newgame xiangqi").unwrap();
    for (check, code) in [
        ("expect result from mvoe h2e2", ErrorCode::UnknownCommand),
        ("expect result from undo 2x", ErrorCode::Syntax),
        ("expect info from go dpeth 1", ErrorCode::BadOption),
        ("expect result from move h2e9", ErrorCode::IllegalMove),
        ("expect ok from move h2e2 h2e2", ErrorCode::IllegalMove),
        ("expect entry from list no-such-file.pgn", ErrorCode::Io),
        ("expect state statsu=over", ErrorCode::Syntax),
        ("expect reslut", ErrorCode::Syntax),
    ] {
        assert_eq!(engine.run(check).unwrap_err().code(), ErrorCode::Unexpected, "{check}");
        for depth in 1..=2 {
            let denied = "expect error unexpected from ".repeat(depth) + check;
            assert_eq!(engine.run(&denied).unwrap_err().code(), code, "{denied}");
        }
    }
    engine.run("expect error unexpected from expect state status=over").unwrap();
}

#[test]
fn any_run_of_an_info_line_s_words_is_met() {
    check(&format!(
        "{MATE_IN_ONE}
        expect info score mate 1 from go mate 1
        expect info pv b4e4 mate=1 from go mate 1
        expect error unexpected from expect info score mate 2 from go mate 1
        expect error unexpected from expect info score 1 from go mate 1
        expect error unexpected from expect info mate=2 from go mate 1
        expect error unexpected from expect info cp=1 from go mate 1
        expect error unexpected from expect history h9i7 from history"
    ));
}

#[test]
fn the_nearest_line_has_the_keys_of_json_that_were_asked_for() {
    let output = pipe("newgame xiangqi\nexpect error index=1 from go searchmoves h2e2 a0a5");
    assert!(output.last().unwrap().ends_with(" index=2\""), "{output:?}");
}
