//! A match, from its first step until it is too old to keep.

pub mod journal;
pub mod life_cycle;
mod pruning;
pub mod rematches;
pub mod unfinished;
