//! The tables that `build.rs` computes for the built-in lists.

use std::borrow::Cow::Borrowed;

use super::mate_scores::MateScoreTable;
use super::tables::EmbeddedTablebase;
use crate::engine::rules::strategy::{Policy, Strategy};

pub static EMBEDDED_TABLEBASES: &[EmbeddedTablebase] =
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
