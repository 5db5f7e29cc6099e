//! Handles Ctrl-C, SIGTERM and SIGHUP, for both UCI and lessons.

use std::sync::OnceLock;
use std::time::Duration;
use std::{process, thread};

#[cfg(unix)]
use nix::sys::signal::{SigSet, Signal};
#[cfg(unix)]
use nix::sys::termios::{SetArg, tcgetattr, tcsetattr};

/// The exit code after a signal: 128 + SIGINT.
const INTERRUPTED_EXIT_CODE: i32 = 130;

/// How long saving may continue after a second signal. A closing terminal sends two at once.
const GRACE_PERIOD: Duration = Duration::from_secs(1);

static SAVE_HOOK: OnceLock<Box<dyn Fn() -> bool + Send + Sync>> = OnceLock::new();

/// Sets the hook that runs before exiting on a signal. `save` returns its success.
pub fn set_save_hook(save: impl Fn() -> bool + Send + Sync + 'static) {
    let _ = SAVE_HOOK.set(Box::new(save));
}

/// Runs the save hook, and returns the exit code.
fn run_save_hook() -> i32 {
    if SAVE_HOOK.get().is_none_or(|save| save()) { INTERRUPTED_EXIT_CODE } else { 1 }
}

/// Exits as on a signal. For Ctrl-C in the line editor, which reads it as a key.
pub fn save_and_exit() -> ! {
    process::exit(run_save_hook())
}

/// Makes a write beyond the file size limit fail with EFBIG instead of killing the process.
pub fn block_file_size_signal() {
    #[cfg(unix)]
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
}

/// Installs a handler that saves the game, kills the partner, restores the current terminal modes
/// and exits. Call it before spawning any thread.
pub fn install_signal_handler() {
    #[cfg(unix)]
    let terminal_modes = tcgetattr(std::io::stdin());
    let exit = move |exit_code| {
        #[cfg(unix)]
        let _no_restart = ajedrecista::uci::kill_partners();
        #[cfg(unix)]
        if let Ok(terminal_modes) = &terminal_modes {
            let _ = tcsetattr(std::io::stdin(), SetArg::TCSANOW, terminal_modes);
        }
        process::exit(exit_code)
    };
    #[cfg_attr(windows, expect(clippy::clone_on_copy, reason = "it is not `Copy` on Unix"))]
    let mut first_exit = Some(exit.clone());
    set_handler(move || {
        if let Some(exit) = first_exit.take() {
            // Saving blocks if a pipe's reader has stalled, and must not delay the next signal.
            thread::spawn(move || exit(run_save_hook()));
        } else {
            thread::sleep(GRACE_PERIOD);
            exit(1);
        }
    });
}

#[cfg(windows)]
fn set_handler(handler: impl FnMut() + Send + 'static) {
    let _ = ctrlc::set_handler(handler);
}

/// Receives the signals with `sigwait`, which unlike `sigaction` preserves their dispositions.
#[cfg(unix)]
fn set_handler(mut handler: impl FnMut() + Send + 'static) {
    let signals = Signal::SIGINT | Signal::SIGTERM | Signal::SIGHUP;
    let _ = signals.thread_block();
    thread::spawn(move || {
        while let Ok(signal) = signals.wait() {
            if !is_ignored(signal) {
                handler();
            }
        }
    });
}

/// Whether the parent set `signal` to be ignored, as `nohup` and a script's `&` do. Linux still
/// delivers such a signal to `sigwait`. macOS discards it, and has no `/proc`.
#[cfg(unix)]
fn is_ignored(signal: Signal) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal as i32 - 1) & 1 == 1)
}
