//! Messages from the partner.

use vampirc_uci::{ProtectionState, UciMessage, UciOptionConfig as Declaration};

use crate::text::split_words;
use crate::uci::vampirc;

/// A relevant line from the partner, or its exit.
pub enum PartnerMessage {
    Name(String),
    Option(Declaration),
    UciOk,
    /// The partner expects a `register` command.
    RegistrationError,
    ReadyOk,
    /// A complete `info` line.
    Info(String),
    BestMove {
        best: String,
        ponder: Option<String>,
    },
    Exited,
}

impl PartnerMessage {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = split_words(line).collect();
        match words[..] {
            // vampirc-uci panics on large depths and rejects the null move.
            ["info", ..] => Some(Self::Info(words.join(" ") + "\n")),
            ["bestmove", ref moves @ ..] => Some(Self::BestMove {
                best: moves.first().copied().unwrap_or_default().into(),
                ponder: moves.get(2).map(|&reply| reply.into()),
            }),
            ["option", _name_keyword, ref tokens @ ..] => {
                parse_declaration(tokens).map(Self::Option)
            }
            ["id" | "uciok" | "registration" | "readyok", ..] => {
                match vampirc::parse_message(line) {
                    UciMessage::Id { name, .. } => name.map(Self::Name),

                    UciMessage::UciOk => Some(Self::UciOk),
                    UciMessage::Registration(ProtectionState::Error) => {
                        Some(Self::RegistrationError)
                    }
                    UciMessage::ReadyOk => Some(Self::ReadyOk),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// Parses the tokens after `option name`, omitting the default. vampirc-uci would match a keyword
/// against the start of any token, as in `var Varied`, and truncate numbers to twelve digits.
fn parse_declaration(tokens: &[&str]) -> Option<Declaration> {
    let find_bound = |keyword: &str| {
        let mut pairs =
            tokens.array_windows().filter(|[token, _]| token.eq_ignore_ascii_case(keyword));
        pairs.next_back()?[1].parse().ok()
    };
    // The name may contain the word `type` too, so try each occurrence.
    (1..tokens.len()).filter(|&index| tokens[index].eq_ignore_ascii_case("type")).find_map(
        |index| {
            let name = tokens[..index].join(" ");
            Some(match tokens.get(index + 1)?.to_ascii_lowercase().as_str() {
                "check" => Declaration::Check { name, default: None },
                "spin" => Declaration::Spin {
                    name,
                    default: None,
                    min: find_bound("min"),
                    max: find_bound("max"),
                },
                "combo" => {
                    Declaration::Combo { name, default: None, var: parse_choices(&tokens[index..]) }
                }
                "button" => Declaration::Button { name },
                "string" => Declaration::String { name, default: None },
                _ => return None,
            })
        },
    )
}

/// The `var` values of a combo, whose `default` may come before, between or after them.
fn parse_choices(tokens: &[&str]) -> Vec<String> {
    let choices = tokens.split(|&token| token == "var").skip(1).map(|choice| choice.join(" "));
    choices.map(|choice| choice.split(" default ").next().unwrap_or_default().into()).collect()
}
