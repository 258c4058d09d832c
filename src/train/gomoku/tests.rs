use std::fs;

use clap::Parser;

use super::Job;
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::Network;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::search::five::Position;
use crate::model::{Game, Settings};

#[derive(Parser)]
struct Command {
    #[command(subcommand)]
    job: Job,
}

fn train(words: &[&str]) -> Result<String, String> {
    let command = Command::parse_from([&["gomoku"], words].concat());
    let mut out = Vec::new();
    super::run(&command.job, &mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

#[test]
fn seeded_games_teach_weights_that_the_search_can_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [games, again, weights] = ["games", "again", "weights"].map(path);
    for out in [&games, &again] {
        train(&["generate", "--seeds", "0..8", "--nodes", "100", "--out", out]).unwrap();
    }
    assert_eq!(fs::read(&games).unwrap(), fs::read(&again).unwrap());
    assert!(
        train(&["fit", &games, "--epochs", "12", "--out", &weights]).unwrap().contains("epoch 12")
    );

    // Even these few games teach that a move beside the stones is likelier than one far off.
    let network = Network::read(&fs::read(&weights).unwrap()).unwrap();
    let mut game = Gomoku::start(&Settings::default(), 0).unwrap();
    [(3, 3), (3, 4), (4, 4)].into_iter().for_each(|(row, col)| game.place(Point::new(row, col)));
    let mut position = Position::new(&game, &network);
    let mut rated = Vec::new();
    let points = position.lines().empty_points();
    position.policy(&points, |point, logit| rated.push((logit, point)));
    assert!(rated.iter().max().unwrap().1.distance(Point::new(4, 4)) <= 2);

    let refusal = train(&["generate", "--seeds", "0..1", "--weights", &games, "--out", &again]);
    assert!(refusal.unwrap_err().ends_with("not a file of Gomoku weights"));
}
