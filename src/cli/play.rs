//! `ajedrecista play`, the exhibit, and `ajedrecista practice`.

use std::iter;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::lesson::{
    DEFAULT_LONE_KING_SQUARE, Goal, Mode, Step, WORST_CASE_LONE_KING_SQUARE,
};
use ajedrecista::shakmaty::Square;
use ajedrecista::{Engine, Game, Strategy, historical_start};
use anyhow::{Context, Result};

use super::arguments::{SampleArgs, SaveArgs, StrategyArgs, parse_game, strategy_parser};
use super::console::{BOLD, print_line, print_wrapped};
use super::session::LessonSession;

/// Play against the machine, or predict its moves
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista play --side rook --random --pgn lesson.pgn")]
pub struct PlayArgs {
    /// Start from this position, not from the machine's own set-up
    #[arg(long, num_args = 1.., conflicts_with = "king")]
    fen: Vec<String>,
    /// Start from a random position
    #[arg(long, conflicts_with_all = ["fen", "king"])]
    random: bool,
    /// Where the lone king stands in the machine's own set-up
    #[arg(long, value_name = "SQUARE", default_value_t = DEFAULT_LONE_KING_SQUARE, value_parser = |name: &str| name.to_lowercase().parse::<Square>())]
    king: Square,
    /// Your side
    #[arg(long, value_enum, ignore_case = true, default_value_t = Side::King)]
    side: Side,
    #[command(flatten)]
    save_args: SaveArgs,
    #[command(flatten)]
    strategy_args: StrategyArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Side {
    /// Defend with the lone king
    King,
    /// Predict the machine's moves
    Rook,
}

/// Learn to mate with the rook: a course of seven steps, or positions of your choice
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista practice\n  ajedrecista practice --mate-in 3")]
pub struct PracticeArgs {
    /// Start the course at this step
    #[arg(long, value_name = "N", value_parser = parse_step, conflicts_with_all = ["fen", "mate_in", "strategy"])]
    step: Option<Step>,
    /// Start from this position, and not with the course
    #[arg(long, num_args = 1.., conflicts_with = "mate_in")]
    fen: Vec<String>,
    #[command(flatten)]
    sample_args: SampleArgs,
    #[command(flatten)]
    save_args: SaveArgs,
    /// The method that the hints follow
    #[arg(long, ignore_case = true, default_value = Strategy::Box.name(), value_parser = strategy_parser())]
    strategy: Strategy,
}

pub fn run_play(arguments: &PlayArgs, language: Language) -> Result<()> {
    let PlayArgs { ref fen, random, king, side, .. } = *arguments;
    let strategy = arguments.strategy_args.strategy(language)?;
    let start = if fen.is_empty() {
        Game::new(
            historical_start(king)
                .with_context(|| language.translate(Message::InvalidStartSquare(king)))?,
        )
    } else {
        parse_game(fen, language)?
    };
    let mode = if side == Side::King { Mode::Defend } else { Mode::Predict };
    let mut session = LessonSession::new(language, &arguments.save_args)?;
    print_line(&format!("{BOLD}El Ajedrecista{BOLD:#}, Leonardo Torres Quevedo, 1912"))?;
    print_wrapped(&language.translate(Message::About))?;
    if mode == Mode::Defend
        && fen.is_empty()
        && !random
        && king == DEFAULT_LONE_KING_SQUARE
        && strategy.custom_list().is_none()
    {
        let challenge =
            if strategy == Strategy::Strict { Message::TryHardest } else { Message::TryStrict };
        print_wrapped(&language.translate(challenge(WORST_CASE_LONE_KING_SQUARE)))?;
    }
    print_line("")?;
    if random {
        session.run_games(
            Engine::new().positions(fastrand::u64(..), None).map(Game::new),
            mode,
            strategy,
        )
    } else {
        session.run_games(iter::repeat(start), mode, strategy)
    }
}

pub fn run_practice(arguments: &PracticeArgs, language: Language) -> Result<()> {
    let PracticeArgs { step, ref fen, ref sample_args, ref save_args, strategy } = *arguments;
    let first_game = (!fen.is_empty()).then(|| parse_game(fen, language)).transpose()?;
    let mut session = LessonSession::new(language, save_args)?;
    if first_game.is_none() && sample_args.mate_in.is_none() && strategy == Strategy::Box {
        return session.run_course(step.unwrap_or(Step::Mate), sample_args.seed());
    }
    let goal =
        if sample_args.mate_in.is_some() { Goal::Fastest } else { Goal::for_strategy(strategy) };
    let mut engine = Engine::new();
    let random_games = engine.positions(sample_args.seed(), sample_args.mate_in).map(Game::new);
    session.run_games(first_game.into_iter().chain(random_games), Mode::Practise(goal), strategy)
}

fn parse_step(number: &str) -> Result<Step, String> {
    let step = number.parse().ok().and_then(Step::from_number);
    step.ok_or_else(|| format!("the steps are 1 to {}", Step::ALL.len()))
}
