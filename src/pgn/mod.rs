//! PGN parsing, annotation and export. All output is UTF-8.
//!
//! pgn-reader can parse moves, but cannot round-trip a file: it reports no byte spans, drops `;`
//! comments and unrecognized tokens, and treats a blank line as the end of a game.

mod annotate;
mod annotation;
mod comment;
mod decode;
mod diagnostic;
mod endgame;
mod export;
mod game_annotator;
mod homework;
mod joint;
mod layout;
mod lexer;
mod migration;
mod options;
mod reader;
mod recognizer;
mod replay;
mod review_config;
mod rewrite;
mod section;
mod variant;

pub use self::annotate::{Annotator, Entry, FileReport, ReviewedGame};
pub use self::endgame::{Endgame, ReviewedMove};
pub use self::export::Scoresheet;
#[doc(hidden)]
pub use self::joint::find_tag_line;
pub use self::joint::joint;
pub use self::options::AnnotateOptions;
pub use self::review_config::ReviewConfig;
