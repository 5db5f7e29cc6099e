//! Appends to the `--pgn` file. Complete games go in a single write, and a regular file is not locked,
//! so that other processes can append concurrently. The path can be a pipe.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::pgn::{find_tag_line, joint};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::input::{get_stdout_handle, is_regular_file, quote_path};

/// How much of the end of the file is read, in turn, to find the start of the last game. The last
/// size is above the size limit of a game.
const TAIL_SIZES: [u64; 4] = [64 << 10, 512 << 10, 4 << 20, 32 << 20];

/// Time allowed for another process to finish a write in progress.
const CONCURRENT_WRITE_DELAY: Duration = Duration::from_millis(100);

pub struct PgnAppender {
    /// The path as shown in messages.
    pub quoted_path: String,
    path: PathBuf,
    language: Language,
    /// A pipe or device is kept open, since closing it would signal EOF to its reader. `None` for a
    /// regular file, which is reopened for each write, since an editor may have replaced it.
    stream: Option<File>,
    /// File length after the last append. While it is unchanged, the file ends with a complete
    /// game.
    expected_length: u64,
}

impl PgnAppender {
    /// Checks that `path` accepts appends, so that an error is reported before a game is played.
    pub fn open(path: &Path, language: Language) -> Result<Self> {
        let quoted_path = quote_path(path);
        let error_context = || language.translate(Message::CannotWrite(&quoted_path));
        let stream = Some(open_for_append(path).with_context(error_context)?)
            .filter(|file| !is_regular_file(file));
        let appender = Self {
            quoted_path: quoted_path.clone(),
            path: path.into(),
            language,
            stream,
            expected_length: 0,
        };
        if appender.stream.is_none() {
            appender.read_tail().with_context(error_context)?;
        }
        Ok(appender)
    }

    /// The path, unless it is a pipe or device.
    pub fn regular_file_path(&self) -> Option<&Path> {
        self.stream.is_none().then_some(&self.path)
    }

    /// The identity of the file, unless it is a pipe or device.
    pub fn handle(&self) -> Option<Handle> {
        Handle::from_path(self.regular_file_path()?).ok()
    }

    /// Fails if stdout is the same file, where printed text would overwrite the games.
    pub fn reject_shared_stdout(&self) -> Result<()> {
        let is_shared = self.handle().is_some_and(|handle| get_stdout_handle() == Some(handle));
        ensure!(!is_shared, self.language.translate(Message::OutputIsStdout(&self.quoted_path)));
        Ok(())
    }

    /// Appends complete games, each followed by a blank line. All or nothing for a regular file.
    pub fn append(&mut self, games: &str) -> io::Result<()> {
        if let Some(stream) = &mut self.stream {
            // A large write to a pipe is not atomic, so writers take turns where the system has locks for pipes.
            let _ = stream.lock();
            let result = stream.write_all(games.as_bytes());
            let _ = stream.unlock();
            return result;
        }
        let mut file = open_for_append(&self.path)?;
        let initial_length = file.metadata()?.len();
        let separator = if initial_length == self.expected_length && initial_length > 0 {
            String::new()
        } else {
            self.build_separator(&file)?
        };
        let text = if separator.is_empty() { games } else { &(separator + games) };
        let bytes_written = file.write(text.as_bytes())?;
        if bytes_written < text.len() {
            let start = file.stream_position()? - bytes_written as u64;
            file.write_all(&text.as_bytes()[bytes_written..])
                .inspect_err(|_| self.truncate_partial_write(start, bytes_written))?;
        }
        self.expected_length = initial_length + text.len() as u64;
        Ok(())
    }

    /// Syncs to disk. Only out-of-space errors count, since some network shares do not support
    /// sync.
    pub fn sync(&self) -> io::Result<()> {
        match self.regular_file_path().map(|path| open_for_append(path)?.sync_data()) {
            Some(Err(error))
                if matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) =>
            {
                Err(error)
            }
            _ => Ok(()),
        }
    }

    /// Returns the text that terminates the last game in `file`. If the file is still growing,
    /// another process is writing that game, so returns only a newline.
    fn build_separator(&self, file: &File) -> io::Result<String> {
        let length = file.metadata()?.len();
        let separator = joint(&self.read_tail()?);
        if !separator.trim().is_empty() {
            thread::sleep(CONCURRENT_WRITE_DELAY);
            if file.metadata()?.len() != length {
                return Ok("\n".into());
            }
        }
        Ok(separator)
    }

    /// Reads the end of the file, from before the last game's movetext. Fails if it is UTF-16, which
    /// UTF-8 cannot follow.
    fn read_tail(&self) -> io::Result<Vec<u8>> {
        let (mut file, mut tail) = (File::open(&self.path)?, Vec::new());
        for size in TAIL_SIZES {
            let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(size)))?;
            tail.clear();
            (&file).take(size).read_to_end(&mut tail)?;
            if tail.contains(&0) || tail == b"\xff\xfe" || tail == b"\xfe\xff" {
                return Err(io::Error::other(self.language.translate(Message::NotUtf8)));
            } else if let Some(offset) = if start == 0 { Some(0) } else { find_tag_line(&tail) } {
                return Ok(tail.split_off(offset));
            }
        }
        Ok(tail)
    }

    /// Rolls back a write that a full disk cut short, unless another process has appended since.
    fn truncate_partial_write(&self, start: u64, bytes_written: usize) {
        if let Ok(file) = OpenOptions::new().write(true).open(&self.path)
            && file.metadata().is_ok_and(|metadata| metadata.len() == start + bytes_written as u64)
        {
            let _ = file.set_len(start);
        }
    }
}

fn open_for_append(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).open(path)
}
