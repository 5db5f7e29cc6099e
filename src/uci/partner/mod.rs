//! The partner: an external UCI engine that plays non-KRK positions.
//!
//! The command loop, the partner's reader thread and a watchdog thread share one [`Supervisor`]
//! behind a mutex. Every search gets exactly one response, even if the partner fails.

mod message;
mod option_sync;
mod process;
mod request;
mod state;
mod supervisor;
mod tree;

use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use self::supervisor::Supervisor;
#[cfg(unix)]
pub use self::tree::kill_partners;
use self::tree::lock;
use super::options::OptionValues;
use super::writer::UciWriter;

/// How long to wait for a pending response once the client has sent its next command.
const FINISH_TIMEOUT: Duration = Duration::from_secs(1);

/// The interval between the watchdog's timeout checks.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A handle to the partner. Dropping it kills the partner's process.
pub struct Partner(Arc<Mutex<Supervisor>>);

impl Partner {
    /// Spawns the program named by `Partner`, if any, without waiting for it.
    pub fn start(settings: &OptionValues, writer: &UciWriter) -> Option<Self> {
        let partner = Self(Supervisor::new(settings.partner.clone()?, settings, writer));
        partner.supervisor().launch();
        let weak_supervisor = Arc::downgrade(&partner.0);
        thread::spawn(move || {
            while let Some(supervisor) = weak_supervisor.upgrade() {
                lock(&supervisor).check_timeouts();
                thread::sleep(POLL_INTERVAL);
            }
        });
        Some(partner)
    }

    pub fn supervisor(&self) -> MutexGuard<'_, Supervisor> {
        lock(&self.0)
    }

    /// Blocks until every pending response is sent, as an error if it times out.
    pub fn finish_pending(&self) {
        let pause = || thread::sleep(Duration::from_millis(1));
        let start = Instant::now();
        while self.supervisor().expects_response() && start.elapsed() < FINISH_TIMEOUT {
            pause();
        }
        self.supervisor().flush_readyok();
        self.supervisor().stop();
        while self.supervisor().has_pending_search() {
            pause();
        }
    }
}

impl Drop for Partner {
    fn drop(&mut self) {
        self.supervisor().kill_process();
    }
}
