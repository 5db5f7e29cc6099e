//! The output stream to the client, shared with the partner's threads. It defers `bestmove`
//! during `go infinite` and `go ponder`.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::error::Error;
use super::outbound::{GoResponse, format_error};

/// A shared handle to the output stream.
#[derive(Clone)]
pub struct UciWriter(Arc<Mutex<WriterState>>);

struct WriterState {
    output: Box<dyn Write + Send>,
    /// The last write error since [`UciWriter::check_error`].
    write_error: Option<io::Error>,
    /// Whether `bestmove` has to wait for [`UciWriter::flush_best_move`].
    is_deferring: bool,
    deferred: Option<GoResponse>,
}

impl UciWriter {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        let state = WriterState {
            output: Box::new(output),
            write_error: None,
            is_deferring: false,
            deferred: None,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    /// Sends newline-terminated lines.
    pub fn send(&self, lines: &str) {
        self.lock().send(lines);
    }

    /// Reports an error that is not the response to a `go`.
    pub fn send_error(&self, error: &Error) {
        self.send(&format!("info string {}\n", format_error(error)));
        // The last `info string` before `bestmove` has to be the move's label.
        self.resend_deferred_info();
    }

    pub fn send_response(&self, response: GoResponse) {
        let mut state = self.lock();
        if state.is_deferring {
            state.send(&response.info);
            state.deferred = Some(response);
        } else {
            state.send(&(response.info + &response.best_move));
        }
    }

    /// Defers the next `bestmove` until [`Self::flush_best_move`].
    pub fn defer_best_move(&self) {
        self.lock().is_deferring = true;
    }

    pub fn is_deferring(&self) -> bool {
        self.lock().is_deferring
    }

    pub fn resend_deferred_info(&self) {
        let mut state = self.lock();
        if let Some(info) = state.deferred.as_ref().map(|response| response.info.clone()) {
            state.send(&info);
        }
    }

    pub fn flush_best_move(&self) {
        let mut state = self.lock();
        state.is_deferring = false;
        if let Some(response) = state.deferred.take() {
            state.send(&response.best_move);
        }
    }

    /// Returns and clears the last write error.
    pub fn check_error(&self) -> io::Result<()> {
        self.lock().write_error.take().map_or(Ok(()), Err)
    }

    fn lock(&self) -> MutexGuard<'_, WriterState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl WriterState {
    fn send(&mut self, lines: &str) {
        log::debug!("to the client: {lines:?}");
        if let Err(error) =
            self.output.write_all(lines.as_bytes()).and_then(|()| self.output.flush())
        {
            self.write_error = Some(error);
        }
    }
}
