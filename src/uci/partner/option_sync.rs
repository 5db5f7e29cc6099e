//! Keeps the partner's options in sync with ours.

use std::env;

use shakmaty::CastlingMode;
use vampirc_uci::UciOptionConfig as Declaration;

use crate::uci::error::PartnerError;
use crate::uci::options::{OptionKey, OptionValues, PartnerOption};
use crate::uci::value::OptionValue;

/// The options that the partner has declared, and the values that it has been sent.
#[derive(Default)]
pub struct OptionSync {
    declared: Vec<Declaration>,
    sent_options: Option<OptionValues>,
    /// Whether a `ucinewgame` has yet to be forwarded.
    pub new_game_pending: bool,
}

impl OptionSync {
    pub fn add_declaration(&mut self, option: Declaration) {
        self.declared.push(option);
    }

    pub fn is_declared(&self, key: OptionKey) -> bool {
        self.find_declaration(key.name()).is_some()
    }

    /// The castling notation that the partner is configured for.
    pub fn castling(&self) -> CastlingMode {
        self.sent_options
            .as_ref()
            .map_or(CastlingMode::Standard, |sent_options| sent_options.castling)
    }

    /// The commands that update the partner, ending in `isready`, or `None` if it is up to date.
    pub fn build_update_commands(
        &mut self,
        settings: &OptionValues,
        report_error: impl Fn(PartnerError),
    ) -> Option<String> {
        if !self.new_game_pending && self.sent_options.as_ref() == Some(settings) {
            return None;
        }
        let sent_options = self.sent_options.replace(settings.clone());
        let is_first = sent_options.is_none();
        let sent_options = sent_options.unwrap_or_default();
        let is_overridden = |key: OptionKey| {
            settings.partner_options.iter().any(|option| key.is_named(&option.name))
        };
        let mut lines = String::new();
        for setting @ (key, value) in &settings.shared_options {
            if !sent_options.shared_options.contains(setting) && !is_overridden(*key) {
                lines.extend(self.format_shared_option(*key, value));
            }
        }
        for option in settings
            .partner_options
            .iter()
            .filter(|new| !sent_options.partner_options.contains(new))
        {
            match self.format_partner_option(option) {
                Ok(line) => lines.push_str(&line),
                Err(error) => report_error(error),
            }
        }
        if std::mem::take(&mut self.new_game_pending) {
            lines.push_str("ucinewgame\n");
        }
        // Some engines load their network only when they see a position.
        (is_first || !lines.is_empty()).then(|| lines + "position startpos\nisready\n")
    }

    /// The `setoption` line for one of our options, if the partner declares it too.
    fn format_shared_option(&self, key: OptionKey, value: &OptionValue) -> Option<String> {
        let option = self.find_declaration(key.name())?;
        let value = match (option, value) {
            // Our ranges are wide, and an engine ignores a value outside its own.
            (
                &Declaration::Spin { min: Some(min), max: Some(max), .. },
                &OptionValue::Spin(number),
            ) => OptionValue::Spin(number.min(max).max(min)),
            (_, OptionValue::Text(list)) if key == OptionKey::SyzygyPath => {
                OptionValue::Text(make_paths_absolute(list).unwrap_or_else(|| list.clone()))
            }
            _ => value.clone(),
        };
        Some(format_setoption(option, &value))
    }

    /// The `setoption` line for an entry of `PartnerOptions`.
    fn format_partner_option(
        &self,
        PartnerOption { name, value }: &PartnerOption,
    ) -> Result<String, PartnerError> {
        let option =
            self.find_declaration(name).ok_or_else(|| PartnerError::UnknownOption(name.clone()))?;
        match OptionValue::parse(value, option) {
            Ok(value) => Ok(format_setoption(option, &value)),
            Err(expected) => Err(PartnerError::InvalidValue {
                option: name.clone(),
                expected,
                value: value.clone(),
            }),
        }
    }

    fn find_declaration(&self, name: &str) -> Option<&Declaration> {
        self.declared.iter().find(|option| option.get_name().eq_ignore_ascii_case(name))
    }
}

fn format_setoption(option: &Declaration, value: &OptionValue) -> String {
    match option {
        Declaration::Button { name } => format!("setoption name {name}\n"),
        _ => format!("setoption name {} value {value}\n", option.get_name()),
    }
}

/// Makes each directory in `list` absolute, since the partner has a different working directory.
fn make_paths_absolute(list: &str) -> Option<String> {
    let current_directory = env::current_dir().ok()?;
    let directories = env::split_paths(list).filter(|directory| !directory.is_empty());
    env::join_paths(directories.map(|directory| current_directory.join(directory)))
        .ok()?
        .into_string()
        .ok()
}
