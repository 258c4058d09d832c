//! `export svg` and `save x.svg`, through the public engine and an XML parser.

use std::fs;

use boardline::{Engine, ErrorCode};
use roxmltree::{Document, Node};

/// Runs each line, and gives the replies to the last.
fn say(engine: &mut Engine, lines: &str) -> String {
    let replies = lines.lines().map(|line| engine.run(line).expect(line)).last();
    replies.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn export(engine: &mut Engine) -> String {
    let block = say(engine, "export svg");
    block[block.find("<svg").unwrap()..].to_owned()
}

fn diagram(lines: &str) -> String {
    let mut engine = Engine::new();
    say(&mut engine, lines);
    export(&mut engine)
}

fn number(node: Node, attribute: &str) -> i32 {
    node.attribute(attribute).unwrap().parse().unwrap()
}

/// The texts in reading order, a row for each height on the page.
fn rows(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let mut texts: Vec<Node> =
        document.descendants().filter(|node| node.has_tag_name("text")).collect();
    texts.sort_by_key(|&text| (number(text, "y"), number(text, "x")));
    let row = |row: &[Node]| row.iter().filter_map(Node::text).collect::<Vec<_>>().join(" ");
    texts.chunk_by(|&a, &b| number(a, "y") == number(b, "y")).map(row).collect()
}

fn has_row(svg: &str, row: &str) -> bool {
    rows(svg).iter().any(|found| found == row)
}

#[test]
fn xiangqi_follows_the_notation_the_style_and_flip() {
    let game = "newgame xiangqi\nmove h2e2";
    let chinese = rows(&diagram(&format!("{game}\nset notation chinese")));
    assert_eq!(chinese[..2], ["1 2 3 4 5 6 7 8 9", "車 馬 象 士 將 士 象 馬 車"]);
    assert_eq!(chinese.last().unwrap(), "九 八 七 六 五 四 三 二 一");
    let flipped = rows(&diagram(&format!("{game}\nset notation chinese\nset flip on")));
    assert_eq!(flipped[..2], ["一 二 三 四 五 六 七 八 九", "俥 傌 相 仕 帥 仕 相 傌 俥"]);
    assert_eq!(flipped.last().unwrap(), "9 8 7 6 5 4 3 2 1");
    assert!(has_row(&diagram(&format!("{game}\nset notation wxf")), "9 8 7 6 5 4 3 2 1"));
    let ascii = diagram(&format!("{game}\nset style ascii"));
    assert!(ascii.is_ascii() && has_row(&ascii, "R N B A K A B N R"));
    assert!(has_row(&ascii, "a b c d e f g h i") && has_row(&ascii, "9 9"));
}

#[test]
fn gomoku_follows_numbers_the_notation_and_flip() {
    let game = "newgame gomoku size=7x5\nmove 2,0 2,6 2,3";
    let plain = diagram(game);
    assert_eq!(rows(&plain)[0], "0 1 2 3 4 5 6");
    assert!(!has_row(&plain, "1 3 2"));
    assert!(has_row(&diagram(&format!("{game}\nset numbers on")), "2 1 3 2 2"));
    let flipped = diagram(&format!("{game}\nset numbers on\nset flip on\nset notation algebraic"));
    assert_eq!(rows(&flipped)[..2], ["g f e d c b a", "1 1"]);
    assert!(has_row(&flipped, "3 2 3 1 3"));
}

#[test]
fn a_diagram_is_of_the_cursor_and_marks_the_last_move() {
    for (game, first, second) in
        [("xiangqi", "h2e2", "h9g7"), ("gomoku", "7,7", "7,8"), ("snake length=3 seed=1", "u", "l")]
    {
        let start = format!("newgame {game}\nmove {first}");
        let looking_back = diagram(&format!("{start} {second}\ngoto 1"));
        assert_eq!(looking_back, diagram(&start));
        assert_ne!(looking_back, diagram(&format!("{start} {second}")));
    }
    for game in ["xiangqi\nmove h2e2", "gomoku\nmove 7,7"] {
        let mut engine = Engine::new();
        let fen = say(&mut engine, &format!("newgame {game}\nfen"));
        let marked = export(&mut engine);
        say(&mut engine, &format!("position {fen}"));
        assert!(export(&mut engine).lines().count() < marked.lines().count(), "{game}");
    }
}

#[test]
fn a_snake_that_crosses_an_edge_is_not_drawn_across_the_board() {
    let svg = diagram("newgame snake size=9 wrap=on length=3 head=4,0 seed=1");
    let document = Document::parse(&svg).unwrap();
    let body = document.descendants().filter(|node| node.attribute("stroke-width") == Some("19"));
    assert_eq!(body.count(), 2);
}

#[test]
fn the_caption_names_the_players_and_the_event() {
    let tags = "tag Red Left\ntag Event Club\ntag Site ?\ntag Date 2024.??.??";
    let rows = rows(&diagram(&format!("newgame xiangqi\n{tags}")));
    assert_eq!(rows[rows.len() - 2..], ["Left – ?", "Club · 2024"]);
    assert!(has_row(&diagram("newgame gomoku\ntag White W\ntag Black B"), "B – W"));
    assert!(has_row(&diagram("newgame snake\ntag Title Trapped"), "Trapped"));
}

#[test]
fn tags_stay_text() {
    let hostile = "</text><script>&amp;]]>'";
    let long = "长".repeat(5000);
    for game in ["xiangqi", "gomoku size=5", "snake size=2"] {
        let tags = format!("tag Title {hostile}\ntag Event a\u{ffff}b\ntag Site {long}");
        let svg = diagram(&format!("newgame {game}\n{tags}"));
        assert!(has_row(&svg, hostile), "{svg}");
        assert!(svg.matches('长').count() < 200);
        let shapes = ["svg", "title", "g", "rect", "circle", "polyline", "text"];
        for node in Document::parse(&svg).unwrap().descendants().filter(Node::is_element) {
            assert!(shapes.contains(&node.tag_name().name()), "{node:?}");
        }
    }
}

#[test]
fn saving_a_diagram_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let read = |name| fs::read_to_string(path(name)).unwrap();
    let games = "[Event \"A\"]\n\n1. h2e2 *\n\n[Event \"B\"]\n\n1. b2e2 *\n";
    fs::write(path("games.pgn"), games).unwrap();
    fs::write(path("logo.svg"), "<svg/>").unwrap();
    let mut engine = Engine::new();
    say(&mut engine, &format!("load \"{}\" game=2\nset flip on", path("games.pgn")));
    let mut save = |name, options| say(&mut engine, &format!("save \"{}\" {options}", path(name)));

    // One diagram replaces another, but any other file is kept.
    assert_eq!(save("d.SVG", "") + &save("d.SVG", "") + &save("d.xml", "format=svg"), "");
    assert!(save("logo.svg", "").starts_with("warning"));
    assert_eq!(read("logo.svg.bak"), "<svg/>");
    // The game is still tied to its collection.
    assert!(save("games.pgn", "").contains("games.pgn.bak"));
    assert!(read("games.pgn").contains("[Event \"A\"]"));

    assert_eq!(read("d.SVG").trim_end(), export(&mut engine));
    assert_eq!(read("d.xml"), read("d.SVG"));
    let mut refusal = |command: String| engine.run(&command).unwrap_err().code();
    assert_eq!(refusal(format!("save \"{}\" append=on", path("d.SVG"))), ErrorCode::Unsupported);
    assert_eq!(refusal(format!("load \"{}\"", path("d.SVG"))), ErrorCode::BadRecord);
}
