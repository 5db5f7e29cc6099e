//! Forwarding between the client and a working partner.

use std::path::{MAIN_SEPARATOR, Path};
use std::{env, fs};

use crate::session::{
    KRK_POSITION, PARTNER_BEST_MOVE, PARTNER_DIRECTORY, PARTNER_NAME, Session, parse_partner_error,
};

pub fn forwards_info_clocks_and_options() {
    let mut session = Session::with_partner("unregistered");
    session.wait_until_received("register later");
    let responses = session.send_and_read_until(
        "setoption name Hash value 512\nsetoption name Threads value 4\n\
         setoption name SyzygyPath value\nsetoption name Strategy value Strict\nucinewgame\n\
         position startpos\ngo wtime 100000.5 btime -3 depth 999 nodes 1e13 mate 0 movestogo 7 movetime 60000 binc 5 winc -0 \
         foo searchmoves e2e4 a1a8 ",
        "bestmove",
    );
    let info_string = "info string partner: 'Mock' chose the move";
    assert_eq!(responses, ["info depth 300 score cp 12 pv e2e4", info_string, PARTNER_BEST_MOVE]);
    // The loading time is subtracted from both `movetime` and `wtime`.
    let movetime = session.get_last_limit("movetime");
    assert_eq!(
        session.read_partner_log(),
        [
            "uci",
            "register later",
            "setoption name hash value 64",
            "setoption name SyzygyPath value <empty>",
            "ucinewgame",
            "position startpos",
            "isready",
            "position startpos",
            &format!(
                "go wtime {} btime 1 winc 0 binc 5 movetime {movetime} movestogo 7 depth 255 mate 1 \
                 nodes 999999999999 searchmoves e2e4",
                movetime + 40_000
            ),
        ]
    );
    session.close();
}

pub fn forwards_normalized_positions() {
    let mut session = Session::with_partner("none");
    session.request_best_move(
        "position fen 4k3/8/8/8/8/8/4P3/R3K3 w KQkq e6 moves A1A2 e8e7\ngo depth 1",
    );
    assert_eq!(
        session.count_received("position fen 4k3/8/8/8/8/8/4P3/R3K3 w Q - 0 1 moves a1a2 e8e7"),
        1
    );
    session.close();
}

pub fn defers_bestmove_until_stop() {
    for fault in ["none", "early bestmove"] {
        for (go, end_command) in [("go infinite", "stop"), ("go ponder wtime 90000", "ponderhit")] {
            let mut session = Session::with_partner(fault);
            let responses = [
                session.send_and_read_until(go, "info depth"),
                session.send_and_read_until("isready", "readyok"),
            ]
            .concat();
            assert!(!responses.iter().any(|line| line.starts_with("bestmove")), "{responses:?}");
            assert!(session.request_best_move(end_command).starts_with("bestmove e2e4"));
            assert_eq!(
                session.send_and_read_until(&format!("{end_command}\nisready"), "readyok"),
                ["readyok"]
            );
            session.close();
        }
    }
}

pub fn answers_pipelined_commands_in_order() {
    let mut session = Session::with_partner("none");
    session.send(&format!("go infinite\nstop\n{KRK_POSITION}\ngo\nposition startpos\ngo depth 1"));
    let moves = ["", "", ""].map(|commands| session.request_best_move(commands));
    assert_eq!(moves, ["bestmove e2e4", "bestmove a1a2", PARTNER_BEST_MOVE]);
    session.close();
}

pub fn resolves_relative_paths() {
    let mut session = Session::new("none");
    let absolute_directory = session.path_in_partner_directory("other  tables");
    let syzygy_path = env::join_paths([Path::new("más  tablas"), &absolute_directory]).unwrap();
    let commands = format!(
        "setoption name Partner value \"{PARTNER_DIRECTORY}{MAIN_SEPARATOR}{PARTNER_NAME}\"\n\
         setoption name SyzygyPath value {}\ngo",
        syzygy_path.display()
    );
    let relative_directory = session.working_directory.path().join("más  tablas");
    fs::create_dir(&relative_directory).unwrap();
    assert_eq!(session.request_best_move(&commands), PARTNER_BEST_MOVE);
    let received = session.read_partner_log();
    let received = received[1].strip_prefix("setoption name SyzygyPath value ").unwrap();
    let directories: Vec<_> = env::split_paths(received).collect();
    assert!(directories[0].is_absolute());
    assert_eq!(directories[0].canonicalize().unwrap(), relative_directory.canonicalize().unwrap());
    assert_eq!(directories[1..], [absolute_directory]);
    session.close();
}

pub fn finds_program_on_path() {
    let mut session = Session::new("none");
    assert_eq!(
        session.request_best_move(&format!("setoption name Partner value {PARTNER_NAME}\ngo")),
        PARTNER_BEST_MOVE
    );
    assert_eq!(session.count_received("go"), 1);
    session.close();
}

pub fn validates_and_forwards_partner_options() {
    let mut session = Session::with_partner("none");
    let responses = session.send_and_read_until(
        "setoption name PartnerOptions value skill  LEVEL = 3;; Colour=blue; style=risky; \
         Skill Level=21; Clear Hash; Book File=a=b  c\u{b}quit; HASH=8;\n\
         setoption name Hash value 32\nisready",
        "readyok",
    );
    assert_eq!(responses.len(), 3, "{responses:?}");
    assert_eq!(parse_partner_error(&responses[0]), "has no option 'Colour'");
    assert_eq!(
        parse_partner_error(&responses[1]),
        "takes an integer from 0 to 20 for 'Skill Level', not '21'"
    );
    // The errors are reported once, and the partner stays usable.
    assert_eq!(session.send_and_read_until("setoption name Hash value 4\ngo", "bestmove").len(), 3);
    let received = session.read_partner_log();
    let options: Vec<_> =
        received.iter().filter_map(|line| line.strip_prefix("setoption name ")).collect();
    let book = "Book File value a=b  c quit";
    assert_eq!(
        options,
        ["Skill Level value 3", "Style value Risky", "Clear Hash", book, "hash value 8"]
    );

    let rejection = session
        .send_and_read_until("setoption name PartnerOptions value uci_chess960=true", "info");
    assert!(
        rejection[0].starts_with("info string error: PartnerOptions cannot contain UCI_Chess960")
    );
    session.close();
}

pub fn removing_option_restarts_partner() {
    let mut session = Session::with_partner("none");
    for (options, launch_count) in [("Style=Risky", 1), ("Style=Risky; Hash=2", 1), ("Hash=2", 2)] {
        session.send_and_read_until(
            &format!("setoption name PartnerOptions value {options}\nisready"),
            "readyok",
        );
        assert_eq!(session.count_received("uci"), launch_count);
    }
    assert_eq!(session.count_received("setoption name Style value Risky"), 1);
    assert_eq!(session.count_received("setoption name hash value 2"), 2);
    session.close();
}

pub fn parses_keywords_and_long_numbers_in_declarations() {
    for option in [
        "Style=Varied",
        "Style=Risky",
        "Book Type=default",
        "Book Type=Narrow",
        "Book Type=Maximum",
        "file type filter=true",
        "Seed=1700000000000",
        "Seed=-9223372036854775808",
        "Nodes=18446744073709551615",
    ] {
        let mut session = Session::with_partner("none");
        let commands = format!("setoption name PartnerOptions value {option}\nisready");
        assert_eq!(session.send_and_read_until(&commands, "readyok"), ["readyok"]);
        let expected = format!("setoption name {}", option.replace('=', " value "));
        assert_eq!(session.count_received(&expected), 1, "{option}");
        session.close();
    }
}

pub fn ponderhit_does_not_end_infinite() {
    let mut session = Session::with_partner("none");
    session.send_and_read_until("go infinite", "info depth");
    assert_eq!(session.send_and_read_until("ponderhit\nisready", "readyok"), ["readyok"]);
    assert_eq!(session.request_best_move("stop"), "bestmove e2e4");
    assert_eq!(session.count_received("ponderhit"), 0);
    session.close();
}
