//! Self-play.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::fit::Fitting;
use super::masters::{self, Masters};
use super::played::PlayedGame;
use super::starts;
use crate::games::xiangqi::eval::network::{LOGIT, Network};
use crate::games::xiangqi::{AlphaBeta, Move, Skill, TUNABLES, Xiangqi};
use crate::model::{Game, GameKind, GameResult, Side};
use crate::search::{Info, Limits, Request, Score, Signals, TranspositionTable, Tunable};
use crate::train::error::{TrainError, read_weights};
use crate::train::floats::sigmoid;
use crate::train::learn::{Learner, Recipe};
use crate::train::selfplay::{self, Batch, SelfPlay};
use crate::train::values::Values;

/// Openings are short searches with noise: varied, yet more like real ones than random moves.
const OPENING_PLIES: RangeInclusive<usize> = 4..=22;
/// Given people's games, this share of the openings follow one, and then leave it for variety.
const MASTERS_SHARE: f64 = 0.8;
const MASTERS_PLIES: RangeInclusive<usize> = 6..=36;
const PLIES_AFTER_MASTERS: RangeInclusive<usize> = 1..=3;
/// Half of them are sober, as in players' games, and half wild, to show what mistakes cost.
const OPENING_STYLES: [OpeningStyle; 2] = [SOBER, OpeningStyle { depth: 1, noise: 60..=360 }];
const SOBER: OpeningStyle = OpeningStyle { depth: 3, noise: 15..=60 };
/// The share of games that start with some pieces taken off.
const THINNED_SHARE: f64 = 0.3;
/// A start is drawn again if one side leads by more.
const MAX_STARTING_LEAD: Score = 450;
/// The same in a match, where a pair of games that the opening decides tells nothing.
const MAX_MATCH_LEAD: Score = 200;
/// A search may overrun its budget this many times over to finish an iteration.
const OVERRUN: u64 = 6;
/// What `--tune` found for the smallest searches, and the size up to which they serve.
const QUICK_VALUES: &str = include_str!("quick-values.txt");
const MAX_QUICK_NODES: u64 = 600;
const REPAYMENT_MOVES: i64 = 8;
const NODES_PER_MIB: usize = 10_000;
/// A game is won once one side has led by this much for so many plies.
const WINNING_LEAD: Score = 900;
const WINNING_PLIES: i32 = 4;
/// A game is drawn after this many plies without a capture, or half as many if it is level.
const DRAWING_PLIES: u64 = 60;
const LEVEL_LEAD: Score = 25;

struct OpeningStyle {
    depth: i32,
    noise: RangeInclusive<Score>,
}

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    batch: Batch,
    /// Nodes for each move, on average
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    nodes: u64,
    /// Play with these weights in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    masters: masters::Options,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<(), TrainError> {
    let network = match &options.weights {
        None => Network::built_in(),
        Some(path) => Arc::new(read_weights(path, GameKind::Xiangqi, Network::from_bytes)?),
    };
    let masters = Arc::new(Masters::read(&options.masters, out)?);
    selfplay::generate(&Games { network, nodes: options.nodes, masters }, &options.batch, out)
}

pub struct Games {
    pub network: Arc<Network>,
    pub nodes: u64,
    pub masters: Arc<Masters>,
}

impl SelfPlay for Games {
    const GAME: GameKind = GameKind::Xiangqi;
    const TUNABLES: &'static [Tunable] = TUNABLES;

    fn recipe(&self) -> String {
        let digest = selfplay::digest(self.network.rows.iter().flat_map(|row| row.0));
        format!("nodes={} weights={digest:08x} starts={:08x}", self.nodes, self.masters.digest())
    }

    fn values(&self) -> Values {
        let changes = if self.nodes <= MAX_QUICK_NODES { QUICK_VALUES } else { "" };
        Values::built_in(TUNABLES).with(changes).expect("the quick values are the search's")
    }

    fn play(&self, seed: u64, sides: Option<&[Values; 2]>) -> Vec<u8> {
        let mut players = vec![Player::new(self, seed)];
        if sides.is_some() {
            players.push(Player::new(self, seed));
        }
        let start = players[0].start();
        play_out(start, &mut players, sides)
    }

    fn gain(game: &[u8]) -> Option<f32> {
        let played = PlayedGame::from_bytes(game)?;
        let score = f32::from(played.plies.first()?.1);
        let red_lead = if played.start.turn() == Side::First { score } else { -score };
        Some(f32::from(played.red_half_points) / 2.0 - sigmoid(red_lead / LOGIT as f32))
    }

    fn scored_results(game: &[u8]) -> Option<Vec<(Score, f32)>> {
        let played = PlayedGame::from_bytes(game)?;
        let red_points = f32::from(played.red_half_points) / 2.0;
        let points = [red_points, 1.0 - red_points];
        let by_turn = points.into_iter().cycle().skip(played.start.turn().index());
        Some(played.plies.iter().map(|&(_, score)| score.into()).zip(by_turn).collect())
    }
}

impl Learner for Games {
    type Model = Fitting;

    const BUILT_IN: &'static [u8] = include_bytes!("../../games/xiangqi/eval/weights.bin");
    const RECIPE: Recipe = Recipe { nodes: 180, epochs: 2, rate: 0.0003 };

    fn new(weights: &[u8], nodes: u64) -> Option<Self> {
        Some(Self {
            network: Arc::new(Network::from_bytes(weights)?),
            nodes,
            masters: Arc::default(),
        })
    }

    fn play_match_game(&self, opening: u64, players: [&Self; 2]) -> Vec<u8> {
        let start = Player::new(self, opening).open_start(&SOBER, false, MAX_MATCH_LEAD);
        play_out(start, &mut players.map(|games| Player::new(games, opening)), None)
    }

    fn first_half_points(game: &[u8]) -> Option<u8> {
        Some(PlayedGame::from_bytes(game)?.red_half_points)
    }

    fn is_sound(game: &[u8]) -> bool {
        PlayedGame::from_bytes(game).is_some()
    }
}

/// One player plays both sides, or two play Red and Black.
fn play_out(start: Xiangqi, players: &mut [Player], sides: Option<&[Values; 2]>) -> Vec<u8> {
    let mut game = start.clone();
    let mut plies = Vec::new();
    let mut referee = Referee::default();
    loop {
        if let Some(red_half_points) = referee.result(&game) {
            return PlayedGame { start, plies, red_half_points }.to_bytes();
        }
        let side = game.turn().index() % players.len();
        if let Some(sides) = sides {
            sides[side].apply();
        }
        let (mv, score) = players[side].think(&game);
        referee.note(game.turn(), score);
        plies.push((mv, score as i16));
        game.play(mv);
    }
}

struct Player {
    alpha_beta: AlphaBeta,
    table: TranspositionTable,
    masters: Arc<Masters>,
    nodes: u64,
    /// The nodes that it has spent beyond its due. Every iteration is finished, so that none is
    /// wasted, and later moves pay that back.
    debt: i64,
    rng: Pcg64,
}

impl Player {
    fn new(games: &Games, seed: u64) -> Self {
        Self {
            alpha_beta: AlphaBeta::with_network(Arc::clone(&games.network)),
            table: TranspositionTable::new(1 + games.nodes as usize / NODES_PER_MIB),
            masters: Arc::clone(&games.masters),
            nodes: games.nodes,
            debt: 0,
            rng: Pcg64::seed_from_u64(seed),
        }
    }

    fn start(&mut self) -> Xiangqi {
        let is_thinned = self.rng.random_bool(THINNED_SHARE);
        let style = &OPENING_STYLES[self.rng.random_range(0..OPENING_STYLES.len())];
        self.open_start(style, is_thinned, MAX_STARTING_LEAD)
    }

    /// Draws positions until neither side leads by more than `max_lead`.
    fn open_start(&mut self, style: &OpeningStyle, is_thinned: bool, max_lead: Score) -> Xiangqi {
        loop {
            if let Some(start) = self.draw_start(style, is_thinned)
                && self.think(&start).1.abs() <= max_lead
            {
                self.debt = 0;
                return start;
            }
        }
    }

    /// A position to play from, if this draw gives one.
    fn draw_start(&mut self, style: &OpeningStyle, is_thinned: bool) -> Option<Xiangqi> {
        let (mut game, plies) = if !self.masters.is_empty() && self.rng.random_bool(MASTERS_SHARE) {
            (self.masters.draw(MASTERS_PLIES, &mut self.rng)?, PLIES_AFTER_MASTERS)
        } else {
            (Xiangqi::default(), OPENING_PLIES)
        };
        if game.judge().is_some() {
            return None;
        }
        let skill = Skill { noise: self.rng.random_range(style.noise.clone()), blunder_percent: 0 };
        let limits = Limits { depth: Some(style.depth), ..Limits::default() };
        for _ in 0..self.rng.random_range(plies) {
            game.play(self.search(&game, limits, skill).0);
            if game.judge().is_some() {
                return None;
            }
        }
        if is_thinned {
            game = starts::thinned(&game, &mut self.rng)?;
        }
        Some(game)
    }

    fn think(&mut self, game: &Xiangqi) -> (Move, Score) {
        let limits = Limits { nodes: Some(self.nodes * OVERRUN), ..Limits::default() };
        self.search(game, limits, Skill::default())
    }

    fn search(&mut self, game: &Xiangqi, limits: Limits, skill: Skill) -> (Move, Score) {
        let signals = Signals::default();
        let due = self.nodes as i64;
        let enough = (due * 3 / 4 - self.debt / REPAYMENT_MOVES).clamp(due / 4, due) as u64;
        let mut score = 0;
        let mut spent = 0;
        let mut report = |info: Info<'_, Move>| {
            score = info.score;
            spent = info.progress.nodes;
            if spent >= enough {
                signals.raise_stop();
            }
        };
        let mut request = Request {
            moves: game.legal_moves(),
            limits,
            threads: 1,
            multipv: 1,
            seed: self.rng.next_u64(),
            table: &mut self.table,
            signals: &signals,
            report: &mut report,
        };
        let best = self.alpha_beta.search(game, &mut request, skill).best();
        if limits.depth.is_none() {
            self.debt += spent as i64 - due;
        }
        (best, score)
    }
}

/// Ends games whose result is no longer in doubt.
#[derive(Default)]
struct Referee {
    /// Red's lead at the last move.
    lead: Score,
    /// For how many plies Red, or if negative Black, has been winning.
    streak: i32,
    /// Those of the opening do not count towards a draw.
    plies: u64,
}

impl Referee {
    fn note(&mut self, mover: Side, score: Score) {
        self.lead = if mover == Side::First { score } else { -score };
        self.plies += 1;
        let sign = (self.lead / WINNING_LEAD).signum();
        self.streak = if sign == self.streak.signum() { self.streak + sign } else { sign };
    }

    /// Red's half points.
    fn result(&self, game: &Xiangqi) -> Option<u8> {
        if let Some(outcome) = game.judge() {
            return Some(match outcome.result {
                GameResult::Win(Side::First) => 2,
                GameResult::Win(Side::Second) => 0,
                _ => 1,
            });
        }
        if self.streak.abs() >= WINNING_PLIES {
            return Some((1 + self.streak.signum()) as u8);
        }
        let patience =
            if self.lead.abs() <= LEVEL_LEAD { DRAWING_PLIES / 2 } else { DRAWING_PLIES };
        if game.quiet_plies().min(self.plies) >= patience { Some(1) } else { None }
    }
}
