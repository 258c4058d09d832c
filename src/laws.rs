//! Laws that hold in every game, checked through the protocol.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::protocol::{self, COMMANDS, Lines};
use crate::{Engine, ErrorCode, Reply};

/// The same cases on every run, and no files of failures.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

const GAMES: &[&str] = &[
    "snake",
    "snake size=5x3 wrap=on length=2",
    "snake size=7x6 obstacles=5 tail=solid limit=30",
    "snake preset=arcade",
    "gomoku size=3 win=3",
    "gomoku size=7x5 win=4 rule=standard",
    "gomoku size=9 rule=renju",
    "xiangqi",
    "xiangqi rule=capture first=black",
];
const MOST_PLIES: usize = 80;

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
    ["settings", "state", "fen", "history", "legal", "board"]
        .map(|line| text(engine, line))
        .concat()
}

/// Plays random games of every kind, and shows `law` each position on the way.
fn in_every_position(seeds: u64, mut law: impl FnMut(&mut Engine)) {
    for (game, seed) in GAMES.iter().flat_map(|game| (0..seeds).map(move |seed| (game, seed))) {
        let (mut engine, mut chance) = (Engine::new(), Pcg64::seed_from_u64(seed));
        run(&mut engine, "set hash 1");
        run(&mut engine, &format!("newgame {game} seed={seed}"));
        for _ in 0..MOST_PLIES {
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
            assert_eq!(moves(&mut twin, "legal"), moves(engine, "legal"));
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

/// A command's name and some plausible arguments. Files and long searches are left out.
fn plausible_line() -> impl Strategy<Value = String> {
    let is_harmless =
        |name: &&str| !matches!(*name, "save" | "load" | "scores" | "go" | "auto" | "perft");
    let names: Vec<&str> =
        COMMANDS.iter().map(|manual| manual.name).filter(is_harmless).chain(["move"; 9]).collect();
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
        "99999999999999999999",
        "\"",
        "\"\"",
        "#",
        "\u{0}",
    ]);
    (select(names), prop::collection::vec(words, 0..4))
        .prop_map(|(name, words)| format!("{name} {}", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_bytes_panic_the_reader_or_the_grammar(
        name in select(COMMANDS),
        bytes in prop::collection::vec(prop_oneof![any::<u8>(), select(&b" \"=#\\19a\r"[..])], 0..40),
    ) {
        for input in [bytes.clone(), [name.name.as_bytes(), b" ", &bytes].concat()] {
            let mut lines = Lines::new(std::io::Cursor::new(input));
            while let Some(line) = lines.next(|| true).unwrap() {
                if let Err(error) = line.text.and_then(|text| protocol::parse(&text)) {
                    prop_assert!(!error.to_string().contains(char::is_control));
                }
            }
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
            let (before, mut replies) = (view(&mut engine), 0);
            if engine.run_with(&line, |_| replies += 1).is_err() {
                prop_assert_eq!((view(&mut engine), replies), (before, 0), "{}", line);
            }
        }
    }
}
