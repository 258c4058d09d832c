use std::fs;

use super::play::Games;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::search::five::Position;
use crate::games::gomoku::{Gomoku, Point};
use crate::train::testing::{self, losses};

fn train(words: &[&str]) -> Result<String, String> {
    testing::train(&[&["gomoku"], words].concat())
}

#[test]
fn seeded_games_teach_weights_that_the_search_can_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [games, again, weights] = ["games", "again", "weights"].map(path);
    for out in [&games, &again] {
        train(&["play", "--seeds", "0..8", "--nodes", "100", "--out", out]).unwrap();
    }
    assert_eq!(fs::read(&games).unwrap(), fs::read(&again).unwrap());
    let first = losses(&train(&["fit", &games, "--epochs", "3", "--out", &weights]).unwrap());
    assert!(first[2] < first[0], "{first:?}");
    let resumed = path("resumed");
    train(&["fit", &games, "--epochs", "1", "--rate", "0", "--from", &weights, "--out", &resumed])
        .unwrap();
    assert_eq!(fs::read(&resumed).unwrap(), fs::read(&weights).unwrap());

    // Even these few games teach that a move beside the stones is likelier than one far off.
    let network = Network::read(&fs::read(&weights).unwrap()).unwrap();
    let mut game = Gomoku::default();
    for (row, col) in [(3, 3), (3, 4), (4, 4)] {
        game.place(Point::new(row, col));
    }
    let mut position = Position::new(&game, &network);
    let mut rated = Vec::new();
    let points = position.lines().empty_points();
    position.policy(&points, |point, logit| rated.push((logit, point)));
    assert!(rated.iter().max().unwrap().1.distance(Point::new(4, 4)) <= 2);

    let refusal = train(&["play", "--seeds", "0..1", "--weights", &games, "--out", &again]);
    assert!(refusal.unwrap_err().ends_with("not a file of Gomoku weights"));
}

#[test]
fn the_loop_runs_a_round() {
    testing::check_a_round::<Games>();
}

#[test]
fn the_stronger_network_wins_its_match_games() {
    testing::check_match_results::<Games>();
}

#[test]
fn the_loop_takes_up_only_games_that_it_can_learn() {
    testing::check_damaged_games::<Games>();
}
