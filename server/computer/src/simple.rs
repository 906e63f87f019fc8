//! The levels that do not look ahead.

use batalha_protocol::Seat;
use batalha_rules::battle::{Action, BatalhaPokemon};
use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use crate::duel::{Duel, favourite};

/// Choosing among all its moves alike would have it switch five turns in six.
const EASY_SWITCHES: f32 = 0.25;

pub fn easy(battle: &BatalhaPokemon, seat: Seat, rng: &mut impl Rng) -> Action {
    if battle.is_replacing() || rng.random::<f32>() < EASY_SWITCHES {
        battle.switches(seat).choose(rng).map_or(Action::Attack, Action::Switch)
    } else {
        Action::Attack
    }
}

/// It leaves a bad match-up that it would lose for one that it would win, though not twice in a row.
pub fn normal(battle: &BatalhaPokemon, seat: Seat) -> Action {
    let Some(slot) = favourite(battle, seat, |duel| (duel.hits_to_spare(), duel.hp)) else {
        return Action::Attack;
    };
    let (now, next) = (Duel::now(battle, seat), Duel::of(battle, seat, slot));
    let is_losing = now.edge < 0 && now.hits_to_spare() < 0;
    // The one that comes in takes a hit first, so it needs one to spare.
    let would_win = next.edge >= 0 && next.hits_to_spare() > 0;
    if battle.is_replacing() || (is_losing && would_win && battle.own_switches(seat) == 0) {
        Action::Switch(slot)
    } else {
        Action::Attack
    }
}
