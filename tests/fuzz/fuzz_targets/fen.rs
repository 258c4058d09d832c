//! A position that is accepted is written so that it reads back, and its moves can be played.

#![no_main]

use boardline::Engine;
use boardline_fuzz::check_round_trips;

const GAMES: [&str; 6] = [
    "xiangqi",
    "xiangqi rule=capture",
    "xiangqi rule=free",
    "gomoku size=5 win=3",
    "gomoku size=7 rule=renju",
    "snake wrap=on seed=1",
];

libfuzzer_sys::fuzz_target!(|fen: &str| {
    for game in GAMES {
        let mut engine = Engine::new();
        engine.run(&format!("newgame {game}")).unwrap();
        if engine.run(&format!("position fen {fen}")).is_ok() {
            check_round_trips(&mut engine);
            engine.run("perft 2").unwrap();
            let written = engine.run("fen").unwrap()[0].to_string();
            engine.run(&format!("position {written}")).expect(&written);
            assert_eq!(engine.run("fen").unwrap()[0].to_string(), written);
        }
    }
});
