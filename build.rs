//! Solves the endgame with the engine's own code, so that startup computes nothing. Writes each
//! table to `OUT_DIR`, along with `embedded.rs`, which the library includes.

#[expect(dead_code, reason = "the library uses the rest of these modules")]
#[path = "src/engine"]
mod engine {
    pub mod position {
        pub mod krk;
    }
    pub mod rules {
        pub mod box_rules;
        pub mod completion_rules;
        pub mod features;
        pub mod fence;
        pub mod list;
        pub mod metadata;
        pub mod move_set;
        pub mod strategy;
        pub mod table;
    }
    pub mod tablebase {
        pub mod cache;
        pub mod mate_score_builder;
        pub mod mate_scores;
        pub mod move_selector;
        pub mod repetition_search;
        pub mod retrograde;
        pub mod tables;
    }
}

use std::path::PathBuf;
use std::{env, fs};

use engine::position::krk::CANONICAL_INDEX_COUNT;
use engine::rules::strategy::Strategy;
use engine::tablebase::cache::TablebaseCache;
use engine::tablebase::mate_score_builder::list_limits;
use engine::tablebase::mate_scores::MateScoreTable;
use engine::tablebase::retrograde::OffListLimit;
use engine::tablebase::tables::Tablebase;
use rustc_hash::FxHashMap;

fn main() {
    // Cargo also reruns the script whenever one of its modules changes.
    println!("cargo::rerun-if-changed=build.rs");
    let mut lists = Vec::new();
    let mut embedded = Vec::new();
    for strategy in Strategy::ALL {
        if !lists.contains(&strategy.list()) {
            lists.push(strategy.list());
            embedded.push(write_tablebase(strategy));
        }
    }
    write_output_file("embedded.rs", format!("&[{}]", embedded.join(", ")).as_bytes());
}

/// Writes the tables for every strategy that shares `first_strategy`'s list. Returns the source
/// of an `EmbeddedTablebase` expression.
fn write_tablebase(first_strategy: Strategy) -> String {
    let name = first_strategy.name();
    let mut cache = TablebaseCache::new(Tablebase::new(first_strategy.list()));
    let mut finite_count = 0;
    for strategy in Strategy::ALL.into_iter().filter(|other| other.list() == first_strategy.list())
    {
        finite_count = finite_count.max(list_limits(strategy.policy()).count() - 1);
        cache.prepare(strategy.policy());
    }
    let tablebase = &cache.tablebase;
    let embed_dtm_table =
        |limit| embed_table(&format!("{name}-{limit:?}"), tablebase.get_dtm_table(limit).0);
    let mate_scores = tablebase.mate_scores.iter().map(|(policy, table)| {
        let table = merge_equal_columns(&table.scores);
        let column_indices = embed_table(&format!("{name}-{policy:?}-columns"), &table.column_indices);
        let scores = embed_table(&format!("{name}-{policy:?}-scores"), &table.scores);
        let column_count = table.column_count;
        format!(
            "(Policy::{policy:?}, MateScoreTable {{ column_indices: Borrowed({column_indices}), column_count: {column_count:#x}, scores: Borrowed({scores}) }})"
        )
    });
    format!(
        "EmbeddedTablebase {{ list: Strategy::{name}.list(), orders: {}, unlimited: {}, limited: &[{}], mate_scores: &[{}] }}",
        embed_table(&format!("{name}-orders"), tablebase.orders.as_flattened()),
        embed_dtm_table(OffListLimit::Unlimited),
        (0..u8::MAX)
            .take(finite_count)
            .map(OffListLimit::AtMost)
            .map(embed_dtm_table)
            .collect::<Vec<_>>()
            .join(", "),
        mate_scores.collect::<Vec<_>>().join(", "),
    )
}

/// Compresses a mate score matrix with one column per position by deduplicating columns.
fn merge_equal_columns(matrix: &[u8]) -> MateScoreTable {
    let mut column_by_scores = FxHashMap::default();
    let (mut column_indices, mut kept_columns) = (Vec::new(), Vec::new());
    for position_index in 0..CANONICAL_INDEX_COUNT {
        let mate_scores: Vec<u8> =
            matrix.chunks(CANONICAL_INDEX_COUNT).map(|row| row[position_index]).collect();
        let column = *column_by_scores.entry(mate_scores).or_insert_with(|| {
            kept_columns.push(position_index);
            u16::try_from(kept_columns.len() - 1).expect("there are at most 65,536 columns")
        });
        column_indices.extend(column.to_le_bytes());
    }
    let scores = matrix
        .chunks(CANONICAL_INDEX_COUNT)
        .flat_map(|row| kept_columns.iter().map(|&position_index| row[position_index]))
        .collect();
    MateScoreTable {
        column_indices: column_indices.into(),
        column_count: kept_columns.len(),
        scores,
    }
}

/// Writes `table` to a file. Returns the source of an expression that includes it.
fn embed_table(name: &str, table: &[u8]) -> String {
    write_output_file(name, table);
    format!("include_bytes!({name:?})")
}

fn write_output_file(name: &str, contents: &[u8]) {
    let directory = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(directory.join(name), contents).expect("OUT_DIR is writable");
}
