//! Appending games under concurrent writers, signals and I/O errors. The race tests are Unix-only,
//! since Wine does not guarantee atomic appends.

use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, ExitStatus, Stdio};
#[cfg(unix)]
use std::thread;

use tempfile::TempDir;

use crate::annotate::run_annotate;
use crate::child_process::ChildProcess;
use crate::play::{ENDING, MOVES_TO_MATE};
use crate::reading::HEADER;
use crate::support::{
    BINARY, CENTRE_FEN, SAMPLE_GAMES, assert_contains, get_stdout, normalize_whitespace, run_binary,
};

fn create_temp_path() -> (TempDir, PathBuf) {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("partidas de José.pgn");
    (directory, path)
}

fn play_to_mate(path: &Path) {
    get_stdout(&["play", "--fen", ENDING, "--pgn", path.to_str().unwrap()], MOVES_TO_MATE);
}

/// Returns the `Result` tag of each game in `path`, asserting that every game parses.
#[track_caller]
fn read_results(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let result = run_binary(&["annotate"], &text);
    assert_eq!((result.success, result.stderr.as_str()), (true, ""), "{text}");
    text.lines()
        .filter_map(|line| line.strip_prefix("[Result \"")?.split('"').next())
        .map(String::from)
        .collect()
}

/// Lists the other files in the directory of `path`.
fn list_sibling_files(path: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(path.parent().unwrap()).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|entry_path| entry_path != path).collect()
}

fn make_short_games(count: usize) -> String {
    format!("[Result \"1-0\"]\n{HEADER}1. Rh1 Kf8 2. Rh8# 1-0\n\n").repeat(count)
}

/// Runs `script` in the directory of `path`, with the binary as `$0` and `path` as `$1`.
#[cfg(unix)]
fn run_shell(script: &str, path: &Path, input: &str) -> std::process::Output {
    let mut command = assert_cmd::Command::new("bash");
    command.args(["-c", script, BINARY]).arg(path).current_dir(path.parent().unwrap());
    command.timeout(crate::support::TIMEOUT).write_stdin(input).output().unwrap()
}

/// Runs the binary with the read end of its stdout pipe closed.
fn run_with_stdout_closed(arguments: &[&str], input: &Path) -> ExitStatus {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(BINARY);
    command.args(arguments).stdin(File::open(input).unwrap()).stdout(writer).stderr(Stdio::null());
    ChildProcess::spawn(&mut command).wait()
}

/// Runs `command`, which has to fail, and returns its stderr.
fn get_error(command: &mut Command) -> String {
    let mut child = ChildProcess::spawn(command.stderr(Stdio::piped()));
    let stderr = std::io::read_to_string(child.stderr.take().unwrap()).unwrap();
    assert!(!child.wait().success());
    stderr
}

/// A running `ajedrecista play` process and its stdout.
struct PlayProcess(ChildProcess, BufReader<ChildStdout>);

impl PlayProcess {
    fn spawn(path: &Path) -> Self {
        Self::spawn_with(Command::new(BINARY), path)
    }

    fn spawn_with(mut command: Command, path: &Path) -> Self {
        command
            .args(["play", "--fen", ENDING, "--pgn"])
            .arg(path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = ChildProcess::spawn(&mut command);
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut process = Self(child, output);
        process.wait_for_board();
        process
    }

    /// Synchronizes with the autosave, since the draft is written before the board is printed.
    fn wait_for_board(&mut self) {
        assert!((&mut self.1).lines().any(|line| line.unwrap().contains("a  b  c")));
    }

    fn send_line(&mut self, line: &str) {
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        self.wait_for_board();
    }

    fn finish_game(mut self, lines: &str) {
        lines.split_whitespace().for_each(|line| self.send_line(line));
        drop(self.0.stdin.take());
        assert!(self.0.wait().success());
    }
}

#[test]
fn appends_games_in_export_format() {
    let (_directory, path) = create_temp_path();
    play_to_mate(&path);
    get_stdout(&["play", "--fen", ENDING, "--pgn", path.to_str().unwrap()], "a8\nb8\nundo\n");
    let saved = fs::read_to_string(&path).unwrap();
    assert_contains(&normalize_whitespace(&saved), "19... Kb8 {[%eval #1] defence: ");
    assert_contains(&normalize_whitespace(&saved), "20. Rg8# {rule 4c: ");
    assert_contains(&saved, "1-0\n\n[Event \"El Ajedrecista\"]\n[Site \"?\"]\n[Date \"");
    assert!(saved.ends_with("*\n\n") && saved.matches("18. ").count() == 1, "{saved}");
    assert!(
        saved.lines().all(|line| line.len() < 80 && line == line.trim() && !line.contains("  "))
    );
    assert_eq!(run_annotate(&saved), saved);
    assert_eq!(list_sibling_files(&path), [] as [PathBuf; 0]);
}

#[test]
fn skips_fully_undone_game() {
    let (_directory, path) = create_temp_path();
    let file = path.to_str().unwrap();
    get_stdout(&["practice", "--fen", CENTRE_FEN, "--pgn", file], "Ra4\nundo\nquit\n");
    get_stdout(&["play", "--fen", ENDING, "--pgn", file], "a8\nundo\nquit\n");
    assert_eq!(
        (fs::read_to_string(&path).unwrap().as_str(), list_sibling_files(&path)),
        ("", vec![])
    );
}

#[cfg(unix)]
#[test]
fn undo_preserves_concurrent_appends() {
    let (_directory, path) = create_temp_path();
    let mut other_writer = OpenOptions::new().create(true).append(true).open(&path).unwrap();
    let mut game_count = 0;
    thread::scope(|scope| {
        let arguments = ["play", "--fen", ENDING, "--pgn", path.to_str().unwrap()];
        let process = scope.spawn(move || get_stdout(&arguments, "a8\nb8\nundo\nnew\n".repeat(40)));
        while !process.is_finished() && game_count < 5000 - 40 - 1 {
            other_writer.write_all(make_short_games(1).as_bytes()).unwrap();
            game_count += 1;
            thread::sleep(std::time::Duration::from_micros(200));
        }
    });
    assert_eq!(read_results(&path).len(), game_count + 40);
    assert_eq!(
        fs::read_to_string(&path).unwrap().matches(&make_short_games(1)).count(),
        game_count
    );
}

#[cfg(unix)]
#[test]
fn ignores_external_file_lock() {
    let (_directory, path) = create_temp_path();
    let locked = File::create(&path).unwrap();
    locked.lock().unwrap();
    play_to_mate(&path);
    assert_eq!(read_results(&path), ["1-0"]);
}

#[test]
fn holds_no_lock_during_game() {
    let (_directory, path) = create_temp_path();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    File::open(&path).unwrap().try_lock().unwrap();
    process.finish_game("b8 a8 b8");
    assert_eq!(read_results(&path), ["1-0"]);
}

#[cfg(unix)]
#[test]
fn pipe_receives_each_game_once() {
    let (_directory, path) = create_temp_path();
    let fifo = run_shell(
        "mkfifo p; cat p > \"$1\" & \"$0\" annotate --pgn p && wait",
        &path,
        &make_short_games(2000),
    );
    assert!(fifo.status.success());
    assert_eq!(read_results(&path).len(), 2000);
    let piped = run_shell(
        &format!("\"$0\" practice --fen {CENTRE_FEN} --pgn /dev/fd/3 3>&1 >/dev/null"),
        &path,
        "Ra4\nKe2\nKe3\n",
    );
    let game = normalize_whitespace(&String::from_utf8(piped.stdout).unwrap());
    assert!(game.matches("[Event").count() == 1 && game.contains("3. Ke3 {"), "{game}");
}

#[cfg(unix)]
#[test]
fn fails_on_closed_output_pipe() {
    let (_directory, path) = create_temp_path();
    let result =
        run_shell("mkfifo p; true < p & \"$0\" annotate --pgn p", &path, &make_short_games(2000));
    assert_eq!(result.status.code(), Some(1));
    assert_contains(
        &String::from_utf8(result.stderr).unwrap(),
        "game 1 and any after it were not added to 'p'",
    );
    assert_eq!(String::from_utf8(result.stdout).unwrap().matches("[Result").count(), 2000);
}

#[test]
fn closed_stdout_preserves_games_and_status() {
    let (directory, path) = create_temp_path();
    let input = directory.path().join("input");
    fs::write(&input, make_short_games(4000)).unwrap();
    let result =
        run_with_stdout_closed(&["annotate", "--json", "--pgn", path.to_str().unwrap()], &input);
    assert_eq!((result.code(), read_results(&path).len()), (Some(0), 4000));
    assert_eq!(run_with_stdout_closed(&["annotate"], &input).code(), Some(0));
    fs::write(&input, format!("1. e5 *\n\n{}", make_short_games(4000))).unwrap();
    assert_eq!(run_with_stdout_closed(&["annotate"], &input).code(), Some(1));
}

#[test]
fn saves_game_when_stdout_closes() {
    let (_directory, path) = create_temp_path();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    let PlayProcess(mut child, stdout) = process;
    drop(stdout);
    // The process may already have exited, on the broken pipe at its prompt.
    let _ = writeln!(child.stdin.as_mut().unwrap(), "b8");
    assert!(child.wait().success());
    assert_eq!((read_results(&path), list_sibling_files(&path)), (vec!["*".into()], vec![]));
}

#[test]
fn keeps_games_from_overlapping_sessions() {
    let (_directory, path) = create_temp_path();
    let first = PlayProcess::spawn(&path);
    let mut second = PlayProcess::spawn(&path);
    play_to_mate(&path);
    second.send_line("a8");
    first.finish_game(MOVES_TO_MATE);
    second.finish_game("b8 undo");
    assert_eq!(read_results(&path).iter().filter(|result| *result == "1-0").count(), 2);
    assert_eq!(read_results(&path).len(), 3);
}

#[cfg(unix)]
#[test]
fn concurrent_sessions_share_file() {
    let (_directory, path) = create_temp_path();
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| play_to_mate(&path)))));
    assert_eq!(read_results(&path), ["1-0"; 8]);
    assert!(!fs::read_to_string(&path).unwrap().contains("  "));
}

#[cfg(unix)]
#[test]
fn concurrent_annotators_append_complete_games() {
    let (_directory, path) = create_temp_path();
    let append_games =
        || get_stdout(&["annotate", "--pgn", path.to_str().unwrap()], make_short_games(600));
    thread::scope(|scope| (0..6).for_each(|_| drop(scope.spawn(append_games))));
    assert_eq!(read_results(&path).len(), 3600);
    assert_eq!(
        normalize_whitespace(&fs::read_to_string(&path).unwrap()),
        normalize_whitespace(&run_annotate(make_short_games(3600)))
    );
}

#[test]
fn preserves_appends_from_open_handle() {
    let (_directory, path) = create_temp_path();
    let mut other_writer = OpenOptions::new().create(true).append(true).open(&path).unwrap();
    let mut process = PlayProcess::spawn(&path);
    for line in ["a8", "b8", "a8"] {
        other_writer.write_all(SAMPLE_GAMES.as_bytes()).unwrap();
        process.send_line(line);
    }
    process.finish_game("b8");
    assert_eq!(read_results(&path), ["1-0"; 7]);
    assert_eq!(fs::read_to_string(&path).unwrap().matches(SAMPLE_GAMES).count(), 3);
}

#[test]
fn preserves_external_edit_during_game() {
    let (directory, path) = create_temp_path();
    fs::write(&path, format!("{SAMPLE_GAMES}\n")).unwrap();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    fs::write(&path, SAMPLE_GAMES.trim_end()).unwrap();
    process.send_line("b8");
    let edited = SAMPLE_GAMES.replace('\n', "\r\n");
    fs::write(directory.path().join("new"), &edited).unwrap();
    fs::rename(directory.path().join("new"), &path).unwrap();
    process.finish_game("a8 b8");
    assert_eq!(read_results(&path), ["1-0"; 3]);
    assert!(fs::read_to_string(&path).unwrap().starts_with(&edited));
}

#[test]
fn reports_draft_left_by_kill() {
    let (_directory, path) = create_temp_path();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    process.0.kill();
    let next_result =
        run_binary(&["play", "--fen", ENDING, "--pgn", path.to_str().unwrap()], MOVES_TO_MATE);
    let [draft] = &list_sibling_files(&path)[..] else { panic!("expected exactly one draft") };
    assert_contains(&next_result.stderr, draft.file_name().unwrap().to_str().unwrap());
    assert_eq!([read_results(draft), read_results(&path)], [["*"], ["1-0"]]);
    assert_contains(&normalize_whitespace(&fs::read_to_string(draft).unwrap()), "17. Kd6 {");
}

#[test]
fn draft_recovery_is_idempotent() {
    let (_directory, path) = create_temp_path();
    let file = path.to_str().unwrap();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    let [draft] = &list_sibling_files(&path)[..] else { panic!("expected exactly one draft") };
    let recover_draft =
        || run_binary(&["annotate", "--lang=es", draft.to_str().unwrap(), "--pgn", file], "");
    let get_notice = || run_binary(&["play", "--pgn", file], "").stderr;
    assert_contains(&get_notice(), "is not in");
    assert!(recover_draft().success && recover_draft().success);
    assert_eq!(read_results(&path), ["*"]);
    assert_contains(&get_notice(), "already");

    process.send_line("b8");
    process.0.kill();
    assert_contains(&get_notice(), "is not in");
    assert_eq!((recover_draft().success, read_results(&path).len()), (true, 2));
}

#[cfg(unix)]
#[test]
fn draft_inherits_file_permissions() {
    use std::os::unix::fs::PermissionsExt;
    for mode in [0o600, 0o664] {
        let (_directory, path) = create_temp_path();
        File::create(&path).unwrap().set_permissions(fs::Permissions::from_mode(mode)).unwrap();
        let mut process = PlayProcess::spawn(&path);
        process.send_line("a8");
        assert_eq!(
            list_sibling_files(&path)[0].metadata().unwrap().permissions().mode() & 0o777,
            mode
        );
        process.finish_game("");
    }
}

#[cfg(unix)]
#[test]
fn nohup_ignores_only_sighup() {
    let (_directory, path) = create_temp_path();
    let mut nohup = Command::new("nohup");
    nohup.arg(BINARY).stderr(Stdio::null());
    let mut process = PlayProcess::spawn_with(nohup, &path);
    process.send_line("a8");
    run_shell(&format!("kill -HUP {}; sleep 0.2", process.0.id()), &path, "");
    process.send_line("b8");
    run_shell(&format!("kill -TERM {}", process.0.id()), &path, "");
    assert_eq!(process.0.wait().code(), Some(130));
    assert_contains(&fs::read_to_string(&path).unwrap(), "17... Kb8");
}

#[cfg(target_os = "linux")]
#[test]
fn second_signal_aborts_blocked_save() {
    let (_directory, path) = create_temp_path();
    run_shell("mkfifo \"$1\"", &path, "");
    let _stalled_reader = OpenOptions::new().read(true).write(true).open(&path).unwrap();
    run_shell("dd if=/dev/zero of=\"$1\" oflag=nonblock", &path, "");
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    run_shell(&format!("kill -TERM {0}; kill -INT {0}", process.0.id()), &path, "");
    assert_eq!(process.0.wait().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn saves_game_on_signal() {
    for signal in ["INT", "TERM", "HUP"] {
        let (_directory, path) = create_temp_path();
        // A child inherits the signals that the test runner ignores, as under nohup, and bash cannot reset them.
        let mut command = Command::new("perl");
        command.args(["-e", "$SIG{HUP} = $SIG{INT} = 'DEFAULT'; exec @ARGV", BINARY]);
        let mut process = PlayProcess::spawn_with(command, &path);
        process.send_line("a8");
        run_shell(&format!("kill -{signal} {}", process.0.id()), &path, "");
        assert_eq!(process.0.wait().code(), Some(130));
        assert_eq!((read_results(&path), list_sibling_files(&path)), (vec!["*".into()], vec![]));
    }
}

#[cfg(unix)]
#[test]
fn size_limit_rolls_back_partial_write() {
    for blocks in 0..3 {
        let (_directory, path) = create_temp_path();
        fs::write(&path, SAMPLE_GAMES).unwrap();
        let script = format!("ulimit -f {blocks}; exec \"$0\" play --fen '{ENDING}' --pgn \"$1\"");
        let result = run_shell(&script, &path, MOVES_TO_MATE);
        let stderr = String::from_utf8(result.stderr).unwrap();
        assert_eq!(result.status.code(), Some(1), "{stderr}");
        assert_contains(&normalize_whitespace(&stderr), "20. Rg8# {rule 4c");
        assert_contains(&stderr, "the game above is not saved in '");
        assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE_GAMES);
    }
}

#[cfg(unix)]
#[test]
fn prints_unsaved_games_at_size_limit() {
    let (_directory, path) = create_temp_path();
    let script = |options| format!("ulimit -f 200; exec \"$0\" annotate {options} --pgn \"$1\"");
    let result = run_shell(&script(""), &path, &make_short_games(1000));
    let (saved, stdout) = (read_results(&path).len(), String::from_utf8(result.stdout).unwrap());
    assert_eq!((result.status.code(), saved + stdout.matches("[Result").count()), (Some(1), 1000));
    assert_contains(
        &String::from_utf8(result.stderr).unwrap(),
        &format!("game {} and any after it", saved + 1),
    );
    let json = run_shell(&script("--json"), &path, &make_short_games(1000));
    assert_eq!((json.status.code(), json.stdout), (Some(1), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn tolerates_unsupported_sync() {
    // Like a network share, /proc/self/comm (the process name) accepts a write but fails a sync.
    let result = run_binary(&["play", "--fen", ENDING, "--pgn", "/proc/self/comm"], MOVES_TO_MATE);
    assert!(result.success && !result.stderr.contains("is not saved"), "{}", result.stderr);
}

#[test]
fn closes_unterminated_game_before_append() {
    for suffix in ["", "{a plan}", "1. e4 {cut short by", "1. e4 (1. d4 (1. c4 ; open"] {
        let (_directory, path) = create_temp_path();
        let unterminated = format!("[Event \"?\"]\n[Result \"*\"]\n\n{suffix}");
        fs::write(&path, &unterminated).unwrap();
        run_binary(
            &["annotate", "--pgn", path.to_str().unwrap()],
            format!("{unterminated}\n{SAMPLE_GAMES}"),
        );
        assert_eq!(read_results(&path), ["*", "*", "1-0", "1-0"], "{suffix}");
        let saved = fs::read_to_string(&path).unwrap();
        assert!(
            saved.starts_with(&unterminated) && saved.matches("*\n\n[").count() == 2,
            "{saved}"
        );
    }
}

#[test]
fn inserts_blank_line_before_append() {
    for suffix in ["1. e4 *", "1. e4 *\n", "1. e4 *\r\n\r\n", "1. e4 *\n\n  ", "1. e4 ; open"] {
        let (_directory, path) = create_temp_path();
        let initial_content = format!("[Result \"*\"]\n\n{suffix}");
        fs::write(&path, &initial_content).unwrap();
        get_stdout(&["annotate", "--pgn", path.to_str().unwrap()], SAMPLE_GAMES);
        assert_eq!(read_results(&path), ["*", "1-0", "1-0"], "{suffix}");
        let saved = fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> =
            saved.lines().take_while(|line| !line.starts_with("[Event")).collect();
        assert!(
            saved.starts_with(&initial_content)
                && lines[lines.len() - 1].trim().is_empty()
                && lines.len() < 6,
            "{saved}"
        );
    }
}

#[test]
fn rejects_utf16_file_before_game() {
    for text in ["\u{feff}".into(), format!("\u{feff}{SAMPLE_GAMES}")] {
        let (_directory, path) = create_temp_path();
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(&path, &utf16).unwrap();
        let result = run_binary(&["play", "--pgn", path.to_str().unwrap()], "d1\n");
        assert_eq!(
            (result.success, result.stdout.as_str(), fs::read(&path).unwrap()),
            (false, "", utf16)
        );
        assert_contains(&result.stderr, "partidas de José.pgn': it is UTF-16");
    }
}

#[test]
fn rejects_same_input_and_output() {
    let (_directory, path) = create_temp_path();
    fs::write(&path, SAMPLE_GAMES).unwrap();
    let open_for_append = || OpenOptions::new().read(true).append(true).open(&path).unwrap();
    for stderr in [
        get_error(Command::new(BINARY).arg("annotate").arg(&path).stdout(open_for_append())),
        get_error(
            Command::new(BINARY)
                .arg("annotate")
                .stdin(File::open(&path).unwrap())
                .stdout(open_for_append()),
        ),
        get_error(Command::new(BINARY).arg("annotate").arg(&path).arg("--pgn").arg(&path)),
    ] {
        assert_contains(&stderr, "is both the input and the output; write to another file");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE_GAMES);
    let truncation_error = get_error(
        Command::new(BINARY).arg("annotate").arg(&path).stdout(File::create(&path).unwrap()),
    );
    assert_contains(&truncation_error, "'>' empties a file before it can be read");
}

#[test]
fn rejects_new_output_file_as_input() {
    let (_directory, path) = create_temp_path();
    let file = path.to_str().unwrap();
    let result = run_binary(&["annotate", "-", file, "--pgn", file], SAMPLE_GAMES);
    assert_contains(&result.stderr, "is both the input and the output; write to another file");
    assert_eq!((result.success, fs::read_to_string(&path).unwrap()), (false, String::new()));
}

#[test]
fn rejects_stdout_on_pgn_file() {
    let (_directory, path) = create_temp_path();
    for arguments in [&["annotate", "--json"][..], &["play"]] {
        let mut command = Command::new(BINARY);
        command.args(arguments).arg("--pgn").arg(&path).stdin(Stdio::null());
        let stderr = get_error(command.stdout(File::create(&path).unwrap()));
        assert_contains(&stderr, "is both the --pgn file and standard output");
    }
}

#[cfg(unix)]
#[test]
fn piped_output_file_is_added_once() {
    for command in [
        r#"cat "$1" | "$0" annotate --pgn "$1""#,
        r#"cat "$1" | "$0" annotate >> "$1""#,
        r#""$0" annotate <(cat "$1") --pgn "$1""#,
    ] {
        let (_directory, path) = create_temp_path();
        // Larger than the memory of a spool, and than any buffer between the processes.
        let game = format!("[Result \"*\"]\n\n1. e4 {{{}}} *\n\n", "note ".repeat(1000));
        fs::write(&path, game.repeat(1000)).unwrap();
        assert!(run_shell(&format!("ulimit -f 30000; {command}"), &path, "").status.success());
        assert_eq!(read_results(&path).len(), 2000);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn concurrent_writers_share_fifo() {
    let (directory, path) = create_temp_path();
    fs::write(directory.path().join("input"), make_short_games(1000)).unwrap();
    // Descriptor 3 keeps the FIFO open until both writers have finished.
    let script = r#"mkfifo p; dd bs=64 < p > "$1" & exec 3> p
        "$0" annotate input --pgn p & first=$!
        "$0" annotate input --pgn p; wait $first; exec 3>&-; wait"#;
    assert!(run_shell(script, &path, "").status.success());
    let expected = normalize_whitespace(&run_annotate(make_short_games(2000)));
    assert_eq!(normalize_whitespace(&fs::read_to_string(&path).unwrap()), expected);
}

#[test]
fn appends_after_large_last_game() {
    for tags in ["[Result \"*\"]\n\n", ""] {
        let (_directory, path) = create_temp_path();
        let game = format!("{tags}1. e4 {{{}}} e5 *\n\n", "e4 was sad :-(\n".repeat(10_000));
        fs::write(&path, &game).unwrap();
        get_stdout(&["annotate", "--pgn", path.to_str().unwrap()], "1. d4 *");
        assert_eq!(fs::read_to_string(&path).unwrap(), game + "1. d4 *\n\n");
    }
}

#[test]
fn recovers_additions_to_draft() {
    let (_directory, path) = create_temp_path();
    let mut process = PlayProcess::spawn(&path);
    process.send_line("a8");
    process.0.kill();
    let [draft] = &list_sibling_files(&path)[..] else { panic!("expected one draft") };
    let recover = || {
        run_binary(&["annotate", draft.to_str().unwrap(), "--pgn", path.to_str().unwrap()], "")
            .stderr
    };
    let noted = fs::read_to_string(draft).unwrap().replacen('{', "{My plan -- ", 1);
    assert_eq!(recover(), "");
    for (contents, game_count) in [(noted.clone(), 2), (noted + &make_short_games(2), 5)] {
        fs::write(draft, contents).unwrap();
        assert_eq!(recover(), "");
        assert_contains(&recover(), "can be deleted");
        assert_eq!(read_results(&path).len(), game_count);
    }
    assert_contains(&fs::read_to_string(&path).unwrap(), "My plan");
}

#[test]
fn annotates_between_two_pipes() {
    assert_eq!(get_stdout(&["annotate"], "1. e4 *\n"), "1. e4 *\n");
}

#[test]
fn saved_lesson_records_attempt() {
    let (_directory, path) = create_temp_path();
    let (file, stalemate_trap_fen) = (path.to_str().unwrap(), "k7/7R/2K5/8/8/8/8/8");
    let practice_args =
        ["practice", "--fen", stalemate_trap_fen, "--pgn", file, "--name", "José \"Pepe\"]\n\\"];
    get_stdout(&practice_args, "hint\nRb7\nundo\nKb6\nRh8\n");
    play_to_mate(&path);
    let lines = get_stdout(&["annotate", "--json", file], "");
    let games: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    let expected = serde_json::json!({
        "pupil": "José 'Pepe'] /",
        "task": "method",
        "target": null, "solved": true, "score": { "right": 2, "of": 2 },
        "help": { "hints": 1, "undos": 1, "refusals": 0, "looks": 0 },
    });
    assert_eq!((&games[0]["homework"], &games[0]["endgame"]["moves"]), (&expected, &2.into()));
    let last = &games.last().unwrap()["homework"];
    assert!(last["pupil"].is_null() && last["task"] == "play" && last["solved"] == false);
    assert_contains(&fs::read_to_string(&path).unwrap(), "[White \"José 'Pepe'] /\"]");
    assert_contains(&get_stdout(&["annotate", "--json"], SAMPLE_GAMES), "\"homework\":null");
}
