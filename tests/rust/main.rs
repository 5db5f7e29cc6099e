//! The tests that need nothing but Rust. Those with outside programs are in `tests/python`.

mod annotate;
mod box_strategy;
mod child_process;
mod commands;
mod comments;
mod complete;
mod course;
mod drills;
mod engine;
mod figures;
mod go;
mod lesson_driver;
mod lists;
mod notation;
mod play;
mod practice;
mod properties;
mod protocol;
mod reading;
mod review;
mod saving;
mod support;
