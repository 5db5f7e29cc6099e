//! The partner is killed even if it ignores both `quit` and end of input.

use crate::session::{PARTNER_BEST_MOVE, Session};

pub fn kills_engine_behind_wrapper() {
    let mut session = Session::with_partner("wrapper");
    assert_eq!(session.request_best_move("go"), PARTNER_BEST_MOVE);
    session.close();
}

#[cfg(windows)]
pub fn kills_engine_behind_batch_file() {
    let mut session = Session::new("ignores quit");
    let script = session.path_in_partner_directory("start it.bat");
    std::fs::write(&script, format!("@\"{}.exe\"\r\n", crate::session::PARTNER_NAME)).unwrap();
    let commands = format!("setoption name Partner value {}\ngo", script.display());
    assert_eq!(session.request_best_move(&commands), PARTNER_BEST_MOVE);
    session.close();
}

/// Each of SIGHUP, SIGINT and SIGTERM kills the partner, unless it was ignored at startup.
#[cfg(unix)]
pub fn kills_partner_on_signal() {
    use process_wrap::std::ChildWrapper;
    let cases: [(&[i32], i32); 8] = [
        (&[], 1),
        (&[], 2),
        (&[], 15),
        (&[1], 2),
        (&[1], 15),
        (&[2], 1),
        (&[2], 15),
        (&[1, 2], 15),
    ];
    for (ignored_signals, signal) in cases {
        let traps = ignored_signals.iter().map(|signal| format!("trap '' {signal};"));
        let script = traps.collect::<Vec<_>>().concat() + "exec \"$0\"";
        let mut command = std::process::Command::new("/bin/sh");
        command.args(["-c", &script, crate::session::ENGINE_PATH]);
        let mut session = Session::spawn(command, "wrapper");
        session.set_partner();
        for &ignored_signal in ignored_signals {
            session.process.signal(ignored_signal).unwrap();
        }
        assert_eq!(session.request_best_move("go"), PARTNER_BEST_MOVE);
        session.send_and_read_until("go infinite", "info");
        session.process.signal(signal).unwrap();
        assert_eq!(session.wait_for_exit().code(), Some(130), "{script} {signal}");
    }
}

#[cfg(windows)]
pub fn kills_partner_on_signal() {
    let mut session = Session::with_partner("wrapper");
    session.send_and_read_until("go infinite", "info");
    session.process.kill().unwrap();
    session.wait_for_exit();
}
