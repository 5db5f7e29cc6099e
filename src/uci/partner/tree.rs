//! A child process with its descendants, such as the engine behind a wrapper script. None of them
//! outlives this process.

use std::io;
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

/// The root process of a tree.
type SharedChild = Mutex<Box<dyn ChildWrapper>>;

/// The root of every tree that may still be running.
#[cfg(unix)]
static CHILD_PROCESSES: Mutex<Vec<std::sync::Weak<SharedChild>>> = Mutex::new(Vec::new());

/// Kills every partner engine of this process, with its descendants. No partner can be spawned
/// until the returned guard is dropped.
///
/// Partners get no signals from the terminal, so call this before exiting on a signal. It takes
/// locks, so call it from a thread and not from a raw signal handler.
#[cfg(unix)]
#[must_use = "a killed partner is restarted once the guard is dropped"]
pub fn kill_partners() -> impl Sized {
    let children = lock(&CHILD_PROCESSES);
    for root in children.iter().filter_map(std::sync::Weak::upgrade) {
        let _ = lock(&root).start_kill();
    }
    children
}

/// A process and its descendants. Dropping it kills them all.
pub struct ProcessTree(Arc<SharedChild>);

impl ProcessTree {
    /// Spawns `command` in a job object, which Windows terminates when this process exits.
    #[cfg(windows)]
    pub fn spawn(command: Command) -> io::Result<Self> {
        let job = process_wrap::std::JobObject;
        let root = CommandWrap::from(command).wrap(job).wrap(KillOnDrop).spawn()?;
        Ok(Self(Arc::new(Mutex::new(root))))
    }

    /// Spawns `command` in a new process group. That group gets no Ctrl-C from the terminal, so it
    /// is registered for [`kill_partners`].
    #[cfg(unix)]
    pub fn spawn(command: Command) -> io::Result<Self> {
        let mut children = lock(&CHILD_PROCESSES);
        let group = process_wrap::std::ProcessGroup::leader();
        // The caller may have blocked signals, to receive them with `sigwait`.
        let unblock = process_wrap::std::ResetSigmask;
        let root = CommandWrap::from(command).wrap(unblock).wrap(group).wrap(KillOnDrop).spawn()?;
        let root = Arc::new(Mutex::new(root));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&root));
        Ok(Self(root))
    }

    pub fn root(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        lock(&self.0)
    }

    /// Whether the root process has exited. This bypasses the two wrappers, since a Windows job
    /// runs until all of its processes have exited.
    pub fn root_has_exited(&self) -> bool {
        !matches!(self.root().inner_mut().inner_mut().try_wait(), Ok(None))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        // Kill explicitly: `kill_partners` may still hold a reference when this process exits.
        let _ = self.root().start_kill();
    }
}

/// Locks `mutex`, ignoring poisoning.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
