//! Tests the binary with a mock partner that has an injected fault. A partner takes no arguments,
//! so this test has its own harness, and acts as the mock if [`mock_engine::FAULT_VARIABLE`] is set.

mod faults;
mod forwarding;
mod loading;
mod mock_engine;
mod session;
mod shutdown;

use libtest_mimic::{Arguments, Trial};

macro_rules! trials {
    ($($test:path),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || Ok($test()))),*]
    };
}

fn main() {
    if let Ok(fault) = std::env::var(mock_engine::FAULT_VARIABLE) {
        return mock_engine::run(&fault);
    }
    // The engine would inherit an ignored signal, as under nohup. A handler is reset on exec.
    #[cfg(unix)]
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();

    let mut trials = trials![
        forwarding::forwards_info_clocks_and_options,
        forwarding::forwards_normalized_positions,
        forwarding::defers_bestmove_until_stop,
        forwarding::ponderhit_does_not_end_infinite,
        forwarding::answers_pipelined_commands_in_order,
        forwarding::resolves_relative_paths,
        forwarding::finds_program_on_path,
        forwarding::validates_and_forwards_partner_options,
        forwarding::parses_keywords_and_long_numbers_in_declarations,
        forwarding::removing_option_restarts_partner,
        loading::readyok_waits_for_loading,
        loading::search_times_out_during_loading,
        loading::search_survives_slow_loading,
        loading::next_command_cancels_waiting_search,
        loading::answers_isready_during_search,
        faults::retries_once_after_crash,
        faults::retries_with_remaining_time,
        faults::detects_crash_despite_inherited_stdout,
        faults::reports_hung_timed_search,
        faults::stops_search_that_overruns,
        faults::errors_name_the_partner,
        faults::silent_partner_never_blocks_krk,
        faults::handles_missing_and_empty_path,
        faults::chess960_requires_partner_support,
        shutdown::kills_engine_behind_wrapper,
        shutdown::kills_partner_on_signal,
    ];
    #[cfg(windows)]
    trials.extend(trials![shutdown::kills_engine_behind_batch_file]);
    let slow = trials![loading::readyok_times_out_after_minute];
    trials.extend(slow.into_iter().map(|trial| trial.with_ignored_flag(true)));

    // The tests mostly wait, so all can run concurrently.
    let mut arguments = Arguments::from_args();
    arguments.test_threads.get_or_insert(trials.len());
    libtest_mimic::run(&arguments, trials).exit();
}
