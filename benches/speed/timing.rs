//! Times whole processes, and takes medians.

use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine_process::{compute_percentile, peak_megabytes};

/// The median of each benchmark. Runs are interleaved, so that system load affects both equally.
pub fn measure_interleaved(benchmarks: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    let rounds: Vec<[f64; 2]> = (0..9).map(|_| benchmarks.map(|measure| measure())).collect();
    [0, 1].map(|side| {
        compute_percentile(&mut rounds.iter().map(|round| round[side]).collect::<Vec<_>>(), 50)
    })
}

/// Runs `command`. Returns the elapsed seconds and the peak memory in megabytes.
pub fn measure_process(command: &mut Command) -> (f64, f64) {
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut megabytes = f64::NAN;
    while child.try_wait().unwrap().is_none() {
        megabytes = peak_megabytes(&child).unwrap_or(megabytes);
        thread::sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    (start.elapsed().as_secs_f64(), megabytes)
}

pub fn measure_median(runs: usize, measure: impl Fn() -> f64) -> f64 {
    compute_percentile(&mut (0..runs).map(|_| measure()).collect::<Vec<_>>(), 50)
}
