//! A terminal window with boardline running in it.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";
pub const ESC: &str = "\x1b";
pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Window {
    /// The data folder, and the working folder.
    pub home: TempDir,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser<Clipboard>,
}

/// What the program last copied, in Base64.
#[derive(Default)]
struct Clipboard(Vec<u8>);

impl vt100::Callbacks for Clipboard {
    fn copy_to_clipboard(&mut self, _: &mut vt100::Screen, _kind: &[u8], data: &[u8]) {
        self.0 = data.into();
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Window {
    /// `boardline` with these arguments, at 80x24 and in colour.
    pub fn open(arguments: &str) -> Self {
        Self::open_with(arguments, (80, 24), false, TempDir::new().unwrap())
    }

    /// Without colour, in a folder that has these files.
    pub fn among(arguments: &str, files: &[(&str, impl AsRef<[u8]>)]) -> Self {
        let home = TempDir::new().unwrap();
        for (name, bytes) in files {
            std::fs::write(home.path().join(name), bytes).unwrap();
        }
        let rows = if arguments.starts_with("play") { 24 } else { 120 };
        Self::open_with(arguments, (80, rows), true, home)
    }

    pub fn open_with(
        arguments: &str,
        (cols, rows): (u16, u16),
        no_color: bool,
        home: TempDir,
    ) -> Self {
        let pty = native_pty_system().openpty(size(cols, rows)).unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_boardline"));
        // The language follows the locale, which a first word such as LANGUAGE=zh_CN sets.
        let mut words = arguments.split_whitespace().peekable();
        let locale = words.next_if(|word| word.starts_with("LANGUAGE="));
        command.env("LANGUAGE", locale.map_or("en", |word| &word["LANGUAGE=".len()..]));
        command.args(words);
        command.cwd(home.path());
        command.env("BOARDLINE_HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", if no_color { "1" } else { "" });
        let child = pty.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let parser = vt100::Parser::new_with_callbacks(rows, cols, 0, Clipboard::default());
        Self { home, child, master: pty.master, keyboard, output, parser }
    }

    /// Runs boardline again with the same data folder, once this run has ended well.
    pub fn reopen(mut self, arguments: &str) -> Self {
        assert_eq!(self.end(), 0);
        self.run_again(arguments)
    }

    /// As `reopen`, after a kill that gives this run no time to do anything.
    #[cfg(unix)]
    pub fn kill_and_reopen(mut self, arguments: &str) -> Self {
        use rustix::process::{Pid, Signal, kill_process};
        let pid = Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap();
        kill_process(pid, Signal::KILL).unwrap();
        self.child.wait().unwrap();
        self.run_again(arguments)
    }

    fn run_again(mut self, arguments: &str) -> Self {
        let home = std::mem::replace(&mut self.home, TempDir::new().unwrap());
        let (rows, cols) = self.screen().size();
        Self::open_with(arguments, (cols, rows), false, home)
    }

    pub fn file(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.press(&format!("\x1b[200~{text}\x1b[201~"))
    }

    #[track_caller]
    pub fn copies(&mut self, text: &str) -> &mut Self {
        let copy = BASE64_STANDARD.encode(text);
        self.until(&format!("a copy of {text}"), |window| {
            window.parser.callbacks().0 == copy.as_bytes()
        })
    }

    pub fn click(&mut self, (x, y): (u16, u16)) -> &mut Self {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1))
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.parser.screen_mut().set_size(rows, cols);
        self.master.resize(size(cols, rows)).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(_) => panic!("the screen never showed {what}:\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |window| window.text().contains(text))
    }

    #[track_caller]
    pub fn loses(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the end of {text}"), |window| !window.text().contains(text))
    }

    /// The column and row where `text` first stands.
    pub fn find(&self, text: &str) -> Option<(u16, u16)> {
        let (rows, cols) = self.screen().size();
        let mut places = (0..rows).flat_map(|y| (0..cols).map(move |x| (x, y)));
        places.find(|&(x, y)| {
            let cell = self.screen().cell(y, x).filter(|cell| cell.has_contents());
            cell.is_some_and(|cell| text.starts_with(cell.contents()))
                && self.screen().contents_between(y, x, y, cols).starts_with(text)
        })
    }

    pub fn has_colour(&self) -> bool {
        let (rows, cols) = self.screen().size();
        let cells = (0..rows).flat_map(|y| (0..cols).filter_map(move |x| self.screen().cell(y, x)));
        cells
            .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()])
            .any(|colour| colour != vt100::Color::Default)
    }

    /// Waits for the program to end, checks that the terminal is as it was, and gives the status.
    #[track_caller]
    pub fn end(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
            assert!(Instant::now() < deadline, "it does not end:\n{}", self.text());
        }
        assert!(Instant::now() < deadline, "it does not end:\n{}", self.text());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        #[cfg(unix)]
        if let Some(modes) = self.master.get_termios() {
            let modes = format!("{:?}", modes.local_flags);
            assert!(modes.contains("ICANON"), "the terminal was left raw: {modes}");
        }
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
