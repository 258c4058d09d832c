//! Chooses a move while an opening rule holds.
//!
//! Whoever chooses a colour takes the better one. So a player whose opponent chooses next makes
//! the game as even as can be, and any other simply plays well. White picks the worst of N offers,
//! so Black's score with N offers is that of the Nth best fifth move.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::planner::{Planner, for_side};
use crate::games::gomoku::rules::game::{Gomoku, Move};
use crate::games::gomoku::rules::opening::{RuleStep, Task, Zone};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::rules::stage::{Extension, OpeningStep};
use crate::games::gomoku::rules::symmetry::Symmetries;
use crate::games::gomoku::search::guided::Guided;
use crate::games::gomoku::search::ranking::rank_points;
use crate::model::{Game, Side};
use crate::search::{Analysis, Info, Request, Score, ScoredLine, TimeLeft};

/// The most offers that the engine thinks of declaring.
const MAX_OFFERS: usize = 8;
/// The third or fourth stones that are compared when offers follow.
const CANDIDATES_BEFORE_OFFERS: usize = 6;
/// The stones that are compared when their zone is all that matters.
const CANDIDATES_IN_ZONE: usize = 12;
/// White's best fourth stones that a look at a pattern allows for.
const FOURTH_STONES: usize = 2;
/// A first stone that may go anywhere keeps this far from the edges.
const EDGE_ROOM: usize = 2;

/// Ranks `request.moves`, which meet `step`.
pub fn decide(
    game: &Gomoku,
    step: &OpeningStep,
    request: &mut Request<'_, Move>,
) -> Analysis<Move> {
    if let OpeningStep::Offer { count, .. } = *step {
        // All the offers together take the time of one move.
        let count = u32::from(count);
        request.limits.clock = request.limits.clock.map(|clock| TimeLeft {
            time: clock.time / count,
            increment: clock.increment / count,
            ..clock
        });
        return search(game, request, Move::Offer);
    }
    let is_free = |step: &RuleStep| matches!(step.task, Task::Stone(_));
    if matches!(step, OpeningStep::Stone { zone: Zone::Anywhere, .. })
        && game.stage.steps.iter().all(is_free)
    {
        return search(game, request, Move::Stone);
    }
    let moves = request.moves.clone();
    let mut planner = Planner::new(request);
    let mut lines = match step {
        OpeningStep::Choose { extension, .. } => choose(&mut planner, game, &moves, *extension),
        OpeningStep::Declare { .. } => declare(&mut planner, game, &moves),
        OpeningStep::Pick { .. } => compare(&mut planner, game, moves, 1.0),
        OpeningStep::Stone { .. } | OpeningStep::Offer { .. } => {
            place(&mut planner, game, moves, 1.0)
        }
    };
    let progress = planner.progress();
    lines.truncate(request.multipv);
    for (index, line) in lines.iter().enumerate() {
        let score = line.score.unwrap_or_default();
        (request.report)(Info { progress, rank: index + 1, score, line: &line.moves });
    }
    Analysis { lines }
}

/// The usual search. It knows nothing of the steps to come, so its lines are cut to one move.
fn search(
    game: &Gomoku,
    request: &mut Request<'_, Move>,
    wrap: fn(Point) -> Move,
) -> Analysis<Move> {
    let points = request.moves.iter().filter_map(|mv| mv.target()).collect();
    let mut analysis = request.narrowed(points, wrap, |request| {
        let report =
            &mut |info: Info<'_, Point>| (request.report)(Info { line: &info.line[..1], ..info });
        let moves = std::mem::take(&mut request.moves);
        rank_points(
            game,
            &mut Vec::new(),
            &mut Request { moves, table: request.table, report, ..*request },
        )
    });
    for line in &mut analysis.lines {
        line.moves.truncate(1);
    }
    analysis.map(wrap)
}

fn ranked(scores: impl Iterator<Item = (Move, Score)>) -> Vec<ScoredLine<Move>> {
    let mut lines: Vec<_> =
        scores.map(|(mv, score)| ScoredLine { moves: vec![mv], score: Some(score) }).collect();
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}

fn choose(
    planner: &mut Planner,
    game: &Gomoku,
    moves: &[Move],
    extension: Option<Extension>,
) -> Vec<ScoredLine<Move>> {
    let share = if matches!(extension, Some(Extension::Offers(_))) { 0.5 } else { 1.0 };
    let mut stayed = game.clone();
    stayed.play(Move::Stay);
    let own = game.side(game.to_act());
    let staying = if has_choice(stayed.stage.steps) {
        // Whoever places the next stone must even the game out, and the other will choose again.
        let placing = place(planner, &stayed, stayed.legal_moves(), share)[0].score.unwrap_or(0);
        (if stayed.to_act() == game.to_act() { placing } else { -placing }) + planner.noise()
    } else {
        for_side(own, outlook(planner, &stayed, share))
    };
    ranked(moves.iter().map(|&mv| match (mv, extension) {
        (Move::Swap, _) => (mv, -staying),
        (Move::Extend, Some(Extension::Offers(count))) => {
            (mv, last(&scores_by_offers(planner, game, count.into(), share)))
        }
        // Two more stones leave an even game at best.
        (Move::Extend, _) => (mv, planner.noise()),
        _ => (mv, staying),
    }))
}

fn declare(planner: &mut Planner, game: &Gomoku, moves: &[Move]) -> Vec<ScoredLine<Move>> {
    let scores = scores_by_offers(planner, game, MAX_OFFERS, 1.0);
    ranked(moves.iter().map(|&mv| {
        let count = if let Move::Declare(count) = mv { usize::from(count) } else { 1 };
        (mv, -last(&scores[..count.min(scores.len())]).abs())
    }))
}

fn place(
    planner: &mut Planner,
    game: &Gomoku,
    mut moves: Vec<Move>,
    share: f64,
) -> Vec<ScoredLine<Move>> {
    let steps = game.stage.steps;
    let is_own_stone =
        |step: &&RuleStep| step.by == steps[0].by && matches!(step.task, Task::Stone(_));
    let own_stones = steps.iter().take_while(is_own_stone).count();
    let later = &steps[own_stones..];
    moves.shuffle(&mut planner.rng);
    let points: Vec<Point> = moves.iter().filter_map(|mv| mv.point()).collect();
    let has_offers = offers_ahead(later).is_some();

    // A later stone will even the game out, so this one is left to the seed.
    let is_early = own_stones > if has_offers { 1 } else { 2 };
    if is_early || later.iter().filter(|step| is_choice(step)).count() > 2 {
        let rules = game.board.rules();
        let has_room = |at: usize, side: usize| at >= EDGE_ROOM && at + EDGE_ROOM < side;
        let is_inner = |point: Point| {
            has_room(point.row(), rules.height) && has_room(point.col(), rules.width)
        };
        moves.sort_by_key(|mv| !mv.point().is_some_and(is_inner));
        return ranked(moves.into_iter().map(|mv| (mv, 0)));
    }
    if has_offers {
        // The opener varies the pattern, and White answers it with a likely move.
        let points = if game.turn == Side::First { points } else { likeliest_first(game, &points) };
        let points = Symmetries::of(&game.board).distinct(points).into_iter();
        compare(
            planner,
            game,
            points.take(CANDIDATES_BEFORE_OFFERS).map(Move::Stone).collect(),
            share,
        )
    } else if !has_choice(later) {
        let points = likeliest_first(game, &points).into_iter();
        compare(planner, game, points.take(CANDIDATES_IN_ZONE).map(Move::Stone).collect(), share)
    } else if own_stones == 2 {
        planner.even_pairs(game, &points, 0, share)
    } else {
        planner.even_moves(game, &points, 0, share)
    }
}

fn likeliest_first(game: &Gomoku, points: &[Point]) -> Vec<Point> {
    let mut set = PointSet::default();
    for &point in points {
        set.insert(point);
    }
    let chances = Guided::new(game).chances(&set);
    let chance = |point: &Point| chances.iter().find(|(at, _)| at == point).map_or(0.0, |it| it.1);
    let mut points = points.to_vec();
    // The bits of floats that are not negative sort as the floats do.
    points.sort_by_cached_key(|point| Reverse(chance(point).to_bits()));
    points
}

/// Ranks moves by what they are worth to the player who acts.
fn compare(
    planner: &mut Planner,
    game: &Gomoku,
    moves: Vec<Move>,
    share: f64,
) -> Vec<ScoredLine<Move>> {
    let own = game.side(game.to_act());
    let lines = moves.into_iter().map(|mv| vec![mv]).collect();
    planner.compare(game, lines, share, |planner, game, share| {
        let score = outlook(planner, game, share);
        if has_choice(game.stage.steps) {
            -(score.abs() + planner.noise()).max(0)
        } else {
            for_side(own, score)
        }
    })
}

/// Black's score, allowing for the offers to come.
fn outlook(planner: &mut Planner, game: &Gomoku, share: f64) -> Score {
    let steps = game.stage.steps;
    let Some(fixed) = offers_ahead(steps).filter(|_| game.outcome().is_none()) else {
        return planner.black_score(game, share);
    };
    let count = fixed.or(game.stage.declared).map(usize::from);
    let scores = scores_by_offers(planner, game, count.unwrap_or(MAX_OFFERS), share);
    if steps.iter().filter(|step| is_choice(step)).count() > 1 {
        // One more stone can even out any game but one that is won with the most offers, or lost
        // with the fewest.
        last(&scores).max(0) + scores[0].min(0)
    } else if count.is_some() {
        last(&scores)
    } else {
        scores.into_iter().min_by_key(|score| score.abs()).unwrap_or(0)
    }
}

/// Black's score with one offer, two, and so on up to `most`; never empty. If the fourth stone is
/// still to come, White plays the best one for each count.
fn scores_by_offers(planner: &mut Planner, game: &Gomoku, most: usize, share: f64) -> Vec<Score> {
    let mut scores = Vec::new();
    if game.turn == Side::First {
        scores.extend(planner.best_distinct(game, most, share).into_iter().map(|(_, score)| score));
    } else {
        let share = share / (FOURTH_STONES + 1) as f64;
        for (fourth, _) in planner.best_distinct(game, FOURTH_STONES, share) {
            let after = scores_by_offers(planner, &game.with_stone(fourth), most, share);
            scores.resize(after.len(), Score::MAX);
            for (best, score) in scores.iter_mut().zip(after) {
                *best = score.min(*best);
            }
        }
    }
    scores.resize(most, last(&scores));
    scores
}

fn last(scores: &[Score]) -> Score {
    scores.last().copied().unwrap_or(0)
}

fn is_choice(step: &RuleStep) -> bool {
    matches!(step.task, Task::Choose { .. })
}

fn has_choice(steps: &[RuleStep]) -> bool {
    steps.iter().any(is_choice)
}

/// If offers may follow: their number, if the rule fixes it.
fn offers_ahead(steps: &[RuleStep]) -> Option<Option<u8>> {
    steps.iter().find_map(|step| match step.task {
        Task::Offer(count) => Some(count),
        Task::Choose { extension } => offers_ahead(extension),
        _ => None,
    })
}
