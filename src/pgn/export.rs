//! A game in PGN's export format, with the comments that `annotate` would add.

use std::fmt::Write;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Outcome, Position};

use super::annotation::Annotation;
use super::endgame::Endgame;
use super::homework;
use super::layout::append_token;
use super::review_config::ReviewConfig;
use crate::i18n::{Language, Message};
use crate::lesson::{AttemptRecord, Lesson, Mode, Ply, build_1912_game};
use crate::{Engine, Game, Summary, fen};

const MACHINE_NAME: &str = "El Ajedrecista";

/// A reviewed KRK game, ready for export.
pub struct Scoresheet {
    language: Language,
    config: ReviewConfig,
    /// The players' names, White first.
    players: [String; 2],
    start: Chess,
    plies: Vec<Ply>,
    outcome: Outcome,
    /// Text for the last move that no review produces, so annotating again treats it as the user's.
    final_comment: Option<String>,
    attempt: Option<AttemptRecord>,
}

impl Scoresheet {
    /// A lesson's game, with its guesses and their score. `name` may be empty.
    pub fn from_lesson(lesson: &Lesson, name: &str, language: Language) -> Self {
        let attempt = lesson.attempt().with_pupil(name);
        let user_name =
            attempt.pupil.clone().unwrap_or_else(|| language.translate(Message::Visitor));
        let defender_name = language.translate(Message::LongestDefence);
        let mut players = match lesson.mode() {
            Mode::Defend => [MACHINE_NAME.into(), user_name],
            Mode::Predict => [MACHINE_NAME.into(), defender_name],
            Mode::Practise(_) => [user_name, defender_name],
        };
        players.rotate_left(lesson.attacker().fold_wb(0, 1));
        let final_comment = match attempt.task {
            Mode::Predict => {
                attempt.score.map(|score| language.translate(Message::ScoreComment(score)))
            }
            // The summary counts towards a mate, which a drill does not ask for.
            task => task.drill().map(|_| language.format_result(&attempt)),
        };
        Self {
            language,
            config: lesson.strategy().into(),
            players,
            start: lesson.game().start().clone(),
            plies: lesson.plies().into(),
            outcome: lesson.outcome(),
            final_comment,
            attempt: Some(attempt),
        }
    }

    /// A game with unknown players, reviewed under `config`. It is truncated at the last KRK move.
    pub fn from_game(
        engine: &mut Engine,
        game: &Game,
        config: ReviewConfig,
        language: Language,
    ) -> Self {
        let moves = Endgame::from_game(engine, game, config).moves;
        Self {
            language,
            config,
            players: ["?", "?"].map(String::from),
            start: game.start().clone(),
            outcome: game.after_plies(moves.len()).position().outcome(),
            plies: moves.into_iter().map(|reviewed| reviewed.review.into()).collect(),
            final_comment: None,
            attempt: None,
        }
    }

    /// The longest game of the machine of 1912.
    pub fn from_1912_game(engine: &mut Engine, language: Language) -> Self {
        let game = build_1912_game(engine).to_game();
        Self {
            players: [MACHINE_NAME.into(), language.translate(Message::LongestDefence)],
            final_comment: Some(
                language.translate(Message::GameOf1912(game.moves().len().div_ceil(2))),
            ),
            ..Self::from_game(engine, &game, ReviewConfig::for_bare_list(None), language)
        }
    }

    /// Exports the game. `date` is `YYYY.MM.DD`, and `id` distinguishes games with the same moves.
    pub fn export(&self, date: &str, id: u32) -> String {
        let (language, mut position) = (self.language, self.start.clone());
        let mut out = self.format_tags(date, id) + "\n";
        for (index, Ply { review, guess, .. }) in self.plies.iter().enumerate() {
            let dots = position.turn().fold_wb(".", "...");
            append_token(&mut out, &format!("{}{dots}", position.fullmoves()));
            let san = SanPlus::from_move_and_play_unchecked(&mut position, review.played);
            append_token(&mut out, &san.to_string());

            let is_last = index + 1 == self.plies.len();
            let summary =
                is_last.then(|| Summary::from_reviews(self.plies.iter().map(|ply| &ply.review)));
            let guess = guess.map(|guess| language.format_guess_comment(guess));
            let extra_comments = guess.iter().chain(self.final_comment.iter().filter(|_| is_last));
            let sentences =
                extra_comments.flat_map(|comment| comment.trim_end_matches('.').split(". "));
            let lines: Vec<String> = sentences.map(|sentence| format!("{sentence}.")).collect();
            let annotation = Annotation::new(review, summary.flatten(), self.config, language);
            annotation.write(&mut out, false, &lines.join("\n"));
        }
        append_token(&mut out, self.outcome.as_str());
        out + "\n\n"
    }

    /// The Seven Tag Roster, then the other tags in ASCII order, as export format requires.
    fn format_tags(&self, date: &str, id: u32) -> String {
        let (fen, id) = (fen(&self.start), format!("{id:08x}"));
        let roster = [
            ("Event", MACHINE_NAME),
            ("Site", "?"),
            ("Date", date),
            ("Round", "-"),
            ("White", &self.players[0]),
            ("Black", &self.players[1]),
            ("Result", self.outcome.as_str()),
        ];
        let mut custom_tags = self.config.to_tags();
        // `to_tags` is sorted. Inserting keeps another copy of the sort out of the page's module.
        for tag in self.attempt.iter().flat_map(homework::build_tags) {
            custom_tags.insert(custom_tags.partition_point(|other| other.0 < tag.0), tag);
        }
        let custom_tags = custom_tags.iter().map(|(name, value)| (*name, value.as_str()));
        let other_tags = [("FEN", fen.as_str()), ("GameId", &id), ("SetUp", "1")];
        let mut out = String::new();
        for (name, value) in roster.into_iter().chain(custom_tags).chain(other_tags) {
            let _ = writeln!(out, "[{name} \"{value}\"]");
        }
        out
    }
}
