//! Stable, language-independent identifiers for machine-readable output.

use super::Reason;
use crate::engine::rules::features::Zone;
use crate::engine::rules::fence::Axis;
use crate::engine::rules::table::Rule;

/// The category of a move, printed before its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`as_str` names them")]
pub enum Label {
    Rule(Rule),
    OffList,
    Perfect,
    Defence,
    GameOver,
    NotKrk,
}

impl Label {
    /// The label as UCI and JSON write it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rule(rule) => rule.label(),
            Self::OffList => "off-list",
            Self::Perfect => "perfect",
            Self::Defence => "defence",
            Self::GameOver => "game over",
            Self::NotKrk => "not KRK",
        }
    }
}

impl From<Reason> for Label {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Rule(order) => Self::Rule(order.rule),
            Reason::OffList(_) => Self::OffList,
            Reason::Perfect(_) => Self::Perfect,
            Reason::Defence(_) => Self::Defence,
        }
    }
}

impl Reason {
    /// A rule's label, `off-list`, `perfect` or `defence`.
    pub fn label(self) -> &'static str {
        Label::from(self).as_str()
    }
}

impl Zone {
    /// The zone's files, or its ranks on a transposed board.
    pub fn coordinate_range(self, axis: Axis) -> &'static str {
        match (self, axis) {
            (Self::Queenside, Axis::Rank) => "a-c",
            (Self::Kingside, Axis::Rank) => "f-h",
            (Self::Queenside, Axis::File) => "1-3",
            (Self::Kingside, Axis::File) => "6-8",
        }
    }
}
