//! Laws that hold in every game, checked through the protocol.

use boardline::{Engine, ErrorCode, Reply};
use proptest::prelude::*;
use proptest::sample::select;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[cfg(feature = "cli")]
#[path = "laws/schema.rs"]
mod schema;
#[path = "../src/testing.rs"]
mod testing;

const GAMES: &[&str] = &[
    "snake",
    "snake size=5x3 wrap=on length=2",
    "snake size=7x6 obstacles=5 tail=solid limit=30",
    "snake preset=arcade",
    "gomoku size=3 win=3",
    "gomoku size=7x5 win=4 rule=standard",
    "gomoku size=9 rule=renju",
    "gomoku size=6 win=4 rule=caro",
    "gomoku size=6x5 win=3 rule=caro-standard opening=swap2",
    "gomoku size=7 win=4 opening=pro",
    "gomoku size=9 win=3 opening=longpro",
    "gomoku size=4 win=3 opening=swap1",
    "gomoku size=4 win=4 opening=swap",
    "gomoku size=7 opening=rif",
    "gomoku size=7 win=4 rule=freestyle opening=yamaguchi",
    "gomoku size=7 opening=soosorv8",
    "gomoku size=9 win=4 rule=standard opening=taraguchi10",
    "xiangqi",
    "xiangqi rule=capture first=black",
    "xiangqi handicap=nine",
];
const MAX_PLIES: usize = 80;

fn run(engine: &mut Engine, line: &str) -> Vec<Reply> {
    engine.run(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

fn text(engine: &mut Engine, line: &str) -> String {
    run(engine, line).iter().map(|reply| format!("{reply}\n")).collect()
}

/// The words of a reply such as `legal` or `history`.
fn moves(engine: &mut Engine, line: &str) -> Vec<String> {
    let list = run(engine, line)[0].get("moves").filter(|list| list != "none");
    list.iter().flat_map(|list| list.split(';')).map(str::to_owned).collect()
}

/// All that can be seen of the game.
fn view(engine: &mut Engine) -> String {
    let state = text(engine, "state");
    let words = state.split_whitespace();
    let lasting: Vec<&str> = words.filter(|word| !is_passing(word)).collect();
    let others = ["settings", "fen", "history", "legal", "board"].map(|line| text(engine, line));
    lasting.join(" ") + &others.concat()
}

/// Whether a word of a reply tells how the game got where it is, and not what it is.
fn is_passing(word: &str) -> bool {
    ["id=", "parent=", "node=", "redo=", "revision="].iter().any(|key| word.starts_with(key))
}

/// The whole tree, its labels and the tags, but for the nodes' ids.
fn tree(engine: &mut Engine) -> Vec<Vec<Option<String>>> {
    let keys =
        ["ply", "move", "fen", "mark", "comment", "outcome", "reason", "end", "name", "value"];
    let replies = [run(engine, "tree"), run(engine, "tags")].concat();
    let save = text(engine, "export native");
    let labels = save.lines().filter(|line| line.starts_with("label "));
    let rows = replies.iter().map(|reply| keys.map(|key| reply.get(key)).to_vec());
    rows.chain(labels.map(|line| vec![Some(line.to_owned())])).collect()
}

/// Plays random games of every kind, and shows `law` each position on the way.
fn in_every_position(seeds: u64, mut law: impl FnMut(&mut Engine)) {
    for (game, seed) in GAMES.iter().flat_map(|game| (0..seeds).map(move |seed| (game, seed))) {
        let (mut engine, mut chance) = (Engine::new(), Pcg64::seed_from_u64(seed));
        run(&mut engine, "set hash 1");
        run(&mut engine, &format!("newgame {game} seed={seed}"));
        for _ in 0..MAX_PLIES {
            law(&mut engine);
            let legal = moves(&mut engine, "legal");
            if legal.is_empty() {
                break;
            }
            run(&mut engine, &format!("move {}", legal[chance.random_range(0..legal.len())]));
        }
    }
}

fn is_over(engine: &mut Engine) -> bool {
    run(engine, "state")[0].get("status").as_deref() == Some("over")
}

/// A second engine, started by the first one's `game` line.
fn twin(engine: &mut Engine) -> Engine {
    let mut twin = Engine::new();
    run(&mut twin, &format!("new{}", text(engine, "settings")));
    twin
}

#[test]
fn every_listed_move_plays_as_written_and_undo_restores() {
    in_every_position(2, |engine| {
        let before = view(engine);
        let legal = moves(engine, "legal");
        assert_eq!(legal.is_empty(), is_over(engine));
        for mv in legal {
            assert_eq!(run(engine, &mv)[0].get("move"), Some(mv));
            run(engine, "undo");
        }
        assert_eq!(view(engine), before);
    });
}

#[test]
fn redo_brings_back_what_undo_took() {
    in_every_position(2, |engine| {
        let (before, plies) = (view(engine), moves(engine, "history").len());
        if plies > 0 {
            run(engine, &format!("undo {plies}"));
            assert_eq!(view(engine), view(&mut twin(engine)));
            run(engine, &format!("redo {plies}"));
            assert_eq!(view(engine), before);
        }
    });
}

#[test]
fn the_game_line_and_the_history_reproduce_the_game() {
    in_every_position(2, |engine| {
        let mut twin = twin(engine);
        run(&mut twin, &format!("position startpos moves {}", moves(engine, "history").join(" ")));
        assert_eq!(view(&mut twin), view(engine));
    });
}

#[test]
fn a_fen_gives_the_same_position_and_moves() {
    in_every_position(2, |engine| {
        if !is_over(engine) {
            let (mut twin, fen) = (twin(engine), text(engine, "fen"));
            run(&mut twin, &format!("position {fen}"));
            assert_eq!(text(&mut twin, "fen"), fen);
            // A FEN has no place for the decisions of an opening rule, all made by the sixth stone.
            let has_opening = run(engine, "state")[0].get("phase").is_some();
            if !has_opening || fen.matches(['x', 'o']).count() > 6 {
                assert_eq!(moves(&mut twin, "legal"), moves(engine, "legal"));
            }
        }
    });
}

#[test]
fn perft_counts_the_listed_moves() {
    in_every_position(1, |engine| {
        if !is_over(engine) {
            let count = |reply: &Reply| reply.get("nodes").unwrap().parse::<usize>().unwrap();
            let divided = run(engine, "perft 2 divide");
            let (total, parts) = divided.split_last().unwrap();
            assert_eq!(parts.len(), moves(engine, "legal").len());
            assert_eq!(parts.iter().map(count).sum::<usize>(), count(total));
            assert_eq!(count(&run(engine, "perft 2")[0]), count(total));
        }
    });
}

#[test]
fn go_names_a_legal_move_and_plays_nothing() {
    in_every_position(1, |engine| {
        let before = view(engine);
        match engine.run("go nodes 50") {
            Ok(replies) => {
                let best = replies.last().and_then(|reply| reply.get("move")).unwrap();
                assert!(moves(engine, "legal").contains(&best), "{best} in {before}");
            }
            Err(error) => assert!(error.code() == ErrorCode::GameOver && is_over(engine)),
        }
        assert_eq!(view(engine), before);
    });
}

#[test]
fn a_finished_game_takes_no_move_until_undo() {
    in_every_position(1, |engine| {
        let (before, legal) = (view(engine), moves(engine, "legal"));
        let Some(mv) = legal.first() else { return };
        run(engine, "resign");
        for line in [&format!("move {mv}"), "go", "auto", "resign"] {
            assert_eq!(engine.run(line).unwrap_err().code(), ErrorCode::GameOver);
        }
        assert!(moves(engine, "legal").is_empty());
        run(engine, "undo");
        assert_eq!(view(engine), before);
    });
}

#[test]
fn a_seeded_game_of_the_engine_repeats() {
    for game in GAMES {
        let level = if game.starts_with("snake") { "" } else { "level=2" };
        let play = || {
            let mut engine = Engine::new();
            run(&mut engine, &format!("newgame {game} {level} seed=7"));
            text(&mut engine, "auto 12")
        };
        assert_eq!(play(), play());
    }
}

/// A node, with its board's rows and the side to move.
struct Placed {
    id: String,
    parent: String,
    mv: String,
    rows: Vec<Vec<char>>,
    turn: Option<String>,
}

/// The image of a cell under the symmetry whose bits transpose, and reverse rows and columns.
fn image((row, col): (usize, usize), symmetry: usize, last: (usize, usize)) -> (usize, usize) {
    let (row, col) = if symmetry & 4 == 0 { (row, col) } else { (col, row) };
    let reversed = |bit: usize, at, last| if symmetry & bit == 0 { at } else { last - at };
    (reversed(2, row, last.0), reversed(1, col, last.1))
}

impl Placed {
    /// The symmetries that make this position the other.
    fn onto(&self, other: &Self, symmetries: usize) -> Vec<usize> {
        let last = self.last_cell();
        let cells = || (0..=last.0).flat_map(|row| (0..=last.1).map(move |col| (row, col)));
        let at = |node: &Self, (row, col): (usize, usize)| node.rows[row][col];
        let fits =
            |&it: &usize| cells().all(|cell| at(self, cell) == at(other, image(cell, it, last)));
        (0..symmetries).filter(|_| self.turn == other.turn).filter(fits).collect()
    }

    fn last_cell(&self) -> (usize, usize) {
        (self.rows.len() - 1, self.rows[0].len() - 1)
    }

    fn image_of_move(&self, symmetry: usize) -> String {
        if let Some((row, col)) = self.mv.split_once(',') {
            let cell = (row.parse().unwrap(), col.parse().unwrap());
            let (row, col) = image(cell, symmetry, self.last_cell());
            return format!("{row},{col}");
        }
        let is_mirrored = |c: u8| symmetry == 1 && c.is_ascii_lowercase();
        self.mv
            .bytes()
            .map(|c| char::from(if is_mirrored(c) { b'a' + b'i' - c } else { c }))
            .collect()
    }
}

#[test]
fn next_agrees_with_a_look_at_every_node() {
    let ending = "position fen 4k4/9/9/p7p/2P3P2/2p3p2/P7P/9/9/3K5 w";
    for (script, symmetries, depth) in [
        ("newgame gomoku size=4 win=4", 8, 5),
        ("newgame gomoku size=4x3 win=3", 4, 6),
        ("newgame xiangqi", 2, 3),
        (&*format!("newgame xiangqi\n{ending}"), 2, 12),
    ] {
        let (engine, mut chance) = (&mut Engine::new(), Pcg64::seed_from_u64(1));
        script.lines().for_each(|line| drop(run(engine, line)));
        // Lines are counted on the way, so that the counts must follow each edit.
        for _ in 0..500 {
            let legal = moves(engine, "legal");
            if legal.is_empty() || moves(engine, "history").len() >= depth {
                let back = chance.random_range(1..=depth);
                drop(engine.run(if back == 2 { "delete" } else { "undo" }));
                drop(engine.run(&format!("goto -{back}")).or_else(|_| engine.run("goto start")));
            } else {
                run(engine, &format!("move {}", legal[chance.random_range(0..legal.len())]));
            }
            run(engine, "next");
        }
        let mut nodes = Vec::new();
        for node in run(engine, "tree") {
            let [id, parent, mv] = ["id", "parent", "move"].map(|key| node.get(key).unwrap());
            run(engine, &format!("goto node={id}"));
            let state = run(engine, "state").remove(0);
            let cells = state.get("cells").unwrap();
            let rows = cells.split('/').map(|row| row.chars().collect()).collect();
            nodes.push(Placed { id, parent, mv, rows, turn: state.get("turn") });
        }
        let mut lines = std::collections::HashMap::new();
        for node in nodes.iter().rev() {
            let own = *lines.entry(&node.id).or_insert(1);
            *lines.entry(&node.parent).or_insert(0) += own;
        }
        let mut transposed = 0;
        for here in &nodes {
            run(engine, &format!("goto node={}", here.id));
            let listed = run(engine, "next");
            let mut unexplained: Vec<_> = listed.iter().map(|next| next.get("node")).collect();
            for there in &nodes {
                let mut ways = there.onto(here, symmetries);
                ways.truncate(if ways.first() == Some(&0) { 1 } else { symmetries });
                for child in nodes.iter().filter(|it| !ways.is_empty() && it.parent == there.id) {
                    let images: Vec<_> = ways.iter().map(|&way| child.image_of_move(way)).collect();
                    let mut alike =
                        listed.iter().filter(|it| images.contains(&it.get("move").unwrap()));
                    let count = |next: &Reply| next.get("lines").unwrap().parse::<usize>().unwrap();
                    assert!(alike.clone().any(|next| count(next) >= lines[&child.id]), "{script}");
                    if let Some(next) =
                        alike.find(|next| next.get("node").as_ref() == Some(&child.id))
                    {
                        assert_eq!(count(next), lines[&child.id]);
                        unexplained.retain(|id| id.as_ref() != Some(&child.id));
                    }
                    transposed += usize::from(there.id != here.id);
                }
            }
            assert_eq!(unexplained, [], "{script}");
        }
        assert!(transposed > 0, "{script}");
    }
}

/// A command's name and some plausible arguments. Files and long searches are left out.
fn plausible_line() -> impl Strategy<Value = String> {
    let is_harmless = |name: &String| {
        !["save", "load", "scores", "go", "auto", "perft", "solve", "review", "use"]
            .contains(&name.as_str())
    };
    let commands = run(&mut Engine::new(), "hello")[2].get("names").unwrap();
    let names = commands.split(';').chain(["move"; 9]).map(String::from);
    let names: Vec<String> = names.filter(is_harmless).collect();
    let words = select(vec![
        "u",
        "d",
        "rrr",
        "1",
        "2",
        "0",
        "-1",
        "1,1",
        "2,0",
        "a1",
        "h2e2",
        "h9g7",
        "b0c2",
        "a0a9",
        "C2.5",
        "炮二平五",
        "startpos",
        "fen",
        "moves",
        "3/3/3",
        "x",
        "w",
        "snake",
        "gomoku",
        "xiangqi",
        "size=3",
        "win",
        "=",
        "flip",
        "notation",
        "chinese",
        "on",
        "native",
        "mirror",
        "rotate",
        "all",
        "end",
        "node=1",
        "!?",
        "99999999999999999999",
        "\"",
        "\"\"",
        "#",
        "\u{0}",
    ]);
    (select(names), prop::collection::vec(words, 0..4))
        .prop_map(|(name, words)| format!("{name} {}", words.join(" ")))
}

/// What someone who studies a game does next.
#[derive(Clone, Debug)]
enum Step {
    /// One of the first few legal moves, so that lines meet again.
    Move(&'static str, usize),
    Line(&'static str),
    Comment(String),
    Tag(String),
    /// In a column of the top row.
    Label(usize, String),
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    let lines = [
        "undo",
        "undo 3",
        "redo",
        "redo all",
        "goto start",
        "goto end",
        "goto -1",
        "goto -2",
        "goto +1",
        "goto node=2",
        "mark !",
        "mark ?!",
        "mark none",
        "label 0,1",
        "transform mirror",
        "transform rotate",
        "promote",
        "playon",
        "mode play",
        "mode study",
        "delete",
        "resign",
        "draw",
        "forfeit black",
        "pass",
        "tag Result 0-1",
        "tag Result",
    ];
    let step = prop_oneof![
        8 => (0..3_usize).prop_map(|index| Step::Move("move", index)),
        1 => (0..3_usize).prop_map(|index| Step::Move("try", index)),
        1 => (0..3_usize).prop_map(|index| Step::Move("guess", index)),
        6 => select(lines.to_vec()).prop_map(Step::Line),
        1 => "[a \"#\\\\{}\\[\\]();\n棋！]{0,8}".prop_map(Step::Comment),
        1 => "[a \"#\\\\{}\\[\\]();棋！]{0,8}".prop_map(Step::Tag),
        2 => (0..3_usize, "[a \"#=;:棋！]{1,4}").prop_map(|(col, text)| Step::Label(col, text)),
    ];
    prop::collection::vec(step, 0..60)
}

impl Step {
    /// A step that the game refuses is left out.
    fn take(&self, engine: &mut Engine) {
        let line = match self {
            // On a larger board each guess is a long search.
            Self::Move("guess", _) if !text(engine, "settings").contains("size=3x3") => return,
            Self::Move(command, index) => match moves(engine, "legal").get(*index) {
                Some(mv) => format!("{command} {mv}"),
                None => return,
            },
            Self::Line(line) => (*line).to_owned(),
            Self::Comment(text) => format!("comment {}", serde_json::Value::from(text.as_str())),
            Self::Label(col, text) => format!("label 0,{col} \"{}\"", text.replace('"', "\"\"")),
            Self::Tag(value) => format!("tag Event \"{}\"", value.replace('"', "\"\"")),
        };
        drop(engine.run(&line));
    }
}

fn studied(game: &str, steps: &[Step]) -> Engine {
    let mut engine = Engine::new();
    run(&mut engine, &format!("newgame {game} seed=3"));
    steps.iter().for_each(|step| step.take(&mut engine));
    // The laws are of the tree, and a mode changes what `undo` and `legal` do with it.
    drop(engine.run("mode none"));
    engine
}

proptest! {
    #![proptest_config(testing::seeded(300))]

    #[test]
    fn goto_reaches_each_node_and_changes_nothing(game in select(GAMES), steps in steps()) {
        let engine = &mut studied(game, &steps);
        let before = tree(engine);
        for node in run(engine, "tree") {
            let at = &run(engine, &format!("goto node={}", node.get("id").unwrap()))[0];
            prop_assert_eq!((at.get("ply"), at.get("last")), (node.get("ply"), node.get("move")));
            let mut twin = twin(engine);
            for mv in moves(engine, "history") {
                run(&mut twin, &format!("variation {mv}"));
            }
            prop_assert_eq!(text(&mut twin, "fen"), text(engine, "fen"));
        }
        prop_assert_eq!(tree(engine), before);
    }

    #[test]
    fn redo_restores_the_tree_that_undo_began_with(game in select(GAMES), steps in steps()) {
        let engine = &mut studied(game, &steps);
        let before = (view(engine), tree(engine));
        let mut plies = 0;
        while engine.run("undo").is_ok() {
            plies += 1;
        }
        for _ in 0..plies {
            run(engine, "redo");
        }
        prop_assert_eq!((view(engine), tree(engine)), before);
    }

    #[test]
    fn a_save_gives_the_same_game_when_loaded_or_run(game in select(GAMES), steps in steps()) {
        let engine = &mut studied(game, &steps);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        run(engine, &format!("save \"{}\"", path.display()));
        let (mut loaded, mut scripted) = (Engine::new(), Engine::new());
        run(&mut loaded, &format!("load \"{}\"", path.display()));
        prop_assert_eq!((view(&mut loaded), tree(&mut loaded)), (view(engine), tree(engine)));

        let script = std::fs::read_to_string(path).unwrap();
        script.lines().for_each(|line| drop(run(&mut scripted, line)));
        prop_assert_eq!(view(&mut scripted), view(engine));
        prop_assert_eq!(tree(&mut scripted), tree(engine));
    }

    #[test]
    fn two_mirrors_or_four_turns_change_nothing(game in select(GAMES), steps in steps()) {
        let engine = &mut studied(game, &steps);
        let before = (view(engine), text(engine, "export native"));
        for (line, times) in [("transform mirror", 2), ("transform rotate", 4)] {
            for _ in 0..times {
                drop(engine.run(line));
                // Each image is a game that can be played.
                let save = text(engine, "export native");
                let script = serde_json::Value::from(save.split_once('\n').unwrap().1);
                let mut copy = Engine::new();
                run(&mut copy, &format!("import {script}"));
                prop_assert_eq!(tree(&mut copy), tree(engine));
            }
            prop_assert_eq!(&(view(engine), text(engine, "export native")), &before);
        }
    }

    #[test]
    fn merging_twice_adds_nothing(game in select(GAMES), ours in steps(), theirs in steps()) {
        let (engine, other) = (&mut studied(game, &ours), &mut studied(game, &theirs));
        let folder = tempfile::tempdir().unwrap();
        let path = format!("\"{}\"", folder.path().join("other.txt").display());
        run(other, &format!("save {path}"));
        let (nodes, fen) = (run(engine, "tree").len(), text(engine, "fen"));
        // Snake has no `merge`, and an oblong board may have been turned.
        let Ok(first) = engine.run(&format!("merge {path}")) else {
            let size = |engine: &mut Engine| run(engine, "state")[0].get("size");
            prop_assert!(game.starts_with("snake") || size(engine) != size(other));
            return Ok(());
        };
        let added = run(engine, "tree").len() - nodes;
        prop_assert_eq!(first.len(), 1);
        prop_assert_eq!(first[0].to_string(), format!("merged games=1 moves={added}"));
        prop_assert_eq!(text(engine, "fen"), fen);

        let before = tree(engine);
        prop_assert_eq!(text(engine, &format!("merge {path}")), "merged games=1 moves=0\n");
        prop_assert_eq!(tree(engine), before);
    }

    #[test]
    fn each_revision_stands_for_one_tree(game in select(GAMES), steps in steps()) {
        let engine = &mut studied(game, &[]);
        let mut trees = std::collections::HashMap::new();
        for step in steps {
            step.take(engine);
            let revision = run(engine, "state")[0].get("revision");
            prop_assert_eq!(trees.entry(revision.clone()).or_insert(tree(engine)).clone(), tree(engine));
            run(engine, "goto +0");
            prop_assert_eq!(run(engine, "state")[0].get("revision"), revision);
        }
    }

    #[test]
    fn a_failed_command_changes_nothing_and_says_nothing(
        game in select(GAMES),
        lines in prop::collection::vec(plausible_line(), 1..30),
    ) {
        let mut engine = Engine::new();
        run(&mut engine, &format!("newgame {game} seed=3"));
        for line in lines {
            let before = (view(&mut engine), tree(&mut engine));
            let mut replies = 0;
            // What a missed `expect` has run stays done.
            if engine.run_with(&line, |_| replies += 1).is_err_and(|error| error.code() != ErrorCode::Unexpected) {
                prop_assert_eq!((view(&mut engine), tree(&mut engine)), before, "{}", line);
                prop_assert_eq!(replies, 0, "{}", line);
            }
        }
    }
}
