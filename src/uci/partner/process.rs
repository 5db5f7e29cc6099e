//! Another UCI engine as a child process: text in, typed messages out.

use std::io::{self, BufReader, Write};
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{env, thread};

use super::message::PartnerMessage;
use super::tree::ProcessTree;
use crate::text;

/// How long the engine has to exit after `quit` before it is killed.
const QUIT_TIMEOUT: Duration = Duration::from_millis(200);

/// How long to keep reading the output of an engine that has exited.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);

/// A running engine. Dropping it sends `quit`, and kills the engine after [`QUIT_TIMEOUT`].
pub struct PartnerProcess {
    tree: ProcessTree,
    commands: Sender<String>,
    exit_time: Option<Instant>,
}

impl PartnerProcess {
    /// Spawns the program in its own directory, as a GUI would. `on_message` runs on the reader
    /// thread.
    pub fn spawn(
        name: &str,
        on_message: impl Fn(PartnerMessage) + Send + 'static,
    ) -> io::Result<Self> {
        let program = resolve_program(name)?;
        let mut command = Command::new(&program);
        command.current_dir(program.parent().unwrap_or(&program));
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let tree = ProcessTree::spawn(command)?;
        let mut input = tree.root().stdin().take().expect("stdin is piped");
        let mut output = BufReader::new(tree.root().stdout().take().expect("stdout is piped"));
        thread::spawn(move || {
            let mut reader = text::LineReader::default();
            while let Ok(Some(line)) = reader.read_line(&mut output) {
                if let Some(message) = PartnerMessage::parse(&line.text) {
                    on_message(message);
                }
            }
            on_message(PartnerMessage::Exited);
        });
        // A writer thread, so that an engine that stops reading blocks no caller.
        let (commands, queue) = mpsc::channel::<String>();
        thread::spawn(move || queue.iter().try_for_each(|lines| input.write_all(lines.as_bytes())));
        Ok(Self { tree, commands, exit_time: None })
    }

    /// Whether the engine exited more than [`DRAIN_TIMEOUT`] ago. End of file is no reliable signal,
    /// since the engine's children may inherit its stdout.
    pub fn has_exited(&mut self) -> bool {
        self.tree.root_has_exited()
            && self.exit_time.get_or_insert_with(Instant::now).elapsed() > DRAIN_TIMEOUT
    }

    /// Queues newline-terminated lines. A dead engine is reported by [`PartnerMessage::Exited`].
    pub fn send(&self, lines: impl Into<String>) {
        let lines = lines.into();
        log::debug!("to the partner: {lines:?}");
        let _ = self.commands.send(lines);
    }
}

impl Drop for PartnerProcess {
    fn drop(&mut self) {
        self.send("quit\n");
        let start_time = Instant::now();
        while !self.tree.root_has_exited() && start_time.elapsed() < QUIT_TIMEOUT {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// The absolute path of `name`. A bare name is looked up on `PATH`, on Windows after the directory
/// of our executable.
fn resolve_program(name: &str) -> io::Result<PathBuf> {
    if name.contains(path::is_separator) {
        return path::absolute(name);
    }
    let current_exe = env::current_exe().ok().filter(|_| cfg!(windows));
    let sibling =
        current_exe.and_then(|current_exe| which::which(current_exe.with_file_name(name)).ok());
    path::absolute(sibling.or_else(|| which::which(name).ok()).ok_or(io::ErrorKind::NotFound)?)
}
