//! `ajedrecista explain`: one decision, with its rule trace.

use std::io;

use ajedrecista::i18n::{Language, Message};
use ajedrecista::lesson::{Comparison, ExplainedGame, ExplainedMove, Explanation};
use ajedrecista::shakmaty::CastlingMode;
use ajedrecista::shakmaty::san::SanPlus;
use ajedrecista::{Axis, Engine, GlossaryTerm, Label, RuleEvaluation, Zone, fen};
use anyhow::Result;
use serde_json::{Map, Value, json};

use super::arguments::{StrategyArgs, parse_game};
use super::board;
use super::console::{print_line, print_wrapped};

/// Show how the machine decides in a position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ajedrecista explain 8/8/1k6/8/R7/8/5K2/8 w - - 0 1")]
pub struct Arguments {
    /// The position, in quotes or not
    #[arg(required = true)]
    fen: Vec<String>,
    /// Print JSON instead
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: StrategyArgs,
}

pub fn run(arguments: &Arguments, language: Language) -> Result<()> {
    let game = parse_game(&arguments.fen, language)?;
    let (mut engine, strategy) = (Engine::new(), arguments.common.strategy(language)?);
    let explanation = Explanation::new(&mut engine, &game, strategy)?;
    let comparison = Comparison::new(&mut engine, &game, strategy);
    if arguments.json {
        let mut json = to_json(&explanation, &comparison, language);
        let census = engine.census(strategy.list());
        json["list_mates"] =
            json!({ "won": census.won().position_count, "of": census.position_count() });
        print_line(&format!("{json:#}"))?;
    } else {
        print_explanation(&explanation, &comparison, language)?;
    }
    Ok(())
}

fn print_explanation(
    explanation: &Explanation,
    comparison: &Comparison,
    language: Language,
) -> io::Result<()> {
    let (decision, position) = (&explanation.decision, &explanation.game.start);
    let list = decision.strategy.list();
    print_line(&format!(
        "{}\n{}\n",
        board::render_board(position, None, list, language),
        fen(position)
    ))?;
    let evaluations = list.trace(position);
    if !evaluations.is_empty() {
        print_line(&(language.translate(Message::ListTitle) + ":"))?;
        evaluations.iter().try_for_each(|evaluation| {
            print_wrapped(&format!("  {}", language.format_evaluation(evaluation)))
        })?;
        print_line("")?;
    }
    print_line(&language.format_player_move(position, decision))?;
    print_wrapped(&format!("  {}\n", language.format_decision(decision)))?;
    if let Some(mate) = decision.line.mate {
        print_wrapped(&language.translate(Message::LongestGame {
            length: mate.unsigned_abs(),
            against: decision.strategy,
        }))?;
        print_moves(&explanation.game.moves, language)?;
    }
    if let Some(game @ ExplainedGame { failure: Some(failure), .. }) = &explanation.refutation {
        print_wrapped(&language.translate(Message::RefutationTitle(failure.flaw)))?;
        print_moves(&game.moves, language)?;
        if let Some(last) = game.moves.last() {
            print_line(
                &board::render_board(&last.position_after(), Some(last.played), list, language)
                    .to_string(),
            )?;
        }
        print_wrapped(&(language.format_bare_game_end(*failure) + "\n"))?;
    }
    let columns = language.format_comparison(comparison);
    let [names, lengths] = [0, 1].map(|row| {
        columns.iter().map(|cells| format!("{:>11}", cells[row])).collect::<Vec<_>>().concat()
    });
    print_line(&format!(
        "{:<13}{names}\n{:<13}{lengths}",
        language.translate(Message::MovesToMate),
        ""
    ))
}

/// Prints one row per full move: the attacker's move, its label and the reply.
pub fn print_moves(moves: &[ExplainedMove], language: Language) -> io::Result<()> {
    let labels = moves.iter().map(|ply| ply.label).chain([Label::OffList]);
    let max_label_width =
        labels.map(|label| language.translate(Message::Heading(label)).chars().count()).max();
    let width = max_label_width.unwrap_or(0) + 2;
    let mut row = String::new();
    for ply in moves {
        if ply.label == Label::Defence {
            print_line(&format!(
                "{row:0$}{1}",
                width + 15,
                language.format_san(&ply.before, ply.played)
            ))?;
            row.clear();
        } else {
            let label = language.translate(Message::Heading(ply.label));
            row = format!(
                "  {:<12} {label:width$}",
                language.format_numbered_move(&ply.before, ply.played)
            );
        }
    }
    if !row.is_empty() {
        print_line(&row)?;
    }
    print_line("")
}

fn to_json(explanation: &Explanation, comparison: &Comparison, language: Language) -> Value {
    let Explanation { decision, game, refutation, .. } = explanation;
    let evaluations = decision.strategy.list().trace(&game.start);
    let condition = |evaluation: &RuleEvaluation| json!({ "rule": evaluation.rule.label(), "holds": evaluation.matched, "text": language.format_evaluation(evaluation) });
    let mut lengths = Map::from_iter([("list".into(), comparison.bare_moves_to_mate.into())]);
    for &(strategy, moves) in &comparison.strategies {
        if strategy.policy().guarantees_mate() {
            lengths.insert(strategy.name().to_lowercase(), moves.into());
        }
    }
    let refutation = refutation.as_ref().and_then(|game| {
        let failure = game.failure?;
        Some(json!({ "line": game_to_json(game), "end": failure.flaw.json_key(), "text": language.format_bare_game_end(failure) }))
    });
    let moves = game_to_json(game);
    json!({
        "fen": fen(&game.start),
        "rook_side": decision.attacker.to_string(),
        "strategy": decision.strategy.name(),
        "rules": decision.strategy.custom_list().map(|list| list.to_string()),
        "measured": features_to_json(explanation, evaluations.first()),
        "conditions": evaluations.iter().map(condition).collect::<Value>(),
        "move": moves[0],
        "reason": format!("{}: {}", decision.reason.label(), language.format_reason(decision)),
        "mate": decision.line.mate,
        "line": moves,
        "lengths": lengths,
        "refutation": refutation,
    })
}

fn features_to_json(
    Explanation { decision, features, .. }: &Explanation,
    evaluation: Option<&RuleEvaluation>,
) -> Value {
    let files = |zone: Zone| zone.coordinate_range(Axis::Rank);
    let mut measured = json!({
        "rook_zone": features.rook_zone.map(files),
        "lone_king_zone": features.lone_king_zone.map(files),
        "rook_ranks": features.rook_ranks,
        "king_ranks": features.king_ranks,
        "king_files": features.king_files,
    });
    if let Some(fence) = evaluation.and_then(|evaluation| evaluation.fence) {
        measured["fence"] = if fence.axis == Axis::Rank { "rank" } else { "file" }.into();
        measured["room"] = fence.room.into();
    }
    if let Some(size) = evaluation.and_then(|evaluation| evaluation.box_size)
        && decision.strategy.list().uses_term(GlossaryTerm::Box)
    {
        measured["box"] = size.into();
    }
    measured
}

fn game_to_json(game: &ExplainedGame) -> Value {
    let move_to_json = |ply: &ExplainedMove| {
        json!({
            "uci": ply.played.to_uci(CastlingMode::Standard).to_string(),
            "san": SanPlus::from_move(ply.before.clone(), ply.played).to_string(),
            "label": ply.label.as_str(),
        })
    };
    game.moves.iter().map(move_to_json).collect()
}
