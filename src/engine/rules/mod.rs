//! The rule table, decision lists and strategies.

pub mod box_rules;
pub mod completion_rules;
pub mod features;
pub mod fence;
pub mod list;
pub mod list_text;
pub mod metadata;
pub mod move_set;
pub mod strategy;
pub mod table;
pub mod trace;
