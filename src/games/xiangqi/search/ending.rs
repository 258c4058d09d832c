//! Exact answers in the endings that have one attacker.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::games::xiangqi::endings::{Endings, Material, Tablebase, Value};
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::square::Move;
use crate::games::xiangqi::solver;
use crate::model::{Game, GameResult};
use crate::search::{Analysis, Control, Info, Limits, Progress, Request, ScoredLine, score};

/// The most that is spent to show that a mate beats the move limit and avoids repetition.
const CONFIRMATION_NODES: u64 = 300_000;

/// Ranks the moves by the ending's table, if there is one that the limits leave time for.
///
/// Where the game's history may spoil a win, the answer is left to the search, and the request
/// keeps only the moves that make progress.
pub fn analyse(
    endings: &mut Endings,
    game: &Xiangqi,
    request: &mut Request<'_, Move>,
    control: &Control,
) -> Option<Analysis<Move>> {
    let table = table(endings, game, request, control)?;
    let ranked = rank(&table, game, &request.moves)?;
    let &(_, best) = ranked.first()?;
    // A loss is sure only if no move at all reaches the move limit or a repetition.
    let needed = if let Value::Loss(_) = best { ranked.len() } else { request.multipv };
    let movetime = control.time_allowed().map(|time| time / 4);
    let limits = Limits { nodes: Some(CONFIRMATION_NODES), movetime, ..Limits::default() };
    let confirmation = Control::new(limits, request.signals, 1);
    confirmation.note_move();
    let confirm = |&(mv, value): &(Move, Value)| line(endings, game, mv, value, &confirmation);
    let Some(mut lines) = ranked.iter().take(needed).map(confirm).collect::<Option<Vec<_>>>()
    else {
        narrow(request, game, &ranked);
        return None;
    };
    lines.truncate(request.multipv);
    let asked = request.limits.depth.filter(|_| request.limits.level.is_none());
    let depth = asked.unwrap_or(lines[0].moves.len() as i32);
    let progress = Progress::new(depth, ranked.len() as u64, control.elapsed());
    for (index, line) in lines.iter().enumerate() {
        let score = line.score.unwrap_or(score::DRAW);
        (request.report)(Info { progress, rank: index + 1, score, line: &line.moves });
    }
    Some(Analysis { lines })
}

fn table(
    endings: &mut Endings,
    game: &Xiangqi,
    request: &Request<'_, Move>,
    control: &Control,
) -> Option<Arc<Tablebase>> {
    let is_full_strength = request.limits.level.is_none_or(|level| level >= Limits::TOP_LEVEL);
    let material = Material::of(game.position())
        .filter(|material| is_full_strength && material.is_worth_solving(control.limits()))?;
    // If the table is late after all, half the time is still there for a search.
    let time = control.time_allowed().map(|time| time / 2);
    if !endings.has(material) && time.is_some_and(|time| time < material.time_to_solve()) {
        return None;
    }
    let is_late = || time.is_some_and(|time| control.elapsed() > time);
    endings.table(material, &mut || request.signals.is_stopped() || is_late())
}

/// The moves that forfeit nothing, best first. `None` if one wins by a ruling, as no table knows.
fn rank(table: &Tablebase, game: &Xiangqi, moves: &[Move]) -> Option<Vec<(Move, Value)>> {
    let mut game = game.clone();
    let mover = game.turn();
    let mut ranked = Vec::new();
    for (mv, value) in table.ranked_moves(&mut game.position().clone()) {
        if !moves.contains(&mv) {
            continue;
        }
        match ruling_after(&mut game, mv) {
            Some(GameResult::Draw) => ranked.push((mv, Value::Draw)),
            Some(GameResult::Win(winner)) if winner == mover => return None,
            Some(_) => {}
            None if lets_ruling_follow(&mut game, mv) => {}
            None => ranked.push((mv, value)),
        }
    }
    ranked.sort_by_cached_key(|&(mv, value)| {
        let promise = if value == Value::Draw { promise(table, &mut game, mv) } else { 0 };
        Reverse((value.score(), promise))
    });
    Some(ranked)
}

fn ruling_after(game: &mut Xiangqi, mv: Move) -> Option<GameResult> {
    game.play(mv);
    let ruling = game.ruling().filter(|_| game.outcome().is_none());
    game.undo();
    ruling.map(|outcome| outcome.result)
}

/// Whether a reply to `mv` completes the mover's perpetual.
fn lets_ruling_follow(game: &mut Xiangqi, mv: Move) -> bool {
    game.play(mv);
    let win = Some(GameResult::Win(game.turn()));
    let follows = game.legal_moves().into_iter().any(|reply| ruling_after(game, reply) == win);
    game.undo();
    follows
}

/// Orders the moves that draw. The weak side ends the game if it can. The strong side plays on,
/// keeps its attacker, and leaves as large a share of losing replies as it can.
fn promise(table: &Tablebase, game: &mut Xiangqi, mv: Move) -> i32 {
    let ends_game = ruling_after(game, mv).is_some();
    let mut position = game.position().clone();
    if !position.attacking_pieces().meets(position.side(position.turn())) {
        return ends_game.into();
    }
    position.make(mv);
    let replies = table.ranked_moves(&mut position);
    if ends_game || replies.iter().any(|(reply, _)| position.piece_at(reply.to()).is_some()) {
        return -1;
    }
    let losing = replies.iter().filter(|(_, value)| matches!(value, Value::Loss(_))).count();
    (100 * losing / replies.len().max(1)) as i32
}

/// The line of a move, unless the history leaves its value in doubt.
fn line(
    endings: &mut Endings,
    game: &Xiangqi,
    mv: Move,
    value: Value,
    control: &Control,
) -> Option<ScoredLine<Move>> {
    let mut moves = vec![mv];
    if let Some(plies @ 2..) = value.plies() {
        let winner = if let Value::Win(_) = value { game.turn() } else { !game.turn() };
        let mut after = game.clone();
        after.play(mv);
        moves.extend(solver::confirm_ending(&after, winner, plies - 1, endings, control)?);
    }
    Some(ScoredLine { moves, score: Some(value.score()) })
}

/// Leaves a winning side its quickest wins, and the captures that win and set the limit back.
fn narrow(request: &mut Request<'_, Move>, game: &Xiangqi, ranked: &[(Move, Value)]) {
    let makes_progress = |&&(mv, value): &&(Move, Value)| {
        let captures = game.position().piece_at(mv.to()).is_some();
        matches!(value, Value::Win(_)) && (value == ranked[0].1 || captures)
    };
    let moves: Vec<Move> = ranked.iter().filter(makes_progress).map(|&(mv, _)| mv).collect();
    if moves.len() >= request.multipv {
        request.moves = moves;
    }
}
