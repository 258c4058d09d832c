//! Making a round's candidate: a fit to the window, and its mean with the weights that it began at.

use super::Learner;
use super::folder::{self, Folder, Part, Phase};
use super::options::Options;
use crate::train::dataset::Dataset;
use crate::train::error::{TrainError, read_weights};
use crate::train::fit::{Course, Fit, Trainable};
use crate::train::floats::Floats;
use crate::train::progress::progress_bar;
use crate::train::selfplay::Stop;

/// The fit's shares in the mean, of which the held-out games choose one. The fewer the games, the
/// more the fit learns by heart, and the less it should count. With no games held out, the first.
const SHARES: [f32; 4] = [2.0 / 3.0, 1.0 / 2.0, 1.0 / 3.0, 1.0 / 5.0];

pub fn run<L: Learner>(
    folder: &mut Folder<'_>,
    options: &Options,
    stop: Stop<'_>,
) -> Result<(), TrainError> {
    let start = if folder.state.keeps_candidate {
        folder.last_path(Part::Candidate)
    } else {
        folder.best()
    };
    let start = read_weights(&start, L::GAME, L::Model::read)?;
    let dataset = Dataset::open(&folder.window(), L::GAME)?;
    let epochs = options.epochs.unwrap_or(L::RECIPE.epochs);
    let rate = options.rate.unwrap_or(L::RECIPE.rate);
    let mut course = Course::new(&dataset, epochs, rate, folder.state.first_play_seed(), true);

    let checkpoint = folder.path(Part::Checkpoint);
    let mut weights = start.clone();
    if checkpoint.exists() {
        (course.done, weights) = read_weights(&checkpoint, L::GAME, parse_checkpoint::<L::Model>)?;
    }
    let mut fit = Fit::new(L::Model::starting_at(weights), &dataset, options.threads)?;
    let bar = progress_bar(course.length() as u64);
    while course.done < course.length() && !stop() {
        bar.set_position(course.done as u64);
        fit.advance(&mut course)?;
        let done = (course.done as u64).to_le_bytes();
        folder::write(&checkpoint, &[&done[..], &fit.model.to_bytes()].concat())?;
    }
    bar.finish_and_clear();
    if stop() {
        return Ok(());
    }

    let fitted = L::Model::read(&fit.model.to_bytes()).expect("a model reads what it writes");
    let mut loss_at = |share| {
        fit.model = L::Model::starting_at(start.mixed(&fitted, share));
        fit.measure().map(|losses| losses.mean_value())
    };
    let (before, alone) = (loss_at(0.0)?, loss_at(1.0)?);
    let (mut best_share, mut best_loss) = (SHARES[0], f64::INFINITY);
    for share in SHARES {
        let loss = loss_at(share)?;
        if loss < best_loss {
            (best_share, best_loss) = (share, loss);
        }
    }
    let candidate = L::Model::starting_at(start.mixed(&fitted, best_share));
    folder::write(&folder.path(Part::Candidate), &candidate.to_bytes())?;
    folder.log(format!(
        "fitted {} games; the loss on {} held out was {before:.6}, is {alone:.6}, and {best_loss:.6} in a mean with {best_share:.2} of the fit",
        dataset.fitted.len(),
        dataset.held_out.len(),
    ))?;
    folder.enter(Phase::Match)
}

/// The games learnt so far (8 bytes, little-endian), then the weights. The optimiser's moments are
/// not kept: it finds them again in a few batches.
fn parse_checkpoint<T: Trainable>(bytes: &[u8]) -> Option<(usize, Floats)> {
    let (&done, weights) = bytes.split_first_chunk()?;
    Some((u64::from_le_bytes(done).try_into().ok()?, T::read(weights)?))
}
