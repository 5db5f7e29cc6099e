//! Every message that a user reads.
//!
//! [`Message`] is the catalogue, and each language's file translates it in one exhaustive `match`.
//! `chess` and `lesson` compose the messages for a decision, a review or an event.

mod chess;
mod command;
mod english;
mod language;
mod lesson;
mod message;
mod spanish;

pub use self::command::Command;
pub use self::language::Language;
pub use self::lesson::{StyledText, TextStyle};
pub use self::message::Message;
