//! Messages to the client.
//!
//! Responses are formatted here because vampirc-uci supports neither the null move nor `wdl`.

use std::fmt::{Display, Write};

use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Move, Square};
use vampirc_uci::UciMessage;

use super::error::Error;
use super::go::GoCommand;
use super::options::{OptionKey, OptionValues};
use super::placeholder::Placeholder;
use crate::i18n::Language::English;
use crate::i18n::Message;
use crate::text::escape_non_ascii;
use crate::{Decision, Label, NoMove, Order, Reason};

/// The reply to `isready`.
pub const READYOK: &str = "readyok\n";

/// Our name and version. It ends in `KRK` because the name is all that every GUI shows.
pub const ENGINE_NAME: &str = concat!("Ajedrecista ", env!("CARGO_PKG_VERSION"), " KRK");

const NULL_MOVE: &str = "0000";

/// The `depth` of every KRK score, which holds for all the plies of the fifty-move rule.
// It is constant because PyChess and PolyGlot discard a score that is shallower than the previous one.
const TABLEBASE_DEPTH: u8 = 100;

#[derive(Clone, Copy)]
enum Score {
    Mate(i16),
    Draw,
    /// A material balance in centipawns, which implies no game result.
    Material(i32),
}

/// The fields that all `info` lines of one response share.
#[derive(Clone, Copy)]
struct SearchStats {
    depth: u8,
    nodes: usize,
    /// Milliseconds, rounded up because ChessX ignores a line with `time 0`.
    time: u128,
}

impl SearchStats {
    fn new(depth: u8, nodes: usize, go: &GoCommand) -> Self {
        Self { depth, nodes, time: go.start_time.elapsed().as_micros().div_ceil(1000).max(1) }
    }
}

/// The complete response to one `go`.
pub struct GoResponse {
    /// The `info string` line with the move's label, then the score lines. XBoard would clear the
    /// scores on an `info string` that followed them.
    pub info: String,
    /// The `bestmove` line.
    pub best_move: String,
}

impl GoResponse {
    fn new(info_string: impl Display, best_move: &str) -> Self {
        let mut info = String::with_capacity(1024);
        let _ = writeln!(info, "info string {info_string}");
        Self { info, best_move: ["bestmove ", best_move, "\n"].concat() }
    }

    /// `shorter_mate` is a DTM to mention at the end of the sentence.
    pub fn from_decision(
        decision: &Decision,
        shorter_mate: Option<u8>,
        go: &GoCommand,
        settings: &OptionValues,
    ) -> Self {
        let uci = |played: Move| played.to_uci(settings.castling);
        let best_move = match decision.line.moves[..] {
            [best, reply, ..] if settings.ponder => format!("{} ponder {}", uci(best), uci(reply)),
            _ => uci(decision.best_move()).to_string(),
        };
        let mut response = if settings.lichess_chat {
            Self::new(format_chat_source(&format_short_reason(decision.reason)), &best_move)
        } else {
            let suffix = shorter_mate
                .map_or_default(|dtm| English.translate(Message::ShortestMateSuffix(dtm)));
            Self::new(format_args!("{decision}{suffix}"), &best_move)
        };
        let pvs = [&decision.line].into_iter().chain(&decision.alternatives);
        let nodes = 1 + pvs.clone().map(|pv| pv.moves.len()).sum::<usize>();
        let stats = SearchStats::new(TABLEBASE_DEPTH, nodes, go);
        // Scid drops the first line of an analysis.
        let duplicate = go.infinite.then_some((1, &decision.line));
        for (rank, pv) in duplicate.into_iter().chain((1..).zip(pvs)) {
            response.write_pv(
                rank,
                pv.mate.map_or(Score::Draw, Score::Mate),
                &pv.moves,
                stats,
                settings,
            );
        }
        response
    }

    /// In analysis there is no score, since a material count is no evaluation.
    pub fn from_placeholder(
        placeholder: &Placeholder,
        go: &GoCommand,
        settings: &OptionValues,
    ) -> Self {
        let Placeholder { best_move, is_mate, balance, nodes } = *placeholder;
        let (label, sentence) =
            (Label::NotKrk.as_str(), English.translate(Message::PlaceholderMove));
        let uci_move = best_move.to_uci(settings.castling).to_string();
        let mut response = Self::new(format_args!("{label}: {sentence}"), &uci_move);
        if !go.is_analysis(settings) {
            let score = if is_mate { Score::Mate(1) } else { Score::Material(balance) };
            response.write_pv(1, score, &[best_move], SearchStats::new(1, nodes, go), settings);
        }
        response
    }

    /// The response for a partner's move, whose `info` lines have already been forwarded. `name` is
    /// the partner's quoted name.
    pub fn from_partner(name: &str, best_move: &str, settings: &OptionValues) -> Self {
        if settings.lichess_chat {
            Self::new(format_chat_source("partner"), best_move)
        } else {
            Self::new(format_args!("partner: {} chose the move", escape_non_ascii(name)), best_move)
        }
    }

    pub fn from_game_over(no_move: NoMove, settings: &OptionValues) -> Self {
        let score = if no_move == NoMove::Checkmate { Score::Mate(0) } else { Score::Draw };
        Self::new(no_move, NULL_MOVE).with_root_score(score, settings)
    }

    /// In analysis there is no score, since `cp 0` would claim a draw.
    pub fn from_error(error: &Error, is_analysis: bool, settings: &OptionValues) -> Self {
        let response = Self::new(format_error(error), NULL_MOVE);
        if is_analysis { response } else { response.with_root_score(Score::Draw, settings) }
    }

    /// Adds a score with no PV. Match runners require one even with the null move.
    fn with_root_score(mut self, score: Score, settings: &OptionValues) -> Self {
        self.info.push_str("info depth 0");
        write_score(&mut self.info, score, settings);
        self.info.push('\n');
        self
    }

    fn write_pv(
        &mut self,
        rank: usize,
        score: Score,
        moves: &[Move],
        stats: SearchStats,
        settings: &OptionValues,
    ) {
        let (SearchStats { depth, nodes, time }, seldepth) = (stats, moves.len());
        let _ = write!(self.info, "info depth {depth} seldepth {seldepth} multipv {rank}");
        write_score(&mut self.info, score, settings);
        let _ = write!(self.info, " nodes {nodes} time {time} pv");
        write_moves(&mut self.info, moves, settings.castling);
        self.info.push('\n');
    }
}

/// The text of the `info string` for an error.
pub fn format_error(error: &Error) -> String {
    escape_non_ascii(&format!("error: {error}"))
}

/// The reply to `uci`.
pub fn format_uci_response() -> String {
    let identity =
        [UciMessage::id_name(ENGINE_NAME), UciMessage::id_author(env!("CARGO_PKG_AUTHORS"))];
    let options = OptionKey::ALL.map(|key| UciMessage::Option(key.declaration()));
    let messages = identity.into_iter().chain(options).chain([UciMessage::UciOk]);
    messages.map(|message| message.to_string() + "\n").collect()
}

/// Appends moves in UCI notation, each after a space.
pub fn write_moves(text: &mut String, moves: &[Move], mode: CastlingMode) {
    let mut bytes = Vec::with_capacity(6 * moves.len());
    for played in moves {
        bytes.push(b' ');
        match played.to_uci(mode) {
            // A response may have hundreds of moves, and shakmaty appends a byte at a time.
            UciMove::Normal { from, to, promotion: None } => {
                let name = |square: Square| {
                    [b'a' + u8::from(square.file()), b'1' + u8::from(square.rank())]
                };
                bytes.extend_from_slice([name(from), name(to)].as_flattened());
            }
            promotion => promotion.append_ascii_to(&mut bytes),
        }
    }
    text.push_str(str::from_utf8(&bytes).expect("UCI moves are ASCII"));
}

fn write_score(text: &mut String, score: Score, settings: &OptionValues) {
    let _ = match score {
        Score::Mate(moves) => write!(text, " score mate {moves}"),
        Score::Draw => write!(text, " score cp 0"),
        Score::Material(balance) => write!(text, " score cp {balance}"),
    };
    if settings.show_wdl {
        text.push_str(match score {
            Score::Mate(1..) => " wdl 1000 0 0",
            Score::Mate(_) => " wdl 0 0 1000",
            Score::Draw => " wdl 0 1000 0",
            Score::Material(_) => "",
        });
    }
}

fn format_short_reason(reason: Reason) -> String {
    let Reason::Rule(Order { rule, role, to, .. }) = reason else { return reason.label().into() };
    format!("{}: {} {to}", rule.label(), English.translate(Message::Action { rule, role }))
}

/// The `info string` that lichess-bot shows after `!eval`, if its reply fits in 140 characters.
fn format_chat_source(source: &str) -> String {
    format!("lichess-bot-source:{source}")
}
