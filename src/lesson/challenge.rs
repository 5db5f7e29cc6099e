//! The Workshop's challenges: targets for a custom list, checked against its census.

use crate::proof::Census;
use crate::{List, ListEntry, Rule};

/// Number of positions from which the 1912 list mates within fifty moves.
pub const WON_IN_1912: usize = 35_692;

/// A target for a custom list. Only mates within fifty moves count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Challenge {
    /// Repair the 1912 list, in which two rules are swapped.
    Repair,
    /// Mate from every position with the box rules, starting from an empty list.
    Build,
    /// Mate from more than half of the positions, with the rules of the completed list.
    Half,
    /// Mate from every position, with each 1912 rule firing in at least one.
    Mend,
    /// Mate from every position with six rules, the shortest such list known.
    Fewest,
}

/// Why a list does not meet a challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The list has this row, which the challenge does not allow.
    ForbiddenRow(ListEntry),
    /// The list mates from too few positions.
    TooFewWins,
    /// The list mates from too few positions, and this row is the first that is out of order.
    MisplacedRow(ListEntry),
    /// This 1912 rule is missing, or never decides.
    UnusedRule(Rule),
    /// The list has this many rules, which is more than `MAX_RULE_COUNT`.
    TooManyRules(usize),
}

/// The limit of [`Challenge::Fewest`]. The row `turn` is not a rule.
const MAX_RULE_COUNT: usize = 6;

const PARTIAL_COMPLETION: &str = "B C turn D 1 2 3 4a 4b 4c";

impl Challenge {
    /// Every challenge, in order of difficulty.
    pub const ALL: [Self; 5] = [Self::Repair, Self::Build, Self::Half, Self::Mend, Self::Fewest];

    /// The 1-based challenge number.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The challenge after this one.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self.number()).copied()
    }

    /// The list with which the challenge begins.
    pub fn initial_list(self) -> List {
        match self {
            Self::Repair => parse_list("2 1 3 4a 4b 4c"),
            Self::Build => parse_list(""),
            Self::Half => List::Original,
            Self::Mend => parse_list(PARTIAL_COMPLETION),
            Self::Fewest => List::Completed,
        }
    }

    /// The rows that may be used, in an order that does not reveal the solution.
    pub fn allowed_rows(self) -> List {
        match self {
            Self::Repair => List::Original,
            Self::Build => parse_list("approach gather guard mate shrink trap"),
            Self::Half => parse_list("1 2 3 4a 4b 4c A B C D E turn"),
            Self::Mend | Self::Fewest => ListEntry::all().collect(),
        }
    }

    /// One list that meets the challenge.
    pub fn solution(self) -> List {
        match self {
            Self::Repair => List::Original,
            Self::Build | Self::Fewest => List::Box,
            Self::Half => parse_list(PARTIAL_COMPLETION),
            Self::Mend => parse_list("B C turn D 1 2 3 E 4a 4b 4c"),
        }
    }

    /// Why a list with this census does not meet the challenge. `None` if it does.
    pub fn find_shortfall(self, list: List, census: &Census) -> Option<Shortfall> {
        let (won_count, position_count) = (census.won().position_count, census.position_count());
        let has_enough_wins = match self {
            Self::Repair => won_count >= WON_IN_1912,
            Self::Half => 2 * won_count > position_count,
            Self::Build | Self::Mend | Self::Fewest => won_count == position_count,
        };
        let (allowed, solution) = (self.allowed_rows(), self.solution());
        if let Some(&row) = list.rows().iter().find(|row| !allowed.rows().contains(row)) {
            return Some(Shortfall::ForbiddenRow(row));
        }
        match (self, has_enough_wins) {
            // Adding the rule that gains most leads to a dead end, so the win count is no guide.
            (Self::Build, false) => {
                let misplaced =
                    list.rows().iter().zip(solution.rows()).find(|(row, expected)| row != expected);
                Some(
                    misplaced
                        .map_or(Shortfall::TooFewWins, |(&row, _)| Shortfall::MisplacedRow(row)),
                )
            }
            (_, false) => Some(Shortfall::TooFewWins),
            (Self::Mend, true) => List::Original
                .rules()
                .find(|&rule| census.match_count(rule) == 0)
                .map(Shortfall::UnusedRule),
            (Self::Fewest, true) => Some(list.rules().count())
                .filter(|&count| count > MAX_RULE_COUNT)
                .map(Shortfall::TooManyRules),
            (_, true) => None,
        }
    }
}

fn parse_list(names: &str) -> List {
    names.parse().expect("`names` holds only valid row names")
}
