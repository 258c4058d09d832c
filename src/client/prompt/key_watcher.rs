//! Running a command while watching the keyboard, so that a long one shows its progress and can
//! be stopped.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use ratatui::crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use ratatui::crossterm::terminal::{self, Clear, ClearType};
use ratatui::crossterm::{cursor, queue};

use super::narrator::Narrator;
use crate::client::ask::engine_thread;
use crate::locale::Shortcut;
use crate::model::words;
use crate::protocol::{self, Checks, Command, Engine};
use crate::session::{CommandName, Event, Problem, Sink};

/// A command that ends sooner than this shows no progress line.
const GLANCE: Duration = Duration::from_millis(80);

/// By default there is no keyboard, and each command runs to its end.
#[derive(Default)]
pub struct KeyWatcher {
    has_keyboard: bool,
    /// Lines that were pasted, or typed during a command, and have yet to run.
    pub lines: VecDeque<String>,
    /// What was typed during a command, after the last whole line.
    pub begun: String,
    is_interrupted: Arc<AtomicBool>,
}

/// Keys arrive one by one, and are not echoed into the replies, while this lives.
struct RawMode;

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The narrator, as the engine's thread reaches it.
struct Listener<'a, 'n>(&'a Mutex<&'n mut Narrator>);

impl Sink for Listener<'_, '_> {
    fn send(&mut self, event: Event) {
        lock(self.0).hear(event);
    }

    fn progress(&mut self, done: usize, total: usize) {
        lock(self.0).percent_reviewed = Some(100 * done / total.max(1));
    }
}

impl KeyWatcher {
    pub fn at_terminal() -> Self {
        Self { has_keyboard: true, ..Self::default() }
    }

    /// Makes Ctrl-C harmless also in the moments when it is a signal rather than a key.
    pub fn catch_interrupts(&self) -> io::Result<()> {
        let flag = Arc::clone(&self.is_interrupted);
        signal_hook::flag::register(signal_hook::consts::SIGINT, flag).map(drop)
    }

    /// Runs `command`. An endless search is stopped by any next line.
    pub fn run(
        &mut self,
        engine: &mut Engine,
        command: &Command,
        checks: &mut Checks,
        narrator: &mut Narrator,
    ) -> io::Result<Result<(), Problem>> {
        let is_endless = matches!(command, Command::Go(go) if go.infinite);
        let stopper = engine.stopper();
        let shared = Mutex::new(&mut *narrator);
        let (alive, ended) = mpsc::channel::<()>();
        let (watched, result) = thread::scope(|scope| {
            let worker = engine_thread().spawn_scoped(scope, || {
                let _alive = alive;
                engine.execute(command, &mut checks.before(&mut Listener(&shared)))
            })?;
            let watched = self.watch(&ended, is_endless, &shared);
            stopper.stop();
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            io::Result::Ok((watched, result))
        })?;
        let _ = engine.apply(&Command::Stop);
        if self.is_interrupted.swap(false, SeqCst) {
            self.lines.clear();
            self.begun.clear();
        }
        narrator.was_stopped = watched?;
        Ok(result)
    }

    /// Waits until the command ends or is to be stopped, and says whether it is to be stopped.
    fn watch(
        &mut self,
        ended: &Receiver<()>,
        is_endless: bool,
        narrator: &Mutex<&mut Narrator>,
    ) -> io::Result<bool> {
        let goes_on = || ended.recv_timeout(GLANCE) == Err(RecvTimeoutError::Timeout);
        while !self.has_keyboard && goes_on() {}
        if !goes_on() {
            return Ok(false);
        }
        terminal::enable_raw_mode()?;
        let _raw = RawMode;
        let is_stopped = loop {
            // Polling a terminal that has hung up never returns. Writing to it fails, below.
            while io::stdin().is_terminal() && event::poll(Duration::ZERO)? {
                if let Some(key) = event::read()?.as_key_press_event() {
                    self.press(key);
                }
            }
            if self.wants_stop(is_endless) {
                break true;
            }
            let (lines, progress) = {
                let mut narrator = lock(narrator);
                (narrator.take_lines(), narrator.progress(&self.begun))
            };
            show(&lines, &progress)?;
            if !goes_on() {
                break false;
            }
        };
        show(&[], "").map(|()| is_stopped)
    }

    fn wants_stop(&self, is_endless: bool) -> bool {
        let is_stop = |line: &String| {
            protocol::parse(line) == Ok(Some(Command::Stop))
                || Shortcut::named(line.trim()) == Some(Shortcut::Command(CommandName::Stop))
        };
        self.is_interrupted.load(SeqCst)
            || self.lines.iter().any(|line| is_endless || is_stop(line))
    }

    fn press(&mut self, key: KeyEvent) {
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => self.is_interrupted.store(true, SeqCst),
            (KeyCode::Char('d'), true) => self.lines.extend(["stop".into(), "quit".into()]),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => {
                let line = std::mem::take(&mut self.begun);
                if !words::is_blank(&line) {
                    self.lines.push_back(line);
                }
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.begun.pop()),
            (KeyCode::Char(letter), false) => self.begun.push(letter),
            _ => {}
        }
    }
}

/// Replaces the progress line with `lines` and a new one.
fn show(lines: &[String], progress: &str) -> io::Result<()> {
    let mut text = Vec::new();
    queue!(text, cursor::MoveToColumn(0), Clear(ClearType::CurrentLine))?;
    for line in lines {
        write!(text, "{line}\r\n")?;
    }
    write!(text, "{progress}")?;
    io::stdout().write_all(&text)?;
    io::stdout().flush()
}
