//! Benchmarks `annotate` against pgn-extract, and against itself on larger games.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use crate::engine_process::{self, ENGINE_PATH};
use crate::inputs;
use crate::timing::{measure_interleaved, measure_process};

pub fn bench_annotate() {
    let mut files = vec![
        ("6,000 whole games", inputs::generate_full_games(2000).repeat(3).into_bytes()),
        ("1,000 endgames", inputs::generate_endgames(1000).into_bytes()),
        ("10,000 endgames", inputs::generate_endgames(10_000).into_bytes()),
    ];
    files.extend(env::var_os("GAMES").map(|path| ("GAMES", fs::read(path).unwrap())));
    for (name, games) in files {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, games).unwrap();
        let time = |program: &str, argument| {
            measure_process(
                Command::new(program).arg(argument).arg(file.path()).stderr(Stdio::null()),
            )
        };
        let [ours, baseline] = measure_interleaved([&|| time(ENGINE_PATH, "annotate").0, &|| {
            time(&engine_process::find_program("pgn-extract"), "-s").0
        }]);
        let megabytes = time(ENGINE_PATH, "annotate").1;
        println!(
            "annotate {name}: {ours:.3} s in {megabytes:.1} MB, pgn-extract: {baseline:.3} s, ratio {:.2}",
            baseline / ours
        );
        let annotated = tempfile::NamedTempFile::new().unwrap();
        let output = Command::new(ENGINE_PATH).arg("annotate").arg(file.path()).output().unwrap();
        fs::write(&annotated, output.stdout).unwrap();
        let reannotate = || {
            measure_process(
                Command::new(ENGINE_PATH)
                    .arg("annotate")
                    .arg(annotated.path())
                    .stderr(Stdio::null()),
            )
            .0
        };
        let [first, reannotate] =
            measure_interleaved([&|| time(ENGINE_PATH, "annotate").0, &reannotate]);
        println!("  annotating again takes {:.2} times as long", reannotate / first);
    }
}

/// Compares `annotate --pgn` with `annotate` redirected to a file.
pub fn bench_saving() {
    let short =
        "[FEN \"6k1/8/5K2/8/8/8/8/R7 w - - 0 1\"]\n\n1. Rh1 Kf8 2. Rh8# 1-0\n\n".repeat(5000);
    for (name, games) in
        [("5,000 short games", short), ("1,000 endgames", inputs::generate_endgames(1000))]
    {
        let directory = tempfile::tempdir().unwrap();
        let [input, output] = ["in.pgn", "out.pgn"].map(|name| directory.path().join(name));
        fs::write(&input, games).unwrap();
        let time = |use_pgn_option: bool| {
            let _ = fs::remove_file(&output);
            let mut command = Command::new(ENGINE_PATH);
            command.arg("annotate").arg(&input).stderr(Stdio::null());
            if use_pgn_option {
                command.arg("--pgn").arg(&output);
            } else {
                command.stdout(fs::File::create(&output).unwrap());
            }
            let start = Instant::now();
            assert!(command.status().unwrap().success());
            start.elapsed().as_secs_f64()
        };
        let [saving, printing] = measure_interleaved([&|| time(true), &|| time(false)]);
        println!(
            "{name}: --pgn {saving:.3} s, printing {printing:.3} s, ratio {:.2}",
            saving / printing
        );
    }
}

/// Times one game at two sizes. Where the cost is linear, ten times the size has a ratio of at most 10.
pub fn bench_scaling() {
    let cases: [(&str, &str, &str, &str, usize); 5] = [
        ("plies", "", "Ra2 Kd5 Ra1 Ke5\n", "", 2500),
        (
            "plies with notes",
            "",
            "Ra2 {note: this move is only a waiting move} Kd5 Ra1 Ke5\n",
            "",
            2500,
        ),
        ("variations", "1. Ra2 ", "(1. Ra3 Kd5 2. Ra4 Kc5)\n", "", 2400),
        ("comments on one move", "1. Ra2 ", "{[%clk 0:01:00] a note}\n", "", 50_000),
        ("one comment", "1. Ra2 {a: Torres ", "(1) ", "}", 200_000),
    ];
    for (name, start, unit, end, count) in cases {
        let files = [count, 10 * count].map(|count| {
            let file = tempfile::NamedTempFile::new().unwrap();
            let moves = unit.repeat(count);
            fs::write(&file, format!("[FEN \"8/8/8/4k3/8/8/8/R3K3\"]\n\n{start}{moves}{end} *\n"))
                .unwrap();
            file
        });
        let measure = |index: usize| {
            measure_process(Command::new(ENGINE_PATH).arg("annotate").arg(files[index].path()))
        };
        let [small, large] = measure_interleaved([&|| measure(0).0, &|| measure(1).0]);
        let [small_megabytes, large_megabytes] = [0, 1].map(|index| measure(index).1);
        println!(
            "{name}: {small:.3} s in {small_megabytes:.1} MB, at ten times the size {large:.3} s in {large_megabytes:.1} MB, ratio {:.1}",
            large / small
        );
    }
}
