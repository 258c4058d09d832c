//! The terminal: taken over, listened to, and given back however the program ends.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, process, thread};

use crossterm::clipboard::CopyToClipboard;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, MouseEventKind,
};
use ratatui::crossterm::style::ResetColor;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};
use signal_hook::consts::signal;

use super::error::PlayError;

/// Enough for a whole frame, which then reaches the terminal in one piece and does not flicker.
const FRAME_BYTES: usize = 1 << 16;
/// As Rust's runtime exits after a panic.
const PANIC_STATUS: i32 = 101;
/// The longest wait, after which the client looks for a signal and for the loss of its terminal.
const HEARTBEAT: Duration = Duration::from_millis(200);
#[cfg(unix)]
const ENDING_SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(windows)]
const ENDING_SIGNALS: [i32; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGBREAK];

pub fn has_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub struct Screen {
    inputs: Receiver<Event>,
    is_signalled: Arc<AtomicBool>,
    last_frame: Buffer,
    /// Never dropped: its destructor would panic on a terminal that has hung up.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl Screen {
    pub fn enter() -> Result<Self, PlayError> {
        let (sender, inputs) = mpsc::channel();
        let is_signalled = Arc::default();
        for signal in ENDING_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
        }
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // Held to the end, so that no other thread draws over the report.
            let _out = io::stdout().lock();
            restore();
            report(panic);
            process::exit(PANIC_STATUS);
        }));

        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let screen = Self {
            inputs,
            is_signalled,
            last_frame: Buffer::default(),
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
        };
        terminal::enable_raw_mode()?;
        let wipe = terminal::Clear(terminal::ClearType::All);
        execute!(io::stdout(), EnterAlternateScreen, wipe, EnableMouseCapture)?;
        // Not every console marks what is pasted.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        // This starts the watch for resizes, which must come before the first frame.
        event::poll(Duration::ZERO)?;
        // On a thread of its own, because the read never returns once the terminal has hung up.
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                if event.as_mouse_event().is_none_or(|mouse| mouse.kind != MouseEventKind::Moved) {
                    let _ = sender.send(event);
                }
            }
        });
        Ok(screen)
    }

    /// The next key, click or paste; `None` if `alarm` comes first.
    pub fn wait(&self, alarm: Option<Instant>) -> Result<Option<Event>, PlayError> {
        while !self.is_signalled.load(Ordering::Relaxed) {
            let left = match alarm {
                Some(alarm) => alarm.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.inputs.recv_timeout(left.min(HEARTBEAT)) {
                Ok(event) => return Ok(Some(event)),
                Err(RecvTimeoutError::Timeout) if has_terminal() => {}
                Err(_) => break,
            }
            if left <= HEARTBEAT {
                return Ok(None);
            }
        }
        Err(PlayError::Ended)
    }

    /// Asks the terminal to put text on the clipboard, which also works over a remote login.
    pub fn copy(&self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let frame = self.terminal.draw(|frame| paint(frame.buffer_mut()))?;
        self.last_frame.clone_from(frame.buffer);
        Ok(())
    }

    /// Draws the last frame again, with this text for its bottom row.
    pub fn draw_footer(&mut self, text: &str) -> io::Result<()> {
        let last_frame = std::mem::take(&mut self.last_frame);
        self.draw(|buffer| {
            if buffer.area == last_frame.area {
                *buffer = last_frame;
            }
            if let Some(row) = buffer.area.rows().next_back() {
                Clear.render(row, buffer);
                Line::from(text).centered().render(row, buffer);
            }
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried, since a failure means only that nobody is left to see it.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), DisableBracketedPaste);
    let _ = execute!(io::stdout(), ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

#[cfg(test)]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again on a pseudo-terminal, where this variable makes it panic.
    const INSIDE: &str = "BOARDLINE_TEST_PANIC";

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back() {
        if std::env::var_os(INSIDE).is_some() {
            let mut screen = Screen::enter().unwrap();
            screen.draw(|_| {}).unwrap();
            thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread_gives_the_terminal_back", "--nocapture"]);
        command.env(INSIDE, "1");
        command.env("RUST_BACKTRACE", "0");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut shown = vt100::Parser::default();
        let _ = io::copy(&mut pty.master.try_clone_reader().unwrap(), &mut shown);

        assert_eq!(child.wait().unwrap().exit_code(), PANIC_STATUS as u32);
        let screen = shown.screen();
        assert!(screen.contents().contains("on purpose"), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
