//! The names of openings.

use std::collections::HashMap;

use crate::process::{pipe, starting};

/// The code after each `opening` of a script, or `none`.
fn codes(script: &str) -> Vec<String> {
    let output = pipe(script.replace("opening\n", "isready\nopening\n"));
    assert!(starting(&output, "error").is_empty(), "{output:?}");
    let asked = output.windows(3).filter(|lines| lines[0] == "readyok");
    let code = |line: &str| Some(line.strip_prefix("opening code=")?.split(' ').next()?.to_owned());
    asked.map(|lines| code(&lines[2]).unwrap_or("none".into())).collect()
}

fn mirrored(moves: &str) -> String {
    let mirror = |c: char| if c.is_ascii_lowercase() { (b'a' + b'i' - c as u8) as char } else { c };
    moves.chars().map(mirror).collect()
}

#[test]
fn every_start_in_the_central_square_has_the_name_of_its_images_and_no_other() {
    for (size, row, col) in [("15", 7, 7), ("5", 2, 2), ("19x13", 6, 9)] {
        let square = |reach: i32| {
            let offsets = (-reach..=reach).flat_map(move |a| (-reach..=reach).map(move |b| (a, b)));
            offsets.filter(|&offset| offset != (0, 0))
        };
        let pairs: Vec<_> = square(1)
            .flat_map(|two| square(2).filter(move |&it| it != two).map(move |three| (two, three)))
            .collect();
        let mut script = String::new();
        for (two, three) in &pairs {
            let [two, three] = [two, three].map(|(a, b)| format!("{},{}", row + a, col + b));
            script +=
                &format!("newgame gomoku size={size}\nmove {row},{col} {two} {three}\nopening\n");
        }
        // Three distances fix three stones, but for the symmetries.
        let mut shapes = HashMap::new();
        for (&(two, three), code) in pairs.iter().zip(codes(&script)) {
            let between = (two.0 - three.0, two.1 - three.1);
            let distances = [two, three, between].map(|(a, b)| a * a + b * b);
            assert!(code.starts_with(if distances[0] == 1 { 'D' } else { 'I' }), "{code}");
            assert_eq!(*shapes.entry(code).or_insert(distances), distances);
        }
        assert_eq!(shapes.len(), 26);
    }
}

#[test]
fn a_renju_opening_needs_three_stones_about_a_centre_however_they_came() {
    let output =
        pipe("newgame gomoku rule=renju\nmove h8 h9 i9 a1\nopening\nset language zh\nopening");
    assert_eq!(
        starting(&output, "opening"),
        ["opening code=D4 name=Kagetsu", "opening code=D4 name=花月"]
    );
    let script = "newgame gomoku size=15\nmove h8 i9\nopening\nmove i7\nopening\ngoto 2\nmove l8\nopening\n\
        newgame gomoku size=16\nmove 8,8 7,8 7,9\nopening\n\
        newgame gomoku size=15\nmove g8 h9 h8\nopening\n\
        newgame gomoku rule=renju opening=taraguchi10\nmove h8 swap i9 stay f6\nopening\n\
        newgame gomoku size=5\nposition fen 5/2ox1/2x2/5/5 o\nopening\n";
    assert_eq!(codes(script), ["none", "I7", "none", "none", "none", "I13", "D4"]);
}

#[test]
fn a_xiangqi_line_is_named_as_it_grows_on_either_wing() {
    let lines = [
        ("h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7", "B0 B0 B0 B0 B0 C0 C0 C0 C3 C4"),
        (
            "h2e2 b9c7 h0g2 h9g7 i0h0 i9h9 g3g4 c6c5 b0a2 a6a5 b2c2",
            "B0 B0 B0 C0 C0 C0 C0 C0 C0 C0 C7",
        ),
        ("h2e2 b9c7 h0g2 h7f7 i0h0 h9g7 b2d2", "B0 B0 B0 B3 B3 B3 B4"),
        ("h2e2 h9g7 h0g2 i9h9 c3c4 h7i7 b0c2 b7e7", "B0 B0 B0 B0 B0 B2 B2 D4"),
        ("h2e2 h7e7 h0g2 h9g7 i0h0 i9i8", "B0 D0 D0 D0 D1 D2"),
        ("c3c4 b7c7 h2e2 c9e7 b0a2", "E0 E1 E1 E2 E3"),
        ("g0e2 h7d7", "A1 A3"),
    ];
    for (moves, expected) in lines {
        for moves in [moves.to_owned(), mirrored(moves)] {
            let script: String = moves.split(' ').map(|mv| format!("{mv}\nopening\n")).collect();
            assert_eq!(codes(&format!("newgame xiangqi\n{script}")).join(" "), expected, "{moves}");
        }
    }
}

#[test]
fn only_the_usual_array_has_openings_whoever_starts() {
    let script = "newgame xiangqi\nopening\n\
        newgame xiangqi first=black\nmove b7e7 b2e2\nopening\n\
        newgame xiangqi handicap=horse\nmove h2e2\nopening\n\
        newgame snake\nmove u\nopening\n";
    assert_eq!(codes(script), ["none", "D0", "none", "none"]);
}

#[test]
fn a_tag_outranks_the_moves_but_only_for_the_line_that_it_describes() {
    let game = "newgame xiangqi\nmove h2e2 h9g7 h0g2 b9c7\ntag ECCO c95\n";
    assert!(
        starting(&pipe(format!("{game}opening")), "opening code=C9 ")[0].ends_with(" ecco=C95")
    );
    let script = "opening\ngoto 1\nopening\nh7e7\nopening\ngoto node=4\ntag ECCO ?\nopening\n";
    assert_eq!(codes(&format!("{game}{script}")), ["C9", "B0", "D0", "C0"]);
}
