//! The engine as a child process, in a temporary directory with the mock partner in a subdirectory.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use tempfile::TempDir;

use crate::mock_engine;

pub const ENGINE_PATH: &str = env!("CARGO_BIN_EXE_ajedrecista");
pub const KRK_POSITION: &str = "position fen 8/8/8/4k3/8/8/8/R3K3 w - - 0 1";
pub const PARTNER_BEST_MOVE: &str = "bestmove e2e4 ponder e7e5";
/// Breaks if it passes through a shell or a code page conversion.
pub const PARTNER_DIRECTORY: &str = "José's  engines $(true) &";
pub const PARTNER_NAME: &str = "my partner";

const TIMEOUT: Duration = Duration::from_secs(90);

pub struct Session {
    pub process: Child,
    pub working_directory: TempDir,
    stdout: Receiver<String>,
    /// All descendants of the engine inherit this stream, so it closes when they have all exited.
    stderr: Receiver<String>,
}

impl Session {
    /// Starts a session with the `Partner` option set.
    pub fn with_partner(fault: &str) -> Self {
        let mut session = Self::new(fault);
        session.set_partner();
        session
    }

    pub fn new(fault: &str) -> Self {
        Self::spawn(Command::new(ENGINE_PATH), fault)
    }

    /// Starts a session with a `command` that runs the engine.
    pub fn spawn(mut command: Command, fault: &str) -> Self {
        let working_directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let directory = working_directory.path().join(PARTNER_DIRECTORY);
        fs::create_dir(&directory).unwrap();
        let mut process = command
            .current_dir(&working_directory)
            .env("PATH", &directory)
            .env(mock_engine::FAULT_VARIABLE, fault)
            .env_remove("RUST_LOG")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let stdout = spawn_line_reader(process.stdout.take().unwrap());
        let stderr = spawn_line_reader(process.stderr.take().unwrap());
        assert!(stdout.recv_timeout(TIMEOUT).unwrap().starts_with("Ajedrecista "));
        let session = Self { process, working_directory, stdout, stderr };
        // A copy could fail with ETXTBSY while another test's fork still had it open.
        fs::hard_link(env::current_exe().unwrap(), session.partner_path()).unwrap();
        session
    }

    pub fn set_partner(&mut self) {
        self.send(&format!("setoption name Partner value {}", self.partner_path().display()));
    }

    pub fn partner_path(&self) -> PathBuf {
        self.path_in_partner_directory(PARTNER_NAME).with_extension(env::consts::EXE_EXTENSION)
    }

    pub fn path_in_partner_directory(&self, name: impl AsRef<Path>) -> PathBuf {
        self.working_directory.path().join(PARTNER_DIRECTORY).join(name)
    }

    pub fn send(&mut self, lines: &str) {
        let lines = format!("{lines}\n").replace('\n', "\r\n");
        self.process.stdin.as_ref().unwrap().write_all(lines.as_bytes()).unwrap();
    }

    /// Sends `lines`, and reads up to and including a line that starts with `prefix`.
    pub fn send_and_read_until(&mut self, lines: &str, prefix: &str) -> Vec<String> {
        // The engine may have exited already, after `quit`.
        if !lines.is_empty() {
            self.send(lines);
        }
        let mut responses: Vec<String> = Vec::new();
        while !responses.last().is_some_and(|line| line.starts_with(prefix)) {
            let line = self.stdout.recv_timeout(TIMEOUT);
            responses.push(line.unwrap_or_else(|_| panic!("no {prefix} after {responses:?}")));
        }
        responses
    }

    pub fn request_best_move(&mut self, lines: &str) -> String {
        self.send_and_read_until(lines, "bestmove").pop().unwrap()
    }

    /// The output not yet read, delimited with `uci`, which never waits for the partner.
    pub fn read_pending_output(&mut self) -> Vec<String> {
        let responses = self.send_and_read_until("uci", "uciok").into_iter();
        responses.take_while(|line| !line.starts_with("id ")).collect()
    }

    /// The partner's input log, which exists only if it ran in its own directory.
    pub fn read_partner_log(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path_in_partner_directory(mock_engine::LOG_FILE));
        log.unwrap_or_default().lines().map(String::from).collect()
    }

    pub fn count_received(&self, line: &str) -> usize {
        self.read_partner_log().iter().filter(|received| *received == line).count()
    }

    /// The last value that the partner received for the `go` parameter `limit`.
    pub fn get_last_limit(&self, limit: &str) -> u64 {
        let received = self.read_partner_log().join(" ");
        let (_, after) = received.rsplit_once(&format!(" {limit} ")).unwrap();
        after.split(' ').next().unwrap().parse().unwrap()
    }

    pub fn wait_until_received(&self, line: &str) {
        let start = Instant::now();
        while self.count_received(line) == 0 {
            assert!(start.elapsed() < TIMEOUT, "no {line} in {:?}", self.read_partner_log());
            thread::sleep(Duration::from_millis(10));
        }
    }

    /// Closes stdin, and asserts that the engine and its descendants exit cleanly.
    pub fn close(mut self) {
        drop(self.process.stdin.take());
        assert!(self.wait_for_exit().success());
    }

    /// Waits up to [`TIMEOUT`] for the engine and all its descendants to exit.
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        assert_eq!(self.stderr.recv_timeout(TIMEOUT), Err(RecvTimeoutError::Disconnected));
        self.process.wait().unwrap()
    }
}

fn spawn_line_reader(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = mpsc::channel();
    let mut reader = BufReader::new(stream).lines().map_while(Result::ok);
    thread::spawn(move || reader.try_for_each(|line| sender.send(line)));
    lines
}

/// The message of a partner error, without the path.
#[track_caller]
pub fn parse_partner_error(line: &str) -> &str {
    assert!(line.starts_with("info string error: the partner '"), "{line}");
    let (_, after_name) = line.split_once(PARTNER_NAME).expect(line);
    after_name.split_once("' ").expect(line).1
}
