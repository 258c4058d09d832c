mod rules;

use super::*;

fn start(settings: &str) -> Result<Gomoku, Error> {
    let pairs = settings.split_whitespace().filter_map(|pair| pair.split_once('='));
    Gomoku::start(&pairs.collect(), 0)
}

fn point(game: &Gomoku, text: &str) -> Result<Point, Error> {
    let mut written = Vec::new();
    Gomoku::parse_moves(&text.split_whitespace().collect::<Vec<_>>(), &mut written)?;
    game.resolve(&written[0])
}

fn game_after(settings: &str, moves: &str) -> Gomoku {
    let mut game = start(settings).unwrap();
    for text in moves.split_whitespace() {
        game.play(point(&game, text).unwrap());
    }
    game
}
