//! The arguments that several subcommands share.

use std::path::PathBuf;

use ajedrecista::i18n::Language;
use ajedrecista::notation::read_endgame;
use ajedrecista::{Game, List, MAX_PERFECT_DTM, Strategy};
use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct StrategyArgs {
    /// How the side with the rook plays
    #[arg(long, ignore_case = true, default_value = Strategy::default().name(), value_parser = strategy_parser())]
    strategy: Strategy,
    #[command(flatten)]
    rules: RulesArgs,
}

impl StrategyArgs {
    pub fn strategy(&self, language: Language) -> Result<Strategy> {
        Ok(self.strategy.with_custom_list(self.rules.parse_list(language)?))
    }
}

#[derive(clap::Args)]
pub struct RulesArgs {
    /// A list of your own in place of the strategy's, such as "2 1 3 4a 4b 4c"
    #[arg(long, value_name = "LIST")]
    rules: Option<String>,
}

impl RulesArgs {
    /// Parses the value of `--rules`.
    pub fn parse_list(&self, language: Language) -> Result<Option<List>> {
        let list = self.rules.as_deref().map(|text| language.parse_list(text));
        list.transpose().map_err(|cause| anyhow!(cause))
    }
}

#[derive(clap::Args)]
pub struct SaveArgs {
    /// Add the annotated games to this file
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// Your name, for the saved games
    #[arg(long, requires = "pgn")]
    pub name: Option<String>,
}

pub fn strategy_parser() -> impl TypedValueParser<Value = Strategy> {
    choice_parser(Strategy::ALL, Strategy::name)
}

/// Returns a parser that matches one of `choices` by `name`, ignoring ASCII case.
pub fn choice_parser<T: Copy + Default + Send + Sync + 'static, const N: usize>(
    choices: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(name)).map(move |value| {
        choices
            .into_iter()
            .find(|&choice| name(choice).eq_ignore_ascii_case(&value))
            .unwrap_or_default()
    })
}

/// Which random positions to sample.
#[derive(clap::Args)]
pub struct SampleArgs {
    /// Only positions in which perfect play mates in this many moves
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_PERFECT_DTM)))]
    pub mate_in: Option<u8>,
    /// The same seed gives the same positions
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl SampleArgs {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }
}

/// Parses a playable KRK position from a FEN given as one argument or several.
pub fn parse_game(arguments: &[String], language: Language) -> Result<Game> {
    let text = arguments.join(" ");
    read_endgame(&text).map_err(|error| anyhow!(language.format_position_fault(&text, &error)))
}
