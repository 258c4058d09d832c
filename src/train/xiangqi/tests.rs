use std::fs;
use std::sync::Arc;

use super::fit::Fitting;
use super::model::{self, Model};
use super::pass::{Pass, Views};
use super::play::Games;
use super::played::PlayedGame;
use super::policy::{self, FIRST_CUE};
use super::samples::{self, Sample};
use super::targets::{Blend, Targets};
use crate::games::xiangqi::eval::inputs::{INPUTS, PLACEMENT_ROWS, PLACEMENTS};
use crate::games::xiangqi::eval::lines::Lines;
use crate::games::xiangqi::eval::network::{
    LANES, LINEAR_LANES, LOGIT, MOTIF_LANES, Network, Output, VALUE_ROWS,
};
use crate::games::xiangqi::eval::policy::{NAT, UNITS, WEIGHTS};
use crate::games::xiangqi::{AlphaBeta, Xiangqi};
use crate::model::{Game, GameKind, GameText, Side};
use crate::search::Analyst;
use crate::train::fit::Trainable;
use crate::train::floats::Floats;
use crate::train::game_file::GameFile;
use crate::train::learn::Learner;
use crate::train::selfplay::SelfPlay;
use crate::train::testing::{self, losses, train};
use crate::train::values::Values;

fn quick_game(seed: u64) -> Vec<u8> {
    Games::new(Games::BUILT_IN, 50).unwrap().play(seed, None)
}

fn samples_of(played: &PlayedGame) -> Vec<Sample> {
    let mut samples = Vec::new();
    samples::extract(played, &mut samples);
    samples
}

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
    let first = losses(&train(&[&fit[..], &["--epochs", "20"]].concat()).unwrap());
    assert!(first[19] < first[0] / 2.0, "{first:?}");
    let resumed = ["--epochs", "1", "--rate", "0", "--from", &weights];
    assert!(losses(&train(&[&fit[..], &resumed].concat()).unwrap())[0] < first[0] / 2.0);
}

#[test]
fn the_trainer_and_the_engine_give_the_same_scores() {
    let model = Model::starting_at(model::weights_of(&Network::built_in()));
    let network = Network::from_bytes(&model.to_bytes()).unwrap();
    assert!(network.rows == Network::built_in().rows);
    let mut alpha_beta = AlphaBeta::with_network(Arc::new(network));
    for seed in 0..4 {
        let played = PlayedGame::from_bytes(&quick_game(seed)).unwrap();
        let mut samples = samples_of(&played).into_iter();
        let (mut game, mut pass, mut sums) = (played.start, Pass::BLANK, Views::ZERO);
        for (mv, _) in played.plies {
            if samples::is_quiet(game.position(), mv) {
                pass.forward(model.rows(), &samples.next().unwrap(), &mut sums);
                let exact = pass.logit() * LOGIT as f32;
                let quantised = alpha_beta.evaluate(&game).unwrap() as f32;
                // The engine cuts the lead of a side that has nothing left to attack with.
                let army = game.position().attacking_pieces();
                if Side::BOTH.iter().all(|&side| army.meets(game.position().side(side))) {
                    let allowed = 5.0 + exact.abs() / 100.0;
                    assert!((exact - quantised).abs() < allowed, "{exact} against {quantised}");
                }
            }
            game.play(mv);
        }
        assert!(samples.next().is_none());
    }
}

/// For each of the rows with the steepest slopes, a small step changes the loss as the gradient says.
#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let weights = Fitting::read(Games::BUILT_IN).unwrap();
    let learn = |weights: &Floats| {
        let fitting = Fitting::starting_at(weights.clone());
        let (mut games, mut gradient) = (Vec::new(), Floats::zero(weights.len()));
        fitting.add_game(&quick_game(1), false, &mut games).unwrap();
        (fitting.learn(&games, &mut gradient).value as f32, gradient)
    };
    let (_, gradient) = learn(&weights);
    let scales = Output::Scale.row(0, 0);
    let parts = [0..PLACEMENT_ROWS, PLACEMENT_ROWS..INPUTS, INPUTS..scales, scales..VALUE_ROWS];
    for rows in parts {
        for lanes in [LINEAR_LANES..MOTIF_LANES, MOTIF_LANES + LINEAR_LANES..LANES] {
            let indices =
                rows.clone().flat_map(|row| lanes.clone().map(move |lane| row * LANES + lane));
            let steepest =
                indices.max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap();
            let loss_after = |step: f32| {
                let mut moved = weights.clone();
                moved[steepest] += step;
                learn(&moved).0
            };
            // The gradient is of half the loss.
            let slope = (loss_after(0.001) - loss_after(-0.001)) / 0.004;
            let ratio = slope / gradient[steepest];
            assert!((0.9..1.1).contains(&ratio), "{rows:?}, {lanes:?}: {ratio}");
        }
    }
}

fn built_in_policy() -> Vec<f32> {
    model::weights_of(&Network::built_in())[VALUE_ROWS * LANES..].to_vec()
}

#[test]
fn the_trainer_and_the_engine_give_the_same_logits() {
    let (weights, network) = (built_in_policy(), Network::built_in());
    let played = PlayedGame::from_bytes(&quick_game(2)).unwrap();
    let mut position = played.start.position().clone();
    for (mv, _) in played.plies {
        let moves = policy::Pass::forward(&weights, &position, &Lines::of(&position)).moves.clone();
        let best = moves.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
        let logits = network.policy.logits(&position);
        for (mv, logit) in moves {
            let gap = logits.gap(mv).unwrap() as f32 / NAT as f32;
            assert!((best - logit - gap).abs() < 0.02, "{mv}: {} against {gap}", best - logit);
        }
        position.make(mv);
    }
}

#[test]
fn the_policy_s_gradient_is_the_slope_of_its_loss() {
    let played = PlayedGame::from_bytes(&quick_game(1)).unwrap();
    let learn = |weights: &[f32]| {
        let mut gradient = vec![0.0; weights.len()];
        (policy::learn(weights, &played, &mut gradient).policy as f32, gradient)
    };
    let weights = built_in_policy();
    let (_, gradient) = learn(&weights);
    let first_output = PLACEMENTS * UNITS;
    for part in [0..first_output, first_output..FIRST_CUE, FIRST_CUE..WEIGHTS] {
        let steepest =
            part.clone().max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap();
        let loss_after = |step: f32| {
            let mut moved = weights.clone();
            moved[steepest] += step;
            learn(&moved).0
        };
        let ratio = (loss_after(0.001) - loss_after(-0.001)) / 0.002 / gradient[steepest];
        assert!((0.9..1.1).contains(&ratio), "{part:?}: {ratio}");
    }
}

#[test]
fn only_quick_games_have_their_own_numbers() {
    let values = |nodes| Games::new(Games::BUILT_IN, nodes).unwrap().values().numbers;
    let built_in = Values::built_in(Games::TUNABLES).numbers;
    assert_ne!(values(Games::RECIPE.nodes), built_in);
    assert_eq!(values(5_000), built_in);
}

#[test]
fn a_start_after_many_quiet_plies_is_still_played_out() {
    let fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 40 21";
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [records, out] = ["records.fen", "games"].map(path);
    fs::write(&records, fen).unwrap();
    let play = ["xiangqi", "play", "--seeds", "0..8", "--nodes", "20", "--out", &out];
    train(&[&play[..], &["--starts", &records]].concat()).unwrap();
    let file = GameFile::open(out.as_ref(), GameKind::Xiangqi).unwrap();
    assert_eq!(file.entries.len(), 8);
    assert!(file.entries.iter().all(|&entry| Games::gain(&file.read(entry).unwrap()).is_some()));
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
        let samples = samples_of(&played);
        let mut targets = Targets::new(Blend { lambda, fresh, result, ending_result: result }, 2);
        let second = targets.previous(&samples[1], 0.0);
        [targets.previous(&samples[0], 0.0), second]
    };
    assert_eq!(targets(0.5, 0.0, 0.0), [0.625, 0.25]);
    assert_eq!(targets(0.5, 1.0, 0.0), [0.75, 0.25]);
    assert_eq!(targets(0.0, 0.0, 0.5), [0.75, 0.25]);
}

#[test]
fn damaged_games_are_refused() {
    for bytes in [&[][..], &[3], &[1, 0], &[5, 9, 0], &[1, 0, 0, 0, 0], &[1, 40, 128, 0, 0]] {
        assert!(PlayedGame::from_bytes(bytes).is_none());
    }
}

#[test]
fn games_start_in_the_records_that_can_be_read_and_are_not_barred() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let [records, barred, out] = ["records.pgn", "barred.fen", "games"].map(path);
    // Each record lacks another pair of pieces, which tells its games from the others'.
    let body = "/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/";
    let no_chariots = format!("1nbakabn1{body}1NBAKABN1 w - - 0 1");
    let no_horses = format!("r1bakab1r{body}R1BAKAB1R w - - 0 1");
    let record =
        |fen: &str, moves| format!("[Game \"Chinese Chess\"]\n[FEN \"{fen}\"]\n\n1. {moves} *\n\n");
    let texts =
        [record(&no_chariots, "h2e2"), record(&no_horses, "h2e2"), record(&no_horses, "a0a9")];
    fs::write(&records, texts.concat()).unwrap();
    let mirrored = "r1bakab1r/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/4C2C1/9/R1BAKAB1R b - - 1 1";
    fs::write(&barred, mirrored).unwrap();
    let starts = ["--starts", &records, "--without", &barred];
    let play = ["xiangqi", "play", "--seeds", "0..20", "--nodes", "20", "--out", &out];
    let report = train(&[&play[..], &starts].concat()).unwrap();
    assert!(
        report.contains("game 3") && report.contains("records: 1 to start in, 1 barred"),
        "{report}"
    );

    let file = GameFile::open(out.as_ref(), GameKind::Xiangqi).unwrap();
    let start = |&entry| PlayedGame::from_bytes(&file.read(entry).unwrap()).unwrap().start.fen();
    let lacks_chariots = |fen: &String| !fen.contains(['r', 'R']);
    assert!(file.entries.iter().map(start).filter(lacks_chariots).count() >= 12);
    assert!(train(&play).unwrap_err().contains("starts="));

    fs::write(&records, &texts[1]).unwrap();
    let run = ["xiangqi", "loop", &path("run"), "--rounds", "0"];
    assert!(train(&[&run[..], &starts].concat()).unwrap_err().contains("no game is left"));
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
