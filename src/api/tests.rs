//! Laws of the library, on every game.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::record::{AnyRecord, Format, Node, Record};
use super::{Cell, Game, Limits, Method, Notation, Searcher, Side, Size, gomoku, snake, xiangqi};
use crate::model::{ConfigText, Pairs};
use crate::{Engine, ErrorCode};

const NOTATIONS: [Notation; 4] =
    [Notation::Plain, Notation::Algebraic, Notation::Wxf, Notation::Chinese];

fn any_xiangqi_move(rng: &mut Pcg64) -> xiangqi::Move {
    let mut square = || xiangqi::Square::at(rng.random_range(0..9), rng.random_range(0..10));
    xiangqi::Move::new(square().unwrap(), square().unwrap())
}

fn any_gomoku_move(rng: &mut Pcg64) -> gomoku::Move {
    use gomoku::Move::{Declare, Extend, Foul, Offer, Pick, Stay, Stone, Swap};
    let side = if rng.random() { 9 } else { 26 };
    let point = gomoku::Point::at(rng.random_range(0..side), rng.random_range(0..side)).unwrap();
    let count = rng.random_range(0..20);
    let moves =
        [Stone(point), Foul(point), Offer(point), Pick(point), Declare(count), Swap, Stay, Extend];
    *moves.choose(rng).unwrap()
}

fn any_step(rng: &mut Pcg64) -> snake::Direction {
    *snake::Direction::ALL.choose(rng).unwrap()
}

/// Plays at random to the end or for 150 moves, trying arbitrary moves on the way, and then back.
fn only_legal_moves_are_played<G: Game>(mut game: G, any_move: fn(&mut Pcg64) -> G::Move) {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut history = Vec::new();
    while history.len() < 150 {
        let (fen, legal) = (game.fen(), game.legal_moves());
        assert_eq!(legal.is_empty(), game.outcome().is_some(), "{game:?}");
        assert_eq!(game.with_fen(&fen).unwrap().fen(), fen);
        for _ in 0..20 {
            let mv = any_move(&mut rng);
            let is_written = game.write_move(mv, Notation::Chinese).is_ok();
            assert_eq!(game.clone().replay(mv).is_ok(), is_written, "{mv} in {game:?}");
            assert_eq!(game.play(mv).is_ok(), legal.contains(&mv), "{mv} in {game:?}");
            if legal.contains(&mv) {
                assert_eq!(game.undo(), Some(mv));
            }
            assert_eq!(game.fen(), fen);
        }
        let Some(&mv) = legal.choose(&mut rng) else { break };
        for notation in NOTATIONS {
            assert_eq!(game.parse_move(&game.write_move(mv, notation).unwrap()), Ok(mv));
        }
        game.play(mv).unwrap();
        history.push((fen, mv));
    }
    for (fen, mv) in history.into_iter().rev() {
        assert_eq!((game.undo(), game.fen()), (Some(mv), fen));
    }
    assert_eq!(game.undo(), None);
}

#[test]
fn a_move_is_played_exactly_if_it_is_legal() {
    use gomoku::Opening::{None, Soosorv8, Swap2, Taraguchi10};
    for rule in [xiangqi::Rule::Standard, xiangqi::Rule::Capture] {
        let game = xiangqi::Config { rule, ..Default::default() }.start().unwrap();
        only_legal_moves_are_played(game, any_xiangqi_move);
    }
    for opening in [None, Swap2, Soosorv8, Taraguchi10] {
        let config = gomoku::Config { size: 9.into(), win: 5, rule: gomoku::Rule::Renju, opening };
        only_legal_moves_are_played(config.start().unwrap(), any_gomoku_move);
    }
    for wrap in [false, true] {
        let game = snake::Config { wrap, limit: 40, ..Default::default() }.start().unwrap();
        only_legal_moves_are_played(game, any_step);
    }
}

#[test]
fn a_text_of_no_move_or_of_several_is_refused() {
    for text in ["uu", "u d"] {
        assert_eq!(snake::Snake::default().parse_move(text).unwrap_err().code(), ErrorCode::Syntax);
    }
    assert!(xiangqi::Xiangqi::default().parse_move(" ").is_err());
    assert!(xiangqi::Xiangqi::default().parse_move("h2e2 h9g7").is_err());
    assert!(gomoku::Gomoku::default().parse_move("7 8").is_ok());
}

/// A config starts a game exactly if its words do, and they make the same game.
fn config_agrees_with_its_words<G: Game<Config: ConfigText>>(config: G::Config) -> bool {
    let words: Pairs = config.list().into_iter().collect();
    let (game, read) = (G::new(config), G::Config::read(&words, None));
    assert_eq!(game.is_ok(), read.is_ok(), "{config:?}");
    let (Ok(game), Ok(read)) = (game, read) else { return false };
    assert_eq!(game.config().list(), config.list());
    let again = G::new(read).unwrap();
    assert_eq!((again.config(), again.fen()), (game.config(), game.fen()));
    assert_eq!(G::Config::read(&Pairs::default(), Some(&config)), Ok(config));
    true
}

#[test]
fn any_config_starts_or_is_refused_as_its_words_are() {
    use gomoku::{Opening, Rule};
    let mut rng = Pcg64::seed_from_u64(2);
    let mut started = [0; 2];
    for _ in 0..3_000 {
        let mut number = || *[0, 1, 2, 3, 3, 5, 5, 7, 9, 27, usize::MAX].choose(&mut rng).unwrap();
        let size = Size { width: number(), height: number() };
        let head = Some(Cell { row: number() as u16, col: number() as u16 });
        let (length, obstacles, limit) = (number(), number(), number() as u64);
        let (head, wrap) = (head.filter(|_| number() > 3), number() > 3);
        let config =
            snake::Config { size, head, length, obstacles, limit, wrap, ..Default::default() };
        started[0] += usize::from(config_agrees_with_its_words::<snake::Snake>(config));
        let rule = if number() > 5 { Rule::Renju } else { Rule::Caro };
        let opening = if number() > 5 { Opening::Pro } else { Opening::Swap2 };
        let config = gomoku::Config { size, win: number(), rule, opening };
        started[1] += usize::from(config_agrees_with_its_words::<gomoku::Gomoku>(config));
    }
    assert!(started.iter().all(|&count| count > 50), "{started:?}");
}

#[test]
fn words_override_a_base_and_leave_the_rest() {
    let renju: Pairs = [("rule", "renju")].into_iter().collect();
    let read = |base| gomoku::Config::read(&renju, base).unwrap().size;
    assert_eq!((read(None), read(Some(&gomoku::Config::default()))), (15.into(), 16.into()));

    let words: Pairs = [("preset", "arcade"), ("limit", "9")].into_iter().collect();
    let base = snake::Config { wrap: true, seed: 4, ..Default::default() };
    let expected = snake::Config { wrap: true, seed: 4, limit: 9, ..snake::Config::arcade() };
    assert_eq!(snake::Config::read(&words, Some(&base)), Ok(expected));
}

#[test]
fn pieces_and_stones_are_checked_as_a_fen_is() {
    let game = xiangqi::Xiangqi::default();
    assert_eq!(game.with_pieces(game.pieces(), Side::First).unwrap().fen(), game.fen());
    let twice = game.with_pieces(game.pieces().chain(game.pieces()), Side::First);
    assert_eq!(twice.unwrap_err().to_string(), "two pieces stand on a0");
    assert_eq!(game.with_pieces([], Side::First).unwrap_err().code(), ErrorCode::BadPosition);

    let game = gomoku::Gomoku::default();
    let code = |cols: &[usize], turn| {
        let stones = cols.iter().map(|&col| (gomoku::Point::at(0, col).unwrap(), gomoku::BLACK));
        game.with_stones(stones, turn).map(|game| game.winning_stones()).map_err(|it| it.code())
    };
    assert_eq!(code(&[3, 3], gomoku::WHITE), Err(ErrorCode::Occupied));
    assert_eq!(code(&[16], gomoku::WHITE), Err(ErrorCode::OffBoard));
    assert_eq!(code(&[0, 1, 2, 3, 4], gomoku::BLACK), Err(ErrorCode::BadPosition));
    assert_eq!(code(&[0, 1, 2, 3, 4], gomoku::WHITE).unwrap().len(), 5);
}

/// One searcher is given unrelated positions of several games, under limits of every kind.
fn any_search_gives_legal_lines<G: Game>(starts: &[G]) {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut searcher = Searcher::new().threads(0).hash_mib(0).multipv(2);
    let limits = [
        Limits::depth(0),
        Limits::depth(u32::MAX),
        Limits::nodes(0),
        Limits::mate(0),
        Limits::mate(u32::MAX),
        Limits::level(0),
        Limits::level(u8::MAX),
        Limits::movetime(Duration::ZERO),
        Limits::movetime(Duration::MAX),
        Limits::clock(Duration::ZERO, Duration::MAX),
        Limits::clock(Duration::MAX, Duration::MAX),
    ];
    for limits in limits.repeat(3) {
        let limits = limits.and(Limits::nodes(300));
        let mut game = starts.choose(&mut rng).unwrap().clone();
        for _ in 0..*[0, 3, 4, 12, 40].choose(&mut rng).unwrap() {
            let Some(&mv) = game.legal_moves().choose(&mut rng) else { break };
            game.play(mv).unwrap();
        }
        let analysis = searcher.analyse(&game, limits);
        assert_eq!(analysis.best().is_none(), game.outcome().is_some());
        let mut lines: Vec<_> = analysis.variations.into_iter().map(|it| it.moves).collect();
        for method in [Method::Any, Method::Checks, Method::Vcf, Method::Vct] {
            match searcher.solve(&game, method, limits) {
                Ok(solution) => lines.push(solution.main_line().copied().collect()),
                Err(error) if game.outcome().is_some() => {
                    assert_eq!(error.code(), ErrorCode::GameOver);
                }
                Err(error) => assert_eq!(error.code(), ErrorCode::Unsupported),
            }
        }
        for line in lines {
            let mut after = game.clone();
            assert!(line.iter().all(|&mv| after.replay(mv).is_ok()), "{line:?} in {game:?}");
        }
    }
}

#[test]
fn a_searcher_takes_any_position_and_any_limits() {
    let casual = xiangqi::Config { rule: xiangqi::Rule::Capture, ..Default::default() };
    any_search_gives_legal_lines(&[Default::default(), casual.start().unwrap()]);

    let renju = gomoku::Config::of_rule(gomoku::Rule::Renju);
    let tiny = gomoku::Config { size: 3.into(), win: 3, ..Default::default() };
    let rif = gomoku::Config { opening: gomoku::Opening::Rif, ..renju };
    any_search_gives_legal_lines(&[renju, tiny, rif].map(|config| config.start().unwrap()));

    let plain = snake::Config { wrap: true, ..Default::default() };
    let blocked = snake::Config { obstacles: 6, ..plain };
    let configs = [plain, snake::Config { seed: 1, length: 2, ..plain }, blocked];
    any_search_gives_legal_lines(&configs.map(|config| config.start().unwrap()));
}

#[test]
fn a_searcher_finds_what_go_finds() {
    let mut engine = Engine::new();
    let mut replies = String::new();
    for line in ["newgame xiangqi", "go depth 6"] {
        engine.run_with(line, |reply| replies += &format!("{reply}\n")).unwrap();
    }
    let analysis = Searcher::new().analyse(&xiangqi::Xiangqi::default(), Limits::depth(6));
    assert!(replies.contains(&format!(" nodes {} ", analysis.progress.nodes)), "{replies}");
    assert!(replies.contains(&format!("bestmove {}", analysis.best().unwrap())), "{replies}");
}

#[test]
fn a_handle_stops_one_search_and_no_later_one() {
    let game = xiangqi::Xiangqi::default();
    let mut searcher = Searcher::new();
    let handle = searcher.stop_handle();
    let stopped = searcher.analyse_with(&game, Limits::infinite(), |analysis| {
        if analysis.progress.depth == 3 {
            handle.stop();
        }
    });
    assert!(stopped.best().is_some());
    handle.stop();
    assert_eq!(searcher.analyse(&game, Limits::depth(9)).progress.depth, 9);

    searcher.stop_handle().stop();
    assert!(searcher.analyse(&game, Limits::infinite()).best().is_some());
}

/// Random lines with notes, added through the library, come back from a native save.
fn a_record_is_read_as_it_was_written<G: Game>(
    game: G,
    pick: fn(AnyRecord) -> Option<Box<Record<G>>>,
) {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut record = Record::new(&game);
    for step in 0..200 {
        let ids: Vec<_> = record.root().descendants().map(Node::id).collect();
        match (rng.random_range(0..12), record.game().legal_moves().choose(&mut rng)) {
            (0, _) | (_, None) => record.go_to(*ids.choose(&mut rng).unwrap()).unwrap(),
            (1, _) => record.set_comment(&format!("note {step}")),
            (2, _) => record.promote(),
            (3, _) => assert_eq!(record.cursor().ply() > 0, record.delete().is_ok()),
            (_, Some(&mv)) => drop(record.play(mv).unwrap()),
        }
        assert_eq!(record.game().fen(), record.cursor().game().fen());
    }
    let outline = |record: &Record<G>| -> Vec<_> {
        let nodes = record.root().descendants();
        nodes.map(|node| (node.ply(), node.mv(), node.comment().to_owned())).collect()
    };
    let bytes = record.write(Format::Native).unwrap().bytes;
    let copy = pick(super::record::read(&bytes).next().unwrap().unwrap()).unwrap();
    assert!(outline(&record).len() > 20);
    assert_eq!(outline(&copy), outline(&record));
    assert_eq!((copy.game().fen(), copy.result()), (record.game().fen(), record.result()));
}

#[test]
fn records_of_each_game_are_read_as_they_were_written() {
    let snake = snake::Config { seed: 77, ..Default::default() }.start().unwrap();
    a_record_is_read_as_it_was_written(snake, |any| {
        if let AnyRecord::Snake(it) = any { Some(it) } else { None }
    });
    let gomoku = gomoku::Gomoku::default();
    a_record_is_read_as_it_was_written(gomoku, |any| {
        if let AnyRecord::Gomoku(it) = any { Some(it) } else { None }
    });
    let set_up = xiangqi::Xiangqi::from_fen("3k5/4a4/9/9/r8/9/9/9/8R/4K4 b").unwrap();
    a_record_is_read_as_it_was_written(set_up, |any| {
        if let AnyRecord::Xiangqi(it) = any { Some(it) } else { None }
    });
}
