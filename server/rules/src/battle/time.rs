use batalha_protocol::ErrorCode;
use batalha_protocol::battle::{Slot, Species, TEAM_SIZE};

use super::{Pokemon, Roster};

/// A team ("time" in Portuguese): exactly six different Pokémon, whose slots never change.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Time {
    members: [Pokemon; TEAM_SIZE],
}

impl Time {
    /// The team of the species at these `positions` in the roster, counted from 1.
    #[doc(alias = "definirOrdem")]
    pub fn in_order(roster: &Roster, positions: &[i64]) -> Result<Time, ErrorCode> {
        let chosen: Option<Vec<Species>> =
            positions.iter().map(|&position| roster.get(position).cloned()).collect();
        let six = chosen.and_then(|chosen| chosen.try_into().ok());
        Time::new(six.ok_or(ErrorCode::BadOrder)?)
    }

    /// The team of these species, unless one is repeated.
    pub fn new(species: [Species; TEAM_SIZE]) -> Result<Time, ErrorCode> {
        let repeats =
            |index: usize| species[..index].iter().any(|earlier| earlier.name == species[index].name);
        if (0..TEAM_SIZE).any(repeats) {
            return Err(ErrorCode::BadOrder);
        }
        Ok(Time { members: species.map(Pokemon::new) })
    }

    pub fn get(&self, slot: Slot) -> &Pokemon {
        &self.members[slot.index()]
    }

    /// Every member with its slot, in order.
    pub fn members(&self) -> impl Iterator<Item = (Slot, &Pokemon)> {
        Slot::ALL.into_iter().zip(&self.members)
    }

    /// Whether any member has not fainted.
    #[doc(alias = "possuiPokemonDisponivel")]
    pub fn can_fight(&self) -> bool {
        self.members.iter().any(|pokemon| !pokemon.has_fainted())
    }

    pub(super) fn species(&self) -> [Species; TEAM_SIZE] {
        self.members.each_ref().map(|pokemon| pokemon.species().clone())
    }

    pub(super) fn take_damage(&mut self, slot: Slot, damage: u32) -> u16 {
        self.members[slot.index()].take_damage(damage)
    }
}
