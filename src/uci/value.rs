//! An option value, ours or a partner's, validated against its declaration.

use std::fmt;

use vampirc_uci::UciOptionConfig as Declaration;

use super::error::ExpectedValue;

/// UCI's notation for an empty string.
pub const EMPTY: &str = "<empty>";

#[derive(Clone, PartialEq, Eq)]
pub enum OptionValue {
    Check(bool),
    Spin(i64),
    /// A string, or a combo's choice in its declared spelling.
    Text(String),
}

impl OptionValue {
    /// Parses `text` and validates it against `declaration`. Keywords are case-insensitive.
    pub fn parse(text: &str, declaration: &Declaration) -> Result<Self, ExpectedValue> {
        let equals = |word: &str| word.eq_ignore_ascii_case(text);
        match *declaration {
            Declaration::Check { .. } if equals("true") || equals("false") => {
                Ok(Self::Check(equals("true")))
            }
            Declaration::Check { .. } => {
                Err(ExpectedValue::OneOf(vec!["true".into(), "false".into()]))
            }
            Declaration::Spin { min: Some(min), max: Some(max), .. } => match text.parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(Self::Spin(number)),
                _ => Err(ExpectedValue::Range(min, max)),
            },
            Declaration::Combo { ref var, .. } if !var.is_empty() => {
                let choice = var.iter().find(|choice| equals(choice));
                choice.cloned().map(Self::Text).ok_or_else(|| ExpectedValue::OneOf(var.clone()))
            }
            _ if equals(EMPTY) => Ok(Self::Text(String::new())),
            // Windows adds quotes to a copied path.
            _ => Ok(Self::Text(text.strip_circumfix('"', '"').unwrap_or(text).into())),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check(on) => on.fmt(f),
            Self::Spin(number) => number.fmt(f),
            Self::Text(text) if text.is_empty() => f.write_str(EMPTY),
            // A directory name may contain a newline.
            Self::Text(text) => f.write_str(&text.replace(char::is_control, " ")),
        }
    }
}
