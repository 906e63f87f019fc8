//! The `normal` level: rules of thumb about match-ups.

use std::cmp::Reverse;

use batalha_protocol::Seat;
use batalha_protocol::battle::{Outcome, Slot, Species, TEAM_SIZE};
use batalha_rules::battle::{BatalhaPokemon, Damage, Pokemon};
use rand::Rng;
use rand::seq::SliceRandom;

/// The strongest species, spread evenly over the elements, in a random order.
pub fn team(roster: &[Species], rng: &mut impl Rng) -> Vec<usize> {
    let strength = |species: &Species| {
        u64::from(species.hp)
            * u64::from(species.attack)
            * (u64::from(species.attack) + u64::from(species.defense))
    };
    let mut by_strength: Vec<usize> = (0..roster.len()).collect();
    by_strength.sort_by_key(|&index| Reverse(strength(&roster[index])));
    let mut team: Vec<usize> = Vec::new();
    while team.len() < TEAM_SIZE.min(roster.len()) {
        let alike = |&index: &usize| {
            team.iter().filter(|&&picked| roster[picked].element == roster[index].element).count()
        };
        team.extend(by_strength.iter().copied().filter(|index| !team.contains(index)).min_by_key(alike));
    }
    team.shuffle(rng);
    team
}

/// Where to run from a bad match-up. It never runs twice without attacking, so its battles end.
pub fn retreat(battle: &BatalhaPokemon, seat: Seat) -> Option<Slot> {
    let (mine, foe) = (battle.trainer(seat).active(), battle.trainer(seat.opponent()).active());
    let threatened = |pokemon: &Pokemon| Damage::between(foe.species(), pokemon.species()).has_advantage();
    if battle.own_switches(seat) > 0
        || !threatened(mine)
        || hits_to_faint(mine, foe) <= hits_to_faint(foe, mine)
    {
        return None;
    }
    best_match_up(battle, seat).filter(|&slot| {
        let relief = battle.trainer(seat).team().get(slot);
        // It takes a hit as it comes in.
        !threatened(relief) && hits_to_faint(relief, foe) < hits_to_faint(foe, relief)
    })
}

/// The Pokémon on the bench that would win a duel with the foe by most hits.
pub fn best_match_up(battle: &BatalhaPokemon, seat: Seat) -> Option<Slot> {
    let foe = battle.trainer(seat.opponent()).active();
    battle.switches(seat).max_by_key(|&slot| {
        let mine = battle.trainer(seat).team().get(slot);
        (hits_to_faint(foe, mine) - hits_to_faint(mine, foe), mine.hp())
    })
}

fn hits_to_faint(attacker: &Pokemon, target: &Pokemon) -> i64 {
    u32::from(target.hp())
        .div_ceil(Damage::between(attacker.species(), target.species()).on(Outcome::Normal))
        .into()
}
