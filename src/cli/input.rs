//! Opens the input files named on the command line, or stdin.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::text::quote;
use anyhow::{Context, Result};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;
use tempfile::SpooledTempFile;

/// A spooled input of up to this size stays in memory.
const MAX_SPOOL_MEMORY_BYTES: usize = 4 << 20;

/// Formats `path` for a message.
pub fn quote_path(path: &Path) -> String {
    quote(&path.to_string_lossy())
}

/// Whether `file` is a regular file rather than a pipe or device.
pub fn is_regular_file(file: &File) -> bool {
    // On Windows, `Metadata::is_file` is also true for a pipe.
    #[cfg(windows)]
    if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
        return false;
    }
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Returns the identity of the regular file at `path`, or of stdin for `-`, if it is one.
pub fn get_file_handle(path: &Path) -> Option<Handle> {
    // Opening a FIFO would block, and on Windows all pipes compare as equal.
    let handle = if is_stdin(path) {
        Handle::stdin()
    } else {
        path.is_file().then(|| Handle::from_path(path))?
    };
    handle.ok().filter(|handle| is_regular_file(handle.as_file()))
}

/// Returns the identity of stdout, if it is a regular file.
pub fn get_stdout_handle() -> Option<Handle> {
    Handle::stdout().ok().filter(|handle| is_regular_file(handle.as_file()))
}

/// If `path` is a pipe, reads it to its end and returns a copy of its contents.
pub fn spool_pipe(path: &Path, language: Language) -> Result<Option<Box<dyn Read>>> {
    let is_pipe = cfg_select! {
        unix => {{
            use std::os::unix::fs::FileTypeExt;
            let metadata = if is_stdin(path) { Handle::stdin().and_then(|stdin| stdin.as_file().metadata()) } else { path.metadata() };
            metadata.is_ok_and(|metadata| metadata.file_type().is_fifo() || metadata.file_type().is_socket())
        }}
        _ => is_stdin(path) && winapi_util::file::typ(winapi_util::HandleRef::stdin()).is_ok_and(|kind| kind.is_pipe()),
    };
    if !is_pipe {
        return Ok(None);
    }
    let mut spool = SpooledTempFile::new(MAX_SPOOL_MEMORY_BYTES);
    io::copy(&mut open(path, language)?, &mut spool).and_then(|_| spool.rewind()).with_context(
        || {
            let (file, directory) = (&quote_path(path), &quote_path(&std::env::temp_dir()));
            language.translate(Message::CannotSpool { file, directory })
        },
    )?;
    Ok(Some(Box::new(spool)))
}

/// Opens `path`, or stdin for `-`.
pub fn open(path: &Path, language: Language) -> Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    let error_context = || language.translate(Message::CannotRead(&quote_path(path)));
    Ok(Box::new(File::open(path).with_context(error_context)?))
}

/// Transcodes `input` to UTF-8 if it has a UTF-16 byte-order mark, or if `encoding` is not
/// ASCII-compatible. Other input passes through unchanged.
pub fn transcode(input: impl Read, encoding: Option<&'static Encoding>) -> impl BufRead {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(encoding.filter(|encoding| !encoding.is_ascii_compatible()))
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    BufReader::new(decoder)
}
