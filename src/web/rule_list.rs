//! Builds the view of a decision list, with each rule's outcome for one move.

use shakmaty::Chess;

use super::view::{RuleItem, RuleList, RuleOutcome};
use crate::i18n::{Language, Message};
use crate::lesson::ExplainedMove;
use crate::{Fence, Label, List, RuleEvaluation};

impl RuleList {
    /// The rules with their outcomes for `traced_move`. Without one they have no outcomes, and are
    /// worded for `position`.
    pub fn new(
        list: List,
        traced_move: Option<&ExplainedMove>,
        position: &Chess,
        language: Language,
    ) -> Self {
        let Some(ExplainedMove { before, played, label, .. }) = traced_move else {
            let fence = list.trace(position).first().and_then(|evaluation| evaluation.fence);
            return Self::from_evaluations(list, &[], fence, language);
        };
        let mut rules = Self::for_position(list, before, language);
        rules.title = language
            .translate(Message::TraceTitle(&language.format_numbered_move(before, *played)));
        for (item, rule) in rules.items.iter_mut().zip(list.rules()) {
            if item.outcome == RuleOutcome::Fires && *label != Label::Rule(rule) {
                item.outcome = RuleOutcome::Overruled;
                item.answer = language.translate(Message::RuleOverruled);
            }
        }
        rules
    }

    /// The rules with their outcomes in `position`, whichever move is played there.
    pub fn for_position(list: List, position: &Chess, language: Language) -> Self {
        let evaluations = list.trace(position);
        let rules = Self::from_evaluations(
            list,
            &evaluations,
            evaluations.first().and_then(|evaluation| evaluation.fence),
            language,
        );
        Self { title: language.translate(Message::ListOnBoard), ..rules }
    }

    fn from_evaluations(
        list: List,
        evaluations: &[RuleEvaluation],
        fence: Option<Fence>,
        language: Language,
    ) -> Self {
        let build_item = |rule| {
            let evaluation = evaluations.iter().find(|evaluation| evaluation.rule == rule);
            let (outcome, answer) = match evaluation {
                None => (RuleOutcome::Untested, String::new()),
                Some(evaluation) if evaluation.matched => {
                    (RuleOutcome::Fires, language.translate(Message::RuleFires))
                }
                Some(_) => (RuleOutcome::Fails, language.translate(Message::RuleFails)),
            };
            let [condition, action] = language.format_rule(rule, list.get_rule_axis(rule, fence));
            RuleItem {
                name: language.translate(Message::RuleName(rule)),
                condition,
                action,
                outcome,
                answer,
                measured: evaluation
                    .map_or_default(|evaluation| language.format_features(evaluation)),
            }
        };
        Self {
            title: language.translate(Message::ListTitle),
            items: list.rules().map(build_item).collect(),
            legend: language.format_legend(list),
            is_primary: false,
        }
    }
}
