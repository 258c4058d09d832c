//! The command line of `boardline match`.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::adjudication::Adjudication;
use super::limits::{LimitArgs, read_seconds};
use crate::seeds::Seeds;
use crate::stats::Sprt;

const EXAMPLES: &str = "\
Examples:
  boardline match xiangqi --tc 4+0.04 --games 200 --record games.pgn \\
      --engine boardline --engine ./eleeye protocol=ucci
  boardline match gomoku rule=renju --movetime 0.1 --sprt 0,10 \\
      --engine ./new option.thread_num=2 --engine ./old
  boardline match snake size=10 --engine python3 bot.py --engine option.pilot=greedy
  boardline match gomoku rule=renju --print-openings 500 > renju.txt
  boardline match --sum part1.json part2.json";

const ENGINE_HELP: &str = "\
An engine; give two. Its words are the program, its arguments, and any of:
  name=TEXT            what the results call it
  protocol=NAME        uci (default) or ucci in Xiangqi; gomocup in Gomoku;
                       in Snake, bot, or native for boardline's pilots
  option.NAME=VALUE    sent by setoption, INFO or set
  tc= movetime= nodes= depth=   limits, in place of all the match's
  cmd=PATH arg=TEXT    the program (default: this one); an argument with - or =
  dir=PATH             its working directory
  init=LINE            a line to send after the options";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// xiangqi, gomoku or snake, then settings as newgame takes them, such as size=20 rule=renju
    #[arg(value_name = "GAME", required_unless_present = "sum")]
    pub game: Vec<String>,
    #[command(flatten)]
    pub engines: EngineWords,
    /// Words for both engines, as --engine takes them
    #[arg(long, value_name = "WORD", num_args = 1..)]
    pub each: Vec<String>,
    /// Games to play, rounded up to whole pairs [default: each opening of a file, or else 100]
    #[arg(long, value_name = "N", conflicts_with = "range")]
    pub games: Option<NonZeroU64>,
    /// Play these openings, counted from 0 and without END, each with both colours; or these seeds
    #[arg(long, value_name = "FIRST..END")]
    pub range: Option<Seeds>,
    /// Pairs of games to play at once
    #[arg(long, short = 'j', value_name = "N", default_value = "1")]
    pub concurrency: NonZeroUsize,
    /// Stop once the first engine is shown to be ELO0, or ELO1, stronger
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Append each game to this file as it ends: PGN for Xiangqi, SGF for Gomoku, saves for Snake
    #[arg(long, value_name = "FILE", visible_aliases = ["pgn", "sgf"], value_parser = file_to_append())]
    pub record: Option<PathBuf>,
    /// Append all that is said to and by the engines to this file
    #[arg(long, value_name = "FILE", value_parser = file_to_append())]
    pub log: Option<PathBuf>,
    /// Print the summary as one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Show no progress
    #[arg(long, short)]
    pub quiet: bool,
    /// Play nothing: add up the --json summaries in these files; - is standard input
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["game", "engine"])]
    pub sum: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "Limits")]
    pub limits: LimitArgs,
    /// Seconds by which a move may overrun its time
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = read_seconds)]
    pub margin: Duration,
    /// Seconds to wait for a handshake, or for a move that no clock limits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = read_seconds)]
    pub timeout: Duration,

    #[command(flatten, next_help_heading = "Openings")]
    pub openings: OpeningArgs,
    #[command(flatten, next_help_heading = "Adjudication")]
    pub adjudication: Adjudication,
}

fn file_to_append() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if path.as_os_str() == "-" {
            return Err("standard output has the summary: name a file");
        }
        Ok(path)
    })
}

#[derive(Debug, clap::Args)]
pub struct OpeningArgs {
    /// One opening a line: FEN or EPD, moves, or c-gomoku-cli's offsets [default: random ones]
    #[arg(long = "openings", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Decides the random openings; in Snake, the first game's seed
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "file")]
    pub seed: u64,
    /// The length of a random opening; 0 is the starting position [default: 4; 0 under Swap2]
    #[arg(long, value_name = "N", conflicts_with = "file")]
    pub random_plies: Option<u8>,
    /// The nodes of the search that finds a random opening even [default: 10000; 160000 to print]
    #[arg(long, value_name = "N", conflicts_with = "file")]
    pub even_nodes: Option<NonZeroU64>,
    /// How far from zero that search may score it [default: 100]
    #[arg(long, value_name = "CP", conflicts_with = "file")]
    pub even_score: Option<u16>,
    /// Play nothing: print this many random openings, all even and no two alike, for --openings
    #[arg(long = "print-openings", value_name = "N")]
    #[arg(conflicts_with_all = ["file", "engine", "sum", "games", "range"])]
    pub print: Option<NonZeroU64>,
}

impl OpeningArgs {
    /// A flag that was given, and means nothing in a game without openings.
    pub fn flag_given(&self) -> Option<&'static str> {
        let flags = [
            ("--openings", self.file.is_some()),
            ("--random-plies", self.random_plies.is_some_and(|plies| plies > 0)),
            ("--even-nodes", self.even_nodes.is_some()),
            ("--even-score", self.even_score.is_some()),
            ("--print-openings", self.print.is_some()),
        ];
        Some(flags.into_iter().find(|&(_, is_given)| is_given)?.0)
    }
}

/// The words of each `--engine`, which a derived field would run together.
#[derive(Debug)]
pub struct EngineWords(pub Vec<Vec<String>>);

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl clap::Args for EngineWords {
    fn augment_args(command: Command) -> Command {
        let engine = Arg::new("engine").long("engine").value_name("WORD").help(ENGINE_HELP);
        command.arg(engine.num_args(1..).action(ArgAction::Append))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}
