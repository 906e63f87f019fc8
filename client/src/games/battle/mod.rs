//! The Pokémon battle.

pub mod analysis;
mod creature;
mod full;
pub mod look;
mod match_ups;
pub mod plain;
mod story;
pub mod team;
pub mod team_full;
pub mod team_plain;
mod turn;

pub struct BattleUi;

impl super::ui::GameUi for BattleUi {}
