//! The declarations and current values of the UCI options.

use std::time::Duration;

use shakmaty::CastlingMode;
use vampirc_uci::UciOptionConfig as Declaration;

use super::error::Error;
use super::value::{EMPTY, OptionValue};
use crate::text::normalize_whitespace;
use crate::{List, Strategy};

const DEFAULT_OVERHEAD_MS: u16 = 10;

/// One of our UCI options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKey {
    Strategy,
    Rules,
    Partner,
    PartnerOptions,
    LichessChat,
    MultiPv,
    Ponder,
    Chess960,
    ShowWdl,
    AnalyseMode,
    Hash,
    Threads,
    MoveOverhead,
    SyzygyPath,
}

impl OptionKey {
    pub const ALL: [Self; 14] = [
        Self::Strategy,
        Self::Rules,
        Self::Partner,
        Self::PartnerOptions,
        Self::LichessChat,
        Self::MultiPv,
        Self::Ponder,
        Self::Chess960,
        Self::ShowWdl,
        Self::AnalyseMode,
        Self::Hash,
        Self::Threads,
        Self::MoveOverhead,
        Self::SyzygyPath,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Strategy => "Strategy",
            Self::Rules => "Rules",
            Self::Partner => "Partner",
            Self::PartnerOptions => "PartnerOptions",
            Self::LichessChat => "LichessChat",
            Self::MultiPv => "MultiPV",
            Self::Ponder => "Ponder",
            Self::Chess960 => "UCI_Chess960",
            Self::ShowWdl => "UCI_ShowWDL",
            Self::AnalyseMode => "UCI_AnalyseMode",
            Self::Hash => "Hash",
            Self::Threads => "Threads",
            Self::MoveOverhead => "Move Overhead",
            Self::SyzygyPath => "SyzygyPath",
        }
    }

    pub fn is_named(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    pub fn declaration(self) -> Declaration {
        let name = self.name().into();
        let spin = |name, default, min, max| Declaration::Spin {
            name,
            default: Some(default),
            min: Some(min),
            max: Some(max),
        };
        match self {
            Self::Strategy => Declaration::Combo {
                name,
                default: Some(Strategy::default().name().into()),
                var: Strategy::ALL.map(|strategy| strategy.name().into()).into(),
            },
            Self::Rules | Self::Partner | Self::PartnerOptions | Self::SyzygyPath => {
                Declaration::String { name, default: Some(EMPTY.into()) }
            }
            Self::LichessChat
            | Self::Ponder
            | Self::Chess960
            | Self::ShowWdl
            | Self::AnalyseMode => Declaration::Check { name, default: Some(false) },
            Self::MultiPv => spin(name, 1, 1, 500),
            Self::Hash => spin(name, 16, 1, 1 << 25),
            Self::Threads => spin(name, 1, 1, 4096),
            Self::MoveOverhead => spin(name, DEFAULT_OVERHEAD_MS.into(), 0, 60_000),
        }
    }

    fn is_shared_with_partner(self) -> bool {
        !matches!(
            self,
            Self::Strategy | Self::Rules | Self::Partner | Self::PartnerOptions | Self::LichessChat
        )
    }
}

/// An entry of `PartnerOptions`. It is validated later, against the partner's declarations.
#[derive(Clone, PartialEq, Eq)]
pub struct PartnerOption {
    pub name: String,
    pub value: String,
}

/// The current values of our UCI options.
#[derive(Clone, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each is an independent check option")]
pub struct OptionValues {
    base_strategy: Strategy,
    /// The list that overrides the strategy's own.
    rules: Option<List>,
    pub partner: Option<String>,
    pub partner_options: Vec<PartnerOption>,
    pub lichess_chat: bool,
    pub multipv: usize,
    pub ponder: bool,
    pub castling: CastlingMode,
    pub show_wdl: bool,
    pub analyse_mode: bool,
    pub move_overhead: Duration,
    /// The values that the client has set for options that a partner may declare too.
    pub shared_options: Vec<(OptionKey, OptionValue)>,
}

impl Default for OptionValues {
    fn default() -> Self {
        Self {
            base_strategy: Strategy::default(),
            rules: None,
            partner: None,
            partner_options: Vec::new(),
            lichess_chat: false,
            multipv: 1,
            ponder: false,
            castling: CastlingMode::Standard,
            show_wdl: false,
            analyse_mode: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS.into()),
            shared_options: Vec::new(),
        }
    }
}

impl OptionValues {
    /// The strategy that `Strategy` and `Rules` select together.
    pub fn strategy(&self) -> Strategy {
        self.base_strategy.with_custom_list(self.rules)
    }

    /// Sets the option `name` from `text`. On error, nothing changes.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let key = OptionKey::ALL.into_iter().find(|key| key.is_named(name));
        let key = key.ok_or_else(|| Error::UnknownOption(name.into()))?;
        let value = OptionValue::parse(text, &key.declaration()).map_err(|expected| {
            Error::InvalidValue { option: key.name(), expected, value: text.into() }
        })?;
        match (key, value.clone()) {
            (OptionKey::Strategy, OptionValue::Text(name)) => {
                self.base_strategy = Strategy::from_name(&name).unwrap_or_default();
            }
            (OptionKey::Rules, OptionValue::Text(names)) => {
                self.rules = (!names.is_empty()).then(|| names.parse()).transpose()?;
            }
            (OptionKey::Partner, OptionValue::Text(path)) => {
                self.partner = (!path.is_empty()).then_some(path);
            }
            (OptionKey::PartnerOptions, OptionValue::Text(list)) => {
                self.partner_options = parse_partner_options(&list)?;
            }
            (OptionKey::LichessChat, OptionValue::Check(on)) => self.lichess_chat = on,
            (OptionKey::MultiPv, OptionValue::Spin(line_count)) => {
                self.multipv = line_count.try_into().unwrap_or(1);
            }
            (OptionKey::Ponder, OptionValue::Check(on)) => self.ponder = on,
            (OptionKey::Chess960, OptionValue::Check(on)) => {
                self.castling = CastlingMode::from_chess960(on);
            }
            (OptionKey::ShowWdl, OptionValue::Check(on)) => self.show_wdl = on,
            (OptionKey::AnalyseMode, OptionValue::Check(on)) => self.analyse_mode = on,
            (OptionKey::MoveOverhead, OptionValue::Spin(ms)) => {
                self.move_overhead = Duration::from_millis(ms.unsigned_abs());
            }
            // The other options only affect a partner, but lichess-bot requires them.
            _ => {}
        }
        if key.is_shared_with_partner() {
            self.shared_options.retain(|&(old, _)| old != key);
            self.shared_options.push((key, value));
        }
        Ok(())
    }
}

/// Parses the value of `PartnerOptions`, such as `UCI_LimitStrength=true; UCI_Elo=1500`.
fn parse_partner_options(list: &str) -> Result<Vec<PartnerOption>, Error> {
    let parse_item = |item: &str| {
        let (name, value) = item.split_once('=').unwrap_or((item, ""));
        let name = normalize_whitespace(name);
        // Our castling notation has to match the partner's.
        if OptionKey::Chess960.is_named(&name) {
            return Err(Error::Chess960InPartnerOptions);
        }
        Ok(PartnerOption { name, value: value.trim().into() })
    };
    list.split(';').filter(|item| !item.trim().is_empty()).map(parse_item).collect()
}
