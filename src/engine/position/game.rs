//! A game with any material: start position, moves and repetition history.

use shakmaty::fen::{Fen, ParseFenError};
use shakmaty::uci::UciMove;
use shakmaty::{
    CastlingMode, Chess, EnPassantMode, Move, Position, PositionError, PositionErrorKinds,
};

use super::history::History;
use super::krk::Krk;

/// An invalid position or move. Each variant holds the offending input.
#[derive(Clone, Debug)]
pub enum GameError {
    /// The text is not a valid FEN of a reachable position.
    Position(String, PositionFault),
    /// The text is not a move in UCI notation.
    InvalidMoveSyntax(String),
    /// The move (first field) is illegal in the position with this FEN (second field).
    IllegalMove(String, String),
}

/// Why a position is invalid.
#[derive(Clone, Debug)]
pub enum PositionFault {
    /// The text is not a FEN.
    Syntax(ParseFenError),
    /// The position is illegal.
    Illegal(PositionErrorKinds),
    /// The engine has no move in the position.
    NoMove(NoMove),
}

/// Why there is no move to play. It displays as `LABEL: sentence`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoMove {
    /// The side to move is mated.
    Checkmate,
    /// The side to move is stalemated.
    Stalemate,
    /// Only the kings are left.
    BareKings,
    /// The material is not king and rook against king.
    NotKrk,
}

/// Which positions [`parse_fen`] accepts.
#[derive(Clone, Copy)]
pub enum FenValidation {
    /// Only reachable positions. A partner engine may crash on any other.
    Strict,
    /// Also positions with excess material or impossible checks, which Lichess allows as starts.
    Lenient,
}

/// A position with the moves that led to it. The default is the standard start position.
#[derive(Clone, Debug, Default)]
pub struct Game {
    start: Chess,
    moves: Vec<Move>,
    position: Chess,
    history: History,
}

impl Game {
    /// A game that starts from `start`.
    pub fn new(start: Chess) -> Self {
        let mut history = History::default();
        history.push(&start);
        Self { position: start.clone(), start, moves: Vec::new(), history }
    }

    /// Parses the start position from a FEN. Drops invalid castling rights and en passant squares,
    /// which board editors often produce.
    ///
    /// # Errors
    ///
    /// If `text` is not a FEN or the position is illegal.
    pub fn from_fen(text: &str, mode: CastlingMode) -> Result<Self, GameError> {
        let start = parse_fen(text, mode, FenValidation::Strict);
        start.map(Self::new).map_err(|error| GameError::Position(text.into(), error))
    }

    /// Parses a legal move in UCI notation, ignoring case.
    pub(crate) fn parse_uci_move(&self, text: &str) -> Result<Move, GameError> {
        let uci_move: Result<UciMove, _> = text.parse().or_else(|_| text.to_lowercase().parse());
        let uci_move = uci_move.map_err(|_| GameError::InvalidMoveSyntax(text.into()))?;
        uci_move
            .to_move(&self.position)
            .map_err(|_| GameError::IllegalMove(text.into(), fen(&self.position)))
    }

    /// Plays a move given in UCI notation.
    ///
    /// # Errors
    ///
    /// If the text is not a legal move. The game is then unchanged.
    pub fn play_uci(&mut self, text: &str) -> Result<(), GameError> {
        self.parse_uci_move(text).map(|legal_move| self.play_unchecked(legal_move))
    }

    /// Plays moves in UCI notation, stopping at the first illegal one.
    ///
    /// # Errors
    ///
    /// If one of the moves is not legal.
    pub fn play_all_uci(&mut self, uci_moves: &[&str]) -> Result<(), GameError> {
        self.history.reserve(uci_moves.len());
        uci_moves.iter().try_for_each(|text| self.play_uci(text))
    }

    /// Plays a move. With [`Engine::decide`](crate::engine::Engine::decide), that makes a game loop:
    ///
    /// ```
    /// use ajedrecista::shakmaty::{CastlingMode, Position};
    /// use ajedrecista::{Engine, Game, Strategy};
    ///
    /// let mut engine = Engine::new();
    /// let mut game = Game::from_fen("8/8/8/4k3/8/8/8/R3K3", CastlingMode::Standard)?;
    /// while let Ok(decision) = engine.decide(&game, &Strategy::Complete.into()) {
    ///     println!("{decision}");
    ///     game.play(decision.best_move());
    /// }
    /// assert!(game.position().is_checkmate());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the move is not legal.
    pub fn play(&mut self, legal_move: Move) {
        assert!(
            self.position.is_legal(legal_move),
            "{legal_move} is illegal in {}",
            fen(&self.position)
        );
        self.play_unchecked(legal_move);
    }

    fn play_unchecked(&mut self, legal_move: Move) {
        self.position.play_unchecked(legal_move);
        self.moves.push(legal_move);
        self.history.push(&self.position);
    }

    /// A copy of the game truncated to its first `ply_count` plies.
    #[must_use]
    pub fn after_plies(&self, ply_count: usize) -> Self {
        let mut game = Self::new(self.start.clone());
        self.moves.iter().take(ply_count).for_each(|&played| game.play_unchecked(played));
        game
    }

    /// The position before the first move.
    pub fn start(&self) -> &Chess {
        &self.start
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The current position.
    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The current position, unless the game is over or the material is not KRK.
    pub(crate) fn to_playable_krk(&self) -> Result<Krk, NoMove> {
        let chess = &self.position;
        if chess.legal_moves().is_empty() {
            Err(if chess.is_check() { NoMove::Checkmate } else { NoMove::Stalemate })
        } else if chess.board().occupied() == chess.board().kings() {
            Err(NoMove::BareKings)
        } else {
            Krk::from_chess(chess).ok_or(NoMove::NotKrk)
        }
    }
}

/// The crate's only FEN parser. Drops invalid castling rights and en passant squares.
pub fn parse_fen(
    text: &str,
    mode: CastlingMode,
    validation: FenValidation,
) -> Result<Chess, PositionFault> {
    let fen: Fen = text.parse().map_err(PositionFault::Syntax)?;
    let position = fen
        .into_position(mode)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square);
    let position = match validation {
        FenValidation::Strict => position,
        FenValidation::Lenient => position
            .or_else(PositionError::ignore_too_much_material)
            .or_else(PositionError::ignore_impossible_check),
    };
    position.map_err(|error| PositionFault::Illegal(error.kinds()))
}

/// The FEN of a position.
pub fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}
