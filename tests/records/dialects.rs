//! Other programs' and other countries' ways to write a game.

use super::*;

fn history(text: &str) -> String {
    say(&mut imported(text), "history").replacen("history ", "", 1)
}

fn tags(engine: &mut Engine) -> String {
    let tags = engine.run("tags").unwrap();
    let pair = |tag: &Reply| format!("{}={}", tag.get("name").unwrap(), tag.get("value").unwrap());
    tags.iter().map(pair).collect::<Vec<_>>().join(", ")
}

#[test]
fn a_bare_point_is_a_soldiers_step_forward_if_there_is_one() {
    let fen = "[FEN \"3k5/9/9/3P5/4P4/9/9/9/9/5K3 w\"]\n";
    for (written, played) in [("e6", "e5e6"), ("de6", "d6e6"), ("c6", "d6c6")] {
        assert_eq!(history(&format!("{fen}1. {written}")), played);
    }
}

#[test]
fn the_whole_game_decides_how_its_moves_are_meant() {
    for text in [
        "[Variant \"xiangqi\"]\n1. Che3 Hg8 2. Pc5 g6",
        "h3e3 h10g8 c4c5 g7g6",
        "position startpos moves h3e3 h10g8 c4c5 g7g6",
        "position startpos moves h2e2 h9g7 c3c4 g6g5\ngo depth 9",
        "1. P2-5 M8.7 2. B7.1 B7.1",
        "Ván 1\n1) P2–5 m8.7\n2) C7.1 c7.1",
    ] {
        assert_eq!(history(text), "h2e2 h9g7 c3c4 g6g5", "{text}");
    }
    let rooks = "[FEN \"4k4/9/9/9/R8/9/9/R8/9/2BK5 w\"]\n";
    assert_eq!(history(&format!("{rooks}Xt/1 Tg5.1 Xs-8 Tg-6 V7.5")), "a5a4 e9e8 a2b2 e8f8 c0e2");
    // Both countings are legal here, and only one mates.
    let mate = "[FEN \"1r3k3/9/9/9/9/9/9/9/r8/4K4 b\"]\n";
    assert_eq!(history(&format!("{mate}1... Rbb1#")), "b9b0");
    let error = refusal("1. P2-5 M8.7 2. M2.3 X9-7").to_string();
    assert!(error.contains("\"X9-7\" (ply 4)"), "{error}");
    refusal("[Format \"ICCS\"]\n1. H3-E3");
}

#[test]
fn a_position_is_read_as_an_engine_is_given_it() {
    let fen = "4k4/9/9/9/9/9/9/9/R8/1R1K5 w - - 0 1";
    for label in ["position fen ", "fen ", "FEN: ", "Position  FEN\t", ""] {
        let mut engine = imported(&format!("{label}{fen} moves a1a8 e9f9"));
        assert_eq!(say(&mut engine, "history"), "history a1a8 e9f9");
        assert_eq!(say(&mut engine, "goto start\nfen"), format!("fen {fen}"));
    }
    assert_eq!(history("position startpos moves h8 i9"), "7,7 6,8");
}

#[test]
fn a_position_of_gomoku_tells_its_board() {
    for text in ["x5/6/2o3/6/6 x", "position fen x5/6/2o3/6/6 x", "FEN: x...../6/2o3/6/6 X\n"] {
        let mut engine = imported(text);
        assert!(say(&mut engine, "settings").contains("size=6x5 win=5"), "{text}");
        assert_eq!(say(&mut engine, "fen"), "fen x5/6/2o3/6/6 x");
    }
    assert_eq!(history("position fen 3/1x1/3 o moves 0,0 c1"), "0,0 2,2");
    assert!(refusal("3/4/3 x").to_string().contains("the start position"));
}

#[test]
fn a_result_that_is_set_before_any_move_is_that_of_the_game_to_come() {
    let mut engine = after("newgame gomoku size=3 win=3\ntag Result 0-1\nmove a1 b1 a2 b2");
    for format in ["native", "sgf"] {
        assert_eq!(tags(&mut imported(&export(&mut engine, format))), "Result=0-1");
    }
    say(&mut engine, "move a3");
    assert_eq!(tags(&mut engine), "", "the board outranks it");
    say(&mut engine, "undo\nmove c3");
    assert_eq!(tags(&mut engine), "Result=0-1");
    assert_eq!(say(&mut engine, "history").split(' ').count(), 6);
    say(&mut engine, "tag Result");
    assert_eq!(tags(&mut engine), "");
}

#[test]
fn a_list_may_have_spaces_and_brackets_in_its_points() {
    for text in [
        "7, 7\n6, 8",
        "7 , 7  6 , 8",
        "[(7, 7), (6, 8)]",
        "```\n1.7, 7\n2.6, 8\n```",
        "May 1, 2024\n1) 7，7 2) 6， 8",
    ] {
        assert_eq!(history(text), "7,7 6,8", "{text}");
    }
}

#[test]
fn a_damaged_first_move_is_an_error_and_a_title_is_not() {
    for first in ["hh8", "h?", "8h", "h 8", "7.7", "7;7", "7,", "н8", "h8x i?9 g9"] {
        let error = refusal(&format!("Final\n{first}\ni9\ng9")).to_string();
        assert!(error.contains("line 2"), "{first}: {error}");
    }
    refusal("n/a, 7\n6, 8");
    refusal("7.0, 7\n6.0, 8");
    refusal("1. centre\n2. i9");
    refusal("C2.x\nH8+7\nH2+3");
    refusal("炮二干五\n马8进7");
    for title in ["Game 1", "A vs B", "2024", "第1局", "15x15", "1-0", "# 1", "No.1", "1. Opening"]
    {
        assert_eq!(history(&format!("{title}\n1. h8 i9")), "7,7 6,8", "{title}");
    }
}

#[test]
fn the_contests_records_load() {
    let game = "{[C5][甲][乙][后手胜][2024.05.01 14:00 某地][校赛];B(H,8)MARK[1];W(I,9)}";
    let mut engine = imported(game);
    assert_eq!(say(&mut engine, "history"), "history 7,7 6,8");
    let expected =
        "Black=甲, White=乙, Result=0-1, Date=2024.05.01, Time=14:00, Site=某地, Event=校赛";
    assert_eq!(tags(&mut engine), expected);
    let loose = "{{C5}[a][b]平局[2024-5-1][];\n b(h, 8);\n W（I，9）;}\n";
    assert_eq!(history(loose), "7,7 6,8");
    let three = format!("{game}{game}\nRound 2\n{loose}");
    assert!(say(&mut engine, &import_line(&three)).contains("format=c5 game=1 games=3 moves=2"));
    for (damaged, why) in [
        ("{[C5][a][b];B(H,8);B(I,9)}", "a move of White's"),
        ("{[C5][a][b];B(H,);W(I,9)}", "such as B(H,8)"),
        ("{[C5][a][b];B(H,8);W(I,9)", "never closes"),
    ] {
        assert!(refusal(damaged).to_string().contains(why), "{damaged}");
    }
}

#[test]
fn playoks_players_get_the_colours_that_they_chose() {
    let head = "[Black \"A\"]\n[White \"B\"]\n[Result \"0-1\"]\n[GameType \"61,15\"]\n\n";
    let kept = format!("{head}1. h8 i9 2. g9 white 3. -- i7 4.\ni8 0-1\n");
    let swapped = format!("{head}1. h8 i9 2. g9 black 3. i7 i8 0-1\n");
    for (text, expected) in
        [(&kept, "Black=A, White=B, Result=0-1"), (&swapped, "White=A, Black=B, Result=1-0")]
    {
        assert_eq!(history(text), "7,7 6,8 6,6 8,8 7,8");
        assert_eq!(tags(&mut imported(text)), expected);
    }
    let both = say(&mut Engine::new(), &import_line(&format!("{kept}\n{swapped}")));
    assert!(both.contains("rule=standard") && both.contains("playok game=1 games=2"), "{both}");

    let renju =
        "[Black \"A\"]\n\n1. h8 -- 2. h9 -- 3. i9 white 4. -- g7 5. j7 -- 6. i7 j7 7. -- k6 *";
    let mut engine = imported(renju);
    assert_eq!(say(&mut engine, "history"), "history 7,7 6,7 6,8 8,6 8,9 9,10");
    assert!(say(&mut engine, "settings").contains("rule=renju"));
    assert_eq!(tags(&mut engine), "Black=A, OtherFifthMoves=i7");
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let xml = "<?xml version=\"1.0\"?>\n<!-- a note -->\n";
    for (text, name) in [
        (format!("{xml}<ChineseChessRecord Version=\"1.0\"/>"), "CBF"),
        (format!("\u{feff}{xml}<n version=\"2\"><n m=\"b2e2\"/></n>"), "PFC"),
        ("SQLite format 3\0".to_owned(), "OBK"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        let error = Engine::new().run(&load_line(file.path())).unwrap_err();
        assert_eq!(error.code(), ErrorCode::Unsupported);
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
#[ignore = "needs BOARDLINE_DATA"]
fn files_that_were_once_refused_load() {
    for (name, rule, moves) in [
        ("preface.xqf", "free", ""),
        ("mate-diagram.xqf", "standard", ""),
        ("no-red-general.xqf", "free", "a1a8 e9d9 b0b9"),
        ("diagram-flag.xqf", "standard", ""),
        ("soldier-push.pgn", "standard", "e4e5 d9e9"),
        ("ranks-from-1.pgn", "standard", "b2e2 b9c7 b0c2 c6c5"),
        ("vietnamese.pgn", "standard", "b2e2 b9c7 b0c2 a9b9 g3g4 c6c5"),
        ("pasted-position.txt", "standard", "a1a8 e9f9"),
        ("c5.txt", "renju", "7,7 6,8 6,6 8,8"),
        ("playok-gomoku.txt", "standard", "3,2 3,3 5,5 6,4 6,6 7,7"),
    ] {
        let mut engine = Engine::new();
        let reply = say(&mut engine, &load_line(&reference::path("faults").join(name)));
        assert!(reply.contains(&format!("rule={rule}")) && !reply.contains("warning"), "{reply}");
        let history = say(&mut engine, "history");
        assert_eq!(history.trim_start_matches("history").trim(), moves, "{name}");
    }
}

#[test]
fn a_damaged_move_never_passes_the_turn() {
    for moves in [
        "1. 2.5 H8+7\n2. H2+3 R9.8 1-0",
        "1. ?2.5 H8+7\n2. H2+3 R9.8 1-0",
        "1. ???? 马8进7\n2. 马二进三 马2进3 1-0",
        "1. 炮二平五 ????\n2. 马二进三 马2进3 1-0",
        "1. 炮二平五 马8进7\n2. 马2进3\n3. 马八进七 卒7进1",
        "????\n马8进7\n马二进三",
        "2.5\nH8+7\nH2+3",
        "跑二平五\n马8进7\n马二进三",
        "1. 炮\u{FFFD}\u{FFFD}五 马\u{FFFD}进7\n2. 马二进三 马2进3",
        "1. C2.5 H8+7\n2. 2.5 H2+3 1-0",
        "1.C2.5 H8+7 2.H2+3 9.8 1-0",
    ] {
        refusal(moves);
        refusal(&format!("[Red \"A\"]\n[Black \"B\"]\n\n{moves}"));
    }
    for text in [
        "1. 炮二平五 2. 马8进7 3. 马二进三",
        "[Red \"A\"]\n2003.6.1\n1. 炮二平五 ? 马8进7\n12\n2. 马二进三",
        "????\n炮二平五\n马8进7\n马二进三",
        "中炮对屏风马\n炮二平五\n马8进7\n马二进三",
    ] {
        assert_eq!(history(text), "h2e2 h9g7 h0g2", "{text}");
    }
    assert_eq!(history("1. ... 马8进7\n2. 炮二平五 马2进3"), "h9g7 h2e2 b9c7");
}

#[test]
fn a_pasted_position_is_the_start_or_an_error() {
    let fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w - - 0 1";
    for tags in ["", "[Red \"A\"]\n[Black \"B\"]\n", "[Red \"A\"]\nAt odds\n"] {
        for caption in ["", "FEN: ", "Position: ", "局面："] {
            let text = format!("{tags}{caption}{fen}\n1. 炮二平五 马8进7");
            assert_eq!(
                say(&mut imported(&text), "goto start\nfen"),
                format!("fen {fen}"),
                "{text}"
            );
            refusal(&text.replacen("/9/", "/", 1));
        }
    }
    let above = format!("{fen}\n[Red \"A\"]\n1. 炮二平五");
    assert_eq!(say(&mut imported(&above), "goto start\nfen"), format!("fen {fen}"));
    let below = format!("1. 炮二平五\nFinal position: {fen}\nWell played");
    assert!(say(&mut Engine::new(), &import_line(&below)).contains("games=1"));
}

#[test]
fn soldiers_steps_are_no_gomoku_if_a_piece_moves_next() {
    for text in ["1. c4 g5 2. Hc2 Hg7", "1. c4 g5\n2. Hc2 Hg7"] {
        assert_eq!(history(text), "c3c4 g6g5 b0c2 h9g7");
    }
    assert_eq!(history("1. c4 g5 2. c2 g7"), "11,2 10,6 13,2 8,6");
}

#[test]
fn a_record_that_tells_the_sides_apart_shows_who_starts() {
    let (black_first, red_first) = ("h9g7 h2e2 i9h9 h0g2", "b0c2 b7e7 a0b0 b9c7");
    for (text, played) in [
        ("1. 马8进7 炮二平五 2. 车9平8 马二进三", black_first),
        ("[Event \"A\"]\n1. 馬８進７ 炮二平五\n2. 車９平８ 馬二進三\n1-0", black_first),
        ("马8进7 炮二平五 车9平8 马二进三", black_first),
        ("1. h8+7 C2.5 2. r9.8 H2+3", black_first),
        ("1. 卒7进1 兵七进一", "g6g5 c3c4"),
        // One slip among the numerals changes nothing.
        ("马8进7 炮二平五 车9平8 马2进3 卒7进1 车一平二", "h9g7 h2e2 i9h9 h0g2 g6g5 i0h0"),
        ("1. 马8进7 炮2平5 2. 车九平八 马2进3", red_first),
        ("1. 马8进7 炮2平5 2. 车9平8 马2进3", red_first),
        ("1. 马八进七 炮二平五 2. 车九平八 马二进三", red_first),
        ("1. h8+7 c2.5 2. r9.8 h2+3", red_first),
        ("1. 马8进7", "b0c2"),
        ("1. 兵7进1 卒七进一", "c3c4 g6g5"),
        (
            "[FEN \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w\"]\n1. 马8进7 炮二平五",
            "b0c2 b7e7",
        ),
    ] {
        assert_eq!(history(text), played, "{text}");
    }
}
