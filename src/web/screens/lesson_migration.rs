//! Migration of the course's links from release 0.3.0.

use crate::lesson::{Event, Goal, Input, Lesson, Mode, Step};
use crate::{Engine, Game, Reason, Strategy};

/// Migrates a game of steps 1 to 6 from 0.3.0, in which the machine played each move whose rule had
/// not been introduced. The result has those moves as explicit inputs.
pub fn migrate_0_3_0_drill(
    engine: &mut Engine,
    start: &Game,
    step: Step,
    stored: &[Input],
) -> Vec<Input> {
    let Ok((mut lesson, _)) =
        Lesson::start(engine, start, Mode::Practise(Goal::Method), Strategy::Box)
    else {
        return Vec::new();
    };
    let play_unmet_rules = |lesson: &mut Lesson, engine: &mut Engine| {
        while lesson.termination().is_none()
            && let Ok(decision) = engine.decide_without_pv(lesson.game(), &Strategy::Box.into())
            && matches!(decision.reason, Reason::Rule(order) if !step.introduced_rules().contains(order.rule))
        {
            lesson.handle_input(engine, Input::Move(decision.best_move().into()));
        }
    };
    // An undo went back to before the pupil's own last move.
    let mut user_plies = Vec::new();
    play_unmet_rules(&mut lesson, engine);
    for &input in stored {
        let ply_count = lesson.plies().len();
        if let [Event::Illegal(_) | Event::AlreadyOver, ..] = lesson.handle_input(engine, input)[..]
        {
            break;
        } else if lesson.plies().len() > ply_count {
            user_plies.push(ply_count);
            play_unmet_rules(&mut lesson, engine);
        } else if lesson.plies().len() < ply_count {
            let user_ply = user_plies.pop().unwrap_or(ply_count);
            while lesson.plies().len() > user_ply {
                lesson.handle_input(engine, Input::Undo);
            }
        }
    }
    lesson.inputs().into()
}
