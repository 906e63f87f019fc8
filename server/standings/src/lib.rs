//! Who stands where, as pure functions. This crate is internal.

mod evidence;
mod ladder;
mod skill;
mod strength;
mod tiers;
pub mod tournament;

pub use evidence::Evidence;
pub use ladder::Ladder;
pub use skill::{Skill, SkillChange};
pub use strength::Strengths;
pub use tiers::{Figures, Tiers};
