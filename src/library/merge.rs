//! `merge`: the games of a file or a folder, added to one tree.

use super::error::{FileError, FileWarning};
use super::filter::Filter;
use super::sources::Library;
use crate::model::Quoted;
use crate::records::{PositionIndex, Record, RecordError, RecordWarning, Recorded};
use crate::search::Signals;

/// Of the variations that were cut in reading the games, and of the other warnings of that.
const MAX_WARNINGS: usize = 10;

/// What came of merging a collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MergeCounts {
    pub games: usize,
    /// How many moves were new.
    pub moves: usize,
    /// Whether `stop` came before the last game.
    pub is_stopped: bool,
}

/// Games that cannot be read or do not fit are left out, with a warning, unless no other is there.
/// After an error the record is as it was.
pub fn merge<G: Recorded>(
    record: &mut Record<G>,
    library: Library,
    filter: &Filter,
    signals: &Signals,
) -> Result<(MergeCounts, Vec<FileWarning>), FileError> {
    let games = library.heeding(signals).games(0, |place, reading| {
        Some(reading).filter(|reading| filter.admits(reading.record.borrowed(), &place.file))
    });
    let mut counts = MergeCounts::default();
    let mut index = PositionIndex::default();
    let had_result = record.result().is_some();
    let mut warnings = Vec::new();
    let mut cut_variations = 0;
    let mut cuts = Vec::new();
    let mut cut_lines = 0;
    let mut failures = 0;
    let mut first_failure = None;
    let mut has_passed_over = false;
    for (place, game) in games {
        let Some(game) = game.transpose() else {
            has_passed_over = true;
            continue;
        };
        match game
            .and_then(|game| Ok((record.merge(game.record.borrowed(), &mut index)?, game.warnings)))
        {
            Ok((merged, of_reading)) => {
                counts.games += 1;
                counts.moves += merged.moves;
                cut_lines += merged.cut_lines;
                for warning in of_reading {
                    match warning {
                        RecordWarning::MoreVariationsCut(count) => cut_variations += count,
                        RecordWarning::VariationCut(_) => {
                            cut_variations += 1;
                            cuts.push(FileWarning::Record(warning));
                        }
                        _ => warnings.push(FileWarning::Record(warning)),
                    }
                }
                cuts.truncate(MAX_WARNINGS);
                warnings.truncate(MAX_WARNINGS);
            }
            Err(error) => {
                failures += 1;
                first_failure.get_or_insert((place, error));
            }
        }
    }
    counts.is_stopped = signals.is_stopped();
    if counts.games == 0 && counts.is_stopped {
        return Err(FileError::Stopped);
    }
    if counts.games == 0 && !has_passed_over {
        return Err(first_failure.map_or(RecordError::NoGame.into(), |(_, error)| error));
    }
    if !had_result {
        record.disclaim_result();
    }
    let untold = cut_variations - cuts.len();
    warnings.append(&mut cuts);
    if untold > 0 {
        warnings.push(FileWarning::Record(RecordWarning::MoreVariationsCut(untold)));
    }
    if cut_lines > 0 {
        warnings.push(FileWarning::LinesCut(cut_lines));
    }
    if let Some((place, error)) = first_failure {
        let (file, game) = (Quoted::path(&place.file), place.game);
        warnings.push(FileWarning::NotMerged { count: failures, file, game, error: error.into() });
    }
    Ok((counts, warnings))
}
