//! The `go` command. Parsing never fails, so that every `go` gets a `bestmove`.
//!
//! vampirc-uci is not used here. It panics on large limits, drops `infinite`, `ponder` and `movetime`
//! beside clock times, and would take a fifth of the time of a request.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use shakmaty::uci::UciMove;
use shakmaty::{ByColor, Color, Move, Position};

use super::options::OptionValues;
use crate::text::split_words;
use crate::{Clock, Game, Options, Strategy};

// Limits are clamped to ranges that any partner can parse. Engines take zero for "no limit".
const MAX_TIME_MS: u64 = i32::MAX as u64;
const MAX_NODES: u64 = 999_999_999_999;

/// The arguments of a `go` command. Times are in milliseconds.
pub struct GoCommand {
    /// When the command was received, or the `ponderhit` that started its clock.
    pub start_time: Instant,
    pub infinite: bool,
    pub ponder: bool,
    time: ByColor<Option<u64>>,
    increment: ByColor<Option<u64>>,
    movetime: Option<u64>,
    movestogo: Option<u8>,
    depth: Option<u8>,
    mate: Option<u8>,
    nodes: Option<u64>,
    searchmoves: Vec<UciMove>,
}

impl GoCommand {
    pub fn parse(arguments: &str) -> Self {
        let arguments = arguments.to_ascii_lowercase();
        let words: Vec<&str> = split_words(&arguments).collect();
        let parse_limit = |name, min, max| Some(parse_number_after(name, &words)?.clamp(min, max));
        let parse_count = |name, min| parse_limit(name, min, u8::MAX.into())?.try_into().ok();
        let after_keyword = words.iter().skip_while(|&&word| word != "searchmoves").skip(1);
        // Deduplicated, since each root move is compared with every one of them.
        let searchmoves =
            BTreeSet::from_iter(after_keyword).into_iter().flat_map(|word| word.parse());
        Self {
            start_time: Instant::now(),
            infinite: words.contains(&"infinite"),
            ponder: words.contains(&"ponder"),
            time: ByColor { white: "wtime", black: "btime" }
                .map(|name| parse_limit(name, 1, MAX_TIME_MS)),
            increment: ByColor { white: "winc", black: "binc" }
                .map(|name| parse_limit(name, 0, MAX_TIME_MS)),
            movetime: parse_limit("movetime", 1, MAX_TIME_MS),
            movestogo: parse_count("movestogo", 0),
            depth: parse_count("depth", 1),
            mate: parse_count("mate", 1),
            nodes: parse_limit("nodes", 1, MAX_NODES),
            searchmoves: searchmoves.collect(),
        }
    }

    /// Whether only the client can end the search.
    pub fn is_open_ended(&self) -> bool {
        self.infinite || self.ponder
    }

    pub fn is_analysis(&self, settings: &OptionValues) -> bool {
        self.infinite || settings.analyse_mode
    }

    /// The engine's options for this search of `game`.
    pub fn to_options(&self, game: &Game, settings: &OptionValues) -> Options {
        let strategy = match self.mate {
            Some(_) => Strategy::Perfect.with_custom_list(settings.strategy().custom_list()),
            None => settings.strategy(),
        };
        Options {
            strategy,
            // In analysis both sides assume the same strategy, so that scores count down.
            opponent_strategy: self.is_analysis(settings).then_some(strategy),
            root_moves: self.legal_searchmoves(game),
            alternative_count: settings.multipv - 1,
            clock: self.clock(game.position().turn(), settings.move_overhead),
        }
    }

    /// The given limits as `(keyword, value)`, with the time since `start_time` subtracted from
    /// `movetime` and from the clock of `side`.
    pub fn remaining_limits(&self, side: Color) -> impl Iterator<Item = (&'static str, u64)> {
        let elapsed = if self.is_open_ended() { 0 } else { self.start_time.elapsed().as_millis() };
        let subtract_elapsed =
            |time: u64| time.saturating_sub(elapsed.try_into().unwrap_or(time)).max(1);
        let mut time = self.time;
        time[side] = time[side].map(subtract_elapsed);
        let limits = [
            ("wtime", time.white),
            ("btime", time.black),
            ("winc", self.increment.white),
            ("binc", self.increment.black),
            ("movetime", self.movetime.map(subtract_elapsed)),
            ("movestogo", self.movestogo.map(u64::from)),
            ("depth", self.depth.map(u64::from)),
            ("mate", self.mate.map(u64::from)),
            ("nodes", self.nodes),
        ];
        limits.into_iter().filter_map(|(name, number)| Some((name, number?)))
    }

    /// How far `side` has exceeded its time limit, if it has one and its clock is running.
    pub fn get_overrun(&self, side: Color) -> Option<Duration> {
        let limit = [self.movetime, self.time[side]].into_iter().flatten().min();
        let limit = limit.filter(|_| !self.is_open_ended())?;
        self.start_time.elapsed().checked_sub(Duration::from_millis(limit))
    }

    /// The clock of `side`, if its time was given.
    fn clock(&self, side: Color, overhead: Duration) -> Option<Clock> {
        let remaining = Duration::from_millis(self.time[side]?);
        let increment = Duration::from_millis(self.increment[side].unwrap_or(0));
        // Some clients send `movestogo 0` for sudden death.
        let moves_to_go = self.movestogo.filter(|&moves| moves > 0);
        Some(Clock { remaining, increment, overhead, moves_to_go })
    }

    pub fn legal_searchmoves(&self, game: &Game) -> Vec<Move> {
        self.searchmoves.iter().flat_map(|uci_move| uci_move.to_move(game.position())).collect()
    }
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn parse_number_after(name: &str, words: &[&str]) -> Option<u64> {
    let occurrences = words.array_windows().filter(|&&[word, _]| word == name);
    let mut numbers = occurrences.flat_map(|[_, number]| number.parse::<f64>());
    numbers.find(|number| !number.is_nan()).map(|number| number as u64)
}
