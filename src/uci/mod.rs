//! The Universal Chess Interface.

mod error;
mod go;
mod inbound;
mod options;
mod outbound;
mod partner;
mod placeholder;
mod value;
mod vampirc;
mod writer;

use std::io::{self, BufRead, Write};
use std::ops::ControlFlow;

use self::error::Error;
use self::go::GoCommand;
use self::inbound::ClientCommand;
#[doc(hidden)]
pub use self::inbound::is_command;
use self::options::OptionValues;
use self::outbound::GoResponse;
use self::partner::Partner;
#[cfg(unix)]
pub use self::partner::kill_partners;
use self::placeholder::Placeholder;
use self::writer::UciWriter;
use crate::{Decision, Engine, Game, NoMove, Options, Strategy, text};

/// Runs the UCI command loop until `quit` or end of input.
///
/// It installs no signal handler. On Unix, call `kill_partners` before exiting on a signal.
///
/// # Errors
///
/// If either stream fails.
pub fn run(mut input: impl BufRead, output: impl Write + Send + 'static) -> io::Result<()> {
    let mut session = UciSession {
        engine: Engine::new(),
        writer: UciWriter::new(output),
        settings: OptionValues::default(),
        game: Ok(Box::default()),
        partner: None,
        debug: false,
        is_infinite: false,
    };
    // Scid waits five seconds for the engine's first line.
    session.writer.send(&format!("{}\n", outbound::ENGINE_NAME));
    let mut reader = text::LineReader::default();
    while let Some(line) = reader.read_line(&mut input)? {
        log::debug!("from the client: {:?}", line.text);
        let command = inbound::parse(&line, session.settings.castling);
        if command.is_some_and(|command| session.handle_command(command).is_break()) {
            break;
        }
        session.writer.check_error()?;
    }
    session.finish_search();
    session.writer.check_error()
}

struct UciSession {
    engine: Engine,
    writer: UciWriter,
    settings: OptionValues,
    /// The current game, or the error of the last `position` command.
    game: Result<Box<Game>, Error>,
    partner: Option<Partner>,
    debug: bool,
    /// Whether the last `go` was `infinite`, which `ponderhit` does not end.
    is_infinite: bool,
}

impl UciSession {
    fn handle_command(&mut self, command: ClientCommand) -> ControlFlow<()> {
        match command {
            ClientCommand::Uci => self.writer.send(&outbound::format_uci_response()),
            ClientCommand::Debug(on) => self.debug = on,
            ClientCommand::IsReady => self.request_readyok(),
            ClientCommand::SetOption { name, value } => self.set_option(&name, &value),
            ClientCommand::NewGame => {
                if let Some(partner) = &self.partner {
                    partner.supervisor().new_game();
                }
            }
            ClientCommand::Position(game) => {
                self.game = game.inspect_err(|error| self.writer.send_error(error));
            }
            ClientCommand::Go(go) => self.handle_go(go),
            ClientCommand::Stop => {
                self.writer.flush_best_move();
                if let Some(partner) = &self.partner {
                    partner.supervisor().stop();
                }
            }
            ClientCommand::PonderHit if self.is_infinite => {}
            ClientCommand::PonderHit => {
                // python-chess discards the `info` lines that it received while pondering.
                self.writer.resend_deferred_info();
                self.writer.flush_best_move();
                if let Some(partner) = &self.partner {
                    partner.supervisor().ponderhit();
                }
            }
            ClientCommand::Invalid(error) => self.writer.send_error(&error),
            ClientCommand::Quit => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    fn request_readyok(&mut self) {
        // Build the tables for `Rules` now, while no clock is running.
        self.engine.prepare(self.settings.strategy());
        match &self.partner {
            // During a search, UCI requires an immediate `readyok`.
            Some(partner) if !self.writer.is_deferring() => partner.supervisor().request_readyok(),
            _ => self.writer.send(outbound::READYOK),
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if let Err(error) = self.settings.set(name, value) {
            return self.writer.send_error(&error);
        }
        let update = |partner: &Partner| partner.supervisor().update_options(&self.settings);
        if !self.partner.as_ref().is_some_and(update) {
            if let Some(old_partner) = self.partner.take() {
                old_partner.finish_pending();
            }
            self.partner = Partner::start(&self.settings, &self.writer);
        }
    }

    fn handle_go(&mut self, go: Result<GoCommand, Error>) {
        self.finish_search();
        self.is_infinite = go.as_ref().is_ok_and(|go| go.infinite);
        let Self { engine, writer, settings, .. } = self;
        let go = match go {
            Ok(go) => go,
            Err(error) => {
                let response = GoResponse::from_error(&error, settings.analyse_mode, settings);
                return writer.send_response(response);
            }
        };
        if go.is_open_ended() {
            writer.defer_best_move();
        }
        let is_analysis = go.is_analysis(settings);
        let game = match &self.game {
            Ok(game) => game,
            Err(error) => {
                return writer.send_response(GoResponse::from_error(error, is_analysis, settings));
            }
        };
        let options = go.to_options(game, settings);
        let response = match (engine.decide(game, &options), &self.partner) {
            (Ok(decision), _) => {
                if self.debug {
                    for evaluation in options.strategy.list().trace(game.position()) {
                        writer.send(&format!("info string debug: {evaluation}\n"));
                    }
                }
                let shorter_mate =
                    is_analysis.then(|| find_shorter_mate(engine, game, options, &decision));
                GoResponse::from_decision(&decision, shorter_mate.flatten(), &go, settings)
            }
            (Err(NoMove::NotKrk), Some(partner)) => {
                return partner.supervisor().start_search(Game::clone(game), go);
            }
            (Err(NoMove::NotKrk), None) => {
                let placeholder = Placeholder::select(game.position(), &options.root_moves);
                GoResponse::from_placeholder(&placeholder, &go, settings)
            }
            (Err(game_over), _) => GoResponse::from_game_over(game_over, settings),
        };
        writer.send_response(response);
    }

    /// Sends the `bestmove` of the previous `go`, if it is still pending.
    fn finish_search(&self) {
        self.writer.flush_best_move();
        if let Some(partner) = &self.partner {
            partner.finish_pending();
        }
    }
}

/// The DTM of `game` under perfect play, if that mates sooner than `decision`.
fn find_shorter_mate(
    engine: &mut Engine,
    game: &Game,
    options: Options,
    decision: &Decision,
) -> Option<u8> {
    // The list changes no DTM, and keeping it reuses its repetition search.
    let perfect = Options::for_both_sides(Strategy::Perfect.with_list(decision.strategy.list()));
    let perfect = Options { root_moves: options.root_moves, ..perfect };
    let dtm = engine.decide_without_pv(game, &perfect).ok()?.line.mate?.unsigned_abs();
    let is_shorter = decision.line.mate.is_none_or(|score| dtm < score.unsigned_abs());
    is_shorter.then_some(dtm.try_into().ok()?)
}
