//! Strategies: a list, and a policy for the positions in which that list fails.

use super::list::List;

/// What the attacker does where its list cannot force mate in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Policy {
    /// Always play the list's move, even if it loses the win. Go off-list only if it has none.
    AlwaysFollowList,
    /// Play the fewest off-list moves that guarantee mate.
    FewestOffListMoves,
    /// Play the shortest mate until the list alone mates in time.
    ShortestMate,
    /// Always play the shortest mate. The list only breaks ties.
    IgnoreList,
}

/// How the side with the rook plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strategy {
    preset: Preset,
    /// The list that overrides the preset's, even if the two are equal.
    custom_list: Option<List>,
}

/// Declares each strategy as a constant of [`Strategy`] and a variant of [`Preset`].
macro_rules! strategies {
    ($($(#[$doc:meta])* $name:ident: $list:expr, $policy:expr;)*) => {
        /// Identifies a built-in strategy, for exhaustive matching.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Preset {
            $($(#[$doc])* $name,)*
        }

        #[expect(non_upper_case_globals, reason = "callers name them as they would an enum's variants")]
        impl Strategy {
            $($(#[$doc])* pub const $name: Self = Self { preset: Preset::$name, custom_list: None };)*

            /// Every strategy, the default first.
            pub const ALL: [Self; [$(Preset::$name),*].len()] = [$(Self::$name),*];

            /// The name that the UCI option and the command line accept.
            pub fn name(self) -> &'static str {
                match self.preset {
                    $(Preset::$name => stringify!($name),)*
                }
            }

            /// The list that the strategy plays.
            pub const fn list(self) -> List {
                match (self.custom_list, self.preset) {
                    (Some(list), _) => list,
                    $((None, Preset::$name) => $list,)*
                }
            }

            /// What the strategy does where its list fails.
            pub fn policy(self) -> Policy {
                match self.preset {
                    $(Preset::$name => $policy,)*
                }
            }
        }
    };
}

strategies! {
    /// The list of 1912, with the fewest off-list moves that guarantee mate in time.
    Torres:   List::Original,  Policy::FewestOffListMoves;
    /// The automaton as it was built: the list's move whenever there is one.
    Strict:   List::Original,  Policy::AlwaysFollowList;
    /// The completed list whenever it mates in time, and otherwise the shortest mate.
    Complete: List::Completed, Policy::ShortestMate;
    /// The box list whenever it mates in time, and otherwise the shortest mate.
    Box:      List::Box,       Policy::ShortestMate;
    /// The shortest mate.
    Perfect:  List::Original,  Policy::IgnoreList;
}

impl Default for Strategy {
    fn default() -> Self {
        Self::Torres
    }
}

impl Strategy {
    /// Looks up a strategy by name, ignoring case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name))
    }

    /// This strategy's policy with `list`.
    #[must_use]
    pub fn with_list(self, list: List) -> Self {
        self.with_custom_list(Some(list))
    }

    /// The list that overrides the preset's, if any.
    pub fn custom_list(self) -> Option<List> {
        self.custom_list
    }

    /// The bare list that reports compare the strategy with: the custom list, or the 1912 list.
    #[doc(hidden)]
    pub fn baseline_list(self) -> List {
        self.custom_list.unwrap_or(List::Original)
    }

    /// Overrides the list if `list` is `Some`.
    #[must_use]
    pub fn with_custom_list(self, list: Option<List>) -> Self {
        Self { custom_list: list.or(self.custom_list), ..self }
    }

    /// The built-in strategy that this one is based on.
    pub fn preset(self) -> Preset {
        self.preset
    }

    /// Whether moves are labelled by the list. False only for Perfect.
    pub fn follows_list(self) -> bool {
        self.policy() != Policy::IgnoreList
    }
}

impl Policy {
    /// Whether the policy forces mate whenever perfect play does.
    pub fn guarantees_mate(self) -> bool {
        match self {
            Self::AlwaysFollowList => false,
            Self::FewestOffListMoves | Self::ShortestMate | Self::IgnoreList => true,
        }
    }

    /// Whether move selection needs the DTM tables for one or more off-list moves.
    pub(crate) fn counts_off_list_moves(self) -> bool {
        match self {
            Self::AlwaysFollowList | Self::FewestOffListMoves => true,
            Self::ShortestMate | Self::IgnoreList => false,
        }
    }
}
