//! A mock UCI engine with one injected fault. It logs its input, and always plays 1. e4.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, thread};

/// The environment variable that names the fault.
pub const FAULT_VARIABLE: &str = "MOCK_ENGINE_FAULT";
/// The input log, in the working directory.
pub const LOG_FILE: &str = "log";
/// A slow engine loads until this file exists.
pub const LOADED_FILE: &str = "loaded";

/// With CRLF line endings.
const UCI_RESPONSE: &str = "id name Mock\r
option name hash type spin default 1 min 1 max 64\r
option name SyzygyPath type string default <empty>\r
option name Skill Level type spin default 20 min 0 max 20\r
option name Style type combo default Solid var Solid var Varied var Risky\r
option name Book Type type combo var default var Narrow default Maximum var Maximum\r
option name file type filter type check default false\r
option name Seed type spin default 0 min -9223372036854775808 max 9223372036854775807\r
option name Nodes type spin default 0 min 0 max 18446744073709551615\r
option name Clear Hash type button\r
option name Book File type string default\r
uciok\r";

pub fn run(fault: &str) {
    #[cfg(unix)]
    assert_eq!(nix::sys::signal::SigSet::thread_get_mask().unwrap().iter().next(), None);
    if fault == "wrapper" {
        Command::new(env::current_exe().unwrap())
            .env(FAULT_VARIABLE, "ignores quit")
            .status()
            .unwrap();
        return;
    }
    if fault == "orphan" {
        return hang();
    }
    let is_first_launch = !fs::exists(LOG_FILE).unwrap();
    let mut log = File::options().create(true).append(true).open(LOG_FILE).unwrap();
    for line in io::stdin().lines().map_while(Result::ok) {
        log.write_all(format!("{line}\n").as_bytes()).unwrap();
        match (line.split(' ').next().unwrap(), fault) {
            ("quit", _) | (_, "exits") | ("go", "crashes") | ("isready", "crashes loading") => {
                break;
            }
            ("go", "crashes once") if is_first_launch => break,
            ("go", "crashes late once") if is_first_launch => {
                return thread::sleep(Duration::from_secs(1));
            }
            ("go", "leaves orphan") => return spawn_orphan(),
            ("go", "leaves orphan once") if is_first_launch => return spawn_orphan(),
            ("uci", "hangs at uci") | ("go", "hangs") | ("ponderhit", "hangs at ponderhit") => {
                hang();
            }
            ("go", "overruns") => {}
            ("go", "streams info") => stream_info_lines(),
            ("uci", "unregistered") => println!("{UCI_RESPONSE}\nregistration error"),
            ("uci", _) => println!("{UCI_RESPONSE}"),
            ("ucinewgame", "slow at ucinewgame") | ("position", "slow at position") => {
                wait_until_loaded();
            }
            ("isready", _) => {
                println!("readyok");
                if fault == "stops reading" {
                    hang();
                }
            }
            ("go", _) => {
                println!("info depth 300 score cp 12 pv e2e4");
                if fault == "illegal" {
                    println!("bestmove e2e5");
                } else if fault == "early bestmove"
                    || !(line.contains("infinite") || line.contains("ponder"))
                {
                    println!("bestmove e2e4 ponder e7e5");
                }
            }
            ("stop" | "ponderhit", _) => println!("bestmove e2e4"),
            _ => {}
        }
    }
    if fault == "ignores quit" {
        hang();
    }
}

/// Starts a child that keeps our output open after we exit.
#[expect(clippy::zombie_processes, reason = "it has to outlive us")]
fn spawn_orphan() {
    Command::new(env::current_exe().unwrap())
        .env(FAULT_VARIABLE, "orphan")
        .stdin(Stdio::null())
        .spawn()
        .unwrap();
}

/// Prints `info` lines for a search that never ends.
fn stream_info_lines() {
    for depth in 1..2000 {
        println!("info depth {depth}");
        thread::sleep(Duration::from_millis(100));
    }
}

fn wait_until_loaded() {
    while !fs::exists(LOADED_FILE).unwrap() && fs::exists(LOG_FILE).unwrap() {
        thread::sleep(Duration::from_millis(10));
    }
}

/// Sleeps for longer than any test timeout.
fn hang() {
    thread::sleep(Duration::from_mins(3));
}
