//! `batalha test`: conversations with a server, written as text and run as tests. This crate is internal.

pub mod child;
mod conversation;
mod files;
mod flags;
mod inside;
mod outcome;
mod outside;
mod pattern;
#[cfg(test)]
mod relay;
pub mod report;
mod runner;
mod script;
mod server;
pub mod update;

pub use files::{SUITE_CLASS, Source, find, suite, suite_files};
pub use outcome::{Outcome, Verdict};
pub use outside::{Program, RunningServer};
pub use runner::{Runner, Target};
