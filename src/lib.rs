//! King and rook against king, played by the six rules of Leonardo Torres Quevedo's 1912
//! automaton. [`decide`] maps a position to a [`Decision`].
//!
//! ```
//! use ajedrecista::shakmaty::CastlingMode;
//! use ajedrecista::{Game, Options, decide};
//!
//! let game = Game::from_fen("8/8/1k6/8/R7/8/5K2/8 w - - 0 1", CastlingMode::Standard)?;
//! let decision = decide(&game, &Options::default())?;
//!
//! assert_eq!(decision.best_move().to_string(), "Ra4-h4");
//! assert_eq!(decision.line.mate, Some(38));
//! assert_eq!(
//!     decision.to_string(),
//!     "rule 1: the black king is in the rook's zone, so the rook crosses to h4"
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Game::play`] shows a game loop, [`Engine::review`] grades a move, and [`List::order`]
//! evaluates a bare list. A custom [`List`] can be parsed from text, analysed with
//! [`Engine::census`] and played with [`Strategy::with_list`].

mod engine;
#[doc(hidden)]
pub mod i18n;
#[doc(hidden)]
pub mod lesson;
#[doc(hidden)]
pub mod notation;
pub mod pgn;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "uci")]
pub mod uci;
#[cfg(any(feature = "web", test))]
mod web;

pub use shakmaty;

pub use crate::engine::analysis::bare_game::BareGame;
pub use crate::engine::analysis::proof;
pub use crate::engine::decision::options::{Clock, Options};
pub use crate::engine::decision::review::{Adherence, Review, Verdict};
pub use crate::engine::decision::{
    Decision, Failure, Flaw, OffListGoal, Outlook, PrincipalVariation, Reason,
};
pub use crate::engine::position::game::{Game, GameError, NoMove, PositionFault, fen};
pub use crate::engine::rules::fence::{Axis, Fence};
pub use crate::engine::rules::list::{List, ListEntry, Order};
pub use crate::engine::rules::list_text::ListError;
pub use crate::engine::rules::strategy::{Policy, Preset, Strategy};
pub use crate::engine::rules::table::Rule;
pub use crate::engine::rules::trace::{RuleEvaluation, Terrain};
pub use crate::engine::{Engine, decide};
// The hidden modules and items are public only for the binary and the tests, and may change.
#[doc(hidden)]
pub use crate::engine::{
    analysis::start_positions::historical_start,
    decision::{label::Label, review::Summary},
    rules::features::{PositionFeatures, Zone},
    rules::metadata::GlossaryTerm,
    tablebase::retrograde::MAX_PERFECT_DTM,
};
