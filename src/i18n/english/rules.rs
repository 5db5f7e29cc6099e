//! The English text of each rule. Each condition is as complete as the code's, so that tracing a
//! list by hand gives the engine's move.

use crate::i18n::message::format_count;
use crate::{Axis, Order, Rule};

/// The condition of `rule`. `lone` is an adjective for the lone king.
#[rustfmt::skip]
pub fn format_condition(rule: Rule, axis: Axis, lone: &str) -> String {
    let [rank, file] = axis_names(axis);
    let rook_is_adjacent = || format!("the rook is one {rank} from the {lone} king");
    let [outer, middle] = if axis == Axis::Rank { ["a, b, g or h", "c to f"] } else { ["1, 2, 7 or 8", "3 to 6"] };
    match rule {
        Rule::One => format!("the {lone} king is in the rook's zone"),
        Rule::Two => format!("the rook is more than one {rank} from the {lone} king"),
        Rule::Three => format!("{} and the kings are more than two {rank}s apart", rook_is_adjacent()),
        Rule::FourA => format!("{} and on {file} {outer}, and the kings are two {rank}s and an odd number of {file}s apart", rook_is_adjacent()),
        Rule::FourB => format!("{} and the kings are two {rank}s and 2, 4 or 6 {file}s apart", rook_is_adjacent()),
        Rule::FourC => format!("{} and the kings are two {rank}s apart on one {file}", rook_is_adjacent()),
        Rule::A | Rule::Mate => "the rook can give checkmate".into(),
        Rule::B => format!("a quiet move to the line beside the {lone} king makes a first fence, or one that runs the other way with less room"),
        Rule::C => "the rook is not a fence".into(),
        Rule::D => format!("the rook is on one of the {file}s {middle}"),
        Rule::E => format!("{} and the kings are two {rank}s and 3, 5 or 7 {file}s apart", rook_is_adjacent()),
        Rule::Trap => format!("a move leaves the {lone} king only squares where it can be checkmated next"),
        Rule::Shrink => "the rook can make the box smaller, and be safe and a fence".into(),
        Rule::Guard => "the king can step next to the rook and not be on the edge".into(),
        Rule::Approach => "the king has a move that leaves the rook a fence".into(),
        Rule::Gather => "no earlier rule applies".into(),
    }
}

/// The action of `rule`, which follows its condition in a table.
pub fn format_instruction(rule: Rule, axis: Axis) -> String {
    let [rank, file] = axis_names(axis);
    match rule {
        Rule::One => format!("rook along its {rank} to the far edge"),
        Rule::Two | Rule::FourC => format!("rook one {rank} nearer"),
        Rule::Three => format!("king one {rank} nearer"),
        Rule::FourA => format!("a waiting move: rook to the other outer {file} on its side"),
        Rule::FourB | Rule::E => format!("king one {file} nearer"),
        Rule::A | Rule::Mate => "do it".into(),
        Rule::B => "play it, for the least room, and along a rank on a tie".into(),
        Rule::C => {
            "the quiet rook move that goes farthest from the lone king, in ranks plus files".into()
        }
        Rule::D => format!("rook along its {rank} to the edge farther from the lone king"),
        Rule::Trap => "play that move".into(),
        Rule::Shrink => "do it (the machine takes the smallest box)".into(),
        Rule::Guard | Rule::Approach => {
            "of those squares, take the one nearest the lone king in a straight line".into()
        }
        Rule::Gather => {
            "the move that leaves king and rook closest together in a straight line".into()
        }
    }
}

/// The verb for the move of `rule`, which precedes the target square.
pub fn move_verb(rule: Rule) -> &'static str {
    match rule {
        Rule::One => "crosses to",
        Rule::Two | Rule::Three | Rule::FourC => "advances to",
        Rule::FourA => "waits on",
        Rule::FourB | Rule::E => "steps across to",
        Rule::C => "withdraws to",
        Rule::D => "slides to",
        Rule::Guard | Rule::Approach => "steps to",
        Rule::A | Rule::B | Rule::Mate | Rule::Trap | Rule::Shrink | Rule::Gather => "goes to",
    }
}

/// The purpose of a rule's move, which follows the target square.
pub fn format_purpose(Order { rule, fence, axis, box_size, .. }: Order) -> String {
    let [rank, _] = axis_names(axis);
    match rule {
        Rule::One => "to stay out of its reach".into(),
        Rule::Two => format!("to leave it one {rank} less"),
        Rule::Three => "to help the rook".into(),
        Rule::FourA => "to make the lone king move".into(),
        Rule::FourB | Rule::E => "on its way to the opposition".into(),
        Rule::FourC => format!("to drive the lone king back a {rank} with check"),
        Rule::A | Rule::Mate => "and ends the game".into(),
        Rule::B => {
            let room = fence.map_or(0, |fence| fence.room);
            format!("and leaves it {}", format_count(room, axis_names(Axis::of(fence))[0]))
        }
        Rule::C => "to build one from a safe distance".into(),
        Rule::D => format!("to hold that {rank} from its far end"),
        Rule::Trap => "and sets the trap".into(),
        Rule::Shrink => {
            format!("and leaves a box of {}", format_count(box_size.unwrap_or(0), "square"))
        }
        Rule::Guard => "to guard the rook".into(),
        Rule::Approach => "to come nearest the lone king".into(),
        Rule::Gather => "to bring king and rook together".into(),
    }
}

/// The first-level hint. Following it literally, and avoiding any draw that the lesson warns of,
/// gives a move that `rule` allows.
#[rustfmt::skip]
pub fn format_hint(rule: Rule, axis: Axis) -> String {
    let [rank, file] = axis_names(axis);
    match rule {
        Rule::One => format!("their king is on your rook's side of the board, so slide the rook along its {rank} to the far edge"),
        Rule::Two => format!("move your rook one {rank} nearer their king"),
        Rule::Three => format!("their king is cut off, so bring yours one {rank} closer"),
        Rule::FourA => format!("play a waiting move: slide your rook one square along its {rank}, staying on the two outer {file}s"),
        Rule::FourB | Rule::E => format!("go for the opposition, your king facing theirs: step one {file} nearer"),
        Rule::FourC => "you have the opposition, so check with your rook and drive their king back".into(),
        Rule::A | Rule::Mate => "you can checkmate: check with your rook so that their king has nowhere to go".into(),
        Rule::B => "make a new fence: put your rook on the line between the kings that is right beside theirs, for the least room, and where it cannot be taken".into(),
        Rule::C => "there is no fence yet, so take your rook as far from their king as it can go, in ranks plus files, with no check and no stalemate".into(),
        Rule::D => format!("slide your rook along its {rank} to the edge farther from their king"),
        Rule::Trap => "set a trap: leave their king only squares where you can checkmate it next. A waiting move may do it".into(),
        Rule::Shrink => "make the box smaller, with the rook's line between the kings. Your king must need no more steps to reach the rook than theirs".into(),
        Rule::Guard => "step next to your rook with your king, but not onto the edge. Take the square nearest their king in a straight line".into(),
        Rule::Approach => "move your king so that the rook's line is between the kings. Take the square nearest their king in a straight line".into(),
        Rule::Gather => "play the move that leaves your king and rook closest together in a straight line".into(),
    }
}

/// The words for "rank" and "file", which are swapped on a transposed board.
pub fn axis_names(axis: Axis) -> [&'static str; 2] {
    if axis == Axis::Rank { ["rank", "file"] } else { ["file", "rank"] }
}
