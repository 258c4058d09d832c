//! The last step at which a lost game could still have been saved.
//!
//! A position is *savable* if some moves from it never crash: they fill the board, reach the step
//! limit, or bring the snake onto a cycle that it can follow for ever. Unlike a pilot, this search
//! knows where the apples will fall.

use super::depth_first::{self, Goal, Judgement, Search};
use super::flood_fill::{FloodFill, free_neighbours};
use crate::games::snake::rules::chance;
use crate::games::snake::rules::game::Snake;
use crate::games::snake::rules::grid::{Cell, Direction};
use crate::games::snake::rules::position::{Position, Tail};
use crate::model::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PostMortem {
    /// The latest that was found.
    pub rescue: Option<Rescue>,
    /// Whether every later position, or with no rescue every position, is proved lost.
    pub is_certain: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rescue {
    /// How many of the game's steps come before it.
    pub ply: usize,
    /// The saving step, then those that lead on to safety. Never empty.
    pub line: Vec<Direction>,
}

/// Searches at most `max_nodes` positions, and asks `is_stopped` at each. `None` for a game that
/// was won or reached its step limit. One without an outcome counts as resigned.
pub fn post_mortem(
    game: &Snake,
    max_nodes: u64,
    is_stopped: &dyn Fn() -> bool,
) -> Option<PostMortem> {
    let has_crashed = game.state().crash.is_some();
    if game.outcome().is_some() && !has_crashed {
        return None;
    }
    let end = game.plies() + usize::from(!has_crashed);
    // Going back by doubling strides and then bisecting takes no more searches than this.
    let searches = 2 * (end.max(1).ilog2() + 1);
    let mut replay = Replay { game: game.clone(), undone: Vec::new() };
    let mut nodes_left = max_nodes;
    let mut rescue: Option<Rescue> = None;
    // All that comes before a savable position is savable, and all after a lost one is lost.
    let mut first_lost = end;
    let mut first_unsaved = end;
    let mut stride = 1;
    loop {
        let after_rescue = rescue.as_ref().map_or(0, |rescue| rescue.ply + 1);
        if after_rescue > first_unsaved {
            first_unsaved = first_lost;
        }
        if after_rescue == first_unsaved {
            return Some(PostMortem { rescue, is_certain: after_rescue == first_lost });
        }
        let middle = after_rescue.midpoint(first_unsaved);
        let ply = if rescue.is_some() { middle } else { first_unsaved.saturating_sub(stride) };
        stride *= 2;
        replay.go_to(ply);
        let floor = nodes_left.saturating_sub(max_nodes.div_ceil(searches.into()));
        let must_stop = || {
            let is_over = nodes_left == floor || is_stopped();
            nodes_left -= u64::from(!is_over);
            is_over
        };
        let goal = Survival::new(&replay.game);
        match depth_first::search(replay.game.position(), &goal, must_stop) {
            Search::Found(cells) => rescue = Some(replay.rescue(&cells)),
            Search::Exhausted => {
                first_lost = ply;
                first_unsaved = ply;
            }
            Search::Stopped => first_unsaved = ply,
        }
    }
}

/// A game that can be wound back and forth.
struct Replay {
    game: Snake,
    /// The steps that follow, the next one last.
    undone: Vec<Direction>,
}

impl Replay {
    fn go_to(&mut self, ply: usize) {
        while self.game.plies() > ply {
            self.undone.push(self.game.position().heading);
            self.game.undo();
        }
        while self.game.plies() < ply
            && let Some(way) = self.undone.pop()
        {
            self.game.play(way);
        }
    }

    /// The line that enters these cells and then takes a step round its cycle, from where it
    /// parts from the game.
    fn rescue(&mut self, cells: &[Cell]) -> Rescue {
        let ply = self.game.plies();
        let mut line = Vec::new();
        let mut play = |game: &mut Snake, cell| {
            let position = game.position();
            if let Some(way) = position.grid.direction(position.head(), cell) {
                line.push(way);
                game.play(way);
            }
        };
        for &cell in cells {
            play(&mut self.game, cell);
        }
        if self.game.outcome().is_none()
            && let Some(cell) = step_round_cycle(self.game.position())
        {
            play(&mut self.game, cell);
        }
        for _ in &line {
            self.game.undo();
        }
        let played = self.undone.iter().rev();
        let shared = line.iter().zip(played).take_while(|(ours, played)| ours == played).count();
        let shared = shared.min(line.len() - 1);
        Rescue { ply: ply + shared, line: line.split_off(shared) }
    }
}

struct Survival {
    seed: u64,
    /// The length, less the apples eaten.
    first_length: usize,
    steps_to_limit: Option<u64>,
}

impl Survival {
    fn new(game: &Snake) -> Self {
        let limit = game.config().limit;
        Self {
            seed: game.state().seed,
            first_length: game.position().length() - game.score() as usize,
            steps_to_limit: if limit > 0 {
                Some(limit.saturating_sub(game.state().steps))
            } else {
                None
            },
        }
    }

    fn reaches_limit(&self, depth: usize) -> bool {
        self.steps_to_limit.is_some_and(|steps| depth as u64 >= steps)
    }
}

impl Goal for Survival {
    fn judge(&self, position: &Position, depth: usize) -> Judgement {
        let has_ended = position.food.is_none() || self.reaches_limit(depth);
        if has_ended || step_round_cycle(position).is_some() {
            return Judgement::Reached;
        }
        let room = FloodFill::to_tail(position, None);
        let is_trapped = room.steps_to(position.tail()).is_none()
            && depth_first::steps_until_trapped(position, &room)
                .is_some_and(|steps| !self.reaches_limit(depth + steps));
        if is_trapped { Judgement::Hopeless } else { Judgement::Open }
    }

    /// Warnsdorff's rule wastes the least room while the tail moves away.
    fn order(&self, position: &Position, cell: Cell) -> usize {
        free_neighbours(position, cell)
    }

    fn next_apple(&self, position: &Position) -> Option<Cell> {
        let score = position.length() - self.first_length;
        chance::apple(self.seed, score as u32, position.free())
    }

    fn depends_on_depth(&self) -> bool {
        self.steps_to_limit.is_some()
    }
}

/// The next cell of a cycle that the snake can follow for ever.
///
/// With a free tail any cycle will do, since apples can at most fill it. A solid tail needs its
/// gap, so the cycle must miss the apple; then the snake never eats, and the apple never moves.
fn step_round_cycle(position: &Position) -> Option<Cell> {
    if position.length() == 1 {
        let mut cells = position.safe_steps().map(|(_, cell)| cell);
        return cells.find(|&cell| Some(cell) != position.food);
    }
    let avoided = position.food.filter(|_| position.tail_rule == Tail::Solid);
    let way = FloodFill::to_tail(position, avoided).way_to(position, position.tail())?;
    way.first().copied()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::RngExt;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::games::snake::Autopilot;
    use crate::games::snake::tests::{finish, set_up, start};
    use crate::model::GameText;

    const PLENTY: u64 = 1_000_000;

    fn examine(game: &Snake, max_nodes: u64) -> PostMortem {
        post_mortem(game, max_nodes, &|| false).unwrap()
    }

    fn after(mut game: Snake, steps: &str) -> Snake {
        for letter in steps.chars() {
            game.play(Direction::from_letter(letter).unwrap());
        }
        game
    }

    /// By the rules alone. A position that is met again on the way can be repeated for ever.
    fn is_savable(game: &mut Snake, known: &mut HashMap<String, bool>) -> bool {
        if game.outcome().is_some() {
            return game.state().crash.is_none();
        }
        let position = game.position();
        let steps = if game.config().limit > 0 { Some(game.state().steps) } else { None };
        let key = format!("{:?} {:?} {steps:?}", position.body(), position.food);
        if let Some(&savable) = known.get(&key) {
            return savable;
        }
        known.insert(key.clone(), true);
        let savable = Direction::ALL.into_iter().any(|way| {
            game.play(way);
            let savable = is_savable(game, known);
            game.undo();
            savable
        });
        known.insert(key, savable);
        savable
    }

    /// Mostly towards the apple, and never into anything until it must.
    fn careless_game(settings: &str, seed: u64) -> Snake {
        let mut rng = Pcg32::new(seed, 0);
        let mut game = start(settings, seed);
        while game.outcome().is_none() && game.plies() < 300 {
            let position = game.position();
            let cost = |cell| position.grid.distance(cell, position.food.unwrap());
            let best =
                position.safe_steps().min_by_key(|&(_, cell)| cost(cell) + rng.random_range(0..4));
            game.play(best.map_or(position.heading, |(way, _)| way));
        }
        game
    }

    /// Checks the answer against the rules, and says how many steps before the end it lies.
    fn check(game: &Snake, found: &PostMortem) -> usize {
        let mut game = game.clone();
        let plies = game.plies();
        let after_rescue = found.rescue.as_ref().map_or(0, |rescue| rescue.ply + 1);
        while game.plies() > after_rescue {
            game.undo();
        }
        if found.is_certain && after_rescue <= plies {
            assert!(!is_savable(&mut game, &mut HashMap::new()), "{}", game.fen());
        }
        let Some(rescue) = &found.rescue else { return plies };
        if after_rescue <= plies {
            game.undo();
        }
        for &way in &rescue.line {
            assert_eq!(game.outcome(), None);
            game.play(way);
        }
        assert!(is_savable(&mut game, &mut HashMap::new()), "{}", game.fen());
        plies - rescue.ply
    }

    #[test]
    fn it_agrees_with_exhaustive_search_under_all_rules() {
        let boards = ["size=4", "size=5x3 obstacles=2", "size=3", "size=2x5", "size=5 limit=45"];
        let rules = ["", "tail=solid", "wrap=on", "wrap=on tail=solid"];
        let mut deepest = 0;
        for settings in boards.iter().flat_map(|board| rules.map(|rule| format!("{board} {rule}")))
        {
            for game in (0..25).map(|seed| careless_game(&settings, seed)) {
                let Some(found) = post_mortem(&game, PLENTY, &|| false) else { continue };
                assert!(found.is_certain, "{settings}: {}", game.fen());
                deepest = deepest.max(check(&game, &found));
            }
        }
        assert!(deepest >= 6, "{deepest}");
    }

    #[test]
    fn a_search_that_is_cut_short_is_sound_and_says_so() {
        let mut unsure = 0;
        for game in (0..40).map(|seed| careless_game("size=5 tail=solid", seed)) {
            for max_nodes in [0, 3, 20, 60] {
                let Some(found) = post_mortem(&game, max_nodes, &|| false) else { continue };
                check(&game, &found);
                unsure += usize::from(!found.is_certain);
            }
        }
        assert!(unsure > 40, "{unsure}");
        let crashed = after(start("size=4", 1), "rr");
        let stopped = post_mortem(&crashed, PLENTY, &|| true);
        assert_eq!(stopped, Some(PostMortem { rescue: None, is_certain: false }));
    }

    #[test]
    fn it_names_the_step_into_a_dead_end() {
        let game = after(set_up("size=6", "6x6 0,3 rr l 5,5 1,0;1,1;1,2 0 0 1"), "llll");
        let rescue = Rescue { ply: 0, line: vec![Direction::Down] };
        assert_eq!(examine(&game, PLENTY), PostMortem { rescue: Some(rescue), is_certain: true });
    }

    #[test]
    fn a_game_that_was_lost_from_the_start_has_no_rescue() {
        let lost = PostMortem { rescue: None, is_certain: true };
        let trapped = after(set_up("size=6", "6x6 0,2 rr l 5,5 1,0;1,1;1,2 0 0 1"), "lll");
        assert_eq!(examine(&trapped, PLENTY), lost);
        assert_eq!(examine(&set_up("size=6", &trapped.fen()), PLENTY), lost);
    }

    #[test]
    fn a_game_that_was_given_up_could_be_saved_at_its_end_and_a_won_one_needs_no_saving() {
        let mut game = after(start("size=4", 1), "ul");
        assert_eq!(examine(&game, PLENTY).rescue.map(|rescue| rescue.ply), Some(2));
        finish(&mut game, &mut Autopilot::default());
        assert_eq!(post_mortem(&game, PLENTY, &|| false), None);
    }

    #[test]
    fn long_games_are_mostly_decided_within_few_nodes() {
        let is_certain = |&seed: &u64| {
            let mut game = start("size=20x12 pilot=greedy", seed);
            finish(&mut game, &mut Autopilot::default());
            let found = examine(&game, 100_000);
            assert!(found.rescue.is_some());
            found.is_certain
        };
        let certain = (0..30).filter(is_certain).count();
        assert!(certain >= 28, "{certain}");
    }
}
