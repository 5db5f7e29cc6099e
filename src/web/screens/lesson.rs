//! The three lessons: playing the machine, predicting it, and practising the mate.

use shakmaty::{Chess, Position, Role, Square};

use super::lesson_migration::migrate_0_3_0_drill;
use crate::i18n::Message;
use crate::lesson::{
    DEFAULT_LONE_KING_SQUARE, Event, Goal, Input, Lesson, Mode, WORST_CASE_LONE_KING_SQUARE,
};
use crate::notation::ParsedMove;
use crate::pgn::Scoresheet;
use crate::web::action::LessonAction;
use crate::web::context::Context;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::web::view::Effect;
use crate::{Flaw, Game, List, Strategy, historical_start};

/// The historical start positions that the page offers, by the lone king's square.
pub const HISTORICAL_STARTS: [(Square, Message); 2] = [
    (DEFAULT_LONE_KING_SQUARE, Message::HistoricalStart),
    (WORST_CASE_LONE_KING_SQUARE, Message::HardestStart),
];

pub struct LessonScreen {
    pub(super) lesson: Lesson,
    /// The strategy, if the link or the user has selected one.
    selected_strategy: Option<Strategy>,
    /// The custom list that replaces the strategy's own.
    pub(super) rules: Option<List>,
    /// If the start is random, the requested moves to mate, or zero for any.
    pub(super) level: Option<u8>,
    /// The events of the last input.
    pub(super) events: Vec<Event>,
    /// Whether the confirmation for erasing the progress is shown.
    pub(super) is_confirming_erase: bool,
}

impl LessonScreen {
    /// Replays `state.inputs` without updating `context.progress`.
    pub fn open(state: &UrlState, context: &mut Context) -> Self {
        let default_strategy =
            if state.route == Route::Practice { Strategy::Box } else { Strategy::default() };
        let strategy = state.strategy.unwrap_or(default_strategy).with_custom_list(state.rules);
        let mut mode = match state.route {
            Route::Practice => Mode::Practise(infer_goal(state, strategy, context)),
            Route::Predict => Mode::Predict,
            _ => Mode::Defend,
        };
        let start = Game::new(state.start.clone().unwrap_or_else(|| match (mode, state.level) {
            (Mode::Practise(Goal::Step(step)), _) => {
                context.progress.pick_start(step, &mut context.rng)
            }
            (Mode::Defend | Mode::Predict, None) => {
                historical_start(DEFAULT_LONE_KING_SQUARE).unwrap_or_default()
            }
            (_, level) => context.random_start(level.filter(|&level| level > 0)),
        }));
        let mut inputs = state.inputs.clone();
        if let Some(step) = mode.drill().filter(|_| !state.is_drill && !inputs.is_empty()) {
            mode = Mode::Practise(Goal::Method);
            inputs = migrate_0_3_0_drill(&mut context.engine, &start, step, &inputs);
        }
        let (lesson, events) = Lesson::start(&mut context.engine, &start, mode, strategy)
            .expect("`UrlState::parse` accepts only playable positions for a lesson");
        let is_free_practice = mode.goal().is_some() && mode.step().is_none();
        let mut screen = Self {
            level: check_level(state.level, &lesson, context).or(is_free_practice.then_some(0)),
            lesson,
            selected_strategy: state.strategy,
            rules: state.rules,
            events,
            is_confirming_erase: false,
        };
        context.progress.restore_revealed_moves(&mut screen.lesson);
        if let Some(&invalid) = inputs.iter().find(|&&input| !screen.replay_input(input, context)) {
            context.add_invalid_move_notice(invalid);
        }
        context.progress.restore_help(&mut screen.lesson);
        screen
    }

    /// Applies a stored input. Returns whether the page could have stored it.
    fn replay_input(&mut self, input: Input, context: &mut Context) -> bool {
        // Only the user's own pieces can be dragged, so any other origin must not light a lamp.
        let own_pieces = self.lesson.game().position().board().by_color(self.lesson.user_color());
        if let Input::Move(parsed) = input
            && !parsed.origin().is_some_and(|from| own_pieces.contains(from))
            && parsed.to_move(self.lesson.game().position(), Role::King).is_err()
        {
            return false;
        }
        let input_count = self.lesson.inputs().len();
        let events = self.lesson.replay_input(&mut context.engine, input);
        let is_applied = self.lesson.inputs().len() > input_count;
        if is_applied {
            self.set_events(input, events);
        }
        is_applied
    }

    /// A view of Explain happens on another screen, so it leaves the last input's events in place.
    fn set_events(&mut self, input: Input, events: Vec<Event>) {
        if input != Input::ViewExplain {
            self.events.clear();
        }
        self.events.extend(events);
    }

    /// The game's start and moves, without the help.
    pub fn url_state(&self) -> UrlState {
        self.state_with(self.lesson.game_inputs())
    }

    pub fn session_state(&self) -> UrlState {
        self.state_with(self.lesson.inputs().into())
    }

    fn state_with(&self, inputs: Vec<Input>) -> UrlState {
        UrlState {
            start: Some(self.lesson.game().start().clone()),
            is_drill: self.lesson.drill().is_some() && !inputs.is_empty(),
            inputs,
            ..self.new_game_template()
        }
    }

    /// The state for a new game of the same kind, with no start position.
    fn new_game_template(&self) -> UrlState {
        let route = match self.lesson.mode() {
            Mode::Defend => Route::Play,
            Mode::Predict => Route::Predict,
            Mode::Practise(_) => Route::Practice,
        };
        UrlState {
            strategy: self.selected_strategy,
            rules: self.rules,
            level: self.level,
            step: self.lesson.step(),
            ..UrlState::new(route)
        }
    }

    /// The state for the next game. One against the machine keeps its start, unless that was random.
    pub fn next_game_state(&self, context: &Context) -> UrlState {
        let keeps_start = self.level.is_none() && self.lesson.step().is_none();
        UrlState {
            start: keeps_start.then(|| self.lesson.game().start().clone()),
            step: context.progress.next_step(&self.lesson),
            ..self.new_game_template()
        }
    }

    /// Continues a pupil's game under `strategy`. A game against the machine has to start again, so
    /// for that it returns the new game's state.
    pub fn set_strategy(&mut self, strategy: Strategy, context: &mut Context) -> Option<UrlState> {
        let state =
            UrlState { strategy: Some(strategy), step: None, is_drill: false, ..self.url_state() };
        if self.lesson.mode().goal().is_none() {
            return Some(UrlState { inputs: Vec::new(), ..state });
        }
        *self = Self::open(&state, context);
        None
    }

    pub fn can_undo(&self) -> bool {
        self.lesson.can_undo()
    }

    pub fn is_started(&self) -> bool {
        self.lesson.is_started()
    }

    /// Returns the state of a new game, if `action` requests one.
    pub fn apply_action(
        &mut self,
        action: LessonAction,
        context: &mut Context,
    ) -> Option<UrlState> {
        match action {
            LessonAction::Hint => self.handle_input(Input::Hint, context),
            LessonAction::Resign => self.handle_input(Input::Resign, context),
            LessonAction::ConfirmErase(is_confirming) => self.is_confirming_erase = is_confirming,
            LessonAction::Erase => {
                self.is_confirming_erase = false;
                context.erase_progress();
                return Some(UrlState::new(Route::Practice));
            }
            LessonAction::StartOn(square) => {
                let start = historical_start(square);
                return Some(UrlState { start, level: None, ..self.new_game_template() });
            }
            LessonAction::StartRandom => {
                return Some(UrlState { level: Some(0), ..self.new_game_template() });
            }
            LessonAction::StartOnFailure => {
                let list = self.rules?;
                // `NoMate` gives a game to play, where most other flaws stop the machine at once.
                let mut flaws = [Flaw::NoMate].into_iter().chain(Flaw::IN_CENSUS);
                let start =
                    flaws.find_map(|flaw| context.engine.examples(list, flaw).into_iter().next());
                if start.is_some() {
                    let strategy = Some(Strategy::Strict);
                    return Some(UrlState {
                        start,
                        strategy,
                        level: None,
                        ..self.new_game_template()
                    });
                }
                context.add_notice(Message::NoFailure);
            }
            LessonAction::StartStep(step) => {
                return Some(UrlState { step: Some(step), ..UrlState::new(Route::Practice) });
            }
        }
        None
    }

    /// Plays or guesses the move of a piece from one square to another.
    pub fn move_piece(&mut self, from: Square, to: Square, context: &mut Context) {
        self.handle_input(Input::Move(ParsedMove::from_squares(from, to)), context);
    }

    /// Records that Explain shows `position`, if that is the position of this unfinished game.
    pub fn record_explain_view(&mut self, position: &Chess, context: &mut Context) {
        // A game that "Practise from here" starts may have the view from the game that it replaced.
        let is_inherited = self.lesson.mode().goal().is_some()
            && !self.is_started()
            && self.lesson.attempt().help.explain_views > 0;
        let is_recorded = is_inherited || self.lesson.inputs().last() == Some(&Input::ViewExplain);
        let is_shown = self
            .playable_position()
            .is_some_and(|own| own.board() == position.board() && own.turn() == position.turn());
        if is_shown && !is_recorded {
            self.handle_input(Input::ViewExplain, context);
        }
    }

    pub fn handle_input(&mut self, input: Input, context: &mut Context) {
        let ply_count = self.lesson.plies().len();
        self.is_confirming_erase = false;
        let events = context.progress.handle_input(&mut self.lesson, &mut context.engine, input);
        // The lone king has already replied to a pupil's check, so the position does not show it.
        if events.iter().any(|event| matches!(event, Event::Check)) {
            context.effect = Some(Effect::Announce(context.translate(Message::SpokenCheck)));
        }
        if self.lesson.plies().len() > ply_count {
            context.announce_check(self.lesson.game().position());
        }
        self.set_events(input, events);
    }

    /// The current position, unless the game is over.
    pub fn playable_position(&self) -> Option<Chess> {
        self.lesson.termination().is_none().then(|| self.lesson.game().position().clone())
    }

    pub fn build_scoresheet(&self, context: &Context) -> Scoresheet {
        Scoresheet::from_lesson(&self.lesson, &context.name, context.language)
    }
}

/// A link with no position, level or other strategy opens the pupil's current step of the course. A
/// step that conflicts with another key is dropped, with a notice.
fn infer_goal(state: &UrlState, strategy: Strategy, context: &mut Context) -> Goal {
    if let Some(step) = state.step {
        // Earlier releases set a drill from any position, and their games have to open.
        let has_drill_moves = step.rule().is_some() && !state.inputs.is_empty();
        let conflict = match state.level {
            Some(level) => format!("level={level}"),
            None if state.rules.is_some() => "rules".into(),
            None if strategy != Strategy::Box => format!("strategy={}", strategy.name()),
            None if has_drill_moves
                || state.start.as_ref().is_none_or(|start| step.accepts(start)) =>
            {
                return Goal::Step(step);
            }
            None => "fen".into(),
        };
        let dropped = &format!("step={}", step.number());
        context.add_notice(Message::LinkConflict { dropped, kept: &conflict });
    }
    match state.level {
        Some(1..) => Goal::Fastest,
        None if strategy == Strategy::Box && state.start.is_none() => {
            Goal::Step(context.progress.current_step())
        }
        _ => Goal::for_strategy(strategy),
    }
}

/// Returns `level`, or the length of the fastest mate if the lesson's start has another, with a notice.
fn check_level(level: Option<u8>, lesson: &Lesson, context: &mut Context) -> Option<u8> {
    let min_moves = lesson.min_moves().and_then(|moves| u8::try_from(moves).ok());
    match level {
        Some(requested @ 1..) if lesson.mode().goal().is_some() && min_moves != level => {
            let dropped = &format!("level={requested}");
            context.add_notice(Message::LinkConflict { dropped, kept: "fen" });
            min_moves
        }
        _ => level,
    }
}
