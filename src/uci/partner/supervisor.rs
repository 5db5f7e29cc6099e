//! Tracks the client's pending requests, and completes them despite partner failures.

use std::mem;
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use shakmaty::{CastlingMode, Position};

use super::message::PartnerMessage;
use super::option_sync::OptionSync;
use super::process::PartnerProcess;
use super::request;
use super::state::ProtocolState;
use super::tree::lock;
use crate::Game;
use crate::text::quote;
use crate::uci::error::{Error, PartnerError};
use crate::uci::go::GoCommand;
use crate::uci::options::{OptionKey, OptionValues};
use crate::uci::outbound::{GoResponse, READYOK};
use crate::uci::writer::UciWriter;

/// How far the partner may exceed a search's time limit before it is sent `stop`.
const MAX_OVERRUN: Duration = Duration::from_secs(1);

/// The timeout for `bestmove` after `stop`.
const STOP_TIMEOUT: Duration = Duration::from_secs(5);

/// Drives the protocol with the partner, and guarantees exactly one response per search.
pub struct Supervisor {
    weak_self: Weak<Mutex<Self>>,
    /// The `Partner` option, as the client wrote it.
    path: String,
    settings: OptionValues,
    writer: UciWriter,
    /// The partner's process. `None` from a failure until the next search.
    child: Option<RunningPartner>,
    search: Option<PendingSearch>,
    pending_isready_count: usize,
    /// Process generation, used to discard messages from earlier processes.
    generation: u64,
}

/// The state of one partner process.
struct RunningPartner {
    process: PartnerProcess,
    state: ProtocolState,
    state_start_time: Instant,
    name: Option<String>,
    option_sync: OptionSync,
}

/// A `go` that has no response yet.
struct PendingSearch {
    game: Game,
    go: GoCommand,
    /// When `stop` was first requested.
    stop_time: Option<Instant>,
    /// Whether the partner has already been restarted during this search.
    retried: bool,
}

impl Supervisor {
    pub fn new(path: String, settings: &OptionValues, writer: &UciWriter) -> Arc<Mutex<Self>> {
        Arc::new_cyclic(|weak_self| {
            Mutex::new(Self {
                weak_self: weak_self.clone(),
                path,
                settings: settings.clone(),
                writer: writer.clone(),
                child: None,
                search: None,
                pending_isready_count: 0,
                generation: 0,
            })
        })
    }

    /// Applies the options `new`, or returns `false` if they require a new process.
    pub fn update_options(&mut self, new: &OptionValues) -> bool {
        let old = &self.settings;
        // UCI has no command to reset an option.
        let is_compatible = new.partner == old.partner
            && old.partner_options.iter().all(|option| new.partner_options.contains(option));
        if is_compatible {
            self.settings = new.clone();
        }
        is_compatible
    }

    pub fn new_game(&mut self) {
        if let Some(child) = &mut self.child {
            child.option_sync.new_game_pending = true;
        }
        self.advance();
    }

    /// Sends `readyok` once the partner has loaded, or immediately during a search.
    pub fn request_readyok(&mut self) {
        self.pending_isready_count += 1;
        if self.child.is_none() || self.search.is_some() {
            self.flush_readyok();
        } else {
            self.advance();
        }
    }

    pub fn flush_readyok(&mut self) {
        for _ in 0..mem::take(&mut self.pending_isready_count) {
            self.writer.send(READYOK);
        }
    }

    /// Starts a search, whose response goes directly to `writer`. No other search may be pending.
    pub fn start_search(&mut self, game: Game, go: GoCommand) {
        self.search = Some(PendingSearch { game, go, stop_time: None, retried: false });
        match self.child {
            Some(_) => self.advance(),
            None => self.launch(),
        }
    }

    pub fn stop(&mut self) {
        if let Some(search @ PendingSearch { stop_time: None, .. }) = &mut self.search {
            search.stop_time = Some(Instant::now());
            self.send_if_searching("stop\n");
        }
    }

    pub fn ponderhit(&mut self) {
        if let Some(search) = &mut self.search
            && search.go.ponder
        {
            search.go.ponder = false;
            search.go.start_time = Instant::now();
            self.send_if_searching("ponderhit\n");
        }
    }

    /// Whether a response will arrive without further input from the client.
    pub fn expects_response(&self) -> bool {
        self.pending_isready_count > 0
            || self.search.as_ref().is_some_and(|search| !search.go.is_open_ended())
    }

    pub fn has_pending_search(&self) -> bool {
        self.search.is_some()
    }

    /// Stops a search that has exceeded its time limit, and fails the requests that have timed out.
    pub fn check_timeouts(&mut self) {
        let Some(child) = &mut self.child else { return };
        if child.process.has_exited() {
            return self.handle_message(PartnerMessage::Exited, self.generation);
        }
        if let Some((response, timeout)) = child.state.expected_response()
            && child.state_start_time.elapsed() > timeout
        {
            return self.fail(PartnerError::Timeout { response, timeout });
        }
        let Some(PendingSearch { game, go, stop_time, .. }) = &self.search else { return };
        let has_timed_out = stop_time.is_some_and(|stop_time| stop_time.elapsed() > STOP_TIMEOUT);
        if has_timed_out && child.state == ProtocolState::Searching {
            self.fail(PartnerError::Timeout { response: "bestmove", timeout: STOP_TIMEOUT });
        } else if has_timed_out {
            // Keep the process: it may finish loading before the next search.
            self.report_error(PartnerError::LoadTimeout(STOP_TIMEOUT));
        } else if go.get_overrun(game.position().turn()) > Some(MAX_OVERRUN) {
            self.stop();
        }
    }

    pub fn launch(&mut self) {
        self.kill_process();
        self.generation += 1;
        let (weak_self, generation) = (self.weak_self.clone(), self.generation);
        let on_message = move |message| {
            if let Some(supervisor) = weak_self.upgrade() {
                lock(&supervisor).handle_message(message, generation);
            }
        };
        match PartnerProcess::spawn(&self.path, on_message) {
            Ok(process) => {
                process.send("uci\n");
                self.child = Some(RunningPartner {
                    process,
                    state: ProtocolState::Starting,
                    state_start_time: Instant::now(),
                    name: None,
                    option_sync: OptionSync::default(),
                });
            }
            Err(error) => self.fail(PartnerError::SpawnFailed(error.kind())),
        }
    }

    pub fn kill_process(&mut self) {
        self.child = None;
    }

    fn handle_message(&mut self, message: PartnerMessage, generation: u64) {
        use ProtocolState::{Idle, Loading, Searching, Starting};
        let Some(child) = self.child.as_mut().filter(|_| generation == self.generation) else {
            return;
        };
        match (message, child.state, &mut self.search) {
            (PartnerMessage::Name(name), ..) => child.name = Some(name),
            (PartnerMessage::Option(option), Starting, _) => {
                child.option_sync.add_declaration(option);
            }
            (PartnerMessage::RegistrationError, ..) => child.process.send("register later\n"),
            (PartnerMessage::UciOk, Starting, _) | (PartnerMessage::ReadyOk, Loading, _) => {
                child.state = Idle;
                self.advance();
            }
            (PartnerMessage::Info(line), Searching, _) => self.writer.send(&line),
            (PartnerMessage::BestMove { best, ponder }, Searching, Some(search)) => {
                let castling = child.option_sync.castling();
                let name = quote(child.name.as_ref().unwrap_or(&self.path));
                match request::validate_best_move(&search.game, &best, ponder.as_deref(), castling)
                {
                    Ok(moves) => {
                        let response = GoResponse::from_partner(&name, &moves, &self.settings);
                        self.writer.send_response(response);
                        self.search = None;
                        child.state = Idle;
                        self.advance();
                    }
                    Err(error) => self.fail(PartnerError::InvalidMove(error)),
                }
            }
            (PartnerMessage::Exited, Loading | Searching, Some(search)) if !search.retried => {
                search.retried = true;
                self.launch();
            }
            (PartnerMessage::Exited, ..) => self.fail(PartnerError::Exited),
            _ => {}
        }
    }

    /// Sends the next command if the partner is idle. Options are sent lazily, since the client may
    /// set more, and each may trigger a slow load.
    fn advance(&mut self) {
        let Some(child) = self.child.as_mut().filter(|child| child.state == ProtocolState::Idle)
        else {
            return;
        };
        if self.search.is_none()
            && self.pending_isready_count == 0
            && !child.option_sync.new_game_pending
        {
            return;
        }
        let report_error =
            |error| self.writer.send_error(&Error::Partner(self.path.clone(), error));
        if let Some(lines) = child.option_sync.build_update_commands(&self.settings, report_error) {
            return child.send_command(lines, ProtocolState::Loading);
        }
        let Some(search) = &self.search else {
            self.flush_readyok();
            return;
        };
        let castling = self.settings.castling;
        if castling == CastlingMode::Chess960 && !child.option_sync.is_declared(OptionKey::Chess960)
        {
            return self.fail(PartnerError::Chess960Unsupported);
        }
        let stop = if search.stop_time.is_some() { "stop\n" } else { "" };
        child.send_command(
            request::format_search_commands(&search.game, &search.go, castling) + stop,
            ProtocolState::Searching,
        );
    }

    /// Forwards `command` if the partner is searching. Before that, `PendingSearch` records it.
    fn send_if_searching(&self, command: &str) {
        if let Some(child) =
            self.child.as_ref().filter(|child| child.state == ProtocolState::Searching)
        {
            child.process.send(command);
        }
    }

    /// Kills the process, and completes every pending request.
    fn fail(&mut self, error: PartnerError) {
        self.kill_process();
        self.report_error(error);
        self.flush_readyok();
    }

    /// Reports `error` to the client, as the response to the pending search if there is one.
    fn report_error(&mut self, error: PartnerError) {
        let client_error = Error::Partner(self.path.clone(), error);
        match self.search.take() {
            Some(search) => {
                let is_analysis = search.go.is_analysis(&self.settings);
                let response = GoResponse::from_error(&client_error, is_analysis, &self.settings);
                self.writer.send_response(response);
            }
            None => self.writer.send_error(&client_error),
        }
    }
}

impl RunningPartner {
    fn send_command(&mut self, lines: String, state: ProtocolState) {
        self.process.send(lines);
        self.state = state;
        self.state_start_time = Instant::now();
    }
}
