//! The Workshop screen: an editable list and its census.
//!
//! Each change makes a new screen, so Undo and the browser's Back take back one at a time.

use crate::lesson::{Challenge, Shortfall};
use crate::proof::Census;
use crate::web::action::WorkshopAction;
use crate::web::context::Context;
use crate::web::route::Route;
use crate::web::url_state::UrlState;
use crate::{List, Strategy};

pub struct WorkshopScreen {
    pub(super) challenge: Option<Challenge>,
    /// The number of hints shown.
    pub(super) hint_count: usize,
    pub(super) current: ListEvaluation,
    /// The list that the user saw before this one, in the same challenge.
    pub(super) previous: Option<ListEvaluation>,
}

/// A list, with its census once that is computed.
#[derive(Clone)]
pub struct ListEvaluation {
    pub list: List,
    pub census: Option<Census>,
}

impl WorkshopScreen {
    pub fn open(state: &UrlState) -> Self {
        let list = state.rules.unwrap_or(initial_list(state.challenge));
        let current = ListEvaluation { list, census: None };
        Self { challenge: state.challenge, hint_count: state.hint_count, current, previous: None }
    }

    /// Makes this screen the successor of `previous`, whether a change, Undo, Back or Forward led to
    /// it. Within a challenge it compares the two lists, and hides no hint.
    pub fn follow(&mut self, previous: &Self) {
        let is_same_challenge = self.challenge == previous.challenge;
        self.previous = is_same_challenge.then(|| previous.current.clone());
        if is_same_challenge {
            self.hint_count = previous.hint_count;
        }
    }

    pub fn url_state(&self) -> UrlState {
        UrlState {
            rules: Some(self.current.list),
            challenge: self.challenge,
            ..UrlState::new(Route::Workshop)
        }
    }

    pub fn session_state(&self) -> UrlState {
        UrlState { hint_count: self.hint_count, ..self.url_state() }
    }

    /// Returns the state of the screen to open next, if `action` requests one.
    pub fn apply_action(
        &mut self,
        action: WorkshopAction,
        context: &mut Context,
    ) -> Option<UrlState> {
        let (strategy, rules) = (Some(Strategy::Strict), Some(self.current.list));
        let bare_list_state = |route| UrlState { strategy, rules, ..UrlState::new(route) };
        match action {
            WorkshopAction::LeaveChallenge => {
                Some(UrlState { rules, ..UrlState::new(Route::Workshop) })
            }
            WorkshopAction::StartChallenge(challenge) => {
                Some(UrlState { challenge: Some(challenge), ..UrlState::new(Route::Workshop) })
            }
            WorkshopAction::Hint => {
                self.hint_count += 1;
                None
            }
            WorkshopAction::Play => Some(bare_list_state(Route::Play)),
            WorkshopAction::Example(flaw) => Some(UrlState {
                start: Some(context.engine.examples(self.current.list, flaw).into_iter().next()?),
                hides_map: true,
                shows_bare: true,
                ..bare_list_state(Route::Explain)
            }),
        }
    }

    /// Runs one slice of a pending census. Returns whether any work remains.
    pub fn run_work_slice(&mut self, context: &mut Context) -> bool {
        let pending = self.previous.as_mut().filter(|previous| previous.census.is_none());
        let evaluation = pending.unwrap_or(&mut self.current);
        if evaluation.census.is_none() && !context.engine.advance_table_build(evaluation.list) {
            evaluation.census = Some(context.engine.census(evaluation.list));
        }
        self.is_busy()
    }

    pub(super) fn is_busy(&self) -> bool {
        [Some(&self.current), self.previous.as_ref()]
            .into_iter()
            .flatten()
            .any(|evaluation| evaluation.census.is_none())
    }

    /// Whether the challenge is met, or else why not. `None` with no challenge, or no census yet.
    pub(super) fn check_challenge(&self) -> Option<Result<(), Shortfall>> {
        let shortfall =
            self.challenge?.find_shortfall(self.current.list, self.current.census.as_ref()?);
        Some(shortfall.map_or(Ok(()), Err))
    }
}

pub fn initial_list(challenge: Option<Challenge>) -> List {
    challenge.map_or(List::Original, Challenge::initial_list)
}
