//! Tracing a list: the rules that it evaluates in a position, and the squares that they refer to.

use shakmaty::{Bitboard, Chess, Color, Square};

use super::box_rules::{compute_box_size, find_box_squares};
use super::features::{PositionFeatures, Zone};
use super::fence::{Axis, Fence};
use super::list::List;
use super::metadata::GlossaryTerm;
use super::table::Rule;
use crate::engine::position::krk::Krk;

/// The result of evaluating one rule, with the features that it used.
#[derive(Clone, Copy)]
pub struct RuleEvaluation {
    /// The evaluated rule.
    pub rule: Rule,
    /// Whether the rule matches.
    pub matched: bool,
    /// The fence, if the list uses one.
    pub fence: Option<Fence>,
    /// `File` if the rule saw the board transposed.
    pub axis: Axis,
    /// The number of squares in the box, if there is one.
    pub box_size: Option<u32>,
    /// The features of the position as the rule saw it, possibly transposed.
    pub(crate) features: PositionFeatures,
    pub(crate) attacker: Color,
    pub(crate) rook: Square,
}

/// The squares to shade on a board, to visualise a list's features.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terrain {
    /// The two zones of rule 1, where nothing else is shaded.
    pub zones: Bitboard,
    /// The two zones of rule 1, where the room or the box is shaded. They transpose with the board.
    pub dotted_zones: Bitboard,
    /// The fence or the side of the box, where it runs along a rank.
    pub rank_fence: Bitboard,
    /// The fence or the side of the box, where it runs along a file.
    pub file_fence: Bitboard,
    /// The squares behind the fence, or those of the box.
    pub room: Bitboard,
}

impl List {
    /// The rules that the list evaluates in `position`, up to and including the first match. Empty
    /// unless the side to move is the attacker in KRK.
    pub fn trace(self, position: &Chess) -> Vec<RuleEvaluation> {
        let Some(position) = Krk::from_attacker_to_move(position) else { return Vec::new() };
        let matching_rule = self.select_move(position).map(|(rule, ..)| rule);
        let fence = self.find_fence(position);
        let evaluate = |rule| {
            let axis = self.get_rule_axis(rule, fence);
            RuleEvaluation {
                rule,
                matched: Some(rule) == matching_rule,
                fence,
                axis,
                box_size: compute_box_size(position),
                features: PositionFeatures::of(axis.orient_position(position)),
                attacker: position.attacker(),
                rook: position.rook(),
            }
        };
        let unmatched = self.rules().take_while(|&rule| Some(rule) != matching_rule);
        unmatched.chain(matching_rule).map(evaluate).collect()
    }

    /// The squares that the list's rules refer to in `position`.
    pub fn terrain(self, position: &Chess) -> Terrain {
        let mut terrain = Terrain::default();
        let Some(position) = Krk::from_chess(position) else { return terrain };
        if let Some(rule) =
            self.rules().find(|rule| rule.metadata().terms.contains(&GlossaryTerm::Zone))
        {
            let axis = self.get_rule_axis(rule, self.find_fence(position));
            let zones = filter_squares(|square| Zone::of(axis.orient_square(square)).is_some());
            // A list with a fence uses the solid shading for the room or the box.
            if self.uses_term(GlossaryTerm::Fence) {
                terrain.dotted_zones = zones;
            } else {
                terrain.zones = zones;
            }
        }
        if self.uses_term(GlossaryTerm::Box) {
            terrain.room = find_box_squares(position);
            for box_square in terrain.room {
                terrain
                    .rank_fence
                    .add(Square::from_coords(box_square.file(), position.rook().rank()));
                terrain
                    .file_fence
                    .add(Square::from_coords(position.rook().file(), box_square.rank()));
            }
        } else if let Some(Fence { axis, .. }) = Fence::of(position)
            && self.uses_term(GlossaryTerm::Fence)
        {
            let side = |square| axis.coordinate(square).cmp(&axis.coordinate(position.rook()));
            let fence = filter_squares(|square| side(square).is_eq());
            match axis {
                Axis::Rank => terrain.rank_fence = fence,
                Axis::File => terrain.file_fence = fence,
            }
            terrain.room = filter_squares(|square| side(square) == side(position.lone_king()));
        }
        terrain
    }
}

fn filter_squares(predicate: impl Fn(Square) -> bool) -> Bitboard {
    Square::ALL.into_iter().filter(|&square| predicate(square)).collect()
}
