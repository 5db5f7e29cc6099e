//! `ajedrecista verify`: the proof, as a report.

use std::io::{self, Write};

use ajedrecista::i18n::{Language, Message};
use ajedrecista::proof::{HistoricalMate, PositionStats, Proof};
use ajedrecista::shakmaty::{File, Rank, Role, Square};
use ajedrecista::{Flaw, Label, Strategy, fen};
use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::arguments::StrategyArgs;

/// Prove the engine's claims by playing every position against every defence
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista verify --json")]
pub struct Arguments {
    /// Print JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: StrategyArgs,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<()> {
    let strategy = arguments.common.strategy(language)?;
    let report = ProofReport { proof: Proof::compute(strategy.custom_list()), strategy, language };
    let mut out = io::stdout().lock();
    let print_result = if arguments.json {
        writeln!(out, "{:#}", report.to_json())
    } else {
        report.print(&mut out)
    };
    ensure!(report.proof.holds(), language.translate(Message::GuaranteeFails));
    Ok(print_result?)
}

struct ProofReport {
    proof: Proof,
    /// The strategy selected on the command line.
    strategy: Strategy,
    language: Language,
}

impl ProofReport {
    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let proof = &self.proof;
        let translate = |message: Message| self.language.translate(message);
        let format_number = |count| self.language.format_number(count);
        let name_widths = self.census_rows().map(|(_, name, _)| translate(name).chars().count());
        let width = name_widths.max().unwrap_or(0) + 1;
        let format_row =
            |name: String, count| format!("  {name:<width$}{:>7}", format_number(count));
        let format_stats = |name, stats: PositionStats| {
            let max_dtm = stats.max_dtm.map_or_default(|moves| moves.to_string());
            let example = stats.example().as_ref().map_or_default(fen);
            format!("{}{max_dtm:>9}  {example}", format_row(name, stats.position_count))
        };
        let columns = translate(Message::CensusColumns);
        let total = &format_number(proof.position_count);
        writeln!(out, "{}\n", translate(Message::LegalPositions(total)))?;
        writeln!(out, "{:<width$}{columns}", translate(Message::BareList))?;
        for (_, name, stats) in self.census_rows() {
            writeln!(out, "{}", format_stats(translate(name), stats))?;
        }
        writeln!(
            out,
            "\n{}",
            translate(Message::IntendedSetupResult {
                won: &format_number(proof.intended_win_count),
                total: &format_number(proof.intended_count)
            })
        )?;
        writeln!(out, "\n{}", translate(Message::WonWithinFifty))?;
        for (off_list_count, won) in self.count_wins_by_off_list_limit().enumerate() {
            let name = translate(Message::OffListMovesAllowed(off_list_count));
            writeln!(out, "{}", format_row(name, won))?;
        }
        writeln!(out, "\n{}", translate(Message::FirstMoveUnder(self.strategy)))?;
        for (label, positions) in self.count_first_moves() {
            writeln!(out, "{}", format_row(translate(Message::Heading(label)), positions))?;
        }
        writeln!(out, "\n{:<width$}{columns}", translate(Message::AgainstEveryDefence))?;
        for result in &proof.strategy_proofs {
            let name = translate(Message::StrategyName(result.strategy.preset()));
            writeln!(out, "{}", format_stats(name, result.won))?;
        }
        self.print_boards(out)?;
        if proof.holds() {
            writeln!(out, "\n{}", translate(Message::GuaranteeHolds))?;
        }
        if let Some(list) = self.strategy.custom_list() {
            let won = &format_number(proof.census.won().position_count);
            let rows = &list.to_string();
            writeln!(out, "\n{}", translate(Message::ListVerdict { rows, won, total }))?;
        }
        Ok(())
    }

    fn print_boards(&self, out: &mut impl Write) -> io::Result<()> {
        let language = self.language;
        writeln!(out, "\n{}", language.translate(Message::FromHistoricalStart))?;
        writeln!(
            out,
            "      {:<28}{}",
            language.translate(Message::BareList),
            language.translate(Message::StrategyName(self.strategy.preset()))
        )?;
        for rank in Rank::ALL.into_iter().rev() {
            let cells = |get_dtm: fn(HistoricalMate) -> Option<u8>| {
                let cell = |square| match (
                    square,
                    self.proof.get_historical_mate(square, self.strategy),
                ) {
                    (Square::A8, _) => language.piece_letter(Role::King).into(),
                    (Square::B7, _) => language.piece_letter(Role::Rook).into(),
                    (_, Some(mate)) => get_dtm(mate).map_or("-".into(), |moves| moves.to_string()),
                    (_, None) => ".".into(),
                };
                File::ALL
                    .map(|file| format!("{:>3}", cell(Square::from_coords(file, rank))))
                    .concat()
            };
            let (list, strategy) = (cells(|mate| mate.bare_list), cells(|mate| mate.strategy));
            writeln!(out, "  {rank}  {list}    {strategy}")?;
        }
        writeln!(out, "       a  b  c  d  e  f  g  h      a  b  c  d  e  f  g  h")
    }

    fn to_json(&self) -> Value {
        let proof = &self.proof;
        let stats_to_json = |stats: PositionStats| {
            let example = stats.example().as_ref().map(fen);
            json!({ "positions": stats.position_count, "longest": stats.max_dtm, "example": example })
        };
        let start = |square: Square| {
            let HistoricalMate { bare_list, strategy } =
                proof.get_historical_mate(square, self.strategy)?;
            Some((square.to_string(), json!({ "list": bare_list, "strategy": strategy })))
        };
        let strategies = proof
            .strategy_proofs
            .iter()
            .map(|result| (result.strategy.name(), stats_to_json(result.won)));
        json!({
            "holds": proof.holds(),
            "positions": proof.position_count,
            "census": self.census_rows().map(|(key, _, stats)| (key, stats_to_json(stats))).collect::<Value>(),
            "rook_between_kings": { "positions": proof.intended_count, "won": proof.intended_win_count },
            "won_by_departures": self.count_wins_by_off_list_limit().collect::<Value>(),
            "strategy": self.strategy.name(),
            "rule_use": self.count_first_moves().map(|(label, count)| (label.as_str(), count)).collect::<Value>(),
            "strategies": strategies.collect::<Value>(),
            "historical_start": Square::ALL.into_iter().filter_map(start).collect::<Value>(),
        })
    }

    /// Each row of the census, as `(JSON key, name, stats)`.
    fn census_rows(&self) -> impl Iterator<Item = (&'static str, Message<'static>, PositionStats)> {
        let census = &self.proof.census;
        let failed = Flaw::IN_CENSUS
            .map(|flaw| (flaw.json_key(), Message::InCensus(flaw), census.failed(flaw)));
        [("mates", Message::WonInTime, census.won())].into_iter().chain(failed)
    }

    fn count_wins_by_off_list_limit(&self) -> impl Iterator<Item = usize> {
        let win_counts = &self.proof.get_strategy_proof(Strategy::Torres).wins_by_off_list_count;
        (0..win_counts.len()).map(|limit| win_counts[..=limit].iter().sum())
    }

    fn count_first_moves(&self) -> impl Iterator<Item = (Label, usize)> {
        let result = self.proof.get_strategy_proof(self.strategy);
        let rules = self.strategy.list().rules();
        let mut counts: Vec<_> =
            rules.map(|rule| (Label::Rule(rule), result.first_move_count(rule))).collect();
        let list_move_count: usize = counts.iter().map(|(_, positions)| positions).sum();
        counts.push((Label::OffList, self.proof.position_count - list_move_count));
        counts.into_iter()
    }
}
