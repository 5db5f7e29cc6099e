//! The state of a game with a user.

use shakmaty::{Color, KnownOutcome, Outcome, Position};

use super::event::{Event, Guess, Termination};
use super::explained_game::ExplainedMove;
use super::goal::Goal;
use super::help::HelpCounts;
use super::input::Input;
use super::mode::Mode;
use super::step::Step;
use crate::engine::position::krk::Turn;
use crate::{Failure, Game, List, NoMove, Review, Strategy};

/// The machine of 1912 lit a lamp for each illegal move, and stopped at the third.
pub const MAX_ILLEGAL_MOVES: usize = 3;

/// A move of the game, with its review.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The move and its verdict.
    pub review: Review,
    /// The user's guess at this move.
    pub guess: Option<Guess>,
    /// For a pupil's own move, whether it met the goal.
    pub is_correct: Option<bool>,
}

impl From<Review> for Ply {
    fn from(review: Review) -> Self {
        Self { review, guess: None, is_correct: None }
    }
}

/// One game with a user.
pub struct Lesson {
    pub(super) mode: Mode,
    pub(super) strategy: Strategy,
    /// Whether the game ends where the list names no move, as under Strict with a custom list.
    pub(super) is_bare: bool,
    pub(super) user_color: Color,
    pub(super) game: Game,
    pub(super) min_moves: Option<u16>,
    pub(super) plies: Vec<Ply>,
    pub(super) inputs: Vec<Input>,
    /// The inputs that lead to the current position, each with the ply at which it was given.
    pub(super) game_inputs: Vec<(usize, Input)>,
    /// The first guess at each of the machine's moves. An undo does not remove one.
    pub(super) first_guesses: Vec<Guess>,
    pub(super) illegal_move_count: usize,
    /// The number of hints given for the current move.
    pub(super) hint_level: usize,
    pub(super) help: HelpCounts,
    /// Whether the pupil has been warned that a game with a hint does not count.
    pub(super) is_hint_warning_shown: bool,
    /// In Predict, bit `n` is set if help revealed the machine's move `n` before it was guessed.
    pub(super) revealed_moves: u64,
    pub(super) has_resigned: bool,
}

impl Lesson {
    pub(super) fn play(&mut self, ply: Ply) {
        self.game.play(ply.review.played);
        self.plies.push(ply);
        self.hint_level = 0;
    }

    /// `Event::Check` for a check that is not mate. The 1920 machine announced it by gramophone.
    pub(super) fn check_event(&self) -> Option<Event> {
        let position = self.game.position();
        (position.is_check() && !position.is_checkmate()).then_some(Event::Check)
    }

    pub(super) fn is_user_turn(&self) -> bool {
        self.game.position().turn() == self.user_color
    }

    pub(super) fn last_ply_of(&self, side: Color) -> Option<usize> {
        self.plies.iter().rposition(|ply| ply.review.mover == side)
    }

    /// The game before the last move of the rook's side.
    pub(super) fn game_before_last_attack(&self) -> Option<Game> {
        self.last_ply_of(self.attacker()).map(|ply| self.game.after_plies(ply))
    }

    /// Whether the user has yet to play or guess the next move of the rook's side.
    pub fn awaits_attack(&self) -> bool {
        self.mode != Mode::Defend && self.termination().is_none()
    }

    /// The move whose rule trace to show: the attacker's last. There is none while its next move is
    /// awaited, since the trace would be mistaken for that move's, or in the test, which has no rules.
    pub fn traced_move(&self) -> Option<ExplainedMove> {
        if self.awaits_attack() || self.step() == Some(Step::Test) {
            return None;
        }
        let before = self.game_before_last_attack()?;
        let review = self.plies[before.moves().len()].review;
        Some(ExplainedMove::from_review(before.position().clone(), &review))
    }

    /// Whether there is a move or a resignation to undo. The third illegal move is final.
    pub fn can_undo(&self) -> bool {
        self.illegal_move_count < MAX_ILLEGAL_MOVES
            && (self.has_resigned || self.last_ply_of(self.user_color).is_some())
    }

    /// How the game ended, if it has.
    pub fn termination(&self) -> Option<Termination> {
        match self.game.to_playable_krk() {
            Err(NoMove::Checkmate) => Some(Termination::Mate),
            Err(NoMove::Stalemate) => Some(Termination::Stalemate),
            Err(_) => Some(Termination::RookTaken),
            Ok(_) if self.game.position().halfmoves() >= 100 => Some(Termination::FiftyMoves),
            Ok(_) if self.game.history().is_threefold() => Some(Termination::Repetition),
            Ok(_) if self.illegal_move_count == MAX_ILLEGAL_MOVES => {
                Some(Termination::IllegalMoves)
            }
            Ok(_) if self.has_resigned => Some(Termination::Resigned),
            Ok(position) if self.is_drill_complete(position) => Some(Termination::DrillComplete),
            Ok(position) => {
                let list = self.strategy.list();
                let has_list_failed = self.is_bare
                    && position.turn() == Turn::Attacker
                    && list.play_move(position).is_none();
                has_list_failed.then(|| {
                    Termination::ListFailed(Failure::from_unplayable_order(
                        list.order(self.game.position()),
                    ))
                })
            }
        }
    }

    /// Whether the user has given any input other than viewing Explain.
    pub fn is_started(&self) -> bool {
        self.inputs.iter().any(|&input| input != Input::ViewExplain)
    }

    /// The result, as PGN has it. A lone king cannot win, so resigning to one draws.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_known(match (self.termination(), self.mode) {
            (None | Some(Termination::IllegalMoves | Termination::DrillComplete), _)
            | (Some(Termination::Resigned), Mode::Predict) => None,
            (Some(Termination::Mate), _) | (Some(Termination::Resigned), Mode::Defend) => {
                Some(KnownOutcome::Decisive { winner: self.attacker() })
            }
            _ => Some(KnownOutcome::Draw),
        })
    }

    /// For a pupil, the length of the fastest mate from the start position, if there is one.
    pub fn min_moves(&self) -> Option<u16> {
        self.min_moves
    }

    /// The step of the course that this game belongs to, if it belongs to one.
    pub fn step(&self) -> Option<Step> {
        self.mode.step()
    }

    /// The inputs that lead to the current position, without any help or undone move.
    pub fn game_inputs(&self) -> Vec<Input> {
        self.game_inputs.iter().map(|&(_, input)| input).collect()
    }

    /// Every input that changed the lesson. Replaying them reproduces it.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The rules that the user is shown, if there are any.
    pub fn rules(&self) -> Option<List> {
        self.mode.goal().unwrap_or(Goal::Method).visible_rules(self.strategy)
    }

    /// The user's role.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// What the machine plays, or the hints follow.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The side whose moves the user plays or guesses.
    pub fn user_color(&self) -> Color {
        self.user_color
    }

    /// The side with the rook.
    pub fn attacker(&self) -> Color {
        self.user_color ^ (self.mode == Mode::Defend)
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game's moves, with their reviews.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The number of illegal moves, each of which lights a lamp.
    pub fn illegal_move_count(&self) -> usize {
        self.illegal_move_count
    }
}
