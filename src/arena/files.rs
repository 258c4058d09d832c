//! The files of a match. Any of them may be a pipe or a device.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::records::encoding::{Charset, decode};

const MAX_FILE_BYTES: usize = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("cannot read {0}: {1}")]
    Io(PathBuf, io::Error),
    #[error("cannot read {0}: it goes on past {most} MiB", most = MAX_FILE_BYTES >> 20)]
    TooLong(PathBuf),
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("cannot write {path}: {cause}")]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: Arc<io::Error>,
}

impl WriteError {
    fn new(path: &Path, cause: io::Error) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}

/// A file's text, with `\n` for each line end. `-` is standard input.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let failed = |cause| ReadError::Io(path.into(), cause);
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).map_err(failed)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLong(path.into()));
    }
    Ok(decode(&bytes, Charset::of(&bytes, None).encoding))
}

/// Prints a line, and says whether standard output still has a reader.
pub fn print(line: &str) -> Result<bool, WriteError> {
    match writeln!(io::stdout(), "{line}") {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(WriteError::new(Path::new("standard output"), error)),
    }
}

/// Adds texts to the end of a file, each whole or not at all.
pub struct Appender {
    path: PathBuf,
    file: File,
}

impl Appender {
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.map_err(|cause| WriteError::new(path, cause))?;
        let mut appender = Self { path: path.into(), file };
        if appender.ends_within_a_line().unwrap_or(false) {
            appender.append("\n\n")?;
        }
        Ok(appender)
    }

    /// As a rule it takes one write, so that matches can share a file.
    pub fn append(&mut self, text: &str) -> Result<(), WriteError> {
        let mut written = 0;
        while written < text.len() {
            let cause = match self.file.write(&text.as_bytes()[written..]) {
                Ok(0) => io::ErrorKind::WriteZero.into(),
                Ok(count) => {
                    written += count;
                    continue;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => error,
            };
            // What went into a pipe cannot be taken back.
            let _ = self.take_back(written as u64);
            return Err(WriteError::new(&self.path, cause));
        }
        Ok(())
    }

    /// Cuts off our last bytes, unless another program's have followed them.
    fn take_back(&mut self, bytes: u64) -> io::Result<()> {
        let end = self.file.stream_position()?;
        if bytes > 0 && self.file.metadata()?.len() == end {
            // Windows does not let a handle that appends shorten its file.
            File::options().write(true).open(&self.path)?.set_len(end.saturating_sub(bytes))?;
        }
        Ok(())
    }

    fn ends_within_a_line(&self) -> io::Result<bool> {
        if !self.file.metadata()?.is_file() {
            return Ok(false);
        }
        let mut reader = File::open(&self.path)?;
        let mut last = [0];
        reader.seek(SeekFrom::End(-1))?;
        reader.read_exact(&mut last)?;
        Ok(last != *b"\n")
    }
}
