//! Where a match's openings come from.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::book::Book;
use super::error::OpeningError;
use super::file::OpeningFile;
use super::random::Generator;
use crate::arena::args::OpeningArgs;
use crate::arena::games::MatchGame;
use crate::arena::referee::Referee;

pub struct Openings<G: MatchGame> {
    start: Referee<G>,
    /// Without a file, the openings are the generator's.
    file: Option<OpeningFile>,
    generator: Generator,
}

impl<G: MatchGame> Openings<G> {
    pub fn load(args: &OpeningArgs, start: Referee<G>) -> Result<Self, OpeningError> {
        let read = |path| OpeningFile::read(path, start.game().board_of_points());
        let file = args.file.as_deref().map(read).transpose()?;
        let generator = Generator::new(args, start.game().plies_before_choice())?;
        Ok(Self { start, file, generator })
    }

    /// How many there are, if not endless.
    pub fn count(&self) -> Option<u64> {
        self.file.as_ref().map(OpeningFile::count)
    }

    /// Names the source alike on every host.
    pub fn title(&self) -> String {
        match &self.file {
            Some(file) => file.name(),
            None => self.generator.to_string(),
        }
    }

    /// The random openings, without those that are uneven or have come before.
    pub fn book(&self, threads: NonZeroUsize) -> Book<'_, G> {
        Book::new(self.generator, &self.start, threads)
    }

    /// Tries the lines that `range` will use, so that a bad one cannot end a match halfway.
    pub fn check(&self, range: Range<u64>) -> Result<(), OpeningError> {
        let Some(count) = self.count() else { return Ok(()) };
        for index in range.take(count as usize) {
            self.get(index)?;
        }
        Ok(())
    }

    /// The opening of a pair of games. It does not depend on which others are played.
    pub fn get(&self, index: u64) -> Result<Referee<G>, OpeningError> {
        if let Some(file) = &self.file {
            return file.play(index, &self.start);
        }
        let drawn = self.generator.draw(index, &self.start);
        drawn.map(|drawn| drawn.opening).ok_or(OpeningError::Decided(self.generator.plies))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Gomoku, Xiangqi};
    use crate::records::Record;

    fn assert_depends_on_seed_and_number<G: MatchGame>() {
        let random = |seed| {
            let start = Referee::new(Record::new(G::from_config(Default::default()).unwrap()));
            Openings { start, file: None, generator: Generator { seed, ..Generator::USUAL } }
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
