//! Drives a lesson, and keeps the progress as a front end would.

use ajedrecista::lesson::{
    Event, Goal, Input, Lesson, Mode, Progress, ProgressUpdate, Step, SuggestedMove,
};
use ajedrecista::shakmaty::{Move, Position};
use ajedrecista::{Engine, Game, Review, Strategy, Verdict};

pub struct LessonDriver {
    pub engine: Engine,
    pub lesson: Lesson,
    pub progress: Progress,
    pub rng: fastrand::Rng,
}

impl LessonDriver {
    pub fn new(start: &Game, strategy: Strategy, goal: Goal) -> Self {
        let mut engine = Engine::new();
        let lesson = Lesson::start(&mut engine, start, Mode::Practise(goal), strategy).unwrap().0;
        Self { engine, lesson, progress: Progress::default(), rng: fastrand::Rng::with_seed(1912) }
    }

    pub fn for_course(seed: u64) -> Self {
        let first = Self::new(
            &Game::new(Step::Mate.random_start(seed)),
            Strategy::Box,
            Goal::Step(Step::Mate),
        );
        Self { rng: fastrand::Rng::with_seed(seed), ..first }
    }

    /// Opens a game as a link does.
    pub fn open_game(&mut self, step: Step, start: &Game) -> Vec<Event> {
        let mode = Mode::Practise(Goal::Step(step));
        let events;
        (self.lesson, events) =
            Lesson::start(&mut self.engine, start, mode, Strategy::Box).unwrap();
        events
    }

    pub fn start_step(&mut self, step: Step) -> &mut Self {
        let start = Game::new(self.progress.pick_start(step, &mut self.rng));
        self.open_game(step, &start);
        self
    }

    /// Round-trips the progress through its text form, as the page does.
    pub fn send_input(&mut self, input: Input) -> Vec<Event> {
        let events = self.progress.handle_input(&mut self.lesson, &mut self.engine, input);
        self.progress = Progress::parse(&self.progress.to_string());
        events
    }

    /// The verdict on a move.
    pub fn play(&mut self, played: Move) -> Event {
        self.send_input(Input::Move(played.into())).remove(0)
    }

    /// `None` once the game is over.
    pub fn request_hint(&mut self) -> Option<SuggestedMove> {
        match self.send_input(Input::Hint).remove(0) {
            Event::Hint(_, _, suggestion) => Some(suggestion),
            Event::HintWarning => self.request_hint(),
            _ => None,
        }
    }

    pub fn filter_moves(&mut self, predicate: impl Fn(&Review) -> bool) -> Vec<Move> {
        let (game, strategy) = (self.lesson.game(), self.lesson.strategy());
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|&candidate| {
            predicate(&self.engine.review(game, candidate, strategy).unwrap())
        });
        moves
    }

    pub fn pick_move(&mut self, predicate: impl Fn(&Review) -> bool) -> Move {
        let moves = self.filter_moves(predicate);
        self.rng.choice(moves).unwrap()
    }

    /// Plays to the end by any moves that the rules allow. Returns how many that took.
    pub fn play_by_rules(&mut self) -> usize {
        let mut moves = 0;
        while self.lesson.termination().is_none() {
            let played = self.pick_move(is_by_rule);
            assert!(matches!(self.play(played), Event::Graded(graded) if graded.is_correct));
            moves += 1;
        }
        assert!(self.lesson.attempt().is_met);
        moves
    }

    pub fn progress_update(&self) -> Option<ProgressUpdate> {
        self.progress.update_for(&self.lesson)
    }
}

pub fn is_by_rule(review: &Review) -> bool {
    review.label().starts_with("rule ")
}

pub fn is_fastest(review: &Review) -> bool {
    matches!(review.verdict, Verdict::Mates | Verdict::Fastest(_))
}
