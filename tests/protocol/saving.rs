//! No save destroys work: not by itself, not beside another process, and not when it is cut short.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread;

use boardline::{Engine, ErrorCode};
use encoding_rs::{BIG5, Encoding, GBK, UTF_8, UTF_16LE};
use rand::prelude::*;
use rand_pcg::Pcg32;

use crate::process::{boardline, feed, lines, pipe, starting};

/// Each game, with the extensions of its formats. The first three hold many games.
const GAMES: [(&str, &[&str]); 2] = [
    ("xiangqi", &["pgn", "txt", "ubb", "wxf", "xqf", "svg"]),
    ("gomoku size=15", &["sgf", "txt", "sgf", "psq", "lib", "svg"]),
];
const PROSE: &str = "中炮局，是最常見的開局之一";

/// Two runs of the program and an editor, all at work on one file. Whatever any of them writes has
/// a word of its own, such as `w17w`, so that it can be looked for without a reader.
struct Workshop {
    random: Pcg32,
    game: &'static str,
    path: PathBuf,
    engines: [Engine; 2],
    /// The words that each engine's user has written.
    own_words: [BTreeSet<String>; 2],
    words: usize,
    /// What has been done, to show after a failure.
    log: Vec<String>,
}

fn words_in(bytes: &[u8]) -> BTreeSet<String> {
    // This reads ASCII in any of the encodings.
    let text: String =
        bytes.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
    let is_number = |part: &&str| part.parse::<u32>().is_ok();
    text.split('w').filter(is_number).map(|number| format!("w{number}w")).collect()
}

/// Each game that is loaded clears the hash table.
fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.run("set hash 1").unwrap();
    engine
}

/// The main line of each game that can be read, with its result if it has one.
fn games_in(path: &Path) -> Vec<(String, Option<String>)> {
    let mut engine = small_engine();
    let entries = engine.run(&format!("list \"{}\"", path.display())).unwrap_or_default();
    let mut games = Vec::new();
    for entry in entries.iter().filter(|entry| entry.get("plies").is_some()) {
        let load = format!("load \"{}\" game={}", path.display(), entry.get("game").unwrap());
        engine.run(&load).unwrap();
        engine.run("goto start").unwrap();
        engine.run("goto end").unwrap();
        let moves = engine.run("history").unwrap()[0].to_string();
        games.push((moves, entry.get("result").filter(|result| result != "none")));
    }
    games
}

impl Workshop {
    fn word(&mut self) -> String {
        self.words += 1;
        format!("w{}w", self.words)
    }

    fn run(&mut self, user: usize, line: &str) -> Result<(), ErrorCode> {
        let result = self.engines[user].run(line).map(drop).map_err(|error| error.code());
        self.log.push(format!("{user}: {line} -> {result:?}"));
        result
    }

    fn edit_game(&mut self, user: usize) {
        let word = self.word();
        let number = self.random.random_range(1..=4);
        let line = match self.random.random_range(0..12) {
            0 => format!("newgame {} seed={}", self.game, self.words),
            1 | 2 => format!("load \"{}\" game={number}", self.path.display()),
            3 => format!("load \"{}\"", self.path.display()),
            4 => format!("undo {number}"),
            5 => format!("goto {number}"),
            6 => "resign".into(),
            7 => format!("tag Event {word}"),
            8 | 9 => format!("comment {word} {PROSE}"),
            _ => "move".into(),
        };
        self.own_words[user].insert(word);
        if line != "move" {
            let _ = self.run(user, &line);
        }
        if line == "move" || line.starts_with("newgame") {
            for _ in 0..number {
                let legal = self.engines[user].run("legal").unwrap()[0].get("moves").unwrap();
                let legal: Vec<&str> = legal.split(';').collect();
                let mv = legal.choose(&mut self.random).unwrap();
                let _ = self.run(user, &format!("move {mv}"));
            }
        }
    }

    /// Adds a line, or saves the file in another encoding or with other line ends.
    fn edit_by_hand(&mut self) {
        let word = self.word();
        let Ok(mut bytes) = fs::read(&self.path) else { return };
        let text = str::from_utf8(&bytes).ok().filter(|text| !text.contains('\0'));
        if let Some(text) = text.filter(|_| self.random.random_ratio(1, 3)) {
            let encodings: [&Encoding; 4] = [GBK, BIG5, UTF_16LE, UTF_8];
            let encoding = *encodings.choose(&mut self.random).unwrap();
            self.log.push(format!("by hand: {}", encoding.name()));
            let text = text.replace('\n', "\r\n");
            bytes = if encoding == UTF_16LE {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            } else {
                encoding.encode(&text).0.into_owned()
            };
        } else {
            let forms = ["_", "# _", "% _", "{_}", "[Note \"_\"]", "XY[_]", "<!-- _ -->"];
            let line = forms.choose(&mut self.random).unwrap().replace('_', &word) + "\n";
            let ends = (1..bytes.len()).filter(|&at| bytes[at - 1] == b'\n' && bytes[at] != 0);
            let at = ends.chain([0, bytes.len()]).choose(&mut self.random).unwrap();
            self.log.push(format!("by hand: {line:?} at {at}"));
            bytes.splice(at..at, line.into_bytes());
        }
        fs::write(&self.path, bytes).unwrap();
    }

    fn files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path.parent().unwrap()).unwrap();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    fn save_and_check(&mut self, user: usize) {
        let old = fs::read(&self.path).unwrap_or_default();
        let old_games = games_in(&self.path);
        let had_backup = self.files().len() > 1;
        let path = self.path.display().to_string();
        let way = ["", "", "", "", "append=on", "append=on", "replace=on", "convert"];
        let way = *way.choose(&mut self.random).unwrap();
        if way == "convert" {
            self.log.push("convert".into());
            feed(&mut boardline(&["convert", &path, "--out", &path]), "");
        } else if self.run(user, &format!("save \"{path}\" {way}")).is_err() {
            assert_eq!(fs::read(&self.path).unwrap_or_default(), old, "{:#?}", self.log);
        }

        let files = self.files();
        let log = &self.log;
        if self.path.extension().is_some_and(|it| it == "svg")
            && words_in(&old).iter().all(|word| self.own_words.iter().any(|own| own.contains(word)))
        {
            // A diagram that nobody has drawn on is no record of its game.
            return;
        }
        assert!(files.iter().all(|file| file.to_string_lossy().starts_with(&path)), "{files:?}");
        let kept: Vec<Vec<u8>> = files.iter().map(|file| fs::read(file).unwrap()).collect();
        if kept.iter().any(|bytes| bytes.starts_with(&old)) {
            return;
        }
        let words: BTreeSet<String> = kept.iter().flat_map(|bytes| words_in(bytes)).collect();
        for lost in words_in(&old).difference(&words) {
            // A run keeps a file once, and not again for each of its user's second thoughts.
            assert!(had_backup && self.own_words[user].contains(lost), "{lost}: {log:#?}");
        }
        let mut games = games_in(&self.path);
        for backup in &files {
            if old_games.iter().any(|game| !games.contains(game)) {
                games.extend(games_in(backup));
            }
        }
        let mut lost = old_games.iter().filter(|game| !games.contains(game));
        // The game that was saved may have changed, if it was unfinished.
        assert!(lost.next().is_none_or(|(_, result)| result.is_none()), "{log:#?}");
        assert_eq!(lost.next(), None, "{log:#?}");
    }
}

#[test]
fn after_any_save_all_that_the_old_file_meant_is_in_the_new_one_or_in_a_backup() {
    for seed in 0..48 {
        let folder = tempfile::tempdir().unwrap();
        let (game, extensions) = GAMES[seed % 2];
        let mut workshop = Workshop {
            random: Pcg32::seed_from_u64(seed as u64),
            game,
            path: folder.path().join("file").with_extension(extensions[seed / 2 % 6]),
            engines: [small_engine(), small_engine()],
            own_words: Default::default(),
            words: 0,
            log: vec![format!("seed {seed}")],
        };
        for user in 0..2 {
            workshop.run(user, &format!("newgame {game} seed=1")).unwrap();
        }
        for _ in 0..100 {
            let user = usize::from(workshop.random.random_ratio(1, 4));
            match workshop.random.random_range(0..16) {
                0 => workshop.edit_by_hand(),
                1..=5 => workshop.save_and_check(user),
                _ => workshop.edit_game(user),
            }
        }
    }
}

#[test]
fn processes_that_append_and_annotate_at_once_lose_nothing() {
    const EACH: usize = 40;
    let folder = tempfile::tempdir().unwrap();
    let path = format!("\"{}\"", folder.path().join("games.pgn").display());
    let at_once = |script: &(dyn Fn(usize, usize) -> String + Sync)| {
        thread::scope(|scope| {
            for process in 0..3 {
                scope.spawn(move || {
                    let said =
                        pipe((0..EACH).map(|game| script(process, game)).collect::<String>());
                    let is_complaint =
                        |line: &&String| line.starts_with("error") || line.starts_with("warning");
                    assert_eq!(said.iter().find(is_complaint), None);
                });
            }
        });
    };
    let append = format!("newgame xiangqi\nh2e2\nsave {path} append=on\n");
    at_once(&|_, _| append.clone());
    at_once(&|process, game| {
        let number = 3 * game + process + 1;
        format!("load {path} game={number}\ncomment w{number}w\nsave {path}\n{append}")
    });

    assert_eq!(starting(&pipe(format!("list {path}")), "entry").len(), 6 * EACH);
    let text = fs::read_to_string(folder.path().join("games.pgn")).unwrap();
    for (number, game) in text.split("[Game ").enumerate().skip(1).take(3 * EACH) {
        assert!(game.contains(&format!("w{number}w")), "{game}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_position_is_saved_as_its_fen() {
    let folder = tempfile::tempdir().unwrap();
    let script = "newgame xiangqi\nmove h2e2 h9g7\ngoto 1\nfen\nsave a.fen";
    let said = lines(&feed(boardline(&[]).current_dir(&folder), script).stdout);
    let saved = fs::read_to_string(folder.path().join("a.fen")).unwrap();
    assert_eq!(starting(&said, "fen"), [format!("fen {}", saved.trim_end())]);
    assert!(starting(&said, "warning")[0].contains("moves"));
}
