//! Replays a game and its variations to collect the KRK moves.

use shakmaty::{CastlingMode, CastlingSide, Chess, Move, Position, Role};

use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::lexer::{Token, TokenKind};
use super::section::{MAX_TOKENS, Section};
use super::variant::parse_variant;
use crate::engine::position::krk::Krk;
use crate::notation::{ENGLISH_LETTERS, MoveMatchError, ParsedMove, read_position};

/// Default ply limit per game, variations included. It bounds memory, and is over five times the
/// longest game that the laws of chess allow.
const MAX_PLIES: usize = 100_000;
const MAX_VARIATION_DEPTH: usize = 1000;
/// Reserved on the first KRK move, since an `EndgameMove` is expensive to copy on reallocation.
const INITIAL_MOVE_CAPACITY: usize = 100;

/// A move played in a KRK position.
pub struct EndgameMove {
    /// Index into `Section::tokens`.
    pub token_index: usize,
    pub position_before: Chess,
    pub played: Move,
    /// Index of the preceding KRK move in the same line. `ply` counts all such predecessors.
    pub previous_index: Option<usize>,
    pub ply: usize,
    pub is_in_main_line: bool,
}

/// The result of replaying a game, up to any error.
#[derive(Default)]
pub struct ParsedGame {
    /// In source order, so each move comes after its predecessors.
    pub moves: Vec<EndgameMove>,
    /// The final position of the main line, if it is KRK.
    pub final_position: Option<Box<Chess>>,
    /// The error that truncated the main line, or else the first error in a variation.
    pub error: Option<Diagnostic>,
    pub is_main_line_truncated: bool,
}

/// Replays `game`, unless it has over `max_plies` plies, counting those in variations.
pub fn replay_game(game: &Section, max_plies: Option<usize>) -> ParsedGame {
    let mut replayer = GameReplayer { game, parsed_game: ParsedGame::default() };
    if let Err(error) =
        check_size(game, max_plies.unwrap_or(MAX_PLIES)).and_then(|()| replayer.replay_tokens())
        && !std::mem::replace(&mut replayer.parsed_game.is_main_line_truncated, true)
    {
        replayer.parsed_game.error = Some(error);
    }
    replayer.parsed_game
}

fn check_size(game: &Section, max_plies: usize) -> Result<(), Diagnostic> {
    let plies = game.tokens.iter().filter(|token| token.kind == TokenKind::Word);
    let kind = match game.tokens.len() {
        token_count if token_count > max_plies && plies.count() > max_plies => {
            DiagnosticKind::TooManyPlies(max_plies)
        }
        token_count if token_count > MAX_TOKENS => DiagnosticKind::TooManyTokens(MAX_TOKENS),
        _ => return Ok(()),
    };
    Err(game.diagnose(&game.tokens[0], kind))
}

#[derive(Clone)]
struct Node {
    /// `None` after an invalid move, or a null move that results in an illegal position.
    position: Option<Chess>,
    /// Index of the last KRK move that led to this node.
    previous_index: Option<usize>,
}

/// The replay state of the main line or of a variation.
#[derive(Clone)]
struct VariationCursor {
    current: Node,
    /// The node before the last move, from which a variation starts.
    parent: Node,
}

struct GameReplayer<'a> {
    game: &'a Section<'a>,
    parsed_game: ParsedGame,
}

impl GameReplayer<'_> {
    /// An invalid move ends only its own line. An unbalanced bracket aborts the replay with an
    /// error.
    fn replay_tokens(&mut self) -> Result<(), Diagnostic> {
        let [has_moves, has_variations] = [TokenKind::Word, TokenKind::VariationStart]
            .map(|kind| self.game.tokens.iter().any(|token| token.kind == kind));
        // An invalid FEN is ignored in a game without moves, such as a text-only study chapter.
        let position = match self.parse_start_position() {
            Err(error) if has_moves => return Err(error),
            position => position.ok(),
        };
        let root = Node { position, previous_index: None };
        let mut cursor = VariationCursor { current: root.clone(), parent: root };
        let mut variation_stack = Vec::new();
        for (index, token) in self.game.tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Word => {
                    if has_variations {
                        cursor.parent.clone_from(&cursor.current);
                    }
                    self.play_token(index, &mut cursor.current, variation_stack.is_empty())?;
                }
                TokenKind::VariationStart if variation_stack.len() == MAX_VARIATION_DEPTH => {
                    return Err(self
                        .game
                        .diagnose(token, DiagnosticKind::NestedTooDeep(MAX_VARIATION_DEPTH)));
                }
                TokenKind::VariationStart => {
                    variation_stack.push((cursor.clone(), token));
                    if !self.is_continuation(index, &cursor.current) {
                        cursor.current.clone_from(&cursor.parent);
                    }
                }
                TokenKind::VariationEnd => {
                    (cursor, _) = variation_stack.pop().ok_or_else(|| {
                        self.game.diagnose(token, DiagnosticKind::UnmatchedParenthesis)
                    })?;
                }
                TokenKind::UnclosedComment => {
                    return Err(self.game.diagnose(token, DiagnosticKind::UnclosedBracket('{')));
                }
                _ => {}
            }
        }
        if let Some((_, opening_token)) = variation_stack.last() {
            return Err(self.game.diagnose(opening_token, DiagnosticKind::UnclosedBracket('(')));
        }
        let final_position = cursor
            .current
            .position
            .filter(|final_position| Krk::from_chess(final_position).is_some());
        self.parsed_game.final_position = final_position.map(Box::new);
        Ok(())
    }

    /// Parses the token at `index` as a move, and plays it on `node`.
    fn play_token(
        &mut self,
        index: usize,
        node: &mut Node,
        is_in_main_line: bool,
    ) -> Result<(), Diagnostic> {
        let Node { position: Some(position), previous_index } = node else { return Ok(()) };
        let token = &self.game.tokens[index];
        let parsed_move = ParsedMove::parse(self.game.token_text(token), ENGLISH_LETTERS);
        match parsed_move.map(|parsed_move| parsed_move.to_move(position, Role::Pawn)) {
            Some(Ok(played)) => {
                if Krk::from_chess(position).is_some() {
                    let moves = &mut self.parsed_game.moves;
                    moves.reserve(if moves.is_empty() { INITIAL_MOVE_CAPACITY } else { 1 });
                    moves.push(EndgameMove {
                        token_index: index,
                        position_before: position.clone(),
                        played,
                        previous_index: *previous_index,
                        ply: previous_index
                            .map_or(0, |previous_index| moves[previous_index].ply + 1),
                        is_in_main_line,
                    });
                    *previous_index = Some(moves.len() - 1);
                }
                position.play_unchecked(played);
            }
            _ if parsed_move == Some(ParsedMove::Null) => {
                node.position = position.clone().swap_turn().ok();
            }
            _ if is_in_main_line && self.is_double_forfeit(index) => {}
            match_result => {
                if is_in_main_line || self.parsed_game.error.is_none() {
                    self.reject_foreign_letters(token, position)?;
                    self.parsed_game.error =
                        Some(self.make_move_error(token, position, match_result));
                    self.parsed_game.is_main_line_truncated = is_in_main_line;
                }
                node.position = None;
            }
        }
        Ok(())
    }

    /// Returns the start position, unless the FEN is invalid or the variant unsupported.
    fn parse_start_position(&self) -> Result<Chess, Diagnostic> {
        let game = self.game;
        let mode = match game.tag("Variant") {
            None => CastlingMode::Standard,
            Some((tag, name)) => parse_variant(name).ok_or_else(|| {
                game.diagnose(&tag, DiagnosticKind::UnsupportedVariant(name.into()))
            })?,
        };
        match game.tag("FEN").filter(|(_, fen)| !fen.trim().is_empty()) {
            None => Ok(Chess::default()),
            Some((tag, fen)) => read_position(fen, mode).map_err(|fault| {
                game.diagnose(&tag, DiagnosticKind::InvalidFen { fen: fen.into(), fault })
            }),
        }
    }

    /// Whether the variation that opens at `index` continues from `node`, as its move number says,
    /// and does not replace the last move. Lichess writes that for "force variation".
    fn is_continuation(&self, index: usize, node: &Node) -> bool {
        let game = self.game;
        let mut tokens =
            game.tokens[index + 1..].iter().filter(|token| token.kind != TokenKind::Comment);
        let (Some(position), Some(number), Some(first_move)) =
            (&node.position, tokens.next(), tokens.next())
        else {
            return false;
        };
        let has_ellipsis = game.text[number.end..first_move.start].matches('.').count() != 1;
        game.token_text(number).parse() == Ok(position.fullmoves())
            && has_ellipsis == position.turn().is_black()
            && ParsedMove::parse(game.token_text(first_move), ENGLISH_LETTERS)
                .is_some_and(|parsed_move| parsed_move.to_move(position, Role::Pawn).is_ok())
    }

    /// Whether the token at `index`, which is not a legal move, is a final `0-0` result.
    fn is_double_forfeit(&self, index: usize) -> bool {
        let (word, remaining_tokens) =
            (self.game.token_text(&self.game.tokens[index]), &self.game.tokens[index + 1..]);
        word.starts_with('0')
            && ParsedMove::parse(word, ENGLISH_LETTERS)
                == Some(ParsedMove::Castle(CastlingSide::KingSide))
            && remaining_tokens
                .iter()
                .all(|token| matches!(token.kind, TokenKind::Comment | TokenKind::Glyph))
    }

    /// `R` is the king in several languages. If a game with an invalid move appears to use such a
    /// language, drops the moves from the first `R` move on, since they may name the wrong piece.
    fn reject_foreign_letters(
        &mut self,
        bad_token: &Token,
        position: &Chess,
    ) -> Result<(), Diagnostic> {
        let game = self.game;
        let find_word = |predicate: fn(&str) -> bool| {
            game.tokens.iter().position(|token| {
                token.kind == TokenKind::Word && predicate(game.token_text(token))
            })
        };
        let king_move =
            ParsedMove::parse(&game.token_text(bad_token).replacen('R', "K", 1), ENGLISH_LETTERS);
        let is_king_move = position.our(Role::Rook).is_empty()
            && king_move.is_some_and(|king| king.to_move(position, Role::Pawn).is_ok());
        let foreign_token =
            find_word(ParsedMove::has_foreign_letters).map(|index| &game.tokens[index]);
        let has_english_king = find_word(|word| word.starts_with('K')).is_some();
        let Some(error_token) =
            foreign_token.or(is_king_move.then_some(bad_token)).filter(|_| !has_english_king)
        else {
            return Ok(());
        };
        if let Some(first_r_index) = find_word(|word| word.starts_with('R')) {
            self.parsed_game.moves.retain(|endgame_move| endgame_move.token_index < first_r_index);
        }
        Err(game.diagnose(
            error_token,
            DiagnosticKind::ForeignLetters(game.token_text(error_token).into()),
        ))
    }

    /// `match_result` is the result of `ParsedMove::to_move`, or `None` if `token` did not parse.
    fn make_move_error(
        &self,
        token: &Token,
        position: &Chess,
        match_result: Option<Result<Move, MoveMatchError>>,
    ) -> Diagnostic {
        let text = self.game.token_text(token);
        let kind = match match_result.and_then(Result::err) {
            None if ParsedMove::has_foreign_letters(text) => {
                DiagnosticKind::ForeignLetters(text.into())
            }
            error => DiagnosticKind::InvalidMove {
                token: text.into(),
                move_number: position.fullmoves().get(),
                error,
            },
        };
        self.game.diagnose(token, kind)
    }
}
