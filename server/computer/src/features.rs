//! A position as the network's inputs.
//!
//! They count hits and shares of HP, never a species or its stats, so that they mean the same with any roster. The
//! side that is to move comes first.

use batalha_protocol::Seat;
use batalha_protocol::battle::{Element, TEAM_SIZE};
use batalha_rules::battle::{BatalhaPokemon, Pokemon, type_multiplier};

use crate::duel::Duel;
use crate::habits::{Habits, PICKS, SITUATIONS, Situation, Tally};

/// How a side is taken to play from here on.
#[derive(Debug, Clone, Copy)]
pub enum Manner<'a> {
    Best,
    AsBefore(&'a Habits),
}

/// Hits are told apart up to each of these counts, and beyond the last.
const HITS: [i32; 9] = [1, 2, 3, 4, 5, 7, 11, 19, 49];
const LEVELS: usize = HITS.len() + 1;
/// A side's switches in a row, likewise.
const SWITCHES: [i32; 7] = [0, 1, 2, 4, 6, 8, 11];
/// Both sides' switches in a row, which end in a draw.
const STAND_OFF: [i32; 12] = [0, 1, 2, 4, 8, 14, 20, 26, 32, 35, 37, 38];
/// The most Pokémon of one element that are told apart.
const ALIKE: usize = 3;
/// The 25 duels between the two benches would drown the other inputs.
const BENCH_WEIGHT: f32 = 0.4;

// The inputs come in blocks. Each of these is where one begins, and its comment gives that block's axes.
/// Who of the two is active (4), the edge (3), hits to win, hits to faint.
const DUELS_AT: usize = 0;
/// Side (2), active or not (2), element (3), quarter of HP (4).
const MEMBERS_AT: usize = DUELS_AT + 4 * 3 * LEVELS * LEVELS;
/// Side (2), element (3), how many it has, how many of the other side beat them.
const ELEMENTS_AT: usize = MEMBERS_AT + 2 * 2 * 3 * 4;
/// How many each side has left.
const STANDING_AT: usize = ELEMENTS_AT + 2 * 3 * (ALIKE + 1) * (ALIKE + 1);
/// Side (2), switches in a row.
const RUNS_AT: usize = STANDING_AT + (TEAM_SIZE + 1) * (TEAM_SIZE + 1);
/// Both sides' switches in a row.
const STAND_OFF_AT: usize = RUNS_AT + 2 * (SWITCHES.len() + 1);
/// Side (2), the limit on switches (4), how many are left (4).
const LIMITS_AT: usize = STAND_OFF_AT + STAND_OFF.len() + 1;
/// The mover's situation or none, and then their 3 rates in it.
const SITUATION_AT: usize = LIMITS_AT + 2 * 4 * 4;
/// Side (2), and for each: whether it plays its best, 3 rates a situation, its ways to pick, the edges of its attacks.
const MANNERS_AT: usize = SITUATION_AT + SITUATIONS + 1 + 3;
const MANNER_SIZE: usize = 1 + 3 * SITUATIONS + PICKS + 3;
pub const INPUTS: usize = MANNERS_AT + 2 * MANNER_SIZE;

/// The inputs that are not 0: the number of each, and its value.
pub type Features = Vec<(usize, f32)>;

/// `manners` is by seat.
pub fn features(battle: &BatalhaPokemon, mover: Seat, manners: [Manner<'_>; 2]) -> Features {
    let mut found = Vec::with_capacity(128);
    let seats = [mover, mover.opponent()];
    let teams = seats.map(|seat| fighters(battle, seat));
    duels(&teams, &mut found);
    elements(&teams, battle.trainer(mover.opponent()).active().element(), &mut found);
    found.push((STANDING_AT + teams[0].len() * (TEAM_SIZE + 1) + teams[1].len(), 1.0));
    found.push((STAND_OFF_AT + level(&STAND_OFF, battle.switches_in_a_row().cast_signed()), 1.0));
    let situation = Situation::of(battle, mover);
    found.push((SITUATION_AT + situation.map_or(SITUATIONS, |situation| situation as usize), 1.0));
    if let (Some(situation), Manner::AsBefore(habits)) = (situation, manners[mover.index()]) {
        rates(SITUATION_AT + SITUATIONS + 1, habits.tallies[situation as usize], &mut found);
    }
    for (side, seat) in seats.into_iter().enumerate() {
        switching(side, battle.own_switches(seat), battle.max_switches(), &mut found);
        manner(MANNERS_AT + side * MANNER_SIZE, manners[seat.index()], &mut found);
    }
    found
}

/// The Pokémon that have not fainted, each with whether it is the active one.
fn fighters(battle: &BatalhaPokemon, seat: Seat) -> Vec<(&Pokemon, bool)> {
    let trainer = battle.trainer(seat);
    let standing = trainer.team().members().filter(|(_, pokemon)| !pokemon.has_fainted());
    standing.map(|(slot, pokemon)| (pokemon, slot == trainer.active_slot())).collect()
}

/// How each Pokémon would fare against each of the other team.
fn duels([own, other]: &[Vec<(&Pokemon, bool)>; 2], found: &mut Features) {
    for &(pokemon, is_active) in own {
        for &(foe, foe_is_active) in other {
            let duel = Duel::between(pokemon, foe);
            let places = 2 * usize::from(is_active) + usize::from(foe_is_active);
            let kind = places * 3 + (duel.edge + 1) as usize;
            let hits = level(&HITS, duel.hits_to_win()) * LEVELS + level(&HITS, duel.hits_to_faint());
            let weight = if places == 0 { BENCH_WEIGHT } else { 1.0 };
            found.push((DUELS_AT + kind * LEVELS * LEVELS + hits, weight));
        }
    }
}

/// What each side has left of each element.
fn elements(teams: &[Vec<(&Pokemon, bool)>; 2], facing: Element, found: &mut Features) {
    let mut counts = [[0; 3]; 2];
    for (side, team) in teams.iter().enumerate() {
        for &(pokemon, is_active) in team {
            let element = steps_round(facing, pokemon.element());
            let health = f32::from(pokemon.hp()) / f32::from(pokemon.max_hp());
            let kind = (side * 2 + usize::from(is_active)) * 3 + element;
            found.push((MEMBERS_AT + kind * 4 + ((health * 4.0) as usize).min(3), 0.5 + health));
            counts[side][element] = ALIKE.min(counts[side][element] + 1);
        }
    }
    for side in 0..2 {
        for element in 0..3 {
            let (alike, their_hunters) = (counts[side][element], counts[1 - side][(element + 1) % 3]);
            found.push((
                ELEMENTS_AT + ((side * 3 + element) * (ALIKE + 1) + alike) * (ALIKE + 1) + their_hunters,
                1.0,
            ));
        }
    }
}

/// The three elements are alike but for their names: 0 is `from` itself, 1 beats it, and 2 loses to it.
fn steps_round(from: Element, element: Element) -> usize {
    match element {
        _ if element == from => 0,
        _ if type_multiplier(element, from) > 1 => 1,
        _ => 2,
    }
}

fn switching(side: usize, in_a_row: u8, limit: Option<u8>, found: &mut Features) {
    found.push((RUNS_AT + side * (SWITCHES.len() + 1) + level(&SWITCHES, in_a_row.into()), 1.0));
    let (limit, left) = match limit {
        Some(limit) => (limit.min(3), limit.saturating_sub(in_a_row).min(3)),
        None => (0, 0),
    };
    found.push((LIMITS_AT + (side * 4 + usize::from(limit)) * 4 + usize::from(left), 1.0));
}

fn manner(first: usize, manner: Manner<'_>, found: &mut Features) {
    let Manner::AsBefore(habits) = manner else {
        found.push((first, 1.0));
        return;
    };
    for (situation, &tally) in habits.tallies.iter().enumerate() {
        rates(first + 1 + 3 * situation, tally, found);
    }
    found.extend((first + 1 + 3 * SITUATIONS..).zip(habits.picks.into_iter().chain(habits.edges)));
}

/// Both rates start at 0, so together they also say how much has been seen.
fn rates(first: usize, Tally { switched, attacked, switched_last }: Tally, found: &mut Features) {
    let seen = switched + attacked + 1.0;
    let values = [2.0 * switched / seen, 2.0 * attacked / seen, f32::from(switched_last)];
    found.extend((first..).zip(values).filter(|&(_, value)| value > 0.0));
}

fn level(steps: &[i32], count: i32) -> usize {
    steps.iter().filter(|&&step| step < count).count()
}
