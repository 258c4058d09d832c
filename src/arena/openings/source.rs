//! Where a match's openings come from.

use std::ops::Range;

use rand_pcg::Pcg32;

use super::error::OpeningError;
use super::file::OpeningFile;
use super::random;
use crate::arena::args::OpeningArgs;
use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;

pub struct Openings<G: MatchGame> {
    start: Referee<G>,
    source: Source,
}

enum Source {
    File(OpeningFile),
    Random { seed: u64, plies: u8 },
}

impl<G: MatchGame> Openings<G> {
    pub fn load(args: &OpeningArgs, start: Referee<G>) -> Result<Self, OpeningError> {
        let source = match &args.file {
            Some(path) => Source::File(OpeningFile::read(path, start.game().board_of_points())?),
            None => Source::Random { seed: args.seed, plies: args.random_plies },
        };
        Ok(Self { start, source })
    }

    /// How many there are, if not endless.
    pub fn count(&self) -> Option<u64> {
        match &self.source {
            Source::File(file) => Some(file.count()),
            Source::Random { .. } => None,
        }
    }

    /// Names the source alike on every host.
    pub fn title(&self) -> String {
        match &self.source {
            Source::File(file) => file.name(),
            Source::Random { seed, plies } => format!("random seed={seed} plies={plies}"),
        }
    }

    /// Tries the lines that `range` will use, so that a bad one cannot end a match halfway.
    pub fn check(&self, range: Range<u64>) -> Result<(), OpeningError> {
        let Some(count) = self.count() else { return Ok(()) };
        range.take(count as usize).try_for_each(|index| self.get(index).map(drop))
    }

    /// The opening of a pair of games. It does not depend on which others are played.
    pub fn get(&self, index: u64) -> Result<Referee<G>, OpeningError> {
        match self.source {
            Source::File(ref file) => file.play(index, &self.start),
            Source::Random { plies: 0, .. } => Ok(self.start.clone()),
            Source::Random { seed, plies } => {
                random::draw_even(&mut Pcg32::new(seed, index), plies, &self.start)
                    .ok_or(OpeningError::Decided(plies))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Gomoku, Xiangqi};
    use crate::model::Settings;
    use crate::record::Record;

    fn assert_depends_on_seed_and_number<G: MatchGame>() {
        let random = |seed| {
            let start = Referee::new(Record::<G>::new(&Settings::default()).unwrap());
            Openings { start, source: Source::Random { seed, plies: 4 } }
        };
        let moves = |openings: &Openings<G>, index| -> Vec<G::Move> {
            openings.get(index).unwrap().into_record().tree.main_line().copied().collect()
        };
        let used = random(1);
        let other_number = moves(&used, 8);
        let opening = moves(&used, 7);
        assert_eq!(opening, moves(&random(1), 7));
        assert!(opening.len() == 4 && opening != other_number && opening != moves(&random(2), 7));
    }

    #[test]
    fn a_random_opening_depends_on_its_seed_and_number_alone() {
        assert_depends_on_seed_and_number::<Xiangqi>();
        assert_depends_on_seed_and_number::<Gomoku>();
    }
}
