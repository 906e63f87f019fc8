//! A tournament in words and drawings, for both screens. Nothing here does I/O.

mod board;
pub mod bracket;
mod plan;
pub mod podium;
pub mod reasons;
pub mod story;

pub use board::Board;
pub use plan::Plan;
