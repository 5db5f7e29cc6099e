//! Benchmarks the binary against Stockfish at depth 1, `cat` and pgn-extract, and prints ratios.
//! `docs/figures.md` has the method.

mod annotate;
mod engine_process;
mod inputs;
mod timing;

use std::env;
use std::process::Command;
use std::time::Instant;

use engine_process::{ENGINE_PATH, EngineProcess, GO_DEPTH_1, compute_percentile, find_stockfish};
use inputs::{
    format_position_command, generate_history_command, generate_krk_position,
    generate_repetition_command,
};
use timing::{measure_interleaved, measure_median, measure_process};

/// The number of consecutive requests sent to one program before switching to the next.
const BATCH_SIZE: usize = 50;

fn main() {
    let is_selected = |benchmark: &str| {
        env::args().any(|word| word == benchmark)
            || env::args().skip(1).all(|word| word.starts_with('-'))
    };
    let benchmarks: [(&str, fn()); 8] = [
        ("moves", bench_moves),
        ("lists", bench_lists),
        ("repetitions", bench_repetitions),
        ("partner", bench_partner),
        ("verify", bench_verify),
        ("annotate", annotate::bench_annotate),
        ("scaling", annotate::bench_scaling),
        ("saving", annotate::bench_saving),
    ];
    for (_, benchmark) in benchmarks.into_iter().filter(|(name, _)| is_selected(name)) {
        benchmark();
        println!();
    }
}

fn bench_moves() {
    println!("{:<34}{:>11}{:>11}{:>11}{:>16}", "", "ours", "Stockfish", "echo", "Stockfish/ours");
    let programs = [ENGINE_PATH.into(), find_stockfish(), "cat".into()];
    print_row(
        "start to first bestmove, ms",
        programs.each_ref().map(|program| measure_startup(program) * 1e3),
    );

    let mut engines = programs.each_ref().map(|program| EngineProcess::spawn(program));
    let generate = |attacker_to_move, halfmoves| {
        format_position_command(&generate_krk_position(attacker_to_move, halfmoves), &[])
    };
    let (attack, defence) = (|| generate(true, 0), || generate(false, 0));
    let late_attack = || generate(true, fastrand::u32(60..=90));
    let cases: [(&str, &str, usize, &dyn Fn() -> String); _] = [
        ("Torres", "", 5000, &attack),
        ("Strict", "Strategy value Strict", 2000, &attack),
        ("Complete", "Strategy value Complete", 2000, &attack),
        ("Box", "Strategy value Box", 2000, &attack),
        ("Perfect", "Strategy value Perfect", 2000, &attack),
        ("defence", "", 2000, &defence),
        ("go mate", "", 2000, &attack),
        ("go mate, defence", "", 2000, &defence),
        ("analysis", "UCI_AnalyseMode value true", 2000, &attack),
        ("analysis, defence", "UCI_AnalyseMode value true", 2000, &defence),
        ("clock 60 to 90", "", 2000, &late_attack),
        ("the same, Complete", "Strategy value Complete", 2000, &late_attack),
        ("the same, Box", "Strategy value Box", 2000, &late_attack),
        ("MultiPV 5", "MultiPV value 5", 2000, &attack),
        ("history of 30", "", 2000, &|| generate_history_command(30)),
        ("history of 100", "", 1000, &|| generate_history_command(100)),
        ("history of 1,000", "", 300, &|| generate_history_command(1000)),
        ("history of 10,000", "", 9, &|| generate_history_command(10_000)),
        ("Torres with other rules", "Rules value 2 1 3 4a 4b 4c", 2000, &attack),
    ];
    for (name, option, count, request) in cases {
        for engine in &mut engines {
            let defaults =
                ["Strategy value Torres", "MultiPV value 1", "UCI_AnalyseMode value false"];
            for option in defaults.into_iter().chain([option]).filter(|option| !option.is_empty()) {
                engine.send(&format!("setoption name {option}\n"));
            }
            engine.send("isready\n");
            engine.go_command =
                if name.starts_with("go mate") { "go mate 16 depth 1" } else { GO_DEPTH_1 };
        }
        let mut times = measure_latencies(&mut engines, count, request);
        print_row(
            &format!("{name}, median, us"),
            times.each_mut().map(|times| compute_percentile(times, 50) * 1e6),
        );
        print_row(
            "  99th percentile",
            times.each_mut().map(|times| compute_percentile(times, 99) * 1e6),
        );
        print_row(
            "  peak memory so far, MB",
            engines.each_ref().map(EngineProcess::peak_megabytes),
        );
    }
}

fn bench_repetitions() {
    let mut engines = [EngineProcess::spawn(ENGINE_PATH), EngineProcess::spawn(&find_stockfish())];
    let (mut move_times, mut game_times) = <([Vec<f64>; 2], [Vec<f64>; 2])>::default();
    for requests in (0..200).map(|_| inputs::generate_requests_after_repetition()) {
        for (side, engine) in engines.iter_mut().enumerate() {
            let times: Vec<f64> =
                requests.iter().map(|request| engine.measure_search(request)).collect();
            game_times[side].push(times.iter().sum());
            move_times[side].extend(times);
        }
    }
    for (name, times) in [("move", move_times), ("game", game_times)] {
        let [ours, baseline] = times.map(|mut times| compute_percentile(&mut times, 50) * 1e6);
        println!(
            "after a repetition, median {name}: {ours:.0} us, Stockfish: {baseline:.0} us, ratio {:.1}",
            baseline / ours
        );
    }
    let stockfish_startup = measure_startup(&find_stockfish()) * 1e3;
    println!(
        "{:<34}{:>11}{:>11}{:>27}",
        "with repetitions, ms", "median", "worst", "Stockfish's start/worst"
    );
    let mut engines = [EngineProcess::spawn(ENGINE_PATH)];
    for (plies, clock, multipv) in [
        (6, 0, 1),
        (6, 40, 1),
        (6, 64, 1),
        (6, 0, 5),
        (6, 0, 23),
        (6, 60, 23),
        (100, 0, 1),
        (1000, 0, 1),
        (10_000, 0, 1),
    ] {
        engines[0].send(&format!("setoption name MultiPV value {multipv}\n"));
        let [mut times] =
            measure_latencies(&mut engines, 100, &|| generate_repetition_command(plies, clock));
        let [median, worst] =
            [50, 100].map(|percent| compute_percentile(&mut times, percent) * 1e3);
        let name = format!("{plies} plies, clock {clock}, MultiPV {multipv}");
        println!("{name:<34}{median:>11.1}{worst:>11.1}{:>27.1}", stockfish_startup / worst);
    }
    println!("peak memory: {:.1} MB", engines[0].peak_megabytes());
}

fn bench_partner() {
    let mut engines = [EngineProcess::spawn(ENGINE_PATH), EngineProcess::spawn(&find_stockfish())];
    engines[0].send(&format!("setoption name Partner value {}\n", find_stockfish()));
    let [via_partner, direct] =
        measure_latencies(&mut engines, 3000, &inputs::generate_opening_command)
            .map(|mut times| compute_percentile(&mut times, 50) * 1e6);
    println!(
        "a move through the partner: {via_partner:.0} us, directly: {direct:.0} us, ratio {:.2}",
        via_partner / direct
    );
    engines[0].send("setoption name Partner value\n");
}

/// The most expensive lists: empty, with few or slow rules, and of maximum length.
const LISTS: [&str; 6] = [
    "turn",
    "mate",
    "2 1 3 4a 4b 4c",
    "mate shrink gather",
    "A B C turn D 1 2 3 4a 4b 4c",
    "trap mate A B C guard turn 4b E 3 4c 4a D 1 2 approach shrink gather",
];

/// The table build time for a custom list, and the move latency after it, under Torres.
fn bench_lists() {
    let attack = || format_position_command(&generate_krk_position(true, 0), &[]);
    for list in LISTS {
        let solve = |engine: &mut EngineProcess| {
            engine.measure_search(&format!(
                "setoption name Rules value {list}\nisready\n{}",
                attack()
            ))
        };
        let first = measure_median(5, || solve(&mut EngineProcess::spawn(ENGINE_PATH))) * 1e3;
        let mut engines =
            [EngineProcess::spawn(ENGINE_PATH), EngineProcess::spawn(&find_stockfish())];
        solve(&mut engines[0]);
        let [ours, baseline] = measure_latencies(&mut engines, 2000, &attack)
            .map(|mut times| compute_percentile(&mut times, 50) * 1e6);
        println!(
            "readyok and first move {first:.0} ms, then {ours:.0} us, Stockfish {baseline:.0} us, ratio {:.1}: {list}",
            baseline / ours
        );
    }
}

fn bench_verify() {
    let time = |arguments: &[&str]| {
        measure_process(Command::new(ENGINE_PATH).arg("verify").args(arguments)).0
    };
    for list in LISTS {
        let [default_time, custom_list_time] =
            measure_interleaved([&|| time(&[]), &|| time(&["--rules", list])]);
        println!(
            "verify {default_time:.2} s, with --rules {custom_list_time:.2} s, ratio {:.1}: {list}",
            custom_list_time / default_time
        );
    }
}

/// The latencies of every engine for the same `count` requests.
fn measure_latencies<const N: usize>(
    engines: &mut [EngineProcess; N],
    count: usize,
    request: &dyn Fn() -> String,
) -> [Vec<f64>; N] {
    let requests: Vec<String> = (0..count).map(|_| request()).collect();
    let mut times = [const { Vec::new() }; N];
    for (engine, warm_up) in engines.iter_mut().zip(std::iter::repeat(request())) {
        engine.measure_search(&warm_up);
    }
    for batch in requests.chunks(BATCH_SIZE) {
        for (engine, times) in engines.iter_mut().zip(&mut times) {
            times.extend(batch.iter().map(|request| engine.measure_search(request)));
        }
    }
    times
}

fn measure_startup(program: &str) -> f64 {
    measure_median(21, || {
        let position = format!(
            "uci\nisready\n{}",
            format_position_command(&generate_krk_position(true, 0), &[])
        );
        let start = Instant::now();
        let mut engine = EngineProcess::spawn(program);
        engine.measure_search(&position);
        start.elapsed().as_secs_f64()
    })
}

fn print_row(name: &str, [ours, stockfish, echo]: [f64; 3]) {
    println!("{name:<34}{ours:>11.1}{stockfish:>11.1}{echo:>11.1}{:>16.1}", stockfish / ours);
}
