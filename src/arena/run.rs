//! From the command line to the work that it asks for.

use std::sync::Arc;

use super::args::Args;
use super::error::MatchError;
use super::files;
use super::games::MatchGame;
use super::log::Log;
use super::openings::Openings;
use super::plan::Plan;
use super::referee::Referee;
use super::report::{self, Progress};
use super::schedule;
use super::signals;
use super::snake::SnakeWorker;
use super::summary::Summary;
use super::worker::MatchWorker;
use crate::external::Supervision;
use crate::games::{Gomoku, Snake, Xiangqi};
use crate::model::{ConfigText, GameKind, GameText, Pairs, Quoted, SettingValue, read_name};
use crate::records::{NewGame, Record};

pub fn run(args: &Args) -> Result<(), MatchError> {
    let Some((name, words)) = args.game.split_first() else {
        let mut summary = Summary::sum(&args.sum)?;
        summary.sprt = args.sprt.or(summary.sprt);
        return print(&summary, args);
    };
    let words: Vec<&str> = words.iter().flat_map(|word| word.split_whitespace()).collect();
    match read_name("game", name)? {
        GameKind::Snake => run_snake(args, &words),
        GameKind::Gomoku => run_two_sided::<Gomoku>(args, &words),
        GameKind::Xiangqi => run_two_sided::<Xiangqi>(args, &words),
    }
}

fn run_two_sided<G: MatchGame>(args: &Args, words: &[&str]) -> Result<(), MatchError> {
    let start = Referee::new(Record::<G>::start(told_config::<G>(words)?, 0)?);
    if !start.game().has_told_opening() {
        return Err(MatchError::UntoldOpening);
    }
    let game = title(start.game(), |key| G::TOLD_SETTINGS.contains(&key));
    let openings = Openings::load(&args.openings, start)?;
    if let Some(count) = args.openings.print {
        return print_openings(args, &game, &openings, count.get());
    }
    let plan = &Plan::new(args, G::KIND, openings.count())?;
    openings.check(plan.range.clone())?;
    if let Some(count) = openings.count().filter(|&count| count < plan.range.end) {
        Progress::Quiet.say(&format!(
            "warning: the {count} openings will repeat, and games that repeat make the interval \
             too narrow"
        ));
    }
    let (supervision, log) = &supervise(args)?;
    let mut summary = Summary::new(game, openings.title(), plan);
    let new_worker = || MatchWorker::new(plan, &openings, supervision);
    let outcome = schedule::play(plan, supervision, log.as_deref(), new_worker, &mut summary);
    conclude(summary, outcome, log.as_deref(), args)
}

fn run_snake(args: &Args, words: &[&str]) -> Result<(), MatchError> {
    if let Some(flag) = args.openings.flag_given().or(args.adjudication.score_flag_given()) {
        return Err(MatchError::NotForSnake(flag));
    }
    let pairs = read_settings(words)?;
    let first_seed = NewGame::read(GameKind::Snake, &pairs)?.seed.unwrap_or(args.openings.seed);
    let config = ConfigText::read(&pairs, None)?;
    let game = title(&Record::<Snake>::start(config, first_seed)?.start, |_| true);
    let plan = &Plan::new(args, GameKind::Snake, None)?;
    let (supervision, log) = &supervise(args)?;
    let mut summary = Summary::new(game, format!("seeds from {first_seed}"), plan);
    let new_worker = || SnakeWorker { plan, supervision, config, first_seed };
    let outcome = schedule::play(plan, supervision, log.as_deref(), new_worker, &mut summary);
    conclude(summary, outcome, log.as_deref(), args)
}

fn supervise(args: &Args) -> Result<(Supervision, Option<Arc<Log>>), MatchError> {
    let log = args.log.as_deref().map(Log::open).transpose()?.map(Arc::new);
    let is_stopped = signals::catch().map_err(MatchError::Signal)?;
    Ok((
        Supervision { is_stopped, log: log.clone().map(|log| log as _), timeout: args.timeout },
        log,
    ))
}

/// Prints the games that were played, however the match ended.
fn conclude(
    mut summary: Summary,
    outcome: Result<(), MatchError>,
    log: Option<&Log>,
    args: &Args,
) -> Result<(), MatchError> {
    summary.interrupted = outcome.is_err();
    if summary.games() > 0 {
        print(&summary, args)?;
    }
    outcome?;
    if let Some(log) = log {
        log.check()?;
    }
    Ok(())
}

fn print(summary: &Summary, args: &Args) -> Result<(), MatchError> {
    let text = if args.json { summary.to_json().to_string() } else { report::text(summary) };
    files::print(&text)?;
    Ok(())
}

fn print_openings<G: MatchGame>(
    args: &Args,
    game: &str,
    openings: &Openings<G>,
    count: u64,
) -> Result<(), MatchError> {
    let progress = Progress::new(Some(count), args.quiet);
    let mut book = openings.book(args.concurrency);
    let mut has_reader = files::print(&format!("# {game}, {}", openings.title()))?;
    while has_reader && book.len() < count {
        let moves: Vec<String> = book.next_opening()?.iter().map(ToString::to_string).collect();
        has_reader = progress.step(|| files::print(&moves.join(" ")))?;
    }
    Ok(())
}

fn read_settings(words: &[&str]) -> Result<Pairs, MatchError> {
    let bare = |word| MatchError::BareSetting(Quoted::new(word));
    words.iter().map(|word| word.split_once('=').ok_or_else(|| bare(word))).collect()
}

/// Takes only the settings that the game's protocols can tell an engine of.
fn told_config<G: MatchGame>(words: &[&str]) -> Result<G::Config, MatchError> {
    for word in words {
        let key = word.split('=').next().unwrap_or_default();
        if !G::TOLD_SETTINGS.iter().any(|told| told.eq_ignore_ascii_case(key)) {
            return Err(MatchError::UntoldSetting(Quoted::new(word)));
        }
    }
    Ok(G::Config::read(&read_settings(words)?, Some(&G::usual_config()))?)
}

/// The game's name and settings, which the parts of one match must share.
fn title<G: GameText>(game: &G, is_shown: impl Fn(&str) -> bool) -> String {
    let mut title = G::KIND.name().to_owned();
    for (key, value) in game.config().list() {
        if is_shown(key) && value != SettingValue::NONE {
            title += &format!(" {key}={value}");
        }
    }
    title
}
