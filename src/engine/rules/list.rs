//! A decision list: an ordered list of rules, in which the first match decides.

use std::hash::{Hash, Hasher};

use shakmaty::{Chess, Role, Square};

use super::box_rules::compute_box_size;
use super::features::PositionFeatures;
use super::fence::{Axis, Fence};
use super::metadata::{FeatureKind, GlossaryTerm};
use super::move_set::MoveSet;
use super::table::Rule::{
    self, A, Approach, B, C, D, E, FourA, FourB, FourC, Gather, Guard, Mate, One, Shrink, Three,
    Trap, Two,
};
use crate::engine::position::krk::Krk;

/// A list holds each rule at most once, and `turn`.
const MAX_ENTRIES: usize = Rule::ALL.len() + 1;

/// One entry of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ListEntry {
    /// A rule, which decides if it matches.
    Rule(Rule),
    /// Later rules see the board transposed when the fence is on a file.
    Turn,
}

impl ListEntry {
    /// The glossary terms that this entry's description uses.
    pub(crate) fn terms(self) -> &'static [GlossaryTerm] {
        match self {
            Self::Rule(rule) => rule.metadata().terms,
            Self::Turn => &[
                GlossaryTerm::Lines,
                GlossaryTerm::Fence,
                GlossaryTerm::Room,
                GlossaryTerm::Turning,
            ],
        }
    }
}

/// A decision list. A custom one can be parsed from text, or collected from [`ListEntry`] values.
#[derive(Clone, Copy, Debug, Eq)]
pub struct List {
    /// The entries from index `length` on are padding, and always `Turn`.
    rows: [ListEntry; MAX_ENTRIES],
    length: u8,
}

/// Skips the padding, because every probe compares lists to find its tablebase.
impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.rows() == other.rows()
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.rows().hash(hasher);
    }
}

/// The move that a matching rule prescribes. It may be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    /// The rule that matched.
    pub rule: Rule,
    /// The piece to move.
    pub role: Role,
    /// The square to move it to.
    pub to: Square,
    /// The current fence if the list uses one, or for rule B the fence after the move.
    pub fence: Option<Fence>,
    /// `File` if the rule saw the board transposed.
    pub axis: Axis,
    /// For rule `shrink`, the size of the box after the move.
    pub box_size: Option<u32>,
}

/// The first matching rule, with the moves that it allows.
struct RuleMatch {
    rule: Rule,
    axis: Axis,
    /// The position as the rule saw it, possibly transposed. `move_set` uses its coordinates.
    oriented: Krk,
    move_set: MoveSet,
}

#[expect(non_upper_case_globals, reason = "callers name them as they would an enum's variants")]
impl List {
    /// The six rules of 1912.
    pub const Original: Self = Self::EMPTY.with_rules(&[One, Two, Three, FourA, FourB, FourC]);

    /// The six rules of 1912 and five more, which together mate from every position.
    pub const Completed: Self = Self::EMPTY
        .with_rules(&[A, B, C])
        .with_entry(ListEntry::Turn)
        .with_rules(&[D, One, Two, Three, E, FourA, FourB, FourC]);

    /// Six rules in the manner of the textbooks, which mate from every position.
    pub const Box: Self = Self::EMPTY.with_rules(&[Mate, Trap, Shrink, Guard, Approach, Gather]);
}

/// The list of 1912.
impl Default for List {
    fn default() -> Self {
        Self::Original
    }
}

impl List {
    const EMPTY: Self = Self { rows: [ListEntry::Turn; MAX_ENTRIES], length: 0 };

    const fn with_entry(mut self, entry: ListEntry) -> Self {
        self.rows[self.length as usize] = entry;
        self.length += 1;
        self
    }

    const fn with_rules(self, rules: &[Rule]) -> Self {
        match rules {
            [] => self,
            [first, rest @ ..] => self.with_entry(ListEntry::Rule(*first)).with_rules(rest),
        }
    }

    /// The entries, in order.
    pub fn rows(&self) -> &[ListEntry] {
        &self.rows[..self.length.into()]
    }

    /// The rules, in order: every entry except `turn`.
    pub fn rules(self) -> impl Iterator<Item = Rule> {
        self.rows.into_iter().filter_map(|entry| match entry {
            ListEntry::Rule(rule) => Some(rule),
            ListEntry::Turn => None,
        })
    }

    /// Whether the list contains `rule`.
    pub fn contains(self, rule: Rule) -> bool {
        self.rows().contains(&ListEntry::Rule(rule))
    }

    /// The axis under which `rule` is evaluated, given `fence`: `File` if the board is transposed.
    pub fn get_rule_axis(self, rule: Rule, fence: Option<Fence>) -> Axis {
        let mut preceding = self.rows().iter().take_while(|&&entry| entry != ListEntry::Rule(rule));
        if preceding.any(|&entry| entry == ListEntry::Turn) { Axis::of(fence) } else { Axis::Rank }
    }

    /// The move that the list prescribes in `position`, even if it is illegal or loses the win.
    /// `None` if no rule matches, or if the side to move is not the attacker in KRK.
    ///
    /// ```
    /// use ajedrecista::shakmaty::{CastlingMode, Role, Square};
    /// use ajedrecista::{Game, List, Rule};
    ///
    /// let game = Game::from_fen("8/3k4/K7/4R3/8/8/8/8", CastlingMode::Standard)?;
    /// let order = List::Original.order(game.position()).unwrap();
    /// assert_eq!((order.rule, order.role, order.to), (Rule::Two, Role::Rook, Square::E6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn order(self, position: &Chess) -> Option<Order> {
        let position = Krk::from_attacker_to_move(position)?;
        let (rule, role, to) = self.select_move(position)?;
        Some(self.build_order(position, rule, role, to))
    }

    /// The first matching rule, with the role and destination of its move. For `shrink`, the
    /// smallest box wins. Remaining ties go to the lowest successor index, so that mirrored
    /// positions get mirrored moves.
    pub(crate) fn select_move(self, position: Krk) -> Option<(Rule, Role, Square)> {
        let RuleMatch { rule, axis, oriented, move_set } = self.find_first_match(position)?;
        let sort_key = |&(role, to): &(Role, Square)| {
            oriented
                .after_move_to(role, to)
                .map(|next| (compute_shrunk_box_size(rule, next), next.index()))
        };
        let (role, to) =
            move_set.moves().min_by(|left, right| sort_key(left).cmp(&sort_key(right)))?;
        Some((rule, role, axis.orient_square(to)))
    }

    /// The successor after the list's move, if there is one and it is legal.
    pub(crate) fn play_move(self, position: Krk) -> Option<Krk> {
        self.select_move(position).and_then(|(_, role, to)| position.after_move_to(role, to))
    }

    /// The successors after each legal move that the first matching rule allows.
    pub(crate) fn find_allowed_moves(self, position: Krk) -> Vec<Krk> {
        let Some(RuleMatch { axis, move_set, .. }) = self.find_first_match(position) else {
            return Vec::new();
        };
        move_set
            .moves()
            .filter_map(|(role, to)| position.after_move_to(role, axis.orient_square(to)))
            .collect()
    }

    /// The order for the move to `next`, if the first matching rule allows that move.
    pub(crate) fn find_order_for_move(self, position: Krk, next: Krk) -> Option<Order> {
        let RuleMatch { rule, axis, move_set, .. } = self.find_first_match(position)?;
        let mut allowed_moves = move_set.moves().map(|(role, to)| (role, axis.orient_square(to)));
        let (role, to) =
            allowed_moves.find(|&(role, to)| position.after_move_to(role, to) == Some(next))?;
        Some(self.build_order(position, rule, role, to))
    }

    /// Builds the [`Order`] for a rule's move, with the fence and box data that its sentence needs.
    pub(crate) fn build_order(self, position: Krk, rule: Rule, role: Role, to: Square) -> Order {
        let current_fence = self.find_fence(position);
        let fence = if rule.reduces_feature(FeatureKind::Fence) {
            position.after_move_to(role, to).and_then(Fence::of)
        } else {
            current_fence
        };
        let box_size =
            position.after_move_to(role, to).and_then(|next| compute_shrunk_box_size(rule, next));
        Order { rule, role, to, fence, axis: self.get_rule_axis(rule, current_fence), box_size }
    }

    /// The fence, if any entry of the list depends on it. The 1912 list does not.
    pub(crate) fn find_fence(self, position: Krk) -> Option<Fence> {
        let uses_fence = |&entry| match entry {
            ListEntry::Rule(rule) => rule.metadata().feature == FeatureKind::Fence,
            ListEntry::Turn => true,
        };
        self.rows().iter().any(uses_fence).then(|| Fence::of(position))?
    }

    /// Whether any entry's description uses `term`.
    #[doc(hidden)]
    pub fn uses_term(self, term: GlossaryTerm) -> bool {
        self.rows().iter().any(|entry| entry.terms().contains(&term))
    }

    fn find_first_match(self, position: Krk) -> Option<RuleMatch> {
        let mut axis = Axis::Rank;
        let mut oriented = position;
        let mut features = PositionFeatures::of(oriented);
        for &entry in self.rows() {
            match entry {
                ListEntry::Turn => {
                    axis = Axis::of(Fence::of(position));
                    oriented = axis.orient_position(position);
                    features = PositionFeatures::of(oriented);
                }
                ListEntry::Rule(rule) => {
                    let move_set = rule.evaluate(oriented, features);
                    if !move_set.is_empty() {
                        return Some(RuleMatch { rule, axis, oriented, move_set });
                    }
                }
            }
        }
        None
    }
}

/// Collects entries into a list. Duplicates are dropped, since they could never match first.
impl FromIterator<ListEntry> for List {
    fn from_iter<I: IntoIterator<Item = ListEntry>>(rows: I) -> Self {
        rows.into_iter().fold(Self::EMPTY, |list, entry| {
            if list.rows().contains(&entry) { list } else { list.with_entry(entry) }
        })
    }
}

fn compute_shrunk_box_size(rule: Rule, next: Krk) -> Option<u32> {
    if rule.reduces_feature(FeatureKind::Box) { compute_box_size(next) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::position::krk::{INDEX_COUNT, Turn};

    /// The DTM of every position when the attacker picks the worst move that `list` allows.
    /// A list that can repeat a position would overflow the stack.
    fn compute_worst_case_dtms(list: List) -> Vec<u32> {
        fn compute_dtm(list: List, position: Krk, cache: &mut [u32]) -> u32 {
            if cache[position.index()] == 0 {
                let allowed_moves = list.find_allowed_moves(position);
                assert!(
                    !allowed_moves.is_empty()
                        && allowed_moves.iter().all(|next| next.avoids_immediate_draw())
                );
                let replies = allowed_moves.into_iter().flat_map(Krk::replies);
                let reply_dtms = replies.map(|reply| compute_dtm(list, reply, cache));
                cache[position.index()] = 1 + reply_dtms.max().unwrap_or(0);
            }
            cache[position.index()]
        }
        let mut cache = vec![0; INDEX_COUNT];
        Krk::all(Turn::Attacker).map(|position| compute_dtm(list, position, &mut cache)).collect()
    }

    fn compute_max_and_mean(dtms: &[u32]) -> (u32, String) {
        let mean = f64::from(dtms.iter().sum::<u32>()) / 175_168.0;
        (*dtms.iter().max().unwrap(), format!("{mean:.1}"))
    }

    fn build_completed_list_without(excluded: &[Rule]) -> List {
        let is_kept =
            |entry: &&ListEntry| !excluded.iter().any(|&rule| **entry == ListEntry::Rule(rule));
        List::Completed.rows().iter().filter(is_kept).copied().collect()
    }

    #[test]
    fn completed_list_mates_within_48() {
        assert_eq!(
            compute_max_and_mean(&compute_worst_case_dtms(List::Completed)),
            (48, "24.9".into())
        );
    }

    #[test]
    fn allowed_box_moves_mate_within_33() {
        assert_eq!(compute_max_and_mean(&compute_worst_case_dtms(List::Box)), (33, "20.2".into()));
    }

    #[test]
    fn only_rule_e_lowers_worst_case() {
        assert_eq!(
            compute_worst_case_dtms(build_completed_list_without(&[A, E])).iter().max(),
            Some(&54)
        );
        assert_eq!(
            compute_worst_case_dtms(build_completed_list_without(&[A])).iter().max(),
            Some(&48)
        );
    }

    #[test]
    fn removing_rule_a_misses_mates() {
        let list = build_completed_list_without(&[A]);
        let missed_mates = Krk::all(Turn::Attacker).filter(|&position| {
            position.moves().any(Krk::is_mate) && !list.play_move(position).unwrap().is_mate()
        });
        assert_eq!(missed_mates.count(), 1432);
    }

    #[test]
    fn rule_b_reports_new_fence() {
        for position in Krk::all(Turn::Attacker) {
            let order = List::Completed.order(&position.to_chess()).unwrap();
            if order.rule == B {
                let (new_fence, old_fence) = (order.fence.unwrap(), Fence::of(position));
                assert!(
                    old_fence.is_none_or(|old_fence| old_fence.axis != new_fence.axis
                        && new_fence.room < old_fence.room)
                );
            }
        }
    }
}
