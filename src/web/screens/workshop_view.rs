//! Renders the Workshop: the challenge, the win count and the editable rules.

use std::cmp::Ordering;

use super::workshop::{ListEvaluation, WorkshopScreen, initial_list};
use crate::i18n::{Message, StyledText, TextStyle};
use crate::lesson::{Challenge, Shortfall};
use crate::proof::Census;
use crate::web::action::{Action, WorkshopAction};
use crate::web::context::Context;
use crate::web::view::{
    Button, Choice, Menu, RuleEditorRow, RuleEditorView, ScreenBody, ScreenView, Setting, Titled,
};
use crate::{Axis, Flaw, ListEntry, Rule};

impl WorkshopScreen {
    pub fn render(&self, can_restore: bool, context: &Context) -> ScreenView {
        let (list, start) = (self.current.list, initial_list(self.challenge));
        let hints = self.challenge.map_or_default(|challenge| format_hints(challenge, context));
        let has_more_hints = self.hint_count < hints.len();
        let button =
            |label, action| context.build_button("onward", label, Action::Workshop(action));
        let primary_button = match self.challenge.map(Challenge::next) {
            None => {
                button(Message::FirstChallenge, WorkshopAction::StartChallenge(Challenge::ALL[0]))
            }
            Some(Some(next)) if self.is_met() => {
                button(Message::NextChallenge, WorkshopAction::StartChallenge(next))
            }
            Some(_) => {
                button(Message::HintButton, WorkshopAction::Hint).with_enabled(has_more_hints)
            }
        };
        let shown_hints = hints.into_iter().take(self.hint_count);
        let task =
            context.translate(self.challenge.map_or(Message::WorkshopTask, Message::ChallengeTask));
        ScreenView {
            messages: shown_hints
                .map(|text| StyledText {
                    prefix: context.translate(Message::Hint),
                    text,
                    style: TextStyle::Plain,
                })
                .map(Into::into)
                .collect(),
            actions: vec![context.build_undo_button(can_restore), primary_button],
            settings: vec![self.build_challenge_menu(context)],
            secondary_actions: vec![
                context.build_button(
                    "against",
                    Message::PlayAgainstRules,
                    Action::Workshop(WorkshopAction::Play),
                ),
                context
                    .build_button("reset", Message::ResetRules, Action::ChangeList(start))
                    .with_enabled(list != start),
            ],
            is_busy: self.is_busy(),
            ..ScreenView::new(task, ScreenBody::Workshop { editor: self.render_editor(context) })
        }
    }

    fn is_met(&self) -> bool {
        self.check_challenge() == Some(Ok(()))
    }

    fn format_advice(&self, context: &Context) -> String {
        let name = |row| context.language.format_entry_name(row);
        match self.check_challenge() {
            Some(Err(Shortfall::ForbiddenRow(row))) => {
                context.translate(Message::ForbiddenRow(&name(row)))
            }
            Some(Err(Shortfall::MisplacedRow(row))) => {
                context.translate(Message::MisplacedRow(&name(row)))
            }
            Some(Err(Shortfall::UnusedRule(rule))) => {
                context.translate(Message::UnusedRule(&name(ListEntry::Rule(rule))))
            }
            Some(Err(Shortfall::TooManyRules(count))) => {
                context.translate(Message::TooManyRules(count))
            }
            // The win count shows that there are too few wins.
            Some(Err(Shortfall::TooFewWins) | Ok(())) | None => String::new(),
        }
    }

    fn build_challenge_menu(&self, context: &Context) -> Setting {
        let choice =
            |value, label, action| Choice { value, label, action: Action::Workshop(action) };
        let free = choice(
            String::new(),
            context.translate(Message::NoChallenge),
            WorkshopAction::LeaveChallenge,
        );
        let challenges = Challenge::ALL.map(|challenge| {
            let label = format!(
                "{}. {}",
                challenge.number(),
                context.translate(Message::ChallengeName(challenge))
            );
            choice(challenge.number().to_string(), label, WorkshopAction::StartChallenge(challenge))
        });
        let selected = self.challenge.map_or_default(|challenge| challenge.number().to_string());
        context.build_menu(
            "challenge",
            Message::ChallengeLabel,
            [free].into_iter().chain(challenges),
            selected,
        )
    }

    fn render_editor(&self, context: &Context) -> RuleEditorView {
        let list = self.current.list;
        // The previous census stays visible while the next is computed, so that the layout is stable.
        let census =
            self.current.census.as_ref().or_else(|| self.previous.as_ref()?.census.as_ref());
        let (won, position_count) =
            census.map_or((0, 0), |census| (census.won().position_count, census.position_count()));
        let allowed_rows =
            self.challenge.map_or_else(|| ListEntry::all().collect(), Challenge::allowed_rows);
        let mut defined_terms = Vec::new();
        let mut describe = |&row: &ListEntry| self.render_row(row, &mut defined_terms, context);
        let unused_rows = allowed_rows.rows().iter().filter(|row| !list.rows().contains(row));
        let format_number = |positions| context.language.format_number(positions);
        RuleEditorView {
            win_count: census.map_or("…".into(), |_| format_number(won)),
            caption: census.map_or_default(|_| {
                context.translate(Message::MatesFrom(&format_number(position_count)))
            }),
            percent: 100 * won / position_count.max(1),
            status: self.describe_change(context).map(Into::into),
            advice: self.format_advice(context),
            rows: Titled {
                title: context.translate(Message::YourRules),
                items: list.rows().iter().map(&mut describe).collect(),
            },
            unused_rows: Titled {
                title: context.translate(Message::SpareRules),
                items: unused_rows.map(describe).collect(),
            },
            longest_mate: census
                .and_then(|census| census.won().max_dtm)
                .map_or_default(|moves| context.translate(Message::LongestMate(moves))),
            failures: Titled {
                title: context.translate(Message::FailuresTitle),
                items: census.map_or_default(|census| build_failure_buttons(census, context)),
            },
        }
    }

    /// How the last change affected the win count, and whether the challenge is met.
    fn describe_change(&self, context: &Context) -> Option<StyledText> {
        let won =
            |evaluation: &ListEvaluation| Some(evaluation.census.as_ref()?.won().position_count);
        let (current, previous) = (won(&self.current)?, self.previous.as_ref().and_then(won));
        let (style, text) = previous.map_or((TextStyle::Plain, String::new()), |previous| {
            let positions = &context.language.format_number(current.abs_diff(previous));
            match current.cmp(&previous) {
                Ordering::Greater => {
                    (TextStyle::Success, context.translate(Message::ChangeWon(positions)))
                }
                Ordering::Less => {
                    (TextStyle::Error, context.translate(Message::ChangeLost(positions)))
                }
                Ordering::Equal => (TextStyle::Plain, context.translate(Message::ChangeNeutral)),
            }
        });
        Some(if self.is_met() {
            StyledText {
                prefix: context.translate(Message::ChallengeMet),
                text,
                style: TextStyle::Success,
            }
        } else {
            StyledText::new(style, text)
        })
    }

    /// `defined_terms` holds the definitions shown under earlier rows.
    fn render_row(
        &self,
        row: ListEntry,
        defined_terms: &mut Vec<String>,
        context: &Context,
    ) -> RuleEditorRow {
        let language = context.language;
        let [condition, instruction] = match row {
            ListEntry::Rule(rule) => language.format_rule(rule, Axis::Rank),
            ListEntry::Turn => {
                [Message::TurnCondition, Message::TurnAction].map(|part| language.translate(part))
            }
        };
        let fire_count = match (row, &self.current.census) {
            (ListEntry::Rule(rule), Some(census)) if self.current.list.contains(rule) => {
                Some(census.match_count(rule))
            }
            _ => None,
        };
        RuleEditorRow {
            name: language.format_entry_name(row),
            position: self.build_position_menu(row, context),
            condition,
            instruction,
            definitions: language.append_new_definitions(row, defined_terms).join(" "),
            never_fires: fire_count == Some(0),
            note: match fire_count {
                None if row == ListEntry::Rule(Rule::A) => context.translate(Message::SameAsMate),
                None if row == ListEntry::Turn => context.translate(Message::TurnIsNoRule),
                None => String::new(),
                Some(0) => context.translate(Message::NeverFires),
                Some(positions) => {
                    context.translate(Message::FiresIn(&language.format_number(positions)))
                }
            },
        }
    }

    /// The menu that puts a row at the top, below any other row, or out of the list.
    fn build_position_menu(&self, row: ListEntry, context: &Context) -> Menu {
        let rows = self.current.list.rows();
        let others: Vec<ListEntry> = rows.iter().copied().filter(|&other| other != row).collect();
        let choice = |value: &str, label, list| Choice {
            value: value.into(),
            label: context.translate(label),
            action: Action::ChangeList(list),
        };
        let build_choice_at = |index: usize| {
            let (above, below) = others.split_at(index);
            let list = [above, &[row], below].concat().into_iter().collect();
            match above.last() {
                Some(&last) => {
                    let label = context
                        .translate(Message::BelowRule(&context.language.format_entry_name(last)));
                    Choice { value: last.name().into(), label, action: Action::ChangeList(list) }
                }
                None => choice("top", Message::AtTheTop, list),
            }
        };
        let mut choices: Vec<Choice> = (0..=others.len()).map(build_choice_at).collect();
        choices.push(choice("out", Message::NotInUse, others.iter().copied().collect()));
        let index = rows.iter().position(|&other| other == row).unwrap_or(choices.len() - 1);
        Menu {
            name: row.name(),
            label: context
                .translate(Message::PositionOfRule(&context.language.format_entry_name(row))),
            selected: choices[index].value.clone(),
            choices,
        }
    }
}

/// A challenge's hints, from a question to an answer.
fn format_hints(challenge: Challenge, context: &Context) -> Vec<String> {
    let answer = &context.language.format_list(challenge.solution());
    [Message::FirstHint(challenge), Message::SecondHint(challenge), Message::LastHint(answer)]
        .map(|hint| context.translate(hint))
        .into()
}

/// A button for each way in which the list fails somewhere, which opens an example.
fn build_failure_buttons(census: &Census, context: &Context) -> Vec<Button> {
    let flaws = Flaw::IN_CENSUS.into_iter().filter(|&flaw| census.failed(flaw).position_count > 0);
    let button = |flaw: Flaw| {
        let positions = &context.language.format_number(census.failed(flaw).position_count);
        let label = Message::FailsIn { positions, flaw };
        context.build_button(
            flaw.json_key(),
            label,
            Action::Workshop(WorkshopAction::Example(flaw)),
        )
    };
    flaws.map(button).collect()
}
