use std::fs;
use std::sync::Arc;

use super::model::{self, Model};
use super::pass::Pass;
use super::play::Games;
use super::played::PlayedGame;
use super::samples::{self, Blend, Sample};
use crate::games::xiangqi::eval::network::{LOGIT, Network};
use crate::games::xiangqi::{AlphaBeta, Xiangqi};
use crate::model::Game;
use crate::search::Analyst;
use crate::train::testing::{self, losses, train};

#[test]
fn seeded_games_teach_weights_that_a_later_fit_goes_on_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [start, games, again, weights] = ["start", "games", "again", "weights"].map(path);
    train(&["xiangqi", "start", "--out", &start]).unwrap();
    for out in [&games, &again] {
        train(&[
            "xiangqi",
            "play",
            "--weights",
            &start,
            "--seeds",
            "0..4",
            "--nodes",
            "20",
            "--out",
            out,
        ])
        .unwrap();
    }
    assert_eq!(fs::read(&games).unwrap(), fs::read(&again).unwrap());

    let fit = ["xiangqi", "fit", &games, "--fresh", "0", "--threads", "2", "--out", &weights];
    let first = losses(&train(&[&fit[..], &["--epochs", "3"]].concat()).unwrap());
    assert!(first[2] < first[0] / 2.0, "{first:?}");
    let resumed = ["--epochs", "1", "--rate", "0", "--from", &weights];
    assert!(losses(&train(&[&fit[..], &resumed].concat()).unwrap())[0] < first[0] / 2.0);
}

#[test]
fn the_trainer_and_the_engine_give_the_same_scores() {
    let model = Model::starting_at(model::weights_of(&Network::built_in()));
    let network = Network::from_bytes(&model.to_bytes()).unwrap();
    assert!(network.rows == Network::built_in().rows);
    let mut alpha_beta = AlphaBeta::with_network(Arc::new(network));
    let mut game = Xiangqi::default();
    for ply in 0..60 {
        let exact =
            Pass::forward(model.rows(), &Sample::new(game.position(), 0)).logit * LOGIT as f32;
        let quantised = alpha_beta.evaluate(&game).unwrap() as f32;
        assert!((exact - quantised).abs() < 5.0, "{exact} against {quantised}");
        let moves = game.legal_moves();
        game.play(moves[ply * 7 % moves.len()]);
    }
}

#[test]
fn what_follows_reaches_back_through_the_game_to_both_sides() {
    let mut game = Xiangqi::default();
    let mut played = PlayedGame { start: game.clone(), plies: Vec::new(), red_half_points: 2 };
    for _ in 0..2 {
        played.plies.push((game.legal_moves()[0], 0));
        game.play(game.legal_moves()[0]);
    }
    let played = PlayedGame::from_bytes(&played.to_bytes()).unwrap();
    let targets = |lambda, fresh, result| {
        let mut samples = Vec::new();
        samples::add_quiet_positions(&played, &mut samples).unwrap();
        let blend = Blend { lambda, fresh, result, ending_result: result };
        samples::blend_targets(&mut samples, 1.0, blend, |_| 0.0);
        [samples[0].target, samples[1].target]
    };
    assert_eq!(targets(0.5, 0.0, 0.0), [0.625, 0.25]);
    assert_eq!(targets(0.5, 1.0, 0.0), [0.75, 0.25]);
    assert_eq!(targets(0.0, 0.0, 0.5), [0.75, 0.25]);
}

#[test]
fn damaged_games_are_refused() {
    for bytes in [&[][..], &[3], &[1, 0], &[5, 9, 0], &[1, 0, 0, 0, 0], &[1, 40, 128, 0, 0]] {
        let played = PlayedGame::from_bytes(bytes);
        assert!(
            played
                .and_then(|played| samples::add_quiet_positions(&played, &mut Vec::new()))
                .is_none()
        );
    }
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
