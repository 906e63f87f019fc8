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

/// The switch limits that menus step through. The command line takes the others too.
const MOST_SWITCHES_OFFERED: u8 = 3;

pub struct BattleUi;

impl super::ui::GameUi for BattleUi {}

pub fn next_switch_limit(limit: Option<u8>) -> Option<u8> {
    let limit = limit.unwrap_or(0);
    (limit < MOST_SWITCHES_OFFERED).then(|| limit + 1)
}
