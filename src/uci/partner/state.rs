//! The protocol state of the partner.

use std::time::Duration;

/// The command that the partner has yet to answer. Every state returns to `Idle`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProtocolState {
    /// The partner has been sent `uci`.
    Starting,
    /// No response is pending.
    Idle,
    /// The partner has been sent its options and `isready`.
    Loading,
    /// The partner has been sent `go`.
    Searching,
}

impl ProtocolState {
    /// The response that ends this state, and its timeout.
    pub fn expected_response(self) -> Option<(&'static str, Duration)> {
        match self {
            Self::Starting => Some(("uciok", Duration::from_secs(10))),
            Self::Loading => Some(("readyok", Duration::from_mins(1))),
            Self::Idle | Self::Searching => None,
        }
    }
}
