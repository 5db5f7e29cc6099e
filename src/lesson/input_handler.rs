//! The state transitions of a lesson: an input in, events out.

use shakmaty::{KnownOutcome, Move, Outcome, Position};

use super::event::{Event, Guess, HintLevel, Termination, UnscoredReason};
use super::goal::SuggestedMove;
use super::help::HelpCounts;
use super::illegal_move::{self, IllegalMoveReason};
use super::input::Input;
use super::mode::Mode;
use super::state::{Lesson, MAX_ILLEGAL_MOVES, Ply};
use crate::{Decision, Engine, Game, NoMove, Options, Outlook, Policy, Reason, Strategy};

impl Lesson {
    /// Creates a lesson, and plays until it is the user's turn. A step of the course requires the
    /// strategy Box.
    ///
    /// # Errors
    ///
    /// If the engine has no move in the game's position.
    pub fn start(
        engine: &mut Engine,
        start: &Game,
        mode: Mode,
        strategy: Strategy,
    ) -> Result<(Self, Vec<Event>), NoMove> {
        let user_color = start.to_playable_krk()?.attacker() ^ (mode == Mode::Defend);
        let game = Game::new(start.position().clone());
        let mut lesson = Self {
            mode,
            strategy,
            is_bare: mode.goal().is_none()
                && strategy.policy() == Policy::AlwaysFollowList
                && strategy.custom_list().is_some(),
            user_color,
            min_moves: mode.goal().and_then(|_| engine.probe_mate_score(&game, Strategy::Perfect)),
            game,
            plies: Vec::new(),
            inputs: Vec::new(),
            game_inputs: Vec::new(),
            first_guesses: Vec::new(),
            illegal_move_count: 0,
            hint_level: 0,
            help: HelpCounts::default(),
            is_hint_warning_shown: false,
            revealed_moves: 0,
            has_resigned: false,
        };
        let events = lesson.advance_game(engine);
        Ok((lesson, events))
    }

    /// Applies `input`, and plays until it is the user's turn again.
    pub fn handle_input(&mut self, engine: &mut Engine, input: Input) -> Vec<Event> {
        let events = match input {
            Input::Undo => vec![self.undo()],
            Input::Why => vec![self.explain_last_attack(engine).unwrap_or(Event::NothingToExplain)],
            _ if self.termination().is_some() => vec![Event::AlreadyOver],
            Input::Hint => self.give_hint(engine),
            Input::ViewExplain => {
                self.help.explain_views = self.help.explain_views.saturating_add(1);
                self.reveal_move();
                vec![Event::ExplainViewed]
            }
            Input::Resign => {
                self.has_resigned = true;
                self.game_inputs.push((self.plies.len(), input));
                self.advance_game(engine)
            }
            Input::Move(parsed) => {
                let (ply, illegal_move_count) = (self.plies.len(), self.illegal_move_count);
                let move_events = match illegal_move::resolve_move(self.game.position(), parsed) {
                    Ok(played) => self.handle_legal_move(engine, played),
                    Err(reason) => vec![self.reject_move(reason)],
                };
                if self.plies.len() > ply || self.illegal_move_count > illegal_move_count {
                    // A repeated guess does not replace the first, which is the one that is scored.
                    let first_guess = self.plies.get(ply).and_then(|ply| ply.guess);
                    let played = first_guess.map_or(parsed, |guess| guess.review.played.into());
                    self.game_inputs.push((ply, Input::Move(played)));
                }
                [move_events, self.advance_game(engine)].concat()
            }
        };
        if !events.first().is_some_and(Event::is_no_op) {
            self.inputs.push(input);
        }
        events
    }

    /// Applies an input that was stored from [`Self::inputs`].
    pub fn replay_input(&mut self, engine: &mut Engine, input: Input) -> Vec<Event> {
        // In games stored by 0.3.0 the machine continues where its list names no move.
        if matches!(self.termination(), Some(Termination::ListFailed(_))) && input != Input::Undo {
            self.is_bare = false;
            self.advance_game(engine);
        }
        self.handle_input(engine, input)
    }

    /// Plays the opponent's move if it is due, then reports the termination or a drill's warnings.
    fn advance_game(&mut self, engine: &mut Engine) -> Vec<Event> {
        let mut events = Vec::new();
        if self.termination().is_none()
            && !self.is_user_turn()
            && let Some(decision) = self.decide(engine, &self.game)
        {
            events = self.play_decision(engine, decision, None);
        }
        if let Some(termination) = self.termination() {
            events.push(Event::Ended(termination));
            if self.mode == Mode::Defend && self.outcome() == Outcome::Known(KnownOutcome::Draw) {
                events.push(Event::Victory(termination));
            }
            events.extend(self.result());
        } else if self.drill().is_some() && (!events.is_empty() || self.plies.is_empty()) {
            events.extend(self.can_undo().then_some(Event::DrillContinues));
            events.extend(self.draw_warnings());
        }
        events
    }

    /// The lone king plays the longest defence against the machine's strategy. A pupil may play any
    /// move, so against a pupil it plays the longest defence against perfect play.
    fn decide(&self, engine: &mut Engine, game: &Game) -> Option<Decision> {
        let opponent_strategy = self.mode.goal().is_none().then_some(self.strategy);
        let mut options = Options { opponent_strategy, ..self.strategy.into() };
        let is_defending = game.position().turn() != self.attacker();
        if self.is_bare
            && is_defending
            && let Some(refutation) = engine.bare_game(self.strategy.list(), game.position())
            && refutation.failure.is_some()
        {
            options.root_moves.extend(refutation.moves.first());
        }
        let mut decision = engine.decide_without_pv(game, &options).ok()?;
        // The engine's mate score relies on off-list moves, which a bare list does not play.
        if !options.root_moves.is_empty() && decision.line.mate.take().is_some() {
            decision.reason = Reason::Defence(Outlook::Escapes);
        }
        Some(decision)
    }

    fn handle_legal_move(&mut self, engine: &mut Engine, played: Move) -> Vec<Event> {
        let Some(review) = engine.review(&self.game, played, self.strategy) else {
            return Vec::new();
        };
        match self.mode {
            Mode::Practise(goal) => self.grade_move(engine, goal, review),
            Mode::Defend => {
                self.play(review.into());
                Vec::new()
            }
            Mode::Predict => {
                let Some(decision) = self.decide(engine, &self.game) else { return Vec::new() };
                let guess_index = self.plies.len() / 2;
                let is_shown = guess_index < self.first_guesses.len()
                    || self.revealed_moves & move_bit(guess_index) != 0;
                let unscored_reason = match decision.reason {
                    Reason::OffList(_) => Some(UnscoredReason::OffListMove),
                    _ => is_shown.then_some(UnscoredReason::AlreadyShown),
                };
                let guess =
                    Guess { review, unscored_reason, is_played: played == decision.best_move() };
                // The same moves follow an undo, so only the first guess at each is scored.
                if guess_index == self.first_guesses.len() {
                    self.first_guesses.push(guess);
                }
                let first_guess = self.first_guesses.get(guess_index).copied();
                [vec![Event::Guessed(guess)], self.play_decision(engine, decision, first_guess)]
                    .concat()
            }
        }
    }

    fn play_decision(
        &mut self,
        engine: &mut Engine,
        decision: Decision,
        guess: Option<Guess>,
    ) -> Vec<Event> {
        let (before, played) = (self.game.position().clone(), decision.best_move());
        let Some(review) = engine.review(&self.game, played, self.strategy) else {
            return Vec::new();
        };
        self.play(Ply { guess, ..review.into() });
        let move_event = if review.mover == review.attacker {
            Event::Moved(before, decision)
        } else {
            Event::Replied(before, played)
        };
        [move_event].into_iter().chain(self.check_event()).collect()
    }

    fn reject_move(&mut self, reason: IllegalMoveReason) -> Event {
        // A piece that the user lacks is a notation error, such as the Spanish R for the king.
        if self.mode != Mode::Defend || matches!(reason, IllegalMoveReason::NoSuchPiece(_)) {
            return Event::Illegal(reason);
        }
        self.illegal_move_count += 1;
        Event::Lamp(self.illegal_move_count, reason)
    }

    fn suggest_move(&self, engine: &mut Engine, game: &Game) -> Option<SuggestedMove> {
        match self.mode.goal() {
            Some(goal) => goal.suggest_move(engine, game, self.strategy),
            None => self.decide(engine, game).map(SuggestedMove::from),
        }
    }

    fn give_hint(&mut self, engine: &mut Engine) -> Vec<Event> {
        let Some(suggestion) = self.suggest_move(engine, &self.game) else { return Vec::new() };
        let hint_levels: &[HintLevel] = match self.mode {
            Mode::Defend => &[HintLevel::Move],
            Mode::Predict => &[HintLevel::Piece, HintLevel::Move],
            _ if self.drill().is_none() => &[HintLevel::Idea, HintLevel::Piece, HintLevel::Move],
            // The step's introduction has given the idea.
            _ if self.described_step().is_some() => &[HintLevel::Line, HintLevel::Move],
            Mode::Practise(_) => &[HintLevel::Idea, HintLevel::Line, HintLevel::Move],
        };
        self.hint_level = hint_levels.len().min(self.hint_level + 1);
        self.help.hints = self.help.hints.saturating_add(1);
        let level = hint_levels[self.hint_level - 1];
        if level == HintLevel::Move {
            self.reveal_move();
        }
        let warnings =
            self.draw_warnings().filter(|_| self.mode.goal().is_some() && self.hint_level == 1);
        [Event::Hint(level, self.game.position().clone(), suggestion)]
            .into_iter()
            .chain(warnings)
            .collect()
    }

    /// Excludes the current move from Predict's score, unless it has been guessed already.
    fn reveal_move(&mut self) {
        if self.mode == Mode::Predict && self.plies.len() / 2 == self.first_guesses.len() {
            self.revealed_moves |= move_bit(self.first_guesses.len());
        }
    }

    fn explain_last_attack(&self, engine: &mut Engine) -> Option<Event> {
        let before = self.game_before_last_attack()?;
        Some(Event::Why(before.position().clone(), self.suggest_move(engine, &before)?.decision))
    }

    /// Undoes the user's last move or resignation. The count of illegal moves is not decremented.
    fn undo(&mut self) -> Event {
        if self.illegal_move_count == MAX_ILLEGAL_MOVES {
            return Event::AlreadyOver;
        }
        if !std::mem::take(&mut self.has_resigned) {
            let Some(ply) = self.last_ply_of(self.user_color) else { return Event::NothingToUndo };
            self.game = self.game.after_plies(ply);
            self.plies.truncate(ply);
        }
        self.hint_level = 0;
        while self.game_inputs.pop().is_some_and(|(ply, _)| ply > self.plies.len()) {}
        self.help.undos = self.help.undos.saturating_add(1);
        Event::Undone
    }
}

/// The bit of `revealed_moves` for a move. The fifty-move rule keeps `move_index` under 64.
fn move_bit(move_index: usize) -> u64 {
    1 << (move_index % 64)
}
