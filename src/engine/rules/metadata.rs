//! Per-rule metadata, from which the board shading, the legend and the trace are derived.

use super::table::Rule;

/// A term that the rule descriptions use and the legend defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Message::Definition` documents them")]
pub enum GlossaryTerm {
    Lines,
    Zone,
    Fence,
    Room,
    Turning,
    Quiet,
    Box,
    Ruler,
    NoDraw,
}

/// The features that a trace shows to explain whether a rule matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    /// The zones of the rook and the lone king.
    Zones,
    /// The rank distance between the rook and the lone king.
    RookDistance,
    /// `RookDistance`, and the rank distance between the kings.
    RankDistances,
    /// `RankDistances`, and the file distance between the kings.
    AllDistances,
    /// `AllDistances`, and whether the rook has a waiting move.
    WaitingMove,
    /// The rook's file.
    RookFile,
    /// The fence and its room.
    Fence,
    /// The size of the box.
    Box,
}

/// The properties of a rule other than its moves and its messages.
pub struct RuleMetadata {
    pub feature: FeatureKind,
    /// Whether the rule's move reduces `feature`, in which case its sentence gives the new value.
    pub reduces_feature: bool,
    pub terms: &'static [GlossaryTerm],
}

impl Rule {
    #[rustfmt::skip]
    #[expect(clippy::match_same_arms, reason = "it is a table")]
    pub(crate) fn metadata(self) -> RuleMetadata {
        use GlossaryTerm::{Box, Fence, Lines, NoDraw, Quiet, Room, Ruler, Zone};
        let (feature, reduces_feature, terms): (_, _, &[GlossaryTerm]) = match self {
            Self::One      => (FeatureKind::Zones,         false, &[Lines, Zone]),
            Self::Two      => (FeatureKind::RookDistance,  false, &[Lines]),
            Self::Three    => (FeatureKind::RankDistances, false, &[Lines]),
            Self::FourA    => (FeatureKind::WaitingMove,   false, &[Lines]),
            Self::FourB    => (FeatureKind::AllDistances,  false, &[Lines]),
            Self::FourC    => (FeatureKind::AllDistances,  false, &[Lines]),
            Self::A        => (FeatureKind::AllDistances,  false, &[]),
            Self::B        => (FeatureKind::Fence,         true,  &[Lines, Fence, Room, Quiet]),
            Self::C        => (FeatureKind::Fence,         false, &[Lines, Fence, Quiet]),
            Self::D        => (FeatureKind::RookFile,      false, &[Lines]),
            Self::E        => (FeatureKind::AllDistances,  false, &[Lines]),
            Self::Mate     => (FeatureKind::Box,           false, &[]),
            Self::Trap     => (FeatureKind::Box,           false, &[NoDraw]),
            Self::Shrink   => (FeatureKind::Box,           true,  &[Fence, Box, NoDraw]),
            Self::Guard    => (FeatureKind::Box,           false, &[Ruler, NoDraw]),
            Self::Approach => (FeatureKind::Box,           false, &[Fence, Ruler, NoDraw]),
            Self::Gather   => (FeatureKind::Box,           false, &[Ruler, NoDraw]),
        };
        RuleMetadata { feature, reduces_feature, terms }
    }

    pub(crate) fn reduces_feature(self, feature: FeatureKind) -> bool {
        let metadata = self.metadata();
        metadata.reduces_feature && metadata.feature == feature
    }
}
