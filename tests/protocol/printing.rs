//! Pages to print.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::process::{boardline, feed, lines, pipe, starting};

const MATE_IN_TWO: &str = "newgame xiangqi\nposition fen 4k4/9/9/9/9/9/9/9/R8/1R1K5 w\n";

/// Every page is first checked to stand alone.
fn checked(html: String) -> String {
    let tags: HashSet<&str> =
        html.split('<').skip(1).filter_map(|it| it.split([' ', '>', '\n']).next()).collect();
    let allowed = "!DOCTYPE html head meta title style body article section header h1 h2 dl dt dd \
        div p span b br figure figcaption svg defs g use rect circle polyline text";
    for tag in tags {
        assert!(allowed.split(' ').any(|it| it == tag.trim_matches('/')), "{tag}");
    }
    let values = |start| html.split(start).skip(1).filter_map(|it| it.split('"').next());
    let ids: HashSet<&str> = values("<g id=\"").collect();
    assert_eq!(ids.len(), values("<g id=\"").count());
    assert!(values("<use href=\"").all(|link| ids.contains(link.strip_prefix('#').unwrap())));
    assert!(!html.contains("url(") && !html.contains("@import"));
    html
}

fn page(script: &str) -> String {
    let output = pipe(format!("{script}\nexport html"));
    assert!(starting(&output, "error").is_empty(), "{output:?}");
    let start = output.iter().position(|line| line.starts_with("export ")).unwrap();
    checked(output[start + 1..output.len() - 1].join("\n"))
}

/// What a reader sees after the first `start`, with `#` for each diagram.
fn text_from(html: &str, start: &str) -> String {
    let shown = html.split_once(start).unwrap().1.replace("<svg", " # <svg").replace("<br>", " / ");
    let pieces = shown.split('<').map(|piece| piece.split_once('>').map_or(piece, |it| it.1));
    pieces.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn moves_of(html: &str) -> String {
    text_from(html, "<div class=\"moves\">")
}

fn convert(input: &Path, arguments: &[&str]) -> String {
    let start = ["convert", input.to_str().unwrap(), "--out", "-"];
    let output = feed(&mut boardline(&[&start, arguments].concat()), "");
    assert!(output.status.success(), "{:?}", lines(&output.stderr));
    checked(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_page_has_the_whole_tree_and_a_diagram_before_each_marked_move() {
    let game = "import \"[Red \\\"A\\\"] [Black \\\"B\\\"] {Start} 1. h2e2 h9g7! {Solid [%eval 0.3]} \
        (1... h7e7 2. h0g2 (2. i0i1? {Slow [%clk 0:01]}) h9g7) 2. h0g2 {[%eval 0.2]} 0-1\"";
    let html = page(game);
    assert_eq!(
        moves_of(&html),
        "Start 1. h2e2 # Diagram 1 · Black to move 1… h9g7! +0.30 Solid (1… h7e7 \
         # Diagram 2 · Red to move 2. h0g2 (2. i0i1? Slow) 2… h9g7) 2. h0g2 Black wins"
    );
    assert!(text_from(&html, "<h1>").starts_with("A – B Red A Black B Opening B0 Central cannon"));

    let chinese = page(&format!("{game}\nset language zh\nset notation chinese"));
    assert!(chinese.contains("lang=\"zh-Hans\"") && chinese.contains("B0 中炮局"));
    assert!(moves_of(&chinese).starts_with("Start 1. 炮二平五 # 图 1 · 黑方走棋 1… "));
}

#[test]
fn a_problem_starts_with_its_diagram_and_gomoku_ends_with_numbered_stones() {
    let problem = page(&format!("{MATE_IN_TWO}move a1a8\nmark !"));
    assert_eq!(moves_of(&problem), "# Diagram 1 · Red to move 1. a1a8!");

    let html =
        page("newgame gomoku size=7 opening=swap\nset notation algebraic\nmove d4 d5 e5 swap c3");
    assert_eq!(moves_of(&html), "1. d4 2. d5 3. e5 swap 4. c3 # Diagram 1");
    for number in 1..=4 {
        let is_numbered =
            |part: &str| part.contains("r=\"15\"") && part.contains(&format!(">{number}<"));
        assert!(html.lines().any(is_numbered), "{number}");
    }
    let fen = "9/9/9/9/2xxx4/9/9/9/o1o1o4 x";
    let html = page(&format!("newgame gomoku size=9\nposition fen {fen} moves 4,5 4,6"));
    assert!(moves_of(&html).contains(" 1. 4,5 2. 4,6 "), "{}", moves_of(&html));
    assert!(html.lines().any(|part| part.contains("r=\"15\"") && part.contains(">1<")));
    assert!(pipe("newgame snake\nexport html")[2].starts_with("error unsupported"));
}

#[test]
fn what_people_wrote_stays_text() {
    let text = "</title></p><script>x</script> &lt; <a href=//x>";
    let html = page(&format!(
        "newgame xiangqi\ntag Title \"{text}\"\ntag Site \"{text}!\"\nh2e2\ncomment \"{text}\\nok\\nerror x\""
    ));
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    assert_eq!(html.matches(&escaped).count(), 4);
    assert!(moves_of(&html).ends_with(" / ok / error x"));
}

#[test]
fn a_sheet_keeps_all_that_could_help_for_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzles.pgn");
    let puzzle = "[Title \"Ladder\"] [FEN \"4k4/9/9/9/9/9/9/9/R8/1R1K5 w\"] {Think} 1. a1a8! e9f9 2. b0b9 1-0\n\n";
    fs::write(&path, puzzle.repeat(500)).unwrap();
    let html = convert(&path, &["--format", "sheet"]);
    assert!(html.len() < 250_000, "{}", html.len());
    let (questions, _) = html.split_once("<section class=\"answers\">").unwrap();
    let expected: String = (1..=500).map(|number| format!(" {number}. Red to move #")).collect();
    assert_eq!(text_from(questions, "</header>"), expected.trim());
    assert!(
        moves_of(&html).ends_with("500. Ladder Think 1. a1a8! e9f9 2. b0b9 Red wins by checkmate")
    );

    let games = convert(&path, &["--format", "html", "--lang", "zh"]);
    assert_eq!(games.matches("<article>").count(), 500);
    assert!(games.contains("车九进七"));
}

#[test]
fn variations_may_nest_without_end() {
    const DEPTH: usize = 50_000;
    let cycle = [("a0a1", "a0a2"), ("a9a8", "a9a7"), ("a2a1", "a2a0"), ("a7a8", "a7a9")];
    let opened: String =
        cycle.iter().cycle().take(DEPTH).map(|(main, other)| format!("{main} ({other} ")).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deep.pgn");
    fs::write(&path, format!("[Event \"Deep\"] {opened}{} *", ")".repeat(DEPTH))).unwrap();
    let moves = moves_of(&convert(&path, &["--format", "html"]));
    assert_eq!([moves.matches('(').count(), moves.matches(')').count()], [DEPTH; 2]);
}

#[test]
fn a_page_replaces_only_one_that_it_has_all_of() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.html");
    let backups_after = |script: &str| {
        let output = pipe(script.replace("save", &format!("save \"{}\"", path.display())));
        assert!(starting(&output, "error").is_empty(), "{output:?}");
        fs::read_dir(folder.path()).unwrap().count() - 1
    };
    assert_eq!(backups_after("newgame xiangqi\nh2e2\nsave\nh9g7\ncomment Solid\nsave"), 0);
    assert_eq!(backups_after("newgame xiangqi\nmove h2e2 h9g7\ncomment Solid\nsave"), 0);
    assert_eq!(backups_after("newgame xiangqi\nc3c4\ncomment One\nsave\ncomment Two\nsave"), 1);
    assert_eq!(backups_after("newgame xiangqi\nc3c4\ncomment Two\nsave\nnewgame gomoku\nsave"), 2);
    let path = path.display();
    let output = pipe(format!("newgame gomoku\nsave \"{path}\" append=on\nload \"{path}\""));
    assert!(output[2].starts_with("error unsupported") && output[3].contains("page to print"));
}
