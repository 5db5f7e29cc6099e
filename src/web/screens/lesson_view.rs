//! Renders a lesson: its board, messages and controls.

use shakmaty::Position;

use super::lesson::{HISTORICAL_STARTS, LessonScreen};
use crate::i18n::{Message, StyledText, TextStyle};
use crate::lesson::{Event, MAX_ILLEGAL_MOVES, MAX_NAME_LENGTH, Mode, Step, Termination};
use crate::web::action::{Action, LessonAction};
use crate::web::context::Context;
use crate::web::diagram::move_square_names;
use crate::web::view::{Button, Choice, Diagram, Lamps, RuleList, ScreenBody, ScreenView, Setting};
use crate::{List, historical_start};

impl LessonScreen {
    pub fn render(&self, can_restore: bool, context: &Context) -> ScreenView {
        let lesson = &self.lesson;
        let (mode, is_in_progress) = (lesson.mode(), lesson.termination().is_none());
        let button =
            |name, label, action| context.build_button(name, label, Action::Lesson(action));
        let new_label = match (mode.goal(), lesson.step()) {
            (None, _) => Message::NewButton,
            (_, step) if context.progress.next_step(lesson) != step => Message::NextStepButton,
            (_, Some(_)) if !is_in_progress => Message::NextGameButton,
            _ => Message::AnotherButton,
        };
        let saves_last_game = can_restore && !lesson.is_started();
        let save_label =
            if saves_last_game { Message::SaveLastButton } else { Message::SaveButton };
        let mut secondary_actions = vec![
            button("resign", Message::ResignButton, LessonAction::Resign)
                .with_enabled(is_in_progress),
            context.build_explain_button(is_in_progress),
            context.build_button("save", save_label, Action::Save),
        ];
        secondary_actions.extend(self.rules.map(|_| {
            context.build_button("own", Message::BuiltInRulesButton, Action::ClearCustomList)
        }));
        secondary_actions.extend(self.build_erase_buttons(context));
        let mut messages = self.build_messages(context);
        if saves_last_game && mode.goal().is_none() {
            messages.push(StyledText::new(
                TextStyle::Detail,
                context.translate(Message::UndoBringsBack),
            ));
        }
        let body = ScreenBody::Lesson {
            board: self.render_board(context),
            lamps: (mode == Mode::Defend).then(|| Lamps {
                label: context.translate(Message::LampsLit(lesson.illegal_move_count())),
                lit: (0..MAX_ILLEGAL_MOVES)
                    .map(|lamp| lamp < lesson.illegal_move_count())
                    .collect(),
            }),
            rules: self.render_rules(context),
            is_collapsed: mode == Mode::Defend,
        };
        ScreenView {
            messages: messages.into_iter().map(Into::into).collect(),
            actions: vec![
                button("hint", Message::HintButton, LessonAction::Hint)
                    .with_enabled(is_in_progress),
                context.build_undo_button(lesson.can_undo() || can_restore),
                context.build_button("new", new_label, Action::New),
            ],
            secondary_actions,
            settings: vec![
                if mode.goal().is_some() {
                    self.build_goal_menu(context)
                } else {
                    self.build_start_menu(context)
                },
                context.build_strategy_menu(lesson.strategy()),
                Setting::Name {
                    label: context.translate(Message::NameLabel),
                    text: context.name.clone(),
                    max_length: MAX_NAME_LENGTH,
                },
            ],
            footnote: self.format_footnote(context),
            ..ScreenView::new(self.format_task(context), body)
        }
    }

    /// Cancel keeps the name of the first button, and so inherits its keyboard focus.
    fn build_erase_buttons(&self, context: &Context) -> Vec<Button> {
        let button =
            |name, label, action| context.build_button(name, label, Action::Lesson(action));
        match self.lesson.step() {
            None => Vec::new(),
            Some(_) if self.is_confirming_erase => vec![
                button("start over", Message::CancelButton, LessonAction::ConfirmErase(false)),
                button("erase", Message::EraseButton, LessonAction::Erase),
            ],
            Some(_) => {
                vec![button(
                    "start over",
                    Message::StartOverButton,
                    LessonAction::ConfirmErase(true),
                )]
            }
        }
    }

    fn format_footnote(&self, context: &Context) -> String {
        match (self.lesson.step(), context.progress.best_streak()) {
            (None, _) => String::new(),
            (Some(_), 0) => context.translate(Message::PassingRules),
            (Some(_), best) => {
                context.translate(Message::PassingRules)
                    + " "
                    + &context.translate(Message::PersonalBest(best))
            }
        }
    }

    /// The task, or in its place the result, Predict's score, or the introduction for a new user.
    fn format_task(&self, context: &Context) -> String {
        let (lesson, attempt) = (&self.lesson, self.lesson.attempt());
        match (lesson.mode(), attempt.score) {
            (Mode::Predict, Some(score)) if score.total_count > 0 => {
                context.translate(Message::Score(score))
            }
            _ if lesson.termination().is_some() && lesson.step().is_none() => {
                let list_text = context
                    .language
                    .format_custom_list(lesson.strategy(), lesson.mode().goal().is_none());
                context.language.format_result(&attempt)
                    + &list_text.map_or_default(|text| format!(". {text}"))
            }
            _ if self.shows_introduction() && lesson.rules() == Some(List::Original) => {
                context.translate(Message::Tagline)
            }
            _ => context.language.format_task(lesson),
        }
    }

    fn shows_introduction(&self) -> bool {
        self.lesson.mode() == Mode::Defend && !self.is_started() && self.rules.is_none()
    }

    fn build_messages(&self, context: &Context) -> Vec<StyledText> {
        let (lesson, language) = (&self.lesson, context.language);
        let is_opening = lesson.plies().is_empty()
            && self
                .events
                .iter()
                .all(|event| matches!(event, Event::DrawWarning(_) | Event::Undone));
        // A step's title does not say what to do, so its task is repeated until a move is graded.
        let needs_task = lesson.termination().is_none()
            && !self.events.iter().any(|event| matches!(event, Event::Graded(_)));
        let task = lesson.step().filter(|_| needs_task).map(|_| {
            lesson.described_step().map_or(Message::DrillContinues, Message::StepIntroduction)
        });
        let mut messages = Vec::from_iter(
            task.map(|task| StyledText::new(TextStyle::Plain, context.translate(task))),
        );
        // The task line shows the score.
        let shown_events = self.events.iter().filter(|event| !matches!(event, Event::Score(_)));
        messages.extend(shown_events.flat_map(|event| language.format_event(event)));
        messages.extend(
            context
                .progress
                .update_for(lesson)
                .map(|update| language.format_progress_update(update)),
        );
        let advice = match (lesson.mode(), lesson.termination()) {
            (Mode::Defend, None) if self.shows_introduction() => {
                Some(Message::DragTheKing(lesson.user_color()))
            }
            (_, None) if is_opening && lesson.step().is_none_or(|step| step == Step::Mate) => {
                Some(Message::DragAPiece)
            }
            (Mode::Defend, Some(Termination::Mate)) if self.rules.is_some() => {
                Some(Message::TryFailingStart)
            }
            (Mode::Defend, Some(Termination::Mate)) => Some(Message::CanOutlast),
            _ => None,
        };
        messages.extend(
            advice.map(|message| StyledText::new(TextStyle::Detail, context.translate(message))),
        );
        messages
    }

    fn render_rules(&self, context: &Context) -> Option<RuleList> {
        let (lesson, language) = (&self.lesson, context.language);
        let (list, position) = (lesson.rules()?, lesson.game().position());
        Some(match lesson.termination() {
            Some(Termination::ListFailed(_)) => RuleList::for_position(list, position, language),
            _ => RuleList::new(list, lesson.traced_move().as_ref(), position, language),
        })
    }

    fn build_start_menu(&self, context: &Context) -> Setting {
        let choice = |value, label, action| Choice {
            value,
            label: context.translate(label),
            action: Action::Lesson(action),
        };
        let historical = HISTORICAL_STARTS.map(|(square, label)| {
            choice(square.to_string(), label, LessonAction::StartOn(square))
        });
        let anywhere = choice("anywhere".into(), Message::RandomStart, LessonAction::StartRandom);
        let mut choices: Vec<Choice> = historical.into_iter().chain([anywhere]).collect();
        choices.extend(self.rules.map(|_| {
            choice("failure".into(), Message::FailingStart, LessonAction::StartOnFailure)
        }));
        let start = Some(self.lesson.game().start());
        let index = match HISTORICAL_STARTS
            .iter()
            .position(|historical| historical_start(historical.0).as_ref() == start)
        {
            Some(index) => index,
            None if self.level.is_some() => HISTORICAL_STARTS.len(),
            None => {
                let label = context.translate(Message::GivenStart);
                choices.insert(0, Choice { value: "given".into(), label, action: Action::New });
                0
            }
        };
        let selected = choices[index].value.clone();
        context.build_menu("start", Message::StartLabel, choices, selected)
    }

    /// The steps of the course, and after them the mates in 1, 2, 3, … and any position.
    fn build_goal_menu(&self, context: &Context) -> Setting {
        let value = |step: Step| format!("step {}", step.number());
        let steps = Step::ALL.map(|step| Choice {
            value: value(step),
            label: context.language.format_step_entry(step, &context.progress),
            action: Action::Lesson(LessonAction::StartStep(step)),
        });
        let selected = self.lesson.step().map_or(self.level.unwrap_or(0).to_string(), value);
        context.build_menu(
            "level",
            Message::GoalLabel,
            steps.into_iter().chain(context.build_level_choices()),
            selected,
        )
    }

    fn render_board(&self, context: &Context) -> Diagram {
        let (lesson, position) = (&self.lesson, self.lesson.game().position());
        let terrain = lesson.rules().map_or_default(|list| list.terrain(position));
        let mut board = Diagram::new(position, terrain, lesson.attacker(), context.language);
        board.last_move = lesson.game().moves().last().copied().map(move_square_names);
        if lesson.termination().is_none() {
            board.movable = Some(lesson.user_color().into());
            board.targets = position.legal_moves().into_iter().map(move_square_names).collect();
        }
        board.add_markers(&lesson.markers(&self.events));
        board
    }
}
