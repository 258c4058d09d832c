//! The rules, through the `Game` trait.

use super::rules::grid::Direction;
use super::rules::position::Content;
use super::{Autopilot, Snake, View};
use crate::model::{Cell, DisplayOptions, ErrorCode, Game, GameText, SettingError, Style};
use crate::search::{Analyst, Limits, Request, Signals, TranspositionTable};

fn try_start(settings: &str, seed: u64) -> Result<Snake, SettingError> {
    crate::model::testing::started(settings, seed)
}

pub fn start(settings: &str, seed: u64) -> Snake {
    try_start(settings, seed).unwrap()
}

pub fn set_up(settings: &str, fen: &str) -> Snake {
    start(settings, 0).set_up(fen).unwrap()
}

pub fn ask(pilot: &mut Autopilot, game: &Snake, signals: &Signals) -> Direction {
    let mut request = Request {
        moves: game.legal_moves(),
        limits: Limits::default(),
        threads: 1,
        table: &mut TranspositionTable::new(1),
        multipv: 1,
        seed: 0,
        signals,
        report: &mut |_| {},
    };
    pilot.analyse(game, &mut request).best()
}

/// Plays as `auto all` does, and counts the steps.
pub fn finish(game: &mut Snake, pilot: &mut Autopilot) -> u64 {
    let mut steps = 0;
    pilot.play_out(game, &Signals::default(), || steps += 1);
    steps
}

pub fn ending(game: &Snake) -> String {
    game.outcome().map_or("playing".into(), |end| {
        format!("{} {}", end.result.name(Snake::KIND), end.reason.name())
    })
}

fn after(mut game: Snake, moves: &str) -> Snake {
    let mut written = Vec::new();
    Snake::parse_moves(&moves.split_whitespace().collect::<Vec<_>>(), &mut written).unwrap();
    for step in written {
        assert_eq!(ending(&game), "playing");
        game.play(game.resolve(&step).unwrap());
    }
    game
}

fn settings_line(game: &Snake) -> String {
    let pairs = crate::model::ConfigText::list(&game.config())
        .into_iter()
        .map(|(key, value)| format!("{key}={value}"));
    pairs.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_last_apple_wins() {
    for seed in 0..20 {
        let mut game = start("size=2", seed);
        for step in ["u", "l", "d", "r"].into_iter().cycle().take(12) {
            if game.outcome().is_none() {
                game = after(game, step);
            }
        }
        assert_eq!(ending(&game), "won full");
        assert_eq!((game.position().food, game.score(), game.position().length()), (None, 3, 4));
        assert!(game.legal_moves().is_empty());
    }
}

#[test]
fn apples_fall_evenly_on_the_cells_that_are_free_after_the_step() {
    let mut counts = [0; 6];
    for seed in 0..3_000 {
        let game = after(set_up("size=3x2", &format!("3x2 0,0 - r 0,1 1,2 0 0 {seed}")), "r");
        counts[usize::from(game.position().food.unwrap())] += 1;
    }
    assert_eq!([counts[0], counts[1], counts[5]], [0; 3]);
    assert!(counts[2..5].iter().all(|count| (900..1_100).contains(count)), "{counts:?}");
}

#[test]
fn four_may_circle_a_block_and_five_may_not() {
    let circle = |tail, body, moves| {
        ending(&after(set_up(tail, &format!("8x8 4,4 {body} r 0,0 - 0 0 1")), moves))
    };
    assert_eq!(circle("tail=free", "lll", "uldruldr"), "playing");
    assert_eq!(circle("tail=free", "llll", "uld"), "lost self");
    assert_eq!(circle("tail=solid", "lll", "uld"), "lost self");
    assert_eq!(circle("tail=solid", "ll", "uldruldr"), "playing");
}

#[test]
fn reversing_depends_on_the_length_and_the_tail() {
    for (tail, body, expected) in [
        ("tail=free", "-", "playing"),
        ("tail=solid", "-", "playing"),
        ("tail=free", "l", "playing"),
        ("tail=solid", "l", "lost self"),
        ("tail=free", "ll", "lost self"),
    ] {
        let game = after(set_up(tail, &format!("8x8 4,4 {body} r 0,0 - 0 0 1")), "l");
        assert_eq!(ending(&game), expected, "{tail} {body}");
    }
}

#[test]
fn a_fatal_step_leaves_the_body_and_can_be_undone() {
    let before = set_up("", "8x8 0,4 ll r 7,7 1,4 0 0 1");
    for (step, expected) in [("u", "lost wall"), ("d", "lost obstacle"), ("l", "lost self")] {
        let mut game = after(before.clone(), step);
        assert_eq!(ending(&game), expected);
        assert_eq!(game.position().body(), before.position().body());
        assert_eq!(ending(&set_up("", &game.fen())), expected);
        game.undo();
        assert_eq!(game, before);
    }
    assert!(before.position().safe_steps().map(|(way, _)| way).eq([Direction::Right]));
}

#[test]
fn width_and_height_keep_their_places() {
    let game = set_up("size=5x3", "5x3 1,2 l r 0,4 2,0 0 0 1");
    let view = View::of(&game);
    assert_eq!(view.cells.letters(Content::letter), "....A/.SH../X....");
    assert_eq!(view.body, [Cell::new(1, 2), Cell::new(1, 1)]);
    assert_eq!((view.food, view.tick), (Some(Cell::new(0, 4)), 150));
    assert_eq!(ending(&after(game.clone(), "rrr")), "lost wall");
    assert_eq!(ending(&after(game, "dd")), "lost wall");
    assert!(start("size=5x3", 1).fen().starts_with("5x3 1,2 "));
}

#[test]
fn wrapping_joins_opposite_edges() {
    for (moves, head) in [("rrr", "1,0"), ("lll", "1,4"), ("uu", "2,2"), ("dd", "0,2")] {
        let game = after(set_up("size=5x3 wrap=on", "5x3 1,2 - r 0,0 - 0 0 1"), moves);
        assert!(game.fen().starts_with(&format!("5x3 {head} ")), "{moves}");
    }
}

#[test]
fn a_death_or_a_win_outranks_the_step_limit() {
    let game = set_up("size=2 limit=5", "2x2 0,1 ld r 1,1 - 2 4 1");
    assert_eq!(ending(&after(game.clone(), "d")), "won full");
    assert_eq!(ending(&after(game, "u")), "lost wall");
    assert_eq!(ending(&after(start("limit=2", 1), "ul")), "stopped step-limit");
}

#[test]
fn moves_are_whole_words() {
    let read = |words: &[&str]| {
        let mut moves = Vec::new();
        Snake::parse_moves(words, &mut moves).map_err(|error| error.code())?;
        Ok(moves.iter().map(|step| step.map_or("-", Direction::letter)).collect::<String>())
    };
    assert_eq!(read(&["DOWN", "uUr", "left"]), Ok("duurl".into()));
    assert_eq!(read(&[]), Ok("-".into()));
    for word in ["dow", "upup", "u1", "", "é"] {
        assert_eq!(read(&[word]), Err(ErrorCode::Syntax), "{word}");
    }
}

#[test]
fn the_settings_line_starts_the_same_game() {
    for settings in [
        "",
        "preset=arcade",
        "preset=arcade size=9x7 limit=0 length=2",
        "size=5x2 wrap=on length=5 head=0,1 tail=solid difficulty=hard obstacles=3",
    ] {
        let game = start(settings, 9);
        assert_eq!(start(&settings_line(&game), 9), game);
    }
    assert_eq!(
        settings_line(&start("preset=arcade", 1)),
        "size=20x12 length=3 head=5,4 limit=500 wrap=off obstacles=0 tail=free difficulty=normal \
         pilot=greedy"
    );
}

#[test]
fn settings_out_of_range_are_refused() {
    let refused = "size=1 size=257x8 length=0 length=6 length=-1 head=8,0 head=3 obstacles=63 \
                   limit=-1 wrap=maybe tail=long pilot=ace preset=x difficulty=9";
    for setting in refused.split_whitespace() {
        assert!(matches!(try_start(setting, 1), Err(SettingError::Value { .. })), "{setting}");
    }
}

#[test]
fn obstacles_leave_the_free_cells_connected_and_the_first_step_safe() {
    let small = (0..=30).flat_map(|count| (0..8).map(move |seed| ("size=8x4", count, seed)));
    let odd = [("size=5 length=5 head=2,4", 18, 1), ("size=6 wrap=on length=6", 20, 1)];
    let large = [("size=256", 30_000, 1), ("size=256", 65_534, 1)];
    for (board, count, seed) in small.chain(odd).chain(large) {
        let game = start(&format!("{board} obstacles={count}"), seed);
        let position = game.position();
        assert_eq!(position.obstacles().len(), count);
        assert!(position.target(Direction::Right).is_ok() || position.length() > 1);
        let mut unseen = position.free().clone();
        let mut open = vec![position.head()];
        while let Some(cell) = open.pop() {
            open.extend(position.grid.neighbours(cell).filter(|&next| unseen.remove(next)));
        }
        assert_eq!(unseen.len(), 0, "{board} {count} {seed}");
        assert_eq!(position.content(position.food.unwrap()), Content::Apple);
    }
}

/// Saved games rely on these for good: a failure here is a bug in the code, never in the test.
#[test]
fn seeds_give_the_same_apples_and_obstacles_in_every_release() {
    let mut game = start("pilot=greedy", 42);
    finish(&mut game, &mut Autopilot::default());
    let fens = [
        start("", 0).fen(),
        start("size=256", u64::MAX).fen(),
        start("size=7x5 obstacles=6", 42).fen(),
        start("size=4 wrap=on length=3 obstacles=9", 7).fen(),
        game.fen(),
    ];
    assert_eq!(
        fens,
        [
            "8x8 4,4 - r 6,5 - 0 0 0",
            "256x256 128,128 - r 251,95 - 0 0 18446744073709551615",
            "7x5 2,3 - r 1,0 0,6;1,1;1,4;2,1;2,2;4,2 0 0 42",
            "4x4 2,2 ll r 0,0 0,1;0,2;1,0;1,1;1,2;1,3;3,0;3,1;3,2 0 0 7",
            "8x8 3,5 rullddrrruuulll l 0,6 - 15 103 42 dead"
        ]
    );
}

#[test]
fn undo_and_fen_bring_back_the_same_game() {
    for settings in ["size=6x4 obstacles=2", "size=2x5 wrap=on", "size=7 wrap=on tail=solid"] {
        let mut game = start(&format!("{settings} pilot=greedy"), 5);
        while game.outcome().is_none() {
            let (before, mut copy) = (game.clone(), set_up(settings, &game.fen()));
            let step = ask(&mut Autopilot::default(), &game, &Signals::default());
            game.play(step);
            game.undo();
            assert_eq!(game, before);
            game.play(step);
            copy.play(step);
            assert_eq!((copy.position(), copy.fen()), (game.position(), game.fen()));
        }
        assert_eq!(game.restart().fen(), start(settings, 5).fen());
    }
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    for (fen, reason) in [
        ("8x8 4,4", "2 fields"),
        ("9x8 4,4 - r 0,0 - 0 0 1", "this game is 8x8"),
        ("8x8 4,8 - r 0,0 - 0 0 1", "off the board"),
        ("8x8 4,0 l r 0,0 - 0 0 1", "wrap=on"),
        ("8x8 4,4 lurd r 0,0 - 0 0 1", "body at 4,4"),
        ("8x8 4,4 lx r 0,0 - 0 0 1", "body \"lx\""),
        ("8x8 4,4 l u 0,0 - 0 0 1", "neck"),
        ("8x8 4,4 l r 4,3 - 0 0 1", "apple at 4,3"),
        ("8x8 4,4 l r - - 0 0 1", "not full"),
        ("8x8 4,4 l r 0,0 1,1;1,1 0 0 1", "obstacle at 1,1"),
        ("8x8 4,4 l r 0,0 - 2 0 1", "score 2"),
        ("8x8 4,4 l r 0,0 - 0 18446744073709551615 1", "steps"),
        ("8x8 4,4 l r 0,0 - 0 0 -1", "seed"),
        ("8x8 4,4 l r 0,0 - 0 0 1 dead", "is safe"),
        ("8x8 4,4 l r 0,0 - 0 0 1 junk", "junk"),
    ] {
        let error = start("", 1).set_up(fen).unwrap_err();
        assert_eq!(error.code(), ErrorCode::BadPosition);
        assert!(error.to_string().contains(reason), "{fen}: {error}");
    }
}

#[test]
fn each_style_draws_the_board() {
    let game = set_up("size=4x2", "4x2 0,2 ldl r 0,3 1,3 0 0 1");
    let draw = |style| game.picture(&DisplayOptions { style, ..DisplayOptions::default() }, &[]);
    assert_eq!(draw(Style::Letters), ["XXXXXX", "XOSHAX", "XSSOXX", "XXXXXX"]);
    assert_eq!(draw(Style::Ascii), ["######", "# o@*#", "#oo ##", "######"]);
    assert_eq!(draw(Style::Unicode), ["╭─────────╮", "│ · ┏━► ● │", "│ ╺━┛ · ▒▒│", "╰─────────╯"]);
    assert!(
        game.picture(&DisplayOptions { color: true, ..DisplayOptions::default() }, &[])[1]
            .contains("\x1b[1;91mA")
    );
}

#[test]
fn the_tick_shortens_with_score_and_difficulty() {
    use super::rules::config::Difficulty::{Easy, Hard, Normal};
    assert!(Easy.tick(0) > Normal.tick(0) && Normal.tick(0) > Hard.tick(0));
    assert!(Hard.tick(1) < Hard.tick(0) && Hard.tick(65_535) > 30);
}

#[test]
fn greedy_breaks_ties_by_heading_then_order() {
    for (fen, expected) in [
        ("8x8 4,4 l r 0,7 - 0 0 1", Direction::Right),
        ("8x8 4,4 ll r 4,0 - 0 0 1", Direction::Right),
        ("8x8 4,7 ll r 4,0 - 0 0 1", Direction::Up),
        ("8x8 4,4 - r 7,0 - 0 0 1", Direction::Down),
        ("8x8 0,7 ll r 4,0 1,7 0 0 1", Direction::Right),
    ] {
        let game = set_up("pilot=greedy", fen);
        assert_eq!(ask(&mut Autopilot::default(), &game, &Signals::default()), expected, "{fen}");
    }
}

#[test]
fn greedy_eats_about_23_apples_in_the_arcade() {
    let score = |seed| {
        let mut game = start("preset=arcade", seed);
        finish(&mut game, &mut Autopilot::default());
        game.score()
    };
    let mean = f64::from((0..400).map(score).sum::<u32>()) / 400.0;
    assert!((21.5..24.5).contains(&mean), "{mean}");
}
