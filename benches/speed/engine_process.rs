//! A UCI engine as a child process, timed through its pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

pub const ENGINE_PATH: &str = env!("CARGO_BIN_EXE_ajedrecista");

pub const GO_DEPTH_1: &str = "go depth 1";

pub fn find_stockfish() -> String {
    env::var("STOCKFISH").unwrap_or_else(|_| find_program("stockfish"))
}

/// Debian installs chess programs in `/usr/games`, which is often not on `PATH`.
pub fn find_program(name: &str) -> String {
    let debian_path = format!("/usr/games/{name}");
    if fs::exists(&debian_path).unwrap_or(false) { debian_path } else { name.into() }
}

pub struct EngineProcess {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    line: String,
    /// The `go` command of [`Self::measure_search`].
    pub go_command: &'static str,
}

impl EngineProcess {
    pub fn spawn(program: &str) -> Self {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        Self {
            child,
            input,
            output: BufReader::new(output),
            line: String::new(),
            go_command: GO_DEPTH_1,
        }
    }

    /// Seconds from sending `position` and `go` to `bestmove`, or to the echo of `go`.
    pub fn measure_search(&mut self, position: &str) -> f64 {
        let request = format!("{position}\n{}\n", self.go_command);
        let start = Instant::now();
        self.request_best_move(&request);
        start.elapsed().as_secs_f64()
    }

    pub fn get_best_move(&mut self, position: &str, depth: u8) -> String {
        self.request_best_move(&format!("{position}\ngo depth {depth}\n"))
            .split_whitespace()
            .nth(1)
            .unwrap()
            .into()
    }

    fn request_best_move(&mut self, request: &str) -> &str {
        self.send(request);
        loop {
            self.line.clear();
            assert!(self.output.read_line(&mut self.line).unwrap() > 0, "exit after {request}");
            if self.line.starts_with("bestmove") || self.line.starts_with("go") {
                assert!(!self.line.contains("0000"), "no move after {request}");
                return &self.line;
            }
        }
    }

    pub fn send(&mut self, lines: &str) {
        self.input.write_all(lines.as_bytes()).unwrap();
    }

    pub fn peak_megabytes(&self) -> f64 {
        peak_megabytes(&self.child).unwrap_or(f64::NAN)
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// The peak resident memory. Available only on Linux, and only while `child` is running.
pub fn peak_megabytes(child: &Child) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kilobytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

pub fn compute_percentile(samples: &mut [f64], percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}
