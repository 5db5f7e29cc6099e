//! A child process that cannot hang a test.

use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::support::TIMEOUT;

/// The process is killed after [`TIMEOUT`], which ends any wait for it or for its output.
pub struct ChildProcess {
    child: Arc<Mutex<Child>>,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

impl ChildProcess {
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (stdin, stdout, stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let child = Arc::new(Mutex::new(child));
        let watched = Arc::clone(&child);
        thread::spawn(move || {
            thread::sleep(TIMEOUT);
            watched.lock().unwrap().kill()
        });
        Self { child, stdin, stdout, stderr }
    }

    #[cfg(unix)]
    pub fn id(&self) -> u32 {
        self.child.lock().unwrap().id()
    }

    /// Waits for the exit. Unlike [`Child::wait`], it leaves stdin open.
    pub fn wait(&self) -> ExitStatus {
        loop {
            if let Some(status) = self.child.lock().unwrap().try_wait().unwrap() {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    pub fn kill(&self) {
        self.child.lock().unwrap().kill().unwrap();
        self.wait();
    }
}
