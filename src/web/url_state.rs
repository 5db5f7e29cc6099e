//! Parses and formats the page's links, which are URL fragments.
//!
//! A screen is constructed from a `UrlState`, and can serialise itself as one.

use std::fmt::{self, Display, Formatter};

use shakmaty::{Chess, Position};

use super::route::Route;
use crate::i18n::{Language, Message};
use crate::lesson::{Challenge, Input, Step};
use crate::notation::{ENGLISH_LETTERS, ParsedMove, read_endgame, read_krk};
use crate::text::quote;
use crate::{List, MAX_PERFECT_DTM, Strategy, fen};

/// The kiosk's idle timeout, unless the link sets one.
pub const DEFAULT_IDLE_SECONDS: u16 = 60;
const MIN_IDLE_SECONDS: u16 = 5;
/// The inputs other than moves. Only the session store and the links of older releases have help.
const KEYWORDS: [(&str, Input); 4] = [
    ("hint", Input::Hint),
    ("undo", Input::Undo),
    ("resign", Input::Resign),
    ("look", Input::ViewExplain),
];

/// The contents of a link. The screen supplies a default for each missing field.
#[derive(Clone, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent key")]
pub struct UrlState {
    pub route: Route,
    pub language: Option<Language>,
    pub strategy: Option<Strategy>,
    /// A custom list that replaces the strategy's own.
    pub rules: Option<List>,
    pub challenge: Option<Challenge>,
    /// The moves to mate, or zero for any.
    pub level: Option<u8>,
    pub step: Option<Step>,
    pub seed: Option<u32>,
    pub start: Option<Chess>,
    /// In a lesson, the user's inputs. In a review, the moves of both sides.
    pub inputs: Vec<Input>,
    /// Whether `inputs` has the key `tries`, as in a drill. With `moves`, a drill is one of 0.3.0.
    pub is_drill: bool,
    /// The number of the challenge's hints that are shown. Only the session store has it.
    pub hint_count: usize,
    /// Whether Review judges the moves with no fifty-move rule.
    pub ignore_fifty_move_rule: bool,
    pub ply: usize,
    pub hides_map: bool,
    /// Whether Explain shows the game in which the bare list fails, and not the strategy's.
    pub shows_bare: bool,
    /// Whether the board is seen from the other side.
    pub is_flipped: bool,
    /// The kiosk's idle timeout, in seconds.
    pub kiosk: Option<u16>,
}

impl UrlState {
    pub fn new(route: Route) -> Self {
        Self { route, ..Self::default() }
    }

    /// Whether two links open the same screen, ignoring the language and the board's orientation.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        // `Chess` equality ignores the move counters.
        let counters = |state: &Self| {
            state.start.as_ref().map(|position| (position.halfmoves(), position.fullmoves()))
        };
        let normalized =
            Self { language: other.language, is_flipped: other.is_flipped, ..self.clone() };
        normalized == *other && counters(self) == counters(other)
    }

    /// Parses `fragment`. Each unusable key is dropped with a notice, in the link's own language or
    /// else in `language`.
    pub fn parse(fragment: &str, language: Language) -> (Self, Vec<String>) {
        let mut state = Self::default();

        let pairs: Vec<_> = form_urlencoded::parse(fragment.trim_prefix('#').as_bytes()).collect();
        // Notices depend on `lang`, the other keys on `mode`, and the moves on `fen`.
        let parse_order = |key: &str| match key {
            "lang" => 0,
            "mode" => 1,
            "moves" | "tries" => 3,
            _ => 2,
        };
        let mut notices = Vec::new();
        let has_fen = pairs.iter().any(|(key, _)| key == "fen");
        for (key, value) in
            (0..4).flat_map(|stage| pairs.iter().filter(move |(key, _)| parse_order(key) == stage))
        {
            let language = state.language.unwrap_or(language);
            let is_key_of = |route: Route| route.keys().contains(&key.as_ref());
            let lacks_start = matches!(key.as_ref(), "moves" | "tries") && state.start.is_none();
            if lacks_start && has_fen {
                // The invalid FEN already has a notice, so its moves are dropped silently.
            } else if !is_key_of(state.route) && Route::TABS.into_iter().any(is_key_of)
                || lacks_start && matches!(state.route, Route::Practice | Route::Review)
            {
                notices.push(language.translate(Message::UnusedLinkKey(key)));
            } else {
                notices.extend(state.set_field(key, value, language).err());
            }
        }
        (state, notices)
    }

    fn set_field(&mut self, key: &str, value: &str, language: Language) -> Result<(), String> {
        let describe_invalid =
            |value| language.translate(Message::InvalidLinkValue { key, value: &quote(value) });
        let invalid = || describe_invalid(value);
        let is_on = || matches!(value, "on" | "off").then_some(value == "on").ok_or_else(invalid);

        match key {
            "mode" => self.route = Route::from_name(value).ok_or_else(invalid)?,
            "lang" => self.language = Some(Language::from_tag(value).ok_or_else(invalid)?),
            "strategy" => self.strategy = Some(Strategy::from_name(value).ok_or_else(invalid)?),
            "rules" => self.rules = Some(language.parse_list(value)?),
            "challenge" => {
                let mut all = Challenge::ALL.into_iter();
                self.challenge = Some(
                    all.find(|challenge| Ok(challenge.number()) == value.parse())
                        .ok_or_else(invalid)?,
                );
            }
            "level" => {
                let level = value.parse().ok().filter(|&level| level <= MAX_PERFECT_DTM);
                self.level = Some(level.ok_or_else(invalid)?);
            }
            "step" => {
                self.step =
                    Some(value.parse().ok().and_then(Step::from_number).ok_or_else(invalid)?);
            }
            "seed" => self.seed = Some(value.parse().map_err(|_| invalid())?),
            "fen" => {
                let start = match self.route {
                    Route::Explain | Route::Review => read_krk(value),
                    _ => read_endgame(value).map(|game| game.position().clone()),
                };
                self.start =
                    Some(start.map_err(|error| language.format_position_fault(value, &error))?);
            }
            "moves" | "tries" => {
                self.is_drill = key == "tries";
                // The inputs before an invalid one are kept.
                for token in value.split(['_', ',', ' ']).filter(|token| !token.is_empty()) {
                    self.inputs.push(parse_input(token).ok_or_else(|| describe_invalid(token))?);
                }
            }
            "hints" => self.hint_count = value.parse().map_err(|_| invalid())?,
            "fifty" => self.ignore_fifty_move_rule = !is_on()?,
            "ply" => self.ply = value.parse().map_err(|_| invalid())?,
            "map" => self.hides_map = !is_on()?,
            "bare" => self.shows_bare = is_on()?,
            "flip" => self.is_flipped = is_on()?,
            "kiosk" if matches!(value, "" | "on") => self.kiosk = Some(DEFAULT_IDLE_SECONDS),
            "kiosk" => {
                let seconds = value.parse().ok().filter(|&seconds| seconds >= MIN_IDLE_SECONDS);
                self.kiosk = Some(seconds.ok_or_else(invalid)?);
            }
            _ => return Err(language.translate(Message::UnknownLinkKey(&quote(key)))),
        }
        Ok(())
    }
}

fn parse_input(token: &str) -> Option<Input> {
    let keyword = KEYWORDS.into_iter().find(|&(name, _)| name == token).map(|(_, input)| input);
    // Two characters are a truncated move. Parsed as a king move, they could light a lamp.
    keyword.or_else(|| {
        ParsedMove::parse(token, ENGLISH_LETTERS).filter(|_| token.len() > 2).map(Input::Move)
    })
}

/// The token for `input` in a link.
pub fn format_input(input: Input) -> String {
    match input {
        Input::Move(parsed) => parsed.to_string(),
        _ => {
            KEYWORDS.iter().filter(|keyword| keyword.1 == input).map(|keyword| keyword.0).collect()
        }
    }
}

impl Display for UrlState {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let tokens: Vec<String> = self.inputs.iter().map(|&input| format_input(input)).collect();
        let pairs = [
            ("lang", self.language.map(|language| language.code().into())),
            ("strategy", self.strategy.map(|strategy| strategy.name().into())),
            ("challenge", self.challenge.map(|challenge| challenge.number().to_string())),
            ("rules", self.rules.map(|list| list.to_string().replace(' ', "_"))),
            ("level", self.level.map(|level| level.to_string())),
            ("step", self.step.map(|step| step.number().to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("fen", self.start.as_ref().map(|start| fen(start).replace(' ', "_"))),
            (
                if self.is_drill { "tries" } else { "moves" },
                (!tokens.is_empty()).then(|| tokens.join("_")),
            ),
            ("hints", (self.hint_count > 0).then(|| self.hint_count.to_string())),
            ("fifty", self.ignore_fifty_move_rule.then(|| "off".into())),
            ("ply", (self.ply > 0).then(|| self.ply.to_string())),
            ("map", self.hides_map.then(|| "off".into())),
            ("bare", self.shows_bare.then(|| "on".into())),
            ("flip", self.is_flipped.then(|| "on".into())),
            ("kiosk", self.kiosk.map(|seconds| seconds.to_string())),
        ];
        write!(f, "#mode={}", self.route.name())?;
        for (key, value) in pairs {
            if let Some(value) = value {
                write!(f, "&{key}={value}")?;
            }
        }
        Ok(())
    }
}
