//! Books of openings, printed and read.

use std::collections::HashSet;

use boardline::Engine;

use crate::folder::Folder;

fn print(arguments: &str) -> String {
    let output = Folder::new().run(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_printed_book_has_no_position_twice_and_can_be_played() {
    for game in ["xiangqi", "gomoku size=15 rule=renju", "gomoku size=12x9 rule=standard"] {
        let arguments = format!("{game} --print-openings 12 --even-nodes 300");
        let book = print(&arguments);
        assert_eq!(book, print(&format!("{arguments} -j 2")));
        let mut engine = Engine::new();
        engine.run(&format!("newgame {game}")).unwrap();
        let position = |line| {
            engine.run(&format!("position startpos moves {line}")).unwrap();
            engine.run("fen").unwrap()[0].to_string()
        };
        assert_eq!(book.lines().skip(1).map(position).collect::<HashSet<_>>().len(), 12);

        let folder = Folder::new();
        folder.write("book", &book);
        let summary = folder.summary(&format!(
            "{game} --openings book --nodes 10 --max-plies 1 --engine name=a --engine name=b"
        ));
        assert_eq!(summary["games"], 24);
    }
}

#[test]
fn a_book_ends_when_only_reflections_are_left() {
    // One stone has six different places on this board.
    let output = Folder::new().run(
        "gomoku size=5 --random-plies 1 --print-openings 7 --even-nodes 10 --even-score 20000",
    );
    assert_eq!(String::from_utf8(output.stdout).unwrap().lines().skip(1).count(), 6);
    assert!(String::from_utf8(output.stderr).unwrap().contains("only 6 different"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_book_may_be_saved_in_any_usual_way() {
    let folder = Folder::new();
    let text = "炮二平五 马8进7\r兵七进一\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::GBK.encode(text).0.into_owned()] {
        std::fs::write(folder.path("book"), bytes).unwrap();
        let summary = folder.summary(
            "xiangqi --openings book --nodes 10 --max-plies 1 --engine name=a --engine name=b",
        );
        assert_eq!(summary["games"], 4);
    }
}
