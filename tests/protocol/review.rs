//! Grading the moves of a game.

use crate::process::{boardline, feed, lines, pipe, starting};

/// Black leaves its centre open, and is mated by two cannons.
const QUICK_MATE: &str = "newgame xiangqi\nmove h2e2 h9i7 e2e6 b9a7 b2b4 a9b9 b4e4";

/// Black has nearly lost before it allows the mate, so that move lies between two grades.
fn as_mistake(text: &str) -> String {
    text.replace("Inaccuracy:", "Mistake:").replace("软着：", "错着：")
}

#[test]
fn the_move_that_allows_a_mate_is_a_blunder_and_the_mate_is_best() {
    let output = pipe(format!("{QUICK_MATE}\ngoto 2\nreview nodes 4000\nhistory"));
    let moves = starting(&output, "reviewed");
    assert_eq!(moves.len(), 7);
    for line in &moves {
        let value = |key| line.split(' ').find_map(|word| word.strip_prefix(key)).unwrap();
        assert_eq!(value("pv=").split(';').next(), Some(value("best=")), "{line}");
    }
    assert!(moves[5].contains(';'), "{moves:?}");
    assert!(moves[5].starts_with("reviewed a9b9 ply=6 by=black mate=-1 chance=0 "), "{moves:?}");
    assert!(!moves[5].contains("grade=good") && !moves[5].contains("grade=best"));
    assert!(moves[6].contains("mate=1 chance=100 loss=0 best=b4e4 grade=best"), "{moves:?}");
    assert_eq!(starting(&output, "accuracy").len(), 2);
    assert_eq!(starting(&output, "history"), ["history h2e2 h9i7"]);
}

#[test]
fn a_forced_move_is_never_a_mistake() {
    let output = pipe("newgame gomoku size=15\nmove h8 g8 i8 a1 j8 a3 k8 l8\nreview nodes 2000");
    assert!(starting(&output, "reviewed")[7].contains("loss=0 best=7,11 grade=best"), "{output:?}");
}

#[test]
fn only_annotate_writes_and_it_keeps_what_people_wrote() {
    let written = format!("{QUICK_MATE}\ngoto 6\nmark !\ncomment Develops\n");
    let tree =
        |script: &str| starting(&pipe(format!("{written}{script}\ntree")), "node").join("\n");
    assert_eq!(tree("review nodes 4000"), tree(""));

    let annotated = tree("review annotate nodes 4000\nreview annotate nodes 4000");
    let at_ply =
        |ply: &str| annotated.lines().filter(|line| line.contains(ply)).collect::<Vec<_>>();
    assert!(
        as_mistake(at_ply("move=a9b9")[0]).ends_with(
            "mark=! comment=\"Develops [%eval #1] Mistake: Black allows a forced win.\""
        ),
        "{annotated}"
    );
    assert!(at_ply("parent=5 ply=6").len() > 1, "{annotated}");
}

#[test]
fn a_new_review_replaces_its_own_sentence_in_any_language_and_nobody_elses() {
    let comment_after = |script: &str| {
        let output = pipe(format!("{QUICK_MATE}\ngoto 6\n{script}\ntree node=6 depth=0"));
        as_mistake(
            starting(&output, "node")[0].split_once(" comment=").unwrap().1.trim_matches('"'),
        )
    };
    let review = "review annotate nodes 4000";
    let ours = "[%eval #1] Mistake: Black allows a forced win.";
    let chinese = format!("{review}\nset language zh\n{review}");
    assert_eq!(comment_after(&chinese), "[%eval #1] 错着：黑方让对方成杀。");
    assert_eq!(comment_after(&format!("{chinese}\nset language en\n{review}")), ours);
    for (before, earlier, after) in [
        ("Oh! ", " 错着：黑方胜率从 55% 降到 41%。", " See move 3."),
        ("Blunder: Black allows a forced win. ", " Mistake: Black misses a forced win.", ""),
        ("", "", " Blunder: Black allows a forced win, as ever."),
    ] {
        let script =
            format!("comment \"{before}[%eval 0.10]{earlier}{after}\"\n{review}\n{review}");
        assert_eq!(comment_after(&script), format!("{before}{ours}{after}"));
    }
    // The page moves the score to the end of a comment that is edited.
    let edited = "comment \"Oh! Blunder: Black allows a forced win. Why? [%eval 0.10]\"";
    assert_eq!(
        comment_after(&format!("{edited}\n{review}\n{review}")),
        "Oh! Mistake: Black allows a forced win. Why? [%eval #1]"
    );
}

#[test]
fn a_new_review_replaces_its_own_mark_and_line_and_nobody_elses() {
    let after = |note: &str, line: &str| {
        let game = format!("1. h2e2 h9i7 2. e2e6 b9a7 3. b2b4 a9b9 4. b4e4{note} ({line}) 1-0");
        let output = pipe(format!("import \"{game}\"\nreview annotate nodes 500\ntree node=6"));
        let nodes = starting(&output, "node");
        let mate = nodes.iter().find(|node| node.contains("move=b4e4")).unwrap();
        (mate.contains("mark="), mate.contains("comment="), nodes.len() > 2)
    };
    let sentence = "{[%eval 0.10] Blunder: Red misses a forced win. [%automark ??]}";
    let line = "4. a0a1 {[%eval 0.50]} i9i8";
    assert_eq!(after(&format!("?? {sentence}"), line), (false, false, false));
    assert_eq!(after(&format!("?! {sentence}"), line), (true, false, false));
    for theirs in ["4. a0a1 i9i8", &format!("{line} {{Why?}}"), &format!("{line} (4... i9h9)")] {
        assert_eq!(after(&format!("?? {sentence}"), theirs), (false, false, true), "{theirs}");
    }
    let unsigned = sentence.replace(" [%automark ??]", "");
    assert_eq!(after(&format!("?? {unsigned}"), line), (true, false, false));
    // Release 0.1 wrote no sentence, and did not say which marks were its own.
    assert_eq!(after("?? {[%eval 0.10]}", line), (true, false, true));
}

#[test]
fn a_persons_mark_outlasts_any_review_in_every_format_that_keeps_marks() {
    let gomoku = "newgame gomoku size=15\nmove h8 a1 i8 a3 j8 a5 k8";
    let folder = tempfile::tempdir().unwrap();
    for (game, extension, rules) in
        [(QUICK_MATE, "txt", ""), (QUICK_MATE, "pgn", ""), (gomoku, "sgf", "win=15")]
    {
        let path = format!("\"{}\"", folder.path().join("a").with_extension(extension).display());
        let mark_after = |script: &str| {
            let output =
                pipe(format!("{game}\ngoto 6\n{script}\ngoto node=6\ntree node=6 depth=0"));
            assert_eq!(starting(&output, "error"), [""; 0], "{script}");
            let node = starting(&output, "node")[0];
            assert!(!node.contains("automark"), "{node}");
            node.split(' ').find_map(|word| word.strip_prefix("mark=")).map(str::to_owned)
        };
        let review = "review annotate nodes 2000";
        let mark = mark_after(review).unwrap();
        // The mistake does not show at one ply, or where a line must be far longer.
        let milder = format!("save {path}\nload {path} {rules}\nreview annotate depth 1");
        assert_ne!(mark_after(&format!("{review}\n{milder}")).as_ref(), Some(&mark), "{extension}");
        for script in [
            format!("mark {mark}\n{review}\n{milder}"),
            format!("{review}\nmark {mark}\n{milder}"),
            format!("mark {mark}\nsave {path}\n{game}\n{review}\nmerge {path}\n{milder}"),
            format!("{review}\nsave {path}\nmark {mark}\nmerge {path}\n{milder}"),
        ] {
            assert_eq!(mark_after(&script).as_ref(), Some(&mark), "{script}");
        }
    }
}

#[test]
fn a_side_with_no_judged_move_has_no_percentage() {
    let mut engine = boardline::Engine::new();
    engine.run("newgame xiangqi").unwrap();
    engine.run("h2e2").unwrap();
    engine.stopper().stop();
    let replies = engine.run("review nodes 1").unwrap();
    assert_eq!(replies.len(), 2);
    assert!(replies.iter().all(|it| it.get("percent").is_none() && it.get("stopped").is_some()));
}

#[test]
fn only_moves_that_were_made_have_an_accuracy() {
    assert!(pipe("newgame gomoku\nreview nodes 10")[2].starts_with("error no-history"));
    let output = pipe("newgame gomoku\n7,7\nreview nodes 10");
    assert!(matches!(starting(&output, "accuracy")[..], [only] if only.contains("black")));
}

#[test]
fn a_score_is_of_the_position_after_its_move() {
    let output = pipe(
        "newgame gomoku size=15\nmove h8 a1 i8 a3 j8 a5 k8 l8 g8\ncomment \"[%eval #1]\"\n\
         review annotate nodes 2000\ntree",
    );
    let nodes = starting(&output, "node");
    assert!(nodes[7..=8].iter().all(|node| node.contains("comment=\"[%eval #1]")), "{nodes:?}");
    assert!(nodes[9].contains("move=7,6") && !nodes[9].contains("comment="), "{nodes:?}");
}

#[test]
fn snake_is_told_the_last_step_that_could_have_saved_it() {
    let game = "newgame snake size=8x8 seed=1";
    let crashed = pipe(format!("{game}\nmove r r r r r r r r\nreview annotate\ntree"));
    let steps = starting(&crashed, "played").len();
    let [blamed] = starting(&crashed, "reviewed")[..] else { panic!("{crashed:?}") };
    assert!(blamed.starts_with(&format!("reviewed r ply={steps} chance=0 loss=100 best=")));
    let siblings = crashed.iter().filter(|line| line.contains(&format!("parent={} ", steps - 1)));
    assert_eq!(siblings.count(), 2, "{crashed:?}");

    let alive = pipe(format!("{game}\nmove r\nreview"));
    assert!(starting(&alive, "reviewed").is_empty() && alive.last().unwrap() == "ok");
}

#[test]
fn a_collection_is_reviewed_the_same_however_the_work_is_split() {
    let folder = tempfile::tempdir().unwrap();
    let first = "[Event \"a\"] 1. h2e2 h9g7 2. e2e6 g7e6 *\n";
    let games = format!("{first}[Event \"b\"] 1. h2h8 *\n[Event \"c\"] {{mine}} 1. h2h9 i9h9 *\n");
    std::fs::write(folder.path().join("club.pgn"), games).unwrap();
    let review = |more: &[&str]| {
        let arguments = [&["review", "club.pgn", "--nodes", "2000"], more].concat();
        feed(boardline(&arguments).current_dir(&folder), "")
    };

    let whole = review(&["--json", "--out", "all.pgn"]);
    assert_eq!(whole.status.code(), Some(1));
    assert!(lines(&whole.stderr)[0].contains("game 2"), "{whole:?}");
    let objects: Vec<serde_json::Value> =
        lines(&whole.stdout).iter().map(|line| line.parse().unwrap()).collect();
    assert_eq!(objects.iter().map(|it| &it["game"]).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(objects[1]["replies"][0]["move"], "h2h9");
    let annotated = std::fs::read_to_string(folder.path().join("all.pgn")).unwrap();
    assert!(annotated.contains("mine") && annotated.contains("[%eval "));

    let parts =
        ["0..1", "2..9"].map(|range| review(&["--json", "--range", range, "--out", "parts/"]));
    assert!(parts.iter().all(|part| part.status.success()));
    assert_eq!(parts.map(|part| part.stdout).concat(), whole.stdout);
    let part = |name| std::fs::read_to_string(folder.path().join("parts").join(name)).unwrap();
    assert_eq!(part("club-1.pgn") + "\n" + &part("club-3.pgn"), annotated);

    let beyond = review(&["--range", "3..20", "--out", "none.pgn"]);
    assert!(!beyond.status.success() && lines(&beyond.stderr)[0].contains("--range 3..20"));

    let text = lines(&review(&["--range", "0..1"]).stdout);
    assert!(text[0].contains("club.pgn") && text.last().unwrap().starts_with("  accuracy black "));
}

#[test]
fn a_position_with_no_moves_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.fen"), "3k5/9/9/9/9/9/9/9/9/R3K4 w\n").unwrap();
    let output = feed(boardline(&["review", "a.fen"]).current_dir(&folder), "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]));
    let why = &lines(&output.stderr)[0];
    assert!(why.starts_with("a.fen: game 1: ") && why.contains("no moves"), "{why}");
}

#[test]
fn the_file_is_written_whatever_becomes_of_standard_output() {
    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    let mut outputs = vec![(std::process::Stdio::from(closed), 0)];
    if cfg!(target_os = "linux") {
        outputs.push((std::fs::File::create("/dev/full").unwrap().into(), 1));
    }
    for (stdout, status) in outputs {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.pgn"), "[A \"a\"] 1. h2e2 *\n".repeat(3)).unwrap();
        let mut review = boardline(&["review", "a.pgn", "--nodes", "100", "--out", "b.pgn"]);
        let output = feed(review.current_dir(&folder).stdout(stdout), "");
        assert_eq!((output.status.code(), output.stderr.is_empty()), (Some(status), status == 0));
        let written = std::fs::read_to_string(folder.path().join("b.pgn")).unwrap();
        assert_eq!(written.split("[Game ").filter(|game| game.contains("[%eval ")).count(), 3);
    }
}
