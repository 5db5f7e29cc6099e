//! A partner that loads slowly.

use std::time::Duration;
use std::{fs, thread};

use crate::mock_engine::LOADED_FILE;
use crate::session::{KRK_POSITION, PARTNER_BEST_MOVE, Session, parse_partner_error};

fn finish_loading(session: &Session) {
    fs::write(session.path_in_partner_directory(LOADED_FILE), "").unwrap();
}

pub fn readyok_waits_for_loading() {
    for (fault, command) in
        [("slow at ucinewgame", "ucinewgame"), ("slow at position", "position startpos")]
    {
        let mut session = Session::with_partner(fault);
        session.send("setoption name Hash value 2\nucinewgame\nisready\nisready");
        session.wait_until_received(command);
        assert_eq!(session.read_pending_output(), [""; 0]);
        finish_loading(&session);
        assert_eq!(
            [
                session.send_and_read_until("", "readyok"),
                session.send_and_read_until("", "readyok")
            ],
            [["readyok"]; 2]
        );
        // No loading is left to do on the game's clock.
        let command_count = session.read_partner_log().len();
        assert_eq!(session.request_best_move("go"), PARTNER_BEST_MOVE);
        assert_eq!(session.read_partner_log()[command_count..], ["position startpos", "go"]);
        session.close();
    }
}

pub fn search_times_out_during_loading() {
    let sessions = ["go movetime 100", "go wtime 100", "go infinite\nstop"].map(|search| {
        let mut session = Session::with_partner("slow at position");
        session.send(search);
        session
    });
    for mut session in sessions {
        let responses = session.send_and_read_until("", "bestmove");
        assert!(
            parse_partner_error(&responses[0])
                .starts_with("timed out: no readyok within 5 s of stop"),
            "{responses:?}"
        );
        // The same process serves the next search.
        finish_loading(&session);
        assert_eq!(
            (session.request_best_move("go"), session.count_received("uci")),
            (PARTNER_BEST_MOVE.into(), 1)
        );
        session.close();
    }
}

pub fn search_survives_slow_loading() {
    let mut session = Session::with_partner("slow at position");
    session.send("go wtime 99000 btime 99000");
    // Longer than the `uciok` timeout.
    thread::sleep(Duration::from_secs(11));
    finish_loading(&session);
    assert_eq!(session.request_best_move(""), PARTNER_BEST_MOVE);
    assert!(session.get_last_limit("wtime") < 89_000 && session.get_last_limit("btime") == 99_000);
    session.close();
}

pub fn next_command_cancels_waiting_search() {
    let next_search = format!("{KRK_POSITION}\ngo");
    let sessions = ["quit", &next_search, "setoption name Partner value"].map(|next| {
        let mut session = Session::with_partner("slow at position");
        session.send(&format!("go\n{next}"));
        session
    });
    for mut session in sessions {
        let responses = session.send_and_read_until("", "bestmove");
        assert!(
            parse_partner_error(&responses[0])
                .starts_with("timed out: no readyok within 5 s of stop"),
            "{responses:?}"
        );
        session.close();
    }
}

pub fn answers_isready_during_search() {
    let mut session = Session::with_partner("slow at position");
    session.send_and_read_until(&format!("{KRK_POSITION}\ngo infinite\nisready"), "readyok");
    assert_eq!(session.request_best_move("stop"), "bestmove a1a2");
    assert_eq!(
        session.send_and_read_until("position startpos\ngo\nisready", "readyok"),
        ["readyok"]
    );
    finish_loading(&session);
    assert_eq!(session.request_best_move(""), PARTNER_BEST_MOVE);
    session.close();
}

pub fn readyok_times_out_after_minute() {
    let mut session = Session::with_partner("slow at position");
    let responses = session.send_and_read_until("isready", "readyok");
    assert_eq!(parse_partner_error(&responses[0]), "timed out: no readyok within 60 s");
    session.close();
}
