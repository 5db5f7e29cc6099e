//! Partner failures.

use crate::session::{KRK_POSITION, PARTNER_BEST_MOVE, Session, parse_partner_error};

pub fn retries_once_after_crash() {
    for fault in ["crashes once", "leaves orphan once"] {
        let mut session = Session::with_partner(fault);
        assert_eq!(
            session.request_best_move("setoption name Hash value 2\ngo depth 1"),
            PARTNER_BEST_MOVE
        );
        assert_eq!(session.count_received("setoption name hash value 2"), 2);
        session.close();
    }
}

pub fn retries_with_remaining_time() {
    let mut session = Session::with_partner("crashes late once");
    let search = "position startpos moves e2e4\ngo wtime 60000 btime 50000 movetime 40000";
    session.send_and_read_until(search, "bestmove");
    let [own_time, opponent_time, movetime] =
        ["btime", "wtime", "movetime"].map(|limit| session.get_last_limit(limit));
    assert!(
        own_time <= 49_000 && movetime == own_time - 10_000 && opponent_time == 60_000,
        "{:?}",
        session.read_partner_log()
    );
    session.close();
}

pub fn detects_crash_despite_inherited_stdout() {
    let mut session = Session::with_partner("leaves orphan");
    assert_eq!(
        parse_partner_error(&session.send_and_read_until("go depth 1", "bestmove")[0]),
        "exited"
    );
    session.close();
}

pub fn reports_hung_timed_search() {
    let searches = [
        ("hangs", "go movetime 100"),
        ("streams info", "go wtime 100 btime 9999999 depth 5"),
        ("hangs", "position startpos moves e2e4\ngo wtime 9999999 btime 100"),
    ];
    let sessions = searches.map(|(fault, search)| {
        let mut session = Session::with_partner(fault);
        session.send(search);
        session
    });
    let mut pondering = Session::with_partner("hangs at ponderhit");
    pondering.send_and_read_until("go ponder movetime 100", "info");
    pondering.send("ponderhit");
    for mut session in sessions.into_iter().chain([pondering]) {
        let responses = session.send_and_read_until("", "bestmove");
        let [.., error, _, best_move] = &responses[..] else { panic!("{responses:?}") };
        assert_eq!(
            (parse_partner_error(error), &best_move[..]),
            ("timed out: no bestmove within 5 s", "bestmove 0000")
        );
        session.close();
    }
}

pub fn stops_search_that_overruns() {
    let mut session = Session::with_partner("overruns");
    assert_eq!(session.request_best_move("go movetime 100"), "bestmove e2e4");
    assert_eq!((session.count_received("stop"), session.count_received("uci")), (1, 1));
    session.close();
}

pub fn errors_name_the_partner() {
    // Long enough to fill the pipe to a partner that does not read.
    let long_game = " g1f3 g8f6 f3g1 f6g8".repeat(9000);
    for (fault, expected) in [
        ("exits", "exited"),
        ("crashes", "exited"),
        ("crashes loading", "exited"),
        ("illegal", "sent an invalid bestmove: 'e2e5'"),
        ("stops reading", "timed out: no bestmove within 5 s"),
    ] {
        let mut session = Session::with_partner(fault);
        let search = format!("position startpos moves{long_game}\ngo depth 1\nstop");
        let responses = session.send_and_read_until(&search, "bestmove");
        let [.., error, _, best_move] = &responses[..] else { panic!("{responses:?}") };
        assert!(
            parse_partner_error(error).starts_with(expected) && best_move == "bestmove 0000",
            "{responses:?}"
        );
        assert!(!fault.starts_with("crashes") || session.count_received("uci") == 2);
        assert_eq!(session.request_best_move(&format!("{KRK_POSITION}\ngo")), "bestmove a1a2");
        session.close();
    }
}

pub fn silent_partner_never_blocks_krk() {
    let mut session = Session::with_partner("hangs at uci");
    let responses =
        session.send_and_read_until(&format!("isready\n{KRK_POSITION}\ngo"), "bestmove");
    assert!(responses[0] == "readyok" && responses.len() == 4, "{responses:?}");
    let responses = session.send_and_read_until("isready", "readyok");
    assert_eq!(parse_partner_error(&responses[0]), "timed out: no uciok within 10 s");
    session.close();
}

pub fn handles_missing_and_empty_path() {
    let mut session = Session::new("none");
    for name in ["/no/such engine", "no such engine"] {
        let commands = format!("setoption name Partner value {name}\nisready\ngo infinite\nstop");
        let responses = session.send_and_read_until(&commands, "bestmove");
        let error = format!("info string error: the partner '{name}' cannot be started (");
        assert!(responses[0].starts_with(&error) && responses[0] == responses[2], "{responses:?}");
    }
    let responses =
        session.send_and_read_until("setoption name Partner value <empty>\ngo", "bestmove");
    assert!(responses[0].starts_with("info string not KRK"));
    session.close();
}

pub fn chess960_requires_partner_support() {
    let mut session = Session::with_partner("none");
    let responses =
        session.send_and_read_until("setoption name UCI_Chess960 value true\ngo", "bestmove");
    assert_eq!(parse_partner_error(&responses[0]), "does not support UCI_Chess960");
    session.close();
}
