//! Formats decisions, reviews, list entries and position errors.

use std::fmt::{self, Display, Formatter};

use shakmaty::{Chess, Color, Move, Position};

use super::language::Language::{self, English};
use super::message::Message as M;
use crate::engine::rules::metadata::FeatureKind;
use crate::lesson::Comparison;
use crate::text::{normalize_whitespace, quote};
use crate::{
    Adherence, Axis, Decision, Failure, GameError, GlossaryTerm, Label, List, ListEntry, ListError,
    NoMove, OffListGoal, Order, Outlook, Policy, PositionFault, Reason, Review, Rule,
    RuleEvaluation, Strategy, Summary, Verdict, Zone,
};

/// A move with the data that its sentence needs.
struct MoveRationale {
    attacker: Color,
    strategy: Strategy,
    played: Move,
    reason: Reason,
    goal: Option<OffListGoal>,
}

impl Language {
    /// Formats a decision for a user: a plain-language heading, then its sentence.
    pub fn format_decision(self, decision: &Decision) -> String {
        self.translate(M::PlainHeading(decision.reason.into()))
            + ": "
            + &self.format_reason(decision)
    }

    /// The sentence of a decision, without its label.
    pub fn format_reason(self, decision: &Decision) -> String {
        let Decision { attacker, strategy, reason, goal, .. } = *decision;
        let played = decision.best_move();
        self.format_rationale(&MoveRationale { attacker, strategy, played, reason, goal })
    }

    fn format_rationale(self, rationale: &MoveRationale) -> String {
        let MoveRationale { attacker, strategy, played, reason, goal } = *rationale;
        let move_clause = || self.translate(M::MoveDescription(played));
        match reason {
            Reason::Rule(order @ Order { rule, role, to, axis, .. }) => {
                let condition = self.translate(M::Condition { rule, axis, lone: Some(!attacker) });
                let mut action = format!("{} {to}", self.translate(M::Action { rule, role }));
                // The aim is guaranteed only in the lists that mate from every position.
                if [List::Completed, List::Box].contains(&strategy.list()) {
                    action.extend([" ", &self.translate(M::RulePurpose(order))]);
                }
                self.translate(M::CauseAndEffect { cause: &condition, effect: &action })
            }
            Reason::OffList(failure) => {
                let goal = goal.map(|goal| self.translate(M::Purpose(goal)));
                self.translate(M::CauseAndEffect {
                    cause: &self.format_failure(failure),
                    effect: &(move_clause() + &goal.unwrap_or_default()),
                })
            }
            Reason::Defence(outlook @ Outlook::RookCaptured) => self.translate(M::Outlook(outlook)),
            Reason::Defence(Outlook::Mate(length)) => {
                move_clause() + &self.translate(M::DefenceLength { length, against: strategy })
            }
            Reason::Perfect(outlook) | Reason::Defence(outlook) => {
                move_clause() + "; " + &self.translate(M::Outlook(outlook))
            }
        }
    }

    /// Formats a review as `LABEL: sentence`, followed by the verdict. Under Perfect, a suboptimal
    /// move gets only the verdict.
    pub fn format_review(self, review: &Review) -> String {
        self.format_review_with_heading(M::Heading(review.label_kind()), review)
    }

    /// [`Self::format_review`] with a plain-language heading instead of the label.
    pub(super) fn format_plain_review(self, review: &Review) -> String {
        self.format_review_with_heading(M::PlainHeading(review.label_kind()), review)
    }

    fn format_review_with_heading(self, heading: M, review: &Review) -> String {
        let Review { attacker, strategy, played, adherence, verdict, .. } = *review;
        let is_perfect = matches!(adherence, Adherence::Matches(Reason::Perfect(_), _));
        let rationale = match adherence {
            Adherence::Matches(Reason::OffList(_), _)
            | Adherence::IgnoresOrder(_)
            | Adherence::OffList(_)
            | Adherence::AfterGameEnd
                if verdict == Verdict::Mates =>
            {
                None
            }
            _ if is_perfect && !matches!(verdict, Verdict::Fastest(_)) => None,
            Adherence::Matches(reason, goal) => Some(self.format_rationale(&MoveRationale {
                attacker,
                strategy,
                played,
                reason,
                goal,
            })),
            Adherence::IgnoresOrder(order) => Some(self.format_order(order)),
            Adherence::OffList(failure) => Some(self.format_failure(failure)),
            Adherence::AfterGameEnd => Some(self.translate(M::SeventyFiveMoveRule)),
        };
        let mut text = String::with_capacity(256);
        if !is_perfect
            || matches!(verdict, Verdict::Mates | Verdict::Fastest(_) | Verdict::NoWinLeft)
        {
            text.extend([&self.translate(heading), ": "]);
        }
        let [verdict_text, better] = self.format_verdict(review);
        for (index, clause) in [rationale, verdict_text, better].iter().flatten().enumerate() {
            text.extend([if index == 0 { "" } else { "; " }, clause]);
        }
        text
    }

    /// The verdict clause, and the clause that names a better move.
    fn format_verdict(self, review: &Review) -> [Option<String>; 2] {
        let best = &self.format_move_name(review.best);
        let outlook = |outlook| self.translate(M::Outlook(outlook));
        let (verdict_text, better) = match review.verdict {
            Verdict::Mates => (Some(M::NoMove(NoMove::Checkmate)), None),
            // Strategies are suboptimal by design, so their own moves are not graded.
            Verdict::Fastest(_) if review.matches_strategy => (None, None),
            Verdict::Lengthens { .. } if review.matches_strategy => {
                (None, Some(M::PerfectPlayPrefers(best)))
            }
            Verdict::Fastest(length) => (Some(M::PerfectPlay(length)), None),
            Verdict::Lengthens { from, to } => {
                (Some(M::Lengthens { from, to }), Some(M::IsFaster(best)))
            }
            Verdict::GivesUpWin(draw) => {
                (Some(M::GivesUpWin(&outlook(draw))), Some(M::KeepsWin(best)))
            }
            Verdict::NoWinLeft => (Some(M::NoWinLeft), None),
            Verdict::Resists => (None, None),
            Verdict::Shortens(length) => (Some(M::BestDefence { length, best }), None),
            Verdict::MissesDraw(draw) => (Some(M::MissesDraw { draw: &outlook(draw), best }), None),
        };
        let better = if review.misses_mate { Some(M::MissesMate(best)) } else { better };
        [verdict_text, better].map(|message| message.map(|message| self.translate(message)))
    }

    /// A one-line summary of an endgame, for a PGN comment.
    pub fn format_summary_comment(self, summary: Summary) -> String {
        self.translate(M::SummaryComment(summary))
    }

    /// A rule's condition and move.
    pub fn format_rule(self, rule: Rule, axis: Axis) -> [String; 2] {
        [M::Condition { rule, axis, lone: None }, M::RuleMove { rule, axis }]
            .map(|message| self.translate(message))
    }

    /// The translated name of a list entry.
    pub fn format_entry_name(self, entry: ListEntry) -> String {
        self.translate(match entry {
            ListEntry::Rule(rule) => M::RuleName(rule),
            ListEntry::Turn => M::TurnName,
        })
    }

    /// The translated names of a list's entries.
    pub fn format_list(self, list: List) -> String {
        list.rows()
            .iter()
            .map(|&entry| self.format_entry_name(entry))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Parses a list whose entries may be named in any language.
    ///
    /// # Errors
    ///
    /// A message in this language, if a name is unknown or duplicated.
    pub fn parse_list(self, text: &str) -> Result<List, String> {
        let find_entry = |name: &str| {
            ListEntry::all().find(|&entry| {
                let mut names =
                    Self::ALL.into_iter().map(|language| language.format_entry_name(entry));
                names.any(|translated| translated.eq_ignore_ascii_case(name))
            })
        };
        List::parse_with(text, find_entry).map_err(|error| self.format_list_error(&error))
    }

    /// The legend of a list: the definition of each term that its rules use.
    pub fn format_legend(self, list: List) -> String {
        let mut sentences = vec![
            self.translate(M::FirstRuleDecides),
            self.translate(M::Definition(GlossaryTerm::Lines)),
        ];
        for &entry in list.rows() {
            self.append_new_definitions(entry, &mut sentences);
        }
        if list.uses_term(GlossaryTerm::Zone) && list.uses_term(GlossaryTerm::Fence) {
            sentences.push(self.translate(M::ZonesAreDotted));
        }
        if list.rules().any(|rule| !List::Original.contains(rule)) {
            sentences.push(self.translate(M::RuleAttribution));
        }
        sentences.join(" ")
    }

    /// Appends the definitions for `entry` that `definitions` lacks, and returns the new ones.
    pub fn append_new_definitions(
        self,
        entry: ListEntry,
        definitions: &mut Vec<String>,
    ) -> &[String] {
        let first_new = definitions.len();
        for sentence in entry.terms().iter().map(|&term| self.translate(M::Definition(term))) {
            if !definitions.contains(&sentence) {
                definitions.push(sentence);
            }
        }
        &definitions[first_new..]
    }

    /// A rule's condition, its result and the features that it used.
    pub fn format_evaluation(self, evaluation: &RuleEvaluation) -> String {
        let condition = self.translate(M::Condition {
            rule: evaluation.rule,
            axis: evaluation.axis,
            lone: Some(!evaluation.attacker),
        });
        let result = self.translate(M::RuleEvaluation {
            rule: &self.format_rule_heading(evaluation.rule),
            condition: &condition,
            holds: evaluation.matched,
        });
        format!("{result} ({})", self.format_features(evaluation))
    }

    /// The features of a rule evaluation, such as the rank distance between the kings.
    pub fn format_features(
        self,
        &RuleEvaluation { rule, fence, axis, box_size, features, rook, .. }: &RuleEvaluation,
    ) -> String {
        let zone = |zone: Option<Zone>| zone.map(|zone| zone.coordinate_range(axis));
        let rook_coordinate = |axis| match axis {
            Axis::Rank => rook.rank().char(),
            Axis::File => rook.file().char(),
        };
        let rook_distance = self.translate(M::RookDistance { ranks: features.rook_ranks, axis });
        let king_distance =
            |files| self.translate(M::KingDistance { ranks: features.king_ranks, files, axis });
        match rule.metadata().feature {
            FeatureKind::Fence => self.translate(fence.map_or(M::NoFence, |fence| M::FenceOn {
                fence,
                name: rook_coordinate(fence.axis),
            })),
            FeatureKind::Box => self.translate(box_size.map_or(M::NoBox, M::BoxSize)),
            FeatureKind::RookFile => self.translate(M::RookOn {
                axis: axis.perpendicular(),
                name: rook_coordinate(axis.perpendicular()),
            }),
            FeatureKind::Zones => self.translate(M::Zones {
                rook: zone(features.rook_zone),
                king: zone(features.lone_king_zone),
            }),
            FeatureKind::RookDistance => rook_distance,
            FeatureKind::RankDistances => rook_distance + ", " + &king_distance(None),
            FeatureKind::WaitingMove if !features.rook_can_wait => {
                rook_distance
                    + &self.translate(M::CannotWait(axis))
                    + ", "
                    + &king_distance(Some(features.king_files))
            }
            FeatureKind::AllDistances | FeatureKind::WaitingMove => {
                rook_distance + ", " + &king_distance(Some(features.king_files))
            }
        }
    }

    /// The columns of the comparison table, as `[strategy name, mate length]`.
    pub fn format_comparison(self, comparison: &Comparison) -> Vec<[String; 2]> {
        let format_dtm = |dtm: Option<u16>| {
            dtm.map_or_else(|| self.translate(M::NoMate), |moves| moves.to_string())
        };
        let bare = [
            self.translate(if comparison.custom_list.is_some() {
                M::CustomList
            } else {
                M::ListOf1912
            }),
            format_dtm(comparison.bare_moves_to_mate.map(u16::from)),
        ];
        // Most strategies are named after their list, which a custom list has replaced.
        let name = |strategy: Strategy| match strategy.policy() {
            _ if comparison.custom_list.is_none() => Some(M::StrategyName(strategy.preset())),
            Policy::IgnoreList => Some(M::StrategyName(strategy.preset())),
            Policy::FewestOffListMoves => Some(M::WithHelp),
            Policy::AlwaysFollowList | Policy::ShortestMate => None,
        };
        let strategies = comparison.strategies.iter();
        let strategies = strategies.filter_map(|&(strategy, moves)| {
            Some([self.translate(name(strategy)?), format_dtm(moves)])
        });
        [bare].into_iter().chain(strategies).collect()
    }

    /// The failure at the end of a game against a bare list.
    pub fn format_bare_game_end(self, Failure { flaw, order, dtm }: Failure) -> String {
        let order_text = &order.map_or_default(|order| self.format_order(order));
        self.translate(M::BareGameEnd { flaw, length: dtm.unwrap_or(0), order_text })
    }

    /// A list parse error, with the valid names.
    pub fn format_list_error(self, error: &ListError) -> String {
        let entry_names = &ListEntry::all()
            .map(|entry| self.format_entry_name(entry))
            .collect::<Vec<_>>()
            .join(" ");
        match error {
            ListError::Unknown(name) => {
                self.translate(M::UnknownRow { name: &quote(name), rows: entry_names })
            }
            ListError::Duplicate(name) => {
                self.translate(M::RepeatedRow { name: &quote(name), rows: entry_names })
            }
        }
    }

    /// A text description of a position, for screen readers.
    pub fn format_position(self, position: &Chess) -> String {
        let pieces = position
            .board()
            .iter()
            .map(|(square, piece)| format!("{} {square}", self.translate(M::PieceName(piece))));
        self.translate(M::PositionDescription {
            pieces: &pieces.collect::<Vec<_>>().join(", "),
            turn: position.turn(),
        })
    }

    /// The error for the invalid position `text`.
    pub fn format_position_fault(self, text: &str, fault: &PositionFault) -> String {
        let text = &quote(&normalize_whitespace(text));
        match *fault {
            PositionFault::Syntax(ref error) => self.translate(M::NotAFen { text, error }),
            PositionFault::Illegal(kinds) => self.translate(M::IllegalPosition { text, kinds }),
            PositionFault::NoMove(NoMove::NotKrk) => self.translate(M::NotKrk(text)),
            PositionFault::NoMove(no_move) => {
                self.translate(M::NoMoveIn { text, why: &self.format_no_move(no_move) })
            }
        }
    }

    pub(super) fn format_failure(self, Failure { flaw, order, dtm }: Failure) -> String {
        let order_text = order.map_or_default(|order| self.format_order(order) + ", ");
        order_text + &self.translate(M::Flaw { flaw, length: dtm.unwrap_or(0) })
    }

    fn format_order(self, Order { rule, role, to, .. }: Order) -> String {
        self.translate(M::WouldPlay {
            rule: &self.format_rule_heading(rule),
            list_move: &self.translate(M::Move { role, to, is_capture: false }),
        })
    }

    /// A move as it appears in a sentence.
    pub(super) fn format_move_name(self, played: Move) -> String {
        if played.is_castle() {
            return self.format_move(played);
        }
        self.translate(M::Move {
            role: played.role(),
            to: played.to(),
            is_capture: played.is_capture(),
        })
    }

    fn format_no_move(self, no_move: NoMove) -> String {
        let label = if no_move == NoMove::NotKrk { Label::NotKrk } else { Label::GameOver };
        self.prepend_label(label, &self.translate(M::NoMove(no_move)))
    }

    pub(super) fn format_rule_heading(self, rule: Rule) -> String {
        self.translate(M::Heading(Label::Rule(rule)))
    }

    fn prepend_label(self, label: Label, sentence: &str) -> String {
        self.translate(M::Heading(label)) + ": " + sentence
    }
}

/// The library's types display in English.
macro_rules! display {
    ($($kind:ty: |$value:ident| $text:expr;)*) => {$(
        impl Display for $kind {
            fn fmt(&self, f: &mut Formatter) -> fmt::Result {
                let $value = self;
                f.write_str(&$text)
            }
        }
    )*};
}

display! {
    Decision: |decision| English.prepend_label(decision.reason.into(), &English.format_reason(decision));
    Review: |review| English.format_review(review);
    RuleEvaluation: |evaluation| English.format_evaluation(evaluation);
    Order: |order| English.format_order(*order);
    Failure: |failure| English.format_failure(*failure);
    Outlook: |outlook| English.translate(M::Outlook(*outlook));
    ListError: |error| English.format_list_error(error);
    NoMove: |no_move| English.format_no_move(*no_move);
    GameError: |error| match error {
        GameError::Position(text, fault) => English.format_position_fault(text, fault),
        GameError::InvalidMoveSyntax(text) => English.translate(M::NotAUciMove(&quote(text))),
        GameError::IllegalMove(text, fen) => English.translate(M::IllegalUciMove { text: &quote(text), fen }),
    };
}

impl std::error::Error for NoMove {}

impl std::error::Error for GameError {}

impl std::error::Error for ListError {}
