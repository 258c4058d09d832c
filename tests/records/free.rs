//! Xiangqi's free rule: set-ups that no game can reach.

use boardline::xiangqi::{Config as XiangqiConfig, Rule};
use boardline::{Limits, Method, Searcher};

use super::*;

const NO_RED_GENERAL: &str = "4k4/9/9/9/9/9/9/9/R8/1R7 w";

fn free(fen: &str) -> Engine {
    after(&format!("newgame xiangqi rule=free\nposition fen {fen}"))
}

fn legal(engine: &mut Engine) -> Vec<String> {
    let moves = engine.run("legal").unwrap()[0].get("moves").unwrap();
    moves.split(';').filter(|&mv| mv != "none").map(str::to_owned).collect()
}

fn through_xqf(engine: &mut Engine) -> Result<Engine, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xqf");
    engine.run(&format!("save \"{}\"", path.display()))?;
    Ok(after(&load_line(&path)))
}

/// From an empty board to a full one, and from one kind of piece to all.
fn any_board() -> impl Strategy<Value = String> {
    let letters = prop::sample::subsequence(Vec::from_iter("KABNRCPkabnrcp".chars()), 1..=14);
    (letters, 0..200usize).prop_flat_map(|(mut letters, empty)| {
        letters.extend(std::iter::repeat_n('1', empty * empty / 200));
        prop::collection::vec(prop::sample::select(letters), 90)
            .prop_map(|cells| cells.chunks(9).map(String::from_iter).collect::<Vec<_>>().join("/"))
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_set_up_survives_every_format(
        board in any_board(),
        picks in prop::collection::vec(any::<Index>(), 0..30),
    ) {
        let mut engine = free(&board);
        for pick in picks {
            let moves = legal(&mut engine);
            if !moves.is_empty() {
                say(&mut engine, pick.get::<String>(&moves));
            }
        }
        prop_assert!(say(&mut engine, "state").contains("status=playing"));
        assert_survives(&mut engine, "native pgn pgn-chinese pgn-wxf wxf ubb");
        prop_assert!(export(&mut engine, "svg").contains("</svg>"));
        match through_xqf(&mut engine) {
            Ok(mut copy) => prop_assert_eq!(portrait(&mut copy), portrait(&mut engine)),
            Err(error) => prop_assert!(error.to_string().contains("more pieces of a kind")),
        }
    }

    #[test]
    fn every_move_of_any_set_up_reads_back_in_every_notation(board in any_board()) {
        use boardline::{Game, Notation};

        let start = XiangqiConfig { rule: Rule::Free, ..XiangqiConfig::default() }.start().unwrap();
        for turn in ["w", "b"] {
            let game = start.with_fen(&format!("{board} {turn}")).unwrap();
            for mv in game.legal_moves() {
                for notation in [Notation::Wxf, Notation::Chinese] {
                    let text = game.write_move(mv, notation).unwrap();
                    prop_assert_eq!(game.parse_move(&text).ok(), Some(mv), "{}", text);
                }
            }
        }
    }
}

#[test]
fn nothing_is_judged() {
    let mut engine = free("4k4/4R4/9/9/9/9/9/9/9/4K4 b");
    assert!(!say(&mut engine, "state").contains("check=yes"));
    let shuffle = "e0e1 d9d8 e1e0 d8d9 ".repeat(40);
    let played = say(
        &mut engine,
        &format!(
            "e9d9\nmove {shuffle} e8d8 d9e9 d8d9 e9e8 d9d8 e8e9 d8e8 e9f9 e8f8 f9e9 f8f9 e9e8 f9f8 e8e7 f8f7 e7e8 f7e7 e8e9 e7e9"
        ),
    );
    assert!(!played.contains("result"), "{played}");
    assert!(say(&mut engine, "state").contains("status=playing"));
    assert_eq!(legal(&mut engine), [""; 0]);
}

#[test]
fn the_palace_and_the_river_hold_in_only_those_within_them() {
    for (fen, moves) in [
        ("9/9/9/9/9/9/9/9/9/3K5 w", "d0e0 d0d1"),
        ("9/9/9/9/9/9/9/9/9/K8 w", "a0b0 a0a1"),
        ("9/9/9/9/9/9/9/9/9/A8 w", "a0b1"),
        ("9/9/9/9/9/B8/9/9/9/9 w", "a4c2"),
        ("9/9/9/9/B8/9/9/9/9/9 w", "a5c3 a5c7"),
    ] {
        assert_eq!(legal(&mut free(fen)).join(" "), moves, "{fen}");
    }
    assert!(say(&mut free("k8/9/9/9/9/9/9/9/9/K8 w"), "perft 3").contains("nodes=12"));
}

#[test]
fn all_thinking_is_unsupported() {
    let load = import_line(NO_RED_GENERAL) + " opponent=black";
    for fen in [NO_RED_GENERAL, "9/9/9/9/9/9/9/9/9/9 w"] {
        for line in [
            "go",
            "go random",
            "auto",
            "eval",
            "solve",
            "review",
            "set opponent black",
            "newgame xiangqi rule=free opponent=red",
            &load,
        ] {
            assert_eq!(free(fen).run(line).unwrap_err().code(), ErrorCode::Unsupported, "{line}");
        }
    }
    let game = XiangqiConfig { rule: Rule::Free, ..XiangqiConfig::default() }.start().unwrap();
    assert_eq!(Searcher::new().analyse(&game, Limits::depth(1)).best(), None);
    let refusal = Searcher::new().solve(&game, Method::Any, Limits::depth(1)).unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::Unsupported);
}

#[test]
fn a_file_whose_start_no_game_can_reach_loads_under_the_free_rule() {
    let ubb = |fen| format!("[DhtmlXQ]\n[DhtmlXQ_fen]{fen}[/DhtmlXQ_fen]\n[/DhtmlXQ]");
    for fen in [NO_RED_GENERAL, "9/9/9/9/9/9/9/9/9/9 w", "4k4/9/9/9/9/9/9/9/9/RRRK4P b"] {
        for text in [fen.to_owned(), format!("[FEN \"{fen}\"]\n*"), ubb(fen)] {
            let mut engine = imported(&text);
            assert!(say(&mut engine, "settings").contains("rule=free"), "{text}");
            assert_eq!(say(&mut engine, "fen"), format!("fen {fen} - - 0 1"));
            let strictly = import_line(&text) + " rule=standard";
            assert_eq!(engine.run(&strictly).unwrap_err().code(), ErrorCode::BadRecord);
        }
    }
}

#[test]
fn the_free_rule_is_kept_where_the_start_does_not_need_it() {
    for start in ["startpos", "fen R3k4/1R7/9/9/9/9/9/9/9/3K5 w"] {
        let mut engine = after(&format!("newgame xiangqi rule=free\nposition {start}"));
        assert_survives(&mut engine, "pgn wxf ubb");
        assert_eq!(portrait(&mut through_xqf(&mut engine).unwrap()), portrait(&mut engine));
    }
}

#[test]
fn a_diagram_of_a_mate_has_the_loser_to_move_and_no_damage() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.xqf");
    let mate = "newgame xiangqi\nposition fen R3k4/1R7/9/9/9/9/9/9/9/3K5 b";
    say(&mut after(mate), &format!("save \"{}\"", path.display()));
    let mut bytes = fs::read(&path).unwrap();
    // Red is said to start, and the root to have a child.
    bytes[50] = 0;
    bytes[1026] = 0xf0;
    fs::write(&path, bytes).unwrap();
    let reply = say(&mut Engine::new(), &load_line(&path));
    assert!(reply.contains("rule=standard") && !reply.contains("warning"), "{reply}");
    assert!(reply.ends_with("result red-wins reason=checkmate"), "{reply}");
}
